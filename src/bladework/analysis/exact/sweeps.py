"""Passes over the grid, a diagonal at a time: forward for how a fight ends, backward for what to choose."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from msgspec import Struct

from bladework.analysis.budget import Work
from bladework.analysis.exact.block import Block, Floats, Indexes
from bladework.analysis.exact.decisions import Decisions
from bladework.analysis.exact.graph import UNEXPLORED, Graph, Node
from bladework.analysis.exact.grid import Bands
from bladework.analysis.exact.round_limit import USUAL_MOMENTS
from bladework.engine.choices import Asks
from bladework.engine.fight import Result
from bladework.engine.sampled import STALEMATE

Start = tuple[Node, tuple[int, ...]]
"""A node, and the two health totals."""


class Fates(Struct):
    """Where the chance of a whole fight comes to rest."""

    endings: dict[Result, float]
    unopened: dict[Node, float]
    moments: list[float]
    """Of the rounds to come, as `round_limit` takes them. The first is the mean."""
    taken: dict[tuple[int, str], float]
    """How often each chooser takes each maneuver, in an average fight."""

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
    starts: Collection[Start],
    solved: Mapping[Bands, Values] | None = None,
    moments: int = USUAL_MOMENTS,
) -> Fates:
    """Follow the fight from one of `starts`, each as likely. Blocks with decisions need their policy in
    `solved`. Layer k weighs each chance by C(rounds so far, k), so layer 0 is the chance itself."""
    graph.make_room(max(4, len(graph.landings)) * graph.grid.size * max(1, moments // USUAL_MOMENTS))
    landed = np.zeros((moments, len(graph.landings), graph.grid.size))
    fates = Fates(defaultdict(float), {}, [0.0] * moments, defaultdict(float))
    for block in blocks:
        bands = block.region.bands
        entries = defaultdict(list)
        for (start_bands, node), health in starts:
            if start_bands == bands:
                entries[graph.grid.place(bands, health)].append(node)
        layers = landed if block.region.rounds or block.region.blows else landed[:1]
        totals = np.zeros((len(layers), block.size))
        for places, cells in block.diagonals():
            arrivals = np.zeros((len(layers), block.size, len(cells)))
            arrivals[:, block.landing_nodes] = layers[:, block.landings[:, None], cells]
            for column, place in enumerate(places.tolist()) if entries else ():
                for node in entries.pop(place, ()):
                    arrivals[0, node, column] += 1 / len(starts)
            if arrivals[0].any():
                totals += _cross(block, solved[bands] if solved else None, places, arrivals, fates)
                block.push(layers, cells, arrivals)
        _add_up(fates, block, totals)
    return fates


def _cross(block: Block, values: Values | None, places: Indexes, layers: Floats, fates: Fates) -> Floats:
    """Turn each layer's arrivals on one diagonal into its departures, and give its visits to each node."""
    totals, aged = np.empty(layers.shape[:2]), np.zeros(())
    for k, arrivals in enumerate(layers):
        unspent = block.work.left
        departures = block.visits(arrivals + aged)
        if values and (decisions := values.decisions):
            taken, stuck = decisions.follow(departures[decisions.nodes], values.policy[:, places])
            fates.endings[STALEMATE] += 0 if k else stuck
            arrivals.fill(0)
            arrivals[decisions.options] = taken
            departures += block.visits(arrivals)
        # C(r + 1, k) is C(r, k) + C(r, k - 1), so a step that begins a round adds in the layer below.
        layers[k], visits = departures, departures - aged
        totals[k], aged = visits.sum(axis=1), visits * block.begins
        if 0 < k < USUAL_MOMENTS:
            # Every duel is checked against the round limit, so the price of a sweep includes that.
            block.work.left = unspent
    return totals


def _add_up(fates: Fates, block: Block, totals: Floats) -> None:
    region, visits = block.region, totals[0].tolist()
    for node, result in region.endings.items():
        fates.endings[result] += visits[node]
    fates.endings[STALEMATE] += sum(visits[node] for node in block.traps)
    fates.unopened.update({(region.bands, node): visits[node] for node in region.unopened})
    for k, gain in enumerate((totals @ block.begins).ravel().tolist()):
        fates.moments[k] += gain
    for each in block.decisions.values():
        if each.choice.topic.asks is not Asks.DETAIL:
            for key, node in zip(each.choice.options, each.options, strict=True):
                for name in key.split("+"):
                    fates.taken[each.choice.who, name] += visits[node]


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
