/* Caliper events, alone or in an envelope, and Open edX's dialect of them. */
#include "logs/reader.h"

#include "logs/openedx_keys.h"

enum
{
	ALWAYS,
	OPENEDX_LOAD /* Open edX sends it when the page loads, and Resumed for every play */
};

/* The event's type, a slash, and its action. */
static const EventName names[] = {
	{LITERAL("MediaEvent/Started"), ACTION_PLAY, OPENEDX_LOAD},
	{LITERAL("MediaEvent/Restarted"), ACTION_PLAY, ALWAYS},
	{LITERAL("MediaEvent/Resumed"), ACTION_PLAY, ALWAYS},
	{LITERAL("MediaEvent/Paused"), ACTION_PAUSE, ALWAYS},
	{LITERAL("MediaEvent/Ended"), ACTION_END, ALWAYS},
	{LITERAL("MediaEvent/JumpedTo"), ACTION_SEEK, ALWAYS},
	{LITERAL("MediaEvent/ForwardedTo"), ACTION_SEEK, ALWAYS},
	{LITERAL("MediaEvent/Rewound"), ACTION_SEEK, ALWAYS},
	{LITERAL("MediaEvent/ChangedSpeed"), ACTION_RATECHANGE, ALWAYS},
	{LITERAL("GradeEvent/Graded"), ACTION_ANSWER, ALWAYS},
	{LITERAL("MessageEvent/Posted"), ACTION_POST, ALWAYS},
	{LITERAL("SearchEvent/Searched"), ACTION_SEARCH, ALWAYS},
	{LITERAL("Event/Searched"), ACTION_SEARCH, ALWAYS},
	{LITERAL("SessionEvent/LoggedIn"), ACTION_LOGIN, ALWAYS},
	{LITERAL("ViewEvent/Viewed"), ACTION_VIEW, ALWAYS},
	{LITERAL("NavigationEvent/NavigatedTo"), ACTION_VIEW, ALWAYS},
};

/* Any entity may be given as its id alone. */
static Text
entity_id(Json entity)
{
	return json_text(entity.kind == KIND_OBJECT ? json_either(entity, "id", "@id") : entity);
}

/* Open edX puts some of the standard properties among the extensions. */
static Json
property(Json entity, const char *key)
{
	Json value = json_member(entity, key);

	return json_exists(value) ? value : json_member(json_member(entity, "extensions"), key);
}

/* Version 1.0 writes types and actions as addresses that end in the term. */
static Text
term(Json value)
{
	Text text = json_text(value);
	size_t start = text.length;

	while (start > 0 && text.start[start - 1] != '/' && text.start[start - 1] != '#')
		start--;
	return start > 0 ? text_from(text, start) : text;
}

static void
read_playback(LogEvent *event, Json line, bool seek_time_is_target)
{
	Json target = json_member(line, "target");
	double position = value_seconds(json_member(target, "currentTime"));

	event->video_length = value_seconds(json_member(json_member(line, "object"), "duration"));
	event->rate = value_rate(property(line, "newSpeed"));
	event->pos = position;
	if (event->action != ACTION_SEEK)
		return;

	double new_time = value_seconds(property(target, "newTime"));

	if (!isnan(new_time) || !seek_time_is_target)
	{
		event->from_pos = position;
		event->pos = new_time;
	}
}

/* The actor of a grading may be the software that graded, so the learner is the attempt's. */
static void
read_answer(LogEvent *event, Json line)
{
	Json attempt = json_member(line, "object");
	Json score = json_member(line, "generated");

	if (json_member(score, "score").kind == KIND_OBJECT)
		score = json_member(score, "score");
	if (!json_exists(property(attempt, "assignee")) &&
	    json_member(score, "attempt").kind == KIND_OBJECT)
		attempt = json_member(score, "attempt");
	event->learner = entity_id(property(attempt, "assignee"));
	event->item = entity_id(property(attempt, "assignable"));
	if (event->learner.length == 0 && event->item.length > 0 &&
	    text_is(member_text(json_member(line, "actor"), "type"), "Person"))
		event->learner = entity_id(json_member(line, "actor"));
	event->attempt = value_number(property(attempt, "count"));
	event->verdict = value_verdict(property(score, "success"));
	event_set_score(event, value_number(json_member(score, "scoreGiven")),
	                value_number(json_member(score, "maxScore")));
}

/* Gives the ids that the same event has in Open edX's xAPI. */
static void
unwrap_openedx(LogEvent *event, Json object)
{
	Text account = text_after(event->learner, "/user/");

	if (account.length > 0)
		event->learner = text_join(text_until(event->learner, "/user/"), '|', account);
	event->course = openedx_unwrap_course(
		text_or(event->course, entity_id(property(object, "isPartOf"))), true);
	event->item = openedx_unwrap_item(event->item);
	event->session = text_or(text_after(event->session, "/sessions/"), event->session);
}

static void
read_event(Reading *reading, Json line)
{
	bool seek_time_is_target =
		is_second_choice(reading->options.seek_time, "seek_time", "origin", "target");
	Text type = term(json_either(line, "type", "@type"));
	Text action = term(json_member(line, "action"));

	if (type.length == 0 || action.length == 0)
	{
		/* An envelope may also describe entities, which have a type and no action. */
		if (type.length == 0 || text_ends(type, "Event"))
			problem_emit(&reading->sink, "not a Caliper event: it has no type or no action");
		return;
	}

	EventName kind = reading_look_up(reading, text_join(type, '/', action), NO_ACTION);

	if (kind.action == NO_ACTION)
		return;

	bool is_openedx = json_exists(property(line, "transformerVersion"));
	LogEvent event = event_of(is_openedx && kind.when == OPENEDX_LOAD ? ACTION_LOAD : kind.action);
	Json object = json_member(line, "object");

	event.learner = entity_id(json_member(line, "actor"));
	event.course = entity_id(json_member(line, "group"));
	event.item = entity_id(object);
	event.session = entity_id(json_member(line, "session"));
	if (action_is_playback(event.action))
		read_playback(&event, line, seek_time_is_target);
	else if (event.action == ACTION_ANSWER)
		read_answer(&event, line);
	else if (action_is_writing(event.action))
	{
		if (json_exists(json_member(object, "replyTo")))
			event.action = ACTION_REPLY;
		event.words = value_words(json_member(object, "body"), false);
	}

	/* Open edX's "counts as complete" is an Ended too, but one that states no position. */
	if (is_openedx && event.action == ACTION_END && isnan(event.pos))
		return;
	if (is_openedx)
		unwrap_openedx(&event, object);
	event_set_time(&event, json_member(line, "eventTime"));
	event.id = entity_id(line);
	event_emit(&reading->sink, &event);
}

static void
read_line(Reading *reading, Json line)
{
	Json data = json_member(line, "data");

	reading_each(reading, json_exists(data) ? data : line, read_event);
}

const Platform caliper_platform = {
	.names = names, .name_count = COUNT_OF(names), .read = read_line};
