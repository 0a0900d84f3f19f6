"""Telling a fighter's question from a later one that looks the same, without the fight's version.

The head of a save counts, for each fighter, the changes that have answered it or taken an answer back. Undo
never lowers that count, and no other fighter's answer raises it.
"""

from collections import Counter

from msgspec import structs

from bladework.journal.records import Act, Head, Position


def counted_on(head: Head, before: Position, act: Act) -> Head:
    """The head once this act has been made, undone or redone."""
    given = _in_hand(act.position)
    given.update(each.subject[0] for step in act.steps for each in step.answers)
    given.subtract(_in_hand(before))
    fighters = range(max(len(head.answered), len(act.position.seats)))
    return structs.replace(head, answered=tuple(count(head, who) + bool(given[who]) for who in fighters))


def count(head: Head, who: int) -> int:
    return head.answered[who] if who < len(head.answered) else 0


def _in_hand(position: Position) -> Counter[int]:
    """A roll made out of turn counts when it is made, and not again when the game comes to it."""
    early = (each.who for each in position.early_rolls if not each.of_turn)
    return Counter([*(each.subject[0] for each in position.pending), *early])
