"""Advice where nothing can be solved, checked where something can."""

from itertools import islice

import pytest

from bladework.analysis.advice import Adviser, advise
from bladework.analysis.forecast import forecast
from bladework.analysis.sampling.lookahead import Lookahead
from bladework.analysis.tactics import opening
from bladework.encounter import build, load
from bladework.report.estimate import Estimate


def first_question(fight):
    return Lookahead(fight, 0).next_choice(opening(fight), 100)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["flare", "dinky-dragons", "trollslayers", "action-points"])
def test_every_gap_and_cost_agrees_with_the_solver(game):
    fight = load(f"{game}-duel", ["Aldric.tactics=default", "Brenna.tactics=plain"])
    asked = first_question(fight)
    options = advise(fight, 0, moment=asked.moment, method="sampled", budget=12_000).options
    best = min(options, key=lambda each: each.behind)
    solved = {each.key: forecast(fight, start=asked.answered(each.key)) for each in (best, *options[:4])}
    for each in options[:4]:
        gap = solved[best.key].wins["red"] - solved[each.key].wins["red"]
        assert each.behind == pytest.approx(gap, abs=1.2 * each.behind_margin)
        assert each.win == pytest.approx(solved[each.key].wins["red"], abs=1.2 * each.margin)
        lost = solved[each.key].health_lost["Aldric"]
        assert each.health_lost == pytest.approx(lost, abs=0.1 * fight.system.health(fight.entrants[0].sheet))


def test_a_solved_option_says_what_it_costs():
    fight = load("flare-duel", ['Aldric.maneuvers=["strike"]'])
    (only,) = advise(fight, "Aldric").options
    assert only.health_lost == pytest.approx(forecast(fight).health_lost["Aldric"], abs=1)


def flare(*fighters):
    return build({"system": "flare", "fighters": list(fighters)})


def swordsman(name, side, **keys):
    return {"name": name, "side": side, "weapons": [{"name": "broadsword", "rank": 5}], **keys}


@pytest.mark.parametrize("rats", [1, 2])
def test_a_sure_win_is_ranked_by_what_it_costs(rats):
    """Every round that he wastes is another round of their blows."""
    hero = swordsman("Hero", "red", health=400, maneuvers=["strike", "overwhelm", "pushback"])
    foes = swordsman("Rat", "blue", health=3, count=rats, tactics="plain")
    advice = advise(flare(hero, foes), "Hero", budget=10_000, method="sampled" if rats > 1 else None)
    first, last = advice.options[0], [each for each in advice.options if each.by_cost][-1]
    assert advice.by_cost
    assert (first.maneuver, first.level, last.level) == ("strike", True, False)
    assert first.health_lost < last.health_lost
    assert "ranked by what they cost" in advice.why


def test_an_option_outside_the_ranking_by_cost_is_not_level_if_it_clearly_costs_more(monkeypatch):
    def without_overwhelm(found):
        return [each.key for each in found if each.key != "overwhelm"]

    monkeypatch.setattr("bladework.analysis.sampled_advice._about_equal", without_overwhelm)
    hero = swordsman("Hero", "red", health=400, maneuvers=["strike", "overwhelm", "pushback"])
    foes = swordsman("Rat", "blue", health=3, count=2, tactics="plain")
    *_, last = advise(flare(hero, foes), "Hero", budget=10_000).options
    assert (last.maneuver, last.by_cost, last.level) == ("overwhelm", False, False)
    assert last.behind <= last.behind_margin


def test_the_line_on_why_names_a_change_of_weapon():
    """A bow is no defence against the two who are on her."""
    archer = {"name": "Ann", "side": "red", "weapons": ["short bow", "dagger"], "melee": 4, "archery": 1}
    thugs = {
        "name": "Thug",
        "side": "blue",
        "count": 2,
        "weapons": ["dagger"],
        "melee": 0,
        "tactics": "plain",
    }
    archer["maneuvers"] = ["shot", "strike", "parry"]
    advice = advise(build({"system": "storyteller", "fighters": [archer, thugs]}), "Ann", budget=12_000)
    assert advice.options[0].maneuver == "rearm"
    assert "Ann takes up the dagger" in advice.why


def melee():
    return load("flare-duel", ["*.count=2", "*.health=15"])


def test_a_seed_fixes_the_answer_on_any_number_of_cores():
    one, two = (advise(melee(), 0, budget=14_000, seed=3, jobs=jobs) for jobs in (1, 2))
    assert one == two
    assert one != advise(melee(), 0, budget=14_000, seed=4)


def test_advice_sharpens_for_as_long_as_it_is_asked_to():
    first, *_, last = islice(Adviser(melee()).sharpening(0), 3)
    assert last.options[1].behind_margin < 0.8 * first.options[1].behind_margin
    assert last.options[0].margin < 0.8 * first.options[0].margin


def test_an_interrupt_keeps_what_there_is():
    def interrupt(done, total):
        raise KeyboardInterrupt

    advice = advise(melee(), 0, budget=20_000, progress=interrupt)
    assert advice.interrupted
    assert all(each.fights > 20 for each in advice.options)


def test_the_outlook_of_a_mirror_match_is_even():
    outlook = Adviser(melee()).outlook()
    assert outlook.margin < 0.08
    assert outlook.wins == pytest.approx({"red": 0.5, "blue": 0.5}, abs=outlook.margin + 0.01)


@pytest.mark.parametrize(("value", "shown"), [(0, "<23%"), (0.0002, "<24%"), (0.9998, ">76%")])
def test_a_sample_is_never_printed_as_surer_than_its_margin(value, shown):
    assert Estimate(value, 0.23, "sampled", 13).percent() == shown
