"""Taking the luck out of a sample. Luck averages to nothing, so a sample that had too much of it counts its
lucky fights for a little less, until it has none. Every figure moves together, so that all agree."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from bladework.analysis.ledger import Bill
from bladework.analysis.tally import Tally

UNFORESEEN = 2
"""The margin allows for so many more results that luck would not have explained."""


class Luck(Struct, frozen=True):
    weighted: Tally
    """The fights, each counted by its luck."""
    squares: float

    @classmethod
    def of(cls, bills: Sequence[Bill], rounds: Sequence[int], luck: Sequence[float]) -> "Luck":
        by_bill: dict[Bill, float] = defaultdict(float)
        for bill, each in zip(bills, luck, strict=True):
            by_bill[bill] += each
        lasted = sum(each * count for each, count in zip(luck, rounds, strict=True))
        return cls(Tally(sum(luck), by_bill, lasted), sum(each * each for each in luck))

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(self.weighted + other.weighted, self.squares + other.squares)


def without_luck(tally: Tally, luck: Luck) -> Tally:
    """Each figure's regression on luck, read where luck is nought."""
    fights, mean = tally.fights, luck.weighted.fights / tally.fights
    spread = luck.squares - fights * mean * mean
    if spread < 1e-9:
        return tally
    excess = fights * mean / spread
    fair = tally * (1 + excess * mean) + luck.weighted * -excess
    fair.fights, fair.work = fights, tally.work
    for side, wins in tally.wins.items():
        varied = wins * (1 - wins / fights)
        explained = (luck.weighted.wins[side] - mean * wins) ** 2 / spread
        fair.sharpness[side] = max(1, varied / (varied - explained + UNFORESEEN))
    return fair
