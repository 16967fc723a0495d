/* Moodle's log: the rows of logstore_standard_log, and the report that teachers download. */
#include "logs/reader.h"

#define REPORT_HEADER                                                                              \
	"Time,User full name,Affected user,Event context,Component,Event name,Description,Origin,"     \
	"IP address"

/* At other context levels, the instance is a course or a user. */
#define ACTIVITY_LEVEL 70

/* Each event under its name in the table and its name in the report. */
#define BOTH_NAMES(in_table, in_report, action)                                                    \
	{LITERAL(in_table), action, 0},                                                                \
	{                                                                                              \
		LITERAL(in_report), action, 0                                                              \
	}

static const EventName names[] = {
	BOTH_NAMES("\\mod_quiz\\event\\attempt_submitted", "Quiz attempt submitted", ACTION_ANSWER),
	BOTH_NAMES("\\mod_forum\\event\\discussion_created", "Discussion created", ACTION_POST),
	BOTH_NAMES("\\mod_forum\\event\\post_created", "Post created", ACTION_REPLY),
	BOTH_NAMES("\\core\\event\\search_results_viewed", "Search results viewed", ACTION_SEARCH),
	BOTH_NAMES("\\mod_forum\\event\\course_searched", "Course searched", ACTION_SEARCH),
	BOTH_NAMES("\\core\\event\\user_loggedin", "User has logged in", ACTION_LOGIN),
};

/* Each page, in the core or in a plugin, has an event of its own, and they are all named alike. */
static bool
names_a_view(Text name)
{
	return text_ends(name, "_viewed") || text_ends(name, " viewed") || text_ends(name, " viewed.");
}

/* Moodle's English names say what was done, as in "Role assigned" and "Message sent". */
static bool
seems_english(Text name)
{
	static const char *const participles[] = {"sent",  "shown", "taken", "made",  "set",
	                                          "reset", "read",  "seen",  "given", "Unknown"};

	for (Text word = text_next_word(&name); word.length > 0; word = text_next_word(&name))
	{
		CHECK_FOR_INTERRUPTS();
		word = text_until(word, ".");
		if (text_ends(word, "ed"))
			return true;
		for (size_t i = 0; i < COUNT_OF(participles); i++)
			if (text_is(word, participles[i]))
				return true;
	}
	return false;
}

/* In another language, no name would be known and every line would vanish. */
static void
check_unused_name(Reading *reading, Text name)
{
	bool is_dropped_by_caller = reading_look_up(reading, name, ACTION_VIEW).action == NO_ACTION;

	if (!is_dropped_by_caller && !seems_english(name))
		problem_emit(&reading->sink,
		             psprintf("event name \"%s\" is unknown; download the report in English, or "
		                      "list the name in actions",
		                      host_excerpt(name.start, name.length)));
}

/* Scripts, restores and staff who are logged in as the learner leave rows in the learner's name. */
static bool
is_by_someone_else(Json row)
{
	Text origin = json_text(json_either(row, "origin", "Origin"));

	return text_is(origin, "cli") || text_is(origin, "restore") ||
	       value_number(json_member(row, "realuserid")) > 0;
}

/* Moodle's ids start at 1, and 0 or -1 stands for nobody. */
static Text
table_id(Json row, const char *column)
{
	Json id = json_member(row, column);

	return value_number(id) <= 0 ? NO_TEXT : json_text(id);
}

/* The log has no grades or text. A query can join them on, under these names. */
static void
read_joined_columns(LogEvent *event, Json row)
{
	if (event->action == ACTION_ANSWER)
	{
		event->attempt = value_number(json_member(row, "attempt"));
		event_set_score(event, value_number(json_member(row, "score")),
		                value_number(json_member(row, "max_score")));
	}
	else if (action_is_writing(event->action))
		event->words = value_words(json_member(row, "message"), true);
}

static void
read_table_columns(LogEvent *event, Json row)
{
	double level = value_number(json_member(row, "contextlevel"));

	event->learner = table_id(row, "userid");
	if (event->action == ACTION_ANSWER)
		event->learner = text_or(table_id(row, "relateduserid"), event->learner);
	event->course = text_or(table_id(row, "courseid"), event->course);
	if (isnan(level) || level == ACTIVITY_LEVEL)
		event->item = table_id(row, "contextinstanceid");
	event->id = member_text(row, "id");
	event_set_time(event, json_member(row, "timecreated"));
}

static Text
report_name(Json row, const char *column)
{
	Text name = member_text(row, column);

	return text_is(name, "-") ? NO_TEXT : name;
}

/* The offset is asked for twice, because the first guess may lie across a change of the clocks. */
static TimestampTz
from_local_time(const Reading *reading, Timestamp local)
{
	TimestampTz guess = local - reading->zone_offset(reading->sink.caller, local);

	return local - reading->zone_offset(reading->sink.caller, guess);
}

static void
read_report_time(const Reading *reading, LogEvent *event, Text time)
{
	const LogOptions *options = &reading->options;
	DateHabits habits = {is_second_choice(options->date_order, "date_order", "dmy", "mdy"),
	                     options->downloaded_on};

	event->written_at = time;
	event->at = written_time(time, habits);
	if (event->at != UNREAD_TIME)
	{
		if (reading->zone_offset != NULL)
			event->at = from_local_time(reading, event->at);
		return;
	}

	/* Say which argument would have made the time readable. */
	const char *cure = NULL;

	if (written_time(time, (DateHabits){habits.month_first, 0}) != UNREAD_TIME)
		cure = "has no year; pass downloaded_on";
	else if (written_time(time, (DateHabits){!habits.month_first, 0}) != UNREAD_TIME)
		cure = "has its day and month the other way round; change date_order";
	if (cure != NULL)
		event->problem = psprintf("time \"%s\" %s", host_excerpt(time.start, time.length), cure);
}

static void
read_report_columns(const Reading *reading, LogEvent *event, Json row)
{
	event->learner = report_name(row, "User full name");
	if (event->action == ACTION_ANSWER)
		event->learner = text_or(report_name(row, "Affected user"), event->learner);
	event->item = member_text(row, "Event context");
	read_report_time(reading, event, member_text(row, "Time"));
}

static void
read_row(Reading *reading, Json row)
{
	Text table_name = member_text(row, "eventname");
	Text name = table_name.length > 0 ? table_name : member_text(row, "Event name");

	if (name.length == 0)
	{
		problem_emit(&reading->sink,
		             "not a Moodle event: nothing is under \"eventname\" or \"Event name\"; "
		             "check the header and its language");
		return;
	}

	Action otherwise = names_a_view(name) ? ACTION_VIEW : NO_ACTION;
	LogEvent event = event_of(reading_look_up(reading, name, otherwise).action);

	/* With columns in another order, no name would be known and every line would vanish. */
	if (table_name.length == 0 && !text_search(member_text(row, "Time"), ":"))
	{
		problem_emit(&reading->sink,
		             "line has no time under \"Time\"; pass the file's first line as header");
		return;
	}
	if (event.action == NO_ACTION && table_name.length == 0)
		check_unused_name(reading, name);
	if (event.action == NO_ACTION || is_by_someone_else(row))
		return;
	event.course = reading->options.course;
	if (table_name.length > 0)
		read_table_columns(&event, row);
	else
		read_report_columns(reading, &event, row);
	read_joined_columns(&event, row);
	event_emit(&reading->sink, &event);
}

const Platform moodle_platform = {
	.names = names, .name_count = COUNT_OF(names), .csv_header = REPORT_HEADER, .read = read_row};
