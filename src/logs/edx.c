/* Open edX tracking logs, in the log's own envelope and in the event router's. */
#include "logs/reader.h"

#include "logs/openedx_keys.h"

enum
{
	ALWAYS,
	FROM_SERVER /* the browser's event of the same name has no result */
};

static const EventName names[] = {
	{LITERAL("load_video"), ACTION_LOAD, ALWAYS},
	{LITERAL("play_video"), ACTION_PLAY, ALWAYS},
	{LITERAL("pause_video"), ACTION_PAUSE, ALWAYS},
	{LITERAL("seek_video"), ACTION_SEEK, ALWAYS},
	{LITERAL("stop_video"), ACTION_END, ALWAYS},
	{LITERAL("speed_change_video"), ACTION_RATECHANGE, ALWAYS},
	{LITERAL("edx.video.loaded"), ACTION_LOAD, ALWAYS},
	{LITERAL("edx.video.played"), ACTION_PLAY, ALWAYS},
	{LITERAL("edx.video.paused"), ACTION_PAUSE, ALWAYS},
	{LITERAL("edx.video.position.changed"), ACTION_SEEK, ALWAYS},
	{LITERAL("edx.video.seeked"), ACTION_SEEK, ALWAYS},
	{LITERAL("edx.video.stopped"), ACTION_END, ALWAYS},
	{LITERAL("edx.bi.video.speed.changed"), ACTION_RATECHANGE, ALWAYS},
	{LITERAL("problem_check"), ACTION_ANSWER, FROM_SERVER},
	{LITERAL("save_problem_check"), ACTION_ANSWER, FROM_SERVER},
	{LITERAL("edx.problem.hint.demandhint_displayed"), ACTION_HINT, ALWAYS},
	{LITERAL("edx.forum.thread.created"), ACTION_POST, ALWAYS},
	{LITERAL("edx.forum.response.created"), ACTION_REPLY, ALWAYS},
	{LITERAL("edx.forum.comment.created"), ACTION_REPLY, ALWAYS},
	{LITERAL("edx.course.search.initiated"), ACTION_SEARCH, ALWAYS},
	{LITERAL("edx.forum.searched"), ACTION_SEARCH, ALWAYS},
	{LITERAL("edx.user.login"), ACTION_LOGIN, ALWAYS},
	{LITERAL("seq_goto"), ACTION_VIEW, ALWAYS},
	{LITERAL("seq_next"), ACTION_VIEW, ALWAYS},
	{LITERAL("seq_prev"), ACTION_VIEW, ALWAYS},
	{LITERAL("edx.ui.lms.sequence.tab_selected"), ACTION_VIEW, ALWAYS},
	{LITERAL("edx.ui.lms.sequence.next_selected"), ACTION_VIEW, ALWAYS},
	{LITERAL("edx.ui.lms.sequence.previous_selected"), ACTION_VIEW, ALWAYS},
};

/* A request is logged with its path for a name. */
static Action
request_action(Text path)
{
	if (!text_starts(path, "/courses/"))
		return NO_ACTION;
	if (text_ends(path, "/save_user_state") && text_search(path, "video"))
		return ACTION_HEARTBEAT;
	return text_search(path, "/courseware") ? ACTION_VIEW : NO_ACTION;
}

/* Whether any member with this key, at any depth, may name an event that we use. */
static bool
may_name_event(const Reading *reading, Text line, const char *quoted_key, bool if_none)
{
	Text rest = text_after(line, quoted_key);

	if (rest.length == 0)
		return if_none;
	for (; rest.length > 0; rest = text_after(rest, quoted_key))
	{
		Text colon = text_skip_spaces(rest);
		Text value = text_starts(colon, ":") ? text_skip_spaces(text_from(colon, 1)) : NO_TEXT;

		CHECK_FOR_INTERRUPTS();
		if (text_starts(value, "null") && !if_none)
			continue;
		if (!text_starts(value, "\""))
			return true;

		Text name = text_trim(text_until(text_from(value, 1), "\""));

		if (name.length == 0 || text_search(name, "\\") ||
		    reading_look_up(reading, name, request_action(name)).action != NO_ACTION)
			return true;
	}
	return false;
}

/* Most of a log is requests. Any doubt, such as a line that seems cut off, is left to the parser.
 */
static bool
is_unused(const Reading *reading, Text line)
{
	return text_ends(line, "}") && !may_name_event(reading, line, "\"event_type\"", true) &&
	       !may_name_event(reading, line, "\"name\"", false);
}

static Text
envelope_text(Json line, Json context, const char *key)
{
	Text text = member_text(line, key);

	return text.length > 0 ? text : member_text(context, key);
}

/* The player saves its position, as HH:MM:SS, when the page closes. At the end it saves 0. */
static double
saved_position(Json payload)
{
	JsonWalk values = {.container =
	                       json_member(json_member(payload, "POST"), "saved_video_position")};
	Json value;
	double seconds = 0;

	if (!json_next_of_many(&values, &value))
		return NAN;

	Text rest = json_text(value);

	for (int part = 0; part < 3; part++, rest = text_after(rest, ":"))
		seconds = seconds * 60 + value_number(json_string(text_until(rest, ":")));
	return seconds > 0 ? seconds : NAN;
}

static void
read_playback(LogEvent *event, Json payload)
{
	event->item = openedx_video(json_text(json_either(payload, "id", "module_id")));
	event->video_length = value_number(json_member(payload, "duration"));
	if (event->action == ACTION_SEEK)
	{
		event->pos = value_number(json_member(payload, "new_time"));
		event->from_pos = value_number(json_either(payload, "old_time", "currentTime"));
	}
	else
		event->pos = value_number(json_either(payload, "currentTime", "current_time"));
	if (event->action == ACTION_RATECHANGE)
		event->rate = value_rate(json_member(payload, "new_speed"));
}

/* Work that waits for an outside grader is logged as incorrect, with no marks. */
static bool
awaits_grading(Json payload)
{
	JsonWalk parts = {.container = json_member(payload, "correct_map")};
	Json part;

	while (json_next(&parts, &part))
		if (json_exists(json_member(part, "queuestate")))
			return true;
	return false;
}

static void
read_answer(LogEvent *event, Json payload, Json context)
{
	double max_score = value_number(json_member(payload, "max_grade"));

	event->item = member_text(payload, "problem_id");
	if (event->item.length == 0)
		event->item = member_text(json_member(context, "module"), "usage_key");
	event->attempt = value_number(json_member(payload, "attempts"));
	event->max_score = max_score;
	if (awaits_grading(payload))
		return;
	event->verdict = value_verdict(json_member(payload, "success"));
	event_set_score(event, value_number(json_member(payload, "grade")), max_score);
}

static void
read_payload(LogEvent *event, Json payload, Json context)
{
	if (action_is_playback(event->action))
		read_playback(event, payload);
	else if (event->action == ACTION_ANSWER)
		read_answer(event, payload, context);
	else if (event->action == ACTION_HINT)
		event->item = json_text(json_either(payload, "module_id", "problem_id"));
	else if (event->action == ACTION_VIEW)
		event->item = member_text(payload, "id");
	else if (action_is_writing(event->action))
	{
		Text thread = member_text(json_member(payload, "discussion"), "id");

		event->item = text_or(thread, member_text(payload, "id"));
		event->words = value_words(json_member(payload, "body"), false);
	}
}

/* The payload, which may have been written as a string. */
static Json
read_written(LogEvent *event, Text name, Json written)
{
	Json payload = json_inner_object(written);

	if (!json_exists(payload) && text_starts(json_text(written), "{"))
		event->problem = psprintf("payload of %s is cut off or is not valid JSON",
		                          host_excerpt(name.start, name.length));
	return payload;
}

/* Returns false for a saved state that holds no position. */
static bool
read_request(LogEvent *event, Text path, Json written)
{
	event->course = text_or(event->course, openedx_page_course(path));
	event->item = path;
	if (event->action != ACTION_HEARTBEAT)
		return true;
	event->item = openedx_video(text_until(text_after(path, "/xblock/"), "/handler/"));
	event->pos = saved_position(read_written(event, text_of("save_user_state"), written));
	return !isnan(event->pos) || event->problem != NULL;
}

static bool
is_from_server(Json line, Json context)
{
	Text source = envelope_text(line, context, "event_source");

	return source.length == 0 || text_is(source, "server");
}

static void
read_event(Reading *reading, Json line, EventName kind)
{
	bool by_user_id =
		is_second_choice(reading->options.learner_key, "learner_key", "username", "user_id");
	LogEvent event = event_of(kind.action);
	Json context = json_member(line, "context");
	Json written = json_either(line, "event", "data");

	if (kind.when == FROM_SERVER && !is_from_server(line, context))
		return;
	event.learner = envelope_text(line, context, by_user_id ? "user_id" : "username");
	event.course = member_text(context, "course_id");
	if (!text_starts(kind.name, "/"))
	{
		Json payload = read_written(&event, kind.name, written);

		read_payload(&event, payload, context);

		/* A login's request starts before anyone is logged in. */
		if (by_user_id && event.action == ACTION_LOGIN)
			event.learner = text_or(member_text(payload, "user_id"), event.learner);
	}
	else if (!read_request(&event, kind.name, written))
		return;
	if (event.course.length == 0)
		event.course = openedx_page_course(envelope_text(line, context, "page"));
	event.session = envelope_text(line, context, "session");
	event_set_time(&event, json_either(line, "time", "timestamp"));
	event_emit(&reading->sink, &event);
}

static void
read_line(Reading *reading, Json line)
{
	Text name = member_text(line, "name");

	if (name.length == 0)
		name = member_text(line, "event_type");

	EventName kind = reading_look_up(reading, name, request_action(name));

	if (name.length == 0)
		problem_emit(&reading->sink, "not an Open edX event: it has no event_type or name");
	else if (kind.action != NO_ACTION)
		read_event(reading, line, kind);
}

const Platform edx_platform = {
	.names = names, .name_count = COUNT_OF(names), .read = read_line, .is_unused = is_unused};
