/* Visit, transition and dwell totals along a video. They add up, so models merge exactly. */
#ifndef POSITION_MODEL_H
#define POSITION_MODEL_H

#include "position/visits.h"

#define MAX_MODEL_BINS 1000000

typedef struct BinTotals
{
	int64_t left_by[MOVE_KINDS + 1]; /* visits, by the move that ended them */
	int64_t dwell;                   /* microseconds */
} BinTotals;

typedef struct PositionModel
{
	Width width;
	size_t count; /* up to the last bin visited */
	size_t capacity;
	BinTotals *bins;
} PositionModel;

extern const Format position_model_format;

PositionModel position_model_open(Width width);

/* Give it the merged replay. */
void position_model_add(PositionModel *model, const Replay *replay);
void position_model_merge(PositionModel *into, const PositionModel *from);

PositionModel position_model_read(Bytes bytes);
Writer position_model_write(const PositionModel *model);

static inline int64_t
bin_visits(const BinTotals *bin)
{
	int64_t visits = 0;

	for (Move move = 0; move <= MOVE_NONE; move++)
		visits += bin->left_by[move];
	return visits;
}

#endif
