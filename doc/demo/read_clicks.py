"""Turns CSV files of clicks and answers, as people save them, into rows for COPY."""

import csv
import datetime
import io
import itertools
import math
import pathlib
import re
import sys
import unicodedata
from collections.abc import Iterator

CLICK_COLUMNS = ["learner", "video", "at", "action", "pos"]
ANSWER_COLUMNS = ["learner", "video", "at", "correct"]
NUMBERS = ["pos", "rate", "from_pos", "video_length"]
SEPARATORS = ",;\t|"
MOST_LINES_ABOVE_HEADER = 20
MISSING = {"", "na", "n/a", "nan", "null", "\\n"}
TRUTH = {
    **dict.fromkeys(["true", "t", "yes", "y", "1", "1.0"], "t"),
    **dict.fromkeys(["false", "f", "no", "n", "0", "0.0"], "f"),
}

NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
TIME = re.compile(
    r"(\d{4})[-/](\d\d?)[-/](\d\d?)[T ]+(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?"
    r" *(Z|UTC|[+-](?:0\d|1[0-5])(?::?[0-5]\d)?)?",
    re.ASCII | re.IGNORECASE,
)
COPY_ESCAPES = str.maketrans({"\\": r"\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"})


class BadFile(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def shown(value: str) -> str:
    """A value from the file, short and with its control characters escaped."""
    return repr(value if len(value) <= 80 else value[:80] + "...")


class Values:
    """Reads the values of one file, and keeps what the rest of it must agree with."""

    def __init__(self, separator: str) -> None:
        self.separator = separator
        self.decimal_marks: set[str] = set()
        self.doubts: dict[str, BadFile] = {}
        self.first_line_by_zone: dict[bool, int] = {}

    def text(self, line: int, column: str, value: str) -> str:
        if not value:
            raise BadFile(line, f"{column} is empty. Fill it in, or remove the row.")
        if "\0" in value:
            raise BadFile(line, f"{column} is {shown(value)}, which holds a NUL character.")
        return unicodedata.normalize("NFC", value)

    def number(self, line: int, column: str, value: str) -> str | None:
        if value.lower() in MISSING:
            return None
        number = float(value.replace(",", ".")) if NUMBER.fullmatch(value) else math.nan
        if not math.isfinite(number):
            raise BadFile(
                line,
                f"{column} is {shown(value)}, which is not a plain number such as 1234.5."
                " Leave it empty if it is unknown.",
            )
        for mark in set(value) & {".", ","}:
            if not MAYBE_THOUSANDS.fullmatch(value):
                self.decimal_marks.add(mark)
            elif mark not in self.doubts:
                self.doubts[mark] = BadFile(
                    line,
                    f"{column} is {shown(value)}, which may be {number:g} or {number * 1000:.0f}."
                    f" Write it as {number:.4f} or as {number * 1000:.0f}.",
                )
        return repr(number)

    def time(self, line: int, value: str) -> str | None:
        if value.lower() in MISSING:
            return None
        parts = TIME.fullmatch(value)
        if not parts:
            raise BadFile(
                line,
                f"at is {shown(value)}. Write a time with the year first and with seconds,"
                " such as 2025-01-31 14:05:09.2+01.",
            )
        year, month, day, hour, minute, second = map(int, parts.groups()[:6])
        try:
            clock = datetime.datetime(year, month, day, hour, minute, second)
        except ValueError as error:
            raise BadFile(line, f"at is {shown(value)}, but {error}.") from None

        fraction, zone = parts[7] or "0", parts[8]
        self.first_line_by_zone.setdefault(bool(zone), line)
        if len(self.first_line_by_zone) > 1:
            raise BadFile(
                line,
                f"at is {shown(value)}, {'with' if zone else 'without'} a time zone, unlike line"
                f" {self.first_line_by_zone[not zone]}. Give every time an offset, or none.",
            )
        return f"{clock}.{fraction[:9]} {zone or 'UTC'}"

    def truth(self, line: int, value: str) -> str | None:
        if value.lower() not in TRUTH.keys() | MISSING:
            raise BadFile(line, f"correct is {shown(value)}. Write true or false, or 1 or 0.")
        return TRUTH.get(value.lower())

    def read(self, line: int, column: str, value: str) -> str | None:
        if column == "at":
            return self.time(line, value)
        if column == "correct":
            return self.truth(line, value)
        return (self.number if column in NUMBERS else self.text)(line, column, value)

    def settle_doubts(self) -> None:
        """Refuses 1,234 or 1.234, unless the file shows that this mark is its decimal one."""
        marks = self.decimal_marks or ({"."} if self.separator == "," else set())
        for mark, doubt in self.doubts.items():
            if marks != {mark}:
                raise doubt


def find_header(lines: list[str], required: list[str]) -> tuple[int, str]:
    """The index of the line that names the columns, and its separator."""

    def absent(place: tuple[int, str]) -> list[str]:
        names = [name.strip().strip('" ') for name in lines[place[0]].lower().split(place[1])]
        return [name for name in required if name not in names]

    places = itertools.product(range(len(lines)), SEPARATORS)
    place = min(places, key=lambda place: len(absent(place)), default=None)
    if place is None:
        raise BadFile(1, "the file is empty.")
    if absent(place):
        raise BadFile(
            place[0] + 1,
            f"the header {shown(lines[place[0]].strip())} has no column {', '.join(absent(place))}."
            f" It needs {', '.join(required)}.",
        )
    return place


def records(lines: Iterator[str], line: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that aren't blank, each with the line on which it starts."""
    first_line = line
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            fields = [field.strip() for field in row]
            if any(fields):
                yield line, fields
            line = first_line + reader.line_num
    except csv.Error as error:
        raise BadFile(line, f"{error}. Check this row's quotation marks.") from None


def read_rows(
    data: bytes, notes: list[str], what: str, required: list[str], optional: list[str]
) -> Iterator[list[str | None]]:
    """Rows of the line and those columns. Adds to notes what it assumed."""
    columns = required + optional
    try:
        lines = io.StringIO(data.decode("utf-8-sig"), newline="")
    except UnicodeDecodeError as error:
        raise BadFile(
            len((error.object[: error.start] + b".").splitlines()),
            f"the byte {error.object[error.start]:#x} is not UTF-8. Save the file as CSV UTF-8.",
        ) from None

    opening = list(itertools.islice(lines, MOST_LINES_ABOVE_HEADER + 1))
    above, separator = find_header(opening, required)
    if any(line.strip() for line in opening[:above]):
        notes.append(f"The header is on line {above + 1}, and what is above it was passed over.")

    rows = records(itertools.chain(opening[above:], lines), above + 1, separator)
    header_line, header = next(rows)
    names = [name.lower() for name in header]
    for name in columns:
        if names.count(name) != 1 and (name in required or name in names):
            raise BadFile(header_line, f"{names.count(name)} columns are named {name}, not one.")
    unused = [shown(name) for name in header if name and name.lower() not in columns]
    if unused:
        notes.append(f"Columns not used: {', '.join(unused)}.")

    values = Values(separator)
    line = header_line
    for line, fields in rows:
        if len(fields) != len(names):
            raise BadFile(
                line,
                f"{shown(separator.join(fields))} has {len(fields)} fields, and the header has"
                f" {len(names)}. A value that holds {shown(separator)} needs quotation marks.",
            )
        row = dict(zip(names, fields))
        yield [str(line), *(values.read(line, name, row.get(name, "")) for name in columns)]

    if line == header_line:
        raise BadFile(line, f"there are no {what} below the header.")
    values.settle_doubts()
    if False in values.first_line_by_zone:
        notes.append("The times have no zone, and were read as UTC.")


def read_clicks(data: bytes, notes: list[str]) -> Iterator[list[str | None]]:
    return read_rows(data, notes, "clicks", CLICK_COLUMNS, NUMBERS[1:])


def read_answers(data: bytes, notes: list[str]) -> Iterator[list[str | None]]:
    for line, learner, video, at, correct in read_rows(data, notes, "answers", ANSWER_COLUMNS, []):
        if at is None:
            raise BadFile(int(str(line)), "at is empty, so the clicks before it can't be told.")
        yield [line, learner, video, at, correct]


def main(kind: str, source: str) -> None:
    """Prints the file's rows. It opens no file for writing."""
    reader = {"clicks": read_clicks, "answers": read_answers}[kind]
    notes: list[str] = []
    try:
        for row in reader(pathlib.Path(source).read_bytes(), notes):
            fields = (field.translate(COPY_ESCAPES) if field else r"\N" for field in row)
            print(*fields, sep="\t")
    except BadFile as error:
        sys.exit(f"{source}, {error}")
    except OSError as error:
        sys.exit(f"{source}: {error.strerror}")
    for note in notes:
        print(f"{source}: {note}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
