"""`plan`: search for a side's best tactics, and measure what they gain on dice that the search never saw."""

from collections.abc import Sequence
from contextlib import suppress
from math import sqrt
from statistics import fmean, stdev
from typing import Literal

from msgspec import Struct

from bladework.analysis.budget import Progress, check_jobs, check_request
from bladework.analysis.plans import words
from bladework.analysis.plans.orders import Orders, with_plan
from bladework.analysis.plans.thwarted import without_thwarted
from bladework.analysis.plans.trials import Outcome, Trials
from bladework.analysis.sampling.margins import Z, paired, wilson
from bladework.analysis.tactics import Team, without_best
from bladework.engine.errors import BadInput
from bladework.engine.fight import Fight, Moment
from bladework.engine.names import find
from bladework.engine.plan_rules import Does, When

BUDGET = 300_000
"""In steps of the rules."""
MEASURING_SHARE = 0.3
FEWEST_FIGHTS = 10
"""Fewer than this measure nothing."""
PAIRS_A_HEAT = 5
LONGEST = 30
"""A fight that is being measured is given up at so many times the usual length."""
LOPSIDED = 0.95
CONVINCING = 1.0
"""By how many standard errors a plan's score must beat the default tactics' for it to be kept."""

Aim = Literal["wins", "cost", "harm"]


class SaidRule(Struct, frozen=True):
    """A `PlanRule`, with who keeps it and its sentence."""

    text: str
    who: list[str]
    does: Does
    what: str
    detail: str
    when: When


class Comparison(Struct, frozen=True):
    """A mean under the default tactics and under the plan, from the same dice, with 95% margins."""

    default: float
    plan: float
    margin: float
    """The wider of the two means' own."""
    change: float
    change_margin: float


class Plan(Struct, frozen=True):
    side: str
    rules: list[SaidRule]
    """None, if nothing was found that beats the default tactics."""
    habits: list[str]
    """What the default tactics do."""
    aim: Aim
    """`cost` if the side nearly always wins, and `harm` if it nearly always loses."""
    wins: Comparison | None
    """None, like the next two, if the work ran out or was interrupted before anything was measured."""
    health_lost: Comparison | None
    harm_done: Comparison | None
    fights: int
    """How many were measured each way."""
    tried: int
    """How many rules."""
    seed: int
    interrupted: bool


def plan(
    fight: Fight,
    side: str | None = None,
    *,
    start: Moment | None = None,
    seed: int = 0,
    budget: int = BUDGET,
    jobs: int | None = -1,
    progress: Progress | None = None,
) -> Plan:
    """The best tactics found for the side, which is the party unless it is named. `jobs` is joblib's count
    of workers; it never changes the answer."""
    side = find(side, fight.sides, "side") if side is not None else fight.party or fight.sides[0]
    team = tuple(index for index, each in enumerate(fight.entrants) if each.side == side)
    return plan_for(fight, team, start, seed, budget, jobs, progress)[0]


def plan_for(
    fight: Fight,
    team: Team,
    start: Moment | None,
    seed: int,
    budget: int,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> tuple[Plan, Orders]:
    """The same for some fighters of one side, with the plan as `with_plan` takes it."""
    # Imported here so that a forecast with no `best` fighter never waits for NumPy.
    from bladework.analysis.plans.search import Search

    check_request(None, budget)
    check_jobs(jobs)
    if start and start.state.result:
        raise BadInput("the fight is over, so there is nothing to plan.")
    fight = with_plan(without_best(fight), team)
    # A step that is half done is begun again, since other tactics might not ask what it has been told.
    trials = Trials(fight, team, start and Moment(start.state), budget, jobs, progress)
    search, usual, planned, interrupted = Search(trials, seed), list[Outcome](), list[Outcome](), False
    try:
        search.run(budget * (1 - MEASURING_SHARE))
        _measure(trials, search.orders, seed, search.surveys[0].fight_steps, usual, planned)
    except KeyboardInterrupt:
        if not search.tried:
            raise
        interrupted = True
    measured = len(usual) >= FEWEST_FIGHTS
    orders = search.orders if (_is_better(usual, planned) if measured else interrupted) else ()
    planned = planned if orders else usual
    said = orders
    # The work is done, so an interrupt here must not lose it.
    with suppress(KeyboardInterrupt):
        said = without_thwarted(trials, orders, search.surveys[0].fight_steps)
    prompts = {key: prompt for survey in search.surveys for key, prompt in survey.prompts.items()}
    rules = [
        SaidRule(
            text, [fight.entrants[at].name for at in each.who], rule.does, rule.what, rule.detail, rule.when
        )
        for text, each in zip(words.sentences(fight, team, said, prompts), said, strict=True)
        for rule in [each.rule]
    ]
    wins = compare_wins(usual, planned) if measured else None
    found = Plan(
        side=fight.entrants[team[0]].side,
        rules=rules,
        habits=words.habits(fight, team, search.surveys[0].used),
        aim=_aim(wins),
        wins=wins,
        health_lost=_means([each.lost for each in usual], [each.lost for each in planned]) if wins else None,
        harm_done=_means([each.dealt for each in usual], [each.dealt for each in planned]) if wins else None,
        fights=len(usual) if measured else 0,
        tried=search.tried,
        seed=seed,
        interrupted=interrupted,
    )
    return found, orders


def _measure(
    trials: Trials, orders: Orders, seed: int, steps: float, usual: list[Outcome], planned: list[Outcome]
) -> None:
    """Spend what is left on fresh dice. The lists are filled as it goes, so that an interrupt keeps them."""
    plans, longest, begun = tuple(dict.fromkeys([(), orders])), LONGEST * steps, trials.spent
    cost = len(plans) * steps
    while (affordable := int(trials.left / cost)) > 0 and affordable + len(usual) >= FEWEST_FIGHTS:
        # A plan may make fights longer, so the first few say how many more can be afforded.
        numbers = range(len(usual), len(usual) + (affordable if usual else min(affordable, FEWEST_FIGHTS)))
        heats = [
            [(each, f"{seed}/fresh/{number}") for number in numbers[at : at + PAIRS_A_HEAT] for each in plans]
            for at in range(0, len(numbers), PAIRS_A_HEAT)
        ]
        for outcomes in trials.play(heats, longest):
            usual[len(usual) :], planned[len(planned) :] = (
                outcomes[:: len(plans)],
                outcomes[len(plans) - 1 :: len(plans)],
            )
        cost = (trials.spent - begun) / len(usual)


def _is_better(usual: Sequence[Outcome], planned: Sequence[Outcome]) -> bool:
    """More health left does not make up for fewer wins, unless nearly every fight ends the same way."""
    scores = _means([each.score for each in usual], [each.score for each in planned])
    wins = compare_wins(usual, planned)
    return scores.change > CONVINCING * scores.change_margin / Z and (
        wins.change >= 0 or _aim(wins) != "wins"
    )


def _aim(wins: Comparison | None) -> Aim:
    if wins and min(wins.default, wins.plan) >= LOPSIDED:
        return "cost"
    return "harm" if wins and max(wins.default, wins.plan) <= 1 - LOPSIDED else "wins"


def compare_wins(usual: Sequence[Outcome], planned: Sequence[Outcome]) -> Comparison:
    fights, before, after = len(usual), sum(each.won for each in usual), sum(each.won for each in planned)
    gained = sum(new.won and not old.won for old, new in zip(usual, planned, strict=True))
    change_margin = 0.0 if usual is planned else paired(gained, gained - after + before, fights)
    margin = max(wilson(before, fights), wilson(after, fights))
    return Comparison(before / fights, after / fights, margin, (after - before) / fights, change_margin)


def _means(usual: Sequence[float], planned: Sequence[float]) -> Comparison:
    def margin(values: Sequence[float]) -> float:
        return Z * stdev(values) / sqrt(len(values))

    changes = [new - old for old, new in zip(usual, planned, strict=True)]
    widest = max(margin(usual), margin(planned))
    return Comparison(fmean(usual), fmean(planned), widest, fmean(changes), margin(changes))
