"""Each key of a power or a condition does the same in every game."""

import pytest

from bladework.analysis.attempts import Setup
from bladework.analysis.odds import odds
from bladework.engine.sampled import SampledTable
from tests.conformance.powered import STURDY, attacks, basic, by_round, duel, every_powered_game, played

PROOF = {"health": 400, "conditions": ["proof"]}
CONDITIONS = {"proof": {"changes": {"protection": 500}}}
"""No weapon hurts one who is `PROOF`."""
NIMBLE = {"action-points": {"agility": 5}}
"""Where the duel's attack already hits on all but the lowest face."""


def user(*powers, **keys):
    """One who uses its first power whenever it can."""
    return {**STURDY, "powers": list(powers), "tactics": [powers[0]], **keys}


def price(game, aldric=(), brenna=(), *others, **rules):
    return odds(duel(game, aldric, brenna, *others, **rules), "Aldric", "Brenna", basic(game))


def said(table, words):
    return sum(words in entry.text for entry in table.log)


@every_powered_game
def test_an_action_takes_the_turn_until_its_uses_are_gone(game):
    bolt = {"uses": 2, "target": "foe", "range": 60, "harm": 3}
    table = played(duel(game, user("bolt"), PROOF, powers={"bolt": bolt}, conditions=CONDITIONS), 4)
    rounds = by_round(table)
    assert [sum("uses bolt on Brenna" in line for line in lines) for lines in rounds[1:]] == [1, 1, 0, 0]
    assert table.health[1] == 400 - 6
    assert attacks(rounds[1], "Aldric") < attacks(rounds[4], "Aldric")


@every_powered_game
def test_a_power_is_offered_only_to_those_who_have_it(game):
    table = SampledTable(duel(game, user("bolt"), powers={"bolt": {"target": "foe", "harm": 1}}))
    offered = {0: set(), 1: set()}

    def watch(table, choice):
        offered[choice.who.index].update(map(str, choice.options))
        return choice.legal()

    table.tactics = [watch, watch]
    table.play(most_steps=60)
    assert "bolt" in offered[0]
    assert "bolt" not in offered[1]


@every_powered_game
def test_healing_stops_at_full_health(game):
    fight = duel(
        game, user("cure", wounds=7, **PROOF), PROOF, powers={"cure": {"heal": 5}}, conditions=CONDITIONS
    )
    assert [played(fight, rounds).health[0] for rounds in (1, 2)] == [398, 400]


@every_powered_game
def test_one_who_has_fallen_does_not_heal_itself(game):
    fever = {"fever": {"harm": 60, "heal": 90}}
    table = played(duel(game, {"health": 30, "conditions": ["fever"]}, conditions=fever), rounds=1)
    assert table.health[0] <= 0
    assert "Aldric has fallen, and the healing comes too late." in [entry.text for entry in table.log]


@every_powered_game
def test_healing_raises_a_fallen_ally_who_then_fights_on(game):
    powers = {
        "smite": {"when": "round", "uses": 1, "target": "foes", "range": 60, "harm": 29},
        "cure": {"target": "allies", "range": 60, "heal": 20},
    }
    # Without the bruise, the blow would be fatal in some games.
    victim = {
        "health": 30,
        "wounds": 1,
        "nonlethal": 1,
        "conditions": ["proof", "sleepy"],
        "tactics": "default",
    }
    conditions = {**CONDITIONS, "sleepy": {"rounds": 1, "loses_turn": True}}
    healer = user("cure", name="Corin", conditions=["proof", "sleepy"])
    fight = duel(game, {**PROOF, "powers": ["smite"]}, victim, healer, powers=powers, conditions=conditions)
    table = next(each for seed in range(30) if not (each := played(fight, 1, seed)).fighters[1].fighting)
    table.run(until=lambda: table.round > 5)
    assert table.health[1] == 30
    assert table.fighters[1].fighting
    assert attacks(by_round(table)[5], "Brenna")


@every_powered_game
@pytest.mark.parametrize(("resists", "taken"), [("half", 3), ("immune", 0), ("double", 14)])
def test_resistance_changes_harm_of_its_type_alone(game, resists, taken):
    powers = {"bolt": {"target": "foe", "range": 60, "harm": 7, "type": "Fire"}}
    for type, lost in (("fire", taken), ("cold", 7)):
        brenna = {**PROOF, "resists": {type: resists}}
        assert (
            played(duel(game, user("bolt"), brenna, powers=powers, conditions=CONDITIONS), 1).health[1]
            == 400 - lost
        )


@every_powered_game
def test_a_weapons_type_meets_resistance(game):
    weapon = duel(game).entrants[0].sheet.weapons[0].name
    silver = {"weapons": {weapon: {"type": "silver"}}}
    usual = price(game, (), STURDY, **silver)
    assert price(game, (), {**STURDY, "resists": {"silver": "immune"}}, **silver).mean_harm == 0
    doubled = price(game, (), {**STURDY, "resists": {"silver": "double"}}, **silver)
    assert doubled.mean_harm == pytest.approx(2 * usual.mean_harm)


@every_powered_game
def test_armor_counts_only_where_the_power_says(game):
    for armor, lost in ((False, 5), (True, 0)):
        powers = {"bolt": {"target": "foe", "range": 60, "harm": 5, "armor": armor}}
        assert (
            played(duel(game, user("bolt"), PROOF, powers=powers, conditions=CONDITIONS), 1).health[1]
            == 400 - lost
        )


@every_powered_game
def test_a_save_halves_the_harm_and_avoids_the_condition(game):
    attribute = duel(game).system.powers.attributes[0]
    bolt = {
        "target": "foe",
        "range": 60,
        "harm": 7,
        "save": attribute,
        "saved": "half",
        "condition": "marked",
    }
    rules = {"powers": {"bolt": bolt}, "conditions": {**CONDITIONS, "marked": {}}}
    tables = [played(duel(game, user("bolt"), PROOF, **rules), 1, seed) for seed in range(40)]
    # A botched initiative can cost the round.
    tables = [each for each in tables if said(each, "uses bolt")]
    assert {(400 - each.health[1], each.fighters[1].has("marked")) for each in tables} == {
        (3, False),
        (7, True),
    }
    assert all(said(each, f"Brenna's {attribute} save") == 1 for each in tables)


@every_powered_game
def test_a_bonus_makes_a_save_likelier(game):
    def failures(bonus):
        save = duel(game).system.powers.attributes[0]
        bolt = {"target": "foe", "range": 60, "harm": 1, "save": save, "save_bonus": bonus}
        fight = duel(game, user("bolt"), PROOF, powers={"bolt": bolt}, conditions=CONDITIONS)
        return 400 - played(fight, 30).health[1]

    assert failures(40) < failures(-40)


@every_powered_game
def test_regeneration_is_stopped_for_a_round_by_fire(game):
    powers = {
        "regrow": {"when": "round", "heal": 3, "stopped_by": ["fire"]},
        "bolt": {"uses": 1, "target": "foe", "range": 60, "harm": 1, "type": "fire"},
    }
    fight = duel(
        game,
        user("bolt"),
        {**PROOF, "wounds": 50, "powers": ["regrow"]},
        powers=powers,
        conditions=CONDITIONS,
    )
    assert [played(fight, rounds).health[1] for rounds in (1, 2, 3)] == [352, 352, 355]


@every_powered_game
def test_a_power_that_recharges_comes_back_as_often_as_it_says(game):
    breath = {"target": "foe", "range": 60, "harm": 1, "recharge": 25}
    fight = duel(game, user("breath", **PROOF), PROOF, powers={"breath": breath}, conditions=CONDITIONS)
    # One use, and then 99 chances of one in four: the spread is 4.3.
    assert 400 - played(fight, 100).health[1] == pytest.approx(25.75, abs=13)


@every_powered_game
def test_a_riposte_is_one_more_attack_after_a_miss(game):
    riposte = {"riposte": {"when": "is-missed", "attack": basic(game)}}
    usual, answered = (
        price(game, STURDY, STURDY),
        price(game, STURDY, {**STURDY, "powers": ["riposte"]}, powers=riposte),
    )
    back = odds(duel(game, STURDY, STURDY), "Brenna", "Aldric", basic(game))
    assert answered.mean_harm == pytest.approx(usual.mean_harm)
    assert answered.cost.hit == pytest.approx((1 - usual.hit) * back.hit, rel=0.15)


@every_powered_game
def test_a_riposte_is_not_answered_by_another(game):
    both = {**STURDY, "powers": ["riposte"]}
    riposte = {"riposte": {"when": "is-missed", "attack": basic(game), "per_round": 20}}
    assert price(game, both, both, powers=riposte).mean_harm == pytest.approx(
        price(game, STURDY, STURDY).mean_harm
    )


@every_powered_game
def test_a_cleave_follows_a_felling_blow(game):
    cleave, frail = {"cleave": {"when": "fells", "attack": basic(game)}}, {"health": 7, "wounds": 6}
    struck = price(game, {"powers": ["cleave"]}, frail, {"name": "Corin", **STURDY}, powers=cleave)
    assert 0 < struck.others["Corin"].hit < struck.hit
    assert not price(game, {"powers": ["cleave"]}, STURDY, {"name": "Corin"}, powers=cleave).others


@every_powered_game
def test_a_rider_fires_only_with_its_weapon_or_maneuver(game):
    rules = {"powers": {"sting": {"when": "hits", "condition": "marked"}}, "conditions": {"marked": {}}}
    weapon = duel(game).entrants[0].sheet.weapons[0].name
    on_weapon = price(game, (), STURDY, weapons={weapon: {"powers": ["sting"]}}, **rules)
    assert on_weapon.effects["marked"] == pytest.approx(on_weapon.hit, rel=0.1)
    fight = duel(game, (), STURDY, jab={"based_on": basic(game), "powers": ["sting"]}, **rules)
    assert "marked" in odds(fight, "Aldric", "Brenna", "jab").effects
    assert "marked" not in odds(fight, "Aldric", "Brenna", basic(game)).effects


@every_powered_game
def test_a_power_fires_as_its_owner_falls(game):
    burst = {"burst": {"when": "falls", "target": "foes", "range": 60, "harm": 1000}}
    fight = duel(game, PROOF, {"health": 7, "powers": ["burst"]}, powers=burst, conditions=CONDITIONS)
    assert (played(fight).result.winner, played(fight).result.fallen) == (None, (0, 1))


@every_powered_game
def test_an_area_shares_one_roll_among_its_targets(game):
    blast = {"blast": {"uses": 1, "target": "foes", "range": 60, "radius": 60, "most": 3, "harm": "1d20"}}
    others = [{"name": name, **PROOF} for name in ("Corin", "Dara", "Edric")]
    table = played(duel(game, user("blast"), PROOF, *others, powers=blast, conditions=CONDITIONS), 1)
    least, *rest, unhurt = sorted(table.health[1:])
    assert (rest, unhurt) == ([least, least], 400)
    assert least < 400


@every_powered_game
@pytest.mark.parametrize(
    ("key", "on", "sign"), [("attack", 0, 1), ("defense", 1, -1), ("damage", 0, 1), ("protection", 1, -1)]
)
def test_more_is_always_better(game, key, on, sign):
    def harm(value):
        fighters = [{}, STURDY | NIMBLE.get(game, {})]
        fighters[on]["conditions"] = ["charmed"]
        return price(game, *fighters, conditions={"charmed": {"changes": {key: value}}}).mean_harm

    assert sign * harm(-2) <= sign * harm(0) < sign * harm(2)


@every_powered_game
@pytest.mark.parametrize("key", ["attack", "defense", "damage", "protection", "initiative"])
def test_a_change_is_a_named_part_of_its_sum(game, key):
    charmed = {**STURDY, "conditions": ["charmed"]}
    table = played(duel(game, charmed, STURDY, conditions={"charmed": {"changes": {key: 2}}}), 8)
    assert said(table, "2 charmed") or said(table, "2 foe's charmed")


@every_powered_game
def test_a_condition_harms_once_for_each_of_its_rounds(game):
    rules = {
        "powers": {"curse": {"uses": 1, "target": "foe", "range": 60, "condition": "burning"}},
        "conditions": {**CONDITIONS, "burning": {"rounds": 3, "harm": 2}},
    }
    for seed in range(6):
        assert played(duel(game, user("curse"), PROOF, **rules), 7, seed).health[1] == 400 - 6


@every_powered_game
def test_a_condition_costs_as_many_turns_as_it_has_rounds(game):
    rules = {
        "powers": {"transfix": {"uses": 1, "target": "foe", "range": 60, "condition": "held-fast"}},
        "conditions": {**CONDITIONS, "held-fast": {"rounds": 2, "loses_turn": True}},
    }
    for seed in range(6):
        rounds = by_round(played(duel(game, user("transfix", **PROOF), PROOF, **rules), 5, seed))
        idle = [number for number in range(1, 6) if not attacks(rounds[number], "Brenna")]
        assert idle in ([1, 2], [2, 3], [2])


@every_powered_game
def test_a_cure_clears_its_conditions(game):
    rules = {"powers": {"purge": {"cures": ["marked"]}}, "conditions": {"marked": {}}}
    table = played(duel(game, user("purge", conditions=["marked"]), **rules), 1)
    assert not table.fighters[0].has("marked")


@every_powered_game
def test_with_puts_a_files_condition_on_a_fighter(game):
    fight = duel(game, (), NIMBLE.get(game, {}), conditions={"charmed": {"changes": {"attack": 2}}})
    keen = odds(fight, "Aldric", "Brenna", basic(game), Setup(circumstances=["charmed"]))
    assert keen.hit > odds(fight, "Aldric", "Brenna", basic(game)).hit


@every_powered_game
def test_simultaneous_powers_favour_neither_place_in_the_roster(game):
    both = {"powers": ["doom"], "tactics": ["doom"]}
    for when in ("action", "round"):
        doom = {"doom": {"when": when, "target": "foe", "range": 60, "harm": 1000}}
        fighter = both if when == "action" else {"powers": ["doom"]}
        table = SampledTable(duel(game, fighter, fighter, powers=doom))
        winners = [table.play().winner for _ in range(600)]
        assert abs(winners.count("red") - winners.count("blue")) < 90


@every_powered_game
def test_thorns_reach_whoever_strikes_in_melee(game):
    beast = {**STURDY, "weapons": ["claws"], "powers": ["thorns"]}
    struck = price(game, STURDY, beast, powers={"thorns": {"when": "is-hit", "harm": 2}})
    assert struck.cost.mean_harm == pytest.approx(2 * struck.hit)
