"""Whatever powers a file holds, a fight plays to its end by the conventions that analysis relies on."""

from functools import cache

import pytest

from bladework import encounter
from bladework.engine.branching import BranchingTable
from bladework.engine.errors import TooMuchWork
from bladework.engine.sampled import SampledTable
from tests.conformance.fights import Observed, some
from tests.conformance.powered import every_powered_game, random_encounter

DUELS, MELEES = 24, 5


@cache
def random_play(game):
    duels = (random_encounter(game, seed, tactics=("random", "default")[seed % 2]) for seed in range(DUELS))
    melees = (random_encounter(game, seed, f"{game}-skirmish") for seed in range(MELEES))
    return [Observed(encounter.build(each), seed).play() for seed, each in enumerate((*duels, *melees))]


@pytest.mark.slow
@every_powered_game
def test_play_ends_with_nothing_pending(game):
    tables = random_play(game)
    assert sum(" uses power" in entry.text for table in tables for entry in table.log) > 50
    for table in tables:
        assert table.result
        assert table.result.stalemate or not table.pending
        assert all(
            health <= each.full_health for health, each in zip(table.health, table.fighters, strict=True)
        )


@every_powered_game
def test_no_power_is_used_more_often_than_it_may_be(game):
    for table in random_play(game):
        for fighter in table.fighters:
            for name, power in fighter.powers.items():
                said = f"{fighter} uses {name.replace('-', ' ')}"
                uses = sum(entry.text.startswith(said) for entry in table.log)
                assert uses <= power.per_round * (table.round + 1)
                assert not power.limit or power.recharge or uses <= power.limit


@every_powered_game
def test_branch_chances_sum_to_one(game):
    for played in random_play(game):
        table = BranchingTable(played.fight)
        for state in some(played.states, 8):
            try:
                branches = table.branches(state.situation, table.bands(state.health), most=500)
            except TooMuchWork:
                continue
            assert sum(branch.chance for branch in branches) == pytest.approx(1, abs=1e-9)


@every_powered_game
def test_a_fight_taken_up_from_a_saved_state_goes_on_the_same_way(game):
    for played in random_play(game)[::3]:
        for steps in some(range(len(played.states)), 3):
            twin = Observed(played.fight, played.seed)
            twin.restore(played.states[steps])
            twin.steps = steps
            assert twin.play().result == played.result
            assert twin.health == played.health


@every_powered_game
def test_the_default_tactics_play_a_melee_with_any_powers(game):
    for seed in range(3):
        fight = encounter.build(random_encounter(game, seed, f"{game}-skirmish", "default"))
        table = SampledTable(fight, seed)
        assert table.play(most_steps=100_000) is table.result
