"""The game's one die, with any extra dice and rerolls, and the contests that are rolled with it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from bladework.engine import Dice, Roll, Sum, Throw, total
from bladework.systems.action_points import events
from bladework.systems.action_points.fighter import Fighter, Table

Hand = tuple[int, ...]
"""The faces showing, lowest first."""


class Cast(NamedTuple):
    """What a roll or a contest came to."""

    value: int
    rerolls: int = 0
    """How many it used up, where they do not come back for the next roll."""
    fumbled: bool = False
    lesser: tuple[int, ...] = ()
    """The lower values that the roller may take instead."""


class Score(Roll[Cast], frozen=True):
    """The highest die and a bonus."""

    faces: int
    bonus: int
    dice: int = 1
    rerolls: int = 0
    counts_rerolls: bool = False

    def cast(self, hand: Hand) -> Cast:
        return Cast(hand[-1] + self.bonus)

    def needs(self) -> str:
        return ", ".join(self._notes())

    def public_goal(self) -> str:
        return ", ".join(self._notes())

    def _notes(self) -> Iterator[str]:
        if self.dice > 1:
            yield f"keeps one of {self.dice} dice"
        if self.rerolls:
            yield "rerolls a 1" if self.rerolls == 1 else f"rerolls a 1 up to {self.rerolls} times"

    def total_means(self) -> str:
        return f"{'the highest die' if self.dice > 1 else 'the face'}, with nothing added"

    def words(self, reading: Cast) -> str:
        return "a natural 1, which fails" if reading.fumbled else f"total {reading.value}"

    def thrown(self) -> Dice:
        return Dice((self.faces,) * self.dice)

    def more(self, faces: Sequence[int]) -> Dice | None:
        may_reroll = len(faces) - self.dice < self.rerolls and self._hand(faces)[0] == 1
        return Dice((self.faces,)) if may_reroll else None

    def tally(self, faces: Sequence[int]) -> int:
        return max(faces)

    def read(self, total: int) -> Cast:
        return self.cast((total,))

    def reading(self, faces: Sequence[int]) -> Cast:
        return self._reading(self._hand(faces), len(faces) - self.dice)

    def totals(self) -> Mapping[int, float]:
        found: dict[int, float] = defaultdict(float)
        for hand, _, chance in _hands(self.faces, self.dice, self.rerolls):
            found[hand[-1]] += chance
        return found

    def readings(self) -> Mapping[Cast, float]:
        found: dict[Cast, float] = defaultdict(float)
        for hand, rerolled, chance in _hands(self.faces, self.dice, self.rerolls):
            found[self._reading(hand, rerolled)] += chance
        return found

    def _hand(self, faces: Sequence[int]) -> Hand:
        """Each reroll has replaced a 1, so the lowest faces are the ones that no longer show."""
        return tuple(sorted(faces)[-self.dice :])

    def _reading(self, hand: Hand, rerolled: int) -> Cast:
        cast = self.cast(hand)
        return cast._replace(rerolls=rerolled) if self.counts_rerolls else cast


class Bid(Score, frozen=True):
    """The score of the one who starts a contest."""

    fumbles: bool = True
    """Whether a natural 1 fails whatever the totals."""

    def cast(self, hand: Hand) -> Cast:
        return Cast(0, fumbled=True) if hand[-1] == 1 and self.fumbles else Cast(hand[-1] + self.bonus)

    def goal(self) -> str:
        return ", ".join(["must beat the foe's total", *self._notes()])


class Beat(Score, frozen=True):
    """A roll to hit against a passive defense. The bonus is WA less all of that defense, and the value is
    1 for a hit."""

    @property
    def lowest_hit(self) -> int:
        return max(2, 1 - self.bonus)

    def cast(self, hand: Hand) -> Cast:
        return Cast(int(hand[-1] >= self.lowest_hit))

    def needs(self) -> str:
        return ", ".join([f"needs {self.lowest_hit} or more", *self._notes()])

    def words(self, reading: Cast) -> str:
        return "a hit" if reading.value else "a miss"


class Save(Beat, frozen=True):
    """The bonus is the stat less the difficulty."""

    def words(self, reading: Cast) -> str:
        return "a success" if reading.value else "a failure"


class Penetration(Score, frozen=True):
    """The damage that gets through. The bonus is WP less armor."""

    any_die: bool = False
    """Whether the roller may keep a die other than the highest."""

    def cast(self, hand: Hand) -> Cast:
        most, *lesser = sorted({max(0, face + self.bonus) for face in hand}, reverse=True)
        return Cast(most, lesser=tuple(lesser) if self.any_die else ())

    def words(self, reading: Cast) -> str:
        amounts = " or ".join(map(str, (reading.value, *reading.lesser)))
        return f"{amounts} through" if reading.value else "nothing through"


def margin(casts: Sequence[Cast]) -> Cast:
    """By how much the first beats the second: 0 for a tie, a loss or a natural 1."""
    bid, answer = casts
    return Cast(0 if bid.fumbled else max(0, bid.value - answer.value), bid.rerolls)


def beats(casts: Sequence[Cast]) -> Cast:
    """The same where the size of the margin does not matter: 1 for a win."""
    lead = margin(casts)
    return Cast(min(1, lead.value), lead.rerolls)


Merge = Callable[[Sequence[Cast]], Cast]


class Roller:
    """Makes all of one maneuver's rolls, each with the same dice."""

    def __init__(self, table: Table, who: Fighter, foe: Fighter, dice: int, rerolls: int) -> None:
        self.table, self.who, self.foe, self.dice, self.rerolls = table, who, foe, dice, rerolls
        self.rerolled = 0

    def die(self, kind: type[Score], bonus: int, **more: Any) -> Score:
        rules = self.table.rules
        once = self.rerolls > 0 and rules.caution_rerolls == "once"
        return kind(rules.die, bonus, self.dice, self.rerolls - self.rerolled, once, **more)

    def roll(self, label: str, die: Score, **sums: Sum) -> Cast:
        cast = self.table.roll(self.who, label, die, self.foe, **sums)
        self.rerolled += cast.rerolls
        return cast

    def oppose(self, label: str, bid: Score, answer: Throw, merge: Merge = beats, **sums: Sum) -> int:
        """Roll against the foe's roll. The result is above 0 for a win."""
        cast = self.table.together([Throw(self.who, label, bid, sums, self.foe), answer], merge)
        self.rerolled += cast.rerolls
        return cast.value

    def contest(
        self, what: str, bonus: Sum, resistance: Sum, merge: Merge = beats, fumbles: bool = True
    ) -> int:
        """A contest that the foe resists for free, if conscious."""
        if self.foe.status.out:
            return 1
        die = Score(self.table.rules.die, total(resistance))
        answer = Throw(self.foe, "resistance", die, {"bonus": resistance}, self.who, f"against the {what}")
        won = self.oppose(what, self.die(Bid, total(bonus), fumbles=fumbles), answer, merge, bonus=bonus)
        if not won:
            self.table.tell(events.RESISTED(self.foe, attacker=self.who, what=what))
        return won


@lru_cache(maxsize=32)
def _hands(faces: int, dice: int, rerolls: int) -> list[tuple[Hand, int, float]]:
    """Each hand that can be left showing, with the rerolls that it took and its chance."""
    hands: Mapping[Hand, float] = {(): 1.0}
    for _ in range(dice):
        hands = _with_another_die(hands, faces)
    found = []
    for rerolled in range(rerolls):
        found += [(hand, rerolled, chance) for hand, chance in hands.items() if hand[0] > 1]
        hands = _with_another_die({hand[1:]: chance for hand, chance in hands.items() if hand[0] == 1}, faces)
    return found + [(hand, rerolls, chance) for hand, chance in hands.items()]


def _with_another_die(hands: Mapping[Hand, float], faces: int) -> Mapping[Hand, float]:
    grown: dict[Hand, float] = defaultdict(float)
    for hand, chance in hands.items():
        for face in range(1, faces + 1):
            grown[tuple(sorted((*hand, face)))] += chance / faces
    return grown
