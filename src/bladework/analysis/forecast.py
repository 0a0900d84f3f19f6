"""Who wins, how long it takes and what it costs: solved where a duel fits the budget, or else sampled."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import UNSET, Struct, UnsetType, structs

from bladework.analysis.budget import (
    TELLING_FIGHTS,
    Progress,
    Work,
    check_duel,
    check_jobs,
    check_request,
    why_sampled,
)
from bladework.analysis.costs import Costs, costs_of, with_amounts, with_sampled_deaths
from bladework.analysis.difficulty import Difficulty, in_words, rate
from bladework.analysis.ledger import Ledger, Stakes
from bladework.analysis.plans.best import BY_DEFAULT, best_sides, stand_in
from bladework.analysis.sampling.early_stop import STOPPED, EarlyStop
from bladework.analysis.sampling.margins import wilson
from bladework.analysis.sampling.memoised import Policy
from bladework.analysis.sampling.simulate import simulate, telling_budget
from bladework.analysis.tactics import IMPASSE, SOLVED, best_players, impasse, opening, without_best
from bladework.analysis.tally import Tally, tidy
from bladework.engine.errors import BadInput, TooMuchWork
from bladework.engine.fight import Fight, Moment, Result
from bladework.engine.figures import counted
from bladework.report.estimate import ROUGH, Estimate, Method

BUDGET = 600_000
"""In steps of the rules, for solving and again for sampling."""
MOST_FIGHTS = 1_000_000_000
ONLY_FIXED = "The duel fits the budget under these tactics, but not with every choice open."
MEAN_HEALTH = "Health that is written as dice is taken at its mean."
ROLLED_HEALTH = "Health that is written as dice is rolled for each fight."
DEATHS, AMOUNTS = ("dies", "anyone_dies"), ("health_lost", "party_health_lost", "uses_spent")
LEAST_COSTING = 8_000
"""The work of sampling what an exact duel cannot tell: this much, or a tenth of what solving took."""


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
    anyone_falls: dict[str, float] = {}
    """By side, leaving out those who are down at the start. See `falls_margin`."""
    dies: dict[str, float] = {}
    anyone_dies: dict[str, float] = {}
    dies_margin: float = 0.0
    health_lost: dict[str, float] = {}
    """Each fighter's mean: health at the start less health at the end, with none counted below zero."""
    health_margin: float = 0.0
    uses_spent: dict[str, dict[str, float]] = {}
    """By fighter and by power or supply, for those who have any."""
    uses_margin: float = 0.0
    party: str = ""
    party_health_lost: float = 0.0
    """As a share of the party's full health."""
    party_health_margin: float = 0.0
    difficulty: Difficulty = "trivial"
    difficulty_range: tuple[Difficulty, Difficulty] = ("trivial", "hopeless")
    """The easiest and the hardest word that the margins allow."""
    sampled_costs: tuple[str, ...] = ()
    """The fields that had to be sampled, though the method is exact."""
    caution: str = ""
    """That the budget bought too few fights to tell much, and what budget would."""
    groups: dict[str, str] = {}
    """For each fighter who is one of several numbered copies, the name that they share."""

    def outcome(self, chance: float) -> Estimate:
        """One of `wins`, or `draw` or `stalemate`, with its margin."""
        return Estimate(chance, self.margin, self.method, self.fights)

    def fall(self, name: str) -> Estimate:
        return self._fate(self.falls[name], self.falls_margin)

    def flight(self, name: str) -> Estimate:
        chance = 0.0 if self.flees is UNSET else self.flees[name]
        return self._fate(chance, self.falls_margin)

    def death(self, name: str) -> Estimate:
        return self._dying(self.dies[name])

    def any_fall(self, side: str) -> Estimate:
        return self._fate(self.anyone_falls[side], self.falls_margin)

    def any_death(self, side: str) -> Estimate:
        return self._dying(self.anyone_dies[side])

    def _dying(self, chance: float) -> Estimate:
        if "dies" in self.sampled_costs:
            return Estimate(chance, self.dies_margin, "sampled")
        # With no margin it is certain, as in a game that has no rule for dying.
        return self._fate(chance, self.dies_margin) if self.dies_margin else Estimate(chance, 0.0, "exact")

    def _fate(self, chance: float, widest: float) -> Estimate:
        """A sampled chance has its own margin, which near 0 or 1 is far less than the widest."""
        margin = wilson(chance * self.fights, self.fights) if self.fights else widest
        return Estimate(chance, margin, self.method, self.fights)

    @property
    def difficulty_words(self) -> str:
        return in_words(self.difficulty, *self.difficulty_range)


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
    the budget buys, or fewer for a walkover. `jobs` is joblib's count of workers; it never changes the
    answer."""
    check_request(method, budget)
    check_jobs(jobs)
    check_fights(fights)
    from_opening, start, obstacle = start is None, start or opening(fight), None
    ledger = Ledger.at(fight, start)
    if ending := start.state.result:
        return _foregone(ledger, start, ending, "The fight is over.")
    if ending := impasse(fight, start):
        return _foregone(ledger, start, ending, IMPASSE)
    if method != "sampled":
        try:
            return _exact(fight, start, budget, seed)
        except TooMuchWork as error:
            # Its traceback would keep the whole graph in memory.
            obstacle = error.with_traceback(None)
    why = why_sampled(method, obstacle)

    def sample(played: Fight, policy: Policy | None = None) -> Forecast:
        # A policy holds only for the health that it was solved at.
        rolled = from_opening and not policy and _has_health_dice(fight)
        stop = EarlyStop() if fights else EarlyStop(ledger)
        tally, interrupted = simulate(
            played, start, policy, fights, budget, seed, jobs, progress, rolled, stop
        )
        words = f"{why} {ROLLED_HEALTH}" if rolled else _at_mean_health(fight, why)
        words += f" {STOPPED}" if stop.reached else ""
        found = structs.replace(summary(ledger, tally, words), seed=seed, interrupted=interrupted)
        return found if fights else with_caution(found, tally, budget)

    if not (sides := list(best_sides(fight))):
        return sample(fight)
    best = stand_in(fight, start, seed, budget, jobs, too_large=obstacle is not None)
    if best.words == SOLVED:
        return structs.replace(sample(best.fight, best.policy), best_play=SOLVED)

    def solved(played: Fight) -> Forecast | None:
        with suppress(TooMuchWork):
            if method is None:
                found = _exact(played, start, budget, seed)
                return structs.replace(found, why=_at_mean_health(fight, ONLY_FIXED))
        return None

    found = (None if best.policy else solved(best.fight)) or sample(best.fight, best.policy)
    words, side = best.words, sides[0]
    usual = None if sides[1:] or words == BY_DEFAULT else solved(without_best(fight))
    if usual and found.wins[side] <= usual.wins[side]:
        found, words = structs.replace(usual, interrupted=found.interrupted), BY_DEFAULT
    if sides[1:]:
        words += " Perfect play may favour either side."
    else:
        words += f" So the chance for {side} is a lower estimate: perfect play would win at least as often."
    return structs.replace(found, best_play=words, approximate=True)


def check_fights(fights: int | None) -> None:
    if fights is not None and not 1 <= fights <= MOST_FIGHTS:
        raise BadInput(f"the number of fights must be from 1 to {MOST_FIGHTS:,}.")


def with_caution(found: Forecast, tally: Tally, budget: int, what: str = "fight") -> Forecast:
    """For a sample whose size the budget set. A fight may have been charged more than it took."""
    if found.margin <= ROUGH or found.interrupted or tally.fights >= TELLING_FIGHTS:
        return found
    few = f"The budget bought only {counted(int(tally.fights), what)}, too few to tell much."
    return structs.replace(found, caution=f"{few} {telling_budget(max(budget, tally.work) / tally.fights)}")


def _foregone(ledger: Ledger, start: Moment, result: Result, why: str) -> Forecast:
    state = start.state
    bill = ledger.bill(
        result, state.health, ledger.dead(state.health, state.nonlethal, ledger.marks), ledger.marks
    )
    return summary(ledger, Tally(1, {bill: 1}, state.round), why, 0.0)


def _exact(fight: Fight, start: Moment, budget: int, seed: int) -> Forecast:
    check_duel(fight)
    # Imported here so that a fight which is only sampled never waits for SciPy.
    from bladework.analysis.exact.bills import bills, floors
    from bladework.analysis.exact.duel import WIDEST_MARGIN, Duel

    ledger, work = Ledger.at(fight, start), Work(budget)
    duel = Duel(fight, start, floors=floors(ledger, start.state))
    fates, solution = duel.fates(start, work)
    priced = bills(duel.graph, fates, ledger, start.state)
    tally, unexplored = Tally(1, priced.chances), tidy(fates.margin)
    stalemate = tidy(tally.stalemates)
    rounds = (1 - stalemate) * (start.state.round + fates.mean_rounds) + stalemate * fight.round_limit
    tally.rounds = round(rounds, 9)
    costs = costs_of(ledger, tally, unexplored)
    unknown: tuple[str, ...] = () if priced.deaths_known else DEATHS
    if priced.unpriced > WIDEST_MARGIN:
        unknown += AMOUNTS
    else:
        costs = with_amounts(costs, costs_of(ledger, tally, tidy(unexplored + priced.unpriced)))
    if unknown:
        policy, steps = (
            solution.choice if best_players(fight) else None,
            int(max(LEAST_COSTING, work.spent / 10)),
        )
        sample = Tally(0, {})
        with suppress(TooMuchWork):
            sample, _ = simulate(fight, start, policy, None, steps, seed, 1, None)
        costs = with_amounts(costs, costs_of(ledger, sample)) if AMOUNTS[0] in unknown else costs
        costs = costs if priced.deaths_known else with_sampled_deaths(costs, ledger, tally, sample)
    found = summary(
        ledger, tally, _at_mean_health(fight, "It is a duel that fits the budget."), unexplored, costs
    )
    words = SOLVED if best_players(fight) else ""
    return structs.replace(found, best_play=words, sampled_costs=unknown, seed=seed if unknown else None)


def _has_health_dice(fight: Fight) -> bool:
    return any(each.health_dice for each in fight.entrants)


def _at_mean_health(fight: Fight, why: str) -> str:
    return f"{why} {MEAN_HEALTH}" if _has_health_dice(fight) else why


def summary(
    ledger: Stakes, tally: Tally, why: str, unexplored: float | None = None, costs: Costs | None = None
) -> Forecast:
    """The tally is a sample, unless the chance that it leaves `unexplored` is given."""
    fight, costs = ledger.fight, costs or costs_of(ledger, tally, unexplored)
    method: Method = "sampled" if unexplored is None else "exact"

    def margin(count: float, side: str = "") -> float:
        times = tally.sharpness.get(side, 1)
        return wilson(times * count, times * int(tally.fights)) if unexplored is None else unexplored

    names = [each.name for each in fight.entrants]
    wins = {side: tally.wins[side] for side in fight.sides}
    falls = {name: tally.falls[index] for index, name in enumerate(names)}
    flees = {name: tally.flees[index] for index, name in enumerate(names)}
    may_flee = any(flees.values()) or any(each.morale for each in fight.entrants)
    falling = [*falls.values(), *tally.anyone_falls.values(), *(flees.values() if may_flee else ())]
    party, spent = ledger.party, dict[str, dict[str, float]]()
    for (index, name), uses in costs.spent.items():
        spent.setdefault(names[index], {})[name] = uses.value
    winning = Estimate(wins[party] / tally.fights, margin(wins[party], party), method)
    rating = rate(winning, costs.anyone_dies[party], costs.anyone_falls[party], costs.party_lost)
    return Forecast(
        method=method,
        margin=max(*map(margin, wins.values(), wins), margin(tally.draws), margin(tally.stalemates)),
        wins={side: tidy(count / tally.fights) for side, count in wins.items()},
        draw=tidy(tally.draws / tally.fights),
        stalemate=tidy(tally.stalemates / tally.fights),
        mean_rounds=tally.rounds / tally.fights,
        falls={name: tidy(count / tally.fights) for name, count in falls.items()},
        why=why,
        fights=int(tally.fights) if unexplored is None else None,
        falls_margin=max(map(margin, falling)),
        flees={name: tidy(count / tally.fights) for name, count in flees.items()} if may_flee else UNSET,
        anyone_falls={side: each.value for side, each in costs.anyone_falls.items()},
        dies={name: each.value for name, each in zip(names, costs.dies, strict=True)},
        anyone_dies={side: each.value for side, each in costs.anyone_dies.items()},
        dies_margin=_widest([*costs.dies, *costs.anyone_dies.values()]),
        health_lost={name: each.value for name, each in zip(names, costs.lost, strict=True)},
        health_margin=_widest(costs.lost),
        uses_spent=spent,
        uses_margin=_widest(costs.spent.values()),
        party=party,
        party_health_lost=costs.party_lost.value,
        party_health_margin=costs.party_lost.margin,
        difficulty=rating.word,
        difficulty_range=(rating.easiest, rating.hardest),
        groups={each.name: each.group for each in fight.entrants if each.group},
    )


def _widest(figures: Iterable[Estimate]) -> float:
    return max((each.margin for each in figures), default=0.0)
