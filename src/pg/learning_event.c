/* The learning_event type: reading one from any row, making one, and moving one onto a clip. */
#include "pg/learning_event.h"

#include "access/htup_details.h"
#include "funcapi.h"
#include "parser/parse_coerce.h"
#include "utils/lsyscache.h"

#include "pg/id.h"
#include "pg/row_type.h"
#include "replay/click.h"

/* Players round a clip's length to whole seconds. */
#define CLIP_LENGTH_SLACK 1.0

static const struct
{
	const char *name;
	Oid type;
} event_columns[EVENT_COLUMNS] = {
	[COLUMN_LEARNER] = {"learner", TEXTOID},
	[COLUMN_COURSE] = {"course", TEXTOID},
	[COLUMN_ITEM] = {"item", TEXTOID},
	[COLUMN_AT] = {"at", TIMESTAMPTZOID},
	[COLUMN_ACTION] = {"action", TEXTOID},
	[COLUMN_POS] = {"pos", FLOAT8OID},
	[COLUMN_FROM_POS] = {"from_pos", FLOAT8OID},
	[COLUMN_RATE] = {"rate", FLOAT8OID},
	[COLUMN_VIDEO_LENGTH] = {"video_length", FLOAT8OID},
	[COLUMN_SCORE] = {"score", FLOAT8OID},
	[COLUMN_MAX_SCORE] = {"max_score", FLOAT8OID},
	[COLUMN_CORRECT] = {"correct", BOOLOID},
	[COLUMN_ATTEMPT] = {"attempt", INT8OID},
	[COLUMN_PROBLEM] = {"problem", TEXTOID},
	[COLUMN_WORDS] = {"words", INT8OID},
	[COLUMN_SESSION] = {"session", TEXTOID},
	[COLUMN_EVENT_ID] = {"event_id", TEXTOID},
	[COLUMN_VOIDS] = {"voids", TEXTOID},
};

/* Where one row type keeps an event's columns. */
typedef struct RowLayout
{
	RowType type;
	TupleDesc columns;
	int places[EVENT_COLUMNS];
	Datum values[MaxTupleAttributeNumber + 1]; /* the last stays null, for a missing column */
	bool nulls[MaxTupleAttributeNumber + 1];
} RowLayout;

#define NO_PLACE MaxTupleAttributeNumber

static int
place_of(TupleDesc columns, EventColumn column)
{
	const char *name = event_columns[column].name;
	Oid type = event_columns[column].type;
	int place = NO_PLACE;

	for (int i = 0; i < columns->natts; i++)
	{
		Form_pg_attribute attribute = TupleDescAttr(columns, i);

		if (attribute->attisdropped || strcmp(NameStr(attribute->attname), name) != 0)
			continue;
		if (place != NO_PLACE)
			ereport(ERROR, errcode(ERRCODE_AMBIGUOUS_COLUMN),
			        errmsg("event has more than one column \"%s\"", name));
		if (!IsBinaryCoercible(attribute->atttypid, type))
			ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
			        errmsg("column \"%s\" of an event must be %s, not %s", name,
			               format_type_be(type), format_type_be(attribute->atttypid)),
			        errhint("Cast the column, or use make_learning_event."));
		place = i;
	}
	if (place == NO_PLACE && (column == COLUMN_AT || column == COLUMN_ACTION))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_COLUMN),
		        errmsg("event has no column \"%s\"", name),
		        errhint("Columns are matched by name to those of learning_event."));
	return place;
}

/* Anonymous records may change their type from one row to the next. */
static RowLayout *
layout_of(FunctionCallInfo fcinfo, HeapTupleHeader header)
{
	RowLayout *layout = call_site_own(fcinfo, sizeof(RowLayout));
	Oid type = HeapTupleHeaderGetTypeId(header);
	int32 typmod = HeapTupleHeaderGetTypMod(header);

	if (likely(row_type_is(&layout->type, type, typmod)))
		return layout;

	MemoryContext caller = MemoryContextSwitchTo(fcinfo->flinfo->fn_mcxt);
	TupleDesc columns = lookup_rowtype_tupdesc_copy(type, typmod);

	MemoryContextSwitchTo(caller);

	/* The call site may outlive an error below, and must then match no row. */
	layout->type.id = InvalidOid;
	if (layout->columns != NULL)
		FreeTupleDesc(layout->columns);
	layout->columns = columns;
	for (EventColumn column = 0; column < EVENT_COLUMNS; column++)
		layout->places[column] = place_of(columns, column);
	layout->nulls[NO_PLACE] = true;
	layout->type = row_type_now(type, typmod);
	return layout;
}

void
event_row_argument(FunctionCallInfo fcinfo, int argument, EventRow *row)
{
	HeapTupleHeader header = PG_GETARG_HEAPTUPLEHEADER(argument);
	HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(header), .t_data = header};
	RowLayout *layout = layout_of(fcinfo, header);

	heap_deform_tuple(&tuple, layout->columns, layout->values, layout->nulls);
	for (EventColumn column = 0; column < EVENT_COLUMNS; column++)
	{
		row->values[column] = layout->values[layout->places[column]];
		row->nulls[column] = layout->nulls[layout->places[column]];
	}
}

static Datum
event_row_result(FunctionCallInfo fcinfo, const EventRow *event)
{
	Rows row;

	rows_open(&row, fcinfo);
	for (EventColumn column = 0; column < EVENT_COLUMNS; column++)
		if (event->nulls[column])
			row_add_null(&row);
		else
			row_add(&row, event_columns[column].type, event->values[column], false);
	return row_datum(&row);
}

/* The arguments are the columns, in order. Those that are ids may be of any type. */
SQL_FUNCTION(make_learning_event)
{
	Rows row;

	rows_open(&row, fcinfo);
	for (int column = 0; column < PG_NARGS(); column++)
	{
		bool is_id = column <= COLUMN_ITEM || column >= COLUMN_SESSION;
		Text id;

		if (PG_ARGISNULL(column))
			row_add_null(&row);
		else if (is_id)
			row_add_unterminated(&row, *id_argument(fcinfo, column, &id));
		else
			row_add(&row, event_columns[column].type, PG_GETARG_DATUM(column), false);
	}
	return row_datum(&row);
}

static void
move_position(EventRow *row, EventColumn column, double shift, double length)
{
	double position = event_row_float(row, column);

	/* A position that is unknown to the replay must stay so. */
	if (position_known(position_from_seconds(position)))
		row->values[column] = Float8GetDatum(fmin(fmax(position - shift, 0), length));
}

SQL_FUNCTION(learning_event_clip)
{
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();

	double start = PG_ARGISNULL(1) ? 0 : PG_GETARG_FLOAT8(1);
	double end = PG_ARGISNULL(2) ? INFINITY : PG_GETARG_FLOAT8(2);
	EventRow row;

	if (!(start >= 0 && start < end))
		host_fail(FAULT_BAD_ARGUMENT, "A clip starts at 0 or later, and ends after it starts.",
		          "invalid clip from %g to %g", start, end);
	event_row_argument(fcinfo, 0, &row);
	if (PG_ARGISNULL(1) && PG_ARGISNULL(2))
		return event_row_result(fcinfo, &row);

	/* Open edX's newer player counts from the clip's start, and says so by its length, but for
	 * seeks. */
	double logged_length = event_row_float(&row, COLUMN_VIDEO_LENGTH);
	bool knows_clip = fabs(logged_length - (end - start)) <= CLIP_LENGTH_SLACK;
	double shift = knows_clip && event_row_action(&row) != ACTION_SEEK ? 0 : start;
	double length = (isfinite(end) || !(logged_length > start) ? end : logged_length) - start;

	move_position(&row, COLUMN_POS, shift, length);
	move_position(&row, COLUMN_FROM_POS, shift, length);
	row.values[COLUMN_VIDEO_LENGTH] = Float8GetDatum(length);
	row.nulls[COLUMN_VIDEO_LENGTH] = !isfinite(length);
	return event_row_result(fcinfo, &row);
}
