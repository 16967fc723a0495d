/* Names of features and of what a picture shows, which the core keeps in UTF-8. */
#ifndef PG_NAMES_H
#define PG_NAMES_H

#include "pg/rows.h"

#include "learn/sample.h"

/* A list of text in UTF-8, or none if the argument is NULL. */
Names names_argument(FunctionCallInfo fcinfo, int argument, const char *noun);

/* From the arguments `features` and, after it, `exclude`. */
FeatureChoice feature_choice_argument(FunctionCallInfo fcinfo, int argument);

/* For names that arrive inside a stored value. */
void check_names_are_utf8(const char *const *names, size_t count);
void row_add_name(Rows *rows, const char *name);

/* A terminated copy. */
const char *to_utf8(Text text);

#endif
