"""What standing orders say to a question."""

from collections.abc import Iterable, Sequence

from bladework.engine import IDLE, Asks, spoken
from bladework.engine.questions import ChoiceQuestion
from bladework.journal.records import Order


def _bearing_on(orders: Iterable[Order], question: ChoiceQuestion) -> list[Order]:
    return [each for each in orders if each.who == question.who and each.topic in ("", question.topic)]


def forbidden(orders: Iterable[Order], question: ChoiceQuestion) -> set[str]:
    """The legal options that `never` rules out: none, if that would be all of them."""
    never = {each.option for each in _bearing_on(orders, question) if each.never}
    legal = {each.key for each in question.options if not each.reason} if never else set()
    barred = {key for key in legal if never & {key, *key.split("+")}}
    return set() if barred == legal else barred


def allowed(orders: Iterable[Order], question: ChoiceQuestion) -> list[str]:
    barred = forbidden(orders, question)
    return [each.key for each in question.options if not each.reason and each.key not in barred]


def answer(orders: Sequence[Order], question: ChoiceQuestion, last_choice: str | None) -> str | None:
    """`last_choice` is what the fighter has just chosen, to which an order may give a number."""
    open_to_it = allowed(orders, question)
    wanted = [str(each.number) for each in orders if (each.who, each.option) == (question.who, last_choice)]
    wanted += [each.option for each in _bearing_on(orders, question) if not each.never]
    if option := next((each for each in reversed(wanted) if each in open_to_it), None):
        return option
    # A turn is still asked, as when the rules leave one maneuver: the fighter may do something else.
    only = len(open_to_it) == 1 and question.asks is not Asks.ACTION and forbidden(orders, question)
    return open_to_it[0] if only and open_to_it[0] != IDLE else None


def words(order: Order) -> str:
    """`always parry with 3`, `never bind`, `defense dice: always 3`."""
    option = spoken(order.option) if order.option == order.option.lower() else f"pick {order.option}"
    number = "" if order.number is None else f" with {order.number}"
    text = f"{'never' if order.never else 'always'} {option}{number}"
    return f"{spoken(order.topic)}: {text}" if order.topic else text
