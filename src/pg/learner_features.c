/* learner_features. A NULL option is one that wasn't given, and a NULL activity has no rows. */
#include "pg/rows.h"

#include "course/features.h"
#include "pg/arrays.h"
#include "pg/cache.h"
#include "pg/zone.h"

enum
{
	ARGUMENT_ACTIVITY,
	ARGUMENT_VIDEOS,
	ARGUMENT_QUIZZES,
	ARGUMENT_STARTS_AT,
	ARGUMENT_AS_OF,
	ARGUMENT_ZONE,
	ARGUMENT_RECORDED,
	ARGUMENT_SESSION_GAP,
	ARGUMENT_COMPLETE_AT
};

static double
count_argument(FunctionCallInfo fcinfo, int argument, const char *name)
{
	if (PG_ARGISNULL(argument))
		return NAN;
	if (PG_GETARG_INT64(argument) < 0)
		host_fail(FAULT_BAD_ARGUMENT, NULL, "%s must be 0 or more, not %lld", name,
		          (long long) PG_GETARG_INT64(argument));
	return (double) PG_GETARG_INT64(argument);
}

static int64
time_argument(FunctionCallInfo fcinfo, int argument, const char *name)
{
	if (PG_ARGISNULL(argument))
		return NO_TIME;

	TimestampTz at = PG_GETARG_TIMESTAMPTZ(argument);

	if (!time_in_range(at))
		host_fail(FAULT_BAD_TIME, "Give a time from year 1 to 9999, or NULL for none.",
		          "%s is out of range: \"%s\"", name, timestamptz_to_str(at));
	return at;
}

static void *
decode_recorded(Datum datum)
{
	ActionSet *recorded = palloc0(sizeof(ActionSet));
	TextReader names = text_reader_open(datum, "recorded action", NULL);

	while (names.taken < names.count)
		*recorded |= (ActionSet) 1 << action_parse(text_reader_next(&names));
	return recorded;
}

static int64_t
local_time(void *zone, int64_t at)
{
	return zone_local_time(zone, at);
}

static SurveyOptions
survey_options(FunctionCallInfo fcinfo)
{
	double gap = DatumGetFloat8(required_argument(fcinfo, ARGUMENT_SESSION_GAP, "session_gap"));
	SurveyOptions options = {
		.as_of = time_argument(fcinfo, ARGUMENT_AS_OF, "as_of"),
		.idle_limit = span_from_seconds("session_gap", gap) * MICROS_PER_MILLI,
		.complete_at =
			DatumGetFloat8(required_argument(fcinfo, ARGUMENT_COMPLETE_AT, "complete_at")),
	};

	if (!(options.complete_at > 0 && options.complete_at <= 1))
		host_fail(FAULT_BAD_ARGUMENT, NULL, "complete_at must be above 0 and at most 1, not %g",
		          options.complete_at);
	if (!PG_ARGISNULL(ARGUMENT_ZONE))
		options.clock = (Clock){local_time, zone_argument(fcinfo, ARGUMENT_ZONE)};
	return options;
}

SQL_FUNCTION(learner_features)
{
	FeatureOptions options = {
		.survey = survey_options(fcinfo),
		.videos = count_argument(fcinfo, ARGUMENT_VIDEOS, "videos"),
		.quizzes = count_argument(fcinfo, ARGUMENT_QUIZZES, "quizzes"),
		.starts_at = time_argument(fcinfo, ARGUMENT_STARTS_AT, "starts_at"),
		.recorded =
			PG_ARGISNULL(ARGUMENT_RECORDED)
				? ALL_ACTIONS
				: *(ActionSet *) cached_argument(fcinfo, ARGUMENT_RECORDED, decode_recorded),
	};
	Bytes activity = PG_ARGISNULL(ARGUMENT_ACTIVITY)
	                     ? (Bytes){0}
	                     : datum_bytes(PG_GETARG_DATUM(ARGUMENT_ACTIVITY));
	double features[FEATURES];
	Rows row;

	learner_features_of(activity, &options, features);
	rows_open(&row, fcinfo);
	for (int i = 0; i < Min(FEATURES, row.columns->natts); i++)
	{
		Form_pg_attribute column = TupleDescAttr(row.columns, i);

		if (column->atttypid != INT8OID || isnan(features[i]))
			row_add_float(&row, features[i]);
		else if (FLOAT8_FITS_IN_INT64(features[i]))
			row_add_bigint(&row, llrint(features[i]));
		else
			host_fail(FAULT_OUT_OF_RANGE, NULL, "%s is %g, which no bigint holds",
			          NameStr(column->attname), features[i]);
	}
	return row_datum(&row);
}
