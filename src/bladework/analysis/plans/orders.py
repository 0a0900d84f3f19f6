"""A side's plan: rules, each with the fighters who keep it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from bladework.analysis.tactics import Team
from bladework.engine.fight import Entrant, Fight, Kind
from bladework.engine.plan_rules import PlanRule


class Order(Struct, frozen=True):
    who: Team
    rule: PlanRule


Orders = tuple[Order, ...]


def kinds(fight: Fight, fighters: Iterable[int]) -> dict[str, Team]:
    """These fighters by name, with numbered copies together."""
    found: dict[str, list[int]] = {}
    for index in fighters:
        found.setdefault(fight.entrants[index].group or fight.entrants[index].name, []).append(index)
    return {name: tuple(each) for name, each in found.items()}


def briefed(fight: Fight, index: int, orders: Sequence[Order]) -> Entrant:
    """The fighter with its part of the plan laid over the default tactics."""
    rules = tuple(order.rule for order in orders if index in order.who)
    return structs.replace(fight.entrants[index], tactics="default", plan=rules)


def with_plan(fight: Fight, team: Team, orders: Sequence[Order] = ()) -> Fight:
    """The same fight, in which the team plays the plan. With no orders, it plays by `default`."""
    entrants = list(fight.entrants)
    for index in team:
        entrants[index] = briefed(fight, index, orders)
    return structs.replace(fight, entrants=tuple(entrants))


def layer(fight: Fight, rule: PlanRule) -> tuple[int, str]:
    """Rules of one layer compete for the same choices. An earlier layer comes first in a plan: it takes a
    turn only now and then, or adds to what a later one does."""
    if rule.does in ("wield", "go"):
        return 0, rule.does
    if rule.does == "pick":
        return 4, rule.what
    if rule.does == "target":
        return 5, ""
    kind = fight.maneuvers[rule.what.split("+")[0]].kind
    if kind in (Kind.POWER, Kind.EXTRA):
        return 1 if kind is Kind.POWER else 2, rule.what
    return 3, ""
