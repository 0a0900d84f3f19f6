"""Splitting a round's dice, and making up rolls. All of a fighter's actions share its smallest pool."""

from bladework.engine import Sum, Throw, total
from bladework.systems.storyteller.fighter import Fighter, Skill, Table
from bladework.systems.storyteller.rolls import AtLeast, Levels, Pool


def budget(who: Fighter, pool: int) -> int:
    """The smallest of this pool, those already used and those declared."""
    status = who.status
    least = pool if status.budget is None else min(pool, status.budget)
    for order in status.orders:
        if order.pool is not None:
            least = min(least, order.pool)
    return least


def dice_left(who: Fighter, skill: Skill) -> int:
    """The dice that could go to an action of this kind now. Wounds come out of them at once."""
    return max(0, budget(who, who.pool(skill)) - who.dice_lost - who.status.spent)


def spend(who: Fighter, pool: int, dice: int) -> None:
    """Actions still to come stay out of the stored budget, where a feint's pool would give it away."""
    status = who.status
    status.budget = pool if status.budget is None else min(pool, status.budget)
    status.spent += dice
    if status.budget - who.dice_lost <= status.spent:
        # However the dice ran out, what follows is the same.
        status.budget = status.spent = status.attack_pool = 0


def forgiving(table: Table, decisive: bool = False) -> bool:
    """Whether any success averts a botch. The log notes the house rule only where a botch has an effect."""
    rules = table.rules if decisive else table.fight.rules
    return bool(rules.botch == "no-success-and-a-one")


def throw(
    table: Table,
    who: Fighter,
    label: str,
    skill: Skill,
    difficulty: Sum,
    against: Fighter | None = None,
    dice: int | None = None,
    purpose: str = "",
) -> Throw:
    """A roll of so many dice from a pool, or else of all of it, as in resisting."""
    parts = who.pool_parts(skill)
    if dice is not None:
        parts["for other actions"] = dice - total(parts)
    roll = Pool(total(parts), total(difficulty), forgiving(table))
    return Throw(who, label, roll, {"difficulty": difficulty, "dice": parts}, against, purpose)


def reaches(table: Table, throw: Throw, successes: int) -> bool:
    """Make a lone roll that needs so many successes."""
    enough = AtLeast(successes)
    throw.goal = enough.goal
    return table.together([throw], enough)


def levels(table: Table, dice: Sum) -> Levels:
    """A damage or soak roll, which wounds do not weaken."""
    return Levels(total(dice), ones_cancel=table.rules.ones_cancel_damage)
