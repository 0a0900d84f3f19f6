"""The dodge, which helps only against attacks that come after the dodger's turn."""

from typing import Annotated

from bladework.engine import Assumed, ConditionRule, Kind, Maneuver, Wording, about
from bladework.systems.dinky_dragons import initiative
from bladework.systems.dinky_dragons.fighter import LEG, Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import CheckBonus, Defense
from bladework.systems.dinky_dragons.modifiers import room_to_dodge
from bladework.systems.dinky_dragons.rolls import skill_check
from bladework.systems.dinky_dragons.situation import Turn

TRIES_DODGE = Wording("{who} tries to dodge.", cost="the round's action")
TOO_LATE = Wording("The attack comes before {who}'s turn, too soon for a dodge.", cost=TRIES_DODGE.cost)
DODGES = Wording("{who} has {bonus:+} defense for the rest of the round.")


class Dodge(Defense, frozen=True):
    bonus: CheckBonus = 0
    defense: Annotated[int, about("Added to the Defense Rank by a success", low=-100, high=100)] = 3

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        return "a leg is entangled" if fighter.has(LEG) else None

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        table.tell(TRIES_DODGE(fighter))
        target = {"Body": fighter.sheet.body, "Combat": fighter.sheet.combat, "bonus": self.bonus}
        if skill_check(table, fighter, "dodge", target | room_to_dodge(fighter)):
            fighter.gain("dodging")
            fighter.status.dodge_bonus = self.defense
            fighter.status.dodge = name if table.maneuvers[name].powers else ""
            table.tell(DODGES(fighter, bonus=self.defense))
        initiative.end_turn(table, fighter)

    def adopt(self, table: Table, defender: Fighter, name: str, turn: Turn, order: list[int] | None) -> None:
        if defender.has("dodging"):
            return
        if order is not None:
            in_time = defender.index in order and turn.actor in order[order.index(defender.index) :]
        else:
            ours, theirs = defender.precedence(), table.fighters[turn.actor].precedence()
            in_time = ours <= theirs
            if ours == theirs:
                table.tell(Assumed(defender, "that the dodger wins the tie for initiative"))
        if in_time:
            self.perform(table, defender, name)
        else:
            table.tell(TOO_LATE(defender))


DODGE = Maneuver(
    "dodge",
    Dodge(),
    "Spend the turn on a check of Body and Combat, to be harder to hit for the rest of the round.",
    Kind.DEFENSE,
    rules="""
    Game: A dodge is a check of Body + Combat, for {defense:+} Defense Rank. It does nothing against attacks
        before your turn.
    Ruling: It takes the action even if it fails, counts as a skill check, and helps against missiles.
    """,
)


def _refit(table: Table, fighter: Fighter) -> None:
    fighter.status.dodge_bonus = fighter.figures[DODGE.name].defense * fighter.has("dodging")
    fighter.status.dodge = DODGE.name if fighter.has("dodging") and table.maneuvers[DODGE.name].powers else ""


DODGING = ConditionRule("dodging", "{dodge.defense:+} Defense Rank.", 1, ends="", begin=_refit, end=_refit)
