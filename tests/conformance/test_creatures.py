"""A fighter's keys for monsters, morale and arrivals do the same in every game."""

import pytest
from msgspec import structs

from bladework import encounter
from bladework.analysis.odds import Odds, all_odds
from bladework.engine.sampled import SampledTable
from tests.conformance.fights import Observed, under
from tests.conformance.powered import STURDY, attacks, by_round, duel, every_powered_game, played

BEAST = {**STURDY, "weapons": ["bite", "claws"]}


def beast(game, **keys):
    usual = {each.name: each.default for each in structs.fields(encounter.game(game).written_type)}
    return BEAST | {key: usual[key] for key in ("shield",) if key in usual} | keys


def lines(table):
    return [entry.text for entry in table.log]


@every_powered_game
@pytest.mark.parametrize("tactics", ["plain", "default"])
def test_a_beast_attacks_with_its_natural_weapon(game, tactics):
    table = played(duel(game, beast(game, weapons=["bite"], tactics=tactics), STURDY), 4)
    assert all(attacks(each, "Aldric") for each in by_round(table)[2:])
    assert any("bite" in line for line in lines(table))
    assert not any(
        "Aldric" in line and word in line for line in lines(table) for word in ("kick", "punch", "fist")
    )


@every_powered_game
def test_a_natural_weapon_is_never_lost(game):
    fight = duel(game, STURDY, beast(game, weapons=["bite"]))
    assert not [
        each
        for each in all_odds(fight, "Aldric", "Brenna")
        if isinstance(each, Odds) and "disarmed" in each.effects
    ]
    table = Observed(under(fight, "random"), 1).play(rounds=30)
    assert fight.system.view(table, table.fighters[1]).holding == ("bite",)


@every_powered_game
def test_a_routine_is_made_in_full_each_round(game):
    table = played(duel(game, beast(game, routine=["claws", "claws", "bite"]), {"health": 2000}), 3)
    last = by_round(table)[-1]
    assert attacks(last, "Aldric") == 3
    assert all(any(weapon in line for line in last) for weapon in ("claws", "bite"))


@every_powered_game
def test_any_size_speed_and_health_can_be_written(game):
    fight = duel(game, {"size": "small", "speed": 40, "health": 1}, {"size": "large", "health": 5000})
    assert [each.full_health for each in SampledTable(fight).fighters] == [1, 5000]
    assert played(fight).result.winner == "blue"


@every_powered_game
def test_health_is_rolled_for_each_copy_from_the_seed(game):
    fight = duel(game, (), {"health": "2d8+4", "count": 12})

    def healths(fight):
        return [each.full_health for each in SampledTable(fight).fighters[1:]]

    rolled = healths(fight.with_rolled_health(1))
    assert healths(fight) == [13] * 12
    assert 6 <= min(rolled) < max(rolled) <= 20
    assert rolled == healths(fight.with_rolled_health(1)) != healths(fight.with_rolled_health(2))


@every_powered_game
def test_reinforcements_neither_act_nor_are_attacked_before_their_round(game):
    fight = duel(game, {**STURDY, "tactics": "random"}, STURDY, {"name": "Corin", "arrives": 3, **STURDY})
    for seed in range(5):
        rounds = by_round(played(fight, 5, seed))
        assert not [line for line in (*rounds[1], *rounds[2]) if "Corin" in line and line != "Corin arrives."]
        assert "Corin arrives." in (*rounds[2], *rounds[3])
        assert attacks([line for each in rounds[3:] for line in each], "Corin")


@every_powered_game
def test_the_fight_waits_for_a_side_that_is_yet_to_arrive(game):
    table = played(duel(game, {"tactics": "default"}, {"arrives": 4, "tactics": "default"}))
    assert table.round >= 4
    assert table.result.fallen


@every_powered_game
def test_the_surprised_do_not_strike_first(game):
    for seed in range(8):
        rounds = by_round(played(duel(game, STURDY, {**STURDY, "surprised": True}), 2, seed))
        first = next(line for line in rounds[1] if attacks([line], "Aldric") or attacks([line], "Brenna"))
        assert first.startswith("Aldric")
        assert attacks(rounds[2], "Brenna")


@every_powered_game
def test_one_who_breaks_is_beaten_but_alive(game):
    fight = duel(game, {"health": 4000}, {"health": 200, "morale": {"health": 0.9}})
    table = played(fight)
    assert (table.result.winner, table.result.fallen) == ("red", ())
    assert 120 < table.health[1] <= 180
    assert table.fighters[1].status.out in ("fled", "yielded")


@every_powered_game
def test_morale_is_tested_once(game):
    fight = duel(game, {"health": 4000}, {"health": 40, "morale": {"health": 0.9, "nerve": 50}})
    tables = [played(fight, seed=seed) for seed in range(12)]
    assert all(sum("morale roll" in line for line in lines(each)) <= 1 for each in tables)
    assert {each.result.fallen for each in tables} == {(), (1,)}


@every_powered_game
@pytest.mark.parametrize("morale", [{"leader": "Brenna"}, {"losses": 0.3}])
def test_followers_break_when_the_first_of_three_falls(game, morale):
    followers = {"name": "Thug", "count": 2, "morale": morale, **STURDY}
    table = played(duel(game, {"health": 4000, "prefers": "Brenna"}, {"health": 7}, followers))
    assert (table.result.winner, table.result.fallen) == ("red", (1,))


@every_powered_game
@pytest.mark.parametrize("tactics", ["plain", "default"])
def test_tactics_go_for_the_foe_that_they_prefer(game, tactics):
    aldric = {"health": 4000, "prefers": "corin", "tactics": tactics}
    table = played(duel(game, aldric, STURDY, {"name": "Corin", **STURDY}), 10)
    assert table.health[1] == 400 > table.health[2]
