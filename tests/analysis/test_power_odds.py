"""`odds` and `resolve` treat a power as they do a maneuver."""

import json

import msgspec
import pytest
from typer.testing import CliRunner

from bladework import encounter
from bladework.analysis import endings
from bladework.analysis.attempts import MEAN_HEALTH, Setup
from bladework.analysis.odds import all_odds, odds, odds_from
from bladework.analysis.resolve import resolve
from bladework.cli import application
from bladework.engine.errors import BadInput
from bladework.engine.fight import Moment
from bladework.engine.played import PlayedTable
from bladework.engine.powers.pending import Pending, Task
from bladework.engine.powers.using import POWER_TARGET
from bladework.engine.questions import Answer, ChoiceQuestion
from tests.conformance.powered import STURDY, basic, duel, every_powered_game

approx = pytest.approx

FIRE = {"target": "foe", "range": 60, "harm": "4d6", "type": "fire"}
BALL = FIRE | {"target": "foes", "radius": 10}
MEND = {"target": "ally", "heal": "1d6", "uses": 2}
POWERS = {"fire": FIRE, "ball": BALL, "mend": MEND, "potion": {"heal": 4}}


def fight(game="trollslayers", aldric=(), brenna=(), *others, **powers):
    """Aldric has every power, and a hurt friend called Cole."""
    powers = POWERS | powers
    own = [name for name, each in powers.items() if each.get("when", "action") in ("action", "hits")]
    cole = {"name": "Cole", "side": "red", "health": 20, "wounds": 3}
    return duel(game, {"powers": own, **dict(aldric)}, STURDY | dict(brenna), cole, *others, powers=powers)


@every_powered_game
def test_fire_on_one_who_resists_half(game):
    found = odds(fight(game, {}, {"resists": {"fire": "half"}}), "Aldric", "Brenna", "fire")
    assert (found.hit, found.mean_harm) == (1, approx(6.75))
    assert "healing" not in str(msgspec.to_builtins(found))


@every_powered_game
def test_healing_stops_at_full_health(game):
    found = odds(fight(game), "Aldric", "Cole", "mend")
    assert found.healing == approx({1: 1 / 6, 2: 1 / 6, 3: 4 / 6})
    assert (found.mean_healing, found.mean_harm, found.cost.spends) == (2.5, 0, {"a use of mend": 1})
    settled = resolve(fight(game), "Aldric", "Cole", "mend", dice=[5])
    assert (settled.healing, settled.harm, settled.rolled) == (3, 0, 0)


def test_healing_the_unhurt_is_reported_as_none():
    document = msgspec.to_builtins(odds(fight(), "Aldric", "Aldric", "mend"))
    assert (document["healing"], document["mean_healing"]) == ({0: 1}, 0)


def test_the_dead_regain_nothing():
    made = fight()
    table = PlayedTable(made)
    table.health[2] = -100
    found = odds(made, "Aldric", "Cole", "mend", state=table.state())
    assert found.healing == {0: 1}


@pytest.mark.parametrize("named", ["Aldric", "Brenna", "Cole"])
def test_a_power_on_oneself_works_whoever_is_named(named):
    found = odds(fight(aldric={"wounds": 5}), "Aldric", named, "potion")
    assert (found.cost.mean_healing, found.mean_healing) == (4, 4 if named == "Aldric" else 0)


def test_a_list_holds_the_actors_own_powers_and_on_an_ally_only_those_that_help():
    def names(*pair):
        return {each.maneuver for each in all_odds(fight(), *pair)}

    assert names("Aldric", "Brenna") >= {"attack", *POWERS}
    assert not names("Brenna", "Aldric") & set(POWERS)
    assert names("Aldric", "Cole") == {"mend", "potion"}
    with pytest.raises(BadInput, match="on the actor's side"):
        names("Cole", "Aldric")


@pytest.mark.parametrize(
    ("asked", "setup", "reason"),
    [
        (("Aldric", "Far", "fire"), Setup(), "Far is out of range, 100 feet away"),
        (("Aldric", "Brenna", "ball"), Setup(targets=["Far"]), "Far is not in the area around Brenna"),
        (("Aldric", "Brenna", "fire"), Setup(targets=["Far"]), "it takes at most 1 target"),
        (("Aldric", "Brenna", "mend"), Setup(), "it is for an ally, and Brenna is a foe"),
        (("Brenna", "Aldric", "fire"), Setup(), "Brenna does not have this power"),
        (("Aldric", "Brenna", "fire"), Setup(circumstances=["Aldric.surprised"]), "Aldric is surprised"),
        (("Aldric", "Brenna", "attack"), Setup(circumstances=["fled"]), "Brenna is out of the fight"),
    ],
)
def test_what_is_illegal_says_why(asked, setup, reason):
    found = odds(fight("trollslayers", {}, {}, {"name": "Far", "position": 100}), *asked, setup)
    assert (found.legal, found.reason) == (False, reason)


def test_a_games_own_hold_bars_a_power():
    found = odds(fight("dinky-dragons"), "Aldric", "Brenna", "fire", Setup(circumstances=["Aldric.pinned"]))
    assert (found.legal, found.reason) == (False, "cannot attack while pinned")


def test_further_targets_are_named():
    made = fight("trollslayers", {}, {}, {"name": "Orc", "count": 3}, darts=FIRE | {"most": 2, "harm": 1})
    found = odds(made, "Aldric", "Brenna", "darts", Setup(targets=["Orc 3"]))
    assert {name: toll.mean_harm for name, toll in found.others.items()} == {"Orc 3": 1}


def test_a_power_that_fires_by_itself_says_what_to_ask():
    made = fight("trollslayers", {}, {"powers": ["thorns"]}, thorns={"when": "is-hit", "harm": 1})
    with pytest.raises(BadInput, match=r"fires by itself\. When it is hit.*an attack on Brenna"):
        odds(made, "Brenna", "Aldric", "thorns")


@every_powered_game
def test_an_attack_includes_riders_and_ripostes(game):
    sturdy, attack = fight(game, STURDY), basic(game)
    plain, back = odds(sturdy, "Aldric", "Brenna", attack), odds(sturdy, "Brenna", "Aldric", attack)
    extra = {"sting": {"when": "hits", "harm": 2}, "riposte": {"when": "is-missed", "attack": attack}}
    found = odds(fight(game, STURDY, {"powers": ["riposte"]}, **extra), "Aldric", "Brenna", attack)
    assert found.mean_harm == approx(plain.mean_harm + 2 * plain.hit, rel=1e-6)
    assert found.cost.mean_harm - plain.cost.mean_harm == approx((1 - plain.hit) * back.mean_harm, rel=0.1)


def test_a_flare_riposte_has_the_reference_value():
    riposte = {"riposte": {"when": "is-missed", "attack": "strike"}}
    found = odds(duel("flare", {}, {"powers": ["riposte"]}, powers=riposte), "Aldric", "Brenna", "strike")
    assert found.cost.mean_harm == approx(1.2636)


def test_the_commands_print_healing_and_gather_those_who_fare_alike():
    def printed(command, *words):
        return CliRunner().invoke(application([command]), [command, "trollslayers-adventure", *words]).stdout

    mend = ("Brother Anselm", "Hild", "mend-wounds", "--set", "Hild.wounds=4")
    assert "on Hild: regains 4.00 health" in printed("odds", *mend)
    assert "On Hild: 4 health regained." in printed("resolve", *mend)
    assert json.loads(printed("resolve", *mend, "--json"))["healing"] == 4
    assert "healing" not in json.loads(printed("resolve", "Isaude", "Troll", "fire-bolt", "--json"))
    assert printed("odds", "Isaude", "Goblin 1", "fireball").count("Goblin 2") == 1


def test_a_drain_reports_harm_and_healing_apart():
    made = fight(aldric={"wounds": 5}, drain={"when": "hits", "target": "self", "heal": 2})
    found = odds(made, "Aldric", "Brenna", "attack")
    assert found.cost.mean_healing == approx(2 * found.hit)


@every_powered_game
def test_an_area_on_thirty_is_priced(game):
    save = {"save": encounter.game(game).powers.attributes[0], "saved": "half"}
    mob = [{"name": "Goblin", "count": 30}, {"name": "Imp", "resists": {"fire": "immune"}}]
    made = fight(game, {}, {}, *mob, ball=BALL | save)
    found = odds(made, "Aldric", "Brenna", "ball")
    saved = found.effects["saved"]
    assert len(found.others) == 31
    assert found.others["Goblin 30"].mean_harm == approx(saved * 6.75 + (1 - saved) * 14)
    assert found.others["Imp"].mean_harm == 0


def test_an_area_priced_target_by_target_agrees_with_the_joint_outcomes(monkeypatch):
    mob = [{"name": "Orc", "wounds": 4, "health": 6}, {"name": "Bomb", "health": 3, "powers": ["burst"]}]
    burst = {"when": "falls", "target": "foes", "harm": 2}
    made = fight("trollslayers", {}, {}, *mob, ball=BALL | {"harm": "1d4", "save": "dexterity"}, burst=burst)
    apart = odds(made, "Aldric", "Brenna", "ball")
    monkeypatch.setattr(endings.WatchingTable, "_narrowed", lambda table, pending: pending)
    joint = odds(made, "Aldric", "Brenna", "ball")
    assert apart.cost.mean_harm == approx(joint.cost.mean_harm) != 0
    assert list(apart.others) == list(joint.others) == ["Cole", "Orc", "Bomb"]
    for name, toll in joint.others.items():
        assert (apart.others[name].harm, apart.others[name].effects) == (
            approx(toll.harm),
            approx(toll.effects),
        )


@every_powered_game
@pytest.mark.parametrize("power", [True, False])
def test_arrival_surprise_and_morale_are_set_aside(game, power):
    name, late = "fire" if power else basic(game), {"arrives": 3, "morale": {"health": 1.0}}
    found = odds(fight(game, {"surprised": True}, late), "Aldric", "Brenna", name)
    usual = odds(fight(game), "Aldric", "Brenna", name)
    assert (found.harm, found.effects) == (usual.harm, usual.effects)
    assert set(found.assumes) >= {"that Aldric is not surprised", "that those yet to arrive are present"}


def test_what_is_pending_in_a_state_is_no_part_of_the_attempt():
    table = PlayedTable(made := fight())
    table.pending.append(Pending(Task.LAND, 0, "fire", (1,)))
    assert odds(made, "Aldric", "Brenna", "fire", state=table.state()).mean_harm == approx(14)


def test_health_dice_are_mentioned_where_they_matter():
    def assumes(health):
        return odds(fight("trollslayers", {}, {"health": health}), "Aldric", "Brenna", "fire").assumes

    assert (assumes("4d8"), assumes("4d8+200")) == ([MEAN_HEALTH], [])


@every_powered_game
def test_a_powers_target_is_priced_at_a_real_moment(game):
    made = fight(game, {"tactics": ["mend"]}, {"morale": {"health": 1.0}, "surprised": True, "arrives": 2})
    moments = []

    def source(question):
        if isinstance(question, ChoiceQuestion) and table.asking.topic is POWER_TARGET:
            moments.append(table.moment())
        return Answer()

    table = PlayedTable(made, 0, source)
    table.run(until=lambda: bool(moments))
    user, target, found = odds_from(made, Moment(moments[0].state, (*moments[0].path, 1)), "mend", 1)
    assert (user, target, found.mean_healing) == (0, 2, 2.5)


@pytest.mark.parametrize("game", ["storyteller", "dinky-dragons", "trollslayers"])
def test_odds_say_that_they_count_a_whole_routine_and_a_riposte(game):
    beast = {"weapons": ["bite", "claws"], "routine": ["claws", "bite"]}
    powers = {"riposte": {"when": "is-missed", "attack": basic(game)}}
    found = odds(duel(game, beast, {"powers": ["riposte"]}, powers=powers), "Aldric", "Brenna", basic(game))
    assert "that Aldric makes its whole routine: claws and bite" in found.assumes
    assert "that Brenna's riposte fires when it can" in found.assumes
