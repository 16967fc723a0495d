/* Reads an argument that holds features, as a record or as an array. */
#ifndef PG_FEATURES_H
#define PG_FEATURES_H

#include "pg/rows.h"

#include "learn/encoding.h"
#include "pg/any_number.h"
#include "pg/names.h"
#include "pg/row_type.h"

/* One kind of record, or one length of array, with the values of the latest such argument. */
typedef struct FeatureRow
{
	Fields fields;
	Oid *types; /* under any domain */
	Datum *values;
	bool *nulls;

	RowType type;      /* or an array's element and length */
	TupleDesc columns; /* a record's, with those that were dropped */
	struct FeatureRow *next;
} FeatureRow;

/* What a call site has learnt about its argument. It starts as all zeros. */
typedef struct FeatureSource
{
	Oid type;
	Oid element; /* InvalidOid for a record */
	int16 element_length;
	bool element_by_value;
	char element_alignment;
	FeatureRow *rows;
} FeatureSource;

/* The argument must not be NULL. Every argument of one kind is read into the same row. */
const FeatureRow *features_argument(FunctionCallInfo fcinfo, int argument, FeatureSource *source);

/* NaN for NULL. A value that isn't a finite number is an error. */
double feature_value(const FeatureRow *row, size_t field);

/* Where a model's features are in a row. It starts as all zeros. */
typedef struct FeatureMatch
{
	const FeatureRow *row;
	uint16 fields[MAX_FEATURES];
} FeatureMatch;

/* Reads the argument's features in the model's order. */
void features_for_model(FunctionCallInfo fcinfo, int argument, const Encoding *encoding,
                        FeatureMatch *match, double *features);

#endif
