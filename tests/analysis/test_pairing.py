"""Options compared on the same dice: the dice are fair and the fights stay alike."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from bladework.analysis.forecast import forecast
from bladework.analysis.sampling import margins
from bladework.analysis.sampling.paired import PairedTable
from bladework.encounter import load
from bladework.engine.dice import dice
from bladework.engine.rolls import Total
from bladework.engine.sampled import SampledTable


def winners(table, fights):
    found = []
    for seed in range(fights):
        table.reseed(seed)
        found.append(table.play().winner)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("game", ["flare", "storyteller", "dinky-dragons", "trollslayers", "action-points"])
def test_paired_dice_agree_with_the_solver(game):
    fight = load(f"{game}-duel", ["Aldric.tactics=default", "Brenna.tactics=plain"])
    wins = winners(PairedTable(fight), 600).count("red")
    assert wins / 600 == pytest.approx(forecast(fight).wins["red"], abs=1.5 * margins.wilson(wins, 600))


@pytest.mark.slow
def test_a_small_change_alters_fewer_fights_than_with_a_stream_for_each_fighter():
    fights = [load("flare-skirmish", [f"Hadrec.defense={defense}"]) for defense in (32, 36)]

    def altered(kind):
        first, second = (winners(kind(fight), 300) for fight in fights)
        return sum(one != other for one, other in zip(first, second, strict=True))

    assert altered(PairedTable) < altered(SampledTable)


def test_a_fight_that_has_been_seen_is_not_played_again():
    table = PairedTable(load("flare-skirmish"))
    first, steps = (table.play(), table.state()), table.steps
    assert (table.play(), table.state()) == first
    assert table.steps < steps / 10


def numbered_rolls(numbers, seed=0):
    """Two rolls of a die with 17 faces, in each of these fights."""
    table, found = PairedTable(load("flare-duel")), []
    for number in numbers:
        table.reseed(seed, number)
        table.fresh_dice()
        found.append([table.roll(table.fighters[0], "attack", Total(dice("1d17"))) for _ in range(2)])
    return found


@pytest.mark.parametrize("first", [0, 17, -17])
def test_over_a_set_of_fights_each_roll_shows_every_face_once(first):
    for faces in zip(*numbered_rolls(range(first, first + 17)), strict=True):
        assert sorted(faces) == list(range(1, 18))


def test_the_dice_of_each_fight_of_a_set_are_fair_and_independent():
    pairs = [numbered_rolls([5], seed)[0] for seed in range(1_500)]
    counts = Counter((one % 17 // 6, other % 17 // 6) for one, other in pairs)
    shares = (6 / 17, 6 / 17, 5 / 17)
    expected = [1_500 * shares[one] * shares[other] for one, other in counts]
    assert len(counts) == 9
    assert chisquare(list(counts.values()), expected).pvalue > 0.001
