"""A fight ready to start, and the record of where one stands."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from bladework.engine import limits
from bladework.engine.conditions import StartingCondition
from bladework.engine.errors import BadInput
from bladework.engine.names import find, listed, slug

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

    @property
    def has_odds(self) -> bool:
        return self.kind is not Kind.ROUTINE or self.rolled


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

    def with_entrant(self, index: int, **changes: Any) -> Fight:
        """The same fight, with other tactics or the like for one fighter."""
        entrants = list(self.entrants)
        entrants[index] = structs.replace(entrants[index], **changes)
        return structs.replace(self, entrants=tuple(entrants))


class Result(Struct, frozen=True):
    """How a fight ended. There is no winner in a draw or a stalemate."""

    winner: str | None
    fallen: tuple[int, ...] = ()
    stalemate: bool = False


class State(Struct, frozen=True):
    """Where a fight stands between two steps."""

    situation: bytes
    """The scene and every fighter's status, as MessagePack keyed by field name."""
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
