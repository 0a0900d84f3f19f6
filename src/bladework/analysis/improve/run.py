"""Finding the changes, solving or racing them, and putting them in order."""

from collections.abc import Mapping, Sequence
from threading import Event
from typing import Any

from bladework.analysis.budget import Progress, check_jobs, check_request
from bladework.analysis.improve.changes import LeftOut, changes_of
from bladework.analysis.improve.findings import SURE, Goal, Improvement, Improvements, Worth
from bladework.analysis.improve.solving import Solving, gained
from bladework.analysis.improve.subject import Subject
from bladework.analysis.tactics import IMPASSE, best_players, impasse, opening
from bladework.analysis.workers import SharedPool
from bladework.engine.errors import BadInput

BUDGET = 1_000_000
"""In steps of the rules, for all the changes together."""
HARDER = 3
"""A change may take so many times its share of the budget to solve."""
LEAST_RACING = 0.2
"""The share of the budget that is kept for changes that could not be solved."""

SAME_TRAINING = "that new equipment is ordinary and gets the skill of the piece it replaces (if any)"
TOTALS_MOVE = "that each total on the sheet moves by as much as the rules' own figure does"


def improve(
    encounter: Mapping[str, Any],
    actor: str,
    *,
    sets: Sequence[str] = (),
    seed: int = 0,
    jobs: int = -1,
    budget: int = BUDGET,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Improvements:
    """Rank the changes open to `actor`: a fighter, or all its copies. `encounter` is as `read` gives it.

    `progress` is told the steps done and the most there will be. Ctrl-C, or setting `stop`, gives what has
    been found so far. `jobs` never changes the answer.
    """
    check_request(None, budget)
    check_jobs(jobs)
    if not isinstance(encounter, Mapping):
        raise BadInput("improve needs the encounter as it is written: pass it bladework.read(FILE).")
    done = 0.0

    def worked(steps: float) -> None:
        nonlocal done
        done += steps
        if progress:
            progress(min(budget, int(done)), budget)

    comparison = _Comparison(Subject(encounter, actor, sets), SharedPool(jobs, worked, stop, ()), seed)
    comparison.solve(budget)
    comparison.race(max(budget - done, LEAST_RACING * budget))
    return comparison.findings()


class _Comparison:
    def __init__(self, subject: Subject, pool: SharedPool, seed: int) -> None:
        self.subject, self.pool, self.seed = subject, pool, seed
        if impasse(subject.fight, opening(subject.fight)):
            raise BadInput(IMPASSE)
        self.changes, self.left_out = changes_of(subject)
        if not self.changes:
            why = f": {self.left_out[0].reason}" if self.left_out else ""
            raise BadInput(f"found nothing on {subject.name}'s sheet to raise or to swap{why}.")
        sheets = [each.fight.entrants[subject.index] for each in self.changes]
        self.twins = [sheets.index(each) for each in sheets]
        """By change: the first that makes the same fighter of it."""
        self.idle = {at for at, each in enumerate(sheets) if each == subject.entrant}
        self.distinct = sorted(set(self.twins) - self.idle)
        self.base: Worth | None = None
        self.worths = dict.fromkeys(self.idle, Worth())
        self.behind: set[int] = set()
        """Raced changes that are clearly behind another of their kind."""
        self.plain: dict[int, float] = {}
        """Their gains before the close ones are drawn together, which settle a tie."""
        self.goal: Goal | None = None
        self.fights = 0

    def solve(self, budget: int) -> None:
        fight, index, share = self.subject.fight, self.subject.index, budget // (len(self.distinct) + 1)
        if len(fight.entrants) != 2:
            return
        self.base = next(iter(self.pool.answers([Solving(fight, index, share)])), None)
        if not self.base:
            return
        self.goal = "health" if self.base.wins > SURE else "wins"
        most = min(HARDER * share, max(share, int(HARDER * self.pool.spent)))
        tasks = [Solving(self.changes[at].fight, index, most) for at in self.distinct]
        for at, worth in zip(self.distinct, self.pool.answers(tasks), strict=False):
            if worth:
                self.worths[at] = found = gained(self.base, worth, self.changes[at].scale)
                if not (found.wins or found.health):
                    self.idle.add(at)

    def race(self, budget: float) -> None:
        entered = [at for at in self.distinct if at not in self.worths]
        if self.base and not entered:
            return
        # Imported here so that the table starts without NumPy.
        from bladework.analysis.improve.racing import Race

        changes = [self.changes[at] for at in entered]
        race = Race(self.subject.fight, self.subject.entrant.side, changes, self.goal, self.seed)
        race.run(self.pool, budget)
        if not len(race.base.scores):
            return
        self.base, self.goal, worths = self.base or race.as_it_stands(), race.goal, race.worths()
        self.fights = sum(len(each.scores) for each in (race.base, *race.runners))
        runners = {at: each for at, each in zip(entered, race.runners, strict=True) if each in worths}
        self.worths |= {at: worths[each] for at, each in runners.items()}
        self.plain = {at: race.mean_gain(each) for at, each in runners.items()}
        for at, runner in runners.items():
            leader = max((each for each in worths if each.kind == runner.kind), key=race.mean_gain)
            if race.alters_nothing(runner):
                self.idle.add(at)
            if race.is_behind(runner, leader):
                self.behind.add(at)

    def findings(self) -> Improvements:
        if not (self.base and self.goal):
            raise KeyboardInterrupt
        reached = sorted((at for at, twin in enumerate(self.twins) if twin in self.worths), key=self._rank)
        unreached = [
            each for each, twin in zip(self.changes, self.twins, strict=True) if twin not in self.worths
        ]
        exact = not any(each.fights for each in (self.base, *self.worths.values()))
        return Improvements(
            actor=self.subject.name,
            side=self.subject.entrant.side,
            ranked_by=self.goal,
            method="exact" if exact else "sampled",
            wins=self.base.wins,
            margin=self.base.margin,
            health_lost=self.base.health,
            health_margin=self.base.health_margin,
            changes=[self._improvement(at, reached) for at in reached],
            left_out=[*self.left_out, *(LeftOut(each.kind, each.words, "not reached") for each in unreached)],
            assumes=self._assumes(),
            fights=self.fights,
            seed=self.seed,
            interrupted=self.pool.interrupted,
        )

    def _figure(self, at: int) -> tuple[float, float]:
        """The one that it is ranked by, and its margin."""
        worth = self.worths[self.twins[at]]
        return (worth.wins, worth.margin) if self.goal == "wins" else (worth.health, worth.health_margin)

    def _rank(self, at: int) -> tuple[float, ...]:
        """Where only noise parts the wins, the health saved says more than that noise does."""
        twin, figure = self.twins[at], round(self._figure(at)[0], 9)
        health = round(self.worths[twin].health, 9)
        return -figure, twin in self.behind, -health, -self.plain.get(twin, 0)

    def _improvement(self, at: int, ranked: list[int]) -> Improvement:
        change, twin = self.changes[at], self.twins[at]
        worth = self.worths[twin]
        leader = next(each for each in ranked if self.changes[each].kind == change.kind)
        (best, its_margin), (figure, margin) = self._figure(leader), self._figure(at)
        paired = worth.fights and self.worths[self.twins[leader]].fights
        return Improvement(
            set=change.set,
            gain=worth.wins,
            margin=worth.margin,
            health_saved=worth.health,
            health_margin=worth.health_margin,
            kind=change.kind,
            words=change.words,
            method="sampled" if worth.fights else "exact",
            fights=worth.fights,
            level=twin not in self.behind if paired else best - figure <= margin + its_margin + 1e-9,
            alters_nothing=twin in self.idle,
            same_as=self.changes[twin].words if twin != at and twin not in self.idle else "",
            supposes=change.supposes,
        )

    def _assumes(self) -> list[str]:
        fight = self.subject.fight
        said = {
            "that everyone follows their tactics": True,
            "that `default` tactics stand in for `best` in the sampled fights": self.fights
            and best_players(fight),
            "that health which is written as dice is at its mean": any(e.health_dice for e in fight.entrants),
            SAME_TRAINING: any(each.kind != "point" for each in self.changes),
            TOTALS_MOVE: self.subject.has_totals,
        }
        return [words for words, holds in said.items() if holds]
