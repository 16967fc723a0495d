#include "course/gather.h"

#include <math.h>

#include "base/dictionary.h"

#define PREFETCHED_BYTES 1024

/* Unknown amounts are equal, and come first. */
static inline int
compare_amounts(double a, double b)
{
	return isnan(a) || isnan(b) ? (isnan(b) != 0) - (isnan(a) != 0) : (a > b) - (a < b);
}

static inline int
compare_deeds(const Deed *a, const Deed *b)
{
	if (a->at != b->at)
		return compare_i64(a->at, b->at);
	if (a->action != b->action)
		return compare_i64(a->action, b->action);
	if (a->id != b->id)
		return compare_i64(a->id, b->id);

	int order = compare_amounts(a->amount, b->amount);

	return order != 0 ? order : compare_amounts(a->max_score, b->max_score);
}

#define ST_SORT sort_deeds
#define ST_ELEMENT_TYPE Deed
#define ST_COMPARE(a, b) compare_deeds(a, b)
#include "base/sort.h"

/* One item's rows, as they came, which is often in order already. */
typedef struct Shelf
{
	Click *clicks;
	Deed *deeds;
	uint32_t click_count;
	uint32_t deed_count;
} Shelf;

/* The rows between two changes of item. */
typedef struct Run
{
	uint32_t item;
	uint32_t click_count;
	uint32_t deed_count;
} Run;

/* Pages are read long after they were written, and each lies far from the one before. */
static inline void
prefetch_page(const JournalPage *page)
{
	for (size_t line = 0; page != NULL && line < PREFETCHED_BYTES; line += CACHE_LINE_BYTES)
		__builtin_prefetch((const char *) page + line);
}

static Run *
list_runs(const Journal *journal, Dictionary *items)
{
	Run *runs = host_alloc_zeroed(journal->item_changes + 1, sizeof(Run));
	Run *run = runs;

	for (const JournalPage *page = journal->first; page != NULL; page = page->next)
	{
		const uint8_t *end = journal_page_end(journal, page);

		prefetch_page(page->next);
		host_check_cancel();
		for (const uint8_t *entry = page->entries; entry < end;)
			if (*entry == ENTRY_ITEM)
			{
				const ItemEntry *item = (const ItemEntry *) entry;

				(++run)->item = dictionary_add(items, (Text){item->name, item->length});
				entry += sizeof(ItemEntry) + item->length;
			}
			else if (action_is_playback(*entry))
			{
				run->click_count++;
				entry += sizeof(ClickEntry);
			}
			else
			{
				run->deed_count++;
				entry += sizeof(DeedEntry);
			}
		if (items->count > MAX_ITEMS)
			host_fail(FAULT_LIMIT, "Group the rows by learner.",
			          "an activity has more than %d items", MAX_ITEMS);
	}
	return runs + 1;
}

/* Empty shelves, by number of item, each with its share of the room for all the rows. */
static Shelf *
measure_shelves(const Journal *journal, const Run *runs, size_t items, Shelf room)
{
	Shelf *shelves = host_alloc_zeroed(items + 1, sizeof(Shelf));

	for (size_t i = 0; i < journal->item_changes; i++)
	{
		host_check_cancel_at(i);
		shelves[runs[i].item].click_count += runs[i].click_count;
		shelves[runs[i].item].deed_count += runs[i].deed_count;
	}
	for (size_t item = 0; item < items; item++)
	{
		Shelf needed = shelves[item];

		shelves[item] = room;
		room.clicks += needed.click_count;
		room.deeds += needed.deed_count;
	}
	return shelves;
}

static void
fill_shelves(const Journal *journal, const Run *runs, Shelf *shelves)
{
	Shelf *shelf = shelves;

	for (const JournalPage *page = journal->first; page != NULL; page = page->next)
	{
		const uint8_t *end = journal_page_end(journal, page);

		host_check_cancel();
		for (const uint8_t *entry = page->entries; entry < end;)
			if (*entry == ENTRY_ITEM)
			{
				shelf = &shelves[runs++->item];
				entry += sizeof(ItemEntry) + ((const ItemEntry *) entry)->length;
			}
			else if (action_is_playback(*entry))
			{
				const ClickEntry *click = (const ClickEntry *) entry;

				shelf->clicks[shelf->click_count++] = (Click){
					.at = click->at,
					.pos = click->pos,
					.origin = click->origin,
					.length = click->length,
					.rate = click->rate,
					.action = click->kind,
				};
				entry += sizeof(ClickEntry);
			}
			else
			{
				const DeedEntry *deed = (const DeedEntry *) entry;

				shelf->deeds[shelf->deed_count++] =
					(Deed){deed->at, deed->amount, deed->max_score, deed->kind, deed->id};
				entry += sizeof(DeedEntry);
			}
	}
}

static size_t
make_deeds_a_set(Deed *deeds, size_t count)
{
	size_t kept = 0;

	sort_deeds(deeds, count);
	for (size_t i = 0; i < count; i++)
	{
		host_check_cancel_at(i);
		if (kept == 0 || compare_deeds(&deeds[kept - 1], &deeds[i]) != 0)
			deeds[kept++] = deeds[i];
	}
	return kept;
}

static void
write_shelf(Writer *writer, Text name, Shelf shelf)
{
	CourseItem item = {.name = name, .deeds = shelf.deeds};
	Writer clicks = {0};

	item.deed_count = make_deeds_a_set(shelf.deeds, shelf.deed_count);
	if (shelf.click_count > 0)
	{
		Clickstream stream = clickstream_of(shelf.clicks, shelf.click_count, DEFAULT_SETTINGS);

		clicks = clickstream_write(&stream);
		item.clicks = writer_bytes(&clicks);
	}
	activity_write_item(writer, &item);
	if (clicks.bytes != NULL)
		host_free(clicks.bytes);
}

Writer
gather_activity(const Journal *journal)
{
	activity_check_rows((size_t) journal->clicks + journal->deeds);

	Dictionary items = {0};
	Labels names;
	Run *runs = list_runs(journal, &items);
	uint32_t *ranks = dictionary_sort(&items, &names);
	Shelf room = {.clicks = host_alloc(journal->clicks, sizeof(Click)),
	              .deeds = host_alloc(journal->deeds, sizeof(Deed))};

	for (size_t i = 0; i < journal->item_changes; i++)
	{
		host_check_cancel_at(i);
		runs[i].item = ranks[runs[i].item];
	}

	Shelf *shelves = measure_shelves(journal, runs, names.count, room);
	Writer writer = activity_start(names.count, journal->bytes / 2);

	fill_shelves(journal, runs, shelves);
	for (size_t rank = 0; rank < names.count; rank++)
	{
		host_check_cancel();
		write_shelf(&writer, names.names[rank], shelves[rank]);
	}
	host_free(room.clicks);
	host_free(room.deeds);
	return writer;
}

void
activity_validate(Bytes stored)
{
	Journal journal = {0};

	journal_add_activity(&journal, stored);

	Writer again = gather_activity(&journal);

	if (again.length != stored.length || memcmp(again.bytes, stored.start, stored.length) != 0)
		reader_fail(&(Reader){.format = &activity_format}, "its rows are not in stored form");
}
