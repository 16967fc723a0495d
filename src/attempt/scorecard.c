#include "attempt/scorecard.h"

#include "attempt/rule.h"
#include "stats/metrics.h"

/* Welford's method. */
static void
running_add(RunningMean *running, double value)
{
	if (isnan(value))
		return;

	double deviation = value - running->mean;

	running->mean += deviation / (double) ++running->count;
	running->squares += deviation * (value - running->mean);
}

double
running_mean(RunningMean running)
{
	return running.count > 0 ? running.mean : NAN;
}

double
running_deviation(RunningMean running)
{
	return running.count > 1 ? sqrt(running.squares / (double) (running.count - 1)) : NAN;
}

void
scorecards_add(const Trial *trial, void *scorecards)
{
	Scorecard *card = (Scorecard *) scorecards + trial->kind;
	int64_t cases[2][2] = {0}; /* by label and prediction */

	for (size_t i = 0; i < trial->count; i++)
		cases[trial->labels[i]][trial->predictions[i]]++;

	Confusion confusion = {cases[true][true], cases[false][true], cases[false][false],
	                       cases[true][false]};
	const int64_t *majority = cases[likelier_right(trial->share_right)];
	const double figures[FIGURES] = {
		[FIGURE_ACCURACY] = confusion_accuracy(confusion),
		[FIGURE_F1] = confusion_f1(confusion),
		[FIGURE_AUC] = area_under_roc(trial->scores, trial->labels, trial->count),
		[FIGURE_WIDTH] = trial->width,
		[FIGURE_BIAS] = trial->bias,
		[FIGURE_PRECISION] = confusion_precision(confusion),
		[FIGURE_RECALL] = confusion_recall(confusion),
		[FIGURE_BRIER] = brier_score(trial->probabilities, trial->labels, trial->count),
		[FIGURE_MAJORITY_ACCURACY] =
			(double) (majority[false] + majority[true]) / (double) trial->count,
	};

	for (Figure figure = 0; figure < FIGURES; figure++)
		running_add(&card->figures[figure], figures[figure]);
	card->trials++;
	card->unconstrained += !trial->meets_constraint;
}
