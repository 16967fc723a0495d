/*
 * Two players on one page, or a next video that starts by itself, mix their clicks. The later
 * stages follow one player at a time, so a click that goes on with its video's run joins that run,
 * ahead of what other videos logged meanwhile.
 */
#include "replay/rules.h"

/* A page that starts one video may take this long to stop another. */
#define HANDOVER_MICROS (5 * MICROS_PER_SECOND)

/* The latest run of one video's clicks. */
typedef struct Run
{
	const Click *last; /* NULL before the first */
	uint32_t number;
	bool playing;
} Run;

/* The position must show that it played on, once the learner has turned to another video. */
static bool
continues_play(const Click *last, const Click *click, const Click *latest_play)
{
	int32_t arrival = click_arrival(click);
	int64_t content = content_in(elapsed_millis(last->at, click->at), rate_or_normal(last->rate));
	bool turned_away = latest_play > last && click->at - latest_play->at > HANDOVER_MICROS;

	if (!turned_away && click->action != ACTION_PLAY)
		return true;
	return position_known(last->pos) && position_known(arrival) &&
	       keeps_pace(arrival - last->pos, content);
}

static bool
goes_on_with(const Run *run, const Video *video, const Click *click, const Click *latest_play)
{
	const Click *last = run->last;

	if (last == NULL)
		return false;
	if (last + 1 == click)
		return true;
	if (click->action == ACTION_LOAD)
		return false;

	int64_t elapsed = elapsed_millis(last->at, click->at);
	bool beats_on = click->action == ACTION_HEARTBEAT && click->pos != last->pos &&
	                elapsed <= MAX_BEAT_INTERVAL_MILLIS;

	/* A complete viewing overruns its video, the more so if it is slowed down. */
	return beats_on || follows_at_once(last, click) ||
	       (run->playing && elapsed <= 2 * play_limit(video) &&
	        continues_play(last, click, latest_play));
}

/* Gives each click the number of its run, and returns how many runs there are. */
static uint32_t
number_runs(Clicks clicks, Videos *videos, uint32_t *numbers)
{
	Run *runs = host_alloc_zeroed(videos->count, sizeof(Run));
	const Click *latest_play = clicks.start;
	uint32_t count = 0;

	for (const Click *click = clicks.start; click < clicks.end; click++)
	{
		const Video *video = video_at(videos, click->offset);
		Run *run = &runs[video - videos->list];

		host_check_cancel_at((size_t) (click - clicks.start));
		if (!goes_on_with(run, video, click, latest_play))
			run->number = count++;
		if (click->action == ACTION_LOAD || stops_playback(click))
			run->playing = false;
		else if (click->action == ACTION_PLAY)
		{
			run->playing = true;
			latest_play = click;
		}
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
