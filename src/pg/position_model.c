/* The position_model type, its aggregate, and the likelihoods of a viewing under it. */
#include "pg/clickstream.h"

#include "pg/cache.h"
#include "pg/stored.h"
#include "position/likelihood.h"

static void
validate_model(Bytes bytes)
{
	position_model_read(bytes);
}

static const StoredType model_type = {&position_model_format, validate_model, true};

STORED_IO(position_model, model_type);

static PositionModel *
model_state(FunctionCallInfo fcinfo, Width width)
{
	PositionModel *model = state_argument(fcinfo, 0);

	if (model == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(aggregate_memory(fcinfo));

		model = palloc(sizeof(PositionModel));
		*model = position_model_open(width);
		MemoryContextSwitchTo(caller);
	}
	width_check_same(model->width, width);
	return model;
}

SQL_FUNCTION(position_model_add_stream)
{
	if (PG_ARGISNULL(1))
		return return_state(fcinfo, state_argument(fcinfo, 0));

	Width width = width_from_seconds(DatumGetFloat8(required_argument(fcinfo, 2, "width")));
	PositionModel *model = model_state(fcinfo, width);
	Clickstream stream = clickstream_argument(fcinfo, 1);
	Replay replay = replay_merged(&stream);

	position_model_add(model, &replay);
	PG_RETURN_POINTER(model);
}

SQL_FUNCTION(position_model_combine)
{
	if (PG_ARGISNULL(1))
		return return_state(fcinfo, state_argument(fcinfo, 0));

	const PositionModel *other = state_argument(fcinfo, 1);
	PositionModel *model = model_state(fcinfo, other->width);

	position_model_merge(model, other);
	PG_RETURN_POINTER(model);
}

SQL_FUNCTION(position_model_serialize)
{
	Writer writer = position_model_write(state_argument(fcinfo, 0));

	return writer_datum(&writer);
}

SQL_FUNCTION(position_model_deserialize)
{
	PositionModel *model = palloc(sizeof(PositionModel));

	*model = position_model_read(datum_bytes(PG_GETARG_DATUM(0)));
	PG_RETURN_POINTER(model);
}

SQL_FUNCTION(position_model_final)
{
	Writer writer = position_model_write(state_argument(fcinfo, 0));

	return model_datum(writer_bytes(&writer));
}

SQL_FUNCTION(position_model_rows)
{
	PositionModel model = position_model_read(model_bytes(PG_GETARG_DATUM(0)));
	Rows rows;

	rows_open(&rows, fcinfo);
	for (int64 bin = 0; bin < (int64) model.count; bin++)
	{
		const BinTotals *totals = &model.bins[bin];

		row_add_bigint(&rows, bin);
		row_add_float(&rows, (double) bin * (double) model.width / MICROS_PER_SECOND);
		row_add_float(&rows, (double) (bin + 1) * (double) model.width / MICROS_PER_SECOND);
		row_add_bigint(&rows, bin_visits(totals));
		row_add_float(&rows, micros_to_seconds(totals->dwell));
		for (Move move = 0; move < MOVE_KINDS; move++)
			row_add_bigint(&rows, totals->left_by[move]);
		row_emit(&rows);
	}
	return (Datum) 0;
}

SQL_FUNCTION(transition_shares)
{
	PositionModel model = position_model_read(model_bytes(PG_GETARG_DATUM(0)));
	double moves[MOVE_KINDS] = {0};
	double all_moves = 0;
	Rows rows;

	for (size_t bin = 0; bin < model.count; bin++)
		for (Move move = 0; move < MOVE_KINDS; move++)
		{
			moves[move] += (double) model.bins[bin].left_by[move];
			all_moves += (double) model.bins[bin].left_by[move];
		}
	rows_open(&rows, fcinfo);
	for (Move move = 0; move < MOVE_KINDS; move++)
		row_add_float(&rows, moves[move] / all_moves);
	return row_datum(&rows);
}

/* A call site asks for one likelihood, and nearly always for one smoothing. */
typedef struct ScoredModel
{
	PositionModel model;
	double smoothing; /* NaN until the scores are set */
	BinScore *scores;
} ScoredModel;

static void *
decode_model(Datum datum)
{
	ScoredModel *scored = palloc(sizeof(ScoredModel));

	scored->model = position_model_read(model_bytes(datum));
	scored->smoothing = NAN;
	scored->scores = host_alloc(scored->model.count + 1, sizeof(BinScore));
	return scored;
}

static Datum
score_viewing(FunctionCallInfo fcinfo, Likelihood likelihood)
{
	ScoredModel *scored = cached_model(fcinfo, 1, decode_model);
	double smoothing = PG_GETARG_FLOAT8(2);

	if (smoothing != scored->smoothing)
	{
		/* PL/pgSQL can catch a cancel here and call again with the same cache. */
		scored->smoothing = NAN;
		score_bins(&scored->model, likelihood, smoothing, scored->scores);
		scored->smoothing = smoothing;
	}

	Clickstream stream = clickstream_argument(fcinfo, 0);
	Replay replay = replay_merged(&stream);
	Visits visits = visits_of(&replay, scored->model.width, likelihood_uses_dwell(likelihood));

	PG_RETURN_FLOAT8(log_likelihood(scored->scores, scored->model.count, &visits));
}

SQL_FUNCTION(visit_loglik)
{
	return score_viewing(fcinfo, LIKELIHOOD_VISITS);
}

SQL_FUNCTION(dtmc_loglik)
{
	return score_viewing(fcinfo, LIKELIHOOD_DTMC);
}

SQL_FUNCTION(ctmc_loglik)
{
	return score_viewing(fcinfo, LIKELIHOOD_CTMC);
}

SQL_FUNCTION(dwell_loglik)
{
	return score_viewing(fcinfo, LIKELIHOOD_DWELL);
}
