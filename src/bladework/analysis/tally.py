"""How fights ended, added up: in whole fights when sampled, and in chances when exact."""

from collections import defaultdict
from collections.abc import Mapping

from bladework.engine.fight import Result


class Tally:
    def __init__(self, fights: float, endings: Mapping[Result, float], rounds: float = 0) -> None:
        self.fights, self.rounds, self.draws, self.stalemates = fights, rounds, 0.0, 0.0
        self.wins: dict[str, float] = defaultdict(float)
        self.falls: dict[int, float] = defaultdict(float)
        self.flees: dict[int, float] = defaultdict(float)
        for result, times in endings.items():
            if result.stalemate:
                self.stalemates += times
            elif result.winner is None:
                self.draws += times
            else:
                self.wins[result.winner] += times
            for index in result.fallen:
                self.falls[index] += times
            for index in result.fled:
                self.flees[index] += times

    def __add__(self, other: "Tally") -> "Tally":
        """A new tally, so that an interrupt never leaves one half added."""
        both = Tally(self.fights + other.fights, {}, self.rounds + other.rounds)
        both.draws, both.stalemates = self.draws + other.draws, self.stalemates + other.stalemates
        for side, times in [*self.wins.items(), *other.wins.items()]:
            both.wins[side] += times
        for index, times in [*self.falls.items(), *other.falls.items()]:
            both.falls[index] += times
        for index, times in [*self.flees.items(), *other.flees.items()]:
            both.flees[index] += times
        return both


def tidy(chance: float, digits: int = 12) -> float:
    """A solved chance without the noise of floating point, so that certainty is 1."""
    return min(1.0, max(0.0, round(float(chance), digits)))
