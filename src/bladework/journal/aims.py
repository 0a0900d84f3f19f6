"""Targets and squares that people have named ahead of the questions for them."""

from collections.abc import Iterable

from bladework.engine import BadInput, Choice
from bladework.engine.played import PlayedTable
from bladework.engine.powers.using import POWER_TARGET
from bladework.engine.questions import ChoiceQuestion
from bladework.journal.records import Aim


class Aims:
    """Each lasts for its round, or until its fighter chooses another maneuver."""

    def __init__(self, waiting: Iterable[Aim]) -> None:
        self._waiting = {each.who: each for each in waiting}
        self.taken: list[Aim] = []
        self.fresh: Aim | None = None
        """One that came with the answer to this very step, so that a fault in it is the answer's."""

    def waiting(self, round: int) -> tuple[Aim, ...]:
        return tuple(each for each in self._waiting.values() if each.round == round)

    def replace(self, who: int, aim: Aim | None) -> None:
        self._waiting.pop(who, None)
        self._waiting |= {who: aim} if aim else {}
        self.fresh = aim

    def take(self, table: PlayedTable, question: ChoiceQuestion) -> Aim | None:
        """The one that answers this question. If it is no longer legal, the person is asked after all."""
        aim, asking = self._waiting.get(question.who), table.asking
        power = asking.about if isinstance(asking, Choice) and asking.topic is POWER_TARGET else ""
        if not aim or (aim.round, aim.topic, aim.power) != (table.round, question.topic, power):
            return None
        del self._waiting[aim.who]
        if reason := {each.key: each.reason for each in question.options}.get(aim.option, "out of reach"):
            if aim is self.fresh:
                raise BadInput(f"{aim.option}: {reason}")
            return None
        self.taken.append(aim)
        return aim
