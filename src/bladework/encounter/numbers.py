"""Numbers as people write them: `+3`, `81%`, `30 ft.`, `13 (2d8+4)`."""

import re
from contextlib import suppress
from typing import Any

from bladework.engine import limits
from bladework.engine.dice import dice
from bladework.engine.errors import BadInput
from bladework.engine.notation import DAMAGE_WORDS, plain, with_aside
from bladework.engine.shapes import Shape

_UNITS = rf"%|'|\*|x|ft|feet|foot|hp|hit points?|points?|pts?|dice|die|to hit|{DAMAGE_WORDS}"
_DIGITS = r"[0-9]{1,12}(?:[.,][0-9]+)?(?:e[+-]?[0-9]{1,2})?|[.,][0-9]+"
_FIGURE = rf"'?x? ?([+-]?) ?({_DIGITS})(?: ?(?:{_UNITS})\.?)*"
_GROUPED = r"\b[1-9][0-9]{0,2}(?:[ '][0-9]{3}|,[0-9]{3}(?=\.[0-9])|\.[0-9]{3}(?=,[0-9]))\b"
"""Thousands that cannot be a fraction: `1 200`, `1'200`, `1,200.00`."""
_METRIC = r"[0-9.,]+ ?(m|met(er|re)s?|\u043c|yds?|yards?|sq|squares?|hex|hexes)\.?"


def as_number(raw: Any, shape: Shape) -> float | None:
    """The number that `raw` gives, or None if it is no number of the shape's kind."""
    number: Any = _written(raw) if isinstance(raw, str) else raw
    if type(number) not in (int, float) or number != number or (shape.kind == "whole" and number % 1):
        return None
    if shape.kind == "number" and (shape.low, shape.high) == (0, 1):
        number = _share(number, raw)
    low = -limits.FIGURE if shape.low is None else shape.low
    high = limits.FIGURE if shape.high is None else shape.high
    if not low <= number <= high:
        limit = f"the least is {low:,}" if number < low else f"the limit is {high:,}"
        raise BadInput(f"{str(raw)[:20]} is out of range: {limit}.")
    return int(number) if shape.kind == "whole" else float(number)


def _share(number: float, raw: Any) -> float:
    share = number / 100 if "%" in plain(str(raw)) else number
    if share > 1:
        raise BadInput(f"{str(raw)[:20]} is out of range: the whole is 1. Write a half as 50% or 0.5.")
    return share


def as_roll(raw: Any) -> str:
    """The dice that `raw` gives, if it gives dice and no number beside them."""
    if not isinstance(raw, str) or len(raw) > limits.NAME_LENGTH or with_aside(raw)[1]:
        return ""
    # What looks like dice and cannot be rolled is told why.
    return str(dice(raw)) if _mean(raw) or re.match(r"\s*\d*d\d", plain(raw)) else ""


def _written(raw: str) -> float | None:
    if len(raw := raw.strip()) > limits.NAME_LENGTH:
        return None
    text, aside = with_aside(plain(raw))
    if aside and _mean(text) is not None:
        text, aside = aside, text
    found = re.fullmatch(_FIGURE, re.sub(_GROUPED, lambda group: re.sub("[ ',.]", "", group[0]), text))
    if not found:
        if (mean := _mean(text)) is not None:
            raise BadInput(f"{raw!r} is a roll. Write one number here, such as its average, {int(mean)}.")
        if re.fullmatch(_METRIC, text):
            raise BadInput(f"{raw!r} is not in feet, as distances here are.")
        return None
    sign, digits = found[1], found[2].replace(",", ".")
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", digits):
        raise BadInput(f"{raw!r} could be thousands or a fraction. Write thousands with no separator.")
    if sign and aside.isdecimal():
        raise BadInput(f"{raw!r} gives a modifier and then a score. Write only the one that is meant.")
    return float(sign + digits)


def _mean(text: str) -> float | None:
    """Of the dice that the text gives, if it gives any."""
    with suppress(BadInput):
        if (roll := dice(text)).sides:
            return roll.mean
    return None
