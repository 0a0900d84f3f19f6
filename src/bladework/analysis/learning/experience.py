"""Many records as a few arrays, seen from one side."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from bladework.analysis.learning.records import ROW, Floats, Ints, Record, kinds_of
from bladework.engine.fight import Fight


class Viewpoint:
    """One side against all the rest."""

    def __init__(self, fight: Fight, side: str) -> None:
        system, entrants = fight.system, fight.entrants
        self.side = side
        self.full = np.array([system.health(each.sheet) for each in entrants], np.float64)
        self.floor = np.array([system.thresholds(each.sheet)[-1] for each in entrants])
        """The health at which each fighter is surely out."""
        self.ours = np.array([each.side == side for each in entrants])
        self.share = self.full / np.where(self.ours, self.full[self.ours].sum(), self.full[~self.ours].sum())
        """Each fighter's part of its side."""
        self.kind = np.array(kinds_of(fight))
        self.kinds = int(self.kind.max()) + 1
        self.by_kind = np.eye(self.kinds)[self.kind] * self.share[:, None]
        self.our_kinds = self.ours @ self.by_kind > 0
        team = [each for each in entrants if each.side == side]
        self.heals = any(power.heal for each in team for power in fight.powers_of(each).values())


def vigour(left: Floats) -> tuple[Floats, Floats, Floats]:
    """What counts of a fighter with this share of its health: that it stands, the share, and a curve that
    lets the first wounds matter more or less than the last."""
    return (left > 0).astype(np.float64), left, 4 * left * (1 - left)


class Experience:
    """The rows, the cuts and the rolls of all the records, each laid end to end."""

    def __init__(self, view: Viewpoint, records: Sequence[Record]) -> None:
        self.view = view
        first_rows = np.cumsum([0, *(len(each.health) for each in records)])[:-1]
        self.health = np.concatenate([each.health for each in records])
        self.out = np.concatenate([each.out for each in records])
        self.above_floor = np.clip((self.health - view.floor) / (view.full - view.floor), 0, 1)
        self.left = np.where(self.out, 0, self.above_floor)
        self.totals = np.hstack([part @ view.by_kind for part in vigour(self.left)])
        """At each row: each part of `vigour`, added up for each kind of fighter."""
        self.kept = np.maximum(self.health[:, view.ours], 0).sum(axis=1) / view.full[view.ours].sum()
        """At each row: the share of its health that the side has."""

        counts = np.array([len(each.cuts) for each in records])
        self.last_cuts: Ints = np.cumsum(counts) - 1
        self.first_cuts: Ints = self.last_cuts - counts + 1
        self.cut_rows: Ints = np.fromiter(chain.from_iterable(each.cuts for each in records), np.int64)
        self.cut_rows += np.repeat(first_rows, counts)
        self.depth: Ints = np.arange(len(self.cut_rows)) - np.repeat(self.first_cuts, counts)
        """Each cut's place in its record."""
        self.dice: Ints = np.repeat([each.dice or -at for at, each in enumerate(records)], counts)
        """Equal for the cuts of records that were played on the same dice."""
        self.endings: Ints = self.last_cuts[[each.result is not None for each in records]]
        self.won = np.array([each.result.winner == view.side for each in records if each.result], np.float64)
        """At each of `endings`."""

        marks = [marks for each in records for marks in each.marks]
        self.marked, self.marks = np.fromiter(chain.from_iterable(marks), np.int64).reshape(-1, 2).T
        self.mark_cuts: Ints = np.repeat(np.arange(len(marks)), [len(each) // 2 for each in marks])
        self.mark_sizes = (np.where(view.ours, 1, -1) * np.sqrt(view.share))[self.marked]
        """A mark on one of many counts for less."""

        self.draws = np.concatenate([each.draws for each in records])
        self.draws[:, ROW] += np.repeat(first_rows, [len(each.draws) for each in records])
        self.draw_cuts: Ints = np.searchsorted(self.cut_rows, self.draws[:, ROW], side="right")
        """The cut that follows each roll."""
        self.odds: dict[int, tuple[float, ...]] = {}
        for odds in {id(each.odds): each.odds for each in records}.values():
            self.odds |= odds

    def commonest(self, count: int) -> Ints:
        """So many marks, in order of number."""
        marks, places = np.unique(self.marks, return_inverse=True)
        return np.sort(marks[np.argsort(-np.bincount(places, self.mark_sizes**2), kind="stable")[:count]])

    def among(self, marks: Ints) -> tuple[Ints, Ints]:
        """Where any of these marks was seen, and which of them it was."""
        return found_among(marks, self.marks)

    def by_fighter(self, marks: Ints, weights: Floats) -> Floats:
        """The total weight of each fighter's marks, at each cut."""
        known, places = self.among(marks)
        size, values = (len(self.cut_rows), len(self.view.full)), self.mark_sizes[known] * weights[places]
        return summed(self.mark_cuts[known], self.marked[known], values, size)

    def so_far(self, by_cut: Floats) -> Floats:
        """Running totals that start afresh in each record."""
        running = np.cumsum(by_cut)
        before: Floats = (running - by_cut)[np.arange(len(by_cut)) - self.depth]
        return running - before


def found_among(known: Ints, numbers: Ints) -> tuple[Ints, Ints]:
    """The places of the numbers that are among `known`, which are in order, and the place of each there."""
    places = np.searchsorted(known, numbers)
    found = np.flatnonzero(np.append(known, -1)[places] == numbers)
    return found, places[found]


def summed(rows: Ints, columns: Ints, values: Floats, size: tuple[int, int]) -> Floats:
    """A table with each value added to its cell."""
    cells = np.bincount(rows * size[1] + columns, values, size[0] * size[1])
    return cells.reshape(size).astype(np.float64, copy=False)
