"""Looking things up in a solved duel."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial

import numpy as np

from bladework.analysis.exact.block import Block, Floats
from bladework.analysis.exact.graph import UNEXPLORED, Decision, Graph, Point
from bladework.analysis.exact.grid import Bands
from bladework.analysis.exact.round_limit import check_limit, cut_short
from bladework.analysis.exact.settling import ROUGH
from bladework.analysis.exact.sweeps import Fates, Start, Values, forward
from bladework.analysis.moves import move_key
from bladework.engine.branching import Branch
from bladework.engine.choices import Asks
from bladework.engine.fight import Moment, Result
from bladework.engine.grid.places import DESTINATION, STAY

Health = tuple[int, ...]
Spot = tuple[Point | Result, Health]

MOST_STEPS_TO_KNOWN = 200
MOST_STEPS_TO_A_CHOICE = 20_000
MOST_STEPS_TO_A_MOVE = 2_000


class Solution:
    """A worth is three chances: that each fighter wins, and of leaving what was explored or settled.
    Only the layers that were solved mean anything."""

    def __init__(
        self, graph: Graph, blocks: list[Block], layers: list[int], solved: dict[Bands, Values]
    ) -> None:
        self._graph, self._blocks, self._layers, self._solved = graph, blocks, layers, solved
        self._branches: dict[tuple[Point, Bands], list[Branch]] = {}
        self._consulted: dict[Start, None] = {}

    def fates(self, starts: Collection[Start], round: int, known: Fates | None = None) -> Fates:
        """How the fight ends from these starts in this round. Raises `TooMuchWork` if the limit is near."""
        limit = self._graph.table.fight.round_limit
        follow = partial(forward, self._graph, self._blocks, starts, self._solved)
        fates = known or follow()
        if fates.outlasts:
            raise cut_short(limit)
        unsettled = max(ROUGH, fates.unsettled) if self._graph.heals else 0
        check_limit(limit, limit - round, fates.moments, lambda count: follow(count).moments, unsettled)
        return fates

    def vouch(self, moment: Moment) -> None:
        """Raise `TooMuchWork` if the round limit could alter what this moment is worth, or the worths that
        have been looked up since the last call."""
        others, self._consulted = self._consulted, {}
        self.worth(moment)
        own, self._consulted = self._consulted, {}
        for starts in filter(None, (list(own), [each for each in others if each not in own])):
            # A look-up may have walked on into the next round.
            self.fates(starts, moment.state.round + 1)

    def worth(self, moment: Moment) -> Floats:
        """Of any moment, even one in the middle of a step."""
        spots = self._walk(_spot(moment), lambda spot: self._node(spot) is not None, MOST_STEPS_TO_KNOWN)
        return sum((chance * self._worth(spot) for spot, chance in spots.items()), np.zeros(3))

    def choice(self, point: Point, health: Health) -> int | None:
        """The place of the best option, if this is a decision that has been solved."""
        spot = (point, health)
        found, decision = self._node(spot), self._decision(spot)
        if not found or not decision:
            return None
        bands, node = found
        values = self._solved[bands]
        assert values.decisions
        row = values.decisions.rows[node]
        chosen = values.policy[row, self._graph.grid.place(bands, health)] - values.decisions.starts[row]
        return decision.choice.places[int(chosen)]

    def options(
        self, moment: Moment, actor: int, *, at_once: bool, moves: frozenset[str] = frozenset()
    ) -> dict[str, Floats]:
        """The worth of each answer to the actor's question at this moment, or else to its next choice of
        maneuver. Where an option turns out not to be legal, the actor does its best without it. If there
        is never a choice, the one key is empty. Each of `moves` is given once for each intent."""

        if at_once and not self._decision(_spot(moment)):
            return {"": self.worth(moment)}

        def asks_actor(spot: Spot) -> bool:
            decision = self._decision(spot)
            if not decision:
                return self._node(spot) is None and spot != _spot(moment)
            return at_once or (decision.choice.who == actor and decision.choice.topic.asks is Asks.ACTION)

        overall = np.zeros(3)
        gains: dict[str, Floats] = defaultdict(lambda: np.zeros(3))
        for spot, chance in self._walk(_spot(moment), asks_actor, MOST_STEPS_TO_A_CHOICE).items():
            (point, health), best = spot, self._worth(spot)
            overall += chance * best
            if not isinstance(point, Result) and (decision := self._decision(spot)) and asks_actor(spot):
                for key, place in zip(decision.choice.options, decision.choice.places, strict=True):
                    answered = (point[0], (*point[1], place)), health
                    worths = (
                        self._intents(key, answered, actor, moves)
                        if key in moves
                        else {key: self._worth(answered)}
                    )
                    for name, worth in worths.items():
                        gains[name] += chance * (worth - best)
        return {key: overall + gain for key, gain in gains.items()} or {"": overall}

    def _intents(self, maneuver: str, start: Spot, actor: int, moves: frozenset[str]) -> dict[str, Floats]:
        """The worth of a move that has just been chosen, by where it goes. Some games ask that only when the
        fighter's turn comes. With nowhere to go there is no question, and the move stays put."""

        def settles_it(spot: Spot) -> bool:
            if not (decision := self._decision(spot)):
                return self._node(spot) is None
            choice = decision.choice
            return choice.who == actor and (
                choice.topic is DESTINATION or not moves.isdisjoint(choice.options)
            )

        at_best = self._worth(start)
        worths: dict[str, Floats] = defaultdict(at_best.copy, {move_key(maneuver, STAY): at_best.copy()})
        for spot, chance in self._walk(start, settles_it, MOST_STEPS_TO_A_MOVE).items():
            (point, health), decision = spot, self._decision(spot)
            if decision and decision.choice.topic is DESTINATION and settles_it(spot):
                assert not isinstance(point, Result)
                for intent, place in zip(decision.choice.options, decision.choice.places, strict=True):
                    there = self._worth(((point[0], (*point[1], place)), health))
                    worths[move_key(maneuver, intent)] += chance * (there - self._worth(spot))
        return worths

    def _node(self, spot: Spot) -> tuple[Bands, int] | None:
        """Where a spot is in the solved graph, if it was opened."""
        point, health = spot
        bands = self._graph.table.bands(health)
        if bands not in self._solved or not self._graph.grid.holds(health):
            return None
        region = self._graph.regions[bands]
        node = region.nodes.get(point)
        return None if node is None or node in region.unopened else (bands, node)

    def _decision(self, spot: Spot) -> Decision | None:
        found = self._node(spot)
        return self._graph.regions[found[0]].decisions.get(found[1]) if found else None

    def _worth(self, spot: Spot) -> Floats:
        point, health = spot
        if isinstance(point, Result):
            return np.array([*(point.winner == each.side for each in self._graph.table.fighters), 0.0])
        if not (found := self._node(spot)):
            return np.array([0.0, 0.0, 1.0])
        bands, node = found
        self._consulted[found, health] = None
        worth = np.zeros(3)
        worth[self._layers] = self._solved[bands].worth[:, node, self._graph.grid.place(bands, health)]
        worth[UNEXPLORED] += self._solved[bands].unsettled
        return worth

    def _walk(self, start: Spot, stop: Callable[[Spot], bool], steps: int) -> dict[Spot, float]:
        """The chance of first stopping at each spot, or of being there when the steps run out."""
        stopped: dict[Spot, float] = defaultdict(float)
        front = {start: 1.0}
        while front:
            reached, front = front, defaultdict(float)
            for spot, chance in reached.items():
                point, health = spot
                if isinstance(point, Result) or steps <= 0 or chance < 1e-15 or stop(spot):
                    stopped[spot] += chance
                    continue
                steps -= 1
                for later, share in self._onward(point, health):
                    front[later] += chance * share
        return stopped

    def _onward(self, point: Point, health: Health) -> Iterator[tuple[Spot, float]]:
        situation, path = point
        if (place := self.choice(point, health)) is not None:
            yield ((situation, (*path, place)), health), 1.0
            return
        bands = self._graph.table.bands(health)
        for branch in self._step(point, bands):
            if branch.open:
                yield ((situation, branch.open.path), health), branch.chance
                continue
            for loss, chance in self._graph.grid.losses(tuple(branch.harm), bands).items():
                after = self._graph.grid.after(health, loss)
                yield (branch.result or (branch.situation, ()), after), branch.chance * chance

    def _step(self, point: Point, bands: Bands) -> list[Branch]:
        if (point, bands) not in self._branches:
            if len(self._branches) > 2_000:
                self._branches.clear()
            self._branches[point, bands] = self._graph.table.branches(point[0], bands, point[1])
        return self._branches[point, bands]


def _spot(moment: Moment) -> Spot:
    state = moment.state
    return state.result or (state.situation, moment.path), state.health
