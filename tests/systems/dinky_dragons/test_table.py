"""At the table: the odds of a defence, and what goes on to the next fight."""

import pytest

from bladework.journal.advising.prices import prices
from tests.journal.playing import GM
from tests.systems.dinky_dragons.scenes import ann, bob

PARRIES = 35 / 216
"""A long sword and Combat 1 parry on 7 or less."""


def written(*fighters):
    return {"system": "dinky-dragons", "fighters": list(fighters)}


def mean_harm(gm):
    return {each.option: each.odds.mean_harm for each in prices(gm.live.standing()).options if each.odds}


@pytest.mark.parametrize(
    ("blow", "faces", "damage"),
    [("attack", "1 1 2", 5), ("attack", "2 2 2", 10), ("devastating-blow", "1 1 2", 7), ("kick", "1 1 2", 4)],
)
def test_a_parry_is_priced_against_the_hit_that_has_landed(blow, faces, damage):
    gm = GM(written(ann(), bob()), everyone=True).say("attack", blow, faces)
    assert mean_harm(gm) == pytest.approx({"none": damage, "parry": damage * (1 - PARRIES)})


def test_a_parrys_price_takes_in_the_second_attack_of_a_rabid_blow():
    """That one hits on 9 or less, 81 ways in 216, and three of them are triples."""
    gm = GM(written(ann(), bob()), everyone=True).say("attack", "rabid-blow", "1 1 2")
    both = 5 + 5 * (81 + 3) / 216
    assert mean_harm(gm) == pytest.approx({"none": both, "parry": both * (1 - PARRIES)})


@pytest.mark.parametrize(("blow", "open_to", "dodged"), [("attack", 135, 56), ("fearless-blow", 181, 108)])
def test_a_dodge_is_priced_against_the_blow_that_has_been_declared(blow, open_to, dodged):
    """The ways in 216 to make 11 and 8, or 13 and 10. Her check of 10 is an even chance."""
    gm = GM(written(ann(), bob()), everyone=True).say(blow)
    dodge = next(each for each in prices(gm.live.standing()).options if each.option == "dodge")
    assert dodge.odds.cost.hit == pytest.approx((open_to + dodged) / 2 / 216)


def carried_on(gm):
    """Ann's card in the next fight, by a file that names her and by the builder."""
    built = gm.live.next_encounter()
    built["fighters"].append(bob())
    by_file = GM(written(ann(antidotes=2), bob()), gm.library, carry_from=gm.live.id, paused=True)
    return [each.card("Ann") for each in (by_file, GM(built, gm.library, paused=True))]


def shown(card):
    return [(each.name, each.detail) for each in card.conditions]


def test_poison_goes_on_with_its_rounds_left_and_a_used_vial_stays_used():
    gm = GM(written(ann(poisoned="deadly", antidotes=2), bob(health=5)), everyone=True, party="red")
    gm.say("attack", "antidote", "6", "6 6 5")
    gm.do("condition", fighter="Ann", name="paralyzed").say("attack", "attack", "1 1 2", "none")
    assert gm.view.outcome
    for card in carried_on(gm):
        assert shown(card) == [("deadly-poison", "9 rounds")]
        assert (card.health, dict(card.figures)["antidotes"]) == (17, "1")


def test_a_round_whose_poison_ends_the_fight_is_counted_off():
    fighters = ann(poisoned="weak"), bob(health=1, poisoned="weak")
    gm = GM(written(*fighters), everyone=True, party="red").say("attack", "attack", "6 6 5", "6 6 5")
    assert [shown(card) for card in carried_on(gm)] == [[("weak-poison", "2 rounds")]] * 2


def test_a_poison_that_was_cured_does_not_come_back():
    gm = GM(written(ann(poisoned="weak", antidotes=2), bob()), everyone=True, party="red")
    assert [shown(card) for card in carried_on(gm.say("attack", "antidote", "1"))] == [[], []]
