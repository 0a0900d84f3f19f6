"""What can go wrong through no fault of the program."""

from collections.abc import Iterator
from contextlib import contextmanager

Path = tuple[str | int, ...]
"""The keys, and the indexes of lists, that lead to one part of a value as it was written."""


class BadInput(ValueError):
    """Something a user wrote cannot be used. The message says where, and what would be right."""

    path: Path = ()
    """Where the fault lies in the fighter or the house rules being read, so that a form can mark it."""
    _problem = ""

    @property
    def problem(self) -> str:
        """The message without its place."""
        return self._problem or str(self)


class Illegal(BadInput):
    """A well-formed maneuver that the rules forbid here. The message is the reason."""


class TooMuchWork(BadInput):
    """An answer would pass the budget of work."""


def refuse(reason: str | None) -> None:
    """Raise `Illegal` if there is a reason to."""
    if reason:
        raise Illegal(reason)


@contextmanager
def within(place: str, *path: str | int) -> Iterator[None]:
    """Put the name of a file, a fighter or a field in front of any bad input met inside.

    `path` leads to the same place by keys.
    """
    try:
        yield
    except BadInput as error:
        placed = type(error)(f"{place}: {error}" if place else str(error))
        placed.path, placed._problem = (*path, *error.path), error.problem
        raise placed from None
