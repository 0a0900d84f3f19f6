"""Powers, saves and a file's conditions, in Flare's own round and dice."""

import pytest

from bladework import encounter
from bladework.encounter.powers import free_attacks
from bladework.engine.errors import BadInput
from bladework.engine.played import PlayedTable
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
    odds,
    said,
    scene,
    sword,
    tries,
)

BOLT = {"target": "foe", "range": 60, "harm": 9}
RIPOSTE = {"when": "is-missed", "attack": "strike"}


def caster(power="bolt", **keys):
    return {"powers": [power], "tactics": [power], **keys}


def figures(played, name):
    return dict(played.fight.system.view(played.table, played[name]).figures)


def test_a_riposte_is_a_strike_after_each_miss():
    duel = encounter.read("flare-duel")
    duel["rules"]["powers"], duel["fighters"][1]["powers"] = {"riposte": RIPOSTE}, ["riposte"]
    # 39 misses in 100, each answered by a strike whose mean harm is 3.24.
    assert odds(encounter.build(duel), "strike").cost.mean_harm == pytest.approx(1.2636)


def test_a_riposte_waits_for_tied_blows_and_costs_no_attack():
    played = scene(aldric(), brenna(powers=["riposte"]), powers={"riposte": RIPOSTE})
    played.play([5, 5, MISS, NORMAL, 1, NORMAL, 8])
    assert attackers(played) == ["Aldric", "Brenna", "Brenna"]
    assert played.health("Aldric") == 30 - 1 - 8


def test_a_free_attack_and_all_that_follows_it_come_before_the_declarations():
    lash = {"lash": {"when": "round", "attack": "bleeder"}}
    played = scene(aldric(powers=["lash"]), brenna(), powers=lash, grievous_injuries=True)
    # A grievous hit for (1 + 3) x 2, an ear for 2 more, and Brenna finds an opening but misses.
    played.play([GRIEVOUS, 1, 41, 25, MISS])
    assert (played.health("Brenna"), played.conditions("Brenna")) == (20, ["bleeding"])
    assert attackers(played) == ["Aldric", "Brenna"]
    first_declaration = next(at for at, line in enumerate(played.log) if "declares" in line)
    assert all("declares" in line for line in played.log[first_declaration:])


def test_any_attack_that_does_not_move_its_maker_can_be_free():
    fight = flare()
    assert set(free_attacks(fight.system, fight.maneuvers)) == {
        *("strike", "single-strike", "great-blow", "bleeder", "disarm", "knockdown", "pushback"),
        *("shield-bash", "grab", "second-rank"),
    }
    with pytest.raises(BadInput, match="charge cannot be made as a free attack"):
        flare(powers={"rush": {"when": "round", "attack": "charge"}})


def test_the_games_own_free_attack_fires_powers():
    sting = {"sting": {"when": "hits", "harm": 4}}
    fight = flare(aldric(), brenna(powers=["sting"]), powers=sting)
    assert said(tries(fight, "bleeder", [MISS, 25, NORMAL, 1]), "Brenna uses sting on Aldric")


@pytest.mark.parametrize(("extra", "fires"), [("", False), ("+pump-up", True)])
def test_a_rider_on_exertion_fires_with_it(extra, fires):
    rules = {"powers": {"sting": {"when": "hits", "harm": 4}}, "pump-up": {"powers": ["sting"]}}
    assert said(tries(flare(**rules), f"strike{extra}", [NORMAL, 1]), "uses sting") == fires


@pytest.mark.parametrize(
    ("save", "keys", "rules", "needs"),
    [
        ("luck", {}, {}, 3 * 12),
        ("luck", {"level": 4}, {"luck_save_multiplier": 2}, 2 * 12 + 2 * 4),
        ("luck", {"luck_save": 70}, {}, 70),
        ("DEX", {"dexterity": 20}, {}, 3 * 20),
        ("strength", {"strength": 18}, {"save_multiplier": 4}, 4 * 18),
    ],
)
def test_a_save_is_a_d100_under_a_multiple_of_the_attribute(save, keys, rules, needs):
    bolt = {"bolt": BOLT | {"save": save, "save_bonus": -5, "saved": "half"}}
    for roll, lost in ((needs - 5, 4), (needs - 4, 9)):
        played = scene(aldric(**caster()), brenna(**keys), powers=bolt, **rules).play([9, 1, roll])
        assert played.health("Brenna") == 30 - lost


@pytest.mark.parametrize("order", [1, -1])
def test_a_power_and_a_blow_on_one_number_both_land(order):
    pair = [aldric(**caster(health=1)), brenna(health=1)][::order]
    played = scene(*pair, powers={"bolt": BOLT}).play([5, 5, NORMAL, 8])
    assert (played.table.result.winner, played.table.result.fallen) == (None, (0, 1))


def test_a_power_takes_every_attack_and_cannot_be_used_in_a_pin():
    played = scene(aldric(rank=6, **caster()), brenna(), powers={"bolt": BOLT}).play([9, 1, MISS])
    assert (attackers(played), played.health("Brenna")) == (["Brenna"], 21)
    pinned = scene(aldric(**caster(conditions=["pinned"])), brenna(), powers={"bolt": BOLT}).play([])
    assert not said(pinned, "will use")


def test_a_healer_moves_half_tmr_to_reach_a_friend():
    def healed(feet):
        healer = fighter("Corin", "red", **caster("cure", position=-feet, wounds=0))
        cure = {"cure": {"target": "ally", "heal": 5}}
        table = PlayedTable(flare(aldric(wounds=20), brenna(), healer, powers=cure))
        table.run(until=lambda: table.round > 1)
        return any("uses cure on Aldric" in each.text for each in table.log), table.fighters[
            2
        ].status.position

    assert healed(35) == (True, -5)
    assert healed(36) == (False, -36)


@pytest.mark.parametrize(("margin", "health"), [(0, -2), (2, -2), (3, 7)])
def test_healing_raises_only_those_within_the_margin_of_death(margin, health):
    healer = fighter("Corin", "red", **caster("cure"))
    rules = {"powers": {"cure": {"target": "allies", "heal": 9}}, "death_margin": margin}
    played = scene(aldric(wounds=29), brenna(prefers="Aldric"), healer, **rules).play([1, 9, 5, NORMAL, 3])
    assert (played.health("Aldric"), played["Aldric"].fighting) == (health, health > 0)


def test_one_who_was_killed_outright_is_not_healed():
    healer = fighter("Corin", "red", **caster("cure"))
    cure = {"cure": {"target": "allies", "heal": 9}}
    played = scene(aldric(wounds=20, conditions=["dead"]), brenna(), healer, powers=cure).play([1, 9])
    assert played.health("Aldric") == 10


def test_the_cornered_are_not_pushed_by_a_power():
    gust = {"gust": {"target": "foe", "push": 20}}
    for circumstances, feet in (([], 20), (["cornered"], 0)):
        played = scene(aldric(**caster("gust")), brenna(circumstances=circumstances), powers=gust).play(
            [9, 1]
        )
        assert played["Aldric"].distance(played["Brenna"]) == feet


def test_losing_the_turn_stops_the_attacks_that_were_declared():
    rules = {
        "powers": {"daze": {"target": "foe", "uses": 1, "condition": "dazed"}},
        "conditions": {"dazed": {"rounds": 1, "loses_turn": True}},
    }
    played = scene(aldric(**caster("daze")), brenna(rank=6), **rules).play([9, 5, 4])
    assert attackers(played) == []
    assert played.log.count("Brenna takes no action: dazed.") == 1


def test_the_surprised_roll_no_initiative_and_make_no_free_attack():
    played = scene(aldric(tactics=["bleeder"]), brenna(surprised=True)).play([5, MISS])
    assert (played.table.round, attackers(played)) == (2, ["Aldric"])


CHARMS = {"attack": 10, "defense": 5, "damage": 2, "protection": 4, "initiative": 3, "speed": -20}


def test_changes_are_in_the_games_own_units():
    played = scene(
        aldric(dexterity=15, conditions=["charmed"]), brenna(), conditions={"charmed": {"changes": CHARMS}}
    )
    played.play([3, 5, NORMAL, 4, NORMAL, 8])
    assert attackers(played) == ["Aldric", "Brenna"]
    assert (chances(played, "Aldric"), chances(played, "Brenna")) == ([61 + 10], [61 - 5])
    assert (played.health("Brenna"), played.health("Aldric")) == (30 - (7 + 2 - 3), 30 - (11 - 3 - 4))
    assert figures(played, "Aldric") == {
        "Defense": "25",
        "Protection": "7",
        "Strike chance": "91",
        "Damage": "1d8+5",
        "Attacks": "1",
        "Initiative": "+3",
        "TMR": "40",
    }


@pytest.mark.parametrize(("change", "roll", "damage"), [(4, CRITICAL, 8), (-9, NORMAL, 8), (-1, NORMAL, 6)])
def test_a_change_to_protection_goes_as_armor_does_and_stops_at_none(change, roll, damage):
    charm = {"charmed": {"changes": {"protection": change}}}
    fight = flare(aldric(), brenna(conditions=["charmed"]), conditions=charm)
    assert said(tries(fight, "strike", [roll, 5]), f"Brenna takes {damage} damage")


@pytest.mark.parametrize(("speed", "gap"), [(-20, 160), (-100, 200)])
def test_speed_adds_to_tmr(speed, gap):
    slow = {"slow": {"changes": {"speed": speed}}}
    played = scene(aldric(conditions=["slow"]), brenna(position=200, tmr=0), conditions=slow).play([9, 1])
    assert played["Aldric"].distance(played["Brenna"]) == gap


def test_a_weapons_power_goes_with_it_into_anothers_hand():
    flaming = {"weapons": [sword(powers=["burn"], type="fire")]}
    fight = flare(
        aldric(weapons=["unarmed"]), brenna(**flaming), powers={"burn": {"when": "hits", "harm": 1}}
    )
    taker, owner = PlayedTable(fight).fighters
    assert taker.arm(taker.number_of(1, owner)).traits == owner.weapon.traits
