"""How far to explore a duel: until the rest hardly matters, or it is plain that the budget will not do."""

from collections.abc import Collection, Sequence
from math import inf

from bladework.analysis.budget import Work, check_duel
from bladework.analysis.exact import sweeps
from bladework.analysis.exact.block import Block
from bladework.analysis.exact.graph import RUN, UNEXPLORED, Graph, Node
from bladework.analysis.exact.round_limit import USUAL_MOMENTS
from bladework.analysis.exact.solution import Solution
from bladework.analysis.exact.sweeps import Fates
from bladework.analysis.tactics import best_players
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight, Moment

FIRST_WAVE = 2_000
GROWTH = 4
TELLING_WAVE = FIRST_WAVE * GROWTH**2
SOLVING_SWEEPS = 8
"""Finding best play costs about as much as this many sweeps under fixed tactics."""
EXPLORING = 0.3
"""The most runs of the rules that exploring may take, as a share of the budget."""

ENOUGH = {10_000: 1e-10, 40_000: 1e-7, inf: 1e-4}
"""Up to so many runs of the rules, the unexplored chance at which to stop."""

WIDEST_MARGIN = 0.005
"""Sampling does better than an exact answer that leaves out more than this."""

CAUTIOUS_NUMBERS = 12
"""A cautious graph stops growing at this many nodes times health pairs for each step of the budget."""
CAUTIOUS_MARGIN = 0.05
"""A partial solution is no use if more fights than this leave it."""


class Duel:
    """The choices of a fighter whose tactics are `best` are solved. The rest follow their tactics."""

    def __init__(
        self, fight: Fight, start: Moment, *, in_part: bool = False, floors: Sequence[int] = ()
    ) -> None:
        """`in_part` is for a duel that is too large: it finds the best play that keeps to the likeliest
        situations around the `default` tactics, and its worths mean nothing. See `Graph` for `floors`."""
        check_duel(fight)
        self.graph = Graph(fight, start.state.health, cautious=in_part, floors=floors)
        self._choosers = best_players(fight)

    def fates(self, start: Moment, work: Work) -> tuple[Fates, Solution]:
        """How the fight ends, and the choices that end it so."""
        graph, layers = self.graph, self._layers(())
        node, blocks, fates = self._explore(start, work)
        if self._choosers or not blocks:
            blocks, fates = sweeps.blocks(graph, work), None
        solved = sweeps.backward(graph, blocks, layers, work) if self._choosers else {}
        solution = Solution(graph, blocks, layers, solved)
        fates = solution.fates([(node, start.state.health)], start.state.round, fates)
        check_margin(fates.margin, CAUTIOUS_MARGIN if graph.cautious else WIDEST_MARGIN)
        return fates, solution

    def solve(self, start: Moment, work: Work, fighters: Collection[int] = ()) -> Solution:
        """What every explored moment is worth to the choosers and to these fighters. Solving from another
        moment keeps what has been explored. Looking things up afterwards is free."""
        self._explore(start, work)
        graph, layers, blocks = self.graph, self._layers(fighters), sweeps.blocks(self.graph, work)
        solved = sweeps.backward(graph, blocks, layers, work)
        work.left = inf
        return Solution(graph, blocks, layers, solved)

    def _layers(self, fighters: Collection[int]) -> list[int]:
        unexplored = () if self.graph.closed or self.graph.cautious else [UNEXPLORED]
        return sorted({*self._choosers, *fighters, *unexplored})

    def _explore(self, start: Moment, work: Work) -> tuple[Node, list[Block], Fates | None]:
        """The start's node, and the last sweep if it covers all that was opened. Its choices went by lot."""
        graph = self.graph
        node, before = graph.enter(start), graph.table.runs
        if graph.cautious:
            self._explore_cautiously(node, start, work)
            return node, [], None
        most = work.budget * EXPLORING
        runs, unexplored = min(FIRST_WAVE, most), 1.0
        while True:
            graph.explore(before + runs, work)
            if graph.closed:
                return node, [], None
            left = work.left
            blocks, fates = self._by_lot(node, start, work)
            # Each further run must be paid for, and so must sweeping the larger graph.
            sweeping = (left - work.left) / runs * (SOLVING_SWEEPS if self._choosers else 1.3)
            affordable = runs if graph.full else min(most, (work.left + RUN * runs) / (RUN + sweeping))
            unopened = fates.unexplored - fates.unsettled
            # Each potion drunk repeats the situations, so the first waves say little of how many are left.
            if not (graph.heals and runs < TELLING_WAVE < affordable):
                check_margin(_prospect(unexplored, unopened, affordable / runs))
            enough = next(ENOUGH[spent] for spent in ENOUGH if runs <= spent)
            if affordable < 1.2 * runs or unopened < enough:
                return node, blocks, fates
            del blocks
            graph.reweigh(fates.unopened.items())
            runs, unexplored = min(affordable, runs * GROWTH), unopened

    def _explore_cautiously(self, node: Node, start: Moment, work: Work) -> None:
        graph, most, runs = self.graph, work.budget * EXPLORING / 3, FIRST_WAVE
        while True:
            graph.explore(min(runs, most), work)
            too_large = graph.full or 2 * graph.nodes * graph.grid.size > CAUTIOUS_NUMBERS * work.budget
            if graph.closed or runs >= most or too_large:
                return
            graph.reweigh(self._by_lot(node, start, work)[1].unopened.items())
            runs *= 2

    def _by_lot(self, node: Node, start: Moment, work: Work) -> tuple[list[Block], Fates]:
        blocks = sweeps.blocks(self.graph, work, at_random=True)
        moments = 1 if self._choosers and not self.graph.heals else USUAL_MOMENTS
        return blocks, sweeps.forward(self.graph, blocks, [(node, start.state.health)], moments=moments)


def _prospect(before: float, now: float, growth_left: float) -> float:
    """A hopeful guess at the unexplored chance once the budget is spent, from how fast it is falling."""
    shrink = now / before
    while growth_left > 1:
        shrink, growth_left = shrink**2 / 2, growth_left / GROWTH
        now *= shrink
    return now


def check_margin(margin: float, widest: float = WIDEST_MARGIN) -> None:
    if margin > widest:
        raise TooMuchWork("it has too many situations for the budget.")
