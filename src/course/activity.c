#include "course/activity.h"

#include <math.h>

/* A deed starts with a byte that holds its action, counted from ACTION_ANSWER, and these flags. */
#define DEED_ACTIONS 8
#define TIME_IN_MILLIS 8
#define HAS_ID 16

_Static_assert(ACTION_OTHER - ACTION_ANSWER + 1 == DEED_ACTIONS, "these actions are stored");

/* Most amounts are small whole numbers, which are written as themselves after these two codes. */
enum
{
	AMOUNT_UNKNOWN,
	AMOUNT_AS_DOUBLE,
	AMOUNT_ZERO
};

const Format activity_format = {"activity", 'a', 1};

static double
checked_amount(const char *name, double value, double least)
{
	if (value < least || value > MAX_AMOUNT)
		host_fail(FAULT_OUT_OF_RANGE, NULL, "%s must be from %g to %g, not %.16g", name, least,
		          MAX_AMOUNT, value);
	return value;
}

Deed
deed_of(int64_t at, Action action, double score, double max_score, double words)
{
	Deed deed = {.at = at, .amount = NAN, .max_score = NAN, .action = (uint8_t) action};

	if (action == ACTION_ANSWER)
	{
		deed.amount = checked_amount("score", score, -MAX_AMOUNT);
		deed.max_score = checked_amount("max_score", max_score, 0);
	}
	else if (action_is_writing(action))
		deed.amount = checked_amount("words", words, 0);
	return deed;
}

static void
write_amount(Writer *writer, double amount)
{
	if (isnan(amount))
		write_unsigned(writer, AMOUNT_UNKNOWN);
	else if (amount >= 0 && amount == (double) (int64_t) amount)
		write_unsigned(writer, AMOUNT_ZERO + (uint64_t) amount);
	else
	{
		write_unsigned(writer, AMOUNT_AS_DOUBLE);
		write_doubles(writer, &amount, 1);
	}
}

static double
read_amount(Reader *reader)
{
	uint64_t code = read_unsigned(reader, AMOUNT_ZERO + (uint64_t) MAX_AMOUNT);
	double amount = code >= AMOUNT_ZERO ? (double) (code - AMOUNT_ZERO) : NAN;

	if (code == AMOUNT_AS_DOUBLE)
		read_doubles(reader, &amount, 1);
	return amount;
}

/* Times are differences in unsigned arithmetic, so that the steps to and from NO_TIME wrap. */
static void
write_deed(Writer *writer, const Deed *deed, int64_t before)
{
	uint64_t step = (uint64_t) deed->at - (uint64_t) before;
	bool in_millis = step % MICROS_PER_MILLI == 0;

	write_unsigned(writer, deed->action - ACTION_ANSWER + (in_millis ? TIME_IN_MILLIS : 0) +
	                           (deed->id != 0 ? HAS_ID : 0));
	write_unsigned(writer, in_millis ? step / MICROS_PER_MILLI : step);
	if (deed->action == ACTION_ANSWER || action_is_writing(deed->action))
		write_amount(writer, deed->amount);
	if (deed->action == ACTION_ANSWER)
		write_amount(writer, deed->max_score);
	if (deed->id != 0)
		write_unsigned(writer, deed->id);
}

static Deed
read_deed(Reader *reader, int64_t before, bool is_first)
{
	uint64_t head = read_unsigned(reader, HAS_ID + TIME_IN_MILLIS + DEED_ACTIONS - 1);
	Action action = ACTION_ANSWER + head % DEED_ACTIONS;
	uint64_t unit = head & TIME_IN_MILLIS ? MICROS_PER_MILLI : 1;
	int64_t at = (int64_t) ((uint64_t) before + read_unsigned(reader, UINT64_MAX) * unit);
	double amount =
		action == ACTION_ANSWER || action_is_writing(action) ? read_amount(reader) : NAN;
	double max_score = action == ACTION_ANSWER ? read_amount(reader) : NAN;

	if ((at != NO_TIME && !time_in_range(at)) || (!is_first && at < before))
		reader_fail(reader, "a time is out of range or out of order");

	Deed deed = deed_of(at, action, amount, max_score, amount);

	deed.id = head & HAS_ID ? (uint32_t) read_unsigned(reader, UINT32_MAX) : 0;
	return deed;
}

void
activity_check_rows(size_t rows)
{
	if (rows > MAX_ACTIVITY_ROWS)
		host_fail(FAULT_LIMIT, "Group the rows by learner.", "an activity has more than %d rows",
		          MAX_ACTIVITY_ROWS);
}

Writer
activity_start(size_t items, size_t expected_bytes)
{
	Writer writer = writer_open(&activity_format, expected_bytes);

	write_unsigned(&writer, items);
	return writer;
}

static void
write_counted(Writer *writer, const void *bytes, size_t length)
{
	write_unsigned(writer, length);
	if (length > 0)
		write_bytes(writer, bytes, length);
}

static Bytes
read_counted(Reader *reader)
{
	size_t length = read_count(reader, MAX_STORED_BYTES, 1);

	return (Bytes){read_bytes(reader, length), length};
}

void
activity_write_item(Writer *writer, const CourseItem *item)
{
	write_counted(writer, item->name.start, item->name.length);
	write_counted(writer, item->clicks.start, item->clicks.length);
	write_unsigned(writer, item->deed_count);
	for (size_t i = 0; i < item->deed_count; i++)
	{
		host_check_cancel_at(i);
		write_deed(writer, &item->deeds[i], i > 0 ? item->deeds[i - 1].at : 0);
	}
}

ActivityReader
activity_open(Bytes bytes)
{
	ActivityReader activity = {.reader = reader_open(&activity_format, bytes), .deed_capacity = 16};

	activity.items_left = read_count(&activity.reader, MAX_ITEMS, 3);
	activity.item.deeds = host_alloc(activity.deed_capacity, sizeof(Deed));
	return activity;
}

const CourseItem *
activity_next(ActivityReader *activity)
{
	Reader *reader = &activity->reader;
	CourseItem *item = &activity->item;

	if (activity->items_left == 0)
	{
		reader_close(reader);
		return NULL;
	}
	activity->items_left--;
	host_check_cancel();

	Bytes name = read_counted(reader);

	item->name = (Text){(const char *) name.start, name.length};
	item->clicks = read_counted(reader);
	item->deed_count = read_count(reader, MAX_ACTIVITY_ROWS, 2);
	if (item->deed_count > activity->deed_capacity)
	{
		activity->deed_capacity = item->deed_count;
		item->deeds = host_resize(item->deeds, item->deed_count, sizeof(Deed));
	}
	for (size_t i = 0; i < item->deed_count; i++)
	{
		host_check_cancel_at(i);
		item->deeds[i] = read_deed(reader, i > 0 ? item->deeds[i - 1].at : 0, i == 0);
	}
	return item;
}
