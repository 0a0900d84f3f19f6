"""Two stock fighters, and faces that come to a wanted number of successes."""

from bladework.journal.advising.prices import prices
from tests.journal.playing import GM
from tests.support import Scene, fight_of

STOCK = {
    "strength": 3,
    "dexterity": 3,
    "stamina": 3,
    "wits": 3,
    "melee": 3,
    "brawl": 2,
    "dodge": 2,
    "archery": 3,
    "athletics": 2,
    "alertness": 2,
    "weapons": ["broadsword"],
    "tactics": "plain",
}
"""Six dice to strike, parry or shoot; five to brawl, dodge or roll initiative; seven of damage."""


def fighter(name, side, **keys):
    return {"name": name, "side": side, **STOCK, **keys}


def duel(ann=None, bo=None, *others, **rules):
    return fight_of(
        "storyteller", fighter("Ann", "red", **ann or {}), fighter("Bo", "blue", **bo or {}), *others, **rules
    )


def scene(ann=None, bo=None, *others, **rules):
    return Scene(duel(ann, bo, *others, **rules))


def roll(successes, dice):
    """Tens, and twos for the rest."""
    return [10] * successes + [2] * (dice - successes)


def botch(dice):
    return [1] + [2] * (dice - 1)


def initiative(*segments):
    """For fighters with five dice each. None is a botch."""
    return [face for segment in segments for face in (botch(5) if segment is None else roll(segment, 5))]


def wound(levels, dice=7, soak=3):
    """A damage roll, and a soak roll that stops none of it."""
    return roll(levels, dice) + roll(0, soak)


def miss(dice=6):
    return roll(0, dice)


def rolls(played, label):
    """Who made each roll of this kind, with how many dice and at what difficulty."""
    return [
        (played.table.fighters[each.who].name, len(each.dice.sides), each.sums[0].total)
        for each in played.questions
        if getattr(each, "label", None) == label
    ]


def asked(played, topic, name):
    """Each time that the fighter was asked this: its options, with the reason that any is illegal."""
    return [
        {option.key: option.reason for option in each.options}
        for each in played.questions
        if getattr(each, "topic", None) == topic and each.who == played.fight.index(name)
    ]


def told(played, words):
    return sum(words in line for line in played.log)


def difficulty(odds):
    """Of a priced maneuver's roll to hit."""
    first = odds.working[0]
    return int(first.split("= ")[-1] if "=" in first else first.split()[1])


def at_the_table(ann=None, bo=None, segments=(3, 1), *others):
    """A live fight that people run, once initiative is rolled. Bo's side is the party."""
    fighters = [fighter("Ann", "red", **ann or {}), fighter("Bo", "blue", **bo or {}), *others]
    gm = GM({"system": "storyteller", "title": "Duel", "fighters": fighters}, everyone=True, party="blue")
    for segment in segments:
        gm.do("roll", total=segment)
    return gm


def option_odds(gm):
    return {each.option: each.odds for each in prices(gm.live.standing()).options}
