"""The manual, in any game."""

import re
from contextlib import suppress

from bladework import encounter
from bladework.engine import BadInput, rules_in
from bladework.engine.shapes import figures_in, shape_of
from bladework.rulebook import markdown, rulebook
from bladework.rulebook.figures import PLACEHOLDER
from bladework.rulebook.sections import all_rules
from tests.conformance.fights import every_game


@every_game
def test_the_manual_names_every_switch(game):
    system = encounter.game(game)
    switches = {field.key for field in shape_of(system.rules_type).fields}
    assert {rule.switch for rule in all_rules(system) if rule.switch} == switches
    assert all(f"`{switch}`" in markdown(system) for switch in switches)


@every_game
def test_every_figure_that_the_manual_names_is_filled_in(game):
    assert PLACEHOLDER.findall(markdown(encounter.game(game))) == []


@every_game
def test_a_maneuvers_text_repeats_none_of_its_figures(game):
    """A number that is written out would stay as it is under a house rule."""
    for each in encounter.game(game).maneuvers:
        figures = {str(value).lstrip("-") for _, value, _ in figures_in(each.figures)} - {"0", "1"}
        for rule in rules_in(each.rules):
            assert not figures & set(re.findall(r"\b\d+(?:d\d+)?\b", PLACEHOLDER.sub("", rule.text))), (
                rule.text
            )
        assert not re.search(r"[\d{]", each.summary), each.summary


@every_game
def test_a_changed_figure_shows_in_the_text_as_a_house_rule(game):
    system = encounter.game(game)
    for each in system.maneuvers:
        named = {key for key, _ in PLACEHOLDER.findall(each.rules)}
        for key, value in [(key, was) for key, was, _ in figures_in(each.figures) if key in named][:2]:
            with suppress(BadInput, TypeError):
                fight = encounter.load(f"{game}-duel", [f"rules.{each.name}.{key}={value + 1}"])
                book = rulebook(system, fight.maneuvers.values(), fight.rules)
                section = next(part for part in book if part.topic == each.name)
                text = " ".join(rule.text for rule in section.rules).replace("+", "")
                assert f"{value + 1} (a house rule, in place of {value})" in text
