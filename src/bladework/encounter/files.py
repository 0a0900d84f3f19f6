"""Encounter files, and the house rules and rosters that they name."""

import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from bladework.encounter import borrowing, images
from bladework.encounter.building import KEYS, all_entrants, build, check_version, sides_meant, system_of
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
from bladework.engine.system import AnySystem

FILE_BYTES = limits.ENCOUNTER_BYTES + images.EMBEDDED_BYTES
"""An encounter with an image in it."""

_MOST_FILES = 20
"""Under one key."""
_MOST_IN_ALL = 60
_DOCUMENTS = (".toml", ".json")
_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_STAND_IN = "data:image"
"""In place of an image's base64, which TOML's reader and writer would go through letter by letter."""


AsItStands = Callable[[Path, dict[str, Any]], dict[str, Any]]
"""Given a file of fighters and its keys, gives them with any wounds that are remembered."""


def load(source: str | Path, sets: Sequence[str] = (), *, warn: Warn = warnings.warn) -> Fight:
    """The fight in a file or a bundled example. `sets` are overrides, such as `*.protection=0`."""
    encounter = read(source, warn=warn)
    with within(str(source)):
        return build(encounter, sets)


def read(source: str | Path, *, warn: Warn = warnings.warn) -> dict[str, Any]:
    """An encounter's keys and values, with its house rules, its rosters and its image copied in.

    `warn` is told of the columns and rows of a roster that were left out, of names given twice, and of
    words whose alphabet had to be assumed.
    """
    return read_with(source, warn, lambda _, keys: keys)


def read_with(source: str | Path, warn: Warn, as_it_stands: AsItStands) -> dict[str, Any]:
    path = _located(source)
    with within(str(source)):
        if path.suffix.lower() in _SPREADSHEETS:
            raise BadInput(f'this is a spreadsheet. Name it in an encounter file, as roster = "{path.name}".')
        encounter = parse(_encounter_file(path), warn=_about(path.name, warn))
        if "version" in encounter and "fighters" in encounter:
            encounter["fighters"] = list(map(borrowing.bare, borrowing.present(encounter)))
        if "house_rules" in encounter or "roster" in encounter or borrowing.sources_of(encounter):
            _copy_in(encounter, path, _Named(system_of(encounter), warn, as_it_stands))
        if written := images.image_in(encounter):
            encounter = images.with_image(encounter, _image(written, path).embedded())
    return encounter


def _image(written: str, beside: Path) -> images.Image:
    with within("map"), within("image"):
        if images.is_embedded(written):
            return images.from_embedded(written)
        with within(written[:200]):
            return images.checked(contents(beside.parent / written.replace("\\", "/"), limits.IMAGE_BYTES))


def parse(data: bytes, *, warn: Warn = warnings.warn) -> dict[str, Any]:
    """The keys and values of an encounter in TOML or JSON."""
    return keyed(unchecked(data, warn), KEYS)


def unchecked(data: bytes, warn: Warn) -> Mapping[str, Any]:
    """The same, whatever its keys are."""
    if len(data) <= limits.ENCOUNTER_BYTES or not (found := re.search(images.EMBEDDED, data)):
        return table(_document(data, warn))
    if len(found[0]) > images.EMBEDDED_BYTES:
        raise BadInput(images.TOO_LARGE)
    keys = table(_document(data[: found.start()] + _STAND_IN.encode() + data[found.end() :], warn))
    if images.image_in(keys) != _STAND_IN:
        _check_size(len(data), limits.ENCOUNTER_BYTES)
    return images.with_image(keys, found[0].decode())


def _document(data: bytes, warn: Warn) -> Any:
    _check_size(len(data), limits.ENCOUNTER_BYTES)
    return document(decoded(data, warn))


def _about(name: str, warn: Warn) -> Warn:
    return lambda note: warn(f"{name}: {note}")


def to_toml(encounter: Mapping[str, Any]) -> str:
    """An encounter as the text of a file."""
    image = images.image_in(encounter)
    if not re.fullmatch(images.EMBEDDED.decode(), image):
        return tomli_w.dumps(_without_nulls(encounter), multiline_strings=True)
    before, _, after = to_toml(images.with_image(encounter, _STAND_IN)).rpartition(_STAND_IN)
    return before + image + after


def contents(path: Path, limit: int) -> bytes:
    data = _start_of(path, limit + 1)
    _check_size(len(data), limit)
    return data


def _encounter_file(path: Path) -> bytes:
    """One that is cut short here is past a limit, and `parse` says which."""
    return _start_of(path, FILE_BYTES + 1)


def _start_of(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            if file.isatty():
                raise ValueError("it is a terminal, not a file")
            return file.read(size)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot be read: {getattr(error, 'strerror', error)}.") from None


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


class _Named:
    """The files that an encounter names, and those that they name in turn."""

    def __init__(self, system: AnySystem, warn: Warn, as_it_stands: AsItStands) -> None:
        self.rules, self.warn, self.as_it_stands = HouseRules(system), warn, as_it_stands
        self.lenders: set[str] = set()
        """The files that fighters are taken `from`. None joins again as a roster."""
        self.changes: dict[str, Any] = {}
        """All their `[rules]` as one. A file's own win over those of the files that it names."""
        self.rosters: list[tuple[str, Path | dict[str, Any]]] = []
        """Each spreadsheet, and the keys of each file of fighters, in the order of their fighters."""
        self.defined_in: dict[tuple[str, ...], str] = {}
        """The file that last wrote each power, weapon or figure of a maneuver."""
        self.opened = 0

    def follow(self, keys: dict[str, Any], path: Path, above: tuple[str, ...] = ()) -> None:
        above = (*above, os.path.realpath(path))
        # Their rules are kept apart, so that those of the encounter's other files win over them.
        own = {key: keys.pop(key) for key in ["rules"] if key in keys}
        keys |= borrowing.with_loans(keys, lambda name: self._lender(name, path.parent / name), self.warn)
        self._take_rules({"rules": keys.pop("rules", {})}, "")
        keys |= own
        for name in _file_names(keys, "roster"):
            with within(name):
                self._take_roster(name, path.parent / name, above)
        for name in _file_names(keys, "house_rules"):
            with within(name):
                self._take_house_rules(name, path.parent / name)
        self._take_rules(keys, path.name if above[1:] else "")

    def _count_file(self) -> None:
        self.opened += 1
        if self.opened > _MOST_IN_ALL:
            raise BadInput(f"the encounter passes the limit of {_MOST_IN_ALL} files in all.")

    def _fighters_file(self, name: str, path: Path) -> dict[str, Any]:
        keys = parse(_encounter_file(path), warn=_about(name, self.warn))
        check_version(keys)
        borrowing.check_game(keys, self.rules.system, "these fighters")
        return self.as_it_stands(path, keys)

    def _lender(self, name: str, path: Path) -> dict[str, Any]:
        self._count_file()
        self.lenders.add(os.path.realpath(path))
        return self._fighters_file(name, path)

    def _take_roster(self, name: str, path: Path, above: tuple[str, ...]) -> None:
        self._count_file()
        if path.suffix.lower() not in _DOCUMENTS:
            self.rosters.append((name, path))
            return
        keys = self._fighters_file(name, path)
        if os.path.realpath(path) in above:
            raise BadInput("this file includes itself. Take it out of `roster`.")
        if os.path.realpath(path) in self.lenders:
            return
        if not (keys.get("fighters") or keys.get("roster")):
            raise BadInput("found no fighters. Write each one under its own [[fighters]].")
        self.rosters.append((name, keys))
        self.follow(keys, path, above)

    def _take_house_rules(self, name: str, path: Path) -> None:
        self._count_file()
        shared = _shared_rules(contents(path, limits.ENCOUNTER_BYTES), _about(name, self.warn))
        borrowing.check_game(shared, self.rules.system, "these house rules")
        self._take_rules(shared, name)
        if not shared.get("rules"):
            self.warn(f"{name}: the file holds no house rules.")

    def _take_rules(self, keys: Mapping[str, Any], name: str) -> None:
        with within("rules"):
            self.rules.apply(keys.get("rules", {}))
        self.changes = layered(self.changes, keys.get("rules", {}))
        for key, change in keys.get("rules", {}).items():
            parts = change if isinstance(change, Mapping) else ()
            self.defined_in |= {(slug(key), slug(part)): name for part in parts}

    def _check_rules(self) -> None:
        try:
            self.rules.check()
        except BadInput as error:
            name = self.defined_in.get(tuple(slug(str(key)) for key in error.path[:2]), "")
            with within(name), within("rules"):
                raise

    def fighters(self) -> Iterator[tuple[str, list[Any]]]:
        """Read last, since a fighter may use what any of the files defines."""
        count = 0
        if any(isinstance(roster, dict) for _, roster in self.rosters):
            self._check_rules()
        for name, roster in self.rosters:
            with within(name):
                if isinstance(roster, Path):
                    data = contents(roster, limits.ROSTER_BYTES)
                    fighters = read_roster(data, self.rules.system, self.rules, warn=_about(name, self.warn))
                else:
                    fighters = borrowing.present(roster)
                    count += len(all_entrants(list(map(borrowing.bare, fighters)), self.rules))
                    fighters = [each if borrowing.MARK in each else borrowing.bare(each) for each in fighters]
                if count > limits.FIGHTERS:
                    raise BadInput(f"the rosters pass the limit of {limits.FIGHTERS} fighters.")
            yield name, fighters


def _copy_in(encounter: dict[str, Any], path: Path, named: _Named) -> None:
    named.follow(encounter, path)
    own = encounter.get("fighters", [])
    if named.changes:
        encounter["rules"] = named.changes
    if not named.rosters or not isinstance(own, list):
        return
    sources = [(path.name, own), *named.fighters()]
    warn_of_twins(sources, named.warn)
    encounter["fighters"] = [fighter for _, fighters in sources for fighter in fighters]
    for name, keys in named.rosters:
        if isinstance(keys, dict):
            with within(name):
                _adopt_sides(encounter, keys)


def _adopt_sides(encounter: dict[str, Any], keys: Mapping[str, Any]) -> None:
    """The encounter's own fighters come first, so its foes would otherwise be taken for the party."""
    *meant, party = sides_meant(keys)
    sides = [side for each in keys.get("fighters", []) for key, side in each.items() if slug(key) == "side"]
    if party := party or next((side for side in sides if slug(side) == "party"), ""):
        encounter.setdefault("party", party)
    if meant:
        encounter["sides"] = [*sides_meant(encounter)[:-1], *meant]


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
