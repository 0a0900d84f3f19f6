"""A fighter as rules see it: a sheet that never changes, and a status that does."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, Generic, TypeVar

from msgspec import Struct, msgpack

from bladework.engine.conditions import UNTIL_CLEARED, Condition, Duration
from bladework.engine.fight import Fight, Kind

FALLEN = "fallen"
"""Why a fighter in the last wound band is out."""


class Status(Struct, omit_defaults=True):
    """What changes about a fighter. A game adds its own fields, each with a default."""

    position: int = 0
    """Only the ground reads it."""
    circumstances: tuple[str, ...] = ()
    conditions: dict[str, Duration] = {}
    out: str = ""
    """Why the fighter has been taken out of the fight: `FALLEN`, or a condition. See `Table.notice`."""

    def set_circumstance(self, name: str, on: bool = True) -> None:
        """They are kept in order, so that equal situations have equal bytes."""
        others = set(self.circumstances) - {name}
        self.circumstances = tuple(sorted(others | {name} if on else others))


FighterT = TypeVar("FighterT", bound="Fighter[Any, Any]")
SheetT = TypeVar("SheetT")
StatusT = TypeVar("StatusT", bound=Status)


class Fighter(Generic[SheetT, StatusT]):
    """A game subclasses this to add its own words, and may work out figures from the sheet in `__init__`.

    One object serves many fights and branches, so all that changes belongs in `status`.
    """

    status: StatusT
    band: int
    """How many of the game's wound thresholds the fighter's health had reached when this step began."""

    def __init__(self, fight: Fight, index: int) -> None:
        entrant = fight.entrants[index]
        self.index = index
        self.name = entrant.name
        self.side = entrant.side
        self.fight = fight
        self.sheet: SheetT = entrant.sheet
        self.full_health = fight.system.health(entrant.sheet)
        self.ground = fight.system.ground
        self._last_band = len(fight.system.thresholds(entrant.sheet))
        self._sheet_key = b""
        self._named: dict[type, tuple[str, ...]] = {}
        self._conditions = fight.system.conditions
        optional = {name for name, each in fight.maneuvers.items() if each.kind is not Kind.ROUTINE}
        self.ruled_out = frozenset(() if entrant.maneuvers is None else optional - set(entrant.maneuvers))
        self._considered = set(fight.maneuvers) - self.ruled_out
        if not isinstance(entrant.tactics, str):
            wanted = {part for each in entrant.tactics for part in each.split("+")}
            self._considered -= optional - wanted - {fight.system.basic_attack}

    def considers(self, maneuver: str) -> bool:
        """Whether this fighter might use the maneuver, given its `maneuvers` and any list of tactics."""
        return maneuver in self._considered

    def maneuvers_of(self, kind: type) -> tuple[str, ...]:
        """The names of the fight's maneuvers whose figures are of this type."""
        if kind not in self._named:
            maneuvers = self.fight.maneuvers.values()
            self._named[kind] = tuple(each.name for each in maneuvers if isinstance(each.figures, kind))
        return self._named[kind]

    @property
    def sheet_key(self) -> bytes:
        """Equal for equal sheets."""
        # Not a cached_property, whose use of `__dict__` slows every later read of the fighter's attributes.
        self._sheet_key = self._sheet_key or msgpack.encode(self.sheet)
        return self._sheet_key

    # In or out

    @property
    def beaten(self) -> str:
        """Why the fighter can fight no longer, whether or not that has been noticed yet."""
        if self.band == self._last_band:
            return FALLEN
        if not self.status.conditions:
            return ""
        return min((name for name in self.status.conditions if self._conditions[name].out), default="")

    @property
    def fighting(self) -> bool:
        status = self.status
        return not (status.out or self.band == self._last_band or (status.conditions and self.beaten))

    @property
    def returning(self) -> bool:
        """Out only until some conditions run out, so that the fight waits for it."""
        causes = [each for name, each in self.status.conditions.items() if self._conditions[name].out]
        timed = all(each.left and not each.beaten for each in causes)
        return bool(causes) and timed and self.beaten != FALLEN

    @property
    def spared(self) -> bool:
        """Out without having fallen, as one who has fled is."""
        return self.beaten not in ("", FALLEN) and self._conditions[self.beaten].spared

    # Conditions and circumstances

    def has(self, name: str) -> bool:
        """Whether it is under this circumstance, or this condition of those that have no `present`."""
        return name in self.status.conditions or name in self.status.circumstances

    def gain(
        self, name: str, rounds: int | None = None, *, waiting: bool = False, beaten: bool = False
    ) -> Duration:
        """Put on a condition with nothing said and nothing following. See `Table.impose`."""
        rule, conditions = self._conditions[name], self.status.conditions
        left = rule.rounds if rounds is None else rounds
        duration = Duration(left, waiting and left != UNTIL_CLEARED, beaten)
        if name in conditions and conditions[name].length > duration.length:
            return conditions[name]
        if rule.group:
            self.lose(*[other for other in conditions if self._conditions[other].group == rule.group])
        if left or not rule.present:
            conditions[name] = duration
        return duration

    def lose(self, *names: str) -> None:
        """Take off conditions with nothing said and nothing following. See `Table.lift`."""
        for name in names:
            self.status.conditions.pop(name, None)

    def is_under(self, name: str) -> bool:
        """Whether it is under this condition, of either kind."""
        present = self._conditions[name].present
        return bool(present(self)) if present else name in self.status.conditions

    def shown_conditions(self) -> tuple[Condition, ...]:
        """For the fighter's card, in the game's order."""
        found = []
        for name, rule in self._conditions.items():
            if self.is_under(name):
                detail = rule.detail(self) if rule.detail else ""
                time = self.status.conditions.get(name, Duration()).words(rule.clock)
                found.append(Condition(name, ", ".join(filter(None, [detail, time]))))
        return tuple(found)

    # Distance

    def distance(self, other: "AnyFighter") -> int:
        return self.ground.distance(self, other)

    def within(self, reach: int, others: Iterable[FighterT]) -> list[FighterT]:
        return self.ground.within(self, reach, others)

    def nearest(self, others: Sequence[FighterT]) -> list[FighterT]:
        """Those of `others` who are equally the closest."""
        return self.ground.nearest(self, others)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Fighter {self.name}>"


AnyFighter = Fighter[Any, Any]


def standing(fighters: Iterable[FighterT]) -> list[FighterT]:
    """Those who have not been taken out of the fight."""
    return [fighter for fighter in fighters if not fighter.status.out]


def foremost(foes: Sequence[FighterT], menace: Callable[[FighterT], float]) -> list[FighterT]:
    """For tactics that fell foes one at a time: the worst menace, or one from each side that ties for it.

    Within a side the name settles a tie, so that allies agree whatever the roster's order.
    """
    worst = max(map(menace, foes))
    tied = sorted([foe for foe in foes if menace(foe) == worst], key=attrgetter("name"), reverse=True)
    return list({foe.side: foe for foe in tied}.values())
