"""What the report must find in the bundled games, unaided."""

import pytest

from bladework import encounter
from bladework.analysis.balance import Verdict
from tests.balance.bouts import report_on


@pytest.fixture(scope="module")
def flare():
    return report_on(encounter.read("flare-duel"), vary=["*.protection=0,3,8"], budget=150_000)


def test_the_great_blow_turns_from_trap_to_dominant_as_protection_rises(flare):
    verdicts = [point.study.of("great-blow").verdict for point in flare.sweep.points]
    assert verdicts == [Verdict.TRAP, Verdict.SITUATIONAL, Verdict.DOMINANT]
    assert all(point.study.solved for point in flare.sweep.points)
    assert [(each.was, each.becomes, each.before, each.after) for each in flare.sweep.changes] == [
        ("strike", "great-blow", "0", "3")
    ]


def test_the_flare_duel_agrees_with_figures_worked_out_apart(flare):
    plain, always, best, unarmoured = 0.4914114047, 0.4976808714, 0.5831723279, 0.3205914505
    blow = flare.study.of("great-blow")
    found = [flare.study.plain, blow.always, flare.study.best, blow.lead, blow.shortfall, blow.loss]
    expected = [plain, always, best, always - plain, best - always, best - plain]
    assert [each.value for each in found] == pytest.approx(expected, abs=1e-7)
    assert {each.method for each in found} == {"exact"}
    assert flare.sweep.points[0].study.of("great-blow").always.value == pytest.approx(unarmoured, abs=1e-7)


def test_the_health_map_opens_with_the_great_blow_and_finishes_with_a_strike(flare):
    cells = {(each.health, each.foe_health): each for each in flare.health_map.cells}
    assert cells[30, 30].maneuver == "great-blow"
    assert cells[30, 30].lead == pytest.approx(0.5831723279 - 0.5547419280, abs=1e-7)
    assert cells[30, 1].maneuver == "strike"


def test_a_maneuver_that_the_list_leaves_out_is_said_to_be(flare):
    assert flare.study.of("disarm").verdict is Verdict.LEFT_OUT
    assert flare.study.of("disarm").always is None


@pytest.fixture(scope="module")
def storyteller():
    return report_on(encounter.read("storyteller-duel"), sets=["*.tactics=plain"], budget=300_000).study


@pytest.mark.slow
def test_thrust_beats_strike_with_a_sword(storyteller):
    assert storyteller.of("thrust").lead.low > 0.02


@pytest.mark.slow
def test_a_swordsman_can_never_shoot(storyteller):
    assert storyteller.of("shot").verdict is Verdict.NEVER_LEGAL


@pytest.mark.slow
def test_approximated_best_play_says_so_and_trails_no_fixed_tactic(storyteller):
    assert not storyteller.solved
    assert "approximated" in storyteller.best_play
    fixed = [storyteller.plain, storyteller.default, *(each.always for each in storyteller.measured)]
    assert storyteller.best.value >= max(each.value for each in fixed)


def test_a_maneuver_gets_no_credit_for_a_better_choice_of_targets():
    """Nobody charges these fighters, so setting against a charge is only plain attacks by another name."""
    sets = ["*.position=0", "*.maneuvers=strike,set-against-charge", "rules.grievous_injuries=false"]
    judged = report_on(encounter.read("flare-skirmish"), sets=sets).study.of("set-against-charge")
    assert judged.verdict is not Verdict.DOMINANT
    assert judged.lead is None or judged.lead.value == 0


@pytest.mark.parametrize("game", encounter.game_names())
def test_every_maneuver_of_every_game_gets_a_verdict(game):
    report = report_on(encounter.read(f"{game}-duel"), budget=10_000)
    own = {each.name for each in encounter.game(game).maneuvers if each.kind != "routine"}
    assert {each.maneuver for each in report.study.maneuvers} == own
    assert Verdict.UNFINISHED not in {each.verdict for each in report.study.maneuvers}
