/* Runs the stages of the replay, and applies the paper's denoising to their steps. */
#include "replay/replay.h"

#include "replay/rules.h"

/* A play may take this much more than twice the time that its content needs. */
#define OVERRUN_MILLIS 5000

#define LATE_LOAD_MICROS (5 * MICROS_PER_SECOND)

static bool
is_marker(const Click *click)
{
	return click->action == ACTION_STALL || click->action == ACTION_ERROR;
}

/* A stall in the middle of a drag must not break it up, so markers go before the stages look. */
static bool
is_passing_marker(Clicks clicks, const Click *click)
{
	return is_marker(click);
}

/* A player that fetches nothing until it is started logs its load after that play, and plays on. */
static bool
is_late_load(Clicks clicks, const Click *load)
{
	if (load->action != ACTION_LOAD || load == clicks.start)
		return false;

	const Click *play = load - 1;
	const Click *next = load + 1;

	if (play->action != ACTION_PLAY || play->offset != load->offset ||
	    load->at - play->at > LATE_LOAD_MICROS)
		return false;
	for (; next < clicks.end && next->offset != load->offset; next++)
		host_check_cancel_at((size_t) (next - clicks.start));
	if (next == clicks.end || next->action == ACTION_LOAD || next->action == ACTION_PLAY)
		return false;
	return !position_known(play->pos) || !position_known(click_arrival(next)) ||
	       can_play_to(play->pos, click_arrival(next), elapsed_millis(play->at, next->at),
	                   rate_or_normal(play->rate));
}

/* Most streams have nothing to leave out, and aren't copied. */
static inline Clicks
without(Clicks clicks, bool (*is_left_out)(Clicks, const Click *))
{
	const Click *click = clicks.start;

	for (; click < clicks.end && !is_left_out(clicks, click); click++)
		host_check_cancel_at((size_t) (click - clicks.start));
	if (click == clicks.end)
		return clicks;

	Click *kept = host_alloc((size_t) (clicks.end - clicks.start), sizeof(Click));
	size_t count = 0;

	for (click = clicks.start; click < clicks.end; click++)
	{
		host_check_cancel_at((size_t) (click - clicks.start));
		if (!is_left_out(clicks, click))
			kept[count++] = *click;
	}
	return (Clicks){kept, kept + count};
}

static Replay
trace_steps(const Clickstream *stream)
{
	Clicks clicks = {stream->clicks, stream->clicks + stream->count};
	Replay replay = {0};
	Videos videos;
	unsigned actions = clickstream_survey(stream, &videos);

	replay.length = stream->settings.video_length > 0 ? (int32_t) stream->settings.video_length
	                                                  : videos_length(&videos);
	for (; clicks.start < clicks.end && clicks.start->at == NO_TIME; clicks.start++)
		replay.repairs[REPAIR_UNTIMED]++;
	if (actions & (1U << ACTION_STALL | 1U << ACTION_ERROR))
		clicks = without(clicks, is_passing_marker);
	if (actions & 1U << ACTION_LOAD)
		clicks = without(clicks, is_late_load);
	if (videos.count > 1)
		clicks = untangle_videos(clicks, &videos);
	if (actions & 1U << ACTION_HEARTBEAT)
		clicks = resolve_heartbeats(clicks, &videos, &replay);
	follow_player(clicks, &videos, &replay);
	return replay;
}

static inline bool
continues_run(const Step *step, int64_t within_micros)
{
	const Step *before = step - 1;

	/* The time comes first, since it nearly always settles the matter the same way. */
	return step->at - before->resumed < within_micros && step->kind == before->kind &&
	       step->kind <= STEP_RATE && step->gap <= GAP_PAUSED;
}

/*
 * A run of like clicks becomes one, with the time of the first and the outcome of the last. A run
 * of plays keeps the first one's position, or what was played during the run would be lost.
 */
static void
merge_like_steps(Replay *replay, int64_t within_millis)
{
	Step *merged = replay->steps;

	for (size_t i = 1; i < replay->count; i++)
	{
		const Step *step = &replay->steps[i];

		host_check_cancel_at(i);
		if (continues_run(step, within_millis * MICROS_PER_MILLI))
		{
			merged->rate = step->rate;
			if (merged->kind != STEP_PLAY)
				merged->pos = step->pos;
			if (merged->kind == STEP_PAUSE || merged->kind == STEP_RATE)
				merged->reached = step->pos;
		}
		else if (++merged != step)
			*merged = *step;
	}
	if (replay->count > 0)
		replay->count = (size_t) (merged - replay->steps) + 1;
}

static void
shorten_if_overrun(Replay *replay, Step *step)
{
	int64_t needed = millis_for(step->reached - step[-1].pos, step[-1].rate);

	if (step->duration > 2 * needed + OVERRUN_MILLIS)
	{
		step->duration = needed;
		replay->repairs[REPAIR_SHORTENED_PLAY]++;
	}
}

/* Plays and pauses come in no order that the processor can predict, so only rare cases branch. */
static void
time_gaps(Replay *replay, int64_t pause_limit)
{
	for (size_t i = 1; i < replay->count; i++)
	{
		Step *step = &replay->steps[i];
		const Step *before = step - 1;
		bool played = step->gap == GAP_PLAYED;
		bool paused = step->gap == GAP_PAUSED;
		int64_t duration = elapsed_millis(before->resumed, step->at) * (played | paused);
		int32_t reached = (int32_t) max_i64(step->reached, (int64_t) before->pos * played);

		host_check_cancel_at(i);
		step->duration = duration;
		step->reached = reached;

		/* Every overrun passes this test, which spares the other steps a division by the rate. */
		if (content_in(duration * played, before->rate) > 2 * (int64_t) abs(reached - before->pos))
			shorten_if_overrun(replay, step);
		if (duration * paused > pause_limit)
		{
			step->duration = 0;
			step->gap = GAP_DISCOUNTED;
			replay->long_pauses++;
		}
	}
}

static Replay
denoised(Replay replay, int64_t merge_within, int64_t pause_limit)
{
	if (merge_within > 0)
		merge_like_steps(&replay, merge_within);
	time_gaps(&replay, pause_limit);
	return replay;
}

Replay
replay_merged(const Clickstream *stream)
{
	return denoised(trace_steps(stream), stream->settings.merge_within,
	                stream->settings.pause_limit);
}

Replay
replay_unmerged(const Clickstream *stream)
{
	return denoised(trace_steps(stream), 0, stream->settings.pause_limit);
}

void
replay_both(const Clickstream *stream, Replay *merged, Replay *unmerged)
{
	Replay traced = trace_steps(stream);
	Replay copy = traced;

	copy.steps = host_alloc(traced.count, sizeof(Step));
	copy_bytes(copy.steps, traced.steps, traced.count * sizeof(Step));
	*merged = denoised(copy, stream->settings.merge_within, stream->settings.pause_limit);
	*unmerged = denoised(traced, 0, stream->settings.pause_limit);
}

Quality
quality_of(const Clickstream *stream)
{
	Replay replay = replay_unmerged(stream);
	uint32_t *repairs = replay.repairs;
	Videos videos;

	clickstream_survey(stream, &videos);
	for (size_t i = repairs[REPAIR_UNTIMED]; i < stream->count; i++)
	{
		const Click *click = &stream->clicks[i];
		int32_t length = video_at(&videos, click->offset)->length;
		bool needs_position = click->action != ACTION_LOAD && !is_marker(click);

		host_check_cancel_at(i);
		repairs[REPAIR_UNKNOWN_POSITION] +=
			(needs_position && !position_known(click->pos)) || click->origin == BAD_POSITION;
		repairs[REPAIR_UNKNOWN_RATE] +=
			click->rate == BAD_RATE ||
			(click->action == ACTION_RATECHANGE && click->rate == NO_RATE);
		repairs[REPAIR_STALL] += click->action == ACTION_STALL;
		repairs[REPAIR_ERROR] += click->action == ACTION_ERROR;
		repairs[REPAIR_PAST_END] += position_known(length) && click->pos > length + SLACK_MILLIS;
	}

	Quality quality = {.clean = true};

	for (Repair repair = 0; repair < REPAIR_KINDS; repair++)
	{
		quality.counts[repair] = repairs[repair];
		quality.total += repairs[repair];
		quality.clean &= repair > REPAIR_ERROR || repairs[repair] == 0;
	}
	return quality;
}
