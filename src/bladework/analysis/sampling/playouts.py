"""An actor's options compared by playing the fight out from each."""

from collections.abc import Callable
from functools import cached_property, partial

from msgspec import Struct

from bladework.analysis.race import Contender, Race, Score
from bladework.analysis.sampling.lookahead import Asked, Lookahead
from bladework.analysis.sampling.memoised import MemoisedSampler
from bladework.analysis.sampling.paired import PairedTable
from bladework.analysis.sampling.samplers import Sampler
from bladework.engine.choices import IDLE
from bladework.engine.fight import Moment

LOOKS = 12
"""How many times to play up to the question, to learn which options it can have."""


class _Playing(Struct, frozen=True):
    play: Callable[[range], Score]
    numbers: range

    def run(self) -> tuple[Score, float]:
        score = self.play(self.numbers)
        return score, score.steps


class Option(Contender):
    """One answer to the actor's question."""

    def __init__(self, key: str, play: Callable[[range], Score]) -> None:
        super().__init__()
        self.key, self._play = key, play

    def playing(self, numbers: range, most_steps: float) -> _Playing:
        return _Playing(self._play, numbers)


class Playouts:
    """Each numbered playout has its own dice, and every option gets the same ones."""

    def __init__(self, lookahead: Lookahead, start: Moment, seed: int, budget: int) -> None:
        self.lookahead, self.start, self._seed, self._budget = lookahead, start, seed, budget
        fight = lookahead.fight
        self._side = fight.entrants[lookahead.actor].side
        self._weights = [
            (1 if each.side == self._side else -1) / fight.system.health(each.sheet)
            for each in fight.entrants
        ]
        self._questions: dict[int, Asked] = {}
        self._looked = 0
        self.asked = lookahead.question(start)
        """The question, if it is put at the start. Otherwise each playout plays on to it."""

    def keys(self) -> list[str]:
        """The options, the usual answers first."""
        seen = [*self.usual(), *(key for each in self._looks for key in each.places)]
        return list(dict.fromkeys(seen)) or [self._forced()]

    def _forced(self) -> str:
        """What an actor does who never has a choice."""
        return self.lookahead.forced or IDLE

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
        """Where a playout stands once this answer is given."""
        return self._question(number).answered(key)

    def race(self, sampler: Sampler) -> list[Option]:
        """The options, once they have been raced."""
        remembered = sampler.table.runs if isinstance(sampler, MemoisedSampler) else 0
        player = sampler if isinstance(sampler, MemoisedSampler) else PairedTable(sampler.fight)

        def play(key: str, numbers: range) -> Score:
            score = Score()
            for number in numbers:
                looked, moment = self._looked, self.moment(key, number)
                player.reseed(f"{self._seed}/{number}")
                won = player.play(moment, self._budget).winner == self._side
                health = sum(
                    weight * max(0, left) for weight, left in zip(self._weights, player.health, strict=True)
                )
                score.record(won, player.steps + 1 + self._looked - looked, health - player.round / 100)
                # Learning new steps is not charged, or the answer would depend on what was asked before.
                # But it must stop somewhere.
                if isinstance(player, MemoisedSampler) and player.table.runs > remembered + self._budget:
                    score.steps += self._budget
                if score.steps >= self._budget:
                    break
            return score

        options = [Option(key, partial(play, key)) for key in self.keys()]
        Race(self._budget).find_best(options)
        return options

    def _question(self, number: int) -> Asked:
        if self.asked:
            return self.asked
        if number not in self._questions:
            lookahead = self.lookahead
            lookahead.reseed(f"{self._seed}/before/{number}")
            asked = lookahead.next_choice(self.start, self._budget / 10)
            self._looked += 2 * lookahead.steps + 4
            self._questions[number] = asked or Asked(Moment(lookahead.state()), {}, ())
        return self._questions[number]
