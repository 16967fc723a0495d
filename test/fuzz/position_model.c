/* A stored position model: whatever is accepted round-trips, and gives no NaN likelihood. */
#include "harness/fuzz.h"

#include <math.h>

#include "position/likelihood.h"

static int32_t bins[] = {0, 1, 1, 4, 2, 3, 90};
static int64_t dwell[] = {5000000, 0, 70000, 1, 15000000, 0, 3};

void
fuzz_make_seeds(void)
{
	Click clicks[] = {
		{.at = 0, .action = ACTION_PLAY, .pos = 0},
		{.at = 20000000, .action = ACTION_PAUSE, .pos = 20000},
		{.at = 30000000, .action = ACTION_SEEK, .origin = 20000, .pos = 1350000},
		{.at = 40000000, .action = ACTION_SEEK, .origin = 1350000, .pos = 31000},
	};

	for (size_t count = 0; count <= COUNT_OF(clicks); count++)
	{
		PositionModel model = position_model_open(15 * MICROS_PER_SECOND);
		Replay replay = replay_merged(&(Clickstream){DEFAULT_SETTINGS, clicks, count});

		position_model_add(&model, &replay);

		Writer writer = position_model_write(&model);

		fuzz_seed(writer_bytes(&writer));
	}
}

void
fuzz_input(Bytes input)
{
	PositionModel model = position_model_read(input);

	fuzz_accepted();

	Writer again = position_model_write(&model);
	BinScore *scores = host_alloc(model.count + 1, sizeof(BinScore));
	Visits visits = {.bins = bins, .dwell = dwell, .count = COUNT_OF(bins)};

	CHECK(same_bytes(input, writer_bytes(&again)));
	for (Likelihood likelihood = 0; likelihood <= LIKELIHOOD_DWELL; likelihood++)
	{
		score_bins(&model, likelihood, 0, scores);
		CHECK(log_likelihood(scores, model.count, &visits) < INFINITY);
		score_bins(&model, likelihood, 1, scores);
		CHECK(isfinite(log_likelihood(scores, model.count, &visits)));
	}
}
