"""Bleeder: overreach for a wound that goes on bleeding."""

from typing import Annotated, ClassVar

from bladework.engine import Maneuver, Topic, about, deal, spoken, total
from bladework.systems.flare import effects
from bladework.systems.flare.equipment import Wounds
from bladework.systems.flare.fighter import Fighter, Table, can_retaliate
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import Aim, StrikeChance, parties
from bladework.systems.flare.maneuvers.attack import Attack, Declares, free_attack
from bladework.systems.flare.rolls import D100, Chance, Grade
from bladework.systems.flare.sheet import Arm
from bladework.systems.flare.situation import Slot, Turn

WHICH = Topic("attack", "Which of {who}'s attacks is it, in order of initiative?")


class Bleeder(Attack, frozen=True):
    once_a_round: ClassVar[bool] = True

    strike_chance: StrikeChance = 0
    bleeding: Annotated[int, about("Hit points that the wound costs each round", low=0, high=100)] = 1
    free_attack_chance: Annotated[int, about("The target's chance of a free attack", low=0, high=100)] = 25
    per_rank: Annotated[int, about("Added to that for each rank by which the target is better")] = 3

    def bar_weapon(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        return None if weapon.wounds is Wounds.SLASH else "needs a slashing weapon"

    def bar_target(self, table: Table, fighter: Fighter, target: Fighter, aim: Aim) -> str | None:
        return "the target does not bleed" if target.sheet.bloodless else None

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        table, attacker, weapon = blow.table, blow.attacker, blow.weapon
        attacks = len(attacker.plan.slots) + len(attacker.strikes_left(weapon))
        place = table.choose(attacker, WHICH, range(1, attacks + 1))
        attacker.book([Slot(turn, place=place)], weapon, 1)
        table.tell(Declares(attacker, turn.maneuver, blow.target, weapon.name, note=f", as attack {place}"))
        return False

    def resolve(self, blow: Blow, turn: Turn) -> None:
        table, attacker, target = blow.table, blow.attacker, blow.target
        grade = blow.roll({spoken(turn.maneuver): self.strike_chance})
        if grade is not Grade.MISS:
            roll, bonus, protection = blow.damage(grade)
            damage = table.roll(attacker, "damage", roll, target, bonus=bonus, protection=protection)
            if deal(table, target, damage, blow.weapon.types, blow.weapon.nonlethal):
                effects.bleed(table, target, self.bleeding)
            blow.injure(grade)
        opening = Turn(target.index, turn.maneuver, attacker.index, option=blow.weapon.rank, follows=True)
        table.scene.following.append(opening)

    def opening(self, answer: Arm, rank: int) -> dict[str, int]:
        """The chance of a free attack with this weapon, on one who has slashed with that rank."""
        return {"chance": self.free_attack_chance, "rank": self.per_rank * max(0, answer.rank - rank)}

    def follow_up(self, table: Table, turn: Turn) -> None:
        """The target, if it can still act, may get a free attack."""
        defender, attacker = parties(table, turn)
        weapon = defender.melee_weapon()
        if not weapon or not can_retaliate(defender) or attacker.status.out:
            return
        chance = self.opening(weapon, turn.option)
        roll = Chance(D100, total(chance), "an opening", "no opening")
        if table.roll(defender, "chance of a free attack", roll, attacker, chance=chance):
            free_attack(table, defender, attacker)


BLEEDER = Maneuver(
    "bleeder",
    Bleeder(),
    "Slash for a wound that bleeds each round, and risk a free attack.",
    rules="""
    Game: It needs a slashing weapon and is made once a round. If it does damage, the wound bleeds {bleeding}
        a round.
    Game: The target has a {free_attack_chance}% chance of a free attack, and {per_rank} more for each rank by
        which it is the better.
    Ruling: The free attack is rolled for, hit or miss, if the target can still act. Lower rank does not
        lessen its chance.
    Ruling: That is its whole price: defense is not lowered. It cannot be tried on the bloodless.
    Ruling (bleeding_stacks): Wounds add up, ignore protection, and bleed until they are bound.
    """,
)
