"""Each picture's geometry, against values worked out by hand."""

import math

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import roc_auc_score

from pictures import Picture


@pytest.fixture(scope="module")
def draw(db):
    # Ana plays 0-20, goes back to 10 and plays to 40. Bo plays 0-10, pauses 10 s, and plays to 20.
    # Cy plays 0-10, skips to 30 and plays to 40.
    db.run(
        """CREATE TABLE viewing AS
        SELECT learner, clickstream_agg(to_timestamp(second), action, pos, 1, origin, 40) AS clicks
        FROM (VALUES
            ('ana', 0, 'play', 0, NULL), ('ana', 20, 'seek', 10, 20), ('ana', 50, 'end', 40, NULL),
            ('bo', 0, 'play', 0, NULL), ('bo', 10, 'pause', 10, NULL), ('bo', 20, 'play', 10, NULL),
            ('bo', 30, 'pause', 20, NULL),
            ('cy', 0, 'play', 0, NULL), ('cy', 10, 'seek', 30, 10), ('cy', 20, 'end', 40, NULL)
        ) AS click (learner, second, action, pos, origin) GROUP BY learner"""
    )
    return lambda sql, *values, **options: Picture(db.value("SELECT " + sql, *values), **options)


def test_a_heatmap_stacks_replays_on_viewers(draw):
    picture = draw("video_heatmap_svg(video_profile_agg(clicks), width => 10) FROM viewing")
    assert picture.values("viewers", "x") == approx([0, 10, 10, 20, 20, 30, 30, 40], abs=0.05)
    assert picture.values("viewers", "y") == approx([0, 3, 0, 2, 0, 1, 0, 2], abs=0.01)
    assert picture.values("repeats", "y") == approx([2, 3], abs=0.01)
    for strip, edges in [
        ("replays", [10, 20]),
        ("pauses", [10, 20]),
        ("skips-from", [10, 20, 20, 30]),
        ("skips-to", [10, 20, 30, 40]),
    ]:
        assert picture.values(strip, "x") == approx(edges, abs=0.05)
    assert "3 viewers along a video of 0:40" in picture.description


def test_a_heatmap_marks_the_peaks_that_the_rows_have(db, draw):
    db.run(
        """CREATE TABLE stats AS SELECT video_profile_agg(clicks) AS profile FROM (
            SELECT clickstream_agg(at, action, pos, rate) AS clicks
            FROM simulate_clicks(videos => 1) GROUP BY learner) AS viewings"""
    )
    peaks = db.rows("SELECT start_pos + 10 FROM stats, video_heatmap(profile, 20) WHERE is_peak")
    picture = draw("video_heatmap_svg(profile, width => 20) FROM stats")
    assert peaks and picture.values("peak", "x") == approx([at for (at,) in peaks], abs=1)


def test_retention_has_who_played_each_part_and_who_got_that_far(draw):
    picture = draw("video_retention_svg(video_profile_agg(clicks), width => 10) FROM viewing")
    thirds = {
        name: [3 * share for share in picture.values(name, "y")]
        for name in ["retention", "remaining"]
    }
    assert picture.values("retention", "x") == approx([0, 10, 10, 20, 20, 30, 30, 40], abs=0.05)
    assert thirds["retention"] == approx([3, 3, 2, 2, 1, 1, 2, 2], abs=0.01)
    assert picture.values("remaining", "x") == approx([0, 10, 20, 20, 30, 40], abs=0.05)
    assert thirds["remaining"] == approx([3, 3, 3, 2, 2, 2], abs=0.01)


@pytest.mark.parametrize(
    "learner, mark, times, places",
    [
        ("ana", "Pl", [0, 20, 20, 50], [0, 20, 10, 40]),
        ("ana", "Sb", [20, 20], [20, 10]),
        ("bo", "Pa", [10, 20], [10, 10]),
        ("cy", "Sf", [10, 10], [10, 30]),
    ],
)
def test_a_path_follows_the_events(draw, learner, mark, times, places):
    picture = draw("clickstream_path_svg(clicks) FROM viewing WHERE learner = %s", learner)
    assert picture.values(mark, "x") == approx(times, abs=0.05)
    assert picture.values(mark, "y") == approx(places, abs=0.05)


def test_a_literal_shares_each_step_among_its_labels(draw):
    picture = draw("motif_logo_svg('[Pl2 Pl3] * Sb1')")
    assert picture.texts("label") == ["Pl2", "Pl3", "any", "Sb1"]
    assert picture.values("cell", "y") == approx([0.5, 1, 0, 0.5, 0, 1, 0, 1], abs=0.005)
    assert picture.texts("key") == ["Pl play", "Sb skip back"]


def test_a_logo_is_as_tall_as_its_information(draw):
    # Of 2 bits, the steps' entropies take 0, 1 and 1.5.
    meme = """MEME version 4\nALPHABET= ACGT\nBackground letter frequencies
        A 0.25 C 0.25 G 0.25 T 0.25\nMOTIF m\nletter-probability matrix: alength= 4 w= 3 nsites= 8
        1 0 0 0\n0 0.5 0.5 0\n0.25 0 0.25 0.5\n"""
    bits = draw("motif_logo_svg(motif) FROM motif_from_meme(%s)", meme)
    shares = draw("motif_logo_svg(motif, bits => false) FROM motif_from_meme(%s)", meme)
    assert bits.values("cell", "y")[1::2] == approx([2, 1, 0.5, 0.5, 0.25, 0.125], abs=0.01)
    assert shares.texts("label") == list("ACGTAG")
    assert shares.values("cell", "y")[1::2] == approx([1, 1, 0.5, 1, 0.5, 0.25], abs=0.005)


def test_a_box_has_quartiles_whiskers_and_outliers(draw):
    # The quartiles are 3, 5 and 7, so the whiskers may reach -3 and 13.
    picture = draw("box_plot_svg('{30, 2, 3, 4, NULL, 5, 6, 7, 13, -4}')")
    assert picture.values("box", "x") == approx([3, 7], abs=0.02)
    assert picture.values("median", "x") == approx([5, 5], abs=0.02)
    assert picture.values("whiskers", "x") == approx([2, 13], abs=0.02)
    assert picture.values("outlier", "x") == approx([-4, 30], abs=0.02)
    assert picture.texts("count") == ["n = 9"]


@pytest.mark.parametrize(
    "groups, names",
    [
        ("ARRAY[10, 9, NULL, 9]", ["9", "10", "(null)"]),
        ("'{b, a, c, a}'", ["a", "b", "c"]),
        ("ARRAY[true, false, NULL, false]", ["false", "true", "(null)"]),
        ("'{1.5, -2, 10, -2}'::numeric[]", ["-2", "1.5", "10"]),
        (
            "'{2025-02-01, 2025-01-02, NULL, 2025-01-02}'::date[]",
            ["2025-01-02", "2025-02-01", "(null)"],
        ),
    ],
)
def test_groups_of_any_type_come_in_its_order(db, draw, groups, names):
    with db.settings({"datestyle": "German"}):
        picture = draw(f"box_plot_svg(ARRAY[1, 2, 3, 8], {groups})")
    assert picture.texts("group") == names
    assert picture.values("median", "x")[::2] == approx([5, 1, 3], abs=0.01)


def test_an_ecdf_steps_up_at_each_value(draw):
    picture = draw("ecdf_svg('{100, 10, 2, 10}', log_scale => true)", log_x=True)
    assert picture.values("ecdf", "x") == approx([1, 2, 2, 10, 10, 100, 100], rel=0.01)
    assert picture.values("ecdf", "y") == approx([0, 0, 0.25, 0.25, 0.75, 0.75, 1], abs=0.002)


def test_an_ecdf_of_many_values_stays_on_its_curve(draw):
    picture = draw("ecdf_svg(array_agg(sqrt(i / 1e5::float8))) FROM generate_series(1, 100000) i")
    x, y = (np.array(picture.values("ecdf", axis)) for axis in "xy")
    assert 100 < len(x) < 1200 and y == approx(x**2, abs=0.002)


def test_a_roc_curve_crosses_a_tie_on_the_slant(draw):
    # Of the four pairs of a true and a false row, three are in order and one is tied.
    picture = draw("roc_curve_svg('{0.9, 0.5, 0.5, -1, 7, NULL}', '{t, t, f, f, NULL, f}')")
    assert picture.values("roc", "x") == approx([0, 0, 0.5, 1], abs=0.002)
    assert picture.values("roc", "y") == approx([0, 0.5, 1, 1], abs=0.002)
    assert "area under the curve is 0.875" in picture.description


def test_many_numbers_agree_with_numpy_and_scikit_learn(draw):
    chance = np.random.default_rng(1)
    scores = np.concatenate([chance.normal(size=3000), chance.integers(-3, 3, size=500)])
    labels = scores + chance.normal(size=len(scores)) > 0
    curve = draw("roc_curve_svg(%s, %s)", scores.tolist(), labels.tolist())
    assert f"is {roc_auc_score(labels, scores):.3f}." in curve.description
    box = draw("box_plot_svg(%s)", scores.tolist())
    assert box.values("box", "x") == approx(np.quantile(scores, [0.25, 0.75]), abs=0.005)


def test_a_roc_curve_of_more_rows_than_it_places_keeps_its_shape(draw):
    chance = np.random.default_rng(2)
    scores = chance.normal(size=50_000)
    labels = scores + chance.normal(size=len(scores)) > 0
    curve = draw("roc_curve_svg(%s, %s)", scores.tolist(), labels.tolist())
    x, y = curve.values("roc", "x"), curve.values("roc", "y")
    assert [x[-1], y[-1]] == approx([1, 1], abs=0.002)
    area = np.diff(x) @ np.add(y[1:], y[:-1]) / 2
    assert area == approx(roc_auc_score(labels, scores), abs=0.002)


def test_a_correlation_uses_the_rows_that_have_both(draw):
    # The ranks of the three whole rows are 1 2 3 and 1 3 2.
    rows = "(VALUES (1, 1), (2, 30), (3, 20), (9, NULL)) AS r"
    picture = draw(f"correlation_matrix_svg(dataset_agg(r), by_rank => true) FROM {rows}")
    assert picture.texts("figure") == [".50", ".50"]


def test_a_matrix_puts_each_correlation_at_its_two_names(draw):
    # Less their means, a is -1 0 1, b is 1 0 -1, and the label is -3 -2 5: r = 8 / sqrt(2 * 38).
    rows = """(SELECT dataset_agg(r, ('{1, 2, 9}'::float8[])[a])
        FROM (VALUES (1, 3, 7), (2, 2, 7), (3, 1, 7)) AS r (a, b, flat))"""
    picture = draw(f"correlation_matrix_svg({rows}, label_name => 'grade')")
    names = picture.texts("row")

    def name_at(mark, side, labels):
        places = [picture.corners(label)[0][side] for label in picture.marks(labels)]
        return names[places.index(picture.corners(mark)[0][side])]

    figures = {
        (name_at(mark, 1, "row"), name_at(mark, 0, "column")): mark.text
        for mark in picture.marks("figure")
    }
    half = {("a", "b"): "-1", ("a", "grade"): ".92", ("b", "grade"): "-.92"}
    assert names == picture.texts("column") == ["a", "b", "flat", "grade"]
    assert figures == half | {pair[::-1]: r for pair, r in half.items()}
    assert len(picture.marks("undefined")) == 7
    ranked = draw(f"correlation_matrix_svg({rows}, features => '{{a}}', by_rank => true)")
    assert ranked.texts("figure") == ["1", "1"]


def test_cluster_bars_run_from_the_mean(draw):
    # Three rows of 0 and one of 8 have a mean of 2 and a deviation of sqrt(12).
    picture = draw("kmeans_profiles_svg(kmeans_fit(dataset_agg(r), 2))"
                   " FROM (VALUES (0), (0), (0), (8)) AS r (posts)")
    deviation = math.sqrt(12)
    assert picture.values("bar", "x") == approx([-2 / deviation, 0, 0, 6 / deviation], abs=0.01)
    assert picture.texts("group") == ["Group 1: 3 members (75%)", "Group 2: 1 member (25%)"]
    assert picture.texts("mean") == ["0", "8"]


def test_equal_groups_are_one_however_they_are_written(db):
    sql = "SELECT box_plot_svg(array_agg(x), array_agg({})) FROM unnest(%s::float8[]) AS x"
    values = [-0.3, -0.1, 0.2, 0.4, 0.9]
    assert db.value(sql.format("round(x)"), values) == db.value(sql.format("x::int"), values)
