#include "logs/times.h"

#include <math.h>

#include "utils/datetime.h"

#include "base/numbers.h"
#include "logs/substring.h"
#include "logs/values.h"

/* In 1973. Less is rather a year, a month or a duration. */
#define LEAST_EPOCH_SECONDS 1e8

/* As seconds this is the year 5138, and as milliseconds 1973. */
#define LEAST_EPOCH_MILLIS 1e11
#define MOST_EPOCH_MILLIS 1e14

#define MOST_YEARS_BETWEEN_LEAP_DAYS 8

static inline bool
take(Text *rest, char expected)
{
	if (rest->length == 0 || ascii_lower(*rest->start) != expected)
		return false;
	*rest = text_from(*rest, 1);
	return true;
}

static inline bool
starts_with_digit(Text text)
{
	return text.length > 0 && *text.start >= '0' && *text.start <= '9';
}

/* Takes up to so many digits, and gives -1 if there is none. */
static inline int
take_number(Text *rest, int most_digits)
{
	int number = starts_with_digit(*rest) ? 0 : -1;

	for (; most_digits > 0 && starts_with_digit(*rest); most_digits--)
	{
		number = number * 10 + (*rest->start - '0');
		*rest = text_from(*rest, 1);
	}
	return number;
}

static inline void
skip_any(Text *rest, const char *characters)
{
	while (rest->length > 0 && strchr(characters, *rest->start) != NULL)
		*rest = text_from(*rest, 1);
}

/* Takes what leads to the next number of a date or clock, which in the compact form is nothing. */
static inline bool
take_separator(Text *rest, char separator, bool is_compact)
{
	return take(rest, separator) || (is_compact && starts_with_digit(*rest));
}

/* Takes H:MM[:SS[.fraction]] and gives microseconds, or -1. */
static int64
take_clock(Text *rest, bool is_compact)
{
	int hour = take_number(rest, 2);
	int minute = take_separator(rest, ':', is_compact) ? take_number(rest, 2) : -1;
	int second = take_separator(rest, ':', is_compact) ? take_number(rest, 2) : 0;

	if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 60)
		return -1;

	int64 micros = hour * USECS_PER_HOUR + minute * USECS_PER_MINUTE + second * USECS_PER_SEC;

	if (take(rest, '.') || take(rest, ','))
		for (int64 unit = USECS_PER_SEC / 10; starts_with_digit(*rest); unit /= 10)
			micros += unit * take_number(rest, 1);
	return micros;
}

static Timestamp
make_time(int year, int month, int day, int64 clock)
{
	if (year < 1 || month < 1 || month > MONTHS_PER_YEAR || day < 1 ||
	    day > day_tab[isleap(year)][month - 1] || clock < 0)
		return UNREAD_TIME;
	return (date2j(year, month, day) - POSTGRES_EPOCH_JDATE) * USECS_PER_DAY + clock;
}

static TimestampTz
apply_offset(Timestamp local, Text offset)
{
	if (offset.length == 0 || text_is(offset, "Z") || text_is(offset, "z") ||
	    text_is(offset, "UTC"))
		return local;

	int sign = take(&offset, '+') ? 1 : take(&offset, '-') ? -1 : 0;
	int hours = take_number(&offset, 2);
	int minutes = take(&offset, ':') || offset.length > 0 ? take_number(&offset, 2) : 0;

	if (sign == 0 || hours < 0 || hours > MAX_TZDISP_HOUR || minutes < 0 || minutes > 59 ||
	    offset.length > 0)
		return UNREAD_TIME;
	return local - sign * (hours * USECS_PER_HOUR + minutes * USECS_PER_MINUTE);
}

static TimestampTz
epoch_time(double number)
{
	if (!(number >= LEAST_EPOCH_SECONDS && number < MOST_EPOCH_MILLIS))
		return UNREAD_TIME;
	return llround(number * (number < LEAST_EPOCH_MILLIS ? MICROS_PER_SECOND : MICROS_PER_MILLI)) -
	       (POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE) * USECS_PER_DAY;
}

/* Read as a count since 1970, such digits would fall in 1970, in 1976 or after 2500. */
static bool
is_compact_date(Text text)
{
	size_t digits = 0;

	if (!text_starts(text, "19") && !text_starts(text, "20"))
		return false;
	while (digits <= strlen("YYYYMMDDHHMMSS") && starts_with_digit(text_from(text, digits)))
		digits++;
	return digits == strlen("YYYYMMDD") || digits == strlen("YYYYMMDDHHMM") ||
	       digits == strlen("YYYYMMDDHHMMSS");
}

TimestampTz
machine_time(Text text)
{
	bool is_compact = is_compact_date(text);

	if (!is_compact && (text.length < strlen("YYYY-") || text.start[4] != '-'))
		return epoch_time(value_number(json_string(text)));

	int year = take_number(&text, 4);
	int month = take_separator(&text, '-', is_compact) ? take_number(&text, 2) : -1;
	int day = take_separator(&text, '-', is_compact) ? take_number(&text, 2) : -1;
	int64 clock = take(&text, 't') || take_separator(&text, ' ', is_compact)
	                  ? take_clock(&text, is_compact)
	                  : -1;
	Timestamp local = make_time(year, month, day, clock);

	return local == UNREAD_TIME ? UNREAD_TIME : apply_offset(local, text_skip_spaces(text));
}

/* Takes an English month's name, whole or short, and gives -1 if there is none. */
static int
take_month_name(Text *rest)
{
	for (int month = 0; month < MONTHS_PER_YEAR && rest->length >= 3; month++)
		if (pg_strncasecmp(rest->start, months[month], 3) == 0)
		{
			*rest = text_from(*rest, 3);
			skip_any(rest, "abcehilmorstuy");
			return month + 1;
		}
	return -1;
}

/* Takes a clock that may end in AM or PM. */
static int64
take_written_clock(Text *rest)
{
	int64 half_day = USECS_PER_DAY / 2;
	int64 clock = take_clock(rest, false);

	*rest = text_skip_spaces(*rest);

	bool is_afternoon = take(rest, 'p');

	if (clock < 0 || !(is_afternoon || take(rest, 'a')))
		return clock;
	return take(rest, 'm') ? clock % half_day + (is_afternoon ? half_day : 0) : -1;
}

/* The last time that such a day came, up to the latest date. */
static Timestamp
time_without_year(int month, int day, int64 clock, DateADT latest)
{
	int year;
	int latest_month;
	int latest_day;

	if (DATE_NOT_FINITE(latest))
		return UNREAD_TIME;
	j2date(latest + POSTGRES_EPOCH_JDATE, &year, &latest_month, &latest_day);
	if (month > latest_month || (month == latest_month && day > latest_day))
		year--;

	Timestamp time = UNREAD_TIME;

	for (int back = 0; back < MOST_YEARS_BETWEEN_LEAP_DAYS && time == UNREAD_TIME; back++)
		time = make_time(year - back, month, day, clock);
	return time;
}

Timestamp
written_time(Text text, DateHabits habits)
{
	const char *gaps = " ,./-";
	int first = take_number(&text, 4);

	skip_any(&text, gaps);

	bool is_named = !starts_with_digit(text);
	int second = is_named ? take_month_name(&text) : take_number(&text, 2);

	skip_any(&text, gaps);

	Text after_third = text;
	int third = take_number(&after_third, 4);
	bool has_third = !text_starts(after_third, ":");

	if (has_third)
		text = after_third;
	skip_any(&text, " ,T");

	int64 clock = take_written_clock(&text);
	int day = habits.month_first && !is_named ? second : first;
	int month = habits.month_first && !is_named ? first : second;

	if (text.length > 0 || third < 0)
		return UNREAD_TIME;
	if (first >= 1000)
		return has_third ? make_time(first, second, third, clock) : UNREAD_TIME;
	if (!has_third)
		return time_without_year(month, day, clock, habits.latest);
	return make_time(third < 100 ? 2000 + third : third, month, day, clock);
}
