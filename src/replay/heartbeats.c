/*
 * Turns heartbeats into what they add to the clicks: how far a play had got, and the plays, pauses
 * and seeks that were never logged. Some players beat only while playing and others all the time,
 * so both silence and a standing position mean that playback stopped.
 */
#include "replay/rules.h"

#include "base/room.h"

#define ST_SORT sort_millis
#define ST_ELEMENT_TYPE int64_t
#define ST_COMPARE(a, b) compare_i64(*(a), *(b))
#include "base/sort.h"

#define GUESSED_INTERVAL_MILLIS 5000

/* At half speed, a position in whole seconds stands still for up to this long. */
#define STANDSTILL_MILLIS 2000

typedef struct Sighting
{
	int64_t at;
	int32_t pos;
} Sighting;

typedef struct Monitor
{
	Replay *replay;
	Click *clicks;
	size_t count;
	size_t capacity;
	int64_t interval;         /* between beats, in milliseconds */
	int64_t longest_interval; /* the same, unless that is only a guess */
	Video video;
	Sighting click;    /* the last one passed on; an unknown position is estimated */
	Sighting progress; /* the first sighting at the furthest position since then */
	Sighting latest;
	uint16_t rate; /* the last one logged, or NO_RATE */
	bool playing;
	bool state_logged; /* by a real play or pause, which small signs must not overrule */
} Monitor;

/* The median time between beats of a moving player. It is 0 if none shows. */
static int64_t
usual_interval(Clicks clicks)
{
	int64_t *gaps = host_alloc((size_t) (clicks.end - clicks.start), sizeof(int64_t));
	size_t count = 0;
	const Click *before = NULL;

	for (const Click *beat = clicks.start; beat < clicks.end; before = beat++)
	{
		host_check_cancel_at((size_t) (beat - clicks.start));
		if (before != NULL && beat->action == ACTION_HEARTBEAT && beat->at > before->at &&
		    beat->pos > before->pos && before->action == ACTION_HEARTBEAT)
			gaps[count++] = elapsed_millis(before->at, beat->at);
	}
	sort_millis(gaps, count);

	int64_t median = count > 0 ? max_i64(gaps[(count - 1) / 2], 1) : 0;

	host_free(gaps);
	return min_i64(median, MAX_BEAT_INTERVAL_MILLIS);
}

static int64_t
logged_rate(const Monitor *monitor)
{
	return rate_or_normal(monitor->rate);
}

static bool
has_progressed(const Monitor *monitor)
{
	return monitor->progress.at > monitor->click.at;
}

/* The speed that the beats show, since the logged one is often stale. */
static int64_t
pace(const Monitor *monitor)
{
	int64_t elapsed = elapsed_millis(monitor->click.at, monitor->progress.at);
	int64_t content = monitor->progress.pos - monitor->click.pos;

	return elapsed < STANDSTILL_MILLIS
	           ? logged_rate(monitor)
	           : min_i64(max_i64(content * NORMAL_RATE / elapsed, MIN_RATE), MAX_RATE);
}

static bool
is_silence(int64_t interval, int64_t millis)
{
	return millis > interval * 3 / 2 + MILLIS_PER_SECOND;
}

static bool
stands_still(const Monitor *monitor)
{
	return elapsed_millis(monitor->progress.at, monitor->latest.at) > STANDSTILL_MILLIS;
}

/* Whether playing on from the latest sighting explains this one. */
static bool
plays_on_to(const Monitor *monitor, Sighting next)
{
	int64_t elapsed = elapsed_millis(monitor->latest.at, next.at);

	if (!is_silence(monitor->interval, elapsed))
		return can_play_to(monitor->latest.pos, next.pos, elapsed, logged_rate(monitor));

	/* Lost beats leave the player where its pace would have taken it. */
	return keeps_pace(next.pos - monitor->latest.pos, content_in(elapsed, pace(monitor)));
}

/* How far the play can have got by this time. */
static int32_t
reached_by(const Monitor *monitor, int64_t at, int64_t interval)
{
	int64_t elapsed = elapsed_millis(monitor->latest.at, at);
	bool stopped = is_silence(interval, elapsed) || stands_still(monitor);

	return hold_estimate(monitor->progress.pos, stopped ? 0 : content_in(elapsed, pace(monitor)),
	                     monitor->video.length);
}

static void
pass_on(Monitor *monitor, Click click, int32_t pos_after)
{
	monitor->clicks =
		with_room(monitor->clicks, &monitor->capacity, monitor->count + 1, sizeof(Click));
	if (click.action != ACTION_RATECHANGE && !rate_known(click.rate))
		click.rate = monitor->rate;
	monitor->clicks[monitor->count++] = click;
	monitor->click = monitor->progress = monitor->latest = (Sighting){click.at, pos_after};
}

static void
imply(Monitor *monitor, Action action, Sighting where, int32_t arrival)
{
	Click click = {
		.at = where.at,
		.pos = where.pos,
		.origin = action == ACTION_SEEK ? arrival : NO_POSITION,
		.length = NO_POSITION,
		.offset = monitor->video.offset,
		.witnessed = monitor->playing ? arrival : NO_POSITION,
		.rate = monitor->rate,
		.action = (uint8_t) action,
	};

	monitor->replay->repairs[REPAIR_IMPLIED_CLICK]++;
	pass_on(monitor, click, where.pos);
}

static void
imply_pause(Monitor *monitor)
{
	Sighting latest = monitor->latest;

	imply(monitor, ACTION_PAUSE, monitor->progress, monitor->progress.pos);
	monitor->latest.at = latest.at;
	monitor->playing = false;
	monitor->state_logged = false;
}

static void
end_sitting(Monitor *monitor)
{
	if (monitor->playing && (has_progressed(monitor) || !monitor->state_logged))
		imply_pause(monitor);
	monitor->playing = false;
	monitor->state_logged = false;
	monitor->latest.pos = NO_POSITION;
}

static void
beat_while_paused(Monitor *monitor, Sighting beat)
{
	Sighting rest = monitor->latest;
	int64_t elapsed = elapsed_millis(rest.at, beat.at);
	int64_t moved = beat.pos - rest.pos;

	if (same_place(rest.pos, beat.pos) && (moved <= 0 || monitor->state_logged))
	{
		monitor->latest.at = moved <= 0 ? beat.at : rest.at;
		return;
	}
	if (!can_play_to(rest.pos, beat.pos, min_i64(elapsed, monitor->interval * 3 / 2),
	                 logged_rate(monitor)))
	{
		imply(monitor, ACTION_SEEK, beat, rest.pos);
		return;
	}
	if (is_silence(monitor->interval, elapsed) || monitor->state_logged)
		rest.at =
			max_i64(rest.at, beat.at - millis_for(moved, logged_rate(monitor)) * MICROS_PER_MILLI);
	imply(monitor, ACTION_PLAY, rest, rest.pos);
	monitor->playing = true;
	monitor->state_logged = false;
	monitor->progress = monitor->latest = beat;
}

static void
beat_while_playing(Monitor *monitor, Sighting beat)
{
	int64_t elapsed = elapsed_millis(monitor->latest.at, beat.at);

	/* After a logged play, a standstill is buffering, and the clicks will say when it ends. */
	bool buffered = monitor->state_logged &&
	                can_play_to(monitor->latest.pos, beat.pos, elapsed, logged_rate(monitor));

	if (buffered || plays_on_to(monitor, beat))
	{
		monitor->latest = beat;
		if (beat.pos > monitor->progress.pos)
			monitor->progress = beat;
		if (stands_still(monitor) && !monitor->state_logged)
			imply_pause(monitor);
	}
	else if (is_silence(monitor->interval, elapsed) && !monitor->state_logged)
	{
		imply_pause(monitor);
		beat_while_paused(monitor, beat);
	}
	else
		imply(monitor, ACTION_SEEK, beat, reached_by(monitor, beat.at, monitor->interval));
}

static bool
follows_logged_seek(const Monitor *monitor, const Click *click)
{
	const Click *last = monitor->count > 0 ? &monitor->clicks[monitor->count - 1] : NULL;

	return last != NULL && last->action == ACTION_SEEK && monitor->state_logged &&
	       follows_at_once(last, click);
}

static void
take_beat(Monitor *monitor, const Click *beat, const Click *end)
{
	Sighting seen = {beat->at, beat->pos};

	if (monitor->rate == NO_RATE && rate_known(beat->rate))
		monitor->rate = beat->rate;
	if (!position_known(beat->pos))
		return;
	if (!position_known(monitor->latest.pos))
	{
		monitor->click = monitor->progress = monitor->latest = seen;
		return;
	}

	/* A beat that races a seek reports the wrong side of it. */
	if ((announces_seek(beat, end) || follows_logged_seek(monitor, beat)) &&
	    !plays_on_to(monitor, seen))
		return;

	bool new_rate = rate_known(beat->rate) && beat->rate != monitor->rate;
	uint16_t old_rate = monitor->rate;

	/* The speed changed somewhere since the last beat, so either may have applied. */
	if (new_rate)
		monitor->rate = (uint16_t) max_i64(old_rate, beat->rate);
	if (monitor->playing)
		beat_while_playing(monitor, seen);
	else
		beat_while_paused(monitor, seen);
	if (new_rate)
		monitor->rate = beat->rate;
	if (new_rate && !monitor->state_logged)
		imply(monitor, ACTION_RATECHANGE, monitor->latest, monitor->latest.pos);
}

static void
take_click(Monitor *monitor, Click click)
{
	Sighting logged = {click.at, click_arrival(&click)};
	int32_t before = monitor->latest.pos;

	if (monitor->playing && position_known(before) && has_progressed(monitor))
	{
		int64_t elapsed = elapsed_millis(monitor->latest.at, click.at);
		bool believed = position_known(logged.pos) &&
		                can_play_to(before, logged.pos, elapsed, logged_rate(monitor));
		bool stopped = is_silence(monitor->interval, elapsed) || stands_still(monitor);

		if (click.action == ACTION_PLAY && stopped &&
		    !(position_known(logged.pos) && plays_on_to(monitor, logged) && !stands_still(monitor)))
			imply_pause(monitor);
		else
			before = click.witnessed =
				believed ? logged.pos : reached_by(monitor, click.at, monitor->longest_interval);
	}

	bool echo = click.action == ACTION_PLAY && follows_logged_seek(monitor, &click);
	bool stays = click.action != ACTION_SEEK && (echo || !position_known(click.pos));

	if (rate_known(click.rate))
		monitor->rate = click.rate;
	pass_on(monitor, click, stays ? before : click.pos);
	if (click.action != ACTION_SEEK && click.action != ACTION_RATECHANGE)
	{
		monitor->playing = click.action == ACTION_PLAY;
		monitor->state_logged = true;
	}
}

Clicks
resolve_heartbeats(Clicks clicks, Videos *videos, Replay *replay)
{
	int64_t interval = usual_interval(clicks);
	Monitor monitor = {
		.replay = replay,
		.capacity = 16,
		.interval = interval > 0 ? interval : GUESSED_INTERVAL_MILLIS,
		.longest_interval = interval > 0 ? interval : MAX_BEAT_INTERVAL_MILLIS,
		.video = {.offset = -1},
	};

	monitor.clicks = host_alloc(monitor.capacity, sizeof(Click));
	for (const Click *click = clicks.start; click < clicks.end; click++)
	{
		host_check_cancel_at((size_t) (click - clicks.start));
		if (click->offset != monitor.video.offset || click->action == ACTION_LOAD)
		{
			end_sitting(&monitor);
			monitor.video = *video_at(videos, click->offset);
		}
		if (click->action == ACTION_HEARTBEAT)
			take_beat(&monitor, click, clicks.end);
		else if (click->action == ACTION_LOAD)
			pass_on(&monitor, *click, NO_POSITION);
		else
			take_click(&monitor, *click);
	}
	end_sitting(&monitor);
	return (Clicks){monitor.clicks, monitor.clicks + monitor.count};
}
