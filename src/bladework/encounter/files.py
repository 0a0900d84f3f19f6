"""Encounter files, and the house rules and rosters that they name."""

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from bladework.encounter.building import KEYS, build, system_of
from bladework.encounter.documents import document
from bladework.encounter.games import examples
from bladework.encounter.house_rules import HouseRules, layered
from bladework.encounter.reading import keyed, table
from bladework.encounter.roster import read_roster, warn_of_twins
from bladework.encounter.text import Warn, decoded
from bladework.engine import limits
from bladework.engine.errors import BadInput, within
from bladework.engine.fight import Fight
from bladework.engine.names import find, slug

_MOST_FILES = 20
_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def load(source: str | Path, sets: Sequence[str] = (), *, warn: Warn = warnings.warn) -> Fight:
    """The fight in a file or a bundled example. `sets` are overrides, such as `*.protection=0`."""
    encounter = read(source, warn=warn)
    with within(str(source)):
        return build(encounter, sets)


def read(source: str | Path, *, warn: Warn = warnings.warn) -> dict[str, Any]:
    """An encounter's keys and values, with its house rules and its roster copied in.

    `warn` is told of the columns and rows of a roster that were left out, of names given twice, and of
    words whose alphabet had to be assumed.
    """
    path = _located(source)
    with within(str(source)):
        if path.suffix.lower() in _SPREADSHEETS:
            raise BadInput(f'this is a spreadsheet. Name it in an encounter file, as roster = "{path.name}".')
        encounter = parse(contents(path, limits.ENCOUNTER_BYTES), warn=_about(path.name, warn))
        if "house_rules" in encounter or "roster" in encounter:
            rules = _copy_in_rules(encounter, path.parent, warn)
            _copy_in_rosters(encounter, path, rules, warn)
    return encounter


def parse(data: bytes, *, warn: Warn = warnings.warn) -> dict[str, Any]:
    """The keys and values of an encounter in TOML or JSON."""
    return keyed(unchecked(data, warn), KEYS)


def unchecked(data: bytes, warn: Warn) -> Mapping[str, Any]:
    """The same, whatever its keys are."""
    return table(_document(data, warn))


def _document(data: bytes, warn: Warn) -> Any:
    _check_size(len(data), limits.ENCOUNTER_BYTES)
    return document(decoded(data, warn))


def _about(name: str, warn: Warn) -> Warn:
    return lambda note: warn(f"{name}: {note}")


def to_toml(encounter: Mapping[str, Any]) -> str:
    """An encounter as the text of a file."""
    return tomli_w.dumps(_without_nulls(encounter))


def contents(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            if file.isatty():
                raise ValueError("it is a terminal, not a file")
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot be read: {getattr(error, 'strerror', error)}.") from None
    _check_size(len(data), limit)
    return data


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BadInput(f"the file passes the limit of {limit // 1_000_000} MB.")


def _located(source: str | Path) -> Path:
    path = Path(source)
    if os.path.isfile(path) or path.name != str(source):
        return path
    bundled, name = examples(), str(source).removesuffix(".toml")
    if slug(name) not in bundled and (path.suffix or os.path.exists(path)):
        return path
    return bundled[find(name, bundled, "file or bundled example")]


def _copy_in_rules(encounter: dict[str, Any], folder: Path, warn: Warn) -> HouseRules:
    rules, merged = HouseRules(system_of(encounter)), dict[str, Any]()
    for name in _file_names(encounter, "house_rules"):
        with within(name):
            shared = _shared_rules(contents(folder / name, limits.ENCOUNTER_BYTES), _about(name, warn))
            if "system" in shared and system_of(shared) is not rules.system:
                raise BadInput(f"these house rules are for {shared['system']}, not {rules.system.name}.")
            with within("rules"):
                rules.apply(shared.get("rules", {}))
        if not shared.get("rules"):
            warn(f"{name}: the file holds no house rules.")
        merged = layered(merged, shared.get("rules", {}))
    with within("rules"):
        rules.apply(encounter.get("rules", {}))
    if merged:
        encounter["rules"] = layered(merged, encounter.get("rules", {}))
    return rules


def _copy_in_rosters(encounter: dict[str, Any], path: Path, rules: HouseRules, warn: Warn) -> None:
    names, own = _file_names(encounter, "roster"), encounter.get("fighters", [])
    if not names or not isinstance(own, list):
        return
    sources = [(path.name, own)]
    for name in names:
        with within(name):
            data = contents(path.parent / name, limits.ROSTER_BYTES)
            sources.append((name, read_roster(data, rules.system, rules.equipment, warn=_about(name, warn))))
    warn_of_twins(sources, warn)
    encounter["fighters"] = [fighter for _, fighters in sources for fighter in fighters]


def _shared_rules(data: bytes, warn: Warn) -> dict[str, Any]:
    raw = _document(data, warn)
    try:
        return keyed(raw, ("system", "title", "rules", "$schema"))
    except BadInput as error:
        raise BadInput(f"{error} House rules stand under [rules], as in [rules.NAME].") from None


def _file_names(encounter: dict[str, Any], key: str) -> list[str]:
    names = encounter.pop(key, [])
    names = names if isinstance(names, list) else [names]
    if len(names) > _MOST_FILES or not all(isinstance(name, str) for name in names):
        raise BadInput(f"{key}: expected a file's name in quotes, or a list of up to {_MOST_FILES}.")
    return [name.replace("\\", "/") for name in names]


def _without_nulls(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list | tuple) else value
