"""The odds of one maneuver: every branch of the rules weighed, or a sample where there are too many."""

from collections import defaultdict
from collections.abc import Callable
from math import ceil, sqrt
from typing import Any, TypeVar

from msgspec import Struct, msgpack, structs

from bladework.analysis.attempts import (
    MEAN_HEALTH,
    LoneAttempt,
    Setup,
    attempts_open,
    health_matters,
    ignore_morale,
    settled,
)
from bladework.analysis.endings import WatchingTable, endings
from bladework.analysis.sampled_endings import SamplingTable, sampled_endings
from bladework.analysis.sampling.margins import Z, wilson
from bladework.analysis.watching import Endings, Mark, Watcher
from bladework.engine.choices import Choice
from bladework.engine.errors import Illegal, TooMuchWork, within
from bladework.engine.events import HIT
from bladework.engine.fight import Fight, Moment, State
from bladework.engine.figures import in_feet, percent
from bladework.engine.log import workings
from bladework.engine.names import find
from bladework.engine.table import AnyTable, Step
from bladework.report.estimate import Estimate, Method

BUDGET = 3_000_000
"""Of work, as `endings` counts it. Where the outcomes would pass it, as much again goes on a sample."""

_Table = WatchingTable | SamplingTable
_FoundT = TypeVar("_FoundT")


class Toll(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one fighter suffers, or regains."""

    hit: float
    """The chance that at least one blow lands."""
    harm: dict[int, float]
    """After armour, misses included, and not capped by health."""
    mean_harm: float
    effects: dict[str, float]
    healing: dict[int, float] = {}
    """Health regained, which stops at full health. Empty, and left out of JSON, where nothing heals."""
    mean_healing: float = 0.0


class Cost(Toll, frozen=True, kw_only=True):
    """What the actor suffers and spends."""

    spends: dict[str, float]


class Modifier(Struct, frozen=True):
    name: str
    value: int


class Odds(Struct, frozen=True, omit_defaults=True):
    """`hit`, `harm`, `effects` and `healing` are the target's, as in a `Toll`."""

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
    healing: dict[int, float] = {}
    mean_healing: float = 0.0
    method: Method = "exact"
    """This and the next three are left out of JSON where the odds are exact."""
    attempts: int = 0
    margin: float = 0.0
    """The 95% margin of the least sure of the chances."""
    mean_margin: float = 0.0
    """The same of any one fighter's mean harm or healing."""

    def chance(self, value: float) -> str:
        """One of these odds, as it is printed."""
        if self.method == "exact":
            return percent(round(value, 12))
        return Estimate(value, wilson(value * self.attempts, self.attempts), self.method).brief()

    def mean(self, value: float, places: int = 2) -> str:
        return f"{value:.{places}f}" if self.method == "exact" else f"≈{value:.1f}"

    def margins(self) -> str:
        """How far to trust a sample: `sampled: ±1.0 points, ±0.2 health`. Empty for exact odds."""
        if self.method == "exact":
            return ""
        health = f", ±{max(0.1, ceil(10 * self.mean_margin) / 10):.1f} health" if self.mean_margin else ""
        return f"sampled: {Estimate(0.5, self.margin, self.method).plus_minus()} points{health}"


class Refusal(Struct, frozen=True):
    """An illegal maneuver."""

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
    """The same for each maneuver and each of the actor's powers; on an ally, only for helpful powers."""
    setup, asked, names = setup or Setup(), set[str](), attempts_open(fight, actor, target)
    found = [_priced(fight, (actor, target, name), setup, state, BUDGET, asked) for name in names]
    _check_choices(setup, asked)
    return found


def odds_from(
    fight: Fight, moment: Moment, name: str, foe: int, budget: int = BUDGET
) -> tuple[int, int, Odds] | None:
    """The attack or power that is under way at a moment of a real fight, followed to its end: who makes it,
    the target and the odds. `foe`, who may be an ally, is the target if that is still open. None if the step
    makes no attack and uses no power."""

    def goes_on(table: Any) -> bool:
        # What is pending before any attack, such as a round's regeneration, is no part of one.
        return bool(table.midway() if table.pair else fight.system.midway(table))

    def answer(table: AnyTable, choice: Choice[Any]) -> Any:
        return choice.first(table.fighters[foe]) or settled(table, choice)

    def priced(kind: type[_Table]) -> tuple[int, int, Odds] | None:
        table = kind(fight, name, goes_on, foe)
        table.tactics = [answer] * len(table.fighters)
        ignore_morale(table)
        ends = _endings(table, moment, table.next_step, budget)
        if not table.pair:
            return None
        attacker, target = table.pair
        tolls = _tolls(table, ends, moment, table.next_step, budget)
        return attacker, target, _report(table, ends, tolls, attacker, moment)

    return _listed_or_sampled(priced)


def _listed_or_sampled(price: Callable[[type[_Table]], _FoundT]) -> _FoundT:
    try:
        return price(WatchingTable)
    except TooMuchWork:
        return price(SamplingTable)


def _endings(table: _Table, moment: Moment, step: Step, budget: int) -> Endings:
    if isinstance(table, SamplingTable):
        return sampled_endings(table, moment, step, budget)
    return endings(table, moment, step, budget)


def _priced(
    fight: Fight, names: tuple[str, str, str], setup: Setup, state: State | None, budget: int, asked: set[str]
) -> Odds | Refusal:
    """`names` are the actor's, the target's and the maneuver's. The questions met are added to `asked`."""
    lone = None

    def priced(kind: type[_Table]) -> Odds:
        assert lone
        table = kind(lone.fight, lone.name, lone.goes_on, lone.target)
        table.pair, moment = (lone.actor, lone.target), Moment(lone.seat(table, state))
        ends = _endings(table, moment, lone.begin, budget)
        tolls = _tolls(table, ends, moment, lone.begin, budget)
        return _report(table, ends, tolls, lone.attempt.actor, moment)

    try:
        lone = LoneAttempt(fight, *names, setup)
        return _listed_or_sampled(priced)
    except Illegal as reason:
        return Refusal(lone.name if lone else names[-1], False, str(reason))
    finally:
        asked.update(lone.asked if lone else ())


def _check_choices(setup: Setup, asked: set[str]) -> None:
    """Refuse an answer to a question that never came up."""
    with within("--choose"):
        for key in setup.choices:
            find(key, sorted(asked), "question")


def _tolls(table: _Table, ends: Endings, moment: Moment, step: Step, budget: int) -> dict[int, Cost]:
    """For the table's pair, and everyone else who is touched."""
    count, start = len(table.fighters), moment.state
    touched = {*(table.pair or ()), *(mark[0] for marks, _ in ends for mark in marks if not mark[2])}
    if count > len(touched):
        touched |= {at % count for _, harms in ends for each in harms for at, lost in enumerate(each) if lost}
    tolls = {index: _toll(table, ends, index) for index in touched - set(table.passed_over)}
    alike: dict[object, Cost] = {}
    for index, areas in table.passed_over.items():
        table.restore(start)
        fighter, table.focus = table.fighters[index], index
        figures = (fighter.kind, fighter.full_health, start.health[index], start.nonlethal[index])
        key = (figures, msgpack.encode(fighter.status), frozenset(areas), index if index in touched else None)
        if key not in alike:
            alike[key] = _toll(table, _endings(table, moment, step, budget), index)
        tolls[index] = alike[key]
    return dict(sorted(tolls.items()))


def _toll(table: Watcher, ends: Endings, index: int) -> Cost:
    whole, marked = 0.0, defaultdict[Mark, float](float)
    harm, healing = defaultdict[int, float](float), defaultdict[int, float](float)
    place = len(table.fighters) + index
    for marks, harms in ends:
        weight = sum(harms.values())
        whole += weight
        for mark in marks:
            marked[mark] += weight
        for totals, chance in harms.items():
            harm[totals[index]] += chance
        for totals, chance in harms.items() if index in table.healed else ():
            healing[totals[place]] += chance

    def share(chance: float) -> float:
        # Of all that was followed, so that the cut tail of an open-ended roll cannot spoil a certainty.
        return float(f"{chance / whole:.13g}")

    def marks_on(spent: bool) -> dict[str, float]:
        found = {
            name: share(marked[who, name, kind])
            for who, name, kind in marked
            if (who, kind) == (index, spent)
        }
        return dict(sorted(found.items(), key=lambda pair: (-pair[1], pair[0])))

    def figures(name: str, totals: dict[int, float]) -> dict[str, Any]:
        mean = share(sum(amount * chance for amount, chance in totals.items()))
        return {name: {amount: share(totals[amount]) for amount in sorted(totals)}, f"mean_{name}": mean}

    effects = marks_on(False)
    return Cost(
        hit=effects.pop(HIT, 0.0),
        **figures("harm", harm),
        effects=effects,
        **(figures("healing", healing) if healing else {}),
        spends=marks_on(True),
    )


def _whence(table: Watcher, attacker: int, start: Moment) -> list[str]:
    """On a map: where the attack is made from, and any walk to get there."""
    if attacker not in table.places:
        return []
    table.restore(start.state)
    square, its_square, feet = table.places[attacker]
    began = table.ground.where(table.fighters[attacker])
    walk = f", after moving from {began}" if began != square else ""
    return [f"from {square} against {its_square}, {in_feet(feet)} away{walk}"]


def _report(table: Watcher, ends: Endings, tolls: dict[int, Cost], attacker: int, start: Moment) -> Odds:
    assert table.pair
    actor, target = table.pair

    def suffered(index: int) -> dict[str, Any]:
        return {field: getattr(tolls[index], field) for field in Toll.__struct_fields__}

    rolls = table.first_rolls[attacker]
    saves = (sums for label, sums in table.first_rolls[target].items() if label.endswith(" save"))
    sums = workings(rolls.get("attack") or next(iter(rolls.values()), {}) or next(saves, {}))
    if any(health_matters(table.fight, at, max(each.harm)) for at, each in tolls.items()):
        table.assumes[MEAN_HEALTH] = None
    found = Odds(
        maneuver=table.name,
        legal=True,
        **suffered(target),
        modifiers=[Modifier(*part) for each in sums for part in each.parts[1:]],
        working=[*map(str, sums), *_whence(table, attacker, start)],
        cost=tolls[actor],
        others={table.fighters[at].name: Toll(**suffered(at)) for at in tolls if at not in table.pair},
        assumes=list(table.assumes),
    )
    return _with_margins(found, ends, list(tolls.values())) if isinstance(table, SamplingTable) else found


def _with_margins(found: Odds, ends: Endings, tolls: list[Cost]) -> Odds:
    attempts = round(sum(sum(harms.values()) for _, harms in ends))
    spreads = [
        sum(chance * (amount - mean) ** 2 for amount, chance in amounts.items())
        for each in tolls
        for amounts, mean in ((each.harm, each.mean_harm), (each.healing, each.mean_healing))
    ]
    margin, mean_margin = wilson(attempts / 2, attempts), Z * sqrt(max(spreads) / (attempts - 1))
    return structs.replace(found, method="sampled", attempts=attempts, margin=margin, mean_margin=mean_margin)
