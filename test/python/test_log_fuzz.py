"""Seeded mutations of the sample lines. Set MOOCBEHAV_FUZZ_LINES for a longer run."""

import json
import math
import os
import random

import pytest

from log_samples import CASES, as_line

LINES = int(os.environ.get("MOOCBEHAV_FUZZ_LINES", "3000"))
SCRAPS = [*'{}[]",:\\/ \t-0.ePT|é中😀', "\\u", "\\u0000", "\\ud83d", "NaN", "null", "1e999", '""']
VALUES = [None, True, "", "{", "{}", "P", "PT1e9H", "-", "é", 0, -1, 1e300, 2**63, [], [[]], {}]


def mutate_text(chance, line, others):
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(line))
        end = min(len(line), start + chance.choice([0, 1, 1, 5, 40, 1000]))
        other = chance.choice(others)
        splice = other[chance.randrange(len(other)) :][: chance.randint(1, 60)]
        middle = chance.choice(["", chance.choice(SCRAPS), splice, line[start:end] * 2])
        line = line[:start] + middle + line[end:]
    return line


def mutate_value(chance, value):
    """Keeps the JSON valid, so that the mutation reaches the reader behind the parser."""
    if isinstance(value, dict) and value and chance.random() < 0.95:
        key = chance.choice(list(value))
        return {**value, key: mutate_value(chance, value[key])}
    if isinstance(value, list) and value and chance.random() < 0.8:
        return [mutate_value(chance, element) for element in value]
    if isinstance(value, str) and value and chance.random() < 0.6:
        return mutate_text(chance, value, [value])
    return chance.choice(VALUES)


def read_all(db, platform, lines, cast):
    rows = [[] for _ in lines]
    for row in db.rows(
        f"""SELECT n, to_jsonb(e) AS event FROM unnest(%s) WITH ORDINALITY AS l (line, n),
            {platform}_events(line::{cast}) AS e""",
        lines,
    ):
        rows[row.n - 1].append(row.event)
    return rows


def check_row(row):
    assert sum(row[name] is not None for name in ("action", "problem", "voids")) == 1
    assert row["action"] is None or (row["learner"] and row["at"])
    for name in ("pos", "from_pos", "rate", "video_length"):
        assert row[name] is None or 0 <= row[name] < math.inf


def json_length(line):
    """How much of the line Python reads as JSON."""
    try:
        return json.JSONDecoder().raw_decode(line)[1]
    except ValueError:
        return 0


@pytest.mark.parametrize("platform", CASES)
def test_damaged_text_gives_sound_rows(db, platform):
    chance = random.Random(platform)
    seeds = [as_line(sample) for sample, _ in CASES[platform]]
    lines = [mutate_text(chance, chance.choice(seeds), seeds) for _ in range(LINES)]
    for line, rows in zip(lines, read_all(db, platform, lines, "text")):
        for row in rows:
            check_row(row)
        if json_length(line) == len(line):
            assert not any("JSON at" in (row["problem"] or "") for row in rows), line
        elif json_length(line) == 0 and line.startswith('{"') and platform != "edx":
            # Only the Open edX reader passes over a line without parsing it.
            assert rows and rows[-1]["problem"], line


@pytest.mark.parametrize("platform", CASES)
def test_text_and_jsonb_agree_on_odd_values(db, platform):
    chance = random.Random(platform)
    seeds = [sample for sample, _ in CASES[platform] if isinstance(sample, dict)]
    records = [mutate_value(chance, chance.choice(seeds)) for _ in range(LINES)]

    # jsonb respells a number with an exponent, which shows where it serves as an id.
    lines = [
        json.dumps(record, ensure_ascii=chance.random() < 0.5).replace("1e+300", "1" + "0" * 90)
        for record in records
        if isinstance(record, dict)
    ]
    from_jsonb = read_all(db, platform, lines, "jsonb")
    for line, rows, expected in zip(lines, read_all(db, platform, lines, "text"), from_jsonb):
        assert rows == expected, line
        for row in rows:
            check_row(row)
