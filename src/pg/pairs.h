/*
 * The state of the aggregates that collect pairs of numbers and work on them at the end. An
 * aggregate names the support functions in sql/install/60_pairs.sql and adds its final function.
 *
 * A pair with a NULL is passed over, as corr() does. NaN is an error. Infinities are kept.
 */
#ifndef PG_PAIRS_H
#define PG_PAIRS_H

#include "pg/call.h"

typedef struct Pairs
{
	size_t count;
	double *x;
	double *y; /* 0 or 1 for a boolean */
} Pairs;

/* For a step function: adds to the state in its first argument, and returns that. */
Datum add_pair(FunctionCallInfo fcinfo, double x, double y);

/*
 * For a final function: a copy of its state's pairs in order of x and then y, which is the same
 * under every plan. There are none if the state is NULL.
 */
Pairs pairs_collected(FunctionCallInfo fcinfo);

/* Whether each y is other than 0. */
bool *pairs_labels(Pairs pairs);

#endif
