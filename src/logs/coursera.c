/* Coursera's clickstreams: the legacy JSON, and the research export's CSV. */
#include "logs/reader.h"

#define EXPORT_HEADER                                                                              \
	"hashed_user_id,hashed_session_cookie_id,server_timestamp,hashed_ip,user_agent,url,"           \
	"initial_referrer_url,browser_language,course_id,country_cd,region_cd,timezone,os,browser,"    \
	"key,value"

/* Under this legacy key, the name is the type inside the value. */
#define LECTURE_KEY "user.video.lecture.action"

static const EventName names[] = {
	{LITERAL("start"), ACTION_PLAY, 0},
	{LITERAL("play"), ACTION_PLAY, 0},
	{LITERAL("pause"), ACTION_PAUSE, 0},
	{LITERAL("seek"), ACTION_SEEK, 0},
	{LITERAL("seeked"), ACTION_SEEK, 0},
	{LITERAL("playback_rate_change"), ACTION_RATECHANGE, 0},
	{LITERAL("ratechange"), ACTION_RATECHANGE, 0},
	{LITERAL("end"), ACTION_END, 0},
	{LITERAL("ended"), ACTION_END, 0},
	{LITERAL("heartbeat"), ACTION_HEARTBEAT, 0},
	{LITERAL("wait"), ACTION_STALL, 0},
	{LITERAL("stalled"), ACTION_STALL, 0},
	{LITERAL("error"), ACTION_ERROR, 0},
	{LITERAL("pageview"), ACTION_VIEW, 0},
};

/* A legacy address is https://host/COURSE/lecture/view?lecture_id=N, or ends /lecture/N. */
static void
read_legacy_address(LogEvent *event, Text url)
{
	Text path = url_without_query(text_after(text_after(url, "//"), "/"));
	Text numbered = text_after(path, "/lecture/");

	event->course = text_or(event->course, text_until(path, "/"));
	if (!action_is_playback(event->action))
		event->item = url_without_query(url);
	else if (text_search(url, "lecture_id="))
		event->item = text_until(text_until(text_after(url, "lecture_id="), "&"), "#");
	else if (!isnan(value_number(json_string(numbered))))
		event->item = numbered;
}

/* With columns in another order, no key would be known and every line would vanish. */
static void
check_unused_record(Reading *reading, Json record, TimestampTz at)
{
	Text value = member_text(record, "value");
	bool is_export = json_exists(json_member(record, "server_timestamp"));
	const char *lacking = NULL;

	if (at == UNREAD_TIME)
		lacking = "time under \"server_timestamp\" or \"timestamp\"";
	else if (is_export && value.length > 0 && !text_starts(value, "{"))
		lacking = "JSON under \"value\"";
	if (lacking != NULL)
		problem_emit(&reading->sink,
		             psprintf("line has no %s; for other columns, pass header", lacking));
}

static void
read_record(Reading *reading, Json record)
{
	Text name = member_text(record, "key");
	Json value = NO_JSON;

	if (name.length == 0)
	{
		problem_emit(&reading->sink, "not a Coursera event: it has no key");
		return;
	}
	if (text_is(name, LECTURE_KEY))
	{
		value = json_inner_object(json_member(record, "value"));
		name = member_text(value, "type");
		if (name.length == 0)
		{
			problem_emit(&reading->sink, "value of " LECTURE_KEY " is not JSON with a type");
			return;
		}
	}

	LogEvent event = event_of(reading_look_up(reading, name, NO_ACTION).action);

	event_set_time(&event, json_either(record, "server_timestamp", "timestamp"));
	if (event.action == NO_ACTION)
	{
		check_unused_record(reading, record, event.at);
		return;
	}
	if (!json_exists(value))
		value = json_inner_object(json_member(record, "value"));
	if (action_is_playback(event.action))
	{
		if (!json_exists(value))
			event.problem = psprintf("value of %s is cut off or is not a JSON object",
			                         host_excerpt(name.start, name.length));
		event.pos = value_number(json_either(value, "timecode", "currentTime"));
		event.rate = value_rate(json_either(value, "playback_rate", "playbackRate"));
	}

	Text legacy_address = member_text(record, "page_url");

	event.learner = json_text(json_either(record, "hashed_user_id", "username"));
	event.session = json_text(json_either(record, "hashed_session_cookie_id", "session"));
	event.course = member_text(record, "course_id");
	if (legacy_address.length > 0)
		read_legacy_address(&event, legacy_address);
	else
		event.item =
			text_or(member_text(value, "item_id"), url_without_query(member_text(record, "url")));
	event_emit(&reading->sink, &event);
}

const Platform coursera_platform = {.names = names,
                                    .name_count = COUNT_OF(names),
                                    .csv_header = EXPORT_HEADER,
                                    .csv_backslashes = true,
                                    .read = read_record};
