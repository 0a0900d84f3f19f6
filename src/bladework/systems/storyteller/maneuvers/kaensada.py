"""The attacks that only a student of Kaensada knows."""

from typing import Annotated, ClassVar

from bladework.engine import Assumed, about, line, spoken
from bladework.systems.storyteller import effects, events, pools
from bladework.systems.storyteller.fighter import KAENSADA, REACH, Fighter, Skill, Table, standing
from bladework.systems.storyteller.maneuvers.base import (
    Blow,
    ExtraDice,
    Recovery,
    UnarmedAttack,
    strength_damage,
)
from bladework.systems.storyteller.maneuvers.brawling import hold_bar
from bladework.systems.storyteller.maneuvers.melee import BREAKS
from bladework.systems.storyteller.rolls import leader
from bladework.systems.storyteller.sheet import Sheet
from bladework.systems.storyteller.situation import Effect, Hold
from bladework.systems.storyteller.topics import ARM, LEG


class KaensadaAttack(UnarmedAttack, frozen=True):
    counts_successes: ClassVar[bool] = True
    extra_dice: ExtraDice = 0

    def suits(self, sheet: Sheet) -> bool:
        return sheet.kaensada > 0

    def bar(self, who: Fighter) -> str | None:
        return super().bar(who) if who.sheet.kaensada else "needs at least 1 in Kaensada"

    def skill(self, who: Fighter) -> Skill:
        return KAENSADA

    def base_damage(self, who: Fighter, name: str) -> dict[str, int]:
        return strength_damage(who, name, self.extra_dice)


class Chokehold(KaensadaAttack, frozen=True):
    arms: ClassVar[int] = 2
    lunges: ClassVar[bool] = True
    escape_difficulty: Annotated[
        int, about("Difficulty for both when the victim struggles", low=2, high=10)
    ] = 6

    def target_bar(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        return hold_bar(target)

    def land(self, blow: Blow) -> None:
        strength = blow.target.sheet.strength
        if blow.net > strength:
            blow.inflict(Effect.CHOKED, blow.target.sheet.stamina)
        else:
            blow.table.tell(events.TooLittle(blow.target, events.CHOKE, strength, trait="Strength"))

    def keep_hold(self, table: Table, held: Fighter, hold: Hold) -> None:
        """The end of a round in the hold. Armor is no help."""
        squeeze = Blow(table, hold.maneuver, table.fighters[hold.holder], held, net=1)
        table.tell(events.Squeezed(held, squeeze.attacker))
        squeeze.wound(self.damage(squeeze), soak={"Stamina": held.sheet.stamina})
        hold.rounds -= 1
        if not hold.rounds:
            held.status.unconscious = True
            table.tell(events.PassesOut(held))

    def struggle(self, table: Table, held: Fighter, hold: Hold) -> None:
        difficulty = {spoken(hold.maneuver): self.escape_difficulty}
        throws = [
            pools.throw(table, each, "struggle", _muscle(each), difficulty, purpose=purpose)
            for each, purpose in (
                (held, "to break the hold"),
                (table.fighters[hold.holder], "to keep the hold"),
            )
        ]
        if table.together(throws, leader) > 0:
            effects.free(table, held)
        else:
            table.tell(events.StillHeld(held))


def _muscle(who: Fighter) -> Skill:
    return Skill("strength", "kaensada" if who.sheet.kaensada > who.sheet.brawl else "brawl")


class FlyingKick(KaensadaAttack, frozen=True):
    legs: ClassVar[bool] = True
    lunges: ClassVar[bool] = True
    counts_successes: ClassVar[bool] = False
    extra_dice: ExtraDice = 2
    run_up: Annotated[int, about("Feet of running space needed", low=0, high=30)] = 6

    def bar(self, who: Fighter) -> str | None:
        return super().bar(who) or ("cannot run while prone" if who.status.prone else None)

    def target_bar(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        if table.scene.trial:
            return None
        if line.gap(who, target) < self.run_up:
            return f"needs {self.run_up} feet of running space"
        engaged = self.run_up and any(line.gap(who, foe) <= REACH for foe in standing(table.foes(who)))
        return "cannot take a run while engaged" if engaged else None

    def set_stage(self, table: Table, who: Fighter, target: Fighter) -> None:
        table.tell(Assumed(who, f"a clear run of {self.run_up} feet"))

    def land(self, blow: Blow) -> None:
        strength = blow.target.sheet.strength
        if blow.wound_reaches(self.damage(blow), strength + 1, after_soak=False):
            blow.inflict(Effect.PRONE)
        elif not blow.target.status.prone:
            blow.table.tell(
                events.TooLittle(blow.target, events.FELL, strength, events.DAMAGE_SUCCESSES, "Strength")
            )


class JointBreak(KaensadaAttack, frozen=True):
    arms: ClassVar[int] = 1
    aims: ClassVar[tuple[str, ...]] = (ARM, LEG, "neck", "back")
    extra_dice: ExtraDice = 2
    successes_needed: Annotated[int, about("Successes that break the limb", low=1, high=20)] = 3

    def aim_bar(self, aim: str) -> str | None:
        return None if aim in BREAKS else "cannot break the neck or the back"

    def land(self, blow: Blow) -> None:
        by_damage = blow.table.rules.joint_break_counts == "damage"
        if by_damage:
            broken = blow.wound_reaches(self.damage(blow), self.successes_needed, after_soak=False)
        else:
            blow.wound(self.damage(blow))
            broken = blow.net >= self.successes_needed
        if broken:
            blow.inflict(BREAKS[blow.aim])
        else:
            unit = events.DAMAGE_SUCCESSES if by_damage else events.NET_SUCCESSES
            blow.table.tell(
                events.TooLittle(blow.target, events.BREAK[blow.aim], self.successes_needed, unit)
            )


class Toss(KaensadaAttack, frozen=True):
    """The Throw, under a name that is not taken by a throw of the dice."""

    arms: ClassVar[int] = 2
    lunges: ClassVar[bool] = True
    feet_per_success: Annotated[int, about("Feet thrown for each net success", low=1, high=30)] = 1

    def target_bar(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        return "the target is stapled in place" if target.status.stapled else None

    def land(self, blow: Blow) -> None:
        blow.wound(self.damage(blow))
        blow.inflict(Effect.THROWN, blow.net * self.feet_per_success)


class LegSweep(KaensadaAttack, frozen=True):
    legs: ClassVar[bool] = True
    recovery: Recovery = -2

    def land(self, blow: Blow) -> None:
        blow.wound(self.damage(blow))
        dexterity = blow.target.sheet.dexterity
        if blow.net > dexterity:
            blow.inflict(Effect.PRONE)
        elif not blow.target.status.prone:
            blow.table.tell(events.TooLittle(blow.target, events.FELL, dexterity, trait="Dexterity"))
