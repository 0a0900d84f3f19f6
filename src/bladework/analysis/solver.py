"""One duel's solution, kept between questions and extended whenever the fight strays from what was solved."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, TypeVar

from bladework.analysis.budget import Work, check_duel, why_sampled
from bladework.analysis.tally import tidy
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight, Moment
from bladework.report.estimate import Method

if TYPE_CHECKING:
    from bladework.analysis.exact.duel import Duel
    from bladework.analysis.exact.solution import Solution

AnswerT = TypeVar("AnswerT")

DIGITS = 9
"""A solved chance is right to this many places."""


class Solver:
    """Each question gives None where the duel cannot be solved closely enough."""

    def __init__(self, fight: Fight, fighters: Collection[int], method: Method | None, budget: int) -> None:
        """`fighters` are those whose chances will be asked for."""
        self._fight, self._fighters, self._method, self._budget = fight, fighters, method, budget
        self._solved: tuple[Duel, Solution] | None = None
        self.obstacle = why_sampled(method) if method == "sampled" else ""
        """Why the latest question had no answer."""
        self._given_up = method == "sampled"

    def options(self, start: Moment, actor: int, *, at_once: bool) -> dict[str, tuple[float, float]] | None:
        """Each option's chance of winning and its margin, under the empty key if there is no choice."""

        def question(solution: Solution) -> tuple[dict[str, tuple[float, float]], float]:
            worths = solution.options(start, actor, at_once=at_once)
            solved = {key: (float(worth[actor]), tidy(worth[-1], DIGITS)) for key, worth in worths.items()}
            return solved, max(margin for _, margin in solved.values())

        return self._ask(start, question)

    def place(self, start: Moment) -> int | None:
        """Of the best option."""

        def question(solution: Solution) -> tuple[int | None, float]:
            place = solution.choice((start.state.situation, start.path), start.state.health)
            return place, 1.0 if place is None else solution.worth(start)[-1]

        return self._ask(start, question)

    def chances(self, start: Moment) -> list[float] | None:
        """Each fighter's chance of winning, and then the margin."""

        def question(solution: Solution) -> tuple[list[float], float]:
            worth = [tidy(each, DIGITS) for each in solution.worth(start)]
            return worth, worth[-1]

        return self._ask(start, question)

    def _ask(self, start: Moment, question: Callable[[Solution], tuple[AnswerT, float]]) -> AnswerT | None:
        if self._given_up:
            return None
        try:
            answer = self._answer(start, question)
            assert self._solved
            self._solved[1].vouch(start)
        except TooMuchWork as error:
            self.obstacle = why_sampled(self._method, error)
            self._given_up = not self._solved
            return None
        return answer

    def _answer(self, start: Moment, question: Callable[[Solution], tuple[AnswerT, float]]) -> AnswerT:
        check_duel(self._fight)
        # Imported here so that a fight which is only sampled never waits for SciPy.
        from bladework.analysis.exact.duel import WIDEST_MARGIN, Duel, check_margin

        if self._solved and self._solved[0].graph.grid.holds(start.state.health):
            answer, margin = question(self._solved[1])
            if margin <= WIDEST_MARGIN:
                return answer
            duel = self._solved[0]
        else:
            duel = Duel(self._fight, start)
        # If this fails, nothing more is spent on trying.
        self._solved = None
        solution = duel.solve(start, Work(self._budget), self._fighters)
        answer, margin = question(solution)
        check_margin(margin)
        self._solved = duel, solution
        return answer
