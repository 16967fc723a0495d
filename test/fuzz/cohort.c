/* A stored cohort: whatever is valid survives a merge unchanged, and can be evaluated. */
#include "harness/fuzz.h"

#include "attempt/scorecard.h"
#include "attempt/viewers.h"
#include "harness/sample_cohort.h"

/* The search takes time in proportion to the video's length, which would starve the fuzzer. */
#define QUICK_VIDEO 200000

void
fuzz_make_seeds(void)
{
	fuzz_seed(sample_cohort());
}

void
fuzz_input(Bytes input)
{
	Cohort cohort = cohort_validate(input);
	Gatherer *gatherer = gatherer_open();
	bool quick = cohort.count > 0 && viewers_of(cohort_quiz(&cohort, 0)).furthest < QUICK_VIDEO &&
	             cohort_quiz_count(&cohort) <= 2;
	Scorecard cards[CFA_KINDS] = {0};
	Protocol protocol = {
		.cohort = &cohort,
		.options = sample_options,
		.kinds = BASELINE_KINDS | COURSE_KINDS | (quick ? VIDEO_KINDS : 0),
		.part_width = 100 * SAMPLE_PART_WIDTH,
		.report = scorecards_add,
		.listener = cards,
	};

	fuzz_accepted();
	gather_cohort(gatherer, &cohort);

	Writer merged = gatherer_write(gatherer);

	CHECK(same_bytes(writer_bytes(&merged), input));
	protocol.options.rule = input.start[FORMAT_HEADER_BYTES] & 1 ? RULE_PAPER : RULE_THRESHOLD;
	protocol.options.smoothing = input.start[FORMAT_HEADER_BYTES] & 2 ? 0 : 1;
	protocol_run(&protocol);
	for (CfaKind kind = 0; kind < CFA_KINDS; kind++)
		CHECK(cards[kind].trials == 0 || running_mean(cards[kind].figures[FIGURE_BRIER]) <= 1);
}
