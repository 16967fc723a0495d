/* What a learner or a player did, under the names that platforms and players use for it. */
#ifndef BASE_ACTION_H
#define BASE_ACTION_H

#include "base/text.h"

/* Of an answer's score or a post's words, so that sums stay finite. */
#define MAX_AMOUNT 1e15

/* The playback actions are stored, and their order is that of clicks with the same time. */
typedef enum Action
{
	ACTION_LOAD,
	ACTION_HEARTBEAT,
	ACTION_PAUSE,
	ACTION_SEEK,
	ACTION_END,
	ACTION_RATECHANGE,
	ACTION_STALL,
	ACTION_ERROR,
	ACTION_PLAY,

	ACTION_ANSWER,
	ACTION_HINT,
	ACTION_POST,
	ACTION_REPLY,
	ACTION_SEARCH,
	ACTION_LOGIN,
	ACTION_VIEW,
	ACTION_OTHER /* known, and of no use to any analysis */
} Action;

static inline bool
action_is_playback(Action action)
{
	return action <= ACTION_PLAY;
}

static inline bool
action_is_writing(Action action)
{
	return action == ACTION_POST || action == ACTION_REPLY;
}

/* Whatever the case and the surrounding spaces. An unknown name is an error. */
Action action_parse(Text name);
const char *action_name(Action action);

#endif
