"""What takes a learning_event takes any row with columns of those names."""

import pytest

from database import PLANS

RESULTS = """SELECT clickstream_agg(e)::text AS clicks, first_attempt_agg(e)::text AS first,
                    clickstream_agg(learning_event_clip(e, 5, 25))::text AS clipped,
                    clickstream_agg(learning_event_clip(e, NULL, NULL))::text AS unclipped
             FROM {} AS e"""


@pytest.fixture(scope="module")
def expected(db):
    extras = ", ".join(f"{n} AS extra{n}" for n in range(200))
    db.run(
        f"""CREATE TABLE typed OF learning_event;
            INSERT INTO typed (at, action, pos, correct) VALUES
                ('2025-03-01 10:00:00', 'play', 0, NULL),
                ('2025-03-01 10:00:30', 'pause', 30, NULL),
                ('2025-03-01 10:01:00', 'answer', NULL, true);
            CREATE TABLE copied AS TABLE typed;
            CREATE MATERIALIZED VIEW kept AS TABLE typed;
            CREATE DOMAIN seconds AS float8;
            CREATE TABLE altered AS
                SELECT 1 AS rate, {extras}, correct, pos::seconds, action::varchar(9), at
                FROM typed;
            ALTER TABLE altered DROP rate, ADD course text DEFAULT 'c'"""
    )
    return db.row(
        """SELECT clickstream_agg(at, action, pos)::text,
                  ROW(max(at), true, NULL, NULL, 1, true)::text,
                  clickstream_agg(at, action, least(pos, 20), NULL, NULL, 20)::text AS clipped,
                  clickstream_agg(at, action, pos)::text AS unclipped
           FROM typed"""
    )


@pytest.mark.parametrize("plan", ["hashed", "parallel"])
@pytest.mark.parametrize(
    "source", ["typed", "copied", "kept", "altered", "(SELECT pos, correct, action, at FROM kept)"]
)
def test_any_row_with_the_columns_will_do(db, expected, source, plan):
    with db.settings(PLANS[plan]):
        assert db.row(RESULTS.format(source)) == expected


def test_the_row_type_may_change_within_a_group(db):
    attempts = db.value(
        """SELECT (first_attempt_agg(CASE n %% 2 WHEN 0 THEN a ELSE b END)).attempts
           FROM generate_series(1, %s) AS n,
                LATERAL (SELECT to_timestamp(n * 9) AS at, 'answer' AS action OFFSET 0) AS a,
                LATERAL (SELECT 'answer' AS action, to_timestamp(n * 9) AS at OFFSET 0) AS b""",
        6,
    )
    assert attempts == 6


@pytest.mark.parametrize(
    "columns, state, message",
    [
        ("'play' AS action", "42703", 'event has no column "at"'),
        ("now() AS at", "42703", 'event has no column "action"'),
        ("now() AS at, now() AS at", "42702", 'event has more than one column "at"'),
        ("now() AS at, 1 AS action", "42804", 'column "action" of an event must be text, not int'),
    ],
)
def test_a_row_that_is_no_event_is_refused(db, columns, state, message):
    error = db.error(RESULTS.format(f"(SELECT {columns})"))
    assert error[0] == state and error[1].startswith(message)


@pytest.mark.parametrize("source", ["typed", "copied", "kept"])
def test_activity_takes_any_row_too(db, expected, source):
    sql = "SELECT activity_agg({})::text FROM {} AS e"
    made = "make_learning_event(at => at, action => action, pos => pos, correct => correct)"
    assert db.value(sql.format("e", source)) == db.value(sql.format(made, "typed"))


@pytest.mark.parametrize("change", [
    "ALTER note TYPE bigint USING note::bigint",
    "RENAME pos TO spare; ALTER TABLE changing RENAME from_pos TO pos",
])
def test_a_row_type_may_change_while_a_call_site_lives(db, change):
    moved = "SELECT clipped_pos(changing) FROM changing"
    db.run("""BEGIN;
        CREATE TABLE changing AS SELECT '2147483644' AS note, now() AS at, 'seek' AS action,
            10::float8 AS pos, 20::float8 AS from_pos;
        CREATE FUNCTION clipped_pos(r record) RETURNS float8 LANGUAGE plpgsql
            AS 'BEGIN RETURN (learning_event_clip(r, 1, 60)).pos; END'""")
    before = db.value(moved)
    db.run(f"ALTER TABLE changing {change}")
    after = db.value(moved)
    db.run("ROLLBACK")
    assert (before, after) == (9, 19 if "RENAME" in change else 9)


def test_a_clip_leaves_an_impossible_position_unknown(db):
    event = "make_learning_event(at => now(), action => 'pause', pos => 1.7e9)"
    assert db.value(f"SELECT (learning_event_clip({event}, 10, 50)).pos") == 1.7e9


def test_a_verdict_stands_in_for_a_score_with_no_maximum(db):
    event = "make_learning_event(at => now(), action => 'answer', score => 7, correct => true)"
    sql = f"SELECT score, max_score FROM activity_events((SELECT activity_agg({event})))"
    assert db.row(sql) == (1, 1)
