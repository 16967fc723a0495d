"""Each rule of the replay on a log small enough to work out by hand."""

import pytest

from viewings import at, repairs, story, stream

FLOOD = "; ".join(f"{i / 50} play 0" for i in range(50))

# name: (log, video length, events, repairs)
CASES = {
    "stale play after a seek": (
        "0 play 0; 20 seek 20>100; 20.2 play 20; 30.2 pause 110", None,
        "Pl 0-20/20, Sf 20-100, Pl 100-110/10.2", {"echoes": 1}),
    "no play after a seek": (
        "0 play 0; 20 seek 20>100; 30 pause 110", None,
        "Pl 0-20/20, Sf 20-100, Pl 100-110/10", {}),
    "stale play after a seek while paused": (
        "0 pause 20; 8 seek 20>100; 8.5 play 20; 18.5 pause 110", None,
        "Pa 20/8, Sf 20-100, Pa 100/0.5, Pl 100-110/10", {"echoes": 1}),
    "flood": (FLOOD + "; 10 pause 10", None, "Pl 0-10/10", {"floods": 49}),
    "drag": (
        "0 play 0; 10 pause 10; 10.1 seek 10>40; 10.3 seek 40>80; 10.5 play 80; 20.5 pause 90",
        None, "Pl 0-10/10, Sf 10-80, Pl 80-90/10", {"drags": 1}),
    "slow drag with a stall in it": (
        "0 play 0; 10 pause 10; 11 seek 40; 19 seek 80; 19.5 stall; 20 play 80; 30 pause 90", None,
        "Pl 0-10/10, Sf 10-80, Pl 80-90/10", {"drags": 1, "stalls": 1}),
    "a seek too late for a drag": (
        "0 play 0; 10 pause 10; 11.5 seek 80; 12 play 80; 22 pause 90", None,
        "Pl 0-10/10, Pa 10/1.5, Sf 10-80, Pa 80/0.5, Pl 80-90/10", {}),
    "drag whose pause already has the target": (
        "0 play 0; 10 pause 80; 10.1 seek 80; 10.5 play 80; 20.5 pause 90", None,
        "Pl 0-10/10, Sf 10-80, Pl 80-90/10", {"drags": 1}),
    "speed carried over unlogged": (
        "0 play 0; 40 seek 60>50; 50 pause 65", None, "Pl 0-60/40, Sb 60-50, Pl 50-65/10", {}),
    "origin equal to the target": (
        "0 play 0; 20 seek 100>100; 30 pause 110", None,
        "Pl 0-20/20, Sf 20-100, Pl 100-110/10", {}),
    "origin held within the video": (
        "0 play 50; 20 seek 10; 25 pause 15", 60, "Pl 50-60/20, Sb 60-10, Pl 10-15/5", {}),
    "player with no seek event": (
        "0 play 0; 10 pause 10; 10.4 play 200; 20.4 pause 210", None,
        "Pl 0-10/10, Sf 10-200, Pl 200-210/10", {"inferred_skips": 1}),
    "moved during a pause": (
        "0 play 0; 10 pause 10; 40 play 12.5; 50 pause 22.5", None,
        "Pl 0-10/10, Pa 10/30, Sf 10-12.5, Pl 12.5-22.5/10", {"inferred_skips": 1}),
    "drift within the slack": (
        "0 play 0; 10 pause 10; 40 play 12; 50 pause 22", None,
        "Pl 0-10/10, Pa 10/30, Pl 12-22/10", {}),
    "load logged after its play": ("0 play 0; 0.2 load 0; 100 end 100", None, "Pl 0-100/100", {}),
    "reload soon after a play": (
        "0 play 0; 2 load 0; 9 play 0; 19 pause 10", None, "Pl 0-10/10", {"unclosed_plays": 1}),
    "reload that a seek's origin shows": (
        "0 play 100; 3 load 0; 60 seek 0>200; 70 play 200; 80 pause 210", None,
        "Sf 0-200, Pa 200/10, Pl 200-210/10", {"unclosed_plays": 1}),
    "lost seek": ("0 play 50; 5 pause 10", None, "Pl 50-55/5, Sb 55-10", {"inferred_skips": 1}),
    "fastest believable play": ("0 play 0; 10 pause 22", None, "Pl 0-22/10", {}),
    "too fast to be a play": (
        "0 play 0; 10 pause 23", None, "Pl 0-10/10, Sf 10-23", {"inferred_skips": 1}),
    "known rate above double": ("0 play 0 @4; 10 pause 40", None, "Pl 0-40/10", {}),
    "replay from the end": ("0 play 60; 20 pause 20", 60, "Pl 0-20/20", {"restarts": 1}),
    "replay after an end, length unknown": (
        "0 play 0; 60 end 60; 70 play 60; 90 pause 20", None,
        "Pl 0-60/60, Pa 60/10, Sb 60-0, Pl 0-20/20", {"restarts": 1, "inferred_skips": 1}),
    "dragged to the end": (
        "0 play 0; 2 seek 2>98; 4 end 100; 4 complete 100", 100,
        "Pl 0-2/2, Sf 2-98, Pl 98-100/2", {}),
    "tab closed": ("0 play 0", None, "", {"unclosed_plays": 1}),
    "tab closed and opened again": (
        "0 play 100; 600 play 0; 630 pause 30", 900,
        "Pl 0-30/30", {"unclosed_plays": 1}),
    "tab closed after heartbeats": (
        "0 play 0; 5 heartbeat 5; 10 heartbeat 10", None, "Pl 0-10/10", {"implied_clicks": 1}),
    "complete viewing that overruns": ("0 play 0; 62 end 60", 60, "Pl 0-60/62", {}),
    "longest believable clock": ("0 play 0; 25 pause 10", None, "Pl 0-10/25", {}),
    "laptop asleep in a play": (
        "0 play 0 @2; 5000 pause 30", 60, "Pl 0-30/15", {"shortened_plays": 1}),
    "estimated play longer than the video": (
        "0 play 0; 61 seek 10; 71 pause 20", 60,
        "Sb 60-10, Pl 10-20/10", {"discounted_plays": 1}),
    "estimated play within 20 minutes": (
        "0 play 0; 1200 seek 10; 1210 pause 20", None,
        "Pl 0-1200/1200, Sb 1200-10, Pl 10-20/10", {}),
    "estimated play beyond 20 minutes": (
        "0 play 0; 1201 seek 10; 1211 pause 20", None,
        "Sb 20-10, Pl 10-20/10", {"discounted_plays": 1}),
    "estimated play within the furthest position": (
        "0 play 0; 1500 seek 2000; 1510 pause 2010", None,
        "Pl 0-1500/1500, Sf 1500-2000, Pl 2000-2010/10", {}),
    "20 minute pause": ("0 pause 5; 1200 play 5; 1205 end 10", None, "Pa 5/1200, Pl 5-10/5", {}),
    "longer pause": ("0 pause 5; 1201 play 5; 1206 end 10", None, "Pl 5-10/5", {}),
    "nothing bridges a load": (
        "0 play 0; 10 pause 10; 20 load; 30 play 50; 40 load; 50 play 0; 55 pause 5", None,
        "Pl 0-10/10, Pl 0-5/5", {"unclosed_plays": 1}),
    "like seeks merge": (
        "0 play 0; 10 seek 40; 14 seek 70; 18 seek 100; 38 pause 120", None,
        "Pl 0-10/10, Sf 10-100, Pl 100-120/28", {}),
    "seeks 5 seconds apart stay apart": (
        "0 play 0; 10 seek 40; 15 seek 70; 25 pause 80", None,
        "Pl 0-10/10, Sf 10-40, Pl 40-45/5, Sf 45-70, Pl 70-80/10", {}),
    "like rate changes merge": (
        "0 play 0; 10 ratechange 10 @1.5; 12 ratechange 13 @0.5; 32 pause 23", None,
        "Pl 0-13/10, Rs, Pl 13-23/22", {}),
    "rate stated again": (
        "0 play 0; 10 ratechange 10 @2; 20 ratechange 30 @2; 30 pause 50", None,
        "Pl 0-10/10, Rf, Pl 10-50/20", {"restated_rates": 1}),
    "rate stated again, where plays carry it": (
        "0 play 0 @1; 10 ratechange 10 @1; 20 ratechange 20 @2; 30 pause 40 @2", None,
        "Pl 0-20/20, Rf, Pl 20-40/10", {"restated_rates": 1}),
    "rate shown just before its change": (
        "0 play 0 @1; 10 pause 10 @2; 10 ratechange 10 @2", None, "Pl 0-10/10, Rf", {}),
    "duration revised during a play": (
        "0 play 0; 10 durationchange 10; 30 pause 30", None, "Pl 0-30/30", {}),
    "null rate keeps the last": (
        "0 play 0 @2; 10 pause 20; 20 play 20; 30 seek 0; 35 pause 10", None,
        "Pl 0-20/10, Pa 20/10, Pl 20-40/10, Sb 40-0, Pl 0-10/5", {}),
    "rate that is not a number": (
        "0 play 0; 10 ratechange 10 @nan; 20 ratechange 20 @1; 30 pause 30 @-1", None,
        "Pl 0-10/10, Pl 10-20/10, Rd, Pl 20-30/10", {"unknown_rates": 2}),
    "events under a tenth of a second": (
        "0 play 0; 10 pause 10; 10.099 play 10; 20 seek 19.9>19.999; 30 pause 30", None,
        "Pl 0-10/10, Pl 10-19.9/9.901, Pl 19.999-30/10", {}),
    "unknown positions": (
        "0 play ?; 30 pause 130; 40 play -1; 50 pause inf; 60 seek nan; 70 play 7; 71 end 8", None,
        "Pl 100-130/30, Pa 130/10, Pl 130-140/10, Pa 140/10, Sb 140-7, Pa 7/10, Pl 7-8/1",
        {"unknown_positions": 4}),
    "no position at all": (
        "0 play ?; 10 seek ?; 20 pause 1e300", None, "", {"unknown_positions": 3}),
    "no time": ("0 play 0; ? seek 90; 10 pause 10", None, "Pl 0-10/10", {"untimed_clicks": 1}),
    "position past the end": ("0 play 0; 70 end 70", 60, "Pl 0-70/70", {"positions_past_end": 1}),
    "play and pause tied while paused": (
        "0 play 0; 10 pause 10; 60 play 10; 60 pause 10; 300 seek 400", None,
        "Pl 0-10/10, Pa 10/50, Pa 10/240, Sf 10-400", {}),
    "pause and play tied while paused, then playing": (
        "0 play 0; 10 pause 10; 60 play 10; 60 pause 10; 70 pause 20", None,
        "Pl 0-10/10, Pa 10/50, Pl 10-20/10", {}),
    "end tied with the next load": ("0 play 0; 100 end 100; 100 load", 100, "Pl 0-100/100", {}),
    "pause tied with a seek back": (
        "0 play 0; 100 seek 100>0; 100 pause 0; 200 play 0; 210 pause 10", None,
        "Pl 0-100/100, Sb 100-0, Pa 0/100, Pl 0-10/10", {}),
    "pause that has the target of a seek back": (
        "0 play 0; 100 pause 50; 100.05 seek 50", None, "Pl 0-100/100, Sb 100-50", {}),
    "whole replay from the end": ("0 play 100; 101 end 100", 100, "Pl 0-100/101", {"restarts": 1}),
    "play at the end that goes nowhere": (
        "0 play 100; 50 end 100", 100, "", {"shortened_plays": 1}),
    "plays in a run lose no content": (
        "0 play 0; 4 play 4; 8 play 8; 12 pause 12", None, "Pl 0-12/12", {}),
    "tied drag": (
        "0 play 0; 10 play 80; 10 seek 80; 10 pause 10; 20 pause 90", None,
        "Pl 0-10/10, Sf 10-80, Pl 80-90/10", {"drags": 1}),
    "tied seeks back": (
        "0 play 70; 10 seek 40>10; 10 seek 80>40; 20 pause 20", None,
        "Pl 70-80/10, Sb 80-10, Pl 10-20/10", {}),
    "pause tied with the seek that it follows": (
        "0 play 0; 10 seek 10>80; 10 pause 80", None, "Pl 0-10/10, Sf 10-80", {}),
}


@pytest.mark.parametrize("name", CASES)
def test_case(db, name):
    log, length, events, counts = CASES[name]
    clicks = stream(db, log, length)
    assert story(db, clicks) == events
    assert repairs(db, clicks) == counts


def summary(db, clicks):
    return db.row(f"SELECT * FROM clickstream_summary({clicks})")


@pytest.mark.parametrize(
    "name, played, playing",
    [
        ("stale play after a seek", 30, 30.2),
        ("flood", 10, 10),
        ("drag", 20, 20),
        ("player with no seek event", 20, 20),
        ("like seeks merge", 38, 38),  # the 8 s among the seeks count as watched
        ("tab closed", 0, 0),
    ],
)
def test_watch_time(db, name, played, playing):
    totals = summary(db, stream(db, *CASES[name][:2]))
    assert (totals.content_played, totals.seconds_playing) == (played, playing)


def test_rewatching(db):
    clicks = stream(db, "0 play 0; 30 seek 30>10; 40 seek 20>10; 50 pause 20", 60)
    totals = summary(db, clicks)
    assert totals[:8] == (50, 50, 30, 0.5, 0, 2, 0, 1)
    assert (totals.furthest_pos, totals.first_at, totals.last_at) == (30, at(0), at(50))
    assert db.rows(f"SELECT * FROM watched_segments({clicks})") == [
        (0, 30, at(0)), (10, 20, at(30)), (10, 20, at(40))]


def test_coverage(db):
    assert summary(db, stream(db, *CASES["dragged to the end"][:2])).coverage == 0.04
    assert summary(db, stream(db, *CASES["position past the end"][:2])).coverage == 1
    assert summary(db, stream(db, "0 play 0; 10 pause 10")).coverage is None


@pytest.mark.parametrize(
    "log, clean",
    [
        ("0 play 0; 10 pause 10", True),
        ("0 load; 1 play 50; 5 pause 10", True),
        ("0 play 0; 5 stalled; 10 pause 10", False),
        ("0 play 0; 5 error; 10 pause 10", False),
        ("0 play 0; 10 pause ?", False),
        ("0 play 0; ? pause 10", False),
    ],
)
def test_clean_is_the_papers_filter(db, log, clean):
    assert db.value(f"SELECT clean FROM clickstream_quality({stream(db, log)})") == clean


def test_settings(db):
    clicks = stream(db, "0 play 0; 10 seek 40; 12 seek 70; 22 pause 80; 122 play 80; 124 end 82")
    assert story(db, f"clickstream_with({clicks}, merge_within => 0, pause_limit => 99)") == (
        "Pl 0-10/10, Sf 10-40, Pl 40-42/2, Sf 42-70, Pl 70-80/10, Pl 80-82/2")
    assert summary(db, f"clickstream_with({clicks}, video_length => 96)").coverage == 0.25
    assert story(db, f"clickstream_with({clicks}, until => '{at(10)}')") == "Pl 0-10/10, Sf 10-40"


def test_chain(db):
    first = stream(db, "0 play 0; 50 pause 50; 100 play 50; 130 seek 10; 135 pause 15", 60)
    second = f"clickstream_with({stream(db, '52 play 0; 92 pause 40')}, video_length => 40)"
    chain = f"(SELECT clickstream_chain(c, o) FROM (VALUES ({second}, 60), ({first}, 0)) v (c, o))"
    # No pause or skip joins the videos, and the seek's origin stays within the first.
    assert story(db, chain) == "Pl 0-50/50, Pl 60-100/40, Pl 50-60/10, Sb 60-10, Pl 10-15/5"
    assert (summary(db, chain).video_length, summary(db, chain).coverage) == (100, 1)
    assert db.value(f"SELECT position_seq({chain}, 30)") == [0, 1, 2, 3, 1, 2, 0]


@pytest.mark.parametrize("first, second, expected", [
    ("0 play 0; 100 end 100", "100 load 0; 101 play 0; 201 end 100",
     "Pl 0-100/100, Pl 100-200/100"),
    ("0 play 0; 95.02 pause 95", "95 play 0; 195 end 100", "Pl 0-95/95.02, Pl 100-200/100"),
    ("1 play 0; 51 pause 50; 61 play 50; 111 end 100", "2 load 0",
     "Pl 0-50/50, Pa 50/10, Pl 50-100/50"),
    ("0 heartbeat 0; 5 heartbeat 5; 10 heartbeat 10", "1 heartbeat 7; 6 heartbeat 7",
     "Pl 0-10/10"),
    ("0 play 0; 50 play 50; 100 end 100", "2 load 0", "Pl 0-50/50, Pl 50-100/50"),
    ("0 play 0; 0.2 load 0; 100 end 100", "100 load 0; 101 play 0; 201 end 100",
     "Pl 0-100/100, Pl 100-200/100"),
    ("0 play 0; 80 seek 50; 85 play 50; 95 pause 60", "21 play 0; 71 pause 50",
     "Pl 100-150/50, Pa 50/5, Pl 50-60/10"),
    ("0 play 0; 20 pause 20; 30 heartbeat 20; 70 heartbeat 20; 72 play 20; 92 pause 40",
     "25 play 0; 65 pause 40", "Pl 0-20/20, Pl 100-140/40, Pl 20-40/20"),
])
def test_videos_that_overlap_in_time_keep_their_plays(db, first, second, expected):
    videos = f"(VALUES ({stream(db, first)}, 0), ({stream(db, second)}, 100)) v (c, o)"
    assert story(db, f"(SELECT clickstream_chain(c, o) FROM {videos})") == expected


def test_a_chains_length_is_not_its_only_videos(db):
    first = stream(db, "0 play 50; 30 seek 10", 60)
    chain = f"clickstream_with((SELECT clickstream_chain({first}, 0)), video_length => 500)"
    assert summary(db, chain).coverage == 10 / 500
    assert "chain" in db.error(f"SELECT (SELECT clickstream_chain({first}, 0)) || {first}")[1]


def test_millennia_at_the_highest_rate_run_to_the_end_of_the_video(db):
    clicks = """(SELECT clickstream_agg(at::timestamptz, action, pos, 64, NULL, 600)
        FROM (VALUES ('2000-01-01', 'play', 0), ('9000-01-01', 'seek', 50)) v (at, action, pos))"""
    assert story(db, clicks) == "Sb 600-50"
