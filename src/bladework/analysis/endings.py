"""Every way that an attempt can end, found by following each branch of the rules."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import add, sub
from typing import Any

from msgspec import structs

from bladework.engine.branching import MOST_BRANCHES, Branch, BranchingTable
from bladework.engine.errors import TooMuchWork
from bladework.engine.events import Assumed, Event, Sum, Throw
from bladework.engine.fight import Fight, Moment, Path, State
from bladework.engine.fighter import AnyFighter
from bladework.engine.names import spoken
from bladework.engine.powers.pending import Pending, Task
from bladework.engine.powers.using import Uses, in_range
from bladework.engine.rolls import Chances, Roll, T
from bladework.engine.system import DEAD
from bladework.engine.table import AnyTable, Step

_RUN = 30
"""The budget is of totals of harm added up. A run of the rules counts for so many of them."""
_CROWD = 20
"""Both take longer with more fighters, so each so many divide the budget again."""

Mark = tuple[int, str, bool]
"""A fighter's index, then an effect on it, or (if True) something that it spends."""

Totals = tuple[int, ...]
"""The harm to each fighter. In a fight with powers or house conditions, the healing of each follows."""

Harms = dict[Totals, float]
Endings = list[tuple[frozenset[Mark], Harms]]


class WatchingTable(BranchingTable):
    """Keeps what each branch tells, and the sums behind each fighter's first roll of each kind.

    The targets of an area share its dice, but what becomes of one seldom bears on another. Their joint
    outcomes are far too many, so the area is narrowed to `pair`, and then to each of `passed_over` in turn.
    """

    def __init__(self, fight: Fight, name: str, goes_on: Callable[[AnyTable], bool], aim: int) -> None:
        self.name = name
        self.first_rolls: dict[int, dict[str, Mapping[str, Sum]]] = defaultdict(dict)
        self.pair: tuple[int, int] | None = None
        """Who made the first roll to hit or used the first power, and on whom: `aim`, if among several."""
        self.assumes: dict[str, None] = {}
        self.places: dict[int, tuple[str, str, int]] = {}
        """On a map, by fighter: at its first roll to hit, its square, the other's and the feet between."""
        self.healed: set[int] = set()
        """Those whom healing reaches on some branch, whether or not they need it."""
        self.focus: int | None = None
        """The fighter to whom areas are narrowed, in place of `pair`."""
        self.passed_over: dict[int, set[Pending]] = defaultdict(set)
        """By fighter: the areas from which it was left out."""
        self._goes_on, self._aim = goes_on, aim
        self._marks: list[Mark] = []
        super().__init__(fight)

    def follow(
        self, situation: bytes, bands: Sequence[int], path: Path, step: Step, most: int
    ) -> list[tuple[Branch, list[Mark], bool]]:
        """Each branch, with its marks and whether the attempt goes on after it."""
        seen = []

        def watched(table: AnyTable) -> None:
            self._marks = []
            step(table)
            if self.pending:
                self.pending = [left for each in self.pending if (left := self._narrowed(each))]
            seen.append((self._marks, table.result is None and self._goes_on(table)))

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

    def tell(self, event: Event) -> None:
        if event.effect:
            self._marks.append((event.who.index, event.effect, False))
        if cost := event.cost():
            self._marks.append((event.who.index, cost, True))
        if isinstance(event, Assumed):
            self.assumes[event.what] = None
        elif self.powered and isinstance(event, Uses):
            self._note_use(event)

    def _note_use(self, event: Uses) -> None:
        if self.fight.powers[event.power].when != "action":
            self.assumes[f"that {event.who}'s {spoken(event.power)} fires when it can"] = None
        if not self.pair:
            targets = [each.index for each in event.targets]
            self.pair = event.who.index, self._aim if self._aim in targets else targets[0]

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        self.healed.add(target.index)
        super().heal(target, amount)

    def roll(
        self, who: AnyFighter, label: str, roll: Roll[T], against: AnyFighter | None = None, **sums: Sum
    ) -> T:
        self._note(who, label, sums, against)
        return super().roll(who, label, roll)

    def together(self, throws: Sequence[Throw], merge: Callable[[Sequence[Any]], T]) -> T:
        for throw in throws:
            self._note(throw.who, throw.label, throw.sums, throw.against)
        return super().together(throws, merge)

    def _note(self, who: AnyFighter, label: str, sums: Mapping[str, Sum], against: AnyFighter | None) -> None:
        self.first_rolls[who.index].setdefault(label, sums)
        if self.mapped and against and label == "attack" and who.index not in self.places:
            ground = self.ground
            self.places[who.index] = ground.where(who), ground.where(against), ground.feet(who, against)
        if label == "attack" and against and not self.pair:
            self.pair = who.index, against.index


def endings(table: WatchingTable, moment: Moment, step: Step, budget: int) -> Endings:
    """Run the attempt a step at a time, merging the branches that meet again."""
    found: Endings = []
    start, path, fight = moment.state, moment.path, table.fight
    count = len(start.health)
    unhurt = (0,) * count * (2 if fight.powers or fight.house_conditions else 1)
    front: dict[tuple[bytes, frozenset[Mark]], Harms] = {(start.situation, frozenset()): {unhurt: 1.0}}
    work, budget = 0, budget // max(1, count // _CROWD)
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
