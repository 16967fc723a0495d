/* tutor_word, and the aggregate that derives its cuts. */
#include "pg/call.h"

#include <math.h>

#include "catalog/pg_type.h"

#include "pg/arrays.h"
#include "tutor/cuts.h"

static double
measure_argument(FunctionCallInfo fcinfo, int argument)
{
	return PG_ARGISNULL(argument) ? NAN : PG_GETARG_FLOAT8(argument);
}

static bool
flag_argument(FunctionCallInfo fcinfo, int argument)
{
	return !PG_ARGISNULL(argument) && PG_GETARG_BOOL(argument);
}

static TimeCuts
cuts_argument(FunctionCallInfo fcinfo, int argument, const char *name)
{
	if (PG_ARGISNULL(argument))
		return (TimeCuts){NAN, NAN};

	const double *cuts = fixed_numbers(PG_GETARG_DATUM(argument), 2, name, "two");

	if (!(cuts[0] >= 0 && cuts[0] <= cuts[1]))
		host_fail(FAULT_BAD_ARGUMENT, NULL,
		          "%s must be in ascending order and not negative, but are %.15g and %.15g", name,
		          cuts[0], cuts[1]);
	return (TimeCuts){cuts[0], cuts[1]};
}

SQL_FUNCTION(tutor_word)
{
	Problem problem = {
		.hints = measure_argument(fcinfo, 0),
		.last_hint_solved = flag_argument(fcinfo, 1),
		.sec_first = measure_argument(fcinfo, 2),
		.skipped = flag_argument(fcinfo, 3),
		.sec_other = measure_argument(fcinfo, 4),
		.incorrect = measure_argument(fcinfo, 5),
	};
	WordCuts cuts = {
		.first = cuts_argument(fcinfo, 6, "first_cuts"),
		.other = cuts_argument(fcinfo, 7, "other_cuts"),
		.incorrect = DatumGetFloat8(required_argument(fcinfo, 8, "incorrect_cut")),
	};
	char word[TUTOR_WORD_LETTERS];

	problem_word(&problem, &cuts, word);
	return bytes_datum((Bytes){(const uint8_t *) word, sizeof(word)});
}

static TimeSums *
sums_state(FunctionCallInfo fcinfo)
{
	TimeSums *sums = state_argument(fcinfo, 0);

	return sums ? sums : MemoryContextAllocZero(aggregate_memory(fcinfo), sizeof(TimeSums));
}

SQL_FUNCTION(tutor_cuts_add)
{
	double seconds = measure_argument(fcinfo, 1);

	if (isnan(seconds))
		return return_state(fcinfo, state_argument(fcinfo, 0));

	TimeSums *sums = sums_state(fcinfo);

	time_sums_add(sums, seconds);
	PG_RETURN_POINTER(sums);
}

SQL_FUNCTION(tutor_cuts_combine)
{
	if (PG_ARGISNULL(1))
		return return_state(fcinfo, state_argument(fcinfo, 0));

	TimeSums *sums = sums_state(fcinfo);

	time_sums_merge(sums, state_argument(fcinfo, 1));
	PG_RETURN_POINTER(sums);
}

SQL_FUNCTION(tutor_cuts_serialize)
{
	Writer writer = time_sums_write(state_argument(fcinfo, 0));

	return writer_datum(&writer);
}

SQL_FUNCTION(tutor_cuts_deserialize)
{
	TimeSums *sums = palloc(sizeof(TimeSums));

	*sums = time_sums_read(datum_bytes(PG_GETARG_DATUM(0)));
	PG_RETURN_POINTER(sums);
}

SQL_FUNCTION(tutor_cuts_final)
{
	TimeCuts cuts = time_sums_cuts(state_argument(fcinfo, 0));
	Datum elements[] = {Float8GetDatum(cuts.low), Float8GetDatum(cuts.high)};

	PG_RETURN_ARRAYTYPE_P(
		construct_array(elements, 2, FLOAT8OID, sizeof(float8), FLOAT8PASSBYVAL, TYPALIGN_DOUBLE));
}
