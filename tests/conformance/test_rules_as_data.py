"""Sheets, figures, switches and the manual, in any game."""

from contextlib import suppress

import jsonschema
import msgspec
import pytest

from bladework import encounter
from bladework.analysis.odds import all_odds, odds
from bladework.encounter.reading import nested
from bladework.encounter.roster import read_roster
from bladework.encounter.roster_template import template
from bladework.encounter.schema import encounter_schema
from bladework.engine.errors import BadInput
from bladework.engine.fight import Kind
from bladework.engine.names import slug
from bladework.engine.shapes import figures_in, shape_of
from tests.conformance.fights import (
    FEW,
    Observed,
    duel,
    encounters,
    every_game,
    priced_maneuvers,
    seeds,
    under,
)


@every_game
def test_sheets_rules_and_figures_survive_a_save(game):
    for fight in map(encounter.build, encounters(game)):
        figures = [maneuver.figures for maneuver in fight.maneuvers.values()]
        assert all(type(each.sheet) is fight.system.sheet_type for each in fight.entrants)
        for value in [fight.rules, *figures, *(each.sheet for each in fight.entrants)]:
            assert msgspec.json.decode(msgspec.json.encode(value), type=type(value)) == value


@every_game
def test_every_key_and_figure_is_described(game):
    system = encounter.game(game)
    structs = [system.written_type, system.rules_type]
    assert not [
        field.key for each in structs for field in shape_of(each).fields if not field.shape.description
    ]
    assert not [
        (each.name, key) for each in system.maneuvers for key, _, text in figures_in(each.figures) if not text
    ]
    assert all(each.name == slug(each.name) and each.summary for each in system.maneuvers)


@every_game
def test_a_copy_of_a_maneuver_has_the_same_odds(game):
    fight = duel(game)
    names, (actor, target) = priced_maneuvers(fight), (each.name for each in fight.entrants)
    copied = encounter.load(f"{game}-duel", [f"rules.copy-of-{name}.based_on={name}" for name in names])
    for name in names:
        one, other = odds(copied, actor, target, name), odds(copied, actor, target, f"copy-of-{name}")
        assert one.legal == other.legal, name
        if one.legal:
            assert (one.hit, one.harm, one.effects, one.cost.harm) == (
                other.hit,
                other.harm,
                other.effects,
                other.cost.harm,
            )


@every_game
def test_copies_of_maneuvers_are_played_in_place_of_the_originals(game):
    system = encounter.game(game)
    names = [each.name for each in system.maneuvers if each.kind is not Kind.ROUTINE]
    sets = [f"rules.copy-of-{name}.based_on={name}" for name in names]
    used, copies_used = set(), set()
    for written in encounters(game):
        fight = under(encounter.build(written, sets), "random")
        for seed in seeds(fight, 5):
            table = Observed(fight, seed).play(rounds=8 if len(fight.entrants) <= FEW else 3)
            used |= table.used & set(names)
            copies_used |= {
                name.removeprefix("copy-of-") for name in table.used if name.startswith("copy-of-")
            }
    assert len(used & copies_used) >= 0.7 * len(used)
    assert any(entry.kind == "house-rule" for entry in table.log)


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("value", [-7, 0, 97])
def test_odd_figures_are_refused_or_played(game, value):
    system = encounter.game(game)
    figures = [(key, was) for key, was, _ in figures_in(system.rules_type())]
    figures += [
        (f"{each.name}.{key}", was) for each in system.maneuvers for key, was, _ in figures_in(each.figures)
    ]
    written, accepted = encounters(game)[0], []
    for key in (key for key, was in figures if type(was) is int):
        with suppress(BadInput):
            encounter.build({**written, "rules": nested(key.split("."), value)})
            accepted.append(f"rules.{key}={value}")
    played = 0
    for written in encounters(game):
        with suppress(BadInput):
            fight = under(encounter.build(written, accepted), "random")
            played += Observed(fight, 0).play(rounds=6 if len(fight.entrants) <= FEW else 3).steps
            if len(fight.entrants) == 2:
                all_odds(fight, *(each.name for each in fight.entrants))
    assert played or not accepted


@every_game
def test_bundled_files_fit_the_schema(game):
    validator = jsonschema.Draft202012Validator(encounter_schema([encounter.game(game)]))
    for written in encounters(game):
        validator.validate(written)
    misspelt = {**written, "fighters": [{**written["fighters"][0], "helth": 3}]}
    assert not validator.is_valid(misspelt)


@every_game
def test_the_spreadsheet_template_gives_the_starter_fighters(game):
    system, starter = encounter.game(game), encounters(game)[-1]
    rows = read_roster(template(system, starter["fighters"]).encode(), system)
    assert encounter.build({**starter, "fighters": rows}).entrants == encounter.build(starter).entrants
