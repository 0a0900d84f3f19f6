"""The folder of encounters that the builder keeps, finished or not. Each is an encounter file in JSON."""

import os
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

import msgspec
from msgspec import Struct

from bladework.engine import BadInput
from bladework.journal import folders
from bladework.journal.errors import NoSuchFight, NotStored, Unreadable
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


class _Named(Struct):
    name: Any = ""


class _Outline(Struct):
    title: Any = ""
    fighters: list[_Named] = []


class KeptEncounters:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = Lock()

    def listed(self) -> list[Listed]:
        """The latest first."""
        with self._lock:
            files = sorted(folders.every(self.folder, ".json"), key=os.path.getmtime, reverse=True)
            return list(map(_listed, files))

    def _path(self, id: str) -> Path:
        if not (path := folders.named(self.folder, id, ".json")):
            raise NoSuchFight(f"there is no kept encounter {id[:60]!r}.")
        return path

    def open(self, id: str) -> Draft:
        path = self._path(id)
        try:
            document = path.read_bytes()
            return Draft(msgspec.json.decode(document, type=dict[str, Any]), id, _stamp(document))
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else plainly(error)
            raise Unreadable(f"{path} cannot be read, and has been left as it is: {why}") from None

    def keep(self, draft: Draft) -> Draft:
        """If another tab has changed or discarded the file meanwhile, this is kept under a new id."""
        document = msgspec.json.format(msgspec.json.encode(draft.encounter))
        with self._lock:
            title = str(draft.encounter.get("title", ""))
            id = draft.id if self._is_current(draft) else folders.new_stem(title, "encounter")
            try:
                with folders.drafting(self.folder / f"{id}.json") as part, part.open("wb") as file:
                    file.write(document)
                    file.flush()
                    os.fsync(file.fileno())
            except OSError as error:
                raise NotStored(f"cannot keep an encounter in {self.folder}: {error.strerror}.") from None
        return Draft(draft.encounter, id, _stamp(document))

    def _is_current(self, draft: Draft) -> bool:
        try:
            return self.open(draft.id).stamp == draft.stamp
        except BadInput:
            return False

    def discard(self, id: str) -> None:
        with self._lock:
            folders.set_aside(self._path(id))


def _stamp(document: bytes) -> str:
    return sha256(document).hexdigest()


def _listed(path: Path) -> Listed:
    try:
        outline = msgspec.json.decode(path.read_bytes(), type=_Outline)
    except (OSError, ValueError):
        return Listed(path.stem, "An encounter that cannot be read", path.name)
    names = ", ".join(str(each.name) for each in outline.fighters)
    return Listed(path.stem, str(outline.title or "Untitled encounter"), names)
