"""Passes over the grid, a diagonal at a time: forward for how a fight ends, backward for what to choose.

Healing leads against the direction of a sweep, so a pass sweeps again until it settles.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import prod

import numpy as np
from msgspec import Struct

from bladework.analysis.budget import Work
from bladework.analysis.exact.block import Block, Floats, Indexes
from bladework.analysis.exact.decisions import Decisions
from bladework.analysis.exact.graph import UNEXPLORED, Graph, Node
from bladework.analysis.exact.grid import Bands
from bladework.analysis.exact.round_limit import USUAL_MOMENTS
from bladework.analysis.exact.settling import Settling
from bladework.engine.choices import Asks
from bladework.engine.fight import Result
from bladework.engine.sampled import STALEMATE
from bladework.report.estimate import UNSEEN

Start = tuple[Node, tuple[int, ...]]
"""A node, and the two health totals."""

BESIDE_UNOPENED = 0.01
"""An unsettled chance of this share of the unopened one adds nothing that matters to the margin."""


class Fates(Struct):
    """Where the chance of a whole fight comes to rest."""

    endings: dict[Result, float]
    unopened: dict[Node, float]
    moments: list[float]
    """Of the rounds to come, as `round_limit` takes them. The first is the mean."""
    taken: dict[tuple[int, str], float]
    """How often each chooser takes each maneuver, in an average fight."""
    unsettled: float = 0.0
    """The chance of the fights that were still healing when the sweeps stopped."""
    outlasts: bool = False
    """Whether they stopped because those fights were running into the round limit."""
    endless: float = 0.0
    """The part of the stalemates in which harm and healing go round for ever."""
    forgone: float = 0.0
    """What better choices might gain, for those made were not quite settled."""
    resting: dict[tuple[Bands, Result], Floats] = {}
    """If the graph is priced: the chance of each ending at each place of its block."""

    @property
    def unexplored(self) -> float:
        """The unopened situations, the unsettled fights, and the cut tails of open-ended rolls."""
        return max(0.0, 1 - sum(self.endings.values()))

    @property
    def margin(self) -> float:
        return self.unexplored + self.forgone

    @property
    def mean_rounds(self) -> float:
        """Of those to come, in the fights that are not endless."""
        return self.moments[0] / max(1 - self.endless, UNSEEN)


class Values(Struct):
    """One block, solved."""

    worth: Floats
    """By layer, node and place. A layer is one fighter's chance of winning, or the unexplored chance."""
    policy: Indexes
    decisions: Decisions | None
    unsettled: float = 0.0
    """How far short any worth may be, for want of more sweeps."""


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
    copies = max(1, moments // USUAL_MOMENTS) + graph.heals
    graph.make_room(max(4, len(graph.landings)) * graph.grid.size * copies)
    landed = np.zeros((moments, len(graph.landings), graph.grid.size))
    fates = Fates(defaultdict(float), defaultdict(float), [0.0] * moments, defaultdict(float))
    settling = Settling(blocks[0].work, rough=moments > USUAL_MOMENTS)
    _sweep_forward(graph, blocks, starts, solved, landed, fates)
    while graph.heals and not _settled(graph, settling, landed, fates):
        settling.check_pace()
        _sweep_forward(graph, blocks, (), solved, landed, fates)
    if solved and not graph.cautious:
        fates.forgone = max(each.unsettled for each in solved.values())
    return fates


def _settled(graph: Graph, settling: Settling, waiting: Floats, fates: Fates) -> bool:
    """Whether to stop, with these fights waiting just after their latest healing."""
    chance, rounds = (float(layer.sum()) for layer in waiting[:2])
    fates.unsettled = chance
    if settling.enough(chance) or chance < BESIDE_UNOPENED * sum(fates.unopened.values()):
        return True
    if settling.goes_round(waiting[0]):
        fates.endings[STALEMATE] += chance
        fates.unsettled, fates.endless = 0.0, chance
        # Their rounds stay in the higher moments, which only makes the check on the limit stricter.
        fates.moments[0] = max(0.0, fates.moments[0] - rounds)
        return True
    # Either they have reached the limit, or the mean of all fights is past the half that the check allows.
    too_long = rounds > graph.table.fight.round_limit * min(chance, 0.5)
    fates.outlasts = too_long and chance > UNSEEN
    return too_long


def _sweep_forward(
    graph: Graph,
    blocks: Sequence[Block],
    starts: Collection[Start],
    solved: Mapping[Bands, Values] | None,
    landed: Floats,
    fates: Fates,
) -> None:
    """Where there is healing, `landed` is left with the fights that it has taken back up the grid."""
    for block in blocks:
        bands = block.region.bands
        entries = defaultdict(list)
        for (start_bands, node), health in starts:
            if start_bands == bands:
                entries[graph.grid.place(bands, health)].append(node)
        layers = landed if block.region.rounds or block.region.blows else landed[:1]
        totals = np.zeros((len(layers), block.size))
        rests = _rests(block, fates) if graph.priced else []
        for places, cells in block.diagonals():
            arrivals = np.zeros((len(layers), block.size, len(cells)))
            arrivals[:, block.landing_nodes] = layers[:, block.landings[:, None], cells]
            if graph.heals:
                landed[:, block.landings[:, None], cells] = 0
            for column, place in enumerate(places.tolist()) if entries else ():
                for node in entries.pop(place, ()):
                    arrivals[0, node, column] += 1 / len(starts)
            if arrivals[0].any():
                totals += _cross(block, solved[bands] if solved else None, places, arrivals, fates)
                block.push(layers, cells, arrivals)
                for nodes, by_place in rests:
                    by_place[places] += arrivals[0, nodes].sum(axis=0)
        _add_up(fates, block, totals)


def _rests(block: Block, fates: Fates) -> list[tuple[list[int], Floats]]:
    """The nodes at which a fight ends in each way, with where that is added up."""
    bands = block.region.bands
    ways = {result: [node] for node, result in block.region.endings.items()}
    ways |= {STALEMATE: list(block.traps)} if block.traps else {}
    area = prod(map(len, block.grid.spans(bands)))
    return [(nodes, fates.resting.setdefault((bands, way), np.zeros(area))) for way, nodes in ways.items()]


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
    for node in region.unopened:
        fates.unopened[region.bands, node] += visits[node]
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
    copies = 3 if graph.heals else 1
    graph.make_room(int(np.dot(areas, rows)) + max(4, copies * depth * len(graph.landings)) * grid.size)
    landed = np.zeros((depth, len(graph.landings), grid.size))
    solved = {}
    for block, area in reversed(list(zip(blocks, areas, strict=True))):
        decisions = Decisions(block, layers, settled, work) if block.decisions else None
        solved[block.region.bands] = Values(
            np.empty((depth, block.size, area)), np.empty((len(block.decisions), area), np.intp), decisions
        )
    settling = Settling(work)
    while True:
        before = landed.copy() if graph.heals else None
        _sweep_backward(graph, blocks, layers, solved, landed)
        if before is None:
            return solved
        work.crunch(3 * landed.size)
        unsettled = settling.still_to_come(float(np.abs(landed - before).max()))
        # Choices are themselves settled only so far, and that much may keep changing.
        if settling.enough(unsettled) or unsettled < 100 * settled:
            for values in solved.values():
                values.unsettled = unsettled
            return solved
        settling.check_pace()


def _sweep_backward(
    graph: Graph, blocks: Sequence[Block], layers: list[int], solved: Mapping[Bands, Values], landed: Floats
) -> None:
    """Healing is worth what the sweep before left in `landed`: nothing at first, so worths only rise."""
    for block in reversed(blocks):
        values, prizes = solved[block.region.bands], _prizes(graph, block)[layers]
        for places, cells in reversed(list(block.diagonals())):
            gains = np.array([block.pull(layer, cells) for layer in landed]) + prizes
            if decisions := values.decisions:
                sure = np.array([block.worth(layer)[decisions.options] for layer in gains])
                chosen = decisions.solve(sure)
                gains[:, decisions.nodes], values.policy[:, places] = chosen
            values.worth[:, :, places] = worth = np.array([block.worth(layer) for layer in gains])
            landed[:, block.landings[:, None], cells] = worth[:, block.landing_nodes]


def _prizes(graph: Graph, block: Block) -> Floats:
    prizes = np.zeros((3, block.size, 1))
    for node, result in block.region.endings.items():
        prizes[:2, node, 0] = [result.winner == fighter.side for fighter in graph.table.fighters]
    prizes[UNEXPLORED, list(block.region.unopened)] = 1
    return prizes
