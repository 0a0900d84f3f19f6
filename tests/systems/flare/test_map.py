"""Flare on a map. Everyone hits everyone on 61 from the front, on level ground."""

import pytest

from bladework import encounter
from bladework.engine.played import PlayedTable
from tests.conformance.mapped import on_map, open_field, squares
from tests.conformance.powered import by_round, played
from tests.support import Scene
from tests.systems.flare.scenes import (
    CRITICAL,
    GRIEVOUS,
    MISS,
    NORMAL,
    aldric,
    attackers,
    brenna,
    chances,
    fighter,
    flare,
    menu,
    modifiers,
    odds,
    said,
    sword,
    tries,
)

FIELD = open_field(21, 7)
SPEAR, BOW = [sword(name="spear")], [sword(name="long bow")]
RULES = {"grievous_injuries": False, "conditions": {"asleep": {"loses_turn": True}}}
ASLEEP = {"conditions": ["asleep"], "health": 900}


def mapped(rows, *fighters, **rules):
    return on_map("flare", rows, *fighters, **RULES | rules)


def pair(rows=FIELD, one="E4", other="F4", **keys):
    return mapped(rows, aldric(at=one), brenna(at=other, **keys))


def charger(**keys):
    return aldric(**{"weapons": SPEAR, "tmr": 100, "tactics": ["charge", "strike"], **keys})


def pike(name, **keys):
    return fighter(
        name, "blue", **{"weapons": SPEAR, "tactics": ["set-against-charge"], "health": 900, **keys}
    )


def lying(scene, name):
    return [scene.table.grid.board.name(square) for _, square in scene[name].status.lying]


# Modifiers


@pytest.mark.parametrize(
    ("row", "facing", "part"),
    [
        ("...", "north", {"side": 10}),
        ("...", "east", {"rear": 20}),
        ("^..", "west", {"high ground": 10}),
        (".^.", "west", {"low ground": -10}),
        (".?.", "west", {"darkness": -10}),
    ],
)
def test_what_the_ground_is_worth_in_melee(row, facing, part):
    strike = odds(pair([row], "A1", "B1", facing=facing), "strike")
    assert modifiers(strike).items() >= part.items()
    assert strike.hit == pytest.approx((61 + sum(part.values())) / 100)


@pytest.mark.parametrize(
    ("row", "others", "part"),
    [
        ("....o.", [], {"cover": -20}),
        ("..????", [], {"darkness": -30}),
        ("......", [fighter("Corin", "red", at="C1")], {"friend in the line of fire": -20}),
    ],
)
def test_what_the_ground_is_worth_to_a_shot(row, others, part):
    shot = odds(mapped([row], aldric(at="A1", weapons=BOW), brenna(at="F1"), *others), "strike")
    assert modifiers(shot).items() >= part.items()
    assert shot.hit == pytest.approx((61 + sum(part.values())) / 100)


def test_a_blow_counts_from_the_square_that_is_walked_to():
    assert odds(pair(["..^."], "A1", "D1"), "strike").hit == pytest.approx(0.71)


# Charging


@pytest.mark.parametrize(
    ("row", "dice"),
    [("." * 21, 4), ("." * 16, 3), ("." * 9 + "," + "." * 11, 2), ("." * 17 + ",...", 0), ("." * 5, 0)],
)
def test_a_charge_has_a_die_for_each_25_feet_of_clear_run(row, dice):
    charge = odds(mapped([row], charger(at="A1"), brenna(at=f"{chr(64 + len(row))}1")), "charge")
    assert modifiers(charge)["charge"] == -10 * dice if dice else "run-up" in charge.reason


def test_a_body_blocks_a_charge():
    fight = mapped(["." * 12], charger(at="A1"), brenna(at="L1"), fighter("Corin", "blue", at="I1"))
    assert not odds(fight, "charge").legal


def test_a_target_who_comes_to_meet_a_charge_cuts_it_short():
    scene = Scene(mapped(["." * 16], charger(at="A1"), brenna(at="P1", tmr=30, tactics=["close"])))
    scene.play([5, MISS], pace=["1"])
    assert chances(scene, "Aldric") == [61 - 10]  # 75 feet, less her 30


def test_two_chargers_meet_between():
    other = brenna(at="U1", weapons=SPEAR, tmr=100, tactics=["charge"])
    scene = Scene(mapped(["." * 21], charger(at="A1"), other)).play([MISS, MISS])
    assert set(squares(scene.table).values()) in ({"J1", "K1"}, {"K1", "L1"})
    assert chances(scene, "Aldric") == chances(scene, "Brenna") == [61 - 20 + 40]


def test_a_charge_draws_a_free_attack_from_a_foe_that_it_goes_by():
    bystander = fighter("Corin", "blue", at="F2", tactics=["wait"])
    fight = mapped(open_field(16, 2), charger(at="A1"), brenna(at="P1"), bystander)
    assert said(tries(fight, "charge", [MISS, 99]), "Corin takes a free attack on Aldric")


def test_a_set_spear_meets_a_charge_with_its_dice():
    fight = mapped(["." * 16], aldric(at="A1", weapons=SPEAR), brenna(at="P1", weapons=SPEAR, tmr=75))
    assert modifiers(odds(fight, "set-against-charge"))["target's charge"] == 30
    assert tries(fight, "set-against-charge", [NORMAL, 1, 2, 3, 4, MISS]).harm == 1 + 3 + 2 + 3 + 4 - 3


def test_a_pike_in_the_second_rank_meets_a_charge_at_the_first():
    fight = mapped(["." * 17], charger(at="A1"), brenna(at="P1", **ASLEEP), pike("Piet", at="Q1"))
    scene = Scene(fight).play([5, 99, 99])
    assert attackers(scene) == ["Piet", "Aldric"]
    assert said(scene, "Piet's set spear meets Aldric's charge")


def test_a_set_spear_does_not_guard_its_rear():
    sleeper = fighter("Corin", "red", at="U2", **ASLEEP)
    fighters = (
        charger(at="A1", dexterity=20, prefers="Brenna"),
        brenna(at="P1", **ASLEEP),
        pike("Piet", at="Q2"),
    )
    assert not said(Scene(mapped(open_field(21, 2), *fighters, sleeper)).play([5, MISS]), "meets")


@pytest.mark.parametrize("on_a_map", [True, False])
def test_centaurs_do_not_ride_through_two_set_pikes(on_a_map):
    centaurs = charger(count=3, size="large", legs=4, prefers="Archer", health=900) | {"name": "Centaur"}
    fighters = [centaurs, pike("Piet"), pike("Pim"), fighter("Archer", "blue", **ASLEEP)]
    if on_a_map:
        places = zip(fighters, ("S3", "F3", "F5", "A4"), strict=True)
        fight = mapped(FIELD, *(each | {"at": at} for each, at in places))
    else:
        places = zip(fighters, (100, 0, 0, -25), strict=True)
        fight = flare(*(each | {"position": feet} for each, feet in places), **RULES)
    for seed in range(4):
        lines = by_round(played(fight, 1, seed))[1]
        assert any("set spear meets" in line for line in lines)
        assert not any("charges Archer" in line for line in lines)


def test_the_default_tactics_do_not_charge_a_spear_that_they_see_set():
    def charges(**keys):
        fight = mapped(
            FIELD, charger(at="A4", tactics="default", dexterity=20), pike("Piet", at="P4", **keys)
        )
        return any("declares a charge" in line for line in by_round(played(fight, 1))[1])

    assert (charges(), charges(tactics=["wait"])) == (False, True)


# Disarming


def disarming(rows=FIELD, **keys):
    return Scene(mapped(rows, aldric(at="E4", tactics=["disarm"], **keys), brenna(at="F4")))


def test_a_normal_disarm_sends_the_weapon_its_feet_in_any_direction():
    places = set()
    for seed in range(12):
        scene = disarming()
        scene.table = PlayedTable(scene.fight, seed)
        places |= set(lying(scene.play([9, 1, NORMAL, 25, 10]), "Brenna"))
    assert len(places) > 3
    assert places <= {"D2", "F2", "H2", "D4", "H4", "D6", "F6", "H6"}


@pytest.mark.parametrize(("toward", "square"), [([], "D4"), (["north"], "F2"), (["east"], "G4")])
def test_a_critical_disarm_picks_the_direction_and_a_wall_stops_it(toward, square):
    scene = disarming([".......#."] * 7).play([9, 1, CRITICAL, 10], toward=toward)
    assert lying(scene, "Brenna") == [square]


def test_a_grievous_disarm_picks_any_spot_within_20_feet():
    scene = disarming().play([9, 1, GRIEVOUS, 1], catch=["no"], toward=["J1"])
    assert lying(scene, "Brenna") == ["J1"]
    offered = {each.key for each in next(q for q in scene.questions if "toward" in q.key).options}
    assert ("B4" in offered, "A4" in offered) == (True, False)


def test_tactics_fetch_a_weapon_and_are_struck_at_for_leaving():
    scene = disarming(maneuvers=["disarm", "strike"]).play([9, 1, CRITICAL, 10, MISS], toward=["east"])
    scene.play([1, 9, MISS], maneuver=["strike"])
    assert (squares(scene.table)["Brenna"], scene["Brenna"].weapon.name) == ("G4", "broadsword")
    assert said(scene, "Aldric takes a free attack on Brenna")
    assert lying(scene, "Brenna") == []


def test_anyone_can_pick_up_a_weapon_and_wield_it():
    fight = mapped(FIELD, aldric(at="E4", weapons=[]), brenna(at="F4", conditions=["disarmed", "asleep"]))
    scene = Scene(fight).play([])
    assert (scene["Aldric"].weapon.name, lying(scene, "Brenna")) == ("broadsword", [])
    assert "disarmed" in scene.conditions("Brenna")


# Leaving a melee


def test_a_runner_makes_for_the_open_edge_past_whoever_is_there():
    rows = ["#######", "#......", "#......", "#######"]
    others = aldric(at="B2", **ASLEEP), fighter("Corin", "red", at="E3", tactics=["wait"])
    scene = Scene(mapped(rows, *others, brenna(at="C2", tactics=["flee"])))
    scene.play([1, 9, MISS], maneuver=["wait", "flee"])
    assert attackers(scene) == ["Corin"]
    assert (said(scene, "Brenna runs 20 feet, to G2."), scene.table.result.winner) == (True, "red")


def test_nobody_flees_or_disengages_from_a_dead_end():
    scene = Scene(pair(["###.", "#...", "###."], "C2", "B2")).play([5, 5, MISS, MISS])
    assert menu(scene, "Brenna")["flee"] == menu(scene, "Brenna")["disengage"] == "is cornered"


def test_a_disengage_backs_off_half_tmr():
    assert said(tries(pair(one="H4", other="I4"), "disengage", [30, 1]), "That takes Aldric 30 feet, to B4.")


def test_a_floored_foe_gets_no_free_attack_but_another_does():
    fighters = aldric(at="E4"), brenna(at="F4", conditions=["prone"]), fighter("Corin", "blue", at="F5")
    scene = Scene(mapped(FIELD, *fighters)).play([9, 1, 1, MISS], maneuver=["flee"])
    assert attackers(scene) == ["Corin"]


def test_a_short_move_keeps_its_attack():
    scene = Scene(mapped(["....^.."], aldric(at="A1"), brenna(at="F1", **ASLEEP)))
    scene.play([6, MISS], maneuver=["move"], square=["high-ground"])
    assert (squares(scene.table)["Aldric"], chances(scene, "Aldric")) == ("E1", [71])


def test_one_who_waits_strikes_a_foe_who_comes_later_in_the_round():
    scene = Scene(pair(other="J4")).play([9, 6, MISS, MISS], maneuver=["wait", "strike"])
    assert attackers(scene) == ["Brenna", "Aldric"]


# Dodging


@pytest.mark.parametrize(
    ("rows", "bonus"), [(["...", "...", "..."], 20), (["###", "...", "..."], 10), (["###", "...", "###"], 0)]
)
def test_a_dodge_is_worth_less_as_foes_and_walls_close_the_ring(rows, bonus):
    assert odds(pair(rows, "A2", "B2"), "strike", defense="dodge").hit == pytest.approx((61 - bonus) / 100)


@pytest.mark.parametrize(("feet", "moves"), [(2, False), (3, True)])
def test_a_dodge_shifts_the_dodger_and_the_attacker_follows(feet, moves):
    places = set()
    for seed in range(8):
        scene = Scene(pair(tactics=["dodge"]))
        scene.table = PlayedTable(scene.fight, seed)
        scene.play([5, MISS, feet])
        assert scene["Aldric"].distance(scene["Brenna"]) == 5
        places.add(squares(scene.table)["Brenna"])
    assert len(places) > 3 if moves else places == {"F4"}


def test_one_who_dodges_arrows_still_covers_a_tmr():
    fight = mapped(FIELD, aldric(at="A4", weapons=BOW), brenna(at="U4", tactics=["dodge"]))
    scene = Scene(fight).play([1, 9, MISS])
    assert (squares(scene.table)["Brenna"], chances(scene, "Aldric")) == ("I4", [41])


# Holds and piles


@pytest.mark.parametrize(("facing", "side"), [("west", "the front"), ("east", "behind")])
def test_a_pin_is_from_where_the_grabber_stands(facing, side):
    fight = mapped(FIELD, aldric(at="E4", weapons=[]), brenna(at="F4", facing=facing))
    assert said(tries(fight, "grab", [3]), f"from {side}")


def mob(rows, at, **keys):
    thugs = fighter("Thug", "red", count=7, at=at, tactics=["overwhelm"], health=900)
    return mapped(rows, thugs, brenna(**{"at": "A1", "strength": 5, "health": 900, **keys}))


def test_seven_pile_on_one_in_a_corridor_as_each_arrives():
    table = played(mob(["." * 8], "E1", tactics=["strike"]), 1)
    assert set(squares(table).values()) == {"A1"}
    arrivals = [int(line.split()[-1][:-1]) for line in by_round(table)[1] if "to overwhelm" in line]
    assert sorted(arrivals) == [5, 5, 6, 7, 8, 9, 10]  # 10, less a tenth of TMR for each, rounded up


def test_a_pile_that_breaks_up_spreads_out_again():
    table = played(mob(FIELD, "C2"), 1)
    assert len(set(squares(table).values())) == 1
    table.step(lambda _: table.lift(table.fighters[-1], "overwhelmed"))
    assert len(set(squares(table).values())) == 8


def test_a_blow_into_a_pile_takes_care():
    friend = fighter("Corin", "red", at="G4", conditions=["overwhelmed"])
    fight = mapped(FIELD, aldric(at="H3"), brenna(at="G5"), friend)
    assert modifiers(odds(fight, "strike"))["into a pile"] == -20


# Pushing


@pytest.mark.parametrize(("row", "square"), [("........", "E1"), ("...#....", "C1"), ("...._...", "D1")])
def test_a_pushback_goes_straight_back_until_something_stops_it(row, square):
    # 10 feet and 5 for damage past protection
    assert said(tries(pair([row], "A1", "B1"), "pushback", [CRITICAL, 5, 10, 99]), f", to {square}.")


def test_the_cornered_flag_outranks_the_map():
    told = tries(pair(circumstances=["cornered"]), "pushback", [CRITICAL, 5, 10, 99])
    assert (said(told, "is cornered"), said(told, ", to ")) == (True, False)


def test_a_shield_bash_knocks_back_and_the_weapon_lands_on_a_square():
    basher = aldric(at="E4", shield={"kind": "tower", "rank": 3})
    told = tries(mapped(FIELD, basher, brenna(at="F4")), "shield-bash", [NORMAL, 8, 10, 4, 4, 99, 2])
    assert (said(told, "to H4."), said(told, "drops the broadsword 2 feet away, at F4.")) == (True, True)


# The second rank


@pytest.mark.parametrize(("ally", "legal"), [("E4", True), ("F3", False)])
def test_the_second_rank_needs_an_ally_in_between(ally, legal):
    fight = mapped(
        FIELD,
        aldric(at="D4", weapons=SPEAR),
        brenna(at="F4", facing="west"),
        fighter("Corin", "red", at=ally),
    )
    strike = odds(fight, "second-rank")
    assert strike.hit == pytest.approx(0.41) if legal else "between" in strike.reason


# Crowds


@pytest.mark.parametrize("on_a_map", [True, False])
def test_of_thirty_goblins_eight_strike_one_man(on_a_map):
    goblins, man = fighter("Goblin", "red", count=30, health=900), brenna(health=9000)
    fight = (
        mapped(open_field(11, 11), goblins | {"at": "C6"}, man | {"at": "G6"})
        if on_a_map
        else flare(goblins, man)
    )
    lines = by_round(played(fight, 2))[2]
    strikers = {line.split(" strikes at")[0] for line in lines if " strikes at Brenna" in line}
    assert len(strikers) == 8
    if not on_a_map:
        assert (
            sum(
                line.startswith("Goblin") and line.split("'")[0] not in strikers and "waits" in line
                for line in lines
            )
            == 22
        )


def test_the_troll_holds_its_bridge_and_the_spear_strikes_past_the_sword():
    """With no archer to wait for, the party has to cross."""
    written = encounter.read("flare-troll-bridge")
    fighters = [each for each in written["fighters"] if each["name"] != "Ilse"]
    fight = encounter.build({**written, "fighters": fighters})
    story = [
        entry.text for seed in range(4) for entry in played(fight.with_rolled_health(seed), seed=seed).log
    ]
    for words in ("Troll will move to J4", "Tam strikes from the second rank", "makes for the way out"):
        assert any(words in line for line in story), words
