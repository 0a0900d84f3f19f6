"""Who wins, how long it takes and who falls: solved where a duel fits the budget, and otherwise sampled."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import UNSET, Struct, UnsetType, structs

from bladework.analysis.best_play import SOLVED, BestPlay
from bladework.analysis.budget import Work, check_duel, check_jobs, check_request, why_sampled
from bladework.analysis.race import Race
from bladework.analysis.sampling.margins import wilson
from bladework.analysis.sampling.memoised import Policy
from bladework.analysis.sampling.simulate import Progress, simulate
from bladework.analysis.strategies import DEFAULT, Strategies
from bladework.analysis.tactics import IMPASSE, best_players, impasse, opening, without_best
from bladework.analysis.tally import Tally, tidy
from bladework.analysis.tasks import SOLVER_PACE
from bladework.engine.errors import BadInput, TooMuchWork
from bladework.engine.fight import Fight, Moment
from bladework.report.estimate import Estimate, Method

BUDGET = 600_000
"""In steps of the rules, for solving and again for sampling."""
MOST_FIGHTS = 1_000_000_000
ONLY_BY_DEFAULT = "The duel fits the budget under the default tactics, but not with every choice open."
MEAN_HEALTH = "Health that is written as dice is taken at its mean."
ROLLED_HEALTH = "Health that is written as dice is rolled for each fight."


class Forecast(Struct, frozen=True):
    method: Method
    margin: float
    """The unexplored chance when exact; the widest 95% margin of a side's chance, a draw or a stalemate when
    sampled."""
    wins: dict[str, float]
    draw: float
    stalemate: float
    mean_rounds: float
    """From the fight's first round. A stalemate counts as the round limit, unless it is one at once."""
    falls: dict[str, float]
    """Each fighter's chance of ending the fight down."""
    why: str
    """Why this method was used."""
    best_play: str = ""
    """How `best` fighters were played, if there are any."""
    approximate: bool = False
    """Whether that falls short of solved play, by an amount that the margin does not cover."""
    fights: int | None = None
    seed: int | None = None
    falls_margin: float = 0.0
    interrupted: bool = False
    """Ctrl-C stopped the sampling, and these are the fights played until then."""
    flees: dict[str, float] | UnsetType = UNSET
    """Each fighter's chance of fleeing or yielding, if anyone has morale or flees. See `falls_margin`."""

    def outcome(self, chance: float) -> Estimate:
        """One of `wins`, or `draw` or `stalemate`, with its margin."""
        return Estimate(chance, self.margin, self.method, self.fights)

    def fall(self, name: str) -> Estimate:
        return Estimate(self.falls[name], self.falls_margin, self.method, self.fights)

    def flight(self, name: str) -> Estimate:
        chance = 0.0 if self.flees is UNSET else self.flees[name]
        return Estimate(chance, self.falls_margin, self.method, self.fights)


def forecast(
    fight: Fight,
    *,
    start: Moment | None = None,
    method: Method | None = None,
    fights: int | None = None,
    seed: int = 0,
    jobs: int | None = -1,
    progress: Progress | None = None,
    budget: int = BUDGET,
) -> Forecast:
    """From the opening, or from `start`. `fights` is how many to play if it samples: by default, as many as
    the budget buys. `jobs` is joblib's count of workers; it never changes the answer."""
    check_request(method, budget)
    check_jobs(jobs)
    if fights is not None and not 1 <= fights <= MOST_FIGHTS:
        raise BadInput(f"the number of fights must be from 1 to {MOST_FIGHTS:,}.")
    from_opening, start, obstacle = start is None, start or opening(fight), None
    if ending := impasse(fight, start):
        return _summary(fight, Tally(1, {ending: 1}), "exact", lambda _: 0.0, IMPASSE)
    if method != "sampled":
        try:
            return _exact(fight, start, budget)
        except TooMuchWork as error:
            # Its traceback would keep the whole graph in memory.
            obstacle = error.with_traceback(None)
    why = why_sampled(method, obstacle)

    def sample(played: Fight, policy: Policy | None = None) -> Forecast:
        # A policy holds only for the health that it was solved at.
        rolled = from_opening and not policy and _has_health_dice(fight)
        tally, interrupted = simulate(played, start, policy, fights, budget, seed, jobs, progress, rolled)
        words = f"{why} {ROLLED_HEALTH}" if rolled else _at_mean_health(fight, why)
        found = _summary(fight, tally, "sampled", partial(wilson, trials=int(tally.fights)), words)
        return structs.replace(found, fights=int(tally.fights), seed=seed, interrupted=interrupted)

    if not (players := best_players(fight)):
        return sample(fight)
    # Advice at every choice of every fight would take hours, so one way of playing is found for them all.
    side = fight.entrants[players[0]].side
    team = tuple(index for index in players if fight.entrants[index].side == side)
    strategies = Strategies(fight, team, seed, start)
    best = BestPlay(strategies, Race(budget / SOLVER_PACE), strategies.allowed(team), bans=False)
    best.search(too_large=obstacle is not None)
    choice, usual = best.choice(), None
    if method is None and len(team) == len(players):
        with suppress(TooMuchWork):
            usual = _exact(without_best(fight), start, budget)
    found = usual if usual and choice.strategy == DEFAULT else sample(choice.fight, choice.policy)
    words = best.words(choice)
    if usual and found.wins[side] <= usual.wins[side]:
        found = structs.replace(
            usual, why=_at_mean_health(fight, ONLY_BY_DEFAULT), interrupted=found.interrupted
        )
        words = "Best play is approximated by the default tactics, since nothing did better."
    if len(team) < len(players) and not best.solved:
        words += " Perfect play may favour either side."
    elif not best.solved:
        words += f" So the chance for {side} is a lower estimate: perfect play would win at least as often."
    return structs.replace(found, best_play=words, approximate=not best.solved)


def _exact(fight: Fight, start: Moment, budget: int) -> Forecast:
    check_duel(fight)
    # Imported here so that a fight which is only sampled never waits for SciPy.
    from bladework.analysis.exact.duel import Duel

    fates, _ = Duel(fight, start).fates(start, Work(budget))
    tally = Tally(1, fates.endings)
    stalemate = tidy(tally.stalemates)
    rounds = (1 - stalemate) * (start.state.round + fates.mean_rounds) + stalemate * fight.round_limit
    tally.rounds = round(rounds, 9)
    why = _at_mean_health(fight, "It is a duel that fits the budget.")
    found = _summary(fight, tally, "exact", lambda _: tidy(fates.margin), why)
    return structs.replace(found, best_play=SOLVED if best_players(fight) else "")


def _has_health_dice(fight: Fight) -> bool:
    return any(each.health_dice for each in fight.entrants)


def _at_mean_health(fight: Fight, why: str) -> str:
    return f"{why} {MEAN_HEALTH}" if _has_health_dice(fight) else why


def _summary(
    fight: Fight, tally: Tally, method: Method, margin: Callable[[float], float], why: str
) -> Forecast:
    """`margin` gives that of one count."""
    wins = {side: tally.wins[side] for side in fight.sides}
    falls = {each.name: tally.falls[index] for index, each in enumerate(fight.entrants)}
    flees = {each.name: tally.flees[index] for index, each in enumerate(fight.entrants)}
    may_flee = any(flees.values()) or any(each.morale for each in fight.entrants)
    return Forecast(
        method=method,
        margin=max(map(margin, [*wins.values(), tally.draws, tally.stalemates])),
        wins={side: tidy(count / tally.fights) for side, count in wins.items()},
        draw=tidy(tally.draws / tally.fights),
        stalemate=tidy(tally.stalemates / tally.fights),
        mean_rounds=tally.rounds / tally.fights,
        falls={name: tidy(count / tally.fights) for name, count in falls.items()},
        why=why,
        falls_margin=max(map(margin, [*falls.values(), *(flees.values() if may_flee else ())])),
        flees={name: tidy(count / tally.fights) for name, count in flees.items()} if may_flee else UNSET,
    )
