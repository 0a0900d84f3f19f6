"""A fighter's open question, for its player: in the players' names, and with no monster's figure in it."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from msgspec import Struct, structs

from bladework.engine import IDLE, Asks, Choice, Kind, Roll
from bladework.engine.grid.places import DESTINATION
from bladework.engine.questions import ChoiceQuestion, Option, Question
from bladework.journal import players, reach, traits, views
from bladework.journal.answers import last_answers
from bladework.journal.early import foresight
from bladework.journal.early.rehearsal import Rehearsal
from bladework.journal.live import Standing
from bladework.journal.reach import Reach
from bladework.journal.runner import Runner
from bladework.journal.seats import tickets
from bladework.journal.seats.belief import believed
from bladework.journal.secrecy import Censor
from bladework.journal.views import ChoiceView, NextRoll

Sign = Callable[[str], str]
"""Makes a ticket of what identifies a question, in such a way that it cannot be read back."""

BARRED = "not possible now"


class SeatOption(Struct, frozen=True):
    key: str
    label: str
    reason: str | None = None
    """Why it is illegal."""
    fighter: int | None = None
    """For a fighter, its place in the players' view's `fighters`."""
    text: str = ""
    """What a maneuver or a power does."""


class SeatChoice(Struct, frozen=True, tag="choice"):
    ticket: str
    fighter: str
    against: str | None
    prompt: str
    topic: str
    asks: Asks
    options: tuple[SeatOption, ...]
    last: str | None
    """The option that the fighter took last time, if it is still legal."""
    repeats: bool
    """Whether `repeat` can answer it."""
    takes_orders: bool
    reach: Reach | None
    """Its fighters go by their places in the players' view."""
    closing: str | None
    """On a map, the option that makes for a foe who is out of reach."""


class SeatRoll(Struct, frozen=True, tag="roll"):
    ticket: str
    fighter: str
    against: str | None
    prompt: str
    label: str
    dice: str
    sides: tuple[int, ...]
    needs: str
    """Only what it takes to read one's own dice."""
    total_means: str
    then: tuple[NextRoll, ...]


class Asked(NamedTuple):
    """A question as its player sees it, with what it takes to answer the real one."""

    who: int
    shown: SeatChoice | SeatRoll
    keys: dict[str, str]
    """The GM's key for each of the player's."""
    roll: Roll[object] | None = None


class Questions(NamedTuple):
    waiting: tuple[int, ...]
    """All of the party who are asked openly, in the players' order."""
    asked: dict[int, Asked]
    """The questions of those who were wanted."""


def questions(standing: Standing, wanted: Collection[int], sign: Sign) -> Questions:
    return _Asker(standing, sign).questions(wanted)


class _Asker:
    def __init__(self, standing: Standing, sign: Sign) -> None:
        self.standing, self.runner, self._sign = standing, standing.runner, sign
        self.aliases = self.runner.in_sight()
        self.censor = Censor(standing.fight, self.aliases)
        present = (index for index in self.aliases if not self.runner.seats[index].removed)
        self.places = {index: place for place, index in enumerate(present)}

    def questions(self, wanted: Collection[int]) -> Questions:
        found = dict(self._open(wanted))
        waiting = tuple(who for who in self.places if who in found)
        return Questions(waiting, {who: asked for who in waiting if (asked := found[who])})

    def _open(self, wanted: Collection[int]) -> Iterator[tuple[int, Asked | None]]:
        runner, first = self.runner, self.runner.question
        if isinstance(first, ChoiceQuestion):
            if players.is_asked_openly(runner, self.aliases, first):
                yield first.who, self._choice(first) if first.who in wanted else None
        elif first:
            table = Rehearsal(runner)
            for roll in foresight.open_rolls(runner, table):
                if players.is_asked_openly(runner, self.aliases, roll.question):
                    who = roll.question.who
                    yield who, self._roll(table, roll) if who in wanted else None

    def _head(self, question: Question, *more: object) -> tuple[str, str, str | None]:
        count, round = tickets.count(self.standing.head, question.who), self.runner.table.round
        ticket = self._sign(repr((count, round, question.key, question.against, *more)))
        against = None if question.against is None else self.aliases[question.against]
        return ticket, self.aliases[question.who], against

    def _roll(self, table: Rehearsal, roll: foresight.Coming) -> Asked:
        question, throw = roll.question, roll.throw
        following = (
            foresight.what_follows(table, roll, past_others=False) if foresight.may_lead_on(roll) else ()
        )
        # Any other roll that follows may come of a monster's unused power.
        own = [each for each in following if each.against is not None or each.label == question.label]
        view = views.roll_view(self.runner, question, own)
        shown = SeatRoll(
            *self._head(question),
            prompt=self.censor.words(view.prompt),
            label=view.label,
            dice=view.dice,
            sides=view.sides,
            needs=throw.roll.public_goal(),
            total_means=view.total_means,
            # A keypad has a place for each die, so it waits until their number is known.
            then=tuple(each for each in view.then if not each.or_more),
        )
        return Asked(question.who, shown, {}, throw.roll)

    def _choice(self, question: ChoiceQuestion) -> Asked:
        runner = believed(self.standing).runner
        view, seeming = views.question(runner), runner.question
        assert isinstance(view, ChoiceView)
        assert isinstance(seeming, ChoiceQuestion)
        listed = [each for each in view.listed() if each.fighter is None or each.fighter in self.places]
        # The GM's order of the copies would give away their numbers.
        listed.sort(key=lambda each: -1 if each.fighter is None else self.places[each.fighter])
        texts = _texts(runner, question) if question.asks is not Asks.DETAIL else {}
        options = {each.key: own for each in listed if (own := self._option(each, texts)).key}
        legal = [key for key, each in options.items() if not each.reason and key != IDLE]
        each_time = bool(runner.aiming) or question.topic == DESTINATION.key
        plans, round = runner.kept.choices.plans, runner.table.round
        last = None if each_time else last_answers.planned(plans, seeming, round)
        last = last if last in legal else None
        plan = plans.get(question.key)
        played = bool(plan and (plan.round < round or plan.earlier))
        before = last_answers.as_before(plans, seeming, round, again=False) if played else []
        close = runner.table.grid.rules.close if runner.table.mapped else None
        shown = SeatChoice(
            # Hiding a copy in the first round renumbers the rest, and so changes what an answer would mean.
            *self._head(question, sorted(self.aliases.items())),
            prompt=self.censor.words(view.prompt),
            topic=view.topic,
            asks=view.asks,
            options=tuple(options.values()),
            last=options[last].key if last else None,
            repeats=question.asks is Asks.ACTION and any(each in legal for each in before),
            takes_orders=not each_time,
            reach=self._reach(runner, legal, last),
            closing=close if question.asks is Asks.ACTION and close in legal else None,
        )
        keys = {each.key: key for key, each in options.items()}
        if runner is not self.runner and question.topic == DESTINATION.key:
            keys = _squares_meant(runner)
        return Asked(question.who, shown, keys)

    def _option(self, option: Option, texts: dict[str, str]) -> SeatOption:
        words = self.censor.words
        reason = option.reason and (words(option.reason) or BARRED)
        if option.fighter is not None:
            alias = self.aliases[option.fighter]
            return SeatOption(alias, alias, reason, self.places[option.fighter])
        text = " ".join(filter(None, map(texts.get, option.key.split("+"))))
        label = words(option.label)
        return SeatOption(option.key if label else "", label, reason, None, text)

    def _reach(self, runner: Runner, legal: list[str], last: str | None) -> Reach | None:
        question = runner.question
        if not (runner.table.mapped and isinstance(question, ChoiceQuestion)):
            return None
        found = _usual_reach(runner, legal, last) if question.asks is Asks.ACTION else reach.reach(runner)
        if not found:
            return None
        seen = (each for each in found.targets if each.fighter in self.places)
        targets = (structs.replace(each, fighter=self.places[each.fighter]) for each in seen)
        ordered = tuple(sorted(targets, key=lambda each: each.fighter))
        return structs.replace(found, who=self.places[found.who], targets=ordered)


def _usual_reach(runner: Runner, legal: list[str], last: str | None) -> Reach | None:
    """For the last maneuver, or else the basic attack. The GM's goes by tactics, which know the monsters."""
    fight, basic = runner.fight, runner.fight.system.basic_attack
    if last and last != basic and last in fight.maneuvers and fight.maneuvers[last].kind is Kind.ACTION:
        found = reach.reach(runner, last)
        if found and found.targets:
            return found
    if basic in legal:
        return reach.reach(runner, basic)
    found = reach.reach(runner)
    return found and structs.replace(found, maneuver=None, targets=())


def _texts(runner: Runner, question: ChoiceQuestion) -> dict[str, str]:
    """The game's own words on each maneuver, and those on the fighter's powers."""
    fight = runner.fight
    own = {each.name: each.summary for each in fight.system.maneuvers}
    variants = {name: own.get(each.based_on or "", "") for name, each in fight.maneuvers.items()}
    held = traits.powers(runner.table.fighters[question.who])
    powers = {each.name: f"{each.text} {each.detail.capitalize()}".strip() for each in held}
    return variants | own | powers


def _squares_meant(runner: Runner) -> dict[str, str]:
    """Each intent as the square that the player was told of, which a hidden foe might have moved."""
    asking = runner.table.asking
    assert isinstance(asking, Choice)
    return {intent: runner.table.grid.board.name(square) for intent, square in asking.about.items()}
