"""What all actions, attacks and defenses have in common. A maneuver's figures are a subclass's fields."""

from abc import abstractmethod
from typing import Annotated, ClassVar

from msgspec import Struct

from bladework.engine import Sum, Throw, about, spoken
from bladework.systems.storyteller import effects, pools
from bladework.systems.storyteller.equipment import BOW, CROSSBOW
from bladework.systems.storyteller.fighter import (
    ARCHERY,
    ATHLETICS,
    MELEE,
    REACH,
    YARD,
    Fighter,
    Skill,
    Table,
)
from bladework.systems.storyteller.rolls import HarmReaching
from bladework.systems.storyteller.sheet import Sheet
from bladework.systems.storyteller.situation import Effect, Outcome

Difficulty = Annotated[int, about("Difficulty", low=2, high=10)]
ExtraDifficulty = Annotated[int, about("Added to the weapon's difficulty", low=-8, high=8)]
ExtraDice = Annotated[int, about("Damage dice added", low=-10, high=10)]
Recovery = Annotated[int, about("Recovery in segments; 0 if no attack can follow", low=-10, high=0)]


class Blow(Struct):
    """An attack that has reached its target."""

    table: Table
    maneuver: str
    attacker: Fighter
    target: Fighter
    net: int
    """Its successes, less the defense's."""
    aim: str = ""

    def inflict(self, effect: Effect, amount: int = 0) -> None:
        outcome = Outcome(effect, self.target.index, self.attacker.index, self.maneuver, amount)
        self.table.scene.outcomes.append(outcome)

    def wound(self, dice: Sum, soak: Sum | None = None) -> None:
        table, roll = self.table, pools.levels(self.table, dice)
        effects.mark_struck(table, self.target)
        table.wound(self.target, self.attacker, "damage", roll, self._soak(soak), 0, dice=dice)

    def wound_reaches(self, dice: Sum, needed: int, *, after_soak: bool) -> bool:
        """Wound the target, and say whether the damage came to `needed`."""
        table = self.table
        damage = Throw(self.attacker, "damage", pools.levels(table, dice), {"dice": dice}, self.target)
        levels, reached = table.together([damage, self._soak()], HarmReaching(needed, after_soak))
        effects.mark_struck(table, self.target)
        table.harm(self.target, levels)
        return reached

    def _soak(self, dice: Sum | None = None) -> Throw:
        dice = dice or self.target.sheet.soak
        return Throw(
            self.target, "soak", pools.levels(self.table, dice), {"dice": dice}, purpose="against the damage"
        )


class Action(Struct, frozen=True):
    """Something that a fighter declares."""

    remedy: ClassVar[bool] = False
    """Offered only to a fighter who is prone, stapled, in a hold or in a bind."""

    def suits(self, sheet: Sheet) -> bool:
        """Whether it belongs on this fighter's menu at all."""
        return True

    def bar(self, who: Fighter) -> str | None:
        """Why the fighter cannot do it now. This is asked on declaring, and again on acting."""
        return None


class Attack(Action, frozen=True):
    armed: ClassVar[bool] = False
    counts_successes: ClassVar[bool] = False
    """Whether the number of net successes matters, beyond hit or miss."""
    targets: ClassVar[int] = 1
    aims: ClassVar[tuple[str, ...]] = ()
    can_be_form: ClassVar[bool] = False

    @abstractmethod
    def skill(self, who: Fighter) -> Skill: ...

    @abstractmethod
    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]: ...

    @abstractmethod
    def base_damage(self, who: Fighter, name: str) -> dict[str, int]:
        """The dice that any hit deals; none if it does not wound."""

    @abstractmethod
    def base_recovery(self, who: Fighter) -> int: ...

    def is_missile(self, who: Fighter) -> bool:
        return False

    def is_arrow(self, who: Fighter) -> bool:
        return self.armed and who.wielded.shoots

    def counts(self, who: Fighter) -> bool:
        """Whether more successes do more, as the game is written."""
        return self.counts_successes or self.is_arrow(who)

    def reach(self, who: Fighter) -> int:
        return REACH

    def target_bar(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        return None

    def aim_bar(self, aim: str) -> str | None:
        return None

    def set_stage(self, table: Table, who: Fighter, target: Fighter) -> None:
        """In a lone attempt, arrange whatever the maneuver takes for granted."""

    def damage(self, blow: Blow) -> dict[str, int]:
        dice = self.base_damage(blow.attacker, spoken(blow.maneuver))
        arrow = self.is_arrow(blow.attacker)
        if blow.net > 1 and (arrow or blow.table.rules.spare_successes_add_damage == "all"):
            dice["spare successes"] = blow.net - 1
        return dice

    def land(self, blow: Blow) -> None:
        blow.wound(self.damage(blow))


class WeaponAttack(Attack, frozen=True):
    """Made with the weapon in hand, at that weapon's difficulty."""

    armed: ClassVar[bool] = True
    extra_difficulty: ExtraDifficulty = 0

    def suits(self, sheet: Sheet) -> bool:
        return any(weapon.melee for weapon in sheet.weapons)

    def weapon_bar(self, who: Fighter) -> str | None:
        return None if who.melee_armed else "needs a melee weapon in hand"

    def bar(self, who: Fighter) -> str | None:
        if reason := self.weapon_bar(who):
            return reason
        if who.status.unloaded and who.wielded.figures.kind is CROSSBOW:
            return "the crossbow is not loaded"
        return "the weapon is caught in a bind" if who.status.binding else None

    def skill(self, who: Fighter) -> Skill:
        weapon = who.wielded
        return MELEE if weapon.melee else ARCHERY if weapon.shoots else ATHLETICS

    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]:
        weapon = who.wielded
        return {weapon.name: weapon.figures.difficulty, name: self.extra_difficulty}

    def base_damage(self, who: Fighter, name: str) -> dict[str, int]:
        return {}

    def base_recovery(self, who: Fighter) -> int:
        weapon = who.wielded.figures
        ready = weapon.kind is BOW and who.status.arrows_set_out
        return weapon.ready_recovery if ready and weapon.ready_recovery else weapon.recovery

    def is_missile(self, who: Fighter) -> bool:
        return who.missile_armed

    def reach(self, who: Fighter) -> int:
        return max(REACH, 2 * YARD * who.wielded.figures.range) if self.is_missile(who) else REACH


class WoundingAttack(WeaponAttack, frozen=True):
    extra_dice: ExtraDice = 0

    def base_damage(self, who: Fighter, name: str) -> dict[str, int]:
        return {**who.wielded.damage, name: self.extra_dice}


class UnarmedAttack(Attack, frozen=True):
    arms: ClassVar[int] = 0
    """How many it needs."""
    legs: ClassVar[bool] = False
    lunges: ClassVar[bool] = False
    """Whether it takes the whole body, which a rooted fighter cannot give."""

    difficulty: Difficulty = 7
    recovery: Recovery = 0

    def bar(self, who: Fighter) -> str | None:
        if who.free_arms < self.arms:
            return "needs a free hand" if self.arms == 1 else "needs both arms"
        if self.legs and who.status.broken_leg:
            return "a leg is broken"
        return "cannot move" if self.lunges and who.rooted else None

    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]:
        return {name: self.difficulty}

    def base_recovery(self, who: Fighter) -> int:
        return self.recovery


def strength_damage(who: Fighter, name: str, extra_dice: int) -> dict[str, int]:
    return {"Strength": who.sheet.strength, name: extra_dice}
