"""Options compared on the same dice: the dice are fair, the fights stay alike, and the margins hold."""

from random import Random

import pytest

from bladework.analysis.forecast import forecast
from bladework.analysis.race import Race, Score, standings
from bladework.analysis.sampling import margins
from bladework.analysis.sampling.paired import PairedTable
from bladework.analysis.sampling.playouts import Option
from bladework.encounter import load
from bladework.engine.sampled import SampledTable


def winners(table, fights):
    found = []
    for seed in range(fights):
        table.reseed(seed)
        found.append(table.play().winner)
    return found


@pytest.mark.parametrize("game", ["flare", "storyteller", "dinky-dragons", "trollslayers", "action-points"])
def test_paired_dice_agree_with_the_solver(game):
    fight = load(f"{game}-duel", ["Aldric.tactics=default", "Brenna.tactics=plain"])
    wins = winners(PairedTable(fight), 600).count("red")
    assert wins / 600 == pytest.approx(forecast(fight).wins["red"], abs=1.5 * margins.wilson(wins, 600))


def test_a_small_change_alters_fewer_fights_than_with_a_stream_for_each_fighter():
    fights = [load("flare-skirmish", [f"Ysolde.defense={defense}"]) for defense in (22, 26)]

    def altered(kind):
        first, second = (winners(kind(fight), 150) for fight in fights)
        return sum(one != other for one, other in zip(first, second, strict=True))

    assert altered(PairedTable) < altered(SampledTable)


def test_a_fight_that_has_been_seen_is_not_played_again():
    table = PairedTable(load("flare-skirmish"))
    first, steps = (table.play(), table.state()), table.steps
    assert (table.play(), table.state()) == first
    assert table.steps < steps / 10


def coin(chance, random):
    """An option that wins this often, at a step a fight."""

    def play(numbers):
        score = Score()
        for _ in numbers:
            score.record(random() < chance, 1)
        return score

    return Option(str(chance), play)


def test_the_margin_of_an_option_that_was_dropped_early_holds():
    missed = 0
    for seed in range(1_200):
        random = Random(seed).random
        good, poor = coin(0.6, random), coin(0.35, random)
        Race(500).find_best([good, poor])
        found = standings([good, poor])[poor]
        missed += not found.low <= 0.35 <= found.high
    assert missed <= 0.065 * 1_200


@pytest.mark.parametrize("budget", [3, 40, 5_000])
def test_a_race_spends_its_budget_and_no_more(budget):
    options = [coin(0.5, Random(seed).random) for seed in range(8)]
    Race(budget).find_best(options)
    assert budget - len(options) < sum(each.score.fights for each in options) <= budget
