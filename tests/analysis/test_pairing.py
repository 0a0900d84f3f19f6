"""Options compared on the same dice: the dice are fair and the fights stay alike."""

import pytest

from bladework.analysis.forecast import forecast
from bladework.analysis.sampling import margins
from bladework.analysis.sampling.paired import PairedTable
from bladework.encounter import load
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
