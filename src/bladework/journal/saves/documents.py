"""Records as the JSON that saves and exports hold, and back from that of any earlier format or game."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from types import GenericAlias
from typing import Any

import msgspec
from msgspec import Raw, Struct, msgpack, structs

from bladework.encounter import images
from bladework.engine.errors import within
from bladework.engine.powers.pending import Pending
from bladework.engine.system import AnySystem
from bladework.journal import setups
from bladework.journal.errors import Unreadable, damaged, distrusted
from bladework.journal.records import FORMAT, Act, Archive, Chance, FightSetup, Head
from bladework.journal.saves import format1
from bladework.journal.saves.plain import plain, typed
from bladework.journal.validation import plainly

_pack = msgpack.Encoder(order="deterministic").encode


class _Stamp(Struct):
    system: str
    system_version: int


class Formatted(Struct):
    format: int


class _Export(Struct, forbid_unknown_fields=True):
    format: int
    head: Any
    setups: dict[int, Raw]
    acts: list[Raw]
    """A fighter's status or seat is null where it is the same as in the act before."""
    chances: list[Any] = []
    image: str = ""


def check_format(number: int) -> None:
    if number > FORMAT:
        raise Unreadable(
            f"this fight was saved by a newer Bladework (format {number}; this one reads {FORMAT}). "
            "Upgrade to open it."
        )
    if number < 1:
        raise damaged("it is not a saved fight")


def _situation_type(system: AnySystem) -> Any:
    return GenericAlias(tuple, (system.scene_type, GenericAlias(list, system.status_type), list[Pending]))


def plain_act(act: Act, system: AnySystem) -> Any:
    scene, statuses, pending = plain(
        msgpack.decode(act.position.state.situation, type=_situation_type(system))
    )
    data = plain(act)
    data["position"]["state"]["situation"] = {"scene": scene, "statuses": statuses, "pending": pending}
    return data


def typed_act(data: Any, system: AnySystem) -> Act:
    state = data["position"]["state"]
    situation = state["situation"]
    saved = [situation["scene"], situation["statuses"], situation.get("pending", [])]
    state["situation"] = _pack(typed(saved, _situation_type(system)))
    return typed(data, Act)


@lru_cache(maxsize=8)
def _stamp(document: bytes) -> _Stamp:
    return msgspec.json.decode(document, type=_Stamp)


@lru_cache(maxsize=8)
def _setup_of_today(document: bytes) -> FightSetup:
    """Every request reads the same one, so its sheets and figures are given their types once."""
    saved = typed(msgspec.json.decode(document), FightSetup)
    return setups.packed(setups.unpacked(saved, ""), saved.encounter)


class SavedSetup:
    """A setup as it was saved. It knows how to bring itself, and each act made under it, up to date."""

    def __init__(self, document: bytes, format: int) -> None:
        self._document, self._format = document, format
        with distrusted():
            stamp = _stamp(document)
        self._version = stamp.system_version
        self.system = setups.game(stamp.system, self._version)
        self.outdated = format < FORMAT or self._version < self.system.version

    def _in_full(self) -> Any:
        data = msgspec.json.decode(self._document)
        return format1.setup(data, self.system) if self._format == 1 else data

    @cached_property
    def _sheets(self) -> list[Any]:
        return [each["sheet"] for each in self._in_full()["entrants"]]

    def setup(self) -> FightSetup:
        with distrusted():
            if not self.outdated:
                shared = _setup_of_today(self._document)
                return structs.replace(shared, encounter=plain(shared.encounter))
            data = self._in_full()
            if self._version < self.system.version:
                self._upgrade(data)
            return typed(data, FightSetup)

    def _upgrade(self, data: dict[str, Any]) -> None:
        sheets = [each["sheet"] for each in data["entrants"]]
        figures: dict[str, list[Any]] = {}
        for each in data["maneuvers"]:
            figures.setdefault(each["based_on"] or each["name"], []).append(each["figures"])
        self.system.upgrade_setup(self._version, sheets, data["rules"], figures)
        data["entrants"] = [each | {"sheet": new} for each, new in zip(data["entrants"], sheets, strict=True)]
        data["maneuvers"] = [
            each | {"figures": figures[base].pop(0)}
            for each in data["maneuvers"]
            if (base := each["based_on"] or each["name"]) in figures
        ]
        data["system_version"] = self.system.version

    def act(self, data: Any) -> Act:
        system = self.system
        with distrusted():
            if self._format == 1:
                data = format1.act(data, system)
            if self._version < system.version:
                saved = data["position"]["state"]["situation"]
                system.upgrade_situation(self._version, saved["scene"], saved["statuses"], self._sheets)
            return typed_act(data, system)


def setup_number(act: Any) -> int:
    """Which setup a saved act was made under."""
    with distrusted():
        return msgspec.convert(act["position"].get("setup", 0), int)


def _by_fighter(act: Any) -> tuple[list[Any], list[Any]]:
    position = act["position"]
    return position["seats"], position["state"]["situation"]["statuses"]


def _without_repeats(acts: Iterable[Any]) -> Iterator[Raw]:
    """Or a battle's export would soon pass the limit on an import."""
    latest: dict[tuple[int, int], Any] = {}
    for act in acts:
        for part, fighters in enumerate(_by_fighter(act)):
            for who, each in enumerate(fighters):
                fighters[who] = None if each == latest.get((part, who)) else each
                latest[part, who] = each
        yield Raw(msgspec.json.encode(act))


def _with_repeats(acts: Iterable[Any]) -> Iterator[Any]:
    latest: dict[tuple[int, int], bytes] = {}
    for act in acts:
        for part, fighters in enumerate(_by_fighter(act)):
            for who, each in enumerate(fighters):
                if each is None:
                    fighters[who] = msgspec.json.decode(latest[part, who])
                else:
                    latest[part, who] = msgspec.json.encode(each)
        yield act


def exported(archive: Archive) -> bytes:
    system = setups.game(archive.head.system)
    saved = {number: Raw(msgspec.json.encode(plain(each))) for number, each in archive.setups.items()}
    acts = list(_without_repeats(plain_act(each, system) for each in archive.acts))
    image = archive.image.embedded() if archive.image else ""
    return msgspec.json.encode(
        _Export(FORMAT, plain(archive.head), saved, acts, plain(archive.chances), image)
    )


def imported(document: bytes) -> Archive:
    try:
        check_format(msgspec.json.decode(document, type=Formatted).format)
        export = msgspec.json.decode(document, type=_Export)
        head, chances = typed(export.head, Head), typed(export.chances, list[Chance])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(f"this is not a fight exported by Bladework: {plainly(error)}") from None
    saved = {number: SavedSetup(bytes(each), export.format) for number, each in export.setups.items()}
    written, acts = map(msgspec.json.decode, export.acts), []
    with distrusted():
        for act in written if export.format == 1 else _with_repeats(written):
            if (number := setup_number(act)) not in saved:
                raise damaged("its setups do not match its acts")
            acts.append(saved[number].act(act))
    with within("image"):
        image = images.from_embedded(export.image) if export.image else None
    return Archive(head, {number: each.setup() for number, each in saved.items()}, acts, chances, image)
