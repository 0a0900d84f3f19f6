"""A live fight on a map: what it shows, one click's answers, and the GM's edits."""

import msgspec
import pytest
from msgspec import structs

from bladework import encounter
from bladework.engine import BadInput
from bladework.engine.played import PlayedTable
from bladework.journal.advising.prices import prices
from bladework.journal.errors import Unreadable
from bladework.journal.library import Library
from bladework.journal.reach import path_to, reach
from bladework.journal.saves import export
from bladework.journal.saves.checks import check_save
from tests.journal import make_saves
from tests.journal.adventuring import GUARD, MAGE, ORCS, asked_for, idle_until, turn_of, used, written
from tests.journal.playing import GM, MAPPED, boxers, substance
from tests.journal.test_terminal import play

HALL = ["................", "......#.........", "................", "..............._", "................"]
ORC = ORCS | {"count": 1}


def hall(*fighters, rows=HALL, **rules):
    fighters = fighters or (GUARD | {"at": "B3"}, ORC | {"at": "F3"}, ORC | {"name": "Imp", "at": "P1"})
    return written(*fighters, **rules) | {"map": {"rows": rows}}


def table(*fighters, **keys):
    return GM(hall(*fighters, **keys), everyone=True)


def squares(view):
    return {view.fighters[each.fighter].name: each.square for each in view.map.tokens}


def faces(view, name):
    return next(each.facing for each in view.map.tokens if view.fighters[each.fighter].name == name)


def duel(game):
    ours, theirs = (
        {key: each[key] for key in each if key not in ("position", "tactics", "maneuvers")}
        for each in encounter.read(f"{game}-duel")["fighters"]
    )
    fighters = [ours | {"name": "Hero", "at": "D3"}, theirs | {"name": "Near", "at": "G3"}]
    fighters.append(theirs | {"name": "Other", "at": "G5"})
    gm = GM({"system": game, "fighters": fighters, "map": {"rows": HALL}}, everyone=True)
    return turn_of(gm, "Hero")


# What is shown


def test_a_fight_without_a_map_has_no_such_key():
    gm = GM(boxers())
    assert "map" not in msgspec.to_builtins(gm.view) | msgspec.to_builtins(gm.live.players_view())
    for kind, fields in [
        ("terrain", {"squares": ["A1"], "mark": "#"}),
        ("move", {"fighter": 0, "square": "A1"}),
    ]:
        with pytest.raises(BadInput, match="has no map"):
            gm.do(kind, **fields)


def test_the_map_shows_who_is_where_and_whom_the_actor_can_reach():
    gm = turn_of(table(), "Guard")
    drawn = gm.view.map
    assert [structs.astuple(each) for each in drawn.tokens] == [
        (0, "Gu", "B3", 1, "east"),
        (1, "Or", "F3", 1, "west"),
        (2, "Im", "P1", 1, "west"),
    ]
    assert [structs.astuple(each) for each in drawn.reach.targets] == [
        (("B3", "C3", "D3", "E3"), 15, 1, "front")
    ]
    assert [drawn.reach.squares.get(name) for name in ("B3", "E5", "F3", "G2")] == [0, 15, None, None]
    runner = gm.live.standing().runner
    assert structs.astuple(path_to(runner, "d5")) == (("B3", "C4", "D5"), 10)
    assert reach(runner, "move").targets == ()


def test_the_odds_count_the_walk_round_to_a_flank():
    def hit(*others):
        gm = turn_of(table(GUARD | {"at": "D3"}, ORC | {"at": "F4", "facing": "south"}, *others), "Guard")
        price = next(each for each in prices(gm.live.standing(), "Orc").options if each.option == "attack")
        return gm.view.map.reach.targets[0].arc, [(each.name, each.value) for each in price.odds.modifiers]

    arc, modifiers = hit(GUARD | {"name": "Ally", "at": "F5"})
    assert arc == "rear"
    assert any("rear" in name and abs(value) == 2 for name, value in modifiers)


# One click


@pytest.mark.parametrize("game", MAPPED)
def test_one_action_attacks_a_foe_by_the_path_that_was_shown(game):
    gm = duel(game)
    before, shown = substance(gm.view), next(each for each in gm.view.map.reach.targets if each.fighter == 2)
    priced = {each.option: each for each in prices(gm.live.standing(), "Other").options}
    assert 0 < priced[gm.view.map.reach.maneuver].odds.hit < 1
    assert substance(gm.do("choose", target="Other").do("undo").view) == before
    gm.do("redo").reopen()

    def strikes(gm):
        assert gm.view.paused or gm.asked != ("Hero", "target")
        return gm.view.question and gm.asked == ("Hero", "attack")

    idle_until(gm, strikes)
    assert (gm.view.question.against, squares(gm.view)["Hero"]) == (2, shown.path[-1])


@pytest.mark.parametrize("game", MAPPED)
def test_one_action_moves_to_a_square(game):
    def there(gm):
        assert gm.view.paused or gm.asked != ("Hero", "square")
        return squares(gm.view)["Hero"] == "B1"

    gm = duel(game).do("choose", square="b1")
    assert gm.view.undo == "Hero's maneuver: move to B1."
    idle_until(gm, there)


def test_a_click_that_cannot_be_obeyed_changes_nothing():
    gm = turn_of(table(), "Guard")
    for fields, words in [
        ({"target": "Imp"}, "Imp: "),
        ({"target": "Guard"}, "not a foe"),
        ({"square": "G2"}, "G2 is a wall"),
        ({"square": "F3"}, "Orc is already at F3"),
        ({"square": "P5"}, "cannot get to P5"),
        ({"square": "C3", "option": "attack"}, "goes with the option 'move'"),
    ]:
        with pytest.raises(BadInput, match=words):
            gm.do("choose", **fields)
    assert gm.live.view().version == gm.view.version


def test_a_power_keeps_its_target_until_its_turn_or_asks_again_if_that_is_gone():
    cast = MAGE | {"at": "A3"}, ORCS | {"at": "F3"}
    gm = turn_of(table(*cast), "Mage").do("choose", option="glare", target="Orc 2")
    idle_until(gm, lambda gm: gm.view.round == 2)
    assert [card.health for card in gm.view.fighters[1:]] == [20, 19, 20]
    gm = turn_of(table(MAGE | {"at": "A3", "dexterity": 3}, cast[1]), "Mage")
    gm.do("choose", option="glare", target="Orc 2").do("remove", fighter="Orc 2")
    assert asked_for(gm, "target").view.question.power == "glare"


def test_the_square_question_does_not_offer_last_rounds_square_and_has_no_odds():
    gm = turn_of(table(), "Guard").say("move", "A1")
    idle_until(gm, lambda gm: gm.view.round == 2).do("move", fighter="Guard", square="B3")
    assert turn_of(gm, "Guard").say("move").view.question.default == "stay"
    assert prices(gm.live.standing()).options == ()


def test_a_foe_is_not_offered_once_too_few_actions_are_left_for_the_walk():
    gm = duel("action-points")
    for _ in range(6):
        if gm.view.round > 1 or gm.view.outcome:
            break
        for shown in gm.view.map.reach.targets:
            gm.do("choose", target=shown.fighter).do("undo")
        turn_of(gm.do("choose", square="D2" if squares(gm.view)["Hero"] == "D3" else "D3"), "Hero")
        if not gm.view.map.reach.targets:
            break
    assert (gm.view.round, gm.view.map.reach.targets) == (1, ())


# The GM's edits


def test_the_gm_moves_and_turns_anyone():
    gm = table().do("move", fighter="Orc", square="a5", facing="North East").reopen()
    assert (squares(gm.view)["Orc"], faces(gm.view, "Orc")) == ("A5", "north-east")
    assert "The GM moves Orc to A5, facing north-east." in gm.log
    assert faces(gm.do("move", fighter="Orc", facing="south").view, "Orc") == "south"
    assert squares(gm.do("undo").do("undo").view)["Orc"] == "F3"
    faults = {
        "G2": "G2 is a wall",
        "P4": "P4 is a drop",
        "Q1": "Q1 is off the map",
        "B3": "Guard is already at B3",
    }
    for square, words in faults.items():
        with pytest.raises(BadInput, match=words):
            gm.do("move", fighter="Orc", square=square)
    with pytest.raises(BadInput, match="give a `square`"):
        gm.do("move", fighter="Orc", position=10)


def test_a_move_onto_the_square_that_a_walker_has_just_left_waits_for_the_step():
    gm = asked_for(duel("flare").do("choose", target="Near"), "attack")
    assert "as soon as this step ends" in gm.do("move", fighter="Other", square="D3").view.undo
    gm.say(95)
    assert squares(gm.view) == {"Hero": "F3", "Near": "G3", "Other": "D3"}


def test_a_wall_is_one_undo_and_whoever_it_covers_steps_clear():
    gm = table().do("health", fighter="Imp", to=-20)
    before = substance(gm.view)
    gm.do("terrain", squares=["F1:F5", "P1"], mark="wall").reopen()
    assert [row[5] for row in gm.view.map.rows] == ["#"] * 5
    assert squares(gm.view)["Orc"][0] in "EG"
    assert squares(gm.view)["Imp"] in ("O1", "O2", "P2")
    assert substance(gm.do("undo").view) == before
    with pytest.raises(BadInput, match="no room on the map for Guard"):
        gm.do("terrain", squares=["A1:P5"], mark="_")


def test_knocking_down_a_wall_reopens_a_stalemate():
    gm = GM(hall(GUARD | {"at": "A1"}, ORC | {"at": "E1"}, rows=["..#.."]))
    assert "stalemate" in gm.view.outcome
    gm.do("terrain", squares=["C1"], mark=".")
    assert (gm.view.outcome, gm.asked) == (None, ("Guard", "maneuver"))


def test_edits_are_safe_while_a_power_is_under_way():
    gm = used(table(MAGE | {"at": "A3"}, ORCS | {"at": "J3"}), "blast")
    gm.do("terrain", squares=["J3"], mark="#").do("move", fighter="Orc 3", square="P1").reopen()
    idle_until(gm, lambda gm: gm.view.round == 2)
    assert all(card.health < 20 for card in gm.view.fighters[1:])


def test_a_newcomer_takes_its_square_or_the_nearest_free_one():
    gm = table().do("add", copy="Imp").do("add", copy="Orc", square="A1")
    gm.do("add", fighter=GUARD | {"name": "Page"}).do(
        "add", fighter=ORC | {"name": "Elf", "side": "wood", "at": "L5"}
    )
    at = squares(gm.view)
    assert (at["Imp 2"] in ("O1", "P2"), at["Orc 2"], at["Elf"]) == (True, "A1", "L5")
    assert at["Page"] in ("A3", "C3", "B2", "B4")
    assert len(encounter.build(gm.live.standing().written).entrants) == 7
    for keys, words in [
        ({"side": "stone"}, "give a square"),
        ({"at": "B3"}, "Guard is already at B3"),
        ({"position": 5}, "without a map"),
    ]:
        with pytest.raises(BadInput, match=words):
            gm.do("add", fighter=ORC | keys)


# Saves


@pytest.mark.parametrize("game", MAPPED)
def test_a_map_fight_with_edits_is_exported_and_imported_whole(game, monkeypatch):
    monkeypatch.setattr("bladework.journal.advising.planning.BUDGET", 2_000)
    live = make_saves.on_a_map(game, library := Library())
    assert library.take_in(export.as_json(live)).view().map == live.view().map


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"position": 10**4}, "off the map"),
        ({"position": 16}, "off the map"),
        ({"position": 23}, "in a wall or a drop, at G2"),
        ({"facing": 8}, "faces no direction"),
        ({"lying": ((0, -1),)}, "dropped item"),
        ({"lying": ((7, 0),)}, "dropped item"),
    ],
)
def test_an_import_with_a_wrong_place_is_refused(fault, words):
    live = GM(hall(), paused=True).live
    archive, spoiled = live.archive(), PlayedTable(live.standing().fight)
    spoiled.fighters[0].status = structs.replace(spoiled.fighters[0].status, **fault)
    position = structs.replace(archive.acts[0].position, state=spoiled.state())
    with pytest.raises(Unreadable, match=words):
        check_save(structs.replace(archive, acts=[structs.replace(archive.acts[0], position=position)]))


def test_an_import_with_a_ragged_map_is_refused():
    archive = GM(hall(), paused=True).live.archive()
    ragged = structs.replace(archive.setups[0].map, rows=(*HALL, "."))
    with pytest.raises(Unreadable, match="B6 is missing"):
        check_save(structs.replace(archive, setups={0: structs.replace(archive.setups[0], map=ragged)}))


def shoving(*others, **rules):
    plan = hall(GUARD | {"at": "E2", "powers": ["shove"]}, ORC | {"at": "F2"}, *others, **rules)
    plan["rules"]["powers"] = {"shove": {"target": "foe", "push": 10}}
    return plan


def test_a_save_opens_while_harm_from_a_wall_is_being_rolled():
    gm = turn_of(GM(shoving(wall_harm="1d6"), everyone=True), "Guard").say("shove")
    idle_until(gm, lambda gm: any("stopped by a wall" in line for line in gm.log))
    assert gm.reopen().view.question.sides == (6,)


def test_a_carried_party_leaves_the_map_behind_and_finds_a_place_on_the_next():
    last = table(GUARD | {"at": "O5", "facing": "north"}, MAGE | {"at": "O4"}, ORC | {"at": "A1"})
    after = last.live.next_encounter()
    assert not {"map", "at", "facing"} & {*after, *after["fighters"][0]}

    def carried(encounter):
        return GM(encounter, last.library, carry_from=last.live.id).view

    assert carried(written(ORC)).map is None
    assert squares(carried(hall(ORC | {"at": "A1"}, rows=["......"]))) == {
        "Guard": "F1",
        "Mage": "E1",
        "Orc": "A1",
    }
    beside = carried(hall(ORC | {"at": "F1"}, MAGE | {"at": "A1"}, rows=["......"]))
    assert squares(beside) == {"Guard": "B1", "Mage": "A1", "Orc": "F1"}


# The players


def test_nobody_in_sight_faces_a_hidden_fighter():
    cast = GUARD | {"at": "D3"}, ORC | {"at": "J3"}
    lurker = ORC | {"name": "Imp", "at": "C3"}
    alone = table(*cast).live.players_view().map
    assert table(*cast, lurker | {"hidden": True}).live.players_view().map == alone
    gm = table(*cast, lurker)
    assert faces(gm.view, "Guard") == "west"
    assert gm.do("hide", fighter="Imp").live.players_view().map == alone
    asked_for(turn_of(gm, "Guard").do("choose", target="Imp"), "attack")
    assert (faces(gm.view, "Guard"), gm.live.players_view().map) == ("west", alone)
    assert faces(gm.say("1 1").do("hide", fighter="Imp", hidden=False).live.players_view(), "Guard") == "west"


def test_a_hidden_copy_leaves_no_gap_in_the_ranks_or_the_tokens():
    def seen(count, *hidden):
        gm = GM(hall(GUARD | {"at": "A3"}, ORCS | {"at": "K3", "count": count}), hidden=hidden, paused=True)
        return gm.live.players_view().map

    assert seen(5, "Orc 1", "Orc 3") == seen(3)


def test_it_is_the_hidden_one_who_makes_way():
    late = ORC | {"name": "Imp", "at": "H3", "arrives": 2}
    gm = table(GUARD | {"at": "A3"}, ORC | {"at": "H3", "hidden": True}, late)
    idle_until(gm, lambda gm: gm.view.round == 2)
    assert squares(gm.live.players_view()) == {"Guard": "A3", "Imp": "H3"}
    assert (squares(gm.view)["Orc"] != "H3", "clear" in gm.players) == (True, False)


@pytest.mark.parametrize("hidden", [False, True])
def test_the_players_do_not_read_that_a_hidden_body_stopped_a_push(hidden):
    plan = shoving(ORC | {"name": "Imp", "at": "G2", "hidden": hidden}, rows=["." * 9] * 3)
    gm = turn_of(GM(plan, everyone=True), "Guard").do("choose", option="shove", target="Orc")
    idle_until(gm, lambda gm: gm.view.round == 2)
    assert "Orc is stopped by someone behind." in gm.log
    assert ("someone behind" in gm.players, "uses shove on Orc" in gm.players) == (not hidden, True)


def test_an_area_is_told_without_the_hidden_fighter_that_it_caught():
    gm = table(MAGE | {"at": "A3"}, ORC | {"at": "J3"}, ORC | {"name": "Imp", "at": "K3", "hidden": True})
    used(gm, "blast")
    assert any("uses blast on" in line and "Imp" in line for line in gm.log)
    assert ("Mage uses blast on Orc." in gm.players, "Imp" in gm.players) == (True, False)


# The terminal


def test_the_terminal_draws_the_map_when_it_changes_and_takes_squares():
    gm = turn_of(table(), "Guard")
    typed = [
        "note quiet",
        "map",
        "mark A1:B1 D1 rough",
        "move Imp O5 north",
        "face Orc south",
        "move",
        "G2",
        "c5",
    ]
    output = play(gm.live.id, typed=typed).output
    assert output.count("Gu = Guard") == 4
    assert ("Stay (B3) (Enter)" in output, "  A4\n" in output, output.count("Not taken")) == (True, False, 1)
    view = idle_until(gm.reopen(), lambda gm: gm.view.round == 2).view
    assert (view.map.rows[0][:5], squares(view)) == (",,.,.", {"Guard": "C5", "Orc": "F3", "Imp": "O5"})
    assert (faces(view, "Imp"), faces(view, "Orc")) == ("north", "south")


def test_a_token_that_looks_like_a_square_is_not_taken_for_one():
    gm = turn_of(table(GUARD | {"at": "L3"}, ORCS | {"at": "N3"}), "Guard")
    output = play(gm.live.id, typed=["o1", "attack", "o2", "undo", "undo", "attack on Orc 3"]).output
    assert "o1 is Orc 1 on the map. Type O1 for the square" in output
    assert "Undone: Guard's target: Orc 2." in output
    assert gm.reopen().view.undo == "Guard: attack, target Orc 3."
