"""All that a player can send. No edit, undo or modifier is among them, and none names its fighter: the
ticket does."""

from typing import Annotated

from msgspec import Meta, Struct

from bladework.engine import limits
from bladework.journal.actions import Figure, Name, Text


class _OwnAction(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class OwnChoice(_OwnAction, frozen=True, tag="choose"):
    """Answer a choice. A maneuver may name its `target`, or a move its `square`."""

    option: Text | None = None
    target: Name | None = None
    """By the players' name for it."""
    square: Name | None = None
    note: Text = ""
    """What the fighter does, when the option is `something-else`."""
    public: bool = False
    """Whether the other players may read the note."""
    always: bool = False
    """Make the answer a standing order."""


class OwnRoll(_OwnAction, frozen=True, tag="roll"):
    """Answer a roll with its faces, and perhaps those of the next, or its total. With neither, the program
    rolls."""

    faces: Text | Annotated[tuple[Figure, ...], Meta(max_length=limits.DICE)] | None = None
    total: Figure | None = None


class OwnRepeat(_OwnAction, frozen=True, tag="repeat"):
    """Take the turn as it was taken last round."""


class Never(_OwnAction, frozen=True, tag="never"):
    """Give a standing order never to take one of this question's options."""

    option: Name


OwnAction = OwnChoice | OwnRoll | OwnRepeat | Never
