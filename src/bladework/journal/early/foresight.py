"""The rolls that people can make at once, and those that are likely to follow a roll."""

from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from bladework.engine import Asks, Roll, Throw
from bladework.engine.errors import within
from bladework.engine.questions import Answer, ChoiceQuestion, Question, RollQuestion
from bladework.journal.early import faces
from bladework.journal.early.rehearsal import Enough, Point, Rehearsal
from bladework.journal.early.rolls import EarlyRolls
from bladework.journal.records import EarlyRoll
from bladework.journal.runner import Runner

RARE = 0.02
"""What follows only from so unlikely a result, as a fumble's roll does, is not said to follow."""


class Coming(NamedTuple):
    """A roll that a rehearsal has come to."""

    question: RollQuestion
    throw: Throw
    round: int
    point: Point
    with_it: list[RollQuestion]
    """The fighter's other rolls of the same kind, as for a second attack's initiative."""


def coming(table: Rehearsal, question: RollQuestion) -> Coming:
    assert isinstance(table.asking, Throw)
    return Coming(question, table.asking, table.round, table.point(), [])


def open_rolls(runner: Runner, table: Rehearsal) -> list[Coming]:
    """The waiting roll, and the next of each other fighter among those that go with it. Those are the rolls
    of the same kind that come straight after it, with no choice between, so their order cannot matter."""
    first, real = runner.question, runner.table
    if not (isinstance(first, RollQuestion) and isinstance(real.asking, Throw)):
        return []
    power = real.attending and (real.attending.who, real.attending.name)
    goal, kept = real.asking.goal, runner.kept.copy()
    found: dict[int, Coming] = {}
    handed_over: set[int] = set()

    def source(question: Question) -> Answer:
        if not (isinstance(question, RollQuestion) and isinstance(table.asking, Throw)):
            raise Enough
        who, same_step = question.who, table.steps == runner.steps
        same_power = power and table.attending and (table.attending.who, table.attending.name) == power
        if (question.label, question.against) != (first.label, first.against):
            if same_power:
                return Answer()
            raise Enough
        # The second roll of a contest is told what the first came to.
        if table.round != real.round or (same_step and table.asking.goal != goal):
            raise Enough
        if not (same_step or same_power or first.against is None):
            raise Enough
        if runner.seats[who].rolls == "program" or (who in handed_over and not question.adjusts):
            return Answer()
        if who in found:
            if question.adjusts and question.against is None and found[who].point.steps == table.steps:
                found[who].with_it.append(question)
        elif found and (early := kept.take(table, question)):
            handed_over.discard(who)
            handed_over.update([who] if early == Answer() else [])
            return early
        else:
            found[who] = coming(table, question)
        return Answer()

    def goes_on() -> bool:
        kept.rolls.step_ended(table)
        return bool(power) or first.against is None

    table.play_on(source, goes_on)
    return list(found.values()) or [Coming(first, real.asking, real.round, table.now, [])]


def may_lead_on(roll: Coming) -> bool:
    """Whether to look for what follows: a fighter's first roll of a step against a foe, or one of several."""
    if roll.question.against is None:
        return bool(roll.with_it)
    own = (each for each in roll.point.answers if each.subject[0] == roll.question.who)
    return all(each.answer.option or each.subject[1] == f"{roll.question.label} roll" for each in own)


def what_follows(table: Rehearsal, roll: Coming) -> list[RollQuestion]:
    """The same fighter's next roll, if this one goes well, or else whichever way brings one."""
    if roll.with_it:
        return roll.with_it
    question, lesser = roll.question, []
    tried = _telling_totals(roll.throw.roll) if question.total_means else [None]
    for total in tried:
        if found := _next_roll(table, roll, Answer(total=total)):
            if found.against is not None:
                return [found]
            lesser.append(found)
    return lesser[:1]


def _telling_totals(roll: Roll[Any]) -> list[int]:
    """One for each of the likeliest readings, and for the highest and the lowest that are not rare."""
    chances: dict[Any, float] = defaultdict(float)
    totals: dict[Any, int] = {}
    for total, chance in sorted(roll.totals().items()):
        if chance:
            chances[roll.read(total)] += chance
            totals.setdefault(roll.read(total), total)
    usual = [reading for reading in totals if chances[reading] > RARE]
    likeliest = sorted(usual, key=chances.__getitem__, reverse=True)
    return [totals[each] for each in dict.fromkeys([*likeliest[:2], *usual[-1:], *usual[:1]])]


def _next_roll(table: Rehearsal, roll: Coming, answer: Answer) -> RollQuestion | None:
    first, answers, found = roll.question, [answer], []

    def source(question: Question) -> Answer:
        if answers:
            return answers.pop()
        if isinstance(question, ChoiceQuestion) and question.asks is Asks.ACTION:
            raise Enough
        if isinstance(question, RollQuestion) and question.who == first.who and question.adjusts:
            found.extend([question] if question.label != first.label else [])
            raise Enough
        return table.quietly(question)

    table.play_on(source, table.midway, roll.point)
    return next(iter(found), None)


def check_spare(table: Rehearsal, roll: Coming, early: EarlyRoll, sure: bool) -> None:
    """Refuse dice typed after a roll that do not fit what will follow it. Unless this is `sure` to be how the
    roll comes, their number is left to be seen."""
    rolls, answers = EarlyRolls((), ()), [early.answer]
    rolls.follow(early, roll.question)
    chosen: list[Question] = []

    def source(question: Question) -> Answer:
        if answers:
            return answers.pop()
        if not rolls.spare or (isinstance(question, ChoiceQuestion) and question.asks is Asks.ACTION):
            raise Enough
        if isinstance(question, ChoiceQuestion):
            chosen.append(question)
            return table.quietly(question)
        with suppress(*(() if sure and not (table.guessed or chosen) else (faces.WrongCount,))):
            return rolls.take_spare(question) or Answer()
        raise Enough

    with within(roll.throw.who.name):
        table.play_on(source, table.midway, roll.point)
