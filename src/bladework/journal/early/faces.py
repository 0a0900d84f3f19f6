"""The faces of several rolls typed on one line, as in `38 7` or `6 6 3 / 5`."""

import re

from bladework.engine import BadInput, Dice, counted
from bladework.engine.dice import typed_faces
from bladework.engine.notation import plain

BREAK = "/"
"""It ends a roll, with any extra dice that the roll has called for."""

Words = tuple[str, ...]


class WrongCount(BadInput):
    """There are more or fewer faces than the roll takes."""


def words_of(text: str) -> Words:
    spaced = re.sub(r"[/|]|\bthen\b", f" {BREAK} ", re.sub("[,;+\u3001\u060c]", " ", plain(text)))
    return tuple(re.sub(f"{BREAK}( +{BREAK})+", BREAK, spaced).strip(f" {BREAK}").split())


def is_face(word: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,6}", word))


def percentile_pair(words: Words, dice: Dice) -> int | None:
    """What the first two words come to, if they could be the tens and the units of a d100."""
    if dice.sides == (100,) and re.fullmatch("[0-9]?0 [0-9]", " ".join(words[:2])):
        return int(words[0]) + int(words[1]) or 100
    return None


def split(words: Words, dice: Dice) -> tuple[tuple[int, ...], Words]:
    """The faces for these dice, and the words that are left."""
    own, count = words[: words.index(BREAK)] if BREAK in words else words, len(dice.sides)
    if wrong := next((word for word in words if word != BREAK and not is_face(word)), None):
        raise BadInput(
            f"type the faces of {Dice(dice.sides)} as whole numbers, with spaces between, not {wrong[:20]!r}."
        )
    if whole := percentile_pair(own, dice):
        if len(own) > 2 or own == words:
            tens, units = own[:2]
            raise BadInput(
                f"`{tens} {units}` may be one percentile roll or two rolls. "
                f"Type {whole} for one, or `{tens} {BREAK} {units}` for two."
            )
        count = 2
    if len(own) < count:
        raise WrongCount(f"{Dice(dice.sides)} shows {count} face(s), not {len(own)}.")
    return typed_faces(" ".join(own[:count]), dice), words[count:]


def next_roll(words: Words) -> Words:
    """The words that are left for a new roll, once the last has taken all that it wants."""
    if BREAK in words[1:] and words[0] != BREAK:
        raise WrongCount(f"the roll before the {BREAK} has {counted(words.index(BREAK), 'face')} too many.")
    return words[1:] if words[0] == BREAK else words


def shown(words: Words) -> str:
    return " ".join(words).strip(f" {BREAK}")
