"""An actor's options compared by playing the fight out from each."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial

from msgspec import Struct

from bladework.analysis.moves import move_key, parts_of
from bladework.analysis.race import Contender, Race, Score
from bladework.analysis.sampling.lookahead import Asked, Lookahead
from bladework.analysis.sampling.memoised import MemoisedSampler
from bladework.analysis.sampling.paired import PairedTable
from bladework.analysis.sampling.samplers import Sampler
from bladework.engine.choices import IDLE
from bladework.engine.fight import Moment
from bladework.engine.grid.places import STAY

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
        self._destinations: dict[tuple[str, int], Asked] = {}
        self._looked = 0
        self.asked = lookahead.question(start)
        """The question, if it is put at the start. Otherwise each playout plays on to it."""

    def keys(self) -> list[str]:
        """The options, the usual answers first."""
        seen = dict.fromkeys([*self.usual(), *(key for look in self._offers for key in look)])
        return self.distinct(seen) or [self._forced()]

    def distinct(self, keys: Iterable[str]) -> list[str]:
        """Less each intent that only ever goes where an earlier one does, and any move that stays put."""
        kept: dict[object, str] = {}
        for key in keys:
            maneuver, intent = self.parts(key)
            squares = tuple(look.get(key) for look in self._offers)
            if intent != STAY or key in self.usual():
                kept.setdefault((intent and maneuver, squares) if any(squares) else key, key)
        return list(kept.values())

    def parts(self, key: str) -> tuple[str, str]:
        return parts_of(key, self.lookahead.moves)

    def intent(self, key: str) -> str:
        """Empty unless the option is a move, or the answer to where one goes."""
        return key if self.asked and self.asked.squares else self.parts(key)[1]

    def square(self, key: str) -> str:
        """Where the option takes the actor, if that is the same whatever comes before."""
        squares = {look[key] for look in self._offers if key in look}
        return squares.pop() if len(squares) == 1 else ""

    def _forced(self) -> str:
        """What an actor does who never has a choice."""
        return self.lookahead.forced or IDLE

    def usual(self) -> list[str]:
        """What the default tactics would answer."""
        usual = []
        for number, asked in enumerate(self._looks):
            for key in filter(asked.places.__contains__, asked.usual):
                intents = self._destination(key, number).usual if key in self.lookahead.moves else None
                usual += [key] if intents is None else [move_key(key, each) for each in intents]
        return list(dict.fromkeys(usual))

    def always(self, key: str) -> bool:
        """Whether the option was legal every time that the question was looked at."""
        return all(key in look for look in self._offers if look)

    @cached_property
    def _looks(self) -> list[Asked]:
        questions = [self.question(0)]
        certain = self.asked and self.lookahead.moves.isdisjoint(self.asked.places)
        while not certain and len(questions) < LOOKS and self._looked < self._budget / 10:
            questions.append(self.question(len(questions)))
        return questions

    @cached_property
    def _offers(self) -> list[dict[str, str]]:
        """At each look: the options, each with its square if it has one."""
        offers: list[dict[str, str]] = []
        for number, asked in enumerate(self._looks):
            offers.append({})
            for key in asked.places:
                if key in self.lookahead.moves:
                    squares = self._destination(key, number).squares
                    offers[-1] |= {move_key(key, intent): square for intent, square in squares.items()}
                else:
                    offers[-1][key] = asked.squares.get(key, "")
        return offers

    def moment(self, key: str, number: int) -> Moment:
        """Where a playout stands once this answer is given."""
        asked, (maneuver, intent) = self.question(number), self.parts(key)
        if not intent or maneuver not in asked.places:
            return asked.answered(key)
        where = self._destination(maneuver, number)
        # A fighter who is asked at once can see that the intent is not open, and does without the move.
        shut = intent not in where.places and where.moment.state == asked.moment.state
        return asked.moment if shut else where.answered(intent)

    def _destination(self, maneuver: str, number: int) -> Asked:
        if (maneuver, number) not in self._destinations:
            lookahead, start = self.lookahead, self.question(number).answered(maneuver)
            lookahead.reseed(f"{self._seed}/moving/{number}")
            self._destinations[maneuver, number] = lookahead.destination(start, self._budget / 10)
            self._looked += 2 * lookahead.steps + 2
        return self._destinations[maneuver, number]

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

    def question(self, number: int) -> Asked:
        """As this playout comes to it."""
        if self.asked:
            return self.asked
        if number not in self._questions:
            lookahead = self.lookahead
            lookahead.reseed(f"{self._seed}/before/{number}")
            asked = lookahead.next_choice(self.start, self._budget / 10)
            self._looked += 2 * lookahead.steps + 4
            self._questions[number] = asked or Asked(Moment(lookahead.state()), {}, ())
        return self._questions[number]
