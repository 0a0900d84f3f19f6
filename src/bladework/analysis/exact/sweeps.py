"""Passes over the grid, a diagonal at a time: forward for how a fight ends, backward for what to choose."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct

from bladework.analysis.budget import Work
from bladework.analysis.exact.block import Block, Floats, Indexes
from bladework.analysis.exact.decisions import Decisions
from bladework.analysis.exact.graph import UNEXPLORED, Graph, Node
from bladework.analysis.exact.grid import Bands
from bladework.engine.fight import Result
from bladework.engine.sampled import STALEMATE


class Fates(Struct):
    """Where the chance of a whole fight comes to rest."""

    endings: dict[Result, float]
    unopened: dict[Node, float]
    rounds: float = 0.0

    @property
    def unexplored(self) -> float:
        """The unopened situations, and the cut tails of open-ended rolls."""
        return max(0.0, 1 - sum(self.endings.values()))


class Values(Struct):
    """One block, solved."""

    worth: Floats
    """By layer, node and place. A layer is one fighter's chance of winning, or the unexplored chance."""
    policy: Indexes
    decisions: Decisions | None


def blocks(graph: Graph, work: Work, *, at_random: bool = False) -> list[Block]:
    """In an order in which harm only ever leads onward."""
    return [Block(graph, graph.regions[bands], work, at_random=at_random) for bands in sorted(graph.regions)]


def forward(
    graph: Graph,
    blocks: Sequence[Block],
    start: Node,
    health: Sequence[int],
    solved: Mapping[Bands, Values] | None = None,
) -> Fates:
    """Follow the fight from `start`. Blocks with decisions need their policy in `solved`."""
    graph.make_room(max(4, len(graph.landings)) * graph.grid.size)
    landed = np.zeros((len(graph.landings), graph.grid.size))
    fates = Fates(defaultdict(float), {})
    for block in blocks:
        region, totals = block.region, np.zeros(block.size)
        values = solved[region.bands] if solved else None
        first = graph.grid.place(region.bands, health) if region.bands == start[0] else None
        landings = block.landings[:, None]
        for places, cells in block.diagonals():
            arrivals = np.zeros((block.size, len(cells)))
            arrivals[block.landing_nodes] = landed[landings, cells]
            if first is not None and first in places:
                arrivals[start[1], places == first] += 1
                first = None
            visits = block.visits(arrivals)
            if values and (decisions := values.decisions):
                taken, stuck = decisions.follow(visits[decisions.nodes], values.policy[:, places])
                fates.endings[STALEMATE] += stuck
                arrivals.fill(0)
                arrivals[decisions.options] = taken
                visits += block.visits(arrivals)
            block.push(landed, cells, visits)
            totals += visits.sum(axis=1)
        _add_up(fates, block, totals.tolist())
    return fates


def _add_up(fates: Fates, block: Block, visits: list[float]) -> None:
    region = block.region
    for node, result in region.endings.items():
        fates.endings[result] += visits[node]
    fates.endings[STALEMATE] += sum(visits[node] for node in block.traps)
    fates.unopened.update({(region.bands, node): visits[node] for node in region.unopened})
    fates.rounds += sum(
        visits[node] * chance for node, chance in region.rounds.items() if node not in block.traps
    )


def backward(graph: Graph, blocks: Sequence[Block], layers: list[int], work: Work) -> dict[Bands, Values]:
    """What every node is worth at every pair of health totals under best play, in each of these layers."""
    grid, depth = graph.grid, len(layers)
    settled = 1e-13 if graph.closed else 1e-5 if graph.cautious else 1e-9
    areas = [len(first) * len(second) for first, second in (grid.spans(each.region.bands) for each in blocks)]
    rows = [depth * each.size + len(each.decisions) for each in blocks]
    graph.make_room(int(np.dot(areas, rows)) + max(4, depth * len(graph.landings)) * grid.size)
    landed = np.zeros((depth, len(graph.landings), grid.size))
    solved = {}
    for block, area in reversed(list(zip(blocks, areas, strict=True))):
        decisions = Decisions(block, layers, settled, work) if block.decisions else None
        values = solved[block.region.bands] = Values(
            np.empty((depth, block.size, area)), np.empty((len(block.decisions), area), np.intp), decisions
        )
        prizes = _prizes(graph, block)[layers]
        for places, cells in reversed(list(block.diagonals())):
            gains = np.array([block.pull(layer, cells) for layer in landed]) + prizes
            if decisions:
                sure = np.array([block.worth(layer)[decisions.options] for layer in gains])
                chosen = decisions.solve(sure)
                gains[:, decisions.nodes], values.policy[:, places] = chosen
            values.worth[:, :, places] = worth = np.array([block.worth(layer) for layer in gains])
            landed[:, block.landings[:, None], cells] = worth[:, block.landing_nodes]
    return solved


def _prizes(graph: Graph, block: Block) -> Floats:
    prizes = np.zeros((3, block.size, 1))
    for node, result in block.region.endings.items():
        prizes[:2, node, 0] = [result.winner == fighter.side for fighter in graph.table.fighters]
    prizes[UNEXPLORED, list(block.region.unopened)] = 1
    return prizes
