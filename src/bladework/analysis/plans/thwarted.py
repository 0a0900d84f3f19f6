"""Leaving unsaid the rules that a plan itself makes pointless.

The search takes the effects of rules to add up. So it may keep both "do without the all-out attack" and a
rule on which all-out attack to make, above all when it is cut short. Only the game knows which questions
belong to which maneuver, so this is found by playing.
"""

from functools import cache

from bladework.analysis.budget import GRACE
from bladework.analysis.plans.orders import Orders
from bladework.analysis.plans.trials import Outcome, Trials, TrialTable

MOST_FIGHTS = 20
LONGEST = 4
"""A fight is given up at so many times the usual length."""


def without_thwarted(trials: Trials, orders: Orders, fight_steps: float) -> Orders:
    """A rule is thwarted if it changes none of a few fights, though it does when it is kept alone."""
    unbarred = tuple(each for each in orders if each.rule.does != "avoid")
    if unbarred == orders:
        return orders
    table = TrialTable(trials.fight, trials.team, trials.start)
    fights = range(max(1, min(MOST_FIGHTS, int(GRACE / fight_steps))))

    @cache
    def played(plan: Orders, number: int) -> Outcome:
        return table.trial(plan, f"thwarted/{number}", LONGEST * fight_steps)

    def matters(plan: Orders, less: Orders) -> bool:
        return any(played(plan, number) != played(less, number) for number in fights)

    kept = orders
    for order in unbarred:
        less = tuple(each for each in kept if each != order)
        if not matters(kept, less) and matters((order,), ()):
            kept = less
    return kept
