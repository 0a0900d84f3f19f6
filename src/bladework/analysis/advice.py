"""What to do: each option with its chance of winning, solved where a duel fits and otherwise played out."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from bladework.analysis.budget import check_request
from bladework.analysis.explain import explain, with_targets
from bladework.analysis.forecast import forecast
from bladework.analysis.ranking import Ranked, sampled_choice, sampled_ranking, solved_ranking
from bladework.analysis.sampling.lookahead import Lookahead
from bladework.analysis.sampling.playouts import Playouts
from bladework.analysis.sampling.samplers import Sampler, choose_sampler
from bladework.analysis.solver import Solver
from bladework.analysis.tactics import IMPASSE, best_players, impasse, opening, without_best
from bladework.engine.choices import IDLE
from bladework.engine.errors import BadInput, TooMuchWork
from bladework.engine.fight import Fight, Moment
from bladework.report.estimate import Estimate, Method

BUDGET = 50_000
"""In steps of the rules, for each answer: a second or two."""
SOLVING = 3
"""A solve may take this many budgets, since it serves the rest of the fight."""
MOST_SAMPLERS = 16


class Advice(Struct, frozen=True):
    method: Method
    options: tuple[Ranked, ...]
    """Best first."""
    why: str
    """Why the best is best."""
    basis: str
    """Why this method was used, and how the fight is played afterwards."""

    def estimate(self, option: Ranked) -> Estimate:
        return Estimate(option.win, option.margin, self.method, option.fights)


class Outlook(Struct, frozen=True):
    """Each side's chance of winning from some moment, with everyone following their tactics."""

    method: Method
    margin: float
    wins: Mapping[str, float]


def advise(
    fight: Fight,
    actor: int | str,
    *,
    moment: Moment | None = None,
    method: Method | None = None,
    seed: int = 0,
    budget: int = BUDGET,
) -> Advice:
    """Rank the answers to the actor's question at `moment`, or else its next choice of maneuver.

    The actor is given by name or by index.
    """
    index = fight.index(actor) if isinstance(actor, str) else actor
    return Adviser(fight, method=method, seed=seed, budget=budget).advise(index, moment)


class Adviser:
    """Answers question after question of one fight, keeping what it has solved. Each answer costs a few
    budgets of work at most. It is not to be shared between threads."""

    def __init__(
        self, fight: Fight, *, method: Method | None = None, seed: int = 0, budget: int = BUDGET
    ) -> None:
        check_request(method, budget)
        self.fight, self._method, self._seed, self._budget = fight, method, seed, budget
        self._opening = opening(fight)
        self._solvers: dict[frozenset[int], Solver] = {}
        self._onlooker = Solver(fight, (0, 1), method, SOLVING * budget)
        self._samplers: dict[int, Sampler] = {}

    def advise(self, actor: int, moment: Moment | None = None) -> Advice:
        """If the moment is not a question put to the actor, the advice is for its next choice of maneuver."""
        playouts, solver = self._playouts(actor, moment), self._solver(actor)
        name = self.fight.entrants[actor].name
        if impasse(self.fight, playouts.start):
            return Advice("exact", (Ranked(IDLE, 0.0, 0.0, True),), IMPASSE, "Nobody can win.")
        method: Method
        if solved := solver.options(playouts.start, actor, at_once=playouts.asked is not None):
            method, options = "exact", solved_ranking(solved, playouts)
            basis = f"{name} plays as well as possible afterwards, and the foe follows its tactics."
        else:
            method, options = "sampled", sampled_ranking(playouts.race(self._sampler(actor)), playouts)
            basis = f"{solver.obstacle} Afterwards {name} plays by the default tactics."
        if any(each.health_dice for each in self.fight.entrants):
            basis += " Health that is written as dice is taken at its mean."
        options = with_targets(options, playouts)
        why = explain(options, playouts, self._budget // (4 if solved else 12))
        return Advice(method, options, why, basis)

    def sharpening(self, actor: int, moment: Moment | None = None, jobs: int = 1) -> Iterator[Advice]:
        """A quick answer, and then ever surer ones, until more work would change nothing. Each takes about a
        second. Those after the first use this many cores."""
        yield self.advise(actor, moment)

    def choose(self, actor: int, moment: Moment) -> str:
        """The key of the option that `best` takes at this question."""
        playouts = self._playouts(actor, moment)
        if not playouts.asked:
            raise BadInput(f"{self.fight.entrants[actor].name} has no choice to make at this moment.")
        keys = {place: key for key, place in playouts.asked.places.items()}
        place = self._solver(actor).place(playouts.start) if len(keys) > 1 else min(keys)
        if place is None:
            return playouts.parts(sampled_choice(playouts.race(self._sampler(actor)), playouts))[0]
        return keys[place]

    def outlook(self, moment: Moment | None = None) -> Outlook:
        """A look-up in a solved duel, and otherwise a sample that costs a quarter of the budget."""
        start, sides = moment or self._opening, self.fight.sides
        if result := start.state.result:
            return Outlook("exact", 0.0, {side: float(side == result.winner) for side in sides})
        if chances := self._onlooker.chances(start):
            return Outlook("exact", chances[-1], dict(zip(sides, chances, strict=False)))
        fight, budget = without_best(self.fight), self._budget // 4 + 1
        try:
            sample = forecast(fight, start=start, method="sampled", seed=self._seed, jobs=1, budget=budget)
        except TooMuchWork:
            return Outlook("sampled", 1.0, dict.fromkeys(sides, 1 / len(sides)))
        return Outlook("sampled", sample.margin, sample.wins)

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

    def _sampler(self, actor: int) -> Sampler:
        if actor not in self._samplers:
            if len(self._samplers) >= MOST_SAMPLERS:
                self._samplers.clear()
            self._samplers[actor] = choose_sampler(self._advised(actor), self._opening, self._budget).sampler
        return self._samplers[actor]
