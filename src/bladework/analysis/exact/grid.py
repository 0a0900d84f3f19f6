"""Every pair of health totals that a duel can reach, laid out by how much each fighter has lost."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from bladework.engine.errors import TooMuchWork
from bladework.engine.rolls import MOST_COMBINATIONS, Chances

Bands = tuple[int, ...]
Loss = tuple[int, int]
"""Health lost by each of the two fighters. Healing is a loss below zero."""
Harm = tuple[tuple[int, Chances[int]], ...]
"""Independent amounts, each with the index of the fighter who takes it."""


class Axis:
    """One fighter's losses. All health in the last wound band, or else all from `floor` down, is one
    place: the farthest."""

    def __init__(self, health: int, top: int, thresholds: Sequence[int], floor: int | None) -> None:
        """The fighter starts with `health`, and never has more than `top`."""
        self.top = top
        edges = [0, *(max(0, top - threshold) for threshold in thresholds)]
        self.out = edges[-1] if floor is None else max(edges[-1], top - floor)
        self.spans = [range(low, high) for low, high in pairwise([*edges, self.out + 1])]
        """The losses in each wound band."""
        self.harmed = health < top

    @property
    def size(self) -> int:
        """A fighter whom nothing can hurt needs only one place, whatever its health."""
        return self.out + 1 if self.harmed else 1

    def lost(self, health: int) -> int:
        return min(self.top - health, self.out)

    def reached(self, band: int, harm: int) -> list[tuple[int, float]]:
        """The bands that this harm leads to, each with its share of the starting band's places."""
        start, shares = self.spans[band], []
        low, high = start.start + harm, start.stop + harm
        for later, span in enumerate(self.spans):
            stop = high if self.out in span else min(span.stop, high)
            if (count := stop - (low if 0 in span else max(span.start, low))) > 0:
                shares.append((later, count / len(start)))
        return shares


class Grid:
    def __init__(
        self,
        health: Sequence[int],
        tops: Sequence[int],
        thresholds: Sequence[Sequence[int]],
        floors: Sequence[int] = (),
    ) -> None:
        self.axes = [
            Axis(*each) for each in zip(health, tops, thresholds, floors or (None, None), strict=True)
        ]
        self.first, self.second = self.axes

    @property
    def size(self) -> int:
        return self.first.size * self.second.size

    def holds(self, health: Sequence[int]) -> bool:
        return all(0 <= axis.lost(left) < axis.size for axis, left in zip(self.axes, health, strict=True))

    def spans(self, bands: Bands) -> tuple[range, range]:
        """The block of the grid in which the fighters are in these bands."""
        first, second = (
            range(axis.spans[band].start, min(axis.spans[band].stop, axis.size))
            for axis, band in zip(self.axes, bands, strict=True)
        )
        return first, second

    def place(self, bands: Bands, health: Sequence[int]) -> int:
        """Where a pair of health totals comes in its block, read row by row."""
        first, second = self.spans(bands)
        return first.index(self.first.lost(health[0])) * len(second) + second.index(
            self.second.lost(health[1])
        )

    def after(self, health: Sequence[int], loss: Loss) -> tuple[int, int]:
        return min(self.first.top, health[0] - loss[0]), min(self.second.top, health[1] - loss[1])

    def losses(self, harm: Harm, bands: Bands) -> dict[Loss, float]:
        """What a step's harm takes from each fighter, as far as it can still matter."""
        found: dict[Loss, float] = {(0, 0): 1.0}
        for index, amounts in harm:
            if len(found) * len(amounts) > MOST_COMBINATIONS:
                raise TooMuchWork("one step's harm can fall too many ways.")
            axis = self.axes[index]
            span = axis.spans[bands[index]]
            most = axis.out - span.start
            if amounts[0][0] < 0:
                amounts = tuple((max(amount, 1 - span.stop), chance) for amount, chance in amounts)
            before, found = found, defaultdict(float)
            for (first, second), so_far in before.items():
                for amount, chance in amounts:
                    if index:
                        found[first, min(most, second + amount)] += so_far * chance
                    else:
                        found[min(most, first + amount), second] += so_far * chance
        return found

    def reached(self, bands: Bands, losses: dict[Loss, float]) -> dict[Bands, float]:
        """The bands that these losses lead to, with their chances if health were evenly spread."""
        found: dict[Bands, float] = defaultdict(float)
        for (first, second), chance in losses.items():
            for first_band, first_share in self.first.reached(bands[0], first):
                for second_band, second_share in self.second.reached(bands[1], second):
                    found[first_band, second_band] += chance * first_share * second_share
        return found
