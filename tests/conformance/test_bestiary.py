"""Each game's bestiary, and its bundled adventure. The benchmark measures the same more closely."""

import pytest

from benchmarks.bestiary import creature_against_soldiers, spells
from bladework import encounter
from bladework.encounter.bestiary import YARDSTICK, bestiary
from tests.conformance.powered import POWERED, every_powered_game, played

CREATURES = [(game, name) for game in POWERED for name in bestiary(encounter.game(game)).creatures]


@every_powered_game
def test_a_bestiary_has_enough_to_start_from(game):
    assert len(bestiary(encounter.game(game)).creatures) >= 15
    assert len(spells(game)) >= 12


@every_powered_game
def test_every_power_can_be_picked_by_name_and_is_described(game):
    for name in bestiary(encounter.game(game)).powers:
        fighters = [{"creature": YARDSTICK, "side": side, "powers": [name]} for side in ("red", "blue")]
        assert encounter.build({"system": game, "fighters": fighters}).powers[name].text


@pytest.mark.slow
@pytest.mark.parametrize(("game", "name"), CREATURES)
def test_a_creature_is_about_as_dangerous_as_it_says(game, name):
    assert 0.15 <= creature_against_soldiers(game, name, fights=40) <= 0.85


@every_powered_game
def test_the_adventure_has_spells_healing_arrivals_and_flight(game):
    fight = encounter.load(f"{game}-adventure")
    story = [
        entry.text for seed in range(6) for entry in played(fight.with_rolled_health(seed), seed=seed).log
    ]
    for words in (" uses ", " regains ", " arrives.", fight.conditions["fled"].begins.format(who="")):
        assert any(words in line for line in story), words
