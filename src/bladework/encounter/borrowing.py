"""Fighters that an encounter takes `from` another file. Nothing here touches a file."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from bladework.encounter.building import sides_meant, system_of
from bladework.encounter.entrants import fighter_type
from bladework.encounter.house_rules import layered
from bladework.encounter.reading import pairs_in, table
from bladework.encounter.text import Warn
from bladework.encounter.written import Written, rules_under, tidied
from bladework.engine import BadInput, limits, slug
from bladework.engine.errors import within
from bladework.engine.shapes import shape_of
from bladework.engine.system import AnySystem

Opened = Callable[[str], Written]
"""Gives the keys of the file of fighters that goes by a name."""

MARK = "kept_as"
"""On a member of a kept party, until the fight is built: the party and the member."""

_OF_THE_LOAN = ("from", "member")
_OF_THE_FILE = ("id", "away", MARK)


def source_of(entry: Any) -> str:
    """The file that an entry of `fighters` names, if any."""
    source = tidied(entry).get("from", "") if isinstance(entry, dict) else ""
    if not isinstance(source, str):
        raise BadInput("from: expected a file's name in quotes.")
    return source.replace("\\", "/")


def sources_of(encounter: Mapping[str, Any]) -> list[str]:
    entries = encounter.get("fighters")
    return list(dict.fromkeys(filter(None, map(source_of, entries)))) if isinstance(entries, list) else []


def id_of(sheet: Written) -> str:
    """What a fighter is known by within its file, whatever it is called later."""
    keys = tidied(sheet)
    return slug(str(keys.get("id") or keys.get("name") or keys.get("creature") or ""))


def sheets_in(keys: Mapping[str, Any]) -> list[Written]:
    sheets = keys.get("fighters", [])
    if not isinstance(sheets, list) or not all(isinstance(each, dict) for each in sheets):
        raise BadInput("fighters: write each one under its own [[fighters]], with double brackets.")
    return sheets


def is_away(sheet: Written) -> bool:
    if not isinstance(away := tidied(sheet).get("away", False), bool):
        raise BadInput(f"{id_of(sheet)[:60]}: away: expected true or false.")
    return away


def present(keys: Mapping[str, Any]) -> list[Written]:
    return [each for each in sheets_in(keys) if not is_away(each)]


def bare(sheet: Written) -> Written:
    """Without the keys that mean something only in a file of fighters."""
    return {key: value for key, value in sheet.items() if slug(key) not in map(slug, _OF_THE_FILE)}


def one_each(entries: Sequence[Any], source: str, keys: Written, warn: Warn) -> list[Any]:
    """The entries, with one for each fighter who comes from this file. A party comes whole."""
    sheets = present(keys)
    ids = [id_of(each) for each in sheets]
    if len(sheets) == 1 and "party" not in keys:
        return list(entries)
    if len(set(ids)) < len(ids):
        raise BadInput("two of its fighters share a name. Give each an `id` of its own.")
    own = {at: tidied(each) for at, each in enumerate(entries) if source_of(each) == source}
    known = {slug(str(tidied(each).get("name"))): id_of(each) for each in sheets} | {id: id for id in ids}
    members = {at: known.get(slug(str(each["member"]))) for at, each in own.items() if "member" in each}
    others = [id for id in ids if id not in members.values()]
    found: list[Any] = []
    for at, entry in enumerate(entries):
        keys_here, coming = own.get(at, {}), list[str]()
        if at not in own:
            found.append(entry)
        elif at not in members:
            coming, others = others, []
        elif members[at]:
            found.append(keys_here | {"member": members[at]})
        elif "party" not in keys:
            raise BadInput(f"it has no fighter {str(keys_here['member'])[:60]!r}.")
        else:
            warn(f"{str(keys_here['member'])[:60]!r} does not come with {source}, and is left out.")
        if at == max(own) and others and "party" in keys:
            shared = ("from", "side", "position") if members[at] else ("from", "side", "position", "at")
            coming, keys_here = others, {key: keys_here[key] for key in shared if key in keys_here}
        for id in coming:
            found.append(keys_here | {"member": id})
            # The rest gather round the first.
            keys_here.pop("at", None)
        if len(found) > limits.FIGHTERS:
            raise BadInput(f"that passes the limit of {limits.FIGHTERS} fighters.")
    return _with_a_square(found, source, [each["at"] for each in own.values() if each.get("at")])


def _with_a_square(entries: list[Any], source: str, squares: list[Any]) -> list[Any]:
    """The only one who had a square may have stayed at home."""
    own = [each for each in entries if source_of(each) == source]
    if squares and own and not any(each.get("at") for each in own):
        own[0]["at"] = squares[0]
    return entries


def sheet_for(entry: Written, keys: Written) -> Written:
    """For one of the entries that `one_each` gives."""
    sheets = present(keys)
    return next((each for each in sheets if id_of(each) == entry.get("member")), sheets[0])


def overrides_in(entry: Written) -> Written:
    return {key: value for key, value in entry.items() if slug(key) not in _OF_THE_LOAN}


def filled(entry: Written, sheet: Written, system: AnySystem) -> Written:
    """The entry's keys over the sheet's. A list replaces the sheet's, and a table changes what it names."""
    shapes = {field.key: field.shape for field in shape_of(fighter_type(system)).fields}
    short = {slug(shape.short): key for key, shape in shapes.items() if shape.short}

    def in_full(keys: Written) -> Written:
        return {short.get(slug(key), key): value for key, value in keys.items()}

    whole = in_full(tidied(bare(sheet)))
    for key, value in in_full(tidied(overrides_in(entry))).items():
        under, shape = whole.get(key), shapes.get(key)
        with suppress(BadInput):
            if isinstance(value, dict) and isinstance(under, str) and shape and slug(under) != "none":
                under = {shape.shorthand.key: under} if shape.shorthand else pairs_in(under)
            value = layered({key: under}, {key: value})[key]
        whole[key] = value
    return whole | ({MARK: sheet[MARK]} if MARK in sheet else {})


def check_game(keys: Mapping[str, Any], system: AnySystem, what: str) -> None:
    if "system" in keys and system_of(keys) is not system:
        raise BadInput(f"{what} are for {keys['system']}, not {system.name}.")


def check_fighters(keys: Written, system: AnySystem) -> None:
    check_game(keys, system, "these fighters")
    if "roster" in keys or "house_rules" in keys or sources_of(keys):
        raise BadInput("a file that fighters are taken `from` cannot name another file.")
    if not present(keys):
        raise BadInput("found no fighters. Write each one under its own [[fighters]].")


def with_loans(encounter: Written, opened: Opened, warn: Warn) -> Written:
    """The encounter standing alone, with the sheets and the rules of the files that its fighters are from."""
    if not (sources := sources_of(encounter)):
        return encounter
    system, entries, files = system_of(encounter), encounter["fighters"], {}
    for source in sources:
        with within(source[:200]):
            check_fighters(keys := opened(source), system)
            entries, files[source] = one_each(entries, source, keys, warn), keys
    return copied_in({**encounter, "fighters": entries}, files)


def copied_in(encounter: Written, files: Mapping[str, Written]) -> Written:
    """For an encounter that has an entry for each fighter. Each keeps its place in the list."""
    system, whole, shared = system_of(encounter), dict(encounter), dict[str, Any]()
    whole["fighters"] = fighters = list(encounter["fighters"])
    for at, entry in enumerate(fighters):
        if keys := files.get(source_of(entry)):
            fighters[at] = filled(entry, sheet_for(entry, keys), system)
            if "party" in keys and isinstance(side := fighters[at].get("side"), str):
                whole.setdefault("party", side)
    for source, keys in sorted(files.items(), key=lambda each: "party" in each[1]):
        with within(source), within("rules"):
            rules = _without_caught(keys, shared) if "party" in keys else table(keys.get("rules", {}))
            _check_alike(shared, rules)
            shared = layered(shared, rules)
        if meant := sides_meant(keys)[:-1]:
            whole["sides"] = [*sides_meant(whole)[:-1], *meant]
    with within("rules"):
        return whole | ({"rules": layered(shared, encounter.get("rules", {}))} if shared else {})


def _without_caught(party: Written, shared: Written) -> Written:
    """A party knows a lasting condition as it was when a monster passed it on. The monster's is the newer."""
    known = rules_under({"rules": shared}, "conditions")
    own = {
        name: each
        for name, each in rules_under(party, "conditions").items()
        if not (name in known and tidied(dict(table(each))).get("lasting"))
    }
    rules = {key: each for key, each in table(party.get("rules", {})).items() if slug(key) != "conditions"}
    return rules | ({"conditions": own} if own else {})


def _check_alike(shared: Written, rules: Mapping[str, Any]) -> None:
    """A blend of two monsters' powers that share a name would be neither."""
    for key in ("powers", "conditions", "weapons"):
        earlier = rules_under({"rules": shared}, key)
        for name, definition in rules_under({"rules": rules}, key).items():
            if earlier.get(name, definition) != definition:
                raise BadInput(f"{key}: another file defines {name!r} differently. Rename one of the two.")


def unmarked(encounter: Written) -> Written:
    fighters = encounter.get("fighters")
    if not isinstance(fighters, list):
        return encounter
    return encounter | {
        "fighters": [bare(each) if isinstance(each, dict) and MARK in each else each for each in fighters]
    }
