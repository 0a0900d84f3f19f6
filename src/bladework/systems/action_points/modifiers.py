"""The named sums of an attack and a defense."""

from bladework.engine import Grid, Sum, total
from bladework.systems.action_points.fighter import Fighter
from bladework.systems.action_points.ground import NEIGHBOURS

PRONE = -2
"""Added to the WA and the Defense of a prone fighter."""
PASSIVE_DIE = 1
TOO_CLOSE = 2
"""A foe this far inside a weapon's reach is hard to hit with it."""

ARCS = {"front": 0, "side": 1, "rear": 2}
HIGH_GROUND, DARKNESS, EACH_QUARTER_OF_COVER, PAST_A_BODY = 1, -2, -1, -2
"""On a map, these and `ARCS` are added to WA."""
CORNERED, LEAST_ROOM = -1, 0.25
"""Added to the Defense of one with no more than this share of the squares around it free."""


def from_the_ground(grid: Grid, who: Fighter, foe: Fighter) -> dict[str, int]:
    """What a map adds to WA."""
    arc, height = grid.arc(who, foe), grid.height(who) - grid.height(foe)
    parts = {arc: ARCS[arc], "high ground" if height > 0 else "low ground": HIGH_GROUND * height}
    if grid.darkness(who, foe):
        parts["darkness"] = DARKNESS
    if who.distance(foe) > NEIGHBOURS:
        parts["cover"] = EACH_QUARTER_OF_COVER * grid.cover(who, foe)
        parts["past a body"] = PAST_A_BODY if grid.between(who, foe) else 0
    return {name: value for name, value in parts.items() if value}


def for_want_of_room(grid: Grid, foe: Fighter) -> dict[str, int]:
    """What a map adds to Defense."""
    return {"cornered": CORNERED} if grid.room(foe) <= LEAST_ROOM else {}


def defense(fighter: Fighter) -> dict[str, int]:
    parts = dict(fighter.weapon.defense, prone=PRONE if fighter.has("prone") else 0)
    return fighter.changed("defense", parts) if fighter.changeable else parts


def armor(foe: Fighter) -> Sum:
    """As parts of a sum of damage. No condition takes armor below nothing."""
    parts = {"armor": -foe.sheet.protection}
    if foe.changeable:
        parts |= {f"{name} foe": -value for name, value in foe.changed("protection", {}).items()}
        return parts if total(parts) <= 0 else {}
    return parts


def joined(parts: dict[str, int], more: Sum) -> dict[str, int]:
    """Parts of one name add up, since a house rule may give a maneuver the name of a weapon."""
    for name, bonus in more.items():
        parts[name] = parts.get(name, 0) + bonus
    return parts


def against_passive(attack: Sum, foe: Fighter, exposed: Sum) -> dict[str, int]:
    """WA less all of a passive defense."""
    net = {**attack, "defense": -total(dict(foe.weapon.defense)), "passive die": -PASSIVE_DIE}
    if foe.has("prone"):
        net["prone foe"] = -PRONE
    for name, penalty in (foe.changed("defense", dict(exposed)) if foe.changeable else exposed).items():
        net[f"{name} foe"] = -penalty
    return net
