/* One row of a player's log, in integer units: milliseconds of video and thousandths of a rate. */
#ifndef REPLAY_CLICK_H
#define REPLAY_CLICK_H

#include "base/action.h"
#include "base/numbers.h"

/* Years 1 to 9999, within which no difference of two times overflows. */
#define EARLIEST_TIME (INT64_C(-63082281600) * MICROS_PER_SECOND)
#define LATEST_TIME (INT64_C(252455616000) * MICROS_PER_SECOND)
#define NO_TIME INT64_MIN

/* A position plus a video's offset fits 31 bits. */
#define MAX_POSITION_SECONDS 1000000
#define MAX_POSITION (MAX_POSITION_SECONDS * 1000)
#define NO_POSITION (-2)
#define BAD_POSITION (-1)

#define NORMAL_RATE 1000
#define MIN_RATE 10
#define MAX_RATE 64000
#define NO_RATE 0
#define BAD_RATE UINT16_MAX

typedef struct Click
{
	int64_t at;
	int32_t pos;
	int32_t origin;    /* of a seek */
	int32_t length;    /* of the video, or NO_POSITION */
	int32_t offset;    /* of the video in a chain, which also tells the videos apart */
	int32_t witnessed; /* how far heartbeats show the play before it got; never stored */
	uint16_t rate;
	uint8_t action;
} Click;

static inline bool
time_in_range(int64_t at)
{
	return at >= EARLIEST_TIME && at <= LATEST_TIME;
}

static inline bool
position_known(int32_t pos)
{
	return pos >= 0;
}

static inline bool
rate_known(uint16_t rate)
{
	return rate != NO_RATE && rate != BAD_RATE;
}

static inline int32_t
position_from_seconds(double seconds)
{
	return seconds >= 0 && seconds <= MAX_POSITION_SECONDS ? (int32_t) (seconds * 1000 + 0.5)
	                                                       : BAD_POSITION;
}

static inline uint16_t
rate_from_factor(double factor)
{
	double rate = factor * NORMAL_RATE;

	/* NOLINTNEXTLINE(bugprone-incorrect-roundings): it is positive, and lround costs a call */
	return rate >= MIN_RATE && rate <= MAX_RATE ? (uint16_t) (rate + 0.5) : BAD_RATE;
}

/* Clears what carries no information, so that rows that say the same become the same click. */
static inline void
click_tidy(Click *click)
{
	if (click->action != ACTION_SEEK || click->origin == click->pos)
		click->origin = NO_POSITION;
	if (click->length <= 0)
		click->length = NO_POSITION;
}

/* Where the click says the player was just before it. */
static inline int32_t
click_arrival(const Click *click)
{
	return click->action == ACTION_SEEK ? click->origin : click->pos;
}

#endif
