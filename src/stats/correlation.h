/* Means, spreads and correlations of finite numbers. A figure that isn't defined is NaN. */
#ifndef STATS_CORRELATION_H
#define STATS_CORRELATION_H

#include "stats/ranks.h"

typedef struct Moments
{
	double mean;
	double sd; /* of the population; exactly 0 for a constant */
} Moments;

typedef struct Correlation
{
	size_t count;
	double coefficient;
	double p_value; /* two-sided, from Student's t */
} Correlation;

Moments moments_of(const double *values, size_t count);

/* Turns the values into z-scores. Those of a constant are 0. */
Moments standardize(double *values, size_t count);

/* The correlation of two lists of z-scores. */
double correlation_of_z_scores(const double *x, const double *y, size_t count);

Correlation pearson_correlation(const double *x, const double *y, size_t count);

/* It overwrites x and y. */
Correlation spearman_correlation(double *x, double *y, size_t count);

/* Pearson's, over the rows in which neither column is NaN. */
Correlation correlate_present(const double *x_column, const double *y_column, size_t rows);

/*
 * Pearson's r for each pair of columns, by row and column of a square that the caller frees. It is
 * NaN for a column that is constant, NULL or has a NaN.
 */
double *correlate_all(const double *const *columns, size_t count, size_t rows);

typedef struct BothCorrelations
{
	Correlation pearson;
	Correlation spearman;
} BothCorrelations;

/* A column is sorted once, however many others it is set against. */
typedef struct SortedColumn
{
	const double *values; /* which may be NaN */
	Ranked *order;        /* of all rows, with those last */
	double *ranks;        /* NULL if there are any such */
} SortedColumn;

SortedColumn sort_column(const double *values, size_t rows);
void sorted_column_free(SortedColumn column);

/* Over the rows in which neither column is NaN. */
BothCorrelations correlate_columns(SortedColumn x, SortedColumn y, size_t rows);

#endif
