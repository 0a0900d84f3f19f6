"""What the players' screens follow, and their key. Both are kept on disk, so that a restart loses neither."""

import secrets
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from bladework.journal import folders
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
    folders.write(home / KEY_FILE, msgspec.json.encode(_Key(key)), "the players' link", private=True)
    return key


def last_shown(home: Path) -> Shown | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode((home / SHOWN_FILE).read_bytes(), type=Shown)
    return None


def remember(home: Path, shown: Shown) -> None:
    # An answer that has been saved is not to be reported as failed for want of this.
    with suppress(NotStored):
        folders.write(home / SHOWN_FILE, msgspec.json.encode(shown), "the shown fight", private=True)
