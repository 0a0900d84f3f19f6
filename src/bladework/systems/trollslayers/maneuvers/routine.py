"""Running, standing up and breaking free."""

from typing import Annotated, ClassVar

from bladework.engine import Kind, Maneuver, Wording, about
from bladework.systems.trollslayers.equipment import REACH
from bladework.systems.trollslayers.fighter import HOLDS, POSTURES, Fighter, Table
from bladework.systems.trollslayers.injury import check
from bladework.systems.trollslayers.maneuvers.action import Action, walk
from bladework.systems.trollslayers.situation import Plan

STANDS = Wording("{who} stands up.")
ESCAPES = Wording("{who} breaks free.")


NO_NEARER = Wording("{who} can get no nearer to {foe}.")


class Run(Action, frozen=True):
    targeted: ClassVar[bool] = True
    takes_turn: ClassVar[bool] = False
    times_move: Annotated[int, about("How many times its move the fighter covers", low=1, high=10)] = 2

    def bar(self, fighter: Fighter) -> str | None:
        if posture := fighter.which(POSTURES):
            return f"cannot run while {posture}"
        return None if fighter.pace else "cannot move"

    def bar_target(self, fighter: Fighter, target: Fighter) -> str | None:
        return None if fighter.distance(target) > REACH else f"{target} is already in reach"

    def targets(self, table: Table, fighter: Fighter) -> list[Fighter]:
        return [foe for foe in table.standing_foes(fighter) if not self.bar_target(fighter, foe)]

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        fighter.gain("running")

    def move(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        if plan.target is None:
            return
        foe = table.fighters[plan.target]
        gone = walk(table, fighter, foe, fighter.pace * self.times_move, self.times_move)
        if table.mapped and not gone:
            fighter.lose("running")
            if fighter.distance(foe) > REACH:
                table.tell(NO_NEARER(fighter, foe=foe))


RUN = Maneuver(
    "run",
    Run(),
    "Run toward a foe instead of attacking. Missiles find you harder to hit.",
    Kind.ROUTINE,
    rules="""
    Game: A running target has +1 DEF against missiles.
    Ruling: Running is an action with no attack. It covers {times_move} times the move, and lasts the round.
    Ruling: On a map, one who gets nowhere is not running.
    """,
)


class Stand(Action, frozen=True):
    def bar(self, fighter: Fighter) -> str | None:
        if not fighter.which(POSTURES):
            return "is already standing"
        return "cannot stand while pinned" if fighter.has("pinned") else None

    def perform(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        fighter.lose(*POSTURES)
        table.tell(STANDS(fighter))


STAND = Maneuver(
    "stand",
    Stand(),
    "Spend the round getting to your feet.",
    Kind.ROUTINE,
    rules="""
    Ruling: Getting up takes the round's action.
    """,
)


class Escape(Action, frozen=True):
    target_number: Annotated[int, about("What the STR check must reach", low=0, high=40)] = 8

    def bar(self, fighter: Fighter) -> str | None:
        return None if fighter.which(HOLDS) else "is not pinned or entangled"

    def perform(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        if check(table, fighter, "check to escape", "STR", {"target number": self.target_number}):
            fighter.lose(*HOLDS)
            table.tell(ESCAPES(fighter))


ESCAPE = Maneuver(
    "escape",
    Escape(),
    "Make a STR check to stop being pinned or entangled.",
    Kind.ROUTINE,
    rules="""
    Ruling: The GM says who is pinned or entangled. The pinned cannot attack, and the entangled can. Escaping
        is an action, and a STR check of {target_number}.
    """,
)
