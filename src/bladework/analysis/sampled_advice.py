"""The answers to a question that cannot be solved, ranked from playouts and an evaluator learnt from them."""

from collections.abc import Sequence

from msgspec import structs

from bladework.analysis.learning.causes import Causes, causes
from bladework.analysis.learning.comparison import Comparison
from bladework.analysis.learning.evaluator import Goal
from bladework.analysis.learning.gaps import Standing
from bladework.analysis.learning.learner import Learner
from bladework.analysis.ranking import Ranked, described, placed_by_cost, plainness, standing_for
from bladework.analysis.sampling.playouts import Playouts
from bladework.engine.grid.places import STAY

ABOUT_EQUAL = 0.005
"""Options that trail by no more than this are ranked by their cost."""
NEARLY_SURE, ROUGHLY_EQUAL = 0.95, 0.02
"""Where the chance is this high, so are those that trail by up to the second figure, if noise explains it."""
NOISE = 0.4
"""Of a margin: a gap that noise would often make."""
NARROW = 0.6
"""Of a margin: how far an option may trail and still play in the last stage."""
FINE_GAP, FINE_CHANCE = 0.003, 0.015
"""Margins past which nobody needs a surer answer."""


class SampledOptions:
    def __init__(self, playouts: Playouts, learner: Learner, seed: int) -> None:
        self.playouts = playouts
        self._plain = {key: described(playouts, key) for key in playouts.keys()}  # noqa: SIM118
        keys = sorted(self._plain, key=lambda key: plainness(self._plain[key]))
        self.comparison = Comparison(learner, playouts.fight, playouts.side, keys, playouts.moment, seed)

    @property
    def spent(self) -> float:
        return self.comparison.spent + self.playouts.looked

    def work(self, steps: float, jobs: int = 1, *, narrowly: bool = False) -> bool:
        """Play on with the options that might still be best. Says whether the steps bought anything."""
        comparison, before = self.comparison, self.comparison.spent
        keys = comparison.keys
        if found := self._standings():
            close = [
                each.key for each in found if each.behind <= each.behind_margin * (NARROW if narrowly else 1)
            ]
            twins = comparison.twins()
            # Once the best is clear, the rest of the work goes to making every gap surer.
            keys = [key for each in close for key in (each, *twins[each])] if close[1:] else keys
        comparison.play(steps * (before / self.spent if before else 1), keys, jobs)
        return comparison.spent > before

    def is_settled(self) -> bool:
        found = self._standings()
        sure = all(each.behind_margin <= max(FINE_GAP, each.behind / 3) for each in found)
        return bool(found) and found[0].margin <= FINE_CHANCE and sure

    def _standings(self) -> list[Standing]:
        return self.comparison.standings(Goal.WINNING, self.comparison.twins())

    def ranking(self) -> list[Ranked]:
        twins, found = self.comparison.twins(), self._standings()
        lost = self._health_lost(self.comparison.standings(Goal.HEALTH, twins))
        equals = _about_equal(found)
        costs = self.comparison.standings(Goal.HEALTH, equals) if equals[1:] else []
        lost |= self._health_lost(costs)
        options = [
            structs.replace(
                standing_for(self._plain[each.key], [self._plain[key] for key in twins[each.key]]),
                win=each.value,
                margin=each.margin,
                fights=each.playouts,
                behind=each.behind,
                behind_margin=each.behind_margin,
                health_lost=lost[each.key],
                level=each.behind <= each.behind_margin,
            )
            for each in found
        ]
        dearer = [each.key for each in costs if each.behind > each.behind_margin]
        if dearer or (costs and found[0].value >= NEARLY_SURE):
            options = placed_by_cost(options, equals, dearer)
            options = [self._unless_dearer(each, options[0]) for each in options]
        untried = (self._plain[key] for key in twins if key not in lost)
        return options + [structs.replace(each, fights=0, behind_margin=1.0) for each in untried]

    def _unless_dearer(self, option: Ranked, cheapest: Ranked) -> Ranked:
        """One that may win as often as those ranked by cost is not level if it clearly costs more."""
        if option.by_cost or not option.level:
            return option
        _, second = self.comparison.standings(Goal.HEALTH, [cheapest.key, option.key])
        dearer = second.key == option.key and second.behind > second.behind_margin
        return structs.replace(option, level=not dearer)

    def _health_lost(self, found: Sequence[Standing]) -> dict[str, float]:
        fight, start = self.playouts.fight, self.playouts.start.state
        team = [at for at, each in enumerate(fight.entrants) if each.side == self.playouts.side]
        full = sum(fight.system.health(fight.entrants[at].sheet) for at in team)
        return {each.key: sum(max(0, start.health[at]) for at in team) - each.value * full for each in found}

    def causes(self, best: Ranked, rival: Ranked) -> Causes:
        return causes(self.comparison, self.playouts.actor, best.key, rival.key, rival.behind - best.behind)

    def choice(self) -> str:
        """The best answer, unless one of the usual ones trails it by no more than noise often would."""
        options = self.ranking()
        # The tactics stay put only because the move was not their idea.
        usual = (each for each in options if each.usual and each.intent != STAY)
        close = (each for each in usual if each.level and each.behind <= NOISE * each.behind_margin)
        return next(close, options[0]).maneuver


def _about_equal(found: Sequence[Standing]) -> list[str]:
    sure = bool(found) and found[0].value >= NEARLY_SURE
    return [
        each.key
        for each in found
        if each.behind <= max(ABOUT_EQUAL, min(ROUGHLY_EQUAL, NOISE * each.behind_margin) * sure)
    ]
