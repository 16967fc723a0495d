/* What a real player can and can't do: the judgements that the stages of the replay share. */
#ifndef REPLAY_RULES_H
#define REPLAY_RULES_H

#include <stdlib.h>

#include "replay/replay.h"

/* Clicks this close in time belong to one gesture. */
#define GESTURE_MICROS MICROS_PER_SECOND

/* Positions this close are the same place: players poll theirs, and many logs round it. */
#define SLACK_MILLIS 2000

/* Beats further apart than this are taken to have silence between them, however regular. */
#define MAX_BEAT_INTERVAL_MILLIS INT64_C(60000)

/* The least that a play with an estimated end may last, where the video's length is unknown. */
#define DEFAULT_PLAY_LIMIT (MILLIS_PER_SECOND * 60 * 20)

static inline int64_t
elapsed_millis(int64_t from, int64_t to)
{
	return (int64_t) ((uint64_t) (to - from + MICROS_PER_MILLI / 2) / MICROS_PER_MILLI);
}

/* Millennia at the highest rate would overflow, and any video ends long before. */
static inline int64_t
content_in(int64_t millis, int64_t rate)
{
	return (min_i64(millis, INT64_MAX / 2 / MAX_RATE) * rate + NORMAL_RATE / 2) / NORMAL_RATE;
}

static inline int64_t
millis_for(int64_t content, int64_t rate)
{
	return (content * NORMAL_RATE + rate / 2) / rate;
}

static inline bool
same_place(int32_t a, int32_t b)
{
	return abs(a - b) <= SLACK_MILLIS;
}

/* Speed carries over between videos unlogged, so double speed is always possible. */
static inline bool
can_play_to(int32_t from, int32_t to, int64_t millis, int64_t rate)
{
	return to >= from - SLACK_MILLIS &&
	       to - from <= content_in(millis, max_i64(rate, INT64_C(2) * NORMAL_RATE)) + SLACK_MILLIS;
}

/* A stricter test, for where a long time could explain almost any position. */
static inline bool
keeps_pace(int64_t moved, int64_t expected)
{
	return llabs(moved - expected) <= SLACK_MILLIS + expected / 10;
}

static inline int64_t
play_limit(const Video *video)
{
	return position_known(video->length) ? video->length
	                                     : max_i64(DEFAULT_PLAY_LIMIT, video->furthest);
}

static inline int64_t
rate_or_normal(uint16_t rate)
{
	return rate_known(rate) ? rate : NORMAL_RATE;
}

/* Holds an estimate within the video, but never behind where the play started. */
static inline int32_t
hold_estimate(int32_t from, int64_t content, int32_t end)
{
	return (int32_t) max_i64(from,
	                         min_i64(from + content, position_known(end) ? end : MAX_POSITION));
}

static inline bool
stops_playback(const Click *click)
{
	return click->action == ACTION_PAUSE || click->action == ACTION_END;
}

static inline bool
follows_at_once(const Click *click, const Click *next)
{
	return next->at - click->at <= GESTURE_MICROS && next->offset == click->offset;
}

/* A player may report a seek's target in the click just before the seek itself. */
static inline bool
announces_seek(const Click *click, const Click *end)
{
	const Click *next = click + 1;

	return next < end && next->action == ACTION_SEEK && click->action != ACTION_SEEK &&
	       follows_at_once(click, next) && position_known(next->pos) &&
	       same_place(click->pos, next->pos);
}

typedef struct Clicks
{
	const Click *start;
	const Click *end;
} Clicks;

/* The first stage, for chains: keeps each video's play together. Time may then go back between
 * videos. */
Clicks untangle_videos(Clicks clicks, Videos *videos);

/* The next, for streams with heartbeats: replaces them with what they add to the clicks. */
Clicks resolve_heartbeats(Clicks clicks, Videos *videos, Replay *replay);

/* The last: a step for each click that counts. Durations are not yet set. */
void follow_player(Clicks clicks, Videos *videos, Replay *replay);

#endif
