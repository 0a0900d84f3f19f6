"""What `odds` notes of an attempt while the rules run, whether it follows every branch or samples them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bladework.engine.events import Assumed, Event, Sum, Throw
from bladework.engine.fight import Fight
from bladework.engine.fighter import AnyFighter
from bladework.engine.names import spoken
from bladework.engine.powers.pending import Pending
from bladework.engine.powers.using import Uses
from bladework.engine.rolls import Roll, T
from bladework.engine.table import AnyTable, Table

Mark = tuple[int, str, bool]
"""A fighter's index, then an effect on it, or (if True) something that it spends."""

Totals = tuple[int, ...]
"""The harm to each fighter. In a fight with powers or house conditions, the healing of each follows."""

Harms = dict[Totals, float]
Endings = list[tuple[frozenset[Mark], Harms]]


class Watcher(Table[Any, Any, Any]):
    """Keeps what is told, and the sums behind each fighter's first roll of each kind. It is mixed into a
    table that answers the rolls."""

    def __init__(self, fight: Fight, name: str, goes_on: Callable[[AnyTable], bool], aim: int) -> None:
        self.name = name
        self.first_rolls: dict[int, dict[str, Mapping[str, Sum]]] = defaultdict(dict)
        self.pair: tuple[int, int] | None = None
        """Who made the first roll to hit or used the first power, and on whom: `aim`, if among several."""
        self.assumes: dict[str, None] = {}
        self.places: dict[int, tuple[str, str, int]] = {}
        """On a map, by fighter: at its first roll to hit, its square, the other's and the feet between."""
        self.healed: set[int] = set()
        """Those whom healing reaches on some branch, whether or not they need it."""
        self.focus: int | None = None
        """The fighter to whom areas are narrowed, in place of `pair`."""
        self.passed_over: dict[int, set[Pending]] = defaultdict(set)
        """By fighter: the areas from which it was left out."""
        self.goes_on, self._aim = goes_on, aim
        self.marks: list[Mark] = []
        super().__init__(fight)

    def unhurt(self) -> Totals:
        return (0,) * len(self.fighters) * (2 if self.fight.powers or self.fight.house_conditions else 1)

    def tell(self, event: Event) -> None:
        if event.effect:
            self.marks.append((event.who.index, event.effect, False))
        if cost := event.cost():
            self.marks.append((event.who.index, cost, True))
        if isinstance(event, Assumed):
            self.assumes[event.what] = None
        elif self.powered and isinstance(event, Uses):
            self._note_use(event)

    def _note_use(self, event: Uses) -> None:
        if self.fight.powers[event.power].when != "action":
            self.assumes[f"that {event.who}'s {spoken(event.power)} fires when it can"] = None
        if not self.pair:
            targets = [each.index for each in event.targets]
            self.pair = event.who.index, self._aim if self._aim in targets else targets[0]

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        self.healed.add(target.index)
        super().heal(target, amount)

    def roll(
        self, who: AnyFighter, label: str, roll: Roll[T], against: AnyFighter | None = None, **sums: Sum
    ) -> T:
        self._note(who, label, sums, against)
        return super().roll(who, label, roll)  # type: ignore[safe-super]

    def together(self, throws: Sequence[Throw], merge: Callable[[Sequence[Any]], T]) -> T:
        for throw in throws:
            self._note(throw.who, throw.label, throw.sums, throw.against)
        return super().together(throws, merge)  # type: ignore[safe-super]

    def _note(self, who: AnyFighter, label: str, sums: Mapping[str, Sum], against: AnyFighter | None) -> None:
        self.first_rolls[who.index].setdefault(label, sums)
        if self.mapped and against and label == "attack" and who.index not in self.places:
            ground = self.ground
            self.places[who.index] = ground.where(who), ground.where(against), ground.feet(who, against)
        if label == "attack" and against and not self.pair:
            self.pair = who.index, against.index
