"""The default tactics pick their victims alike in every game, and each game's own make sense."""

import re

import pytest

import bladework
from bladework import encounter
from bladework.engine.bands import fine_thresholds
from tests.conformance.mapped import every_mapped_game, on_map, soldier, squares
from tests.conformance.powered import duel, every_powered_game, played
from tests.conformance.test_map_tactics import ARCHERS, texts

DEFAULT = {"tactics": "default"}
ASLEEP = {"asleep": {"loses_turn": True}}


def victims(fight, rounds=4):
    """The foes who lose health, of those whom Aldric could attack."""
    table = played(fight, rounds, seed=1)
    return [
        each.name
        for each in table.fighters[1:]
        if table.health[each.index] < table.opening.health[each.index]
    ]


@every_powered_game
def test_the_wounded_are_finished_off(game):
    foe = {"health": 400, "conditions": ["asleep"]}
    fight = duel(game, DEFAULT, foe, {**foe, "name": "Corin", "wounds": 250}, conditions=ASLEEP)
    assert victims(fight, 8) == ["Corin"]


@every_powered_game
def test_a_caster_is_felled_before_its_twin_until_its_power_is_spent(game):
    foe = {"health": 400, "conditions": ["asleep"]}
    blast = {"blast": {"target": "foe", "range": 60, "harm": 50, "uses": 2}}
    caster = {**foe, "name": "Corin", "powers": ["blast"]}
    for used, victim in (({}, "Corin"), ({"blast": 2}, "Brenna")):
        fight = duel(game, DEFAULT, foe, {**caster, "used": used}, conditions=ASLEEP, powers=blast)
        assert victims(fight, 8) == [victim]


@every_powered_game
def test_a_spell_finishes_off_the_wounded(game):
    foe, bolt = {"health": 400, "conditions": ["asleep"]}, {"target": "foe", "range": 60, "harm": 50}
    rules = {"conditions": ASLEEP, "powers": {"bolt": bolt}}
    fight = duel(game, DEFAULT | {"powers": ["bolt"]}, foe, {**foe, "name": "Corin", "wounds": 110}, **rules)
    assert victims(fight, 2) == ["Corin"]


@every_powered_game
def test_wounds_are_told_apart_only_where_someone_picks_among_foes(game):
    def added(*fighters):
        fight = duel(game, *fighters)
        own = [fight.system.thresholds(each.sheet) for each in fight.entrants]
        return [len(fine) - len(each) for fine, each in zip(fine_thresholds(fight), own, strict=True)]

    big = {"health": 400}
    corin = {**big, "name": "Corin"}
    assert added(big | DEFAULT, big | DEFAULT) == [0, 0]
    assert added(big, big, corin) == [0, 0, 0]
    assert added(big | DEFAULT, big | DEFAULT, corin) == [0, 3, 3]


@pytest.mark.parametrize("game", ARCHERS)
def test_a_swordsman_stays_where_an_ogre_cannot_come_while_an_archer_shoots_it(game):
    rows = ["######......", "#....#......", "#...........", "#....#......", "######......"]
    archer = {"creature": "bandit", "name": "Wat", "side": "red", "at": "B3", **ARCHERS[game]}
    ogre = {"creature": "ogre", "side": "blue", "at": "J3", "health": 400, "size": "large"}
    assert (
        squares(played(on_map(game, rows, soldier("Aldric", "red", "C2"), archer, ogre), 3))["Aldric"] == "C2"
    )


@every_mapped_game
def test_a_fast_fighter_does_not_run_ahead_of_its_friends(game):
    def column(*friends):
        foes = soldier("Foe", "blue", "T1", count=2, conditions=["asleep"])
        fight = on_map(
            game, ["." * 20] * 3, soldier("Aldric", "red", "A2", speed=60), *friends, foes, conditions=ASLEEP
        )
        return squares(played(fight, 1))["Aldric"][0]

    assert column(soldier("Bo", "red", "A1", speed=15), soldier("Cai", "red", "A3", speed=15)) == "A"
    assert column() > "A"


def first_round(game, *fighters, seed=0):
    fight = encounter.build({"system": game, "fighters": list(fighters)})
    return " ".join(texts(played(fight, 1, seed)))


def test_a_charge_on_a_spear_is_slower_than_one_on_a_dagger():
    lancer = {
        "name": "Aldric",
        "side": "red",
        "position": 100,
        "tmr": 100,
        "weapons": [{"name": "spear", "strike_chance": 130}],
    }
    foe = {"name": "Brenna", "side": "blue", "health": 60, "strength": 16}
    said = {
        name: first_round("flare", lancer, foe | {"weapons": [{"name": name, "rank": 5}]})
        for name in ("spear", "dagger")
    }
    steps = {name: int(re.search(r"Speed adds (\d)d6|$", text)[1] or 0) for name, text in said.items()}
    assert steps["spear"] < steps["dagger"]


@pytest.mark.parametrize(("health", "bleeds"), [(200, True), (8, False)])
def test_a_bleeder_is_for_a_foe_who_will_last(health, bleeds):
    aldric = {"name": "Aldric", "side": "red", "weapons": [{"name": "broadsword", "rank": 5}]}
    brenna = {"name": "Brenna", "side": "blue", "health": health, "weapons": ["dagger"]}
    assert ("Aldric declares a bleeder" in first_round("flare", aldric, brenna)) == bleeds


def test_an_archer_takes_up_a_dagger_once_a_foe_is_on_her():
    archer = {
        "name": "Edda",
        "side": "red",
        "strength": 3,
        "dexterity": 4,
        "wits": 4,
        "archery": 4,
        "melee": 2,
    }
    archer |= {"weapons": ["short bow", "dagger"]}
    thug = {"creature": "bandit", "side": "blue", "tactics": ["wait"]}
    assert "Edda takes up the dagger" in first_round("storyteller", archer, thug)
    assert "dagger" not in first_round("storyteller", archer, thug | {"position": 100})


def test_blademasters_strike_with_sword_forms():
    fight = bladework.load("storyteller-blademasters")
    said = [text for seed in range(4) for text in texts(played(fight, seed=seed))]
    assert any("tries a strike" in text and "in the form" in text for text in said)


@pytest.mark.parametrize(("mounted", "changes"), [(True, False), (False, True)])
def test_a_lancer_on_foot_takes_up_sword_and_shield(mounted, changes):
    knight = {"name": "Aldric", "side": "red", "body": 10, "mind": 8, "combat": 2, "mounted": mounted}
    knight |= {"armor": "chainmail", "shield": "wood", "health": 80, "weapons": ["lance", "broadsword"]}
    foe = {
        "name": "Brenna",
        "side": "blue",
        "body": 10,
        "mind": 5,
        "combat": 2,
        "weapons": ["halberd"],
        "health": 80,
    }
    assert ("Aldric takes up a broadsword" in first_round("dinky-dragons", knight, foe)) == changes


def test_frail_foes_get_plain_attacks_without_a_map_too():
    aldric = {"creature": "soldier", "name": "Aldric", "side": "red", "health": 400}
    said = first_round(
        "action-points", aldric, {"creature": "goblin", "side": "blue", "count": 4, "health": 7}
    )
    assert "Aldric declares attack" in said
    assert "stunning" not in said


def test_too_few_do_not_dive_on_a_foe_without_a_map_either():
    guards = {"creature": "soldier", "side": "red", "count": 4}
    wizard = {"creature": "hedge-wizard", "side": "red", "powers": []}
    assert "overwhelm" not in first_round("flare", guards, wizard, {"creature": "troll", "side": "blue"})


@pytest.mark.parametrize(("goblins", "piles"), [(12, {"Brenna"}), (24, {"Aldric", "Brenna"})])
def test_a_mob_buries_the_weaker_foe_first_and_splits_only_when_it_has_enough_to_fell_her(goblins, piles):
    """A mauling deals about 3, so she takes a mob of 4 and ten more."""
    hero = {"side": "red", "health": 30, "protection": 9, "weapons": [{"name": "mace", "rank": 3}]}
    heroes = hero | {"name": "Aldric", "strength": 24}, hero | {"name": "Brenna", "strength": 14}
    said = first_round(
        "flare", *heroes, {"name": "Goblin", "side": "blue", "count": goblins, "weapons": ["dagger"]}
    )
    assert set(re.findall(r"will try to overwhelm (\w+)", said)) == piles


def test_a_pike_is_not_set_against_a_charge_at_someone_else():
    spear = {"weapons": [{"name": "spear", "rank": 4}], "strength": 18}
    rider = {
        "name": "Aldric",
        "side": "red",
        "position": 100,
        "initiative": -5,
        "tactics": ["charge"],
        **spear,
    }
    line = [
        {"name": "Brenna", "side": "blue", **spear},
        {"name": "Corin", "side": "blue", "position": -5, **spear},
    ]
    said = first_round("flare", rider, *line)
    assert "Brenna sets the spear" in said
    assert "Corin sets" not in said


def test_a_foe_whose_guard_is_down_is_picked_on():
    sword = {"weapons": [{"name": "broadsword", "rank": 6}]}
    foes = [
        {"name": name, "side": "blue", "initiative": -5, "defense": 50, "tactics": [maneuver], **sword}
        for name, maneuver in (("Brenna", "strike"), ("Corin", "great-blow"))
    ]
    said = first_round("flare", {"name": "Aldric", "side": "red", "maneuvers": ["strike"], **sword}, *foes)
    assert "Aldric declares 2 strikes against Corin" in said


@pytest.mark.parametrize(("body", "tackles"), [(9, True), (13, False)])
def test_a_brawler_pins_a_weaker_foe_for_its_friend(body, tackles):
    side = {"side": "red", "mind": 8, "combat": 2}
    friends = {"name": "Aldric", "body": 12, **side}, {"name": "Edda", "body": 9, **side}
    foe = {"name": "Brenna", "side": "blue", "body": body, "mind": 5, "combat": 2, "weapons": ["halberd"]}
    assert ("Aldric declares: tackle" in first_round("dinky-dragons", *friends, foe)) == tackles


def test_a_crossbow_is_not_reloaded_when_a_knife_would_do_more():
    lookout = {"name": "Edda", "side": "red", "dexterity": 3, "wits": 4, "archery": 1, "melee": 3}
    lookout |= {"weapons": ["crossbow", "knife"], "conditions": ["unloaded"], "position": 20}
    thug = {"creature": "bandit", "side": "blue", "tactics": ["wait"]}
    assert "Edda takes up the knife" in first_round("storyteller", lookout, thug)


@pytest.mark.parametrize("wounds", [0, 30])
@pytest.mark.parametrize(("target", "dodges"), [("Edda 1", False), ("Aldric", True)])
def test_a_feeble_fighter_dodges_the_blows_declared_on_it(wounds, target, dodges):
    axe = {"weapons": [{"name": "battle axe", "strike_chance": 60}], "strength": 18}
    aldric = {"name": "Aldric", "side": "red", "health": 40, "wounds": wounds, "weapons": ["dagger"]}
    foes = {"name": "Orc", "side": "blue", "count": 2, "initiative": -5, "prefers": target, **axe}
    said = first_round("flare", aldric, {"name": "Edda", "side": "red", "count": 2, **axe}, foes)
    assert ("Aldric gives up" in said) == dodges


def test_a_knockout_is_tried_on_the_foe_least_able_to_stand_it():
    watch = {"name": "Aldric", "side": "red", "body": 9, "mind": 12, "combat": 4, "weapons": ["mace"]}
    foes = [
        {"name": name, "side": "blue", "body": body, "mind": 4, "health": 20}
        for name, body in (("Brenna", 13), ("Corin", 7))
    ]
    said = first_round("dinky-dragons", watch | {"tactics": ["knockout", "attack"]}, *foes)
    assert "Aldric attacks Corin with a mace, trying for a knockout" in said


@pytest.mark.parametrize(
    ("weapon", "feet", "dodges"), [("long bow", 80, True), ("long bow", 115, False), ("mace", 80, False)]
)
def test_one_who_is_shot_at_comes_up_dodging_unless_a_run_would_gain_a_round(weapon, feet, dodges):
    aldric = {"name": "Aldric", "side": "red", "position": feet, "weapons": ["broadsword"]}
    brenna = {"name": "Brenna", "side": "blue", "strength": 16, "dexterity": 16, "weapons": [weapon]}
    said = first_round("flare", aldric, brenna)
    assert ("Aldric gives up" in said, "Aldric will close" in said) == (dodges, not dodges)


@pytest.mark.parametrize(("weapon", "charges"), [("spear", False), ("mace", True)])
def test_a_rider_who_can_stop_short_of_a_set_spear_does_not_charge_it(weapon, charges):
    rider = {"name": "Aldric", "side": "red", "position": 120, "tmr": 100, "initiative": -5, "strength": 18}
    foe = {"name": "Brenna", "side": "blue", "strength": 18, "weapons": [{"name": weapon, "rank": 4}]}
    said = first_round("flare", rider | {"weapons": [{"name": "spear", "rank": 6}]}, foe)
    assert ("Aldric declares a charge" in said, "Aldric gives up" in said) == (charges, not charges)


@pytest.mark.parametrize(
    ("tmr", "arrives", "backs_off"), [(90, 2, True), (60, 2, False), (90, 4, False), (90, 1, False)]
)
def test_one_who_is_outmatched_and_can_get_away_backs_off_as_help_comes(tmr, arrives, backs_off):
    red, blue = ({"creature": "soldier", "side": side} for side in ("red", "blue"))
    friends = red | {"count": 3, "position": 40, "arrives": arrives}
    foes = blue | {"name": "Brenna", "tmr": 60}, blue | {"count": 2, "position": -30}
    said = first_round("flare", red | {"name": "Aldric", "position": 5, "tmr": tmr}, friends, *foes)
    assert ("Aldric looks for a chance to disengage" in said) == backs_off


def test_a_net_is_not_spent_on_the_foe_who_is_about_to_fall():
    sheet = {"body": 8, "mind": 6, "combat": 3}
    netter = {"name": "Aldric", "side": "red", "weapons": ["bola"], **sheet}
    friends = {"name": "Edda", "side": "red", "count": 2, "weapons": ["halberd"], **sheet}
    foe = {"side": "blue", "weapons": ["halberd"], "health": 40, "conditions": ["asleep"], **sheet}
    fighters = [
        netter | {"mind": 16},
        friends,
        foe | {"name": "Brenna", "wounds": 36},
        foe | {"name": "Corin"},
    ]
    rules = {"conditions": ASLEEP}
    fight = encounter.build({"system": "dinky-dragons", "rules": rules, "fighters": fighters})
    assert "Aldric throws a bola at Corin" in " ".join(texts(played(fight, 1)))


@pytest.mark.parametrize(("archers", "winds_up"), [(0, True), (5, False)])
def test_a_guard_is_kept_up_while_archers_have_yet_to_pick_a_target(archers, winds_up):
    spear = {
        "side": "red",
        "training": "single-class",
        "strength": 21,
        "health": 40,
        "weapons": [{"name": "spear", "rank": 6}],
    }
    aldric = spear | {"name": "Aldric", "initiative": -5, "maneuvers": ["strike", "great-blow"]}
    foe = {"name": "Brenna", "side": "blue", "health": 60, "protection": 9, "weapons": ["dagger"]}
    bow = {"side": "blue", "position": 60, "strength": 16, "dexterity": 16, "weapons": ["long bow"]}
    bows = [bow | {"name": f"Archer {number}"} for number in range(archers)]
    said = first_round("flare", aldric, spear | {"name": "Edda", "count": 2, "wounds": 12}, foe, *bows)
    assert ("Aldric declares a great blow" in said) == winds_up


@pytest.mark.parametrize(("health", "targets"), [(200, 1), (3, 2)])
def test_chargers_go_for_one_foe_until_they_have_enough_to_fell_it(health, targets):
    riders = {"name": "Rider", "side": "red", "count": 2, "position": 100, "tmr": 100, "strength": 18}
    riders |= {"weapons": [{"name": "spear", "rank": 5}], "tactics": ["charge"]}
    said = first_round("flare", riders, {"name": "Orc", "side": "blue", "count": 2, "health": health})
    assert len(set(re.findall(r"declares a charge against (Orc \d)", said))) == targets


def test_on_a_map_each_charger_takes_its_own_foe():
    spear = {"tmr": 100, "strength": 18, "weapons": [{"name": "spear", "rank": 5}], "tactics": ["charge"]}
    riders = {"name": "Rider", "side": "red", "count": 2, "at": "A2", **spear}
    orcs = {"name": "Orc", "side": "blue", "count": 2, "health": 200, "at": "N2"}
    said = " ".join(texts(played(on_map("flare", ["." * 14] * 3, riders, orcs), 1)))
    assert len(set(re.findall(r"declares a charge against (Orc \d)", said))) == 2
