/* Follows the player from click to click, and repairs what the log got wrong on the way. */
#include "replay/rules.h"

typedef struct Player
{
	Replay *replay;
	size_t capacity;
	const Click *end; /* of the clicks */
	Video video;
	int64_t since; /* when it was at `pos` */
	int32_t pos;   /* within the video, or NO_POSITION */
	uint16_t rate;
	bool playing;
	bool ended;
	bool rate_logged;
	bool change_unreported; /* the rate has moved since the last load or rate change */
} Player;

/* How the player came to a click. */
typedef struct Arrival
{
	Gap gap;
	int32_t pos;
} Arrival;

static inline void
count_repair(const Player *player, Repair repair)
{
	player->replay->repairs[repair]++;
}

/* Only while the position is known. */
static inline Step *
last_step(const Player *player)
{
	return &player->replay->steps[player->replay->count - 1];
}

static inline void
add_step(Player *player, int64_t at, StepKind kind, Arrival arrival, int32_t pos)
{
	Replay *replay = player->replay;

	if (replay->count == player->capacity)
	{
		player->capacity += player->capacity / 2 + 1;
		replay->steps = host_resize(replay->steps, player->capacity, sizeof(Step));
	}
	replay->steps[replay->count++] = (Step){
		.at = at,
		.resumed = at,
		.reached = player->video.offset + arrival.pos,
		.pos = player->video.offset + pos,
		.rate = player->rate,
		.kind = (uint8_t) kind,
		.gap = (uint8_t) arrival.gap,
	};
	player->since = at;
	player->pos = pos;
}

static void
end_sitting(Player *player)
{
	if (player->playing)
		count_repair(player, REPAIR_UNCLOSED_PLAY);
	player->playing = false;
	player->ended = false;
	player->pos = NO_POSITION;
}

/* The paper's estimate of where a play had got to. */
static Arrival
estimate_play(const Player *player, const Click *click)
{
	const Video *video = &player->video;
	int64_t elapsed = elapsed_millis(player->since, click->at);
	int64_t content = content_in(elapsed, player->rate);

	if (elapsed <= play_limit(video))
		return (Arrival){GAP_PLAYED, hold_estimate(player->pos, content, video->length)};
	count_repair(player, REPAIR_DISCOUNTED_PLAY);
	return (Arrival){
		GAP_DISCOUNTED,
		hold_estimate(player->pos, content,
	                  position_known(video->length) ? video->length : video->furthest)};
}

/* Whether the player could have come to this position without a skip. */
static inline bool
can_reach(const Player *player, const Click *click, int32_t pos)
{
	if (!player->playing)
		return same_place(player->pos, pos);
	if (position_known(click->witnessed))
		return same_place(click->witnessed, pos);
	return can_play_to(player->pos, pos, elapsed_millis(player->since, click->at), player->rate);
}

/* Where the player was, going by all but the click's own position. */
static Arrival
expected_arrival(const Player *player, const Click *click)
{
	if (!player->playing)
		return (Arrival){GAP_PAUSED, player->pos};
	if (position_known(click->witnessed))
		return (Arrival){GAP_PLAYED, click->witnessed};
	return estimate_play(player, click);
}

/* A play from the top, while playing. When and where the old page closed is unknown. */
static inline bool
reopens_page(const Player *player, const Click *click, int32_t logged)
{
	return player->playing && click->action == ACTION_PLAY && !position_known(click->witnessed) &&
	       position_known(logged) && same_place(logged, 0);
}

/* Closes the gap before a click, with an inferred skip if the logged position is out of reach. */
static inline Arrival
arrive(Player *player, const Click *click, int32_t logged)
{
	if (!position_known(player->pos))
		return (Arrival){GAP_BREAK, logged};
	if (position_known(logged) && can_reach(player, click, logged))
		return (Arrival){player->playing ? GAP_PLAYED : GAP_PAUSED, logged};
	if (reopens_page(player, click, logged))
	{
		count_repair(player, REPAIR_UNCLOSED_PLAY);
		return (Arrival){GAP_BREAK, logged};
	}

	Arrival expected = expected_arrival(player, click);

	if (!position_known(logged))
		return expected;
	count_repair(player, REPAIR_INFERRED_SKIP);
	add_step(player, click->at, STEP_JUMP, expected, logged);
	return (Arrival){GAP_INSTANT, logged};
}

/* Whether the click has the target of the seek after it, and not the position before that seek. */
static bool
reports_seek_early(const Player *player, const Click *click)
{
	const Click *seek = click + 1;

	if (!can_reach(player, click, click->pos))
		return true;
	if (position_known(seek->origin))
		return !same_place(seek->origin, click->pos);

	/* A target back in the stretch just played is within reach, but a seek to nowhere gives it
	 * away. */
	int64_t content = content_in(elapsed_millis(player->since, click->at), player->rate);

	return player->playing && seek->pos == click->pos &&
	       click->pos < player->pos + content - SLACK_MILLIS;
}

/* What the log says of the position just before a click, once an early report is set aside. */
static inline int32_t
logged_arrival(const Player *player, const Click *click)
{
	if (position_known(click->pos) && position_known(player->pos) &&
	    announces_seek(click, player->end) && reports_seek_early(player, click))
		return click[1].origin;
	return click_arrival(click);
}

/* The position that the next click of this sitting logs, or NO_POSITION. */
static int32_t
next_arrival(const Player *player, const Click *click)
{
	const Click *next = click + 1;

	return next < player->end && next->offset == click->offset && next->action != ACTION_LOAD
	           ? click_arrival(next)
	           : NO_POSITION;
}

/* For a click with no position and nothing before it to go by: works back from the next. */
static int32_t
estimate_from_next(const Player *player, const Click *click)
{
	int32_t next = next_arrival(player, click);

	if (!position_known(next) || !player->playing)
		return next;

	int64_t elapsed = elapsed_millis(click->at, click[1].at);

	return elapsed > play_limit(&player->video)
	           ? NO_POSITION
	           : (int32_t) max_i64(0, next - content_in(elapsed, player->rate));
}

/* A play at the end starts again from 0, though players log the end as its position. */
static bool
restarts(const Player *player, const Click *play, int32_t pos)
{
	bool at_end =
		(position_known(player->video.length) && pos >= player->video.length - SLACK_MILLIS) ||
		(player->ended && same_place(pos, player->pos));

	if (!at_end || !position_known(pos))
		return false;

	int32_t next = next_arrival(player, play);

	if (!position_known(next) || same_place(pos, 0))
		return false;

	int64_t elapsed = elapsed_millis(play->at, play[1].at);
	int64_t rate = rate_known(play->rate) ? play->rate : player->rate;

	/* Back at the end, only the clock can show that the whole video played in between. */
	return same_place(next, pos) ? keeps_pace(next, content_in(elapsed, rate))
	                             : next < pos && can_play_to(0, next, elapsed, rate);
}

static inline void
note_rate(Player *player, const Click *click)
{
	if (!rate_known(click->rate))
		return;
	if (click->action == ACTION_RATECHANGE || click->action == ACTION_LOAD)
		player->change_unreported = false;
	else if (click->rate != player->rate && player->rate_logged)
		player->change_unreported = true;
	player->rate = click->rate;
	player->rate_logged = true;
}

/* A log may state the rate on any change of settings, such as the volume. */
static inline bool
restates_rate(const Player *player, const Click *click)
{
	return click->action == ACTION_RATECHANGE && player->rate_logged &&
	       !player->change_unreported && click->rate == player->rate;
}

/* Records the clicks from `first` to `last`, usually one, as a step that leads to `pos`. */
static inline void
place(Player *player, const Click *first, const Click *last, StepKind kind, Arrival arrival,
      int32_t pos)
{
	for (const Click *click = first; click <= last; click++)
		note_rate(player, click);
	player->ended = kind == STEP_PAUSE && (player->ended || last->action == ACTION_END);
	if (!position_known(pos))
		pos = estimate_from_next(player, last);
	if (position_known(pos))
	{
		arrival.pos = position_known(arrival.pos) ? arrival.pos : pos;
		add_step(player, first->at, kind, arrival, pos);
		player->since = last_step(player)->resumed = last->at;
		return;
	}
	if (position_known(arrival.pos))
		add_step(player, first->at, STEP_MARK, arrival, arrival.pos);
	player->pos = NO_POSITION;
}

static inline void
follow_play(Player *player, const Click *play)
{
	int32_t logged = logged_arrival(player, play);

	if (position_known(player->pos) && play->at - player->since <= GESTURE_MICROS)
	{
		StepKind last = last_step(player)->kind;
		bool in_step = !position_known(logged) || can_reach(player, play, logged);

		if (player->playing && (last == STEP_SEEK || (last == STEP_PLAY && in_step)))
		{
			count_repair(player, last == STEP_SEEK ? REPAIR_ECHO : REPAIR_FLOOD);
			note_rate(player, play);
			last_step(player)->rate = player->rate;
			return;
		}
		if (last == STEP_SEEK && !in_step)
		{
			count_repair(player, REPAIR_ECHO);
			logged = player->pos;
		}
	}
	if (!player->playing && restarts(player, play, logged))
	{
		count_repair(player, REPAIR_RESTART);
		logged = 0;
	}

	Arrival arrival = arrive(player, play, logged);

	player->playing = player->replay->started = true;
	place(player, play, play, STEP_PLAY, arrival, arrival.pos);
}

/* The play that ends the drag which this pause starts, or NULL. */
static inline const Click *
end_of_drag(const Player *player, const Click *pause)
{
	const Click *next = pause + 1;

	if (next == player->end || !follows_at_once(pause, next))
		return NULL;
	while (next < player->end && next->action == ACTION_SEEK && next->offset == pause->offset)
		next++;
	if (next == player->end || next->action != ACTION_PLAY || !follows_at_once(next - 1, next))
		return NULL;

	/* A player with no seek event shows a drag as a pause and a play at two places. */
	bool moved = position_known(pause->pos) && position_known(next->pos) &&
	             !same_place(pause->pos, next->pos);

	return next > pause + 1 || moved ? next : NULL;
}

static void
follow_drag(Player *player, const Click *pause, const Click *play)
{
	const Click *first_seek = pause + 1;
	bool seeks_logged = first_seek < play;
	int32_t origin =
		position_known(first_seek->origin) ? first_seek->origin : logged_arrival(player, pause);
	Arrival arrival = arrive(player, pause, origin);
	int32_t target = seeks_logged && position_known(play[-1].pos) ? play[-1].pos : play->pos;

	count_repair(player, seeks_logged ? REPAIR_DRAG : REPAIR_INFERRED_SKIP);
	player->playing = player->replay->started = true;
	place(player, pause, play, STEP_SEEK, arrival, target);
}

static inline void
follow_stop(Player *player, const Click *stop)
{
	Arrival arrival = arrive(player, stop, logged_arrival(player, stop));

	player->playing = false;
	place(player, stop, stop, STEP_PAUSE, arrival, arrival.pos);
}

/* The next click, if it has the same time and video. Their stored order may not be the true one. */
static inline const Click *
tied_next(const Player *player, const Click *click)
{
	const Click *next = click + 1;

	return next < player->end && next->at == click->at && next->offset == click->offset ? next
	                                                                                    : NULL;
}

/* A pause that ties with a load belongs to the old page if it ends the play there. */
static const Click *
follow_load(Player *player, const Click *load)
{
	const Click *last = load;

	for (const Click *stop = tied_next(player, load);
	     stop != NULL && stops_playback(stop) && position_known(player->pos) &&
	     stop->pos > SLACK_MILLIS && can_reach(player, stop, stop->pos);
	     stop = tied_next(player, stop))
	{
		host_check_cancel_at((size_t) (stop - load));
		follow_stop(player, last = stop);
	}
	end_sitting(player);
	note_rate(player, load);
	return last;
}

/* A paused player's tied pause and play were a play and a pause, unless it then moves on. */
static inline bool
undoes_tied_play(const Player *player, const Click *pause)
{
	const Click *play = tied_next(player, pause);

	if (play == NULL || play->action != ACTION_PLAY || player->playing ||
	    !position_known(player->pos))
		return false;

	int32_t next = next_arrival(player, play);

	return !position_known(next) || same_place(next, player->pos);
}

/* Returns the last click that it dealt with. */
static inline const Click *
follow_click(Player *player, const Click *click)
{
	if (click->action == ACTION_LOAD)
		return follow_load(player, click);
	if (stops_playback(click))
	{
		const Click *play = end_of_drag(player, click);

		if (play != NULL)
		{
			follow_drag(player, click, play);
			return play;
		}

		const Click *last = click + undoes_tied_play(player, click);

		follow_stop(player, click);
		return last;
	}

	if (click->action == ACTION_PLAY)
		follow_play(player, click);
	else if (restates_rate(player, click))
		count_repair(player, REPAIR_RESTATED_RATE);
	else
	{
		Arrival arrival = arrive(player, click, logged_arrival(player, click));

		if (click->action == ACTION_SEEK)
			place(player, click, click, STEP_SEEK, arrival, click->pos);
		else
			place(player, click, click, rate_known(click->rate) ? STEP_RATE : STEP_MARK, arrival,
			      arrival.pos);
	}
	return click;
}

/* Flattened, so that the player stays in registers. */
__attribute__((flatten)) void
follow_player(Clicks clicks, Videos *videos, Replay *replay)
{
	Player player = {
		.replay = replay,
		.capacity = (size_t) (clicks.end - clicks.start),
		.end = clicks.end,
		.video = {.offset = -1},
		.pos = NO_POSITION,
		.rate = NORMAL_RATE,
	};
	size_t turn = 0;

	replay->steps = host_alloc(player.capacity, sizeof(Step));
	for (const Click *click = clicks.start; click < clicks.end; click++)
	{
		host_check_cancel_at(turn++);
		if (click->offset != player.video.offset)
		{
			end_sitting(&player);
			player.video = *video_at(videos, click->offset);
		}
		click = follow_click(&player, click);
	}
	end_sitting(&player);
}
