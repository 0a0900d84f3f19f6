"""The ground means the same in every game."""

import pytest

from bladework import encounter
from bladework.analysis.attempts import Setup
from bladework.analysis.forecast import forecast
from bladework.analysis.odds import odds
from bladework.engine.sampled import SampledTable
from tests.conformance.mapped import every_mapped_game, on_map, open_field, soldier, squares, staying
from tests.conformance.powered import STURDY, attacks, basic, by_round, played, written

ROOM = [
    "########.........",
    "#......#.........",
    "#......#.........",
    "#................",
    "#......#.........",
    "#......#.........",
    "########.........",
]
DEFENSES = {"action-points": "active"}
"""Where a soldier who does not defend is hit as often as the die allows, so that no bonus would show."""


def hit_chance(game, rows, at="B2", **brenna):
    """Of Aldric's basic attack on Brenna, who is at C2."""
    fight = on_map(game, rows, soldier("Aldric", "red", at), soldier("Brenna", "blue", "C2", **brenna))
    return odds(fight, "Aldric", "Brenna", basic(game), Setup(defense=DEFENSES.get(game)))


def wins(fight, side, fights):
    table = SampledTable(fight, 0)
    return sum(table.play().winner == side for _ in range(fights)) / fights


@every_mapped_game
def test_a_duel_toe_to_toe_is_solved_and_equals_the_one_without_a_map(game):
    keys = {"maneuvers": [basic(game)], "health": 8}
    flat = written(game, keys, keys)
    fighters = [each | {"at": at} for each, at in zip(flat["fighters"], ("E5", "F5"), strict=True)]
    mapped = flat | {"map": {"rows": open_field(10, 9)}, "fighters": fighters}
    expected, found = (forecast(encounter.build(each), method="exact") for each in (flat, mapped))
    assert found.wins == pytest.approx(expected.wins, abs=1e-9 + expected.margin + found.margin)


@every_mapped_game
def test_the_rear_high_ground_and_darkness_are_named_modifiers(game):
    usual = hit_chance(game, open_field(5, 3))
    rear = hit_chance(game, open_field(5, 3), facing="east")
    high = hit_chance(game, [".....", ".^...", "....."])
    dark = hit_chance(game, [".....", ".??..", "....."])
    assert dark.mean_harm < usual.mean_harm < min(rear.mean_harm, high.mean_harm)
    assert len({" ".join(each.working) for each in (usual, rear, high, dark)}) == 4


@every_mapped_game
def test_nobody_attacks_through_a_wall(game):
    assert not hit_chance(game, [".#...", ".#...", ".#..."], at="A2").legal
    assert not hit_chance(game, ["..#..", "##...", "....."], at="B1").legal


@every_mapped_game
def test_a_fighter_walks_round_a_wall_to_its_foe(game):
    rows = ["...#...", "...#...", "...#...", "......."]
    sleeper = soldier("Brenna", "blue", "E1", conditions=["asleep"], **STURDY)
    table = played(
        on_map(
            game, rows, soldier("Aldric", "red", "C1"), sleeper, conditions={"asleep": {"loses_turn": True}}
        ),
        4,
    )
    assert squares(table)["Aldric"] in ("E2", "F2", "F1")
    # A knock-out may end the fight before the fourth round.
    assert attacks(by_round(table)[-1], "Aldric")


@every_mapped_game
def test_sides_that_cannot_reach_each_other_are_a_stalemate_at_once(game):
    for barrier in "#_":
        rows = [f"..{barrier * 4}.."] * 3
        table = played(on_map(game, rows, soldier("Aldric", "red", "A2"), soldier("Brenna", "blue", "H2")))
        assert (table.result.stalemate, table.round) == (True, 0)


@every_mapped_game
def test_a_spell_crosses_a_drop_but_not_a_wall(game):
    bolt = {"bolt": {"target": "foe", "range": 60, "harm": 50}}
    caster = soldier("Aldric", "red", "A2", powers=["bolt"])
    results = [
        played(
            on_map(game, [f"..{barrier * 4}.."] * 3, caster, soldier("Brenna", "blue", "H2"), powers=bolt)
        ).result
        for barrier in "_#"
    ]
    assert [each.winner for each in results] == ["red", None]


@every_mapped_game
@pytest.mark.parametrize(
    ("mark", "rules", "lost"), [("#", {}, 0), ("#", {"wall_harm": 3}, 3), ("_", {"drop_harm": 4}, 4)]
)
def test_a_push_stops_at_a_wall_or_a_drop(game, mark, rules, lost):
    powers = {"gust": {"when": "round", "uses": 1, "target": "foe", "range": 30, "push": 30}}
    conditions = {"asleep": {"loses_turn": True}}
    fighters = soldier("Aldric", "red", "A1", powers=["gust"]), soldier("Brenna", "blue", "B1", **STURDY)
    asleep = [each | {"conditions": ["asleep"]} for each in fighters]
    table = played(
        on_map(game, [f"....{mark}..", "......."], *asleep, powers=powers, conditions=conditions, **rules), 1
    )
    assert (squares(table)["Brenna"], table.health[1]) == ("D1", 400 - lost)


@every_mapped_game
def test_an_area_catches_whoever_is_in_it(game):
    blast = {"blast": {"when": "round", "uses": 1, "target": "foes", "range": 60, "radius": 10, "harm": 5}}
    rows = ["........#.", "........#.", "........#."]
    places = {
        "Aldric": ("red", "A2"),
        "Friend": ("red", "F2"),
        "Foe": ("blue", "H2"),
        "Sheltered": ("blue", "J2"),
    }
    fighters = [soldier(name, *place, conditions=["asleep"], **STURDY) for name, place in places.items()]
    fighters[0]["powers"] = ["blast"]
    table = played(
        on_map(game, rows, *fighters, powers=blast, conditions={"asleep": {"loses_turn": True}}), 1
    )
    assert table.health == [400, 395, 395, 400]


@every_mapped_game
def test_one_who_breaks_flees_by_a_way_out_or_else_yields(game):
    afraid = soldier("Brenna", "blue", "B2", health=20, wounds=15, morale={"health": 0.5})
    for at, fate in (("E4", "fled"), ("H4", "yielded")):
        assert played(on_map(game, ROOM, soldier("Aldric", "red", at), afraid)).fighters[1].status.out == fate


@pytest.mark.slow
@every_mapped_game
def test_four_hold_a_door_against_twelve_far_more_often_than_in_the_open(game):
    party = [soldier(f"Guard {at}", "party", at) for at in ("G3", "G4", "G5", "F4")]
    horde = soldier(
        "Raider",
        "horde",
        "O4",
        count=12,
        health=max(2, encounter.build(written(game)).entrants[0].sheet.health // 8),
    )
    at_the_door = wins(on_map(game, ROOM, *party, horde), "party", 60)
    in_the_open = wins(on_map(game, open_field(17, 7), *party, horde), "party", 30)
    # A door helps least in Dinky Dragons, where the next raider steps in and strikes as soon as one falls.
    assert at_the_door > in_the_open + (0.15 if game == "dinky-dragons" else 0.3)


@every_mapped_game
def test_an_outnumbered_side_goes_to_the_door(game):
    party = [soldier(name, "party", at, **STURDY) for name, at in (("Ann", "B2"), ("Bo", "B6"), ("Cy", "C4"))]
    horde = soldier("Raider", "horde", "Q4", count=6, **staying(game))
    table = played(on_map(game, ROOM, *party, horde), 4)
    assert {squares(table)[name] for name in ("Ann", "Bo", "Cy")} == {"G3", "G4", "G5"}


@every_mapped_game
def test_a_second_attacker_goes_round_to_a_flank(game):
    asleep = {"conditions": ["asleep"], **STURDY}
    fighters = (
        soldier("Aldric", "red", "D4", **asleep),
        soldier("Brenna", "blue", "E4", **asleep),
        soldier("Corin", "red", "C4"),
    )
    table = played(on_map(game, open_field(9, 7), *fighters, conditions={"asleep": {"loses_turn": True}}), 2)
    assert table.ground.arc(table.fighters[2], table.fighters[1]) != "front"


@every_mapped_game
def test_a_large_fighter_covers_four_squares_and_cannot_pass_a_door(game):
    fighters = (
        soldier("Aldric", "red", "B2", conditions=["asleep"]),
        soldier("Ogre", "blue", "L3", size="large", **STURDY),
    )
    table = played(on_map(game, ROOM, *fighters, conditions={"asleep": {"loses_turn": True}}), 5)
    assert table.grid.walking.body(table.fighters[1]).bit_count() == 4
    assert not any(attacks(lines, "Ogre") for lines in by_round(table))


# Without a map


@every_mapped_game
def test_at_most_eight_reach_one_fighter_at_once(game):
    mob = {"creature": "soldier", "name": "Thug", "side": "blue", "count": 20, "tactics": "plain", **STURDY}
    hero = {"creature": "soldier", "name": "Aldric", "side": "red", "health": 9000, "tactics": "plain"}
    rounds = by_round(played(encounter.build({"system": game, "fighters": [hero, mob]}), 3))
    attackers = [
        {line.partition("'s attack")[0] for line in lines if "'s attack" in line} - {"Aldric"}
        for lines in rounds
    ]
    assert max(map(len, attackers)) == 8


@every_mapped_game
def test_one_who_stands_between_holds_up_two_foes(game):
    if not encounter.game(game).uses_positions:
        pytest.skip("nobody stands between without positions")

    def archer_is_reached(foes):
        fighters = [
            {"name": "Archer", "side": "red", "position": -20, "conditions": ["asleep"]},
            {"name": "Guard", "side": "red", "position": 0, "conditions": ["asleep"]},
            {"name": "Thug", "side": "blue", "position": 5, "count": foes, "prefers": "Archer"},
        ]
        rules = {"conditions": {"asleep": {"loses_turn": True}}}
        fighters = [{"creature": "soldier", "health": 900, **each} for each in fighters]
        return (
            played(encounter.build({"system": game, "fighters": fighters, "rules": rules}), 12).health[0]
            < 900
        )

    assert [archer_is_reached(foes) for foes in (2, 3)] == [False, True]


@every_mapped_game
def test_those_yet_to_arrive_are_in_nobodys_way_in_a_lone_attempt(game):
    fighters = (
        soldier("Aldric", "red", "A1"),
        soldier("Late", "blue", "B1", arrives=3),
        soldier("Brenna", "blue", "C1"),
    )
    assert odds(on_map(game, ["..."], *fighters), "Aldric", "Brenna", basic(game)).legal
