#include "pg/features.h"

#include "access/htup_details.h"
#include "utils/array.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"

double
feature_value(const FeatureRow *row, size_t field)
{
	if (row->nulls[field])
		return NAN;
	if (unlikely(!row->fields.is_number[field]))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
		        errmsg("feature \"%s\" is of type %s, and must be a number",
		               host_from_utf8(row->fields.names[field]),
		               format_type_be(row->types[field])));
	return checked_number(datum_number(row->values[field], row->types[field]), "feature",
	                      row->fields.names[field]);
}

static FeatureSource
describe_source(Oid type)
{
	FeatureSource source = {.type = type};

	source.element = source.type == UNKNOWNOID ? FLOAT8OID : get_element_type(source.type);
	if (OidIsValid(source.element) ? !is_number_type(getBaseType(source.element))
	                               : !type_is_rowtype(source.type))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
		        errmsg("features is of type %s, and must be a record or an array of numbers",
		               format_type_be(source.type)));
	if (OidIsValid(source.element))
		get_typlenbyvalalign(source.element, &source.element_length, &source.element_by_value,
		                     &source.element_alignment);
	return source;
}

static FeatureRow *
open_row(RowType type, size_t room)
{
	FeatureRow *row = palloc(sizeof(FeatureRow));

	*row = (FeatureRow){
		.fields = {.names = palloc(room * sizeof(char *)),
	               .is_number = palloc(room * sizeof(bool))},
		.types = palloc(room * sizeof(Oid)),
		.values = palloc(room * sizeof(Datum)),
		.nulls = palloc(room * sizeof(bool)),
		.type = type,
	};
	return row;
}

static void
add_field(FeatureRow *row, const char *name, Oid type)
{
	size_t field = row->fields.count++;

	row->fields.names[field] = to_utf8(text_of(name));
	row->types[field] = getBaseType(type);
	row->fields.is_number[field] = is_number_type(row->types[field]);
}

static FeatureRow *
describe_record(Oid type, int32 typmod)
{
	TupleDesc columns = lookup_rowtype_tupdesc_copy(type, typmod);
	FeatureRow *row = open_row(row_type_now(type, typmod), columns->natts);

	row->columns = columns;
	for (int i = 0; i < columns->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(columns, i);

		if (!column->attisdropped)
			add_field(row, NameStr(column->attname), column->atttypid);
	}

	const char *repeated = repeated_name(row->fields.names, row->fields.count);

	if (repeated != NULL)
		ereport(ERROR, errcode(ERRCODE_DUPLICATE_COLUMN),
		        errmsg("features has two fields named \"%s\"", host_from_utf8(repeated)),
		        errhint("Give each its own name with AS."));
	return row;
}

static FeatureRow *
describe_array(Oid element, int32 length)
{
	if ((size_t) length > MAX_FIELDS)
		host_fail(FAULT_LIMIT, NULL, "array of features has %d elements, and the limit is %zu",
		          length, MAX_FIELDS);

	FeatureRow *row = open_row((RowType){.id = element, .typmod = length}, length);

	row->fields.is_array = true;
	for (int i = 1; i <= length; i++)
		add_field(row, psprintf("f%d", i), element);
	return row;
}

static FeatureRow *
known_row(FunctionCallInfo fcinfo, FeatureSource *source, Oid type, int32 typmod)
{
	for (FeatureRow *row = source->rows; row != NULL; row = row->next)
		if (likely(row_type_is(&row->type, type, typmod)))
			return row;

	MemoryContext caller = MemoryContextSwitchTo(fcinfo->flinfo->fn_mcxt);
	FeatureRow *row =
		OidIsValid(source->element) ? describe_array(type, typmod) : describe_record(type, typmod);

	MemoryContextSwitchTo(caller);
	row->next = source->rows;
	source->rows = row;
	return row;
}

static const FeatureRow *
read_record(FunctionCallInfo fcinfo, FeatureSource *source, Datum datum)
{
	HeapTupleHeader header = DatumGetHeapTupleHeader(datum);
	HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(header), .t_data = header};
	FeatureRow *row = known_row(fcinfo, source, HeapTupleHeaderGetTypeId(header),
	                            HeapTupleHeaderGetTypMod(header));

	heap_deform_tuple(&tuple, row->columns, row->values, row->nulls);
	if (row->fields.count == (size_t) row->columns->natts)
		return row;
	for (int i = 0, kept = 0; i < row->columns->natts; i++)
	{
		row->values[kept] = row->values[i];
		row->nulls[kept] = row->nulls[i];
		kept += !TupleDescAttr(row->columns, i)->attisdropped;
	}
	return row;
}

static const FeatureRow *
read_array(FunctionCallInfo fcinfo, FeatureSource *source, Datum datum)
{
	if (source->type == UNKNOWNOID)
		datum = OidInputFunctionCall(F_ARRAY_IN, DatumGetCString(datum), FLOAT8OID, -1);

	ArrayType *array = DatumGetArrayTypeP(datum);

	if (ARR_NDIM(array) > 1)
		host_fail(FAULT_BAD_DATA, NULL, "array of features has %d dimensions, and must have one",
		          ARR_NDIM(array));

	FeatureRow *row =
		known_row(fcinfo, source, source->element, ARR_NDIM(array) > 0 ? ARR_DIMS(array)[0] : 0);
	int count;

	deconstruct_array(array, source->element, source->element_length, source->element_by_value,
	                  source->element_alignment, &row->values, &row->nulls, &count);
	return row;
}

const FeatureRow *
features_argument(FunctionCallInfo fcinfo, int argument, FeatureSource *source)
{
	Datum datum = PG_GETARG_DATUM(argument);

	if (unlikely(!OidIsValid(source->type)))
		*source = describe_source(argument_type(fcinfo, argument));
	return OidIsValid(source->element) ? read_array(fcinfo, source, datum)
	                                   : read_record(fcinfo, source, datum);
}

/* An array is like those that the model was fitted to, or else lists the model's features. */
static void
match_array(const Encoding *encoding, const Fields *fields, FeatureMatch *match)
{
	size_t expected = encoding->array_length > 0 ? encoding->array_length : encoding->features;

	if (fields->count != expected)
		host_fail(FAULT_BAD_DATA, "Put NULL in place of a feature that a row lacks.",
		          "array has %zu features, and the model needs %zu", fields->count, expected);
	for (size_t j = 0; j < encoding->features; j++)
		match->fields[j] = (uint16) (encoding->array_length > 0 ? encoding->fields[j] : j);
}

static void
match_record(const Encoding *encoding, const Fields *fields, FeatureMatch *match)
{
	for (size_t j = 0; j < encoding->features; j++)
	{
		match->fields[j] = (uint16) find_name(fields->names, fields->count, encoding->names[j]);
		if (match->fields[j] == fields->count)
			host_fail(FAULT_BAD_DATA,
			          "Fields are matched by name. Pass a row of a table or subquery that has "
			          "the column, which may be NULL.",
			          "feature \"%s\", which the model needs, is missing",
			          host_from_utf8(encoding->names[j]));
	}
}

void
features_for_model(FunctionCallInfo fcinfo, int argument, const Encoding *encoding,
                   FeatureMatch *match, double *features)
{
	const FeatureRow *row =
		features_argument(fcinfo, argument, call_site_own(fcinfo, sizeof(FeatureSource)));

	if (unlikely(match->row != row))
	{
		match->row = NULL;
		(row->fields.is_array ? match_array : match_record)(encoding, &row->fields, match);
		match->row = row;
	}
	for (size_t j = 0; j < encoding->features; j++)
		features[j] = feature_value(row, match->fields[j]);
}
