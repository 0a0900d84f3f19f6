"""The one way that rules reach the outside. What answers the table's questions decides the mode."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from typing import Any, Generic, TypeVar

from msgspec import msgpack

from bladework.engine.choices import IDLE, Asks, Choice, OptionT, Topic
from bladework.engine.events import Event, Sum, Throw
from bladework.engine.fight import Fight, Maneuver, Result, State
from bladework.engine.fighter import AnyFighter, FighterT
from bladework.engine.rolls import Roll, T
from bladework.engine.system import RulesT, SceneT
from bladework.engine.tactics import Tactic, tactic

ItemT = TypeVar("ItemT")

Step = Callable[["AnyTable"], None]

_encode = msgpack.Encoder(order="deterministic").encode


def _decoder(scene: Any, status: Any) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(tuple[scene, list[status]])


class _OutOfRounds(Exception):
    pass


class Table(ABC, Generic[FighterT, SceneT, RulesT]):
    """Holds one fight in progress. It is not to be shared between threads."""

    scene: SceneT

    def __init__(self, fight: Fight) -> None:
        system = fight.system
        self.fight = fight
        self.rules: RulesT = fight.rules
        self.maneuvers: Mapping[str, Maneuver] = fight.maneuvers
        self.fighters: list[FighterT] = [system.fighter_type(fight, at) for at in range(len(fight.entrants))]
        self.tactics: list[Tactic | None] = [tactic(fight, each.tactics) for each in fight.entrants]
        """By fighter. None leaves that fighter's choices open."""
        self.thresholds = [system.thresholds(each.sheet) for each in fight.entrants]
        self._foes = {side: [each for each in self.fighters if each.side != side] for side in fight.sides}
        self._decode = _decoder(system.scene_type, system.status_type).decode
        self._harmed: list[AnyFighter] = []
        self.round = 0
        self.steps = 0
        """How many have run to their end."""
        self.result: Result | None = None
        self.scene = system.scene_type()
        self.health = [system.health(each.sheet) - each.wounds for each in fight.entrants]
        self.nonlethal = [each.nonlethal for each in fight.entrants]
        for fighter in self.fighters:
            fighter.band = self.band(fighter.index, self.health[fighter.index])
        self.admit(self.fighters)
        self.opening = self.state()

    # What rules call

    @abstractmethod
    def roll(
        self, who: AnyFighter, label: str, roll: Roll[T], against: AnyFighter | None = None, **sums: Sum
    ) -> T:
        """Make a roll and read it. `sums` explain its figures; the first is the one that a GM may adjust."""

    @abstractmethod
    def detail(self, who: AnyFighter, label: str, roll: Roll[T]) -> T:
        """A roll that only colours the story. Nothing but an event may depend on it."""

    @abstractmethod
    def together(self, throws: Sequence[Throw], merge: Callable[[Sequence[Any]], T]) -> T:
        """Several rolls of which the rules need only what `merge` makes: an order, or a contest's margin.

        `merge` is pure and hashable by value (a function, or a frozen struct that can be called), since
        analysis tabulates it once.
        """

    @abstractmethod
    def lot(self, items: Sequence[ItemT]) -> ItemT:
        """One of these, drawn evenly by the program."""

    @abstractmethod
    def wound(
        self,
        target: AnyFighter,
        who: AnyFighter,
        label: str,
        roll: Roll[int],
        soak: Throw | None = None,
        nonlethal: float = 0,
        **sums: Sum,
    ) -> None:
        """Roll harm, less any soak roll, where the rules need not know how much. Analysis does not branch."""

    def harm(self, target: AnyFighter, amount: int, nonlethal: float = 0, **sums: Sum) -> None:
        """Take health from a fighter. `nonlethal` is the share, from 0 to 1, that cannot kill."""
        if amount > 0:
            self.health[target.index] -= amount
            self.nonlethal[target.index] += int(amount * nonlethal)
            self._harmed.append(target)

    def choose(
        self,
        who: AnyFighter,
        topic: Topic,
        options: Sequence[OptionT],
        bar: Callable[[OptionT], str | None] | None = None,
        *,
        against: AnyFighter | None = None,
        about: Any = None,
        labels: Callable[[], Mapping[OptionT, str]] | None = None,
    ) -> OptionT:
        """Have a fighter pick an option. `bar` gives the reason that one is illegal. No choice may follow
        harm in the same step. An action question may give `IDLE`; any other needs a legal option."""
        option: OptionT = self._choose(Choice(who, topic, options, bar, against, about, labels))
        return option

    def tell(self, event: Event) -> None:
        """Say what happened."""

    def shuffled(self, items: Iterable[ItemT]) -> list[ItemT]:
        """The items in an order drawn by lot."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            drawn = self.lot(range(last + 1))
            order[last], order[drawn] = order[drawn], order[last]
        return order

    def ranked(self, items: Iterable[ItemT], key: Callable[[ItemT], Any]) -> list[ItemT]:
        """The items from the lowest key to the highest, with ties drawn by lot."""
        tied: dict[Any, list[ItemT]] = {}
        for item in items:
            tied.setdefault(key(item), []).append(item)
        return [item for rank in sorted(tied) for item in self.shuffled(tied[rank])]

    def foes(self, fighter: AnyFighter) -> Sequence[FighterT]:
        """Everyone on another side, the fallen too."""
        return self._foes[fighter.side]

    def new_round(self) -> None:
        if self.round >= self.fight.round_limit:
            raise _OutOfRounds
        self.round += 1

    def conclude(self, standing: Iterable[AnyFighter], fled: Iterable[AnyFighter] = ()) -> bool:
        """End the fight if those still standing in it are all of one side, and say whether it is over."""
        standing = list(standing)
        sides = {fighter.side for fighter in standing}
        if len(sides) > 1:
            return False
        spared = {*standing, *fled}
        fallen = tuple(fighter.index for fighter in self.fighters if fighter not in spared)
        self.result = Result(sides.pop() if sides else None, fallen)
        return True

    # What runs the rules calls

    def admit(self, fighters: Sequence[FighterT]) -> None:
        """Give these fighters the status that they enter the fight with."""
        system = self.fight.system
        for fighter in fighters:
            entrant = self.fight.entrants[fighter.index]
            circumstances = tuple(sorted(entrant.circumstances))
            fighter.status = system.status_type(position=entrant.position, circumstances=circumstances)
        for fighter in fighters:
            system.enter(self, fighter)

    def run(self, until: Callable[[], bool] | None = None, most_steps: float = inf) -> Result | None:
        """Step on to the end of the fight. It stops sooner, with no result, if `until` holds between two
        steps or `steps` reaches `most_steps`."""
        while self.result is None and self.steps < most_steps and not (until and until()):
            self.step()
        return self.result

    def step(self, step: Step | None = None) -> None:
        """Run the game's next step, or the one given, and bring the wound bands up to date."""
        try:
            (step or self.fight.system.step)(self)
        except _OutOfRounds:
            view = self.fight.system.view
            fallen = [each.index for each in self.fighters if each.band and not view(self, each).fighting]
            self.result = Result(None, tuple(fallen), stalemate=True)
        while self._harmed:
            fighter = self._harmed.pop()
            fighter.band = self.band(fighter.index, self.health[fighter.index])
        self.steps += 1

    def band(self, index: int, health: int) -> int:
        """The wound band that a fighter is in at this health."""
        band = 0
        for threshold in self.thresholds[index]:
            band += health <= threshold
        return band

    def bands(self, health: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.band(index, left) for index, left in enumerate(health))

    def situation(self) -> bytes:
        return _encode((self.scene, [fighter.status for fighter in self.fighters]))

    def state(self) -> State:
        return State(self.situation(), tuple(self.health), tuple(self.nonlethal), self.round, self.result)

    def restore(self, state: State) -> None:
        """Return to a state. Fighters who have joined since it was taken keep what they have."""
        count = len(state.health)
        self.health[:count], self.nonlethal[:count] = state.health, state.nonlethal
        self.round, self.result = state.round, state.result
        self._harmed.clear()
        self.arrange(state.situation, self.bands(state.health))

    def arrange(self, situation: bytes, bands: Sequence[int]) -> None:
        """Set out all that the rules can see."""
        self.scene, statuses = self._decode(situation)
        for fighter, status, band in zip(self.fighters, statuses, bands, strict=False):
            fighter.status = status
            fighter.band = band

    @abstractmethod
    def _choose(self, choice: Choice[Any]) -> Any: ...

    def _candidates(self, choice: Choice[Any], answer: Any) -> list[Any]:
        """A tactic's answer as the options to draw among."""
        if isinstance(answer, list):
            return answer or self._open(choice)[:1]
        return self._open(choice)[:1] if answer is None else [answer]

    @staticmethod
    def _open(choice: Choice[Any]) -> list[Any]:
        """The answers open to whoever decides."""
        return choice.legal() or ([IDLE] if choice.topic.asks is Asks.ACTION else [])


AnyTable = Table[Any, Any, Any]
