"""One line on why the best option is best, from the rest of the round played out with it and its rival."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct, structs

from bladework.analysis.ranking import Ranked
from bladework.analysis.sampling.playouts import LOOKS, Playouts
from bladework.engine.choices import IDLE
from bladework.engine.conditions import FLED, YIELDED
from bladework.engine.events import HIT, Event, Sum
from bladework.engine.fight import Fight, Moment
from bladework.engine.fighter import AnyFighter
from bladework.engine.names import listed, spoken
from bladework.engine.powers.effects import CURED, SAVES
from bladework.engine.powers.using import Uses
from bladework.engine.sampled import SampledTable

MOST_NAMED = 3
MOST_ROUNDS = 1_500
FEWEST_ROUNDS = 30
NOTABLE_CHANCE = 0.05
NOTABLE_HARM = 0.1
"""A difference in mean harm is mentioned from this share of the larger figure."""
ROUNDS_OF_A_MOVE = 3
"""A place pays in the rounds after it is taken, so a move is followed for this many."""
LIKELY = 0.6
"""A power's targets are named if it goes to them in this share of its uses."""

_VERBS = {FLED.name: "flees", YIELDED.name: "yields"}


class RoundFigures(Struct):
    """Means over the rest of one round, or of a few."""

    dealt: float
    """To the other sides."""
    taken: float
    """By the actor."""
    suffered: float
    """By its whole side."""
    healed: float
    """On the actor's side."""
    effects: dict[str, float]
    """The chance of each thing that favours the actor's side: `a foe is prone`, `an ally is blessed`."""


def with_targets(options: Sequence[Ranked], playouts: Playouts) -> tuple[Ranked, ...]:
    """A power's targets are picked when its turn comes, so a few rounds are played to see who they are."""
    fight, actor = playouts.lookahead.fight, playouts.lookahead.actor
    powers = {name for name, each in fight.powers.items() if each.when == "action" and each.aim != "self"}
    if len(fight.entrants) == 2 or not any(each.maneuver in powers for each in options):
        return tuple(options)
    watcher = _RoundWatcher(fight, actor)
    return tuple(
        structs.replace(each, targets=watcher.targets(each.maneuver, partial(playouts.moment, each.maneuver)))
        if each.maneuver in powers
        else each
        for each in options
    )


def explain(options: Sequence[Ranked], playouts: Playouts, budget: int) -> str:
    if [each.maneuver for each in options] == [IDLE]:
        return f"{playouts.lookahead.fight.entrants[playouts.lookahead.actor].name} gets no chance to act."
    return _comparison(options, playouts, budget) + _on_routine(options, playouts.lookahead.fight)


def _on_routine(options: Sequence[Ranked], fight: Fight) -> str:
    """A routine move at the top needs explaining, and still leaves a player asking what to strike with."""
    if not options[0].routine or len(options) == 1:
        return ""
    summary = fight.maneuvers[options[0].maneuver].summary
    words = (
        ""
        if options[0].place
        else f" {_opening(_named(options[0]))} means: {summary[0].lower()}{summary[1:]}"
    )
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
    moving, who = bool(best.place or rival.place), fight.entrants[actor].name
    watcher = _RoundWatcher(fight, actor, ROUNDS_OF_A_MOVE if moving else 1)
    ours, theirs = (watcher.figures(playouts, each.key, budget * watcher.rounds) for each in (best, rival))
    scarce = (power := fight.powers.get(rival.maneuver)) and power.when == "action" and power.limit
    if moving:
        alone = len(watcher.fighters) - len(watcher.foes(watcher.fighters[actor])) == 1
        reason = _worth_of_a_place(ours, theirs, who if alone else f"{who}'s side")
    else:
        reason = _contrast(ours, theirs, who, spoken(rival.maneuver) if scarce else "")
    points = 100 * (best.win - rival.win)
    lead = f"{points:.1f} points" if points >= 0.05 else "under 0.1 points"
    peers = f" (level with {listed(map(_named, level[1:]))})" if level[1:] else ""
    line = f"{_named(best)}{peers} leads {_named(rival)} by {lead}{': ' if reason else ''}{reason}."
    return _opening(line)


def _too_close(level: Sequence[Ranked], rival: Ranked | None) -> str:
    spread = 100 * (level[0].win - level[-1].win)
    line = f"{len(level) if rival else 'The'} options cannot be told apart"
    if spread >= 0.05:
        line = f"{_opening(_named(level[0]))} is ahead, but {line.lower()}"
    usual = next((each for each in level if each.usual), None)
    return f"{line}; the default tactics would take {_named(usual)}." if usual else f"{line}."


def _named(option: Ranked) -> str:
    """A key is in small letters. Anything else is a fighter's name."""
    return option.place or option.words(
        spoken(option.maneuver) if option.maneuver.islower() else option.maneuver
    )


def _opening(words: str) -> str:
    return words[0].upper() + words[1:]


class _RoundOver(Exception):
    pass


class _RoundWatcher(SampledTable):
    def __init__(self, fight: Fight, actor: int, rounds: int = 1) -> None:
        self._actor, self._side = actor, fight.entrants[actor].side
        self.rounds = self._rounds_left = rounds
        self._effects: set[str] = set()
        self._healed: Counter[int] = Counter()
        self._targets: dict[str, tuple[str, ...]] = {}
        self._boons = {CURED.effect, *(each.condition for each in fight.powers.values() if not each.hostile)}
        super().__init__(fight)

    def tell(self, event: Event) -> None:
        effect, who = event.effect, event.who
        if isinstance(event, Uses) and who.index == self._actor:
            self._targets.setdefault(event.power, tuple(each.name for each in event.targets))
        if not effect:
            return
        words = _VERBS.get(effect, f"is {spoken(effect)}")
        if who.side == self._side and effect in self._boons:
            self._effects.add(f"{who.name if who.index == self._actor else 'an ally'} {words}")
        elif who.side != self._side and effect not in (HIT, SAVES.effect, *self._boons):
            self._effects.add(f"a foe {words}")

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        before = self.health[target.index]
        super().heal(target, amount)
        self._healed[target.index] += self.health[target.index] - before

    def _play_round(self, moment: Moment, number: int) -> None:
        self.reseed(number)
        self._rounds_left = self.rounds
        for seen in (self._effects, self._healed, self._targets):
            seen.clear()
        with suppress(_RoundOver):
            self.play(moment)

    def targets(self, power: str, moments: Callable[[int], Moment]) -> tuple[str, ...]:
        """Those whom the power usually reaches."""
        uses = []
        for number in range(LOOKS):
            self._play_round(moments(number), number)
            uses += [self._targets[power]] if power in self._targets else []
        reached = Counter(name for targets in uses for name in targets)
        return tuple(name for name, times in reached.items() if times >= LIKELY * len(uses))

    def new_round(self) -> None:
        # A choice may come in the very step that begins a round.
        self._rounds_left -= bool(self.steps)
        if not self._rounds_left:
            raise _RoundOver
        super().new_round()

    def figures(self, playouts: Playouts, key: str, budget: float) -> RoundFigures | None:
        """None if the budget buys too few rounds to say anything."""
        actor = self._actor
        foes = {foe.index for foe in self.foes(self.fighters[actor])}
        dealt = taken = suffered = healed = rounds = 0
        effects: Counter[str] = Counter()
        while budget > 0 and rounds < MOST_ROUNDS:
            self._play_round(playouts.moment(key, rounds), rounds)
            before = playouts.question(rounds).moment.state.health
            lost = [was - self.health[index] + self._healed[index] for index, was in enumerate(before)]
            dealt += sum(lost[foe] for foe in foes)
            taken += lost[actor]
            suffered += sum(amount for index, amount in enumerate(lost) if index not in foes)
            healed += sum(amount for index, amount in self._healed.items() if index not in foes)
            effects.update(sorted(self._effects))
            budget, rounds = budget - self.steps - 4, rounds + 1
        if rounds < FEWEST_ROUNDS:
            return None
        chances = {name: times / rounds for name, times in effects.items()}
        return RoundFigures(dealt / rounds, taken / rounds, suffered / rounds, healed / rounds, chances)


def _contrast(best: RoundFigures | None, rival: RoundFigures | None, who: str, kept: str) -> str:
    """How the rest of the round differs, what favours the best option first. Empty without figures.

    `kept` is the rival, if it is a power with few uses.
    """
    if not best or not rival:
        return ""
    gains: list[str] = []
    prices: list[str] = []
    added = {effect: chance - rival.effects.get(effect, 0) for effect, chance in best.effects.items()}
    if (effect := max(added, key=added.__getitem__, default="")) and added[effect] > NOTABLE_CHANCE:
        ours, theirs = best.effects[effect], rival.effects.get(effect, 0)
        gains.append(f"{effect} about {ours:.0%} of the time (against {theirs:.0%})")
    if _differ(best.healed, rival.healed):
        words = f"{who}'s side regains about {best.healed:.1f} health (against {rival.healed:.1f})"
        (gains if best.healed > rival.healed else prices).append(words)
    if _differ(best.dealt, rival.dealt):
        words = f"foes take about {best.dealt:.1f} harm (against {rival.dealt:.1f})"
        (gains if best.dealt > rival.dealt else prices).append(words)
    if _differ(best.taken, rival.taken):
        words = f"{who} takes about {best.taken:.1f} harm (against {rival.taken:.1f})"
        (gains if best.taken < rival.taken else prices).append(words)
    if not gains and not prices:
        return "this round goes much the same either way" + (f", and {kept} is kept" if kept else "")
    if not gains:
        later = f"it keeps {kept} for later" if kept else "it pays later"
        return f"{later}, although this round {listed(prices)}"
    return f"this round {listed(gains)}" + (f", though {listed(prices)}" if prices else "")


def _worth_of_a_place(best: RoundFigures | None, rival: RoundFigures | None, side: str) -> str:
    """The harm to each side in the rounds that follow. Empty without figures."""
    if not best or not rival:
        return ""
    gains: list[str] = []
    prices: list[str] = []
    if _differ(best.suffered, rival.suffered):
        words = f"{side} takes about {best.suffered:.1f} harm (against {rival.suffered:.1f})"
        (gains if best.suffered < rival.suffered else prices).append(words)
    if _differ(best.dealt, rival.dealt):
        words = f"foes take about {best.dealt:.1f} harm (against {rival.dealt:.1f})"
        (gains if best.dealt > rival.dealt else prices).append(words)
    span = f"in this round and the next {ROUNDS_OF_A_MOVE - 1}"
    if not gains:
        return (
            f"it pays later, although {span} {listed(prices)}"
            if prices
            else f"much the same harm is done {span}"
        )
    return f"{span} {listed(gains)}" + (f", though {listed(prices)}" if prices else "")


def _differ(one: float, other: float) -> bool:
    return abs(one - other) > max(0.1, NOTABLE_HARM * max(one, other))
