"""A fighter as rules see it: a sheet that never changes, and a status that does."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct, msgpack

from bladework.engine.conditions import UNTIL_CLEARED, Condition, Duration
from bladework.engine.fight import Entrant, Fight, Kind
from bladework.engine.names import spoken
from bladework.engine.powers.definitions import ON_ATTACKING, Change, When

FALLEN = "fallen"
"""Why a fighter in the last wound band is out."""
USUAL_HEALTH = 100


class Status(Struct, omit_defaults=True, gc=False):
    """What changes about a fighter. A game adds its own fields, each with a default.

    They are plain data, so the garbage collector need not watch them. That makes setting one much quicker.
    """

    position: int = 0
    facing: int = 0
    sharing: bool = False
    """It may be in another's square."""
    lying: tuple[tuple[int, int], ...] = ()
    """Each of its items that lies on the map, with the square."""
    beset_by: tuple[int, ...] = ()
    """Without a map: those who have a place beside it in this round. Only the ground reads these five."""
    circumstances: tuple[str, ...] = ()
    conditions: dict[str, Duration] = {}
    out: str = ""
    """Why the fighter has been taken out of the fight: `FALLEN`, or a condition. See `Table.notice`."""
    powers_used: tuple[str, ...] = ()
    """Each power that has few uses, once for each use that is gone."""
    powers_fired: tuple[str, ...] = ()
    """The same for this round, whatever the uses."""
    powers_stopping: tuple[str, ...] = ()
    """Those that harm has stopped for the next round."""
    powers_stopped: tuple[str, ...] = ()
    morale_tested: bool = False
    removed: bool = False
    """The GM has taken it out. It counts as fallen, but no power reaches it."""
    hidden: bool = False
    """On a map: the players do not see it, so nobody in their sight watches it or makes way for it."""
    faces_hidden: bool = False
    """It has turned to attack such a one, which the players must not be shown."""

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

    # Python reads attributes more slowly once an object has 30 outside slots, and games add their own.
    __slots__ = (
        "_conditions", "_considered", "_kind", "_last_band", "_named", "_sheet_key", "appraisal", "band",
        "changeable", "fight", "fine_band", "fine_thresholds", "footprint", "full_health", "ground",
        "harm_types", "index", "morale", "name", "offered", "powers", "powers_at", "prospects", "resists",
        "routine", "ruled_out", "sheet", "side", "status", "usual_sheet",
    )  # fmt: skip

    status: StatusT
    band: int
    """How many of the game's wound thresholds the fighter's health had reached when this step began."""
    fine_band: int
    """The same among `fine_thresholds`, which the table sets. Read it through `down_to`."""
    fine_thresholds: tuple[int, ...]

    def __init__(self, fight: Fight, index: int) -> None:
        entrant = fight.entrants[index]
        self.index = index
        self.name = entrant.name
        self.side = entrant.side
        self.fight = fight
        self.sheet: SheetT = entrant.sheet
        self.usual_sheet: SheetT = entrant.sheet
        """What `expected_harm` measures by. See `measure_as`."""
        self.full_health = fight.system.health(entrant.sheet)
        self.ground = fight.system.ground
        self.footprint = fight.system.map_rules.footprint(entrant.sheet) if fight.system.map_rules else 1
        """Its side, in squares."""
        self._last_band = len(fight.system.thresholds(entrant.sheet))
        self._sheet_key = b""
        self._named: dict[type, tuple[str, ...]] = {}
        self._kind = b""
        self.appraisal: Any = None
        """See `appraise`."""
        self.prospects: dict[object, Any] = {}
        """What the game's tactics have worked out for it already."""
        self._conditions = fight.conditions
        self.changeable = bool(fight.house_conditions)
        """Whether `changed` can add anything, so that a hot path may skip the call."""
        self.routine, self.morale, self.resists = entrant.routine, entrant.morale, entrant.resists
        self.powers = fight.powers_of(entrant)
        self.powers_at: dict[When, list[str]] = {}
        """By their moment. One that rides on a weapon's blows is left to that weapon."""
        for name, power in self.powers.items():
            if name in entrant.powers or power.when not in ON_ATTACKING:
                self.powers_at.setdefault(power.when, []).append(name)
        stoppers = (type for power in self.powers.values() for type in power.stopped_by)
        self.harm_types = frozenset((*self.resists, *stoppers))
        """Those that make a difference to it."""
        self.offered = fight.offered_to(self.powers)
        routine = Kind.ROUTINE
        optional = {name for name, each in fight.maneuvers.items() if each.kind is not routine}
        self.ruled_out = frozenset(() if entrant.maneuvers is None else optional - set(entrant.maneuvers))
        self._considered = set(self.offered) - self.ruled_out
        if not isinstance(entrant.tactics, str):
            wanted = {part for each in entrant.tactics for part in each.split("+")}
            self._considered -= optional - wanted - {fight.system.basic_attack}

    def considers(self, maneuver: str) -> bool:
        """Whether this fighter might use the maneuver, given its `maneuvers` and any list of tactics."""
        return maneuver in self._considered

    def maneuvers_of(self, kind: type) -> tuple[str, ...]:
        """The names of the maneuvers that it is offered whose figures are of this type."""
        if kind not in self._named:
            maneuvers = [self.fight.maneuvers[name] for name in self.offered]
            self._named[kind] = tuple(each.name for each in maneuvers if isinstance(each.figures, kind))
        return self._named[kind]

    @property
    def sheet_key(self) -> bytes:
        """Equal for equal sheets that resist the same."""
        # Not a cached_property, whose use of `__dict__` slows every later read of the fighter's attributes.
        self._sheet_key = self._sheet_key or msgpack.encode((self.usual_sheet, self.resists))
        return self._sheet_key

    def measure_as(self, usual: "Fighter[SheetT, StatusT]") -> None:
        """Share what tactics remember of a fighter who differs from this one only in its roll of health."""
        self.usual_sheet, self._sheet_key = usual.usual_sheet, usual.sheet_key

    def specimen(self, name: str) -> Entrant:
        """A fresh fighter of the same kind on a side of its own, to measure by."""
        entrant, sheet = (
            self.fight.entrants[self.index],
            self.fight.system.with_health(self.sheet, USUAL_HEALTH),
        )
        return Entrant(
            name, name, sheet, "plain", powers=entrant.powers, resists=self.resists, routine=self.routine
        )

    @property
    def kind(self) -> bytes:
        """Equal for fighters with equal specimens."""
        self._kind = self._kind or msgpack.encode(self.specimen(""))
        return self._kind

    # Health, as far as bands tell it

    @property
    def most_health(self) -> int:
        return (
            min(self.full_health, self.fine_thresholds[self.fine_band - 1])
            if self.fine_band
            else self.full_health
        )

    def health_in(self, fine_band: int) -> float:
        """The middle of the band, and never less than 1."""
        levels = (self.full_health, *self.fine_thresholds, 0)
        return max(1, (min(levels[fine_band], self.full_health) + max(0, levels[fine_band + 1]) + 1) / 2)

    @property
    def likely_health(self) -> float:
        return self.health_in(self.fine_band)

    def down_to(self, health: int) -> bool:
        """Whether it is known to have no more than this."""
        return self.most_health <= health

    # Powers

    def uses(self, power: str) -> int:
        """When rested; 0 for no end of them."""
        return self.fight.powers[power].limit * max(1, self.fight.entrants[self.index].powers.count(power))

    def uses_left(self, power: str) -> int | None:
        uses = self.uses(power)
        return max(0, uses - self.status.powers_used.count(power)) if uses else None

    # In or out

    @property
    def beaten(self) -> str:
        """Why the fighter can fight no longer, whether or not that has been noticed yet."""
        if self.band == self._last_band:
            return FALLEN
        cause = ""
        for name in self.status.conditions:
            if self._conditions[name].out and (name < cause or not cause):
                cause = name
        return cause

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
        return (cause := self.beaten) not in ("", FALLEN) and self._conditions[cause].spared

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

    def changed(self, figure: Change, parts: dict[str, int], sign: int = 1) -> dict[str, int]:
        """The same parts, with one more for each condition that changes the figure. `sign` is -1 in a sum
        where more is worse for this fighter."""
        if self.changeable:
            for name in sorted(self.status.conditions):
                if value := self._conditions[name].changes.get(figure):
                    parts[spoken(name)] = parts.get(spoken(name), 0) + sign * value
        return parts

    def change(self, figure: Change) -> int:
        """The same as one number."""
        return sum(self.changed(figure, {}).values()) if self.changeable else 0

    @property
    def idled_by(self) -> str:
        """The condition that costs it its turn, if any."""
        for name in sorted(self.status.conditions):
            if self._conditions[name].loses_turn:
                return name
        return ""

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

    def reachable(self, most: int, reach: int, others: Iterable[FighterT]) -> list[FighterT]:
        """Those of `others` whom it could attack after moving up to `most`."""
        return self.ground.reachable(self, most, reach, others)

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
