/* xAPI statements: the Video Profile, and what Open edX, Moodle and H5P send. */
#include "logs/reader.h"

#include "logs/openedx_keys.h"

#define ADL "http://adlnet.gov/expapi/"
#define W3ID "https://w3id.org/xapi/"
#define TINCAN "http://id.tincanapi.com/"
#define STREAMS "http://activitystrea.ms/"
#define VIDEO W3ID "video/"
#define OPENEDX_ANSWERED W3ID "acrossx/verbs/evaluated"

enum
{
	ALWAYS,
	ON_VIDEO,     /* the verb is used of other things too */
	ON_ATTEMPT,   /* Moodle's submission of a whole quiz */
	ON_DISCUSSION /* Moodle's new thread */
};

static const EventName names[] = {
	{LITERAL(VIDEO "verbs/played"), ACTION_PLAY, ALWAYS},
	{LITERAL(VIDEO "verbs/paused"), ACTION_PAUSE, ALWAYS},
	{LITERAL(VIDEO "verbs/seeked"), ACTION_SEEK, ALWAYS},
	{LITERAL(ADL "verbs/initialized"), ACTION_LOAD, ON_VIDEO},
	{LITERAL(ADL "verbs/interacted"), ACTION_RATECHANGE, ON_VIDEO},
	{LITERAL(ADL "verbs/terminated"), ACTION_END, ON_VIDEO},
	{LITERAL(ADL "verbs/answered"), ACTION_ANSWER, ALWAYS},
	{LITERAL(OPENEDX_ANSWERED), ACTION_ANSWER, ALWAYS},
	{LITERAL(ADL "verbs/completed"), ACTION_ANSWER, ON_ATTEMPT},
	{LITERAL(ADL "verbs/asked"), ACTION_HINT, ALWAYS},
	{LITERAL(W3ID "acrossx/verbs/posted"), ACTION_POST, ALWAYS},
	{LITERAL(STREAMS "create"), ACTION_POST, ON_DISCUSSION},
	{LITERAL(TINCAN "verb/replied"), ACTION_REPLY, ALWAYS},
	{LITERAL(ADL "verbs/commented"), ACTION_REPLY, ALWAYS},
	{LITERAL(W3ID "acrossx/verbs/searched"), ACTION_SEARCH, ALWAYS},
	{LITERAL(STREAMS "schema/1.0/search"), ACTION_SEARCH, ALWAYS},
	{LITERAL("https://xapi.edlm/profiles/edlm-lms/concepts/verbs/login"), ACTION_LOGIN, ALWAYS},
	{LITERAL("https://brindlewaye.com/xAPITerms/verbs/loggedin/"), ACTION_LOGIN, ALWAYS},
	{LITERAL(W3ID "adl/verbs/logged-in"), ACTION_LOGIN, ALWAYS},
	{LITERAL(TINCAN "verb/viewed"), ACTION_VIEW, ALWAYS},
	{LITERAL(W3ID "dod-isd/verbs/navigated"), ACTION_VIEW, ALWAYS},
};

static const char *const required_types[] = {
	[ON_VIDEO] = VIDEO "activity-type/video",
	[ON_ATTEMPT] = ADL "activities/attempt",
	[ON_DISCUSSION] = TINCAN "activitytype/discussion",
};

static const char *const course_types[] = {
	ADL "activities/course",
	W3ID "cmi5/activitytype/course",
	TINCAN "activitytype/lms/course",
	NULL,
};

static const char *const quiz_types[] = {ADL "activities/assessment", NULL};

typedef struct Statement
{
	Json object;
	Json result;
	Json context;
	Json result_extensions;
	Json context_extensions;
	Text verb;
} Statement;

/* Senders don't agree on which of the two maps holds what. */
static Json
extension(const Statement *statement, const char *key)
{
	Json value = json_member(statement->result_extensions, key);

	return json_exists(value) ? value : json_member(statement->context_extensions, key);
}

static Text
activity_type(Json activity)
{
	return member_text(json_member(activity, "definition"), "type");
}

static bool
has_type_among(Json activity, const char *const *types)
{
	Text type = activity_type(activity);

	while (*types != NULL && !text_is(type, *types))
		types++;
	return *types != NULL;
}

/* The id of the activity of such a type that the object is, or belongs to. */
static Text
enclosing_activity(const Statement *statement, const char *const *types)
{
	static const char *const relations[] = {"parent", "grouping"};
	Json related = json_member(statement->context, "contextActivities");
	Json activity;

	for (size_t i = 0; i < COUNT_OF(relations); i++)
		for (JsonWalk walk = {.container = json_member(related, relations[i])};
		     json_next_of_many(&walk, &activity);)
			if (has_type_among(activity, types))
				return member_text(activity, "id");
	return has_type_among(statement->object, types) ? member_text(statement->object, "id")
	                                                : NO_TEXT;
}

static Text
lower_from(Text text, size_t offset)
{
	char *copy = pnstrdup(text.length > 0 ? text.start : "", text.length);

	for (size_t i = offset; i < text.length; i++)
		copy[i] = ascii_lower(copy[i]);
	return (Text){copy, text.length};
}

static Text
actor_id(Json actor)
{
	Json account = json_member(actor, "account");
	Text name = member_text(account, "name");

	if (name.length > 0)
		return text_join(member_text(account, "homePage"), '|', name);

	Text mailbox = member_text(actor, "mbox");

	if (mailbox.length > 0)
		return lower_from(mailbox, text_until(mailbox, "@").length);
	return json_text(json_either(actor, "mbox_sha1sum", "openid"));
}

static bool
is_about(const Statement *statement, int when)
{
	if (when == ALWAYS)
		return true;

	Text type = activity_type(statement->object);

	/* A store may be asked for ids only, and then leaves the types out. */
	if (type.length == 0 && when == ON_VIDEO)
		return json_exists(extension(statement, VIDEO "extensions/time")) ||
		       json_exists(extension(statement, VIDEO "extensions/length"));
	return text_is(type, required_types[when]);
}

/*
 * The profile's templates for `interacted` each hold one setting, so a statement with just one is
 * about it, and any speed is background. One with several lists the player's whole state.
 */
static bool
changes_other_setting(const Statement *statement)
{
	static const char *const settings[][4] = {
		{VIDEO "extensions/volume"},
		{VIDEO "extensions/quality"},
		{VIDEO "extensions/cc-enabled", VIDEO "extensions/cc-subtitle-enabled",
	     VIDEO "extensions/cc-subtitle-lang"},
		{VIDEO "extensions/full-screen", VIDEO "extensions/screen-size",
	     VIDEO "extensions/video-playback-size"},
	};
	int stated = 0;

	for (size_t i = 0; i < COUNT_OF(settings); i++)
	{
		const char *const *key = settings[i];

		while (*key != NULL && !json_exists(extension(statement, *key)))
			key++;
		stated += *key != NULL;
	}
	return stated == 1;
}

/* Returns false for an interaction that says nothing of speed. */
static bool
read_playback(LogEvent *event, const Statement *statement)
{
	Json speed = extension(statement, VIDEO "extensions/speed");

	if (event->action == ACTION_RATECHANGE && !json_exists(speed))
	{
		speed = extension(statement, W3ID "openedx/extension/speed-to");
		if (!json_exists(speed))
			return false;
	}
	event->rate = value_rate(speed);
	event->video_length = value_seconds(extension(statement, VIDEO "extensions/length"));
	if (event->action == ACTION_SEEK)
	{
		event->pos = value_seconds(extension(statement, VIDEO "extensions/time-to"));
		event->from_pos = value_seconds(extension(statement, VIDEO "extensions/time-from"));
	}
	else
		event->pos = value_seconds(extension(statement, VIDEO "extensions/time"));
	return true;
}

/* Returns false for one part of an Open edX problem, which points to the whole's statement. */
static bool
read_answer(LogEvent *event, const Statement *statement)
{
	Json score = json_member(statement->result, "score");
	Json details = json_member(json_member(statement->object, "definition"), "extensions");
	double raw = value_number(json_member(score, "raw"));
	double least = value_number(json_member(score, "min"));
	double most = value_number(json_member(score, "max"));
	double scaled = value_number(json_member(score, "scaled"));

	if (!json_exists(score) && json_exists(json_member(statement->context, "statement")) &&
	    text_is(statement->verb, OPENEDX_ANSWERED))
		return false;
	if (isnan(least))
		least = 0;
	event->verdict = value_verdict(json_member(statement->result, "success"));
	event->attempt = value_number(json_member(details, TINCAN "extension/attempt-id"));

	/* Moodle's scaled score runs from -1 and Open edX's from 0, so it is the last resort. */
	if ((isnan(raw) || isnan(most)) && !isnan(scaled))
		event_set_score(event, scaled, 1);
	else
		event_set_score(event, raw - least, most - least);
	return true;
}

/* Returns false if the statement turns out to be of no use. */
static bool
read_details(LogEvent *event, const Statement *statement, Text object)
{
	if (action_is_playback(event->action))
		return read_playback(event, statement);
	if (event->action == ACTION_ANSWER)
		return read_answer(event, statement);

	/* Open edX uses one verb for hints and "show answer", and one for threads and comments. */
	if (event->action == ACTION_HINT)
		return !text_ends(object, "/answer");
	if (event->action == ACTION_POST && text_search(object, "/comments/"))
		event->action = ACTION_REPLY;
	if (action_is_writing(event->action))
		event->words = value_words(json_member(statement->result, "response"), false);
	return true;
}

static void
read_statement(Reading *reading, Json line)
{
	Text verb = member_text(json_member(line, "verb"), "id");

	if (verb.length == 0)
	{
		problem_emit(&reading->sink, "not an xAPI statement: it has no verb id");
		return;
	}

	EventName kind = reading_look_up(reading, verb, NO_ACTION);
	bool is_voiding = text_is(verb, ADL "verbs/voided");

	if (kind.action == NO_ACTION && !is_voiding)
		return;

	LogEvent event = event_of(kind.action);
	Json result = json_member(line, "result");
	Json context = json_member(line, "context");
	Statement statement = {
		json_member(line, "object"),        result, context, json_member(result, "extensions"),
		json_member(context, "extensions"), verb};
	Text object = member_text(statement.object, "id");

	if (kind.action == ACTION_RATECHANGE && kind.when == ON_VIDEO &&
	    changes_other_setting(&statement))
		return;
	if (!is_about(&statement, kind.when) || !read_details(&event, &statement, object))
		return;
	if (is_voiding)
		event.voids = lower_from(object, 0);
	else
	{
		Json session = extension(&statement, W3ID "openedx/extensions/session-id");

		event.learner = actor_id(json_member(line, "actor"));
		event.course = openedx_unwrap_course(enclosing_activity(&statement, course_types),
		                                     json_exists(session));
		event.item = kind.when == ON_ATTEMPT
		                 ? text_or(enclosing_activity(&statement, quiz_types), object)
		                 : openedx_unwrap_item(object);
		event.session = json_text(
			json_exists(session) ? session : extension(&statement, VIDEO "extensions/session-id"));
	}

	/* Elasticsearch renames the timestamp. */
	Json time = json_either(line, "timestamp", "@timestamp");

	event_set_time(&event, json_exists(time) ? time : json_member(line, "stored"));
	event.id = lower_from(member_text(line, "id"), 0);
	event_emit(&reading->sink, &event);
}

/* A store's answer holds a list of statements, and Learning Locker wraps each one. */
static void
read_line(Reading *reading, Json line)
{
	Json wrapped = json_either(line, "statements", "statement");

	reading_each(reading, json_exists(wrapped) ? wrapped : line, read_statement);
}

const Platform xapi_platform = {.names = names, .name_count = COUNT_OF(names), .read = read_line};
