/* The pictures of an array of numbers and one of their groups or labels. */
#include "pg/plot.h"

#include "utils/array.h"
#include "utils/typcache.h"

#include "base/dictionary.h"
#include "base/numbers.h"
#include "pg/id.h"

#define MAX_GROUPS 10000

/* The group of a value whose group is null, or that has none. The others follow it. */
#define NULL_GROUP 0

typedef struct Member
{
	Datum id;
	Series group;
} Member;

/* The groups of some ids that are passed by value, which saves hashing the few that recur. */
#define RECENT_IDS 16

typedef struct Grouping
{
	TypeCacheEntry *type; /* NULL without groups */
	Oid collation;
	ArrayIterator ids;
	Dictionary numbers;
	Member *members;
	uint32 recent[RECENT_IDS];
} Grouping;

static int
array_length_of(ArrayType *array)
{
	return ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));
}

static Grouping
grouping_open(FunctionCallInfo fcinfo, int values)
{
	Grouping grouping = {.collation = PG_GET_COLLATION()};

	grouping.members = palloc0((Min(values, MAX_GROUPS) + 1) * sizeof(Member));
	if (PG_ARGISNULL(1))
		return grouping;

	ArrayType *ids = PG_GETARG_ARRAYTYPE_P(1);

	if (array_length_of(ids) != values)
		host_fail(FAULT_BAD_ARGUMENT, "Aggregate both over the same rows.",
		          "the first array has %d elements, but the second has %d", values,
		          array_length_of(ids));
	grouping.type = lookup_type_cache(ARR_ELEMTYPE(ids), TYPECACHE_CMP_PROC_FINFO);
	if (!OidIsValid(grouping.type->cmp_proc))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_FUNCTION),
		        errmsg("groups of type %s have no order", format_type_be(ARR_ELEMTYPE(ids))));
	grouping.ids = array_create_iterator(ids, 0, NULL);
	return grouping;
}

/* Ids are told apart by their bytes, so that only the distinct ones are printed and compared. */
static uint32
group_of(Grouping *grouping, Datum id)
{
	const TypeCacheEntry *type = grouping->type;
	Text bytes = type->typbyval     ? (Text){(const char *) &id, sizeof(Datum)}
	             : type->typlen > 0 ? (Text){DatumGetPointer(id), type->typlen}
	                                : datum_text(id);
	uint32 group = dictionary_add(&grouping->numbers, bytes) + 1;

	if (group > MAX_GROUPS)
		host_fail(FAULT_LIMIT, "Round the groups into bands.",
		          "there are more than %d distinct groups", MAX_GROUPS);
	grouping->members[group].id = id;
	return group;
}

static inline uint32
recent_group_of(Grouping *grouping, Datum id)
{
	uint32 *recent = &grouping->recent[id % RECENT_IDS];

	if (*recent == NULL_GROUP || grouping->members[*recent].id != id)
		*recent = group_of(grouping, id);
	return *recent;
}

static double
drawable_number(Datum datum, bool log_scale)
{
	double value = checked_number(DatumGetFloat8(datum), "a value", NULL);

	if (log_scale && value <= 0)
		host_fail(FAULT_BAD_ARGUMENT, "Leave out those rows, or log_scale.",
		          "a logarithmic scale has no place for %g", value);
	return value;
}

static void
gather_values(Grouping *grouping, ArrayType *numbers, bool log_scale)
{
	ArrayIterator iterator = array_create_iterator(numbers, 0, NULL);
	Datum number;
	bool is_null;

	for (size_t turn = 0; array_iterate(iterator, &number, &is_null); turn++)
	{
		Datum id = 0;
		bool id_is_null = true;

		host_check_cancel_at(turn);
		if (grouping->type != NULL)
			array_iterate(grouping->ids, &id, &id_is_null);
		if (is_null)
			continue;

		Series *group =
			&grouping->members[id_is_null ? NULL_GROUP : recent_group_of(grouping, id)].group;

		/* The room doubles whenever the count reaches a power of two. */
		if (group->count == 0)
			group->values = host_alloc(1, sizeof(double));
		else if ((group->count & (group->count - 1)) == 0)
			group->values = host_resize(group->values, 2 * group->count, sizeof(double));
		group->values[group->count++] = drawable_number(number, log_scale);
	}
}

static int
compare_ids(const Member *a, const Member *b, const Grouping *grouping)
{
	host_check_cancel();
	return DatumGetInt32(
		FunctionCall2Coll(&grouping->type->cmp_proc_finfo, grouping->collation, a->id, b->id));
}

/* Of ids that are equal but written differently, as 0 and -0, the shortest name comes first. */
static int
compare_members(const void *left, const void *right, void *grouping)
{
	const char *a = ((const Member *) left)->group.name;
	const char *b = ((const Member *) right)->group.name;
	int order = compare_ids(left, right, grouping);

	if (order == 0)
		order = compare_i64((int64) strlen(a), (int64) strlen(b));
	return order != 0 ? order : strcmp(a, b);
}

static void
absorb(Series *group, Series other)
{
	group->values = host_resize(group->values, group->count + other.count, sizeof(double));
	copy_bytes(group->values + group->count, other.values, other.count * sizeof(double));
	group->count += other.count;
}

static void
name_and_sort(Grouping *grouping)
{
	Oid type = grouping->type->type_id;
	IdPrinter *printer = id_printer_for_type(type, CurrentMemoryContext);
	Member *named = grouping->members + 1;

	grouping->members[NULL_GROUP].group.name = "(null)";
	for (Member *member = named; member < named + grouping->numbers.count; member++)
	{
		host_check_cancel();
		member->group.name = type != BOOLOID            ? to_utf8(id_print(printer, member->id))
		                     : DatumGetBool(member->id) ? "true"
		                                                : "false";
	}
	qsort_arg(named, grouping->numbers.count, sizeof(Member), compare_members, grouping);
}

static Datum
groups_picture(FunctionCallInfo fcinfo, Text (*plot)(Distributions, const char *))
{
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();

	ArrayType *numbers = PG_GETARG_ARRAYTYPE_P(0);
	Grouping grouping = grouping_open(fcinfo, array_length_of(numbers));
	Distributions data = {.axis = caption_argument(fcinfo, 3),
	                      .log_scale = DatumGetBool(required_argument(fcinfo, 4, "log_scale"))};

	gather_values(&grouping, numbers, data.log_scale);
	if (grouping.type != NULL)
		name_and_sort(&grouping);
	data.groups = palloc((grouping.numbers.count + 1) * sizeof(Series));
	for (uint32 i = 1; i <= grouping.numbers.count; i++)
		if (i > 1 && compare_ids(&grouping.members[i - 1], &grouping.members[i], &grouping) == 0)
			absorb(&data.groups[data.count - 1], grouping.members[i].group);
		else
			data.groups[data.count++] = grouping.members[i].group;
	if (grouping.members[NULL_GROUP].group.count > 0)
		data.groups[data.count++] = grouping.members[NULL_GROUP].group;
	return picture_datum(plot(data, caption_argument(fcinfo, 2)));
}

SQL_FUNCTION(box_plot_svg)
{
	return groups_picture(fcinfo, plot_boxes);
}

SQL_FUNCTION(ecdf_svg)
{
	return groups_picture(fcinfo, plot_ecdf);
}

SQL_FUNCTION(roc_curve_svg)
{
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();

	ArrayType *scores = PG_GETARG_ARRAYTYPE_P(0);
	Grouping grouping = grouping_open(fcinfo, array_length_of(scores));
	Series of_label[2] = {{0}, {0}};

	gather_values(&grouping, scores, false);
	for (uint32 i = 1; i <= grouping.numbers.count; i++)
		of_label[DatumGetBool(grouping.members[i].id)] = grouping.members[i].group;
	return picture_datum(plot_roc(of_label[false], of_label[true], caption_argument(fcinfo, 2)));
}
