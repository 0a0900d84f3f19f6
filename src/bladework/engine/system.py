"""What a game must supply."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct, structs

from bladework.engine.choices import Choice
from bladework.engine.conditions import ConditionRule
from bladework.engine.dice import Dice
from bladework.engine.events import Wording
from bladework.engine.fight import Attempt, Maneuver
from bladework.engine.fighter import FighterT, Status
from bladework.engine.ground import Ground
from bladework.engine.manual import Circumstance, Manual, View
from bladework.engine.open_ground import Line

if TYPE_CHECKING:
    from bladework.engine.grid.game import MapRules
    from bladework.engine.powers.game import PowerRules
    from bladework.engine.table import Table

T = TypeVar("T")
SceneT = TypeVar("SceneT", bound=Struct)
RulesT = TypeVar("RulesT", bound=Struct)

DEAD = "dead"
"""The wound word, and the condition, of one whom healing cannot raise."""

Equipment = Mapping[str, Mapping[str, Any]]
"""Frozen structs by category and name: `equipment["weapons"]["war club"]`."""


def given(written: T | None, derived: T) -> T:
    """A figure that the file gives is final."""
    return derived if written is None else written


class System(ABC, Generic[FighterT, SceneT, RulesT]):
    """A game. It keeps no state of its own."""

    name: str
    title: str
    version: int = 1
    """Raise it on any change to the fields that saves hold: sheet, switches, figures, status or scene."""
    basic_attack: str
    uses_positions: bool = True
    """Whether a file and the GM say where each fighter stands."""
    ground: Ground = Line()
    """Where there is no map."""
    map_rules: MapRules[FighterT] | None = None
    """Without these, its files cannot have a map. They need `powers` too."""
    falls: Wording = Wording("{who} falls.")
    """What is told of a fighter who reaches the last wound band."""

    written_type: type[Struct]
    """A fighter's own keys in an encounter file."""
    sheet_type: type[Struct]
    """The same with every figure worked out."""
    status_type: type[Status]
    scene_type: type[SceneT]
    """What changes but belongs to no one fighter, such as who acts next. Its defaults open the fight."""
    rules_type: type[RulesT]
    """The switches, with their defaults."""
    fighter_type: type[FighterT]

    maneuvers: Sequence[Maneuver]
    topics: Sequence[str] = ()
    """The keys of its questions. With these, a standing order for any other is refused."""
    equipment: Equipment
    circumstances: Sequence[Circumstance] = ()
    conditions: Mapping[str, ConditionRule] = {}
    manual: Manual
    powers: PowerRules[FighterT] | None = None
    """Without these, its files cannot have powers, morale or the like. With them, each of a sheet's `weapons`
    has a `name` and `traits`."""

    # Before the fight

    @abstractmethod
    def equip(self, written: Any, rules: RulesT, equipment: Equipment) -> Struct:
        """Work out a sheet. A `BadInput` starts with the field at fault: `weapons: needs two hands`."""

    def totals(self, sheet: Any) -> Mapping[str, int | Dice]:
        """The figures that `equip` works out unless a file gives them, by key: `weapons.1.damage`. With
        these, `improve` moves a written total by as much as a change moves the worked-out one."""
        return {}

    def shortfalls(self, sheet: Any) -> Sequence[str]:
        """Each minimum of its equipment that the sheet does not meet, where `equip` lets that pass."""
        return ()

    def health(self, sheet: Any) -> int:
        """Full health."""
        return int(sheet.health)

    def with_health(self, sheet: Any, health: int) -> Any:
        """The sheet with another full health, as when that is rolled."""
        return structs.replace(sheet, health=health)

    def thresholds(self, sheet: Any) -> tuple[int, ...]:
        """The health at or below which each wound band begins, falling. In the last, the fighter is out."""
        return (0,)

    def enter(self, table: Table[FighterT, SceneT, RulesT], fighter: FighterT) -> None:
        """Ready a fresh status, at the start or when the GM adds a fighter. It asks nothing of the table."""

    # The fight

    @abstractmethod
    def step(self, table: Table[FighterT, SceneT, RulesT]) -> None:
        """Play one declaration, one attack or one upkeep."""

    @abstractmethod
    def attempt(self, table: Table[FighterT, SceneT, RulesT], attempt: Attempt) -> None:
        """A step that sets aside the round's plans, at any point of a fight, and starts this one maneuver.

        Raises `Illegal`, before any roll, if the rules forbid it.
        """

    @abstractmethod
    def unsettled(self, table: Table[FighterT, SceneT, RulesT]) -> bool:
        """Whether an attempt still has steps to run."""

    def midway(self, table: Table[FighterT, SceneT, RulesT]) -> bool:
        """In a real round: whether the action of the last step has more steps to run, such as a second
        blow or a roll to stay conscious. The table's odds follow an option that far."""
        return False

    def declared(self, table: Table[FighterT, SceneT, RulesT], foe: FighterT, target: FighterT) -> str | None:
        """The attack that the foe has declared on the target and not yet made, with its extras joined by
        `+`. A defence that is declared ahead is priced against it."""
        return None

    def withdraw(self, table: Table[FighterT, SceneT, RulesT], fighter: FighterT) -> None:
        """The fighter is out, or is out for a new reason. Strike it from the round and from everyone's
        plans and holds. It rolls and asks nothing."""

    def band_changed(self, table: Table[FighterT, SceneT, RulesT], fighter: FighterT, before: int) -> None:
        """Something other than the game's own rules has moved the fighter to another wound band."""

    def displaced(self, table: Table[FighterT, SceneT, RulesT], fighter: FighterT) -> None:
        """Something other than the game's own rules has moved the fighter."""

    @abstractmethod
    def plain(self, table: Table[FighterT, SceneT, RulesT], choice: Choice[Any]) -> Any:
        """The answer of one who makes only basic attacks: an option, a list of options to draw by lot,
        or None for the first legal one."""

    @abstractmethod
    def default(self, table: Table[FighterT, SceneT, RulesT], choice: Choice[Any]) -> Any:
        """A sensible fighter's answer, in the same form."""

    def disguise(self, table: Table[FighterT, SceneT, RulesT], viewer: FighterT) -> bool:
        """Turn the situation into the one that `viewer` believes in, and say whether that differs."""
        return False

    # The GM

    @abstractmethod
    def view(self, table: Table[FighterT, SceneT, RulesT], fighter: FighterT) -> View: ...

    @abstractmethod
    def upcoming(self, table: Table[FighterT, SceneT, RulesT]) -> Sequence[FighterT]:
        """Who is still to declare or act in this round, in order, as far as is known."""

    def wound_words(self, sheet: Any, health: int, nonlethal: int) -> str:
        """The game's word for this much health, if it has one: `Mauled`, `unconscious`."""
        return "out" if health <= 0 else ""

    def carry(self, fighter: FighterT) -> Mapping[str, Any]:
        """The keys of the fighter's file that its next fight must change: supplies as they now stand, and
        None for any that belongs to the scene."""
        return {}

    def refit(self, table: Table[FighterT, SceneT, RulesT], fighter: FighterT, before: Any) -> None:
        """The GM has changed the fighter's sheet, which was `before`. Mend whatever a status or the scene
        holds of the old one, such as the number of a weapon. `repair` follows."""

    def stand_down(self, table: Table[FighterT, SceneT, RulesT], fighter: FighterT, ally: FighterT) -> None:
        """The GM has put two foes on one side. End the fighter's hold on the other, and turn its plans away
        from it. This is called both ways round, and `repair` follows."""

    @abstractmethod
    def repair(self, table: Table[FighterT, SceneT, RulesT]) -> None:
        """A step after a GM's edit, which rolls and asks nothing. Mend holds, plans and order, and
        conclude the fight if it is over."""

    # Saves from an earlier `version`. They come as plain data, to be changed in place: dicts and lists, with
    # every field that there was, and enums as words. A field that is still missing takes its default.

    def upgrade_setup(
        self, version: int, sheets: list[Any], rules: dict[str, Any], figures: dict[str, list[Any]]
    ) -> None:
        """`figures` lists, under the name of each of the game's maneuvers, its figures and those of every
        maneuver that a house rule based on it. Delete a name to drop those maneuvers."""

    def upgrade_situation(
        self, version: int, scene: dict[str, Any], statuses: list[Any], sheets: Sequence[Any]
    ) -> None:
        """Called for each point that undo can reach. `sheets` are as they were saved, and only to read."""


AnySystem = System[Any, Any, Any]
