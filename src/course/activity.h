/*
 * All that one learner did, by item: a clickstream for the playback, and deeds for the rest.
 *
 * Like a clickstream it is a sorted set, so the same rows give the same bytes however they were
 * ordered, repeated or merged.
 */
#ifndef COURSE_ACTIVITY_H
#define COURSE_ACTIVITY_H

#include "replay/clickstream.h"

#define MAX_ACTIVITY_ROWS 10000000
#define MAX_ITEMS 1000000

typedef struct Deed
{
	int64_t at;       /* or NO_TIME */
	double amount;    /* an answer's score, or the words of a post or reply; NaN if unknown */
	double max_score; /* NaN if unknown */
	uint8_t action;
	uint32_t id; /* a checksum of the platform's id, to tell like deeds apart; or 0 */
} Deed;

typedef struct CourseItem
{
	Text name;    /* in UTF-8; empty for the rows that name no item */
	Bytes clicks; /* a stored clickstream, or empty */
	Deed *deeds;  /* in time order */
	size_t deed_count;
} CourseItem;

/* Reads a stored activity an item at a time, in order of name. */
typedef struct ActivityReader
{
	Reader reader;
	size_t items_left;
	size_t deed_capacity;
	CourseItem item;
} ActivityReader;

extern const Format activity_format;

/* Checks the numbers that the action uses, and drops the others. NaN stands for NULL. */
Deed deed_of(int64_t at, Action action, double score, double max_score, double words);

void activity_check_rows(size_t rows);

Writer activity_start(size_t items, size_t expected_bytes);
void activity_write_item(Writer *writer, const CourseItem *item);

ActivityReader activity_open(Bytes bytes);

/* NULL after the last. An item is valid until the next, and points into the bytes. */
const CourseItem *activity_next(ActivityReader *activity);

#endif
