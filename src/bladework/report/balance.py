"""What a balance report holds. Chances run from 0 to 1, and a figure that was not reached is None."""

import re
from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from bladework.engine.fight import Kind
from bladework.report.estimate import Estimate

HABIT = 0.02
"""Always using a trap trails plain attacks by more than this. A dominant maneuver leads by more."""
NEEDED = 0.01
"""Banning a trap costs best play less than this. A dominant maneuver comes this near to best play."""


class Verdict(StrEnum):
    """In the order in which reports list them."""

    BASELINE = "baseline"
    """The basic attack, against which the others are measured."""
    DOMINANT = "dominant"
    SITUATIONAL = "situational"
    TOO_CLOSE = "too close to call"
    TRAP = "trap"
    UNFINISHED = "unfinished"
    NEVER_LEGAL = "never legal here"
    LEFT_OUT = "left out"
    """By the `maneuvers` list of every judged fighter."""


class Judgement(Struct, frozen=True):
    maneuver: str
    kind: Kind
    verdict: Verdict
    why: str
    always: Estimate | None = None
    """The chance of winning when it is used whenever legal."""
    lead: Estimate | None = None
    """Of always using it, over plain attacks."""
    shortfall: Estimate | None = None
    """Of always using it, from best play."""
    loss: Estimate | None = None
    """What best play loses when it is banned."""
    house_rule: str = ""


class Study(Struct, frozen=True):
    """Every maneuver judged, in one fight."""

    maneuvers: tuple[Judgement, ...]
    plain: Estimate | None = None
    default: Estimate | None = None
    best: Estimate | None = None
    solved: bool = False
    """Whether `best` is solved. If not, it is the best play found, and perfect play may do better."""
    best_play: str = ""
    """How `best` was arrived at, in words."""
    leaders: tuple[str, ...] = ()
    """The maneuver that wins most when always used, then any that cannot be told from it."""

    @property
    def measured(self) -> list[Judgement]:
        return [each for each in self.maneuvers if each.always]

    def of(self, maneuver: str) -> Judgement | None:
        return next((each for each in self.maneuvers if each.maneuver == maneuver), None)


class Matchups(Struct, frozen=True):
    """The judged side's chance of winning, by its tactics and its foes'."""

    ours: tuple[str, ...]
    theirs: tuple[str, ...]
    wins: tuple[tuple[Estimate | None, ...], ...]
    """A row for each of ours."""


class Opening(Struct, frozen=True):
    """The best first maneuver at one pair of health totals."""

    health: int
    foe_health: int
    maneuver: str
    win: Estimate
    lead: float
    """Over the next best maneuver."""


class HealthMap(Struct, frozen=True):
    cells: tuple[Opening, ...]
    among: tuple[str, ...] = ()
    """The maneuvers to which the duel was cut down so that it could be solved, if it was."""


class Comparison(Struct, frozen=True):
    """The same fight without its house rules."""

    house_rules: tuple[str, ...]
    as_written: Study


class Horde(Struct, frozen=True):
    count: int
    win: Estimate
    difficulty: str = ""
    """Only in a search for one."""
    difficulty_range: tuple[str, ...] = ()


class EvenFight(Struct, frozen=True):
    monster: str
    even: tuple[int, ...]
    """The count that comes nearest to even, and its neighbour if the two cannot be told apart. Or else
    every count that has the `difficulty`."""
    summary: str
    tried: tuple[Horde, ...]
    difficulty: str = ""
    """That which was sought, in place of an even fight."""


class Axis(Struct, frozen=True):
    path: str
    values: tuple[str, ...]


def numbers_of(values: Sequence[str]) -> list[float] | None:
    """An axis's values as numbers, if they all are."""
    plain = all(re.fullmatch(r"[+-]?[0-9]{1,12}(\.[0-9]+)?", value) for value in values)
    return [float(value) for value in values] if plain else None


class Point(Struct, frozen=True):
    values: tuple[str, ...]
    """One for each axis."""
    study: Study | None


class Change(Struct, frozen=True):
    """Along the first axis, `was` gives way to `becomes` as the best maneuver between two values."""

    was: str
    becomes: str
    before: str
    after: str
    about: float | None
    """Where the two curves cross if drawn straight between those values, for an axis of numbers."""
    where: str | None = None
    """The second axis's value."""


class Sweep(Struct, frozen=True):
    axes: tuple[Axis, ...]
    points: tuple[Point, ...]
    changes: tuple[Change, ...]

    def rows(self) -> dict[str | None, list[Point]]:
        """The points along the first axis, for each value of the second, or for None if there is none."""
        rows: dict[str | None, list[Point]] = {}
        for point in self.points:
            rows.setdefault(point.values[1] if point.values[1:] else None, []).append(point)
        return rows


class Report(Struct, frozen=True):
    title: str
    system: str
    game: str
    judged: str
    """Whose maneuvers are judged, in words. Every chance is that of their side winning."""
    side: str
    against: str
    sets: tuple[str, ...]
    seed: int
    budget: int
    partial: bool
    """The run was interrupted, and this is what had been finished."""
    notes: tuple[str, ...]
    study: Study
    matchups: Matchups | None = None
    health_map: HealthMap | None = None
    comparison: Comparison | None = None
    even_fight: EvenFight | None = None
    sweep: Sweep | None = None
