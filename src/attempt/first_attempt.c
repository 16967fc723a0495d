#include "attempt/first_attempt.h"

#include <math.h>

#include "base/numbers.h"
#include "base/room.h"

#define SAME_SUBMISSION_MICROS MICROS_PER_SECOND

/* Copies of a row come within moments, and a reset by staff takes longer than this. */
#define SAME_NUMBER_MICROS (MICROS_PER_SECOND * 60 * 10)

#define MAX_TRIES 10000000
#define LEAST_ANSWER_BYTES 19

static const Format answers_format = {"first attempt state", 'G', 1};

static inline int
compare_answers(const LoggedAnswer *a, const LoggedAnswer *b)
{
	return a->at != b->at ? compare_i64(a->at, b->at) : compare_i64(a->number, b->number);
}

#define ST_SORT sort_answers
#define ST_ELEMENT_TYPE LoggedAnswer
#define ST_COMPARE(a, b) compare_answers(a, b)
#include "base/sort.h"

Answers *
answers_create(void)
{
	Answers *answers = host_alloc(1, sizeof(Answers));

	*answers = (Answers){host_alloc(2, sizeof(LoggedAnswer)), 0, 2};
	return answers;
}

void
answers_add(Answers *answers, LoggedAnswer answer)
{
	if (answers->count == MAX_TRIES)
		host_fail(FAULT_LIMIT, "Group by learner, course and item.",
		          "one group has more than %d answers", MAX_TRIES);
	answers->rows =
		with_room(answers->rows, &answers->capacity, answers->count + 1, sizeof(LoggedAnswer));
	answers->rows[answers->count++] = answer;
}

void
answers_merge(Answers *into, const Answers *from)
{
	for (size_t i = 0; i < from->count; i++)
	{
		host_check_cancel_at(i);
		answers_add(into, from->rows[i]);
	}
}

Writer
answers_write(const Answers *answers)
{
	Writer writer = writer_open(&answers_format, answers->count * sizeof(LoggedAnswer));

	write_unsigned(&writer, answers->count);
	for (size_t i = 0; i < answers->count; i++)
	{
		const LoggedAnswer *answer = &answers->rows[i];

		host_check_cancel_at(i);
		write_unsigned(&writer, (uint64_t) answer->at);
		write_doubles(&writer, &answer->score, 1);
		write_doubles(&writer, &answer->max_score, 1);
		write_unsigned(&writer, answer->number);
		write_unsigned(&writer, answer->mark);
	}
	return writer;
}

Answers *
answers_read(Bytes bytes)
{
	Reader reader = reader_open(&answers_format, bytes);
	Answers *answers = answers_create();
	size_t count = read_count(&reader, MAX_TRIES, LEAST_ANSWER_BYTES);

	for (size_t i = 0; i < count; i++)
	{
		LoggedAnswer answer = {.at = (int64_t) read_unsigned(&reader, UINT64_MAX)};

		host_check_cancel_at(i);
		read_doubles(&reader, &answer.score, 1);
		read_doubles(&reader, &answer.max_score, 1);
		answer.number = (uint32_t) read_unsigned(&reader, UINT32_MAX);
		answer.mark = (Mark) read_unsigned(&reader, MARK_UNKNOWN);
		answers_add(answers, answer);
	}
	reader_close(&reader);
	return answers;
}

static bool
is_within(const LoggedAnswer *earlier, const LoggedAnswer *later, uint64_t micros)
{
	return (uint64_t) later->at - (uint64_t) earlier->at < micros;
}

static bool
continues(const LoggedAnswer *submission, const LoggedAnswer *row)
{
	if (submission->number > 0 && row->number > 0)
		return submission->number == row->number && is_within(submission, row, SAME_NUMBER_MICROS);
	return is_within(submission, row, SAME_SUBMISSION_MICROS);
}

static double
known_or_least(double value)
{
	return isnan(value) ? -INFINITY : value;
}

/* The row for a whole problem is out of more than a part's. Of two that disagree, the lower counts.
 */
static bool
has_better_claim(const LoggedAnswer *row, const LoggedAnswer *submission)
{
	if (isnan(row->score) != isnan(submission->score))
		return isnan(submission->score);
	if (known_or_least(row->max_score) != known_or_least(submission->max_score))
		return known_or_least(row->max_score) > known_or_least(submission->max_score);
	return row->score < submission->score;
}

static void
absorb(LoggedAnswer *submission, const LoggedAnswer *row)
{
	if (submission->number == 0)
		submission->number = row->number;

	/* A number that comes again a little later is a copy or a regrade: the first result stands. */
	if (!is_within(submission, row, SAME_SUBMISSION_MICROS))
		return;
	if (row->mark < submission->mark)
		submission->mark = row->mark;
	if (has_better_claim(row, submission))
	{
		submission->score = row->score;
		submission->max_score = row->max_score;
	}
}

FirstAttempt
first_attempt(Answers *answers)
{
	FirstAttempt result = {.best = MARK_UNKNOWN};

	sort_answers(answers->rows, answers->count);
	for (size_t i = 0; i < answers->count;)
	{
		LoggedAnswer submission = answers->rows[i];

		for (; i < answers->count && continues(&submission, &answers->rows[i]); i++)
		{
			host_check_cancel_at(i);
			absorb(&submission, &answers->rows[i]);
		}
		if (result.attempts++ == 0)
			result.first = submission;
		if (result.best == MARK_UNKNOWN || submission.mark == MARK_RIGHT)
			result.best = submission.mark;
	}
	result.is_seen = result.first.number <= 1;
	return result;
}
