/*
 * Two players on one page, or a next video that starts by itself, mix their clicks. The later
 * stages follow one player at a time, so a click that goes on with its video's run joins that run,
 * ahead of what other videos logged meanwhile.
 */
#include "replay/rules.h"

/* The latest run of one video's clicks. */
typedef struct Run
{
	const Click *last; /* NULL before the first */
	uint32_t number;
	bool playing;
} Run;

static bool
goes_on_with(const Run *run, const Click *click)
{
	if (run->last == NULL)
		return false;
	if (run->last == click - 1)
		return true;
	if (click->action == ACTION_LOAD)
		return false;
	if (click->action == ACTION_HEARTBEAT &&
	    elapsed_millis(run->last->at, click->at) <= MAX_BEAT_INTERVAL_MILLIS)
		return true;
	return follows_at_once(run->last, click) || (run->playing && click->action != ACTION_PLAY);
}

/* Gives each click the number of its run, and returns how many runs there are. */
static uint32_t
number_runs(Clicks clicks, Videos *videos, uint32_t *numbers)
{
	Run *runs = host_alloc_zeroed(videos->count, sizeof(Run));
	uint32_t count = 0;

	for (const Click *click = clicks.start; click < clicks.end; click++)
	{
		Run *run = &runs[video_at(videos, click->offset) - videos->list];

		host_check_cancel_at((size_t) (click - clicks.start));
		if (!goes_on_with(run, click))
			run->number = count++;
		if (click->action == ACTION_LOAD || stops_playback(click))
			run->playing = false;
		run->playing |= click->action == ACTION_PLAY;
		run->last = click;
		*numbers++ = run->number;
	}
	host_free(runs);
	return count;
}

Clicks
untangle_videos(Clicks clicks, Videos *videos)
{
	size_t count = (size_t) (clicks.end - clicks.start);
	uint32_t *numbers = host_alloc(count, sizeof(uint32_t));
	uint32_t runs = number_runs(clicks, videos, numbers);
	uint32_t *next = host_alloc_zeroed(runs + 1, sizeof(uint32_t));
	Click *ordered = host_alloc(count, sizeof(Click));

	for (size_t i = 0; i < count; i++)
	{
		host_check_cancel_at(i);
		next[numbers[i] + 1]++;
	}
	for (uint32_t run = 1; run < runs; run++)
		next[run] += next[run - 1];
	for (size_t i = 0; i < count; i++)
	{
		host_check_cancel_at(i);
		ordered[next[numbers[i]]++] = clicks.start[i];
	}
	host_free(numbers);
	host_free(next);
	return (Clicks){ordered, ordered + count};
}
