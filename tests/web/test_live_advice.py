"""Advice that sharpens at the table, and the headline that goes with it."""

import re

import pytest
from msgspec import structs

from bladework.analysis.advice import Advice, Adviser
from bladework.analysis.ranking import Ranked
from bladework.journal.advising import analysing
from bladework.journal.advising.practising import Practising
from tests.journal.playing import boxers
from tests.web.serving import act, started

JAB = Ranked("jab", 0.62, 0.08, True, usual=True, fights=99, behind=0.012, behind_margin=0.004)
HAYMAKER = Ranked("haymaker", 0.632, 0.08, True, fights=99)


def slot(response, name):
    found = re.search(rf'data-slot="{name}"[^>]*>(.*?)\n</(span|p|section)>', response.text, re.DOTALL)
    return found and " ".join(re.sub("<[^>]*>", " ", found[1]).split())


@pytest.fixture
def answers(monkeypatch):
    """What the adviser is to say, in turn. It takes each out as it says it."""
    waiting = []

    def sharpening(self, actor, moment, jobs, lessons):
        while waiting:
            yield waiting.pop(0)

    monkeypatch.setattr(Adviser, "sharpening", sharpening)
    monkeypatch.setattr(analysing, "_open", {})
    monkeypatch.setattr(Practising, "begin", lambda *_: None)
    return waiting


def sampled(*options):
    return Advice("sampled", options, "Because.", "So.")


def test_advice_sharpens_only_when_asked_and_not_after_the_answer(client, answers):
    answers += [sampled(structs.replace(JAB, margin=margin)) for margin in (0.08, 0.04, 0.02)]
    view = started(client)
    url = f"/api/fights/{view['id']}/advice?version=1"

    def ask(query=""):
        found = client.get(url + query).json()
        return found["revision"], found["advice"]["options"][0]["margin"], found["final"]

    assert [ask(), ask(), ask("&after=1"), ask("&after=1")] == [(1, 0.08, False)] * 2 + [(2, 0.04, False)] * 2
    act(client, view, "choose", option="jab")
    assert client.get(f"{url}&after=2").status_code == 409
    assert len(answers) == 1
    act(client, view | {"version": 2}, "undo")
    url = url.replace("version=1", "version=3")
    assert [ask("&after=2"), ask("&after=3"), ask("&after=4")] == [(3, 0.02, False), *[(4, 0.02, True)] * 2]


def test_the_page_has_gaps_a_headline_from_the_same_sample_and_few_words_for_a_screen_reader(client, answers):
    answers += [sampled(HAYMAKER, JAB)] * 2
    url = f"/fights/{started(client)['id']}/advice"
    first, second, last = (client.get(url, params={"after": after}) for after in range(3))
    assert slot(first, "win jab") == "≈62% −1.2 ±0.4"  # noqa: RUF001
    assert slot(first, "chart").startswith("≈62% to win for red Estimate ±8, after Jab")
    assert [bool(slot(each, "said jab")) for each in (first, second, last)] == [True, False, True]
    assert ["data-revision" in each.text for each in (first, second, last)] == [True, True, False]


def test_an_option_that_comes_to_the_same_shows_the_same_figure(client, answers):
    answers.append(sampled(structs.replace(HAYMAKER, same_as=("jab",))))
    page = client.get(f"/fights/{started(client)['id']}/advice")
    assert slot(page, "win jab") == slot(page, "win haymaker") == "≈63% ±8"


def test_options_that_win_equally_show_their_cost(client, answers):
    answers.append(sampled(structs.replace(JAB, by_cost=True, health_lost=3.14), HAYMAKER))
    assert slot(client.get(f"/fights/{started(client)['id']}/advice"), "win jab") == "≈62% 3.1 health"


def test_the_encounter_is_solved_ahead_of_its_first_question(client, monkeypatch):
    view = started(
        client, encounter=boxers({"name": "Ash", "side": "red", "health": 7}, "Birch/blue"), paused=True
    )
    assert client.post(f"/fights/{view['id']}/warm-up").status_code == 204
    monkeypatch.delattr("bladework.analysis.exact.duel.Duel.solve")
    act(client, view, "proceed")
    assert client.get(f"/api/fights/{view['id']}/advice").json()["advice"]["method"] == "exact"


def test_in_a_solved_duel_the_headline_supposes_the_best_play_throughout(client):
    fighters = [{"name": "Ash", "side": "red", "tactics": "plain"}, "Birch/blue"]
    view = started(client, encounter=boxers(*fighters))
    fight = f"/fights/{view['id']}"
    best = client.get(f"/api{fight}/advice").json()["advice"]["options"][0]
    assert client.get(f"/api{fight}/forecast").json()["wins"]["red"] < best["win"] - 0.05
    headline = f"{best['win']:.1%} to win for red Exact, with the best play by Ash"
    assert slot(client.get(f"{fight}/advice"), "chart").startswith(headline)
    act(client, view, "choose", option=best["maneuver"])
    assert slot(client.get(f"{fight}/forecast"), "chart").startswith(headline)
