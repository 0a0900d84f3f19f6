"""The plain attack."""

from typing import Annotated, ClassVar

from bladework.engine import Maneuver, Notation, about, dice, spoken
from bladework.systems.flare.fighter import Fighter, Table, standing_foes
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import Aim, Defense, StrikeChance, book_each, expose, parties
from bladework.systems.flare.maneuvers.attack import WEAPON, Attack, Declares, free_attack, named
from bladework.systems.flare.rolls import HITS
from bladework.systems.flare.sheet import Arm
from bladework.systems.flare.situation import Turn


class Strike(Attack, frozen=True):
    """Every attack that is left, with the main weapon or the routine, at one foe."""

    verb: ClassVar[str] = "strikes at"
    melee_only: ClassVar[bool] = False
    any_target: ClassVar[bool] = True

    strike_chance: StrikeChance = 0
    damage: Annotated[Notation, about("Added to the damage")] = "0"
    defense: Defense = 0

    def ask_weapon(self, table: Table, fighter: Fighter, suited: dict[str, Arm]) -> str:
        return next(iter(suited))

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        table, attacker, weapon = blow.table, blow.attacker, blow.weapon
        if attacker.routine and not aim.target:
            book_each(attacker, turn, weapon, strikes := _of_the_routine(blow))
            count, weapons = len(strikes), ", ".join(each.name for each in strikes)
        else:
            count, weapons = 1 if aim.target else attacker.attacks_left(weapon), weapon.name
            attacker.book_alike(turn, count)
        if table.listening:
            table.tell(Declares(attacker, turn.maneuver, blow.target, weapons, count))
        if self.defense:
            expose(table, attacker, turn.maneuver, self.defense)
        return True

    def resolve(self, blow: Blow, turn: Turn) -> None:
        grade = blow.roll({spoken(turn.maneuver): self.strike_chance} if self.strike_chance else {})
        if grade in HITS:
            blow.wound(grade, dice(self.damage), turn.maneuver)

    def follow_up(self, table: Table, turn: Turn) -> None:
        free_attack(table, *parties(table, turn))


def _of_the_routine(blow: Blow) -> list[Arm]:
    """The weapon of each attack that is left and will reach the target."""
    attacker, reaches = blow.attacker, blow.table.ground.reaches
    stride, ready = attacker.status.stride, attacker.ready()
    left = [each for each in attacker.strikes_left(blow.weapon) if each in ready]
    return [each for each in left if reaches(attacker, stride, each.reach, blow.target)] or [blow.weapon]


STRIKE = Maneuver(
    "strike",
    Strike(),
    "Attack one foe with the main weapon, using every attack that is left.",
    rules="""
    Game: An attack whose target is down may turn to another.
    Ruling: An attack that can no longer be made as declared becomes a plain strike with what is at hand.
    Ruling: The critical and grievous bands round halves up. 96 to 100 always misses.
    Stand-in (critical_damage): A critical hit ignores protection, and is not doubled.
    Stand-in: Melee attacks on the prone gain 20, and missiles lose 10.
    Ruling (defense_floor): Changes to defense add up, and can take it below 0.
    Ruling: Each attack carries at most one maneuver.
    Ruling: A free attack is one plain melee strike, just after its cause. The prone get none.
    """,
)


class SingleStrike(Strike, frozen=True):
    """One attack, so that a round can be shared between weapons or foes."""

    def bar_plan(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        foes = len(standing_foes(table, fighter))
        if len(named(fighter.ready())) > 1 or (foes > 1 and fighter.attacks_left(weapon) > 1):
            return None
        return "has no second weapon, and no second attack for another foe"

    def ask_weapon(self, table: Table, fighter: Fighter, suited: dict[str, Arm]) -> str:
        return table.choose(fighter, WEAPON, list(suited), about=suited)

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        super().plan(blow, turn, Aim(blow.target))
        return False


SINGLE_STRIKE = Maneuver(
    "single-strike", SingleStrike(), "Make one attack with either weapon, then declare the rest."
)
