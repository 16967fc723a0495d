#include "stats/correlation.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "base/vector.h"

/* Smaller squared deviations lose digits to underflow, and count as none. */
#define LEAST_SQUARES 1e-300

/* The sum of the values less an origin, or of the squares of that. */
VECTORIZED static double
sum_from(double origin, const double *values, size_t count, bool squared)
{
	Doubles sums = {0};
	double rest = 0;
	size_t i = 0;

	host_check_cancel();
	for (; i + DOUBLE_LANES <= count; i += DOUBLE_LANES)
	{
		Doubles offsets = DOUBLES_AT(values + i) - origin;

		if (squared)
			offsets *= offsets;
		sums += offsets;
	}
	for (; i < count; i++)
		rest += (values[i] - origin) * (squared ? values[i] - origin : 1);
	return DOUBLES_SUM(sums) + rest;
}

/* Measured from one of the values, a constant has no rounding error to pass for spread. */
static double
mean_of(const double *values, size_t count)
{
	return values[0] + sum_from(values[0], values, count, false) / (double) count;
}

Moments
moments_of(const double *values, size_t count)
{
	if (count == 0)
		return (Moments){NAN, NAN};

	double mean = mean_of(values, count);
	double squares = sum_from(mean, values, count, true);

	return (Moments){mean, squares < LEAST_SQUARES ? 0 : sqrt(squares / (double) count)};
}

VECTORIZED Moments
standardize(double *values, size_t count)
{
	Moments moments = moments_of(values, count);
	double scale = moments.sd > 0 ? 1 / moments.sd : 0;
	size_t i = 0;

	host_check_cancel();
	for (; i + DOUBLE_LANES <= count; i += DOUBLE_LANES)
		DOUBLES_AT(values + i) = (DOUBLES_AT(values + i) - moments.mean) * scale;
	for (; i < count; i++)
		values[i] = (values[i] - moments.mean) * scale;
	return moments;
}

static double
long_dot(const double *x, const double *y, size_t count)
{
	host_check_cancel();
	return vector_dot(x, y, count);
}

/* From sums of products of deviations. It is NaN for a constant. */
static double
coefficient_of(double xy, double xx, double yy)
{
	/* One root gives exactly 1 for a perfect fit, but the product can leave the range. */
	double lengths = isnormal(xx * yy) ? sqrt(xx * yy) : sqrt(xx) * sqrt(yy);

	return xx >= LEAST_SQUARES && yy >= LEAST_SQUARES ? fmax(-1, fmin(1, xy / lengths)) : NAN;
}

double
correlation_of_z_scores(const double *x, const double *y, size_t count)
{
	return coefficient_of(long_dot(x, y, count), long_dot(x, x, count), long_dot(y, y, count));
}

VECTORIZED static void
subtract(double *differences, const double *values, double origin, size_t count)
{
	size_t i = 0;

	for (; i + DOUBLE_LANES <= count; i += DOUBLE_LANES)
		DOUBLES_AT(differences + i) = DOUBLES_AT(values + i) - origin;
	for (; i < count; i++)
		differences[i] = values[i] - origin;
}

/* Of the columns' deviations from their means, for each pair in the lower half of a square. */
static double *
sums_of_products(const double *const *columns, const double *means, size_t count, size_t rows)
{
	double *sums = host_alloc_zeroed(count * count, sizeof(double));
	double *blocks = host_alloc(count * BLOCK_ROWS, sizeof(double));

	for (size_t from = 0; from < rows; from += BLOCK_ROWS)
	{
		size_t length = block_length(from, rows);

		host_check_cancel();
		for (size_t a = 0; a < count; a++)
		{
			if (columns[a] == NULL || isnan(means[a]))
				continue;
			subtract(blocks + a * BLOCK_ROWS, columns[a] + from, means[a], length);
			for (size_t b = 0; b <= a; b++)
				if (!isnan(means[b]))
					sums[a * count + b] +=
						vector_dot(blocks + a * BLOCK_ROWS, blocks + b * BLOCK_ROWS, length);
		}
	}
	host_free(blocks);
	return sums;
}

double *
correlate_all(const double *const *columns, size_t count, size_t rows)
{
	double *means = host_alloc(count, sizeof(double));
	double *r = host_alloc(count * count, sizeof(double));

	for (size_t a = 0; a < count; a++)
		means[a] = columns[a] != NULL && rows > 0 ? mean_of(columns[a], rows) : NAN;

	double *sums = sums_of_products(columns, means, count, rows);

	for (size_t a = 0; a < count; a++)
		for (size_t b = 0; b <= a; b++)
			r[a * count + b] = r[b * count + a] =
				coefficient_of(sums[a * count + b], sums[a * count + a], sums[b * count + b]);
	host_free(means);
	host_free(sums);
	return r;
}

Correlation
pearson_correlation(const double *x, const double *y, size_t count)
{
	double *square = correlate_all((const double *[]){x, y}, 2, count);
	double r = square[1];
	double freedom = (double) count - 2;
	Correlation result = {count, r, NAN};

	host_free(square);
	if (freedom > 0 && fabs(r) == 1)
		result.p_value = 0;
	else if (freedom > 0 && !isnan(r))
		result.p_value =
			2 * gsl_cdf_tdist_Q(fabs(r) * sqrt(freedom / ((1 - r) * (1 + r))), freedom);
	return result;
}

Correlation
spearman_correlation(double *x, double *y, size_t count)
{
	ranks_with_ties(x, count, x);
	ranks_with_ties(y, count, y);
	return pearson_correlation(x, y, count);
}

Correlation
correlate_present(const double *x_column, const double *y_column, size_t rows)
{
	double *x = host_alloc(2 * rows, sizeof(double));
	double *y = x + rows;
	size_t count = 0;

	for (size_t i = 0; i < rows; i++)
	{
		host_check_cancel_at(i);
		x[count] = x_column[i];
		y[count] = y_column[i];
		count += !isnan(x_column[i]) && !isnan(y_column[i]);
	}

	Correlation correlation = pearson_correlation(x, y, count);

	host_free(x);
	return correlation;
}

SortedColumn
sort_column(const double *values, size_t rows)
{
	double *keys = host_alloc(rows, sizeof(double));
	bool is_whole = true;

	for (size_t i = 0; i < rows; i++)
	{
		host_check_cancel_at(i);
		keys[i] = isnan(values[i]) ? INFINITY : values[i];
		is_whole &= !isnan(values[i]);
	}

	SortedColumn column = {values, ranks_sort(keys, rows), is_whole ? keys : NULL};

	if (is_whole)
		ranks_of_sorted(column.order, rows, column.ranks);
	else
		host_free(keys);
	return column;
}

void
sorted_column_free(SortedColumn column)
{
	host_free(column.order);
	if (column.ranks != NULL)
		host_free(column.ranks);
}

/* Each row's rank among those in which neither column is NaN, and NaN for the rest. */
static double *
ranks_beside(SortedColumn column, const double *other, size_t rows)
{
	Ranked *kept = host_alloc(rows, sizeof(Ranked));
	double *ranks = host_alloc(rows, sizeof(double));
	size_t count = 0;

	for (size_t i = 0; i < rows; i++)
	{
		Ranked next = column.order[i];

		host_check_cancel_at(i);
		ranks[i] = NAN;
		kept[count] = next;
		count += isfinite(next.value) && !isnan(other[next.index]);
	}
	ranks_of_sorted(kept, count, ranks);
	host_free(kept);
	return ranks;
}

BothCorrelations
correlate_columns(SortedColumn x, SortedColumn y, size_t rows)
{
	if (x.ranks != NULL && y.ranks != NULL)
		return (BothCorrelations){pearson_correlation(x.values, y.values, rows),
		                          pearson_correlation(x.ranks, y.ranks, rows)};

	double *x_ranks = ranks_beside(x, y.values, rows);
	double *y_ranks = ranks_beside(y, x.values, rows);
	BothCorrelations both = {correlate_present(x.values, y.values, rows),
	                         correlate_present(x_ranks, y_ranks, rows)};

	host_check_cancel();
	host_free(x_ranks);
	host_free(y_ranks);
	return both;
}
