"""A fighter: what it is under, what is in each hand, and its place in the order."""

from typing import Any

from bladework import engine
from bladework.engine import Fight
from bladework.systems.dinky_dragons.circumstances import SURPRISE_INITIATIVE
from bladework.systems.dinky_dragons.equipment import Style
from bladework.systems.dinky_dragons.sheet import Arm, Sheet
from bladework.systems.dinky_dragons.situation import BARE_HANDS, Scene, Status
from bladework.systems.dinky_dragons.switches import Switches

TURN = "turn"
"""The clock of conditions that count their victim's own turns."""

BODY, MAIN_ARM, OFF_ARM, LEG = "entangled", "entangled-main-arm", "entangled-off-arm", "entangled-leg"


class Fighter(engine.Fighter[Sheet, Status]):
    def __init__(self, fight: Fight, index: int) -> None:
        super().__init__(fight, index)
        self.figures: dict[str, Any] = {name: each.figures for name, each in fight.maneuvers.items()}
        self.menu = tuple(name for name, figures in self.figures.items() if figures.offered(self.sheet))
        arms = self.sheet.weapons
        second = arms[1] if len(arms) > 1 and not self.sheet.has_shield else None
        self._second = second if second and second.close and second.row.hands == 1 else None
        # What tactics have worked out already.
        self.menace: float | None = None
        self.useful_harm: dict[object, float] = {}

    # Conditions

    @property
    def helpless(self) -> str | None:
        """Why the fighter can take no action at all."""
        if self.band:
            return "out of the fight"
        conditions = self.status.conditions
        return "unconscious" if "unconscious" in conditions else "entangled" if BODY in conditions else None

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

    def hands_for(self, arm: Arm) -> int:
        return 1 if arm.row.lance and self.has("mounted") else arm.row.hands

    @property
    def held(self) -> Arm | None:
        """What the main hand holds, usable or not."""
        arms, index = self.sheet.weapons, self.status.in_hand
        return arms[index] if 0 <= index < len(arms) else None

    @property
    def weapon(self) -> Arm | None:
        """The main hand's weapon, if it can be used."""
        arm, conditions = self.held, self.status.conditions
        if not arm or not conditions:
            return arm
        return None if MAIN_ARM in conditions or (OFF_ARM in conditions and self.hands_for(arm) == 2) else arm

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
        return not arm or self.hands_for(arm) == 1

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
        """The index of each of the sheet's weapons that has not been thrown."""
        return [index for index in range(len(self.sheet.weapons)) if index not in self.status.thrown]

    def throw(self, arm: Arm) -> None:
        """Part with a thrown weapon. If it was the main hand's, the next one listed takes its place."""
        status, arms = self.status, self.sheet.weapons
        index = status.in_hand if arm is self.held else next(at for at in self.carried() if arms[at] is arm)
        status.thrown = tuple(sorted((*status.thrown, index)))
        if arm.row.needs_preparing:
            status.prepared = False
        if index == status.in_hand:
            status.in_hand = next(iter(self.carried()), len(arms))

    # Order

    @property
    def initiative(self) -> int:
        status = self.status
        bonus: int = self.figures[status.blow].initiative if status.blow else 0
        return self.sheet.initiative + bonus + SURPRISE_INITIATIVE * ("surprised" in status.circumstances)

    def precedence(self, bonus: int = 0) -> tuple[bool, int, int]:
        """The lowest acts first: those who delay go last, and a tie in initiative goes to the higher Body."""
        return self.status.delayed, -self.initiative - bonus, -self.sheet.body


Table = engine.Table[Fighter, Scene, Switches]
