#include "base/codec.h"

#include <inttypes.h>
#include <string.h>

#define MAX_VARINT_BYTES 10
#define COPY_PIECE_BYTES ((size_t) 1 << 20)

static const char damaged_hint[] = "The value is damaged, or was not written by moocbehav.";

void
copy_bytes(void *to, const void *from, size_t length)
{
	size_t done = 0;

	for (; length - done > COPY_PIECE_BYTES; done += COPY_PIECE_BYTES)
	{
		memcpy((char *) to + done, (const char *) from + done, COPY_PIECE_BYTES);
		host_check_cancel();
	}
	memcpy((char *) to + done, (const char *) from + done, length - done);
}

void *
copy_of(const void *from, size_t length)
{
	void *copy = host_alloc(length, 1);

	copy_bytes(copy, from, length);
	return copy;
}

Writer
writer_open(const Format *format, size_t expected_bytes)
{
	Writer writer = {.format = format, .length = FORMAT_HEADER_BYTES};

	writer.capacity = FORMAT_HEADER_BYTES + expected_bytes;
	writer.bytes = host_alloc(writer.capacity, 1);
	writer.bytes[0] = format->tag;
	writer.bytes[1] = format->version;
	return writer;
}

static void
check_stored_size(const Format *format, size_t bytes)
{
	if (bytes > MAX_STORED_BYTES)
		host_fail(FAULT_LIMIT, NULL, "%s value needs %zu bytes, and the limit is %zu", format->name,
		          bytes, MAX_STORED_BYTES);
}

void
writer_grow(Writer *writer, size_t bytes)
{
	check_stored_size(writer->format, writer->length + bytes);
	writer->capacity = writer->length * 2 + bytes;
	writer->bytes = host_resize(writer->bytes, writer->capacity, 1);
}

void
write_bytes(Writer *writer, const void *bytes, size_t length)
{
	copy_bytes(writer_room(writer, length), bytes, length);
	writer->length += length;
}

void
write_unsigned(Writer *writer, uint64_t value)
{
	uint8_t *out = writer_room(writer, MAX_VARINT_BYTES);

	for (; value >= 0x80; value >>= 7)
		*out++ = (uint8_t) (value | 0x80);
	*out++ = (uint8_t) value;
	writer->length = (size_t) (out - writer->bytes);
}

/* Doubles are stored little-endian. The conversion is the same in both directions. */
static void
copy_doubles(uint8_t *to, const uint8_t *from, size_t count)
{
	copy_bytes(to, from, count * sizeof(double));
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
	for (size_t i = 0; i < count * sizeof(double); i++)
		to[i] = from[i ^ (sizeof(double) - 1)];
#endif
}

void
write_doubles(Writer *writer, const double *values, size_t count)
{
	copy_doubles(writer_room(writer, count * sizeof(double)), (const uint8_t *) values, count);
	writer->length += count * sizeof(double);
}

Bytes
writer_bytes(const Writer *writer)
{
	check_stored_size(writer->format, writer->length);
	return (Bytes){writer->bytes, writer->length};
}

Text
written_text(const Writer *writer)
{
	Bytes bytes = writer_bytes(writer);

	return (Text){(const char *) bytes.start + FORMAT_HEADER_BYTES,
	              bytes.length - FORMAT_HEADER_BYTES};
}

Reader
reader_open(const Format *format, Bytes bytes)
{
	Reader reader = {format, bytes.start, bytes.start + bytes.length};
	const uint8_t *header = read_bytes(&reader, FORMAT_HEADER_BYTES);

	check_stored_size(format, bytes.length);
	if (header[0] != format->tag)
		host_fail(FAULT_BAD_BYTES, damaged_hint, "invalid %s value: its type tag is %d, not %d",
		          format->name, header[0], format->tag);
	if (header[1] != format->version)
		host_fail(FAULT_BAD_BYTES, "The value is damaged, or needs a newer moocbehav.",
		          "invalid %s value: format version %d is unknown", format->name, header[1]);
	return reader;
}

const uint8_t *
read_bytes(Reader *reader, size_t length)
{
	const uint8_t *bytes = reader->next;

	if (length > reader_remaining(reader))
		reader_fail(reader, "it ends too soon");
	reader->next += length;
	return bytes;
}

uint64_t
read_unsigned(Reader *reader, uint64_t most)
{
	uint64_t value = 0;

	for (int shift = 0;; shift += 7)
	{
		uint8_t byte = *read_bytes(reader, 1);

		/* Equal values must have equal bytes, so a number has one spelling. */
		if ((shift == 63 && byte > 1) || (shift > 0 && byte == 0))
			reader_fail(reader, "a number is malformed");
		value |= (uint64_t) (byte & 0x7F) << shift;
		if (byte < 0x80)
			break;
	}
	if (value > most)
		host_fail(FAULT_BAD_BYTES, damaged_hint,
		          "invalid %s value: it holds %" PRIu64 " where the most is %" PRIu64,
		          reader->format->name, value, most);
	return value;
}

void
read_doubles(Reader *reader, double *values, size_t count)
{
	copy_doubles((uint8_t *) values, read_bytes(reader, count * sizeof(double)), count);
}

size_t
read_count(Reader *reader, size_t most, size_t least_bytes_each)
{
	size_t count = read_unsigned(reader, most);
	size_t bytes;

	if (__builtin_mul_overflow(count, least_bytes_each, &bytes) || bytes > reader_remaining(reader))
		reader_fail(reader, "it ends too soon");
	return count;
}

void
reader_close(const Reader *reader)
{
	if (reader_remaining(reader) > 0)
		reader_fail(reader, "it has bytes left over");
}

void
reader_fail(const Reader *reader, const char *reason)
{
	host_fail(FAULT_BAD_BYTES, damaged_hint, "invalid %s value: %s", reader->format->name, reason);
}
