"""One fight in one SQLite file, so that a damaged save harms no other.

Rows are JSON under zlib, whose checksum shows up damage that SQLite itself would pass over.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any, TypeVar, cast
from urllib.parse import quote

import msgspec

from bladework.encounter import images
from bladework.engine.errors import BadInput
from bladework.engine.system import AnySystem
from bladework.journal import folders
from bladework.journal.errors import NotStored, Stale, Unavailable, damaged, distrusted
from bladework.journal.records import FORMAT, Act, Archive, Chance, FightSetup, Head, Told
from bladework.journal.saves import documents
from bladework.journal.saves.documents import SavedSetup
from bladework.journal.saves.plain import plain, typed

RecordT = TypeVar("RecordT")

SYNCHRONOUS = "EXTRA"
"""A commit returns only once the disk has it."""
PATIENCE = 15.0
"""Seconds to wait for another program to unlock a save."""

_SCHEMA = f"""
    BEGIN;
    PRAGMA user_version = {FORMAT};
    CREATE TABLE head (act INTEGER PRIMARY KEY, record BLOB NOT NULL);
    CREATE TABLE setups (act INTEGER PRIMARY KEY, record BLOB NOT NULL);
    CREATE TABLE acts (act INTEGER PRIMARY KEY, record BLOB NOT NULL);
    CREATE TABLE chances (act INTEGER PRIMARY KEY, record BLOB NOT NULL);
"""
_TABLES: dict[type, str] = {Head: "head", FightSetup: "setups", Act: "acts", Told: "acts", Chance: "chances"}


class Save:
    """A save's rows, within one transaction. Those of an earlier release are read as today's records."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute, self._serialize = connection.execute, connection.serialize
        (self._format,) = self._execute("PRAGMA user_version").fetchone()
        documents.check_format(self._format)
        self._setups: dict[int, SavedSetup] = {}

    def head(self) -> Head:
        return self.get(Head, 0)

    def get(self, kind: type[RecordT], act: int) -> RecordT:
        record: Any = (
            self._setup(act).setup() if kind is FightSetup else self._read(self._row(kind, act), kind)
        )
        return cast(RecordT, record)

    def backward(self, kind: type[RecordT], act: int) -> Iterator[RecordT]:
        """From this act to the first, read only as far as they are wanted."""
        query = f"SELECT act, record FROM {_TABLES[kind]} WHERE act <= ? ORDER BY act DESC LIMIT 16"
        # In batches, since a query left open would keep the file locked.
        while rows := self._execute(query, (act,)).fetchall():
            yield from (self._read(record, kind) for _, record in rows)
            act = rows[-1][0] - 1

    def _row(self, kind: type, act: int) -> Any:
        row = self._execute(f"SELECT record FROM {_TABLES[kind]} WHERE act = ?", (act,)).fetchone()
        if row is None:
            raise damaged(f"row {act} of its {_TABLES[kind]} is missing")
        return row[0]

    def _setup(self, act: int) -> SavedSetup:
        if act not in self._setups:
            self._setups[act] = SavedSetup(_unpacked(self._row(FightSetup, act)), self._format)
        return self._setups[act]

    def _read(self, row: bytes, kind: type) -> Any:
        with distrusted():
            if kind is Told and self._format == FORMAT:
                return _told(row)
            if kind is Act and not self.outdated():
                return _act(row, self._setup(0).system)
            if kind not in (Act, Told):
                return _record(row, kind)
            data = msgspec.json.decode(_unpacked(row))
        act = self._setup(documents.setup_number(data)).act(data)
        return act if kind is Act else Told(act.what, act.steps)

    def put(self, act: int, record: Head | FightSetup | Act | Chance) -> None:
        data = (
            documents.plain_act(record, self._setup(0).system) if isinstance(record, Act) else plain(record)
        )
        packed = zlib.compress(msgspec.json.encode(data))
        self._execute(f"REPLACE INTO {_TABLES[type(record)]} VALUES (?, ?)", (act, packed))

    def forget_after(self, act: int) -> None:
        for table in ("setups", "acts", "chances"):
            self._execute(f"DELETE FROM {table} WHERE act > ?", (act,))

    def archive(self) -> Archive:
        """Every row, read and checked."""
        (verdict,) = self._execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise damaged(verdict)
        head = self.head()
        acts = [self.get(Act, number) for number in range(head.last + 1)]
        setups = {
            number: self.get(FightSetup, number) for number in sorted({act.position.setup for act in acts})
        }
        return Archive(head, setups, acts, list(self.backward(Chance, head.last))[::-1], self.image())

    def image_name(self) -> str:
        """Without reading the image. Only a save that has one has its table."""
        if not self._execute("SELECT 1 FROM sqlite_master WHERE name = 'image'").fetchone():
            return ""
        return str(self._execute("SELECT coalesce(max(name), '') FROM image").fetchone()[0])

    def image(self) -> images.Image | None:
        """A damaged one is passed over, since the fight needs only the marks."""
        with suppress(BadInput):
            if self.image_name():
                return images.checked(self._execute("SELECT CAST(data AS BLOB) FROM image").fetchone()[0])
        return None

    def as_file(self) -> bytes:
        """The whole file as this transaction sees it, however a fight is moving on."""
        return self._serialize()

    def outdated(self) -> bool:
        """Whether an earlier release, or an earlier version of its game, wrote the save."""
        return self._setup(0).outdated

    def fill(self, archive: Archive) -> None:
        """Write every row, stamped with today's format and today's version of the game."""
        self._execute(f"PRAGMA user_version = {FORMAT}")
        self._format, self._setups = FORMAT, {}
        self.put(0, archive.head)
        for number, setup in archive.setups.items():
            self.put(number, setup)
        for number, act in enumerate(archive.acts):
            self.put(number, act)
        for chance in archive.chances:
            self.put(chance.act, chance)
        if archive.image:
            self._execute("CREATE TABLE IF NOT EXISTS image (name TEXT PRIMARY KEY, data BLOB NOT NULL)")
            self._execute("REPLACE INTO image VALUES (?, ?)", (archive.image.name, archive.image.data))


@lru_cache(maxsize=128)
def _told(row: bytes) -> Told:
    """Every view reads the same few for its log."""
    return msgspec.json.decode(_unpacked(row), type=Told)


@lru_cache(maxsize=8)
def _act(row: bytes, system: AnySystem) -> Act:
    """An answer starts from the act that the last one's view has read."""
    return documents.typed_act(msgspec.json.decode(_unpacked(row)), system)


@lru_cache(maxsize=128)
def _record(row: bytes, kind: type) -> Any:
    return typed(msgspec.json.decode(_unpacked(row)), kind)


def _unpacked(row: bytes) -> bytes:
    with distrusted():
        return zlib.decompress(row)


def uri(path: PurePath, mode: str) -> str:
    """With every separator escaped, since SQLite would take the server in a UNC path for a host."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"


@contextmanager
def _connected(path: Path, mode: str, patience: float | None = None) -> Iterator[sqlite3.Connection]:
    address, timeout = uri(path.absolute(), mode), patience or PATIENCE
    with closing(sqlite3.connect(address, uri=True, isolation_level=None, timeout=timeout)) as connection:
        connection.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
        yield connection


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


def _why(error: sqlite3.Error) -> str:
    locked = _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
    return "another program has locked it; close that one, or wait and try again" if locked else str(error)


@contextmanager
def reading(path: Path, patience: float | None = None) -> Iterator[Save]:
    try:
        # Opened for writing, so that SQLite can roll back a change that a crash cut short.
        with _connected(path, "rw", patience) as connection:
            connection.execute("BEGIN")
            yield Save(connection)
    except sqlite3.Error as error:
        if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise damaged(error) from None
        raise Unavailable(f"cannot read {path} just now: {_why(error)}.") from None


@contextmanager
def writing(path: Path, version: int | None = None, *, upgrade: bool = True) -> Iterator[Save]:
    """All of the changes or none, and none if the save has left the version given. An outdated save is
    rewritten along with them, so that the release which wrote it refuses it and does not misread it."""
    try:
        with _connected(path, "rw") as connection:
            connection.execute("BEGIN IMMEDIATE")
            save = Save(connection)
            if version not in (None, save.head().version):
                raise Stale
            if upgrade and save.outdated():
                save.fill(save.archive())
            yield save
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise NotStored(f"cannot write to {path}: {_why(error)}. The fight stands as it did.") from None


def create(path: Path, archive: Archive) -> None:
    """The file takes its name only when it is whole."""
    try:
        with folders.drafting(path) as draft, _connected(draft, "rwc") as connection:
            connection.executescript(_SCHEMA)
            Save(connection).fill(archive)
            connection.execute("COMMIT")
    except (sqlite3.Error, OSError) as error:
        raise NotStored(f"cannot save a fight in {path.parent}: {error}.") from None
