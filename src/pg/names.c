#include "pg/names.h"

#include "mb/pg_wchar.h"

#include "pg/arrays.h"

const char *
to_utf8(Text text)
{
	char *copy = pnstrdup(text.start, text.length);

	return pg_server_to_any(copy, (int) text.length, PG_UTF8);
}

Names
names_argument(FunctionCallInfo fcinfo, int argument, const char *noun)
{
	if (PG_ARGISNULL(argument))
		return (Names){0};

	TextReader texts = text_reader_open(PG_GETARG_DATUM(argument), noun, NULL);
	Names list = {host_alloc(texts.count, sizeof(char *)), 0};

	while (list.count < texts.count)
	{
		host_check_cancel();
		list.names[list.count++] = to_utf8(text_reader_next(&texts));
	}
	return list;
}

FeatureChoice
feature_choice_argument(FunctionCallInfo fcinfo, int argument)
{
	return (FeatureChoice){names_argument(fcinfo, argument, "feature"),
	                       names_argument(fcinfo, argument + 1, "excluded feature")};
}

void
check_names_are_utf8(const char *const *names, size_t count)
{
	for (size_t i = 0; i < count; i++)
		pg_verify_mbstr(PG_UTF8, names[i], (int) strlen(names[i]), false);
}

void
row_add_name(Rows *rows, const char *name)
{
	row_add_text(rows, name ? host_from_utf8(name) : NULL);
}
