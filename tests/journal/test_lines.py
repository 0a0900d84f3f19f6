"""A turn typed as one line, doing as last round, and standing orders."""

import re
import sys

import pytest

from benchmarks import steps
from benchmarks.steps import four_against_six
from bladework import encounter
from bladework.engine import BadInput, Topic
from bladework.journal.advising.retracing import story_of
from bladework.journal.saves import export
from tests.journal.playing import GM, substance
from tests.journal.test_terminal import play


def skirmish():
    """Tam is the first of the party to declare, and Pell the last."""
    return GM(encounter.read("flare-skirmish"), seed=3)


def declared(gm, name):
    return [line for line in gm.log if line.startswith(f"{name} declares")]


def until_asked(gm, topic):
    return gm.until(lambda view: getattr(view.question, "topic", None) == topic)


def test_a_whole_turn_is_one_act_and_its_dice_skip_the_initiative():
    gm = GM(encounter.read("flare-disarm"))
    before = gm.view
    gm.do("line", text="Baelic disarm snakeman 38 12")
    assert gm.card("Baelic").answered[-1] == "attack 38, then 12"
    assert substance(gm.do("undo").view) == substance(before)
    gm.do("redo").until(lambda view: view.round > 1 or len(view.fighters[1].holding) < 2)
    faces = [entry.faces for entry in gm.live.whole_log() if entry.text.startswith("Baelic's")]
    assert faces[faces.index((38,)) + 1] == (12,)
    assert gm.card("Snakeman").holding == ("war club",)


@pytest.mark.parametrize(
    "line", ["pell strike orc 2", "PEL str ORC-2", "Pell: strike on Orc 2", "pell orc 2"]
)
def test_a_turn_can_be_typed_before_it_comes(line):
    gm = skirmish().do("line", text=line)
    assert (gm.asked[0], gm.card("Pell").answered) == ("Tam", ("strike", "target Orc 2"))
    gm.reopen().until_roll("initiative")
    assert declared(gm, "Pell") == ["Pell declares a strike against Orc 2 (short sword)."]


def test_a_bare_name_asks_which():
    gm = skirmish().do("line", text="strike orc 38 7")
    assert (gm.asked, gm.card("Tam").answered) == (("Tam", "target"), ("attack 38, then 7",))


def test_the_number_of_a_copy_that_has_gone_is_not_taken_for_a_roll():
    gm = skirmish()
    for each in [card for card in gm.view.fighters if card.name.startswith("Orc")][1:]:
        gm.do("remove", fighter=each.id)
    for line in ("tam strike orc 2 7", "tam always orc 2"):
        with pytest.raises(BadInput, match="Name Orc 1, and"):
            gm.do("line", text=line)


def test_a_bad_line_changes_nothing_and_names_the_word():
    gm = skirmish()
    before = gm.live.path.read_bytes()
    for line, message in {
        "pel1 strike orc 2": "unknown fighter 'pel1'",
        "pell strke orc 2": "'strke'. Did you mean 'strike'",
        "pell strike orc 2 banana": "'banana' answers nothing",
        "pell strike orc 9": "there is no orc 9. Name Orc 1, Orc 2",
        "pell orc 9 38 7": "there is no orc 9",
        "pell always orc 9": "'orc' could be Orc 1",
        "pell strike tam": "'tam' is nobody",
        "pell strike orc 2 38 17": "cannot show 17",
        "pell strike orc 2 70 3": "`70 3` may be one percentile roll or two",
        "pell dis orc 2": "'dis' could be disarm or disengage",
        "pell shield bash orc 2": "Shield bash: ",
        "orc 2 strike tam": "the program runs Orc 2",
        "tam strike orc 1; pell fly": "'fly'",
        "38": "no roll is needed now",
        "pell auto": "Pell has no roll to make",
        " ; ": "the line is empty",
    }.items():
        with pytest.raises(BadInput, match=re.escape(message)):
            gm.do("line", text=line)
    assert gm.live.path.read_bytes() == before


def test_an_early_target_who_has_gone_is_asked_for_after_all():
    gm = skirmish().do("line", text="hadrec strike orc 2").do("health", fighter="Orc 2", to=-30)
    gm.do("line", text="tam strike orc 1")
    assert gm.asked == ("Hadrec", "target")
    assert "Hadrec's target Orc 2 is no longer possible" in gm.view.notice


def test_an_early_turn_can_be_replaced_or_taken_back():
    gm = skirmish().do("line", text="pell strike orc 2 38 7").do("line", text="pell ogre")
    assert gm.card("Pell").answered == ("strike", "target Ogre")
    assert gm.do("line", text="pell cancel").card("Pell").answered == ()


def test_a_square_is_a_move():
    gm = GM(encounter.read("trollslayers-door"), rolls="program")
    reach = gm.view.map.reach
    square = min(reach.squares, key=lambda name: (reach.squares[name] != 5, name))
    gm.do("line", text=f"{gm.asked[0]} {square.lower()}").until(lambda view: view.round == 2)
    assert next(each.square for each in gm.view.map.tokens if each.fighter == reach.who) == square


# As last round


@pytest.mark.parametrize("game", ["flare", "storyteller", "dinky-dragons", "trollslayers", "action-points"])
def test_in_the_first_round_repeat_takes_the_defaults(game):
    written = four_against_six(f"{game}-skirmish")
    gm = until_asked(GM(written), "maneuver").do("repeat", side="party")
    assert gm.asked[1] not in ("maneuver", "target")
    expected = until_asked(GM(written), "maneuver").until(lambda view: view.question == gm.view.question)
    assert gm.log == expected.log


def test_repeat_keeps_each_fighters_foe_and_asks_only_for_one_who_has_fallen():
    written = four_against_six("trollslayers-duel")
    for each in written["fighters"]:
        each["health"] = 500
    gm = GM(written, rolls="program")
    gm.do("line", text="; ".join(f"aldric {number} attack brenna {number}" for number in (1, 2, 3, 4)))
    assert gm.view.round == 2
    gm.do("remove", fighter="Brenna 3").do("repeat")
    assert gm.asked == ("Aldric 3", "target")
    assert gm.say("Brenna 6").view.round == 3
    foes = [[line[-2] for line in declared(gm, f"Aldric {number}")] for number in (1, 2, 3, 4)]
    assert foes == [["1", "1"], ["2", "2"], ["3", "6"], ["4", "4"]]


# Standing orders


def fencers():
    written = encounter.read("storyteller-duel")
    written["fighters"][1]["tactics"] = "plain"
    return GM(written, rolls="program")


def test_always_parry_with_three_dice():
    gm = fencers().do("line", text="aldric always parry with 3 dice; aldric never bind")
    assert [each.text for each in gm.reopen().card("Aldric").orders] == ["always parry with 3", "never bind"]
    assert "Standing order for Aldric: never bind." in gm.log
    assert "order" not in gm.players.replace('"order"', "")
    asked = []
    while not any("into a parry" in line and line.startswith("Aldric") for line in gm.log):
        asked.append(gm.asked[1])
        gm.say("2") if gm.asked[1] == "attack-dice" else gm.carry_on()
    assert "Aldric puts 3 dice into a parry." in gm.log
    assert not {"defense", "defense-dice", "bind"} & set(asked)
    chosen = [stage.chosen for stage in story_of(gm.live.archive()).stages if stage.chosen]
    assert {"parry", "3"} <= {each.option for each in chosen if each.by_person}
    assert gm.library.take_in(export.as_json(gm.live)).view().fighters[0].orders == gm.card("Aldric").orders


def test_an_order_that_is_not_legal_leaves_the_question_to_be_asked():
    gm = fencers().do("order", fighter="Aldric", option="parry", number=9)
    while gm.asked[1] != "defense-dice":
        assert gm.asked[1] != "defense"
        gm.say("1") if gm.asked[1] == "attack-dice" else gm.carry_on()
    assert "9" not in [each.key for each in gm.view.question.options]


def test_never_rules_an_option_out_until_it_is_lifted():
    gm = skirmish().do("order", fighter="Tam", option="strike", never=True)
    assert gm.view.question.options[0].reason == "a standing order says never"
    assert gm.view.question.default != "strike"
    assert gm.do("order", fighter="Tam", option="strike", on=False).view.question.default == "strike"
    assert gm.do("undo").card("Tam").orders


def test_an_answer_can_make_itself_an_order_and_a_new_order_replaces_it():
    gm = skirmish().do("choose", option="strike", target="Ogre", always=True)
    assert [each.option for each in gm.card("Tam").orders] == ["strike", "Ogre"]
    gm.do("line", text="tam always orc 4")
    assert [each.option for each in gm.card("Tam").orders] == ["strike", "Orc 4"]
    assert gm.do("line", text="tam lift").card("Tam").orders == ()


def test_orders_that_answer_everything_do_not_run_the_fight_to_its_end():
    written = encounter.read("trollslayers-duel")
    for each in written["fighters"]:
        each["health"] = 500
    view = GM(written, rolls="program").do("line", text="always attack").view
    assert (view.paused, view.round) == (True, 3)


def test_the_terminal_takes_them_all():
    typed = ["pell strike orc 2 38 7", "tam always strike ogre", "repeat", "pell 4; tam 6", "status", "help"]
    output = " ".join(play(skirmish().live.id, typed=typed).output.split())
    assert "Not taken" not in output
    assert "Pell: strike, target Orc 2, attack 38, then 7." in output
    assert "Also open: Ysolde 1d10 and 1d8; Tam 1d10; Pell 1d10." in output
    assert "Tam's initiative roll: 6" in output


def test_a_line_does_not_lose_a_waiting_modifier():
    gm = skirmish().until_roll("initiative")
    output = play(gm.live.id, typed=["mod +2 haste", "hadrec 5", "5"]).output
    assert "Not taken: a modifier is waiting" in output
    assert "2 haste" in gm.reopen().view.undo


@pytest.mark.parametrize(
    ("topic", "option", "message"),
    [
        ("parrying", "parry", "nothing about 'parrying'. Its topics are aim, attack, attack-dice, "),
        ("defense", "pary", "Did you mean 'parry'"),
        ("maneuver", "strke", "Did you mean 'strike'"),
        ("target", "Nobody", "unknown fighter 'Nobody'"),
        ("square", "C4", "chosen each time"),
    ],
)
def test_an_order_that_could_never_fire_is_refused(topic, option, message):
    gm = GM(encounter.read("storyteller-duel"))
    with pytest.raises(BadInput, match=message):
        gm.do("order", fighter="Aldric", topic=topic, option=option)


@pytest.mark.parametrize("game", steps.GAMES)
def test_a_game_lists_the_topics_that_it_asks(game):
    system = encounter.game(game)
    package = type(system).__module__.rpartition(".")[0]
    modules = [module for name, module in sys.modules.items() if name.startswith(f"{package}.")]
    asked = {each.key for module in modules for each in vars(module).values() if isinstance(each, Topic)}
    assert sorted(system.topics) == sorted(asked - {"square"})


def test_repeat_is_for_the_whole_side_whatever_the_initiative_turns_out_to_be():
    for seed in range(3):
        gm = GM(four_against_six("action-points-duel"), seed=seed).do("repeat")
        assert [each.answered for each in gm.view.fighters[:4]] == [("as last round",)] * 4


def test_a_defense_takes_the_roll_to_resist_though_the_attack_may_yet_miss():
    for seed in range(4):
        gm = until_asked(GM(four_against_six("action-points-duel"), seed=seed), "defense")
        assert "resistance 5" in gm.do("line", text="none 5").view.undo


def test_a_foe_alone_is_a_shot_for_an_archer():
    gm = GM(encounter.read("storyteller-skirmish")).do("line", text="maerin bandit 2")
    assert gm.card("Maerin").answered[:2] == ("shot", "target Bandit 2")
