"""How `best` fighters play in a sampled forecast, where advice at every choice would take hours."""

from contextlib import suppress

from msgspec import Struct

from bladework.analysis.budget import Work
from bladework.analysis.sampling.memoised import Policy
from bladework.analysis.sampling.orders import standing_orders
from bladework.analysis.tactics import best_players, best_sides
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight, Moment

SOLVED = "Best play is solved."
IN_PART = "solving the likeliest situations around the default tactics"


class BestPlay(Struct, frozen=True):
    fight: Fight
    """The one to sample."""
    policy: Policy | None = None
    words: str = ""
    approximate: bool = False


def best_play(fight: Fight, start: Moment, seed: int, budget: int, *, try_solving: bool) -> BestPlay:
    """The closest to solved play that the budget allows."""
    if not best_players(fight):
        return BestPlay(fight)
    if len(fight.entrants) == 2:
        # Imported here so that a fight which is only sampled never waits for SciPy.
        from bladework.analysis.exact.duel import Duel, solve_in_part

        if try_solving:
            with suppress(TooMuchWork):
                _, solution = Duel(fight, start).fates(start, Work(budget))
                return BestPlay(fight, solution.choice, SOLVED)
        with suppress(TooMuchWork):
            return _approximated(fight, fight, solve_in_part(fight, start, Work(budget))[1].choice, IN_PART)
    played, orders = standing_orders(fight, start, seed, budget // 3)
    return _approximated(fight, played, None, orders)


def _approximated(fight: Fight, played: Fight, policy: Policy | None, how: str) -> BestPlay:
    return BestPlay(played, policy, approximation(fight, how), approximate=True)


def approximation(fight: Fight, how: str) -> str:
    side, *others = best_sides(fight)
    if others:
        return f"Best play is approximated by {how}; perfect play may favour either side."
    return (
        f"Best play is approximated by {how}. "
        f"So the chance for {side} is a lower estimate: perfect play would win at least as often."
    )
