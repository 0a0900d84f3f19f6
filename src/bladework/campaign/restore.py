"""Adding a backup to the Bladework folder. Nothing that is there is ever changed."""

import os
import re
import shutil
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Any

import msgspec
from msgspec import Struct, structs

from bladework.campaign import backup
from bladework.campaign.backup import FIGHTS, HISTORIES, IMAGES, KINDS, MANIFEST, PARTIES, Kind, Manifest
from bladework.campaign.folder import Campaign
from bladework.campaign.history import Fought, History
from bladework.encounter import images
from bladework.engine import BadInput, counted, limits, listed
from bladework.engine.names import listed_briefly, printable
from bladework.journal import folders
from bladework.journal.errors import NotStored
from bladework.journal.kept_encounters import KeptEncounters
from bladework.journal.library import Library
from bladework.journal.saves import store

_LIST_BYTES = 400 * backup.FILES
"""Of the zip's own list of its files."""
_COPY = " (restored)"


class Restored(Struct):
    added: list[str] = []
    """Each by its path in the Bladework folder."""
    already_here: list[str] = []
    both_kept: dict[str, str] = {}
    """For each that differs from the one here: the name that the backup's has been given."""
    damaged: list[str] = []
    """Those of the above that cannot be read. They are restored as they are."""
    left_out: list[str] = []
    """Files in the zip that are no part of a backup."""
    message: str = ""


def restore(campaign: Campaign, source: IO[bytes]) -> Restored:
    found = Restored()
    try:
        with TemporaryDirectory(prefix="bladework-") as name:
            found.left_out = _unpack(source, Path(name))
            with campaign.parties.locked():
                _Merging(campaign, Campaign(Library(Path(name) / FIGHTS.folder)), found).run()
    except OSError as error:
        raise NotStored(
            f"cannot restore: {error.strerror}. Restoring again adds whatever is missing."
        ) from None
    found.message = _message(found)
    return found


# Checking the zip


def _unpack(source: IO[bytes], folder: Path) -> list[str]:
    """Gives the names of what was left out."""
    if source.seek(0, os.SEEK_END) > backup.ZIP_BYTES:
        raise BadInput(f"the backup passes the limit of {backup.ZIP_BYTES // 10**9} GB.")
    try:
        with zipfile.ZipFile(_Frugal(source)) as archive:
            wanted, others = _sorted_out(archive)
            for name, part in wanted.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(part) as packed, (folder / name).open("xb") as file:
                    shutil.copyfileobj(packed, file)
                # The home page lists the latest first.
                with suppress(ValueError, OverflowError, OSError):
                    os.utime(folder / name, (datetime(*part.date_time).timestamp(),) * 2)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, OverflowError):
        raise BadInput("this is not a zip file, or it is damaged. Nothing was restored.") from None
    return others


class _Frugal:
    """A file that refuses a long read. zipfile takes in its whole list of files before any can be counted."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        if size > _LIST_BYTES:
            raise BadInput(f"the backup passes the limit of {backup.FILES:,} files.")
        return self._file.read(size)


def _sorted_out(archive: zipfile.ZipFile) -> tuple[dict[str, zipfile.ZipInfo], list[str]]:
    if len(archive.infolist()) > backup.FILES:
        raise BadInput(f"the backup passes the limit of {backup.FILES:,} files.")
    if sum(each.file_size for each in archive.infolist()) > backup.UNPACKED_BYTES:
        raise BadInput(f"the backup passes the limit of {backup.UNPACKED_BYTES // 10**9} GB unpacked.")
    parts = [(PurePosixPath(each.filename.replace("\\", "/")), each) for each in archive.infolist()]
    for path, part in parts:
        if path.is_absolute() or ".." in path.parts:
            raise BadInput(f"{part.filename[:100]!r} points outside the folder. Nothing was restored.")
        if part.flag_bits & 1 or part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput(
                "the zip has a password, or is packed in an unusual way. Unzip it, and zip it plainly."
            )
    # One that was unzipped and zipped again may have gained a folder round it.
    manifests = [(path, part) for path, part in parts if path.name == MANIFEST]
    if len(manifests) != 1:
        raise BadInput(f"this zip is not one Bladework backup: it has {len(manifests) or 'no'} {MANIFEST}.")
    (top, manifest), *_ = manifests
    _check_manifest(archive, manifest)
    wanted: dict[str, zipfile.ZipInfo] = {}
    others, seen = [], set[str]()
    for path, part in parts:
        if part.is_dir() or part is manifest or path.name.startswith("."):
            continue
        name = path.relative_to(top.parent) if path.is_relative_to(top.parent) else None
        if not (name and (kind := _kind_of(name))):
            others.append(printable(part.filename[:200]))
            continue
        if part.file_size > kind.most_bytes:
            raise BadInput(f"{name} passes the limit of {kind.most_bytes // 10**6} MB. Nothing was restored.")
        if str(name) in seen:
            raise BadInput(f"the zip holds {name} twice. Nothing was restored.")
        seen.add(str(name))
        wanted[str(name)] = part
    return wanted, others


def _kind_of(name: PurePosixPath) -> Kind | None:
    # On Windows a colon would name another drive, or a stream of another file.
    unfit = '[\x00-\x1f<>:"|?*]' if os.name == "nt" else "[\x00-\x1f]"
    if re.search(unfit, name.name) or len(name.name.encode(errors="replace")) > 200:
        return None
    return next(
        (each for each in KINDS if str(name.parent) == each.folder and name.suffix in each.suffixes), None
    )


def _check_manifest(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    try:
        with archive.open(part) as file:
            version = msgspec.json.decode(file.read(limits.TEXT_LENGTH), type=Manifest).version
    except msgspec.DecodeError:
        raise BadInput(f"its {MANIFEST} is damaged. Nothing was restored.") from None
    if version > backup.VERSION:
        raise BadInput(
            f"this backup is from a newer Bladework (version {version}; this one reads {backup.VERSION}). "
            "Upgrade to restore it."
        )


# Adding what it holds


class _Merging:
    """Settles a name for every unpacked file, and only then copies any."""

    def __init__(self, here: Campaign, unpacked: Campaign, found: Restored) -> None:
        self.here, self.unpacked, self.found = here, unpacked, found
        self.renamed: dict[str, str] = {}
        """Each new name, as other files write it."""
        self.copies: list[tuple[Path, Path]] = []
        kept = (unpacked.monsters, unpacked.parties, unpacked.encounters, unpacked.evenings)
        self.kept: dict[str, KeptEncounters] = {each.what: each for each in kept}

    def run(self) -> None:
        self.here.parties.histories()
        for kind in KINDS:
            for path in backup.files_of(self.unpacked.home, kind) if kind is not HISTORIES else ():
                self._settle(kind, path)
        for path, target in self.copies:
            if not os.path.lexists(target):
                with folders.drafting(target) as draft, path.open("rb") as old, draft.open("wb") as new:
                    shutil.copyfileobj(old, new)
                    new.flush()
                    os.fsync(new.fileno())
                os.utime(target, (path.stat().st_mtime,) * 2)

    def _settle(self, kind: Kind, path: Path) -> None:
        name, files = f"{kind.folder}/{path.name}", [(kind, path)]
        if kind is PARTIES:
            # First, so that no party is ever here without its wounds.
            files.insert(0, (HISTORIES, self.unpacked.parties.history_path(path.stem)))
        sound = all([self._mended(*each) for each in files])  # noqa: C419
        if not sound and kind is IMAGES:
            self.found.left_out.append(name)
            return
        stem, targets = path.stem, self._targets(files, path.stem)
        is_new = not os.path.lexists(targets[-1])
        pairs = [(each, target) for each, target in zip(files, targets, strict=True)]
        if not all(_same(*each, target) for each, target in pairs if os.path.lexists(target) or not is_new):
            # A name that is made from the contents is the same the next time, so no third copy comes.
            mark = sha256(b"".join(file.read_bytes() for _, file in files if file.exists())).hexdigest()
            stem = f"{path.stem}-restored-{mark[:8]}"
            targets = self._targets(files, stem)
            is_new = not os.path.lexists(targets[-1])
            self.renamed[f"../{name}"] = f"../{kind.folder}/{stem}{path.suffix}"
            self.renamed |= {path.stem: stem} if kind is FIGHTS else {}
            if sound and kind.what in self.kept:
                self._rewrite(
                    kind, path, lambda keys: _retitled(keys, self.kept[kind.what].line(path.stem).title)
                )
        if not is_new:
            self.found.already_here.append(name)
            return
        self.copies += [
            (file, target) for (_, file), target in zip(files, targets, strict=True) if file.exists()
        ]
        self.found.damaged += [] if sound else [name]
        if stem == path.stem:
            self.found.added.append(name)
        else:
            self.found.both_kept[name] = f"{kind.folder}/{stem}{path.suffix}"

    def _targets(self, files: list[tuple[Kind, Path]], stem: str) -> list[Path]:
        return [self.here.home / kind.folder / f"{stem}{path.suffix}" for kind, path in files]

    def _mended(self, kind: Kind, path: Path) -> bool:
        """Has a file follow those that were renamed. Gives whether it can be read."""
        try:
            if kind is IMAGES:
                return images.checked(path.read_bytes()).name == path.name
            if kind is FIGHTS:
                self.unpacked.library.open(path.stem)
            elif kind is not HISTORIES:
                self._rewrite(kind, path, lambda keys: _following(keys, self.renamed))
            elif path.exists():
                history = History.decoded(path.read_bytes())
                path.write_bytes(structs.replace(history, events=tuple(self._events(history))).encoded())
        except BadInput:
            return False
        return True

    def _events(self, history: History) -> Iterator[Any]:
        for each in history.events:
            yield (
                structs.replace(each, fight=self.renamed.get(each.fight, each.fight))
                if isinstance(each, Fought)
                else each
            )

    def _rewrite(self, kind: Kind, path: Path, change: Callable[[Any], Any]) -> None:
        """A file that needs no change keeps its comments."""
        kept = self.kept[kind.what]
        keys = kept.open(path.stem).encounter
        if (changed := change(keys)) != keys:
            path.write_bytes(kept.encoded(changed))


def _retitled(keys: Any, title: str) -> Any:
    return keys | {"title": title.removesuffix(_COPY)[: limits.NAME_LENGTH - len(_COPY)] + _COPY}


def _following(value: Any, renamed: Mapping[str, str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _following(each, renamed, key.lower()) for key, each in value.items()}
    if isinstance(value, list):
        return [_following(each, renamed, key) for each in value]
    if isinstance(value, str) and key in ("from", "roster", "party", "encounter", "save"):
        name = value.replace("\\", "/")
        return renamed.get(name, value) if name.startswith("../") or key == "save" else value
    return value


def _same(kind: Kind, path: Path, other: Path) -> bool:
    """Only looking at a fight adds forecasts to its save, and an entry to its party's history."""
    with suppress(BadInput):
        if kind is IMAGES:
            return True
        if kind is FIGHTS:
            with store.reading(path) as one, store.reading(other) as two:
                return one.head() == two.head()
        if kind is HISTORIES:
            first, second = (
                History.decoded(e.read_bytes()).real if e.exists() else [] for e in (path, other)
            )
            return first == second
    return path.is_file() and other.is_file() and path.read_bytes() == other.read_bytes()


def _message(found: Restored) -> str:
    said = [f"Added {_tally(found.added)}."] if found.added else []
    if found.both_kept:
        said.append(
            f"These differ from the ones here, so both are kept: {_tally(list(found.both_kept))}. "
            "The backup's have “restored” in their names."
        )
    said = said or ["Nothing was added."]
    said += [f"Here already: {_tally(found.already_here)}."] if found.already_here else []
    if found.damaged:
        said.append(f"Restored as they were, but cannot be read: {listed_briefly(found.damaged)}.")
    if found.left_out:
        said.append(f"Left out, as no part of a backup: {listed_briefly(found.left_out)}.")
    return " ".join(said)


def _tally(names: list[str]) -> str:
    counts = Counter(name.rpartition("/")[0] for name in names)
    return listed(
        [counted(counts[kind.folder], kind.what) for kind in reversed(KINDS) if counts[kind.folder]]
    )
