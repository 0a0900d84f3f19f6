"""The real rules run on from the waiting question, on a spare table, to find the questions to come.

Whatever the fight has yet to roll is rolled here with other dice, so nothing that is found gives any away.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from bladework.engine import IDLE, Asks, Choice, Fight, tactics
from bladework.engine.events import Sum
from bladework.engine.fight import State
from bladework.engine.fighter import AnyFighter
from bladework.engine.played import PlayedTable, Source
from bladework.engine.questions import Answer, ChoiceQuestion, Question
from bladework.journal.records import Given
from bladework.journal.replay import Replay, Waiting
from bladework.journal.runner import Runner

DECOY = -1
"""A seed that no fight has."""
STEPS_A_FIGHTER = 30


class Enough(Exception):
    """A source raises this when it has seen what it was looking for."""


class Point(NamedTuple):
    """A question: the step that it is in, and the answers that lead to it."""

    state: State
    steps: int
    seed: int
    answers: tuple[Given, ...]


class Rehearsal(PlayedTable):
    """Nobody is hurt here, so that no made-up blow takes a fighter's turn away."""

    def __init__(self, runner: Runner) -> None:
        fight: Fight = runner.fight
        self._under_way = False
        super().__init__(fight)
        self.tactics = [tactic or tactics.obvious for tactic in self.tactics]
        self.seats = runner.seats
        self.now = Point(
            runner.state, runner.steps, runner.seed if runner.in_mid_step else DECOY, runner.pending
        )
        self.guessed = False
        """A die has been made up, so what follows may not be what will happen."""
        self._point, self._asked = self.now, list[Question]()
        self._on_forced: Callable[[Choice[Any]], None] | None = None

    def play_on(
        self,
        source: Source,
        goes_on: Callable[[], bool],
        start: Point | None = None,
        decoy: int = DECOY,
        on_forced: Callable[[Choice[Any]], None] | None = None,
    ) -> None:
        """`source` sees every question that is still unanswered, and `on_forced` each choice that needs no
        asking. `goes_on` is called after each step."""
        start = start or self.now
        self.restore(start.state)
        self.steps, self.seed, self.guessed = start.steps, start.seed, False
        self._on_forced, self._under_way = on_forced, start.seed == DECOY and not start.answers
        replay = Replay(self.seats, start.answers, None, paused=True)

        def answer(question: Question) -> Answer:
            try:
                given = replay(question)
            except Waiting:
                self.seed, self._under_way = decoy, True
                given = source(question)
                self.guessed |= not isinstance(question, ChoiceQuestion) and given == Answer()
            self._asked.append(question)
            return given

        self.source = answer
        with suppress(Enough):
            for _ in range(STEPS_A_FIGHTER * len(self.fighters)):
                self._point = Point(self.state(), self.steps, self.seed, ())
                self.log, self.events, self._asked = [], [], []
                self.step()
                self.seed, self._under_way = decoy, True
                if not goes_on() or self.result:
                    break

    def point(self) -> Point:
        """Of the question now being asked."""
        pairs = zip(self.answers, self._asked, strict=True)
        return self._point._replace(
            answers=tuple(Given(key, answer, asked.against, "person") for (key, answer), asked in pairs)
        )

    def quietly(self, question: Question) -> Answer:
        """The answer that stirs up the least."""
        if not isinstance(self.asking, Choice):
            return Answer()
        return Answer(IDLE if self.asking.topic.asks is Asks.ACTION else str(self.obvious(self.asking)))

    def _choose(self, choice: Choice[Any]) -> Any:
        forced = len(self.forced)
        option = super()._choose(choice)
        if self._on_forced and self._under_way and len(self.forced) > forced:
            self._on_forced(choice)
        return option

    def harm(self, target: AnyFighter, amount: int, nonlethal: float = 0, **sums: Sum) -> None:
        pass
