"""Flare fights whose course can be worked out by hand: nobody attacks, and powers do all the harm."""

from tests.journal.playing import GM


def idler(name, side, *powers, **keys):
    """Its turns go on a prayer that does nothing."""
    own = {"powers": ["pray", *powers], "maneuvers": ["pray"], "tactics": ["pray"]}
    return {"name": name, "side": side, "health": 10, **own, **keys}


def every_round(harm, **keys):
    return {"when": "round", "target": "foes", "range": 100, "harm": harm, **keys}


def scripted(*fighters, powers, **rules):
    rules["powers"] = {"pray": {"cures": ["prone"]}, **powers}
    return {"system": "flare", "fighters": list(fighters), "rules": rules}


POWERS = {
    "burn": every_round(5),
    "sting": every_round(4, uses=1),
    "gamble": every_round(50, uses=1, chance=50),
    "spark": every_round(1, uses=1),
    "flask": every_round(1, uses=1, consumable=True),
    "hex": {"when": "round", "target": "foes", "range": 100, "condition": "cursed", "uses": 1},
}
ANN = idler("Ann", "party", "burn")
WASP = idler("Wasp", "foes", "sting")
"""It lasts two rounds against Ann, and takes 4 health from each of the party."""


def room(*fighters, **rules):
    cursed = {"cursed": {"harm": 1, "lasting": True}}
    return scripted(*fighters, powers=POWERS, conditions=cursed, **rules)


def fought_out(written):
    gm = GM(written, decides="program", rolls="program")
    while not gm.view.winner:
        gm.carry_on()
    return gm
