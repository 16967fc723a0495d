/* The log readers' functions: from a line in any SQL type, and its options, to learning_events. */
#include "pg/rows.h"

#include "utils/fmgrprotos.h"

#include "logs/reader.h"
#include "pg/zone.h"
#include "replay/click.h"

/* Every reader starts with the first two. Only Moodle's has more than three. */
enum
{
	ARGUMENT_LINE,
	ARGUMENT_ACTIONS,
	ARGUMENT_LEARNER_KEY,
	ARGUMENT_SEEK_TIME = ARGUMENT_LEARNER_KEY,
	ARGUMENT_HEADER = ARGUMENT_LEARNER_KEY,
	ARGUMENT_COURSE,
	ARGUMENT_ZONE,
	ARGUMENT_DATE_ORDER,
	ARGUMENT_DOWNLOADED_ON
};

typedef struct ReaderCall
{
	FunctionCallInfo fcinfo;
	Rows rows;
} ReaderCall;

static void
add_text(Rows *rows, Text text)
{
	if (text.length == 0)
		row_add_null(rows);
	else
		row_add_unterminated(rows, text);
}

static void
add_count(Rows *rows, double count)
{
	if (isnan(count))
		row_add_null(rows);
	else
		row_add_bigint(rows, (int64) count);
}

static void
emit_row(void *call, const LogEvent *event)
{
	Rows *rows = &((ReaderCall *) call)->rows;

	add_text(rows, event->learner);
	add_text(rows, event->course);
	add_text(rows, event->item);
	if (event->at == UNREAD_TIME)
		row_add_null(rows);
	else
		row_add_time(rows, event->at);
	row_add_text(rows, event->action == NO_ACTION ? NULL : action_name(event->action));
	row_add_float(rows, event->pos);
	row_add_float(rows, event->from_pos);
	row_add_float(rows, event->rate);
	row_add_float(rows, event->video_length);
	row_add_float(rows, event->score);
	row_add_float(rows, event->max_score);
	if (event->verdict == VERDICT_UNKNOWN)
		row_add_null(rows);
	else
		row_add_bool(rows, event->verdict == VERDICT_RIGHT);
	add_count(rows, event->attempt);
	row_add_text(rows, event->problem);
	add_count(rows, event->words);
	add_text(rows, event->session);
	add_text(rows, event->id);
	add_text(rows, event->voids);
	row_emit(rows);
}

static int64
zone_offset(void *call, TimestampTz at)
{
	return zone_local_time(zone_argument(((ReaderCall *) call)->fcinfo, ARGUMENT_ZONE), at) - at;
}

static bool
is_given(FunctionCallInfo fcinfo, int argument)
{
	return argument < PG_NARGS() && !PG_ARGISNULL(argument);
}

static Text
text_option(FunctionCallInfo fcinfo, int argument)
{
	return is_given(fcinfo, argument) ? datum_text(PG_GETARG_DATUM(argument)) : NO_TEXT;
}

static DateADT
downloaded_on_option(FunctionCallInfo fcinfo)
{
	if (!is_given(fcinfo, ARGUMENT_DOWNLOADED_ON))
		return DATEVAL_NOEND;

	DateADT date = PG_GETARG_DATEADT(ARGUMENT_DOWNLOADED_ON);

	if (date < EARLIEST_TIME / USECS_PER_DAY || date >= LATEST_TIME / USECS_PER_DAY)
		host_fail(FAULT_BAD_TIME, "Give a date from year 1 to 9999, or NULL for none.",
		          "downloaded_on is out of range: \"%s\"",
		          DatumGetCString(DirectFunctionCall1(date_out, DateADTGetDatum(date))));
	return date;
}

static LogOptions
log_options(FunctionCallInfo fcinfo)
{
	return (LogOptions){
		.actions = is_given(fcinfo, ARGUMENT_ACTIONS) ? PG_GETARG_JSONB_P(ARGUMENT_ACTIONS) : NULL,
		.learner_key = text_option(fcinfo, ARGUMENT_LEARNER_KEY),
		.seek_time = text_option(fcinfo, ARGUMENT_SEEK_TIME),
		.header = text_option(fcinfo, ARGUMENT_HEADER),
		.course = text_option(fcinfo, ARGUMENT_COURSE),
		.date_order = text_option(fcinfo, ARGUMENT_DATE_ORDER),
		.downloaded_on = downloaded_on_option(fcinfo),
	};
}

static Datum
call_reader(FunctionCallInfo fcinfo, const Platform *platform, void (*read)(Reading *, Datum))
{
	ReaderCall call;
	Reading reading = {platform,
	                   log_options(fcinfo),
	                   {emit_row, &call},
	                   is_given(fcinfo, ARGUMENT_ZONE) ? zone_offset : NULL};

	call.fcinfo = fcinfo;
	rows_open(&call.rows, fcinfo);
	if (!PG_ARGISNULL(ARGUMENT_LINE))
		read(&reading, PG_GETARG_DATUM(ARGUMENT_LINE));
	return (Datum) 0;
}

static void
text_line(Reading *reading, Datum line)
{
	read_text_line(reading, datum_text(line));
}

static void
jsonb_line(Reading *reading, Datum line)
{
	read_jsonb_line(reading, DatumGetJsonbP(line));
}

static void
table_row(Reading *reading, Datum row)
{
	text_line(reading, DirectFunctionCall1(row_to_json, row));
}

#define LOG_READER(name, form)                                                                     \
	SQL_FUNCTION(name##_events_##form)                                                             \
	{                                                                                              \
		return call_reader(fcinfo, &name##_platform, form);                                        \
	}                                                                                              \
	extern int no_such_variable

LOG_READER(edx, text_line);
LOG_READER(edx, jsonb_line);
LOG_READER(xapi, text_line);
LOG_READER(xapi, jsonb_line);
LOG_READER(caliper, text_line);
LOG_READER(caliper, jsonb_line);
LOG_READER(coursera, text_line);
LOG_READER(coursera, jsonb_line);
LOG_READER(coursera, table_row);
LOG_READER(moodle, text_line);
LOG_READER(moodle, jsonb_line);
LOG_READER(moodle, table_row);
