"""Checks a whole save. An imported one may have been written by anyone."""

from datetime import datetime
from itertools import chain, pairwise
from typing import Any

from msgspec import Struct, structs

from bladework.encounter.written import copies, tidied
from bladework.engine import Dice, Fight, limits, slug, tactics
from bladework.engine.plan_rules import MOST_RULES
from bladework.engine.played import PlayedTable
from bladework.journal import setups
from bladework.journal.errors import damaged, distrusted
from bladework.journal.records import Act, Archive, FightSetup
from bladework.journal.saves.map_checks import faults_of_map, faults_of_places
from bladework.journal.saves.power_checks import faults_of_setup, faults_of_situation

LARGEST_FIGURE = 100 * limits.FIGURE
"""A sheet's figures are worked out from written ones, so they may pass the limit on those."""


def _need(holds: object, what: str) -> None:
    if not holds:
        raise damaged(what)


def check_save(archive: Archive) -> None:
    head, acts = archive.head, archive.acts
    with distrusted():
        _need(head.at <= head.last == len(acts) - 1, "acts are missing")
        _need(len(head.title) <= 500 and abs(head.seed) < 2**64, "its title or seed is too long")
        _need(datetime.fromisoformat(head.changed).tzinfo, "its date has no time zone")
        _need(all(each.act <= head.last for each in archive.chances), "a forecast belongs to no act")
        _need(set(archive.setups) == {act.position.setup for act in acts}, "its setups do not match its acts")
        logged, table, sides = 0, None, set[str]()
        for number, act in enumerate(acts):
            if number in archive.setups:
                table = PlayedTable(_checked_fight(archive.setups[number], head.system))
                sides.update(table.fight.sides)
            assert table, "the first act has no setup"
            logged += sum(len(step.entries) for step in act.steps)
            _need(act.position.logged == logged, "log entries are missing")
            _check_act(act, table, sides)
        for number, (earlier, act) in enumerate(pairwise(acts), start=1):
            expected = number if number in archive.setups else earlier.position.setup
            _need(act.position.setup == expected, "an act has the wrong setup")
            _need(len(act.position.seats) >= len(earlier.position.seats), "a fighter has vanished")


def _checked_fight(setup: FightSetup, system: str) -> Fight:
    _need(setup.system == system, "it names two games")
    _need(0 < len(setup.entrants) <= limits.FIGHTERS, f"it must have 1 to {limits.FIGHTERS} fighters")
    _need(0 < setup.round_limit <= limits.ROUNDS, "its limit on rounds is out of range")
    fight = setups.unpacked(setup, "")
    _check_figures((fight.entrants, fight.rules, tuple(fight.maneuvers.values())))
    _check_figures((setup.powers, setup.conditions))
    for fault in chain(faults_of_setup(fight), faults_of_map(fight)):
        raise damaged(fault)
    _need(len({slug(each.name) for each in fight.entrants}) == len(fight.entrants), "fighters share a name")
    counts = map(copies, tidied(setup.encounter)["fighters"])
    _need(sum(counts) == len(fight.entrants), "it lists other fighters")
    for entrant in fight.entrants:
        _need(0 < fight.system.health(entrant.sheet) <= limits.HEALTH, "a fighter's health is out of range")
        _need(max(len(entrant.name), len(entrant.side)) <= 2 * limits.NAME_LENGTH, "a name is too long")
        _need(not isinstance(entrant.tactics, str) or entrant.tactics in tactics.NAMES, "unknown tactics")
        _need(len(entrant.plan) <= MOST_RULES, "a plan is too long")
    return fight


def _check_act(act: Act, table: PlayedTable, sides: set[str]) -> None:
    """`sides` are all that there have been, since the last of the party may have gone over to another."""
    position, count = act.position, len(table.fighters)
    state = position.state
    _need(len(position.seats) == len(state.health) == len(state.nonlethal) == count, "a fighter is missing")
    _need(position.party in sides, "the party is not one of its sides")
    _need(position.playing.keys() <= set(table.fight.sides), "tactics are set for no side of it")
    _need(0 <= state.round <= limits.ROUNDS, "a round is out of range")
    involved = [index for step in act.steps for entry in step.entries for index in entry.fighters]
    involved += [given.subject[0] for given in position.pending]
    involved += [deed.who for deed in (*position.deeds, position.deed) if deed]
    involved += [edit.who for edit in position.deferred]
    early = (position.aims, position.early_rolls, position.spare_dice, position.repeats, position.orders)
    involved += [each.who for kind in early for each in kind]
    _need(all(each.words for each in position.spare_dice), "some spare dice have no faces")
    involved += [index for index, _ in position.aliases]
    _need(all(0 <= index < count for index in involved), "it names a fighter who is not in it")
    circumstances = [each.name for each in table.fight.system.circumstances]
    names = {"condition": table.conditions, "circumstance": circumstances}
    _need(all(each.name in names.get(each.what, [""]) for each in position.deferred), "an edit is unknown")
    for fighter in table.fighters:
        del fighter.status
    table.restore(state)
    for fault in chain(faults_of_situation(table), faults_of_places(table, position)):
        raise damaged(fault)
    _check_figures(
        (
            state,
            position.pending,
            position.deferred,
            position.early_rolls,
            table.scene,
            table.pending,
            [fighter.status for fighter in table.fighters],
        )
    )


def _check_figures(value: Any) -> None:
    """No figure may be so large that rolling it, or listing its odds, would never end."""
    if isinstance(value, Dice):
        fits = len(value.sides) <= limits.DICE and all(0 < sides <= limits.FACES for sides in value.sides)
        _need(fits and abs(value.bonus) <= LARGEST_FIGURE, "some dice pass the limits")
    elif isinstance(value, int | float):
        _need(abs(value) <= LARGEST_FIGURE, "a figure is out of range")
    elif isinstance(value, Struct):
        _check_figures(structs.astuple(value))
    elif isinstance(value, dict):
        _check_figures(list(value.values()))
    elif isinstance(value, tuple | list | set | frozenset):
        for each in value:
            _check_figures(each)
