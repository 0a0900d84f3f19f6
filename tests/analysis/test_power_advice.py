"""Advice, best play and the balance report treat a power as they do a maneuver."""

import json

import pytest
from typer.testing import CliRunner

from bladework import advise, encounter, play
from bladework.analysis.balance import Verdict, balance, csv, html
from bladework.analysis.balance.as_written import as_written
from bladework.analysis.balance.sweep import axes_of, fights_of
from bladework.cli import application
from tests.conformance.powered import duel, every_powered_game, written

SMITE = {"target": "foe", "range": 60, "harm": 60, "uses": 1}
SMALL = {"budget": 10_000, "jobs": 1}


@every_powered_game
def test_advice_ranks_a_power_and_names_its_target(game):
    rules = {"powers": {"smite": SMITE, "unheld": SMITE}}
    late = {"name": "Imp", "health": 1, "arrives": 3}
    advice = advise(duel(game, {"powers": ["smite"]}, {}, late, **rules), "Aldric", budget=2_000)
    smite = next(each for each in advice.options if each.maneuver == "smite")
    assert (smite.level, smite.targets) == (True, ("Brenna",))
    assert "unheld" not in [each.maneuver for each in advice.options]


def test_the_line_on_why_tells_of_healing():
    friend = {"name": "Brother Cole", "side": "red", "health": 60, "wounds": 59}
    healer = {"powers": ["mend"], "maneuvers": ["attack"], "health": 6, "position": -100}
    mend = {"target": "ally", "range": 200, "heal": 59, "uses": 1}
    foe = {"health": 30, "strength": 22, "tactics": ["all-out-attack"], "prefers": "Brother Cole"}
    advice = advise(duel("trollslayers", healer, foe, friend, powers={"mend": mend}), "Aldric", budget=15_000)
    assert advice.why.startswith("Mend on Brother Cole leads")
    assert "Aldric's side regains about" in advice.why


def test_best_uses_a_power_that_wins_outright():
    aldric = {"powers": ["smite"], "tactics": "best", "maneuvers": ["attack"], "health": 6}
    table = play(duel("trollslayers", aldric, {"position": 60}, powers={"smite": SMITE}))
    assert any("Aldric uses smite" in entry.text for entry in table.log)


def test_a_fight_rolls_health_from_its_seed():
    def rolled(seed):
        words = ["fight", "trollslayers-duel", "--set", "*.health=1d100+100", "--set", "rules.round_limit=1"]
        return json.loads(
            CliRunner().invoke(application(["fight"]), [*words, "--json", "--seed", seed]).stdout
        )

    assert rolled("1") == rolled("1")
    fight = duel("trollslayers", {"health": "1d100"})
    assert len({play(fight, seed).fighters[0].full_health for seed in range(5)}) > 1


@pytest.mark.filterwarnings("error::UserWarning")
def test_balance_judges_only_the_partys_powers_and_sweeps_one():
    powers = {"smite": SMITE, "curse": SMITE | {"harm": 1}}
    aldric = {"powers": ["smite"], "maneuvers": ["attack"]}
    keys = written("trollslayers", aldric, {"powers": ["curse"]}, {"name": "Imp", "health": 1}, powers=powers)
    report = balance(keys, vary=["rules.powers.smite.harm=1,60"], **SMALL)
    assert report.study.of("curse") is None
    assert report.study.of("smite").lead.value > 0.1
    weak, strong = (point.study.of("smite").always.value for point in report.sweep.points)
    assert weak < strong
    assert report.comparison is None
    assert "power, house rule" in html(report)
    assert "smite" in csv(report)


def test_as_written_keeps_the_powers_and_drops_the_riders():
    rules = {
        "powers": {
            "sting": {"when": "hits", "condition": "sore"},
            "counter": {"when": "is-missed", "attack": "jab"},
        },
        "conditions": {"sore": {"changes": {"attack": -1}}},
        "jab": {"based_on": "attack", "powers": ["sting"]},
        "attack": {"powers": ["sting"]},
    }
    keys = written("trollslayers", {"powers": ["counter", "fireball"], "conditions": ["sore"]}, **rules)
    keys["fighters"].append({"creature": "troll", "side": "blue"})
    sets = ["rules.powers.fireball.harm=9"]
    ruled = encounter.build(keys, sets)
    plain = as_written(keys, sets, ruled)
    assert (plain.maneuvers["attack"].powers, plain.powers["counter"].attack) == ((), "attack")
    assert plain.powers["fireball"] == ruled.powers["fireball"]
    assert plain.house_conditions == ruled.house_conditions
    report = balance(keys, sets=[*sets, "Aldric.maneuvers=attack,jab"], **SMALL)
    assert [rule.partition(":")[0] for rule in report.comparison.house_rules] == ["attack", "jab"]
    assert report.comparison.as_written.of("fireball").verdict is not Verdict.NEVER_LEGAL


@pytest.mark.parametrize(
    "vary", ["Goblin.morale.nerve=0,100", "Troll.creature=ogre,wolf", "Hild.powers=[],[fireball,bless]"]
)
def test_a_creatures_keys_can_be_varied(vary):
    keys = encounter.read("trollslayers-adventure")
    first, second = fights_of(keys, ["Troll.creature=bear"], axes_of([vary]), None).values()
    assert first.entrants != second.entrants
    assert "Troll" in [each.name for each in second.entrants]
