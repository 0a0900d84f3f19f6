"""Dice that people have rolled ahead of the questions for them."""

from collections.abc import Callable, Iterable

from msgspec import structs

from bladework.engine import BadInput, Throw
from bladework.engine.errors import within
from bladework.engine.played import PlayedTable, check_roll
from bladework.engine.questions import Answer, RollQuestion
from bladework.journal.early import faces
from bladework.journal.records import EarlyRoll, SpareDice


class EarlyRolls:
    def __init__(self, waiting: Iterable[EarlyRoll], spare: Iterable[SpareDice]) -> None:
        self.waiting = list(waiting)
        self.spare = {each.who: each for each in spare}
        self.dropped: list[tuple[int, str, str]] = []
        """Whose, which, and why."""

    def take(self, table: PlayedTable, question: RollQuestion, turn_is_chosen: bool) -> Answer | None:
        """The answer to this question. If what was rolled does not fit it, the person is asked after all."""
        try:
            if answer := self.take_spare(question):
                return answer
        except BadInput as error:
            self._drop_spare(question.who, str(error))
        wanted = (question.who, table.round, question.label)
        fitting = [
            each
            for each in self.waiting
            if (each.who, each.round, each.label) == wanted
            and (not each.of_turn or (turn_is_chosen and question.adjusts))
        ]
        if not fitting:
            return None
        if not _fits(fitting[0], question, table):
            self.drop(fitting.__contains__, f"The roll is now {question.dice}.")
            return None
        self.waiting.remove(fitting[0])
        self.follow(fitting[0], question)
        return fitting[0].answer

    def follow(self, roll: EarlyRoll, question: RollQuestion) -> None:
        """This roll is being made, so the dice that were typed after it are the next to be used."""
        if roll.spare:
            self._drop_spare(roll.who)
            self.spare[roll.who] = SpareDice(roll.who, roll.spare, roll.spare_for, (question.label,))

    def take_spare(self, question: RollQuestion) -> Answer | None:
        spare = self.spare.get(question.who)
        if not spare or (not question.adjusts and spare.words[0] == faces.BREAK):
            return None
        words = spare.words
        if question.adjusts:
            if question.against is not None and question.label in spare.after:
                # The damage of an attack that missed is not for the next attack.
                self._drop_spare(question.who)
                return None
            if spare.label not in (None, question.label):
                return None
            words = faces.next_roll(words)
            spare = structs.replace(spare, label=None, after=(*spare.after, question.label))
        with within(question.label):
            rolled, left = faces.split(words, question.dice)
        del self.spare[spare.who]
        self.spare |= {spare.who: structs.replace(spare, words=left)} if left else {}
        return Answer(faces=rolled)

    def step_ended(self, table: PlayedTable) -> None:
        if self.spare and (table.result or not table.midway()):
            for who in list(self.spare):
                self._drop_spare(who)

    def _drop_spare(self, who: int, why: str = "") -> None:
        if spare := self.spare.pop(who, None):
            unasked = f"No {spare.label or 'further'} roll was called for."
            self.dropped.append((who, faces.shown(spare.words), why or unasked))

    def drop(self, unwanted: Callable[[EarlyRoll], bool], why: str = "") -> None:
        """Only with a reason is it told."""
        self.dropped += [(each.who, words(each), why) for each in self.waiting if why and unwanted(each)]
        self.waiting = [each for each in self.waiting if not unwanted(each)]


def _fits(roll: EarlyRoll, question: RollQuestion, table: PlayedTable) -> bool:
    assert isinstance(table.asking, Throw)
    try:
        check_roll(roll.answer, question, table.asking)
    except BadInput:
        return False
    return roll.answer == Answer() or roll.sides == question.dice.sides


def given(answer: Answer) -> str:
    if answer.faces:
        text = " ".join(map(str, answer.faces))
    else:
        text = "left to the program" if answer.total is None else f"a total of {answer.total}"
    return text + "".join(f", {value:+} {name}" for name, value in answer.modifiers.items())


def words(roll: EarlyRoll) -> str:
    return f"{roll.label} {given(roll.answer)}{f', then {faces.shown(roll.spare)}' if roll.spare else ''}"
