"""Playing on from a moment to find the question that a fighter is asked."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from bladework.analysis.moves import moves_of
from bladework.analysis.tactics import without_best
from bladework.engine.choices import Asks, Choice
from bladework.engine.events import Sum, Throw
from bladework.engine.fight import Fight, Moment
from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.places import DESTINATION
from bladework.engine.rolls import Roll, T
from bladework.engine.sampled import SampledTable
from bladework.engine.table import ItemT, Step


class Asked(Struct, frozen=True):
    moment: Moment
    places: dict[str, int]
    """Of each legal option, by its key."""
    usual: tuple[str, ...]
    """What the fighter's tactics would answer."""
    squares: dict[str, str] = {}
    """If the question is where to move: the square of each intent."""

    def answered(self, key: str) -> Moment:
        """The moment after this answer. One that is not legal here is left to the fighter's tactics."""
        moment = self.moment
        return Moment(moment.state, (*moment.path, self.places[key])) if key in self.places else moment


class _Stop(Exception):
    def __init__(self, asked: Asked | None) -> None:
        self.asked = asked


class Lookahead(SampledTable):
    def __init__(self, fight: Fight, actor: int) -> None:
        super().__init__(without_best(fight))
        self.actor = actor
        self.forced = ""
        """The first action that the actor was seen to take for want of any other."""
        self._start = self.opening
        self._path: list[Any] = []
        self._given: int | None = None
        self._moving = False
        self.moves = moves_of(fight)

    def believed(self, moment: Moment) -> Moment:
        """The moment as the actor takes it to be."""
        self.restore(moment.state)
        deceived = self.fight.system.disguise(self, self.fighters[self.actor])
        return Moment(self.state(), moment.path) if deceived else moment

    def question(self, moment: Moment) -> Asked | None:
        """The question put to the actor at this very moment, if that is what the moment is."""
        self._given, self._moving = len(moment.path), False
        return self._run(moment, 1)

    def next_choice(self, start: Moment, most_steps: float) -> Asked | None:
        """Play on to the actor's next choice between maneuvers, unless the fight ends first."""
        self._given, self._moving = None, False
        return self._run(start, most_steps)

    def destination(self, start: Moment, most_steps: float) -> Asked:
        """The actor has just chosen to move. Play on until it is asked where, which in some games is only
        when its turn comes. If the move comes to nothing, there are no options."""
        self._given, self._moving = None, True
        asked = self._run(start, most_steps)
        if asked and asked.squares:
            return asked
        return Asked(asked.moment if asked else Moment(self.state()), {}, ())

    def _run(self, start: Moment, most_steps: float) -> Asked | None:
        self.take_up(start)
        try:
            self.run(most_steps=most_steps)
        except _Stop as stop:
            return stop.asked
        return None

    def step(self, step: Step | None = None) -> None:
        self._start, self._path = self.state(), []
        super().step(step)

    def _note(self, outcome: ItemT) -> ItemT:
        if len(self._path) == self._given:
            raise _Stop(None)
        self._path.append(outcome)
        return outcome

    def roll(
        self, who: AnyFighter, label: str, roll: Roll[T], against: AnyFighter | None = None, **sums: Sum
    ) -> T:
        return self._note(super().roll(who, label, roll))

    def together(self, throws: Sequence[Throw], merge: Callable[[Sequence[Any]], T]) -> T:
        return self._note(super().together(throws, merge))

    def lot(self, items: Sequence[ItemT]) -> ItemT:
        return items[self._note(super().lot(range(len(items))))]

    def _is_sought(self, choice: Choice[Any], options: Sequence[Any]) -> bool:
        acts = choice.topic.asks is Asks.ACTION
        if self._moving:
            return choice.topic is DESTINATION or (acts and not self.moves.isdisjoint(options))
        return acts and len(options) > 1

    def _choose(self, choice: Choice[Any]) -> Any:
        if choice.who.index == self.actor and not self._settled:
            options = self._open(choice)
            if self._given is not None or self._is_sought(choice, options):
                tactic = self.tactics[self.actor]
                assert tactic
                usual = tuple(map(str, self._candidates(choice, tactic(self, choice))))
                places = {str(option): choice.place(option) for option in options}
                intents = choice.about if choice.topic is DESTINATION else {}
                squares = {intent: self.grid.board.name(square) for intent, square in intents.items()}
                raise _Stop(Asked(Moment(self._start, tuple(self._path)), places, usual, squares))
            if choice.topic.asks is Asks.ACTION and not self.forced:
                self.forced = str(options[0])
        option = super()._choose(choice)
        self._note(choice.place(option))
        return option
