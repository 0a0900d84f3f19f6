"""A party's, a monster's or an evening's own file, named on the command line."""

import os
from pathlib import Path

from bladework.campaign import reading
from bladework.encounter import borrowing
from bladework.encounter.building import all_entrants, overrides_of, rules_in_force, title_of
from bladework.encounter.files import FILE_BYTES, contents, unchecked
from bladework.encounter.text import Warn
from bladework.encounter.written import tidied
from bladework.engine import Fight, slug
from bladework.engine.errors import within

_SIDES = {"parties": "party", "monsters": "foes"}
"""For a sheet that leaves its side to the encounter."""


def folder_of(source: str) -> str:
    path = Path(os.path.realpath(source))
    return path.parent.name if path.suffix == ".toml" and os.path.isfile(path) else ""


def is_kept_evening(source: str) -> bool:
    if folder_of(source) != "evenings":
        return False
    with within(source):
        return "system" not in map(slug, unchecked(contents(Path(source), FILE_BYTES), lambda _: None))


def check_evening(source: str) -> tuple[str, list[str]]:
    """Its title and those of its fights, each of which has been built with the party in it."""
    from bladework.campaign import evenings
    from bladework.campaign.folder import Campaign
    from bladework.journal.library import Library

    path = Path(os.path.realpath(source))
    campaign = Campaign(Library(path.parent.parent / "fights"))
    with within(source):
        plan = evenings.programme(campaign, campaign.evenings.open(path.stem))
        for each in plan.fights:
            evenings.staged(campaign, each, campaign.parties.party(plan.party), worn=False)
    return plan.title, [each.title for each in plan.fights]


def one_side(source: str, sets: list[str], warn: Warn) -> Fight | None:
    """Those in a file of fighters who are all on one side, with nobody to fight."""
    keys = reading.read(source, warn=lambda _: None)
    with within(source):
        usual = {"side": side} if (side := _SIDES.get(folder_of(source))) else {}
        sheets = [usual | tidied(borrowing.bare(each)) for each in borrowing.present(keys)]
        if "map" in keys or len({slug(str(each.get("side"))) for each in sheets}) != 1:
            return None
        overrides = overrides_of(sets)
        rules = rules_in_force(keys, [each for each in overrides if each.of_rules])
        entrants = all_entrants(sheets, rules, [each for each in overrides if not each.of_rules])
        if len({slug(each.side) for each in entrants}) > 1:
            return None
        reading.as_it_stands(Path(source), reading.read(source, warn=warn), warn)
        return rules.fight(entrants, title_of(keys))


def is_kept_fighters(source: str) -> bool:
    return folder_of(source) in _SIDES
