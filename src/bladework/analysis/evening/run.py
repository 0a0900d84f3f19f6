"""The forecast of an evening. It is always sampled."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from bladework.analysis.budget import GRACE, Progress, check_jobs, check_request
from bladework.analysis.evening.playing import play, stakes_of, trial
from bladework.analysis.evening.stages import Encounter, Stage, check_length, stages_of
from bladework.analysis.forecast import BUDGET, ROLLED_HEALTH, Forecast, check_fights, summary, with_caution
from bladework.analysis.sampling.early_stop import STOPPED, EarlyStop
from bladework.analysis.sampling.simulate import affordable, chunked, too_little, worth_sharing
from bladework.analysis.tactics import best_players
from bladework.analysis.tally import Tally
from bladework.analysis.workers import share_out
from bladework.engine.errors import BadInput

WHY = "An evening is always sampled. It ends at the first fight that the party does not win."
BY_DEFAULT = "In an evening, fighters whose tactics are best play by the default tactics."


class Leg(Forecast, frozen=True, kw_only=True):
    """One fight, over the evenings that come to it."""

    title: str
    sides: dict[str, str]
    """Each fighter's."""
    reached: float
    """The chance that the party wins every fight before it."""
    joins: tuple[str, ...]
    """The newcomers to the party."""
    rested: bool = False
    """The party rests before it."""


class Evening(Forecast, frozen=True, kw_only=True):
    """The whole, for the party alone. Its `wins` is the chance of winning every fight, its `fights` the
    number of evenings played, and its costs are summed over an evening's fights."""

    rest: bool
    """Whether the party rests between any two of them."""
    encounters: tuple[Leg, ...]
    unreached: tuple[str, ...]
    """The titles of any after those, to which no evening came."""


def forecast_evening(
    encounters: Sequence[Encounter],
    *,
    rest: bool | Sequence[bool] = False,
    sets: Sequence[str] = (),
    names: Sequence[str] = (),
    fights: int | None = None,
    seed: int = 0,
    jobs: int | None = -1,
    progress: Progress | None = None,
    budget: int = BUDGET,
) -> Evening:
    """The encounters are as `encounter.read` gives them, and `names` says what to call each in an error.
    `rest` is for every gap between two fights, or else a list with one for each gap.
    `fights` is how many evenings to play: by default, as many as the budget buys."""
    check_length(len(encounters))
    check_request(None, budget)
    check_jobs(jobs)
    check_fights(fights)
    names = names or [f"fight {number}" for number in range(1, len(encounters) + 1)]
    if len(names) != len(encounters):
        raise BadInput("give one name for each encounter, or none.")
    rests = rest if isinstance(rest, Sequence) else [rest] * (len(encounters) - 1)
    if len(rests) != len(encounters) - 1:
        raise BadInput("say whether the party rests for each gap between two fights, or once for all.")
    stages = stages_of(encounters, names, sets, rests)
    steps, finished = trial(stages, max(budget, GRACE))
    if not (fights or finished):
        raise too_little(budget, steps, "evening")
    total = fights or affordable(budget, steps)
    stakes = stakes_of(stages)
    stop = EarlyStop() if fights else EarlyStop(*(stage.ledger for stage in stages), stakes)
    calls = ((stages, *chunk) for chunk in stop.wanted(chunked(seed, total, steps, bounded=not fights)))
    parts = (
        share_out(play, calls, jobs) if worth_sharing(total, steps, jobs) else (play(*call) for call in calls)
    )
    tallies, interrupted = [Tally(0, {}) for _ in range(len(stages) + 1)], False
    try:
        for more in parts:
            if not stop.reached:
                tallies = [so_far + part for so_far, part in zip(tallies, more, strict=True)]
                stop.look(total, *tallies)
            if progress:
                progress(int(tallies[-1].fights), total)
    except KeyboardInterrupt:
        if not tallies[-1].fights:
            raise
        interrupted = tallies[-1].fights < total and not stop.reached
    rolled = any(each.health_dice for stage in stages for each in stage.fight.entrants)
    found = summary(
        stakes, tallies[-1], " ".join([WHY, *[ROLLED_HEALTH] * rolled, *[STOPPED] * stop.reached])
    )
    found = structs.replace(found, seed=seed, interrupted=interrupted)
    if any(best_players(stage.fight) for stage in stages):
        found = structs.replace(found, best_play=BY_DEFAULT, approximate=True)
    found = found if fights else with_caution(found, tallies[-1], budget, "evening")
    titles = [stage.fight.title or name for stage, name in zip(stages, names, strict=True)]
    legs = tuple(_legs(stages, titles, tallies, found))
    rested, unreached = rest is True or any(rests), tuple(titles[len(legs) :])
    return Evening(**structs.asdict(found), rest=rested, encounters=legs, unreached=unreached)


def _legs(
    stages: Sequence[Stage], titles: Sequence[str], tallies: Sequence[Tally], whole: Forecast
) -> Iterator[Leg]:
    for stage, title, tally in zip(stages, titles, tallies, strict=False):
        if not tally.fights:
            return
        entrants = stage.fight.entrants
        carried = stage.way_in.places.values() if stage.way_in else stage.who
        found = summary(stage.ledger, tally, "It is sampled over the evenings that come to it.")
        yield Leg(
            **structs.asdict(structs.replace(found, seed=whole.seed, interrupted=whole.interrupted)),
            title=title,
            sides={each.name: each.side for each in entrants},
            reached=tally.fights / tallies[-1].fights,
            joins=tuple(entrants[index].name for index in stage.who if index not in carried),
            rested=stage.rested,
        )
