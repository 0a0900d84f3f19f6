"""Reviews. Boxers of 1 health fall to the first punch that lands, so their chances are easily worked out."""

import json
from random import Random

import pytest
from msgspec import structs
from typer.testing import CliRunner

from bladework import encounter
from bladework.analysis.advice import Adviser
from bladework.analysis.review.judging import grade
from bladework.cli import application
from bladework.engine import BadInput
from bladework.journal.advising.retracing import cut_at, story_of
from bladework.journal.advising.review import reviewing
from bladework.journal.errors import Stale
from bladework.journal.saves import export
from bladework.journal.saves.checks import check_save
from bladework.report.estimate import Estimate
from bladework.report.review import Place
from bladework.report.review_page import html
from tests.journal.playing import GAMES, GM, adventure, boxers, substance
from tests.journal.test_kept_saves import gm_of

FRAIL = [
    {"name": name, "side": side, "health": 1, "tactics": "plain"}
    for name, side in (("Ash", "red"), ("Birch", "blue"))
]


def reviewed(gm, **options):
    *_, last = reviewing(gm.live.archive(), **options)
    return last


def first_to_punch(*fighters):
    """A person runs Ash, who has won the initiative. A jab lands half the time, and a fresh round is even.
    So he wins 1/2 + 1/2 * 1/2 * 1/2 = 5/8 of the time if he jabs."""
    bouts = (GM(boxers(*fighters or FRAIL), seed=seed) for seed in range(50))
    asked = (gm.until(lambda view: view.outcome or hasattr(view.question, "options")) for gm in bouts)
    return next(gm for gm in asked if gm.view.order and not gm.view.outcome and gm.view.round == 1)


def figures(account):
    return [each.value for each in structs.astuple(account)]


def test_a_decision_in_a_solved_duel_has_its_known_cost():
    gm = GM(encounter.read("flare-duel"), rolls="program").say("strike")
    review = reviewed(gm)
    (decision,) = review.decisions
    assert (decision.chosen, decision.better, decision.grade) == ("Strike", "Great blow", "inaccuracy")
    assert decision.cost.value == pytest.approx(0.5831723279 - 0.5547419280, abs=1e-7)
    assert review.account.start.value == pytest.approx(0.5831723279, abs=1e-7)
    assert review.account.decisions.value == pytest.approx(-decision.cost.value, abs=1e-7)
    assert (review.method, review.outcome, review.partial) == ("exact", None, False)


def test_a_win_with_the_best_play_is_all_luck():
    review = reviewed(first_to_punch().say("jab", 1).until(lambda view: view.outcome))
    assert figures(review.account) == pytest.approx([0.5, 0, 0.5, 0, 1], abs=1e-7)
    assert [each.grade for each in review.decisions] == ["best"]
    assert [each.change.value for each in review.swings] == pytest.approx([3 / 8], abs=1e-7)


def test_an_undone_decision_is_no_part_of_the_review():
    gm = first_to_punch().say("haymaker")
    assert [each.chosen for each in reviewed(gm).decisions] == ["Haymaker"]
    assert reviewed(gm.do("undo")).decisions == ()
    assert [each.chosen for each in reviewed(gm.say("jab")).decisions] == ["Jab"]


def test_an_edit_is_neither_luck_nor_a_decision():
    gm = first_to_punch().do("note", text="Rain.").do("health", fighter="Birch", to=0)
    review = reviewed(gm)
    assert figures(review.account) == pytest.approx([0.5, 0, 1 / 8, 3 / 8, 1], abs=1e-7)
    assert [each.told for each in review.chart if each.edit] == [
        ("The GM changes Birch's health from 1 to 0.",)
    ]


def test_a_turn_outside_the_rules_is_not_rated():
    review = reviewed(first_to_punch().do("choose", option="something-else", note="Pleads."))
    assert [(each.grade, each.cost) for each in review.decisions] == [("unrated", None)]
    # With no punch of his own, he needs Birch to miss and then an even round.
    assert review.account.edits.value == pytest.approx(1 / 4 - 5 / 8, abs=1e-7)


def test_setting_up_comes_before_the_start():
    gm = GM(boxers(FRAIL[0], FRAIL[1] | {"health": 9}), paused=True).do("health", fighter="Birch", to=1)
    assert figures(reviewed(gm).account) == pytest.approx([0.5, 0, 0, 0, 0.5], abs=1e-7)
    assert "No person had a choice" in html(reviewed(gm))
    account = reviewed(gm.do("proceed")).account
    assert (account.start.value, account.edits.value) == pytest.approx((0.5, 0), abs=1e-7)


def test_a_newcomer_counts_as_an_edit():
    gm = first_to_punch().do("add", copy="Birch").say("jab", "Birch", 1)
    review = reviewed(gm, budget=600)
    assert review.method == "sampled"
    assert review.account.start.value == pytest.approx(0.5, abs=1.5 * review.account.start.margin)
    assert review.account.edits.high < 0
    assert sum(figures(review.account)[:4]) == pytest.approx(review.account.result.value)


def test_a_change_of_tactics_is_an_edit_and_loses_no_decision():
    gm = first_to_punch().say("jab").do("tactics", side="blue", plays="sensibly").say(1)
    review = reviewed(gm)
    assert [each.chosen for each in review.decisions] == ["Jab"]
    assert [each.told for each in review.chart if each.edit] == [("The program plays blue sensibly.",)]


def test_a_fight_that_the_program_played_has_a_chart_of_each_blow():
    gm = GM(boxers(), decides="program", rolls="program", paused=True).do("proceed", rounds=200)
    review = reviewed(gm)
    assert review.decisions == ()
    assert {each.round for each in review.chart} == set(range(gm.view.round + 1))
    won = float(gm.view.winner == "red")
    assert figures(review.account) == pytest.approx([0.5, 0, won - 0.5, 0, won], abs=1e-7)


def test_a_blunder_that_the_quick_look_misses_still_gets_a_close_one(monkeypatch):
    written, advise, looks = encounter.read("flare-duel"), Adviser.advise, []
    for each in written["fighters"]:
        each |= {"health": 8, "maneuvers": ["strike", "flee"]}

    def blurred_at_first(*given, **more):
        looks.append(advice := advise(*given, **more))
        level = tuple(structs.replace(each, behind=0.005, behind_margin=0.2) for each in advice.options)
        return advice if looks[1:] else structs.replace(advice, options=level)

    monkeypatch.setattr(Adviser, "advise", blurred_at_first)
    review = reviewed(GM(written, rolls="program").say("flee"), method="sampled", budget=300)
    assert review.decisions[0].grade == "blunder"
    assert '<p class="muted">What does Aldric declare?</p>' in html(review)


@pytest.mark.slow
def test_a_sampled_review_finds_the_blunder_that_the_solver_does():
    written = encounter.read("flare-duel")
    for each in written["fighters"]:
        each |= {"health": 8, "maneuvers": ["strike", "great-blow", "flee"]}
    gm = GM(written, rolls="program").say("flee")
    exact, sampled = reviewed(gm), reviewed(gm, method="sampled", budget=500)
    assert sampled.decisions[0].grade == exact.decisions[0].grade == "blunder"
    assert "leads flee by" in exact.decisions[0].why
    for found, known in (
        (sampled.decisions[0].cost, exact.decisions[0].cost),
        (sampled.account.decisions, exact.account.decisions),
    ):
        assert found.value == pytest.approx(known.value, abs=1.5 * found.margin)


@pytest.mark.parametrize(
    ("cost", "margin", "suspects", "expected"),
    [
        (0.30, 0.31, 1, "unclear"),
        (0.30, 0.01, 0, "unclear"),
        (0.04, 0.03, 1, "inaccuracy"),
        # Among twelve, a one-sided 2.5% needs 2.87 standard errors, which is 1.46 margins.
        (0.04, 0.03, 12, "unclear"),
        (0.12, 0.03, 1, "mistake"),
        (0.14, 0.03, 1, "blunder"),
        (0.01, 0.001, 1, "good"),
        (0.01, 0.2, 0, "unclear"),
    ],
)
def test_a_slip_is_graded_by_the_least_that_it_can_have_cost(cost, margin, suspects, expected):
    assert grade(Estimate(cost, margin, "sampled"), suspects) == expected


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_is_retraced_whole_and_can_be_cut_at_any_place(game):
    gm, random, made = GM(adventure(game), rolls="program"), Random(1), []
    for turn in range(10):
        if turn == 5 and not gm.view.outcome:
            gm.do("note", text="Thunder.")
        if not gm.view.outcome:
            if sum(not each.reason for each in getattr(gm.view.question, "options", ())) > 2:
                made.append(gm.view.question.who)
            gm.carry_on(random if turn % 3 == 0 else None)
    archive = gm.live.archive()
    stages = story_of(archive).stages
    found = [each.chosen.question.who for each in stages if each.chosen and each.chosen.by_person]
    remaining = iter(found)
    assert all(who in remaining for who in made)
    assert not any(each.edit for each in stages)
    assert stages[-1].moment == gm.live.standing().runner.moment()
    for stage in random.sample(stages, 2):
        check_save(cut := cut_at(archive, stage.place))
        assert cut.acts[-1].position.state == stage.moment.state


@pytest.mark.parametrize("name", ["fisticuffs-1a", "flare-1", "storyteller-2", "trollslayers-3map"])
def test_an_old_save_is_retraced_to_where_it_stands(name):
    live = gm_of(name).live
    stages = story_of(live.archive()).stages
    assert stages[-1].moment == live.standing().runner.moment()
    assert any(each.chosen and each.chosen.by_person for each in stages)


def test_a_copy_opens_at_the_decision_and_leaves_the_fight_untouched():
    gm = first_to_punch()
    asked = gm.view.question
    gm.say("haymaker", 6)
    before, (decision,) = gm.live.path.read_bytes(), reviewed(gm).decisions
    copy = gm.library.copy(gm.live.id, decision.place)
    assert (copy.view().question, copy.view().title, copy.view().redo) == (asked, "Bout (copy)", None)
    assert [each.id for each in gm.library.saves()] == [gm.live.id]
    gm.live, gm.view, original = copy, copy.view(), gm.live
    gm.say("jab")
    assert len(gm.library.saves()) == 2
    assert original.path.read_bytes() == before


def test_a_copy_from_within_an_act_plays_on_as_the_fight_did():
    gm = GM(boxers(), decides="program", rolls="program", paused=True).do("proceed", rounds=200)
    log, end, chart = gm.log, substance(gm.view)["fighters"], reviewed(gm).chart
    gm.live = gm.library.copy(gm.live.id, chart[len(chart) // 2].place)
    assert gm.reopen().view.paused
    assert 0 < len(gm.log) < len(log)
    gm.do("proceed", rounds=200)
    assert (gm.log, substance(gm.view)["fighters"]) == (log, end)


def test_a_place_that_is_gone_is_refused():
    gm = first_to_punch().say("jab")
    for place in (Place(99), Place(1, 99)):
        with pytest.raises(BadInput, match="no such moment"):
            gm.library.copy(gm.live.id, place)
    with pytest.raises(Stale):
        gm.library.copy(gm.do("undo").live.id, Place(1), undos=0)


def test_the_page_stands_alone_and_keeps_names_as_text():
    name = "<img src=x onerror=alert(1)>"
    gm = first_to_punch(FRAIL[0] | {"name": name, "side": '"><b>'}, FRAIL[1]).say("haymaker", 1)
    page = html(reviewed(gm))
    assert "&lt;img src=x" in page
    assert not any(each in page for each in ("<img", '"><b>"', "<script", "<form", "http", "url("))


def command(*words):
    return CliRunner().invoke(application(["review"]), ["review", *map(str, words)])


def test_the_command_reviews_a_save_or_an_export(tmp_path):
    gm = first_to_punch().say("jab", 1).until(lambda view: view.outcome)
    result = command(gm.live.id, "--out", tmp_path / "review.html")
    assert "1 decision, with no clear slip" in result.stdout
    assert "+50.0" in (tmp_path / "review.html").read_text(encoding="utf-8")
    (file := tmp_path / "bout.json").write_bytes(export.as_json(gm.live))
    assert json.loads(command(file, "--json").stdout)["account"]["luck"]["value"] == pytest.approx(0.5)
    assert len(gm.library.saves()) == 1
    assert "already reads" in command(file, "--out", file).stderr
    assert "this is an encounter" in command("flare-duel").stderr


def test_advice_that_was_interrupted_stops_the_review(monkeypatch):
    advise = Adviser.advise
    monkeypatch.setattr(
        Adviser, "advise", lambda *given, **more: structs.replace(advise(*given, **more), interrupted=True)
    )
    with pytest.raises(KeyboardInterrupt):
        reviewed(first_to_punch().say("jab"))


def test_an_interrupt_keeps_what_there_is(tmp_path, monkeypatch):
    def interrupted(*given, **options):
        raise KeyboardInterrupt

    gm = first_to_punch().say("jab", 1)
    monkeypatch.setattr("bladework.analysis.advice.Adviser.advise", interrupted)
    result = command(gm.live.id, "--json", "--out", tmp_path / "review.html")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["partial"], found["account"]) == (130, True, None)
    assert found["chart"][0]["chance"]["value"] == pytest.approx(0.5)
    assert "stopped early" in (tmp_path / "review.html").read_text(encoding="utf-8")
