"""One duel's solution, kept between questions and extended whenever the fight strays from what was solved."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from bladework.analysis.budget import Work, check_duel, why_sampled
from bladework.analysis.moves import moves_of
from bladework.analysis.tally import tidy
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight, Moment
from bladework.report.estimate import Method

if TYPE_CHECKING:
    from bladework.analysis.exact.block import Floats
    from bladework.analysis.exact.duel import Duel
    from bladework.analysis.exact.solution import Solution
    from bladework.analysis.sampling.memoised import Policy

    Worths = dict[str, Floats]

DIGITS = 9
"""A solved chance is right to this many places."""


class Solver:
    """An answer is empty where the duel cannot be solved closely enough."""

    def __init__(self, fight: Fight, fighters: Collection[int], method: Method | None, budget: int) -> None:
        """`fighters` are those whose chances will be asked for."""
        self._fight, self._fighters, self._method, self._budget = fight, fighters, method, budget
        self._solved: tuple[Duel, Solution] | None = None
        self.obstacle = why_sampled(method) if method == "sampled" else ""
        """Why the latest question had no answer."""
        self._given_up = method == "sampled"

    def options(self, start: Moment, actor: int, *, at_once: bool) -> dict[str, tuple[float, float]]:
        """Each option's chance of winning and its margin, under the empty key if there is no choice."""
        moves = moves_of(self._fight)
        worths = self._ask(
            start, lambda solution: solution.options(start, actor, at_once=at_once, moves=moves)
        )
        return {key: (float(worth[actor]), tidy(worth[-1], DIGITS)) for key, worth in worths.items()}

    def chances(self, start: Moment) -> list[float]:
        """Each fighter's chance of winning, and then the margin."""
        worths = self._ask(start, lambda solution: {"": solution.worth(start)})
        return [tidy(each, DIGITS) for each in worths.get("", ())]

    def place(self, start: Moment) -> int | None:
        """Of the best option."""
        if not self.chances(start) or not self._solved:
            return None
        return self._solved[1].choice((start.state.situation, start.path), start.state.health)

    @property
    def policy(self) -> Policy | None:
        """Best play, as far as it has been solved."""
        return self._solved[1].choice if self._solved else None

    def _ask(self, start: Moment, question: Callable[[Solution], Worths]) -> Worths:
        if self._given_up:
            return {}
        try:
            check_duel(self._fight)
            solution, worths = self._answer(start, question)
            solution.vouch(start)
        except TooMuchWork as error:
            # A solution that only the round limit rules out may serve at another moment.
            self.obstacle, self._given_up = why_sampled(self._method, error), not self._solved
            return {}
        return worths

    def _answer(self, start: Moment, question: Callable[[Solution], Worths]) -> tuple[Solution, Worths]:
        # Imported here so that a fight which is only sampled never waits for SciPy.
        from bladework.analysis.exact.duel import WIDEST_MARGIN, Duel, check_margin

        if self._solved and self._solved[0].graph.grid.holds(start.state.health):
            duel, solution = self._solved
            if _margin(worths := question(solution)) <= WIDEST_MARGIN:
                return solution, worths
            del solution
        else:
            duel = Duel(self._fight, start)
        self._solved = None
        solution = duel.solve(start, Work(self._budget), self._fighters)
        check_margin(_margin(worths := question(solution)))
        self._solved = duel, solution
        return solution, worths


def _margin(worths: Worths) -> float:
    return max(float(each[-1]) for each in worths.values())
