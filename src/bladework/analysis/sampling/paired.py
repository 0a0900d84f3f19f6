"""Fights that stay alike after they part ways, so that two options can be compared in few of them."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from math import inf
from typing import Any

from bladework.engine.choices import Choice
from bladework.engine.fight import Fight, Moment, Result, State
from bladework.engine.fighter import AnyFighter
from bladework.engine.rolls import Roll, T
from bladework.engine.sampled import STALEMATE, SampledTable, tabulated

MOST_NUMBERED = 8
"""Among more options than this, numbering each costs more than it saves."""
SET = 17
"""Numbered fights come in sets of so many. It is a prime, so that any stride visits every place."""


class PairedTable(SampledTable):
    """A die is fixed by the seed, the round, who rolls it and what for, so one roll more or less leaves the
    others as they were. Two fights of one seed that come to the same state in a new round therefore end
    alike, and only the first is played out."""

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self._endings: dict[tuple[int | str, State], State] = {}
        self._uses: Counter[str] = Counter()
        self._stage = ""

    def reseed(self, seed: int | str, number: int | None = None) -> None:
        """Each numbered fight has fair dice of its own, but over a set every roll comes up evenly: once in
        each of `SET` equal slices of its chances. So a mean over them is surer than luck would make it."""
        sets, self._place_in_set = divmod(number or 0, SET)
        self._seed, self._set = (seed, seed) if number is None else (f"{seed}/{number}", f"{seed}/set {sets}")

    def play(self, start: Moment | None = None, most_steps: float = inf) -> Result:
        self.take_up(start)
        passed = []
        while self.result is None and self.steps < most_steps:
            self._play_round(most_steps)
            passed.append((self._seed, self.state()))
            if ending := self._endings.get(passed[-1]):
                self.restore(ending)
        if self.result:
            self._endings.update(dict.fromkeys(passed, self.state()))
        return self.result or STALEMATE

    def _play_round(self, most_steps: float) -> None:
        begun = self.round
        self.fresh_dice()
        self.run(lambda: self.round != begun, most_steps)

    def fresh_dice(self) -> None:
        """Take up the dice of this round."""
        self._stage = f"{self._set}/{self.round}"
        self._uses.clear()

    def _occasion(self, purpose: str) -> str:
        self._uses[purpose] += 1
        return f"{self._stage}/{purpose}/{self._uses[purpose]}"

    def _draw(self, who: AnyFighter, label: str, roll: Roll[T]) -> T:
        readings, bounds = tabulated(roll)
        reading: T = readings[bisect(bounds, self._luck(self._occasion(f"{who.index}/{label}")))]
        return reading

    def _place(self, count: int) -> int:
        return int(self._luck(self._occasion(f"lot of {count}")) * count)

    def _among(self, choice: Choice[Any], options: Sequence[Any]) -> Any:
        """Each option has its own number, so that a target is kept when some other one has fallen."""
        occasion = self._occasion(f"{choice.who.index} chooses {choice.topic.key}")
        if len(options) > MOST_NUMBERED:
            return options[int(self._luck(occasion) * len(options))]
        # A tactic may list an option twice, to favour it.
        numbered = [(option, options[:at].count(option)) for at, option in enumerate(options)]
        return min(numbered, key=lambda each: self._luck(f"{occasion}/{each[0]}/{each[1]}"))[0]

    def _luck(self, occasion: str) -> float:
        """An even draw from 0 up to 1. The words fix where it starts in a set, and how far it strides."""
        drawn = int.from_bytes(blake2b(occasion.encode(), digest_size=6).digest())
        return (drawn / 2**48 + (1 + drawn % (SET - 1)) * self._place_in_set / SET) % 1
