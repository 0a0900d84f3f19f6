"""What came of a fighter's latest rolls, which the monsters' turns soon push out of sight."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from bladework.journal.players import Read

MOST_ROLLS, MOST_WOUNDS = 3, 2


class Result(NamedTuple):
    place: int
    """In the players' log."""
    text: str


def last_result(log: Sequence[Read], who: int, round: int) -> Result | None:
    """With the faces, which a player who had thrown real dice would know. None from before last round."""

    def is_own(read: Read) -> bool:
        return read.entry.kind == "roll" and read.entry.fighters[:1] == (who,)

    last = next((at for at in reversed(range(len(log))) if is_own(log[at])), None)
    if last is None or log[last].line.round < round - 1:
        return None
    rolls = list(takewhile(is_own, log[last::-1]))[:MOST_ROLLS]
    involved = takewhile(lambda each: who in each.entry.fighters, log[last + 1 :])
    # The foe's roll to soak may come between.
    after = dropwhile(lambda each: each.entry.kind == "roll", involved)
    wounds = list(takewhile(lambda each: each.entry.kind == "harm", after))[:MOST_WOUNDS]
    return Result(last, " ".join([*map(_with_faces, reversed(rolls)), *(each.line.text for each in wounds)]))


def _with_faces(roll: Read) -> str:
    text, faces = roll.line.text, " ".join(map(str, roll.entry.faces))
    if not faces or text.endswith(f": {faces}."):
        return text
    return f"{text.removesuffix('.')} (rolled {faces})."
