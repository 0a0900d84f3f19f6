"""Assurance and Caution, which help every roll of a maneuver."""

from typing import Annotated, ClassVar

from bladework.engine import Kind, Maneuver, about
from bladework.systems.action_points.maneuvers.action import Extra, ExtraCost, Move


class Assurance(Extra, frozen=True):
    helps_dice: ClassVar[bool] = True
    actions: ExtraCost = 2
    extra_dice: Annotated[int, about("Dice added to each roll, of which one is kept", low=0, high=2)] = 1

    def prepare(self, move: Move) -> None:
        move.dice += self.extra_dice


ASSURANCE = Maneuver(
    "assurance",
    Assurance(),
    "Throw more dice on every roll of the maneuver, and keep the best.",
    Kind.EXTRA,
    rules="""
    Game: For {actions} actions, you pick the result that suits you on all of the maneuver's rolls, follow-ups
        included. It is paid in the round of the maneuver's last action.
    Ruling: Each roll has {extra_dice} more die, and the highest is kept. Only a stunner, rolling to
        penetrate, is asked which. It never helps a later defense.
    Ruling: If this round cannot pay for Assurance or Caution, the maneuver's last action waits with them for
        the next. If that round cannot pay either, they are dropped.
    """,
)


class Caution(Extra, frozen=True):
    helps_dice: ClassVar[bool] = True
    rerolls: Annotated[int, about("How many 1s may be rerolled", low=0, high=3)] = 1

    def prepare(self, move: Move) -> None:
        move.rerolls += self.rerolls


CAUTION = Maneuver(
    "caution",
    Caution(),
    "Reroll a natural one on every roll of the maneuver.",
    Kind.EXTRA,
    rules="""
    Game: For {actions} action, you have {rerolls} reroll of a 1 on all of the maneuver's rolls, follow-ups
        included. It is paid in the round of the maneuver's last action.
    Ruling (caution_rerolls): Each roll has its own reroll, taken whenever a 1 shows; a 1 stands when no
        reroll is left. With Assurance, roll all the dice, reroll, then choose.
    """,
)
