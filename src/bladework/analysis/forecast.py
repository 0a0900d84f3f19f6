"""Who wins, how long it takes and who falls: solved where a duel fits the budget, and otherwise sampled."""

from msgspec import Struct, structs

from bladework.analysis.best_play import SOLVED, BestPlay
from bladework.analysis.budget import Work, check_duel, check_request, why_sampled
from bladework.analysis.race import Race
from bladework.analysis.sampling import margins
from bladework.analysis.sampling.memoised import Policy
from bladework.analysis.sampling.simulate import Progress, simulate
from bladework.analysis.strategies import Strategies
from bladework.analysis.tactics import best_players, best_sides, opening, without_best
from bladework.analysis.tally import Tally, tidy
from bladework.analysis.tasks import SOLVER_PACE
from bladework.engine.errors import BadInput, TooMuchWork
from bladework.engine.fight import Fight, Moment
from bladework.report.estimate import Estimate, Method

BUDGET = 600_000
"""In steps of the rules, for solving and again for sampling."""
MOST_FIGHTS = 1_000_000_000


class Forecast(Struct, frozen=True):
    method: Method
    margin: float
    """The unexplored chance when exact; the widest 95% margin of a side's chance, a draw or a stalemate when
    sampled."""
    wins: dict[str, float]
    draw: float
    stalemate: float
    mean_rounds: float
    """From the fight's first round. A stalemate counts as the round limit."""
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

    def outcome(self, chance: float) -> Estimate:
        """One of `wins`, or `draw` or `stalemate`, with its margin."""
        return Estimate(chance, self.margin, self.method, self.fights)

    def fall(self, name: str) -> Estimate:
        return Estimate(self.falls[name], self.falls_margin, self.method, self.fights)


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
    _check(fights, jobs)
    start = start or opening(fight)
    obstacle = None
    if method != "sampled":
        try:
            return _exact(fight, start, budget)
        except TooMuchWork as error:
            # Its traceback would keep the whole graph in memory.
            obstacle = error.with_traceback(None)
    why = why_sampled(method, obstacle)
    best = _best_play(fight, start, seed, budget, too_large=obstacle is not None)
    one_sided = best.approximate and len(best_sides(fight)) == 1
    usual = _by_default(fight, start, budget) if one_sided and method is None else None
    if usual and best.fight == without_best(fight):
        return usual
    tally, interrupted = simulate(
        best.fight,
        start,
        fights=fights,
        budget=budget,
        seed=seed,
        jobs=jobs,
        progress=progress,
        policy=best.policy,
    )
    played = int(tally.fights)
    if usual and all(tally.wins[side] / played <= usual.wins[side] for side in best_sides(fight)):
        return structs.replace(usual, interrupted=interrupted)
    outcomes = [*(tally.wins[side] for side in fight.sides), tally.draws, tally.stalemates]
    falls = {each.name: tally.falls[index] for index, each in enumerate(fight.entrants)}
    return Forecast(
        method="sampled",
        margin=max(margins.wilson(count, played) for count in outcomes),
        wins={side: tally.wins[side] / played for side in fight.sides},
        draw=tally.draws / played,
        stalemate=tally.stalemates / played,
        mean_rounds=tally.rounds / played,
        falls={name: count / played for name, count in falls.items()},
        why=why,
        best_play=best.words,
        approximate=best.approximate,
        fights=played,
        seed=seed,
        falls_margin=max(margins.wilson(count, played) for count in falls.values()),
        interrupted=interrupted,
    )


def _check(fights: int | None, jobs: int | None) -> None:
    if fights is not None and not 1 <= fights <= MOST_FIGHTS:
        raise BadInput(f"the number of fights must be from 1 to {MOST_FIGHTS:,}.")
    if jobs == 0:
        raise BadInput("the number of jobs must be at least 1, or -1 for every core.")


class _Played(Struct, frozen=True):
    """A fight made ready to sample, where advice at every choice of its `best` fighters would take hours."""

    fight: Fight
    policy: Policy | None = None
    words: str = ""
    approximate: bool = False


def _best_play(fight: Fight, start: Moment, seed: int, budget: int, *, too_large: bool) -> _Played:
    if not (players := best_players(fight)):
        return _Played(fight)
    team = tuple(index for index in players if fight.entrants[index].side == fight.entrants[players[0]].side)
    strategies = Strategies(fight, team, seed, start)
    best = BestPlay(strategies, Race(budget / SOLVER_PACE), strategies.allowed(team), bans=False)
    best.search(too_large=too_large)
    choice = best.choice()
    words = best.words(choice) + ("" if best.solved else _caveat(fight))
    return _Played(choice.fight, choice.policy, words, not best.solved)


def _caveat(fight: Fight) -> str:
    side, *others = best_sides(fight)
    if others:
        return " Perfect play may favour either side."
    return f" So the chance for {side} is a lower estimate: perfect play would win at least as often."


def _by_default(fight: Fight, start: Moment, budget: int) -> Forecast | None:
    """The exact forecast with `default` for `best`, if there is one. Best play is never reported as worse."""
    try:
        found = _exact(without_best(fight), start, budget)
    except TooMuchWork:
        return None
    words = f"Best play is approximated by the default tactics, since nothing did better.{_caveat(fight)}"
    why = "The duel fits the budget under the default tactics, but not with every choice open."
    return structs.replace(found, why=why, best_play=words, approximate=True)


def _exact(fight: Fight, start: Moment, budget: int) -> Forecast:
    check_duel(fight)
    # Imported here so that a fight which is only sampled never waits for SciPy.
    from bladework.analysis.exact.duel import Duel

    fates, _ = Duel(fight, start).fates(start, Work(budget))
    tally = Tally()
    for result, chance in fates.endings.items():
        tally.count(result, chance)
    stalemate = tidy(tally.stalemates)
    rounds = (1 - stalemate) * (start.state.round + fates.moments[0]) + stalemate * fight.round_limit
    return Forecast(
        method="exact",
        margin=tidy(fates.unexplored),
        wins={side: tidy(tally.wins[side]) for side in fight.sides},
        draw=tidy(tally.draws),
        stalemate=stalemate,
        mean_rounds=round(rounds, 9),
        falls={each.name: tidy(tally.falls[index]) for index, each in enumerate(fight.entrants)},
        why="It is a duel that fits the budget.",
        best_play=SOLVED if best_players(fight) else "",
        falls_margin=tidy(fates.unexplored),
    )
