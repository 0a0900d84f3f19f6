"""The GM's edits. Each is logged, and is a step of its own."""

from functools import partial

from msgspec import structs

from bladework.engine import BadInput, Fight, find, listed
from bladework.engine.edits import remove
from bladework.engine.fighter import AnyFighter
from bladework.engine.log import Entry
from bladework.engine.names import printable
from bladework.engine.questions import RollQuestion
from bladework.engine.system import AnySystem
from bladework.journal import actions
from bladework.journal.editing import map_edits
from bladework.journal.records import StatusEdit
from bladework.journal.runner import Runner


def index_of(fight: Fight, who: int | str) -> int:
    if isinstance(who, str):
        return fight.index(who)
    if not 0 <= who < len(fight.entrants):
        raise BadInput(f"there is no fighter {who}: their ids run from 0 to {len(fight.entrants) - 1}.")
    return who


def present(runner: Runner, who: int | str) -> AnyFighter:
    fighter: AnyFighter = runner.table.fighters[index_of(runner.fight, who)]
    if runner.seats[fighter.index].removed:
        raise BadInput(f"{fighter} has been removed from this fight. Undo that, or add a copy.")
    return fighter


def apply(runner: Runner, edit: actions.FighterEdit | actions.Hide | actions.Control | actions.Note) -> str:
    """Make the edit, and say what it was."""
    if isinstance(edit, actions.Control):
        return _control(runner, edit)
    if isinstance(edit, actions.Note):
        return _note(runner, edit)
    fighter, system = present(runner, edit.fighter), runner.fight.system
    match edit:
        case actions.SetCondition():
            return runner.edit(_condition(runner.fight, fighter.index, edit))
        case actions.SetCircumstance():
            return runner.edit(_circumstance(runner.fight, fighter.index, edit))
        case actions.Move() if runner.table.mapped or edit.square or edit.facing:
            return runner.edit(map_edits.placing(runner, fighter, edit))
        case actions.Move():
            return runner.edit(_position(system, fighter.index, edit))
        case actions.Remove():
            return _remove(runner, fighter)
        case actions.Hide():
            return _hide(runner, fighter, edit.hidden)


def _entry(text: str, fighter: AnyFighter, public: bool = True) -> Entry:
    return Entry("edit", text, text if public else "", (fighter.index,))


def _condition(fight: Fight, who: int, edit: actions.SetCondition) -> StatusEdit:
    return StatusEdit(who, "condition", find(edit.name, fight.conditions, "condition"), edit.on, edit.rounds)


def _circumstance(fight: Fight, who: int, edit: actions.SetCircumstance) -> StatusEdit:
    name = find(
        edit.name, [*(each.name for each in fight.system.circumstances), *fight.conditions], "circumstance"
    )
    return StatusEdit(who, "condition" if name in fight.conditions else "circumstance", name, edit.on)


def _position(system: AnySystem, who: int, edit: actions.Move) -> StatusEdit:
    if not system.uses_positions:
        raise BadInput(f"{system.title} does not use positions.")
    if edit.position is None:
        raise BadInput("give a `position`, in feet.")
    return StatusEdit(who, "position", feet=edit.position)


def _remove(runner: Runner, fighter: AnyFighter) -> str:
    index, change = fighter.index, partial(remove, runner.table, fighter)
    # The players never hear of one who is removed before it arrives.
    runner.seats[index] = structs.replace(runner.seats[index], removed=True, hidden=index in runner.unseen())
    text = f"The GM removes {fighter} from the fight."
    runner.amend(_entry(text, fighter), change)
    return text


def _hide(runner: Runner, fighter: AnyFighter, hidden: bool) -> str:
    seats = list(runner.seats)
    seats[fighter.index] = structs.replace(seats[fighter.index], hidden=hidden)
    runner.reseat(runner.fight, seats)
    text = f"The GM hides {fighter} from the players." if hidden else f"The GM reveals {fighter}."
    runner.write(_entry(text, fighter))
    return text


def _control(runner: Runner, edit: actions.Control) -> str:
    changes = {job: hand for job, hand in (("decides", edit.decides), ("rolls", edit.rolls)) if hand}
    if not changes:
        raise BadInput("say who `decides`, who `rolls`, or both: 'person' or 'program'.")
    fighters = list(dict.fromkeys(present(runner, who) for who in edit.fighters))
    for fighter in fighters:
        runner.seats[fighter.index] = structs.replace(runner.seats[fighter.index], **changes)
    if edit.pause and (asked := runner.question):
        seat = runner.seats[asked.who]
        if (seat.rolls if isinstance(asked, RollQuestion) else seat.decides) == "program":
            runner.pause_at_question()
    hands = listed(f"{'a' if hand == 'person' else 'the'} {hand} {job}" for job, hand in changes.items())
    text = f"For {listed(fighters) if len(fighters) <= 6 else f'{len(fighters)} fighters'}, {hands}."
    runner.write(Entry("edit", text, fighters=tuple(fighter.index for fighter in fighters)))
    return text


def _note(runner: Runner, edit: actions.Note) -> str:
    if not (text := printable(" ".join(edit.text.split()))):
        raise BadInput("a note needs some text.")
    runner.write(Entry("note", text, text if edit.public else ""))
    return f"Note: {text}"


def set_party(runner: Runner, side: str) -> str:
    runner.party = find(side, runner.fight.sides, "side")
    text = f"The party is now {runner.party}."
    runner.write(Entry("edit", text))
    return text
