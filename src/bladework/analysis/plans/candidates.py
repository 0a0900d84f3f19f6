"""The rules that are worth a trial, and what is believed of them before any."""

from collections.abc import Iterator
from math import sqrt

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

from bladework.analysis.plans.orders import Order, kinds, layer
from bladework.analysis.plans.survey import MOST_KINDS, Survey
from bladework.analysis.tactics import Team
from bladework.engine.fight import Kind
from bladework.engine.plan_rules import PlanRule, When

MOST_CANDIDATES = 300
NARROWS = (0.1, 0.85)
"""A condition is worth saying if it leaves between these shares of the choices that a rule would change."""
CLASH = 0.2
"""Two rules clash if they compete for this share of the choices of either."""

# In units of a fight's score, for a rule that changes every turn of the side: the mean effect of such rules,
# and their spread. Most do harm, since the default tactics are seldom far out.
MANEUVER, ROUTINE, DETAIL = (-0.12, 0.2), (-0.25, 0.2), (-0.03, 0.15)
SAME_CHOICES, SAME_ANSWER, SAME_BOTH = 0.15, 0.2, 0.6
"""The shares of that variance that two rules have in common: as far as they change the same choices, if they
give the same answer, and for both at once. The first lets the trials correct the mean."""
SLIGHT = 0.01
"""A rule that could hardly gain this much is not tried."""

Array = NDArray[np.float64]


class Candidate(Struct, frozen=True):
    order: Order
    applies: int
    changes: int
    mean: float
    spread: float


class Candidates:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._fight = survey, survey.fight
        # Of those that would change the same choices in the same way, the plainest comes first, and is kept.
        unlike: dict[tuple[PlanRule, int], Candidate] = {}
        for rule in survey.seen:
            for each in self._variants(rule):
                unlike.setdefault((rule, each.changes), each)
        promising = (each for each in unlike.values() if 2 * each.spread > SLIGHT)
        self.all = sorted(promising, key=_promise, reverse=True)[:MOST_CANDIDATES]
        self.layers = [layer(self._fight, each.order.rule) for each in self.all]

    def _variants(self, rule: PlanRule) -> Iterator[Candidate]:
        survey, seen = self._survey, self._survey.seen[rule]
        own = list(kinds(self._fight, survey.team).values())[:MOST_KINDS]
        groups = {who: self._choices_of(who) for who in own}
        able = [who for who, choices in groups.items() if choices & seen.applies]
        if rule.does != "wield":
            everyone = survey.team if rule.does == "target" or len(own) == MOST_KINDS else sum(able, ())
            groups = {everyone: self._choices_of(everyone)} | groups
        for who, choices in groups.items():
            whole = (seen.changes & choices).bit_count()
            for when in self._conditions(rule, alone=len(able) == 1 or who not in own) if whole else ():
                within = choices & survey.by_condition[when]
                changes = seen.changes & within
                share = changes.bit_count() / whole
                if when == "always" or NARROWS[0] <= share <= (1 if self._is_routine(rule) else NARROWS[1]):
                    size = sqrt(min(1, changes.bit_count() / max(1, survey.turns)))
                    mean, spread = self._belief(rule)
                    order = Order(tuple(sorted(who)), structs.replace(rule, when=when))
                    yield Candidate(order, seen.applies & within, changes, mean * size, spread * size)

    def _choices_of(self, who: Team) -> int:
        return sum(self._survey.by_fighter[index] for index in who)

    def _conditions(self, rule: PlanRule, alone: bool) -> tuple[When, ...]:
        """The finer ones are tried only for all who could keep the rule, since each one needs fights."""
        if self._is_routine(rule):
            return ("clear",)
        if rule.does == "target":
            return ("always", "clear") if alone else ("always",)
        usual: tuple[When, ...] = ("always", "engaged", "clear")
        if rule.does == "use" and rule.what in self._fight.powers and self._fight.powers[rule.what].heal:
            return ("hurt", "ally-hurt")
        return (*usual, "hurt", "outnumbered", "not-outnumbered") if alone and rule.does != "wield" else usual

    def _is_routine(self, rule: PlanRule) -> bool:
        """Such as waiting, which is of no use to one who does nothing else."""
        maneuver = self._fight.maneuvers.get(rule.what) if rule.does == "use" else None
        return bool(maneuver and maneuver.kind is Kind.ROUTINE and not maneuver.rolled)

    def _belief(self, rule: PlanRule) -> tuple[float, float]:
        if rule.does == "go" or self._is_routine(rule):
            return ROUTINE
        return MANEUVER if rule.does in ("use", "wield") else DETAIL

    def clash(self, one: int, other: int) -> bool:
        first, second = self.all[one], self.all[other]
        if self.layers[one] != self.layers[other]:
            return False
        fewer = min(first.applies.bit_count(), second.applies.bit_count())
        return (first.applies & second.applies).bit_count() > CLASH * fewer

    def prior(self) -> tuple[Array, Array]:
        """The mean and the covariance of their effects. Rules that are alike are taken to do alike, so a
        fight with one says something of the others."""
        answers = [structs.replace(each.order.rule, when="always") for each in self.all]
        likeness = np.eye(len(self.all))
        for one, first in enumerate(self.all):
            for other, second in enumerate(self.all[:one]):
                both = (first.changes & second.changes).bit_count()
                overlap = both and both / sqrt(first.changes.bit_count() * second.changes.bit_count())
                alike = (SAME_ANSWER + SAME_BOTH * overlap) * (answers[one] == answers[other])
                likeness[one, other] = likeness[other, one] = SAME_CHOICES * overlap + alike
        spreads = np.array([each.spread for each in self.all])
        return np.array([each.mean for each in self.all]), likeness * np.outer(spreads, spreads)


def _promise(candidate: Candidate) -> float:
    return candidate.mean + 2 * candidate.spread
