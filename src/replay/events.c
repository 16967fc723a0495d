#include "replay/events.h"

#include <stdlib.h>

#define MIN_EVENT_MILLIS 100

static inline EventKind
rate_event(uint16_t rate)
{
	if (rate == NORMAL_RATE)
		return EVENT_RATE_DEFAULT;
	return rate > NORMAL_RATE ? EVENT_RATE_FAST : EVENT_RATE_SLOW;
}

_Static_assert(EVENT_PAUSE == EVENT_PLAY + 1 && EVENT_SKIP_FORWARD == EVENT_SKIP_BACK + 1,
               "a comparison gives the kind");

/* The processor can't predict which events a step has, so each is written and then kept or not. */
Events
events_in(const Replay *replay)
{
	Event *list = host_alloc(2 * replay->count, sizeof(Event));
	Event *next = list;

	for (size_t i = 0; i < replay->count; i++)
	{
		const Step *step = &replay->steps[i];
		const Step *before = step - (i > 0);
		bool played = step->gap == GAP_PLAYED;
		int32_t skipped = abs(step->pos - step->reached);

		host_check_cancel_at(i);
		*next = (Event){before->resumed, step->duration, before->pos,
		                before->pos + played * (step->reached - before->pos), EVENT_PLAY + !played};
		next += step->duration >= MIN_EVENT_MILLIS;
		*next = (Event){step->at, skipped, step->reached, step->pos,
		                EVENT_SKIP_BACK + (step->pos > step->reached)};
		next +=
			((step->kind == STEP_SEEK) | (step->kind == STEP_JUMP)) & (skipped >= MIN_EVENT_MILLIS);
		if (step->kind == STEP_RATE)
			*next++ = (Event){step->at, 0, step->pos, step->pos, rate_event(step->rate)};
	}
	return (Events){list, (size_t) (next - list)};
}

Events
events_of(const Clickstream *stream)
{
	Replay replay = replay_merged(stream);
	Events events = events_in(&replay);

	host_free(replay.steps);
	return events;
}
