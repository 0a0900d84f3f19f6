"""How fights ended and what they cost, added up: in whole fights when sampled, and in chances when exact."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Any

from bladework.analysis.ledger import Bill

PARTY = "party"
"""Among the `sums`: the health lost by the whole party."""


class Tally:
    def __init__(
        self, fights: float, bills: Mapping[Bill, float], rounds: float = 0, work: float = 0
    ) -> None:
        self.fights, self.rounds, self.work, self.draws, self.stalemates = fights, rounds, work, 0.0, 0.0
        self.wins: dict[str, float] = defaultdict(float)
        self.falls: dict[int, float] = defaultdict(float)
        self.flees: dict[int, float] = defaultdict(float)
        self.dies: dict[int, float] = defaultdict(float)
        self.anyone_falls: dict[str, float] = defaultdict(float)
        self.anyone_dies: dict[str, float] = defaultdict(float)
        self.sums: dict[Hashable, float] = defaultdict(float)
        """Of the health lost by each fighter and by the `PARTY`, and of what was spent of each `Stock`."""
        self.squares: dict[Hashable, float] = defaultdict(float)
        self.sharpness: dict[str, float] = defaultdict(float)
        """Once luck is taken out: how many times as many fights each side's wins are as sure as."""
        for bill, times in bills.items():
            self._add(bill, times)

    def _add(self, bill: Bill, times: float) -> None:
        result = bill.result
        if result.stalemate:
            self.stalemates += times
        elif result.winner is None:
            self.draws += times
        else:
            self.wins[result.winner] += times
        befallen: tuple[tuple[dict[Any, float], Any], ...] = (
            (self.falls, result.fallen),
            (self.flees, result.fled),
            (self.dies, bill.dead),
            (self.anyone_falls, bill.mauled),
            (self.anyone_dies, bill.bereaved),
        )
        for counts, keys in befallen:
            for key in keys:
                counts[key] += times
        for key, amount in (*enumerate(bill.lost), (PARTY, bill.party_lost), *bill.spent):
            self.sums[key] += times * amount
            self.squares[key] += times * amount * amount

    def __add__(self, other: "Tally") -> "Tally":
        """A new tally, so that an interrupt never leaves one half added."""
        both = Tally(0, {})
        for name, own in vars(self).items():
            if isinstance(own, dict):
                for key, times in [*own.items(), *vars(other)[name].items()]:
                    vars(both)[name][key] += times
            else:
                vars(both)[name] = own + vars(other)[name]
        return both

    def __mul__(self, times: float) -> "Tally":
        scaled = Tally(0, {})
        for name, own in vars(self).items():
            if isinstance(own, dict):
                vars(scaled)[name].update({key: times * each for key, each in own.items()})
            else:
                vars(scaled)[name] = times * own
        return scaled


def tidy(chance: float, digits: int = 12) -> float:
    """A solved chance without the noise of floating point, so that certainty is 1."""
    return min(1.0, max(0.0, round(float(chance), digits)))
