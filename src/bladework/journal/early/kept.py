"""All the answers that are kept until the game asks for them."""

from collections.abc import Callable, Sequence

from msgspec import structs

from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer, ChoiceQuestion, Question, RollQuestion
from bladework.journal.early import choices, faces, rolls
from bladework.journal.early.choices import EarlyChoices
from bladework.journal.early.rolls import EarlyRolls
from bladework.journal.records import Aim, EarlyRoll, Handling, Position


class Kept:
    """Each lasts for its round, but for a standing order. Once taken, it is like any other answer."""

    def __init__(self, position: Position) -> None:
        self._from = position
        self.choices = EarlyChoices(position)
        self.rolls = EarlyRolls(position.early_rolls, position.spare_dice)
        self.remarks: list[str] = []
        """For the notice."""

    def copy(self) -> "Kept":
        return Kept(self.put_in(self._from))

    def put_in(self, position: Position) -> Position:
        return structs.replace(
            position,
            plans=self.choices.plans,
            aims=tuple(self.choices.aims),
            repeats=tuple(self.choices.repeats.values()),
            orders=tuple(self.choices.orders),
            early_rolls=tuple(self.rolls.waiting),
            spare_dice=tuple(self.rolls.spare.values()),
        )

    def take(
        self, table: PlayedTable, question: Question, seen: ChoiceQuestion | None = None
    ) -> Answer | None:
        """`seen` is the choice with nobody hidden."""
        if isinstance(question, RollQuestion):
            return self.rolls.take(table, question, self.choices.turn_is_chosen(question.who))
        refused = len(self.choices.refused)
        option = self.choices.take(table, question, seen or question)
        if any(aim.is_turn for aim, _ in self.choices.refused[refused:]):
            self.rolls.drop(lambda roll: roll.who == question.who and roll.of_turn, "It was for that turn.")
        return Answer(option) if option else None

    def add_turn(self, who: int, aims: Sequence[Aim], roll: EarlyRoll | None) -> None:
        """Keep what a line has said, in place of anything that an earlier one said to the same questions."""
        if any(each.is_turn for each in aims):
            self.forget_turn(who)
        anew = {(who, each.round, each.topic) for each in aims}
        others = (each for each in self.choices.aims if (each.who, each.round, each.topic) not in anew)
        self.choices.aims = [*others, *aims]
        if roll:
            self.rolls.drop(lambda each: (each.who, each.round, each.label) == (who, roll.round, roll.label))
            self.rolls.waiting.append(roll)

    def forget_turn(self, who: int) -> None:
        self.choices.forget(who)
        self.rolls.drop(lambda roll: roll.who == who and roll.of_turn)

    def tidy(self, table: PlayedTable, seats: Sequence[Handling], fighting: Callable[[int], bool]) -> None:
        """Drop those that will never be asked for."""

        def lapsed(who: int, round: int) -> bool:
            return round < table.round or seats[who].removed or bool(table.result)

        def chooses(who: int, round: int) -> bool:
            return not lapsed(who, round) and seats[who].decides == "person" and fighting(who)

        kept = self.choices
        kept.aims = [each for each in kept.aims if chooses(each.who, each.round)]
        kept.repeats = {who: each for who, each in kept.repeats.items() if chooses(who, each.round)}
        self.rolls.drop(lambda roll: seats[roll.who].rolls == "program", "The program rolls now.")
        self.rolls.drop(
            lambda roll: lapsed(roll.who, roll.round) or (roll.of_turn and not fighting(roll.who)),
            "That roll was not called for.",
        )

    def notice(self, table: PlayedTable) -> str:
        names = table.fighters
        refused = (
            f"{names[aim.who]}'s {choices.words(aim)} is no longer possible: {reason.rstrip('.')}."
            for aim, reason in self.choices.refused
        )
        dropped = (
            f"Dropped {names[who]}'s {which}. {why[0].upper()}{why[1:]}"
            for who, which, why in self.rolls.dropped
        )
        return " ".join([*self.remarks, *refused, *dropped])

    def of(self, who: int) -> tuple[str, ...]:
        """What is kept for a fighter, in words."""
        spare, repeat = self.rolls.spare.get(who), self.choices.repeats.get(who)
        return (
            *(choices.words(each) for each in self.choices.aims if each.who == who),
            *(["as last round"] if repeat and not repeat.answered else []),
            *([f"{spare.label or 'then'} {faces.shown(spare.words)}"] if spare else []),
            *(rolls.words(each) for each in self.rolls.waiting if each.who == who),
        )
