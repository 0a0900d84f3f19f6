"""Files that are known by their stems, as saves and the builder's encounters are."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from bladework.engine import slug
from bladework.journal.errors import NotStored


def new_stem(title: str, untitled: str) -> str:
    words = re.sub("[^a-z0-9]+", "-", slug(title))[:40].strip("-") or untitled
    return f"{words}-{secrets.token_hex(4)}"


def named(folder: Path, stem: str, suffix: str) -> Path | None:
    """The file with this stem, whatever a person or a backup has called it, but none outside the folder."""
    name = f"{stem}{suffix}"
    path = folder / name
    # Some systems keep notes on a file in a hidden twin, and some names are not text at all.
    ordinary = not name.startswith(".") and not re.search("[\ud800-\udfff]", name)
    return path if ordinary and path.name == name and os.path.isfile(path) else None


def every(folder: Path, suffix: str) -> list[Path]:
    """The files that `named` finds."""
    return [path for path in folder.glob(f"*{suffix}") if named(folder, path.stem, suffix)]


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` if all goes well and is gone if not."""
    # Two writers at once must not share one.
    draft = path.with_name(f"{secrets.token_hex(8)}.draft")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
        draft.replace(path)
    finally:
        # The second is SQLite's, if the disk stopped it from rolling back.
        for leftover in (draft, draft.with_suffix(".draft-journal")):
            with suppress(OSError):
                leftover.unlink()


def write(path: Path, data: bytes, what: str, *, private: bool = False) -> None:
    """Whole or not at all, and on the disk before this returns. Only its owner can read a `private` file."""
    opener = partial(os.open, mode=0o600 if private else 0o666)
    try:
        with drafting(path) as part, open(part, "wb", opener=opener) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise NotStored(f"cannot keep {what} in {path.parent}: {error.strerror}.") from None


def set_aside(path: Path) -> None:
    """Move a file to the folder `discarded` beside it, from which it can be moved back."""
    aside = path.parent / "discarded" / path.name
    try:
        aside.parent.mkdir(exist_ok=True)
        path.replace(aside.with_stem(new_stem(path.stem, "file")) if aside.exists() else aside)
    except OSError as error:
        raise NotStored(f"cannot move {path}: {error.strerror}.") from None
