import pytest

from bladework.engine import BadInput
from bladework.journal import runner
from bladework.journal.actions import Choose
from bladework.journal.errors import Stale
from tests.journal.playing import GM, boxers, substance, turn_of


def test_people_run_the_first_side_and_the_rest_run_themselves():
    gm = GM(boxers("Ash/red", "Birch/blue", "Cedar/blue"))
    hands = [(card.decides, card.rolls) for card in gm.view.fighters]
    assert hands == [("person", "person"), ("program", "program"), ("program", "program")]
    asked = set()
    while not gm.view.outcome:
        asked.add(gm.asked[0])
        gm.carry_on()
    assert asked == {"Ash"}


def test_a_punch_with_typed_dice_skips_the_only_target():
    gm = turn_of("Ash").say("Haymaker")
    assert gm.asked == ("Ash", "attack")
    assert gm.say(3, 4).card("Birch").health == 8 - (4 + 2)


def test_a_turn_with_one_legal_maneuver_still_offers_something_else():
    gm = turn_of("Ash", {"name": "Ash", "side": "red", "maneuvers": ["jab"]}, "Birch/blue")
    reasons = {option.key: option.reason for option in gm.view.question.options}
    assert reasons == {"jab": None, "haymaker": "not among Ash's maneuvers", "something-else": None}
    assert (
        "Ash does something else: casts a spell"
        in gm.do("choose", option="something else", note="casts\na spell").log
    )


def test_last_rounds_answers_are_the_defaults():
    gm = turn_of("Ash", "Ash/red", "Birch/blue", "Cedar/blue")
    assert gm.view.question.default == "jab"
    gm.say("haymaker", "cedar", 6)
    while gm.asked[0] != "Ash":
        gm.say("something-else")
    assert gm.reopen().view.question.default == "haymaker"
    assert gm.say("jab").view.question.default == "Cedar"


def test_a_roll_takes_a_total_and_named_modifiers():
    gm = turn_of("Ash").say("jab").do("roll", faces=[5], modifiers={"high ground": 2})
    assert gm.view.log.entries[-1].sums[0].parts == (("skill", 3), ("high ground", 2))
    assert gm.do("roll", total=3).card("Birch").health == 5


def test_a_roll_or_a_choice_can_be_handed_to_the_program():
    gm = turn_of("Ash", {"name": "Ash", "side": "red", "skill": 6}, "Birch/blue").do("choose").do("roll")
    assert gm.asked == ("Ash", "damage")
    assert gm.view.question.sums[0].parts == (("haymaker", 2),)


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("roll", {"faces": "7"}, "cannot show 7"),
        ("roll", {"faces": [0]}, "cannot show 0"),
        ("roll", {"faces": "1 9"}, "damage: .* cannot show 9"),
        ("roll", {"faces": "three"}, "whole numbers"),
        ("roll", {"total": 7}, "cannot come to 7"),
        ("roll", {"faces": [1], "total": 1}, "not both"),
        ("choose", {"option": "jab"}, "waiting for a roll"),
        ("proceed", {}, "no pause"),
        ("redo", {}, "nothing to redo"),
        ("health", {"fighter": 2, "to": 1}, "no fighter 2"),
        ("health", {"fighter": "Ash", "to": 9}, "to 8"),
        ("health", {"fighter": "Ash"}, "either"),
        ("move", {"fighter": "Ash", "position": 5}, "does not use positions"),
        ("condition", {"fighter": "Ash", "name": "asleep", "on": False}, "unknown condition"),
        ("add", {"fighter": {"name": "Elm", "side": "blue", "skil": 2}}, "Did you mean 'skill'"),
        ("add", {"fighter": {"name": "Elm", "side": "blue", "count": 499}}, "limit of 500"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(kind, fields, message):
    gm = turn_of("Ash").say("jab")
    before = gm.live.path.read_bytes()
    with pytest.raises(BadInput, match=message):
        gm.do(kind, **fields)
    assert gm.live.path.read_bytes() == before


def test_a_double_click_answers_once():
    gm = turn_of("Ash")
    version = gm.view.version
    gm.say("something-else")
    with pytest.raises(Stale):
        gm.live.act(version, Choose("something-else"))
    assert gm.live.view() == gm.view


def test_an_undo_does_not_bring_an_old_version_back():
    gm = turn_of("Ash")
    version = gm.view.version
    gm.say("jab").do("undo")
    with pytest.raises(Stale):
        gm.live.act(version, Choose("jab"))


def test_undo_and_redo_pass_through_every_view_and_the_dice_fall_as_before():
    gm = GM(boxers("Ash/red", "Birch/blue", "Cedar/green"))
    views = [substance(gm.view)]
    while not gm.view.outcome:
        views.append(substance(gm.carry_on().view))
    assert [substance(gm.do("undo").view) for _ in views[1:]] == views[-2::-1]
    assert gm.view.undo is None
    assert [substance(gm.do("redo").view) for _ in views[1:]] == views[1:]
    for _ in views[1:]:
        gm.do("undo")
    assert [substance(gm.carry_on().view) for _ in views[1:]] == views[1:]


def test_a_new_answer_ends_what_could_be_redone():
    gm = turn_of("Ash").say("jab", 6).do("undo").do("undo")
    assert gm.view.redo == "Ash's maneuver: jab."
    assert gm.say("haymaker").reopen().view.redo is None


def test_the_log_can_be_followed_from_where_it_had_settled():
    gm = GM(boxers())
    followed = list(gm.view.log.entries)
    while not gm.view.outcome:
        since = gm.view.log.settled
        log = gm.carry_on().live.view(since).log
        followed[log.start :] = log.entries
        assert log.start == since
    assert followed == gm.live.whole_log()


def test_a_fight_with_no_people_in_it_pauses_each_round():
    tough = [{"name": name, "side": name, "health": 10_000} for name in "ab"]
    gm = GM(boxers(*tough, rules={"round_limit": 10_000}), decides="program", rolls="program")
    assert (gm.view.paused, gm.view.question, gm.view.round) == (True, None, 1)
    assert gm.do("proceed").view.round == 2
    # A round is three steps: the draw and two punches.
    assert gm.do("proceed", rounds=10_000).view.round == 2 + runner.MOST_STEPS // 3


def test_best_tactics_are_played_by_advice():
    """One punch that lands fells Ash, so a haymaker would only leave Birch open."""
    ash = {"name": "Ash", "side": "red", "health": 1, "skill": 1}
    gm = GM(boxers(ash, {"name": "Birch", "side": "blue", "tactics": "best", "health": 5}))
    gm.until(lambda view: view.outcome)
    assert any(line.startswith("Birch's attack") for line in gm.log)
    assert "Birch is winded." not in gm.log


def test_house_ruled_equipment_is_noted_once():
    gm = GM(boxers(rules={"gloves": {"light": {"damage": "1d2"}}}), paused=True)
    gm.do("health", fighter="Ash", to=7).do("proceed").do("add", copy="Birch").carry_on()
    noted = [line.split("'s")[0] for line in gm.log if line.startswith("House rule")]
    assert noted == ["House rule for Ash", "House rule for Birch", "House rule for Birch 2"]
