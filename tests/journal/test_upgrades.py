"""A game whose version has risen, and the plain data that it is handed."""

import json
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import msgspec
import pytest
from msgspec import Struct

from bladework import encounter
from bladework.engine.played import PlayedTable
from bladework.journal.errors import Unreadable
from bladework.journal.records import FORMAT
from bladework.journal.saves import export
from bladework.journal.saves.plain import plain, typed
from tests.journal.playing import GAMES, GM, biggest_example, substance, turn_of


class Size(IntEnum):
    SMALL = 0
    VERY_BIG = 1


class Grow(Struct, tag=True, omit_defaults=True):
    to: Size = Size.SMALL


class Wait(Struct, tag=True):
    pass


class Pair(NamedTuple):
    size: Size
    count: int = 0


@dataclass
class Box:
    size: Size = Size.SMALL


class Odd(Struct, omit_defaults=True, rename={"by_size": "bySize"}):
    by_size: dict[Size, int] = {}
    by_foe: dict[int, Size | None] = {}
    changes: tuple[Grow | Wait | int, ...] = ()
    seen: frozenset[Size] = frozenset()
    pair: Pair | None = None
    box: Box | None = None
    stance: str = "on guard"
    within: "Odd | None" = None


BLANK = {"bySize": {}, "by_foe": {}, "changes": [], "seen": [], "pair": None, "box": None}
BLANK |= {"stance": "on guard", "within": None}


def test_plain_data_has_every_field_and_names_each_enum_wherever_it_hides():
    big = Size.VERY_BIG
    odd = Odd({big: 1}, {3: big}, (Grow(), Wait(), 1), frozenset({big}), Pair(big), Box(), within=Odd())
    assert plain(odd) == {
        "bySize": {"very-big": 1},
        "by_foe": {"3": "very-big"},
        "changes": [{"type": "Grow", "to": "small"}, {"type": "Wait"}, 1],
        "seen": ["very-big"],
        "pair": ["very-big", 0],
        "box": {"size": "small"},
        "stance": "on guard",
        "within": BLANK,
    }
    again = typed(json.loads(json.dumps(plain(odd))), Odd)
    assert msgspec.msgpack.encode(again) == msgspec.msgpack.encode(odd)


@pytest.mark.parametrize(
    "data",
    [
        {"colour": 1},
        {"within": {"colour": 1}},
        {"changes": [{"type": "Wait", "to": "small"}]},
        {"changes": [{"type": "Grow", "to": 1}]},
        {"bySize": {"1": 1}},
        {"seen": ["huge"]},
    ],
)
def test_an_unknown_field_or_a_number_for_a_name_is_refused(data):
    with pytest.raises((Unreadable, msgspec.ValidationError)):
        typed(data, Odd)


@pytest.mark.parametrize("game", GAMES)
def test_a_situation_comes_back_from_a_save_byte_for_byte(game):
    """Advisers know a situation by its bytes."""
    gm = GM(biggest_example(game)).until(lambda view: view.round > 1 or view.outcome)
    table = PlayedTable(gm.live.standing().fight)
    for act in gm.live.archive().acts:
        table.restore(act.position.state)
        assert table.situation() == act.position.state.situation


def as_version_1_wrote_it(gm):
    """As though Fisticuffs once had other names for things, and a maneuver that it has since lost."""
    document = json.loads(export.as_json(gm.live))
    for setup in document["setups"].values():
        for entrant in setup["entrants"]:
            entrant["sheet"]["stamina"] = entrant["sheet"].pop("health")
        for maneuver in setup["maneuvers"]:
            if "jab" in (maneuver["name"], maneuver["based_on"]):
                maneuver["figures"]["extra"] = maneuver["figures"].pop("extra_damage")
        setup["maneuvers"].append(setup["maneuvers"][0] | {"name": "bite"})
    for act in document["acts"]:
        for status in filter(None, act["position"]["state"]["situation"]["statuses"]):
            status["place"] = status.pop("position")
    return json.dumps(document).encode()


def rise_to_version_2(patch, **methods):
    for name, value in {"version": 2, **methods}.items():
        patch.setattr(type(encounter.game("fisticuffs")), name, value, raising=False)


def test_a_game_rewrites_its_older_data_before_it_is_typed(monkeypatch):
    def upgrade_setup(self, version, sheets, rules, figures):
        for sheet in sheets:
            sheet["health"] = sheet.pop("stamina")
        for each in figures["jab"]:
            each["extra_damage"] = each.pop("extra")
        del figures["bite"]

    def upgrade_situation(self, version, scene, statuses, sheets):
        assert (version, [each["stamina"] for each in sheets]) == (1, [8] * len(statuses))
        for status in statuses:
            status["position"] = status.pop("place")

    gm = turn_of("Ash", rules={"uppercut": {"based_on": "jab", "extra_damage": 3}}).do("add", copy="Birch")
    document, view = as_version_1_wrote_it(gm), gm.view
    with pytest.raises(Unreadable, match="holds `place`, which this release does not know"):
        gm.library.take_in(document)
    rise_to_version_2(monkeypatch, upgrade_setup=upgrade_setup, upgrade_situation=upgrade_situation)
    gm.live = gm.library.take_in(document)
    assert substance(gm.reopen().view) == substance(view)
    assert gm.say("uppercut", "Birch", 1, 2).card("Birch").health == 8 - (2 + 3)


def test_a_later_version_stamps_a_save_when_it_continues_it_and_upgrades_it_once(monkeypatch):
    def upgrade_setup(self, version, sheets, rules, figures):
        sheets[0]["health"] += 1

    gm = turn_of("Ash")
    before = gm.live.path.read_bytes()
    with monkeypatch.context() as later:
        rise_to_version_2(later, upgrade_setup=upgrade_setup)
        assert gm.reopen().card("Ash").full_health == 9
        assert gm.live.path.read_bytes() == before
        assert gm.say("jab", 6).reopen().card("Ash").full_health == 9
    with pytest.raises(Unreadable, match="newer version of Fisticuffs"):
        gm.reopen()


def test_a_field_that_is_newer_than_the_save_takes_its_default():
    gm = turn_of("Ash")
    document = json.loads(export.as_json(gm.live))
    assert document["format"] == FORMAT
    for maneuver in document["setups"]["0"]["maneuvers"]:
        maneuver["figures"].clear()
    fight = gm.library.take_in(json.dumps(document).encode()).standing().fight
    for maneuver in fight.maneuvers.values():
        assert maneuver.figures == type(maneuver.figures)()
