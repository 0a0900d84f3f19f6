"""A roll's prompt says what is at stake, and undo says what was typed."""

import pytest

from bladework import BadInput, encounter
from bladework.cli.terminal import drawing
from tests.journal.playing import GM, turn_of


def duel(game):
    return GM(encounter.read(f"{game}-duel"), everyone=True)


def until_roll(gm, label, *preferred):
    """Play on with the preferred options and high dice, but feeble defenses."""
    for _ in range(200):
        asked = gm.view.question
        if getattr(asked, "label", None) == label:
            return asked
        if hasattr(asked, "sides"):
            gm.say(" ".join("2" if asked.label == "defense" else "9" for _ in asked.sides))
        else:
            legal = [each.key for each in asked.options if not each.reason]
            gm.say(next((each for each in preferred if each in legal), asked.default))
    raise AssertionError(f"no {label} roll was asked for")


def test_a_pool_states_its_difficulty_and_that_its_total_is_successes(capsys):
    gm = duel("storyteller").until_roll("initiative")
    asked = gm.view.question
    assert asked.needs == "difficulty 4, so each die of 4 or more is a success"
    assert asked.total_means.startswith("the number of successes, less one for each 1")
    with pytest.raises(BadInput, match=r"cannot come to 38\. Its total is the number of successes"):
        gm.do("roll", total=38)
    drawing.question(gm.view)
    printed = " ".join(capsys.readouterr().out.split())
    assert asked.needs in printed
    assert asked.total_means in printed


def test_a_soak_is_told_the_damage_that_it_meets():
    gm = duel("storyteller")
    damage = until_roll(gm, "damage", "strike", "none")
    asked = until_roll(gm, "soak")
    assert asked.prompt.endswith("for soak against the damage.")
    attacker = gm.view.fighters[damage.who].name
    assert asked.needs.endswith(f"against {attacker}'s damage ({len(damage.sides)} successes)")


def test_a_resistance_names_what_it_resists_and_the_total_to_meet():
    gm = duel("action-points")
    bid = until_roll(gm, "knock down", "attack+knock-down", "knock-down", "attack", "none")
    assert bid.needs.startswith("must beat the foe's total")
    asked = until_roll(gm, "resistance")
    assert asked.prompt.endswith("for resistance against the knock down.")
    assert asked.needs.endswith(f"'s knock down (total {9 + bid.sums[0].total})")


def test_rolls_that_are_only_made_together_do_not_oppose_each_other():
    gm = duel("flare").until_roll("initiative").say(5)
    assert (gm.view.question.label, gm.view.question.needs) == ("initiative", "")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"faces": "5"}, "5"),
        ({"total": 6, "modifiers": {"high ground": 1}}, "a total of 6, +1 high ground"),
        ({}, "left to the program"),
    ],
)
def test_undo_and_redo_show_what_was_typed(answer, words):
    gm = turn_of("Ash").say("jab").do("roll", **answer)
    assert gm.view.undo == f"Ash's attack roll: {words}."
    assert gm.do("undo").view.redo == f"Ash's attack roll: {words}."
