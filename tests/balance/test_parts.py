"""Who is judged, the heat map, the comparison with the game as written, and the even fight."""

import pytest

from bladework.analysis.balance import Verdict, csv, html
from bladework.analysis.balance.aimed import aimed_fight
from bladework.analysis.balance.hordes import Hordes
from bladework.analysis.race import Race
from bladework.encounter import build
from bladework.engine.errors import BadInput
from tests.analysis.scripted import every_round, idler, scripted
from tests.balance.bouts import bout, brawl, report_on

ASH, BIRCH = {"name": "Ash", "side": "red"}, {"name": "Birch", "side": "blue", "tactics": "plain"}


@pytest.mark.parametrize(
    ("actor", "judged", "side"),
    [
        (None, "2 of Ash", "red"),
        ("ash-2", "Ash 2", "red"),
        ("BIRCH", "2 of Birch", "blue"),
        ("blue", "2 of Birch", "blue"),
    ],
)
def test_the_actor_is_a_fighter_its_copies_or_a_side(actor, judged, side):
    report = report_on(brawl(), actor=actor, budget=10_000)
    assert (report.judged, report.side) == (judged, side)


def test_an_unknown_actor_is_offered_the_nearest():
    with pytest.raises(BadInput, match="Did you mean 'Birch'"):
        report_on(bout(), actor="Birtch")


def test_the_basic_attack_stays_the_yardstick_when_a_list_leaves_it_out():
    report = report_on(bout(ASH | {"maneuvers": ["haymaker"]}, BIRCH))
    assert report.study.plain.value == pytest.approx(0.5)
    assert "jab" in report.notes[0]


def test_the_heat_map_of_a_mirror_match_is_fair_across_its_diagonal():
    versus = report_on(bout()).matchups
    assert versus.ours == versus.theirs == ("plain", "default", "always haymaker")
    for row, wins in enumerate(versus.wins):
        for column, win in enumerate(wins):
            assert win.value + versus.wins[column][row].value == pytest.approx(1)
    assert versus.wins[2][0].value > 0.6


def test_only_a_solved_duel_has_a_health_map():
    assert len(report_on(bout()).health_map.cells) == 8 * 8
    assert report_on(brawl(), budget=10_000).health_map is None


@pytest.mark.parametrize(
    ("ruled", "sets", "told"),
    [
        (bout(winded_bonus=3), [], "winded_bonus is 3 (was 1)"),
        (bout(), ["rules.winded-bonus=3"], "winded_bonus is 3 (was 1)"),
        (bout(haymaker={"extra_damage": 0}), [], "haymaker: extra damage is 0 (was 2)"),
        (bout(gloves={"light": {"damage": "1d8"}}), [], "light: damage is 1d8 (was 1d4)"),
        (
            bout(ASH | {"gloves": "iron"}, BIRCH, Gloves={"Iron": {"based_on": "light"}}),
            ["rules.gloves.iron.damage=1d8"],
            "iron: new equipment",
        ),
        (
            bout(ASH, BIRCH | {"tactics": ["hook"]}, hook={"based_on": "jab", "extra_damage": 3}),
            [],
            "hook: a new maneuver",
        ),
    ],
)
def test_the_game_as_written_stands_beside_the_house_rules(ruled, sets, told):
    report = report_on(ruled, sets=sets)
    assert report.comparison.house_rules[0].startswith(told)
    assert report.comparison.as_written == report_on(bout()).study
    assert report.comparison.as_written != report.study


def test_new_equipment_that_is_based_on_none_is_kept_as_written():
    ruled = bout(ASH | {"gloves": "iron"}, BIRCH, gloves={"iron": {"damage": "1d6"}}, winded_bonus=3)
    assert report_on(ruled).comparison.as_written == report_on(bout(ASH | {"gloves": "loaded"}, BIRCH)).study


def test_without_house_rules_there_is_nothing_to_compare():
    assert report_on(bout(round_limit=50)).comparison is None


@pytest.mark.slow
@pytest.mark.parametrize("count", [1, 4, 13])
def test_four_boxers_are_matched_by_four_of_their_like(count):
    fighters = ASH | {"count": 4, "tactics": "plain"}, BIRCH | {"count": count}
    even = report_on(bout(*fighters), budget=250_000).even_fight
    assert (even.monster, even.even) == ("Birch", (4,))
    assert even.summary.startswith("An even fight takes 4 of Birch.")


@pytest.mark.parametrize(
    ("aim", "counts", "finding"),
    [
        ("easy", (2, 3), "An easy fight takes 2 or 3 of Gnat."),
        ("hard", (8, 9, 10, 11, 12, 13, 14), "A hard fight takes 8 to 14 of Gnat."),
        ("deadly", (), "No count of Gnat that was tried makes a deadly fight."),
    ],
)
def test_the_search_can_aim_at_a_difficulty(aim, counts, finding):
    # Each gnat takes a fifteenth of Ann's health, and all die in the second round.
    powers = {"burn": every_round(5), "bite": every_round(1, uses=1)}
    fight = scripted(
        idler("Ann", "party", "burn", health=15), idler("Gnat", "foes", "bite", count=4), powers=powers
    )
    hordes = Hordes(build(fight), (1, 2, 3, 4), 10**6)
    even = aimed_fight(hordes, "party", aim, 0, Race(30_000))
    assert even.even == counts
    assert even.summary.startswith(finding)


def test_a_report_gives_the_difficulty_at_each_count():
    report = report_on(bout(ASH, BIRCH | {"health": 40}), difficulty="Hard", budget=10_000)
    assert report.even_fight.summary.startswith("Even 1 of Birch is too many for a hard fight.")
    assert "A fight that is hard" in html(report)
    assert ",hopeless,win," in csv(report)
    with pytest.raises(BadInput, match="Did you mean 'deadly'"):
        report_on(bout(), difficulty="dedly")


def test_one_monster_can_be_too_many():
    even = report_on(bout(ASH, BIRCH | {"health": 40})).even_fight
    assert even.summary.startswith("Even 1 of Birch is too many.")


def test_the_monster_is_the_most_numerous_foe_unless_one_is_named():
    fight = bout(ASH, {"name": "Boss", "side": "blue"}, BIRCH | {"count": 2})
    assert report_on(fight).even_fight.monster == "Birch"
    assert report_on(fight, monster="boss").even_fight.monster == "Boss"
    with pytest.raises(BadInput, match="judged side"):
        report_on(fight, monster="Ash")
    with pytest.raises(BadInput, match="several kinds"):
        report_on(fight, monster="blue")


def test_a_fight_that_nobody_can_win_is_flagged():
    report = report_on(bout(gloves={"light": {"damage": "1d4-9"}}), budget=10_000)
    assert report.study.plain.value == 0
    assert report.study.of("haymaker").verdict is Verdict.SITUATIONAL
    assert "almost never" in report.notes[0]


def test_a_battle_too_large_for_the_budget_is_flagged_and_gets_no_verdict():
    report = report_on(bout(ASH | {"count": 30}, BIRCH | {"count": 30}), budget=10_000)
    assert report.notes[0].startswith("The budget buys only")
    assert report.study.of("haymaker").verdict is Verdict.TOO_CLOSE
