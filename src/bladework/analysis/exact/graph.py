"""The situations of a duel and the steps between them, opened likeliest first and without any health."""

import heapq
from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from bladework.analysis.budget import Work
from bladework.analysis.exact.grid import Bands, Grid, Harm, Loss
from bladework.analysis.healing import BandedTable, has_healing
from bladework.analysis.ledger import Marks, marks
from bladework.engine.branching import Branch, OpenChoice
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight, Moment, Path, Result

MOST_EDGES = 1_000_000
MOST_NODES = 250_000
MOST_NUMBERS = 25_000_000
"""With the two above, this keeps a solve under 1 GB whatever its budget."""
USUAL_LIKING = 200
"""How many times more of a cautious graph's exploring goes to the usual option than to another."""

RUN = 2
"""The work of running the rules for one branch and recording it."""

UNEXPLORED = 2
"""Where the chance of reaching an unopened node comes, after the two fighters' chances of winning."""

Point = tuple[bytes, Path]
"""A situation, and what has been settled so far in its step."""
Node = tuple[Bands, int]


class Ending(Result, frozen=True, kw_only=True):
    """A result in a graph that counts costs, where those that differ in cost are kept apart."""

    marks: Marks


class Decision(Struct):
    """An open choice, with the node that each option leads to."""

    choice: OpenChoice
    options: list[int]
    shares: list[float]
    """How much of the exploring each option gets."""
    believed: int
    """The decision that the chooser thinks it is making: this one, unless it is deceived."""


class Spread(Struct):
    """One step's harm, from one pair of wound bands."""

    number: int
    harmless: float
    losses: dict[Loss, float]
    reached: dict[Bands, float]


class Region:
    """The part of the graph in which the fighters are in one pair of wound bands."""

    def __init__(self, bands: Bands) -> None:
        self.bands = bands
        self.points: list[Point | Result] = []
        self.nodes: dict[Point | Result, int] = {}
        self.harmless: list[tuple[int, int, float]] = []
        """Each is from a node, to a node, with a chance."""
        self.blows: list[tuple[int, int, int]] = []
        """Each is from a node, to a landing, with a spread."""
        self.blow_chances: list[float] = []
        self.spreads: dict[Harm, Spread] = {}
        self.rounds: dict[int, float] = {}
        """The chance that a node's step begins a round."""
        self.decisions: dict[int, Decision] = {}
        self.endings: dict[int, Result] = {}
        self.landings: dict[int, int] = {}
        """The node of each landing that can be reached in these bands."""
        self.unopened: dict[int, float] = {}
        """With a guess at the chance of reaching each."""


class Graph:
    """A landing is a situation that harm or healing leads to. Only there does the fight move on the grid."""

    def __init__(
        self, fight: Fight, health: Sequence[int], *, cautious: bool = False, floors: Sequence[int] = ()
    ) -> None:
        """A cautious graph stays near what the `default` tactics do, and its choosers shun the unopened.
        With `floors` it counts costs, and follows each fighter's health down that far."""
        self.cautious, self.priced = cautious, bool(floors)
        self.table = BandedTable(fight)
        tops = [each.full_health for each in self.table.fighters] if has_healing(fight) else health
        self.grid = Grid(health, tops, self.table.thresholds, floors)
        self.heals = False
        """Whether any step that has been opened leads back up the grid."""
        self.regions: dict[Bands, Region] = {}
        self.landings: dict[Point | Result, int] = {}
        self._queue: list[tuple[float, Bands, int]] = []
        self.nodes = self._edges = 0

    @property
    def closed(self) -> bool:
        return not any(region.unopened for region in self.regions.values())

    def enter(self, moment: Moment) -> Node:
        """Add a moment to explore from."""
        state = moment.state
        region = self._region(self.table.bands(state.health))
        return region.bands, self._reach(region, state.result or (state.situation, moment.path), 1.0)

    @property
    def full(self) -> bool:
        """Whether opening more would leave too little memory to sweep what there is."""
        numbers = len(self.landings) * self.grid.size
        return self.nodes > MOST_NODES or self._edges > MOST_EDGES or numbers > 0.9 * MOST_NUMBERS

    def explore(self, runs: float, work: Work) -> None:
        """Open situations until none is left, the graph is full, or the rules have run this often in all."""
        while self._queue and self.table.runs < runs and not self.full:
            _, bands, node = heapq.heappop(self._queue)
            region = self.regions[bands]
            if node in region.unopened:
                before = self.table.runs
                self._open(region, node)
                work.spend(RUN * (self.table.runs - before))

    def reweigh(self, chances: Iterable[tuple[Node, float]]) -> None:
        """Replace the guesses at the unopened nodes with their real chances."""
        self._queue = []
        for (bands, node), chance in chances:
            self.regions[bands].unopened[node] = chance
            self._queue.append((-chance, bands, node))
        heapq.heapify(self._queue)

    @staticmethod
    def make_room(numbers: int) -> None:
        if numbers > MOST_NUMBERS:
            raise TooMuchWork(
                "its situations times its pairs of health totals are too many to hold in memory."
            )

    def _region(self, bands: Bands) -> Region:
        if bands not in self.regions:
            self.regions[bands] = Region(bands)
        return self.regions[bands]

    def _reach(self, region: Region, point: Point | Result, weight: float) -> int:
        node = region.nodes.get(point)
        if node is None:
            node = region.nodes[point] = len(region.points)
            region.points.append(point)
            self.nodes += 1
            if isinstance(point, Result):
                region.endings[node] = point
            else:
                region.unopened[node] = 0.0
        if node in region.unopened:
            region.unopened[node] += weight
            heapq.heappush(self._queue, (-region.unopened[node], region.bands, node))
        return node

    def _open(self, region: Region, node: int) -> None:
        weight = region.unopened.pop(node)
        point = region.points[node]
        assert not isinstance(point, Result)
        situation, path = point
        for branch in self.table.branches(situation, region.bands, path):
            self._edges += 1
            if not branch.open:
                self._follow(region, node, branch, weight)
            elif branch.open.path == path:
                self._decide(region, node, situation, branch.open, weight)
            else:
                later = self._reach(region, (situation, branch.open.path), weight * branch.chance)
                region.harmless.append((node, later, branch.chance))

    def _decide(self, region: Region, node: int, situation: bytes, choice: OpenChoice, weight: float) -> None:
        liking = [USUAL_LIKING if self.cautious and place in choice.usual else 1 for place in choice.places]
        shares = [each / sum(liking) for each in liking]
        options = [
            self._reach(region, (situation, (*choice.path, place)), weight * share)
            for place, share in zip(choice.places, shares, strict=True)
        ]
        region.decisions[node] = Decision(choice, options, shares, node)
        if (seen := self.table.believed(situation, region.bands, choice.who)) != situation:
            believed = region.decisions[node].believed = self._reach(region, (seen, choice.path), weight)
            if believed in region.unopened:
                self._open(region, believed)

    def _follow(self, region: Region, node: int, branch: Branch, weight: float) -> None:
        chance = branch.chance
        if branch.rounds:
            region.rounds[node] = region.rounds.get(node, 0) + chance
        point: Point | Result = branch.result or (branch.situation, ())
        if branch.result and self.priced:
            self.table.arrange(branch.situation, region.bands)
            point = Ending(*structs.astuple(branch.result), marks=marks(self.table))
        if branch.harm and (self.priced or not branch.result):
            spread = self._spread(region, tuple(branch.harm))
            if spread.losses:
                landing = self.landings.setdefault(point, len(self.landings))
                region.blows.append((node, landing, spread.number))
                region.blow_chances.append(chance)
                for bands, share in spread.reached.items():
                    there = self._region(bands)
                    there.landings[landing] = self._reach(there, point, weight * chance * share)
            chance *= spread.harmless
        if chance:
            later = self._reach(region, point, weight * chance)
            region.harmless.append((node, later, chance))

    def _spread(self, region: Region, harm: Harm) -> Spread:
        spread = region.spreads.get(harm)
        if spread is None:
            if healed := {index for index, amounts in harm if amounts[0][0] < 0}:
                self._check_healing(healed, harm)
            losses = self.grid.losses(harm, region.bands)
            harmless = losses.pop((0, 0), 0.0)
            for index, axis in enumerate(self.grid.axes):
                axis.harmed = axis.harmed or any(loss[index] > 0 for loss in losses)
            self.heals = self.heals or bool(healed and losses)
            self._edges += len(losses)
            reached = self.grid.reached(region.bands, losses)
            spread = region.spreads[harm] = Spread(len(region.spreads), harmless, losses, reached)
        return spread

    def _check_healing(self, healed: set[int], harm: Harm) -> None:
        """Powers never heal in these ways, but a game's own rules might."""
        if any(index in healed and amounts[0][0] >= 0 for index, amounts in harm):
            raise TooMuchWork("one step both harms and heals a fighter.")
        if any(self.grid.axes[index].top < self.table.fighters[index].full_health for index in healed):
            raise TooMuchWork("the game's own rules can heal a fighter who starts wounded.")
