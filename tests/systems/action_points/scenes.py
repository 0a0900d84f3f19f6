"""Aldric and Brenna: swords and leather, WA 4, WP 3, Defense 3, armor 2, and 5 in a contest of strength."""

import pytest

from bladework.engine import edits
from bladework.engine.script import Script
from tests.support import Scene, fight_of, priced, settled


def fighter(name, side, **keys):
    usual = {"weapons": ["sword"], "armor": "leather", "feats": ["perfect attack"], "tactics": "plain"}
    return {"name": name, "side": side, **usual, **keys}


def duel(aldric=None, brenna=None, *others, **rules):
    pair = fighter("Aldric", "red", **aldric or {}), fighter("Brenna", "blue", **brenna or {})
    return fight_of("action-points", *pair, *others, **rules)


def odds(maneuver, fight=None, **setup):
    return priced(fight or duel(), "Aldric", "Brenna", maneuver, **setup)


def blow(maneuver, dice, fight=None, **setup):
    return settled(fight or duel(), "Aldric", "Brenna", maneuver, dice, **setup)


def opened(fight=None):
    """The first round's initiative is rolled, and the fighters act in the order listed."""
    fight = fight or duel()
    scene = Scene(fight)
    return step(scene, [10, 7, 4, 1][: len(fight.entrants)])


def step(scene, dice=(), **choices):
    """Play just the steps that use up these dice and answers, and whatever settles a hit."""
    script = Script(dice, choices)

    def source(question):
        scene.questions.append(question)
        return script(question)

    table = scene.table
    table.source = source
    table.step()
    while table.result is None and (table.scene.blow or script.faces or any(script.choices.values())):
        table.step()
    story = "\n".join(scene.log)
    assert not script.rolled, f"too few dice\n{story}"
    assert not script.faces, f"dice left over\n{story}"
    return scene


def menu(scene):
    """The next question's options, each with the reason that it is barred."""

    def source(question):
        raise _Asked(question)

    table, before = scene.table, scene.table.state()
    table.source = source
    with pytest.raises(_Asked) as asked:
        table.step()
    table.restore(before)
    return {option.key: option.reason for option in asked.value.args[0].options}


class _Asked(Exception):
    pass


def edit(scene, name, condition=None, rounds=None, health=None, circumstances=None):
    """The GM changes one fighter, and the game mends the rest."""
    table, who = scene.table, scene[name]

    def change():
        if condition:
            table.set_condition(who, condition, rounds)
        if circumstances is not None:
            who.status.circumstances = tuple(circumstances)
        if health is not None:
            edits.change_health(table, who, health - table.health[who.index])

    edits.amend(table, change)
    return scene


def upcoming(scene):
    return [each.name for each in scene.fight.system.upcoming(scene.table)]
