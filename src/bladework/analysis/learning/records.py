"""Playouts that leave a record: every roll with its chances, and the position as each round begins."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf, prod
from typing import Any

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

from bladework.analysis.learning.marks import Marker, number_of
from bladework.analysis.sampling.paired import PairedTable
from bladework.engine.events import Sum, Throw
from bladework.engine.fight import Fight, Moment, Result, State
from bladework.engine.fighter import AnyFighter
from bladework.engine.rolls import Chances, Roll, T, after_soak, chances, merged_chances
from bladework.engine.sampled import STALEMATE, SampledTable

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

NUMBER, READING, ROW, WHO, AGAINST = range(5)
"""The columns of a draw: its roll's number, the place of its reading, its row, and the two fighters."""
MOST_TOGETHER = 3
MOST_COMBINATIONS = 1_000
"""Rolls that are made together are noted as one, unless there are more than this, as in initiative."""
SETTING_UP = 5
"""The work of starting and scoring one playout."""


class Record(Struct, frozen=True):
    """One playout. A row is taken before each step that rolls, as each round begins, and at the end."""

    health: Ints
    """A column for each fighter."""
    out: Flags
    draws: Ints
    """One for each roll."""
    cuts: list[int]
    """The row at which each round began. The last is where the playout stopped."""
    marks: list[list[int]]
    """At each cut, as `Marker.marks` gives them."""
    result: Result | None
    """None if it was stopped early."""
    steps: int
    odds: dict[int, tuple[float, ...]]
    """The chance of each reading, by the roll's number. All of a table's records share it."""
    dice: int = 0
    """The same for playouts on the same dice, and 0 for one on its own."""
    first_round: int = 0
    """The same for playouts on the same dice whose first rounds had the same rolls and the same end."""


class _Stop(Exception):
    pass


def kinds_of(fight: Fight) -> list[int]:
    """A number for each fighter, which its copies share."""
    seen: dict[tuple[str, str], int] = {}
    return [seen.setdefault((each.side, each.group or each.name), len(seen)) for each in fight.entrants]


class RecordingTable(SampledTable):
    """Plays the very fights that a `SampledTable` does."""

    def __init__(self, fight: Fight, seed: int | str = 0, *, marks: bool = True) -> None:
        """Without `marks` it is quicker, and its records still tell luck nearly as well."""
        self._kinds = kinds_of(fight)
        self._marker = Marker(self._kinds) if marks else None
        self._rolls: dict[tuple[object, ...], tuple[int, dict[Any, int]] | None] = {}
        self._odds: dict[int, tuple[float, ...]] = {}
        self._begin(inf)
        self.latest: Record | None = None
        """Of the fight that `play` played last."""
        super().__init__(fight)
        self.reseed(seed)

    def _another(self, fight: Fight, seed: str) -> "RecordingTable":
        table = RecordingTable(fight, seed, marks=bool(self._marker))
        table._rolls, table._odds = self._rolls, self._odds
        return table

    def play(self, start: Moment | None = None, most_steps: float = inf) -> Result:
        self.latest = self.record(start, most_steps=most_steps)
        return self.latest.result or STALEMATE

    def record(self, start: Moment | None = None, rounds: float = inf, most_steps: float = inf) -> Record:
        """Play to the end, or until so many rounds have ended or so many steps have run."""
        self.take_up(start)
        self._begin(rounds)
        self._notices += [(0, each.index, True) for each in self.fighters if _gone(each)]
        with suppress(_Stop):
            self.run(most_steps=most_steps)
            self._cut()
        health = np.array(self._rows, np.int64).reshape(-1, len(self.fighters))
        out = np.zeros(health.shape, np.bool_)
        for row, index, gone in self._notices:
            out[row:, index] = gone
        draws = np.array(self._draws, np.int64).reshape(-1, 5)
        return Record(health, out, draws, self._cuts, self._marks, self.result, self.steps, self._odds)

    def _begin(self, rounds: float) -> None:
        self._rows: list[int] = []
        self._draws: list[int] = []
        self._cuts: list[int] = []
        self._marks: list[list[int]] = []
        self._notices: list[tuple[int, int, bool]] = []
        self._rounds, self._row, self._row_step = rounds, -1, -1

    def _take_row(self) -> None:
        self._rows += self.health
        self._row += 1
        self._row_step = self.steps

    def _cut(self) -> None:
        self._take_row()
        self._cuts.append(self._row)
        self._marks.append(self._marker.marks(self) if self._marker and not self.result else [])

    def new_round(self) -> None:
        super().new_round()
        if self._cuts_here():
            self._cut()
            if len(self._cuts) >= self._rounds:
                raise _Stop

    def _cuts_here(self) -> bool:
        """Not if the question that the playout starts from comes in the very step that begins its round."""
        return not self._settled

    def notice(self, fighter: AnyFighter) -> bool:
        changed = super().notice(fighter)
        if changed:
            self._notices.append((self._row + 1, fighter.index, _gone(fighter)))
        return changed

    def roll(
        self, who: AnyFighter, label: str, roll: Roll[T], against: AnyFighter | None = None, **sums: Sum
    ) -> T:
        if self._settled:
            return super().roll(who, label, roll)
        reading = self._draw(who, label, roll)
        self._note(who, against or who, label, roll, None, reading)
        return reading

    def together(self, throws: Sequence[Throw], merge: Callable[[Sequence[Any]], T]) -> T:
        noted = not self._settled and 0 < len(throws) <= MOST_TOGETHER
        merged = super().together(throws, merge)
        if noted:
            first = throws[0]
            rolls = tuple([each.roll for each in throws])
            self._note(first.who, first.against or throws[-1].who, first.label, rolls, merge, merged)
        return merged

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
        if self._row_step != self.steps:
            self._take_row()
        before = self.health[target.index]
        super().wound(target, who, label, roll, soak, nonlethal)
        rolls = (roll, soak.roll) if soak else (roll,)
        self._note(who, target, label, rolls, after_soak, before - self.health[target.index])

    def _note(
        self, who: AnyFighter, against: AnyFighter, label: str, rolls: Any, merge: Any, reading: Any
    ) -> None:
        key = (label, self._kinds[who.index], self._kinds[against.index], rolls, merge)
        try:
            known = self._rolls[key]
        except KeyError:
            known = self._rolls[key] = self._listed(key[:-1], _chances_of(rolls, merge))
        if known:
            if self._row_step != self.steps:
                self._take_row()
            self._draws += (known[0], known[1][reading], self._row, who.index, against.index)

    def _listed(self, name: object, outcomes: Chances[Any]) -> tuple[int, dict[Any, int]] | None:
        if len(outcomes) < 2:
            return None
        readings, odds = zip(*outcomes, strict=True)
        number = number_of(name, odds)
        self._odds[number] = odds
        return number, {reading: place for place, reading in enumerate(readings)}


class PairedRecordingTable(RecordingTable, PairedTable):
    """The same on the dice of a `PairedTable`, for comparing options. A playout that comes to the same state
    as an earlier one on its dice takes the rest from that one."""

    def reseed(self, seed: int | str, number: int | None = None) -> None:
        self._met: dict[tuple[State, int, float], Record] = {}
        PairedTable.reseed(self, seed, number)

    def record(self, start: Moment | None = None, rounds: float = inf, most_steps: float = inf) -> Record:
        self._passed: list[tuple[State, int, float]] = []
        own = super().record(start, rounds, most_steps)
        draws = own.draws[own.draws[:, ROW] < own.cuts[0], :ROW].tolist()
        rolls = hash(tuple([(self._odds[number], reading) for number, reading in draws]))
        state = self._passed[0][0]
        # A fight that is over may still hold the name of the last maneuver.
        first = number_of((state.result, state.health) if state.result else state, rolls)
        earlier = self._met.get(self._passed[-1])
        record = _joined(own, earlier) if earlier else own
        record = structs.replace(record, dice=number_of(self._seed), first_round=first)
        self._met |= dict.fromkeys(self._passed, record)
        return record

    def take_up(self, start: Moment | None = None) -> None:
        super().take_up(start)
        self.fresh_dice()

    def _cut(self) -> None:
        super()._cut()
        self._passed.append((self.state(), len(self._cuts), self._rounds))
        if self._passed[-1] in self._met:
            raise _Stop

    def new_round(self) -> None:
        super().new_round()
        self.fresh_dice()


def _joined(own: Record, earlier: Record) -> Record:
    """The first as far as it goes, and then the second."""
    cuts, row, meets = len(own.cuts), own.cuts[-1], earlier.cuts[len(own.cuts) - 1]
    later = earlier.draws[earlier.draws[:, ROW] >= meets]
    later[:, ROW] += row - meets
    return structs.replace(
        own,
        health=np.concatenate([own.health[:row], earlier.health[meets:]]),
        out=np.concatenate([own.out[:row], earlier.out[meets:]]),
        draws=np.concatenate([own.draws, later]),
        cuts=[*own.cuts, *(each + row - meets for each in earlier.cuts[cuts:])],
        marks=own.marks + earlier.marks[cuts:],
        result=earlier.result,
    )


def _gone(fighter: AnyFighter) -> bool:
    return bool(fighter.status.out) and not fighter.returning


def _chances_of(rolls: Any, merge: Any) -> Chances[Any]:
    if merge is None:
        return chances(rolls)
    few = prod(len(chances(each)) for each in rolls) <= MOST_COMBINATIONS
    return merged_chances(rolls, merge) if few else ()
