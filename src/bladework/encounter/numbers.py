"""Numbers as people write them."""

import re
from typing import Any

from bladework.engine import limits
from bladework.engine.errors import BadInput
from bladework.engine.shapes import Shape


def as_number(raw: Any, shape: Shape) -> float | None:
    """The number that `raw` gives, or None if it is no number of the shape's kind."""
    number = raw
    if isinstance(raw, str):
        text = raw.strip().replace("\u2212", "-").replace("\u2013", "-").replace(",", ".")
        match = re.fullmatch(r"([+-]?(?:[0-9]{1,12}(?:\.[0-9]+)?|\.[0-9]+))\s*%?", text)
        if match and re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", match[1]):
            raise BadInput(
                f"{raw.strip()!r} could be thousands or a fraction. Write thousands with no separator."
            )
        number = float(match[1]) if match else None
    if type(number) not in (int, float) or number != number or (shape.kind == "whole" and number % 1):
        return None
    low = -limits.FIGURE if shape.low is None else shape.low
    high = limits.FIGURE if shape.high is None else shape.high
    if not low <= number <= high:
        limit = f"the least is {low:,}" if number < low else f"the limit is {high:,}"
        raise BadInput(f"{str(raw)[:20]} is out of range: {limit}.")
    return int(number) if shape.kind == "whole" else float(number)
