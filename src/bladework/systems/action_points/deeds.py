"""One maneuver being carried out, and the dice that its doer rolls for it."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, ClassVar

from bladework.engine import Sum, Throw, about, total
from bladework.systems.action_points import events
from bladework.systems.action_points.moves import Extension, ExtraCost, Move
from bladework.systems.action_points.rolls import Bid, Cast, Score, beats
from bladework.systems.action_points.situation import Fighter, Table


class Assurance(Extension, frozen=True):
    helps_dice: ClassVar[bool] = True
    actions: ExtraCost = 2
    extra_dice: Annotated[int, about("Dice added to each roll, of which one is kept", low=0, high=2)] = 1


class Caution(Extension, frozen=True):
    helps_dice: ClassVar[bool] = True
    rerolls: Annotated[int, about("How many 1s may be rerolled", low=0, high=3)] = 1


class Deed:
    """Every roll made through it has the move's Assurance and Caution."""

    def __init__(self, table: Table, who: Fighter, move: Move, foe: Fighter, rerolled: int = 0) -> None:
        self.table = table
        self.who = who
        self.move = move
        self.foe = foe
        """The doer itself, for a maneuver that concerns nobody else."""
        self.rerolled = rerolled
        self.defense: str | None = None
        """The foe's answer to an attack, where it is given beforehand."""

    def die(self, kind: type[Score], bonus: int, **more: Any) -> Score:
        rules = self.table.rules
        assurance, caution = self.move.get(Assurance), self.move.get(Caution)
        dice = 1 + assurance.extra_dice if assurance else 1
        rerolls = caution.rerolls - self.rerolled if caution else 0
        once = caution is not None and rules.caution_rerolls == "once"
        return kind(rules.die, bonus, dice, rerolls, once, **more)

    def roll(self, label: str, die: Score, **sums: Sum) -> Cast:
        cast = self.table.roll(self.who, label, die, self.foe, **sums)
        self.rerolled += cast.rerolls
        return cast

    def oppose(
        self,
        label: str,
        name: str,
        bonus: Sum,
        answer: Throw,
        merge: Callable[[Sequence[Cast]], Cast] = beats,
    ) -> int:
        """Roll against the foe's roll. The result is above 0 if the doer wins."""
        bid = Throw(self.who, label, self.die(Bid, total(bonus)), {name: bonus}, self.foe)
        cast = self.table.together([bid, answer], merge)
        self.rerolled += cast.rerolls
        return cast.value

    def contest(
        self, what: str, bonus: Sum, resistance: Sum, merge: Callable[[Sequence[Cast]], Cast] = beats
    ) -> int:
        """A contest that the foe resists for free, if conscious."""
        if not self.foe.conscious:
            return 1
        die = Score(self.table.rules.die, total(resistance))
        answer = Throw(self.foe, "resistance", die, {"bonus": resistance}, self.who, f"against the {what}")
        won = self.oppose(what, "bonus", bonus, answer, merge)
        if not won:
            self.table.tell(events.Resisted(self.foe, self.who, what))
        return won
