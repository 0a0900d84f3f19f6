"""Which change helps a fighter most."""

import json
import shlex
from itertools import pairwise
from threading import Event

import numpy as np
import pytest
from typer.testing import CliRunner

import bladework
from bladework import encounter
from bladework.analysis.improve import improve
from bladework.analysis.improve.applying import applied
from bladework.analysis.improve.changes import Change, changes_of
from bladework.analysis.improve.racing import Race
from bladework.analysis.improve.subject import Subject
from bladework.cli import application
from bladework.engine import BadInput

# One attack each, at 61%, and any hit fells.
SUDDEN_DEATH = ["*.health=1", "*.weapons.1.rank=4"]


def wins(ours, theirs):
    """Each goes first 45% of the time, and both fall if tied blows both land."""
    return (0.45 * ours + 0.55 * ours * (1 - theirs)) / (1 - (1 - ours) * (1 - theirs))


def by_words(found):
    return {each.words: each for each in found.changes}


def offered(system, **keys):
    fighters = [{"name": "Ann", "side": "red", **keys}, {"name": "Bo", "side": "blue"}]
    changes, left_out = changes_of(Subject({"system": system, "fighters": fighters}, "Ann"))
    return {each.words: each for each in changes}, {each.words: each.reason for each in left_out}


def sheet(change):
    return change.fight.entrants[0].sheet


@pytest.fixture(scope="module")
def solved():
    return improve(encounter.read("flare-duel"), "aldric", sets=SUDDEN_DEATH, jobs=1)


def test_a_solved_duel_gives_each_gain_exactly(solved):
    found, now = by_words(solved), wins(0.61, 0.61)
    assert (solved.method, solved.ranked_by, solved.wins) == ("exact", "wins", pytest.approx(now))
    assert found["broadsword rank 5"].gain == pytest.approx(wins(0.65, 0.61) - now)
    assert found["dexterity 16"].gain == pytest.approx(wins(0.62, 0.60) - now)
    assert found["defense rank 1"].gain == pytest.approx(wins(0.61, 0.59) - now)
    assert found["battle axe"].gain == pytest.approx(wins(0.66, 0.61) - now)
    assert [each.gain for each in solved.changes] == sorted(
        (each.gain for each in found.values()), reverse=True
    )


def test_changes_that_alter_nothing_or_come_to_the_same_are_marked(solved):
    found = by_words(solved)
    assert (found["luck 13"].alters_nothing, found["luck 13"].gain, found["luck 13"].margin) == (True, 0, 0)
    assert not found["dexterity 16"].alters_nothing
    assert found["partial plate armor"].same_as == "chain armor"


def test_a_race_agrees_with_the_solved_gains(solved, monkeypatch):
    monkeypatch.setattr("bladework.analysis.improve.run.Solving.run", lambda _: (None, 0))
    raced = improve(encounter.read("flare-duel"), "Aldric", sets=SUDDEN_DEATH, jobs=1, budget=40_000)
    truth = by_words(solved)
    missed = [each for each in raced.changes if abs(each.gain - truth[each.words].gain) > each.margin + 1e-9]
    assert raced.method == "sampled"
    assert len(missed) <= 2
    assert raced.changes[0].words == solved.changes[0].words
    assert by_words(raced)["luck 13"].alters_nothing


def test_changes_that_show_the_same_gain_are_ranked_by_the_health_that_they_save():
    sets = ["*.health=20", "*.count=2"]
    found = improve(encounter.read("flare-duel"), "Aldric 1", sets=sets, jobs=1, budget=12_000)
    level = [each for each in found.changes if each.level and not each.alters_nothing]
    tied = [(one, other) for one, other in pairwise(level) if abs(one.gain - other.gain) < 1e-12]
    assert (found.ranked_by, len(tied) > 3) == ("wins", True)
    assert all(one.health_saved >= other.health_saved - 1e-9 for one, other in tied)


def test_a_side_that_is_sure_to_win_is_ranked_by_health():
    # Brenna strikes once if she is quicker or level, and again each time that Aldric misses.
    sets = [*SUDDEN_DEATH, "Aldric.health=300"]
    found = improve(encounter.read("flare-duel"), "Aldric", sets=sets, jobs=1)
    blows, leather = 0.55 + 0.39 / 0.61, by_words(found)["leather armor"]
    assert found.ranked_by == "health"
    assert found.health_lost == pytest.approx(blows * 3.24)
    assert leather.health_saved == pytest.approx(blows * 0.52)
    assert by_words(found)["health 301"].health_saved == pytest.approx(blows * 3.24 / 301)
    assert found.changes[0].words == "improved plate armor"


def test_the_leader_of_equal_changes_is_not_flattered():
    fight, random, leads = encounter.load("flare-duel"), np.random.default_rng(1), []
    for _ in range(100):
        race = Race(fight, "red", [Change("point", "", {}, "", fight, (), 1)] * 10, "wins", 0)
        for runner in (race.base, *race.runners):
            runner.scores = np.tile(random.random((100, 1)) < 0.5, 5).astype(float)
        leads.append(max(each.wins for each in race.worths().values()))
    # The best of ten would be 1.54 standard errors of 5 points too high.
    assert np.mean(leads) == pytest.approx(0, abs=0.025)


@pytest.mark.parametrize("game", encounter.game_names())
def test_every_change_is_a_set_that_works_and_can_be_written_in(game):
    if f"{game}-adventure" not in encounter.examples():
        pytest.skip("it has no adventure")
    written = encounter.read(f"{game}-adventure")
    for place in (0, -1):
        own = written["fighters"][place]
        subject = Subject(written, own.get("name") or own["creature"])
        changes, _ = changes_of(subject)
        assert any(each.kind == "point" for each in changes)
        for change in changes[::4]:
            fighters = list(written["fighters"])
            fighters[place] = applied(subject, own, change.set)
            by_set = encounter.build(written, [change.set]).entrants
            assert by_set == encounter.build({**written, "fighters": fighters}).entrants, change.set


def test_written_totals_keep_what_they_have_over_the_rules():
    axe = {"name": "hand axe", "rank": 3, "strike_chance": 77, "damage": "1d10+3"}
    changes, _ = offered("flare", defense=25, protection=6, armor="leather", weapons=[axe])
    # The rules give the axe 40 + 12 + 15 and 1d10+1, so it is 10 and 2 ahead.
    sword = sheet(changes["broadsword"]).weapons[0]
    assert (sword.rank, sword.strike_chance, str(sword.damage)) == (3, 55 + 12 + 15 + 10, "1d10+6")
    quicker = sheet(changes["dexterity 16"])
    assert (quicker.defense, quicker.weapons[0].strike_chance) == (26, 78)
    assert sheet(changes["chain armor"]).protection == 6 + 2
    assert sheet(offered("flare", protection=3)[0]["chain armor"]).protection == 6


@pytest.mark.parametrize(
    ("game", "keys", "words", "totals"),
    [
        ("storyteller", {"soak": 5, "armor": "leather"}, "chain armor", "soak=7"),
        ("dinky-dragons", {"attack_rank": 9, "weapons": ["knife"]}, "mace", "attack_rank=11"),
        ("dinky-dragons", {"defense_rank": 6}, "wood shield", "defense_rank=8"),
        ("trollslayers", {"to_hit": 4, "dexterity": 12}, "dexterity 13", "to_hit=5"),
        ("action-points", {"wa": 6, "weapons": ["mace"]}, "sword", "wa=7"),
    ],
)
def test_each_games_totals_follow_a_change(game, keys, words, totals):
    assert totals in offered(game, **keys)[0][words].set


def test_a_new_weapon_keeps_the_talent_and_the_routine_but_not_the_magic():
    club = {"name": "club", "type": "fire"}
    keys = {"strength": 14, "dexterity": 12, "shield": "small", "talents": {"club": 2}, "routine": ["club"]}
    changes, _ = offered("trollslayers", weapons=[club], **keys)
    axe, great = changes["hand axe"], changes["greatsword, no shield"]
    assert (sheet(axe).weapons[0].talent, sheet(axe).weapons[0].traits.type) == (2, "")
    assert axe.fight.entrants[0].routine == ("hand axe",)
    assert axe.supposes == ("without the club's type", "hand axe talent 2")
    assert sheet(great).shield is None


def test_what_a_fighter_cannot_have_is_not_ranked():
    changes, left_out = offered("flare", weapons=["dagger"])
    assert left_out["mace"] == "the mace needs strength 16 and dexterity 9"
    assert {"mace", "bite", "martial arts"}.isdisjoint(changes)
    assert {each.kind for each in offered("flare", weapons=["bite"])[0].values()} == {"point"}
    dots, _ = offered("storyteller", strength=5, stamina=7)
    assert ("strength 6" in dots, "stamina 8" in dots) == (False, True)


def test_a_set_may_give_several_keys_at_once():
    fight = encounter.load("flare-duel", ["Aldric={health=9, weapons={1={rank=2}}}", "Brenna={count=2}"])
    aldric = fight.entrants[0].sheet
    assert (aldric.health, aldric.weapons[0].rank, len(fight.entrants)) == (9, 2, 3)
    with pytest.raises(BadInput, match=r"NAME\.FIELD"):
        encounter.load("flare-duel", ["Aldric=9"])


def test_the_budget_bounds_the_work_and_a_stop_keeps_what_there_is():
    written, sets, stop = encounter.read("flare-duel"), [*SUDDEN_DEATH, "Brenna.count=2"], Event()
    with pytest.raises(bladework.TooMuchWork, match="budget is too small"):
        improve(written, "Aldric", sets=sets, jobs=1, budget=100)

    def progress(done, _):
        if done > 3_000:
            stop.set()

    found = improve(written, "Aldric", sets=sets, jobs=1, progress=progress, stop=stop)
    assert found.interrupted
    assert found.changes
    assert found.fights < 1_000


def test_the_command():
    def run(line):
        return CliRunner().invoke(application(["improve", "odds"]), shlex.split(line))

    line = "improve flare-duel Aldric --jobs 1 --set *.health=1 --set *.weapons.1.rank=4"
    first = json.loads(run(f"{line} --json").stdout)["changes"][0]
    assert (first["set"], first["margin"]) == ("Aldric.armor=improved plate", 0)
    assert "No difference: strength 16, luck 13" in run(line).stdout
    assert "Did you mean 'Aldric'" in run("improve flare-duel Aldrik").stderr
    with pytest.raises(BadInput, match=r"bladework\.read"):
        bladework.improve(encounter.load("flare-duel"), "Aldric")
