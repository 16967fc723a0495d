#include "replay/encode.h"

#include <math.h>
#include <string.h>

static inline Spelling
spell(const Event *event, const Cuts *cuts)
{
	Spelling spelling = {0, first_symbol_of_kind[event->kind]};

	if (event->kind >= SIZED_EVENT_KINDS)
		return spelling;
	if (!cuts->has[event->kind])
		host_fail(FAULT_BAD_ARGUMENT,
		          "The cuts were taken from clicks with no such event. Take them from more clicks, "
		          "or give them with make_event_cuts.",
		          "no cuts for %s events, so one of %g seconds cannot be encoded",
		          event_kind_names[event->kind], millis_to_seconds(event->size));

	const int64_t *q = cuts->at[event->kind];
	int64_t size = event->size * MICROS_PER_MILLI;

	/* A play's classes include their upper cuts, and what is beyond the last is repeated. */
	int64_t is_play = event->kind == EVENT_PLAY;

	size -= is_play;
	if (is_play & (size >= q[2]))
	{
		spelling.repeats = size / q[2];
		size %= q[2];
	}
	spelling.last += (size >= q[0]) + (size >= q[1]) + (size >= q[2]);
	return spelling;
}

Spelling
spell_event(const Event *event, const Cuts *cuts)
{
	return spell(event, cuts);
}

void
locate_symbol(const Event *event, const Cuts *cuts, int64_t nth, int64_t *at, int32_t *pos)
{
	int64_t micros = nth * cuts->at[EVENT_PLAY][QUARTILES - 1];
	double share = nth == 0 ? 0 : (double) micros / (double) (event->size * MICROS_PER_MILLI);

	*at = event->at + micros;
	*pos = event->start_pos + (int32_t) lround(share * (event->end_pos - event->start_pos));
}

Writer
encode_clickstream(const Clickstream *stream, const Cuts *cuts)
{
	Events events = events_of(stream);
	Writer writer = writer_open(&event_seq_format, events.count);

	/* There is always room for the last symbol of each event that remains. */
	for (size_t i = 0; i < events.count; i++)
	{
		Spelling spelling = spell(&events.list[i], cuts);

		host_check_cancel_at(i);
		if (spelling.repeats > 0)
		{
			size_t repeats = (size_t) spelling.repeats;
			size_t to_come = repeats + events.count - i;

			event_seq_check_length(writer.length - FORMAT_HEADER_BYTES + to_come);
			memset(writer_room(&writer, to_come), REPEATED_SYMBOL, repeats);
			writer.length += repeats;
		}
		writer.bytes[writer.length++] = spelling.last;
	}
	event_seq_check_length(writer.length - FORMAT_HEADER_BYTES);
	return writer;
}
