"""A fight played with dice that have faces, and told as it goes."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from msgspec import structs

from bladework.engine import log, tactics
from bladework.engine.choices import IDLE, Asks, Choice
from bladework.engine.dice import Dice
from bladework.engine.errors import BadInput, Illegal, within
from bladework.engine.events import Event, Sum, Throw
from bladework.engine.fight import Fight, Moment, Result
from bladework.engine.fighter import AnyFighter
from bladework.engine.log import Entry
from bladework.engine.names import find, spoken
from bladework.engine.powers.pending import Pending
from bladework.engine.questions import Answer, ChoiceQuestion, Question, RollQuestion, choice_question
from bladework.engine.rolls import Roll, T, after_soak
from bladework.engine.table import ItemT, Step, Table

Source = Callable[[Question], Answer]
"""Sees each question first. `Answer()` leaves it to the program; to wait for a person, raise."""


def _program(question: Question) -> Answer:
    return Answer()


class PlayedTable(Table[Any, Any, Any]):
    """The program's dice depend only on the seed, the step's number and the question's place in the step,
    so a step that is run again with the same answers goes the same way."""

    def __init__(self, fight: Fight, seed: int = 0, source: Source = _program) -> None:
        self.seed = seed
        self.source = source
        self.log: list[Entry] = []
        self.events: list[Event] = []
        self.answers: list[tuple[str, Answer]] = []
        """This step's, each under its question's key, with what the program supplied filled in."""
        self.forced: list[tuple[int, Choice[Any], str]] = []
        """This step's choices that had one answer and were not asked, each after so many `answers`."""
        self.asking: Throw | Choice[Any] | None = None
        """What lies behind the latest question."""
        self.stopped_for: int | None = None
        """The fighter who has done something else in this step."""
        self.waited: int | None = None
        """The fighter who, with nothing to do, has chosen only to wait in this step."""
        self.attending: Pending | None = None
        """What this step is for, if it is none of the game's own."""
        super().__init__(fight)
        # How fighters enter is on their cards, and is no part of the story.
        self.log.clear()
        self.events.clear()
        self._start = self.opening
        self._path: list[Any] = []
        self._house_rules = _WatchedRules(fight.rules)

    def moment(self) -> Moment:
        """The question now being asked, for analysis to take up."""
        return Moment(self._start, tuple(self._path))

    def play(self) -> Result:
        result = self.run()
        assert result
        return result

    def step(self, step: Step | None = None) -> None:
        self._start, self._path, self.answers, self.forced = self.state(), [], [], []
        self.stopped_for = self.waited = self.attending = None
        self._house_rules.read.clear()
        self.rules = self._house_rules
        if not self.steps:
            self.note_equipment(self.fighters)
        try:
            super().step(step)
        finally:
            self.rules = self.fight.rules
        for key, value in self._house_rules.read.items():
            self.log.append(Entry("house-rule", f"House rule: {spoken(key)} is {value}."))
        before = self._start.result
        if self.result and not (before and before.winner == self.result.winner):
            self.log.append(log.end_entry(self.result, self.round))

    def _random(self) -> Random:
        return Random(f"{self.seed}/{self.steps}/{len(self.answers)}/{len(self._path)}")

    def _settle(self, outcome: ItemT) -> ItemT:
        self._path.append(outcome)
        return outcome

    # Rolls

    def roll(
        self, who: AnyFighter, label: str, roll: Roll[T], against: AnyFighter | None = None, **sums: Sum
    ) -> T:
        reading: T = self._throw(Throw(who, label, roll, sums, against))
        return self._settle(reading)

    def detail(self, who: AnyFighter, label: str, roll: Roll[T]) -> T:
        reading: T = self._throw(Throw(who, label, roll))
        return reading

    def together(self, throws: Sequence[Throw], merge: Callable[[Sequence[Any]], T]) -> T:
        return self._settle(merge(self._throw_all(throws)))

    def lot(self, items: Sequence[ItemT]) -> ItemT:
        return items[self._settle(self._random().randrange(len(items)))]

    def _throw_all(self, throws: Sequence[Throw]) -> list[Any]:
        """Whoever answers the first of these rolls is told what it came to."""
        readings: list[Any] = []
        for throw in throws:
            first = throws[0]
            if readings and (throw.purpose or throw.against is first.who):
                goal = f"against {first.who}'s {first.label} ({first.roll.words(readings[0])})"
                throw = structs.replace(throw, goal=goal)
            readings.append(self._throw(throw))
        return readings

    def _throw(self, throw: Throw) -> Any:
        answer = self._ask_faces(throw, throw.roll.thrown(), spoken(throw.roll.adjusts))
        if answer.modifiers:
            throw = _modified(throw, answer)
        roll, faces = throw.roll, list(answer.faces or ())
        if answer.total is None:
            while more := roll.more(faces):
                faces += self._ask_faces(throw, more).faces or ()
            total, reading = roll.tally(faces), roll.reading(faces)
        else:
            total, reading = answer.total, roll.read(answer.total)
        self.log.append(log.roll_entry(throw, faces, total, reading))
        return reading

    def _ask_faces(self, throw: Throw, dice: Dice, adjusts: str = "") -> Answer:
        if not dice.sides:
            return Answer(faces=())
        roll = throw.roll
        question = RollQuestion(
            throw.who.index,
            throw.label,
            dice,
            sums=log.workings(throw.sums),
            needs="; ".join(filter(None, (roll.goal(), throw.goal))),
            against=throw.against.index if throw.against else None,
            adjusts=adjusts,
            purpose=throw.purpose or roll.purpose(),
            total_means=roll.total_means() if adjusts else "",
        )
        self.asking = throw
        answer = self.source(question)
        dice = check_roll(answer, question, throw)
        if answer.faces is None and answer.total is None:
            random = self._random()
            answer = structs.replace(answer, faces=tuple(random.randint(1, sides) for sides in dice.sides))
        self.answers.append((question.key, answer))
        return answer

    # Choices

    def _choose(self, choice: Choice[Any]) -> Any:
        options = self._open(choice)
        # A turn with one legal maneuver is still asked: a person may want to do something else.
        if len(options) > 1 or choice.weighed or (choice.topic.asks is Asks.ACTION and options != [IDLE]):
            options = [self._ask_option(choice)]
        else:
            self.forced.append((len(self.answers), choice, str(options[0])))
        self._settle(choice.place(options[0]))
        if choice.topic.asks is not Asks.DETAIL:
            for maneuver in str(options[0]).split("+"):
                self.note_house_rule(choice.who, maneuver)
        return options[0]

    def _ask_option(self, choice: Choice[Any]) -> Any:
        question = choice_question(choice)
        self.asking = choice
        answer = self.source(question)
        if answer.faces is not None or answer.total is not None or answer.modifiers:
            raise BadInput(f"{question.prompt} This takes an option, not dice.")
        if answer.option is None:
            tactic = self.tactics[choice.who.index]
            assert tactic, "an open choice needs an answer from the source"
            key = str(self._random().choice(self._candidates(choice, tactic(self, choice))))
        else:
            key = answer.option
        place = _legal_place(key, question)
        self.answers.append((question.key, structs.replace(answer, option=str(choice.at(place)))))
        if place < 0 and not answer.note and self.can_only_wait(choice):
            self.waited = choice.who.index
        elif answer.option is not None and place < 0:
            text = f"{choice.who} does something else{': ' + answer.note if answer.note else '.'}"
            self.log.append(Entry("note", text, text, (choice.who.index,)))
        return choice.at(place)

    def obvious(self, choice: Choice[Any]) -> Any:
        """The answer to offer a person who has not met this question before."""
        return self._candidates(choice, tactics.obvious(self, choice))[0]

    def can_only_wait(self, choice: Choice[Any]) -> bool:
        """Whether there is nobody to fight yet, in a game that has no maneuver for waiting."""
        return (
            choice.topic.asks is Asks.ACTION and self.awaits_foes(choice.who) and self.obvious(choice) == IDLE
        )

    def awaits_foes(self, fighter: AnyFighter) -> bool:
        return not any(foe.fighting for foe in self.foes(fighter))

    def note_equipment(self, fighters: Sequence[AnyFighter]) -> None:
        """Log whatever these fighters carry whose figures are not the game's."""
        for who in fighters:
            for note in self.fight.entrants[who.index].house_rules:
                self.log.append(Entry("house-rule", f"House rule for {who}'s {note}.", fighters=(who.index,)))

    def note_house_rule(self, who: AnyFighter, maneuver: str) -> None:
        """Log it if the maneuver's figures are not the game's."""
        if maneuver in self.maneuvers and (change := self.maneuvers[maneuver].house_rule):
            text = f"House rule for {who}'s {spoken(maneuver)}: {change}."
            self.log.append(Entry("house-rule", text, fighters=(who.index,)))

    # What follows

    def wound(
        self,
        target: AnyFighter,
        who: AnyFighter,
        label: str,
        roll: Roll[int],
        soak: Throw | None = None,
        nonlethal: float = 0,
        **sums: Sum,
    ) -> None:
        throws = [Throw(who, label, roll, sums, target), *([soak] if soak else [])]
        self.harm(target, after_soak(self._throw_all(throws)), nonlethal)

    def harm(self, target: AnyFighter, amount: int, nonlethal: float = 0, **sums: Sum) -> None:
        super().harm(target, amount, nonlethal)
        amount = max(0, amount)
        self.log.append(log.harm_entry(target, amount, int(amount * nonlethal), self._left(target), sums))

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        before = self.health[target.index]
        super().heal(target, amount)
        # Regeneration would otherwise say each round that it has nothing to do.
        if before < target.full_health:
            regained = self.health[target.index] - before
            self.log.append(log.healing_entry(target, regained, self._left(target), sums))

    def _left(self, fighter: AnyFighter) -> str:
        health = self.health[fighter.index]
        word = self.fight.system.wound_words(fighter.sheet, health, self.nonlethal[fighter.index])
        return f"{health} of {fighter.full_health} left{', ' + word if word else ''}"

    def something_else(self, fighter: AnyFighter) -> None:
        self.stopped_for = fighter.index

    def attend_to(self, pending: Pending) -> None:
        self.attending = pending

    def tell(self, event: Event) -> None:
        self.events.append(event)
        if event.words():
            self.log.append(log.event_entry(event))

    def _announce_round(self) -> None:
        self.log.append(Entry("round", f"Round {self.round}", f"Round {self.round}"))


class _WatchedRules:
    """Stands in for the switches, and notes each changed one that the rules consult."""

    def __init__(self, rules: Any) -> None:
        self._rules, self._written = rules, type(rules)()
        self.read: dict[str, str] = {}

    def __getattr__(self, key: str) -> Any:
        value = getattr(self._rules, key)
        if key in self._rules.__struct_fields__ and value != getattr(self._written, key):
            self.read[key] = ("on" if value else "off") if isinstance(value, bool) else str(value)
        return value


def check_roll(answer: Answer, question: RollQuestion, throw: Throw) -> Dice:
    """Refuse an answer that does not fit. Gives the dice, since a modifier may change how many there are."""
    roll, dice = throw.roll, question.dice
    if answer.modifiers and question.adjusts:
        roll = _modified(throw, answer).roll
        dice = roll.thrown()
    with within(f"{throw.who}'s {throw.label}"):
        _check(answer, structs.replace(question, dice=dice), roll)
    return dice


def _check(answer: Answer, question: RollQuestion, roll: Roll[Any]) -> None:
    if answer.option is not None:
        raise BadInput(f"this is a roll of {question.dice}, not a choice.")
    if not question.adjusts and (answer.total is not None or answer.modifiers):
        raise BadInput("these dice continue a roll, so they take only their faces.")
    if answer.faces is not None:
        if answer.total is not None:
            raise BadInput("give the faces or the total, not both.")
        question.dice.check(answer.faces)
    elif answer.total is not None and not roll.totals().get(answer.total):
        raise BadInput(f"{question.dice} cannot come to {answer.total}. Its total is {roll.total_means()}.")


def _modified(throw: Throw, answer: Answer) -> Throw:
    """The throw with the GM's modifiers in its roll and in its first sum."""
    roll, sums = throw.roll, dict(throw.sums)
    name = next(iter(sums), roll.adjusts)
    parts = dict(sums.get(name) or {spoken(name): getattr(roll, roll.adjusts)})
    for reason, value in answer.modifiers.items():
        parts[reason] = parts.get(reason, 0) + value
    modified = roll.modified(sum(answer.modifiers.values()))
    return structs.replace(throw, roll=modified, sums={**sums, name: parts})


def _legal_place(key: str, question: ChoiceQuestion) -> int:
    keys = [option.key for option in question.options]
    if key not in keys:
        key = find(key, [*keys, IDLE] if question.asks is Asks.ACTION else keys, question.topic)
    if key not in keys:
        return -1
    option = question.options[keys.index(key)]
    if option.reason:
        raise Illegal(f"{option.label}: {option.reason}")
    return keys.index(key)
