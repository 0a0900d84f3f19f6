"""How far one option leads another, from playouts on the same dice, with a margin that covers the evaluator.

The round in hand is quiet, but its figure leans on the evaluator. What the next round adds, and then the rest
of the fight, is noisy, but would put the evaluator right. Each is believed as far as it stands out from its
own noise.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, hypot, sqrt
from statistics import NormalDist, median

import numpy as np
from msgspec import Struct, structs

from bladework.analysis.learning.records import Floats
from bladework.analysis.sampling.margins import Z

BIASES = np.array([0.05, 0.2])
ODDS_OF_BIAS = np.array([0.8, 0.2])
"""The evaluator usually misjudges a gap by little, and now and then by much, as after a change of weapon.
Each is a share of how far two whole playouts typically part."""
PRACTISED = 0.5
"""What is left of each after a practice."""
STRETCH = 2
"""The evaluator also misjudges a gap by a share of itself: so many times those shares."""
GUESSED = 2
"""A spread is first guessed, with the weight of so many playouts, so that it holds where few differ."""
FIRST_SHARE, SECOND_SHARE, LATER_SHARE = 0.1, 0.3, 0.5
"""Of what is in doubt: how much is guessed to show in a gap in the round in hand, the next, and the rest."""
SECOND_BIAS = 0.45
"""Of what is in doubt. The next round shows much of what the evaluator has missed, however quiet it is."""
UNTAUGHT = 5
"""An evaluator that has seen this many fights may be out by the whole of a gap."""
SELF_TAUGHT = 1.15
"""Luck explains the playouts that it was learnt from a little too well, so their spread is widened."""
ALIKE = 1.2
"""So many standard errors apart, two options may well be equal."""
IN_CONTENTION = 4
"""An option within so many standard errors of the leader could be taken for it."""


class Samples(Struct, frozen=True):
    """One option's playouts, by number. Those of one number are equally long for every option."""

    first: Floats
    """Their worths when the round in hand ends."""
    second: Floats
    """What the next round added, in those that played it."""
    later: Floats
    """What the rest of the fight added, in those that were played to the end."""
    whole: Floats
    """The results of those."""
    lone: Floats
    """The results of those on dice of their own."""


class Trust(Struct, frozen=True):
    """What is known before the playouts are compared."""

    doubt: float
    """The variance of a result."""
    swing: float
    """The square of what one unforeseen ending would change."""
    fights: int
    """How many whole ones the evaluator has seen."""
    practised: bool = False
    """Whether those were other fights than these playouts."""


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


def standings(samples: Mapping[str, Samples], trust: Trust) -> list[Standing]:
    """Best first, and in the order given among equals."""

    @cache
    def between(one: str, other: str) -> Gap:
        return Gap(0.0, 0.0) if one == other else gap(samples[one], samples[other], trust)

    anchor = max(samples, key=lambda key: len(samples[key].first))
    leader = max(samples, key=lambda key: between(key, anchor).value)
    leads = {key: between(key, leader).value for key in samples}
    chance = _chance(samples, leads, trust)
    others = [between(key, leader) for key in samples if key != leader]
    flattery = _flattery(others)
    # The leader's chance rests on every option's playouts, and so on its gaps to them.
    own = median(each.error for each in others) / sqrt(2) if others else 0.0
    order = sorted(samples, key=lambda key: -round(leads[key], 9))
    behind = {key: Gap(max(0.0, leads[order[0]] - leads[key]), between(key, order[0]).error) for key in order}
    top = min(1.0, max(0.0, chance.value - flattery))
    values = {key: min(1.0, max(0.0, top + leads[key])) for key in order}
    caution = _caution([behind[key] for key in order[1:]])
    return [
        Standing(
            key,
            values[key],
            min(1.0, Z * hypot(chance.error, between(key, leader).error or own)),
            min(behind[key].value, values[order[0]] or 1),
            min(1.0, caution * behind[key].error),
            len(samples[key].first) + len(samples[key].lone),
        )
        for key in order
    ]


def _chance(samples: Mapping[str, Samples], leads: Mapping[str, float], trust: Trust) -> Gap:
    """The leader's, from the whole playouts of every option, and from an evaluator that has not seen them."""
    whole = _pooled([each.whole - leads[key] for key, each in samples.items()])
    results = np.concatenate([whole, *(each.lone - leads[key] for key, each in samples.items())])
    if not len(results):
        return _judged_chance(samples, leads, trust)
    # However alike the results, the next one or two might have gone the other way.
    squares = max(results.var() * len(results) + trust.swing / 2, GUESSED * trust.swing)
    counted = Gap(float(results.mean()), SELF_TAUGHT * sqrt(squares) / len(results))
    if not trust.practised:
        return counted
    judged = _judged_chance(samples, leads, trust)
    # In a position unlike its practice, the evaluator is as far out as the results show it to be.
    doubt = max(judged.error**2, (judged.value - counted.value) ** 2 - counted.error**2)
    weight = doubt / (doubt + counted.error**2)
    return Gap(judged.value + weight * (counted.value - judged.value), sqrt(weight) * counted.error)


def _judged_chance(samples: Mapping[str, Samples], leads: Mapping[str, float], trust: Trust) -> Gap:
    """From the round in hand and the next, as a lead over its own mean. Practice makes it no surer."""
    first = _pooled([each.first - leads[key] for key, each in samples.items()])
    second, none = _pooled([each.second for each in samples.values()]), np.zeros(0)
    mean, level = float(first.mean()), Samples(0 * first + first.mean(), 0 * second, none, none, none)
    found = gap(Samples(first, second, none, none, none), level, structs.replace(trust, practised=False))
    return Gap(mean + found.value, found.error)


def _pooled(rows: Sequence[Floats]) -> Floats:
    """Playouts that shared their dice count as one."""
    totals, counts = np.zeros((2, max(map(len, rows))))
    for row in rows:
        totals[: len(row)] += row
        counts[: len(row)] += 1
    pooled: Floats = totals / counts
    return pooled


def gap(one: Samples, other: Samples, trust: Trust) -> Gap:
    first = _paired(one.first, other.first)
    mean, count = float(first.mean()), len(first)
    doubt = trust.doubt * (np.count_nonzero(abs(first) > 1e-9) + 0.5) / (count + 1)
    parts = [Gap(mean, sqrt(_variance(first, FIRST_SHARE * doubt) / count))]
    biases = (BIASES * (PRACTISED if trust.practised else 1)) ** 2
    for added, share, least, stretch in (
        (_paired(one.second, other.second), SECOND_SHARE, SECOND_BIAS, STRETCH),
        (_paired(one.later, other.later), LATER_SHARE, 0, STRETCH / 2),
    ):
        noise = _variance(added, share * doubt)
        scale = max(noise, least * doubt)
        # An evaluator that has seen little misjudges what everything is worth, and so a large gap by more.
        untaught = (scale + UNTAUGHT * mean**2) / (trust.fights + 1)
        parts.append(_believed(added, noise, (scale + (stretch * mean) ** 2) * biases + untaught))
    # A spread that rests on few playouts may be too small, as Student's t allows.
    return Gap(sum(each.value for each in parts), hypot(*(each.error for each in parts)) * (1 + 1 / count))


def _paired(one: Floats, other: Floats) -> Floats:
    count = min(len(one), len(other))
    return one[:count] - other[:count]


def _variance(values: Floats, guess: float) -> float:
    squares = float(values.var() * len(values)) if len(values) else 0.0
    return (squares + GUESSED * guess) / (max(0, len(values) - 1) + GUESSED) + 1e-18


def _believed(added: Floats, noise: float, biases: Floats) -> Gap:
    """The bias by Bayes' rule, given that its variance is one of `biases`."""
    if not len(added):
        return Gap(0.0, sqrt(ODDS_OF_BIAS @ biases))
    mean, spreads = float(added.mean()), biases + noise / len(added)
    surprise = mean**2 / (2 * spreads)
    odds = ODDS_OF_BIAS * np.exp(surprise.min() - surprise) / np.sqrt(spreads)
    odds /= odds.sum()
    means = mean * biases / spreads
    value = float(odds @ means)
    return Gap(value, sqrt(odds @ (biases * noise / len(added) / spreads + (means - value) ** 2)))


def _flattery(gaps: Sequence[Gap]) -> float:
    """The best of many noisy figures is too high: by about as much as it stands above those that it cannot
    be told from. `gaps` are the others' to the leader."""
    likeness = [exp(-((each.value / each.error / ALIKE) ** 2) / 2) for each in gaps]
    apart = sum(like * abs(each.value) for like, each in zip(likeness, gaps, strict=True))
    return apart / (1 + sum(likeness))


def _caution(gaps: Sequence[Gap]) -> float:
    """The standard errors in a margin, so that noise seldom puts any of many equal options behind."""
    close = sum(each.value <= IN_CONTENTION * each.error for each in gaps)
    return NormalDist().inv_cdf(1 - 0.025 / max(1, close))
