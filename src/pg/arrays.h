/* Long arrays. They are laid out by hand, because construct_array can't be cancelled. */
#ifndef PG_ARRAYS_H
#define PG_ARRAYS_H

#include "pg/call.h"

#include "utils/array.h"

/* The room before the elements of an array of one dimension and no nulls. */
#define ARRAY_HEADER_BYTES ARR_OVERHEAD_NONULLS(1)

/* Writes the header of a block whose elements are in place. `size` counts both. */
Datum array_finish(void *block, size_t size, Oid element_type, size_t count);

Datum text_array(size_t count, Text (*text_at)(const void *source, size_t index),
                 const void *source);

/* The elements of a float8[] that must have so many, and no null. */
const double *fixed_numbers(Datum datum, int count, const char *name, const char *count_in_words);

/* Reads a text[] of one dimension and no nulls, an element at a time. */
typedef struct TextReader
{
	ArrayIterator elements;
	size_t count;
	size_t taken;
	const char *noun;      /* for an element, in messages */
	const char *null_hint; /* or NULL */
} TextReader;

TextReader text_reader_open(Datum array, const char *noun, const char *null_hint);

/* Call it `count` times. */
Text text_reader_next(TextReader *reader);

#endif
