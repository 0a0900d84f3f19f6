"""Judging every maneuver in one fight, with more fights wherever a verdict is in doubt."""

from collections.abc import Iterator

from bladework.analysis.balance.verdicts import Evidence
from bladework.analysis.best_play import BestPlay
from bladework.analysis.race import CLEARLY, Race, leaders
from bladework.analysis.strategies import DEFAULT, Candidate, Strategies, measure
from bladework.report.balance import Judgement, Study, Verdict

APPROXIMATED = " Perfect play may do better, and the verdicts are measured against this."
TIGHT = 0.01
"""The headline figures are sharpened to this margin if the budget allows, whatever the verdicts."""


class Judge:
    def __init__(self, strategies: Strategies, race: Race) -> None:
        """Does all the measuring."""
        self.strategies = strategies
        self.legal, self._barred = strategies.survey(race, strategies.team, 0.03)
        self.always = {name: strategies.candidate(strategies.always(name)) for name in self.legal}
        self.best = BestPlay(strategies, race, self.legal)
        measure(race, self.best.candidates, 0.2, watch=True)
        self.best.search()
        self._finished = not race.pool.interrupted
        race.settle(self._doubts)
        race.settle(self._blurred)

    def study(self) -> Study:
        strategies, leader = self.strategies, self.best.leader if self._finished else None
        judgements = [self._judgement(name) for name in strategies.maneuvers]
        order = list(Verdict)
        judgements.sort(
            key=lambda each: (order.index(each.verdict), -each.always.value if each.always else 0)
        )
        habits = self._habits()
        return Study(
            maneuvers=tuple(judgements),
            plain=strategies.candidate(strategies.plain).estimate,
            default=strategies.candidate(DEFAULT).estimate,
            best=leader.estimate if leader else None,
            solved=self.best.solved and self._finished,
            best_play=self.best.words(leader) + ("" if self.best.solved else APPROXIMATED) if leader else "",
            leaders=tuple(habits[each] for each in leaders(habits, 1)) if leader else (),
        )

    def _habits(self) -> dict[Candidate, str]:
        """The maneuvers that come up at all when they are always used."""
        return {
            each: name
            for name, each in self.always.items()
            if name in (self.strategies.basic, *each.score.used)
        }

    def _evidence(self, name: str, width: float = 1.0) -> Evidence:
        always, plain = self.always[name], self.always[self.strategies.basic]
        lead = always.over(plain) if always.estimate and plain.estimate else None
        if not self._finished:
            return Evidence(lead, None, None)
        return Evidence(lead, self.best.over([always]), self.best.over(self.best.without(name)), width)

    def _doubts(self) -> Iterator[Candidate]:
        """The candidates in which more fights could settle a verdict."""
        for name, always in self.always.items():
            known = self._evidence(name, CLEARLY)
            if name == self.strategies.basic or known.trap or known.dominant:
                continue
            if (known.trap is None and known.trails is None) or (
                known.dominant is None and known.leads is None
            ):
                yield from (always, self.always[self.strategies.basic])
            if known.trap is None and known.spare is None:
                yield from (*leaders(self.best.candidates), *leaders(self.best.without(name)))
            if known.dominant is None and known.short is None:
                yield from (*leaders(self.best.candidates), always)

    def _blurred(self) -> Iterator[Candidate]:
        """The candidates behind the headline figures and the best maneuver, while their margins are wide."""
        candidates = (
            *map(self.strategies.candidate, (self.strategies.plain, DEFAULT)),
            *leaders(self.best.candidates),
            *leaders(self._habits()),
        )
        return (each for each in candidates if (figure := each.estimate) and figure.margin > TIGHT)

    def _judgement(self, name: str) -> Judgement:
        maneuver = self.strategies.fight.maneuvers[name]
        always = self.always.get(name)
        known = self._evidence(name) if always else Evidence(None, None, None)
        verdict, why = self._verdict(name, known)
        return Judgement(
            maneuver=name,
            kind=maneuver.kind,
            verdict=verdict,
            why=why,
            always=always.estimate if always else None,
            lead=None if verdict is Verdict.BASELINE else known.lead,
            shortfall=known.shortfall,
            loss=known.loss,
            house_rule=maneuver.house_rule,
        )

    def _verdict(self, name: str, known: Evidence) -> tuple[Verdict, str]:
        if name == self.strategies.basic:
            return Verdict.BASELINE, "The plain attack, against which the rest are measured."
        if name in self._barred:
            return Verdict.NEVER_LEGAL, self._barred[name]
        if name not in self.legal:
            return Verdict.LEFT_OUT, "not in the maneuvers list"
        if not self._finished:
            return Verdict.UNFINISHED, "The run stopped first."
        verdict, why = known.verdict()
        why = why if self.best.solved else why.replace("best play", "the best play found")
        if verdict is Verdict.SITUATIONAL and name not in self.always[name].score.used:
            return verdict, "It needs an opening that plain attacks seldom or never give."
        return verdict, why
