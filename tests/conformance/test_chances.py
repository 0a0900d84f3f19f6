"""Exact chances, in any game."""

from collections import Counter, defaultdict
from itertools import product
from math import prod, sqrt

import pytest
from msgspec import structs

from bladework.analysis.odds import Odds, all_odds, odds
from bladework.analysis.resolve import resolve
from bladework.engine.branching import BranchingTable
from bladework.engine.errors import TooMuchWork
from bladework.engine.rolls import chances
from tests.conformance.fights import duel, every_game, one_of_each, random_play, seeds, some


@pytest.mark.slow
@every_game
def test_branch_chances_sum_to_one(game):
    checked = 0
    for played in one_of_each(game):
        table = BranchingTable(played.fight)
        for state in some(played.states, 8 if len(played.fighters) > 2 else 40):
            try:
                branches = table.branches(state.situation, table.bands(state.health), most=1000)
            except TooMuchWork:
                continue
            checked += 1
            assert sum(branch.chance for branch in branches) == pytest.approx(1, abs=1e-9)
            for _, amounts in (harm for branch in branches for harm in branch.harm):
                assert sum(chance for _, chance in amounts) == pytest.approx(1, abs=1e-9)
    assert checked >= 10


def brute_force(roll, least=1e-7):
    """Each reading's chance, by trying every face. Also the chance of the open-ended throws not followed."""
    found, unfollowed = defaultdict(float), 0.0
    pending = [((), roll.thrown(), 1.0)]
    while pending:
        so_far, dice, chance = pending.pop()
        each = chance / prod(dice.sides)
        for thrown in product(*(range(1, sides + 1) for sides in dice.sides)):
            faces = so_far + thrown
            if not (more := roll.more(faces)):
                found[roll.reading(faces)] += each
            elif each / prod(more.sides) < least:
                unfollowed += each
            else:
                pending.append((faces, more, each))
    return found, unfollowed


@every_game
def test_readings_agree_with_brute_force_over_the_faces(game):
    by_type = defaultdict(list)
    for roll in sorted({roll for table in random_play(game) for roll in table.rolls}, key=repr):
        if prod(roll.thrown().sides) <= 10_000:
            by_type[type(roll)].append(roll)
    assert by_type
    for roll in (roll for rolls in by_type.values() for roll in some(rolls, 10)):
        for variant in (roll, roll.modified(2)):
            counted, unfollowed = brute_force(variant)
            listed = dict(chances(variant))
            for reading in {*counted, *listed}:
                assert listed.get(reading, 0) == pytest.approx(counted[reading], abs=unfollowed + 1e-9), (
                    variant
                )


@pytest.mark.slow
@every_game
def test_rolled_attempts_agree_with_exact_odds(game):
    fight, count = duel(game), 150
    actor, target = (each.name for each in fight.entrants)
    legal = [each for each in all_odds(fight, actor, target) if isinstance(each, Odds)]
    assert len(legal) >= 2
    for exact in legal:
        results = [resolve(fight, actor, target, exact.maneuver, seed=seed) for seed in range(count)]
        seen = Counter(
            effect for each in results for effect in [*each.effects, *(["hit"] if each.hit else [])]
        )
        expected = {**exact.effects, "hit": exact.hit}
        assert set(seen) <= set(expected)
        for effect, chance in expected.items():
            assert abs(seen[effect] - chance * count) <= 4 * sqrt(count * chance * (1 - chance)) + 1.5
        spread = sqrt(sum(chance * (harm - exact.mean_harm) ** 2 for harm, chance in exact.harm.items()))
        mean = sum(each.harm for each in results) / count
        assert abs(mean - exact.mean_harm) <= 5 * spread / sqrt(count) + 1e-9, exact.maneuver


@pytest.mark.slow
@every_game
def test_every_maneuver_is_priced_or_refused_in_mid_fight(game):
    for played in one_of_each(game):
        fight = played.fight
        actor = fight.entrants[0]
        target = next(each for each in fight.entrants if each.side != actor.side)
        for state in some(played.states, len(seeds(fight, 4))):
            for each in all_odds(fight, actor.name, target.name, state=state):
                assert sum(each.harm.values()) == pytest.approx(1) if isinstance(each, Odds) else each.reason


@every_game
def test_odds_do_not_depend_on_the_roster_order(game):
    fight = duel(game)
    actor, target = (each.name for each in fight.entrants)
    reverse = structs.replace(fight, entrants=fight.entrants[::-1])
    basic = fight.system.basic_attack
    assert odds(reverse, actor, target, basic) == odds(fight, actor, target, basic)
