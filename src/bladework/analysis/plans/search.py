"""The search for a plan.

A melee affords some two thousand fights, and there are hundreds of rules to try. So each fight tries several
at once, and a regression of the scores on the rules tells their effects apart. The rules for a fight are
those that a draw from the regression's doubt makes best (Thompson sampling), so bad ones are soon left out.
"""

import numpy as np

from bladework.analysis.plans.candidates import Array, Candidates
from bladework.analysis.plans.orders import Order, Orders
from bladework.analysis.plans.survey import Survey
from bladework.analysis.plans.trials import Outcome, Trials
from bladework.engine.plan_rules import MOST_RULES

SURVEY_SHARE = 0.06
FIGHTS_A_STAGE, MOST_STAGES = 2_500, 3
"""With fights to spare, what has been found is fixed, and the choices that it leaves are searched again."""
HEAT = 8
"""So many plans are played on the same dice, and only their differences count."""
FITS, FEWEST_HEATS = 24, 2
"""How often the regression is fitted in a stage, and the fewest heats between two fits."""
BOLDNESS = 0.8
"""A draw strays by this share of the doubt. There are too few fights to settle all of it."""
LEFT_OUT = 0.3
"""The chance that a drawn rule is left out. Otherwise a favourite would be compared only with its rivals, and
never with the default tactics."""
LONGEST = 4
"""A fight is given up at so many times the usual length."""
SURE, WORTH_SAYING, WORDY = 1.0, 0.008, 0.004
"""A rule is kept if its effect, less so many standard errors, is worth saying. A condition must add more."""
USUAL_NOISE = 0.1


class Search:
    """`orders` is the best plan so far, so an interrupted search has one too."""

    def __init__(self, trials: Trials, seed: int) -> None:
        self._trials, self._seed = trials, seed
        self._fixed: Orders = ()
        self._effects: _Effects | None = None
        self.surveys: list[Survey] = []
        self.tried = 0
        """How many rules."""

    @property
    def orders(self) -> Orders:
        return self._fixed + (self._effects.proven() if self._effects else ())

    def run(self, steps: float) -> None:
        trials, until = self._trials, self._trials.spent + steps
        survey = self._survey(steps)
        stages = min(MOST_STAGES, 1 + int(steps / survey.fight_steps / FIGHTS_A_STAGE))
        for stage in range(stages):
            # The first stage finds the most, and has twice the share of a later one.
            share = 1 / (stages - stage) if stage else 2 / (stages + 1)
            if stage:
                self._fixed, self._effects = self.orders, None
                survey = self._survey((until - trials.spent) * share)
            self._stage(survey, stage, (until - trials.spent) * share)

    def _survey(self, steps: float) -> Survey:
        survey = Survey(self._trials, self._fixed)
        self.surveys.append(survey)
        survey.watch(self._trials, SURVEY_SHARE * steps)
        return survey

    def _stage(self, survey: Survey, stage: int, steps: float) -> None:
        trials, candidates = self._trials, Candidates(survey)
        if not candidates.all or steps < HEAT * survey.fight_steps:
            return
        self.tried += len(candidates.all)
        effects = self._effects = _Effects(candidates, MOST_RULES - len(self._fixed))
        random, begun, played = np.random.default_rng([self._seed, stage]), trials.spent, 0
        cost = HEAT * survey.fight_steps
        while (affordable := int((begun + steps - trials.spent) / cost)) > 0:
            count = min(affordable, max(FEWEST_HEATS, int(steps / cost / FITS)))
            picks = [[effects.drawn(random) for _ in range(HEAT)] for _ in range(count)]
            heats = [
                [(self._fixed + effects.orders(each), f"{self._seed}/{stage}/{number}") for each in heat]
                for number, heat in enumerate(picks, played)
            ]
            for heat, outcomes in zip(picks, trials.play(heats, LONGEST * survey.fight_steps), strict=True):
                effects.record(heat, outcomes)
            effects.fit()
            played += count
            cost = min(trials.spent - begun, steps) / played


class _Effects:
    """A Bayesian linear regression of a fight's score on the candidates that were kept in it."""

    def __init__(self, candidates: Candidates, most_rules: int) -> None:
        self._candidates, self._most_rules = candidates, most_rules
        self._mean, covariance = candidates.prior()
        self._prior_precision = np.linalg.inv(covariance)
        self._prior_pull = self._prior_precision @ self._mean
        self._root = np.linalg.cholesky(covariance)
        self._xx, self._xy = np.zeros_like(covariance), np.zeros_like(self._mean)
        self._surprise, self._freedom = HEAT * USUAL_NOISE, HEAT

    def record(self, heat: list[list[int]], outcomes: list[Outcome]) -> None:
        tried = sorted({index for picks in heat for index in picks})
        kept = np.array([[index in picks for index in tried] for picks in heat], dtype=float)
        scores = np.array([each.score for each in outcomes])
        kept, scores = kept - kept.mean(axis=0), scores - scores.mean()
        self._xx[np.ix_(tried, tried)] += kept.T @ kept
        self._xy[tried] += kept.T @ scores
        self._surprise += float(((scores - kept @ self._mean[tried]) ** 2).sum())
        self._freedom += len(heat) - 1

    def fit(self) -> None:
        noise = self._surprise / self._freedom
        covariance = np.linalg.inv(self._prior_precision + self._xx / noise)
        mean = covariance @ (self._prior_pull + self._xy / noise)
        self._mean, self._root = mean, np.linalg.cholesky(covariance)

    def drawn(self, random: np.random.Generator) -> list[int]:
        picks = self._best(self._mean + BOLDNESS * self._root @ random.standard_normal(len(self._mean)))
        return [index for index in picks if random.random() > LEFT_OUT]

    def proven(self) -> Orders:
        errors = np.sqrt((self._root**2).sum(axis=1))
        wordy = np.array([each.order.rule.when != "always" for each in self._candidates.all])
        return self.orders(self._best(self._mean - SURE * errors - WORTH_SAYING - WORDY * wordy))

    def _best(self, worths: Array) -> list[int]:
        """Those that are worth the most and do not clash."""
        picks: list[int] = []
        for index in map(int, np.argsort(-worths.round(9), kind="stable")):
            if worths[index] <= 0 or len(picks) >= self._most_rules:
                break
            if not any(self._candidates.clash(index, other) for other in picks):
                picks.append(index)
        return picks

    def orders(self, picks: list[int]) -> Orders:
        """Within a layer, the rule that applies more seldom comes first."""
        candidates = self._candidates

        def place(index: int) -> tuple[object, ...]:
            return candidates.layers[index], candidates.all[index].applies.bit_count(), index

        found: list[Order] = [candidates.all[index].order for index in sorted(picks, key=place)]
        return tuple(found)
