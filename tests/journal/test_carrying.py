"""What the GM is told of a party that goes on, and what it still has two fights later."""

from tests.journal.playing import GM
from tests.systems.storyteller.scenes import at_the_table


def test_what_an_injury_brings_with_it_is_not_said_to_be_left_behind():
    gm = at_the_table().do("condition", fighter="Bo", name="broken-leg")
    gm.do("condition", fighter="Bo", name="stapled")
    notes = gm.live.next_encounter()["notes"]
    assert notes == "Bo keeps: 7 of 7 health, broken leg, prone. Left behind: stapled."


def test_a_used_vial_stays_used_after_a_fight_whose_file_named_its_owner():
    hild = {"name": "Hild", "side": "party", "body": 9, "mind": 7, "antidotes": 2, "poisoned": "deadly"}
    rats = {"name": "Rat", "side": "vermin", "count": 2, "body": 2, "mind": 2, "tactics": ["dodge"]}
    both = {"system": "dinky-dragons", "fighters": [hild, rats]}
    first = GM(both, rolls="program").say("antidote")
    second = GM(both, first.library, carry_from=first.live.id, paused=True)
    third = GM(both | {"fighters": [rats]}, first.library, carry_from=second.live.id, paused=True)
    assert [dict(each.card("Hild").figures)["antidotes"] for each in (second, third)] == ["1", "1"]
    named_again = GM(both, first.library, carry_from=second.live.id, paused=True)
    assert dict(named_again.card("Hild").figures)["antidotes"] == "1"
    assert second.live.next_encounter()["fighters"][0]["antidotes"] == 1
    assert second.do("add", copy="Rat 2").view.fighters[-1].name == "Rat 3"
