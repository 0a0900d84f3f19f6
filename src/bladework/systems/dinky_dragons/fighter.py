"""A fighter: what it is under, what is in each hand, and its place in the order."""

from collections.abc import Iterable
from typing import Any

from bladework import engine
from bladework.engine import Fight, spoken
from bladework.systems.dinky_dragons.circumstances import SURPRISE_INITIATIVE
from bladework.systems.dinky_dragons.equipment import Style
from bladework.systems.dinky_dragons.sheet import MOUNT_SPEED, USUAL_SPEED, Arm, Sheet
from bladework.systems.dinky_dragons.situation import BARE_HANDS, Scene, Status
from bladework.systems.dinky_dragons.switches import Switches

TURN = "turn"
"""The clock of conditions that count their victim's own turns."""

BODY, MAIN_ARM, OFF_ARM, LEG = "entangled", "entangled-main-arm", "entangled-off-arm", "entangled-leg"


class Fighter(engine.Fighter[Sheet, Status]):
    def __init__(self, fight: Fight, index: int) -> None:
        super().__init__(fight, index)
        self.figures: dict[str, Any] = {name: each.figures for name, each in fight.maneuvers.items()}
        self.menu = tuple(name for name in self.offered if self.figures[name].offered(self.sheet))
        self.footprint = self.sheet.footprint(self.sheet.mounted and fight.map is not None)
        arms = self.sheet.weapons
        self.natural_weapons = tuple(arm for arm in arms if arm.row.natural)
        self.has_free_attacks = any(power.attack for power in self.powers.values())
        paired = len(arms) > 1 and not (self.sheet.has_shield or self.routine or arms[1].row.natural)
        second = arms[1] if paired else None
        self._second = second if second and second.close and second.row.hands == 1 else None

    # Conditions

    @property
    def helpless(self) -> str | None:
        """Why the fighter can take no action at all."""
        if self.band:
            return "out of the fight"
        if not (conditions := self.status.conditions):
            return None
        if "unconscious" in conditions:
            return "unconscious"
        if self.status.out:
            return "out of the fight"
        if BODY in conditions:
            return "entangled"
        return spoken(self.idled_by) or None if self.changeable else None

    @property
    def gone(self) -> bool:
        """Fallen, absent, fled or yielded. Unlike the unconscious, it has no turns and cannot be attacked."""
        return bool(self.band or (self.status.out and self.spared))

    @property
    def speed(self) -> int:
        speed = self.sheet.speed
        if self.fight.map and "mounted" in self.status.circumstances:
            speed = max(speed, MOUNT_SPEED)
        elif self.fight.map and self.sheet.mounted:
            speed = min(speed, USUAL_SPEED)
        return max(0, speed + self.change("speed"))

    @property
    def pace(self) -> int:
        """How fast it could run as things stand."""
        if self.helpless or self.on_the_ground or LEG in self.status.conditions:
            return 0
        return self.speed

    @property
    def on_the_ground(self) -> bool:
        """In a pin, above or below."""
        return self.status.pinning is not None or "pinned" in self.status.conditions

    @property
    def paralysis(self) -> int:
        """Its penalty, which climbs to the potency and then falls with the rounds left."""
        if not (time := self.status.conditions.get("paralyzed")):
            return 0
        return max(1, min(time.left, 2 * self.status.potency - time.left))

    # Hands

    @property
    def arms(self) -> tuple[Arm, ...]:
        """The sheet's weapons, and then any that it has picked up."""
        return self.sheet.weapons + self.status.found

    def hands_for(self, arm: Arm) -> int:
        return 0 if arm.row.natural else 1 if arm.row.lance and self.has("mounted") else arm.row.hands

    @property
    def held(self) -> Arm | None:
        """What the main hand holds, usable or not."""
        status = self.status
        arms, index = self.arms if status.found else self.sheet.weapons, status.in_hand
        return arms[index] if 0 <= index < len(arms) else None

    @property
    def weapon(self) -> Arm | None:
        """The main hand's weapon, if it can be used, or else any natural weapon."""
        arm = self.held
        if arm and not (self.status.conditions and self._hindered(arm)):
            return arm
        return self.natural_weapons[0] if self.natural_weapons else None

    def _hindered(self, arm: Arm) -> bool:
        conditions, hands = self.status.conditions, self.hands_for(arm)
        return (MAIN_ARM in conditions and hands > 0) or (OFF_ARM in conditions and hands == 2)

    def routine_weapon(self, name: str) -> Arm | None:
        """The weapon of this name, if it can be used in a routine."""
        arms = (self.arms[index] for index in self.carried())
        arm = next((each for each in arms if each.name == name), None)
        put_away = arm and self.status.in_hand == BARE_HANDS and not arm.row.natural
        return None if put_away or not arm or self._hindered(arm) else arm

    @property
    def off_weapon(self) -> Arm | None:
        return self._second if self._second and self.status.in_hand != 1 and self._off_hand_serves() else None

    @property
    def uses_shield(self) -> bool:
        return self.sheet.has_shield and self._off_hand_serves()

    def _off_hand_serves(self) -> bool:
        if self.status.in_hand == BARE_HANDS or OFF_ARM in self.status.conditions:
            return False
        arm = self.held
        return not arm or arm.row.hands < 2 or self.hands_for(arm) < 2

    @property
    def weapons_in_hand(self) -> list[Arm]:
        return [arm for arm in (self.weapon, self.off_weapon) if arm]

    @property
    def free_hands(self) -> int:
        arm, conditions = self.held, self.status.conditions
        full = self.hands_for(arm) if arm and arm.row.style is not Style.UNARMED else 0
        main = not full and MAIN_ARM not in conditions
        off = full < 2 and OFF_ARM not in conditions and not (self.uses_shield or self.off_weapon)
        return main + off

    def carried(self) -> list[int]:
        """The index of each of its `arms` that has not been thrown."""
        return [index for index in range(len(self.arms)) if index not in self.status.thrown]

    def throw(self, arm: Arm) -> int | None:
        """Part with a thrown weapon, and give its index. The next one listed fills an empty main hand."""
        status, arms = self.status, self.arms
        if arm.row.needs_preparing:
            status.prepared = False
        # Tactics weigh a weapon that was picked up in the hands of a fresh fighter, who never had it.
        if arm.row.natural or not any(arm is each for each in arms):
            return None
        index = status.in_hand if arm is self.held else next(at for at in self.carried() if arms[at] is arm)
        status.thrown = tuple(sorted((*status.thrown, index)))
        if index == status.in_hand:
            status.in_hand = next(iter(self.carried()), len(arms))
        return index

    # Order

    @property
    def initiative(self) -> int:
        status = self.status
        bonus: int = self.figures[status.blow].initiative if status.blow else 0
        if self.changeable:
            bonus += self.change("initiative")
        return self.sheet.initiative + bonus + SURPRISE_INITIATIVE * ("surprised" in status.circumstances)

    def precedence(self, bonus: int = 0) -> tuple[bool, int, int]:
        """The lowest acts first: those who delay go last, and a tie in initiative goes to the higher Body."""
        return self.status.delayed, -self.initiative - bonus, -self.sheet.body


Table = engine.Table[Fighter, Scene, Switches]


def still_there(fighters: Iterable[Fighter]) -> list[Fighter]:
    """Those who are not `gone`."""
    return [each for each in fighters if not (each.band or each.status.out) or not each.gone]
