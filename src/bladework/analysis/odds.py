"""The exact odds of one maneuver: every branch of the rules, weighed."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import sub
from typing import Any

from msgspec import Struct

from bladework.analysis.attempts import LoneAttempt, Setup
from bladework.engine.branching import MOST_BRANCHES, Branch, BranchingTable
from bladework.engine.choices import Choice
from bladework.engine.errors import Illegal, TooMuchWork, within
from bladework.engine.events import HIT, Assumed, Event, Sum, Throw
from bladework.engine.fight import Fight, Moment, Path, State
from bladework.engine.fighter import AnyFighter
from bladework.engine.log import workings
from bladework.engine.names import find
from bladework.engine.rolls import Roll, T
from bladework.engine.table import AnyTable, Step, Table
from bladework.engine.tactics import obvious

BUDGET = 3_000_000
"""Of totals of harm added up. A run of the rules counts for `_RUN` of them."""
_RUN = 30
_CROWD = 20
"""Both take longer with more fighters, so each so many divide the budget again."""


class Toll(Struct, frozen=True, kw_only=True):
    """What one fighter suffers."""

    hit: float
    """The chance that at least one blow lands."""
    harm: dict[int, float]
    """After armour, misses included, and not capped by health."""
    mean_harm: float
    effects: dict[str, float]


class Cost(Toll, frozen=True, kw_only=True):
    """What the actor suffers and spends."""

    spends: dict[str, float]


class Modifier(Struct, frozen=True):
    name: str
    value: int


class Odds(Struct, frozen=True):
    """`hit`, `harm` and `effects` are the target's."""

    maneuver: str
    legal: bool
    hit: float
    harm: dict[int, float]
    mean_harm: float
    effects: dict[str, float]
    modifiers: list[Modifier]
    """Of the roll to hit, or of the first roll where there is none."""
    working: list[str]
    cost: Cost
    others: dict[str, Toll]
    """Anyone else who may be touched, by name."""
    assumes: list[str]


class Refusal(Struct, frozen=True):
    """An illegal maneuver. In a list of all, a legal one whose odds pass the budget is refused too."""

    maneuver: str
    legal: bool
    reason: str


def odds(
    fight: Fight,
    actor: str,
    target: str,
    maneuver: str,
    setup: Setup | None = None,
    state: State | None = None,
    budget: int = BUDGET,
) -> Odds | Refusal:
    """One attempt from the opening position, or from `state`. Extras join with `+`."""
    setup, asked = setup or Setup(), set[str]()
    found = _priced(fight, (actor, target, maneuver), setup, state, budget, asked)
    if found.legal:
        _check_choices(setup, asked)
    return found


def all_odds(
    fight: Fight, actor: str, target: str, setup: Setup | None = None, state: State | None = None
) -> list[Odds | Refusal]:
    """The same for each maneuver of the game."""
    setup, asked, found = setup or Setup(), set[str](), list[Odds | Refusal]()
    for name in (name for name, maneuver in fight.maneuvers.items() if maneuver.has_odds):
        try:
            found.append(_priced(fight, (actor, target, name), setup, state, BUDGET, asked))
        except TooMuchWork as reason:
            found.append(Refusal(name, True, str(reason).rstrip(".")))
    _check_choices(setup, asked)
    return found


def odds_from(
    fight: Fight, moment: Moment, name: str, foe: int, budget: int = BUDGET
) -> tuple[int, int, Odds] | None:
    """The attack that is under way at a moment of a real fight, followed to its end: the attacker, the
    target and the odds. `foe` is the target if that is still open. None if the step makes no attack."""
    table = _Watching(fight, name, Table.midway)

    def answer(table: AnyTable, choice: Choice[Any]) -> Any:
        return choice.first(table.fighters[foe]) or obvious(table, choice)

    table.tactics = [answer] * len(table.fighters)
    endings = _endings(table, moment, table.next_step, budget)
    if not table.blow:
        return None
    attacker, target = table.blow
    return attacker, target, _report(table, endings, attacker, target, attacker)


def _priced(
    fight: Fight, names: tuple[str, str, str], setup: Setup, state: State | None, budget: int, asked: set[str]
) -> Odds | Refusal:
    """`names` are the actor's, the target's and the maneuver's. The questions met are added to `asked`."""
    maneuver, lone = names[-1], None
    try:
        lone = LoneAttempt(fight, *names, setup)
        maneuver, table = lone.name, _Watching(lone.fight, lone.name, Table.unsettled)
        endings = _endings(table, Moment(lone.seat(table, state)), lone.begin, budget)
        return _report(table, endings, lone.actor, lone.target, lone.attempt.actor)
    except Illegal as reason:
        return Refusal(maneuver, False, str(reason))
    finally:
        asked.update(lone.asked if lone else ())


def _check_choices(setup: Setup, asked: set[str]) -> None:
    """Refuse an answer to a question that never came up."""
    with within("--choose"):
        for key in setup.choices:
            find(key, sorted(asked), "question")


Mark = tuple[int, str, bool]
"""A fighter's index, then an effect on it, or (if True) something that it spends."""

Harms = dict[tuple[int, ...], float]
"""The chance of each way that harm can be shared among all the fighters."""

Endings = list[tuple[frozenset[Mark], Harms]]


class _Watching(BranchingTable):
    """Keeps what each branch tells, and the sums behind each fighter's first roll of each kind."""

    def __init__(self, fight: Fight, name: str, goes_on: Callable[[AnyTable], bool]) -> None:
        self.name = name
        self.first_rolls: dict[int, dict[str, Mapping[str, Sum]]] = defaultdict(dict)
        self.blow: tuple[int, int] | None = None
        """Who made the first roll to hit, and at whom."""
        self.assumes: dict[str, None] = {}
        self._goes_on = goes_on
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
            seen.append((self._marks, table.result is None and self._goes_on(table)))

        branches = self.branches(situation, bands, path, watched, min(most, MOST_BRANCHES))
        return [(branch, *told) for branch, told in zip(branches, seen, strict=True)]

    def tell(self, event: Event) -> None:
        if event.effect:
            self._marks.append((event.who.index, event.effect, False))
        if cost := event.cost():
            self._marks.append((event.who.index, cost, True))
        if isinstance(event, Assumed):
            self.assumes[event.what] = None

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
        if label == "attack" and against and not self.blow:
            self.blow = who.index, against.index


def _endings(table: _Watching, moment: Moment, step: Step, budget: int) -> Endings:
    """Run the attempt a step at a time, merging the branches that meet again."""
    endings: Endings = []
    start, path = moment.state, moment.path
    unhurt = (0,) * len(start.health)
    front: dict[tuple[bytes, frozenset[Mark]], Harms] = {(start.situation, frozenset()): {unhurt: 1.0}}
    work, budget = 0, budget // max(1, len(unhurt) // _CROWD)
    bands_after = cache(lambda harm: table.bands(list(map(sub, start.health, harm))))
    while front:
        ahead: dict[tuple[bytes, frozenset[Mark]], Harms] = defaultdict(dict)
        for (situation, marks), harms in front.items():
            for bands, alike in _grouped(harms, bands_after).items():
                for branch, told, goes_on in table.follow(situation, bands, path, step, budget // _RUN):
                    after = {harm: chance * branch.chance for harm, chance in alike.items()}
                    for index, amounts in branch.harm:
                        work += len(after) * len(amounts)
                        _check_budget(work + table.runs * _RUN, budget, table.name)
                        after = _harmed(after, index, amounts)
                    if not goes_on:
                        endings.append((marks.union(told), after))
                        continue
                    merged = ahead[branch.situation, marks.union(told)]
                    for harm, chance in after.items():
                        merged[harm] = merged.get(harm, 0) + chance
                _check_budget(work + table.runs * _RUN, budget, table.name)
        front, path, step = ahead, (), table.next_step
    return endings


def _check_budget(work: int, budget: int, name: str) -> None:
    if work > budget:
        raise TooMuchWork(f"the exact odds of {name} pass the budget of work. Try fewer dice or fighters.")


def _grouped(
    harms: Harms, bands_after: Callable[[tuple[int, ...]], tuple[int, ...]]
) -> dict[tuple[int, ...], Harms]:
    grouped: dict[tuple[int, ...], Harms] = defaultdict(dict)
    for harm, chance in harms.items():
        grouped[bands_after(harm)][harm] = chance
    return grouped


def _harmed(harms: Harms, index: int, amounts: Sequence[tuple[int, float]]) -> Harms:
    after: Harms = defaultdict(float)
    for harm, chance in harms.items():
        before, so_far, rest = harm[:index], harm[index], harm[index + 1 :]
        for amount, likelihood in amounts:
            after[(*before, so_far + amount, *rest)] += chance * likelihood
    return after


def _report(table: _Watching, endings: Endings, actor: int, target: int, attacker: int) -> Odds:
    # Shares of all that was followed, so that the cut tail of an open-ended roll cannot spoil a certainty.
    whole, marked = 0.0, defaultdict[Mark, float](float)
    harm: dict[int, dict[int, float]] = {target: defaultdict(float), actor: defaultdict(float)}
    touched = {mark[0] for marks, _ in endings for mark in marks if not mark[2]}
    if len(table.fighters) > 2:
        touched |= {at for _, harms in endings for each in harms for at, lost in enumerate(each) if lost}
    harm |= {index: defaultdict(float) for index in sorted(touched) if index not in harm}
    for marks, harms in endings:
        weight = sum(harms.values())
        whole += weight
        for mark in marks:
            marked[mark] += weight
        for index, totals in harm.items():
            for shares, chance in harms.items():
                totals[shares[index]] += chance

    def share(chance: float) -> float:
        return float(f"{chance / whole:.13g}")

    def marks_on(index: int, spent: bool) -> dict[str, float]:
        found = {
            name: share(chance)
            for (who, name, kind), chance in marked.items()
            if (who, kind) == (index, spent)
        }
        return dict(sorted(found.items(), key=lambda pair: (-pair[1], pair[0])))

    def toll(index: int) -> dict[str, Any]:
        effects, totals = marks_on(index, False), harm[index]
        return {
            "hit": effects.pop(HIT, 0.0),
            "harm": {amount: share(totals[amount]) for amount in sorted(totals)},
            "mean_harm": share(sum(amount * chance for amount, chance in totals.items())),
            "effects": effects,
        }

    rolls = table.first_rolls[attacker]
    sums = workings(rolls.get("attack") or next(iter(rolls.values()), {}))
    return Odds(
        maneuver=table.name,
        legal=True,
        **toll(target),
        modifiers=[Modifier(*part) for each in sums for part in each.parts[1:]],
        working=list(map(str, sums)),
        cost=Cost(**toll(actor), spends=marks_on(actor, True)),
        others={table.fighters[at].name: Toll(**toll(at)) for at in list(harm)[2:]},
        assumes=list(table.assumes),
    )
