/*
 * The bytes of stored values and of aggregate states in transit. They are the same on every
 * architecture. A Reader never leaves its input, so one decoder serves to read and to validate.
 */
#ifndef BASE_CODEC_H
#define BASE_CODEC_H

#include "base/text.h"

/* Half of PostgreSQL's limit, so that the text form of any value can be dumped too. */
#define MAX_STORED_BYTES ((size_t) 512 << 20)

/* A value starts with its tag, which no two formats share, and its version. */
typedef struct Format
{
	const char *name;
	uint8_t tag;
	uint8_t version;
} Format;

#define FORMAT_HEADER_BYTES 2

typedef struct Writer
{
	const Format *format;
	uint8_t *bytes;
	size_t length;
	size_t capacity;
} Writer;

typedef struct Bytes
{
	const uint8_t *start;
	size_t length;
} Bytes;

typedef struct Reader
{
	const Format *format;
	const uint8_t *next;
	const uint8_t *end;
} Reader;

/* A memcpy that can be cancelled: filling hundreds of fresh megabytes takes a while. */
void copy_bytes(void *to, const void *from, size_t length);
void *copy_of(const void *from, size_t length);

Writer writer_open(const Format *format, size_t expected_bytes);

void writer_grow(Writer *writer, size_t bytes);

/* Makes room for so many more bytes and returns it. The caller adds what it used to the length. */
static inline uint8_t *
writer_room(Writer *writer, size_t bytes)
{
	if (bytes > writer->capacity - writer->length)
		writer_grow(writer, bytes);
	return writer->bytes + writer->length;
}

void write_bytes(Writer *writer, const void *bytes, size_t length);
void write_unsigned(Writer *writer, uint64_t value);
void write_doubles(Writer *writer, const double *values, size_t count);
Bytes writer_bytes(const Writer *writer);

/* For a writer that builds text: all that follows the header. */
Text written_text(const Writer *writer);

Reader reader_open(const Format *format, Bytes bytes);
const uint8_t *read_bytes(Reader *reader, size_t length);
uint64_t read_unsigned(Reader *reader, uint64_t most);

/* Any bits are accepted, so check for NaN and infinities where they matter. */
void read_doubles(Reader *reader, double *values, size_t count);

/* A count of items that follow, refused if the input is too short for it: safe to allocate. */
size_t read_count(Reader *reader, size_t most, size_t least_bytes_each);

/* Fails unless all the input has been read. */
void reader_close(const Reader *reader);
_Noreturn void reader_fail(const Reader *reader, const char *reason);

static inline size_t
reader_remaining(const Reader *reader)
{
	return (size_t) (reader->end - reader->next);
}

#endif
