"""Sampling from remembered steps: the rules run once for each situation, not once for each fight."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from math import inf
from random import Random

from bladework.analysis.healing import BandedTable
from bladework.analysis.ledger import Marks, marks
from bladework.analysis.tactics import without_best
from bladework.engine.branching import Branch
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight, Moment, Path, Result, State
from bladework.engine.rolls import Chances
from bladework.engine.sampled import SampledTable, cumulative

Policy = Callable[[tuple[bytes, Path], tuple[int, ...]], int | None]
"""The place of the option to take at an open choice and these health totals, if it is known."""

Draw = tuple[int, tuple[int, ...], list[float], float]
"""Who is harmed, the amounts, their cumulative chances, and the share that cannot kill. An amount below zero
is healing."""
Leap = tuple[int, tuple[Draw, ...], "_Node"]
"""The rounds begun, the harm at the end, and where it all leads if no wound band changes."""

MOST_REMEMBERED = 200_000
WIDEST_STEP = 2_000
LIKELY = 0.08
LONGEST_CHAIN = 24
LEAPS_PER_STEP = 12
"""This many leaps take about as long as running the rules for one step."""


class _Node:
    __slots__ = ("bands", "bounds", "branches", "leaps", "marks", "path", "result", "situation", "stalemate")

    def __init__(self, situation: bytes, bands: tuple[int, ...], path: Path, result: Result | None) -> None:
        self.situation, self.bands, self.path, self.result = situation, bands, path, result
        self.branches: list[Branch] | None = None
        self.leaps: tuple[Leap, ...] = ()
        self.bounds: list[float] = []
        self.stalemate: _Node | None = None
        self.marks: Marks | None = None


class MemoisedSampler:
    """Plays like a `SampledTable`. What it happens to remember never changes how a seed's fights go."""

    def __init__(self, fight: Fight, policy: Policy | None = None) -> None:
        """Without a policy, or where it has no answer, `best` fighters go on by `default`."""
        self.table = BandedTable(fight if policy else without_best(fight))
        self._direct = SampledTable(without_best(fight))
        self._policy = policy
        self._opening = Moment(self.table.opening)
        self._nodes: dict[tuple[object, ...], _Node] = {}
        self._remembered = 0
        self._floors = [(*each, -inf) for each in self.table.thresholds]
        self._bands = lru_cache(maxsize=16)(self.table.bands)
        self._random = Random(0)
        self.round = 0
        self.steps = 0.0
        self.health: list[int] = []
        self.nonlethal: list[int] = []
        self._marks: Marks | None = None
        self._marks_in = lru_cache(maxsize=1024)(self._read_marks)

    @property
    def marks(self) -> Marks:
        """Of the latest fight's ending."""
        return self._marks or marks(self._direct)

    def reseed(self, seed: int | str) -> None:
        self._random.seed(seed)

    def play(self, start: Moment | None = None, most_steps: float = inf) -> Result:
        start = start or self._opening
        state, limit, random = start.state, self.table.fight.round_limit, self._random.random
        health = self.health = list(state.health)
        self.nonlethal = list(state.nonlethal)
        node = self._node(state.situation, self._bands(state.health), start.path, state.result)
        rounds, floors, leaps = state.round, self._floors, LEAPS_PER_STEP
        while True:
            while node.leaps:
                leaps += 1
                before = node
                begun, draws, node = node.leaps[bisect(node.bounds, random())]
                rounds += begun
                if rounds > limit:
                    rounds, node = limit, self._stalemate(before if node.result else node)
                    break
                for who, amounts, bounds, share in draws:
                    amount = amounts[bisect(bounds, random())]
                    health[who] -= amount
                    if share:
                        self.nonlethal[who] += int(amount * share)
                    if amount < 0 or health[who] <= floors[who][node.bands[who]]:
                        node = self._rebanded(who, node)
            self.round, self.steps = rounds, leaps / LEAPS_PER_STEP
            self._marks = node.marks
            if node.result:
                return node.result
            if not (onward := self._onward(node)):
                return self._hand_over(node, most_steps)
            # Only a choice is charged for: what else is looked up depends on what is remembered.
            leaps += 2 * LEAPS_PER_STEP * (onward.path != node.path)
            node = onward

    def _stalemate(self, node: _Node) -> _Node:
        """The ending that the table calls here when the rounds run out, which says who has fallen."""
        if not node.stalemate:
            direct = self._direct
            direct.restore(
                State(node.situation, tuple(self.health), (0,) * len(self.health), direct.fight.round_limit)
            )
            direct.step(lambda table: table.new_round())
            node.stalemate = self._node(direct.situation(), node.bands, (), direct.result)
        return node.stalemate

    def _rebanded(self, who: int, node: _Node) -> _Node:
        """The same situation, with this fighter in the wound band that its health has come to."""
        full = self.table.fighters[who].full_health
        self.health[who] = min(self.health[who], full)
        if self.nonlethal[who]:
            self.nonlethal[who] = min(self.nonlethal[who], full - self.health[who])
        bands = list(node.bands)
        bands[who] = self.table.band(who, self.health[who])
        return self._node(node.situation, tuple(bands), (), node.result)

    def _onward(self, node: _Node) -> _Node | None:
        """The node with its leaps worked out or, at an open choice, the node that the policy leads to."""
        if self._remembered > MOST_REMEMBERED:
            self._forget()
            node = self._node(node.situation, node.bands, node.path)
        if self._branches(node):
            node.leaps, node.bounds = cumulative(self._leaps(node))
            self._remembered += len(node.leaps)
            return node
        place = self._policy((node.situation, node.path), tuple(self.health)) if self._policy else None
        return None if place is None else self._node(node.situation, node.bands, (*node.path, place))

    def _forget(self) -> None:
        for node in self._nodes.values():
            node.leaps = ()
        self._nodes, self._remembered = {}, 0

    def _hand_over(self, node: _Node, most_steps: float) -> Result:
        """Finish the fight by running the rules."""
        direct = self._direct
        direct.reseed(self._random.getrandbits(64))
        state = State(node.situation, tuple(self.health), tuple(self.nonlethal), self.round)
        result = direct.play(Moment(state, node.path), most_steps)
        self.round, self.health, self.steps = direct.round, direct.health, self.steps + direct.steps
        self.nonlethal = direct.nonlethal
        return result

    def _node(
        self, situation: bytes, bands: tuple[int, ...], path: Path, result: Result | None = None
    ) -> _Node:
        ending = self._marks_in(situation) if result else None
        key = (result, bands, ending) if result else (situation, bands, path)
        node = self._nodes.get(key)
        if node is None:
            node = self._nodes[key] = _Node(situation, bands, path, result)
            node.marks = ending
            self._remembered += 1
        return node

    def _read_marks(self, situation: bytes) -> Marks:
        self._direct.arrange(situation, (0,) * len(self._floors))
        return marks(self._direct)

    def _branches(self, node: _Node) -> list[Branch]:
        """None are listed for an ending, an open choice, or a step that is too wide or needs exact health."""
        if node.branches is None:
            node.branches = [] if node.result else self._list(node)
            self._remembered += len(node.branches)
        return node.branches

    def _list(self, node: _Node) -> list[Branch]:
        try:
            branches = self.table.branches(node.situation, node.bands, node.path, most=WIDEST_STEP)
        except TooMuchWork:
            return []
        return [] if branches[0].open and branches[0].open.path == node.path else branches

    def _leaps(self, start: _Node) -> list[tuple[Leap, float]]:
        """The ways on from a node, with each likely chain of harmless steps taken in one leap."""
        done: list[tuple[Leap, float]] = []
        harmless: dict[tuple[int, _Node], float] = defaultdict(float, {(0, start): 1.0})
        for _ in range(LONGEST_CHAIN):
            likeliest = max(harmless, key=harmless.__getitem__, default=None)
            if likeliest is None or harmless[likeliest] < LIKELY:
                break
            (rounds, node), so_far = likeliest, harmless.pop(likeliest)
            if not self._branches(node):
                done.append(((rounds, (), node), so_far))
            for branch in self._branches(node):
                begun, chance = rounds + branch.rounds, so_far * branch.chance
                if branch.open:
                    later = self._node(node.situation, node.bands, branch.open.path)
                else:
                    later = self._node(branch.situation, node.bands, (), branch.result)
                if branch.harm:
                    done.append(((begun, _draws(branch), later), chance))
                else:
                    harmless[begun, later] += chance
        done += [((rounds, (), node), chance) for (rounds, node), chance in harmless.items()]
        # In order of who gets hurt, one random number means much the same after two different choices.
        return sorted(done, key=_swing)


def _swing(outcome: tuple[Leap, float]) -> int:
    (_, draws, _), _ = outcome
    return sum(amounts[-1] if who else -amounts[-1] for who, amounts, _, _ in draws)


def _draws(branch: Branch) -> tuple[Draw, ...]:
    shares = branch.nonlethal or {}
    return tuple(_draw(who, amounts, shares.get(at, 0)) for at, (who, amounts) in enumerate(branch.harm))


@lru_cache(maxsize=1024)
def _draw(who: int, amounts: Chances[int], share: float) -> Draw:
    return who, *cumulative(sorted(amounts)), share
