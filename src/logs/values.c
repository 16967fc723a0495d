#include "logs/values.h"

#include <math.h>

#include "mb/pg_wchar.h"
#include "utils/datetime.h"

#include "base/numbers.h"
#include "logs/substring.h"

/* Longer than any number or duration that a program writes. */
#define MAX_SCALAR_BYTES 400

static bool
copy_terminated(Text text, char copy[MAX_SCALAR_BYTES])
{
	if (text.length == 0 || text.length >= MAX_SCALAR_BYTES)
		return false;
	memcpy(copy, text.start, text.length);
	copy[text.length] = '\0';
	return true;
}

static double
parse_number(Text text)
{
	char copy[MAX_SCALAR_BYTES];
	char *end;

	if (!copy_terminated(text, copy))
		return NAN;

	double number = strtod(copy, &end);

	return *end == '\0' && isfinite(number) ? number : NAN;
}

double
value_number(Json value)
{
	return parse_number(json_text(value));
}

double
value_rate(Json value)
{
	Text text = json_text(value);

	if (text_ends(text, "x") || text_ends(text, "X"))
		text.length--;
	return parse_number(text_trim(text));
}

double
value_seconds(Json value)
{
	Text text = json_text(value);
	char copy[MAX_SCALAR_BYTES];
	struct pg_itm_in parts;
	int type;

	if (!text_starts(text, "P"))
		return parse_number(text);
	if (!copy_terminated(text, copy) || DecodeISO8601Interval(copy, &type, &parts) != 0 ||
	    parts.tm_year != 0 || parts.tm_mon != 0)
		return NAN;
	return (double) parts.tm_mday * SECS_PER_DAY + micros_to_seconds(parts.tm_usec);
}

Verdict
value_verdict(Json value)
{
	static const struct
	{
		const char *word;
		Verdict verdict;
	} verdicts[] = {
		{"true", VERDICT_RIGHT},
		{"correct", VERDICT_RIGHT},
		{"false", VERDICT_WRONG},
		{"incorrect", VERDICT_WRONG},
	};
	Text text = json_text(value);

	for (size_t i = 0; i < COUNT_OF(verdicts); i++)
		if (text_spells(text, verdicts[i].word))
			return verdicts[i].verdict;
	return VERDICT_UNKNOWN;
}

typedef enum Role
{
	ROLE_LETTER,
	ROLE_GAP,
	ROLE_WORD
} Role;

static Role
character_role(pg_wchar code)
{
	static const struct
	{
		pg_wchar first;
		pg_wchar last;
		Role role;
	} ranges[] = {
		{0xA0, 0xA0, ROLE_GAP},        /* no-break space */
		{0x2000, 0x200A, ROLE_GAP},    /* spaces of fixed width */
		{0x3000, 0x303F, ROLE_GAP},    /* ideographic space and punctuation */
		{0x3040, 0x30FF, ROLE_WORD},   /* kana */
		{0x3400, 0x9FFF, ROLE_WORD},   /* ideographs */
		{0xFF01, 0xFF0F, ROLE_GAP},    /* full-width punctuation */
		{0xFF1A, 0xFF1F, ROLE_GAP},    /* more of it */
		{0x20000, 0x3FFFF, ROLE_WORD}, /* rare ideographs */
	};

	for (size_t i = 0; i < COUNT_OF(ranges) && code >= ranges[i].first; i++)
		if (code <= ranges[i].last)
			return ranges[i].role;
	return ROLE_LETTER;
}

/* How many bytes of markup start the text. A tag that never closes takes all the rest. */
static size_t
markup_length(Text text)
{
	if (text_starts(text, "&nbsp;"))
		return strlen("&nbsp;");
	if (text_starts(text, "<"))
		return Min(text_until(text, ">").length + 1, text.length);
	return 0;
}

double
value_words(Json value, bool is_html)
{
	if (value.kind != KIND_STRING)
		return NAN;

	Text rest = json_text(value);
	bool is_utf8 = GetDatabaseEncoding() == PG_UTF8;
	Role last = ROLE_GAP;
	size_t words = 0;

	for (size_t turn = 0; rest.length > 0; turn++)
	{
		const unsigned char *next = (const unsigned char *) rest.start;
		size_t length = is_html ? markup_length(rest) : 0;
		Role role = length > 0 || ascii_is_space(*rest.start) ? ROLE_GAP : ROLE_LETTER;

		host_check_cancel_at(turn);
		if (is_utf8 && IS_HIGHBIT_SET(*next) && (size_t) pg_utf_mblen(next) <= rest.length)
		{
			length = pg_utf_mblen(next);
			role = character_role(utf8_to_unicode(next));
		}
		words += role == ROLE_WORD || (role == ROLE_LETTER && last != ROLE_LETTER);
		last = role;
		rest = text_from(rest, Max(length, 1));
	}
	return (double) words;
}
