#include "logs/json.h"

#include "utils/fmgrprotos.h"

#include "logs/json_escapes.h"

/* Enough for most lines, and small enough for the row's memory to serve without malloc. */
#define USUAL_VALUES 128

#define MOST_DIGITS 100

JsonList
json_list_open(void)
{
	return (JsonList){palloc(USUAL_VALUES * sizeof(Json)), 0, USUAL_VALUES};
}

static Json
bare_word(const char *word)
{
	return (Json){.start = word, .length = (uint32) strlen(word), .kind = KIND_BARE};
}

Json
json_from_jsonb(JsonbContainer *root)
{
	if (JsonContainerIsScalar(root))
		return NO_JSON;
	return (Json){.start = root,
	              .kind = JsonContainerIsObject(root) ? KIND_OBJECT : KIND_ARRAY,
	              .is_jsonb = true};
}

/* A few bytes of jsonb can stand for a number with a hundred thousand digits. */
static Json
from_numeric(Numeric number)
{
	char *digits = DatumGetCString(DirectFunctionCall1(numeric_out, NumericGetDatum(number)));

	if (strlen(digits) <= MOST_DIGITS)
		return bare_word(digits);
	pfree(digits);
	return bare_word(numeric_out_sci(number, MOST_DIGITS));
}

static Json
from_jsonb_value(const JsonbValue *value)
{
	switch (value->type)
	{
		case jbvString:
			return json_string((Text){value->val.string.val, value->val.string.len});
		case jbvNumeric:
			return from_numeric(value->val.numeric);
		case jbvBool:
			return bare_word(value->val.boolean ? "true" : "false");
		case jbvBinary:
			return json_from_jsonb(value->val.binary.data);
		default:
			return NO_JSON;
	}
}

static inline uint32
values_spanned(const Json *value)
{
	return 1 + (value->kind >= KIND_OBJECT ? value->length : 0);
}

/* The list may have moved while it grew, so a container learns its address only when it is read. */
static inline Json
listed_value(const Json *place)
{
	Json value = *place;

	if (value.kind >= KIND_OBJECT)
		value.start = place + 1;
	return value;
}

Json
json_find(Json object, Text key)
{
	if (object.kind != KIND_OBJECT)
		return NO_JSON;
	if (object.is_jsonb)
	{
		JsonbValue value;

		if (!getKeyJsonValueFromContainer((JsonbContainer *) object.start, key.start,
		                                  (int) key.length, &value))
			return NO_JSON;
		return from_jsonb_value(&value);
	}

	const Json *member = object.start;
	const Json *end = member + object.length;
	const Json *found = NULL;

	/* Of two members with one name the last counts, as in jsonb. */
	CHECK_FOR_INTERRUPTS();
	for (; member < end; member += 1 + values_spanned(member + 1))
		if (member->length == key.length &&
		    (object.any_case ? pg_strncasecmp(member->start, key.start, key.length)
		                     : memcmp(member->start, key.start, key.length)) == 0)
			found = member + 1;
	return found ? listed_value(found) : NO_JSON;
}

static bool
next_of_jsonb(JsonWalk *walk, Json *child)
{
	JsonbIteratorToken token;
	JsonbValue value;

	if (walk->next++ == 0)
		walk->iterator = JsonbIteratorInit((JsonbContainer *) walk->container.start);
	while ((token = JsonbIteratorNext(&walk->iterator, &value, true)) != WJB_DONE)
		if (token == WJB_ELEM || token == WJB_VALUE)
		{
			*child = from_jsonb_value(&value);
			return true;
		}
	return false;
}

bool
json_next(JsonWalk *walk, Json *child)
{
	CHECK_FOR_INTERRUPTS();
	if (walk->container.is_jsonb)
		return next_of_jsonb(walk, child);
	if (walk->container.kind < KIND_OBJECT || walk->next == walk->container.length)
		return false;
	if (walk->container.kind == KIND_OBJECT)
		walk->next++;

	const Json *place = (const Json *) walk->container.start + walk->next;

	walk->next += values_spanned(place);
	*child = listed_value(place);
	return true;
}

bool
json_next_of_many(JsonWalk *walk, Json *element)
{
	if (walk->container.kind == KIND_ARRAY)
		return json_next(walk, element);
	*element = walk->container;
	return walk->next++ == 0;
}

Text
json_text(Json value)
{
	if (value.kind != KIND_STRING && value.kind != KIND_BARE)
		return NO_TEXT;

	Text text = {value.start, value.length};

	return text_trim(value.has_escapes ? json_unescape(text) : text);
}
