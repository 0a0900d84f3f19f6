"""The Feint: declared and met as a Strike, to waste the dice that are put up against it."""

from typing import Annotated, ClassVar

from bladework.engine import Event, Maneuver, Throw, Wording, about, counted
from bladework.systems.storyteller import modifiers
from bladework.systems.storyteller.fighter import INSIGHT, MELEE, RUSE, Fighter, Skill, Table
from bladework.systems.storyteller.maneuvers.action import Difficulty
from bladework.systems.storyteller.maneuvers.attack import STRIKE, ArmedAttack, Defenses
from bladework.systems.storyteller.maneuvers.defending import Threat
from bladework.systems.storyteller.rolls import leader
from bladework.systems.storyteller.situation import Order

SEES_THROUGH = Wording("{who} sees through a feint, and spends no dice on it.")


class Tricked(Event, frozen=True):
    effect: ClassVar[str] = "tricked"
    dice: int

    def words(self) -> str:
        loss = f"and wastes {counted(self.dice, 'die')}" if self.dice else "but had no dice at stake"
        return f"{self.who} falls for a feint, {loss}."

    def public(self) -> str:
        return f"{self.who} falls for a feint."


class Feint(ArmedAttack, frozen=True):
    basic_form: ClassVar[bool] = True
    fencing: ClassVar[bool] = True
    difficulty: Difficulty = 6
    insight_difficulty: Annotated[int, about("Difficulty of seeing through it", low=2, high=10)] = 6

    def skill(self, who: Fighter) -> Skill:
        return RUSE

    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]:
        return {name: self.difficulty}

    def seems(self, table: Table, name: str) -> str:
        return STRIKE.name

    def act(self, table: Table, who: Fighter, order: Order) -> str | None:
        """Unless the feint is made, its pool stays out of the budget that foes can know of."""
        if who.pool(RUSE) == who.pool(MELEE):
            return super().act(table, who, order)
        before, who.status.secret_pool = who.status.secret_pool, who.pool(RUSE)
        if not (reason := self.bar(who) or self.perform(table, who, order)):
            who.status.secret_pool = before
        return reason

    def resolve(self, table: Table, order: Order, threat: Threat, throw: Throw, defenses: Defenses) -> None:
        [(target, defense)] = defenses.items()
        difficulty, purpose = {"difficulty": self.insight_difficulty}, "to see through a feint"
        insight = modifiers.throw(table, target, "insight", INSIGHT, difficulty, purpose=purpose)
        tricked = table.together([throw, insight], leader) > 0
        if tricked and defense:
            defense.spend()
        table.tell(Tricked(target, defense.dice if defense else 0) if tricked else SEES_THROUGH(target))


FEINT = Maneuver(
    "feint",
    Feint(),
    "A false Strike, Manipulation + Melee against Perception + Melee, that wastes the dice that meet it.",
    rules="""
    Game: The ruse is rolled at difficulty {difficulty}, and the foe sees through it at {insight_difficulty}.
    Ruling: Opponents are shown a Strike, and put up dice against it. Those dice are lost only if the feint
        wins the contest. It uses an attack, and its pool counts toward the smallest.
    Ruling: A feint that is dropped still limits the round's pool, and opponents go on believing in the
        Strike.
    """,
)
