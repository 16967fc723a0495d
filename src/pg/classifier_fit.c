/* Fitting and evaluating classifiers. */
#include "pg/dataset.h"

#include "utils/jsonb.h"

#include "learn/validation.h"
#include "pg/stored.h"

/* Every function here ends with these arguments. */
enum
{
	FEATURES_OPTION,
	EXCLUDE_OPTION,
	PASS_MARK_OPTION,
	FIRST_SETTING_OPTION,
	TUNE_OPTION = FIRST_SETTING_OPTION + SETTING_COUNT,
	GRID_OPTION,
	SELECT_FEATURES_OPTION,
	SELECTION_RULE_OPTION
};

/* Where the arguments of classifier_fit, and those of the functions that validate, are. */
enum
{
	METHOD_ARGUMENT = 1,
	FIT_SEED_ARGUMENT,
	FIT_OPTIONS,
	FOLDS_ARGUMENT = 2,
	VALIDATION_SEED_ARGUMENT,
	HOLDOUT_ARGUMENT,
	VALIDATION_OPTIONS
};

/* NaN if the argument is NULL. */
static double
optional_number(FunctionCallInfo fcinfo, int argument, const char *name)
{
	if (PG_ARGISNULL(argument))
		return NAN;
	if (isnan(PG_GETARG_FLOAT8(argument)))
		host_fail(FAULT_BAD_ARGUMENT, NULL, "%s must not be NaN", name);
	return PG_GETARG_FLOAT8(argument);
}

static double
grid_number(Setting setting, JsonbValue *value)
{
	if (value->type != jbvNumeric)
		host_fail(FAULT_BAD_ARGUMENT, NULL, "%s in grid has a JSON %s where a number belongs",
		          setting_name(setting), JsonbTypeName(value));
	return setting_checked(setting, datum_number(NumericGetDatum(value->val.numeric), NUMERICOID));
}

static Axis
read_axis(Setting setting, JsonbValue *value)
{
	JsonbContainer *list = value->type == jbvBinary ? value->val.binary.data : NULL;
	bool is_list = list != NULL && JsonContainerIsArray(list);
	size_t count = is_list ? JsonContainerSize(list) : 1;
	double *values = host_alloc(count, sizeof(double));

	if (count == 0)
		host_fail(FAULT_BAD_ARGUMENT, NULL, "%s in grid is an empty list", setting_name(setting));
	for (size_t i = 0; i < count; i++)
	{
		host_check_cancel();
		values[i] = grid_number(setting, is_list ? getIthJsonbValueFromContainer(list, i) : value);
	}
	return (Axis){values, count};
}

static void
read_grid(Jsonb *json, Grid *grid)
{
	JsonbValue value;

	JsonbToJsonbValue(json, &value);
	if (!JB_ROOT_IS_OBJECT(json))
		host_fail(FAULT_BAD_ARGUMENT, "Write it like {\"c\": [1, 10], \"gamma\": [0.01, 0.1]}.",
		          "grid must be a JSON object, not a JSON %s", JsonbTypeName(&value));

	JsonbIterator *members = JsonbIteratorInit(&json->root);

	JsonbIteratorNext(&members, &value, true);
	while (JsonbIteratorNext(&members, &value, true) == WJB_KEY)
	{
		Setting setting = setting_named(pnstrdup(value.val.string.val, value.val.string.len));

		if (grid->of[setting].count > 0)
			host_fail(FAULT_BAD_ARGUMENT, NULL, "%s is given both as an argument and in grid",
			          setting_name(setting));
		JsonbIteratorNext(&members, &value, true);
		grid->of[setting] = read_axis(setting, &value);
	}
}

static Recipe
recipe_argument(FunctionCallInfo fcinfo, int options, int seed_argument)
{
	Recipe recipe = {
		.tunes = DatumGetBool(required_argument(fcinfo, options + TUNE_OPTION, "tune")),
		.selects = DatumGetBool(
			required_argument(fcinfo, options + SELECT_FEATURES_OPTION, "select_features")),
		.rule = selection_rule_argument(fcinfo, options + SELECTION_RULE_OPTION),
		.seed = DatumGetInt64(required_argument(fcinfo, seed_argument, "seed")),
	};
	double *fixed = palloc(SETTING_COUNT * sizeof(double));

	for (Setting setting = 0; setting < SETTING_COUNT; setting++)
	{
		int argument = options + FIRST_SETTING_OPTION + (int) setting;

		if (PG_ARGISNULL(argument))
			continue;
		fixed[setting] = setting_checked(setting, PG_GETARG_FLOAT8(argument));
		recipe.given.of[setting] = (Axis){&fixed[setting], 1};
	}
	if (!PG_ARGISNULL(options + GRID_OPTION))
		read_grid(PG_GETARG_JSONB_P(options + GRID_OPTION), &recipe.given);
	return recipe;
}

static Sample
classes_argument(FunctionCallInfo fcinfo, const Dataset *dataset, int options)
{
	return sample_of_classes(dataset, feature_choice_argument(fcinfo, options + FEATURES_OPTION),
	                         optional_number(fcinfo, options + PASS_MARK_OPTION, "pass_mark"));
}

static const Method *
method_argument(FunctionCallInfo fcinfo, const Recipe *recipe)
{
	const Method *method =
		method_named(datum_text(required_argument(fcinfo, METHOD_ARGUMENT, "method")));

	recipe_check(recipe, &method, 1);
	return method;
}

static Partition
partition_argument(FunctionCallInfo fcinfo, const Sample *sample, const Recipe *recipe,
                   Arena *arena)
{
	return partition_sample(
		sample, DatumGetInt64(required_argument(fcinfo, FOLDS_ARGUMENT, "folds")),
		optional_number(fcinfo, HOLDOUT_ARGUMENT, "holdout"), recipe->seed, arena);
}

SQL_FUNCTION(classifier_fit)
{
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();

	Arena arena = {0};
	Recipe recipe = recipe_argument(fcinfo, FIT_OPTIONS, FIT_SEED_ARGUMENT);
	const Method *method = method_argument(fcinfo, &recipe);
	Dataset dataset = dataset_argument(fcinfo);
	Sample sample = classes_argument(fcinfo, &dataset, FIT_OPTIONS);
	Classifier classifier = recipe_fit(&recipe, method, &sample, &arena);
	Writer writer = classifier_write(&classifier);

	arena_free(&arena);
	return model_datum(writer_bytes(&writer));
}

static void
emit_evaluation(Rows *rows, const Method *method, const Evaluation *evaluation)
{
	Confusion confusion = evaluation->confusion;
	int64 positives = confusion.true_positives + confusion.false_negatives;
	int64 negatives = confusion.true_negatives + confusion.false_positives;

	row_add_text(rows, method->name);
	row_add_float(rows, confusion_precision(confusion));
	row_add_float(rows, confusion_recall(confusion));
	row_add_float(rows, confusion_f1(confusion));
	row_add_float(rows, evaluation->auc.mean);
	row_add_float(rows, evaluation->auc.sd);
	row_add_float(rows, confusion_accuracy(confusion));
	row_add_float(rows, (double) Max(positives, negatives) / (double) (positives + negatives));
	row_add_bigint(rows, positives + negatives);
	row_add_bigint(rows, positives);
	row_add_name(rows, sample_feature_list(&evaluation->used));
	row_emit(rows);
}

SQL_FUNCTION(classifier_evaluate)
{
	Rows rows;

	rows_open(&rows, fcinfo);
	if (PG_ARGISNULL(0))
		return 0;
	required_argument(fcinfo, METHOD_ARGUMENT, "methods");

	Names names = names_argument(fcinfo, METHOD_ARGUMENT, "method");
	const Method **methods = host_alloc(names.count, sizeof(Method *));
	Recipe recipe = recipe_argument(fcinfo, VALIDATION_OPTIONS, VALIDATION_SEED_ARGUMENT);

	for (size_t i = 0; i < names.count; i++)
		methods[i] = method_named(text_of(host_from_utf8(names.names[i])));
	recipe_check(&recipe, methods, names.count);

	Arena arena = {0};
	Dataset dataset = dataset_argument(fcinfo);
	Sample sample = classes_argument(fcinfo, &dataset, VALIDATION_OPTIONS);
	Partition partition = partition_argument(fcinfo, &sample, &recipe, &arena);

	for (size_t i = 0; i < names.count; i++)
		method_check_rows(methods[i], partition.most_training_rows);
	for (size_t i = 0; i < names.count; i++)
	{
		Evaluation evaluation =
			recipe_evaluate(&recipe, methods[i], &sample, partition, NULL, &arena);

		emit_evaluation(&rows, methods[i], &evaluation);
	}
	return 0;
}

SQL_FUNCTION(classifier_cross_predict)
{
	Rows rows;

	rows_open(&rows, fcinfo);
	if (PG_ARGISNULL(0))
		return 0;

	Arena arena = {0};
	Recipe recipe = recipe_argument(fcinfo, VALIDATION_OPTIONS, VALIDATION_SEED_ARGUMENT);
	const Method *method = method_argument(fcinfo, &recipe);
	Dataset dataset = dataset_argument(fcinfo);
	Sample sample = classes_argument(fcinfo, &dataset, VALIDATION_OPTIONS);
	Partition partition = partition_argument(fcinfo, &sample, &recipe, &arena);
	double *probabilities = host_alloc(sample.rows, sizeof(double));

	recipe_evaluate(&recipe, method, &sample, partition, probabilities, &arena);
	for (size_t i = 0; i < sample.rows; i++)
	{
		if (partition.folds[i] >= partition.tested)
			continue;
		row_add_bigint(&rows, (int64) sample.places[i] + 1);
		row_add_bigint(&rows, partition.folds[i] + 1);
		row_add_bool(&rows, sample.labels[i]);
		row_add_float(&rows, probabilities[i]);
		row_emit(&rows);
	}
	return 0;
}
