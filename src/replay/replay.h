/*
 * The one replay of a clickstream. It works out what the player did between the clicks, repairing
 * what the log got wrong. Events, symbols, positions and watch time are all read off its steps.
 */
#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include "replay/clickstream.h"

typedef enum StepKind
{
	STEP_PLAY,
	STEP_PAUSE,
	STEP_SEEK, /* also a whole drag */
	STEP_RATE,
	STEP_JUMP, /* an inferred skip, just before the click that shows it */
	STEP_MARK  /* a seek or a rate change to a value that the log lacks */
} StepKind;

/* What came between a step and the one before it. */
typedef enum Gap
{
	GAP_PLAYED,
	GAP_PAUSED,
	GAP_DISCOUNTED, /* too long to believe */
	GAP_INSTANT,    /* after a jump */
	GAP_BREAK       /* the first step, a load, another video, or a lost position */
} Gap;

/* Positions are milliseconds along the chain's axis. A gap starts at the `pos` of the step before.
 */
typedef struct Step
{
	int64_t at;
	int64_t resumed;  /* when the next gap starts: later than `at` only for a drag */
	int64_t duration; /* of the gap before, in milliseconds; 0 unless played or paused */
	int32_t reached;  /* at the end of the gap before, which never runs backward */
	int32_t pos;      /* after the step */
	uint16_t rate;    /* after the step */
	uint8_t kind;
	uint8_t gap;
} Step;

/* In the order of clickstream_quality's columns. The paper's filter looks at the first five. */
typedef enum Repair
{
	REPAIR_UNTIMED,
	REPAIR_UNKNOWN_POSITION,
	REPAIR_UNKNOWN_RATE,
	REPAIR_STALL,
	REPAIR_ERROR,
	REPAIR_PAST_END,
	REPAIR_ECHO,
	REPAIR_FLOOD,
	REPAIR_RESTATED_RATE,
	REPAIR_DRAG,
	REPAIR_INFERRED_SKIP,
	REPAIR_RESTART,
	REPAIR_SHORTENED_PLAY,
	REPAIR_DISCOUNTED_PLAY,
	REPAIR_UNCLOSED_PLAY,
	REPAIR_IMPLIED_CLICK,
	REPAIR_KINDS
} Repair;

typedef struct Replay
{
	Step *steps; /* in time order, except from one video of a chain to another */
	size_t count;
	int32_t length; /* of the video or chain, or NO_POSITION */
	bool started;   /* whether anything was ever played, closed or not */
	uint32_t long_pauses;
	uint32_t repairs[REPAIR_KINDS]; /* those that the replay made; quality_of has them all */
} Replay;

/* With like clicks merged as in the paper: for events, symbols, positions and dwell. */
Replay replay_merged(const Clickstream *stream);

/* For watch time, coverage and the count of repairs. */
Replay replay_unmerged(const Clickstream *stream);

/* The two, for less than the cost of each alone. */
void replay_both(const Clickstream *stream, Replay *merged, Replay *unmerged);

typedef struct Quality
{
	bool clean; /* whether the paper's filter would have kept the viewing */
	int64_t total;
	int64_t counts[REPAIR_KINDS];
} Quality;

Quality quality_of(const Clickstream *stream);

#endif
