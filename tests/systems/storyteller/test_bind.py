import re
from pathlib import Path

import pytest

from bladework.rulebook import rulebook
from bladework.systems import storyteller
from tests.support import priced, settled
from tests.systems.storyteller.scenes import asked, duel, initiative, miss, roll, rolls, scene, told, wound

PARRIED = roll(1, 6) + roll(1, 6)


def contest(first, second):
    return roll(first, 6) + roll(second, 6)


def bound():
    """Bo has parried Ann, and won the bind."""
    dice = initiative(3, 1) + roll(1, 6) + roll(1, 3) + contest(2, 1)
    return scene().play(dice, defense=["bind"], defense_dice=["3"], blades=["hold"])


def test_the_parrier_rolls_at_six_and_the_attacker_at_seven():
    played = bound()
    assert rolls(played, "bind") == [("Bo", 6, 6), ("Ann", 6, 7)]
    assert played.conditions("Ann") == played.conditions("Bo") == ["bound"]
    assert told(played, "Bo's strike comes to nothing: the weapon is caught in a bind")


@pytest.mark.parametrize(("faces", "blades"), [(contest(1, 1), {}), (contest(2, 1), {"blades": "release"})])
def test_a_tie_or_a_release_lets_the_blades_slide(faces, blades):
    assert (
        settled(duel(), "Ann", "Bo", "strike", PARRIED + faces, defense="bind", choices=blades).effects == []
    )


def test_a_parry_that_fails_or_is_not_needed_binds_nothing():
    assert settled(duel(), "Ann", "Bo", "strike", contest(2, 1) + wound(1), defense="bind").effects == []
    assert settled(duel(), "Ann", "Bo", "strike", contest(0, 0), defense="bind").effects == []


def test_the_attacker_may_call_for_the_bind():
    result = settled(
        duel(), "Ann", "Bo", "strike", PARRIED + contest(0, 1), defense="parry", choices={"bind": "bind"}
    )
    assert result.effects == result.cost.effects == ["bound"]


def test_a_fist_cannot_be_bound():
    assert not priced(duel(), "Ann", "Bo", "punch", defense="bind").legal


def test_the_last_loser_rolls_at_one_more_and_it_does_not_add_up():
    played = bound()
    for faces in (contest(0, 1), contest(1, 1), contest(2, 0)):
        played.play(initiative(1, 2) + faces)
    assert [needed for *_, needed in rolls(played, "bind")[2:]] == [7, 6, 7, 6, 6, 6]
    assert played.conditions("Ann") == ["bound"]


def test_a_later_winner_may_end_the_bind():
    played = bound().play(initiative(1, 2) + contest(2, 0), blades=["release"])
    assert played.conditions("Ann") == played.conditions("Bo") == []


def test_in_a_bind_only_kicks_and_a_free_hand_work():
    played = bound().play(initiative(1, None) + miss(5), maneuver=["kick"])
    menu = asked(played, "maneuver", "Ann")[1]
    assert {name for name, reason in menu.items() if not reason} == {
        "punch",
        "kick",
        "multiple-strikes",
        "let-go",
        "wait",
    }


def test_dropping_the_weapon_ends_the_bind():
    played = bound().play(initiative(1, None), maneuver=["let-go"])
    assert (played.conditions("Ann"), played.conditions("Bo")) == (["disarmed"], [])


def test_the_page_gives_the_difficulty_in_force():
    fight = duel(bind={"held_difficulty": 8})
    page = next(
        each for each in rulebook(fight.system, fight.maneuvers.values(), fight.rules) if each.topic == "bind"
    )
    assert any("at difficulty 8 (a house rule, in place of 6) before" in rule.text for rule in page.rules)


def test_the_bind_is_in_one_module():
    """Elsewhere it has only its field, three lines in lists, its old saves and its tactics."""
    files = Path(storyteller.__file__).parent.rglob("*.py")
    naming = {each.stem for each in files if re.search("(?i)bind|bound", each.read_text(encoding="utf-8"))}
    assert naming == {"bind", "situation", "__init__", "conditions", "system", "upgrade", "tactics"}
