/* The figures of a model's trials, with their mean and spread. */
#ifndef ATTEMPT_SCORECARD_H
#define ATTEMPT_SCORECARD_H

#include "attempt/protocol.h"

/* In the order of cfa_evaluate's columns. */
typedef enum Figure
{
	FIGURE_ACCURACY,
	FIGURE_F1,
	FIGURE_AUC,
	FIGURE_WIDTH,
	FIGURE_BIAS,
	FIGURE_PRECISION,
	FIGURE_RECALL,
	FIGURE_BRIER,
	FIGURE_MAJORITY_ACCURACY,
	FIGURES
} Figure;

/* Over the trials in which the figure is defined. */
typedef struct RunningMean
{
	int64_t count;
	double mean;
	double squares; /* of the deviations */
} RunningMean;

typedef struct Scorecard
{
	RunningMean figures[FIGURES];
	int64_t trials;
	int64_t unconstrained; /* trials in which no setting met the constraint */
} Scorecard;

/* A protocol's `report`, whose listener is a zeroed scorecard for each kind of model. */
void scorecards_add(const Trial *trial, void *scorecards);

double running_mean(RunningMean running);
double running_deviation(RunningMean running);

#endif
