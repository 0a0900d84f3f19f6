"""A small party of Trollslayers with powers, and a GM who steers it to a given moment."""

from bladework.engine import IDLE, Asks
from bladework.journal.views import RollView
from tests.journal.playing import GM

POWERS = {
    "blast": {"target": "foes", "range": 60, "radius": 10, "harm": "2d6", "uses": 2}
    | {"type": "fire", "save": "dexterity", "saved": "half"},
    "mend": {"target": "ally", "range": 30, "heal": "1d6", "uses": 2},
    "tonic": {"heal": 4, "consumable": True},
    "glare": {"target": "foe", "range": 60, "harm": 1, "recharge": 1},
}
MAGE = {"name": "Mage", "side": "party", "health": 30, "powers": list(POWERS)}
GUARD = {"name": "Guard", "side": "party", "health": 30, "weapons": ["club"]}
ORCS = {"name": "Orc", "side": "foes", "health": 20, "count": 3, "weapons": ["club"]}


def written(*fighters, **rules):
    fighters = list(fighters or (MAGE, GUARD, ORCS))
    return {"system": "trollslayers", "fighters": fighters, "rules": {"powers": POWERS, **rules}}


def at_the_table(*fighters, **rules):
    return GM(written(*fighters, **rules), everyone=True)


def idle_until(gm, reached):
    """Nobody does anything, and the program rolls."""
    for _ in range(200):
        if reached(gm):
            return gm
        question = gm.view.question
        if question and not isinstance(question, RollView) and question.asks is Asks.ACTION:
            gm.say(IDLE)
        else:
            gm.carry_on()
    raise AssertionError("the fight never got there")


def turn_of(gm, name):
    def reached(gm):
        return getattr(gm.view.question, "asks", None) is Asks.ACTION and gm.asked[0] == name

    return idle_until(gm, reached)


def asked_for(gm, what):
    return idle_until(gm, lambda gm: gm.view.question and gm.asked[1] == what)


def used(gm, power, who="Mage"):
    """Up to the moment at which the power has been paid for."""
    before = left(gm, power, who)
    return idle_until(turn_of(gm, who).say(power), lambda gm: left(gm, power, who) < before)


def left(gm, power, who="Mage"):
    return next(each.left for each in gm.card(who).powers if each.name == power)


def health(gm, *names):
    return [gm.card(name).health for name in names]
