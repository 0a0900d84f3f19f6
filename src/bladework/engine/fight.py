"""A fight ready to start, and the record of where one stands."""

from __future__ import annotations

from collections.abc import Container, Mapping
from enum import StrEnum
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from bladework.engine import limits
from bladework.engine.conditions import COMMON, ConditionRule, StartingCondition, house_condition
from bladework.engine.dice import dice
from bladework.engine.errors import BadInput
from bladework.engine.grid.board import BattleMap
from bladework.engine.names import find, listed, slug
from bladework.engine.plan_rules import PlanRule
from bladework.engine.powers.definitions import HouseCondition, Morale, Power, Resistance
from bladework.engine.powers.sentences import power_sentence

if TYPE_CHECKING:
    from bladework.engine.system import AnySystem


class Kind(StrEnum):
    """The part that a maneuver plays."""

    ACTION = "action"
    """Done with one's turn or one's attack."""
    DEFENSE = "defense"
    """Priced against the attack that is coming, or else the foe's basic attack."""
    EXTRA = "extra"
    """Added to another maneuver, as exertion or an extension is. Priced with the basic attack."""
    ROUTINE = "routine"
    """Closing, standing, rearming: open to every fighter whatever its `maneuvers`."""
    POWER = "power"
    """The spending of a turn on the power of the same name, open only to those who have it."""


class Maneuver(Struct, frozen=True):
    """A name for some figures. A house rule is the same maneuver with other figures."""

    name: str
    figures: Any
    """A frozen struct of the game's. Rules go by its type, never by the maneuver's name."""
    summary: str
    kind: Kind = Kind.ACTION
    based_on: str = ""
    """For a maneuver that a house rule adds: the game's own one that it varies."""
    house_rule: str = ""
    """How the figures differ from the game's, in words."""
    rolled: bool = False
    """Marks a routine move that is rolled for, such as an escape."""
    rules: str = ""
    """Its part of the manual, in the form that `rules_in` reads."""
    powers: tuple[str, ...] = ()
    """Those that fire on an attack that is made with it, or met with it."""
    needs_map: bool = False

    @property
    def has_odds(self) -> bool:
        return self.kind is not Kind.ROUTINE or self.rolled


class Former(Struct, frozen=True):
    """How a fighter was written, before the GM gave it another name or side."""

    name: str
    group: str
    side: str


class Entrant(Struct, frozen=True):
    """One fighter as it enters a fight."""

    name: str
    side: str
    sheet: Any
    tactics: str | tuple[str, ...] = "default"
    maneuvers: tuple[str, ...] | None = None
    position: int = 0
    circumstances: tuple[str, ...] = ()
    wounds: int = 0
    nonlethal: int = 0
    """How much of `wounds` cannot kill."""
    group: str = ""
    """The name written in the file, for a fighter that is one of several numbered copies."""
    house_rules: tuple[str, ...] = ()
    """How any of its equipment differs from the game's, in words."""
    conditions: tuple[StartingCondition, ...] = ()
    powers: tuple[str, ...] = ()
    """One that is listed twice has twice the uses."""
    used: dict[str, int] = {}
    """The uses of each power that are gone already."""
    resists: dict[str, Resistance] = {}
    routine: tuple[str, ...] = ()
    """Its attacks in a round, by the names of its weapons."""
    morale: Morale | None = None
    prefers: str = ""
    surprised: bool = False
    arrives: int = 1
    hidden: bool = False
    notes: str = ""
    facing: int | None = None
    """On a map, where `position` is its square. None is toward the nearest foe."""
    health_dice: str = ""
    """Until they are rolled, the sheet has their mean."""
    plan: tuple[PlanRule, ...] = ()
    """Rules that come before its `tactics`. No file gives them: a search finds them."""
    formerly: Former | None = None


class Fight(Struct, frozen=True):
    """Everything that stays the same from the first round to the last."""

    system: AnySystem
    entrants: tuple[Entrant, ...]
    rules: Any
    """The game's switches."""
    maneuvers: Mapping[str, Maneuver]
    title: str = ""
    round_limit: int = limits.USUAL_ROUNDS
    party: str = ""
    """The side that its encounter has people play. A live fight keeps its own, which the GM may change."""
    powers: Mapping[str, Power] = {}
    house_conditions: tuple[tuple[str, HouseCondition], ...] = ()
    map: BattleMap | None = None

    @property
    def conditions(self) -> Mapping[str, ConditionRule]:
        """The game's, those common to all games, and the house's."""
        return conditions_of(self.system, self.house_conditions)

    def powers_of(self, entrant: Entrant) -> dict[str, Power]:
        """Its own, and those of its weapons."""
        if not self.powers:
            return {}
        carried = (name for weapon in entrant.sheet.weapons for name in weapon.traits.powers)
        return {name: self.powers[name] for name in (*entrant.powers, *carried)}

    def offered_to(self, powers: Container[str]) -> tuple[str, ...]:
        """The maneuvers for one with these powers: no other power, nor, without a map, any that needs one."""
        power, mapped = Kind.POWER, self.map is not None
        names = [
            name
            for name, each in self.maneuvers.items()
            if (each.kind is not power or name in powers) and (mapped or not each.needs_map)
        ]
        return tuple(names)

    def with_powers(self, powers: Mapping[str, Power], conditions: Mapping[str, HouseCondition]) -> Fight:
        """The same fight with these as well, and a maneuver for each power that takes a turn."""
        powers, house = {**self.powers, **powers}, {**dict(self.house_conditions), **conditions}
        actions = {
            name: power_maneuver(self.system, name, power)
            for name, power in powers.items()
            if power.when == "action"
        }
        maneuvers = {**self.maneuvers, **actions}
        return structs.replace(
            self, powers=powers, house_conditions=tuple(house.items()), maneuvers=maneuvers
        )

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(entrant.side for entrant in self.entrants))

    def index(self, name: str) -> int:
        """Where the named fighter stands in `entrants`."""
        names = [entrant.name for entrant in self.entrants]
        copies = [each.name for each in self.entrants if each.group and slug(each.group) == slug(name)]
        if copies and slug(name) not in map(slug, names):
            shown = copies if len(copies) <= 6 else [*copies[:3], "...", copies[-1]]
            raise BadInput(f"which {name!r} do you mean: {listed(shown, 'or')}?")
        return names.index(find(name, names, "fighter"))

    def with_rolled_health(self, seed: int | str) -> Fight:
        """The same fight, with each health that is written as dice rolled for good."""
        entrants = list(self.entrants)
        for index, each in enumerate(entrants):
            if each.health_dice:
                thrown, random = dice(each.health_dice), Random(f"{seed}/health/{each.name}")
                health = sum(random.randint(1, sides) for sides in thrown.sides) + thrown.bonus
                sheet = self.system.with_health(each.sheet, max(health, each.wounds + 1))
                entrants[index] = structs.replace(each, sheet=sheet, health_dice="")
        return structs.replace(self, entrants=tuple(entrants))

    def with_entrant(self, index: int, **changes: Any) -> Fight:
        """The same fight, with other tactics or the like for one fighter."""
        entrants = list(self.entrants)
        entrants[index] = structs.replace(entrants[index], **changes)
        return structs.replace(self, entrants=tuple(entrants))


def power_maneuver(system: AnySystem, name: str, power: Power) -> Maneuver:
    assert system.powers
    summary = f"{power.text} {power_sentence(power)}".strip()
    return Maneuver(name, system.powers.action(name), summary, Kind.POWER)


@lru_cache(maxsize=64)
def conditions_of(
    system: AnySystem, house: tuple[tuple[str, HouseCondition], ...] = ()
) -> Mapping[str, ConditionRule]:
    taken = {*system.conditions, *(each.name for each in system.circumstances)}
    common = {name: rule for name, rule in COMMON.items() if system.powers and name not in taken}
    units = system.powers.units if system.powers else {}
    return {
        **system.conditions,
        **common,
        **{name: house_condition(name, each, units) for name, each in house},
    }


class Result(Struct, frozen=True):
    """How a fight ended. There is no winner in a draw or a stalemate."""

    winner: str | None
    fallen: tuple[int, ...] = ()
    stalemate: bool = False
    fled: tuple[int, ...] = ()
    """Those who fled or yielded: beaten, but not fallen."""


class State(Struct, frozen=True):
    """Where a fight stands between two steps."""

    situation: bytes
    """The scene, every fighter's status and what is pending, as MessagePack keyed by field name."""
    health: tuple[int, ...]
    nonlethal: tuple[int, ...]
    """How much of each fighter's lost health was lost to non-lethal harm."""
    round: int = 0
    result: Result | None = None


Path = tuple[Any, ...]
"""What has been settled so far in a step: each roll's reading, and the index of each lot and choice."""


class Moment(Struct, frozen=True):
    """A point inside a step. Any table can take the fight up from here."""

    state: State
    path: Path = ()


class Attempt(Struct, frozen=True):
    """One maneuver on its own, as `odds` and `resolve` take it. Fighters are given by index."""

    actor: int
    target: int
    maneuver: str
    extras: tuple[str, ...] = ()
    defense: str | None = None
    """The target's active defence, if any."""
    allies: tuple[int, ...] = ()
    other_targets: tuple[int, ...] = ()
