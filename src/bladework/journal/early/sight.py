"""A choice as it is with nobody hidden, for the orders and repeats of one whom the players run.

Otherwise they would come to a hidden foe, or take a maneuver that only it makes legal, and so give it away.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import structs

from bladework.engine import Choice
from bladework.engine.edits import remove
from bladework.engine.fight import State
from bladework.engine.played import PlayedTable
from bladework.engine.questions import ChoiceQuestion, choice_question
from bladework.journal import secrecy
from bladework.journal.answers import last_answers
from bladework.journal.early.choices import EarlyChoices
from bladework.journal.records import Handling
from bladework.journal.replay import Replay, Waiting

_HIDDEN = "only with one who is hidden"


def as_seen(
    table: PlayedTable, start: State, seats: Sequence[Handling], kept: EarlyChoices, question: ChoiceQuestion
) -> ChoiceQuestion:
    """The table stands at the question, in a step that began at `start`. A hidden foe whom a person has
    picked for this fighter is no secret from it."""
    who, orders = question.who, [each for each in kept.orders if each.who == question.who]
    if not (orders or who in kept.repeats) or seats[who].hidden:
        return question
    picked = {last_answers.last_answer(kept.plans, who, "target"), *(e.option for e in orders if not e.never)}
    there = secrecy.unseen(table, seats) - secrecy.absent(table)
    if not (
        hidden := {at for at in there if not seats[at].removed and table.fighters[at].name not in picked}
    ):
        return question
    barred = _barred_without(hidden, table, start, seats)
    options = tuple(
        structs.replace(each, reason=each.reason or _HIDDEN)
        if each.fighter in hidden or (each.fighter is None and each.key in barred)
        else each
        for each in question.options
    )
    return structs.replace(question, options=options)


def _barred_without(
    hidden: set[int], table: PlayedTable, start: State, seats: Sequence[Handling]
) -> set[str]:
    """The step is run again on a spare table, from which they vanish at its question."""
    assert isinstance(table.source, Replay)
    spare = PlayedTable(table.fight, table.seed, Replay(seats, table.source.given(table), None, paused=True))
    spare.restore(start)
    spare.steps, spare.tactics = table.steps, table.tactics
    with suppress(Waiting):
        spare.step()
    if not isinstance(asking := spare.asking, Choice):
        return set()
    for index in sorted(hidden):
        remove(spare, spare.fighters[index])
    spare.look_again()
    return {each.key for each in choice_question(asking).options if each.reason}
