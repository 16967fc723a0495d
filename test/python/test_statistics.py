"""The rank tests against SciPy, and the measures of a classifier against scikit-learn."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from database import PLANS

PAIRS = "FROM unnest(%s::float8[], %s::{}[]) AS pairs (x, y)"


def aggregate(db, name, x, y):
    source = PAIRS.format("bool" if y.dtype == bool else "float8")
    query = f"SELECT (t).* FROM (SELECT {name}(x, y) AS t {source}) AS s"
    return db.row(query, x.tolist(), y.tolist())


def enumerated(samples, statistic, kind):
    return stats.permutation_test(
        samples, statistic, permutation_type=kind, n_resamples=np.inf, vectorized=True
    ).pvalue


@pytest.mark.parametrize("size, tied", [(12, True), (30, False), (51, True), (2000, True)])
def test_rank_sum(db, size, tied):
    rng = np.random.default_rng(size)
    groups = np.arange(size) % 3 == 0
    values = (rng.normal(size=size) + groups * 3 / size**0.5).round(0 if tied else 12)
    ours = aggregate(db, "wilcoxon_rank_sum", values, groups)
    theirs = stats.mannwhitneyu(
        values[groups], values[~groups], method="asymptotic" if tied else "exact"
    )
    expected = theirs.pvalue
    if size == 12:
        ranks = stats.rankdata(values)
        expected = enumerated(
            (ranks[groups], ranks[~groups]), lambda a, b, axis: a.sum(axis), "independent"
        )
    assert (ours.statistic, ours.exact) == (theirs.statistic, size <= 50)
    assert ours.p_value == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("size, tied", [(12, True), (24, False), (90, True), (2000, True)])
def test_signed_rank(db, size, tied):
    rng = np.random.default_rng(size)
    x, y = (rng.normal(size=(2, size)) * 2 + [[4 / size**0.5], [0]]).round(0 if tied else 12)
    ours = aggregate(db, "wilcoxon_signed_rank", x, y)
    differences = (x - y)[x != y]
    signed = stats.rankdata(abs(differences)) * np.sign(differences)
    if size == 12:
        expected = enumerated((signed,), lambda a, axis: a.sum(axis), "samples")
    else:
        expected = stats.wilcoxon(differences, correction=True).pvalue
    assert (ours.statistic, ours.n_equal) == (signed[signed > 0].sum(), np.sum(x == y))
    assert ours.p_value == pytest.approx(expected, rel=1e-9)


def test_metrics_and_the_roc_curve(db):
    rng = np.random.default_rng(1)
    scores = rng.random(3000).round(2)
    labels = rng.random(3000) < scores
    ours = aggregate(db, "classification_metrics", scores, labels)
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(labels, scores >= 0.5)
    assert ours[:7] == pytest.approx(
        [metrics.accuracy_score(labels, scores >= 0.5), precision[1], recall[1], recall[0], f1[1]]
        + [metrics.roc_auc_score(labels, scores), metrics.brier_score_loss(labels, scores)]
    )
    curve = db.rows(
        f"SELECT * FROM unnest((SELECT roc_curve(x, y) {PAIRS.format('bool')}))",
        *(scores.tolist(), labels.tolist()),
    )
    false_rate, true_rate, thresholds = metrics.roc_curve(labels, scores, drop_intermediate=False)
    assert [point.threshold for point in curve] == [None, *thresholds[1:]]
    np.testing.assert_allclose([point[1:3] for point in curve], np.c_[false_rate, true_rate])


def test_plans_agree(db):
    db.run(
        "CREATE TABLE scored AS SELECT n % 4 AS part, abs(sin(n)) AS x, cos(n) AS y"
        " FROM generate_series(1, 4000) AS n; ANALYZE"
    )
    query = (
        "SELECT wilcoxon_rank_sum(x, y > 0), wilcoxon_signed_rank(x, y), roc_curve(x, y > 0),"
        " classification_metrics(x, y > 0, 0.3) FROM scored GROUP BY part ORDER BY part"
    )
    expected = db.rows(query)
    for name, settings in PLANS.items():
        with db.settings(settings):
            assert name != "parallel" or "Partial" in db.plan(query)
            assert db.rows(query) == expected


def test_a_perfect_correlation_is_exactly_one(db):
    assert db.rows(
        "SELECT DISTINCT (r).* FROM (SELECT pearson_correlation(x, 2 * x) AS r"
        " FROM generate_series(3, 60) AS n, generate_series(1, n) AS x GROUP BY n) AS s ORDER BY 1"
    ) == [(n, 1, 0) for n in range(3, 61)]


def test_a_spread_that_underflows_has_no_correlation(db):
    sql = "SELECT (pearson_correlation(x * 3e-162, x * x)).* FROM generate_series(1, 9) AS x"
    assert db.row(sql) == (9, None, None)
