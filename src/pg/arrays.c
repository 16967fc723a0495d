#include "pg/arrays.h"

#include "catalog/pg_type.h"

/* Leaves room within PostgreSQL's 1 GB for the row that holds the array. */
#define MAX_ARRAY_BYTES ((size_t) 1000 << 20)

Datum
array_finish(void *block, size_t size, Oid element_type, size_t count)
{
	if (count == 0)
		return PointerGetDatum(construct_empty_array(element_type));

	ArrayType *array = memset(block, 0, ARRAY_HEADER_BYTES);

	SET_VARSIZE(array, size);
	array->ndim = 1;
	array->elemtype = element_type;
	ARR_DIMS(array)[0] = (int) count;
	ARR_LBOUND(array)[0] = 1;
	return PointerGetDatum(array);
}

Datum
text_array(size_t count, Text (*text_at)(const void *source, size_t index), const void *source)
{
	size_t size = ARRAY_HEADER_BYTES;

	for (size_t i = 0; i < count; i++)
	{
		host_check_cancel_at(i);
		size += INTALIGN(VARHDRSZ + text_at(source, i).length);
	}
	if (size > MAX_ARRAY_BYTES)
		host_fail(FAULT_LIMIT, NULL, "array of %zu labels needs %zu bytes, and the limit is %zu",
		          count, size, MAX_ARRAY_BYTES);

	char *block = host_alloc_zeroed(size, 1);
	char *element = block + ARRAY_HEADER_BYTES;

	for (size_t i = 0; i < count; i++)
	{
		Text text = text_at(source, i);

		host_check_cancel_at(i);
		SET_VARSIZE(element, VARHDRSZ + text.length);
		memcpy(VARDATA(element), text.start, text.length);
		element += INTALIGN(VARHDRSZ + text.length);
	}
	return array_finish(block, size, TEXTOID, count);
}

const double *
fixed_numbers(Datum datum, int count, const char *name, const char *count_in_words)
{
	ArrayType *array = DatumGetArrayTypeP(datum);
	int given = ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));
	bool has_null = array_contains_nulls(array);

	if (given != count || has_null)
		host_fail(FAULT_BAD_ARGUMENT, NULL, "%s must be %s numbers, not %d%s", name, count_in_words,
		          given, has_null ? " with a null among them" : "");
	return (const double *) ARR_DATA_PTR(array);
}

TextReader
text_reader_open(Datum array, const char *noun, const char *null_hint)
{
	ArrayType *texts = DatumGetArrayTypeP(array);
	ArrayMetaState of_text = {.element_type = TEXTOID, .typlen = -1, .typalign = TYPALIGN_INT};

	if (ARR_NDIM(texts) > 1)
		host_fail(FAULT_BAD_ARGUMENT, NULL, "array of %ss has %d dimensions, and must have one",
		          noun, ARR_NDIM(texts));
	return (TextReader){array_create_iterator(texts, 0, &of_text),
	                    ArrayGetNItems(ARR_NDIM(texts), ARR_DIMS(texts)), 0, noun, null_hint};
}

Text
text_reader_next(TextReader *reader)
{
	Datum element;
	bool is_null;

	host_check_cancel_at(reader->taken++);
	array_iterate(reader->elements, &element, &is_null);
	if (is_null)
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
		        errmsg("%s %zu of the array is null", reader->noun, reader->taken),
		        reader->null_hint ? errhint("%s", reader->null_hint) : 0);
	return datum_text(element);
}
