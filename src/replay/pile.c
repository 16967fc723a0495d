#include "replay/pile.h"

#include <string.h>

/* Blocks are powers of two, as the allocator would make them anyway. */
#define FIRST_BLOCK_BYTES 256

/* Logs are mostly in time order. While its clicks come so, a pile is in stored form already. */
#define OUT_OF_ORDER INT32_MAX

static uint32_t
capacity_for(size_t bytes)
{
	size_t block = FIRST_BLOCK_BYTES;

	while (block < sizeof(Pile) + bytes + PACKING_ROOM)
		block *= 2;
	return (uint32_t) (block - sizeof(Pile));
}

Pile *
pile_open(const void *label)
{
	Pile *pile = host_alloc(1, FIRST_BLOCK_BYTES);

	*pile = (Pile){.label = label, .capacity = capacity_for(0), .longest = NO_POSITION};
	return pile;
}

Pile *
pile_add(Pile *pile, Click *click)
{
	if (pile->capacity - pile->used < PACKING_ROOM)
	{
		uint32_t capacity = capacity_for(pile->used);

		pile = host_resize(pile, 1, sizeof(Pile) + capacity);
		pile->capacity = capacity;
	}
	if ((click->at <= pile->packer.at && pile->count > 0) || click->offset != 0)
		pile->longest = OUT_OF_ORDER;
	else if (position_known(click->length) && pile->longest != OUT_OF_ORDER)
		keep_length_if_longest(click, &pile->longest);
	clickstream_check_count(++pile->count);
	pile->used =
		(uint32_t) (pack_click(&pile->packer, click, pile->bytes + pile->used) - pile->bytes);
	return pile;
}

Pile *
pile_add_all(Pile *pile, Click *clicks, size_t count)
{
	for (size_t i = 0; i < count; i++)
	{
		host_check_cancel_at(i);
		pile = pile_add(pile, &clicks[i]);
	}
	return pile;
}

Click *
pile_clicks(const Pile *pile)
{
	/* Piles are finished in hash order, long after their last use. */
	for (size_t line = CACHE_LINE_BYTES; line < FIRST_BLOCK_BYTES; line += CACHE_LINE_BYTES)
		__builtin_prefetch((const char *) pile + line);

	/* The spare room counts as input, which saves unpacking from a padded copy. */
	Reader reader = {&clickstream_format, pile->bytes, pile->bytes + pile->capacity};
	Click *clicks = host_alloc(pile->count, sizeof(Click));

	unpack_clicks(&reader, clicks, pile->count);
	return clicks;
}

Clickstream
pile_stream(const Pile *pile, Settings settings)
{
	Click *clicks = pile_clicks(pile);

	return pile->longest == OUT_OF_ORDER ? clickstream_of(clicks, pile->count, settings)
	                                     : (Clickstream){settings, clicks, pile->count};
}

Writer
pile_write_stream(const Pile *pile, Settings settings)
{
	if (pile->longest == OUT_OF_ORDER)
	{
		Clickstream stream = pile_stream(pile, settings);

		return clickstream_write(&stream);
	}

	Writer writer = clickstream_start_writing(settings, pile->count, pile->used);

	write_bytes(&writer, pile->bytes, pile->used);
	return writer;
}

void
pile_write(const Pile *pile, Writer *writer)
{
	write_bytes(writer, pile, sizeof(Pile) + pile->used);
}

Pile *
pile_read(Reader *reader, const void *label)
{
	Pile header;

	memcpy(&header, read_bytes(reader, sizeof(Pile)), sizeof(Pile));
	header.label = label;
	header.capacity = capacity_for(header.used);

	Pile *pile = host_alloc(1, sizeof(Pile) + header.capacity);

	*pile = header;
	copy_bytes(pile->bytes, read_bytes(reader, header.used), header.used);
	return pile;
}
