"""What a save holds. Every field added to these needs a default, and a new format once this is released."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from bladework.encounter.images import Image
from bladework.engine.fight import Entrant, Maneuver, State
from bladework.engine.grid.board import BattleMap
from bladework.engine.log import Entry
from bladework.engine.powers.definitions import HouseCondition, Power
from bladework.engine.questions import Answer

FORMAT = 5

Count = Annotated[int, Meta(ge=0, le=10**12)]
Hand = Literal["person", "program"]
Manner = Literal["plainly", "sensibly", "ruthlessly"]


class FightSetup(Struct, frozen=True):
    """A fight with its sheets, switches and figures as plain data, which only its game can read."""

    system: str
    system_version: int
    entrants: tuple[Entrant, ...]
    rules: Any
    maneuvers: tuple[Maneuver, ...]
    round_limit: int
    encounter: dict[str, Any] = {}
    """As it was written, with the fighters added since. Newcomers are equipped from its house rules."""
    powers: dict[str, Power] = {}
    conditions: dict[str, HouseCondition] = {}
    map: BattleMap | None = None


class Handling(Struct, frozen=True, omit_defaults=True):
    """How one fighter is run."""

    decides: Hand = "program"
    rolls: Hand = "program"
    hidden: bool = False
    removed: bool = False


class Playing(Struct, frozen=True, omit_defaults=True):
    """How the GM has told the program to play a side. The tactics themselves are in the setup."""

    manner: Manner
    asked: Count | None = None
    """While a plan is still to be found: the step at which it was asked for."""
    plan: tuple[str, ...] = ()
    """Its sentences."""


class Given(Struct, frozen=True, omit_defaults=True):
    """An answer, with the faces or the option that the program supplied filled in."""

    question: str
    answer: Answer
    against: int | None = None
    by: Literal["person", "program", "rules"] = "program"
    """`rules` marks the only answer that there was."""

    @property
    def subject(self) -> tuple[int, str]:
        """Who was asked, and for what: `attack roll`, `target choice`."""
        kind, who, what, *_ = self.question.split("/")
        return int(who), f"{what} {kind}"


class LastAnswers(Struct, frozen=True, omit_defaults=True):
    """A person's answers to one question: in the latest round that asked it, and in the one before."""

    round: int
    latest: tuple[str, ...]
    earlier: tuple[str, ...] = ()


class StatusEdit(Struct, frozen=True, omit_defaults=True):
    """A condition, circumstance position, square or facing that the GM sets on a fighter."""

    who: int
    what: Literal["condition", "circumstance", "position", "square", "facing"]
    name: str = ""
    on: bool = True
    rounds: int | None = None
    feet: int = 0
    square: int = 0
    facing: int | None = None

    @property
    def subject(self) -> tuple[int, str, str]:
        return self.who, self.what, self.name


class Aim(Struct, frozen=True, omit_defaults=True):
    """A choice that a person has made early, kept until the game asks for it."""

    who: int
    round: int
    topic: str
    """Empty for a number that goes to whichever question of the turn asks for one."""
    option: str
    power: str = ""
    is_turn: bool = False
    """It is a maneuver. The rest of the turn stands or falls with it."""


class EarlyRoll(Struct, frozen=True, omit_defaults=True):
    """A roll that a person has made early, kept until the game asks for it."""

    who: int
    round: int
    label: str
    sides: tuple[int, ...]
    answer: Answer
    spare: tuple[str, ...] = ()
    """The words that were typed after it."""
    spare_for: str = ""
    """The label of the roll that is to follow."""
    of_turn: bool = False
    """It came with a typed turn."""


class SpareDice(Struct, frozen=True, omit_defaults=True):
    """Faces typed after a roll that has been made. They last until that attack is over."""

    who: int
    words: tuple[str, ...]
    label: str | None
    """Of the roll that must come first, if they are to be used. None once it has."""
    after: tuple[str, ...]
    """The labels of the rolls that the same line has answered."""


class Repeat(Struct, frozen=True, omit_defaults=True):
    """A fighter who is to do in this round as it did in the last."""

    who: int
    round: int
    answered: tuple[str, ...] = ()
    """The topics that have had an answer since."""
    begun: bool = False
    """Its maneuver is chosen, so the details that follow are for that."""


class Order(Struct, frozen=True, omit_defaults=True):
    """A standing order: an option to take whenever it is legal, or never to be offered."""

    who: int
    topic: str
    """Empty for any question that offers the option."""
    option: str
    never: bool = False
    number: int | None = None
    """For the question that follows, such as how many dice."""


class Deed(Struct, frozen=True):
    """Something that a person has had a fighter do outside the rules."""

    who: int
    note: str


class Position(Struct, frozen=True, omit_defaults=True):
    """A point at which the fight waits for a person, and to which undo can return."""

    state: State
    """As the unfinished step began."""
    seats: tuple[Handling, ...]
    party: str
    setup: Count = 0
    """The number of the act that holds the setup in force."""
    steps: Count = 0
    logged: Count = 0
    """How many entries the finished steps have made."""
    pending: tuple[Given, ...] = ()
    deferred: tuple[StatusEdit, ...] = ()
    """Edits that wait for the unfinished step to end, since it would overturn them."""
    paused: bool = False
    plans: dict[str, LastAnswers] = {}
    notice: str = ""
    deeds: tuple[Deed, ...] = ()
    """Those declared in this round whose place in the order is still to come."""
    deed: Deed | None = None
    """The one that the fight is paused for."""
    aliases: tuple[tuple[int, str], ...] = ()
    """The players' names for the fighters whom they have met, in that order. Empty until one comes into
    their sight or leaves it in mid-fight."""
    handed_over: bool = False
    """The pause is inside the unfinished step, at a question that the program is now to answer."""
    aims: tuple[Aim, ...] = ()
    playing: dict[str, Playing] = {}
    """By side."""
    early_rolls: tuple[EarlyRoll, ...] = ()
    spare_dice: tuple[SpareDice, ...] = ()
    repeats: tuple[Repeat, ...] = ()
    orders: tuple[Order, ...] = ()


class Step(Struct, frozen=True, omit_defaults=True):
    """A finished step, or a GM's edit."""

    answers: tuple[Given, ...] = ()
    entries: tuple[Entry, ...] = ()


class Act(Struct, frozen=True, omit_defaults=True):
    """One thing that a person did, with all that followed. The first act is the start of the fight."""

    what: str
    position: Position
    steps: tuple[Step, ...] = ()


class Told(Struct, frozen=True):
    """An act without its position, which is most of the cost of reading one."""

    what: str
    steps: tuple[Step, ...] = ()


class Chance(Struct, frozen=True):
    """A forecast made after one act."""

    act: Count
    round: Count
    wins: dict[str, Annotated[float, Meta(ge=0, le=1)]]
    margin: Annotated[float, Meta(ge=0, le=1)]
    method: Literal["exact", "sampled"]


class Head(Struct, frozen=True):
    """The one part of a save that changes."""

    title: str
    system: str
    seed: int
    changed: str
    """In ISO 8601, UTC."""
    version: Count = 1
    """Rises with every change, undo included."""
    at: Count = 0
    """The act that the fight stands at. Those after it, up to `last`, can be redone."""
    last: Count = 0
    undos: Count = 0
    round: Count = 0
    outcome: str = ""
    started: str = ""
    health: dict[str, tuple[int, int]] = {}
    """What each side has left, and of how much, for the list of saves."""
    tentative: bool = False
    """The fight was started so that someone could look at it, and nothing has been done in it since."""
    answered: tuple[Count, ...] = ()
    """By fighter: how many changes have answered its question, or taken an answer back. Tickets use it."""


class Archive(Struct, frozen=True):
    """A whole save."""

    head: Head
    setups: dict[int, FightSetup]
    """Each under the number of the act that brought it in."""
    acts: list[Act]
    chances: list[Chance] = []
    image: Image | None = None
    """Under the map."""
