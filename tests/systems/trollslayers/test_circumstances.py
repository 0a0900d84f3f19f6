import pytest

from bladework.systems.trollslayers import SYSTEM
from tests.systems.trollslayers.cast import (
    ALDRIC_FIRST,
    ARCHER,
    CROSSBOW,
    MISS,
    corin,
    duel,
    need,
    needs,
    scene,
)

MELEE, MISSILE = 8, 7
"""What the dice need with no circumstance. Brenna's axe turns no arrows."""

# fmt: off
ON_THE_ATTACKER = [
    # flags                       to hit in melee, and with a bow
    ("side",                       +1, +1),
    ("rear",                       +2, +2),
    ("side rear",                  +2, +2),
    ("surprise",                   +2, +2),
    ("surprise-in-combat",         +1, +1),
    ("surprise surprise-in-combat", +2, +2),
    ("surprise rear",              +4, +4),
    ("unusual",                    +1, +1),
    ("unusual surprise-in-combat", +2, +2),
    ("unusual surprise",           +3, +3),
    ("above",                      +1, +1),
    ("below",                      -1, -1),
    ("mounted",                     0, -2),
    ("blind",                      -4, -4),
    ("reeling",                    -3, -3),
    ("crouching",                  -1, -1),
    ("kneeling",                   -1, -1),
    ("entangled",                   0,  0),
    ("braced",                      0,  0),
]
ON_THE_TARGET = [
    # flags                       DEF in melee, and against a bow
    ("running",                     0, +1),
    ("off-balance",                -1, -1),
    ("stunned",                    -1, -1),
    ("stunned off-balance",        -1, -1),
    ("climbing",                   -3, -2),  # and no axe
    ("pinned",                     -3, -3),
    ("entangled",                  -3, -3),
    ("pinned entangled stunned",   -4, -4),
    ("unconscious",                -6, -5),  # and no DEX or axe
    ("unconscious pinned stunned", -6, -5),
    ("blind",                       0,  0),
    ("above",                      +1, +1),
    ("mounted",                    +1,  0),
    ("crouching",                   0, +1),
    ("kneeling",                   -1, +1),
    ("crawling",                   -2, +2),
    ("prone",                      -2, +2),
    ("quarter-cover",               0, +1),
    ("half-cover",                  0, +2),
    ("three-quarters-cover",        0, +3),
    ("nine-tenths-cover",           0, +4),
    ("bystander-beside",            0, +1),
    ("bystander-in-front",          0, +2),
    ("light-obscurement",          +1, +1),
    ("moderate-obscurement",       +2, +2),
    ("heavy-obscurement",          +4, +4),
    ("darkness",                   +4, +4),
]
# fmt: on


@pytest.mark.parametrize(("flags", "melee", "missile"), ON_THE_ATTACKER)
def test_the_attackers_circumstances(flags, melee, missile):
    flags = [f"Aldric.{flag}" for flag in flags.split()]
    assert need(duel(), "attack", *flags) == [MELEE - melee]
    assert need(duel(ARCHER), "attack", *flags) == [MISSILE - missile]


@pytest.mark.parametrize(("flags", "melee", "missile"), ON_THE_TARGET)
def test_the_targets_status(flags, melee, missile):
    flags = [f"Brenna.{flag}" for flag in flags.split()]
    assert need(duel(), "attack", *flags) == [MELEE + melee]
    assert need(duel(ARCHER), "attack", *flags) == [MISSILE + missile]


def test_every_circumstance_says_what_it_does():
    texts = {each.name: each.text for each in SYSTEM.circumstances}
    assert texts["mounted"].endswith("-1 to hit in melee and -2 to hit with missiles.")


def test_lying_prone_spoils_a_blow_and_steadies_a_crossbow():
    assert need(duel(), "attack", "Aldric.prone") == [MELEE + 2]
    assert need(duel(CROSSBOW), "attack", "Aldric.prone") == [MISSILE - 1]


def test_blindness_and_darkness_do_not_add():
    assert need(duel(), "attack", "blind", "darkness") == [MELEE + 4]


@pytest.mark.parametrize(("riding", "melee", "missile"), [(0, 0, -2), (1, +1, -1), (2, +1, 0), (5, +1, 0)])
def test_a_horseman_attacks_someone_on_foot(riding, melee, missile):
    rider = {"mounted": True, "talents": {"Horse_Riding": riding}}
    assert need(duel(rider)) == [MELEE - melee]
    assert need(duel({**ARCHER, **rider})) == [MISSILE - missile]


def test_two_riders_are_level():
    assert need(duel({"mounted": True}, {"mounted": True})) == [MELEE + 1]


def test_any_difference_in_height_counts_once():
    assert need(duel({"elevation": 5})) == [MELEE - 1]
    assert need(duel({"elevation": 2}, {"elevation": 5})) == [MELEE + 1]


@pytest.mark.parametrize(("size", "defense"), [("tiny", 3), ("small", 1), ("large", -1), ("huge", -3)])
def test_size(size, defense):
    assert need(duel(brenna={"size": size})) == [MELEE + defense]


def test_a_climber_has_no_shield_but_keeps_it_from_the_rear():
    shielded = duel(ARCHER, {"shield": "medium"})
    assert need(shielded, "attack", "climbing") == [MISSILE - 2]
    assert need(shielded, "attack", "rear") == [MISSILE + 3 - 2]


def test_the_unconscious_keep_their_armor_and_a_dex_penalty():
    clumsy = {"dexterity": 9, "armor": "leather", "shield": "small"}
    assert need(duel(brenna=clumsy), "attack", "unconscious") == [8 - 1 + 1 - 4 - 2]


def test_surprise_lasts_for_one_attack():
    played = scene({"circumstances": ["surprise"]}).play((ALDRIC_FIRST + MISS * 2) * 2)
    assert needs(played.table.log) == [6, 8]


def test_an_unusual_attack_works_once_on_each_foe():
    played = scene({"circumstances": ["unusual"]}, {}, corin())
    played.play(([6, 1, 1] + MISS * 3) * 3, target=["Brenna", "Brenna", "Corin"])
    assert needs(played.table.log) == [7, 8, 7]
