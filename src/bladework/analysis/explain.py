"""One line on why the best option is best, from the rest of the round played out with it and its rival."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct

from bladework.analysis.ranking import Ranked
from bladework.analysis.sampling.playouts import Playouts
from bladework.engine.choices import IDLE
from bladework.engine.events import HIT, Event
from bladework.engine.fight import Fight, Moment
from bladework.engine.names import listed, spoken
from bladework.engine.sampled import SampledTable

MOST_NAMED = 3
MOST_ROUNDS = 1_500
FEWEST_ROUNDS = 30
NOTABLE_CHANCE = 0.05
NOTABLE_HARM = 0.1
"""A difference in mean harm is mentioned from this share of the larger figure."""


class RoundFigures(Struct):
    """Means over the rest of one round."""

    dealt: float
    """To the other sides."""
    taken: float
    """By the actor."""
    effects: dict[str, float]
    """The chance that a foe suffers each."""


def explain(options: Sequence[Ranked], playouts: Playouts, budget: int) -> str:
    if [each.maneuver for each in options] == [IDLE]:
        return f"{playouts.lookahead.fight.entrants[playouts.lookahead.actor].name} gets no chance to act."
    return _comparison(options, playouts, budget) + _on_routine(options, playouts.lookahead.fight)


def _on_routine(options: Sequence[Ranked], fight: Fight) -> str:
    """A routine move at the top needs explaining, and still leaves a player asking what to strike with."""
    if not options[0].routine or len(options) == 1:
        return ""
    summary = fight.maneuvers[options[0].maneuver].summary
    words = f" {_named(options[0]).capitalize()} means: {summary[0].lower()}{summary[1:]}"
    real = next((each for each in options if not each.routine and each.maneuver in fight.maneuvers), None)
    return f"{words} Of the maneuvers proper, {_named(real)} does best." if real else words


def _comparison(options: Sequence[Ranked], playouts: Playouts, budget: int) -> str:
    """Sets the best option against the first that is clearly behind it."""
    best, level = options[0], [each for each in options if each.level]
    rival = next((each for each in options if not each.level), None)
    if len(options) == 1:
        return f"There is nothing to choose but {_named(best)}."
    if not rival or len(level) > MOST_NAMED:
        return _too_close(level, rival)
    fight, actor = playouts.lookahead.fight, playouts.lookahead.actor
    watcher = _RoundWatcher(fight, actor)
    ours, theirs = (
        watcher.figures(partial(playouts.moment, each.maneuver), budget) for each in (best, rival)
    )
    reason = _contrast(ours, theirs, fight.entrants[actor].name)
    points = 100 * (best.win - rival.win)
    lead = f"{points:.1f} points" if points >= 0.05 else "under 0.1 points"
    peers = f" (level with {listed(map(_named, level[1:]))})" if level[1:] else ""
    line = f"{_named(best)}{peers} leads {_named(rival)} by {lead}{': ' if reason else ''}{reason}."
    return line[0].upper() + line[1:]


def _too_close(level: Sequence[Ranked], rival: Ranked | None) -> str:
    spread = 100 * (level[0].win - level[-1].win)
    line = f"{len(level) if rival else 'The'} options cannot be told apart"
    if spread >= 0.05:
        line = f"{_named(level[0]).capitalize()} is ahead, but {line.lower()}"
    usual = next((each for each in level if each.usual), None)
    return f"{line}; the default tactics would take {_named(usual)}." if usual else f"{line}."


def _named(option: Ranked) -> str:
    return spoken(option.maneuver)


class _RoundOver(Exception):
    pass


class _RoundWatcher(SampledTable):
    def __init__(self, fight: Fight, actor: int) -> None:
        super().__init__(fight)
        self._actor = self.fighters[actor]
        self._effects: set[str] = set()

    def tell(self, event: Event) -> None:
        if event.effect and event.effect != HIT and event.who.side != self._actor.side:
            self._effects.add(event.effect)

    def new_round(self) -> None:
        # A choice may come in the very step that begins a round.
        if self.steps:
            raise _RoundOver
        super().new_round()

    def figures(self, moments: Callable[[int], Moment], budget: float) -> RoundFigures | None:
        """None if the budget buys too few rounds to say anything."""
        actor, foes = self._actor.index, [foe.index for foe in self.foes(self._actor)]
        dealt = taken = rounds = 0
        effects: Counter[str] = Counter()
        while budget > 0 and rounds < MOST_ROUNDS:
            moment = moments(rounds)
            self.reseed(rounds)
            self._effects.clear()
            with suppress(_RoundOver):
                self.play(moment)
            before = moment.state.health
            dealt += sum(before[foe] - self.health[foe] for foe in foes)
            taken += before[actor] - self.health[actor]
            effects.update(sorted(self._effects))
            budget, rounds = budget - self.steps - 4, rounds + 1
        if rounds < FEWEST_ROUNDS:
            return None
        return RoundFigures(dealt / rounds, taken / rounds, {name: n / rounds for name, n in effects.items()})


def _contrast(best: RoundFigures | None, rival: RoundFigures | None, who: str) -> str:
    """How the rest of the round differs, what favours the best option first. Empty without figures."""
    if not best or not rival:
        return ""
    gains: list[str] = []
    prices: list[str] = []
    added = {effect: chance - rival.effects.get(effect, 0) for effect, chance in best.effects.items()}
    if (effect := max(added, key=added.__getitem__, default="")) and added[effect] > NOTABLE_CHANCE:
        ours, theirs = best.effects[effect], rival.effects.get(effect, 0)
        gains.append(f"a foe is {spoken(effect)} about {ours:.0%} of the time (against {theirs:.0%})")
    if _differ(best.dealt, rival.dealt):
        words = f"foes take about {best.dealt:.1f} harm (against {rival.dealt:.1f})"
        (gains if best.dealt > rival.dealt else prices).append(words)
    if _differ(best.taken, rival.taken):
        words = f"{who} takes about {best.taken:.1f} harm (against {rival.taken:.1f})"
        (gains if best.taken < rival.taken else prices).append(words)
    if not gains:
        return (
            f"it pays later, although this round {listed(prices)}"
            if prices
            else "this round goes much the same either way"
        )
    return f"this round {listed(gains)}" + (f", though {listed(prices)}" if prices else "")


def _differ(one: float, other: float) -> bool:
    return abs(one - other) > max(0.1, NOTABLE_HARM * max(one, other))
