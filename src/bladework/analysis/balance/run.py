"""The whole report: its parts, and each one's share of the work."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from threading import Event
from typing import Any

from bladework.analysis.balance.affordable import LEEWAY, check_affordable
from bladework.analysis.balance.aimed import aimed_fight
from bladework.analysis.balance.as_written import as_written, compared_rules
from bladework.analysis.balance.even import even_fight
from bladework.analysis.balance.hordes import Hordes, monsters
from bladework.analysis.balance.judged import judged
from bladework.analysis.balance.matchups import health_map, matchups
from bladework.analysis.balance.resume import Unfinished
from bladework.analysis.balance.study import Judge
from bladework.analysis.balance.sweep import Visit, axes_of, fights_of, swept
from bladework.analysis.budget import TELLING_FIGHTS, Progress, check_jobs, roughly
from bladework.analysis.difficulty import WORDS
from bladework.analysis.forecast import MEAN_HEALTH
from bladework.analysis.race import Race
from bladework.analysis.strategies import Strategies
from bladework.analysis.tactics import IMPASSE, best_players, impasse, opening
from bladework.analysis.workers import SharedPool, cluster
from bladework.encounter import build
from bladework.engine.errors import BadInput
from bladework.engine.fight import Fight
from bladework.engine.figures import counted
from bladework.engine.names import find
from bladework.report import wording
from bladework.report.balance import Comparison, Report, Study
from bladework.report.estimate import ROUGH

BUDGET = 2_000_000
"""In steps of the rules: up to a minute on two cores."""
LEAST_BUDGET, MOST_BUDGET = 10_000, 10**10
FULL_SWEEP = 16
"""A sweep of more points than this takes longer, so that each point still has a share worth having."""
LOPSIDED = 0.05


def balance(
    encounter: Mapping[str, Any],
    *,
    sets: Sequence[str] = (),
    vary: Sequence[str] = (),
    actor: str | None = None,
    monster: str | None = None,
    difficulty: str | None = None,
    seed: int = 0,
    jobs: int = -1,
    budget: int = BUDGET,
    scheduler: str | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
    resume: Path | None = None,
) -> Report:
    """Judge the maneuvers of `actor` (a fighter, its copies or a side), or else of the encounter's party.
    The count of `monster` is sought that makes an even fight, or else one of that `difficulty`.

    `budget` bounds the work, and `progress` is told the steps done and the most there will be. Ctrl-C, or
    setting `stop`, gives a partial report; `resume` is a folder in which to keep its work for a rerun.
    Neither `jobs` nor `scheduler` changes the answer.
    """
    check_jobs(jobs)
    if not LEAST_BUDGET <= budget <= MOST_BUDGET:
        raise BadInput(f"the budget must be from {LEAST_BUDGET:,} to {MOST_BUDGET:,} steps.")
    aim = None if difficulty is None else WORDS[WORDS.index(find(difficulty, WORDS, "difficulty"))]
    axes = axes_of(vary)
    fight = build(encounter, sets)
    if impasse(fight, opening(fight)):
        raise BadInput(f"there is nothing to judge. {IMPASSE}")
    strategies = judged(fight, actor, seed)
    kind = monsters(strategies, monster)
    points = fights_of(encounter, sets, axes, actor)
    written, obstacle = _without_house_rules(encounter, sets, fight, actor, seed)
    shares = _shares(budget, house_ruled=written is not None, points=len(points), aimed=bool(aim))
    studies = [strategies, *filter(None, [written]), *(judged(each, actor, seed) for each in points.values())]
    check_affordable(studies, sum(shares.values()), budget)
    meter = _Meter(sum(shares.values()), progress)
    request = (encounter, list(sets), axes, actor, monster, aim, seed, budget)
    unfinished = Unfinished(resume, fight.system, request) if resume else None
    pool = SharedPool(-1 if scheduler else jobs, meter.add, stop, unfinished.load() if unfinished else ())

    def race(part: str) -> Race:
        meter.begin(shares[part])
        return Race(shares[part], pool)

    with unfinished.keeping(pool) if unfinished else nullcontext(), cluster(scheduler):
        judge = Judge(strategies, race("verdicts"))
        study = judge.study()
        each = race("sweep").budget / max(1, len(points))
        visits = [Visit(values, varied, actor, seed, each) for values, varied in points.items()]
        sweep = swept(axes, visits, pool) if axes else None
        before = Judge(written, race("as written")).study() if written else None
        versus = matchups(judge, race("matchups"))
        chart = health_map(judge, race("map"))
        hordes, side = Hordes(strategies.fight, kind, shares["even fight"] + LEEWAY), strategies.side
        search = race("even fight")
        even = aimed_fight(hordes, side, aim, seed, search) if aim else even_fight(hordes, side, seed, search)
    meter.begin(0)
    return Report(
        title=fight.title
        or f"{wording.roll_call(fight, strategies.team)} against {wording.roll_call(fight, strategies.foes)}",
        system=fight.system.name,
        game=fight.system.title,
        judged=wording.roll_call(fight, strategies.team),
        side=strategies.side,
        against=wording.opposition(strategies.fight, strategies.foes),
        sets=tuple(sets),
        seed=seed,
        budget=budget,
        partial=pool.interrupted,
        notes=(*_notes(fight, strategies, study, budget), *filter(None, [obstacle])),
        study=study,
        matchups=versus if any(map(any, versus.wins)) else None,
        health_map=chart,
        comparison=Comparison(tuple(compared_rules(fight)), before) if before else None,
        even_fight=even,
        sweep=sweep,
    )


def _without_house_rules(
    encounter: Mapping[str, Any], sets: Sequence[str], fight: Fight, actor: str | None, seed: int
) -> tuple[Strategies | None, str]:
    """The fight without its house rules, if it has any; or why it cannot be fought so."""
    if not compared_rules(fight):
        return None, ""
    try:
        return judged(as_written(encounter, sets, fight), actor, seed), ""
    except BadInput as error:
        return (
            None,
            f"This fight cannot be set up without its house rules, so the two are not compared: {error}",
        )


def _shares(budget: int, *, house_ruled: bool, points: int, aimed: bool) -> dict[str, float]:
    weights = {"verdicts": 15, "as written": 10 * house_ruled, "sweep": 35 * bool(points)}
    weights |= {"matchups": 3, "map": 2, "even fight": 10 if aimed else 2}
    shares = {part: budget * weight / sum(weights.values()) for part, weight in weights.items()}
    shares["sweep"] *= max(1, points / FULL_SWEEP)
    return shares


def _notes(fight: Fight, strategies: Strategies, study: Study, budget: int) -> Iterator[str]:
    if set(best_players(fight)) - set(strategies.team):
        yield "Fighters whose tactics are best play by default tactics here."
    if any(each.health_dice for each in fight.entrants):
        yield MEAN_HEALTH
    lists = (fight.entrants[index].maneuvers for index in strategies.team)
    if any(listed is not None and strategies.basic not in listed for listed in lists):
        yield f"The basic attack, {strategies.basic}, is allowed although a maneuvers list leaves it out."
    if study.plain and study.plain.fights and study.plain.margin >= ROUGH:
        fights = counted(study.plain.fights, "fight")
        telling = roughly(budget * max(2, TELLING_FIGHTS / study.plain.fights))
        yield f"The budget buys only {fights} of plain attacks. To learn more, raise it to about {telling:,}."
    elif study.plain and not LOPSIDED <= study.plain.value <= 1 - LOPSIDED:
        yield (
            f"Plain attacks win {'almost never' if study.plain.value < LOPSIDED else 'almost always'} here, "
            "which leaves little room to tell maneuvers apart. A more even fight gives sharper verdicts."
        )


class _Meter:
    """Progress through the parts in turn. One that needs less than its share counts as all of it."""

    def __init__(self, total: float, progress: Progress | None) -> None:
        self._total, self._progress = round(total), progress
        self._done = self._part_ends = 0.0

    def begin(self, share: float) -> None:
        self._done, self._part_ends = self._part_ends, self._part_ends + share
        self.add(0)

    def add(self, steps: float) -> None:
        self._done = min(self._done + steps, self._part_ends)
        if self._progress:
            self._progress(min(self._total, round(self._done)), self._total)
