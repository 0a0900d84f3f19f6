"""Whose maneuvers a report judges."""

from bladework.analysis.strategies import Strategies
from bladework.analysis.tactics import Team, without_best
from bladework.engine.fight import Fight
from bladework.engine.names import find, slug


def judged(fight: Fight, actor: str | None, seed: int) -> Strategies:
    """With no actor, the party is judged."""
    party = tuple(index for index, each in enumerate(fight.entrants) if each.side == fight.party)
    team = party if actor is None else named(fight, actor, "fighter or side")
    basic = fight.system.basic_attack
    for index in team:
        # The basic attack is the yardstick, so no list rules it out.
        if (listed := fight.entrants[index].maneuvers) is not None and basic not in listed:
            fight = fight.with_entrant(index, maneuvers=(basic, *listed))
    return Strategies(without_best(fight), team, seed)


def named(fight: Fight, name: str, what: str) -> Team:
    """The fighter of this name, or else its numbered copies, or else the side."""
    entrants = fight.entrants
    known = [label for each in entrants for label in (each.side, each.group, each.name) if label]
    wanted = slug(find(name, known, what))
    matches = (
        [index for index, each in enumerate(entrants) if slug(getattr(each, field)) == wanted]
        for field in ("name", "group", "side")
    )
    found = next(filter(None, matches))
    return tuple(index for index in found if entrants[index].side == entrants[found[0]].side)
