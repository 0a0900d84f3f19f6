"""The values at which the balance dialog tries one figure."""

from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta, Struct

from bladework import encounter
from bladework.encounter.written import Written
from bladework.engine import BadInput, Fight, limits, slug
from bladework.journal.actions import Text
from bladework.web.pages.builder.draft_check import in_form_words

MOST_STEPS = 10

Figure = Annotated[float, Meta(ge=-limits.FIGURE, le=limits.FIGURE)]


class Varied(Struct, frozen=True):
    encounter: Written
    path: Text
    """As `--vary` names it."""
    now: Figure | None = None
    """The figure in the form, unless it is worked out from the sheet."""
    first: Figure | None = None
    last: Figure | None = None


def values_of(varied: Varied) -> list[str]:
    """From one end to the other, both included. An end that is not given lies near the present figure."""
    first, last = varied.first, varied.last
    if first is None or last is None:
        near = _near(varied)
        if first is last:
            return near
        first, last = float(near[0]) if first is None else first, float(near[-1]) if last is None else last
    values = _between(*sorted((first, last)))
    for value in values:
        if problem := _problem(varied, value):
            raise BadInput(problem if problem.startswith(value) else f"at {value}, {problem}")
    return values


def _near(varied: Varied) -> list[str]:
    """About half the figure either way, as far as the game allows."""
    now = _derived(encounter.build(varied.encounter), varied.path) if varied.now is None else varied.now
    step = now / MOST_STEPS if now % 1 else max(1, round(abs(now) / MOST_STEPS))
    near = [now + step * steps for steps in range(-MOST_STEPS // 2, MOST_STEPS // 2 + 1)]
    values = _written([each for each in near if each >= 0 or now < 0])
    return [value for value in values if not _problem(varied, value)] or _written([now])


def _between(first: float, last: float) -> list[str]:
    span = last - first
    if first % 1 or last % 1:
        return _written([first + span * step / MOST_STEPS for step in range(MOST_STEPS + 1)])
    # Even steps read best, if there can be enough of them.
    steps = next((n for n in range(MOST_STEPS, MOST_STEPS // 2 - 1, -1) if not span % n), MOST_STEPS)
    return _written([round(first + span * step / steps) for step in range(steps + 1)])


def _written(numbers: list[float]) -> list[str]:
    return list(dict.fromkeys(f"{round(number, 2):g}" for number in numbers))


def _problem(varied: Varied, value: str) -> str:
    try:
        encounter.build(varied.encounter, [f"{varied.path}={value}"])
    except BadInput as error:
        return in_form_words(error.problem)
    return ""


def _derived(fight: Fight, path: str) -> float:
    """The figure that a sheet has worked out, if it keeps it under the same name. Otherwise 0."""
    for entrant in fight.entrants:
        owner = f"{entrant.group or entrant.name}."
        if slug(path).startswith(slug(owner)):
            keys = path[len(owner) :].split(".")
            value: Any = entrant.sheet
            with suppress(AttributeError, LookupError, TypeError):
                for key in keys:
                    value = value[int(key) - 1] if key.isdecimal() else getattr(value, key)
            value = fight.system.health(entrant.sheet) if keys == ["health"] else value
            return value if type(value) is int else 0
    return 0
