"""One line on why the best option is best, from the rest of the round played out with it and its rival."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct, structs

from bladework.analysis.learning.causes import Causes
from bladework.analysis.ranking import Ranked
from bladework.analysis.round_watcher import RoundFigures, RoundWatcher
from bladework.analysis.sampling.playouts import Playouts
from bladework.engine.choices import IDLE
from bladework.engine.figures import counted
from bladework.engine.names import listed, spoken

MOST_NAMED = 3
NOTABLE_CHANCE = 0.05
NOTABLE_HARM = 0.1
"""A difference in mean harm is mentioned from this share of the larger figure."""
NOTABLE_CAUSE = 0.25
"""A difference is given as a reason only if its kind accounts for this share of the lead."""
MOSTLY = 0.5
ROUNDS_OF_A_MOVE = 3
"""A place pays in the rounds after it is taken, so a move is followed for this many."""

FindCauses = Callable[[Ranked, Ranked], Causes]


class _Difference(Struct, frozen=True):
    words: str
    favours: bool
    cause: str
    """The field of `Causes` that it falls under."""


class Explainer:
    """For one question. It remembers what it has watched, so that surer advice is quick to explain."""

    def __init__(self, playouts: Playouts, budget: int) -> None:
        self._playouts, self._budget, self._fight = playouts, budget, playouts.fight
        self._who = self._fight.entrants[playouts.actor].name
        self._figures: dict[tuple[str, int], RoundFigures | None] = {}
        self._targets: dict[str, tuple[str, ...]] = {}

    def with_targets(self, options: Sequence[Ranked]) -> list[Ranked]:
        """A power's targets are picked when its turn comes, so a few rounds are played to see them."""
        fight, playouts = self._fight, self._playouts
        for name in (each.maneuver for each in options if each.fights != 0 and fight.entrants[2:]):
            power = fight.powers.get(name)
            if power and power.when == "action" and power.aim != "self" and name not in self._targets:
                watcher = RoundWatcher(fight, playouts.actor)
                self._targets[name] = watcher.targets(name, partial(playouts.moment, name))
        return [structs.replace(each, targets=self._targets.get(each.maneuver, ())) for each in options]

    def why(self, options: Sequence[Ranked], causes: FindCauses | None = None, against: str = "") -> str:
        """Without `causes`, every notable difference is given. `against` is the answer to compare with."""
        best = options[0]
        if [each.maneuver for each in options] == [IDLE]:
            return f"{self._who} gets no chance to act."
        if best.fights == 0:
            return "No option was tried."
        if len(options) == 1:
            same = f"Every option comes to the same as {_named(best)}."
            return same if best.same_as else f"There is nothing to choose but {_named(best)}."
        lines = [
            self._comparison(options, causes, against),
            self._on_cost(options),
            self._on_routine(options),
        ]
        return " ".join(filter(None, lines))

    def _comparison(self, options: Sequence[Ranked], causes: FindCauses | None, against: str) -> str:
        """Sets the best option against the usual one or, failing that, the first that is clearly behind."""
        best, level = options[0], [each for each in options if each.level]
        beaten = [each for each in options if not (each.level or each.by_cost)]
        rival = next((each for each in beaten if each.usual), next(iter(beaten), None))
        if named := next((each for each in beaten if against in (each.maneuver, *each.same_as)), None):
            rival = named
        elif best.by_cost and (not rival or len(options) - len(beaten) > MOST_NAMED):
            return ""
        elif not rival or (len(level) > MOST_NAMED and not rival.usual):
            return _too_close(level, rival)
        points = 100 * (rival.behind - best.behind)
        lead = f"{points:.1f} points" if points >= 0.05 else "under 0.1 points"
        peers = f" (level with {_some(level[1:])})" if level[1:] and not best.by_cost else ""
        reason = self._reason(best, rival, causes)
        return _opening(
            f"{_named(best)}{peers} leads {_named(rival)} by {lead}{': ' * bool(reason)}{reason}."
        )

    def _on_cost(self, options: Sequence[Ranked]) -> str:
        equals = [each for each in options if each.by_cost]
        if not equals:
            return ""
        best, rival = equals[0], next((each for each in equals if not each.level), None)
        who = "The options" if len(equals) == len(options) else _opening(_some(equals))
        line = f"{who} win about equally, so they are ranked by what they cost"
        if not rival:
            return f"{line}, which is also close."
        spends = f", though it spends a use of {spoken(best.maneuver)}" if self._is_scarce(best) else ""
        return (
            f"{line}: the side loses about {best.health_lost:.1f} health after {_named(best)}, "
            f"against {rival.health_lost:.1f} after {_named(rival)}{spends}."
        )

    def _on_routine(self, options: Sequence[Ranked]) -> str:
        """A routine move at the top needs explaining, and leaves a player asking what to strike with."""
        best, maneuvers = options[0], self._fight.maneuvers
        if not best.routine:
            return ""
        summary = maneuvers[best.maneuver].summary
        words = "" if best.place else f"{_opening(_named(best))} means: {summary[0].lower()}{summary[1:]}"
        real = next((each for each in options if not each.routine and each.maneuver in maneuvers), None)
        return f"{words} Of the maneuvers proper, {_named(real)} does best.".strip() if real else words

    def _is_scarce(self, option: Ranked) -> bool:
        power = self._fight.powers.get(option.maneuver)
        return bool(power and power.when == "action" and power.limit)

    def _watched(self, option: Ranked, rounds: int) -> RoundFigures | None:
        if (option.key, rounds) not in self._figures:
            watcher = RoundWatcher(self._fight, self._playouts.actor, rounds)
            self._figures[option.key, rounds] = watcher.figures(
                self._playouts, option.key, self._budget * rounds
            )
        return self._figures[option.key, rounds]

    def _reason(self, best: Ranked, rival: Ranked, causes: FindCauses | None) -> str:
        """Empty if the budget buys too few rounds to say anything."""
        moving = bool(best.place or rival.place)
        ours, theirs = (self._watched(each, ROUNDS_OF_A_MOVE if moving else 1) for each in (best, rival))
        if not ours or not theirs:
            return ""
        if moving:
            alone = sum(each.side == self._playouts.side for each in self._fight.entrants) == 1
            found = list(_of_a_place(ours, theirs, self._who if alone else f"{self._who}'s side"))
        else:
            found = list(_of_a_round(ours, theirs, self._who))
        gains, prices = ([each for each in found if each.favours is kind] for kind in (True, False))
        lasting = list(_in_hand(ours, theirs, self._who))
        lasting += [f"{spoken(rival.maneuver)} is kept for later"] * (self._is_scarce(rival) and not gains)
        if causes and not moving:
            shares = structs.asdict(causes(best, rival))
            lasting = lasting if shares["own"] >= NOTABLE_CAUSE or not gains else []
            real = [each for each in gains if shares[each.cause] >= NOTABLE_CAUSE]
            gains = sorted(real if real or lasting else gains, key=lambda each: -shares[each.cause])
        span = f"in this round and the next {ROUNDS_OF_A_MOVE - 1}" if moving else "this round"
        good, bad = (listed([each.words for each in some]) if some else "" for some in (gains, prices))
        reasons = [*lasting, *([f"{span} {good}"] if good else [])]
        if not (reasons or bad):
            return f"it pays later, for {span} things go much the same either way"
        though = f", though {'' if good else f'{span} '}{bad}" if bad else ""
        return f"{', and '.join(reasons) or 'it pays later'}{though}"


def _in_hand(best: RoundFigures, rival: RoundFigures, who: str) -> Iterator[str]:
    """A weapon outlasts the round, so it is often the whole reason."""
    gained = [name for name, chance in best.holding.items() if chance - rival.holding.get(name, 0) > MOSTLY]
    for verb, names in (("takes up", set(gained) - set(best.held)), ("keeps", set(gained) & set(best.held))):
        if names:
            yield f"{who} {verb} {listed([f'the {spoken(name)}' for name in sorted(names)])}"


def _of_a_round(best: RoundFigures, rival: RoundFigures, who: str) -> Iterator[_Difference]:
    added = {effect: chance - rival.effects.get(effect, 0) for effect, chance in best.effects.items()}
    if (effect := max(added, key=added.__getitem__, default="")) and added[effect] > NOTABLE_CHANCE:
        ours, theirs = best.effects[effect], rival.effects.get(effect, 0)
        words = f"{effect} about {ours:.0%} of the time (against {theirs:.0%})"
        cause = "foes" if effect.startswith("a foe") else "allies" if effect.startswith("an ally") else "own"
        yield _Difference(words, True, cause)
    yield from _in_health(f"{who}'s side regains about {{}} health", best.healed, rival.healed, True)
    yield from _in_health("foes take about {} harm", best.dealt, rival.dealt, True)
    yield from _in_health(f"{who} takes about {{}} harm", best.taken, rival.taken, False)


def _of_a_place(best: RoundFigures, rival: RoundFigures, side: str) -> Iterator[_Difference]:
    yield from _in_health(f"{side} takes about {{}} harm", best.suffered, rival.suffered, False)
    yield from _in_health("foes take about {} harm", best.dealt, rival.dealt, True)


def _in_health(words: str, ours: float, theirs: float, more_is_better: bool) -> Iterator[_Difference]:
    if abs(ours - theirs) > max(0.1, NOTABLE_HARM * max(ours, theirs)):
        before, _, after = words.rpartition("{}")
        said = f"{before}{ours:.1f}{after} (against {theirs:.1f})"
        yield _Difference(said, (ours > theirs) == more_is_better, "health")


def _too_close(level: Sequence[Ranked], rival: Ranked | None) -> str:
    line = f"{len(level) if rival else 'The'} options cannot be told apart"
    if level[-1].behind >= 0.0005:
        line = f"{_opening(_named(level[0]))} is ahead, but {line.lower()}"
    usual = next((each for each in level if each.usual), None)
    return f"{line}; the default tactics' choice is {_named(usual)}." if usual else f"{line}."


def _some(options: Sequence[Ranked]) -> str:
    names = list(map(_named, options))
    return listed(
        names if len(names) <= MOST_NAMED else [*names[:2], counted(len(names) - 2, "other option")]
    )


def _named(option: Ranked) -> str:
    """A key is in small letters. Anything else is a fighter's name."""
    return option.place or option.words(
        spoken(option.maneuver) if option.maneuver.islower() else option.maneuver
    )


def _opening(words: str) -> str:
    return words[0].upper() + words[1:]
