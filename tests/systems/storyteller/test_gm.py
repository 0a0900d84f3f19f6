import pytest

from bladework.engine import edits
from tests.journal.playing import GM
from tests.systems.storyteller.scenes import (
    at_the_table,
    fighter,
    initiative,
    miss,
    roll,
    rolls,
    scene,
    told,
    wound,
)


def edit(played, name, condition=None, rounds=None, health=None, position=None):
    table, who = played.table, played[name]

    def change():
        if health is not None:
            edits.change_health(table, who, health - played.health(name))
        if position is not None:
            edits.move(table, who, position)
        if condition:
            table.set_condition(who, condition, rounds)

    edits.amend(table, change)
    return played


def test_a_condition_set_for_two_rounds_ends_after_the_second():
    played = edit(scene({"tactics": ["strike"]}), "Ann", "prone", rounds=2).play(
        (initiative(1, None) + miss()) * 3
    )
    assert [needed for *_, needed in rolls(played, "attack")] == [8, 8, 6]


def test_a_fighter_removed_in_mid_round_loses_its_attack():
    played = edit(scene(None, None, fighter("Cy", "blue")).play(initiative(1, 4, 3)), "Bo", health=0)
    assert [who for who, *_ in rolls(played.play(miss() * 2), "attack")] == ["Cy", "Ann"]


def test_a_revived_fighter_acts_next_round():
    played = scene(None, None, fighter("Cy", "blue"))
    played.play(initiative(4, 3, None) + roll(1, 6) + wound(7), target=["Bo"])
    edit(played, "Bo", health=7).play(initiative(None, 2, None) + miss())
    assert rolls(played, "attack")[-1] == ("Bo", 6, 6)


def test_knocking_out_the_last_foe_ends_the_fight():
    assert edit(scene(), "Bo", "unconscious").table.result.winner == "red"


@pytest.mark.parametrize("condition", ["held", "pinned", "bound"])
def test_moving_a_fighter_away_ends_a_hold_or_a_bind(condition):
    played = edit(scene(), "Bo", condition)
    assert condition in played.conditions("Bo")
    edit(played, "Bo", position=20)
    assert played.conditions("Ann") == played.conditions("Bo") == []


def test_a_hold_needs_someone_within_reach():
    played = edit(scene(None, {"position": 20}), "Bo", "held")
    assert not played.conditions("Bo")
    assert told(played, "no foe within reach")


def test_the_order_of_the_round_is_shown():
    played = scene(None, None, fighter("Cy", "blue")).play(initiative(2, 1, 3))
    assert [each.name for each in played.fight.system.upcoming(played.table)] == ["Cy", "Ann", "Bo"]


def test_the_names_of_the_health_levels():
    played = scene()
    words = [played.fight.system.wound_words(played["Ann"].sheet, health, 0) for health in range(7, -2, -1)]
    assert words == [
        "",
        "Bruised",
        "Hurt",
        "Injured",
        "Wounded",
        "Mauled",
        "Crippled",
        "Incapacitated",
        "dead",
    ]


def test_a_chokehold_set_by_hand_runs_for_as_many_rounds_as_the_victims_stamina():
    played = edit(scene(None, {"stamina": 2}), "Bo", "choked")
    assert played.conditions("Bo") == ["held", "choked"]
    played.play((initiative(None, None) + wound(0, dice=3, soak=2)) * 2)
    assert (played.table.result.winner, played.table.round) == ("red", 2)


def next_fight(gm):
    built = gm.live.next_encounter()
    return GM(built | {"fighters": [*built["fighters"], fighter("Cy", "red")]}, gm.library, paused=True).card(
        "Bo"
    )


@pytest.mark.parametrize(
    ("limbs", "conditions", "holding"),
    [
        (["arm"], {"broken-arm"}, ("dagger",)),
        (["arm", "arm"], {"both-arms-broken", "disarmed"}, ()),
        (["leg"], {"broken-leg", "prone"}, ("spear",)),
    ],
)
def test_broken_limbs_outlast_the_fight(limbs, conditions, holding):
    gm = at_the_table({"kaensada": 3}, {"weapons": ["spear", "dagger"]}, ())
    for limb in limbs:
        gm.do("roll", total=3).do("roll", total=-1).say("joint-break", limb)
        gm.do("roll", total=3).do("roll", total=0).do("roll", total=0)
    card = next_fight(gm)
    assert ({each.name for each in card.conditions}, card.holding) == (conditions, holding)


def test_arrows_set_out_stay_behind():
    gm = at_the_table(None, {"weapons": ["short bow"], "arrows_set_out": True}, ())
    assert [each.name for each in gm.card("Bo").conditions] == ["arrows-set-out"]
    assert next_fight(gm).conditions == ()


def test_the_fight_waits_for_one_who_is_out_for_a_time():
    played = edit(scene({"position": 200}).play(initiative(1, None)), "Bo", "unconscious", rounds=1)
    played.play(initiative(None, None))
    assert told(played, "Bo comes to")
    assert played.table.result is None
