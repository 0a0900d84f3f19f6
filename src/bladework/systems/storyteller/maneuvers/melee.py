"""Attacks with a melee weapon."""

from typing import Annotated, ClassVar

from bladework.engine import Throw, about
from bladework.systems.storyteller import events, pools
from bladework.systems.storyteller.equipment import SWORD
from bladework.systems.storyteller.fighter import ATHLETICS, GRIP, INSIGHT, RUSE, Fighter, Skill, Table
from bladework.systems.storyteller.maneuvers.base import (
    Attack,
    Blow,
    Difficulty,
    ExtraDice,
    ExtraDifficulty,
    WeaponAttack,
    WoundingAttack,
)
from bladework.systems.storyteller.rolls import leader
from bladework.systems.storyteller.sheet import Sheet
from bladework.systems.storyteller.situation import Effect
from bladework.systems.storyteller.topics import ARM, HEAD, LEG, OTHER

BREAKS = {ARM: Effect.BROKEN_ARM, LEG: Effect.BROKEN_LEG}


class Strike(WoundingAttack, frozen=True):
    can_be_form: ClassVar[bool] = True


class Thrust(WoundingAttack, frozen=True):
    extra_dice: ExtraDice = 1
    sword_difficulty: Annotated[int, about("Added to a sword's difficulty", low=-8, high=8)] = -1

    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]:
        parts = super().base_difficulty(who, name)
        if who.wielded.figures.kind is SWORD:
            parts[name] += self.sword_difficulty
        return parts


class CalledShot(WoundingAttack, frozen=True):
    """The one attack that is the same with a blade or a bow."""

    aims: ClassVar[tuple[str, ...]] = (HEAD, ARM, LEG, OTHER)
    extra_difficulty: ExtraDifficulty = 2
    levels_to_break: Annotated[int, about("Levels, after soak, that break a limb", low=1, high=20)] = 3

    def suits(self, sheet: Sheet) -> bool:
        return bool(sheet.weapons)

    def weapon_bar(self, who: Fighter) -> str | None:
        return None if who.weapon else "needs a weapon in hand"

    def land(self, blow: Blow) -> None:
        dice = self.damage(blow)
        if blow.aim == HEAD:
            dice["to the head"] = blow.table.rules.head_shot_dice
        if blow.aim not in BREAKS:
            blow.wound(dice)
        elif blow.wound_reaches(dice, self.levels_to_break, after_soak=True):
            blow.inflict(BREAKS[blow.aim])
        else:
            blow.table.tell(
                events.TooLittle(blow.target, events.BREAK[blow.aim], self.levels_to_break, events.LEVELS)
            )


class Sweep(WoundingAttack, frozen=True):
    counts_successes: ClassVar[bool] = True
    extra_difficulty: ExtraDifficulty = 2
    footing_difficulty: Annotated[int, about("Difficulty of keeping one's feet", low=2, high=10)] = 7

    def land(self, blow: Blow) -> None:
        table, target = blow.table, blow.target
        if not target.status.prone:
            difficulty = {"difficulty": self.footing_difficulty}
            footing = pools.throw(table, target, "footing", ATHLETICS, difficulty, purpose="to stay standing")
            if pools.reaches(table, footing, blow.net):
                table.tell(events.Resists(target, blow.maneuver))
            else:
                blow.inflict(Effect.PRONE)
        blow.wound(self.damage(blow))


class Disarm(WeaponAttack, frozen=True):
    counts_successes: ClassVar[bool] = True
    extra_difficulty: ExtraDifficulty = 2
    successes_needed: Annotated[int, about("Net successes that must remain", low=1, high=20)] = 3

    def target_bar(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        return None if target.weapon else "the target holds no weapon"

    def land(self, blow: Blow) -> None:
        table, target = blow.table, blow.target
        weapon = target.wielded
        difficulty = {weapon.name: weapon.figures.difficulty}
        grip = pools.throw(table, target, "grip", GRIP, difficulty, purpose="to resist being disarmed")
        if pools.reaches(table, grip, blow.net - self.successes_needed + 1):
            table.tell(events.TooLittle(target, events.DISARM, self.successes_needed))
        else:
            blow.inflict(Effect.DISARMED)


class Feint(Attack, frozen=True):
    """Declared, and met, as a Strike."""

    armed: ClassVar[bool] = True
    can_be_form: ClassVar[bool] = True
    difficulty: Difficulty = 6
    insight_difficulty: Annotated[int, about("Difficulty of seeing through it", low=2, high=10)] = 6

    def suits(self, sheet: Sheet) -> bool:
        return Strike().suits(sheet)

    def bar(self, who: Fighter) -> str | None:
        return Strike().bar(who)

    def skill(self, who: Fighter) -> Skill:
        return RUSE

    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]:
        return {name: self.difficulty}

    def base_damage(self, who: Fighter, name: str) -> dict[str, int]:
        return {}

    def base_recovery(self, who: Fighter) -> int:
        return Strike().base_recovery(who)

    def tricks(self, table: Table, ruse: Throw, target: Fighter) -> bool:
        difficulty = {"difficulty": self.insight_difficulty}
        insight = pools.throw(table, target, "insight", INSIGHT, difficulty, purpose="to see through a feint")
        return table.together([ruse, insight], leader) > 0


def seems(table: Table, maneuver: str) -> str:
    """The maneuver that opponents take this one for."""
    return (
        table.fight.system.basic_attack if isinstance(table.maneuvers[maneuver].figures, Feint) else maneuver
    )
