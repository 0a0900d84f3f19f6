"""Whatever the map, bodies and walls block, and a mirror changes nothing."""

from functools import cache
from itertools import combinations

import pytest

from bladework import encounter
from bladework.engine.branching import BranchingTable
from bladework.engine.errors import TooMuchWork
from bladework.engine.sampled import SampledTable
from tests.conformance.fights import Observed, some
from tests.conformance.mapped import every_mapped_game, mirrored, on_random_map

MAPS = 8


def random_fight(game, seed, tactics):
    written = encounter.read(f"{game}-{('skirmish', 'adventure')[seed % 2]}")
    return encounter.build(on_random_map(written, seed, tactics))


class Placed(Observed):
    """Checks where everyone stands after each step."""

    def step(self, step=None):
        super().step(step)
        grid, present = self.grid, [each for each in self.fighters if not each.status.out]
        for fighter in present:
            assert not grid.walking.body(fighter) & ~grid.board.open, f"{fighter} is in a wall"
        for one, other in combinations(present, 2):
            if grid.walking.body(one) & grid.walking.body(other):
                tangled = any(each.status.sharing and grid.rules.tangled(self, each) for each in (one, other))
                assert tangled, f"{one} is on {other}, seed {self.seed}"


@cache
def random_play(game):
    return [
        Placed(random_fight(game, seed, ("random", "default")[seed // 2 % 2]), seed).play()
        for seed in range(MAPS)
    ]


@pytest.mark.slow
@every_mapped_game
def test_nobody_is_ever_in_a_wall_or_on_another(game):
    tables = random_play(game)
    assert all(table.result for table in tables)
    assert sum(", to " in entry.text for table in tables for entry in table.log) > 30


@every_mapped_game
def test_branch_chances_sum_to_one(game):
    for played in random_play(game)[:4]:
        table = BranchingTable(played.fight)
        for state in some(played.states, 10):
            try:
                branches = table.branches(state.situation, table.bands(state.health), most=300)
            except TooMuchWork:
                continue
            assert sum(branch.chance for branch in branches) == pytest.approx(1, abs=1e-9)


@every_mapped_game
def test_a_fight_taken_up_from_a_saved_state_goes_on_the_same_way(game):
    for played in random_play(game)[1:4]:
        steps = len(played.states) // 2
        twin = Observed(played.fight, played.seed)
        twin.restore(played.states[steps])
        twin.steps = steps
        assert twin.play().state() == played.state()


def ending(fight, seed):
    table = SampledTable(fight, seed)
    return table.play(), table.health, table.round


@every_mapped_game
def test_a_mirrored_map_gives_the_same_fights_from_the_same_dice(game):
    for seed in range(4):
        fight = random_fight(game, seed, ("default", "random")[seed // 2])
        expected = ending(fight, seed)
        for axis in ("x", "y", "xy"):
            assert ending(mirrored(fight, axis), seed) == expected, (seed, axis)


@every_mapped_game
def test_the_default_tactics_never_waver_between_two_squares(game):
    for seed in range(MAPS):
        table, trails = SampledTable(random_fight(game, seed, "default"), seed), {}
        while table.result is None:
            last = table.round
            table.run(until=lambda: table.round > last)  # noqa: B023
            for fighter in table.fighters:
                trails.setdefault(fighter, []).append((fighter.status.position, tuple(table.health)))
        for fighter, trail in trails.items():
            # To and fro three times, with nobody hurt meanwhile.
            for at in range(len(trail) - 5):
                assert not (trail[at] != trail[at + 1] and trail[at : at + 2] * 3 == trail[at : at + 6]), (
                    fighter
                )
