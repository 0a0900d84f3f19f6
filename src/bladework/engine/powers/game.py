"""What a game supplies so that powers, morale and surprise work in it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct

from bladework.engine.conditions import SURPRISED
from bladework.engine.events import Sum, Wording
from bladework.engine.fighter import FighterT
from bladework.engine.powers.definitions import Change

if TYPE_CHECKING:
    from bladework.engine.table import Table

WALKS = Wording("{who} moves {feet:feet} toward {target}.")


class PowerRules(ABC, Generic[FighterT]):
    """The game also calls `table.attacked` for each attack, deals harm through `deal` or `deal_roll`, passes
    six of its sums through `fighter.changed`, and asks `table.loses_turn` before a declared action."""

    attributes: tuple[str, ...]
    """Those that a save may name."""
    units: Mapping[Change, str]
    """The game's words for what each of a condition's `changes` adds to: `strike chance`."""
    turn_share = 1.0
    """How much of a fighter's round an action power takes."""

    @abstractmethod
    def action(self, name: str) -> Struct:
        """The figures of the maneuver that spends a turn on this power. It is barred by `bar_power`, and
        calls `use_power` when the turn comes."""

    def hampered(self, fighter: FighterT, name: str) -> str | None:
        """Why the game's own rules keep the fighter from this action power, as a hold may. A lone attempt
        asks this, since it does not go through the game's menu."""
        return None

    def harm_counts(self, table: Table[FighterT, Any, Any], fighter: FighterT, foe: FighterT) -> float:
        """For tactics: the share of a power's harm to this foe that counts against plain attacks. It is less
        than 1 where the fighter has a quicker way to win than wearing health down."""
        return 1.0

    def busy(self, table: Table[FighterT, Any, Any]) -> bool:
        """Whether powers must wait: an attack has steps left, or simultaneous blows are still to come."""
        return table.fight.system.midway(table)

    @abstractmethod
    def is_attack(self, figures: Any) -> bool:
        """Whether the maneuver with these figures is rolled to hit, and so reaches `table.attacked`."""

    def can_be_free(self, figures: Any) -> bool:
        """Whether a power's `attack` may name the maneuver with these figures."""
        return self.is_attack(figures)

    @abstractmethod
    def bar_attack(
        self, table: Table[FighterT, Any, Any], attacker: FighterT, target: FighterT, maneuver: str
    ) -> str | None:
        """Why this free attack cannot be made from where the two stand."""

    @abstractmethod
    def attack(
        self, table: Table[FighterT, Any, Any], attacker: FighterT, target: FighterT, maneuver: str
    ) -> None:
        """Make one attack now, at any point between steps, and leave the round's plans as they are. The game
        is `busy` until it is settled."""

    @abstractmethod
    def save(self, table: Table[FighterT, Any, Any], fighter: FighterT, attribute: str, bonus: Sum) -> bool:
        """Roll a save, labelled `ATTRIBUTE save`. It asks for no choice."""

    @abstractmethod
    def armor(self, table: Table[FighterT, Any, Any], target: FighterT, amount: int, type: str) -> Sum:
        """What armor takes off this harm, as parts below zero, with `protection` changes. It may roll."""

    def hurt(self, table: Table[FighterT, Any, Any], fighter: FighterT) -> None:
        """A power has harmed the fighter. A change of wound band comes later, through `band_changed`."""

    def impose(
        self,
        table: Table[FighterT, Any, Any],
        fighter: FighterT,
        name: str,
        rounds: int | None,
        waiting: bool,
    ) -> None:
        """A power puts on a condition. Override it where the game has its own rule for a second dose."""
        table.impose(fighter, name, rounds, waiting=waiting)

    @abstractmethod
    def stride(self, table: Table[FighterT, Any, Any], fighter: FighterT) -> int:
        """The feet that the fighter could move now and still use a power."""

    def walk(self, table: Table[FighterT, Any, Any], fighter: FighterT, target: FighterT, feet: int) -> None:
        """Move this far toward a power's target."""
        table.tell(WALKS(fighter, feet=table.ground.approach(fighter, target, feet, 0), target=target))
        table.fight.system.displaced(table, fighter)

    def can_be_pushed(self, table: Table[FighterT, Any, Any], fighter: FighterT) -> bool:
        return True

    @abstractmethod
    def can_flee(self, table: Table[FighterT, Any, Any], fighter: FighterT) -> bool:
        """Otherwise a fighter whose morale breaks yields."""

    def surprise(self, table: Table[FighterT, Any, Any], fighter: FighterT, round: int) -> None:
        """The fighter starts surprised, and its first round is this one. It asks nothing of the table."""
        table.set_condition(fighter, SURPRISED.name, round)
