"""Plans, in encounters built so that the right one is known beforehand."""

import json

import pytest
from msgspec import structs
from typer.testing import CliRunner

from bladework import BadInput, encounter, forecast, plan, play
from bladework.analysis.plans import trials, words
from bladework.analysis.plans.finding import plan_for
from bladework.analysis.plans.orders import Order, with_plan
from bladework.analysis.plans.search import Search
from bladework.analysis.plans.survey import Survey
from bladework.cli import application
from bladework.engine.plan_rules import PlanRule
from tests.balance.bouts import bout, brawl
from tests.journal.playing import MAPPED, map_example

SMALL = 12_000


def uppercuts(red=2, blue=2, **ash):
    """The default tactics know nothing of a house-made punch that is a jab with more damage."""
    fighters = (
        {"name": "Ash", "side": "red", "count": red, **ash},
        {"name": "Birch", "side": "blue", "count": blue},
    )
    return encounter.build(bout(*fighters, uppercut={"based_on": "jab", "extra_damage": 3}))


def told(fight, name, *rules):
    """The log of a fight in which one fighter keeps these rules."""
    who = (fight.index(name),)
    planned = with_plan(fight, who, [Order(who, rule) for rule in rules])
    return [entry.text for entry in play(planned, seed=1).log]


def test_it_finds_the_better_maneuver_and_measures_it_honestly():
    found = plan(uppercuts(), budget=SMALL, jobs=1)
    assert found.rules[0].text == "Each Ash uses uppercut whenever possible."
    truth = forecast(uppercuts(tactics=["uppercut"]), fights=1_000, jobs=1)
    assert abs(found.wins.default - 0.5) <= found.wins.margin
    assert abs(found.wins.plan - truth.wins["red"]) <= found.wins.margin + truth.margin
    assert found.wins.change > found.wins.change_margin


def test_it_goes_first_for_the_foe_who_hits_hard_and_falls_easily():
    written = bout(
        {"name": "Ash", "side": "red", "count": 3, "maneuvers": ["jab"]},
        {"name": "Oak", "side": "blue", "count": 2, "maneuvers": ["jab"]},
        {"name": "Wasp", "side": "blue", "health": 6, "tactics": ["sting"]},
        sting={"based_on": "jab", "extra_damage": 6},
    )
    found = plan(encounter.build(written), budget=SMALL, jobs=1)
    assert [(rule.does, rule.what or rule.detail) for rule in found.rules] in (
        [("target", "Wasp")],
        [("target", "weakest")],
    )


def test_when_nothing_is_better_it_says_what_the_default_tactics_do():
    written = bout({"name": "Ash", "side": "red", "maneuvers": ["jab"]}, {"name": "Birch", "side": "blue"})
    found = plan(encounter.build(written), budget=2_000, jobs=1)
    assert (found.rules, found.habits, found.wins.change) == ([], ["Ash mostly uses jab."], 0)


def test_a_sure_win_is_planned_for_its_cost_and_a_sure_loss_for_its_harm():
    winners, losers = (
        plan(uppercuts(3, 1, health=20), side, budget=SMALL, jobs=1) for side in ("red", "Blue")
    )
    assert (winners.aim, losers.aim) == ("cost", "harm")
    assert winners.health_lost.change < 0 < losers.harm_done.change


def test_a_seed_fixes_the_plan_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(trials, "LEAST_TO_SHARE", 0)
    assert plan(uppercuts(), seed=3, budget=3_000, jobs=2) == plan(uppercuts(), seed=3, budget=3_000, jobs=1)


@pytest.mark.parametrize(("count", "budget"), [(2, 1), (2, 700), (2, 4_000), (200, 2_000)])
def test_the_budget_bounds_the_work(count, budget, monkeypatch):
    spent = []
    monkeypatch.setattr(trials.Trials, "spend", lambda self, steps: _counted(self, steps, spent))
    plan(uppercuts(count, count), budget=budget, jobs=1)
    assert sum(spent) <= 1.5 * budget + 4 * count + 10


def _counted(self, steps, spent):
    self.spent += steps
    spent.append(steps)


@pytest.mark.parametrize(("share", "measured"), [(0.6, False), (0.9, True)])
def test_an_interrupt_keeps_the_plan_so_far(share, measured):
    def progress(done, total):
        if done > share * total:
            raise KeyboardInterrupt

    found = plan(uppercuts(), budget=SMALL, jobs=1, progress=progress)
    assert (found.interrupted, found.rules[0].what, bool(found.wins)) == (True, "uppercut", measured)


@pytest.mark.parametrize(
    ("when", "kept"), [("always", ["avoid", "target"]), ("hurt", ["avoid", "pick", "target"])]
)
def test_a_plan_says_nothing_more_of_a_maneuver_that_it_does_without(when, kept, monkeypatch):
    """Each Aldric would go all out against such feeble foes. One who still may can be told how."""
    sets = ["Aldric.count=2", "Brenna.count=2", "Aldric.health=40", "Brenna.weapons=dagger"]
    rules = [
        PlanRule("avoid", "all-out-attack", when=when),
        PlanRule("pick", "option", "bonus"),
        PlanRule("target", "Brenna 2"),
    ]

    def cut_short(search, steps):
        search._survey(steps)
        search._fixed, search.tried = tuple(Order((0, 1), rule) for rule in rules), len(rules)
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "run", cut_short)
    found = plan(encounter.load("trollslayers-duel", sets), budget=SMALL, jobs=1)
    assert [rule.does for rule in found.rules] == kept


def test_one_who_uses_a_maneuver_at_times_is_said_to_do_without_it_otherwise():
    rules = [PlanRule("use", "uppercut", when="hurt"), PlanRule("avoid", "uppercut")]
    said = words.sentences(uppercuts(), (0, 1), tuple(Order((0, 1), rule) for rule in rules), {})
    assert said == ["Each Ash uses uppercut when badly hurt.", "Each Ash otherwise does without uppercut."]


def test_an_unknown_side_is_refused():
    with pytest.raises(BadInput, match="Did you mean 'blue'"):
        plan(uppercuts(), "bleu")


def test_a_weapon_is_taken_up_once_and_kept():
    fight = encounter.load("storyteller-skirmish")
    log = told(fight, "Maerin", PlanRule("wield", "rearm", "dagger"))
    assert len([line for line in log if line.startswith("Maerin takes up")]) == 1


def test_a_maneuver_that_is_avoided_is_never_declared():
    fight = encounter.load("trollslayers-duel")
    declares = "Aldric declares: all"
    assert any(line.startswith(declares) for line in told(fight, "Aldric", PlanRule("use", "all-out-attack")))
    assert not any(
        line.startswith(declares) for line in told(fight, "Aldric", PlanRule("avoid", "all-out-attack"))
    )


def test_a_solved_duel_follows_a_rule_only_while_its_condition_holds():
    def chance(when):
        planned = with_plan(uppercuts(1, 1), (0,), [Order((0,), PlanRule("use", "uppercut", when=when))])
        return forecast(planned, method="exact").wins["red"]

    assert chance("engaged") == pytest.approx(forecast(uppercuts(1, 1, tactics=["uppercut"])).wins["red"])
    assert chance("outnumbered") == pytest.approx(0.5)


def test_one_who_is_to_fall_back_goes_to_a_square_in_every_game():
    for game in MAPPED:
        fight = structs.replace(encounter.build(map_example(game)), round_limit=1)
        name, move = fight.entrants[0].name, fight.system.map_rules.move
        log = told(fight, name, PlanRule("go", move, "fall-back"))
        assert any(line.startswith(f"{name} moves") for line in log), game


@pytest.mark.parametrize("game", [each for each in encounter.game_names() if each != "fisticuffs"])
def test_every_rule_that_a_game_offers_can_be_played_and_said(game):
    fight = next(each for each in map(encounter.load, encounter.examples(game)) if each.map)
    team = tuple(index for index, each in enumerate(fight.entrants) if each.side == fight.party)
    work = trials.Trials(with_plan(fight, team), team, None, 4_000)
    survey = Survey(work, ())
    survey.watch(work, 1)
    orders = [Order(team, structs.replace(rule, when="engaged")) for rule in survey.seen]
    assert {"use", "go", "target"} <= {each.rule.does for each in orders}
    for sentence in words.sentences(fight, team, orders, survey.prompts):
        assert sentence.startswith("Everyone ")
        assert not set("{}?_+") & set(sentence)
    always = [Order(team, rule) for rule in survey.seen]
    heat = [(tuple(always[first::8]), "1") for first in range(8)]
    assert len(next(work.play([heat], 60))) == 8


def test_best_plays_the_plan_in_a_forecast_for_each_side_that_has_it():
    fight = uppercuts(tactics="best")
    found, orders = plan_for(fight, (0, 1), None, 0, SMALL)
    best = forecast(fight, budget=2 * SMALL, fights=200, jobs=1)
    assert found.rules[0].text in best.best_play
    assert best.wins == forecast(with_plan(fight, (0, 1), orders), budget=2 * SMALL, fights=200, jobs=1).wins
    both = fight.with_entrant(2, tactics="best").with_entrant(3, tactics="best")
    assert "Each Birch uses uppercut" in forecast(both, budget=3 * SMALL, fights=10, jobs=1).best_play


def test_the_command_prints_sentences_or_json(tmp_path):
    file = tmp_path / "brawl.json"
    file.write_text(json.dumps(brawl(uppercut={"based_on": "jab", "extra_damage": 3})))
    asked = ["plan", str(file), "--budget", "6000", "--side", "red"]
    text, document = (
        CliRunner().invoke(application(["plan"]), asked + more).stdout for more in ([], ["--json"])
    )
    assert json.loads(document)["rules"][0]["text"] in text
    assert "fresh fights each way" in text
