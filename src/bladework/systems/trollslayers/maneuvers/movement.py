"""Going to a place on a map, and keeping it."""

from typing import Annotated, ClassVar

from bladework.engine import Kind, Maneuver, Wording, about, move_to, pick_destination, standing
from bladework.systems.trollslayers import effects
from bladework.systems.trollslayers.circumstances import COVERS
from bladework.systems.trollslayers.fighter import POSTURES, Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import Action
from bladework.systems.trollslayers.maneuvers.attack import Offense, needs_melee
from bladework.systems.trollslayers.situation import Plan

NOBODY_COMES = Wording("Nobody comes within {who}'s reach.")


class Move(Action, frozen=True):
    takes_turn: ClassVar[bool] = False
    times_move: Annotated[int, about("How many times its move the fighter may cover", low=1, high=10)] = 2

    def feet(self, fighter: Fighter) -> int:
        return fighter.pace * (1 if fighter.which(POSTURES) else self.times_move)

    def bar(self, fighter: Fighter) -> str | None:
        return None if fighter.pace else "cannot move"

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        plan.square = pick_destination(table.grid, fighter)

    def move(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        if gone := move_to(table.grid, fighter, plan.square, self.feet(fighter)):
            effects.lose_aim(table, fighter)
            fighter.unflag("braced", *COVERS)
        if gone > fighter.pace:
            fighter.gain("running")


MOVE = Maneuver(
    "move",
    Move(),
    "Go to a place on the map instead of attacking.",
    Kind.ROUTINE,
    needs_map=True,
    rules="""
    Ruling: It covers up to {times_move} times the move. One who goes farther than a single move is running.
    """,
)


class StandGround(Offense, frozen=True):
    targeted: ClassVar[bool] = False

    def bar(self, fighter: Fighter) -> str | None:
        return needs_melee(fighter)

    def act(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        if standing(fighter.within(fighter.reach, table.foes(fighter))):
            super().act(table, fighter, plan)
        elif not plan.blows.pop(0).extra:
            table.tell(NOBODY_COMES(fighter))


STAND_GROUND = Maneuver(
    "stand-ground",
    StandGround(),
    "Stay where you are, and attack a foe who is in reach when your turn comes.",
    Kind.ROUTINE,
    needs_map=True,
)
