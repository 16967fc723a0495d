#include "learn/selection.h"

#include <math.h>

#include "base/check.h"
#include "stats/correlation.h"
#include "stats/ranks.h"

void
selection_check_rule(SelectionRule rule)
{
	check_range("min_correlation", rule.min_correlation, 0, 1);
	check_range("max_correlation", rule.max_correlation, 0, 1);
	check_range("max_redundancy", rule.max_redundancy, 0, 1);
	if (rule.min_correlation > rule.max_correlation)
		host_fail(FAULT_BAD_ARGUMENT, NULL, "min_correlation %g is greater than max_correlation %g",
		          rule.min_correlation, rule.max_correlation);
}

static Judgement
judge_strength(double *values, const double *label_scores, size_t rows, SelectionRule rule)
{
	if (!(standardize(values, rows).sd > 0))
		return (Judgement){.correlation = NAN, .verdict = VERDICT_CONSTANT};

	Judgement judgement = {.correlation = correlation_of_z_scores(values, label_scores, rows)};

	if (!(fabs(judgement.correlation) >= rule.min_correlation))
		judgement.verdict = VERDICT_WEAK;
	else if (fabs(judgement.correlation) > rule.max_correlation)
		judgement.verdict = VERDICT_TOO_STRONG;
	return judgement;
}

/* Goes from the strongest feature down, so that the stronger of two like features stays. */
static void
drop_redundant(const Sample *sample, double max_redundancy, Judgement *judgements, Arena *scratch)
{
	double weakness[MAX_FEATURES] = {0};
	double *ranks[MAX_FEATURES] = {0};

	for (size_t j = 0; j < sample->features; j++)
		if (judgements[j].verdict == VERDICT_SELECTED)
			weakness[j] = -fabs(judgements[j].correlation);

	const Ranked *order = arena_keep(scratch, ranks_sort(weakness, sample->features));

	for (size_t place = 0; place < sample->features; place++)
	{
		size_t j = order[place].index;
		Judgement *judgement = &judgements[j];

		if (judgement->verdict != VERDICT_SELECTED)
			continue;
		ranks[j] = arena_alloc(scratch, sample->rows, sizeof(double));
		sample_gather(sample, sample_column(sample, j), ranks[j]);
		ranks_with_ties(ranks[j], sample->rows, ranks[j]);
		standardize(ranks[j], sample->rows);
		for (size_t above = 0; above < place && judgement->verdict == VERDICT_SELECTED; above++)
		{
			size_t rival = order[above].index;

			if (judgements[rival].verdict == VERDICT_SELECTED &&
			    fabs(correlation_of_z_scores(ranks[j], ranks[rival], sample->rows)) >
			        max_redundancy)
				*judgement = (Judgement){judgement->correlation, VERDICT_REDUNDANT, rival};
		}
	}
}

Judgement *
selection_judge(const Sample *sample, SelectionRule rule, Arena *arena)
{
	Arena scratch = {0};
	Judgement *judgements = arena_alloc(arena, sample->features, sizeof(Judgement));
	double *labels = arena_alloc(&scratch, sample->rows, sizeof(double));
	double *values = arena_alloc(&scratch, sample->rows, sizeof(double));

	sample_gather(sample, sample->dataset->labels, labels);
	standardize(labels, sample->rows);
	for (size_t j = 0; j < sample->features; j++)
	{
		sample_gather(sample, sample_column(sample, j), values);
		judgements[j] = judge_strength(values, labels, sample->rows, rule);
	}
	drop_redundant(sample, rule.max_redundancy, judgements, &scratch);
	arena_free(&scratch);
	return judgements;
}

Sample
selection_apply(const Sample *sample, SelectionRule rule, Arena *arena)
{
	const Judgement *judgements = selection_judge(sample, rule, arena);
	Sample selected = *sample;

	selected.features = 0;
	selected.fields = arena_alloc(arena, sample->features, sizeof(size_t));
	for (size_t j = 0; j < sample->features; j++)
		if (judgements[j].verdict == VERDICT_SELECTED)
			selected.fields[selected.features++] = sample->fields[j];
	return selected;
}
