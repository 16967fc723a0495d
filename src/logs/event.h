/* One learning_event, as a reader fills it in. */
#ifndef LOGS_EVENT_H
#define LOGS_EVENT_H

#include "base/action.h"
#include "logs/times.h"
#include "logs/values.h"

#include <math.h>

/* Of a line that isn't used, a problem, or a voiding statement. */
#define NO_ACTION ((Action) (ACTION_OTHER + 1))

/* Empty text, NaN and NO_ACTION become NULL. */
typedef struct LogEvent
{
	Text learner;
	Text course;
	Text item;
	Text written_at; /* as the log has it */
	TimestampTz at;
	Action action;
	double pos;
	double from_pos;
	double rate;
	double video_length;
	double score;
	double max_score;
	Verdict verdict;
	double attempt;
	const char *problem;
	double words;
	Text session;
	Text id;
	Text voids;
} LogEvent;

static inline LogEvent
event_of(Action action)
{
	return (LogEvent){.action = action,
	                  .at = UNREAD_TIME,
	                  .pos = NAN,
	                  .from_pos = NAN,
	                  .rate = NAN,
	                  .video_length = NAN,
	                  .score = NAN,
	                  .max_score = NAN,
	                  .attempt = NAN,
	                  .words = NAN};
}

static inline void
event_set_time(LogEvent *event, Json time)
{
	event->written_at = json_text(time);
	event->at = machine_time(event->written_at);
}

/* Sets the score, and from it a verdict that the log didn't give: right means full marks. */
void event_set_score(LogEvent *event, double score, double max_score);

/* Where events go. In those that it is given, every value is sound, or else NaN or UNREAD_TIME. */
typedef struct EventSink
{
	void (*take)(void *caller, const LogEvent *event);
	void *caller;
} EventSink;

/* Gives the event, or a problem if it lacks what its action needs. */
void event_emit(const EventSink *sink, const LogEvent *event);

void problem_emit(const EventSink *sink, const char *problem);

#endif
