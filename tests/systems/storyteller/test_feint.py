import pytest

from bladework.analysis.advice import advise
from bladework.engine.questions import ChoiceQuestion
from tests.systems.storyteller.scenes import at_the_table, initiative, miss, option_odds, roll, rolls, scene


@pytest.mark.parametrize(("insight", "left"), [(1, 2), (2, 6), (3, 6)])
def test_dice_put_up_against_a_feint_are_lost_only_if_it_wins(insight, left):
    played = scene({"tactics": ["feint"]})
    played.play(
        initiative(3, 1) + roll(2, 5) + roll(insight, 5) + miss(left), defense=["parry"], defense_dice=["4"]
    )
    assert rolls(played, "attack") == [("Ann", 5, 6), ("Bo", left, 6)]


def test_a_dodge_that_sees_through_a_feint_does_not_shrink_the_pool():
    played = scene({"tactics": ["feint"]})
    played.play(initiative(3, 1) + roll(0, 5) + roll(1, 5) + miss(), defense=["dodge"], defense_dice=["4"])
    assert rolls(played, "attack")[1] == ("Bo", 6, 6)


def test_a_feint_uses_an_attack_and_its_pool_limits_the_round():
    played = scene({"tactics": ["multiple-strikes"], "manipulation": 1})
    played.play(
        initiative(3, None) + roll(0, 1) + roll(0, 5) + miss(3), attack=["feint", "strike"], attack_dice=["1"]
    )
    assert rolls(played, "attack")[1] == ("Ann", 3, 6)


@pytest.mark.parametrize("blademaster", [False, True])
def test_until_the_dice_fall_a_foe_sees_and_is_asked_just_what_a_strike_brings(blademaster):
    def seen(maneuver, dice):
        played = scene({"tactics": [maneuver], "blademaster": blademaster}, {"tactics": ["parry"]})
        played.play(initiative(3, 1) + dice)
        public = [entry.public for entry in played.table.log]
        before = next(at for at, line in enumerate(public) if line.startswith("Ann's attack"))
        return public[:before], [
            each for each in played.questions if isinstance(each, ChoiceQuestion) and each.who
        ]

    assert seen("feint", roll(0, 5) + roll(0, 5)) == seen("strike", miss() + roll(0, 3))


def test_a_foe_believes_in_the_situation_that_a_strike_would_make():
    feint, strike = (scene({"tactics": [name]}).play(initiative(3, 1)) for name in ("feint", "strike"))
    system = feint.fight.system
    assert not system.disguise(feint.table, feint["Ann"])
    assert system.disguise(feint.table, feint["Bo"])
    assert feint.table.situation() == strike.table.situation()


def test_a_parry_made_before_the_feint_does_not_give_its_smaller_pool_away():
    def after_parrying(maneuver):
        played = scene({"tactics": [maneuver]})
        return played.play(initiative(1, 3) + miss() + roll(0, 2), defense=["parry"], defense_dice=["2"])

    feint, strike = after_parrying("feint"), after_parrying("strike")
    assert feint.fight.system.disguise(feint.table, feint["Bo"])
    assert feint.table.situation() == strike.table.situation()


def what_bo_can_learn(maneuver, answers):
    """The players' view at every question, the odds at each of Bo's, and the advice at his last."""
    few = ["strike", "multiple-strikes", "parry"]
    gm, seen = at_the_table({"manipulation": 1}, {"maneuvers": few}, (4, 3)), []
    for answer in answers:
        seen.append(gm.players)
        if gm.asked[0] == "Bo" and "declares a strike at Bo" in gm.players:
            seen.append(option_odds(gm))
        gm.say(maneuver if answer is ... else answer)
    assert gm.asked == ("Bo", "attack-dice")
    standing = gm.live.standing()
    advice = advise(standing.fight, "Bo", moment=standing.runner.moment(), budget=3_000)
    return seen, gm.players, option_odds(gm), advice


def test_a_feint_that_is_dropped_leaves_no_trace_in_a_foes_odds_advice_or_view():
    # Bo plans two strikes and meets Ann's attack. She drops it and parries, and he picks his dice.
    answers = ["multiple-strikes", "strike", "strike", ..., "parry", "1", "0", "parry", "2"]
    feint, strike = (what_bo_can_learn(name, answers) for name in ("feint", "strike"))
    assert feint == strike
    assert sum(isinstance(each, dict) for each in feint[0]) == 2


def dropped(maneuver, manipulation=1):
    played = scene({"tactics": [maneuver, "parry"], "manipulation": manipulation})
    return played.play(initiative(3, 1), attack_dice=["0"])


@pytest.mark.parametrize("manipulation", [1, 3, 5])
def test_a_foe_believes_that_a_dropped_feint_was_a_strike(manipulation):
    feint, strike = dropped("feint", manipulation), dropped("strike", manipulation)
    feint.fight.system.disguise(feint.table, feint["Bo"])
    assert feint.table.situation() == strike.table.situation()


def test_a_dropped_feint_still_limits_the_round():
    assert rolls(dropped("feint").play(miss() + roll(0, 4)), "parry") == [("Ann", 4, 6)]


def test_players_are_not_told_that_a_feints_dice_ran_out():
    played = scene({"tactics": ["feint"], "manipulation": 1})
    played.play(initiative(1, 3) + miss() + roll(0, 4), defense=["parry"], defense_dice=["4"])
    lines = [(each.text, each.public) for each in played.table.log]
    assert ("Ann's feint comes to nothing: no dice left.", "Ann's strike comes to nothing.") in lines


@pytest.mark.parametrize("manipulation", [1, 5])
def test_the_dice_of_a_parry_made_before_a_feint_are_priced_as_they_were_given(manipulation):
    def odds(maneuver):
        gm = at_the_table({"manipulation": manipulation}, None, (1, 3)).say(maneuver, "strike", "parry", "2")
        assert gm.asked == ("Bo", "attack-dice")
        return option_odds(gm)

    assert odds("feint") == odds("strike")
