#include "motif/relate.h"

#include "base/numbers.h"
#include "base/symbol.h"
#include "motif/matrix.h"

/* A shifted copy sticks out by no more than this, and has at least that much in common. */
#define MOST_SHIFT 2
#define LEAST_AGREEMENT 4

/* A matrix has a little of every label. A behaviour must add up to this many columns. */
#define LEAST_BEHAVIOR_COLUMNS 0.5

static double
columns_of_label(const Motif *motif, size_t code)
{
	size_t codes = motif_codes(motif);
	double columns = 0;

	for (size_t i = 0; i < motif->width; i++)
	{
		const PatternColumn *column = &motif->pattern[i];

		if (motif->matrix != NULL)
			columns += motif->matrix->weights[i * codes + code] /
			           row_total(motif->matrix->weights + i * codes, codes);
		else if (memchr(column->codes, (int) code, column->count) != NULL)
			columns += 1.0 / (double) column->count;
	}
	return columns;
}

const char *
motif_behavior(const Motif *motif)
{
	/* By kind of event, with the three kinds of rate change as one. */
	static const char *const names[] = {NULL, "reflecting", "revising", "skimming", "speeding"};
	double columns[COUNT_OF(names)] = {0};
	size_t best = EVENT_PAUSE;

	for (size_t code = 0; code < motif->labels.count; code++)
	{
		int symbol = symbol_find(motif->labels.names[code].start, motif->labels.names[code].length);
		size_t kind = EVENT_RATE_FAST;

		if (symbol < 0)
			return NULL;
		while (symbol < first_symbol_of_kind[kind])
			kind--;
		columns[kind] += columns_of_label(motif, code);
	}
	for (size_t kind = best; kind < COUNT_OF(names); kind++)
		best = columns[kind] > columns[best] ? kind : best;
	return columns[best] >= LEAST_BEHAVIOR_COLUMNS ? names[best] : NULL;
}

static bool
column_has(const Motif *motif, size_t column, Text label)
{
	const PatternColumn *labels = &motif->pattern[column];

	for (size_t k = 0; k < labels->count; k++)
		if (label_compare(motif->labels.names[labels->codes[k]], label) == 0)
			return true;
	return false;
}

static Text
column_label(const Motif *motif, size_t column, size_t place)
{
	return motif->labels.names[motif->pattern[column].codes[place]];
}

static bool
same_column(const Motif *a, size_t in_a, const Motif *b, size_t in_b)
{
	bool same = a->pattern[in_a].count == b->pattern[in_b].count;

	for (size_t k = 0; same && k < a->pattern[in_a].count; k++)
		same = column_has(b, in_b, column_label(a, in_a, k));
	return same;
}

bool
motif_is_part_of(const Motif *part, const Motif *whole)
{
	host_check_cancel();
	for (size_t offset = 0; offset + part->width <= whole->width; offset++)
	{
		size_t i = 0;

		while (i < part->width && same_column(part, i, whole, offset + i))
			i++;
		if (i == part->width)
			return true;
	}
	return false;
}

/* By the copy's likeliest label or, loosely, by any that it names. */
static bool
column_agrees(const Motif *copy, size_t in_copy, const Motif *original, size_t in_original,
              bool loosely)
{
	size_t tried = loosely ? copy->pattern[in_copy].count : 1;
	bool agrees = false;

	for (size_t k = 0; !agrees && k < tried; k++)
		agrees = column_has(original, in_original, column_label(copy, in_copy, k));
	return agrees;
}

bool
motif_repeats(const Motif *copy, const Motif *original, bool loosely)
{
	int64_t width = (int64_t) copy->width;

	host_check_cancel();
	for (int64_t offset = -MOST_SHIFT; offset + width <= (int64_t) original->width + MOST_SHIFT;
	     offset++)
	{
		int64_t first = max_i64(0, -offset);
		int64_t overlap = min_i64(width, (int64_t) original->width - offset) - first;
		int64_t agreed = 0;
		int64_t differed = 0;

		for (int64_t i = first; i < first + overlap; i++)
			if (copy->pattern[i].count > 0)
				*(column_agrees(copy, i, original, offset + i, loosely) ? &agreed : &differed) += 1;

		bool is_inside = overlap == width;
		bool is_shifted = agreed >= LEAST_AGREEMENT && overlap < (int64_t) original->width;

		/* A short motif has too few columns to share many, so a variant need only span most. */
		bool spans_it = agreed + differed + 1 >= (int64_t) original->width;
		bool is_variant =
			differed <= 1 && agreed >= (loosely ? LEAST_AGREEMENT - (differed == 0 || spans_it)
		                                        : LEAST_AGREEMENT + 1);

		if ((differed == 0 && (is_inside || is_shifted)) || is_variant)
			return true;
	}
	return false;
}
