"""Several fights in a row."""

import pytest

from bladework import encounter, forecast_evening
from bladework.analysis.evening import playing
from bladework.analysis.sampling import simulate
from bladework.engine.errors import BadInput
from tests.analysis.scripted import ANN, WASP, fought_out, idler, room, scripted
from tests.journal.playing import GM


def evening(*rooms, **options):
    return forecast_evening(rooms, **{"fights": 3, "jobs": 1} | options)


@pytest.mark.parametrize("later", [(WASP,), (ANN, WASP)], ids=["only foes", "named again"])
def test_wounds_add_up_until_a_fight_is_lost_and_the_rest_are_not_reached(later):
    found = evening(room(ANN, WASP), *[room(*later)] * 3)
    assert [leg.health_lost["Ann"] for leg in found.encounters] == [4, 4, 2]
    assert [leg.wins["party"] for leg in found.encounters] == [1, 1, 0]
    assert found.unreached == ("fight 4",)
    assert (found.wins, found.draw, found.health_lost, found.dies) == (
        {"party": 0},
        0,
        {"Ann": 10},
        {"Ann": 1},
    )


def test_a_rest_heals_and_gives_back_all_but_what_is_used_up():
    rooms = room(idler("Ann", "party", "burn", "spark", "flask"), WASP), room(WASP), room(WASP)
    rested, weary = evening(*rooms, rest=True), evening(*rooms[:2])
    assert (rested.wins["party"], rested.health_lost, rested.party_health_lost) == (1, {"Ann": 12}, 0.4)
    assert rested.uses_spent == {"Ann": {"spark": 3, "flask": 1}}
    assert (weary.uses_spent, weary.party_health_lost) == ({"Ann": {"spark": 1, "flask": 1}}, 0.8)


def test_each_fight_is_told_for_the_evenings_that_come_to_it():
    found = evening(*[room(ANN, idler("Coin", "foes", "gamble"))] * 2, fights=200)
    first, second = found.encounters
    assert second.reached == first.wins["party"] == second.fights / 200
    assert found.wins["party"] == pytest.approx(first.wins["party"] * second.wins["party"])
    assert second.margin > first.margin


def test_the_dead_stay_dead_through_a_rest_and_a_newcomer_starts_fresh():
    frail, cy = idler("Bo", "party", health=3), idler("Cy", "party")
    found = evening(room(ANN, frail, WASP), room(ANN, cy, WASP), room(WASP), rest=True)
    assert [leg.anyone_dies["party"] for leg in found.encounters] == [1, 0, 0]
    assert [leg.joins for leg in found.encounters] == [(), ("Cy",), ()]
    assert found.health_lost == {"Ann": 12, "Bo": 3, "Cy": 8}
    assert (found.dies, found.anyone_dies) == ({"Ann": 0, "Bo": 1, "Cy": 0}, {"party": 1})


def test_one_who_fled_comes_back_with_its_wounds():
    timid = idler("Bo", "party", morale={"health": 0.7})
    found = evening(room(ANN, timid, WASP), room(idler("Moth", "foes")), room(WASP))
    assert found.flees["Bo"] == 1
    assert found.encounters[1].sides["Bo"] == "party"
    assert found.encounters[0].health_lost["Bo"] == 4


def test_the_party_enters_each_fight_just_as_the_table_would_bring_it(monkeypatch):
    first = room(idler("Ann", "party", "burn", "flask", health=30), idler("Witch", "foes", "sting", "hex"))
    second = scripted(idler("Moth", "foes"), powers={})
    gm = fought_out(first)
    assert gm.view.winner == "party"
    brought = GM(second, gm.library, carry_from=gm.live.id, paused=True).live.standing().fight.entrants[0]
    assert (brought.used, [each.name for each in brought.conditions]) == ({"flask": 1}, ["cursed"])
    seen, seated = [], playing._seated
    monkeypatch.setattr(playing, "_seated", lambda *given: seen.append(seated(*given)) or seen[-1])
    evening(first, second, fights=1)
    assert seen[1].fight.entrants[0] == brought


def test_health_is_rolled_once_for_the_whole_evening():
    ann = idler("Ann", "party", "burn", health="1d2+7")
    found = evening(room(ann, WASP), room(WASP), room(idler("Moth", "foes")), fights=120)
    # With 8 she falls in the second fight, and with 9 she has 1 left.
    assert found.encounters[1].wins["party"] == pytest.approx(0.5, abs=0.13)
    assert found.encounters[2].wins["party"] == 1


def test_an_override_holds_in_every_fight_that_its_fighter_is_in():
    twins = idler("Twin", "party", count=2)
    rooms = room(ANN, twins, WASP), room(idler("Moth", "foes")), room(WASP), room(WASP)
    found = evening(*rooms, sets=["Ann.health=40", "Twin.health=30", "Wasp.count=2"])
    assert found.health_lost == {"Ann": 24, "Twin 1": 24, "Twin 2": 24}
    with pytest.raises(BadInput, match="Did you mean 'Ann'"):
        evening(*rooms, sets=["Anne.health=40"])


@pytest.mark.parametrize(
    ("second", "problem"),
    [
        (encounter.read("trollslayers-duel"), "fight 2: that party plays Flare"),
        (
            room(idler("Cy", "party"), WASP),
            r"its party \(Cy\) has nobody from the fight before \(Ann and Bo\)",
        ),
        (room(idler("Cy", "heroes"), WASP), "it has sides of its own, heroes and foes"),
        (room(idler("Ann", "heroes"), WASP), "the party would be split"),
        (room(ANN, WASP) | {"party": "foes"}, "its party is 'foes'"),
    ],
)
def test_a_file_that_is_for_another_party_is_refused(second, problem):
    with pytest.raises(BadInput, match=problem):
        evening(room(ANN, idler("Bo", "party"), WASP), second)


def test_the_party_is_the_side_that_the_first_encounter_names():
    found = evening(room(WASP, ANN) | {"party": "party"}, room(WASP, ANN))
    assert (found.party, found.health_lost) == ("party", {"Ann": 8})


def test_more_than_twenty_fights_are_refused_before_any_is_read():
    with pytest.raises(BadInput, match="21 fights pass the limit of 20"):
        evening(*[{}] * 21)


def test_an_interrupt_keeps_the_evenings_played_so_far(monkeypatch):
    def interrupt(done, total):
        raise KeyboardInterrupt

    monkeypatch.setattr(simulate, "CHUNK_STEPS", 200)
    found = evening(room(ANN, WASP), room(WASP), fights=1000, progress=interrupt)
    assert found.interrupted
    assert 0 < found.fights < 50
    assert found.health_lost == {"Ann": 8}


@pytest.mark.parametrize("game", ["flare", "storyteller", "dinky-dragons", "trollslayers", "action-points"])
def test_an_adventure_fought_twice_costs_the_sum_of_its_fights(game):
    found = evening(*[encounter.read(f"{game}-adventure")] * 2, fights=2)
    for name, lost in found.health_lost.items():
        assert lost == pytest.approx(sum(leg.reached * leg.health_lost[name] for leg in found.encounters))
