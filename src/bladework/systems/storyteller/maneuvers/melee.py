"""The Thrust, the Called Shot, the Sweep and the Disarm."""

from typing import Annotated, ClassVar

from bladework.engine import Maneuver, about
from bladework.systems.storyteller import modifiers
from bladework.systems.storyteller.equipment import SWORD
from bladework.systems.storyteller.fighter import ATHLETICS, GRIP, Fighter, Table
from bladework.systems.storyteller.injury import Blow
from bladework.systems.storyteller.maneuvers.action import ExtraDice, ExtraDifficulty
from bladework.systems.storyteller.maneuvers.attack import WeaponAttack, WoundingAttack
from bladework.systems.storyteller.sheet import Sheet

HEAD, ARM, LEG, WEAPON, OTHER = "head", "arm", "leg", "weapon", "other"
NO_WEAPON = "the target holds no weapon"


class Thrust(WoundingAttack, frozen=True):
    fencing: ClassVar[bool] = True
    extra_dice: ExtraDice = 1
    sword_difficulty: Annotated[int, about("Added to a sword's difficulty", low=-8, high=8)] = -1

    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]:
        parts = super().base_difficulty(who, name)
        if who.wielded.row.kind is SWORD:
            parts[name] += self.sword_difficulty
        return parts


THRUST = Maneuver(
    "thrust",
    Thrust(),
    "A straight lunge that deals more damage, and is easier with a sword.",
    rules="""
    Game: Damage dice are at {extra_dice:+}, and a sword's difficulty at {sword_difficulty:+}.
    Ruling: Every thrust adds to its damage, and only the three swords gain the easier roll. As written it is
        never worse than a Strike, outside Sword Forms. It cannot also be a called shot.
    """,
)


class CalledShot(WoundingAttack, frozen=True):
    """The one attack that is the same with a blade or a bow."""

    aims: ClassVar[tuple[str, ...]] = (HEAD, ARM, LEG, WEAPON, OTHER)
    extra_difficulty: ExtraDifficulty = 2
    levels_to_break: Annotated[int, about("Levels, after soak, that break a limb", low=1, high=20)] = 3

    def suits(self, sheet: Sheet) -> bool:
        return bool(sheet.weapons)

    def bar_weapon(self, who: Fighter) -> str | None:
        return None if who.weapon else "needs a weapon in hand"

    def bar_aim(self, target: Fighter, aim: str) -> str | None:
        return NO_WEAPON if aim == WEAPON and not target.can_be_disarmed else None

    def mark(self, aim: str) -> str:
        return "a small mark" if aim == OTHER else super().mark(aim)

    def counts(self, who: Fighter, aim: str = "") -> bool:
        return aim == WEAPON or super().counts(who)

    def base_damage(self, blow: Blow) -> dict[str, int]:
        return {} if blow.aim == WEAPON else super().base_damage(blow)

    def land(self, blow: Blow) -> None:
        if blow.aim == WEAPON:
            blow.table.maneuvers[DISARM.name].figures.land(blow)
            return
        dice = self.damage(blow)
        if blow.aim == HEAD:
            dice["to the head"] = blow.table.rules.head_shot_dice
        if blow.aim not in (ARM, LEG):
            blow.wound(dice)
        elif blow.wound_reaches(dice, self.levels_to_break, after_soak=True):
            blow.inflict(f"broken-{blow.aim}")
        else:
            blow.falls_short(f"break {{who}}'s {blow.aim}", f"{self.levels_to_break} or more health levels")


CALLED_SHOT = Maneuver(
    "called-shot",
    CalledShot(),
    "A harder strike or shot: at the head for more damage, at a limb to break it, or at the foe's weapon.",
    rules="""
    Game: A strike or shot at one mark, such as the foe's weapon or a part of its body, is made at
        {extra_difficulty:+} difficulty.
    Ruling (head_shot_dice): A hit to the head adds {rules.head_shot_dice} damage dice.
    Ruling: A limb breaks if the one hit takes {levels_to_break} levels. Any other mark is only told.
    Ruling: A hit on the weapon wounds nobody, and is settled as a Disarm is, even from a bow: the weapon
        falls if {disarm.successes_needed} net successes remain after the foe's Strength + Melee.
    """,
)


class Sweep(WoundingAttack, frozen=True):
    counts_successes: ClassVar[bool] = True
    extra_difficulty: ExtraDifficulty = 2
    footing_difficulty: Annotated[int, about("Difficulty of keeping one's feet", low=2, high=10)] = 7

    def land(self, blow: Blow) -> None:
        table, target = blow.table, blow.target
        if not target.has("prone"):
            difficulty, purpose = {"difficulty": self.footing_difficulty}, "to stay standing"
            footing = modifiers.throw(table, target, "footing", ATHLETICS, difficulty, purpose=purpose)
            if modifiers.reaches(table, footing, blow.net):
                blow.resisted()
            else:
                blow.inflict("prone")
        blow.wound(self.damage(blow))


SWEEP = Maneuver(
    "sweep",
    Sweep(),
    "A cut at the legs. The target falls unless Dexterity + Athletics matches the net successes.",
    rules="""
    Game: It is at {extra_difficulty:+} difficulty. The target rolls to keep its feet at {footing_difficulty}.
    Ruling: The defense comes first. A sweep that hits deals the weapon's damage, whether or not the target
        falls.
    """,
)


class Disarm(WeaponAttack, frozen=True):
    counts_successes: ClassVar[bool] = True
    extra_difficulty: ExtraDifficulty = 2
    successes_needed: Annotated[int, about("Net successes that must remain", low=1, high=20)] = 3

    def bar_target(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        return None if target.can_be_disarmed else NO_WEAPON

    def land(self, blow: Blow) -> None:
        table, target = blow.table, blow.target
        difficulty = {target.wielded.name: target.wielded.row.difficulty}
        grip = modifiers.throw(table, target, "grip", GRIP, difficulty, purpose="to resist being disarmed")
        if modifiers.reaches(table, grip, blow.net - self.successes_needed + 1):
            blow.falls_short("disarm {who}", f"{self.successes_needed} or more net successes")
        else:
            blow.inflict("disarmed")


DISARM = Maneuver(
    "disarm",
    Disarm(),
    "A blow at the foe's weapon, resisted with Strength + Melee. It deals no damage.",
    rules="""
    Game: It is at {extra_difficulty:+} difficulty, and the foe resists at its own weapon's. The weapon falls
        to {successes_needed} net successes.
    Ruling: It deals no damage, and can be defended against as any attack can. The target's resistance then
        cancels more successes, and nothing carries over to a later try.
    Ruling: On a map the weapon flies 10 feet, in a direction drawn by lot.
    """,
)
