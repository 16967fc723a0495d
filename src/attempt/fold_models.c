#include "attempt/fold_models.h"

#define TABLE_BYTES ((size_t) 32 << 20)

_Static_assert(LIKELIHOOD_KINDS == DOUBLE_LANES, "a vector holds the four likelihoods");
_Static_assert(LIKELIHOOD_CTMC == 2 && LIKELIHOOD_DWELL == 3, "those that use dwell come last");

static size_t
hand_columns(const CfaOptions *options)
{
	return options->rule == RULE_PAPER || options->smoothing == 0 ? 2 : 1;
}

int
fold_models_most_splits(const CfaOptions *options, const Viewers *viewers)
{
	size_t bin_bytes =
		3 * sizeof(BinTotals) + hand_columns(options) * (TERM_KINDS + 1) * sizeof(Doubles);
	size_t split_bytes = bin_bytes * cells_to(viewers->furthest) * (size_t) options->folds;

	return (int) max_i64(1, min_i64((int64_t) (TABLE_BYTES / split_bytes), MAX_SPLITS));
}

FoldModels
fold_models_open(const Dealing *dealing, const CfaOptions *options, CfaKinds kinds)
{
	size_t cells = dealing->outlines->cells;
	size_t hands = whole_vectors(hand_count(dealing));
	size_t columns = hand_count(dealing) * hand_columns(options);
	size_t vectors = cells * (TERM_KINDS + 1) * columns;

	/* The C library keeps one large block for the next video, where it would give several back. */
	char *block = host_alloc(vectors * sizeof(Doubles) +
	                             fold_totals_room(dealing) * sizeof(double) + CACHE_LINE_BYTES,
	                         1);

	/* A vector that straddles two cache lines costs twice as much to load. */
	Doubles *terms = (Doubles *) (block + -(uintptr_t) block % CACHE_LINE_BYTES);

	return (FoldModels){
		.options = options,
		.kinds = kinds & VIDEO_KINDS,
		.totals = fold_totals_of(dealing, (double *) (terms + vectors)),
		.scale.bin_of_cell = host_alloc(cells, sizeof(Cell)),
		.hand_columns = hand_columns(options),
		.columns = columns,
		.terms = terms,
		.prices = terms + cells * TERM_KINDS * columns,
		.tables = block,
		.blocked_before = options->smoothing == 0
	                          ? host_alloc_zeroed((cells + 1) * columns, sizeof(Doubles))
	                          : NULL,
		.estimators = host_alloc(2 * hands / DOUBLE_LANES, sizeof(Estimator)),
	};
}

void
fold_models_free(FoldModels *models)
{
	fold_totals_free(&models->totals);
	host_free(models->scale.bin_of_cell);
	host_free(models->tables);
	host_free(models->estimators);
	if (models->blocked_before != NULL)
		host_free(models->blocked_before);
}

/* These two are for a vector of hands, from `hand` on. */
ALWAYS_INLINE void
read_totals(TotalsLanes *lanes, const FoldModels *models, size_t bin, bool label, size_t hand)
{
#pragma GCC unroll 5
	for (Move move = 0; move <= MOVE_NONE; move++)
		lanes->left_by[move] = DOUBLES_AT(bin_row(&models->totals, bin, label, move) + hand);
	lanes->dwell = DOUBLES_AT(bin_row(&models->totals, bin, label, ROW_DWELL) + hand);
}

static inline Estimator *
estimator_of(const FoldModels *models, bool label, size_t hand)
{
	return &models->estimators[2 * (hand / DOUBLE_LANES) + label];
}

VECTORIZED static void
set_estimator(const FoldModels *models, bool label, size_t hand)
{
	Overall overall = {0};
	TotalsLanes totals;

	for (size_t bin = 0; bin < models->scale.bins; bin++)
	{
		read_totals(&totals, models, bin, label, hand);
		overall_add(&overall, &totals);
	}
	estimator_set(estimator_of(models, label, hand), &overall, models->scale.width,
	              models->options->smoothing);
}

/* Rounded to multiples of 2^-40, terms add up exactly: viewings with the same terms then tie. */
#define ROUNDED(lanes) ((lanes) + 0x1.8p12 - 0x1.8p12)

/* From scores whose lanes are hands, the terms of the hand in one lane. Says if it is blocked. */
ALWAYS_INLINE bool
set_terms(const FoldModels *models, size_t bin, size_t column,
          Doubles scores[SCORE_KINDS][LIKELIHOOD_KINDS], size_t lane)
{
#define SCORE(kind)                                                                                \
	ROUNDED(((Doubles){scores[kind][0][lane], scores[kind][1][lane], scores[kind][2][lane],        \
	                   scores[kind][3][lane]}))
	size_t columns = models->columns;
	Doubles *terms = models->terms + bin * TERM_KINDS * columns + column;
	Doubles played = bin > 0 ? *(terms - (TERM_KINDS - MOVE_DIRECT) * columns) : DOUBLES_OF(0);
	Doubles direct = SCORE(MOVE_DIRECT);
	Doubles prices = {ROUNDED(scores[MOVE_REPEAT][LIKELIHOOD_VISITS][lane]),
	                  ROUNDED(scores[MOVE_REPEAT][LIKELIHOOD_DTMC][lane]),
	                  scores[SCORE_PER_SECOND][LIKELIHOOD_CTMC][lane] * 1e-6,
	                  scores[SCORE_PER_SECOND][LIKELIHOOD_DWELL][lane] * 1e-6};
	DoubleMask blocked = {0};

	if (models->blocked_before != NULL)
	{
		Doubles *before = models->blocked_before + bin * columns + column;

		prices = DOUBLES_PICK(prices > IMPOSSIBLE_PRICE, prices, DOUBLES_OF(IMPOSSIBLE_PRICE));
		blocked = direct == -INFINITY;
		direct = DOUBLES_PICK(blocked, DOUBLES_OF(0), direct);
		before[columns] = *before + DOUBLES_PICK(blocked, DOUBLES_OF(1), DOUBLES_OF(0));
	}
	terms[MOVE_BACKWARD * columns] = SCORE(MOVE_BACKWARD) + played;
	terms[MOVE_DIRECT * columns] = direct + played;
	terms[MOVE_FORWARD * columns] = SCORE(MOVE_FORWARD) + played;
	terms[MOVE_NONE * columns] = SCORE(MOVE_NONE) + played;
	terms[TERM_ARRIVE * columns] = -played;
	terms[TERM_BEGIN * columns] = SCORE(SCORE_FIRST) - played;
	models->prices[column * models->scale.bins + bin] = prices;
	return (blocked[0] | blocked[1] | blocked[2] | blocked[3]) != 0;
#undef SCORE
}

/* Says whether a direct move from the bin is impossible in any column. */
VECTORIZED static bool
train_bin(const FoldModels *shared, size_t bin)
{
	/* The tables' stores could alias the original, and would make the compiler read it again. */
	const FoldModels copy = *shared;
	const FoldModels *models = &copy;
	size_t hands = hand_count(models->totals.dealing);
	size_t each = models->hand_columns;
	Doubles scores[SCORE_KINDS][LIKELIHOOD_KINDS] = {0};
	bool blocked = false;

	host_check_cancel();
	for (size_t hand = 0; hand < hands; hand += DOUBLE_LANES)
	{
		Chances chances[2];
		TotalsLanes totals;

#pragma GCC unroll 2
		for (int label = 0; label < 2; label++)
		{
			read_totals(&totals, models, bin, label, hand);
			estimate_chances(&chances[label], estimator_of(models, label, hand), &totals);
		}
		if (each == 1)
			divide_chances(&chances[true], &chances[false]);
		for (size_t column = 0; column < each; column++)
		{
			score_chances(scores, &chances[each == 1 || column == 1], models->kinds);
			for (size_t lane = 0; lane < DOUBLE_LANES && hand + lane < hands; lane++)
				blocked |= set_terms(models, bin, (hand + lane) * each + column, scores, lane);
		}
	}
	return blocked;
}

void
fold_models_train(FoldModels *models, int width_index)
{
	const Dealing *dealing = models->totals.dealing;

	scale_set(&models->scale, width_index, dealing->outlines->cells);
	fold_totals_set_scale(&models->totals, &models->scale);
	for (size_t hand = 0; hand < hand_count(dealing); hand += DOUBLE_LANES)
		for (int label = 0; label < 2; label++)
			set_estimator(models, label, hand);
	models->first_blocked = models->scale.bins;
	for (size_t bin = 0; bin < models->scale.bins; bin++)
		if (train_bin(models, bin) && bin < models->first_blocked)
			models->first_blocked = bin;
}
