\set VERBOSITY terse
SET timezone = 'UTC';
SET datestyle = 'ISO';

-- An untyped literal resolves, and nothing gives no rows.
SELECT learner, item, at, action, pos FROM edx_events('{"event_type": "play_video", "username": "ana",
    "time": "2025-03-01T10:00:00", "event": "{\"id\": \"v\", \"currentTime\": 5}"}');
SELECT count(*) AS zero FROM (VALUES (NULL), (''), (' ')) AS l (line), LATERAL (
    SELECT edx_events(line) UNION ALL SELECT xapi_events(line) UNION ALL SELECT caliper_events(line)
    UNION ALL SELECT coursera_events(line) UNION ALL SELECT moodle_events(line)) AS e;
SELECT count(*) AS zero FROM moodle_events(NULL);

-- Options
\set line '{"event_type": "my.play", "username": "ana", "context": {"user_id": 7}, "time": 1e9, "event": {"id": "v"}}'
SELECT learner = '7' AS by_id, action AS play
FROM edx_events(:'line', actions => '{"my.play": "play"}', learner_key => 'user_id');
SELECT count(*) AS zero
FROM edx_events(replace(:'line', 'my.play', 'play_video'), actions => '{"play_video": null}');
SELECT pos AS five, from_pos AS none FROM caliper_events('{"type": "MediaEvent", "action": "JumpedTo",
    "actor": "a", "object": "v", "eventTime": 1e9, "target": {"currentTime": "PT5S"}}', seek_time => 'target');
SELECT edx_events(:'line', actions => '{"my.play": "watch"}');
SELECT edx_events(:'line', actions => '{"my.play": 1}');
SELECT edx_events(:'line', actions => '["play"]');
SELECT edx_events(:'line', actions => '{"my.play": "play"}', learner_key => 'email');
SELECT moodle_events('"1/3/25, 10:00",Ana,-,c,c,Course viewed,d,web,ip', zone => 'Mars');
SELECT moodle_events('"1 May, 10:00",Ana,-,c,c,Course viewed,d,web,ip', downloaded_on => '10000-01-01');

-- Rows of a table. A timestamp is UTC in any session: both are at 10:00.
SET timezone = 'Asia/Shanghai';
SELECT learner, item, at AT TIME ZONE 'UTC' AS utc, action
FROM (VALUES ('ana', timestamp '2025-03-01 10:00', 'play', '{"item_id": "v"}'))
    AS export (hashed_user_id, server_timestamp, key, value), coursera_events(export);
SELECT learner, item, at AT TIME ZONE 'UTC' AS utc, action
FROM (VALUES ('\mod_url\event\course_module_viewed', 7, 31, 1740823200))
    AS log (eventname, userid, contextinstanceid, timecreated), moodle_events(log);
SET timezone = 'UTC';

-- The constructor takes ids of any type, and any subset of the columns.
SELECT make_learning_event(learner => 7, course => 'c', item => 'v'::varchar, at => '2025-03-01',
                           action => 'play', pos => 1, rate => 1.5, attempt => 2, event_id => 9.5);
SELECT make_learning_event() IS NULL AS empty, (make_learning_event('ana')).learner;

-- A clip from 100 to 160: whole-file positions move by 100 and stay within 0 to 60. A player that
-- reports the clip's length counts from the clip's start already, except in seeks.
SELECT e.action, e.pos, wanted, e.from_pos, e.video_length
FROM (VALUES ('play', 110, NULL, 900, 10), ('pause', 170, NULL, NULL, 60), ('play', 10, NULL, 60, 10),
             ('seek', 130, 90, 60, 30)) AS c (action, pos, from_pos, length, wanted),
     learning_event_clip(make_learning_event(action => action, pos => pos, from_pos => from_pos,
                                             video_length => length), 100, 160) AS e;
SELECT (learning_event_clip(e, NULL, NULL)).pos AS fifty, (learning_event_clip(e, 20, NULL)).pos AS thirty,
       (learning_event_clip(e, 20, NULL)).video_length AS eighty, learning_event_clip(NULL, 1, 2) AS none
FROM make_learning_event(pos => 50, video_length => 100) AS e;
SELECT learning_event_clip(make_learning_event(), 5, 'NaN');

-- First attempts. "twice" is one submission written twice; "late" starts at attempt 2, so its first
-- is unknown; "reset" numbers 1, 2, 1; "regraded" keeps its first result.
SELECT learner, (first_attempt_agg(make_learning_event(
    at => to_timestamp(second), action => action, correct => correct, attempt => attempt))).*
FROM (VALUES ('twice', 0, 'answer', true, NULL), ('twice', 0.02, 'answer', true, NULL),
             ('late', 0, 'answer', true, 2),
             ('reset', 0, 'answer', false, 1), ('reset', 9, 'answer', false, 2), ('reset', 99, ' Answer', true, 1),
             ('regraded', 0, 'answer', false, 1), ('regraded', 99, 'answer', true, 1),
             ('watcher', 0, 'play', NULL, NULL)) AS a (learner, second, action, correct, attempt)
GROUP BY learner ORDER BY learner;
SELECT first_attempt_agg(NULL) AS none;
SELECT first_attempt_agg(make_learning_event(at => 'infinity', action => 'answer', score => 'NaN', max_score => 1e308));
SELECT first_attempt_agg(make_learning_event(action => 'answer'));
SELECT first_attempt_agg(make_learning_event(at => '2025-03-01', action => 'answer', attempt => -1));
