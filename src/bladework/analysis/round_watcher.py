"""The rest of a round, played many times to see what an option leads to."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from bladework.analysis.sampling.playouts import LOOKS, Playouts
from bladework.engine.conditions import FLED, YIELDED
from bladework.engine.events import HIT, Event, Sum
from bladework.engine.fight import Fight, Moment
from bladework.engine.fighter import AnyFighter
from bladework.engine.names import spoken
from bladework.engine.powers.effects import CURED, SAVES
from bladework.engine.powers.using import Uses
from bladework.engine.sampled import SampledTable

MOST_ROUNDS = 1_500
FEWEST_ROUNDS = 20
LIKELY = 0.6
"""A power's targets are named if it goes to them in this share of its uses."""

_VERBS = {FLED.name: "flees", YIELDED.name: "yields"}


class RoundFigures(Struct):
    """Means over the rest of one round, or of a few."""

    dealt: float
    """To the other sides."""
    taken: float
    """By the actor."""
    suffered: float
    """By its whole side."""
    healed: float
    """On the actor's side."""
    effects: dict[str, float]
    """The chance of each thing that favours the actor's side: `a foe is prone`, `an ally is blessed`."""
    holding: dict[str, float]
    """The chance that the actor ends with each thing in hand, if it is still in the fight."""
    held: tuple[str, ...]
    """What it began with."""


class _RoundOver(Exception):
    pass


class RoundWatcher(SampledTable):
    def __init__(self, fight: Fight, actor: int, rounds: int = 1) -> None:
        self._actor, self._side = actor, fight.entrants[actor].side
        self.rounds = self._rounds_left = rounds
        self._effects: set[str] = set()
        self._healed: Counter[int] = Counter()
        self._targets: dict[str, tuple[str, ...]] = {}
        self._boons = {CURED.effect, *(each.condition for each in fight.powers.values() if not each.hostile)}
        super().__init__(fight)

    def tell(self, event: Event) -> None:
        effect, who = event.effect, event.who
        if isinstance(event, Uses) and who.index == self._actor:
            self._targets.setdefault(event.power, tuple(each.name for each in event.targets))
        if not effect:
            return
        words = _VERBS.get(effect, f"is {spoken(effect)}")
        if who.side == self._side and effect in self._boons:
            self._effects.add(f"{who.name if who.index == self._actor else 'an ally'} {words}")
        elif who.side != self._side and effect not in (HIT, SAVES.effect, *self._boons):
            self._effects.add(f"a foe {words}")

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        before = self.health[target.index]
        super().heal(target, amount)
        self._healed[target.index] += self.health[target.index] - before

    def _play_round(self, moment: Moment, number: int) -> None:
        self.reseed(number)
        self._rounds_left = self.rounds
        for seen in (self._effects, self._healed, self._targets):
            seen.clear()
        with suppress(_RoundOver):
            self.play(moment)

    def targets(self, power: str, moments: Callable[[int], Moment]) -> tuple[str, ...]:
        """Those whom the power usually reaches."""
        uses = []
        for number in range(LOOKS):
            self._play_round(moments(number), number)
            uses += [self._targets[power]] if power in self._targets else []
        reached = Counter(name for targets in uses for name in targets)
        return tuple(name for name, times in reached.items() if times >= LIKELY * len(uses))

    def new_round(self) -> None:
        # A choice may come in the very step that begins a round.
        self._rounds_left -= bool(self.steps)
        if not self._rounds_left:
            raise _RoundOver
        super().new_round()

    def figures(self, playouts: Playouts, key: str, budget: float) -> RoundFigures | None:
        """None if the budget buys too few rounds to say anything."""
        actor = self._actor
        foes = {foe.index for foe in self.foes(self.fighters[actor])}
        dealt = taken = suffered = healed = rounds = 0
        effects: Counter[str] = Counter()
        holding: Counter[str] = Counter()
        self.take_up(playouts.question(0).moment)
        held, standing = self._holding(), 0
        while budget > 0 and rounds < MOST_ROUNDS:
            self._play_round(playouts.moment(key, rounds), rounds)
            before = playouts.question(rounds).moment.state.health
            lost = [was - self.health[index] + self._healed[index] for index, was in enumerate(before)]
            dealt += sum(lost[foe] for foe in foes)
            taken += lost[actor]
            suffered += sum(amount for index, amount in enumerate(lost) if index not in foes)
            healed += sum(amount for index, amount in self._healed.items() if index not in foes)
            effects.update(sorted(self._effects))
            if self.fighters[actor].fighting:
                holding.update(dict.fromkeys(self._holding(), 1))
                standing += 1
            budget, rounds = budget - self.steps - 4, rounds + 1
        if rounds < FEWEST_ROUNDS:
            return None
        chances = {name: times / rounds for name, times in effects.items()}
        means = dealt / rounds, taken / rounds, suffered / rounds, healed / rounds
        return RoundFigures(
            *means, chances, {name: times / standing for name, times in holding.items()}, held
        )

    def _holding(self) -> tuple[str, ...]:
        return self.fight.system.view(self, self.fighters[self._actor]).holding
