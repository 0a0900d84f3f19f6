"""The fighters and dice of these tests."""

from bladework.engine import edits
from tests.support import Scene, fight_of

HIT = [1, 1, 2]
"""4, which hits whatever the target number."""
MISS = [6, 6, 5]
"""17, which misses whatever the target number."""
CRITICAL = [1, 1, 1]
PASS, FAIL = HIT, MISS


def making(total):
    """Three faces with this total, which match only if they must."""
    first = max(1, total - 12)
    second = max(1, total - first - 6)
    return [first, second, total - first - second]


def warrior(name, side, **keys):
    """Attack Rank 7, Defense Rank 5 and 18 health: two of them hit each other on 11, for 5."""
    usual = {"class": "warrior", "body": 9, "mind": 7, "combat": 1, "armor": "chainmail"}
    return {"name": name, "side": side, **usual, "weapons": ["long sword"], "tactics": "plain", **keys}


def ann(**keys):
    """Initiative 17: she declares last and acts first."""
    return warrior("Ann", "red", **{"mind": 8, **keys})


def bob(**keys):
    """Initiative 16."""
    return warrior("Bob", "blue", **keys)


def fight(*fighters, **rules):
    return fight_of("dinky-dragons", *(fighters or (ann(), bob())), **rules)


def scene(*fighters, **rules):
    return Scene(fight(*fighters, **rules))


def rolls(played, label="attack"):
    """Who made each roll of this name, and against what target number."""
    return [
        (played.table.fighters[each.who].name, each.sums[0].total)
        for each in played.questions
        if getattr(each, "label", "") == label
    ]


def asked(played, topic="maneuver"):
    """Who was asked each question on this topic."""
    return [played.table.fighters[each.who].name for each in questions(played, topic)]


def questions(played, topic):
    return [each for each in played.questions if getattr(each, "topic", "") == topic]


def edit(played, name, condition, rounds=None):
    """Set a condition as the GM would."""
    edits.amend(played.table, lambda: played.table.set_condition(played[name], condition, rounds))
    return played
