"""What each option of a solved duel costs in health. The solver tells only who wins, so this is sampled."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import fmean, pvariance

from msgspec import structs

from bladework.analysis.ranking import Ranked, placed_by_cost
from bladework.analysis.sampling.margins import Z
from bladework.analysis.sampling.memoised import MemoisedSampler
from bladework.analysis.sampling.playouts import LOOKS, Playouts
from bladework.analysis.solver import Solver
from bladework.engine.fight import Fight, Path

ABOUT_EQUAL = 0.001
MOST_FIGHTS = 1_000
MOST_QUESTIONS = 8 * LOOKS
"""Where dice come before the question, the fights share so many ways of coming to it."""
CLEARLY = 1.5
"""So many margins, since many options may be looked at."""


class SolvedCosts:
    def __init__(self, fight: Fight, solver: Solver) -> None:
        def policy(choice: tuple[bytes, Path], health: tuple[int, ...]) -> int | None:
            return solver.policy(choice, health) if solver.policy else None

        self._sampler = MemoisedSampler(fight, policy)

    def priced(self, options: Sequence[Ranked], playouts: Playouts, budget: int) -> list[Ranked]:
        """The same with their costs. Those that win about equally go by them, if they clearly differ."""
        lost = self._losses([each.key for each in options], playouts, budget)
        means = {key: fmean(each) for key, each in lost.items()}
        errors = {key: sqrt((pvariance(each) * len(each) + 1) / len(each) ** 2) for key, each in lost.items()}
        options = [structs.replace(each, health_lost=means[each.key]) for each in options]
        equals = [each.key for each in options if each.behind <= ABOUT_EQUAL]
        cheapest = min(equals, key=means.__getitem__)
        dearer = [
            key
            for key in equals
            if len(lost[key]) >= LOOKS
            and means[key] - means[cheapest] > CLEARLY * Z * hypot(errors[key], errors[cheapest])
        ]
        return placed_by_cost(options, equals, dearer) if dearer else options

    def _losses(self, keys: Sequence[str], playouts: Playouts, budget: int) -> dict[str, list[float]]:
        sampler, actor = self._sampler, playouts.actor
        before, most_runs = max(0, playouts.start.state.health[actor]), sampler.table.runs + 4 * budget
        lost: dict[str, list[float]] = {key: [] for key in keys}
        left = float(budget)
        for number in range(MOST_FIGHTS):
            for key in keys:
                sampler.reseed(number)
                sampler.play(playouts.moment(key, number % MOST_QUESTIONS), 4 * budget)
                lost[key].append(before - max(0, sampler.health[actor]))
                left -= sampler.steps
            if left <= 0 or sampler.table.runs > most_runs:
                break
        return lost
