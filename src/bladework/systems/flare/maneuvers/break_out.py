"""Breaking out from under an Overwhelm."""

from typing import Annotated, ClassVar

from bladework.engine import Assumed, Kind, Maneuver, Wording, about, listed
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.maneuvers.action import Action, Aim
from bladework.systems.flare.maneuvers.overwhelm import bury, holders
from bladework.systems.flare.rolls import multiple, resist
from bladework.systems.flare.sheet import REACH
from bladework.systems.flare.situation import Slot, Surface, Turn

WILL_BREAK_OUT = Wording("{who} will try to break out of the pile.", cost="the whole round")
BREAKS_OUT = Wording("{who} breaks out of the pile.", effect="freed")


class BreakOut(Action, frozen=True):
    takes_other_foes: ClassVar[bool] = True
    multiplier: Annotated[int, about("Times strength and dexterity, to break out", low=0)] = 2
    per_attacker: Annotated[int, about("Added to that for each attacker who holds on")] = -5

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        pile = fighter.status.pile
        return fighter.bar_whole_round() if pile and pile.closed else "is not overwhelmed"

    def assume(self, table: Table, name: str, fighter: Fighter, target: Fighter, aim: Aim) -> None:
        mob = [target, *aim.other_foes]
        if (
            not fighter.status.pile
            and len(mob) > 1
            and not (table.mapped and fighter.within(REACH, mob) != mob)
        ):
            bury(table, fighter, mob)
            table.tell(Assumed(fighter, f"that {listed(mob)} have overwhelmed {fighter}", tuple(mob)))

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        fighter.book([Slot(Turn(fighter.index, name))])
        table.tell(WILL_BREAK_OUT(fighter))
        return True

    def chance(self, table: Table, fighter: Fighter) -> dict[str, int]:
        return {
            **multiple(self.multiplier, fighter.strength, "strength"),
            **multiple(self.multiplier, fighter.sheet.dexterity, "dexterity"),
            "attackers": self.per_attacker * len(holders(table, fighter)),
        }

    def perform(self, table: Table, turn: Turn) -> None:
        fighter = table.fighters[turn.who]
        if not fighter.status.pile:
            return
        if resist(table, fighter, "break-out", self.chance(table, fighter), "get out of the pile"):
            table.scene.changes.append(Surface(fighter.index))
            table.tell(BREAKS_OUT(fighter))


BREAK_OUT = Maneuver(
    "break-out",
    BreakOut(),
    "Spend the round to throw off a mob.",
    Kind.ROUTINE,
    rolled=True,
    rules="""
    Game: The chance is {multiplier} x (strength + dexterity), and {per_attacker:+} for each attacker. Those
        who strike instead of holding on do not count.
    Ruling: Success frees the fighter from all, but does not stand it up.
    Ruling: For `odds` and `resolve`, the pile is the target and each foe named with `--target`.
    """,
)
