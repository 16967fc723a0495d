#include "attempt/gather.h"

#include "base/dictionary.h"

/* The cohort's ids are in the dictionaries, and nothing is sorted yet. */
struct Gatherer
{
	Cohort cohort;
	size_t capacity;
	size_t click_bytes;
	Dictionary learners;
	Dictionary quizzes;
};

#define ST_SORT sort_answers
#define ST_ELEMENT_TYPE Answer
#define ST_COMPARE(a, b) answer_compare(a, b)
#include "base/sort.h"

Gatherer *
gatherer_open(void)
{
	Gatherer *gatherer = host_alloc_zeroed(1, sizeof(Gatherer));

	gatherer->capacity = 4;
	gatherer->cohort.answers = host_alloc(gatherer->capacity, sizeof(Answer));
	return gatherer;
}

Bytes
clicks_until(Bytes clicks, int64_t at)
{
	Clickstream stream = clickstream_read(clicks);
	size_t logged = stream.count;

	clickstream_cut(&stream, at);
	if (stream.count == 0 || stream.clicks[stream.count - 1].at == NO_TIME)
		return (Bytes){NULL, 0};
	if (stream.count == logged)
		return clicks;

	Writer writer = clickstream_write(&stream);

	return writer_bytes(&writer);
}

void
gather_answer(Gatherer *gatherer, Answer answer, const Text *learner, const Text *quiz)
{
	Cohort *cohort = &gatherer->cohort;
	size_t length = answer.clicks.length;

	if (cohort->count == MAX_ANSWERS || gatherer->click_bytes + length > MAX_STORED_BYTES)
		host_fail(FAULT_LIMIT, "Group by quiz, or take a sample of the learners.",
		          "cohort has %zu answers and %zu bytes of clicks, and the limits are %d and %zu",
		          cohort->count + 1, gatherer->click_bytes + length, MAX_ANSWERS, MAX_STORED_BYTES);
	if (cohort->count == gatherer->capacity)
	{
		gatherer->capacity *= 2;
		cohort->answers = host_resize(cohort->answers, gatherer->capacity, sizeof(Answer));
	}
	if (length > 0)
		answer.clicks.start = copy_of(answer.clicks.start, length);
	answer.learner = dictionary_add_id(&gatherer->learners, learner);
	answer.quiz = dictionary_add_id(&gatherer->quizzes, quiz);
	gatherer->click_bytes += length;
	cohort->answers[cohort->count++] = answer;
}

void
gather_omission(Gatherer *gatherer, Omission kind, int64_t rows)
{
	int64_t *omitted = &gatherer->cohort.omitted[kind];

	*omitted = min_i64(*omitted + rows, MAX_OMITTED);
}

void
gather_cohort(Gatherer *gatherer, const Cohort *cohort)
{
	for (Omission kind = 0; kind < OMISSION_KINDS; kind++)
		gather_omission(gatherer, kind, cohort->omitted[kind]);
	for (const Answer *answer = cohort->answers; answer < cohort->answers + cohort->count; answer++)
	{
		host_check_cancel();
		gather_answer(gatherer, *answer, id_name(&cohort->learners, answer->learner),
		              id_name(&cohort->quizzes, answer->quiz));
	}
}

void
gather_gatherer(Gatherer *gatherer, const Gatherer *other)
{
	Cohort cohort = other->cohort;

	cohort.learners = dictionary_unsorted(&other->learners);
	cohort.quizzes = dictionary_unsorted(&other->quizzes);
	gather_cohort(gatherer, &cohort);
}

static void
drop_later_attempts(Cohort *cohort)
{
	int64_t *omitted = &cohort->omitted[OMITTED_LATER_ATTEMPT];
	size_t kept = 0;

	for (size_t i = 0; i < cohort->count; i++)
	{
		host_check_cancel_at(i);
		if (kept == 0 || !answer_repeats(&cohort->answers[kept - 1], &cohort->answers[i]))
			cohort->answers[kept++] = cohort->answers[i];
	}
	*omitted = min_i64(*omitted + (int64_t) (cohort->count - kept), MAX_OMITTED);
	cohort->count = kept;
}

Writer
gatherer_write(const Gatherer *gatherer)
{
	Cohort cohort = gatherer->cohort;
	const uint32_t *learner_ranks = dictionary_sort(&gatherer->learners, &cohort.learners);
	const uint32_t *quiz_ranks = dictionary_sort(&gatherer->quizzes, &cohort.quizzes);

	cohort.answers = host_alloc(cohort.count, sizeof(Answer));
	for (size_t i = 0; i < cohort.count; i++)
	{
		Answer answer = gatherer->cohort.answers[i];

		host_check_cancel_at(i);
		if (answer.learner != NO_ID)
			answer.learner = learner_ranks[answer.learner];
		if (answer.quiz != NO_ID)
			answer.quiz = quiz_ranks[answer.quiz];
		cohort.answers[i] = answer;
	}
	sort_answers(cohort.answers, cohort.count);
	drop_later_attempts(&cohort);

	Writer writer = cohort_write(&cohort);

	host_free(cohort.answers);
	return writer;
}
