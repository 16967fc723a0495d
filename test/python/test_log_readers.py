"""Each reader gives the fields that its platform's lines state, and says why when it can't."""

import datetime
import json
import random

import pytest

import log_samples as samples
from conftest import new_database
from log_samples import CASES, USUAL, as_line

UTC = datetime.timezone.utc
PLAY = json.dumps(samples.edx("play_video", {"id": "v1", "currentTime": 1}))
EXPORTED = samples.coursera_export("play", timecode=1)


def posted_at(time):
    return samples.moodle_report("Post created", time)


def stated(row):
    return {name: value for name, value in row.items() if value is not None}


def read(db, platform, line, cast="text", options=""):
    sql = f"SELECT * FROM {platform}_events(%s::{cast}{options})"
    return [stated(row._asdict()) for row in db.rows(sql, line)]


@pytest.mark.parametrize("platform", CASES)
def test_fields_in_every_form_and_session(db, platform):
    at = datetime.datetime(2025, 3, 1, 10, 0, 0, 0 if platform == "moodle" else 250000, UTC)
    with db.settings({"timezone": "Asia/Shanghai", "datestyle": "ISO, YMD"}):
        for sample, fields in CASES[platform]:
            expected = [] if fields is None else [stated({**USUAL[platform], "at": at, **fields})]
            line = as_line(sample)
            assert read(db, platform, line) == expected, line
            if not isinstance(sample, str):
                for cast in ("json", "jsonb"):
                    assert read(db, platform, line, cast) == expected, line
                as_php_writes = json.dumps(sample, separators=(",", ":")).replace("/", "\\/")
                assert read(db, platform, as_php_writes) == expected, line


@pytest.mark.parametrize(
    "line",
    [
        "[INFO] 12:00 {main} tracking: " + PLAY,
        "\ufeff" + PLAY + "\r\n",
        PLAY + ",",
        f"[{PLAY}]",
        json.dumps(json.loads(PLAY), indent=2),
        '{"a": NaN, "b": -Infinity, "agent": "\\u0000 \\ud800", "name": null, ' + PLAY[1:],
        '{"event_type": "/unused"}' + PLAY,
        '{"event_type": "/earlier", ' + PLAY[1:],
        '{"x": {"event_type": "/nested", "name": "n"}, ' + PLAY[1:],
        PLAY.replace("play_video", "play\\u005fvideo"),
    ],
)
def test_untidy_lines_read_as_the_clean_one(db, line):
    assert read(db, "edx", line) == read(db, "edx", PLAY) != []


@pytest.mark.parametrize(
    "platform, line, problem",
    [
        ("edx", PLAY[:-9], "line is cut off"),
        ("edx", PLAY[:15] + PLAY, "line is not valid JSON at: "),
        ("edx", '{"a": 1,}', "line is not valid JSON at: }"),
        ("edx", PLAY + " and more", "line has text after its JSON: and more"),
        ("edx", "Traceback", "line holds no JSON: Traceback"),
        ("edx", '{"a":' + "[" * 100_000, "line is nested more than 200 deep"),
        ("edx", '{"a": "' + "x" * 2**24 + '"}', "line is longer than 16 MB"),
        ("edx", samples.edx("play_video", '{"id": "v'), "payload of play_video is cut off"),
        ("edx", samples.edx(samples.SAVE_STATE, '{"POST": {"sa'), "payload of save_user_state is"),
        ("edx", samples.edx("play_video", ""), "play has no item"),
        ("edx", samples.edx("seq_next", {}, username=""), "view has no learner"),
        ("edx", samples.edx("seq_next", {}, time=None), "view has no time"),
        ("edx", samples.edx("seq_next", {}, time="now"), 'view has an invalid time: "now"'),
        ("edx", samples.edx("seq_next", {}, time="2025-02-30T10:00Z"), "view has an invalid time"),
        ("edx", samples.edx("seq_next", {}, time="20250301"), "view has an invalid time"),
        ("edx", samples.edx("seq_next", {}, time=20251301100000), "view has an invalid time"),
        ("edx", samples.edx("seq_next", {}, time="0001-01-01T00:00+01"), "view has an invalid"),
        ("edx", samples.xapi("verb"), "not an Open edX event"),
        ("xapi", PLAY, "not an xAPI statement"),
        ("xapi", samples.xapi(samples.VIDEO + "verbs/played", id="x" * 1001), "event id is longer"),
        ("caliper", PLAY, "not a Caliper event"),
        ("coursera", PLAY, "not a Coursera event"),
        ("coursera", samples.coursera_export("play", a=1)[:-3], "line is cut off inside quotes"),
        ("coursera", "a,b", "line has fewer fields than the header"),
        ("coursera", EXPORTED.replace("ana,", "") + ",", "line has no time under"),
        ("coursera", EXPORTED.replace("Chrome,play,", "play,Chrome,x"), "line has no JSON under"),
        ("moodle", samples.moodle_report("Kurs angezeigt"), 'event name "Kurs angezeigt" is'),
        ("moodle", samples.moodle_report("Cours consulté"), 'event name "Cours consulté" is'),
        ("moodle", PLAY, "not a Moodle event"),
        ("moodle", samples.moodle_report("x") + ",y", "line has more fields than the header"),
        ("moodle", "-," + samples.moodle_report("x")[:-4], 'line has no time under "Time"'),
        ("moodle", posted_at("1 May, 9:00"), 'time "1 May, 9:00" has no year'),
        ("moodle", posted_at("3/13/25, 9:00"), 'time "3/13/25, 9:00" has its day and month'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_gives_one_row_that_says_why(db, platform, line, problem):
    (row,) = read(db, platform, as_line(line))
    assert row["problem"].startswith(problem) and "action" not in row


def test_no_cut_of_a_used_line_vanishes(db):
    problems = db.value(
        "SELECT count(problem) FROM generate_series(1, %s) n, edx_events(left(%s, n))",
        len(PLAY) - 1,
        PLAY,
    )
    assert problems == len(PLAY) - 1


@pytest.mark.parametrize(
    "time", ["20250301100000", 20250301100000, "202503011000", "20250301T153000.0+0530", 1740823200]
)
def test_a_compact_date_is_not_an_epoch(db, time):
    (row,) = read(db, "edx", json.dumps(samples.edx("seq_next", {}, time=time)))
    assert row["at"] == datetime.datetime(2025, 3, 1, 10, tzinfo=UTC)


def test_iso_times_agree_with_python(db):
    chance = random.Random(1)
    times = [
        datetime.datetime.fromtimestamp(
            chance.uniform(0, 4e9),
            datetime.timezone(datetime.timedelta(minutes=15 * chance.randint(-48, 56))),
        )
        for _ in range(500)
    ]
    lines = [json.dumps(samples.edx("seq_next", {}, time=time.isoformat())) for time in times]
    assert [row.at for row in db.rows("SELECT at FROM unnest(%s) l, edx_events(l)", lines)] == times


@pytest.mark.parametrize(
    "written, options, expected",
    [
        ("11/05/18, 09:44:05", "", "2018-05-11 09:44:05"),
        ("11/05/2018 09:44", ", date_order => 'mdy'", "2018-11-05 09:44:00"),
        ("2018-05-11 09:44", ", date_order => 'mdy'", "2018-05-11 09:44:00"),
        ("11 September 2018, 12:04:05 AM", "", "2018-09-11 00:04:05"),
        ("11 May 2018, 9:44 PM", ", zone => 'Europe/Dublin'", "2018-05-11 20:44:00"),
        ("11/03/18, 03:30", ", zone => 'America/New_York'", "2018-03-11 07:30:00"),
        ("31 Dec, 23:00", ", downloaded_on => '2019-01-20'", "2018-12-31 23:00:00"),
        ("20 Jan, 23:00", ", downloaded_on => '2019-01-20'", "2019-01-20 23:00:00"),
        ("29 Feb, 23:00", ", downloaded_on => '2019-01-20'", "2016-02-29 23:00:00"),
    ],
)
def test_times_in_moodle_reports(db, written, options, expected):
    (row,) = read(db, "moodle", posted_at(written), options=options)
    assert row["at"] == datetime.datetime.fromisoformat(expected + "+00:00")


def test_a_header_gives_the_order_and_the_delimiter(db):
    header = '\ufeff"Event name";User full name;Time'
    options = f", header => '{header}', course => 'c'"
    (row,) = read(db, "moodle", "Course viewed;Li, Ana;1/3/25, 10:00", options=options)
    assert (row["learner"], row["course"], row["action"]) == ("Li, Ana", "c", "view")
    assert read(db, "moodle", header, options=options) == []
    assert read(db, "moodle", ";;", options=options) == []


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
def test_a_header_may_be_in_any_case(db, recase):
    header = "Time,User full name,Affected user,Event context,Component,Event name,Description,"
    header = recase(header + "Origin,IP address")
    line, options = samples.moodle_report("Course viewed"), f", header => '{header}'"
    (row,) = read(db, "moodle", line, options=options)
    assert [row] == read(db, "moodle", line) and row["action"] == "view"
    assert read(db, "moodle", header) == []


def test_actions_can_name_the_events_of_another_language(db):
    options = """, actions => '{"Kurs angezeigt": "view", "Rolle zugewiesen": null}'"""
    (row,) = read(db, "moodle", samples.moodle_report("Kurs angezeigt"), options=options)
    assert row["action"] == "view"
    assert read(db, "moodle", samples.moodle_report("Rolle zugewiesen"), options=options) == []


def test_a_batch_gives_a_row_for_each_record(db):
    statements = [samples.xapi(samples.VIDEO + "verbs/played", id=str(n)) for n in range(3000)]
    for cast in ("text", "jsonb"):
        rows = read(db, "xapi", json.dumps({"statements": [*statements, 5]}), cast)
        assert [row.get("event_id") for row in rows] == [*map(str, range(3000)), None]


@pytest.mark.parametrize(
    "encoding, expected",
    [("LATIN1", "é\\u4e2d\\u0000"), ("EUC_JP", "é中\\u0000"), ("SQL_ASCII", "é中\\u0000")],
)
def test_an_escape_that_the_database_cannot_hold_stays_as_written(encoding, expected):
    with new_database(encoding) as other:
        other.run("CREATE EXTENSION moocbehav")
        line = json.dumps(samples.edx("seq_next", {}, username="é中\0"))
        assert read(other, "edx", line)[0]["learner"] == expected
        assert read(other, "edx", "é" * 99)[0]["problem"].endswith("é...")


def test_bad_lines_leave_no_memory_behind(db):
    lines = [PLAY, PLAY[:-9], PLAY + PLAY, f"[{PLAY}]"]

    # A sub-select in its place would be read once and replayed.
    db.run(
        """CREATE FUNCTION held() RETURNS numeric VOLATILE LANGUAGE plpgsql AS $$BEGIN
               RETURN (SELECT sum(total_bytes) FROM pg_backend_memory_contexts);
           END$$"""
    )

    # The test of words is never true. It keeps the planner from reading only two lines.
    sizes = db.rows(
        """SELECT held() AS bytes
           FROM generate_series(1, 40000) n, edx_events((%s)[1 + n %% 4]) e
           WHERE n IN (4000, 40000) OR e.words = n""",
        lines,
    )
    assert len(sizes) == 2 and sizes[1].bytes - sizes[0].bytes < 100_000


def test_a_long_batch_can_be_cancelled(db):
    with db.settings({"statement_timeout": "50ms"}):
        state, _ = db.error("SELECT count(*) FROM xapi_events(repeat('{}', 8000000))")
    assert state == "57014"


@pytest.mark.parametrize(
    "grades, problem",
    [
        ({"max_grade": -15}, "a maximum score is negative"),
        ({"grade": 1e300}, "a score is beyond 1e15"),
    ],
)
def test_a_score_that_an_activity_refuses_is_a_problem(db, grades, problem):
    line = as_line(samples.edx("problem_check", samples.GRADED | grades, "server"))
    (row,) = read(db, "edx", line)
    assert row["problem"] == problem


def test_an_item_that_an_activity_refuses_is_a_problem(db):
    (row,) = read(db, "edx", as_line(samples.edx("play_video", {"id": "v" * 4097})))
    assert row["problem"] == "learner or item is longer than 4096 bytes"


def test_a_name_can_be_mapped_to_other(db):
    line = as_line(samples.xapi("urn:liked"))
    (row,) = read(db, "xapi", line, options=""", actions => '{"urn:liked": "other"}'""")
    assert row["action"] == "other" and "problem" not in row


@pytest.mark.parametrize("prefix", ["\ufeff", "[INFO] [] "])
def test_an_array_may_follow_a_prefix(db, prefix):
    assert read(db, "edx", f"{prefix}[ {PLAY}, {PLAY}]") == 2 * read(db, "edx", PLAY)


def test_an_answer_may_point_to_another_statement(db):
    line = samples.xapi(samples.ADL + "verbs/answered", {"statement": {"id": "1"}},
                        result={"success": True})
    assert [row["correct"] for row in read(db, "xapi", as_line(line))] == [True]


def test_a_scaled_score_stands_in_for_a_missing_maximum(db):
    line = samples.xapi(samples.ADL + "verbs/answered", result={"score": {"raw": 9, "scaled": 1}})
    (row,) = read(db, "xapi", as_line(line))
    assert (row["score"], row["max_score"], row["correct"]) == (1, 1, True)


@pytest.mark.parametrize("time", ["2025", "202503"])
def test_a_year_or_month_is_no_time_in_1970(db, time):
    (row,) = read(db, "xapi", as_line(samples.xapi(samples.VIDEO + "verbs/played", timestamp=time)))
    assert row["problem"] == f'play has an invalid time: "{time}"'


def test_vast_numbers_in_jsonb_take_little_memory(db):
    peak = "SELECT substring(pg_read_file('/proc/self/status'), 'VmHWM:\\s*(\\d+)')::int"
    before = db.value(peak)
    assert len(read(db, "xapi", "[" + "1e131071," * 1999 + "1]", "jsonb")) == 2000
    assert db.value(peak) - before < 50_000
