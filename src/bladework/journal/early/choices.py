"""Choices that people have made ahead of the questions for them: by name, as last round, or by an order."""

from msgspec import structs

from bladework.engine import IDLE, Asks, BadInput, Choice, Kind, spoken
from bladework.engine.grid.places import DESTINATION
from bladework.engine.played import PlayedTable
from bladework.engine.powers.using import POWER_TARGET
from bladework.engine.questions import ChoiceQuestion, choice_key
from bladework.journal import traits
from bladework.journal.answers import last_answers
from bladework.journal.early import orders
from bladework.journal.records import Aim, Position


def power_aimed(table: PlayedTable) -> str:
    """The power whose target is being asked for."""
    asking = table.asking
    return asking.about if isinstance(asking, Choice) and asking.topic is POWER_TARGET else ""


class EarlyChoices:
    def __init__(self, position: Position) -> None:
        self.aims = list(position.aims)
        self.repeats = {each.who: each for each in position.repeats}
        self.orders = list(position.orders)
        self.plans = position.plans
        self.taken: list[Aim] = []
        self.refused: list[tuple[Aim, str]] = []
        """Those that had ceased to be legal, each with the reason."""
        self.fresh: Aim | None = None
        """One that came with the answer to this very step, so that a fault in it is the answer's."""

    def forget(self, who: int) -> None:
        self.aims = [each for each in self.aims if each.who != who]
        self.repeats.pop(who, None)

    def choose_anew(self, who: int, aim: Aim | None) -> None:
        """A person is choosing the fighter's maneuver at its question, perhaps with an aim."""
        self.forget(who)
        self.aims += [aim] if aim else []
        self.fresh = aim

    def turn_is_chosen(self, who: int) -> bool:
        return not any(each.who == who and each.is_turn for each in self.aims)

    def take(self, table: PlayedTable, question: ChoiceQuestion, seen: ChoiceQuestion) -> str | None:
        """The answer to this question. If there is none that is legal, the person is asked after all."""
        option = self._aimed(table, question)
        if not power_aimed(table):
            option = option or orders.answer(self.orders, seen, _last_choice(table, question.who))
            option = option or self._repeated(table, seen)
            option = option or (self._only_one(table, seen) if seen != question else None)
        if not option:
            return None
        repeat = self.repeats.get(question.who)
        if repeat and (repeat.begun or question.asks is Asks.ACTION):
            answered = tuple(sorted({*repeat.answered, question.topic}))
            self.repeats[repeat.who] = structs.replace(repeat, answered=answered, begun=True)
        self.note(table, question, option)
        return option

    def note(self, table: PlayedTable, question: ChoiceQuestion, option: str) -> None:
        """Neither a power's target nor what is done while there is no foe is a plan for the next round."""
        if not (power_aimed(table) or table.awaits_foes(table.fighters[question.who])):
            self.plans = last_answers.noted(self.plans, question, table.round, option)

    def default(self, table: PlayedTable, question: ChoiceQuestion) -> str:
        """The option to offer a person."""
        assert isinstance(table.asking, Choice)
        power = power_aimed(table)
        if power and (patient := traits.neediest(table, power, table.asking.legal())):
            return patient.name
        # Where a fighter went last time is no guide to where it goes now.
        fresh = power or table.asking.topic is DESTINATION
        planned = not fresh and last_answers.planned(self.plans, question, table.round)
        option = planned or str(table.obvious(table.asking))
        barred = orders.forbidden(self.orders, question)
        return orders.allowed(self.orders, question)[0] if option in barred else option

    def _aimed(self, table: PlayedTable, question: ChoiceQuestion) -> str | None:
        reasons = {each.key: each.reason for each in question.options}
        topics = [question.topic]
        if "1" in reasons and question.against is None:
            topics.append("")
        wanted = (question.who, table.round, power_aimed(table))
        for aim in [each for each in self.aims if (each.who, each.round, each.power) == wanted]:
            if aim.topic not in topics:
                continue
            self.aims.remove(aim)
            if not (reason := None if aim.option == IDLE else reasons.get(aim.option, "out of reach")):
                self.taken.append(aim)
                return aim.option
            if aim is self.fresh:
                raise BadInput(f"{aim.option}: {reason}")
            self.refused.append((aim, reason))
            if aim.is_turn:
                self.forget(aim.who)
                break
        return None

    def _only_one(self, table: PlayedTable, seen: ChoiceQuestion) -> str | None:
        """In a turn that was to need no answers, a wait would be a sign that someone is hidden."""
        who, allowed = seen.who, orders.allowed(self.orders, seen)
        maneuver, repeat = last_answers.last_answer(self.plans, who, "maneuver"), self.repeats.get(who)
        ordered = any((each.who, each.option, each.never) == (who, maneuver, False) for each in self.orders)
        unattended = ordered or (repeat and repeat.begun and repeat.round == table.round)
        return allowed[0] if unattended and seen.asks is Asks.DETAIL and len(allowed) == 1 else None

    def _repeated(self, table: PlayedTable, question: ChoiceQuestion) -> str | None:
        repeat = self.repeats.get(question.who)
        if not repeat or repeat.round != table.round or question.topic == DESTINATION.key:
            return None
        if question.asks is not Asks.ACTION and not (repeat.begun and _is_part_of_turn(table, question)):
            return None
        again = question.topic in repeat.answered
        if question.key not in self.plans and not again:
            option = self.default(table, question)
            allowed = orders.allowed(self.orders, question)
            if option not in allowed and question.asks is Asks.DETAIL:
                # The usual answer is one who is hidden.
                option = next(iter(allowed), IDLE)
            return option if option in allowed and option != IDLE else None
        wanted = last_answers.as_before(self.plans, question, table.round, again)
        return next((each for each in wanted if each in orders.allowed(self.orders, question)), None)


def _last_choice(table: PlayedTable, who: int) -> str | None:
    key, answer = table.answers[-1] if table.answers else ("", None)
    return answer.option if answer and key.startswith(choice_key(who, "")) else None


def _is_part_of_turn(table: PlayedTable, question: ChoiceQuestion) -> bool:
    """A defence is not, nor is what a fighter decides on seeing the dice."""
    last = table.maneuvers.get((_last_choice(table, question.who) or "").split("+")[0])
    rolled = any(answer.option is None for _, answer in table.answers)
    return question.asks is Asks.DETAIL and not rolled and not (last and last.kind is Kind.DEFENSE)


def words(aim: Aim) -> str:
    option = spoken(aim.option) if aim.option.islower() and aim.topic != "target" else aim.option
    return option if aim.is_turn else f"{spoken(aim.topic) or 'with'} {option}"
