#include "pg/pairs.h"

#include <math.h>

#include "base/radix.h"

#define MAX_PAIRS ((size_t) 30000000)
#define FIRST_CAPACITY 8

typedef struct PairState
{
	size_t count;
	size_t capacity;
	Keyed *pairs; /* the keys of x and y */
} PairState;

static const Format pairs_format = {"pair aggregate state", 'r', 1};

static PairState *
open_state(MemoryContext memory)
{
	PairState *state = MemoryContextAlloc(memory, sizeof(PairState));

	*state =
		(PairState){0, FIRST_CAPACITY, MemoryContextAlloc(memory, FIRST_CAPACITY * sizeof(Keyed))};
	return state;
}

static Keyed *
extend(PairState *state, size_t more)
{
	size_t count = state->count + more;

	if (unlikely(count > state->capacity))
	{
		if (count > MAX_PAIRS)
			host_fail(FAULT_LIMIT, "Aggregate a sample of the rows.",
			          "group has %zu or more pairs, and the limit is %zu", count, MAX_PAIRS);
		state->capacity = Min(Max(count, state->capacity * 2), MAX_PAIRS);
		state->pairs = host_resize(state->pairs, state->capacity, sizeof(Keyed));
	}
	state->count = count;
	return state->pairs + count - more;
}

Datum
add_pair(FunctionCallInfo fcinfo, double x, double y)
{
	PairState *state = state_argument(fcinfo, 0);

	if (isnan(x) || isnan(y))
		host_fail(FAULT_BAD_DATA, "Turn it into NULL with nullif(value, 'NaN') to pass it over.",
		          "argument %d of the aggregate is NaN", isnan(x) ? 1 : 2);
	if (state == NULL)
		state = open_state(aggregate_memory(fcinfo));
	*extend(state, 1) = (Keyed){key_of_number(x), key_of_number(y)};
	PG_RETURN_POINTER(state);
}

SQL_FUNCTION(pairs_add)
{
	if (PG_ARGISNULL(1) || PG_ARGISNULL(2))
		return return_state(fcinfo, state_argument(fcinfo, 0));
	return add_pair(fcinfo, PG_GETARG_FLOAT8(1), PG_GETARG_FLOAT8(2));
}

SQL_FUNCTION(pairs_add_labelled)
{
	if (PG_ARGISNULL(1) || PG_ARGISNULL(2))
		return return_state(fcinfo, state_argument(fcinfo, 0));
	return add_pair(fcinfo, PG_GETARG_FLOAT8(1), PG_GETARG_BOOL(2));
}

SQL_FUNCTION(pairs_combine)
{
	PairState *into = state_argument(fcinfo, 0);
	const PairState *from = state_argument(fcinfo, 1);

	if (from == NULL)
		return return_state(fcinfo, into);
	if (into == NULL)
		into = open_state(aggregate_memory(fcinfo));
	copy_bytes(extend(into, from->count), from->pairs, from->count * sizeof(Keyed));
	PG_RETURN_POINTER(into);
}

SQL_FUNCTION(pairs_serial)
{
	const PairState *state = state_argument(fcinfo, 0);
	Writer writer = writer_open(&pairs_format, (state->count + 1) * sizeof(Keyed));

	write_unsigned(&writer, state->count);
	write_bytes(&writer, state->pairs, state->count * sizeof(Keyed));
	return writer_datum(&writer);
}

SQL_FUNCTION(pairs_deserial)
{
	Reader reader = reader_open(&pairs_format, datum_bytes(PG_GETARG_DATUM(0)));
	size_t count = read_count(&reader, MAX_PAIRS, sizeof(Keyed));
	PairState *state = open_state(CurrentMemoryContext);

	copy_bytes(extend(state, count), read_bytes(&reader, count * sizeof(Keyed)),
	           count * sizeof(Keyed));
	reader_close(&reader);
	PG_RETURN_POINTER(state);
}

static void
swap_sides(Keyed *pairs, size_t count)
{
	for (size_t i = 0; i < count; i++)
	{
		host_check_cancel_at(i);
		pairs[i] = (Keyed){pairs[i].value, pairs[i].key};
	}
}

static void
sort_pairs(Keyed *pairs, size_t count)
{
	sort_keyed(pairs, count);
	for (size_t from = 0, end = 1; end <= count; end++)
	{
		host_check_cancel_at(end);
		if (end < count && pairs[end].key == pairs[from].key)
			continue;
		if (end - from > 1)
		{
			swap_sides(pairs + from, end - from);
			sort_keyed(pairs + from, end - from);
			swap_sides(pairs + from, end - from);
		}
		from = end;
	}
}

/* Sorting the state in place changes no answer, so it can still be shared or serve a window. */
Pairs
pairs_collected(FunctionCallInfo fcinfo)
{
	PairState *state = state_argument(fcinfo, 0);
	size_t count = state ? state->count : 0;

	if (count > 0)
		sort_pairs(state->pairs, count);

	Pairs pairs = {count, host_alloc(count, sizeof(double)), host_alloc(count, sizeof(double))};

	for (size_t i = 0; i < count; i++)
	{
		host_check_cancel_at(i);
		pairs.x[i] = number_of_key(state->pairs[i].key);
		pairs.y[i] = number_of_key(state->pairs[i].value);
	}
	return pairs;
}

bool *
pairs_labels(Pairs pairs)
{
	bool *labels = host_alloc(pairs.count, sizeof(bool));

	for (size_t i = 0; i < pairs.count; i++)
		labels[i] = pairs.y[i] != 0;
	return labels;
}
