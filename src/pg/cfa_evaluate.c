/* The evaluation of first-attempt models: its summary, its predictions and its folds. */
#include "pg/cohort.h"

#include "attempt/chance.h"
#include "attempt/parts.h"
#include "attempt/scorecard.h"
#include "attempt/viewers.h"
#include "pg/arrays.h"

enum
{
	ARGUMENT_COHORT,
	ARGUMENT_MODELS,
	ARGUMENT_ITERATIONS,
	ARGUMENT_FOLDS,
	ARGUMENT_SEED,
	ARGUMENT_RULE,
	ARGUMENT_SMOOTHING,
	ARGUMENT_MIN_CLASS,
	ARGUMENT_PART_WIDTH
};

/* The models in the order asked for, each once. */
typedef struct Request
{
	Cohort cohort;
	Protocol protocol;
	CfaKind kinds[CFA_KINDS];
	int count;
} Request;

static void
ask_for(Request *request, CfaKind kind)
{
	if (!kind_among(kind, request->protocol.kinds))
		request->kinds[request->count++] = kind;
	request->protocol.kinds |= 1U << kind;
}

static void
ask_for_defaults(Request *request)
{
	ask_for(request, CFA_MAJORITY);
	ask_for(request, CFA_SKR);
	if (cohort_quiz_count(&request->cohort) > 1)
	{
		ask_for(request, CFA_COURSE_NO_CLICKS);
		ask_for(request, CFA_COURSE);
	}
	else
		for (CfaKind kind = CFA_DP; kind <= CFA_CP; kind++)
			ask_for(request, kind);
}

static void
ask_for_named(Request *request, Datum models)
{
	TextReader names = text_reader_open(models, "model", NULL);

	while (names.taken < names.count)
		ask_for(request, cfa_kind_named(text_reader_next(&names)));
}

static void
read_request(FunctionCallInfo fcinfo, Request *request)
{
	*request = (Request){.cohort = cohort_argument(fcinfo, ARGUMENT_COHORT)};
	request->protocol.cohort = &request->cohort;
	request->protocol.options = (CfaOptions){
		.iterations = PG_GETARG_INT32(ARGUMENT_ITERATIONS),
		.folds = PG_GETARG_INT32(ARGUMENT_FOLDS),
		.seed = PG_GETARG_INT64(ARGUMENT_SEED),
		.rule = cfa_rule_named(datum_text(PG_GETARG_DATUM(ARGUMENT_RULE))),
		.smoothing = PG_GETARG_FLOAT8(ARGUMENT_SMOOTHING),
		.min_class = PG_GETARG_INT32(ARGUMENT_MIN_CLASS),
	};
	request->protocol.part_width = part_width_from_seconds(PG_GETARG_FLOAT8(ARGUMENT_PART_WIDTH));
	if (PG_ARGISNULL(ARGUMENT_MODELS))
		ask_for_defaults(request);
	else
		ask_for_named(request, PG_GETARG_DATUM(ARGUMENT_MODELS));
}

static const char *
note_on(const Coverage *coverage, const Scorecard *card)
{
	if (coverage->note[0] == '\0')
		return card->unconstrained > 0 ? UNCONSTRAINED_NOTE : NULL;
	return card->unconstrained > 0 ? psprintf("%s; %s", coverage->note, UNCONSTRAINED_NOTE)
	                               : coverage->note;
}

SQL_FUNCTION(cfa_evaluate)
{
	Scorecard cards[CFA_KINDS] = {0};
	Request request;
	Rows rows;

	rows_open(&rows, fcinfo);
	if (null_argument_besides(fcinfo, ARGUMENT_MODELS))
		return (Datum) 0;
	read_request(fcinfo, &request);
	request.protocol.report = scorecards_add;
	request.protocol.listener = cards;
	protocol_run(&request.protocol);
	for (int i = 0; i < request.count; i++)
	{
		const Scorecard *card = &cards[request.kinds[i]];
		const Coverage *coverage = &request.protocol.coverage[request.kinds[i]];

		row_add_text(&rows, cfa_kind_names[request.kinds[i]]);
		for (Figure figure = 0; figure < FIGURES; figure++)
			row_add_float(&rows, running_mean(card->figures[figure]));
		for (Figure figure = 0; figure <= FIGURE_RECALL; figure++)
			row_add_float(&rows, running_deviation(card->figures[figure]));
		row_add_bigint(&rows, coverage->answers);
		row_add_bigint(&rows, (int64) request.cohort.count - coverage->answers);
		row_add_bigint(&rows, coverage->quizzes);
		row_add_bigint(&rows, card->trials);
		row_add_bigint(&rows, card->unconstrained);
		row_add_text(&rows, note_on(coverage, card));
		row_emit(&rows);
	}
	return (Datum) 0;
}

typedef struct TrialRows
{
	Rows rows;
	const Cohort *cohort;
} TrialRows;

static void
emit_trial(const Trial *trial, void *listener)
{
	Rows *rows = &((TrialRows *) listener)->rows;

	for (size_t i = 0; i < trial->count; i++)
	{
		row_add_text(rows, cfa_kind_names[trial->kind]);
		row_add_bigint(rows, trial->iteration + 1);
		row_add_answer(rows, ((TrialRows *) listener)->cohort, trial->answers[i]);
		row_add_float(rows, trial->probabilities[i]);
		row_add_bool(rows, trial->predictions[i]);
		row_add_float(rows, trial->scores[i]);
		row_add_float(rows, trial->width);
		row_add_float(rows, trial->bias);
		row_emit(rows);
	}
}

SQL_FUNCTION(cfa_held_out)
{
	Request request;
	TrialRows listener = {.cohort = &request.cohort};

	rows_open(&listener.rows, fcinfo);
	if (null_argument_besides(fcinfo, ARGUMENT_MODELS))
		return (Datum) 0;
	read_request(fcinfo, &request);
	request.protocol.report = emit_trial;
	request.protocol.listener = &listener;
	protocol_run(&request.protocol);
	return (Datum) 0;
}

SQL_FUNCTION(cfa_folds)
{
	Cohort cohort = cohort_argument(fcinfo, 0);
	CfaOptions options = {
		.iterations = PG_GETARG_INT32(1), .folds = PG_GETARG_INT32(2), .seed = PG_GETARG_INT64(3)};
	Rows rows;

	cfa_check_options(&options, VIDEO_KINDS);
	rows_open(&rows, fcinfo);
	for (size_t q = 0; q < cohort_quiz_count(&cohort); q++)
	{
		Viewers viewers = viewers_of(cohort_quiz(&cohort, q));

		for (int iteration = 0; iteration < options.iterations; iteration++)
		{
			uint8_t *folds = split_folds(viewers.labels, NULL, viewers.count, &options, iteration);

			for (size_t i = 0; i < viewers.count; i++)
			{
				row_add_bigint(&rows, iteration + 1);
				row_add_answer(&rows, &cohort, viewers.answers[i]);
				row_add_bigint(&rows, folds[i] + 1);
				row_add_float(&rows, draw_at(random_stream(options.seed, iteration), i));
				row_emit(&rows);
			}
			host_free(folds);
		}
		viewers_free(&viewers);
	}
	return (Datum) 0;
}
