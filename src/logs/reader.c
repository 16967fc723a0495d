#include "logs/reader.h"

#include "utils/memutils.h"
#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

#include "logs/csv.h"

/* The lexer can't be cancelled inside one string, and gets through this much in time. */
#define MAX_LINE_MEGABYTES 16

static void
refuse_line(Reading *reading, const char *reason)
{
	problem_emit(&reading->sink, psprintf("line %s", reason));
}

static bool
check_length(Reading *reading, size_t bytes)
{
	if (bytes <= (size_t) MAX_LINE_MEGABYTES << 20)
		return true;
	refuse_line(reading, "is longer than " CppAsString2(MAX_LINE_MEGABYTES) " MB");
	return false;
}

/* One record's scraps are freed before the next, so that a long batch needs no more than itself. */
static MemoryContext
record_memory(void)
{
	return AllocSetContextCreate(CurrentMemoryContext, "log record", ALLOCSET_DEFAULT_SIZES);
}

void
reading_each(Reading *reading, Json batch, void (*read)(Reading *, Json))
{
	if (batch.kind != KIND_ARRAY)
	{
		read(reading, batch);
		return;
	}

	MemoryContext scraps = record_memory();
	JsonWalk records = {.container = batch};
	Json record;

	while (json_next(&records, &record))
	{
		MemoryContext caller = MemoryContextSwitchTo(scraps);

		read(reading, record);
		MemoryContextSwitchTo(caller);
		MemoryContextReset(scraps);
	}
	MemoryContextDelete(scraps);
}

static bool
starts_object(Text text)
{
	if (!text_starts(text, "{"))
		return false;
	text = text_skip_spaces(text_from(text, 1));
	return text.length == 0 || *text.start == '"' || *text.start == '}';
}

static Text
inside_array(Text text)
{
	return text_starts(text, "[") ? text_skip_spaces(text_from(text, 1)) : text;
}

static bool
starts_json(Text text)
{
	return starts_object(inside_array(text)) ||
	       (text_starts(text, "[") && text_starts(inside_array(text), "]"));
}

/* Passes over what a logger put first, such as "[INFO] [] 12:00:01 {main} ". */
static Text
skip_to_json(Text line)
{
	if (starts_json(line))
		return line;
	for (size_t turn = 0; line.length > 0 && !starts_object(inside_array(line)); turn++)
	{
		host_check_cancel_at(turn);
		line = text_from(line, 1);
	}
	return line;
}

/* Takes one value off the line and reads it. After a failure nothing is left. */
static void
read_next_value(Reading *reading, Text *rest)
{
	Json batch;
	const char *reason = json_parse(rest, &batch);

	if (reason == NULL)
	{
		*rest = text_skip_spaces(text_starts(*rest, ",") ? text_from(*rest, 1) : *rest);
		if (rest->length > 0 && !starts_json(*rest))
			reason =
				psprintf("has text after its JSON: %s", host_excerpt(rest->start, rest->length));
	}
	if (reason == NULL)
		reading_each(reading, batch, reading->platform->read);
	else
	{
		refuse_line(reading, reason);
		*rest = NO_TEXT;
	}
}

static void
read_json_line(Reading *reading, Text line)
{
	Text rest = skip_to_json(line);

	if (rest.length == 0)
	{
		refuse_line(reading, psprintf("holds no JSON: %s", host_excerpt(line.start, line.length)));
		return;
	}
	read_next_value(reading, &rest);

	/* Files joined without a line break put several values on one line. */
	while (rest.length > 0)
	{
		MemoryContext caller = MemoryContextSwitchTo(record_memory());

		read_next_value(reading, &rest);
		MemoryContextDelete(MemoryContextSwitchTo(caller));
	}
}

static const char *
parse_csv_line(const Reading *reading, Text line, Json *record)
{
	const Platform *platform = reading->platform;
	Text header = text_or(reading->options.header, text_of(platform->csv_header));

	/* A spreadsheet that saves the file doubles its quotes, and then a backslash is itself. */
	return csv_parse(line, header, platform->csv_backslashes && !text_search(line, "{\"\""),
	                 record);
}

void
read_text_line(Reading *reading, Text whole)
{
	if (!check_length(reading, whole.length))
		return;

	const Platform *platform = reading->platform;
	Text line = text_trim(whole);

	if (line.length == 0 || (platform->is_unused != NULL && platform->is_unused(reading, line)))
		return;
	if (platform->csv_header == NULL || starts_json(line))
	{
		read_json_line(reading, line);
		return;
	}

	Json record;
	const char *reason = parse_csv_line(reading, whole, &record);

	if (reason == NULL)
	{
		if (json_exists(record))
			platform->read(reading, record);
	}
	else if (starts_object(inside_array(skip_to_json(text_until(line, ",")))))
		read_json_line(reading, line);
	else
		refuse_line(reading, reason);
}

void
read_jsonb_line(Reading *reading, Jsonb *line)
{
	if (check_length(reading, VARSIZE(line)))
		reading_each(reading, json_from_jsonb(&line->root), reading->platform->read);
}

/* Whether the caller's actions have the name, and if so what they make of it. */
static bool
look_up_own(Jsonb *map, Text name, Action *action)
{
	JsonbValue value;

	if (!JB_ROOT_IS_OBJECT(map))
	{
		JsonbToJsonbValue(map, &value);
		host_fail(FAULT_BAD_ARGUMENT, "Write it as {\"the platform's name\": \"play\"}.",
		          "actions must be a JSON object, not a JSON %s", JsonbTypeName(&value));
	}
	if (name.length == 0 ||
	    !getKeyJsonValueFromContainer(&map->root, name.start, (int) name.length, &value))
		return false;
	if (value.type != jbvNull && value.type != jbvString)
		host_fail(FAULT_BAD_ARGUMENT, NULL,
		          "actions must give a string or null for \"%s\", not a JSON %s",
		          host_excerpt(name.start, name.length), JsonbTypeName(&value));
	*action = value.type == jbvNull
	              ? NO_ACTION
	              : action_parse((Text){value.val.string.val, value.val.string.len});
	return true;
}

EventName
reading_look_up(const Reading *reading, Text name, Action otherwise)
{
	Jsonb *actions = reading->options.actions;
	const Platform *platform = reading->platform;
	EventName found = {name, otherwise, 0};

	if (actions != NULL && look_up_own(actions, name, &found.action))
		return found;
	for (size_t i = 0; i < platform->name_count; i++)
		if (text_equals(platform->names[i].name, name))
			return platform->names[i];
	return found;
}

bool
is_second_choice(Text choice, const char *name, const char *first, const char *second)
{
	if (choice.start == NULL || text_is(choice, first))
		return false;
	if (!text_is(choice, second))
		host_fail(FAULT_BAD_ARGUMENT, NULL, "%s must be '%s' or '%s', not \"%s\"", name, first,
		          second, host_excerpt(choice.start, choice.length));
	return true;
}
