"""One decision, set against the advice for its question."""

from collections.abc import Iterable
from math import hypot
from statistics import NormalDist

from bladework.analysis.advice import Advice
from bladework.analysis.moves import parts_of
from bladework.analysis.ranking import Ranked
from bladework.analysis.review.story import Chosen
from bladework.report.estimate import Estimate, Method
from bladework.report.review import SLIPS, Grade

FALSE_ALARMS = 0.025
"""The chance that a review calls any sound decision a slip, however many it looks at closely."""
LEAST_SLIP = min(SLIPS.values())


def taken(advice: Advice, chosen: Chosen) -> list[Ranked]:
    """The options that an answer stands for, best first. A move stands for each place that it could go to."""
    answer = frozenset([chosen.option])
    return [
        each
        for each in sorted(advice.options, key=lambda each: each.behind)
        if (
            each.fights != 0
            and chosen.option in (each.maneuver, *(parts_of(key, answer)[0] for key in each.same_as))
        )
        or (each.square == chosen.option and each.intent == each.maneuver)
    ]


def best_of(advice: Advice) -> Ranked:
    return min(advice.options, key=lambda each: each.behind)


def is_usual(advice: Advice, options: list[Ranked]) -> bool:
    """Whether the tactics would surely have given the same answer, or one that comes to the same."""
    usual = [each for each in advice.options if each.usual]
    return bool(usual) and all(each in options for each in usual)


def grade(cost: Estimate, suspects: int) -> Grade:
    """A slip is graded by the least that it can have cost. `suspects` is how many decisions had a close
    look, or 0 if this one had none."""
    if round(cost.value, 8) <= 0:
        return "best"
    if cost.value < LEAST_SLIP:
        return "good" if cost.high < SLIPS["blunder"] else "unclear"
    if cost.method == "sampled" and not suspects:
        return "unclear"
    least = cost.value - cost.margin * (_caution(suspects) if cost.method == "sampled" else 1)
    if least <= 0:
        return "unclear"
    return [name for name, bound in SLIPS.items() if max(least, LEAST_SLIP) >= bound][-1]


def _caution(suspects: int) -> float:
    """By how much to widen a 95% margin, so that all the suspects together keep to `FALSE_ALARMS`."""
    return NormalDist().inv_cdf(FALSE_ALARMS / suspects) / NormalDist().inv_cdf(0.025)


def negated(figure: Estimate) -> Estimate:
    return Estimate(-figure.value, figure.margin, figure.method)


def total(figures: Iterable[Estimate]) -> Estimate:
    """The errors of samples partly cancel. What exact figures leave unexplored does not."""
    figures = list(figures)
    sampled = [each.margin for each in figures if each.method == "sampled"]
    method: Method = "sampled" if any(sampled) else "exact"
    margin = hypot(*sampled) + sum(each.margin for each in figures if each.method == "exact")
    return Estimate(sum((each.value for each in figures), 0.0), margin, method)


def difference(later: Estimate, earlier: Estimate) -> Estimate:
    return total([later, negated(earlier)])
