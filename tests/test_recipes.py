"""The eight maneuvers that the house-rules page invents do what it says, as they are printed there."""

import re
import tomllib

import pytest

from bladework.analysis.attempts import Setup
from bladework.analysis.odds import odds
from tests.conformance.powered import STURDY, by_round, duel, played
from tests.generated import ROOT

PAGE = (ROOT / "docs" / "house-rules.md").read_text("utf-8")
HIT, MEAN_HARM = 0.61, 3.24
"""Of a strike in the bundled duel."""


def fight(recipe, *fighters):
    block = re.search(rf"(?is)\*\*{recipe}\*\*.*?```toml\n(.*?)```", PAGE)[1]
    return duel("flare", *fighters, **tomllib.loads(block)["rules"])


def strike(fight, maneuver="strike", **setup):
    return odds(fight, "Aldric", "Brenna", maneuver, Setup(**setup))


def test_a_riposte_answers_each_miss():
    assert strike(fight("riposte", (), {"powers": ["riposte"]})).cost.mean_harm == pytest.approx(
        (1 - HIT) * MEAN_HARM
    )


def test_a_cleave_carries_a_felling_blow_into_another_foe():
    found = strike(fight("cleave", {"powers": ["cleave"]}, {"health": 1}, {"name": "Corin", **STURDY}))
    felled = 1 - found.harm[0]
    assert found.others["Corin"].hit == pytest.approx(felled * HIT)


def test_a_trip_adds_its_own_damage_to_a_knockdown():
    tripping = fight("trip with its own damage", (), {"dexterity": 15, **STURDY})
    trip, knockdown = strike(tripping, "trip"), strike(tripping, "knockdown")
    # The save is 3 times dexterity, and 1d6 averages 3.5.
    assert trip.mean_harm == pytest.approx(knockdown.mean_harm + knockdown.hit * 0.55 * 3.5)
    assert trip.effects["prone"] > knockdown.effects["prone"]


def test_a_poisoned_blade_poisons_whoever_it_hits_and_fails_the_save():
    poisoner = fight(
        "poisoned blade",
        {"weapons": [{"name": "poisoned blade", "rank": 8}], **STURDY},
        {"strength": 10, **STURDY},
    )
    found = strike(poisoner)
    assert found.effects["envenomed"] == pytest.approx(found.hit * 0.7)
    assert any("envenomed damage: 1d4" in line for lines in by_round(played(poisoner, 12)) for line in lines)


def test_a_shield_wall_guards_its_owner_and_the_allies_in_reach():
    others = {"name": "Corin", **STURDY}, {"name": "Dara", "position": 900}
    table = played(fight("shield wall", STURDY, {"powers": ["shield-wall"], **STURDY}, *others), 1)
    assert [each.change("defense") for each in table.fighters] == [0, 15, 15, 0]


def test_high_ground_adds_to_the_strike_chance():
    assert strike(fight("high ground"), circumstances=["high-ground"]).hit == pytest.approx(HIT + 0.1)


def test_a_rage_starts_at_the_first_hit():
    assert strike(fight("rage", (), {"powers": ["rage"], **STURDY})).effects["raging"] == pytest.approx(HIT)


def test_a_breath_comes_back():
    dragon = {"powers": ["breath"], "tactics": ["breath"], "health": 4000}
    rounds = by_round(played(fight("breath that recharges", dragon, {"health": 4000}), 60))
    breaths = sum("uses breath" in line for lines in rounds for line in lines)
    # One, and then 59 chances of one in three: the spread is 3.6.
    assert breaths == pytest.approx(20.5, abs=11)
