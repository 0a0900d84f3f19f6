"""The definitions, and that no verdict rests on noise."""

from functools import cache

import pytest

from bladework import encounter
from bladework.analysis.balance import Verdict
from bladework.analysis.balance.judged import judged
from bladework.analysis.balance.verdicts import Evidence
from bladework.report.estimate import Estimate
from tests.balance.bouts import bout, brawl, report_on


def in_points(value, margin):
    return Estimate(value / 100, margin / 100, "sampled", 1000)


@pytest.mark.parametrize(
    ("lead", "shortfall", "loss", "verdict"),
    [
        ((-2.1, 0), (9, 0), (0.9, 0), Verdict.TRAP),
        ((-1.9, 0), (9, 0), (0, 0), Verdict.SITUATIONAL),
        ((-9, 0), (9, 0), (1.1, 0), Verdict.SITUATIONAL),
        ((2.1, 0), (0.9, 0), (2, 0), Verdict.DOMINANT),
        ((1.9, 0), (0, 0), (2, 0), Verdict.SITUATIONAL),
        ((9, 0), (1.1, 0), (9, 0), Verdict.SITUATIONAL),
        ((-5, 2.9), (9, 3), (0.2, 0.7), Verdict.TRAP),
        ((-5, 3.1), (9, 3), (0.2, 0.7), Verdict.TOO_CLOSE),
        ((-5, 1), (9, 3), (0.2, 0.9), Verdict.TOO_CLOSE),
        ((5, 3.1), (0, 0), (5, 3), Verdict.TOO_CLOSE),
        ((5, 1), (1.5, 1), (5, 1), Verdict.TOO_CLOSE),
        # A doubt that cannot change the verdict does not hold it up.
        ((2, 1), (9, 3), (1, 3), Verdict.SITUATIONAL),
        ((-2, 3), (9, 3), (5, 3), Verdict.SITUATIONAL),
    ],
)
def test_a_verdict_needs_the_whole_interval(lead, shortfall, loss, verdict):
    assert Evidence(in_points(*lead), in_points(*shortfall), in_points(*loss)).verdict()[0] is verdict


def test_a_ban_that_could_not_be_priced_leaves_a_trap_in_doubt():
    assert Evidence(in_points(-9, 0), in_points(9, 0), None).verdict()[0] is Verdict.TOO_CLOSE


def duel_by_hand(bonus):
    """Ash's chance against Birch when each lands half its punches for 1d4, and Ash's do `bonus` more."""
    ash, birch = ([(0, 0.5)] + [(face + more, 0.125) for face in (1, 2, 3, 4)] for more in (bonus, 0))

    @cache
    def wins(own, foe):
        def after(dealt, taken):
            if dealt >= foe or taken >= own:
                return 0.5 if dealt >= foe and taken >= own else float(dealt >= foe)
            return wins(own - taken, foe - dealt)

        return (
            sum(p * q * after(dealt, taken) for dealt, p in ash for taken, q in birch if dealt or taken)
            / 0.75
        )

    return wins(8, 8)


HOUSE_MADE = {
    "uppercut": {"based_on": "jab", "extra_damage": 3},
    "flail": {"based_on": "haymaker", "extra_damage": 0},
}


def test_house_made_maneuvers_are_judged_like_any_other():
    study = report_on(bout(**HOUSE_MADE)).study
    assert study.of("uppercut").verdict is Verdict.DOMINANT
    assert study.of("flail").verdict is Verdict.TRAP
    assert study.of("uppercut").always.value == pytest.approx(duel_by_hand(3), abs=1e-8)
    assert study.plain.value == pytest.approx(duel_by_hand(0), abs=1e-8)


def test_a_sampled_skirmish_finds_the_same():
    study = report_on(brawl(**HOUSE_MADE), budget=150_000).study
    assert study.of("uppercut").verdict is Verdict.DOMINANT
    assert study.of("flail").verdict is Verdict.TRAP
    assert {each.always.method for each in study.measured} == {"sampled"}
    assert abs(study.plain.value - 0.5) <= 1.5 * study.plain.margin


@pytest.mark.parametrize("seed", range(8))
def test_a_renamed_basic_attack_is_never_a_trap_or_dominant(seed):
    study = report_on(brawl(poke={"based_on": "jab"}), seed=seed, budget=10_000).study
    assert study.of("poke").lead.value == 0
    assert study.of("poke").verdict in (Verdict.SITUATIONAL, Verdict.TOO_CLOSE)


def test_fights_go_where_the_doubt_is():
    """A hook gains only a few points on a jab, and a tap can never hurt."""
    rules = {
        "tap": {"based_on": "jab", "extra_damage": -4},
        "hook": {"based_on": "haymaker", "extra_damage": 1},
    }
    study = report_on(brawl(**rules), budget=200_000).study
    assert study.of("tap").verdict is Verdict.TRAP
    assert study.of("hook").always.fights > 3 * study.of("tap").always.fights


def test_the_encounters_party_is_judged_unless_another_is_named():
    written = bout() | {"party": "Blue"}
    assert report_on(written).side == "blue"
    assert report_on(written, actor="Ash").side == "red"


def test_the_whole_party_is_judged_though_one_of_it_has_the_sides_name():
    cast = [("Rat", "vermin"), ("Guard", "guard"), ("Captain", "guard")]
    fighters = [{"name": name, "side": side} for name, side in cast]
    fight = encounter.build({"system": "fisticuffs", "party": "guard", "fighters": fighters})
    assert judged(fight, None, 0).team == (1, 2)
