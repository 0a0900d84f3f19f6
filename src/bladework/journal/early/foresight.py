"""The rolls that people can make at once, and those that are likely to follow a roll."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from bladework.engine import Asks, Dice, Roll, Throw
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


class Following(NamedTuple):
    """A roll that is likely to come after another."""

    label: str
    dice: Dice
    against: int | None
    grows: bool = False
    """These are its fewest dice, and a better roll before it adds more."""


def _following(question: RollQuestion, grows: bool = False) -> Following:
    return Following(question.label, question.dice, question.against, grows)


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


def what_follows(table: Rehearsal, roll: Coming, past_others: bool = True) -> list[Following]:
    """The same fighter's next roll, if this one goes well, or else whichever way brings one. What lies
    `past_others` hangs on their figures, and on dice that are made up for them."""
    if roll.with_it:
        return list(map(_following, roll.with_it))

    @cache
    def after(total: int | None) -> RollQuestion | None:
        return _next_roll(table, roll, Answer(total=total), past_others)

    chances = _usual_totals(roll.throw.roll) if roll.question.total_means else {}
    rising, likeliest, lesser = sorted(chances), sorted(chances, key=chances.__getitem__, reverse=True), []
    telling: list[int | None] = [*likeliest[:2], *rising[-1:], *rising[:1]]
    for total in telling or [None]:
        if found := after(total):
            if found.against is not None:
                return [_at_its_least(found, map(after, rising), after(rising[-1]) if rising else None)]
            lesser.append(_following(found))
    return lesser[:1]


def _at_its_least(
    found: RollQuestion, rising: Iterable[RollQuestion | None], highest: RollQuestion | None
) -> Following:
    """As with a pool of damage that gains a die for each success."""
    if not (highest and highest.label == found.label and len(highest.dice.sides) > len(found.dice.sides)):
        return _following(found)
    return _following(next(each for each in rising if each and each.label == found.label), grows=True)


def _usual_totals(roll: Roll[Any]) -> dict[int, float]:
    """One total for each reading that is not rare, with the chance of that reading."""
    chances: dict[Any, float] = defaultdict(float)
    totals: dict[Any, int] = {}
    for total, chance in sorted(roll.totals().items()):
        if chance:
            chances[roll.read(total)] += chance
            totals.setdefault(roll.read(total), total)
    return {total: chances[reading] for reading, total in totals.items() if chances[reading] > RARE}


def _next_roll(table: Rehearsal, roll: Coming, answer: Answer, past_others: bool) -> RollQuestion | None:
    first, answers, found = roll.question, [answer], []

    def source(question: Question) -> Answer:
        if answers:
            return answers.pop()
        if isinstance(question, ChoiceQuestion) and question.asks is Asks.ACTION:
            raise Enough
        if isinstance(question, RollQuestion) and question.who != first.who and not past_others:
            raise Enough
        if isinstance(question, RollQuestion) and question.who == first.who and question.adjusts:
            found.extend([question] if question.label != first.label else [])
            raise Enough
        return table.quietly(question)

    table.play_on(source, table.midway, roll.point)
    return next(iter(found), None)


def check_spare(
    table: Rehearsal, roll: Coming, early: EarlyRoll, then: Sequence[Following], sure: bool
) -> None:
    """Refuse dice typed after a roll that do not fit what will follow it. Their number is left to be seen
    unless this is `sure` to be how the roll comes, and it comes as `then` has said."""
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
        unforeseen = any(e.label == question.label and e.dice.sides != question.dice.sides for e in then[:1])
        with suppress(*(() if sure and not (table.guessed or chosen or unforeseen) else (faces.WrongCount,))):
            return rolls.take_spare(question) or Answer()
        raise Enough

    with within(roll.throw.who.name):
        table.play_on(source, table.midway, roll.point)
