"""The replay in Python, from the manual's rules, for logs whose clicks all have a position.

Times and positions are milliseconds, and rates are thousandths.
"""

import collections
import dataclasses
import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

TIE_ORDER = ["load", "pause", "seek", "end", "ratechange", "play"]
SLACK = 2000
GESTURE = 1000
TWENTY_MINUTES = 1_200_000


@dataclasses.dataclass(frozen=True)
class Click:
    at: int
    action: str
    pos: int
    rate: int | None = None
    origin: int | None = None


@dataclasses.dataclass
class Stop:
    """A moment at which the player's course changed, and how the player got there."""

    at: int
    until: int
    kind: str
    gap: str  # played, paused, lost, instant or start
    reached: int
    pos: int
    rate: int
    duration: int = 0


def nearest(value: Fraction) -> int:
    return math.floor(value + Fraction(1, 2))


def arrival(click: Click) -> int | None:
    return click.origin if click.action == "seek" else click.pos


def tidy(clicks: Iterable[Click]) -> list[Click]:
    def order(c: Click) -> tuple[int, ...]:
        origin = -2 if c.origin is None else c.origin
        progress = -origin if origin > c.pos else origin
        return c.at, TIE_ORDER.index(c.action), progress, c.pos, origin, c.rate or 0

    logged = (dataclasses.replace(c, origin=None) if c.origin == c.pos else c for c in clicks)
    return sorted(set(logged), key=order)


def gestures(sitting: Sequence[Click]) -> list[list[Click]]:
    """The clicks one by one, but those of a drag together."""
    groups, i = [], 0
    while i < len(sitting):
        j = i + 1
        while j < len(sitting) and sitting[j].action == "seek":
            j += 1
        run = list(sitting[i:j + 1])
        is_drag = (
            j < len(sitting)
            and run[0].action in ("pause", "end")
            and run[-1].action == "play"
            and max(run[1].at - run[0].at, run[-1].at - run[-2].at) <= GESTURE
            and (len(run) > 2 or abs(run[1].pos - run[0].pos) > SLACK)
        )
        groups.append(run if is_drag else run[:1])
        i += len(groups[-1])
    return groups


class Player:
    def __init__(self, length: int | None, furthest: int) -> None:
        self.length, self.furthest, self.rate = length, furthest, 1000
        self.stops: list[Stop] = []
        self.last: Stop | None = None
        self.playing = self.ended = False
        self.logged_rates: list[int] = []

    def note_rate(self, click: Click) -> None:
        if click.rate:
            self.rate = click.rate
            if click.action in ("load", "ratechange"):
                self.logged_rates.clear()
            self.logged_rates.append(click.rate)

    def reachable(self, at: int, pos: int) -> bool:
        assert self.last
        speed = max(self.rate, 2000) if self.playing else 0
        ahead = nearest(Fraction((at - self.last.until) * speed, 1000))
        return -SLACK <= pos - self.last.pos <= ahead + SLACK

    def estimate(self, at: int) -> tuple[str, int]:
        assert self.last
        if not self.playing:
            return "paused", self.last.pos
        elapsed = at - self.last.until
        believed = elapsed <= (self.length or max(TWENTY_MINUTES, self.furthest))
        end = self.length or (10**9 if believed else self.furthest)
        pos = min(self.last.pos + nearest(Fraction(elapsed * self.rate, 1000)), end)
        return "played" if believed else "lost", max(pos, self.last.pos)

    def add(self, stop: Stop) -> None:
        self.stops.append(stop)
        self.last = stop

    def arrive(self, click: Click, logged: int | None) -> tuple[str, int | None]:
        if self.last is None:
            return "start", logged
        if logged is None:
            return self.estimate(click.at)
        if self.reachable(click.at, logged):
            return "played" if self.playing else "paused", logged
        if self.playing and click.action == "play" and logged <= SLACK:
            return "start", logged
        gap, reached = self.estimate(click.at)
        self.add(Stop(click.at, click.at, "jump", gap, reached, logged, self.rate))
        return "instant", logged

    def logged_before(self, click: Click, after: Click | None) -> int | None:
        if click.action == "seek":
            return click.origin
        if not (
            self.last and after and after.action == "seek" and after.at - click.at <= GESTURE
            and abs(after.pos - click.pos) <= SLACK
        ):
            return click.pos
        if after.origin is not None:
            early = abs(after.origin - click.pos) > SLACK
        else:
            played = nearest(Fraction((click.at - self.last.until) * self.rate, 1000))
            behind = click.pos < self.last.pos + played - SLACK
            early = self.playing and after.pos == click.pos and behind
        return after.origin if early or not self.reachable(click.at, click.pos) else click.pos

    def restarts(self, play: Click, pos: int, after: Click | None) -> bool:
        at_end = self.length is not None and pos >= self.length - SLACK
        at_end |= self.ended and self.last is not None and abs(pos - self.last.pos) <= SLACK
        seen = None if after is None else arrival(after)
        if not at_end or after is None or seen is None or pos <= SLACK:
            return False
        rate, elapsed = play.rate or self.rate, after.at - play.at
        if abs(seen - pos) <= SLACK:
            expected = nearest(Fraction(elapsed * rate, 1000))
            return abs(seen - expected) <= SLACK + expected // 10
        return seen < pos and seen <= nearest(Fraction(elapsed * max(rate, 2000), 1000)) + SLACK

    def stays_paused(self, pause: Click, later: list[Click]) -> bool:
        if self.playing or not self.last or pause.action not in ("pause", "end") or not later:
            return False
        seen = arrival(later[1]) if len(later) > 1 else None
        tied = later[0].action == "play" and later[0].at == pause.at
        return tied and (seen is None or abs(seen - self.last.pos) <= SLACK)

    def closes_old_page(self, load: Click, click: Click) -> bool:
        return (
            self.last is not None and click.at == load.at and click.action in ("pause", "end")
            and click.pos > SLACK and self.reachable(click.at, click.pos)
        )

    def take(self, group: list[Click], after: Click | None) -> None:
        click, last = group[0], self.last
        kind = {"end": "pause", "ratechange": "rate"}.get(click.action, click.action)
        if kind == "rate" and set(self.logged_rates) == {click.rate}:
            return
        logged = self.logged_before(click, group[1] if len(group) > 1 else after)
        target = click.pos if kind == "seek" else None
        if len(group) > 1:
            kind, target = "seek", group[-2 if len(group) > 2 else -1].pos
            logged = logged if group[1].origin is None else group[1].origin
        if kind == "play" and last and click.at - last.until <= GESTURE:
            fits = logged is None or self.reachable(click.at, logged)
            if self.playing and (last.kind == "seek" or (last.kind == "play" and fits)):
                self.note_rate(click)
                last.rate = self.rate
                return
            if last.kind == "seek" and not fits:
                logged = last.pos
        if kind == "play" and not self.playing and logged is not None:
            logged = 0 if self.restarts(click, logged, after) else logged

        gap, reached = self.arrive(click, logged)
        pos = reached if target is None else target
        assert pos is not None
        for member in group:
            self.note_rate(member)
        reached = pos if reached is None else reached
        self.add(Stop(click.at, group[-1].at, kind, gap, reached, pos, self.rate))
        self.playing = group[-1].action == "play" or (self.playing and kind != "pause")
        self.ended = kind == "pause" and (self.ended or click.action == "end")


def merge(stops: list[Stop], within: int) -> list[Stop]:
    merged: list[Stop] = []
    for before, stop in zip([None, *stops], stops):
        if (
            before and before.kind == stop.kind != "jump"
            and stop.gap in ("played", "paused") and stop.at - before.until < within
        ):
            first = merged.pop()
            reached = first.reached if stop.kind in ("seek", "play") else stop.pos
            pos = first.pos if stop.kind == "play" else stop.pos
            merged.append(dataclasses.replace(first, reached=reached, pos=pos, rate=stop.rate))
        else:
            merged.append(dataclasses.replace(stop))
    return merged


def is_late_load(play: Click, load: Click, after: Click) -> bool:
    seen = arrival(after)
    ahead = nearest(Fraction((after.at - play.at) * max(play.rate or 0, 2000), 1000))
    return (
        (play.action, load.action) == ("play", "load") and load.at - play.at <= 5000
        and after.action not in ("load", "play")
        and (seen is None or -SLACK <= seen - play.pos <= ahead + SLACK)
    )


def replay(clicks: Iterable[Click], length: int | None, merge_within: int) -> list[Stop]:
    ordered = tidy(clicks)
    player = Player(length, max(max(c.pos, c.origin or 0) for c in ordered))
    late = {three[1] for three in zip(ordered, ordered[1:], ordered[2:]) if is_late_load(*three)}
    ordered = [click for click in ordered if click not in late]
    loads = [i for i, click in enumerate(ordered) if click.action == "load"]
    for load, end in zip([-1, *loads], [*loads, len(ordered)]):
        sitting = ordered[load + 1:end]
        if load >= 0:
            while sitting and player.closes_old_page(ordered[load], sitting[0]):
                player.take([sitting.pop(0)], sitting[0] if sitting else None)
            player.last, player.playing, player.ended = None, False, False
            player.note_rate(ordered[load])
        groups = gestures(sitting)
        while groups:
            group, later = groups.pop(0), [g[0] for g in groups[:2]]
            if len(group) == 1 and player.stays_paused(group[0], later):
                groups.pop(0)
            player.take(group, later[0] if later else None)

    stops = merge(player.stops, merge_within)
    for before, stop in zip(stops, stops[1:]):
        clock = stop.at - before.until
        if stop.gap == "played":
            stop.reached = max(stop.reached, before.pos)
            needed = nearest(Fraction((stop.reached - before.pos) * 1000, before.rate))
            stop.duration = needed if clock > 2 * needed + 5000 else clock
        elif stop.gap == "paused":
            stop.gap, stop.duration = ("lost", 0) if clock > TWENTY_MINUTES else ("paused", clock)
    return stops


def events(stops: list[Stop]) -> list[tuple[str, int, int, int, int]]:
    """Each event's kind, time, start, end and size."""
    found = []
    for before, stop in zip([None, *stops], stops):
        if before and stop.duration >= 100:
            kind, end = ("Pl", stop.reached) if stop.gap == "played" else ("Pa", before.pos)
            found.append((kind, before.until, before.pos, end, stop.duration))
        if stop.kind == "rate":
            kind = "Rd" if stop.rate == 1000 else "Rf" if stop.rate > 1000 else "Rs"
            found.append((kind, stop.at, stop.pos, stop.pos, 0))
        elif stop.kind in ("seek", "jump") and abs(stop.pos - stop.reached) >= 100:
            kind = "Sb" if stop.pos < stop.reached else "Sf"
            found.append((kind, stop.at, stop.reached, stop.pos, abs(stop.pos - stop.reached)))
    return found


def segments(stops: list[Stop]) -> list[tuple[int, int]]:
    pairs = zip(stops, stops[1:])
    return [(a.pos, b.reached) for a, b in pairs if b.gap == "played" and b.reached > a.pos]


def symbols(stops: list[Stop], cuts: dict[str, Sequence[float]]) -> list[str]:
    found = []
    for kind, *_, size in events(stops):
        rest = float(size)
        if kind == "Pl":
            while rest > cuts[kind][2]:
                found.append("Pl3")
                rest -= cuts[kind][2]
            found.append(f"Pl{next(k for k, q in enumerate(cuts[kind], 1) if rest <= q)}")
        else:
            found.append(kind + (str(1 + sum(q <= size for q in cuts[kind])) if size else ""))
    return found


def visits(stops: list[Stop], width: int) -> list[tuple[int, float]]:
    """Each visit's bin and its dwell in seconds."""
    bins: list[int] = []
    dwell: collections.defaultdict[int, float] = collections.defaultdict(float)
    for before, stop in zip([None, *stops], stops):
        if before and stop.gap == "played" and stop.reached > before.pos:
            for b in range(before.pos // width, stop.reached // width + 1):
                if b > before.pos // width:
                    bins.append(b)
                covered = min(stop.reached, (b + 1) * width) - max(before.pos, b * width)
                dwell[len(bins) - 1] += stop.duration * covered / (stop.reached - before.pos)
        elif before:
            dwell[len(bins) - 1] += stop.duration
        carries_on = stop.kind in ("play", "pause") and stop.gap in ("played", "instant")
        if not carries_on or bins[-1] != stop.pos // width:
            bins.append(stop.pos // width)
    return [(b, dwell[i] / 1000) for i, b in enumerate(bins)]
