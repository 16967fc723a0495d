"""Discovery finds what was planted, and next to nothing else."""

import collections
import time

import numpy as np
import pytest

from database import PLANS
from motif_corpora import Corpus, alternating, plant, walk, with_five_motifs

CORPUS = "(SELECT motif_corpus_agg(seq, id) FROM corpus)"


def discover(db, options=""):
    return db.rows(f"SELECT * FROM motif_discover({CORPUS}{options})")


@pytest.mark.parametrize("how", ["in step", "overwrite", "insert"])
@pytest.mark.parametrize("count, seeds", [(3000, [9001, 9002, 9003]), (30_000, [9004])])
def test_five_planted_motifs_come_back_exactly(db, how, count, seeds):
    for seed in seeds:
        corpus = with_five_motifs(seed, count, how)
        corpus.load(db, "corpus")
        found = [row.pattern for row in discover(db)]
        assert set(corpus.patterns()) <= set(found)
        assert len(found) <= 6


def test_a_large_corpus_gives_no_faint_variants_of_its_short_motifs(db):
    corpus = with_five_motifs(2, 300_000)
    corpus.load(db, "corpus")
    assert {row.pattern for row in discover(db)} == set(corpus.patterns())


def test_motif_free_corpora_seldom_yield_a_motif(db):
    alarms = 0
    for seed in range(200):
        alternating(seed, 600).load(db, "corpus")
        alarms += bool(discover(db))
    assert alarms <= 10


def test_order_0_mistakes_alternation_for_motifs(db):
    alternating(1, 1000).load(db, "corpus")
    assert discover(db, ", background_order => 0")
    assert not discover(db)


def test_order_2_explains_what_order_1_cannot(db):
    rng = np.random.default_rng(1)
    chain = rng.dirichlet([0.7] * 5, size=(5, 5))
    sequences = rng.integers(5, size=(1000, 15))
    for i in range(2, 15):
        bounds = chain[sequences[:, i - 2], sequences[:, i - 1]].cumsum(axis=1)
        sequences[:, i] = (rng.random((1000, 1)) > bounds[:, :-1]).sum(axis=1)
    corpus = Corpus(sequences.tolist(), "abcde")
    corpus.load(db, "corpus", "text[]")
    assert discover(db) and not discover(db, ", background_order => 2")

    plant(rng, corpus, [0, 3, 1, 4, 4, 2, 0, 1], 0.1, "overwrite")
    corpus.load(db, "corpus", "text[]")
    assert discover(db, ", background_order => 2")[0].pattern == corpus.patterns()[0]


@pytest.mark.parametrize("labels", [4, 1500])
def test_any_alphabet(db, labels):
    rng = np.random.default_rng(labels)
    chain = np.full((labels, labels), 1 / labels)
    corpus = Corpus(walk(rng, chain, 3000, 0), [f"page{n}" for n in range(labels)])
    plant(rng, corpus, rng.integers(labels, size=9).tolist(), 0.06, "overwrite")
    corpus.load(db, "corpus", "text[]")
    (found,) = discover(db)
    assert (found.pattern, found.behavior) == (corpus.patterns()[0], None)
    assert 0.6 * 180 < found.sites < 1.2 * 180


def test_a_column_with_two_labels_and_one_with_any(db):
    rng = np.random.default_rng(3)
    corpus = Corpus(walk(rng, np.full((12, 12), 1 / 12), 3000, 0), "abcdefghijkl")
    for n, sequence in enumerate(corpus.sequences[:600]):
        sequence[2:2] = [0, 1 if n % 5 < 3 else 2, 3, n // 5 % 12, 4, 5]
    corpus.load(db, "corpus", "text[]")
    (found,) = discover(db)
    assert found.pattern == "a [b c] d * e f"

    cells = db.rows("SELECT * FROM motif_matrix(%s) WHERE n = 2", found.motif)
    shares = {cell.symbol: cell.probability for cell in cells}
    assert (shares["b"], shares["c"]) == pytest.approx((0.6, 0.4), abs=0.02)
    counts = collections.Counter("abcdefghijkl"[code] for s in corpus.sequences for code in s)
    for cell in cells:
        assert cell.background == pytest.approx(counts[cell.symbol] / counts.total())


def test_the_result_agrees_with_itself_and_with_every_plan(db):
    with_five_motifs(9001, 3000).load(db, "corpus")
    found = discover(db)
    assert [row.rank for row in found] == [1, 2, 3, 4, 5]
    assert [row.log10_evalue for row in found] == sorted(row.log10_evalue for row in found)
    for row in found:
        assert db.value("SELECT %s::motif::text", row.motif) == row.motif
        assert db.value("SELECT count(*) FROM corpus, motif_scan(seq, %s)", row.motif) == row.sites
        assert row.width == len(row.pattern.split()) and row.llr > 0
    with db.settings(PLANS["parallel"]):
        assert discover(db) == found
    as_labels = "(SELECT motif_corpus_agg(seq::text[], id ORDER BY md5(id::text)) FROM corpus)"
    assert db.rows(f"SELECT * FROM motif_discover({as_labels})") == found

    assert len(discover(db, ", max_motifs => 2")) == 2
    assert {row.width for row in discover(db, ", min_width => 5, max_width => 6")} == {5, 6}
    assert {row.pattern for row in discover(db, ", seed => 2")} == {row.pattern for row in found}


def test_motifs_survive_a_trip_through_memes_format(db):
    with_five_motifs(9002, 3000).load(db, "corpus")
    db.run(f"CREATE TABLE found AS SELECT * FROM motif_discover({CORPUS})")
    pairs = db.rows(
        "SELECT f.pattern, f.motif, back.pattern AS pattern_back, back.motif AS motif_back"
        " FROM found AS f"
        " JOIN motif_from_meme((SELECT motif_to_meme(array_agg(motif ORDER BY rank)) FROM found))"
        " AS back ON n = rank"
    )
    assert len(pairs) == 5
    scan = "SELECT id, start, score FROM corpus, motif_scan(seq, %s)"
    for pair in pairs:
        assert pair.pattern == pair.pattern_back
        assert db.rows(scan, pair.motif) == db.rows(scan, pair.motif_back)


def test_a_long_search_can_be_cancelled(db):
    alternating(1, 20_000).load(db, "corpus")
    db.run("CREATE TABLE big AS SELECT motif_corpus_agg(seq) FROM corpus, generate_series(1, 10)")
    started = time.monotonic()
    with db.settings({"statement_timeout": "200ms"}):
        code, _ = db.error("SELECT motif_discover((TABLE big), background_order => 0)")
    assert code == "57014" and time.monotonic() - started < 2
