"""The folder of encounters that the builder keeps, finished or not. Each is an encounter file in JSON."""

import codecs
import os
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import Any

import msgspec
from msgspec import Struct

from bladework.encounter.files import FILE_BYTES, contents
from bladework.engine import BadInput
from bladework.journal import folders
from bladework.journal.errors import NoSuchFight, Unreadable
from bladework.journal.validation import plainly


class Draft(Struct, frozen=True):
    encounter: dict[str, Any]
    id: str = ""
    stamp: str = ""
    """Tells which writing of the file this was read from."""


class Listed(Struct, frozen=True):
    id: str
    title: str
    contents: str
    system: str = ""
    problem: str = ""


class KeptEncounters:
    what, suffix = "encounter", ".json"

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = RLock()

    def decoded(self, document: bytes) -> dict[str, Any]:
        try:
            return msgspec.json.decode(document.removeprefix(codecs.BOM_UTF8), type=dict[str, Any])
        except (ValueError, RecursionError) as error:
            raise BadInput(plainly(error)) from None

    def encoded(self, keys: dict[str, Any]) -> bytes:
        return msgspec.json.format(msgspec.json.encode(keys))

    def ids(self) -> list[str]:
        """The latest first."""
        with self._lock:
            files = sorted(folders.every(self.folder, self.suffix), key=os.path.getmtime, reverse=True)
            return [path.stem for path in files]

    def readable(self) -> Iterator[Draft]:
        for id in self.ids():
            try:
                yield self.open(id)
            except BadInput:
                continue

    def listed(self) -> list[Listed]:
        return [self.line(id) for id in self.ids()]

    def line(self, id: str) -> Listed:
        try:
            keys = self.open(id).encounter
        except BadInput as error:
            title = f"{'An' if self.what[0] == 'e' else 'A'} {self.what} that cannot be read"
            return Listed(id, title, id + self.suffix, problem=str(error))
        fighters = keys.get("fighters")
        tables = [each for each in fighters if isinstance(each, dict)] if isinstance(fighters, list) else []
        names = ", ".join(str(name) for each in tables if (name := each.get("name", each.get("creature"))))
        title = str(keys.get("title") or self.untitled(names))
        return Listed(id, title, names, str(keys.get("system", "")))

    def untitled(self, names: str) -> str:
        return f"Untitled {self.what}"

    def __contains__(self, id: str) -> bool:
        return bool(folders.named(self.folder, id, self.suffix))

    def path(self, id: str) -> Path:
        if not (path := folders.named(self.folder, id, self.suffix)):
            raise NoSuchFight(f"there is no kept {self.what} {id[:60]!r}.")
        return path

    def open(self, id: str) -> Draft:
        path = self.path(id)
        try:
            document = contents(path, FILE_BYTES)
            return Draft(self.decoded(document), id, _stamp(document))
        except BadInput as error:
            raise Unreadable(f"{path} cannot be read, and has been left as it is: {error}") from None

    def keep(self, draft: Draft) -> Draft:
        document = self.encoded(draft.encounter)
        with self._lock:
            id = draft.id if self.is_current(draft) else self.new_id(draft)
            folders.write(self.folder / f"{id}{self.suffix}", document, f"the {self.what}")
        return Draft(draft.encounter, id, _stamp(document))

    def new_id(self, draft: Draft) -> str:
        """For a new one, and for one whose file another tab has changed or discarded meanwhile."""
        return folders.new_stem(str(draft.encounter.get("title", "")), self.what)

    def is_current(self, draft: Draft) -> bool:
        try:
            return self.open(draft.id).stamp == draft.stamp
        except BadInput:
            return False

    def discard(self, id: str) -> None:
        with self._lock:
            folders.set_aside(self.path(id))


def _stamp(document: bytes) -> str:
    return sha256(document).hexdigest()
