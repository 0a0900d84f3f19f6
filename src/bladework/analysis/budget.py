"""Budgets of work. They are counted and never timed, so that an answer is the same on every machine."""

from collections.abc import Callable

from bladework.engine.errors import BadInput, TooMuchWork
from bladework.engine.fight import Fight
from bladework.report.estimate import Method

NUMBERS_PER_STEP = 8_000
"""Array arithmetic on this many numbers takes about as long as one step of a game's rules."""
SMALL_FIGHT, CROWD = 10, 80
"""Past a small fight's number of fighters, each crowd more adds one ordinary step's time to every step."""
GRACE = 5_000
"""A budget may be passed by this much, a small part of a second, to finish a few small fights."""
TELLING_FIGHTS = 100
"""So many give a margin of 10 points at worst."""
STEPS_A_FIGHTER = 20
"""About what a whole fight takes."""

Progress = Callable[[float, float], None]
"""Is told how much work is done, and how much there will be."""


def crowding(fight: Fight) -> float:
    """What one step of this fight counts for. Choosing a target, or seeing who is left, looks at everyone."""
    return 1 + max(0, len(fight.entrants) - SMALL_FIGHT) / CROWD


def roughly(number: float) -> int:
    """To two figures."""
    return round(int(number), 2 - len(str(int(number))))


def unfinished_work(fight: Fight, done: float) -> float:
    """A guess at the work of a whole fight that was still going after this much."""
    return max(2 * done, STEPS_A_FIGHTER * len(fight.entrants) * crowding(fight))


class Work:
    """What is left of a budget. The unit is one run of one step of the rules."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.left = float(budget)

    @property
    def spent(self) -> float:
        return self.budget - self.left

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooMuchWork(f"it needs more than the budget of {self.budget:,} steps of work.")

    def crunch(self, numbers: int, calls: int = 1) -> None:
        """Pay for array arithmetic, in which each call costs something however small the arrays."""
        self.spend(calls + numbers / NUMBERS_PER_STEP)


def check_request(method: Method | None, budget: int) -> None:
    if method not in (None, "exact", "sampled"):
        raise BadInput(f"the method is 'exact' or 'sampled', not {method!r}.")
    if budget < 1:
        raise BadInput("the budget must be at least 1.")


def check_jobs(jobs: int | None) -> None:
    if jobs == 0:
        raise BadInput("the number of jobs must be at least 1, or -1 for every core.")


def why_sampled(method: Method | None, obstacle: TooMuchWork | None = None) -> str:
    """The reason for sampling, or a refusal if the exact method was insisted on."""
    if method == "exact":
        raise TooMuchWork(f"this fight cannot be solved exactly: {obstacle} Sample it instead.")
    return f"The fight cannot be solved exactly: {obstacle}" if obstacle else "Sampling was asked for."


def check_duel(fight: Fight) -> None:
    if len(fight.entrants) != 2:
        raise TooMuchWork(f"it has {len(fight.entrants)} fighters, and only duels are solved.")
