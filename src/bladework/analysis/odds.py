"""The exact odds of one maneuver: every branch of the rules, weighed."""

from collections import defaultdict
from typing import Any

from msgspec import Struct, msgpack

from bladework.analysis.attempts import (
    MEAN_HEALTH,
    LoneAttempt,
    Setup,
    attempts_open,
    health_matters,
    ignore_morale,
    settled,
)
from bladework.analysis.endings import Endings, Mark, WatchingTable, endings
from bladework.engine.choices import Choice
from bladework.engine.errors import Illegal, TooMuchWork, within
from bladework.engine.events import HIT
from bladework.engine.fight import Fight, Moment, State
from bladework.engine.figures import in_feet
from bladework.engine.log import workings
from bladework.engine.names import find
from bladework.engine.table import AnyTable, Step

BUDGET = 3_000_000
"""Of work, as `endings` counts it."""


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
    """The same for each maneuver and each of the actor's powers; on an ally, only for helpful powers."""
    setup, asked, found = setup or Setup(), set[str](), list[Odds | Refusal]()
    for name in attempts_open(fight, actor, target):
        try:
            found.append(_priced(fight, (actor, target, name), setup, state, BUDGET, asked))
        except TooMuchWork as reason:
            found.append(Refusal(name, True, str(reason).rstrip(".")))
    _check_choices(setup, asked)
    return found


def odds_from(
    fight: Fight, moment: Moment, name: str, foe: int, budget: int = BUDGET
) -> tuple[int, int, Odds] | None:
    """The attack or power that is under way at a moment of a real fight, followed to its end: who makes it,
    the target and the odds. `foe`, who may be an ally, is the target if that is still open. None if the step
    makes no attack and uses no power."""

    def goes_on(_: AnyTable) -> bool:
        # What is pending before any attack, such as a round's regeneration, is no part of one.
        return table.midway() if table.pair else fight.system.midway(table)

    def answer(table: AnyTable, choice: Choice[Any]) -> Any:
        return choice.first(table.fighters[foe]) or settled(table, choice)

    table = WatchingTable(fight, name, goes_on, foe)
    table.tactics = [answer] * len(table.fighters)
    ignore_morale(table)
    ends = endings(table, moment, table.next_step, budget)
    if not table.pair:
        return None
    attacker, target = table.pair
    tolls = _tolls(table, ends, moment, table.next_step, budget)
    return attacker, target, _report(table, tolls, attacker, moment)


def _priced(
    fight: Fight, names: tuple[str, str, str], setup: Setup, state: State | None, budget: int, asked: set[str]
) -> Odds | Refusal:
    """`names` are the actor's, the target's and the maneuver's. The questions met are added to `asked`."""
    maneuver, lone = names[-1], None
    try:
        lone = LoneAttempt(fight, *names, setup)
        maneuver, table = lone.name, WatchingTable(lone.fight, lone.name, lone.goes_on, lone.target)
        table.pair, moment = (lone.actor, lone.target), Moment(lone.seat(table, state))
        tolls = _tolls(table, endings(table, moment, lone.begin, budget), moment, lone.begin, budget)
        return _report(table, tolls, lone.attempt.actor, moment)
    except Illegal as reason:
        return Refusal(maneuver, False, str(reason))
    finally:
        asked.update(lone.asked if lone else ())


def _check_choices(setup: Setup, asked: set[str]) -> None:
    """Refuse an answer to a question that never came up."""
    with within("--choose"):
        for key in setup.choices:
            find(key, sorted(asked), "question")


def _tolls(table: WatchingTable, ends: Endings, moment: Moment, step: Step, budget: int) -> dict[int, Cost]:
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
            alike[key] = _toll(table, endings(table, moment, step, budget), index)
        tolls[index] = alike[key]
    return dict(sorted(tolls.items()))


def _toll(table: WatchingTable, ends: Endings, index: int) -> Cost:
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


def _whence(table: WatchingTable, attacker: int, start: Moment) -> list[str]:
    """On a map: where the attack is made from, and any walk to get there."""
    if attacker not in table.places:
        return []
    table.restore(start.state)
    square, its_square, feet = table.places[attacker]
    began = table.ground.where(table.fighters[attacker])
    walk = f", after moving from {began}" if began != square else ""
    return [f"from {square} against {its_square}, {in_feet(feet)} away{walk}"]


def _report(table: WatchingTable, tolls: dict[int, Cost], attacker: int, start: Moment) -> Odds:
    assert table.pair
    actor, target = table.pair

    def suffered(index: int) -> dict[str, Any]:
        return {field: getattr(tolls[index], field) for field in Toll.__struct_fields__}

    rolls = table.first_rolls[attacker]
    saves = (sums for label, sums in table.first_rolls[target].items() if label.endswith(" save"))
    sums = workings(rolls.get("attack") or next(iter(rolls.values()), {}) or next(saves, {}))
    if any(health_matters(table.fight, at, max(each.harm)) for at, each in tolls.items()):
        table.assumes[MEAN_HEALTH] = None
    return Odds(
        maneuver=table.name,
        legal=True,
        **suffered(target),
        modifiers=[Modifier(*part) for each in sums for part in each.parts[1:]],
        working=[*map(str, sums), *_whence(table, attacker, start)],
        cost=tolls[actor],
        others={table.fighters[at].name: Toll(**suffered(at)) for at in tolls if at not in table.pair},
        assumes=list(table.assumes),
    )
