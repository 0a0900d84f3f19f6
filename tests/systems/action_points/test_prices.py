"""The odds at the table are those of the blow that is really coming."""

import pytest

from bladework import encounter
from bladework.journal.advising.prices import prices
from tests.journal.playing import GM

FACES = range(1, 11)


def defences(*answers):
    """Aldric goes first, at WA 4 against Defense 3."""
    gm = GM(encounter.read("action-points-duel"), everyone=True)
    while gm.asked != ("Aldric", "maneuver"):
        gm.say({"Aldric": 10, "Brenna": 1}[gm.asked[0]])
    assert gm.say(*answers).asked == ("Brenna", "defense")
    return {each.option: each.odds for each in prices(gm.live.standing()).options}


def beats(edge):
    return sum(a > 1 and a + edge > b for a in FACES for b in FACES) / 100


@pytest.mark.parametrize(
    ("answers", "passive", "active"),
    [
        (["attack"], 0.9, beats(1)),
        (["assurance", "attack"], 0.99, 0.714),
        (["caution", "attack"], 0.99, 0.594),
        (["disarm", "attack"], 0.8, beats(-1)),
        (["deception", "attack", 9, 2], 0.9, beats(6)),
        (["deception", "attack", 2, 9], 0.9, beats(1)),
        (["outwit", "disarm", "attack", 9, 2], 0.9, beats(1)),
    ],
)
def test_a_defense_meets_the_extensions_and_the_contests_already_rolled(answers, passive, active):
    found = defences(*answers)
    assert (found["none"].hit, found["active"].hit) == pytest.approx((passive, active))


def test_the_odds_follow_the_blow_to_its_follow_up():
    found = defences("disarm", "attack")["active"]
    assert (found.mean_harm, found.effects) == (0, {"disarmed": pytest.approx(beats(-1) * 0.45)})


def test_every_defense_is_priced_against_the_most_involved_blow():
    found = defences("assurance", "stunning-strike", "perfect-attack", "attack")
    assert len(found) == 5
    assert all(each.effects["unconscious"] for each in found.values())
