#include "learn/dataset.h"

#include <math.h>
#include <string.h>

#include "base/numbers.h"
#include "base/vector.h"

/* In a varlena, whose header has 4 bytes, the numbers then fall on multiples of 8. */
#define NUMBERS_OFFSET 4

const Format dataset_format = {"dataset", 'l', 1};
static const Format collector_format = {"dataset aggregate state", 'L', 1};

static size_t
schema_width(const Schema *schema)
{
	size_t width = (size_t) schema->has_label + schema->has_group;

	for (size_t i = 0; i < schema->fields.count; i++)
		width += schema->fields.is_number[i];
	return width;
}

static void
write_schema(Writer *writer, const Schema *schema)
{
	write_unsigned(writer, schema->has_label);
	write_unsigned(writer, schema->has_group);
	write_unsigned(writer, schema->fields.is_array);
	write_unsigned(writer, schema->fields.count);
	for (size_t i = 0; i < schema->fields.count; i++)
	{
		write_name(writer, schema->fields.names[i]);
		write_unsigned(writer, schema->fields.is_number[i]);
	}
}

static Schema
read_schema(Reader *reader)
{
	Schema schema;
	Fields *fields = &schema.fields;

	schema.has_label = read_unsigned(reader, 1);
	schema.has_group = read_unsigned(reader, 1);
	fields->is_array = read_unsigned(reader, 1);
	fields->count = read_count(reader, MAX_FIELDS, 1);
	fields->names = host_alloc(fields->count, sizeof(char *));
	fields->is_number = host_alloc(fields->count, sizeof(bool));
	for (size_t i = 0; i < fields->count; i++)
	{
		fields->names[i] = read_name(reader);
		fields->is_number[i] = read_unsigned(reader, 1);
	}
	return schema;
}

Collector *
collector_open(void)
{
	Collector *collector = host_alloc_zeroed(1, sizeof(Collector));

	collector->values = host_alloc(1, sizeof(double));
	return collector;
}

static void
check_same_fields(const Fields *a, const Fields *b)
{
	if (a->count != b->count)
		host_fail(FAULT_BAD_DATA, "Put NULL in place of a feature that a row lacks.",
		          "rows of a dataset differ in length: one has %zu features and another has %zu",
		          a->count, b->count);
	for (size_t i = 0; i < a->count; i++)
		if (strcmp(a->names[i], b->names[i]) != 0 || a->is_number[i] != b->is_number[i])
			host_fail(
				FAULT_BAD_DATA, NULL,
				"rows of a dataset differ in the name or type of field %zu: \"%s\" and \"%s\"",
				i + 1, host_from_utf8(a->names[i]), host_from_utf8(b->names[i]));
}

void
collector_expect(Collector *collector, const Schema *schema)
{
	if (collector->schema.fields.count > 0)
	{
		check_same_fields(&collector->schema.fields, &schema->fields);
		return;
	}

	Writer writer = writer_open(&collector_format, 0);

	write_schema(&writer, schema);

	Reader reader = reader_open(&collector_format, writer_bytes(&writer));

	collector->schema = read_schema(&reader);
	collector->width = schema_width(schema);
	host_free(writer.bytes);
}

double *
collector_extend(Collector *collector, size_t rows)
{
	size_t used = collector->rows * collector->width;
	size_t needed = used + rows * collector->width;

	if (needed > collector->capacity)
	{
		if (needed > MAX_DATASET_VALUES)
			host_fail(FAULT_LIMIT, "Aggregate a sample of the rows, or fewer features.",
			          "dataset of %zu or more rows of %zu values is past the limit of %zu values "
			          "(512 MB)",
			          collector->rows + rows, collector->width, MAX_DATASET_VALUES);
		collector->capacity = (size_t) min_i64((int64_t) (needed + used), MAX_DATASET_VALUES);
		collector->values = host_resize(collector->values, collector->capacity, sizeof(double));
	}
	collector->rows += rows;
	return collector->values + used;
}

void
collector_merge(Collector *into, const Collector *from)
{
	into->skipped += from->skipped;
	if (from->rows == 0)
		return;
	collector_expect(into, &from->schema);
	copy_bytes(collector_extend(into, from->rows), from->values,
	           from->rows * from->width * sizeof(double));
}

static Writer
write_header(const Format *format, const Collector *collector)
{
	Writer writer = writer_open(format, 0);

	write_schema(&writer, &collector->schema);
	write_unsigned(&writer, collector->skipped);
	write_unsigned(&writer, collector->rows);
	return writer;
}

Writer
collector_write(const Collector *collector)
{
	Writer writer = write_header(&collector_format, collector);

	write_doubles(&writer, collector->values, collector->rows * collector->width);
	return writer;
}

Collector *
collector_read(Bytes bytes)
{
	Reader reader = reader_open(&collector_format, bytes);
	Collector *collector = collector_open();

	collector->schema = read_schema(&reader);
	collector->width = schema_width(&collector->schema);
	collector->skipped = read_unsigned(&reader, INT64_MAX);

	size_t rows = read_count(&reader, MAX_DATASET_VALUES,
	                         collector->width * sizeof(double) + !collector->width);

	read_doubles(&reader, collector_extend(collector, rows), rows * collector->width);
	reader_close(&reader);
	return collector;
}

/* The first value is at hand, which settles most comparisons without a look at the row. */
typedef struct RowKey
{
	double first;
	const double *values;
} RowKey;

static inline int
compare_values(double a, double b)
{
	return a < b ? -1 : a > b ? 1 : (a != a) - (b != b);
}

static inline int
compare_rows(const RowKey *a, const RowKey *b, size_t width)
{
	int order = compare_values(a->first, b->first);

	for (size_t j = 1; order == 0 && j < width; j++)
		order = compare_values(a->values[j], b->values[j]);
	return order;
}

#define ST_SORT sort_rows
#define ST_ELEMENT_TYPE RowKey
#define ST_COMPARE_ARG_TYPE const size_t
#define ST_COMPARE(a, b, width) compare_rows(a, b, *(width))
#include "base/sort.h"

static size_t
padding_after(size_t length)
{
	return (sizeof(double) + NUMBERS_OFFSET - length % sizeof(double)) % sizeof(double);
}

Writer
dataset_write(const Collector *collector)
{
	size_t rows = collector->rows;
	size_t width = collector->width;
	Writer writer = write_header(&dataset_format, collector);
	RowKey *keys = host_alloc(rows, sizeof(RowKey));

	for (size_t i = 0; i < rows; i++)
	{
		host_check_cancel_at(i);
		keys[i] = (RowKey){collector->values[i * width], collector->values + i * width};
	}
	sort_rows(keys, rows, &width);
	while (padding_after(writer.length) > 0)
		write_unsigned(&writer, 0);
	writer_room(&writer, rows * width * sizeof(double));

	/* A block of rows is fetched once, and written to its place in each column. */
	for (size_t from = 0; from < rows; from += BLOCK_ROWS)
	{
		size_t count = block_length(from, rows);
		double block[BLOCK_ROWS];

		host_check_cancel();
		for (size_t j = 0; j < width; j++)
		{
			Writer place = writer;

			for (size_t i = 0; i < count; i++)
				block[i] = keys[from + i].values[j];
			place.length += (j * rows + from) * sizeof(double);
			write_doubles(&place, block, count);
		}
	}
	writer.length += rows * width * sizeof(double);
	host_free(keys);
	return writer;
}

/* The numbers are used where they lie, if the processor can read them there. */
static const double *
read_column(Reader *reader, size_t rows)
{
	if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && (uintptr_t) reader->next % sizeof(double) == 0)
		return (const double *) read_bytes(reader, rows * sizeof(double));

	double *values = host_alloc(rows, sizeof(double));

	read_doubles(reader, values, rows);
	return values;
}

Dataset
dataset_read(Bytes bytes)
{
	Reader reader = reader_open(&dataset_format, bytes);
	Dataset dataset = {.schema = read_schema(&reader)};
	const Fields *fields = &dataset.schema.fields;
	size_t width = schema_width(&dataset.schema);

	if (fields->count == 0 || width == 0)
		reader_fail(&reader, "it has no features");
	dataset.skipped = read_unsigned(&reader, INT64_MAX);
	dataset.rows = read_count(&reader, MAX_DATASET_VALUES / width, width * sizeof(double));
	if (dataset.rows == 0)
		reader_fail(&reader, "it has no rows");
	while (padding_after(bytes.length - reader_remaining(&reader)) > 0)
		read_unsigned(&reader, 0);

	dataset.columns = host_alloc(fields->count, sizeof(double *));
	for (size_t j = 0; j < fields->count; j++)
		dataset.columns[j] = fields->is_number[j] ? read_column(&reader, dataset.rows) : NULL;
	if (dataset.schema.has_label)
		dataset.labels = read_column(&reader, dataset.rows);
	if (dataset.schema.has_group)
		dataset.groups = read_column(&reader, dataset.rows);
	reader_close(&reader);
	return dataset;
}

static void
validate_column(const Reader *reader, const double *values, size_t rows)
{
	for (size_t i = 0; values != NULL && i < rows; i++)
	{
		host_check_cancel_at(i);
		if (fabs(values[i]) > MAX_MAGNITUDE)
			reader_fail(reader, "a number is out of range");
	}
}

Dataset
dataset_validate(Bytes bytes)
{
	Reader reader = reader_open(&dataset_format, bytes);
	Dataset dataset = dataset_read(bytes);
	const Fields *fields = &dataset.schema.fields;

	if (repeated_name(fields->names, fields->count) != NULL)
		reader_fail(&reader, "it has a name twice");
	for (size_t j = 0; j < fields->count; j++)
	{
		host_check_cancel();
		validate_column(&reader, dataset.columns[j], dataset.rows);
	}
	validate_column(&reader, dataset.labels, dataset.rows);
	validate_column(&reader, dataset.groups, dataset.rows);
	return dataset;
}
