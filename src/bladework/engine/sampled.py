"""Fights at speed: readings are drawn from their tabulated chances, and nothing is told."""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import floor, inf
from random import Random
from typing import Any

from bladework.engine.choices import DETAIL, Choice
from bladework.engine.events import Sum, Throw
from bladework.engine.fight import Fight, Moment, Result
from bladework.engine.fighter import AnyFighter
from bladework.engine.rolls import Roll, T, after_soak, chances
from bladework.engine.table import ItemT, Table

STALEMATE = Result(None, stalemate=True)


def cumulative(outcomes: Iterable[tuple[ItemT, float]]) -> tuple[tuple[ItemT, ...], list[float]]:
    """The outcomes, and the bounds among which to bisect a random number to draw one."""
    items, odds = zip(*outcomes, strict=True)
    return items, list(accumulate(odds))[:-1]


@lru_cache(maxsize=8192)
def tabulated(roll: Roll[T]) -> tuple[tuple[T, ...], list[float]]:
    return cumulative(chances(roll))


class SampledTable(Table[Any, Any, Any]):
    """Every fighter needs a tactic. Each has its own stream of dice, so that two runs from one seed stay
    alike after they part ways."""

    def __init__(self, fight: Fight, seed: int | str = 0) -> None:
        super().__init__(fight)
        self._settled: list[Any] = []
        self.reseed(seed)

    def reseed(self, seed: int | str) -> None:
        self._streams = [Random(f"{seed}/{fighter.index}").random for fighter in self.fighters]
        self._lots = Random(f"{seed}/lots").random

    def with_rolled_health(self, seed: str) -> "SampledTable":
        """A table for one fight in which each health that is written as dice has been rolled."""
        table = self._another(self.fight.with_rolled_health(seed), seed)
        for fighter, like in zip(table.fighters, self.fighters, strict=True):
            fighter.measure_as(like)
        return table

    def _another(self, fight: Fight, seed: str) -> "SampledTable":
        return SampledTable(fight, seed)

    def take_up(self, start: Moment | None = None) -> None:
        """Go to the opening or to the given moment, ready for the next step."""
        self.restore(start.state if start else self.opening)
        self._settled = list(reversed(start.path)) if start else []
        self.steps = 0

    def play(self, start: Moment | None = None, most_steps: float = inf) -> Result:
        """Play to the end, from the opening or from the given moment. One cut short is a stalemate."""
        self.take_up(start)
        return self.run(most_steps=most_steps) or STALEMATE

    def _draw(self, who: AnyFighter, label: str, roll: Roll[T]) -> T:
        readings, bounds = tabulated(roll)
        reading: T = readings[bisect(bounds, self._streams[who.index]())]
        return reading

    def _place(self, count: int) -> int:
        return floor(self._lots() * count)

    def _among(self, choice: Choice[Any], options: Sequence[Any]) -> Any:
        return options[self._place(len(options))]

    def roll(
        self, who: AnyFighter, label: str, roll: Roll[T], against: AnyFighter | None = None, **sums: Sum
    ) -> T:
        reading: T = self._settled.pop() if self._settled else self._draw(who, label, roll)
        return reading

    def together(self, throws: Sequence[Throw], merge: Callable[[Sequence[Any]], T]) -> T:
        if self._settled:
            merged: T = self._settled.pop()
            return merged
        return merge([self._draw(each.who, each.label, each.roll) for each in throws])

    def lot(self, items: Sequence[ItemT]) -> ItemT:
        place: int = self._settled.pop() if self._settled else self._place(len(items))
        return items[place]

    def wound(
        self,
        target: AnyFighter,
        who: AnyFighter,
        label: str,
        roll: Roll[int],
        soak: Throw | None = None,
        nonlethal: float = 0,
        **sums: Sum,
    ) -> None:
        amount = self._draw(who, label, roll)
        if soak:
            amount = after_soak((amount, self._draw(soak.who, soak.label, soak.roll)))
        self.harm(target, amount, nonlethal)

    def _choose(self, choice: Choice[Any]) -> Any:
        if self._settled:
            return choice.at(self._settled.pop())
        if len(choice.options) == 1 and choice.topic.asks is DETAIL:
            return choice.options[0]
        tactic = self.tactics[choice.who.index]
        assert tactic, "a sampled fight cannot stop to ask"
        answer = tactic(self, choice)
        if answer is not None and not isinstance(answer, list):
            return answer
        options = answer or self._candidates(choice, answer)
        return options[0] if len(options) == 1 else self._among(choice, options)
