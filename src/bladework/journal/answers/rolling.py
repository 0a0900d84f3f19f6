"""A person's roll: the waiting one or another that is open, with any dice that follow it."""

from bladework.engine import BadInput, Dice
from bladework.engine.dice import typed_faces
from bladework.engine.names import printable
from bladework.engine.played import check_roll
from bladework.engine.questions import Answer, RollQuestion
from bladework.journal import actions
from bladework.journal.early import faces, foresight, rolls
from bladework.journal.early.foresight import Coming
from bladework.journal.early.rehearsal import Rehearsal
from bladework.journal.records import EarlyRoll
from bladework.journal.runner import Runner


def roll(runner: Runner, who: int, action: actions.Roll) -> str:
    """Answer, and say what was rolled."""
    question, name = runner.question, runner.fight.entrants[who].name
    if not isinstance(question, RollQuestion):
        raise BadInput(f"{name} has no roll to make now.")
    in_turn = who == question.who
    if in_turn and not _has_more(action, question.dice):
        answer, spare = _answer(action, question.dice)
        runner.answer(answer)
    else:
        table = Rehearsal(runner)
        found = next((each for each in foresight.open_rolls(runner, table) if each.question.who == who), None)
        if not found:
            raise BadInput(f"{name} has no roll to make now.")
        question = found.question
        answer, spare = _answer(action, question.dice)
        check_roll(answer, question, found.throw)
        early = with_spare(table, found, answer, spare)
        _remark_on_pair(runner, table, found, action)
        if in_turn:
            runner.kept.rolls.follow(early, question)
            runner.answer(answer)
        else:
            runner.kept.rolls.waiting.append(early)
    what = question.label if "roll" in question.label.split() else f"{question.label} roll"
    return f"{name}'s {what}: {rolls.given(answer)}{f', then {faces.shown(spare)}' if spare else ''}."


def _has_more(action: actions.Roll, dice: Dice) -> bool:
    typed = faces.words_of(action.faces) if isinstance(action.faces, str) else action.faces or ()
    return len(typed) > len(dice.sides)


def _answer(action: actions.Roll, dice: Dice) -> tuple[Answer, faces.Words]:
    given, spare = action.faces, faces.Words()
    if isinstance(given, str):
        words = faces.words_of(given)
        if not _has_more(action, dice) or _is_pair(words, dice):
            given = typed_faces(" ".join(words), dice)
        else:
            given, spare = faces.split(words, dice)
    elif given and not action.modifiers:
        # A modifier may change how many dice there are.
        given, spare = given[: len(dice.sides)], tuple(map(str, given[len(dice.sides) :]))
    modifiers = {printable(name): value for name, value in action.modifiers.items()}
    return Answer(faces=given, total=action.total, modifiers=modifiers), spare


def _is_pair(words: faces.Words, dice: Dice) -> bool:
    return len(words) == 2 and bool(faces.percentile_pair(words, dice))


def _remark_on_pair(runner: Runner, table: Rehearsal, found: Coming, action: actions.Roll) -> None:
    """Tens and units alone are one percentile roll, though they could be this roll and the next."""
    words, dice = faces.words_of(action.faces) if isinstance(action.faces, str) else (), found.question.dice
    if _is_pair(words, dice) and int(words[0]) and (then := foresight.what_follows(table, found)):
        runner.kept.remarks.append(
            f"`{faces.shown(words)}` was read as one roll of {faces.percentile_pair(words, dice)}. If the "
            f"{words[1]} was for {then[0].label}, undo and type `{words[0]} {faces.BREAK} {words[1]}`."
        )


def with_spare(
    table: Rehearsal, found: Coming, answer: Answer, spare: faces.Words, sure: bool = True
) -> EarlyRoll:
    """A roll with the words that were typed after it, which are refused if no roll could take them."""
    question, rolled = found.question, answer.faces or ()
    then = foresight.what_follows(table, found) if spare else []
    if spare and not then and question.adjusts and not found.throw.roll.more(rolled):
        count = len(rolled) + sum(map(faces.is_face, spare))
        raise BadInput(
            f"{found.throw.who}'s {question.label}: {Dice(question.dice.sides)} shows {len(rolled)} face(s), "
            f"not {count}, and no roll follows it."
        )
    label = then[0].label if then else ""
    early = EarlyRoll(question.who, found.round, question.label, question.dice.sides, answer, spare, label)
    if spare:
        foresight.check_spare(table, found, early, then, sure)
    return early
