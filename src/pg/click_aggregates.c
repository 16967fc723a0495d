/*
 * The aggregates that gather clicks. They share one state, a pile, and differ in its label: the
 * settings of the streams being merged, the cuts, or the width. Every row of a group must bring the
 * same label, or the answer would depend on which row came first.
 */
#include "pg/click_aggregates.h"

#include "pg/learning_event.h"

static const Format state_format = {"click aggregate state", 'k', 1};
static const Bytes no_label = {(const uint8 *) "", 0};

typedef enum LabelKind
{
	LABEL_SETTINGS,
	LABEL_CUTS,
	LABEL_WIDTH
} LabelKind;

static Label
decode_label(LabelKind kind, Bytes bytes)
{
	Label label = {.bytes = bytes};

	if (kind == LABEL_CUTS)
		label.cuts = cuts_read(bytes);
	else if (kind == LABEL_WIDTH)
		memcpy(&label.width, bytes.start, sizeof(Width));
	else
		memcpy(&label.settings, bytes.start, sizeof(Settings));
	return label;
}

static pg_noinline void
refuse_second_label(LabelKind kind, const Label *held, Bytes bytes)
{
	Label offered = decode_label(kind, bytes);

	if (kind == LABEL_SETTINGS)
		settings_check_same(held->settings, offered.settings);
	else if (kind == LABEL_WIDTH)
		width_check_same(held->width, offered.width);
	else
		host_fail(FAULT_BAD_ARGUMENT, NULL, "cuts differ within one group: \"%s\" and \"%s\"",
		          cuts_print(&held->cuts), cuts_print(&offered.cuts));
}

static inline bool
label_is(const Label *label, Bytes bytes)
{
	return label->bytes.length == bytes.length &&
	       memcmp(label->bytes.start, bytes.start, bytes.length) == 0;
}

static void
forget_label(void *site)
{
	((CallSite *) site)->own = NULL;
}

/* The call site remembers the latest label, for as long as the current memory context has it. */
static const Label *
shared_label(CallSite *site, LabelKind kind, Bytes bytes)
{
	Label *label = site->own;

	if (label != NULL && label->memory == CurrentMemoryContext && label_is(label, bytes))
		return label;
	label = palloc(sizeof(Label) + bytes.length);
	*label =
		decode_label(kind, (Bytes){memcpy(label + 1, bytes.start, bytes.length), bytes.length});
	label->memory = CurrentMemoryContext;
	label->on_reset = (MemoryContextCallback){.func = forget_label, .arg = site};
	MemoryContextRegisterResetCallback(label->memory, &label->on_reset);
	return site->own = label;
}

static pg_noinline Pile *
open_pile(FunctionCallInfo fcinfo, LabelKind kind, Bytes bytes)
{
	MemoryContext caller = MemoryContextSwitchTo(aggregate_memory(fcinfo));
	Pile *pile = pile_open(bytes.length > 0 ? shared_label(call_site(fcinfo), kind, bytes) : NULL);

	MemoryContextSwitchTo(caller);
	return pile;
}

/* The state, new or old. */
static pg_attribute_always_inline Pile *
labelled_pile(FunctionCallInfo fcinfo, LabelKind kind, Bytes bytes)
{
	Pile *pile = state_argument(fcinfo, 0);

	if (pile == NULL)
		return open_pile(fcinfo, kind, bytes);
	if (bytes.length > 0 && unlikely(!label_is(pile->label, bytes)))
		refuse_second_label(kind, pile->label, bytes);
	return pile;
}

static pg_attribute_always_inline Datum
add_row(Pile *pile, const NullableDatum *fields, int count)
{
	Action action = fields[1].isnull ? ACTION_OTHER : action_parse(datum_text(fields[1].value));

	if (!action_is_playback(action))
		return PointerGetDatum(pile);

	Click click;

	read_click(&click, action, fields, count);
	return PointerGetDatum(pile_add(pile, &click));
}

SQL_FUNCTION(clickstream_add_row)
{
	return add_row(labelled_pile(fcinfo, LABEL_SETTINGS, no_label), &fcinfo->args[1],
	               PG_NARGS() - 1);
}

SQL_FUNCTION(clickstream_add_event)
{
	static const EventColumn columns[] = {COLUMN_AT,   COLUMN_ACTION,   COLUMN_POS,
	                                      COLUMN_RATE, COLUMN_FROM_POS, COLUMN_VIDEO_LENGTH};
	NullableDatum fields[lengthof(columns)];
	EventRow row;

	if (PG_ARGISNULL(1))
		return return_state(fcinfo, state_argument(fcinfo, 0));
	event_row_argument(fcinfo, 1, &row);
	for (size_t i = 0; i < lengthof(columns); i++)
		fields[i] = (NullableDatum){row.values[columns[i]], row.nulls[columns[i]]};
	return add_row(labelled_pile(fcinfo, LABEL_SETTINGS, no_label), fields, lengthof(columns));
}

SQL_FUNCTION(quantile_encode_add_row)
{
	Bytes cuts = datum_bytes(required_argument(fcinfo, 5, "cuts"));

	return add_row(labelled_pile(fcinfo, LABEL_CUTS, cuts), &fcinfo->args[1], 4);
}

SQL_FUNCTION(position_seq_add_row)
{
	Width width = width_from_seconds(DatumGetFloat8(required_argument(fcinfo, 5, "width")));
	Bytes label = {(uint8 *) &width, sizeof(width)};

	return add_row(labelled_pile(fcinfo, LABEL_WIDTH, label), &fcinfo->args[1], 4);
}

/* With a second argument, as part of a chain. */
SQL_FUNCTION(clickstream_add_stream)
{
	if (PG_ARGISNULL(1))
		return return_state(fcinfo, state_argument(fcinfo, 0));

	Clickstream stream = clickstream_argument(fcinfo, 1);

	if (PG_NARGS() > 2)
	{
		double offset = DatumGetFloat8(required_argument(fcinfo, 2, "offset_seconds"));

		clickstream_shift(&stream, offset_from_seconds(offset));
	}

	Bytes label = {(uint8 *) &stream.settings, sizeof(Settings)};
	Pile *pile = labelled_pile(fcinfo, LABEL_SETTINGS, label);

	PG_RETURN_POINTER(pile_add_all(pile, stream.clicks, stream.count));
}

static Bytes
label_bytes(const Pile *pile)
{
	return pile->label != NULL ? label_of(pile)->bytes : no_label;
}

static Datum
combine_piles(FunctionCallInfo fcinfo, LabelKind kind)
{
	const Pile *other = state_argument(fcinfo, 1);

	if (other == NULL)
		return return_state(fcinfo, state_argument(fcinfo, 0));

	Pile *pile = labelled_pile(fcinfo, kind, label_bytes(other));

	PG_RETURN_POINTER(pile_add_all(pile, pile_clicks(other), other->count));
}

SQL_FUNCTION(clickstream_combine)
{
	return combine_piles(fcinfo, LABEL_SETTINGS);
}

SQL_FUNCTION(quantile_encode_combine)
{
	return combine_piles(fcinfo, LABEL_CUTS);
}

SQL_FUNCTION(position_seq_combine)
{
	return combine_piles(fcinfo, LABEL_WIDTH);
}

SQL_FUNCTION(click_pile_serialize)
{
	const Pile *pile = state_argument(fcinfo, 0);
	Bytes label = label_bytes(pile);
	Writer writer = writer_open(&state_format, sizeof(Label) + sizeof(Pile) + pile->used);

	write_unsigned(&writer, label.length);
	write_bytes(&writer, label.start, label.length);
	pile_write(pile, &writer);
	return writer_datum(&writer);
}

/* The result only ever goes to a combine function, which decodes the label. */
SQL_FUNCTION(click_pile_deserialize)
{
	Reader reader = reader_open(&state_format, datum_bytes(PG_GETARG_DATUM(0)));
	size_t length = read_count(&reader, sizeof(Label), 1);
	Label *label = palloc(sizeof(Label) + length);

	label->bytes = (Bytes){memcpy(label + 1, read_bytes(&reader, length), length), length};
	PG_RETURN_POINTER(pile_read(&reader, label));
}

SQL_FUNCTION(clickstream_final)
{
	const Pile *pile = state_argument(fcinfo, 0);
	Writer writer =
		pile_write_stream(pile, pile->label != NULL ? label_of(pile)->settings : DEFAULT_SETTINGS);

	return writer_datum(&writer);
}
