"""What to do: each option with its chance of winning, solved where a duel fits and otherwise sampled."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import ceil

from msgspec import Struct, structs

from bladework.analysis.budget import Progress, check_jobs, check_request
from bladework.analysis.explain import Explainer
from bladework.analysis.forecast import MEAN_HEALTH, forecast
from bladework.analysis.learning.comparison import Comparison
from bladework.analysis.learning.evaluator import Goal
from bladework.analysis.learning.learner import Learner, Lessons
from bladework.analysis.ranking import Ranked, solved_ranking
from bladework.analysis.sampled_advice import SampledOptions
from bladework.analysis.sampling.lookahead import Lookahead
from bladework.analysis.sampling.margins import Z, wilson
from bladework.analysis.sampling.playouts import Playouts
from bladework.analysis.sampling.samplers import MOST_FIGHTERS_MEMOISED
from bladework.analysis.solved_costs import SolvedCosts
from bladework.analysis.solver import Solver
from bladework.analysis.tactics import IMPASSE, best_players, impasse, opening, without_best
from bladework.engine.choices import IDLE
from bladework.engine.errors import BadInput, TooMuchWork
from bladework.engine.fight import Fight, Moment
from bladework.report.estimate import Estimate, Method

BUDGET = 50_000
"""In steps of the rules, for each answer: a few seconds."""
SOLVING = 3
"""A solve may take this many budgets, since it serves the rest of the fight."""
STAGES = (0.45, 0.3, 0.25)
"""The shares of a budget. After each, options that are clearly behind play no more."""
SMALLEST_STAGE, LARGEST_STAGE = 5_000, 60_000
QUICK, SHARPENING, SHARPEST = 6_000, 8_000, 2_000_000
"""At the table: the work of a first answer, of each surer one for each core, and of them all."""
RUN_OFF = 3_500
"""After a practice, a first answer gives this much more to the options that are nearest the lead."""


class Advice(Struct, frozen=True):
    method: Method
    options: tuple[Ranked, ...]
    """Best first."""
    why: str
    """Why the best is best."""
    basis: str
    """Why this method was used, and how the fight is played afterwards."""
    by_cost: bool = False
    """Whether the first options win about equally, and are ranked by the health that they cost."""
    interrupted: bool = False
    """Ctrl-C stopped the sampling, and this is what there was."""

    def estimate(self, option: Ranked) -> Estimate:
        return Estimate(option.win, option.margin, self.method, option.fights)

    def shown(self, option: Ranked, places: int = 1) -> Estimate:
        """Its estimate, to be printed with so many decimals beside those of the other options."""
        tried = (self.estimate(each) for each in self.options if each.fights != 0)
        return self.estimate(option).beside(tried, places)

    def gap(self, option: Ranked) -> Estimate:
        """How far it trails the option that wins most."""
        return Estimate(option.behind, option.behind_margin, self.method, option.fights)


class Outlook(Struct, frozen=True):
    """Each side's chance of winning from some moment, with everyone following their tactics."""

    method: Method
    margin: float
    wins: Mapping[str, float]

    def agreeing(self, side: str, own: Estimate) -> "Outlook":
        """With a surer figure for one side. The others share the rest as they did."""
        rest, others = 1 - self.wins[side], len(self.wins) - 1
        wins = {
            name: own.value if name == side else (1 - own.value) * (each / rest if rest > 0 else 1 / others)
            for name, each in self.wins.items()
        }
        return Outlook(own.method, own.margin, wins)


def advise(
    fight: Fight,
    actor: int | str,
    *,
    moment: Moment | None = None,
    method: Method | None = None,
    seed: int = 0,
    budget: int = BUDGET,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Advice:
    """Rank the answers to the actor's question at `moment`, or else its next choice of maneuver.

    The actor is given by name or by index. `jobs` is joblib's count of workers; it never changes the answer.
    """
    index = fight.index(actor) if isinstance(actor, str) else actor
    return Adviser(fight, method=method, seed=seed, budget=budget).advise(index, moment, jobs, progress)


class Adviser:
    """Answers question after question of one fight, keeping what it has solved or learnt. Each answer costs a
    few budgets of work at most. It is not to be shared between threads."""

    def __init__(
        self, fight: Fight, *, method: Method | None = None, seed: int = 0, budget: int = BUDGET
    ) -> None:
        check_request(method, budget)
        self.fight, self._method, self._seed, self._budget = fight, method, seed, budget
        self._opening = opening(fight)
        self._solvers: dict[frozenset[int], Solver] = {}
        self._onlooker = Solver(fight, (0, 1), method, SOLVING * budget)
        self._costs: dict[Solver, SolvedCosts] = {}
        self._learner = Learner(without_best(fight))

    def advise(
        self,
        actor: int,
        moment: Moment | None = None,
        jobs: int = 1,
        progress: Progress | None = None,
        against: str = "",
    ) -> Advice:
        """If the moment is not a question put to the actor, the advice is for its next choice of maneuver.
        `why` compares the best with the answer `against`, if that is clearly worse."""
        check_jobs(jobs)
        playouts = self._playouts(actor, moment)
        if solved := self._solved(playouts, against):
            return solved
        options, interrupted = self._sampled(playouts), False
        try:
            self._spend(options, jobs, progress)
        except KeyboardInterrupt:
            if not options.comparison.spent:
                raise
            interrupted = True
        advice = self._sampled_advice(options, Explainer(playouts, self._budget // 12), against)
        return structs.replace(advice, interrupted=interrupted)

    def sharpening(
        self, actor: int, moment: Moment | None = None, jobs: int = 1, lessons: Lessons | None = None
    ) -> Iterator[Advice]:
        """A quick answer, and then ever surer ones, until more work would change nothing. Each takes about
        half a second. Those after the first use this many cores. `lessons` are those of the actor's side."""
        playouts = self._playouts(actor, moment)
        if solved := self._solved(playouts):
            yield solved
            return
        options = self._sampled(playouts, lessons)
        options.work(min(QUICK, self._budget))
        if lessons:
            options.work(min(RUN_OFF, self._budget), narrowly=True)
        yield self._sampled_advice(options, Explainer(playouts, QUICK // 8))
        # A new question waits for the answer in hand, so no answer may take long.
        explainer = Explainer(playouts, min(SHARPENING // 4, self._budget // 12))
        while options.comparison.spent < SHARPEST and not options.is_settled():
            if not options.work(min(SHARPENING * jobs, LARGEST_STAGE), jobs):
                return
            yield self._sampled_advice(options, explainer)

    def choose(self, actor: int, moment: Moment) -> str:
        """The key of the option that `best` takes at this question."""
        playouts = self._playouts(actor, moment)
        if not playouts.asked:
            raise BadInput(f"{self.fight.entrants[actor].name} has no choice to make at this moment.")
        keys = {place: key for key, place in playouts.asked.places.items()}
        place = self._solver(actor).place(playouts.start) if len(keys) > 1 else min(keys)
        if place is not None:
            return keys[place]
        options = self._sampled(playouts)
        self._spend(options)
        return options.choice()

    def outlook(self, moment: Moment | None = None) -> Outlook:
        """A look-up in a solved duel, and otherwise a sample that costs a quarter of the budget. The adviser
        learns the encounter from it, so it is worth asking ahead of the first question."""
        start, sides = moment or self._opening, self.fight.sides
        if result := start.state.result:
            return Outlook("exact", 0.0, {side: float(side == result.winner) for side in sides})
        if chances := self._onlooker.chances(start):
            return Outlook("exact", chances[-1], dict(zip(sides, chances, strict=False)))
        fight, budget = self._learner.fight, self._budget // 4 + 1
        if len(fight.entrants) <= MOST_FIGHTERS_MEMOISED:
            with suppress(TooMuchWork):
                sample = forecast(
                    fight, start=start, method="sampled", seed=self._seed, jobs=1, budget=budget
                )
                return Outlook("sampled", sample.margin, sample.wins)
        played = Comparison(
            self._learner, fight, sides[0], [""], lambda *_: start, self._seed, mostly_lone=True
        )
        played.play(budget, [""])
        return _outlook(played, sides)

    def change(self, before: Moment, after: Moment, side: str, seed: int) -> Estimate:
        """How much likelier the side is to win from one moment than from another, with everyone following
        their tactics. Both are sampled on the same dice, for a quarter of the budget."""
        starts, learner = {"before": before, "after": after}, self._learner
        played = Comparison(learner, learner.fight, side, list(starts), lambda key, _: starts[key], seed)
        played.play(self._budget // 4 + 1, starts)
        lead = played.lead("after", "before")
        return Estimate(lead.value, Z * lead.error, "sampled") if lead else Estimate(0.0, 1.0, "sampled")

    def _solved(self, playouts: Playouts, against: str = "") -> Advice | None:
        if impasse(self.fight, playouts.start):
            return Advice("exact", (Ranked(IDLE, 0.0, 0.0, True),), IMPASSE, "Nobody can win.")
        solver = self._solver(playouts.actor)
        if not (solved := solver.options(playouts.start, playouts.actor, at_once=playouts.asked is not None)):
            return None
        if solver not in self._costs:
            self._costs[solver] = SolvedCosts(self._advised(playouts.actor), solver)
        options = self._costs[solver].priced(solved_ranking(solved, playouts), playouts, self._budget // 10)
        name = self.fight.entrants[playouts.actor].name
        basis = f"{name} plays as well as possible afterwards, and the foe follows its tactics."
        return self._advice(
            "exact", options, Explainer(playouts, self._budget // 4).why(options, None, against), basis
        )

    def _sampled(self, playouts: Playouts, lessons: Lessons | None = None) -> SampledOptions:
        learner = Learner(self._learner.fight, lessons) if lessons else self._learner
        return SampledOptions(playouts, learner, self._seed)

    def _spend(self, options: SampledOptions, jobs: int = 1, progress: Progress | None = None) -> None:
        budget = self._budget
        shares = STAGES if budget * STAGES[-1] >= SMALLEST_STAGE else (1,)
        for number, share in enumerate(shares):
            parts, end = ceil(share * budget / LARGEST_STAGE), sum(shares[: number + 1]) * budget
            for left in range(parts, 0, -1):
                options.work((end - options.spent) / left, jobs, narrowly=number == len(STAGES) - 1)
                if progress:
                    progress(options.spent, budget)

    def _sampled_advice(self, sampled: SampledOptions, explainer: Explainer, against: str = "") -> Advice:
        actor, options = sampled.playouts.actor, explainer.with_targets(sampled.ranking())
        basis = f"Afterwards {self.fight.entrants[actor].name} plays by the default tactics."
        why = explainer.why(options, sampled.causes, against)
        return self._advice("sampled", options, why, f"{self._solver(actor).obstacle} {basis}")

    def _advice(self, method: Method, options: Sequence[Ranked], why: str, basis: str) -> Advice:
        if any(each.health_dice for each in self.fight.entrants):
            basis += f" {MEAN_HEALTH}"
        return Advice(method, tuple(options), why, basis, options[0].by_cost)

    def _advised(self, actor: int) -> Fight:
        return self.fight.with_entrant(actor, tactics="best")

    def _solver(self, actor: int) -> Solver:
        fight = self._advised(actor)
        choosers = frozenset(best_players(fight))
        if choosers not in self._solvers:
            self._solvers[choosers] = Solver(fight, choosers, self._method, SOLVING * self._budget)
        return self._solvers[choosers]

    def _playouts(self, actor: int, moment: Moment | None) -> Playouts:
        if moment and moment.state.result:
            raise BadInput("the fight is over.")
        lookahead = Lookahead(self._advised(actor), actor)
        return Playouts(lookahead, lookahead.believed(moment or self._opening), self._seed, self._budget)


def _outlook(played: Comparison, sides: Sequence[str]) -> Outlook:
    """The first side's chance has its luck subtracted. The other endings share the rest as they came."""
    found, ended = played.standings(Goal.WINNING, [""]), played.winners.total()
    if not (found and ended):
        return Outlook("sampled", 1.0, dict.fromkeys(sides, 1 / len(sides)))
    counted = Outlook("sampled", 0.0, {side: played.winners[side] / ended for side in sides})
    margin = max([found[0].margin, *(wilson(played.winners[side], ended) for side in sides if sides[2:])])
    return counted.agreeing(sides[0], Estimate(found[0].value, margin, "sampled"))
