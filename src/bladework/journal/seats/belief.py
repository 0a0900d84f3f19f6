"""The waiting question as it would be with nobody hidden.

The rules treat a hidden fighter as any other, so it shows in a real menu: as a maneuver that is legal or
barred, a square that is taken, a walk that bends, or worse odds. A player is shown this one in its place.
"""

from collections.abc import Callable, Sequence
from copy import copy

from msgspec import structs

from bladework.engine import BadInput, limits
from bladework.engine.conditions import ABSENT
from bladework.engine.edits import remove
from bladework.engine.log import Entry
from bladework.journal.live import Standing
from bladework.journal.runner import Runner


def lurking(runner: Runner) -> list[int]:
    """Those unseen who are still part of the fight."""
    return sorted(index for index in runner.unseen() if not runner.seats[index].removed)


def believed(standing: Standing) -> Standing:
    """The same standing if nobody lurks, or if the question would not be asked without them."""
    asked, unseen = standing.runner.question, lurking(standing.runner)
    # With no foe in sight, removing the rest would end the fight.
    for vanish in (_remove, _send_away) if asked and unseen else ():
        runner = Runner(standing.fight, standing.head.seed, standing.act.position)
        try:
            _without(runner, unseen, vanish)
        except BadInput:
            continue
        found = runner.question
        if asked and found and (found.key, found.against) == (asked.key, asked.against):
            seeming = copy(standing)
            seeming.runner = runner
            return seeming
    return standing


def _without(runner: Runner, unseen: Sequence[int], vanish: Callable[[Runner, int], None]) -> None:
    def change() -> None:
        for index in unseen:
            vanish(runner, index)

    runner.amend(Entry("edit", ""), change)
    runner.resume()
    if runner.paused:
        # A game may take a step or two to mend its round, as long as nothing is rolled or chosen in them.
        runner.run()
        if any(step.answers for step in runner.act("", 0).steps):
            runner.question = None


def _remove(runner: Runner, index: int) -> None:
    runner.seats[index] = structs.replace(runner.seats[index], removed=True, hidden=True)
    remove(runner.table, runner.table.fighters[index])


def _send_away(runner: Runner, index: int) -> None:
    """As one who is yet to arrive, for whom the fight goes on."""
    if ABSENT.name in runner.fight.conditions and runner.fighting(index):
        runner.table.set_condition(runner.table.fighters[index], ABSENT.name, limits.ROUNDS)
