#include "replay/packing.h"

#include <string.h>

#define ACTION_MASK 0xF
#define TIME_SHIFT 4
#define TIME_IN_MILLIS (1U << 7)
#define POS_SHIFT 8
#define ORIGIN_SHIFT 10
#define LENGTH_SHIFT 12
#define NEW_RATE (1U << 14)
#define NEW_OFFSET (1U << 15)

static const uint8_t time_sizes[8] = {0, 1, 2, 3, 4, 5, 6, 8};
static const uint8_t position_sizes[4] = {0, 2, 3, 4};
static const uint64_t low_bytes[9] = {0,          0xFF,         0xFFFF,         0xFFFFFF,
                                      0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF,
                                      UINT64_MAX};

static inline uint64_t
little_endian(uint64_t word)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
	return __builtin_bswap64(word);
#else
	return word;
#endif
}

static inline void
put(uint8_t **out, uint64_t value, size_t size)
{
	value = little_endian(value);
	memcpy(*out, &value, sizeof(value));
	*out += size;
}

static inline uint64_t
take(const uint8_t **in, size_t size)
{
	uint64_t word;

	memcpy(&word, *in, sizeof(word));
	*in += size;
	return little_endian(word) & low_bytes[size];
}

static inline unsigned
put_position(uint8_t **out, int32_t pos)
{
	uint32_t value = (uint32_t) (pos - NO_POSITION);
	unsigned code = (value > 0) + (value > 0xFFFF) + (value > 0xFFFFFF);

	put(out, value, position_sizes[code]);
	return code;
}

static inline int32_t
take_position(const uint8_t **in, unsigned code)
{
	return (int32_t) (uint32_t) (take(in, position_sizes[code & 3]) + NO_POSITION);
}

static inline unsigned
put_time(uint8_t **out, int64_t change)
{
	bool in_millis = change % MICROS_PER_MILLI == 0;
	int64_t units = in_millis ? change / MICROS_PER_MILLI : change;
	uint64_t zigzag = ((uint64_t) units << 1) ^ (units < 0 ? UINT64_MAX : 0);
	unsigned bytes = (unsigned) (71 - __builtin_clzll(zigzag | 1)) / 8 - (zigzag == 0);
	unsigned code = bytes - (bytes == 8);

	put(out, zigzag, time_sizes[code]);
	return code << TIME_SHIFT | (in_millis ? TIME_IN_MILLIS : 0);
}

static inline uint64_t
take_time(const uint8_t **in, unsigned head)
{
	uint64_t zigzag = take(in, time_sizes[head >> TIME_SHIFT & 7]);

	return ((zigzag >> 1) ^ -(zigzag & 1)) * (head & TIME_IN_MILLIS ? MICROS_PER_MILLI : 1);
}

uint8_t *
pack_click(Packer *packer, const Click *click, uint8_t *out)
{
	uint8_t *start = out;
	unsigned head = click->action;
	bool new_rate = click->rate != packer->rate;

	out += 2;
	/* Unsigned, so that the step from or to NO_TIME wraps. */
	head |= put_time(&out, (int64_t) ((uint64_t) click->at - (uint64_t) packer->at));
	head |= put_position(&out, click->pos) << POS_SHIFT;
	if (click->origin != NO_POSITION || click->length != NO_POSITION)
	{
		head |= put_position(&out, click->origin) << ORIGIN_SHIFT;
		head |= put_position(&out, click->length) << LENGTH_SHIFT;
	}
	head |= new_rate ? NEW_RATE : 0;
	put(&out, click->rate, (size_t) new_rate * 2);
	if (click->offset != packer->offset)
	{
		head |= NEW_OFFSET;
		put(&out, (uint32_t) click->offset, 4);
	}
	start[0] = (uint8_t) head;
	start[1] = (uint8_t) (head >> 8);
	*packer = (Packer){click->at, click->offset, click->rate};
	return out;
}

static inline bool
within(int64_t value, int64_t least, int64_t most)
{
	return (uint64_t) value - (uint64_t) least <= (uint64_t) (most - least);
}

/* Returns the end of the click, or NULL if a field is out of range. */
static inline const uint8_t *
unpack_click(Packer *packer, const uint8_t *in, Click *click)
{
	unsigned head = (unsigned) take(&in, 2);

	packer->at = (int64_t) ((uint64_t) packer->at + take_time(&in, head));
	click->pos = take_position(&in, head >> POS_SHIFT);
	click->origin = click->length = click->witnessed = NO_POSITION;
	if (head & (3U << ORIGIN_SHIFT | 3U << LENGTH_SHIFT | NEW_RATE | NEW_OFFSET))
	{
		click->origin = take_position(&in, head >> ORIGIN_SHIFT);
		click->length = take_position(&in, head >> LENGTH_SHIFT);
		if (head & NEW_RATE)
			packer->rate = (uint16_t) take(&in, 2);
		if (head & NEW_OFFSET)
			packer->offset = (int32_t) take(&in, 4);
		if (!within(click->origin, NO_POSITION, MAX_POSITION) ||
		    !within(click->length, NO_POSITION, MAX_POSITION) ||
		    !within(packer->offset, 0, MAX_POSITION) ||
		    (rate_known(packer->rate) && !within(packer->rate, MIN_RATE, MAX_RATE)))
			return NULL;
	}
	click->at = packer->at;
	click->offset = packer->offset;
	click->rate = packer->rate;
	click->action = head & ACTION_MASK;
	if (!action_is_playback(click->action) || !within(click->pos, NO_POSITION, MAX_POSITION) ||
	    (!time_in_range(click->at) && click->at != NO_TIME))
		return NULL;
	return in;
}

void
unpack_clicks(Reader *reader, Click *clicks, size_t count)
{
	Packer packer = {0};
	const uint8_t *in = reader->next;
	const uint8_t *end = reader->end;
	uint8_t tail[2 * PACKING_ROOM] = {0};
	bool in_tail = false;

	for (size_t i = 0; i < count; i++)
	{
		/* Whole words are read, so the last bytes come from a padded copy. */
		if (end - in < PACKING_ROOM && !in_tail)
		{
			size_t left = (size_t) (end - in);

			in = memcpy(tail, in, left);
			end = tail + left;
			in_tail = true;
		}
		host_check_cancel_at(i);
		in = unpack_click(&packer, in, &clicks[i]);
		if (in == NULL)
			reader_fail(reader, "a click is out of range");
		if (in > end)
			reader_fail(reader, "it ends too soon");
	}
	reader->next = reader->end - (end - in);
}
