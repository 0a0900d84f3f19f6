"""`--vary`: the whole study again at each value of one or two figures."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct

from bladework.analysis.balance.judged import judged
from bladework.analysis.balance.study import Judge
from bladework.analysis.race import Race
from bladework.analysis.tactics import IMPASSE, impasse, opening
from bladework.analysis.workers import Pool
from bladework.encounter import build
from bladework.encounter.house_rules import MAP_SWITCHES
from bladework.engine.errors import BadInput, within
from bladework.engine.fight import Fight
from bladework.engine.names import slug
from bladework.report.balance import Axis, Change, Point, Study, Sweep, numbers_of

MOST_AXES = 2
MOST_POINTS = 200

_WHOLE = r"\s*([+-]?[0-9]{1,12})\s*"
_RANGE = re.compile(rf"{_WHOLE}\.\.{_WHOLE}(?::{_WHOLE})?")
_VALUE = re.compile(r"(?:\[[^\[\]]*\]|\{[^{}]*\}|[^,])+")
"""Up to a comma that is not inside brackets."""


def axes_of(vary: Sequence[str]) -> tuple[Axis, ...]:
    if len(vary) > MOST_AXES:
        raise BadInput(f"--vary is given {len(vary)} times, past the limit of {MOST_AXES}.")
    axes = tuple(map(_axis, vary))
    if len({slug(axis.path) for axis in axes}) < len(axes):
        raise BadInput(f"--vary names {axes[0].path} twice.")
    _check_size(prod(len(axis.values) for axis in axes))
    return axes


def _axis(text: str) -> Axis:
    path, _, values = text.partition("=")
    with within(f"--vary {text[:100]}"):
        if span := _RANGE.fullmatch(values):
            first, last, step = int(span[1]), int(span[2]), abs(int(span[3] or 1))
            if not step:
                raise BadInput("the step cannot be 0.")
            numbers = range(min(first, last), max(first, last) + 1, step)
            _check_size(len(numbers))
            return Axis(path.strip(), tuple(map(str, numbers)))
        listed = tuple(dict.fromkeys(filter(None, map(str.strip, _VALUE.findall(values)))))
        if not listed or "." not in path or ".." in values:
            raise BadInput('write it as PATH=0..8, PATH=0..100:10 or PATH=a,b,c, such as "*.health=10..20".')
        return Axis(path.strip(), listed)


def _check_size(points: int) -> None:
    if points > MOST_POINTS:
        raise BadInput(f"a sweep of {points:,} points passes the limit of {MOST_POINTS}.")


class Visit(Struct, frozen=True):
    """One point of a sweep, as a task."""

    values: tuple[str, ...]
    fight: Fight
    actor: str | None
    seed: int
    budget: float

    def run(self) -> tuple[Study, float]:
        return Judge(
            judged(self.fight, self.actor, self.seed), Race(self.budget, Pool())
        ).study(), self.budget


def fights_of(
    encounter: Mapping[str, Any], sets: Sequence[str], axes: Sequence[Axis], actor: str | None
) -> dict[tuple[str, ...], Fight]:
    """Every point's fight, built and checked before any work is done. The first axis runs fastest."""
    fights = {}
    for backwards in product(*(axis.values for axis in reversed(axes))) if axes else ():
        values = backwards[::-1]
        varied = [f"{axis.path}={value}" for axis, value in zip(axes, values, strict=True)]
        try:
            fights[values] = build(encounter, [*sets, *varied])
            judged(fights[values], actor, 0)
            _check_map(fights[values], axes)
        except BadInput as error:
            problem = str(error).removeprefix("--set ")
            place = "" if problem.startswith(tuple(varied)) else f"{' and '.join(varied)}: "
            raise BadInput(f"--vary {place}{problem}") from None
    return fights


def _check_map(fight: Fight, axes: Sequence[Axis]) -> None:
    if not fight.map and {slug(axis.path) for axis in axes} & {slug(f"rules.{key}") for key in MAP_SWITCHES}:
        raise BadInput("harm from a wall or a drop needs a map, and the encounter has none.")
    if impasse(fight, opening(fight)):
        raise BadInput(f"there is nothing to judge. {IMPASSE}")


def swept(axes: tuple[Axis, ...], visits: Sequence[Visit], pool: Pool) -> Sweep:
    studies = iter(pool.answers(visits))
    points = tuple(Point(visit.values, next(studies, None)) for visit in visits)
    rows = Sweep(axes, points, ()).rows()
    return Sweep(
        axes, points, tuple(change for where, row in rows.items() for change in _changes(row, where))
    )


def _changes(row: Sequence[Point], where: str | None) -> Iterator[Change]:
    """Each of the two maneuvers must be clearly beaten at one end, so that noise makes no change."""
    best, reign = "", dict[str, Study]()
    for after, study in ((point.values[0], point.study) for point in row if point.study):
        if best not in study.leaders:
            was, best = best, study.leaders[0]
            if beaten := [value for value, earlier in reign.items() if best not in earlier.leaders]:
                before = beaten[-1]
                about = _crossing(before, after, _lead(reign[before], was, best), _lead(study, best, was))
                yield Change(was, best, before, after, about, where)
            reign = {}
        reign[after] = study


def _lead(study: Study, best: str, rival: str) -> float:
    wins = {each.maneuver: each.always.value for each in study.maneuvers if each.always}
    return wins[best] - wins.get(rival, wins[best])


def _crossing(before: str, after: str, ahead: float, behind: float) -> float | None:
    ends = numbers_of([before, after])
    if not ends or min(ahead, behind) <= 0:
        return None
    return ends[0] + (ends[1] - ends[0]) * ahead / (ahead + behind)
