"""A region of the graph as matrices, over its block of the grid."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import splu

from bladework.analysis.budget import Work
from bladework.analysis.exact.graph import Graph, Region

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Solve = Callable[[Floats], Floats]

MOST_AT_ONCE = 1_000_000
"""A diagonal is taken in pieces, so that no working array holds more numbers than this."""
MOST_DENSE = 4_000
"""A matrix of up to this many numbers is multiplied sooner than a sparse one is even built."""


class Block:
    """Arrays over a block have a row for each node, and a column for each pair of health totals.

    A fight runs on harmlessly until it comes to a blow, a decision, an ending, an unopened node or a trap.
    """

    def __init__(self, graph: Graph, region: Region, work: Work, *, at_random: bool = False) -> None:
        """`at_random` has every open choice made by lot, with the chances that guide the exploring."""
        self.region, self.grid, self.size = region, graph.grid, len(region.points)
        self.decisions = {} if at_random else region.decisions
        self.landings = np.fromiter(region.landings, np.intp)
        self.landing_nodes = np.fromiter(region.landings.values(), np.intp)
        edges = list(region.harmless)
        for node, decision in region.decisions.items() if at_random else ():
            edges += [(node, *option) for option in zip(decision.options, decision.shares, strict=True)]
        stops = {*(blow[0] for blow in region.blows), *self.decisions, *region.endings, *region.unopened}
        self.traps = set(range(self.size)) - leading_to(stops, edges)
        """The nodes from which nothing can ever happen: a stalemate."""
        self.edges = [edge for edge in edges if edge[0] not in self.traps]
        self.begins = np.zeros((self.size, 1))
        """The chance that each node's step begins a round, short of a stalemate."""
        counted = region.rounds.keys() - self.traps
        self.begins[list(counted), 0] = [region.rounds[node] for node in counted]
        self._worth, self._visits, factors = self._solvers()
        self._losses = sorted({loss for spread in region.spreads.values() for loss in spread.losses})
        self._first_loss, self._second_loss = np.array(self._losses, np.intp).reshape(-1, 2).T[:, :, None]
        self._heals = graph.heals
        self._harm, landings, self._loss_of = self._blows()
        self._lands_at = landings[:, None] * self.grid.size
        self._harm_back = self._harm.T
        self._cost = 4 * factors + self._harm.size + 4 * len(self._lands_at)
        self.work = work
        work.spend(30 + len(edges) / 10)

    def _solvers(self) -> tuple[Solve, Solve, int]:
        """What follows the harmless edges backward, what follows them forward, and the numbers they hold."""
        rows, columns, chances = np.array(self.edges).reshape(-1, 3).T
        every = np.arange(self.size)
        places = (np.append(rows, every).astype(np.int32), np.append(columns, every).astype(np.int32))
        matrix = _matrix(np.append(-chances, np.ones(self.size)), places, (self.size, self.size))
        if isinstance(matrix, np.ndarray):
            inverse = np.linalg.inv(matrix)
            return inverse.dot, inverse.T.dot, self.size
        factors = splu(matrix.tocsc())
        return factors.solve, partial(factors.solve, trans="T"), factors.nnz

    def _blows(self) -> tuple[Floats | csr_array, Indexes, Indexes]:
        """The chance that each node's step leads to each pair of a landing and a loss, and those pairs."""
        region, spreads = self.region, self.region.spreads.values()
        numbers = {loss: number for number, loss in enumerate(self._losses)}
        losses = np.array([numbers[loss] for spread in spreads for loss in spread.losses], np.intp)
        chances = np.array([chance for spread in spreads for chance in spread.losses.values()])
        sizes = np.array([len(spread.losses) for spread in spreads], np.intp)
        nodes, landings, kinds = np.array(region.blows, np.intp).reshape(-1, 3).T
        lengths = sizes[kinds]
        Graph.make_room(5 * int(lengths.sum()))
        # Each blow is repeated once for each loss in its spread.
        picked = np.repeat(np.cumsum(sizes)[kinds] - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
        pairs, columns = np.unique(
            np.repeat(landings, lengths) * len(numbers) + losses[picked], return_inverse=True
        )
        data = np.repeat(region.blow_chances, lengths) * chances[picked]
        harm = _matrix(data, (np.repeat(nodes, lengths), columns), (self.size, len(pairs)))
        return harm, *np.divmod(pairs, max(1, len(numbers)))

    def diagonals(self) -> Iterator[tuple[Indexes, Indexes]]:
        """Groups of health pairs that harm cannot lead between, from the least hurt to the most.

        Each is given twice: as places in the block, and as cells of the whole grid.
        """
        first, second = (np.array(span, np.intp) for span in self.grid.spans(self.region.bands))
        lost = np.add.outer(first, second).ravel()
        places = np.argsort(lost, kind="stable")
        cells = np.add.outer(first * self.grid.second.size, second).ravel()[places]
        counts = np.bincount(lost - lost.min()).tolist() if len(self._lands_at) else [len(lost)]
        most = max(1, MOST_AT_ONCE // max(self.size, len(self._lands_at)))
        stop = 0
        for count in counts:
            start, stop = stop, stop + count
            for low in range(start, stop, most):
                yield places[low : min(stop, low + most)], cells[low : min(stop, low + most)]

    def _landed(self, cells: Indexes) -> Indexes:
        """Where each blow from each of these cells ends, in a flat array of landings by cells."""
        height, width = self.grid.first.size, self.grid.second.size
        first, second = np.divmod(cells, width)
        first, second = self._first_loss + first, self._second_loss + second
        if self._heals:
            first, second = np.maximum(first, 0), np.maximum(second, 0)
        moved = np.minimum(first, height - 1) * width
        moved += np.minimum(second, width - 1)
        landed: Indexes = moved.take(self._loss_of, axis=0)
        landed += self._lands_at
        return landed

    def pull(self, landed: Floats, cells: Indexes) -> Floats:
        """What each node's blows are worth, given the worth of each landing at each cell."""
        worth: Floats = self._harm @ landed.take(self._landed(cells))
        return worth

    def push(self, landed: Floats, cells: Indexes, visits: Floats) -> None:
        """Add the blows struck in these visits to the chance of each landing at each cell, layer by layer."""
        if self.region.blows:
            ends = self._landed(cells).ravel()
            for layer, struck in zip(landed, visits, strict=True):
                np.add.at(layer.reshape(-1), ends, (self._harm_back @ struck).ravel())

    def worth(self, gains: Floats) -> Floats:
        """What each node is worth, given what is gained on each visit."""
        self.work.crunch(self._cost * gains.shape[1], 2)
        return self._worth(gains)

    def visits(self, arrivals: Floats) -> Floats:
        """How often each node is visited, given the chance of arriving at each."""
        self.work.crunch(self._cost * arrivals.shape[1], 2)
        return self._visits(arrivals)


def _matrix(data: Floats, places: tuple[Any, Any], shape: tuple[int, int]) -> Floats | csr_array:
    """The sum of the data at each row and column."""
    if shape[0] * shape[1] > MOST_DENSE:
        return csr_array((data, places), shape=shape)
    dense = np.zeros(shape)
    np.add.at(dense, places, data)
    return dense


def leading_to(stops: set[int], edges: list[tuple[int, int, float]]) -> set[int]:
    """These nodes, and all from which one of them can be reached."""
    sources: dict[int, list[int]] = {}
    for source, target, _ in edges:
        sources.setdefault(target, []).append(source)
    found, waiting = set(stops), list(stops)
    while waiting:
        for source in sources.get(waiting.pop(), ()):
            if source not in found:
                found.add(source)
                waiting.append(source)
    return found
