"""The named sums of an attack and a defense."""

from bladework.engine import Sum, total
from bladework.systems.action_points.fighter import Fighter

PRONE = -2
"""Added to the WA and the Defense of a prone fighter."""
PASSIVE_DIE = 1
TOO_CLOSE = 2
"""A foe this far inside a weapon's reach is hard to hit with it."""


def defense(fighter: Fighter) -> dict[str, int]:
    return dict(fighter.weapon.defense, prone=PRONE if fighter.has("prone") else 0)


def against_passive(attack: Sum, foe: Fighter, exposed: Sum) -> dict[str, int]:
    """WA less all of a passive defense."""
    net = {**attack, "defense": -total(dict(foe.weapon.defense)), "passive die": -PASSIVE_DIE}
    if foe.has("prone"):
        net["prone foe"] = -PRONE
    for name, penalty in exposed.items():
        net[f"{name} foe"] = -penalty
    return net
