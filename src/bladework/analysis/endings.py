"""Every way that an attempt can end, found by following each branch of the rules."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from operator import add, sub

from msgspec import structs

from bladework.analysis.watching import Endings, Harms, Mark, Totals, Watcher
from bladework.engine.branching import MOST_BRANCHES, Branch, BranchingTable
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Moment, Path, State
from bladework.engine.fighter import AnyFighter
from bladework.engine.powers.pending import Pending, Task
from bladework.engine.powers.using import in_range
from bladework.engine.rolls import Chances
from bladework.engine.system import DEAD
from bladework.engine.table import AnyTable, Step

_RUN = 30
"""The budget is of totals of harm added up. A run of the rules counts for so many of them."""
CROWD = 20
"""Both take longer with more fighters, so each so many divide the budget again."""


class WatchingTable(Watcher, BranchingTable):
    """Follows every branch.

    The targets of an area share its dice, but what becomes of one seldom bears on another. Their joint
    outcomes are far too many, so the area is narrowed to `pair`, and then to each of `passed_over` in turn.
    """

    def follow(
        self, situation: bytes, bands: Sequence[int], path: Path, step: Step, most: int
    ) -> list[tuple[Branch, list[Mark], bool]]:
        """Each branch, with its marks and whether the attempt goes on after it."""
        seen = []

        def watched(table: AnyTable) -> None:
            self.marks = []
            step(table)
            if self.pending:
                self.pending = [left for each in self.pending if (left := self._narrowed(each))]
            seen.append((self.marks, table.result is None and self.goes_on(table)))

        branches = self.branches(situation, bands, path, watched, min(most, MOST_BRANCHES))
        return [(branch, *told) for branch, told in zip(branches, seen, strict=True)]

    def _narrowed(self, pending: Pending) -> Pending | None:
        area = pending.task in (Task.LAND, Task.HEAL) and pending.targets[1:]
        if not area or self.fight.powers[pending.name].attack:
            return pending
        # More blows may follow between the two, so what becomes of them bears on everyone.
        fighting = any("attack" in rolls for rolls in self.first_rolls.values())
        followed = {self.focus, *((self.pair or ()) if fighting or self.focus is None else ())}
        kept = tuple(at for at in pending.targets if at in followed or self._falls_on_others(at))
        if self.focus is None:
            for index in set(pending.targets) - set(kept):
                self.passed_over[index].add(pending)
        return structs.replace(pending, targets=kept) if kept else None

    def _falls_on_others(self, index: int) -> bool:
        fighter = self.fighters[index]
        reached = (in_range(self, fighter, name) for name in fighter.powers_at.get("falls", ()))
        return any(each is not fighter for targets in reached for each in targets)


def endings(table: WatchingTable, moment: Moment, step: Step, budget: int) -> Endings:
    """Run the attempt a step at a time, merging the branches that meet again."""
    found: Endings = []
    start, path = moment.state, moment.path
    count = len(start.health)
    front: dict[tuple[bytes, frozenset[Mark]], Harms] = {
        (start.situation, frozenset()): {table.unhurt(): 1.0}
    }
    work, budget = 0, budget // max(1, count // CROWD)
    bands_after = cache(lambda totals: table.bands(_health(start, totals)))
    while front:
        ahead: dict[tuple[bytes, frozenset[Mark]], Harms] = defaultdict(dict)
        for (situation, marks), harms in front.items():
            for bands, alike in _grouped(harms, bands_after).items():
                for branch, told, goes_on in table.follow(situation, bands, path, step, budget // _RUN):
                    after = {harm: chance * branch.chance for harm, chance in alike.items()}
                    for index, amounts in branch.harm:
                        work += len(after) * len(amounts)
                        _check_budget(work + table.runs * _RUN, budget, table.name)
                        if amounts[0][0] < 0:
                            after = _healed(after, table.fighters[index], amounts, start)
                        else:
                            after = _harmed(after, index, amounts)
                    if not goes_on:
                        found.append((marks.union(told), after))
                        continue
                    merged = ahead[branch.situation, marks.union(told)]
                    for harm, chance in after.items():
                        merged[harm] = merged.get(harm, 0) + chance
                _check_budget(work + table.runs * _RUN, budget, table.name)
        front, path, step = ahead, (), table.next_step
    return found


def _check_budget(work: int, budget: int, name: str) -> None:
    if work > budget:
        raise TooMuchWork(f"the exact odds of {name} pass the budget of work. Try fewer dice or fighters.")


def _health(start: State, totals: Totals) -> list[int]:
    left, healing = list(map(sub, start.health, totals)), totals[len(start.health) :]
    return list(map(add, left, healing)) if healing else left


def _grouped(harms: Harms, bands_after: Callable[[Totals], tuple[int, ...]]) -> dict[tuple[int, ...], Harms]:
    grouped: dict[tuple[int, ...], Harms] = defaultdict(dict)
    for harm, chance in harms.items():
        grouped[bands_after(harm)][harm] = chance
    return grouped


def _harmed(harms: Harms, index: int, amounts: Chances[int]) -> Harms:
    after: Harms = defaultdict(float)
    for harm, chance in harms.items():
        before, so_far, rest = harm[:index], harm[index], harm[index + 1 :]
        for amount, likelihood in amounts:
            after[(*before, so_far + amount, *rest)] += chance * likelihood
    return after


def _healed(harms: Harms, fighter: AnyFighter, amounts: Chances[int], start: State) -> Harms:
    after: Harms = defaultdict(float)
    index, place = fighter.index, len(start.health) + fighter.index
    for totals, chance in harms.items():
        health = _health(start, totals)[index]
        dead = fighter.fight.system.wound_words(fighter.sheet, health, start.nonlethal[index]) == DEAD
        for amount, likelihood in amounts:
            regained = 0 if dead else min(-amount, fighter.full_health - health)
            after[(*totals[:place], totals[place] + regained, *totals[place + 1 :])] += chance * likelihood
    return after
