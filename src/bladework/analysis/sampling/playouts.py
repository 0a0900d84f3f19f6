"""An actor's options, and where each playout starts once one of them is taken."""

from collections.abc import Iterable
from functools import cached_property

from bladework.analysis.budget import GRACE, crowding
from bladework.analysis.moves import move_key, parts_of
from bladework.analysis.sampling.lookahead import Asked, Lookahead
from bladework.engine.choices import IDLE
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Moment
from bladework.engine.grid.places import STAY

LOOKS = 12
"""How many times to play up to the question, to learn which options it can have."""


class Playouts:
    """Each numbered playout has its own dice, and every option gets the same ones."""

    def __init__(self, lookahead: Lookahead, start: Moment, seed: int, budget: int) -> None:
        self.lookahead, self.start, self._seed, self._budget = lookahead, start, seed, budget
        self.fight, self.actor = lookahead.fight, lookahead.actor
        self.side = self.fight.entrants[self.actor].side
        self._farthest = max(budget / 10, GRACE) / crowding(self.fight)
        self._questions: dict[int, Asked] = {}
        self._destinations: dict[tuple[str, int], Asked] = {}
        self.looked = 0.0
        """The work of playing up to the question."""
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
        while not certain and len(questions) < LOOKS and self.looked < self._budget / 10:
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
            self._destinations[maneuver, number] = lookahead.destination(start, self._farthest)
            self.looked += 2 * lookahead.steps + 2
        return self._destinations[maneuver, number]

    def question(self, number: int) -> Asked:
        """As this playout comes to it."""
        if self.asked:
            return self.asked
        if number not in self._questions:
            lookahead = self.lookahead
            lookahead.reseed(f"{self._seed}/before/{number}")
            asked = lookahead.next_choice(self.start, self._farthest)
            if not (asked or lookahead.result or lookahead.round > self.start.state.round + 1):
                name = self.fight.entrants[self.actor].name
                raise TooMuchWork(
                    f"a budget of {self._budget:,} steps does not reach {name}'s turn. Give a larger one."
                )
            self.looked += (2 * lookahead.steps + 4) * crowding(self.fight)
            self._questions[number] = asked or Asked(Moment(lookahead.state()), {}, ())
        return self._questions[number]
