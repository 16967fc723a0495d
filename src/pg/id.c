#include "pg/id.h"

#include "catalog/pg_type.h"
#include "mb/pg_wchar.h"
#include "parser/parse_coerce.h"
#include "utils/fmgrprotos.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"

#include "base/numbers.h"

IdPrinter *
id_printer_for_type(Oid declared, MemoryContext memory)
{
	IdPrinter *printer = MemoryContextAlloc(memory, sizeof(IdPrinter));
	Oid type = getBaseType(declared);
	TYPCATEGORY category = TypeCategory(type);
	Oid output;
	bool is_varlena;

	getTypeOutputInfo(type, &output, &is_varlena);
	fmgr_info_cxt(output, &printer->output, memory);
	printer->type = type;
	printer->follows_settings = category != TYPCATEGORY_STRING && category != TYPCATEGORY_ENUM &&
	                            type != UNKNOWNOID && type != UUIDOID && type != NUMERICOID;
	return printer;
}

static char *
print_under_fixed_settings(FmgrInfo *output, Datum id)
{
	static const char *const settings[][2] = {
		{"datestyle", "ISO"},        {"timezone", "UTC"},     {"intervalstyle", "postgres"},
		{"extra_float_digits", "1"}, {"bytea_output", "hex"}, {"search_path", ""},
	};
	int level = NewGUCNestLevel();

	for (size_t i = 0; i < COUNT_OF(settings); i++)
		set_config_option(settings[i][0], settings[i][1], PGC_USERSET, PGC_S_SESSION,
		                  GUC_ACTION_SAVE, true, 0, false);

	char *printed = OutputFunctionCall(output, id);

	AtEOXact_GUC(true, level);
	return printed;
}

Text
id_print(IdPrinter *printer, Datum id)
{
	char *digits = printer->digits;

	switch (printer->type)
	{
		case TEXTOID:
		case VARCHAROID:
			return datum_text(id);
		case BPCHAROID: /* without its padding, as when cast to text */
			return datum_text(DirectFunctionCall1(rtrim1, id));
		case INT2OID:
			return (Text){digits, pg_ltoa(DatumGetInt16(id), digits)};
		case INT4OID:
			return (Text){digits, pg_ltoa(DatumGetInt32(id), digits)};
		case INT8OID:
			return (Text){digits, pg_lltoa(DatumGetInt64(id), digits)};
		default:
		{
			const char *printed = printer->follows_settings
			                          ? print_under_fixed_settings(&printer->output, id)
			                          : OutputFunctionCall(&printer->output, id);

			return text_of(printed);
		}
	}
}

const Text *
id_argument(FunctionCallInfo fcinfo, int argument, Text *id)
{
	if (argument >= PG_NARGS() || PG_ARGISNULL(argument))
		return NULL;

	IdPrinter **printers = call_site_own(fcinfo, PG_NARGS() * sizeof(IdPrinter *));
	IdPrinter **printer = printers + argument;

	if (*printer == NULL)
		*printer = id_printer_for_type(get_fn_expr_argtype(fcinfo->flinfo, argument),
		                               fcinfo->flinfo->fn_mcxt);
	*id = id_print(*printer, PG_GETARG_DATUM(argument));
	return id;
}

void
verify_encoding(const Labels *labels)
{
	for (size_t i = 0; i < labels->count; i++)
	{
		host_check_cancel_at(i);
		pg_verifymbstr(labels->names[i].start, (int) labels->names[i].length, false);
	}
}
