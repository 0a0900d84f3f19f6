"""Everything that a GM keeps, as one zip. Only the files of `KINDS` go in, so no key or seat does."""

import shutil
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

import msgspec
from msgspec import Struct

from bladework.campaign.folder import Campaign
from bladework.campaign.parties import HISTORY_BYTES
from bladework.encounter.files import FILE_BYTES
from bladework.engine import BadInput, limits
from bladework.journal import folders
from bladework.journal.errors import NotStored, Unavailable, Unreadable
from bladework.journal.library import Library
from bladework.journal.live import now
from bladework.journal.saves import store

VERSION = 1
MANIFEST = "bladework-backup.json"
ZIP_BYTES = 2_000_000_000
UNPACKED_BYTES = 4_000_000_000
FILES = 20_000


class Kind(NamedTuple):
    what: str
    folder: str
    suffixes: tuple[str, ...]
    most_bytes: int


IMAGES = Kind("image", "encounters/images", (".png", ".jpeg", ".webp"), limits.IMAGE_BYTES)
FIGHTS = Kind("fight", "fights", (".sqlite",), 500_000_000)
MONSTERS = Kind("monster", "monsters", (".toml",), FILE_BYTES)
HISTORIES = Kind("history", "parties/history", (".json",), HISTORY_BYTES)
PARTIES = Kind("party", "parties", (".toml",), FILE_BYTES)
ENCOUNTERS = Kind("encounter", "encounters", (".json",), FILE_BYTES)
EVENINGS = Kind("evening", "evenings", (".toml",), FILE_BYTES)
KINDS = (IMAGES, FIGHTS, MONSTERS, HISTORIES, PARTIES, ENCOUNTERS, EVENINGS)
"""Each names only files of the kinds before it."""


class Manifest(Struct):
    version: int
    made: str = ""
    bladework: str = ""


def files_of(home: Path, kind: Kind) -> Iterator[Path]:
    for suffix in kind.suffixes:
        yield from sorted(folders.every(home / kind.folder, suffix))


def back_up(campaign: Campaign, out: IO[bytes]) -> int:
    """Gives the number of files."""
    try:
        with TemporaryDirectory(prefix="bladework-") as name:
            _copy(campaign, copy := Path(name))
            # A fight may have moved on since its party last looked.
            Campaign(Library(copy / FIGHTS.folder)).parties.histories()
            paths = [path for kind in KINDS for path in files_of(copy, kind)]
            _check_size(copy)
            with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                manifest = Manifest(VERSION, now(), version("bladework"))
                archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
                for path in paths:
                    archive.write(path, path.relative_to(copy).as_posix())
            return len(paths)
    except OSError as error:
        raise NotStored(f"cannot make the backup: {error.strerror}: {error.filename}.") from None


def _check_size(copy: Path) -> None:
    """A backup that could not be restored would be a false comfort."""
    sizes = [(path, path.stat().st_size, kind) for kind in KINDS for path in files_of(copy, kind)]
    instead = "Copy the Bladework folder itself instead."
    for path, size, kind in sizes:
        if size > kind.most_bytes:
            raise BadInput(f"{path.name} passes the limit of {kind.most_bytes // 10**6} MB. {instead}")
    if len(sizes) >= FILES or sum(size for _, size, _ in sizes) > ZIP_BYTES * 0.99:
        raise BadInput(f"a backup holds at most {FILES:,} files and {ZIP_BYTES // 10**9} GB. {instead}")


def _copy(campaign: Campaign, copy: Path) -> None:
    """The fights come last, so that none is missing that another file names."""
    for kind in reversed(KINDS):
        (copy / kind.folder).mkdir(parents=True, exist_ok=True)
        for path in files_of(campaign.home, kind):
            # It may be discarded meanwhile.
            with suppress(FileNotFoundError):
                (_copy_fight if kind is FIGHTS else shutil.copy2)(path, copy / kind.folder / path.name)


def _copy_fight(path: Path, copy: Path) -> None:
    try:
        with store.reading(path) as save:
            if not save.head().tentative:
                copy.write_bytes(save.as_file())
    except Unavailable:
        if path.exists():
            raise
    except Unreadable:
        # A damaged one may yet be mended.
        shutil.copy2(path, copy)
