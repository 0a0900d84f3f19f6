"""Giving and lifting standing orders, such as "always parry with 3 dice" or "never bind"."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import structs

from bladework.engine import NONE, BadInput, Kind, find, listed, slug, spoken
from bladework.engine.grid.places import DESTINATION
from bladework.engine.log import Entry
from bladework.engine.names import printable
from bladework.engine.questions import ChoiceQuestion
from bladework.journal import actions
from bladework.journal.early import faces, orders, phrases, turns
from bladework.journal.editing.edits import index_of
from bladework.journal.records import Order
from bladework.journal.runner import Runner

MOST_ORDERS = 20
"""For one fighter."""


def obey(runner: Runner, action: actions.SetOrder) -> str:
    who = index_of(runner.fight, action.fighter)
    topic = printable(slug(action.topic or ""))
    if not action.on:
        return _lift(runner, who, action.option, topic)
    if action.option is None:
        raise BadInput("an order needs an `option`.")
    if action.never and action.number is not None:
        raise BadInput("a `number` goes with always, and not with never.")
    if topic == DESTINATION.key:
        raise BadInput("a square is chosen each time.")
    if topic and (topics := runner.fight.system.topics):
        topic = _topic(topic, topics)
    text = give(
        runner, Order(who, topic, _option(runner, who, topic, action.option), action.never, action.number)
    )
    runner.carry_on()
    return text


def _topic(name: str, topics: Sequence[str]) -> str:
    with suppress(BadInput):
        return find(name, topics, "topic")
    raise BadInput(f"this game asks nothing about {name[:40]!r}. Its topics are {listed(topics)}.")


def _option(runner: Runner, who: int, topic: str, name: str) -> str:
    asked, known = _asked(runner, who), _known(runner, who)
    if asked and topic == asked.topic:
        return find(name, [each.key for each in asked.options], topic)
    if not topic or slug(name) in map(slug, known):
        return find(name, known, "option")
    if topic == "target":
        return runner.fight.entrants[index_of(runner.fight, name)].name
    if topic in ("maneuver", "defense"):
        return "+".join(find(each, known, topic) for each in name.split("+"))
    # Only the question itself knows such options as a weapon's name, or a number.
    return printable(name.strip())


def give(runner: Runner, order: Order) -> str:
    """It takes the place of any that it contradicts."""
    kept, name = runner.kept.choices, runner.fight.entrants[order.who].name
    if runner.seats[order.who].decides == "program":
        raise BadInput(f"the program decides for {name}. Orders are for a fighter whom a person runs.")
    kept.orders = [*(each for each in kept.orders if not _clash(runner, each, order)), order]
    if sum(each.who == order.who for each in kept.orders) > MOST_ORDERS:
        raise BadInput(f"a fighter may have {MOST_ORDERS} standing orders. Lift one first.")
    return _logged(runner, order.who, f"Standing order for {name}: {orders.words(order)}.")


def _clash(runner: Runner, old: Order, new: Order) -> bool:
    if old.who != new.who or (old.topic and new.topic and old.topic != new.topic):
        return False
    if old.option == new.option and not old.option.isdecimal():
        return True
    if old.never or new.never:
        return (old.topic, old.option) == (new.topic, new.option)
    return bool(old.topic and new.topic) or _kind(runner, old) == _kind(runner, new) is not None


def _kind(runner: Runner, order: Order) -> str | None:
    """Of two maneuvers of one kind, or of two foes, a fighter can take only one."""
    if maneuver := runner.fight.maneuvers.get(order.option.split("+")[0]):
        return {Kind.DEFENSE: "defense", Kind.EXTRA: None}.get(maneuver.kind, "turn")
    if order.option == NONE:
        return order.topic or "defense"
    return "fighter" if any(each.name == order.option for each in runner.fight.entrants) else None


def _lift(runner: Runner, who: int, option: str | None, topic: str = "") -> str:
    """With no option, all of the fighter's orders."""
    kept, name = runner.kept.choices, runner.fight.entrants[who].name
    own = [each for each in kept.orders if each.who == who and topic in ("", each.topic)]
    if not own:
        raise BadInput(f"{name} has no such standing order.")
    option = option and find(option, dict.fromkeys(each.option for each in own), "order")
    lifted = [each for each in own if option in (None, "", each.option)]
    kept.orders = [each for each in kept.orders if each not in lifted]
    return _logged(runner, who, f"No longer an order for {name}: {listed(map(orders.words, lifted))}.")


def _logged(runner: Runner, who: int, text: str) -> str:
    runner.write(Entry("note", text, fighters=(who,)))
    return text


def _asked(runner: Runner, who: int) -> ChoiceQuestion | None:
    asked = runner.question
    return asked if isinstance(asked, ChoiceQuestion) and asked.who == who else None


def _known(runner: Runner, who: int) -> list[str]:
    """What an order can name without its topic."""
    fight, asked = runner.fight, _asked(runner, who)
    maneuvers = [name for name in fight.maneuvers if name not in runner.table.fighters[who].ruled_out]
    others = [
        each.name for at, each in enumerate(fight.entrants) if at != who and not runner.seats[at].removed
    ]
    return list(
        dict.fromkeys([*(each.key for each in (asked.options if asked else ())), NONE, *maneuvers, *others])
    )


def in_words(runner: Runner, who: int, kind: str, words: Sequence[str]) -> str:
    """What follows `always`, `never` or `lift` on a line."""
    if kind == "lift":
        named = [word for word in words if word.lower() not in ("always", "never", "all", "orders")]
        own = [each.option for each in runner.kept.choices.orders if each.who == who]
        found = phrases.match(named, own)
        return _lift(runner, who, found.names[0] if found else " ".join(named) or None)
    rest, amounts = turns.without_amounts(words)
    given, numbers = _orders(runner, who, kind == "never", rest)
    if not given:
        raise BadInput(f"say what {runner.fight.entrants[who].name} should {kind} do.")
    numbers, asked = [*amounts, *numbers], _asked(runner, who)
    answers_now = asked and any(each.key == given[0].option for each in asked.options)
    if numbers and kind == "always" and answers_now and (numbers[1:] or given[0].option == NONE):
        # The line is the answer to the waiting question too, with its dice.
        aims, roll = turns.read(runner, who, words)
        runner.kept.add_turn(who, aims, roll)
        numbers = [each.option for each in aims[1:] if each.option.isdecimal()][:1]
    if numbers:
        if kind == "never" or numbers[1:] or not re.fullmatch("[0-9]{1,2}", numbers[0]):
            raise BadInput(
                f"{' '.join(numbers)[:40]!r} cannot go with `{kind} {spoken(given[0].option)}` now."
            )
        given[0] = structs.replace(given[0], number=int(numbers[0]))
    text = " ".join([give(runner, each) for each in given])
    runner.carry_on()
    return text


def _orders(runner: Runner, who: int, never: bool, words: list[str]) -> tuple[list[Order], list[str]]:
    """One for each option that the words name, and the numbers that follow them."""
    asked, known, given = _asked(runner, who), _known(runner, who), list[Order]()
    while words and not (given and faces.is_face(words[0])):
        found = phrases.match(words, known)
        if words[0].lower() in turns.FILLERS and not (found and found.exact):
            words = words[1:]
            continue
        if not found:
            find(words[0], known, "option")
        assert found
        if found.names[1:]:
            raise BadInput(f"{words[0]!r} could be {listed(found.names, 'or')}.")
        phrases.check_number(words, found)
        option, words = found.names[0], words[found.length :]
        # A maneuver or a foe means the same wherever it is offered. Any other word is the waiting question's.
        general = option in runner.fight.maneuvers or option in (each.name for each in runner.fight.entrants)
        offered = asked and not general and any(each.key == option for each in asked.options)
        given.append(Order(who, asked.topic if asked and offered else "", option, never))
    return given, list(words)
