/* The event_cuts type, and the two ways to make one: from clicks, or from given quartiles. */
#include "pg/clickstream.h"

#include "pg/arrays.h"
#include "pg/stored.h"
#include "pg/tally.h"
#include "replay/cuts.h"

static void
validate_cuts(Bytes bytes)
{
	cuts_read(bytes);
}

static const StoredType cuts_type = {&cuts_format, validate_cuts, false};

STORED_BINARY_IO(event_cuts, cuts_type);

static Datum
cuts_datum(Cuts cuts)
{
	Writer writer = cuts_write(&cuts);

	return writer_datum(&writer);
}

SQL_FUNCTION(event_cuts_in)
{
	return cuts_datum(cuts_parse(PG_GETARG_CSTRING(0)));
}

SQL_FUNCTION(event_cuts_out)
{
	Cuts cuts = cuts_read(datum_bytes(PG_GETARG_DATUM(0)));

	PG_RETURN_CSTRING(cuts_print(&cuts));
}

SQL_FUNCTION(make_event_cuts)
{
	Cuts cuts = {0};

	for (EventKind kind = 0; kind < SIZED_EVENT_KINDS; kind++)
	{
		if (PG_ARGISNULL(kind))
			continue;

		const char *name = psprintf("%s cuts", cut_names[kind]);

		cuts_set(&cuts, kind, fixed_numbers(PG_GETARG_DATUM(kind), QUARTILES, name, "three"));
	}
	return cuts_datum(cuts);
}

SQL_FUNCTION(event_cuts_rows)
{
	Cuts cuts = cuts_read(datum_bytes(PG_GETARG_DATUM(0)));
	Rows rows;

	rows_open(&rows, fcinfo);
	for (EventKind kind = 0; kind < SIZED_EVENT_KINDS; kind++)
	{
		row_add_text(&rows, event_kind_names[kind]);
		for (int q = 0; q < QUARTILES; q++)
			row_add_float(&rows, cuts.has[kind] ? micros_to_seconds(cuts.at[kind][q]) : NAN);
		row_emit(&rows);
	}
	return (Datum) 0;
}

SQL_FUNCTION(event_quartiles_add)
{
	if (PG_ARGISNULL(1))
		return return_state(fcinfo, state_argument(fcinfo, 0));

	Tally *sizes = tally_state(fcinfo);
	Clickstream stream = clickstream_argument(fcinfo, 1);

	count_sizes(sizes, events_of(&stream));
	PG_RETURN_POINTER(sizes);
}

SQL_FUNCTION(event_quartiles_final)
{
	return cuts_datum(cuts_from_sizes(state_argument(fcinfo, 0)));
}
