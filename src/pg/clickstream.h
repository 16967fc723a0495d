/* Clickstream arguments, for the bindings of every topic that reads one. */
#ifndef PG_CLICKSTREAM_H
#define PG_CLICKSTREAM_H

#include "pg/rows.h"
#include "replay/clickstream.h"

static inline Clickstream
clickstream_argument(FunctionCallInfo fcinfo, int argument)
{
	return clickstream_read(datum_bytes(PG_GETARG_DATUM(argument)));
}

static inline int32
position_field(const NullableDatum *field)
{
	return field->isnull ? NO_POSITION : position_from_seconds(DatumGetFloat8(field->value));
}

static inline int64
time_field(const NullableDatum *field)
{
	if (field->isnull)
		return NO_TIME;

	TimestampTz at = DatumGetTimestampTz(field->value);

	if (unlikely(!time_in_range(at)))
		host_fail(FAULT_BAD_TIME, "Times must be from year 1 to 9999.",
		          "click time \"%s\" is out of range", timestamptz_to_str(at));
	return at;
}

/*
 * The fields are at, action, pos, rate, from_pos and video_length, or the first three or more.
 * A returned click would be copied just after its fields are stored, which stalls the processor.
 */
static pg_attribute_always_inline void
read_click(Click *click, Action action, const NullableDatum *fields, int count)
{
	click->at = time_field(&fields[0]);
	click->action = (uint8) action;
	click->pos = position_field(&fields[2]);
	click->rate = count > 3 && !fields[3].isnull ? rate_from_factor(DatumGetFloat8(fields[3].value))
	                                             : NO_RATE;
	click->origin = count > 4 ? position_field(&fields[4]) : NO_POSITION;
	click->length = count > 5 ? position_field(&fields[5]) : NO_POSITION;
	click->offset = 0;
	click_tidy(click);
}

static inline void
row_add_seconds(Rows *rows, int64 millis)
{
	row_add_float(rows, millis_to_seconds(millis));
}

/* NULL if unknown. */
static inline void
row_add_position(Rows *rows, int32 pos)
{
	row_add_float(rows, position_known(pos) ? millis_to_seconds(pos) : NAN);
}

static inline void
row_add_click_time(Rows *rows, int64 at)
{
	if (at == NO_TIME)
		row_add_null(rows);
	else
		row_add_time(rows, at);
}

#endif
