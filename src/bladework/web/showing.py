"""What the players' screens follow, and their key. Both are kept on disk, so that a restart loses neither."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec
from msgspec import Struct

from bladework.journal.errors import NotStored

KEY_FILE, SHOWN_FILE = "players-key.json", "shown.json"


class Shown(Struct, frozen=True):
    fight: str
    early: bool = False
    """Whether the GM has chosen to show it before it begins."""


class _Key(Struct):
    key: str


def new_key() -> str:
    return secrets.token_urlsafe(16)


def players_key(home: Path) -> str:
    with suppress(OSError, ValueError):
        if key := msgspec.json.decode((home / KEY_FILE).read_bytes(), type=_Key).key:
            return key
    return renew_players_key(home)


def renew_players_key(home: Path) -> str:
    key = new_key()
    try:
        write_whole(home / KEY_FILE, _Key(key))
    except OSError as error:
        raise NotStored(f"cannot keep the players' link in {home}: {error.strerror}.") from None
    return key


def last_shown(home: Path) -> Shown | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode((home / SHOWN_FILE).read_bytes(), type=Shown)
    return None


def remember(home: Path, shown: Shown) -> None:
    # An answer that has been saved is not to be reported as failed for want of this.
    with suppress(OSError):
        write_whole(home / SHOWN_FILE, shown)


def write_whole(path: Path, record: Struct) -> None:
    """Whole or not at all. Only its owner can read a temporary file, even once it is renamed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        try:
            draft.write(msgspec.json.encode(record))
            draft.flush()
            os.fsync(draft.fileno())
            draft.close()
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
