"""Answers for a step that is run again from its start: those already given, then the program's or none."""

from collections.abc import Callable, Sequence

from bladework.engine import IDLE
from bladework.engine.errors import TooMuchWork
from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer, Question, RollQuestion, choice_key
from bladework.journal.records import Given, Hand, Handling

MOST_QUESTIONS = 10_000


class Waiting(Exception):
    """The step has reached a question that a person must answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Replay:
    """A source for one run of one step. Earlier answers are found by their question and not by their
    place, so that an edit which adds or removes a question loses none of the others."""

    def __init__(
        self,
        seats: Sequence[Handling],
        earlier: Sequence[Given],
        fresh: Answer | None,
        paused: bool = False,
        early: Callable[[Question], Answer | None] = lambda question: None,
    ) -> None:
        self._early = early
        """Gives the answer that a person has given ahead of the question, if any."""
        self.unused = list(earlier)
        self.fresh = fresh
        """For the first of a person's questions that has no earlier answer."""
        self.replaying: Given | None = None
        """The earlier answer that the table was last given, if the last was one."""
        self._seats = seats
        self._paused = paused
        """The program too gives no new answer."""
        self._asked: list[tuple[int | None, Hand]] = []
        self._handed_over = False

    def __call__(self, question: Question) -> Answer:
        if len(self._asked) >= MOST_QUESTIONS:
            raise TooMuchWork(f"one step passes the limit of {MOST_QUESTIONS:,} rolls and choices.")
        answer, by = self._answer(question)
        self._asked.append((question.against, by))
        return answer

    def _answer(self, question: Question) -> tuple[Answer, Hand]:
        key = question.key
        fitting = (each for each in self.unused if each.question == key and each.against == question.against)
        self.replaying = given = next(fitting, None)
        if given:
            self.unused.remove(given)
        # The only answer that there was stands only if something was built on it.
        if given and (given.by != "rules" or self.unused):
            # Only a person's "something else" is written in the log.
            idled = given.by != "person" and given.answer.option == IDLE
            return Answer() if idled else given.answer, "person" if given.by == "person" else "program"
        self.replaying = None
        if not (self._paused or self._is_for_person(question)):
            return Answer(), "program"
        answer, self.fresh = self.fresh or (None if self._paused else self._early(question)), None
        if answer is None:
            raise Waiting(question)
        self._handed_over = (answer.option, answer.faces, answer.total) == (None, None, None)
        return answer, "program" if self._handed_over else "person"

    def _is_for_person(self, question: Question) -> bool:
        seat = self._seats[question.who]
        if not isinstance(question, RollQuestion):
            return seat.decides == "person"
        # The program finishes an open-ended roll that it was handed.
        self._handed_over &= not question.adjusts
        return seat.rolls == "person" and not self._handed_over

    def given(self, table: PlayedTable) -> tuple[Given, ...]:
        """The table's answers in this run, as a save keeps them. Those that it had no need to ask for are
        among them, since an edit may give such a question other answers."""
        given = [Given(*answer, *asked) for answer, asked in zip(table.answers, self._asked, strict=True)]
        for at, choice, option in reversed(table.forced):
            key, against = choice_key(choice.who.index, choice.topic.key), choice.against
            given.insert(at, Given(key, Answer(option), against.index if against else None, "rules"))
        return tuple(given)

    def left_over(self, table: PlayedTable) -> list[Given]:
        """The earlier answers that this run had no use for, and did not arrive at by itself."""
        forced = {(choice_key(each.who.index, each.topic.key), option) for _, each, option in table.forced}
        return [each for each in self.unused if (each.question, each.answer.option) not in forced]

    def still_to_come(self, question: Question) -> list[Given]:
        """The unused answers that belong with the waiting roll, as the rest of an initiative does."""
        if not isinstance(question, RollQuestion):
            return []
        asked = ((each, *each.subject) for each in self.unused)
        return [each for each, who, what in asked if who != question.who and what == f"{question.label} roll"]
