"""Judging every maneuver in one fight, with more fights wherever a verdict is in doubt."""

from collections.abc import Iterator

from bladework.analysis.balance.best import BestPlay
from bladework.analysis.balance.cells import CLEARLY, Bench, Cell, contenders
from bladework.analysis.balance.verdicts import Evidence
from bladework.analysis.strategies import DEFAULT, Arena
from bladework.report.balance import Judgement, Study, Verdict

TIGHT = 0.01
"""The headline figures are sharpened to this margin if the budget allows, whatever the verdicts."""


class Inquiry:
    def __init__(self, arena: Arena, bench: Bench) -> None:
        """Does all the measuring."""
        self.arena = arena
        self.legal, self._barred = arena.survey(bench, arena.team, 0.03)
        self.always = {name: arena.cell(arena.always(name)) for name in self.legal}
        self.best = BestPlay(arena, bench, self.legal)
        bench.measure(self.best.cells, 0.2, watch=True)
        self.best.search()
        self._finished = not bench.pool.interrupted
        for doubts in (self._doubts, self._blurred):
            while bench.left and bench.sharpen(doubts(), max(bench.left / 3, bench.budget / 12)):
                pass

    def study(self) -> Study:
        arena, leader = self.arena, self.best.leader if self._finished else None
        judgements = [self._judgement(name) for name in arena.maneuvers]
        order = list(Verdict)
        judgements.sort(
            key=lambda each: (order.index(each.verdict), -each.always.value if each.always else 0)
        )
        habits = self._habits()
        return Study(
            maneuvers=tuple(judgements),
            plain=arena.cell(arena.plain).figure,
            default=arena.cell(DEFAULT).figure,
            best=leader.figure if leader else None,
            solved=self.best.solved and self._finished,
            best_play=self.best.words() if leader else "",
            leaders=tuple(habits[cell] for cell in contenders(habits, 1)) if leader else (),
        )

    def _habits(self) -> dict[Cell, str]:
        """The maneuvers that come up at all when they are always used."""
        return {
            cell: name for name, cell in self.always.items() if name in (self.arena.basic, *cell.played.used)
        }

    def _evidence(self, name: str, width: float = 1.0) -> Evidence:
        always, plain = self.always[name], self.always[self.arena.basic]
        lead = always.over(plain) if always.figure and plain.figure else None
        if not self._finished:
            return Evidence(lead, None, None)
        return Evidence(lead, self.best.over([always]), self.best.over(self.best.without(name)), width)

    def _doubts(self) -> Iterator[Cell]:
        """The cells in which more fights could settle a verdict."""
        for name, always in self.always.items():
            known = self._evidence(name, CLEARLY)
            if name == self.arena.basic or known.trap or known.dominant:
                continue
            if (known.trap is None and known.trails is None) or (
                known.dominant is None and known.leads is None
            ):
                yield from (always, self.always[self.arena.basic])
            if known.trap is None and known.spare is None:
                yield from (*contenders(self.best.cells), *contenders(self.best.without(name)))
            if known.dominant is None and known.short is None:
                yield from (*contenders(self.best.cells), always)

    def _blurred(self) -> Iterator[Cell]:
        """The cells behind the headline figures and the best maneuver, while their margins are wide."""
        cells = (
            *map(self.arena.cell, (self.arena.plain, DEFAULT)),
            *contenders(self.best.cells),
            *contenders(self._habits()),
        )
        return (cell for cell in cells if (figure := cell.figure) and figure.margin > TIGHT)

    def _judgement(self, name: str) -> Judgement:
        maneuver = self.arena.fight.maneuvers[name]
        always = self.always.get(name)
        known = self._evidence(name) if always else Evidence(None, None, None)
        verdict, why = self._verdict(name, known)
        return Judgement(
            maneuver=name,
            kind=maneuver.kind,
            verdict=verdict,
            why=why,
            always=always.figure if always else None,
            lead=None if verdict is Verdict.BASELINE else known.lead,
            shortfall=known.shortfall,
            loss=known.loss,
            house_rule=maneuver.house_rule,
        )

    def _verdict(self, name: str, known: Evidence) -> tuple[Verdict, str]:
        if name == self.arena.basic:
            return Verdict.BASELINE, "The plain attack, against which the rest are measured."
        if name in self._barred:
            return Verdict.NEVER_LEGAL, self._barred[name]
        if name not in self.legal:
            return Verdict.LEFT_OUT, "not in the maneuvers list"
        if not self._finished:
            return Verdict.UNFINISHED, "The run stopped first."
        verdict, why = known.verdict()
        why = why if self.best.solved else why.replace("best play", "the best play found")
        if verdict is Verdict.SITUATIONAL and name not in self.always[name].played.used:
            return verdict, "It needs an opening that plain attacks seldom or never give."
        return verdict, why
