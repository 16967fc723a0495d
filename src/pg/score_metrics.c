/* Classification metrics and the ROC curve, as aggregates over any score. */
#include "pg/pairs.h"

#include "access/htup_details.h"
#include "funcapi.h"
#include "lib/stringinfo.h"
#include "utils/lsyscache.h"
#include "utils/typcache.h"

#include "pg/arrays.h"
#include "pg/rows.h"
#include "stats/metrics.h"

#define DEFAULT_THRESHOLD 0.5
#define MAX_ROC_POINTS 1000000

/* A pair is a score and these bits, since the threshold may differ from row to row. */
enum
{
	LABELLED_TRUE = 1,
	PREDICTED_TRUE = 2
};

SQL_FUNCTION(classification_metrics_add)
{
	if (PG_ARGISNULL(1) || PG_ARGISNULL(2))
		return return_state(fcinfo, state_argument(fcinfo, 0));

	double threshold = PG_NARGS() > 3 ? DatumGetFloat8(required_argument(fcinfo, 3, "threshold"))
	                                  : DEFAULT_THRESHOLD;
	int bits = (PG_GETARG_BOOL(2) ? LABELLED_TRUE : 0) |
	           (PG_GETARG_FLOAT8(1) >= threshold ? PREDICTED_TRUE : 0);

	if (isnan(threshold))
		host_fail(FAULT_BAD_ARGUMENT, NULL, "threshold must not be NaN");
	return add_pair(fcinfo, PG_GETARG_FLOAT8(1), bits);
}

SQL_FUNCTION(classification_metrics_final)
{
	Pairs pairs = pairs_collected(fcinfo);
	bool *labels = host_alloc(pairs.count, sizeof(bool));
	int64 cases[(LABELLED_TRUE | PREDICTED_TRUE) + 1] = {0};
	Rows rows;

	for (size_t i = 0; i < pairs.count; i++)
	{
		host_check_cancel_at(i);
		labels[i] = (int) pairs.y[i] & LABELLED_TRUE;
		cases[(int) pairs.y[i]]++;
	}

	Confusion confusion = {cases[LABELLED_TRUE | PREDICTED_TRUE], cases[PREDICTED_TRUE], cases[0],
	                       cases[LABELLED_TRUE]};

	rows_open(&rows, fcinfo);
	row_add_float(&rows, confusion_accuracy(confusion));
	row_add_float(&rows, confusion_precision(confusion));
	row_add_float(&rows, confusion_recall(confusion));
	row_add_float(&rows, confusion_specificity(confusion));
	row_add_float(&rows, confusion_f1(confusion));
	row_add_float(&rows, area_under_roc(pairs.x, labels, pairs.count));
	row_add_float(&rows, brier_score(pairs.x, labels, pairs.count));
	row_add_bigint(&rows, confusion.true_positives);
	row_add_bigint(&rows, confusion.false_positives);
	row_add_bigint(&rows, confusion.true_negatives);
	row_add_bigint(&rows, confusion.false_negatives);
	return row_datum(&rows);
}

static void
add_point(StringInfo array, TupleDesc columns, double threshold, Confusion confusion)
{
	Rows rows = {.columns = columns};

	host_check_cancel();
	row_add_float(&rows, threshold);
	row_add_float(&rows, (double) confusion.false_positives /
	                         (double) (confusion.false_positives + confusion.true_negatives));
	row_add_float(&rows, confusion_recall(confusion));
	row_add_float(&rows, confusion_precision(confusion));
	row_add_float(&rows, confusion_accuracy(confusion));
	row_add_float(&rows, confusion_f1(confusion));

	/* A row of float8 columns fills whole words, so the next needs no padding. */
	HeapTuple point = heap_form_tuple(columns, rows.values, rows.nulls);

	appendBinaryStringInfo(array, (const char *) point->t_data, (int) point->t_len);
	heap_freetuple(point);
}

SQL_FUNCTION(roc_curve_final)
{
	Pairs pairs = pairs_collected(fcinfo);
	Oid point_type = get_element_type(get_func_rettype(fcinfo->flinfo->fn_oid));
	TupleDesc columns = lookup_rowtype_tupdesc_copy(point_type, -1);
	Confusion confusion = {0};
	size_t distinct = 0;

	for (size_t i = 0; i < pairs.count; i++)
	{
		host_check_cancel_at(i);
		distinct += i == 0 || pairs.x[i] != pairs.x[i - 1];
		*(pairs.y[i] != 0 ? &confusion.false_negatives : &confusion.true_negatives) += 1;
	}
	if (distinct > MAX_ROC_POINTS)
		host_fail(FAULT_LIMIT, "Round the scores.",
		          "roc_curve has %zu distinct scores, and the limit is %d", distinct,
		          MAX_ROC_POINTS);

	StringInfo points = makeStringInfo();

	appendStringInfoSpaces(points, ARRAY_HEADER_BYTES);

	/* At the first point nothing is called true, which no threshold can promise. */
	add_point(points, columns, NAN, confusion);
	for (size_t i = pairs.count; i-- > 0;)
	{
		bool label = pairs.y[i] != 0;

		host_check_cancel_at(i);
		confusion.true_positives += label;
		confusion.false_negatives -= label;
		confusion.false_positives += !label;
		confusion.true_negatives -= !label;
		if (i == 0 || pairs.x[i] != pairs.x[i - 1])
			add_point(points, columns, pairs.x[i], confusion);
	}
	return array_finish(points->data, points->len, point_type, distinct + 1);
}
