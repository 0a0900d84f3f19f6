"""The words of a typed turn, each matched to its question by rehearsing the round."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from bladework.engine import IDLE, Asks, BadInput, Choice, Dice, Kind, find, listed, spoken
from bladework.engine.errors import within
from bladework.engine.powers.using import POWER_TARGET
from bladework.engine.questions import Answer, ChoiceQuestion, Question, RollQuestion, choice_question
from bladework.journal.answers import rolling
from bladework.journal.early import faces, foresight, phrases
from bladework.journal.early.choices import power_aimed
from bladework.journal.early.rehearsal import DECOY, Enough, Rehearsal
from bladework.journal.records import Aim, EarlyRoll
from bladework.journal.runner import Runner

FILLERS = frozenset({"on", "at", "to", "against", "with", "and", "dice", "die"})
TRIES = 8
"""A rehearsal's own dice may spoil a turn, as when they disarm the fighter, or miss where it would resist."""


def read(runner: Runner, who: int, words: Sequence[str]) -> tuple[list[Aim], EarlyRoll | None]:
    """The choices that these words make, and their dice."""
    table, faults = Rehearsal(runner), []
    for attempt in range(TRIES):
        turn = _Turn(runner, table, who, words)
        try:
            return turn.rehearse(DECOY - attempt)
        except BadInput as fault:
            faults.append(fault)
            if turn.sure:
                break
    raise faults[0]


def without_amounts(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Set apart the numbers that are marked as choices, as in `with 3` or `3 dice`."""
    rest, amounts = list[str](), list[str]()
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        marked = word.isdecimal() and (before.lower() == "with" or after.lower() in ("dice", "die"))
        (amounts if marked else rest).append(word)
    return rest, amounts


class _Turn:
    def __init__(self, runner: Runner, table: Rehearsal, who: int, words: Sequence[str]) -> None:
        self.runner, self.table, self.who = runner, table, table.fighters[who]
        self.words, self.amounts = without_amounts(words)
        self.names = [each.name for each in table.fighters if not runner.seats[each.index].removed]
        self.kept = runner.kept.copy()
        self.aims: list[Aim] = []
        self.sure = True
        """Nothing has been made up on the way."""
        self._roll: tuple[foresight.Coming, faces.Words, bool] | None = None
        self._last_round = runner.table.round + 1
        self._step = runner.steps if runner.question and runner.question.who == who else None
        """That in which the fighter last answered."""
        self._defending = False
        """Its last choice met an attack, so the dice after it are for that attack alone."""

    def rehearse(self, decoy: int) -> tuple[list[Aim], EarlyRoll | None]:
        table = self.table
        try:
            table.play_on(self._answer, self._goes_on, decoy=decoy, on_forced=self._forced)
        finally:
            self.sure = not table.guessed
        if self._left():
            raise self._unplaced()
        # Whether a number is asked for may hang on what others have yet to declare.
        round = self.aims[-1].round if self.aims else self.runner.table.round
        self.aims += [Aim(self.who.index, round, "", each) for each in self.amounts]
        return self.aims, self._early_roll()

    def _left(self) -> list[str]:
        return [word for word in self.words if word.lower() not in FILLERS]

    def _goes_on(self) -> bool:
        self._settled_target(None)
        if self._defending and not self.table.midway():
            if faces.is_face(next(iter(self._left()), "")):
                return False
            self._defending = False
        return bool(self._left()) and self.table.round <= self._last_round

    def _answer(self, question: Question) -> Answer:
        if isinstance(question, RollQuestion):
            own = question.who == self.who.index and self._is_own(question)
            self._settled_target(question.against if own else None)
        if self.table.round > self._last_round or not (self._left() or self.amounts):
            raise Enough
        if question.who != self.who.index:
            return self.table.quietly(question)
        if isinstance(question, RollQuestion):
            self._take_dice(question)
            return Answer()
        if option := self._option(question):
            aim = Aim(question.who, self.table.round, question.topic, option, power_aimed(self.table))
            self.aims.append(structs.replace(aim, is_turn=question.asks is Asks.ACTION))
            if question.asks is not Asks.DETAIL:
                self._defending = question.asks is Asks.DEFENSE
            return Answer(option)
        if early := self.kept.take(self.table, question):
            return early
        if question.asks is Asks.ACTION and not (self.aims or self._roll):
            self._refuse_turn(question)
        assert isinstance(self.table.asking, Choice)
        return Answer(str(self.table.obvious(self.table.asking)))

    def _forced(self, choice: Choice[Any]) -> None:
        """A word for a choice that has only one answer is still checked, and kept in case it gains others."""
        if choice.who is self.who and self._left():
            question = choice_question(choice)
            if option := self._option(question, forced=True):
                power = choice.about if choice.topic is POWER_TARGET else ""
                self.aims.append(Aim(question.who, self.table.round, question.topic, option, power))

    def _settled_target(self, struck: int | None) -> None:
        """A game need not ask for a target that is not in doubt, so the next word may name that one."""
        table, turns = self.table, [each for each in self.aims if each.is_turn]
        if not (turns and (found := phrases.match(self._left(), self.names))):
            return
        foes, power = table.standing_foes(self.who), table.attending
        settled = {struck, *(each.index for each in foes if not foes[1:])}
        settled |= set(power.targets) if power and power.who == self.who.index else set()
        if named := [name for name in found.names if table.fight.index(name) in settled]:
            phrases.check_number(self._left(), found)
            self.words = self._left()[found.length :]
            used = turns[-1].option if turns[-1].option in table.fight.powers else ""
            self.aims += (
                [Aim(self.who.index, table.round, "target", named[0], used)] if not found.names[1:] else []
            )

    # Choices

    def _option(self, question: ChoiceQuestion, forced: bool = False) -> str | None:
        reasons = {each.key: each.reason for each in question.options}
        if question.asks is Asks.ACTION:
            reasons[IDLE] = None
        option = self._number(question, forced) or self._named(question, list(reasons))
        option = option or self._implied(question)
        if option is None:
            return None
        if reason := reasons.get(option, "not among the answers"):
            raise BadInput(f"{question.label(option)}: {reason}")
        self._step, self._last_round = self.table.steps, self.table.round
        return option

    def _number(self, question: ChoiceQuestion, forced: bool) -> str | None:
        """A bare number is a choice only straight after the last word. Later, it is a die."""
        keys = [each.key for each in question.options if each.key.isdecimal()]
        if not keys:
            return None
        if self.amounts and (self.aims or self._step == self.table.steps):
            return self.amounts.pop(0)
        first = next(iter(self._left()), "")
        if not first.isdecimal() or self._step != self.table.steps or (forced and first not in keys):
            return None
        if first not in keys:
            raise BadInput(
                f"{first} is not an answer to: {question.prompt} Choose from {listed(keys, 'or')}."
            )
        self.words.remove(first)
        return first

    def _named(self, question: ChoiceQuestion, keys: list[str]) -> str | None:
        """The first of the words that name one of the options. Only the very next may be cut short."""
        fighters = any(each.fighter is not None for each in question.options)
        keys, first = [key for key in keys if not key.lstrip("-").isdecimal()], True
        for at, word in enumerate(self.words):
            fighter, filler = phrases.match(self.words[at:], self.names), word.lower() in FILLERS
            found = fighter if fighters else phrases.match(self.words[at:], keys)
            if (
                found
                and not found.exact
                and (filler or not (fighters or first) or (not fighters and fighter and fighter.exact))
            ):
                found = None
            if found and not fighters and fighter and fighter.length > found.length:
                found = None
            first &= filler
            if found and (offered := [name for name in found.names if name in keys]):
                phrases.check_number(self.words[at:], found)
                del self.words[at : at + found.length]
                return self._one_of(question, offered, word)
        return None

    def _one_of(self, question: ChoiceQuestion, offered: list[str], word: str) -> str | None:
        """None, for the person to be asked, where several fighters fit."""
        barred = {each.key for each in question.options if each.reason}
        legal = [each for each in offered if each not in barred] or offered[:1]
        if len(legal) == 1:
            return legal[0]
        if legal[0] not in self.names:
            raise BadInput(f"{word!r} could be {listed(map(spoken, legal), 'or')}.")
        self._step = self.table.steps
        return None

    def _implied(self, question: ChoiceQuestion) -> str | None:
        """A foe's name with no maneuver means the basic attack, and a square means a move."""
        table, turns = self.table, [each.option for each in self.aims if each.is_turn]
        extras = (each in table.maneuvers and table.maneuvers[each].kind is Kind.EXTRA for each in turns)
        if question.asks is not Asks.ACTION or not all(extras) or not (left := self._left()):
            return None
        if phrases.match(left, self.names):
            return self._usual_attack(question)
        return table.grid.rules.move if table.mapped and _is_square(left[0]) else None

    def _usual_attack(self, question: ChoiceQuestion) -> str:
        """One who cannot make the basic attack, such as an archer, makes the one that it would be offered."""
        basic = self.table.fight.system.basic_attack
        if any(each.key == basic and not each.reason for each in question.options):
            return basic
        offered = self.table.maneuvers.get(self.kept.choices.default(self.table, question))
        return offered.name if offered and offered.kind is Kind.ACTION else basic

    def _refuse_turn(self, question: ChoiceQuestion) -> None:
        word = next(iter(self._left()), "0")
        if faces.is_face(word):
            raise BadInput(f"{self.who} has a maneuver to choose before any dice. Put it first on the line.")
        if any(
            name == word.lower() and each.kind is Kind.DEFENSE for name, each in self.table.maneuvers.items()
        ):
            raise BadInput(f"{self.who} has no attack to {word} now. For every attack, type `always {word}`.")
        find(word, [each.key for each in question.options if not each.reason], question.topic)

    def _unplaced(self) -> BadInput:
        left = self._left()
        if faces.is_face(left[0]):
            return BadInput(f"{self.who} has no roll coming for {faces.shown(tuple(left))[:40]!r}.")
        if found := phrases.match(left, self.names):
            return BadInput(
                f"{' '.join(left[: found.length])!r} is nobody whom {self.who} can pick for that."
            )
        if self.table.mapped and _is_square(left[0]):
            moved = any(each.option == self.table.grid.rules.move for each in self.aims)
            why = f"{self.who} cannot get there in this move" if moved else "an attack takes its own walk"
            return BadInput(f"{left[0].upper()}: {why}.")
        try:
            find(left[0], self.names, "word")
        except BadInput as unknown:
            if "Did you mean" in str(unknown):
                return unknown
        return BadInput(f"{left[0][:40]!r} answers nothing that {self.who} will be asked in this turn.")

    # Dice

    def _take_dice(self, question: RollQuestion) -> None:
        """A turn's dice are not for the initiative or the defences that come before it."""
        table, left = self.table, self._left()
        if self._roll or not (left and faces.is_face(left[0])):
            return
        # Dice with no choice before them may also be for a roll that everyone makes, as for initiative.
        shared = not self.aims and all(f"/{question.label}/" in key for key, _ in table.answers)
        if self._step == table.steps or self._defending or self._is_own(question) or shared:
            count = next(
                (at for at, word in enumerate(left) if word != faces.BREAK and not word.isdecimal()),
                len(left),
            )
            self.words = left[count:]
            sure = not table.guessed and self._step == table.steps
            self._roll = foresight.coming(table, question), faces.words_of(" ".join(left[:count])), sure

    def _is_own(self, question: RollQuestion) -> bool:
        """Whether it is for the fighter's own attack or power. A blast may call for its user's save too."""
        power = self.table.attending
        if power and (power.who != question.who or question.against is None):
            return power.who == question.who and question.label.startswith(spoken(power.name))
        opens = all(answer.option is not None for _, answer in self.table.answers)
        return question.against is not None and (opens or bool(power))

    def _early_roll(self) -> EarlyRoll | None:
        if not self._roll:
            return None
        found, words, sure = self._roll
        if self.runner.seats[self.who.index].rolls == "program":
            raise BadInput(f"the program rolls for {self.who}, so {faces.shown(words)!r} cannot be used.")
        dice = found.question.dice
        if self.amounts and int(self.amounts[-1]):
            dice = Dice(dice.sides[: int(self.amounts[-1])], dice.bonus)
        with within(f"{self.who}'s {found.question.label}"):
            rolled, spare = faces.split(words, dice)
        of_turn = bool(self.aims) or found.question.against is not None
        padded = Answer(faces=rolled + rolled[-1:] * (len(found.question.dice.sides) - len(rolled)))
        early = rolling.with_spare(self.table, found, padded, spare, sure)
        return structs.replace(early, sides=dice.sides, answer=Answer(faces=rolled), of_turn=of_turn)


def _is_square(word: str) -> bool:
    return word[0].isalpha() and word[-1].isdecimal()
