"""A fighter: what it holds, what it knows, and how far it can walk."""

from typing import Any

from bladework import engine
from bladework.engine import SQUARE, Fight
from bladework.systems.action_points.sheet import SIZE_STEPS, USUAL_SPEED, Arm, Sheet
from bladework.systems.action_points.situation import Scene, Status
from bladework.systems.action_points.switches import Switches

SIZE_IN_CONTESTS = 2
CRAWLING = 2
"""Times the cost of a walk."""


class Fighter(engine.Fighter[Sheet, Status]):
    def __init__(self, fight: Fight, index: int) -> None:
        super().__init__(fight, index)
        self.key = str(index)
        self.bare_hands = self.sheet.weapons[-1]
        self.bulk = SIZE_STEPS[self.sheet.size]
        size = {"size": SIZE_IN_CONTESTS * self.bulk} if self.bulk else {}
        self.wrestling = {"strength": self.sheet.strength, "skill": self.sheet.skill, **size}
        """Its side of a contest of strength."""
        self.opening_reach = self.sheet.weapons[0].reach
        self.naturals = tuple(place for place, arm in enumerate(self.sheet.weapons[:-1]) if not arm.hands)
        """The places of its natural weapons, bare hands aside."""
        names = [arm.name for arm in self.sheet.weapons]
        self.routine_places = tuple(map(names.index, self.routine))
        pool, count = fight.rules.actions_per_round, len(self.routine)
        self.shares: list[int] = [pool * (at + 1) // count - pool * at // count for at in range(count)]
        """Of the pool, for each attack of its routine. The last is never 0, so the turns last until then."""
        self.moves: dict[tuple[str, ...], Any] = {}
        self.menus: dict[bool, list[str]] = {}
        self._borrowed: dict[tuple[int, int], Arm] = {}
        """These three keep what has been worked out already."""

    @property
    def weapon(self) -> Arm:
        status = self.status
        return self.arm_of(*status.borrowed) if status.borrowed else self.sheet.weapons[status.in_hand]

    @property
    def empty_handed(self) -> int:
        """The place of what it fights with when it holds nothing."""
        return self.naturals[0] if self.naturals else len(self.sheet.weapons) - 1

    def arm_of(self, owner: int, place: int) -> Arm:
        """Anyone's weapon, in this fighter's hands."""
        if (owner, place) not in self._borrowed:
            self._borrowed[owner, place] = self.sheet.borrowing(self.fight.entrants[owner].sheet, place)
        return self._borrowed[owner, place]

    @property
    def next_weapon(self) -> Arm:
        """The one for its next attack."""
        status = self.status
        if self.routine:
            return self.routine_weapon(status.struck)
        return self.weapon if status.borrowed else self.sheet.weapons[status.in_hand]

    def routine_weapon(self, number: int) -> Arm:
        place = self.routine_places[number % len(self.routine)]
        return self.weapon if place in self.status.dropped else self.sheet.weapons[place]

    @property
    def pace(self) -> int:
        """Its speed now."""
        return max(0, self.sheet.speed + self.change("speed")) if self.changeable else self.sheet.speed

    def walks(self, actions: int) -> int:
        """The feet of whole squares that it covers on a map for so many actions."""
        return SQUARE * (actions * self.pace // self._effort)

    def actions_for(self, feet: int) -> int:
        return -(-feet * self._effort // (SQUARE * self.pace))

    @property
    def _effort(self) -> int:
        """A square's cost in actions, times its speed."""
        step: int = self.fight.maneuvers["step-in"].figures.actions
        return USUAL_SPEED * step * (CRAWLING if self.has("prone") else 1)

    @property
    def on_guard(self) -> bool:
        """Whether it is free to meet a foe's step."""
        status = self.status
        return not (
            status.out or status.intercepted or status.plan or "attack" in self.ruled_out or self.idled_by
        )

    @property
    def disarmed(self) -> bool:
        return bool(self.status.dropped) and not self.weapon.hands

    @property
    def incorporeal(self) -> bool:
        return self.sheet.incorporeal or self.has("incorporeal")


Table = engine.Table[Fighter, Scene, Switches]
