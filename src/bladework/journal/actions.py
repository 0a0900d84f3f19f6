"""Everything that a person can do to a live fight. The pages, the API and the terminal all send these."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from bladework.engine import limits
from bladework.engine.powers.definitions import Change
from bladework.journal.records import Hand, Manner

Who = Annotated[int | str, Meta(description="A fighter's id or name")]
Figure = Annotated[int, Meta(ge=-limits.FIGURE, le=limits.FIGURE)]
Points = Annotated[int, Meta(ge=-limits.HEALTH, le=limits.HEALTH)]
Rounds = Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=500)]
Modifiers = Annotated[dict[Name, Annotated[int, Meta(ge=-100, le=100)]], Meta(max_length=10)]


class _Action(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Choose(_Action, frozen=True, tag="choose"):
    """Answer a choice. With no option, the fighter's tactics answer it."""

    option: Text | None = None
    note: Text = ""
    """What the fighter does, when the option is `something-else`."""
    public: bool = False
    """Whether the players may read the note."""
    target: Who | None = None
    """Whom the maneuver is for, so that this is not asked. With no option, it means the usual attack."""
    square: Name | None = None
    """The same for where the fighter moves on a map. It needs no option."""
    fighter: Who | None = None
    """Whose question this answers. It is refused if that fighter has none."""
    always: bool = False
    """Make the answer a standing order."""


class Roll(_Action, frozen=True, tag="roll"):
    """Answer a roll with its faces, as numbers or as typed, or its total. With neither, the program rolls.
    The faces of the rolls that follow, such as damage, may come after them."""

    faces: Text | Annotated[tuple[Figure, ...], Meta(max_length=limits.DICE)] | None = None
    total: Figure | None = None
    modifiers: Modifiers = {}
    fighter: Who | None = None
    """Whose open question this answers, if not the first."""


class Line(_Action, frozen=True, tag="line"):
    """A whole turn as a person types it, such as `marda disarm orc 2 38 73`, or an order in words."""

    text: Text


class Repeat(_Action, frozen=True, tag="repeat"):
    """Have a `side`, or one `fighter`, choose as it did last round. With neither, the side being asked."""

    side: Name | None = None
    fighter: Who | None = None
    leave_out: Annotated[tuple[Who, ...], Meta(max_length=limits.FIGHTERS)] = ()
    """Those of the side who are still to be asked, such as players on their own phones."""


class SetOrder(_Action, frozen=True, tag="order"):
    """Give a standing order to take an option always, or `never`, or lift it. With no option, lift all."""

    fighter: Who
    option: Name | None = None
    topic: Text | None = None
    """The question that it is for. Without this, it is for any that offers the option."""
    never: bool = False
    number: Annotated[int, Meta(ge=0, le=100)] | None = None
    """The answer to the question that follows the option, such as how many dice."""
    on: bool = True


Answer = Choose | Roll | Line | Repeat | SetOrder


class Answers(_Action, frozen=True, tag="answers"):
    """Several answers, taken in this order as one act. If one is refused, none is taken."""

    answers: Annotated[tuple[Answer, ...], Meta(min_length=1, max_length=limits.FIGHTERS)]


class Proceed(_Action, frozen=True, tag="proceed"):
    """Play on from a pause. With no person in the fight, pause again after so many rounds."""

    rounds: Rounds = 1


class Undo(_Action, frozen=True, tag="undo"):
    """Take back the last answer or edit, and all that followed from it."""


class Redo(_Action, frozen=True, tag="redo"):
    """Put back what was last undone."""


class SetHealth(_Action, frozen=True, tag="health"):
    """Set the health of a `fighter`, or of several `fighters`, `to` a figure, or `change` it by a figure or
    by one roll of some dice, such as `-4d6` or `+2d4+2`."""

    fighter: Who | None = None
    to: Points | None = None
    change: Points | Name | None = None
    nonlethal: bool = False
    fighters: Annotated[tuple[Who, ...], Meta(min_length=1, max_length=limits.FIGHTERS)] | None = None
    """A side, or the name that some copies share, stands for those of them who are there and not dead."""
    faces: Text | Annotated[tuple[Figure, ...], Meta(max_length=limits.DICE)] | None = None
    total: Points | None = None
    """Either of these gives the GM's own roll of the dice."""
    harm_type: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] = ""
    """Such as `fire`, so that resistances count."""


class EditFighter(Struct, frozen=True, tag="edit"):
    """Change a fighter's `name`, `side`, `full_health`, or any other key of its sheet. Write each beside
    `fighter`, as in an encounter file. A table changes only the parts that it names; null removes a key."""

    fighter: Who
    sheet: dict[str, Any] | None = None
    """A whole new sheet, in place of the old."""
    changes: dict[str, Any] = {}
    """The keys may be given here instead."""


class SetCondition(_Action, frozen=True, tag="condition"):
    """Set a condition, for its usual length unless `rounds` is given, or clear it. A name that the fight
    and the bestiary do not know makes a condition up, and the keys from `text` on say what it does."""

    fighter: Who
    name: Name
    on: bool = True
    rounds: Annotated[int, Meta(ge=1, le=100)] | None = None
    new: bool = False
    """It is meant as a new one, though its name is like that of another."""
    text: Text = ""
    changes: dict[Change, Figure] = {}
    harm: Name | Figure | None = None
    harm_type: Text = ""
    heal: Name | Figure | None = None
    loses_turn: bool = False
    lasting: bool = False


class SetCircumstance(_Action, frozen=True, tag="circumstance"):
    fighter: Who
    name: Name
    on: bool = True


class Move(_Action, frozen=True, tag="move"):
    """Put a fighter at a `position` in feet or, on a map, on a `square`, with a `facing`, or both."""

    fighter: Who
    position: Figure | None = None
    square: Name | None = None
    facing: Name | None = None


class SetTerrain(_Action, frozen=True, tag="terrain"):
    """Give squares of the map another mark, such as `#` or `wall`. `C4:E6` is a block of them."""

    squares: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=limits.MAP**2)]
    mark: Name


class Add(_Action, frozen=True, tag="add"):
    """Bring in a fighter written as in an encounter file, or a fresh copy of one who is here."""

    fighter: dict[str, Any] | None = None
    copy: Who | None = None
    hidden: bool = False
    square: Name | None = None
    """On a map. Without this or the fighter's `at`, it stands by its model or its side."""
    rules: dict[str, Any] = {}
    """Powers, conditions, equipment and maneuvers that the `fighter` brings. The fight keeps its own."""


class Remove(_Action, frozen=True, tag="remove"):
    fighter: Who


class Hide(_Action, frozen=True, tag="hide"):
    fighter: Who
    hidden: bool = True


class Control(_Action, frozen=True, tag="control"):
    """Say who decides and who rolls for some fighters. What is left out stays as it is."""

    fighters: Annotated[tuple[Who, ...], Meta(min_length=1, max_length=limits.FIGHTERS)]
    decides: Hand | None = None
    rolls: Hand | None = None
    pause: bool = False
    """If this hands the waiting question to the program, pause in place of playing on."""


class SetParty(_Action, frozen=True, tag="party"):
    """Name the side whose figures the players may see."""

    side: Name


class SetTactics(_Action, frozen=True, tag="tactics"):
    """Say how the program plays a side. A ruthless side plays sensibly until its plan is found."""

    side: Name
    plays: Manner
    wait: bool = False
    """Answer only when the plan has been found, which takes some seconds."""


class Note(_Action, frozen=True, tag="note"):
    """Write a line in the log."""

    text: Text
    public: bool = False


FighterEdit = SetCondition | SetCircumstance | Move | Remove
Edit = (
    FighterEdit | SetHealth | EditFighter | Add | SetTerrain | Hide | Control | SetParty | SetTactics | Note
)
Action = Answer | Answers | Proceed | Undo | Redo | Edit


def gathered(action: Any) -> Any:
    """An action as plain data, ready to be converted: each game has keys of its own, so those of an `edit`
    are moved into its `changes`."""
    if not (isinstance(action, dict) and action.get("type") == "edit"):
        return action
    own = {key: action[key] for key in ("type", *EditFighter.__struct_fields__) if key in action}
    if isinstance(changes := own.get("changes", {}), dict):
        own["changes"] = changes | {key: value for key, value in action.items() if key not in own}
    return own


class Seating(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """How a fight starts. The program runs every fighter who is not in the party."""

    party: Name | None = None
    """Unless given, the encounter's `party`, or else its first side."""
    decides: Hand = "person"
    rolls: Hand = "person"
    monsters: Manner | None = None
    """How the program plays every other side. Unless given, each fighter has the encounter's tactics."""
    hidden: Annotated[tuple[Who, ...], Meta(max_length=limits.FIGHTERS)] = ()
    paused: bool = False
    """Wait before the first step, so that the GM can make edits."""
    tentative: bool = False
    """Leave the fight out of the list of saves until something is done in it."""
    seed: Annotated[int, Meta(ge=0, lt=2**53)] | None = None
    carry_from: Name | None = None
    """A saved fight whose party comes to this one with its wounds."""
    rest: bool = False
    """That party rests first: the living get all their health back, and all uses but the consumable ones."""
