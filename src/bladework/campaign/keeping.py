"""Moving fighters between an encounter and the kept files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bladework.campaign.folder import Campaign
from bladework.campaign.kept import reference, referred
from bladework.campaign.party import SIDE
from bladework.encounter import borrowing
from bladework.encounter.bases import base_of
from bladework.encounter.building import all_entrants, rules_in_force, system_of
from bladework.encounter.carrying import STATE, leaving
from bladework.encounter.house_rules import layered
from bladework.encounter.written import Written, copies, rules_under, tidied
from bladework.engine import BadInput, slug
from bladework.journal.kept_encounters import Draft

OF_ITS_FIGHT = ("side", "at", "facing", "position", "prefers", "arrives", "surprised", "hidden")

Rule = tuple[str, str]
"""A table under `[rules]`, or nothing for a maneuver, and a name in it."""


def sides_of(encounter: Written) -> list[str]:
    sides = (tidied(each).get("side") for each in borrowing.sheets_in(encounter))
    return list({slug(each): each for each in sides if isinstance(each, str) and each.strip()}.values())


def own_party(campaign: Campaign, encounter: Written) -> list[int]:
    """The places of those whom a kept party would replace: any other kept party, or else the party's side.
    An encounter with one side has only foes, unless that side is called `party`."""
    entries, sides = borrowing.sheets_in(encounter), sides_of(encounter)
    if kept := [
        at for at, each in enumerate(entries) if referred(campaign.parties, borrowing.source_of(each))
    ]:
        return kept
    side = slug(str(encounter.get("party", sides[0] if sides[1:] else SIDE)))
    if sides and not sides[1:] and side != SIDE:
        return []
    return [at for at, each in enumerate(entries) if slug(str(tidied(each).get("side"))) == side]


def with_party(campaign: Campaign, encounter: Written, id: str, replacing: bool = True) -> Written:
    """With a kept party on the side of the encounter's own, and on its squares if it replaces that."""
    encounter, source = tidied(campaign.with_rosters_as_entries(encounter)), reference(campaign.parties, id)
    if source in borrowing.sources_of(encounter):
        return encounter
    borrowing.check_fighters(keys := campaign.opened(source), system_of(encounter))
    entries, own = borrowing.sheets_in(encounter), own_party(campaign, encounter)
    old = [tidied(entries[at]) for at in own]
    shared = {"side": SIDE} | {
        key: each[key] for each in old[:1] for key in ("side", "position") if key in each
    }
    squares = [each["at"] for each in old if replacing and each.get("at")]
    members = [
        {"from": source, "member": borrowing.id_of(sheet), **shared}
        | ({"at": squares[at]} if squares[at:] else {})
        for at, sheet in enumerate(keys["fighters"])
    ]
    others = [each for at, each in enumerate(entries) if not (replacing and at in own)]
    return encounter | {"party": shared["side"], "fighters": [*members, *others]}


def keep_party(campaign: Campaign, encounter: Written, title: str) -> Written:
    """Keep an encounter's party. Gives the encounter that names it instead."""
    entries, sides = borrowing.sheets_in(encounter), sides_of(encounter)
    side = slug(str(encounter.get("party", sides[0] if sides else "")))
    own = [
        at
        for at, each in enumerate(entries)
        if slug(str(each.get("side"))) == side and not borrowing.source_of(each)
    ]
    if not own:
        raise BadInput("nobody is on the party's side who is not kept already.")
    sheets = [
        _sheet(entries[at], ("count",)) | {"side": SIDE} for at in own for _ in range(copies(entries[at]))
    ]
    keys = _file_of(campaign, encounter, sheets)
    ids = [slug(each.name) for each in all_entrants(sheets, rules_in_force(keys))]
    keys["fighters"] = [{"id": id} | sheet for id, sheet in zip(ids, sheets, strict=True)]
    source = reference(campaign.parties, campaign.parties.keep(Draft({"title": title} | keys)).id)
    fighters, members = [], iter(ids)
    for at, entry in enumerate(entries):
        for copy in range(copies(entry) if at in own else 0):
            staying = [key for key in OF_ITS_FIGHT if key in entry and not (copy and key == "at")]
            fighters.append({"from": source, "member": next(members)} | {key: entry[key] for key in staying})
        fighters += [] if at in own else [entry]
    return _without_rules_of(keys, encounter | {"fighters": fighters})


def keep_monster(campaign: Campaign, encounter: Written, place: int) -> Written:
    """The same for one fighter. Its copies, its square and its wounds stay in the encounter."""
    entries = borrowing.sheets_in(encounter)
    if not 0 <= place < len(entries) or borrowing.source_of(entries[place]):
        raise BadInput("that fighter is kept already, or is no longer in the encounter.")
    entry = entries[place]
    staying = ["count", *(key for key in STATE if key not in ("conditions", "circumstances"))]
    sheet = _sheet(entry, staying) | {"side": "foes"}
    if isinstance(morale := entry.get("morale"), dict) and morale.get("leader"):
        # Its leader is in this encounter, and in no other.
        staying.append("morale")
        del sheet["morale"]
    keys = _file_of(campaign, encounter, [sheet])
    all_entrants([sheet], rules_in_force(keys))
    source = reference(campaign.monsters, campaign.monsters.keep(Draft(keys)).id)
    named = {"from": source} | {key: entry[key] for key in (*OF_ITS_FIGHT, *staying) if key in entry}
    return _without_rules_of(keys, encounter | {"fighters": [*entries[:place], named, *entries[place + 1 :]]})


def after_fight(campaign: Campaign, fight: str, rest: bool) -> Written:
    """An encounter that waits for foes. It names any kept party, which knows its own wounds."""
    live = campaign.library.reopened(fight)
    encounter = live.next_encounter(rest)
    if not (ids := list(campaign.parties_in(fight))):
        return encounter
    entries = [{"from": reference(campaign.parties, id)} for id in ids]
    encounter = {key: value for key, value in encounter.items() if key != "notes"} | {"fighters": entries}
    for id in ids:
        encounter = _without_rules_of(campaign.parties.party(id).keys, encounter)
    return encounter


def enlist(campaign: Campaign, id: str, fight: str, place: int) -> None:
    """Add to a party one who has fought on its side, as that fight leaves it."""
    entry = campaign.parties_in(fight).get(id)
    if not entry or place not in entry.joined:
        raise BadInput("nobody is waiting to join the party from that fight.")
    standing, draft = campaign.library.open(fight).standing(), campaign.parties.open(id)
    table, sheets = standing.runner.table, borrowing.sheets_in(draft.encounter)
    (member,) = leaving(table, [table.fighters[place]], standing.written, False)
    if slug(member.entrant.name) in (slug(each.name) for each in campaign.parties.party(id).members):
        raise BadInput(f"the party has a member called {member.entrant.name} already.")
    sheet = _sheet(member.written(), ()) | {"id": f"{slug(member.entrant.name)}-{fight[-4:]}", "side": SIDE}
    sheet |= {"fallen": True} if member.entrant.wounds else {}
    rules = layered(_rules_for([sheet], tidied(standing.written)), draft.encounter.get("rules", {}))
    keys = draft.encounter | {"fighters": [*sheets, sheet]} | ({"rules": rules} if rules else {})
    campaign.parties.keep(Draft(keys, id, draft.stamp))


def _sheet(entry: Written, staying: Sequence[str]) -> Written:
    return {key: value for key, value in entry.items() if key not in (*OF_ITS_FIGHT, *staying)}


def _file_of(campaign: Campaign, encounter: Written, sheets: list[Written]) -> Written:
    rules = _rules_for(sheets, campaign.standalone(encounter))
    return {"system": system_of(encounter).name, "fighters": sheets} | ({"rules": rules} if rules else {})


def _rules_for(sheets: Sequence[Written], encounter: Written) -> Written:
    rules: Written = {}
    for (key, name), definition in _needed(sheets, encounter).items():
        (rules.setdefault(key, {}) if key else rules)[name] = definition
    return rules


def _needed(users: Any, encounter: Written) -> dict[Rule, Any]:
    """The encounter's own inventions that these name. Its changes to the game's own things stay with it."""
    system = system_of(encounter)
    games = {"": [each.name for each in system.maneuvers], "powers": [], "conditions": []}
    games |= {key: list(items) for key, items in system.equipment.items()}
    invented = {
        (key, name): definition
        for key, own in games.items()
        for name, definition in rules_under(encounter, key).items()
        if name not in map(slug, own) and (key or base_of(definition))
    }
    needed: dict[Rule, Any] = {}
    words = set(_words(users))
    while more := {rule: each for rule, each in invented.items() if rule[1] in words and rule not in needed}:
        needed |= more
        words |= set(_words(list(more.values())))
    return {rule: each for rule, each in invented.items() if rule in needed}


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from map(slug, (value, *re.split("[,;+]", value)))
    elif isinstance(value, Mapping | list):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _words(each)


def _without_rules_of(kept: Written, encounter: Written) -> Written:
    """Or the encounter's copy of a power would hide each edit of the kept one. Those it needs stay."""
    moved = set(_needed(kept["fighters"], kept))

    def without(gone: set[Rule]) -> Written:
        rules = {}
        for key, value in encounter.get("rules", {}).items():
            if any(table == slug(key) for table, _ in gone):
                value = {
                    name: each for name, each in value.items() if (slug(key), slug(name)) not in gone
                } or None
            if value is not None and ("", slug(key)) not in gone:
                rules[key] = value
        return rules

    rules = without(moved - set(_needed([encounter["fighters"], without(moved)], encounter)))
    return {key: value for key, value in (encounter | {"rules": rules}).items() if value or key != "rules"}
