/* A stored clickstream: whatever is accepted must replay safely, with nothing negative. */
#include "harness/fuzz.h"

#include "position/visits.h"
#include "replay/summary.h"

void
fuzz_make_seeds(void)
{
	for (int stride = 1; stride < 40; stride++)
	{
		Click clicks[12];

		for (int i = 0; i < (int) COUNT_OF(clicks); i++)
		{
			clicks[i] = (Click){
				.at = (int64_t) i * stride * 150 * MICROS_PER_MILLI,
				.action = (uint8_t) (i % 4 == stride % 5 ? ACTION_HEARTBEAT : i * stride % 9),
				.pos = i * stride * (i % 3 == 2 ? 4000 : 150),
				.origin = stride % 2 ? i * 1000 : NO_POSITION,
				.length = stride % 3 ? 60000 : NO_POSITION,
				.offset = stride % 7 == 0 && i > 5 ? 60000 : 0,
				.rate = (uint16_t) (i * stride % 4 * 500),
			};
			click_tidy(&clicks[i]);
		}

		Clickstream stream = clickstream_of(clicks, COUNT_OF(clicks), DEFAULT_SETTINGS);
		Writer writer = clickstream_write(&stream);

		fuzz_seed(writer_bytes(&writer));
	}
}

static void
check_replay(const Replay *replay, bool has_several_videos)
{
	Visits visits = visits_of(replay, 100000 * MICROS_PER_SECOND, true);
	int64_t clock = 0;

	for (size_t i = 0; i < replay->count; i++)
	{
		const Step *step = &replay->steps[i];

		CHECK(step->pos >= 0 && step->reached >= 0 && step->duration >= 0);
		CHECK(i > 0 || step->gap == GAP_BREAK);

		/* A play is kept whole, so time may go back from one video to the next. */
		CHECK(i == 0 || step->at >= step[-1].resumed ||
		      (has_several_videos && step->gap == GAP_BREAK));
		CHECK(step->gap != GAP_PLAYED || step->reached >= step[-1].pos);
		clock += step->duration * MICROS_PER_MILLI;
	}
	for (size_t i = 0; i < visits.count; i++)
	{
		CHECK(visits.dwell[i] >= 0);
		clock -= visits.dwell[i];
	}
	CHECK(clock == 0);
}

void
fuzz_input(Bytes input)
{
	/* Most mutations are not in stored form, and are worth replaying once put into it. */
	Clickstream stream = clickstream_read(input);

	for (size_t i = 0; i < stream.count; i++)
		click_tidy(&stream.clicks[i]);
	stream = clickstream_of(stream.clicks, stream.count, stream.settings);
	fuzz_accepted();

	Clickstream twice = clickstream_merge(&stream, &stream);
	Writer written = clickstream_write(&stream);
	Writer again = clickstream_write(&twice);
	Summary summary = summary_of(&stream);
	Replay merged;
	Replay unmerged;
	Videos videos;

	clickstream_validate(writer_bytes(&written));
	CHECK(same_bytes(writer_bytes(&written), writer_bytes(&again)));
	CHECK(summary.content_distinct <= summary.content_played && !(summary.coverage > 1));
	replay_both(&stream, &merged, &unmerged);
	clickstream_survey(&stream, &videos);
	check_replay(&merged, videos.count > 1);
	check_replay(&unmerged, videos.count > 1);
}
