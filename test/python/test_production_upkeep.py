"""The production views under pg_cron, and after a kill, a restore and a move."""

import concurrent.futures
import contextlib

import psycopg2
import pytest

import production
from catalog import FUNCTIONS
from log_samples import ADL, VIDEO, xapi
from production import REFRESH, contents, load, restore, voiding
from servers import new_server


def load_next_day(db):
    """A new viewing and a voiding, so that a refresh takes every path."""
    statements = production.simulated_statements(db)
    newcomer = [s | {"id": f"new-{s['id']}", "actor": {"openid": "new"}} for s in statements[:9]]
    load(db, newcomer + [voiding(statements[0]["id"])])


@pytest.fixture(scope="module")
def next_day(site):
    """What an undisturbed database holds after that day's refresh."""
    with site.new_database("analytics", "built") as db:
        before = contents(db)
        load_next_day(db)
        db.run(REFRESH)
        assert all(before.values()) and contents(db) != before
        return contents(db)


def test_pg_cron_refreshes_as_a_plain_role(db):
    if not db.rows("SELECT FROM pg_available_extensions WHERE name = 'pg_cron'"):
        pytest.skip("pg_cron isn't installed for this server")
    settings = {
        "shared_preload_libraries": "pg_cron",
        "cron.database_name": "postgres",
        "cron.use_background_workers": "on",
    }
    with new_server(settings) as server:
        admin = server.connect()
        admin.run("CREATE ROLE analytics LOGIN; ALTER DATABASE postgres OWNER TO analytics")
        admin.run(production.manual_block("production.md", "CREATE EXTENSION pg_cron"))
        owner = server.connect(user="analytics")
        production.set_up(owner)
        load(owner, production.simulated_statements(owner)[:500])
        schedule = production.manual_block("production.md", "cron.schedule")
        owner.run(schedule)

        # Any other schedule would keep us waiting for the next minute.
        owner.run(schedule.replace("30 3 * * *", "@reboot"))
        server.stop()
        server.start()
        owner = server.connect(user="analytics")
        outcome = owner.wait_for(
            """SELECT concat_ws(' ', username, status, return_message) FROM cron.job_run_details
               WHERE status IN ('succeeded', 'failed')"""
        )
        assert outcome == "analytics succeeded CALL"
        assert owner.value("SELECT count(*) FROM learning.event") == 500
        assert owner.value("SELECT sum(viewers) FROM dashboard.video") > 0


@pytest.mark.parametrize("kill", ["pg_cancel_backend", "pg_terminate_backend", "crash"])
@pytest.mark.parametrize("reached", ["learning.learner_activity", "dashboard.at_risk"])
def test_a_killed_refresh_loses_nothing(site, site_database, next_day, reached, kill):
    db = site_database("built")
    name, before = db.name, contents(db)
    load_next_day(db)
    waiting = db.value("SELECT count(*) FROM learning.inbox")
    with (
        concurrent.futures.ThreadPoolExecutor() as pool,
        contextlib.closing(site.connect(name)) as other,
    ):
        # Making an index holds writers up, in the midst of the merge or at the last view.
        other.run(f"BEGIN; CREATE INDEX ON {reached} (course); SET lock_timeout = '5s'")
        refresh = pool.submit(db.run, REFRESH)
        pid = other.wait_for("SELECT pid FROM pg_locks WHERE NOT granted")
        assert contents(other) == before
        if kill == "crash":
            site.stop("immediate")
            site.start()
        else:
            other.run(f"SELECT {kill}(%s)", pid)
        assert isinstance(refresh.exception(), psycopg2.Error)

    with contextlib.closing(site.connect(name, "analytics")) as db:
        assert contents(db) == before
        assert db.value("SELECT count(*) FROM learning.inbox") == waiting
        db.run(REFRESH)
        assert contents(db) == next_day


def move_extension(site, db):
    """Only a superuser owns the functions of a trusted extension."""
    db.run("CREATE SCHEMA elsewhere")
    with contextlib.closing(site.connect(db.name)) as admin:
        admin.run("ALTER EXTENSION moocbehav SET SCHEMA elsewhere")


@pytest.mark.parametrize("form", ["plain", "custom"])
def test_the_views_survive_dump_and_restore(site_database, next_day, tmp_path, form):
    source, restored = site_database("built"), site_database()
    load_next_day(source)
    restore(source, restored, tmp_path, form)
    assert contents(restored) == contents(source)
    restored.run(REFRESH)
    assert contents(restored) == next_day


def test_the_views_follow_the_extension_to_another_schema(site, site_database, next_day, tmp_path):
    db, restored = site_database("built"), site_database()
    load_next_day(db)
    move_extension(site, db)
    db.run(REFRESH)
    assert contents(db) == next_day
    restore(db, restored, tmp_path, "plain")
    assert contents(restored) == next_day


def test_a_view_over_any_function_survives_a_move_and_a_restore(site, site_database, tmp_path):
    db, restored = site_database(), site_database()
    db.run("CREATE EXTENSION moocbehav")
    calls = [f.shortest_call for f in db.rows(FUNCTIONS) if not f.is_plumbing]
    assert len(calls) > 100
    db.run(";".join(f"CREATE VIEW v{n} AS SELECT {call} AS x" for n, call in enumerate(calls)))
    move_extension(site, db)
    restore(db, restored, tmp_path, "plain")
    definitions = "SELECT viewname, definition FROM pg_views WHERE schemaname = 'public' ORDER BY 1"
    assert restored.rows(definitions) == db.rows(definitions)


def test_cuts_that_would_stop_a_refresh_are_refused(site):
    with site.new_database("analytics", "built") as db:
        state, message = db.error("UPDATE learning.course SET cuts = 'Pl 30 30 30'")
        assert state == "23514" and "cuts_need_all_four_kinds" in message
        db.run("""UPDATE learning.course SET cuts = measured.cuts
                  FROM learning.course_cuts AS measured WHERE measured.course = course.course""")
        db.run(REFRESH)


def test_a_page_that_was_only_opened_is_no_clean_viewing(site):
    with site.new_database("analytics", "built") as db:
        played = xapi(VIDEO + "verbs/played", id="no position")
        opened = xapi(ADL + "verbs/initialized", id="opened", actor={"openid": "idle"})
        load(db, [played, opened])
        db.run(REFRESH)
        assert db.value("SELECT count(*) FROM learning.viewing WHERE video = 'urn:video:1'") == 2
        assert db.value("SELECT clean_share FROM dashboard.video WHERE video = 'urn:video:1'") == 0
