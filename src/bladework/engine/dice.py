"""Dice: their notation, their sums, and their faces as people type them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from operator import sub
from typing import Annotated

from msgspec import Meta, Struct

from bladework.engine import limits
from bladework.engine.errors import BadInput
from bladework.engine.notation import DAMAGE_WORDS, plain, with_aside

Notation = Annotated[str, Meta(extra={"dice": True})]
"""Dice as a file writes them. The loader checks the text; `dice()` reads it."""


class Dice(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A handful of dice, given by each one's number of sides, and a figure added to their sum."""

    sides: tuple[int, ...] = ()
    bonus: int = 0

    def __add__(self, other: "Dice | int") -> "Dice":
        if isinstance(other, int):
            return Dice(self.sides, self.bonus + other)
        return Dice(self.sides + other.sides, self.bonus + other.bonus)

    def __mul__(self, times: int) -> "Dice":
        return Dice(self.sides * times, self.bonus * times)

    def __str__(self) -> str:
        text = "+".join(f"{count}d{sides}" for sides, count in Counter(self.sides).items())
        return f"{text}{self.bonus:+}" if text and self.bonus else text or str(self.bonus)

    @property
    def mean(self) -> float:
        return (sum(self.sides) + len(self.sides)) / 2 + self.bonus

    def totals(self) -> dict[int, float]:
        """The chance of each total."""
        return dict(enumerate(_sums(self.sides), start=len(self.sides) + self.bonus))

    def check(self, faces: Sequence[int]) -> None:
        """Refuse faces that these dice cannot show."""
        if len(faces) != len(self.sides):
            raise BadInput(f"{Dice(self.sides)} shows {len(self.sides)} face(s), not {len(faces)}.")
        for face, sides in zip(faces, self.sides, strict=True):
            if not 1 <= face <= sides:
                raise BadInput(f"a d{sides} cannot show {face}: its faces run from 1 to {sides}.")


@lru_cache(maxsize=256)
def _sums(dice: tuple[int, ...]) -> list[float]:
    ways = [1]
    for sides in dice:
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, running, [0] * sides + running))
    throws = prod(dice)
    return [count / throws for count in ways]


_TERM = r"(?:([0-9]{0,12})d([0-9]{1,12}|%)|([0-9]{1,12}))"
_SUM = rf"[+-]?{_TERM}( ?[+-] ?{_TERM})*"
_AVERAGE = r"([0-9]+([.,]5)?)?"
_DIE = "[dwtkn\u043a\u0434]"
"""The letter for a die: in English, German, Swedish, Polish or Czech, Finnish, and two ways in Russian."""


@lru_cache(maxsize=1024)
def dice(notation: str) -> Dice:
    """Read notation such as `1d8+3`, `2D6 + 1d4 - 1`, `d%`, `2W6`, `7 (1d8 + 3) slashing` or a flat `3`."""
    text = notation if re.fullmatch(_SUM, notation) else _usual(notation)
    if not re.fullmatch(_SUM, text):
        raise BadInput(f"cannot read the dice {notation[:40]!r}. Write them like '1d8+3'.")
    thrown: list[int] = []
    bonus = 0
    for sign, count, sides, flat in re.findall(rf"([+-]?)\s*{_TERM}", text):
        if flat:
            bonus += int(sign + flat)
            continue
        number, faces = int(count or 1), 100 if sides == "%" else int(sides)
        if sign == "-" or faces < 1:
            raise BadInput(f"cannot roll {notation[:40]!r}: dice are added, and have at least one face.")
        if len(thrown) + number > limits.DICE or faces > limits.FACES:
            limit = f"{limits.DICE} dice of {limits.FACES:,} faces"
            raise BadInput(f"{notation[:40]!r} passes the limit of {limit} in one roll.")
        thrown += [faces] * number
    if abs(bonus) > limits.FIGURE:
        raise BadInput(f"{notation[:40]!r} passes the limit of {limits.FIGURE:,} on a figure.")
    return Dice(tuple(thrown), bonus)


def _usual(notation: str) -> str:
    """A stat block's dice, without their average or their kind of damage."""
    text = re.sub(rf"\b({DAMAGE_WORDS})\b", "", plain(notation).removesuffix("."))
    text = re.sub(rf"(?:(?<=[0-9]) )?(?<![^\W\d]){_DIE} ?(?=[0-9%])", "d", text)
    terms = []
    for term in re.split(r"\bplus\b", text):
        outside, aside = with_aside(" ".join(term.split()))
        if re.fullmatch(_AVERAGE, outside) and "d" in aside:
            term = aside
        elif not aside or (re.fullmatch(_AVERAGE, aside) and "d" in outside):
            term = outside
        terms.append(term.strip())
    return re.sub(r"^([+-]) ", r"\1", "+".join(terms))


def typed_faces(text: str, thrown: Dice) -> tuple[int, ...]:
    """The faces that a person typed for these dice. A percentile may be given as its two dice: `90 0`."""
    words = re.sub("[,;+\u3001\u060c]", " ", plain(text)).split()
    if not words or not all(re.fullmatch("[0-9]{1,6}", word) for word in words):
        raise BadInput(f"type the faces of {Dice(thrown.sides)} as whole numbers, with spaces between.")
    faces = tuple(map(int, words))
    if thrown.sides == (100,) and words == ["00"]:
        return (100,)
    if thrown.sides == (100,) and len(faces) == 2:
        tens, units = faces
        if tens not in range(0, 100, 10) or units > 9:
            raise BadInput("percentile dice show tens (00 to 90), then units (0 to 9).")
        return (tens + units or 100,)
    if len(faces) == len(thrown.sides):
        # Most ten-sided dice print their 10 as 0.
        faces = tuple(10 if pair == (0, 10) else pair[0] for pair in zip(faces, thrown.sides, strict=True))
    thrown.check(faces)
    return faces
