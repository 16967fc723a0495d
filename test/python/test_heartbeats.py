"""What heartbeats add to clicks, and what they say alone."""

import gzip

import pytest

from viewings import repairs, story, stream


def beats(*runs):
    """Heartbeats from (first time, first position, count, seconds between, content between)."""
    return "; ".join(f"{time + i * step} heartbeat {pos + i * move}"
                     for time, pos, count, step, move in runs for i in range(count))


CASES = {
    "one play": (beats((0, 0, 7, 5, 5)), "Pl 0-30/30"),
    "double speed": (beats((0, 0, 11, 1, 2)), "Pl 0-20/10"),
    "half speed in whole seconds": (
        "; ".join(f"{t} heartbeat {(t + 1) // 2}" for t in range(20)), "Pl 0-10/19"),
    "one beat": ("0 heartbeat 40", ""),
    "never moves": (beats((0, 40, 9, 1, 0)), ""),
    "beats go on in a pause": (
        beats((0, 0, 11, 1, 1), (11, 10, 20, 1, 0), (31, 11, 10, 1, 1)),
        "Pl 0-10/10, Pa 10/20, Pl 10-20/10"),
    "beats stop in a pause": (
        beats((0, 0, 3, 5, 5), (75, 15, 3, 5, 5)), "Pl 0-10/10, Pa 10/60, Pl 10-25/15"),
    "lost beats": (beats((0, 0, 3, 5, 5), (30, 30, 3, 5, 5)), "Pl 0-40/40"),
    "skip forward": (
        beats((0, 0, 3, 5, 5), (15, 100, 3, 5, 5)), "Pl 0-15/15, Sf 15-100, Pl 100-110/10"),
    "skip back": (
        beats((0, 50, 11, 1, 1), (11, 20, 11, 1, 1)), "Pl 50-61/11, Sb 61-20, Pl 20-30/10"),
    "skip during a silence": (
        beats((0, 0, 3, 5, 5), (70, 110, 3, 5, 5)),
        "Pl 0-10/10, Pa 10/60, Sf 10-110, Pl 110-120/10"),
    "skip during a pause": (
        beats((0, 0, 11, 1, 1), (11, 10, 9, 1, 0), (20, 90, 10, 1, 0), (30, 91, 5, 1, 1)),
        "Pl 0-10/10, Pa 10/10, Sf 10-90, Pa 90/9, Pl 90-95/5"),
    "a rate on the beats": (
        "0 heartbeat 0 @1; 5 heartbeat 5 @1; 10 heartbeat 10 @2; 15 heartbeat 20 @2",
        "Pl 0-10/10, Rf, Pl 10-20/5"),
    "origin of a seek, at an unlogged speed": (
        f"0 play 0; {beats((4, 6, 9, 4, 6))}; 40 seek 50; 50 pause 65",
        "Pl 0-60/40, Sb 60-50, Pl 50-65/10"),
    "tab closed, and opened again": (
        f"0 play 0; {beats((5, 5, 4, 5, 5))}; 320 play 20; 330 pause 30",
        "Pl 0-20/20, Pa 20/300, Pl 20-30/10"),
    "closed before a load": (
        f"0 play 0; {beats((5, 5, 2, 5, 5))}; 500 load; 505 play 0; 510 pause 5",
        "Pl 0-10/10, Pl 0-5/5"),
    "seek long after the beats stopped": (
        f"0 play 0; {beats((5, 5, 2, 5, 5))}; 500 seek 100; 510 pause 110",
        "Pl 0-10/10, Sf 10-100, Pl 100-110/10"),
    "lost play": (
        f"0 play 0; 10 pause 10; {beats((45, 15, 3, 5, 5))}; 57 pause 27",
        "Pl 0-10/10, Pa 10/30, Pl 10-27/17"),
    "lost seek": (
        f"0 play 0; {beats((5, 5, 2, 5, 5), (15, 100, 2, 5, 5))}; 22 pause 107",
        "Pl 0-15/15, Sf 15-100, Pl 100-107/7"),
    "buffering is no pause": (
        f"0 play 0; {beats((1, 1, 10, 1, 1), (11, 10, 5, 1, 0), (16, 11, 9, 1, 1))}; 25 pause 20",
        "Pl 0-20/25"),
    "beats that race a seek and a pause": (
        "0 play 0; 5 heartbeat 5; 9.9 heartbeat 80; 10 seek 10>80; 10.1 heartbeat 10; "
        "15 heartbeat 85; 20 pause 90; 20.1 heartbeat 90.1; 25 heartbeat 90.2",
        "Pl 0-10/10, Sf 10-80, Pl 80-90/10"),
}


@pytest.mark.parametrize("name", CASES)
def test_case(db, name):
    log, events = CASES[name]
    assert story(db, stream(db, log)) == events


def test_implied_clicks_are_counted(db):
    # A play, a seek and a pause
    assert repairs(db, stream(db, CASES["skip forward"][0])) == {"implied_clicks": 3}


@pytest.fixture(scope="module", params=[(1, True), (1, False), (5, True), (5, False)],
                ids=lambda p: f"every {p[0]} s{' while playing' if p[1] else ''}")
def simulated(db, request):
    """The simulated clicks, and the beats that their player would have sent."""
    interval, only_playing = request.param
    db.run("""
        DROP TABLE IF EXISTS click, beat;
        CREATE TABLE click AS SELECT * FROM simulate_clicks(12);
        CREATE TABLE beat AS
        SELECT learner, video, t AS at, 'heartbeat' AS action,
               start_pos + (end_pos - start_pos) * date_part('epoch', t - e.at) / duration AS pos
        FROM (SELECT learner, video, clickstream_agg(at, action, pos, rate, from_pos) AS clicks
              FROM click GROUP BY learner, video) AS viewing,
             clickstream_events(clickstream_with(clicks, merge_within => 0)) AS e,
             generate_series(date_bin(%s * interval '1 s', e.at, '2000-01-01'),
                             e.at + duration * interval '1 s', %s * interval '1 s') AS t
        WHERE t > e.at AND t < e.at + duration * interval '1 s' AND (event = 'Pl' OR NOT %s)
        """, interval, interval, only_playing)
    return interval


def test_true_beats_change_nothing_in_a_whole_log(db, simulated):
    assert db.value("""
        SELECT bool_and(ARRAY(SELECT clickstream_events(alone)) =
                        ARRAY(SELECT clickstream_events(mixed)))
        FROM (SELECT clickstream_agg(at, action, pos, rate, from_pos) AS mixed,
                     clickstream_agg(at, action, pos, rate, from_pos)
                         FILTER (WHERE action <> 'heartbeat') AS alone
              FROM (SELECT learner, video, at, action, pos, rate, from_pos FROM click
                    UNION ALL SELECT *, NULL, NULL FROM beat) AS log
              GROUP BY learner, video) AS viewing""")


COMPARISON = """
    SELECT count(*), avg((abs(beats.coverage - clicks.coverage) <= 0.05)::int) AS close,
           sum(beats.seconds_playing) / sum(clicks.seconds_playing) AS time
    FROM (SELECT learner, video, clickstream_agg(at, action, pos, rate) AS c
          FROM click GROUP BY learner, video) AS c
    JOIN (SELECT learner, video, clickstream_agg(at, 'heartbeat', pos) AS b
          FROM beat GROUP BY learner, video) AS b USING (learner, video)
    JOIN {videos} AS v USING (video),
    clickstream_summary(clickstream_with(c, v.video_length)) AS clicks,
    clickstream_summary(clickstream_with(b, v.video_length)) AS beats"""


def test_beats_alone_recover_the_watching(db, simulated):
    found = db.row(COMPARISON.format(videos="simulate_videos()"))
    assert found.count > 100 and found.close >= 0.95
    assert found.time == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize("log, expected", [
    ("0 play 0; 30 heartbeat 30; 50 seek 200; 60 heartbeat 210; 70 pause 220",
     "Pl 0-50/50, Sf 50-200, Pl 200-220/20"),
    ("0 play 0; 5 heartbeat 5; 80 play 0; 90 pause 10", "Pl 0-5/5, Pa 5/75, Sb 5-0, Pl 0-10/10"),
    ("0 play 0; 0.2 load 0; 30 heartbeat 30", "Pl 0-30/30"),
])
def test_beats_too_rare_to_show_their_interval(db, log, expected):
    assert story(db, stream(db, log)) == expected


def test_a_real_courses_beats_agree_with_its_clicks(db, lecture_course):
    db.run("""
        DROP TABLE IF EXISTS click, beat;
        CREATE TABLE click (learner int, video int, at timestamptz, action text,
                            pos real, rate real);
        CREATE TABLE beat (learner int, video int, at timestamptz, pos real);
        CREATE TABLE video (video int, video_length real)""")
    files = {"click": "clicks.csv", "beat": "heartbeats.csv.gz", "video": "videos.csv"}
    for table, name in files.items():
        with (gzip.open if name.endswith(".gz") else open)(lecture_course / name) as file:
            db.connection.cursor().copy_expert(f"COPY {table} FROM STDIN CSV HEADER", file)
    found = db.row(COMPARISON.format(videos="video"))
    assert found.count == 1190 and found.close >= 0.95
