/* The activity type: its aggregates, its merge, and the rows inside it. */
#include "pg/stored.h"

#include "mb/pg_wchar.h"
#include "port/pg_crc32c.h"

#include "course/gather.h"
#include "pg/clickstream.h"
#include "pg/id.h"
#include "pg/learning_event.h"

static void
validate_activity(Bytes bytes)
{
	ActivityReader activity = activity_open(bytes);

	activity_validate(bytes);
	for (const CourseItem *item; (item = activity_next(&activity)) != NULL;)
		pg_verify_mbstr(PG_UTF8, item->name.start, (int) item->name.length, false);
}

static const StoredType activity_type = {&activity_format, validate_activity, false};

STORED_IO(activity, activity_type);

/* The first six are those of a click, in its order. */
typedef enum Field
{
	FIELD_AT,
	FIELD_ACTION,
	FIELD_POS,
	FIELD_RATE,
	FIELD_FROM_POS,
	FIELD_VIDEO_LENGTH,
	FIELD_SCORE,
	FIELD_MAX_SCORE,
	FIELD_WORDS,
	FIELD_EVENT_ID,
	FIELDS
} Field;

#define NO_ITEM ((Text){"", 0})
#define NO_FIELD ((NullableDatum){0, true})

static inline double
number_field(NullableDatum field)
{
	return field.isnull ? NAN : DatumGetFloat8(field.value);
}

static inline NullableDatum
field_of_number(double number)
{
	return (NullableDatum){Float8GetDatum(number), false};
}

/* A stored value may be restored into a database of another encoding. */
static inline Text
recoded(Text text, char *(*recode)(const char *, int, int) )
{
	if (likely(GetDatabaseEncoding() == PG_UTF8))
		return text;

	const char *converted = recode(text.start, (int) text.length, PG_UTF8);

	return converted == text.start ? text : text_of(converted);
}

/* It is stored, so it must be the same on every machine. That of an empty id is 0. */
static uint32
id_checksum(Text id)
{
	Text bytes = recoded(id, pg_server_to_any);
	pg_crc32c checksum;

	INIT_CRC32C(checksum);
	COMP_CRC32C(checksum, bytes.start, bytes.length);
	FIN_CRC32C(checksum);
	return checksum;
}

static inline Deed
deed_of_fields(Action action, const NullableDatum fields[FIELDS])
{
	Deed deed = deed_of(time_field(&fields[FIELD_AT]), action, number_field(fields[FIELD_SCORE]),
	                    number_field(fields[FIELD_MAX_SCORE]), number_field(fields[FIELD_WORDS]));

	if (!fields[FIELD_EVENT_ID].isnull)
		deed.id = id_checksum(datum_text(fields[FIELD_EVENT_ID].value));
	return deed;
}

/* Also makes the aggregate's memory current. */
static inline Journal *
enter_state(FunctionCallInfo fcinfo, MemoryContext *caller)
{
	*caller = MemoryContextSwitchTo(aggregate_memory(fcinfo));
	return PG_ARGISNULL(0) ? palloc0(sizeof(Journal)) : state_argument(fcinfo, 0);
}

static pg_attribute_always_inline Datum
add_fields(FunctionCallInfo fcinfo, Text item, const NullableDatum fields[FIELDS])
{
	bool has_action = !fields[FIELD_ACTION].isnull;
	Action action =
		has_action ? action_parse(datum_text(fields[FIELD_ACTION].value)) : ACTION_OTHER;
	Text name = recoded(item, pg_server_to_any);
	bool is_deed = has_action && !action_is_playback(action);
	Deed deed = is_deed ? deed_of_fields(action, fields) : (Deed){0};
	MemoryContext caller;
	Journal *journal = enter_state(fcinfo, &caller);

	if (has_action)
		journal_set_item(journal, name);
	if (action_is_playback(action))
	{
		Click click;

		read_click(&click, action, fields, FIELD_SCORE);
		journal_add_click(journal, click);
	}
	else if (is_deed)
		journal_add_deed(journal, deed);
	MemoryContextSwitchTo(caller);
	PG_RETURN_POINTER(journal);
}

static inline NullableDatum
optional_argument(FunctionCallInfo fcinfo, int argument)
{
	return argument < PG_NARGS() ? fcinfo->args[argument] : NO_FIELD;
}

SQL_FUNCTION(activity_add_row)
{
	const int item_argument = 3;
	const NullableDatum fields[FIELDS] = {
		[FIELD_AT] = fcinfo->args[1],
		[FIELD_ACTION] = fcinfo->args[2],
		[FIELD_SCORE] = optional_argument(fcinfo, 4),
		[FIELD_MAX_SCORE] = optional_argument(fcinfo, 5),
		[FIELD_WORDS] = optional_argument(fcinfo, 6),
		[FIELD_POS] = optional_argument(fcinfo, 7),
		[FIELD_RATE] = optional_argument(fcinfo, 8),
		[FIELD_FROM_POS] = optional_argument(fcinfo, 9),
		[FIELD_VIDEO_LENGTH] = optional_argument(fcinfo, 10),
		[FIELD_EVENT_ID] = NO_FIELD,
	};
	Text item = NO_ITEM;

	id_argument(fcinfo, item_argument, &item);
	return add_fields(fcinfo, item, fields);
}

static inline NullableDatum
column_field(const EventRow *row, EventColumn column)
{
	return (NullableDatum){row->values[column], row->nulls[column]};
}

SQL_FUNCTION(activity_add_event)
{
	if (PG_ARGISNULL(1))
		return return_state(fcinfo, state_argument(fcinfo, 0));

	EventRow row;

	event_row_argument(fcinfo, 1, &row);

	NullableDatum fields[FIELDS] = {
		[FIELD_AT] = column_field(&row, COLUMN_AT),
		[FIELD_ACTION] = column_field(&row, COLUMN_ACTION),
		[FIELD_POS] = column_field(&row, COLUMN_POS),
		[FIELD_RATE] = column_field(&row, COLUMN_RATE),
		[FIELD_FROM_POS] = column_field(&row, COLUMN_FROM_POS),
		[FIELD_VIDEO_LENGTH] = column_field(&row, COLUMN_VIDEO_LENGTH),
		[FIELD_SCORE] = column_field(&row, COLUMN_SCORE),
		[FIELD_MAX_SCORE] = column_field(&row, COLUMN_MAX_SCORE),
		[FIELD_EVENT_ID] = column_field(&row, COLUMN_EVENT_ID),
		[FIELD_WORDS] = row.nulls[COLUMN_WORDS]
	                        ? NO_FIELD
	                        : field_of_number((double) DatumGetInt64(row.values[COLUMN_WORDS])),
	};

	/* A score says nothing without its maximum, and the verdict is then one mark or none. */
	if (!row.nulls[COLUMN_CORRECT] &&
	    (isnan(number_field(fields[FIELD_SCORE])) || isnan(number_field(fields[FIELD_MAX_SCORE]))))
	{
		fields[FIELD_SCORE] = field_of_number(DatumGetBool(row.values[COLUMN_CORRECT]));
		fields[FIELD_MAX_SCORE] = field_of_number(1);
	}
	return add_fields(
		fcinfo, row.nulls[COLUMN_ITEM] ? NO_ITEM : datum_text(row.values[COLUMN_ITEM]), fields);
}

SQL_FUNCTION(activity_add_activity)
{
	if (PG_ARGISNULL(1))
		return return_state(fcinfo, state_argument(fcinfo, 0));

	Bytes stored = datum_bytes(PG_GETARG_DATUM(1));
	MemoryContext caller;
	Journal *journal = enter_state(fcinfo, &caller);

	journal_add_activity(journal, stored);
	MemoryContextSwitchTo(caller);
	PG_RETURN_POINTER(journal);
}

/* A state travels as the activity that it makes, and deserializing leaves it as that. */
SQL_FUNCTION(activity_deserialize)
{
	return bytes_datum(datum_bytes(PG_GETARG_DATUM(0)));
}

SQL_FUNCTION(activity_combine)
{
	return activity_add_activity(fcinfo);
}

SQL_FUNCTION(activity_final)
{
	Writer writer = gather_activity(state_argument(fcinfo, 0));

	return writer_datum(&writer);
}

/* A NULL on one side leaves the other, so that an upsert can't wipe out a stored activity. */
SQL_FUNCTION(activity_concat)
{
	Journal journal = {0};

	if (PG_ARGISNULL(0) && PG_ARGISNULL(1))
		PG_RETURN_NULL();
	for (int side = 0; side < 2; side++)
		if (!PG_ARGISNULL(side))
			journal_add_activity(&journal, datum_bytes(PG_GETARG_DATUM(side)));

	Writer writer = gather_activity(&journal);

	return writer_datum(&writer);
}

static void
row_add_item(Rows *rows, const CourseItem *item)
{
	Text name = recoded(item->name, pg_any_to_server);

	if (name.length == 0)
		row_add_null(rows);
	else
		row_add_unterminated(rows, name);
}

static void
emit_deed(Rows *rows, const CourseItem *item, Deed deed)
{
	row_add_item(rows, item);
	row_add_click_time(rows, deed.at);
	row_add_text(rows, action_name(deed.action));
	row_add_float(rows, deed.action == ACTION_ANSWER ? deed.amount : NAN);
	row_add_float(rows, deed.max_score);
	row_add_float(rows, action_is_writing(deed.action) ? deed.amount : NAN);
	row_emit(rows);
}

SQL_FUNCTION(activity_events)
{
	ActivityReader activity = activity_open(datum_bytes(PG_GETARG_DATUM(0)));
	Rows rows;

	rows_open(&rows, fcinfo);
	for (const CourseItem *item; (item = activity_next(&activity)) != NULL;)
	{
		Clickstream stream =
			item->clicks.length > 0 ? clickstream_read(item->clicks) : (Clickstream){0};

		for (size_t i = 0; i < stream.count; i++)
			emit_deed(&rows, item,
			          deed_of(stream.clicks[i].at, stream.clicks[i].action, NAN, NAN, NAN));
		for (size_t i = 0; i < item->deed_count; i++)
			emit_deed(&rows, item, item->deeds[i]);
	}
	return 0;
}

SQL_FUNCTION(activity_clickstreams)
{
	ActivityReader activity = activity_open(datum_bytes(PG_GETARG_DATUM(0)));
	Rows rows;

	rows_open(&rows, fcinfo);
	for (const CourseItem *item; (item = activity_next(&activity)) != NULL;)
	{
		if (item->clicks.length == 0)
			continue;
		row_add_item(&rows, item);
		row_add(&rows, InvalidOid, bytes_datum(item->clicks), true);
		row_emit(&rows);
	}
	return 0;
}
