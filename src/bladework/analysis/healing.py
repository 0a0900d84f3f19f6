"""What healing asks of the solver and the memoised sampler, which run the rules on wound bands alone."""

from collections import Counter

from bladework.engine.branching import BranchingTable
from bladework.engine.errors import TooMuchWork
from bladework.engine.events import Sum
from bladework.engine.fight import Fight
from bladework.engine.fighter import FALLEN, AnyFighter


class BandedTable(BranchingTable):
    """Refuses a step that turns on how far a fallen fighter's health has sunk, which no band tells."""

    refused = False

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        if amount > 0 and target.beaten == FALLEN:
            self.to_raise(target)
        super().heal(target, amount, **sums)

    def to_raise(self, fighter: AnyFighter) -> int | None:
        self.refused = True
        raise TooMuchWork(f"{fighter} can be healed after falling, which turns on exact health.")


def has_healing(fight: Fight) -> bool:
    """Whether any of its powers or conditions heals."""
    powers = (*fight.powers.values(), *(rule.each_round for rule in fight.conditions.values()))
    return any(power and power.heal for power in powers)


def heals_the_fallen(fight: Fight) -> bool:
    """Whether anyone has a power that is meant to."""
    sizes = Counter(each.side for each in fight.entrants)
    return any(
        power.when == "falls" or (power.aim != "self" and sizes[each.side] > 1)
        for each in fight.entrants
        for power in fight.powers_of(each).values()
        if power.heal and not power.hostile
    )
