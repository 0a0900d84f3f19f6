"""Why a saved fight cannot be opened or changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import DecodeError

from bladework.engine import BadInput
from bladework.journal.validation import plainly


class NoSuchFight(BadInput):
    """No save goes by this id."""


class Stale(BadInput):
    """The action answers a view that is out of date. Nothing was changed."""

    def __init__(
        self, message: str = "the fight has moved on since that view was drawn. Look again, then answer."
    ) -> None:
        super().__init__(message)


class Unreadable(BadInput):
    """The save is damaged, or from a newer release. It is left as it is."""


class Unavailable(Unreadable):
    """Nothing is known to be wrong with the save, but it is locked or the disk will not give it up."""


class NotStored(BadInput):
    """The disk did not take the change, so the fight stands as it did."""


def damaged(why: object) -> Unreadable:
    if isinstance(why, DecodeError):
        why = plainly(why).rstrip(".")
    return Unreadable(f"this save is damaged, and has been left as it is ({str(why)[:200]}).")


@contextmanager
def distrusted() -> Iterator[None]:
    """There is no telling how a game's rules will fail on a situation that they did not make."""
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:
        raise damaged(error if isinstance(error, BadInput | DecodeError) else repr(error)) from error
