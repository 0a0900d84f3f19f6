"""How far one option leads another, from playouts on the same dice, with a margin that covers the evaluator.

Short playouts are quiet, but lean on the evaluator. What whole playouts add after that point is noisy, but
would put the evaluator right. It is believed as far as it stands out from its own noise.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, hypot, sqrt
from statistics import NormalDist

import numpy as np
from msgspec import Struct

from bladework.analysis.learning.records import Floats
from bladework.analysis.sampling.margins import Z

BIASES = np.array([0.05, 0.2])
ODDS_OF_BIAS = np.array([0.8, 0.2])
"""The evaluator usually misjudges a gap by little, and now and then by much, as after a change of weapon.
Each is a share of how far two whole playouts typically part."""
GUESSED = 2
"""A spread is first guessed, with the weight of so many playouts, so that it holds where few differ."""
SHORT_SHARE, LATER_SHARE = 0.3, 0.5
"""Of what is in doubt: how much is guessed to show in a gap by the end of a short playout, and after it."""
UNTAUGHT = 5
"""An evaluator that has seen this many fights may be out by the whole of a gap."""
SELF_TAUGHT = 1.15
"""Luck explains the playouts that it was learnt from a little too well, so their spread is widened."""
ALIKE = 1.4
"""So many standard errors apart, two options may well be equal."""
IN_CONTENTION = 4
"""An option within so many standard errors of the leader could be taken for it."""


class Samples(Struct, frozen=True):
    """One option's playouts, by number."""

    short: Floats
    later: Floats
    """For every other number, which is played to the end: the result, less `short`."""
    lone: Floats
    """The results of those on dice of their own."""


class Gap(Struct, frozen=True):
    value: float
    error: float
    """The standard error."""


class Standing(Struct, frozen=True):
    key: str
    value: float
    margin: float
    behind: float
    behind_margin: float
    """Of 95%, and wider the more options are close."""
    playouts: int


def standings(samples: Mapping[str, Samples], doubt: float, lessons: int, swing: float) -> list[Standing]:
    """Best first, and in the order given among equals. `swing` is the square of what one unforeseen ending
    would change. See `gap` for the rest."""

    @cache
    def between(one: str, other: str) -> Gap:
        return Gap(0.0, 0.0) if one == other else gap(samples[one], samples[other], doubt, lessons)

    anchor = max(samples, key=lambda key: len(samples[key].short))
    leader = max(samples, key=lambda key: between(key, anchor).value)
    leads = {key: between(key, leader).value for key in samples}
    chance = _chance(samples, leads, swing)
    flattery = _flattery([between(key, leader) for key in samples if key != leader])
    leads = {key: _lowered(lead, max(leads.values()), flattery) for key, lead in leads.items()}
    order = sorted(samples, key=lambda key: -round(leads[key], 9))
    behind = {key: Gap(max(0.0, leads[order[0]] - leads[key]), between(key, order[0]).error) for key in order}
    values = {key: min(1.0, max(0.0, min(1.0, max(0.0, chance.value)) + leads[key])) for key in order}
    caution = _caution([behind[key] for key in order[1:]])
    return [
        Standing(
            key,
            values[key],
            min(1.0, Z * hypot(chance.error, between(key, leader).error)),
            min(behind[key].value, values[order[0]] or 1),
            min(1.0, caution * behind[key].error),
            len(samples[key].short) + len(samples[key].lone),
        )
        for key in order
    ]


def _chance(samples: Mapping[str, Samples], leads: Mapping[str, float], swing: float) -> Gap:
    """The leader's, from the whole playouts of every option. Those that shared their dice count as one."""
    most = max(len(each.later) for each in samples.values())
    totals, counts, lone = np.zeros(most), np.zeros(most), []
    for key, each in samples.items():
        totals[: len(each.later)] += each.short[::2] + each.later - leads[key]
        counts[: len(each.later)] += 1
        lone.append(each.lone - leads[key])
    results = np.concatenate([totals / counts, *lone])
    # However alike the results, the next one or two might have gone the other way.
    squares = max(results.var() * len(results) + swing / 2, GUESSED * swing)
    return Gap(float(results.mean()), SELF_TAUGHT * sqrt(squares) / len(results))


def gap(one: Samples, other: Samples, doubt: float, lessons: int) -> Gap:
    """`doubt` is the variance of a result. `lessons` is how many whole fights the evaluator has seen."""
    short, later = _paired(one.short, other.short), _paired(one.later, other.later)
    doubt *= (np.count_nonzero(abs(short) > 1e-9) + 0.5) / (len(short) + 1)
    noise = _variance(later, LATER_SHARE * doubt)
    # An evaluator that has seen little misjudges what everything is worth, and so a large gap by more.
    mean = float(short.mean())
    bias = _believed(later, noise, noise * BIASES**2 + (noise + UNTAUGHT * mean**2) / (lessons + 1))
    variance = _variance(short, SHORT_SHARE * doubt) / len(short) + bias.error**2
    # A spread that rests on few playouts may be too small, as Student's t allows.
    return Gap(mean + bias.value, sqrt(variance) * (1 + 1 / len(short)))


def _paired(one: Floats, other: Floats) -> Floats:
    count = min(len(one), len(other))
    return one[:count] - other[:count]


def _variance(values: Floats, guess: float) -> float:
    squares = float(values.var() * len(values)) if len(values) else 0.0
    return (squares + GUESSED * guess) / (max(0, len(values) - 1) + GUESSED) + 1e-18


def _believed(later: Floats, noise: float, biases: Floats) -> Gap:
    """The bias by Bayes' rule, given that its variance is one of `biases`."""
    if not len(later):
        return Gap(0.0, sqrt(ODDS_OF_BIAS @ biases))
    mean, spreads = float(later.mean()), biases + noise / len(later)
    surprise = mean**2 / (2 * spreads)
    odds = ODDS_OF_BIAS * np.exp(surprise.min() - surprise) / np.sqrt(spreads)
    odds /= odds.sum()
    means = mean * biases / spreads
    value = float(odds @ means)
    return Gap(value, sqrt(odds @ (biases * noise / len(later) / spreads + (means - value) ** 2)))


def _flattery(gaps: Sequence[Gap]) -> float:
    """The best of many noisy figures is too high: by about as much as it stands above those that it cannot
    be told from. `gaps` are the others' to the leader."""
    likeness = [exp(-((each.value / each.error / ALIKE) ** 2) / 2) for each in gaps]
    apart = sum(like * abs(each.value) for like, each in zip(likeness, gaps, strict=True))
    return apart / (1 + sum(likeness))


def _lowered(lead: float, top: float, flattery: float) -> float:
    """The top comes down by the flattery, and those just under it by less, so that the order holds."""
    return lead - max(0.0, lead - (top - 1.5 * flattery)) / 1.5


def _caution(gaps: Sequence[Gap]) -> float:
    """The standard errors in a margin, so that noise seldom puts any of many equal options behind."""
    close = sum(each.value <= IN_CONTENTION * each.error for each in gaps)
    return NormalDist().inv_cdf(1 - 0.025 / max(1, close))
