"""An override that puts one piece of equipment in another's place."""

import pytest

from bladework import encounter
from bladework.engine.shapes import shape_of


def sheet(game, keys, *sets):
    fighters = [{"name": "A", "side": "red", **keys}, {"name": "B", "side": "blue"}]
    return encounter.build({"system": game, "fighters": fighters}, sets).entrants[0].sheet


# The game, the wielder's own keys, the old piece with its figures, the override, and the same written out.
SWAPS = [
    (
        "flare",
        {"protection": 3, "defense": 20},
        {"weapons": [{"name": "broadsword", "rank": 6, "strike_chance": 81, "damage": "1d8+3", "hands": 1}]},
        "weapons.1=mace",
        {"weapons": [{"name": "mace", "rank": 6}]},
    ),
    ("flare", {"defense": 20}, {"protection": 3}, "armor=chain", {"armor": "chain"}),
    (
        "flare",
        {"protection": 3},
        {"defense": 40, "shield": {"kind": "buckler", "rank": 4, "defense": 9, "strike_chance": 70}},
        "shield=large round",
        {"shield": {"kind": "large round", "rank": 4}},
    ),
    (
        "storyteller",
        {"soak": 5},
        {"weapons": [{"name": "dagger", "difficulty": 3, "damage": 9}]},
        "weapons.1.name=knife",
        {"weapons": ["knife"]},
    ),
    ("storyteller", {}, {"soak": 9}, "armor=plate", {"armor": "plate"}),
    (
        "dinky-dragons",
        {"defense_rank": 5, "body": 12},
        {"weapons": [{"name": "knife", "attack_value": 9}], "attack_rank": 12, "damage": 9},
        "weapons.1=mace",
        {"weapons": ["mace"]},
    ),
    ("dinky-dragons", {"body": 12}, {"defense_rank": 9}, "armor=plate", {"armor": "plate"}),
    ("dinky-dragons", {"body": 12}, {"defense_rank": 9}, "shield=tower", {"shield": "tower"}),
    (
        "trollslayers",
        {"defense": 4, "strength": 18},
        {"weapons": [{"name": "dagger", "to_hit": 9}], "damage": 30},
        "weapons=club",
        {"weapons": ["club"]},
    ),
    ("trollslayers", {"strength": 18}, {"defense": 9, "armor_rating": 30}, "armor=chain", {"armor": "chain"}),
    (
        "trollslayers",
        {"strength": 18, "dexterity": 18, "armor_rating": 3},
        {"defense": 9},
        "shield=wood",
        {"shield": "wood"},
    ),
    (
        "action-points",
        {"protection": 3},
        {"weapons": ["dagger"], "wa": 9, "wp": 9, "defense": 9},
        "weapons.1=mace",
        {"weapons": ["mace"]},
    ),
    ("action-points", {"wa": 9}, {"protection": 19}, "armor=plate", {"armor": "plate"}),
    ("action-points", {"wa": 9}, {"defense": 9}, "shield=true", {"shield": True}),
    ("action-points", {"wa": 9}, {"defense": 9, "shield": True}, "shield=false", {}),
]


@pytest.mark.parametrize(("game", "own", "old", "swap", "new"), SWAPS)
def test_another_piece_brings_its_own_figures(game, own, old, swap, new):
    assert sheet(game, own | old, f"A.{swap}") == sheet(game, own | new)


def test_the_same_piece_and_the_totals_of_another_keep_their_figures():
    assert encounter.load("flare-duel", ["Aldric.weapons.1=Broadsword"]) == encounter.load("flare-duel")
    keys = {"weapons": ["dagger", "dagger"], "wa": 9}
    swapped = sheet("action-points", keys, "A.weapons.2=mace")
    assert swapped == sheet("action-points", keys | {"weapons": ["dagger", "mace"]})


@pytest.mark.parametrize("order", [1, -1])
def test_a_figure_that_is_set_stays_whichever_comes_first(order):
    sets = ["A.weapons.1.damage=2d6", "A.protection=1", "A.weapons.1=mace", "A.armor=chain"][::order]
    old = {"weapons": [{"name": "broadsword", "strike_chance": 81, "damage": "2d6"}], "protection": 1}
    new = {"weapons": [{"name": "mace", "damage": "2d6"}], "protection": 1, "armor": "chain"}
    assert sheet("flare", old, *sets) == sheet("flare", new)


@pytest.mark.parametrize("game", encounter.game_names())
def test_a_total_includes_only_keys_of_its_own_sheet(game):
    fields = shape_of(encounter.game(game).written_type).fields
    assert {key for each in fields for key in each.shape.includes} <= {each.key for each in fields}
