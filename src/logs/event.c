#include "logs/event.h"

#include "base/labels.h"
#include "replay/click.h"

/* Well within what a b-tree entry holds, so that no id stops a load into an indexed table. */
#define MAX_ID_BYTES 1000

void
event_set_score(LogEvent *event, double score, double max_score)
{
	event->score = score;
	event->max_score = max_score;
	if (event->verdict == VERDICT_UNKNOWN && max_score > 0 && !isnan(score))
		event->verdict = score >= max_score ? VERDICT_RIGHT : VERDICT_WRONG;
}

static inline double
valid_or_none(double value, bool is_valid)
{
	return is_valid ? value : NAN;
}

static inline double
count_or_none(double count, double least)
{
	return valid_or_none(count, count >= least && count <= PG_INT32_MAX);
}

/* An offset can take a time out of the years that the aggregates accept. */
static inline bool
has_time(const LogEvent *event)
{
	return event->at != UNREAD_TIME && time_in_range(event->at);
}

static void
emit_sound_values(const EventSink *sink, LogEvent event)
{
	event.at = has_time(&event) ? event.at : UNREAD_TIME;
	event.pos = valid_or_none(event.pos, event.pos >= 0);
	event.from_pos = valid_or_none(event.from_pos, event.from_pos >= 0);
	event.rate = valid_or_none(event.rate, event.rate > 0);
	event.video_length = valid_or_none(event.video_length, event.video_length > 0);
	event.score = valid_or_none(event.score, isfinite(event.score));
	event.max_score = valid_or_none(event.max_score, isfinite(event.max_score));
	event.attempt = count_or_none(event.attempt, 1);
	event.words = count_or_none(event.words, 0);
	sink->take(sink->caller, &event);
}

/* activity_agg refuses such a score, and one line must not stop a whole load. */
static inline bool
is_vast(double score)
{
	return isfinite(score) && fabs(score) > MAX_AMOUNT;
}

static const char *
what_is_lacking(const LogEvent *event)
{
	if (event->id.length > MAX_ID_BYTES || event->voids.length > MAX_ID_BYTES)
		return psprintf("event id is longer than %d bytes", MAX_ID_BYTES);
	if (event->action == NO_ACTION)
		return event->voids.length > 0 ? NULL : "voiding statement names no statement";

	const char *action = action_name(event->action);

	if (event->written_at.length == 0)
		return psprintf("%s has no time", action);
	if (!has_time(event))
		return psprintf("%s has an invalid time: \"%s\"", action,
		                host_excerpt(event->written_at.start, event->written_at.length));
	if (event->learner.length == 0)
		return psprintf("%s has no learner", action);
	if (event->item.length == 0 &&
	    (action_is_playback(event->action) || event->action == ACTION_ANSWER))
		return psprintf("%s has no item", action);
	if (event->learner.length > MAX_LABEL_BYTES || event->item.length > MAX_LABEL_BYTES)
		return psprintf("learner or item is longer than %d bytes", MAX_LABEL_BYTES);
	if (is_vast(event->score) || is_vast(event->max_score))
		return "a score is beyond " CppAsString2(MAX_AMOUNT);
	if (isfinite(event->max_score) && event->max_score < 0)
		return "a maximum score is negative";
	return NULL;
}

void
event_emit(const EventSink *sink, const LogEvent *event)
{
	const char *problem = event->problem ? event->problem : what_is_lacking(event);

	if (likely(problem == NULL))
	{
		emit_sound_values(sink, *event);
		return;
	}

	/* It keeps no id, which would shut out a sound copy of the event that comes later. */
	LogEvent traces = event_of(NO_ACTION);

	traces.learner = event->learner;
	traces.course = event->course;
	traces.item = event->item;
	traces.at = event->at;
	traces.problem = problem;
	emit_sound_values(sink, traces);
}

void
problem_emit(const EventSink *sink, const char *problem)
{
	LogEvent event = event_of(NO_ACTION);

	event.problem = problem;
	emit_sound_values(sink, event);
}
