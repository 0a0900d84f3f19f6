"""A fighter: what it holds, what it is under, and whether it can still fight."""

from bladework import engine
from bladework.engine import Fight
from bladework.systems.trollslayers.circumstances import COVERS, FLAGS
from bladework.systems.trollslayers.equipment import REACH
from bladework.systems.trollslayers.sheet import Arm, Sheet
from bladework.systems.trollslayers.situation import Scene, Status
from bladework.systems.trollslayers.switches import Switches

HALE, FAILING, DEAD = range(3)
"""The wound bands: above no Health, at or below it, and at or below minus END."""

CRAWL = 5
POSTURES = ("crouching", "kneeling", "crawling", "prone")
HOLDS = ("entangled", "pinned")


class Fighter(engine.Fighter[Sheet, Status]):
    def __init__(self, fight: Fight, index: int) -> None:
        super().__init__(fight, index)
        self._arms = self.sheet.weapons or (self.sheet.fist,)
        self._partners = [self._partner(main) for main in self._arms]
        self.menu = self.offered
        names = [arm.name for arm in self.sheet.weapons]
        self.routine_places = tuple(map(names.index, self.routine))

    def _partner(self, main: Arm) -> Arm | None:
        """What the off hand holds while the main hand holds this."""
        held = [arm for arm in self.sheet.weapons if not arm.traits.natural]
        pairable = [arm for arm in held if arm.row.hands == 1 and not arm.row.range]
        if self.sheet.shield is not None or self.routine or main not in pairable:
            return None
        pairable.remove(main)
        return next((arm for arm in pairable if not arm.stowed), None)

    # Circumstances and conditions

    @property
    def flags(self) -> tuple[str, ...]:
        status = self.status
        return (*status.circumstances, *status.conditions) if status.conditions else status.circumstances

    def which(self, flags: tuple[str, ...]) -> str:
        """The last of these that the fighter is under, if any."""
        status = self.status
        if status.conditions or status.circumstances:
            for flag in reversed(flags):
                if flag in status.conditions or flag in status.circumstances:
                    return flag
        return ""

    def unflag(self, *circumstances: str) -> None:
        status = self.status
        status.circumstances = tuple(each for each in status.circumstances if each not in circumstances)

    @property
    def hampered(self) -> str:
        """What keeps both its hands busy."""
        return self.which(("climbing", "pinned"))

    # Hands

    @property
    def armed(self) -> bool:
        sheathed = "sheathed" in self.status.circumstances
        return self.weapon.traits.natural if sheathed else bool(self.sheet.weapons)

    @property
    def weapon(self) -> Arm:
        arm = self._arms[self.status.in_hand]
        return self.sheet.fist if "sheathed" in self.status.circumstances and not arm.traits.natural else arm

    @property
    def off_weapon(self) -> Arm | None:
        partner = self._partners[self.status.in_hand]
        return partner if partner and self.armed and not self.has("off-hand") else None

    @property
    def shield(self) -> int | None:
        """The DEF of a shield that is on the arm. A two-handed weapon leaves it slung."""
        return self.sheet.shield if self.weapon.row.hands == 1 else None

    @property
    def reach(self) -> int:
        return self.weapon.row.range or REACH

    @property
    def unloaded(self) -> bool:
        return self.status.in_hand in self.status.unloaded and self.armed

    def spare_weapons(self) -> list[int]:
        """Those that could be taken in the main hand."""
        gone = {*self.status.thrown, *([self.status.in_hand] if self.armed else [])}
        return [place for place in range(len(self.sheet.weapons)) if place not in gone]

    # Body

    @property
    def pace(self) -> int:
        """The feet that it can move this round without running."""
        if not self.status.conditions:
            return self.sheet.move
        posture = self.which(POSTURES)
        if posture in ("kneeling", "prone") or self.which(HOLDS) or self.has("climbing"):
            return 0
        move = max(0, self.sheet.move + self.change("speed"))
        return {"crawling": min(CRAWL, move), "crouching": move // 2}.get(posture, move)

    @property
    def cover(self) -> int:
        return FLAGS[cover].missile_defense if (cover := self.which(COVERS)) else 0

    def height(self, in_melee: bool) -> int:
        flags = self.status.circumstances
        if not (flags or self.fight.map):
            return self.sheet.elevation
        ground = self.sheet.elevation + (("above" in flags) - ("below" in flags) or self.ground.height(self))
        return ground + (in_melee and "mounted" in flags)


Table = engine.Table[Fighter, Scene, Switches]
