"""The parry, which is taken up out of turn once an attack has hit, and standing ready for one."""

from typing import Annotated

from bladework.engine import NONE, Asks, Kind, Maneuver, Topic, Wording, about, spoken
from bladework.systems.dinky_dragons import initiative
from bladework.systems.dinky_dragons.equipment import Style
from bladework.systems.dinky_dragons.events import PLAN_LOST
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Action, CheckBonus, Defense
from bladework.systems.dinky_dragons.modifiers import STUNNED_SKILL
from bladework.systems.dinky_dragons.rolls import skill_check
from bladework.systems.dinky_dragons.sheet import Arm, Sheet
from bladework.systems.dinky_dragons.situation import Parrying, Turn

DEFENSE = Topic("defense", "{against} hits. Does {who} give up this round's action to parry?", Asks.DEFENSE)

TRIES_PARRY = Wording("{who} gives up this round's action to parry.", cost="the round's action")
PARRIED = Wording("{who} deflects the attack with the {weapon}.")
STANDS_READY = Wording("{who} stands ready to parry.")


class Parry(Defense, frozen=True):
    bonus: CheckBonus = 0
    size_ratio: Annotated[int, about("Meets weapons up to this many times its size", low=1, high=100)] = 2

    def offered(self, sheet: Sheet) -> bool:
        return False

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        return None if _parrying_weapons(fighter) else "needs a melee weapon in hand"

    def bar_against(self, table: Table, defender: Fighter, attack: Arm) -> str | None:
        if not attack.close:
            return "only a melee attack can be parried"
        if reason := super().bar_against(table, defender, attack):
            return reason
        return None if self.weapon(defender, attack) else f"no weapon large enough for the {attack.name}"

    def adopt(self, table: Table, defender: Fighter, name: str, turn: Turn, order: list[int] | None) -> None:
        turn.defense, defender.status.ready = name, True

    def weapon(self, defender: Fighter, attack: Arm) -> Arm | None:
        """The better of the defender's weapons that are large enough."""
        least = attack.row.size / self.size_ratio
        large = [arm for arm in _parrying_weapons(defender) if arm.row.size >= least]
        return max(large, key=lambda arm: arm.row.attack_value, default=None)

    def target(self, defender: Fighter, arm: Arm) -> dict[str, int]:
        return {arm.name: arm.row.attack_value, "Combat": defender.sheet.combat, "bonus": self.bonus}

    def deflects(self, table: Table, defender: Fighter, attack: Arm, stunned: bool) -> bool:
        arm = self.weapon(defender, attack)
        hindrance = {"stunned": STUNNED_SKILL} if stunned else {}
        if not arm or not skill_check(table, defender, "parry", self.target(defender, arm) | hindrance):
            return False
        table.tell(PARRIED(defender, weapon=arm.name))
        return True


PARRY = Maneuver(
    "parry",
    Parry(),
    "When hit before you have acted, give up the round's action to try to deflect that foe's melee attacks.",
    Kind.DEFENSE,
    rules="""
    Game: A parry is a check of the weapon's Attack Value + Combat, and is the round's action.
    Game: It needs a melee weapon, and the attacker's can be at most {size_ratio} times its size.
    Ruling: It is chosen after a hit, by one who has not yet acted. A declared Blow is lost.
    Ruling (parry_covers): Once taken up, it is rolled against each of that foe's hits this round.
    Ruling: It counts as a skill check and uses the better weapon in hand. It meets criticals and tackles, but
        not missiles. Hands and shields cannot parry, and unarmed attacks have size 1.
    """,
)


class StandReady(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter) -> str | None:
        name = next(filter(fighter.considers, fighter.maneuvers_of(Parry)), None)
        return fighter.figures[name].bar(table, fighter) if name else "does not parry"

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        table.tell(STANDS_READY(fighter))
        initiative.keep_action(table, fighter)


STAND_READY = Maneuver(
    "stand-ready",
    StandReady(),
    "Do nothing, and keep the action for a parry.",
    Kind.ROUTINE,
    rules="Ruling: A fighter may let its turn pass, and so still have its action for a parry.",
)


def _parrying_weapons(fighter: Fighter) -> list[Arm]:
    return [arm for arm in fighter.weapons_in_hand if arm.row.style is Style.MELEE]


def meet_hit(table: Table, turn: Turn, defender: Fighter, attack: Arm, damage: int) -> tuple[str, bool]:
    """Give the defender its chance against a hit. Gives the parry made, if any, and whether it worked."""
    if not attack.close or defender.helpless:
        return "", False
    status = table.fighters[turn.actor].status
    for each in status.parried_by:
        if each.defender == defender.index and table.rules.parry_covers == "each-attack":
            return each.maneuver, defender.figures[each.maneuver].deflects(
                table, defender, attack, each.stunned
            )
    if not initiative.has_action(table, defender):
        return "", False
    name = _choose_parry(table, turn, defender, attack, damage)
    if name == NONE:
        return "", False
    stunned = defender.has("stunned")
    status.parried_by += (Parrying(defender.index, name, stunned),)
    table.tell(TRIES_PARRY(defender))
    if (plan := defender.status.plan) and (defender.status.blow or plan in defender.powers):
        table.tell(PLAN_LOST(defender, plan=spoken(plan), reason="the parry takes its place"))
    deflected: bool = defender.figures[name].deflects(table, defender, attack, stunned)
    initiative.end_turn(table, defender)
    return name, deflected


def _choose_parry(table: Table, turn: Turn, defender: Fighter, attack: Arm, damage: int) -> str:
    def bar(name: str) -> str | None:
        return None if name == NONE else defender.figures[name].bar_against(table, defender, attack)

    if turn.defense:
        return NONE if bar(turn.defense) else turn.defense
    options, attacker = (NONE, *defender.maneuvers_of(Parry)), table.fighters[turn.actor]
    return table.choose(defender, DEFENSE, options, bar, against=attacker, about=(attacker, attack, damage))
