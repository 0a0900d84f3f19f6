"""Contenders tried on the same dice, with more fights for those that are close."""

from collections.abc import Callable, Sequence

from bladework.analysis.sampling import margins
from bladework.analysis.sampling.samplers import Player
from bladework.engine.fight import Fight, Result

OPENING_SHARE = 0.35
"""Of the budget, spent evenly on every contender."""
MOST_RIVALS = 3
MOST_TRIALS = 20_000
ENOUGH_TRIALS = 2_500
"""For a leader with no rival left: a margin of two points at worst."""
CLEARLY = 1.4
"""A contender is dropped once it trails by this many margins. It is looked at often, so one would not do."""

Trial = tuple[bool, float, float]
"""Whether the fight was won, how comfortably it went, and the work that it took."""


class Contender:
    def __init__(self, key: str) -> None:
        self.key = key
        self.trials = 0
        self.won = 0
        """A bit for each trial."""
        self.comfort = 0.0

    def record(self, trial: Trial) -> float:
        won, comfort, work = trial
        self.won |= won << self.trials
        self.trials += 1
        self.comfort += (comfort - self.comfort) / self.trials
        return work

    def share(self, among: int = 0) -> float:
        """How often it won, in all its trials or in those whose bits are given."""
        if among:
            return (self.won & among).bit_count() / among.bit_count()
        return self.won.bit_count() / max(1, self.trials)

    def lead(self, other: "Contender") -> tuple[float, float]:
        """How much more often this one won in the trials that both have had, and the margin of that."""
        trials = min(self.trials, other.trials)
        shared = (1 << trials) - 1
        ahead, behind = (
            (self.won & ~other.won & shared).bit_count(),
            (other.won & ~self.won & shared).bit_count(),
        )
        return (ahead - behind) / max(1, trials), margins.paired(ahead, behind, trials)


class Race:
    def __init__(self, keys: Sequence[str], trial: Callable[[str, int], Trial], budget: float) -> None:
        """`trial` plays a contender's numbered fight. Of equal contenders, the earlier key leads."""
        self._trial, self._left = trial, budget
        self.contenders = [Contender(key) for key in keys]
        trials = 0
        while trials < ENOUGH_TRIALS // 4 and self._left > budget * (1 - OPENING_SHARE):
            trials += 1
            self._extend(self.contenders, trials)
        while self._left > 0 and (close := self._close()):
            self._extend(close, min(MOST_TRIALS, min(each.trials for each in close) * 5 // 4 + 1))

    def standings(self) -> list[Contender]:
        """Best first. Comfort breaks ties, so that a sure win is not put off and a lost cause is fought."""
        return sorted(self.contenders, key=lambda each: (-self.win(each), not each.trials, -each.comfort))

    def win(self, contender: Contender) -> float:
        """Its chance. The contender with the most trials shows how kind the dice of its own few were, so
        those that the other won and those that it lost each count for their share of all."""
        anchor = max(self.contenders, key=lambda each: each.trials)
        own = (1 << contender.trials) - 1
        kind, cruel = own & anchor.won, own & ~anchor.won
        if not kind or not cruel or contender.trials == anchor.trials:
            return contender.share()
        return anchor.share() * contender.share(kind) + (1 - anchor.share()) * contender.share(cruel)

    def margin(self, contender: Contender) -> float:
        return margins.wilson(self.win(contender) * contender.trials, contender.trials)

    def pick(self, usual: Sequence[str]) -> str:
        """The leader, unless one of the usual answers trails it by no more than noise often would."""
        leader, *others = self.standings()
        for other in others if leader.key not in usual else ():
            lead, margin = leader.lead(other)
            if other.key in usual and self.win(leader) - self.win(other) > 0 and lead < margin / 2:
                return other.key
        return leader.key

    def _close(self) -> list[Contender]:
        """The leader and its likeliest rivals, or nobody if the race is over."""
        leader, *others = self.standings()
        behind = {each: lead - CLEARLY * margin for each in others for lead, margin in [leader.lead(each)]}
        rivals = sorted((each for each in others if behind[each] < 0), key=behind.__getitem__)[:MOST_RIVALS]
        close = [leader, *rivals]
        return (
            close if min(each.trials for each in close) < (MOST_TRIALS if rivals else ENOUGH_TRIALS) else []
        )

    def _extend(self, contenders: Sequence[Contender], trials: int) -> None:
        for number in range(min(each.trials for each in contenders), trials):
            for contender in contenders:
                if contender.trials == number and self._left > 0:
                    self._left -= contender.record(self._trial(contender.key, number))


class Judge:
    """Scores finished fights for one side."""

    def __init__(self, fight: Fight, side: str) -> None:
        self._side = side
        self._weights = [
            (1 if each.side == side else -1) / fight.system.health(each.sheet) for each in fight.entrants
        ]

    def __call__(self, player: Player, result: Result) -> Trial:
        health = sum(weight * max(0, left) for weight, left in zip(self._weights, player.health, strict=True))
        return result.winner == self._side, health - player.round / 100, player.steps + 1
