"""An actor's options compared by playing the fight out from each."""

from collections.abc import Sequence
from functools import cached_property

from bladework.analysis.sampling.lookahead import Asked, Scout
from bladework.analysis.sampling.memoised import MemoisedPlayer
from bladework.analysis.sampling.paired import PairedTable
from bladework.analysis.sampling.race import Judge, Race, Trial
from bladework.analysis.sampling.samplers import Player
from bladework.engine.choices import IDLE
from bladework.engine.fight import Moment

LOOKS = 12
"""How many times to play up to the question, to learn which options it can have."""


class Playouts:
    """Each numbered trial has its own dice, and every option gets the same ones."""

    def __init__(self, scout: Scout, start: Moment, seed: int, budget: int) -> None:
        self.scout, self.start, self._seed, self._budget = scout, start, seed, budget
        self._judge = Judge(scout.fight, scout.fight.entrants[scout.actor].side)
        self._questions: dict[int, Asked] = {}
        self._looked = 0
        self.asked = scout.question(start)
        """The question, if it is put at the start. Otherwise each trial plays on to it."""

    def keys(self) -> list[str]:
        """The options, the usual answers first."""
        seen = [*self.usual(), *(key for each in self._looks for key in each.places)]
        return list(dict.fromkeys(seen)) or [self._forced()]

    def _forced(self) -> str:
        """What an actor does who never has a choice."""
        return self.scout.forced or IDLE

    def usual(self) -> list[str]:
        """What the default tactics would answer."""
        return list(dict.fromkeys(key for each in self._looks for key in each.usual if key in each.places))

    def always(self, key: str) -> bool:
        """Whether the option was legal every time that the question was looked at."""
        return all(key in each.places for each in self._looks if each.places)

    @cached_property
    def _looks(self) -> list[Asked]:
        questions = [self._question(0)]
        while not self.asked and len(questions) < LOOKS and self._looked < self._budget / 10:
            questions.append(self._question(len(questions)))
        return questions

    def moment(self, key: str, number: int) -> Moment:
        """Where a trial stands once this answer is given."""
        return self._question(number).answered(key)

    def race(self, keys: Sequence[str], player: Player) -> Race:
        remembered = 0
        if isinstance(player, MemoisedPlayer):
            remembered = player.table.runs
        else:
            player = PairedTable(player.fight)

        def trial(key: str, number: int) -> Trial:
            scouted = self._looked
            moment = self.moment(key, number)
            player.reseed(f"{self._seed}/{number}")
            won, comfort, work = self._judge(player, player.play(moment, self._budget))
            # Learning new steps is not charged, or the answer would depend on what was asked before. But
            # it must stop somewhere.
            if isinstance(player, MemoisedPlayer) and player.table.runs > remembered + self._budget:
                work = self._budget
            return won, comfort, work + self._looked - scouted

        return Race(keys, trial, self._budget)

    def _question(self, number: int) -> Asked:
        if self.asked:
            return self.asked
        if number not in self._questions:
            scout = self.scout
            scout.reseed(f"{self._seed}/before/{number}")
            asked = scout.next_choice(self.start, self._budget / 10)
            self._looked += 2 * scout.steps + 4
            self._questions[number] = asked or Asked(Moment(scout.state()), {}, ())
        return self._questions[number]
