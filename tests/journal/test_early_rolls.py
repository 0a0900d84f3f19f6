"""Rolls that are open together, and dice that follow a roll on its line."""

import pytest
from msgspec import structs

from benchmarks.steps import four_against_six
from bladework import encounter
from bladework.engine import BadInput
from bladework.journal import views
from bladework.journal.live import Standing
from tests.journal import adventuring
from tests.journal.playing import GM, substance, turn_of


def at_initiative(game, seed=1):
    return GM(four_against_six(f"{game}-duel"), seed=seed).until_roll("initiative")


def names(gm):
    return [gm.view.fighters[each.who].name for each in gm.view.questions]


def at_the_attack(game, seed=1):
    return GM(encounter.read(f"{game}-duel"), seed=seed).until_roll("attack")


def rolls(gm, who="Aldric"):
    return [entry.faces for entry in gm.live.whole_log() if entry.text.startswith(f"{who}'s") and entry.faces]


@pytest.mark.parametrize("game", ["flare", "storyteller", "trollslayers", "action-points"])
def test_all_of_the_partys_initiative_is_open_and_goes_in_one_form(game):
    gm = at_initiative(game)
    before = gm.view
    assert names(gm) == ["Aldric 1", "Aldric 2", "Aldric 3", "Aldric 4"]
    assert before.questions[0] == before.question
    form = [
        {
            "type": "roll",
            "fighter": each.who,
            "faces": [each.who + 2 for r in (each, *each.then) for _ in r.sides],
        }
        for each in reversed(before.questions)
    ]
    gm.do("answers", answers=form)
    assert [rolls(gm, f"Aldric {number}")[0][0] for number in (1, 2, 3, 4)] == [2, 3, 4, 5]
    assert gm.asked[1] != "initiative"
    assert substance(gm.do("undo").view) == substance(before)


def test_a_form_with_one_bad_die_takes_nothing_and_names_the_fighter():
    gm = at_initiative("trollslayers")
    form = [{"type": "roll", "fighter": 0, "faces": "3"}, {"type": "roll", "fighter": 2, "faces": "7"}]
    with pytest.raises(BadInput, match=r"Aldric 3: .*cannot show 7"):
        gm.do("answers", answers=form)
    assert len(gm.reopen().view.questions) == 4


def test_a_roll_out_of_turn_is_checked_shown_kept_and_counted_once():
    gm = at_initiative("trollslayers")
    with pytest.raises(BadInput, match="cannot come to 9"):
        gm.do("roll", fighter="Aldric 3", total=9)
    gm.do("roll", fighter="Aldric 3", faces="6").do("health", fighter="Aldric 3", change=-1).reopen()
    assert (names(gm), gm.card("Aldric 3").answered) == (
        ["Aldric 1", "Aldric 2", "Aldric 4"],
        ("initiative 6",),
    )
    for fighter in ("Aldric 3", "Brenna 1"):
        with pytest.raises(BadInput, match="has no roll to make"):
            gm.do("roll", fighter=fighter, faces="1")
    gm.say(1, 2)
    assert (rolls(gm, "Aldric 3"), gm.card("Aldric 3").answered, names(gm)) == ([(6,)], (), ["Aldric 4"])


def test_a_fighter_stays_open_until_all_its_dice_are_in():
    gm = at_initiative("action-points").do("line", text="aldric 3 total 4; aldric 4 auto")
    assert names(gm) == ["Aldric 1", "Aldric 2"]
    gm = at_initiative("flare").do("roll", fighter="Aldric 3", faces="9")
    assert next(each.dice for each in gm.view.questions if each.who == 2) == "1d8"


def test_saves_against_one_blast_are_open_together():
    gm = adventuring.turn_of(adventuring.at_the_table(), "Mage").do("line", text="mage blast orc 2 3 4")
    adventuring.asked_for(gm, "dexterity save")
    assert sorted(names(gm)) == ["Orc 1", "Orc 2", "Orc 3"]
    gm.do("line", text="; ".join(f"{name} 1 2" for name in reversed(names(gm))))
    assert adventuring.health(gm, "Orc 1", "Orc 2", "Orc 3") == [20 - 7] * 3


def test_one_fighters_attack_does_not_open_the_next_ones():
    assert len(GM(four_against_six("trollslayers-duel")).until_roll("attack").view.questions) == 1


@pytest.mark.parametrize("game", ["flare", "storyteller", "action-points"])
def test_looking_ahead_shows_nothing_that_hangs_on_dice_still_to_be_rolled(game):
    gm = GM(four_against_six(f"{game}-skirmish")).until_roll("attack")
    assert gm.view.question.then[0].label == ("penetration" if game == "action-points" else "damage")
    archive = gm.live.archive()
    for act in archive.acts:
        heads = (structs.replace(archive.head, seed=seed) for seed in range(3))
        runners = [Standing(head, act, archive.setups[0]).runner for head in heads]
        # A lot that was drawn before the question is no secret.
        alike = [views.questions(each) for each in runners if each.question == runners[0].question]
        assert alike == alike[:1] * len(alike)


def test_a_hit_and_its_damage_are_one_act():
    gm = at_the_attack("flare")
    before = gm.view
    gm.do("roll", faces="38 7")
    assert rolls(gm)[-2:] == [(38,), (7,)]
    assert substance(gm.do("undo").view) == substance(before)


def test_the_damage_of_a_miss_is_dropped_and_is_not_the_next_attack():
    gm = at_the_attack("flare").do("roll", faces="95 7")
    assert rolls(gm)[-1] == (95,)
    assert gm.view.notice == "Dropped Aldric's 7. No damage roll was called for."
    assert gm.card("Aldric").answered == ()


def test_damage_waits_through_the_defenders_roll():
    gm = GM(encounter.read("storyteller-duel"), everyone=True)
    gm.do("line", text="aldric always parry 2; brenna always parry 2")
    gm.until(lambda view: getattr(view.question, "topic", "") == "attack-dice").say("3").until_roll("attack")
    attacker, (damage,) = gm.asked[0], gm.view.question.then
    gm.do("roll", faces=f"9 9 9 / {'8 ' * len(damage.sides)}").reopen()
    assert gm.asked[1] == "parry"
    gm.say("2 2")
    assert (gm.asked[1], rolls(gm, attacker)[-1]) == ("soak", (8,) * len(damage.sides))


def test_tens_and_units_are_one_roll_unless_a_slash_parts_them():
    gm = at_the_attack("flare")
    assert rolls(gm.do("roll", faces="30 7"))[-1] == (37,)
    assert "`30 / 7`" in gm.view.notice
    assert rolls(gm.do("undo").do("roll", faces="30 / 7"))[-2:] == [(30,), (7,)]
    assert rolls(gm.do("undo").do("roll", faces="30 7 then 5"))[-2:] == [(37,), (5,)]
    with pytest.raises(BadInput, match="one percentile roll or two"):
        gm.do("undo").do("roll", faces="30 7 5")


def test_a_die_too_many_is_refused_where_no_roll_follows():
    with pytest.raises(BadInput, match="not 2, and no roll follows"):
        turn_of("Ash").say("jab", 1).do("roll", faces="2 3")


def test_a_pool_that_grows_with_the_hit_says_so_and_too_few_dice_keep_the_hit():
    """A broadsword does Strength + 4 dice, and this switch adds one for each success after the first."""
    written = encounter.read("storyteller-duel")
    written["fighters"][1]["maneuvers"] = ["strike"]
    plain = GM(written).until_roll("attack").view.question
    gm = GM(written | {"rules": {"spare_successes_add_damage": "all"}}).until_roll("attack")
    asked = gm.view.question
    assert [(each.dice, each.or_more) for each in (*plain.then, *asked.then)] == [
        ("7d10", False),
        ("7d10", True),
    ]
    hit = " ".join(["9"] * 3 + ["2"] * (len(asked.sides) - 3))
    gm.do("roll", faces=f"{hit} / {'8 ' * 7}")
    assert (gm.asked[1], gm.view.question.dice) == ("damage", "9d10")
    assert "8 8 8 8 8 8 8" in gm.view.notice
    gm.do("undo").do("roll", faces=f"{hit} / {'8 ' * 9}")
    assert (8,) * 9 in [each.faces for each in gm.live.whole_log()]
