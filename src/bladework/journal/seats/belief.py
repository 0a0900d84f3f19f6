"""The waiting question as it would be with nobody hidden.

The rules treat a hidden fighter as any other, so it shows in a real menu: as a maneuver that is legal or
barred, a square that is taken, a walk that bends, or worse odds. A player is shown this one in its place.
"""

from collections.abc import Callable, Sequence
from copy import copy

from msgspec import structs

from bladework.engine import Choice, limits
from bladework.engine.conditions import ABSENT
from bladework.engine.edits import remove
from bladework.engine.log import Entry
from bladework.engine.questions import choice_question
from bladework.journal.live import Standing
from bladework.journal.runner import Runner


def lurking(runner: Runner) -> list[int]:
    """Those unseen who are still part of the fight."""
    return sorted(index for index in runner.unseen() if not runner.seats[index].removed)


def believed(standing: Standing) -> Standing:
    """The same standing if nobody lurks."""
    asked, unseen = standing.runner.question, lurking(standing.runner)
    if not (asked and unseen):
        return standing
    seeming = copy(standing)
    for vanish in WAYS_TO_VANISH:
        seeming.runner = runner = _without(standing, unseen, vanish)
        runner.resume()
        if (found := runner.question) and (found.key, found.against) == (asked.key, asked.against):
            return seeming
    seeming.runner = _overlooking(standing, unseen)
    return seeming


def _without(standing: Standing, unseen: Sequence[int], vanish: Callable[[Runner, int], None]) -> Runner:
    """At the start of the unfinished step."""
    runner = Runner(standing.fight, standing.head.seed, standing.act.position)

    def change() -> None:
        for index in unseen:
            vanish(runner, index)

    runner.amend(Entry("edit", ""), change)
    return runner


def _overlooking(standing: Standing, unseen: Sequence[int]) -> Runner:
    """For a step that would go another way without them, as when a lot settles who declares first. It is run
    with them, and they vanish only at its question."""
    runner = Runner(standing.fight, standing.head.seed, standing.act.position)
    runner.resume()
    table = runner.table
    for index in unseen:
        remove(table, table.fighters[index])
    table.look_again()
    if isinstance(table.asking, Choice):
        runner.question = choice_question(table.asking)
    runner.state = _without(standing, unseen, _send_away).state
    return runner


def _remove(runner: Runner, index: int) -> None:
    runner.seats[index] = structs.replace(runner.seats[index], removed=True, hidden=True)
    remove(runner.table, runner.table.fighters[index])


def _send_away(runner: Runner, index: int) -> None:
    """As one who is yet to arrive, for whom the fight goes on."""
    if ABSENT.name in runner.fight.conditions and runner.fighting(index):
        runner.table.set_condition(runner.table.fighters[index], ABSENT.name, limits.ROUNDS)


WAYS_TO_VANISH = (_remove, _send_away)
"""The second is for when no foe is in sight, so that removing the rest would end the fight."""
