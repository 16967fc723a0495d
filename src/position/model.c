#include "position/model.h"

#include <string.h>

/* No log reaches this, and a bin's counts can then be summed without overflow. */
#define MAX_COUNT (INT64_C(1) << 56)

const Format position_model_format = {"position_model", 'p', 1};

PositionModel
position_model_open(Width width)
{
	return (PositionModel){width, 0, 1, host_alloc_zeroed(1, sizeof(BinTotals))};
}

static inline void
extend(PositionModel *model, size_t count)
{
	if (count <= model->count)
		return;
	if (count > MAX_MODEL_BINS)
		host_fail(FAULT_LIMIT, "Use a larger width.",
		          "a width of %g seconds gives %zu bins, and the limit is %d",
		          micros_to_seconds(model->width), count, MAX_MODEL_BINS);
	if (count > model->capacity)
	{
		model->capacity = count > 2 * model->capacity ? count : 2 * model->capacity;
		model->bins = host_resize(model->bins, model->capacity, sizeof(BinTotals));
	}
	for (; model->count < count; model->count++)
	{
		host_check_cancel_at(model->count);
		model->bins[model->count] = (BinTotals){0};
	}
}

static inline void
add_dwell(BinTotals *bin, int64_t dwell)
{
	if (__builtin_add_overflow(bin->dwell, dwell, &bin->dwell))
		host_fail(FAULT_OUT_OF_RANGE, NULL, "the time spent in one bin is over %g seconds",
		          micros_to_seconds(INT64_MAX));
}

void
position_model_add(PositionModel *model, const Replay *replay)
{
	if (replay->count == 0)
		return;

	/* Before the visits are listed, so that too fine a width is refused at no cost. */
	extend(model, (size_t) bin_of(furthest_position(replay), model->width) + 1);

	Visits visits = visits_of(replay, model->width, true);
	BinTotals *bins = model->bins;

	for (size_t i = 0; i < visits.count; i++)
	{
		BinTotals *bin = &bins[visits.bins[i]];

		host_check_cancel_at(i);
		bin->left_by[move_after(&visits, i)]++;
		add_dwell(bin, visits.dwell[i]);
	}
	host_free(visits.bins);
	host_free(visits.dwell);
}

void
position_model_merge(PositionModel *into, const PositionModel *from)
{
	width_check_same(into->width, from->width);
	extend(into, from->count);
	for (size_t bin = 0; bin < from->count; bin++)
	{
		for (Move move = 0; move <= MOVE_NONE; move++)
			into->bins[bin].left_by[move] += from->bins[bin].left_by[move];
		add_dwell(&into->bins[bin], from->bins[bin].dwell);
	}
}

PositionModel
position_model_read(Bytes bytes)
{
	Reader reader = reader_open(&position_model_format, bytes);
	PositionModel model = position_model_open((Width) read_unsigned(&reader, MAX_WIDTH));

	if (model.width < MIN_WIDTH)
		reader_fail(&reader, "its width is too small");
	extend(&model, read_count(&reader, MAX_MODEL_BINS, sizeof(BinTotals) / sizeof(int64_t)));
	for (size_t bin = 0; bin < model.count; bin++)
	{
		host_check_cancel_at(bin);
		for (Move move = 0; move <= MOVE_NONE; move++)
			model.bins[bin].left_by[move] = (int64_t) read_unsigned(&reader, MAX_COUNT);
		model.bins[bin].dwell = (int64_t) read_unsigned(&reader, INT64_MAX);
	}
	reader_close(&reader);
	return model;
}

Writer
position_model_write(const PositionModel *model)
{
	Writer writer = writer_open(&position_model_format, 16 * (model->count + 1));

	write_unsigned(&writer, (uint64_t) model->width);
	write_unsigned(&writer, model->count);
	for (size_t bin = 0; bin < model->count; bin++)
	{
		host_check_cancel_at(bin);
		for (Move move = 0; move <= MOVE_NONE; move++)
			write_unsigned(&writer, (uint64_t) model->bins[bin].left_by[move]);
		write_unsigned(&writer, (uint64_t) model->bins[bin].dwell);
	}
	return writer;
}
