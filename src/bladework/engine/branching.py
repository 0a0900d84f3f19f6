"""Every way that a step can go, found by running the rules once for each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import factorial
from typing import Any

from msgspec import Struct

from bladework.engine.choices import Choice, Topic
from bladework.engine.errors import TooMuchWork
from bladework.engine.events import Sum, Throw
from bladework.engine.fight import Fight, Path, Result
from bladework.engine.fighter import AnyFighter
from bladework.engine.rolls import Chances, Roll, T, after_soak, chances, merged_chances
from bladework.engine.table import ItemT, Step, Table
from bladework.engine.tactics import sensible

MOST_BRANCHES = 50_000


class OpenChoice(Struct, frozen=True):
    """A step halted at a choice that no tactic answers. `(*path, place)` takes it further."""

    who: int
    topic: Topic
    path: Path
    places: tuple[int, ...]
    options: tuple[str, ...]
    usual: tuple[int, ...]
    """The places that the `default` tactics would draw among."""


class Branch(Struct):
    """One way through a step. It ends in a situation, or else at an open choice."""

    chance: float
    situation: bytes = b""
    harm: Sequence[tuple[int, Chances[int]]] = ()
    """Independent amounts, each with the index of the fighter who takes it. One below zero is healing, which
    stops at full health and does nothing for the dead."""
    rounds: int = 0
    """1 if a round began."""
    result: Result | None = None
    open: OpenChoice | None = None
    nonlethal: Mapping[int, float] | None = None
    """By place in `harm`, the share that cannot kill, if any has one."""


class _Halt(Exception):
    def __init__(self, choice: OpenChoice) -> None:
        self.choice = choice


class BranchingTable(Table[Any, Any, Any]):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self.runs = 0
        """How many times the rules have run: the unit in which exact analysis counts its work."""
        self._path: list[Any] = []
        self._at = 0
        self._chance, self._most = 1.0, MOST_BRANCHES
        self._untried: list[tuple[Path, float]] = []
        self._harm: list[tuple[int, Chances[int]]] = []
        self._shares: dict[int, float] | None = None
        self.bruised: set[int] = set()
        """Those to whom any branch so far has done non-lethal harm."""

    def branches(
        self,
        situation: bytes,
        bands: Sequence[int],
        path: Path = (),
        step: Step | None = None,
        most: int = MOST_BRANCHES,
    ) -> list[Branch]:
        """The branches of the next step that begin with `path`. Their chances sum to 1, but for the cut
        tails of open-ended rolls. A branch covers the whole step, `path` included."""
        found: list[Branch] = []
        self._untried, self._most = [(path, 1.0)], most
        while self._untried:
            self._check_ways(len(found) + len(self._untried))
            start, self._chance = self._untried.pop()
            self._path, self._at, self._harm, self._shares = list(start), 0, [], None
            self.round, self.result = 0, None
            self.arrange(situation, bands)
            self.runs += 1
            found.append(self._branch(step))
        return found

    def _check_ways(self, ways: int) -> None:
        if ways > self._most:
            raise TooMuchWork(f"one step can go more than {self._most:,} ways.")

    def believed(self, situation: bytes, bands: Sequence[int], viewer: int) -> bytes:
        """The situation as this fighter takes it to be."""
        self.arrange(situation, bands)
        return self.situation() if self.fight.system.disguise(self, self.fighters[viewer]) else situation

    def _branch(self, step: Step | None) -> Branch:
        try:
            self.step(step)
        except _Halt as halt:
            return Branch(self._chance, open=halt.choice)
        return Branch(self._chance, self.situation(), self._harm, self.round, self.result, None, self._shares)

    def _fork(self, outcomes: Chances[T]) -> T:
        """Follow the path as far as it goes. Past its end, take one outcome and leave the rest for later."""
        if self._at == len(self._path):
            for outcome, chance in outcomes[:0:-1]:
                self._untried.append(((*self._path, outcome), self._chance * chance))
            self._path.append(outcomes[0][0])
            self._chance *= outcomes[0][1]
        self._at += 1
        taken: T = self._path[self._at - 1]
        return taken

    def roll(
        self, who: AnyFighter, label: str, roll: Roll[T], against: AnyFighter | None = None, **sums: Sum
    ) -> T:
        reading: T = self._fork(chances(roll))
        return reading

    def together(self, throws: Sequence[Throw], merge: Callable[[Sequence[Any]], T]) -> T:
        merged: T = self._fork(merged_chances(tuple(each.roll for each in throws), merge))
        return merged

    def lot(self, items: Sequence[ItemT]) -> ItemT:
        place: int = self._fork(tuple((place, 1 / len(items)) for place in range(len(items))))
        return items[place]

    def shuffled(self, items: Iterable[ItemT]) -> list[ItemT]:
        """Each order is a branch, so too many are refused before any is followed."""
        items = list(items)
        if self._at == len(self._path):
            self._check_ways(factorial(len(items)))
        return super().shuffled(items)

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
        self._take(target, merged_chances((roll, soak.roll) if soak else (roll,), after_soak), nonlethal)

    def harm(self, target: AnyFighter, amount: int, nonlethal: float = 0, **sums: Sum) -> None:
        if amount > 0:
            self._take(target, ((amount, 1.0),), nonlethal)

    def _take(self, target: AnyFighter, amounts: Chances[int], nonlethal: float) -> None:
        if nonlethal:
            self._shares = {**(self._shares or {}), len(self._harm): nonlethal}
            self.bruised.add(target.index)
        self._harm.append((target.index, amounts))

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        if amount > 0:
            self._harm.append((target.index, ((-amount, 1.0),)))

    def to_raise(self, fighter: AnyFighter) -> int | None:
        return 1

    def _choose(self, choice: Choice[Any]) -> Any:
        if self._at < len(self._path):
            return choice.at(self._fork(()))
        tactic = self.tactics[choice.who.index]
        options = self._candidates(choice, tactic(self, choice)) if tactic else self._open(choice)
        places = tuple(map(choice.place, options))
        if not tactic and len(options) > 1:
            keys = tuple(map(str, options))
            usual = tuple(map(choice.place, self._candidates(choice, sensible(self, choice))))
            raise _Halt(OpenChoice(choice.who.index, choice.topic, tuple(self._path), places, keys, usual))
        return choice.at(self._fork(tuple((place, 1 / len(places)) for place in places)))
