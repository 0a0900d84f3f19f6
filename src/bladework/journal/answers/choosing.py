"""A person's choice, which may name its target or its square ahead of the question for that."""

from bladework.engine import IDLE, Asks, BadInput, Kind, find, slug, spoken
from bladework.engine.grid.places import DESTINATION
from bladework.engine.names import printable
from bladework.engine.questions import Answer, ChoiceQuestion
from bladework.journal import actions, reach
from bladework.journal.answers import standing_orders
from bladework.journal.editing.edits import index_of
from bladework.journal.records import Aim, Order
from bladework.journal.runner import Runner


def choose(runner: Runner, question: ChoiceQuestion, action: actions.Choose) -> str:
    """Answer, and say what was chosen."""
    if action.note and slug(action.option or "") != IDLE:
        raise BadInput(f"a note goes with the option {IDLE!r}.")
    option, aim = _aimed(runner, question, action)
    unreached = aim and _why_unreached(runner, aim, option or "")
    ordered = _order(runner, question, option, aim) if action.always else ""
    runner.answer(Answer(option, printable(" ".join(action.note.split())), public=action.public), aim)
    if aim and unreached and aim not in runner.kept.choices.taken:
        raise BadInput(f"{aim.option}: {unreached}")
    chosen = "left to tactics" if option is None else printable(spoken(option))
    if aim:
        chosen += f" {'to' if aim.topic == DESTINATION.key else 'on'} {aim.option}"
    return (
        f"{runner.fight.entrants[question.who].name}'s {spoken(question.topic)}: {chosen}. {ordered}".strip()
    )


def _order(runner: Runner, question: ChoiceQuestion, option: str | None, aim: Aim | None) -> str:
    """Make this answer a standing order, and its target too."""
    if option is None or slug(option) == IDLE:
        raise BadInput("`always` goes with one of the question's own options.")
    if runner.aiming or question.topic == DESTINATION.key or (aim and aim.topic == DESTINATION.key):
        raise BadInput("a square, or a power's target, is chosen each time.")
    option = find(option, [each.key for each in question.options], question.topic)
    given = [Order(question.who, question.topic, option)]
    given += [Order(aim.who, aim.topic, aim.option)] if aim and not aim.power else []
    return " ".join([standing_orders.give(runner, each) for each in given])


def _aimed(runner: Runner, question: ChoiceQuestion, action: actions.Choose) -> tuple[str | None, Aim | None]:
    """The answer to this question, and any to a later one."""
    option, fight = action.option, runner.fight
    if action.target is not None and action.square is not None:
        raise BadInput("give a `target` or a `square`, not both. An attack takes its own walk.")
    if action.target is not None:
        topic, named = "target", fight.entrants[index_of(fight, action.target)].name
        asked_now = any(each.fighter is not None for each in question.options)
    elif action.square is not None:
        topic, named = DESTINATION.key, reach.path_to(runner, action.square).path[-1]
        asked_now = question.topic == topic
    else:
        if question.topic == DESTINATION.key and option and option.strip()[-1:].isdecimal():
            # The usual message would list hundreds of squares.
            option = reach.path_to(runner, option).path[-1]
        return option, None
    if asked_now and option is None:
        return named, None
    if question.asks is not Asks.ACTION:
        raise BadInput(f"a {topic} goes with a maneuver, and the question is: {question.prompt}")
    if option:
        option = find(option, [*(each.key for each in question.options), IDLE], question.topic)
    if topic == DESTINATION.key:
        move = runner.table.grid.rules.move
        if option not in (None, move):
            raise BadInput(f"a square goes with the option {move!r}. An attack takes its own walk.")
        return move, Aim(question.who, runner.table.round, topic, named)
    option = (
        option or (runner.table.mapped and reach.usual_attack(runner, question)) or fight.system.basic_attack
    )
    is_power = option in fight.maneuvers and fight.maneuvers[option].kind is Kind.POWER
    return option, Aim(question.who, runner.table.round, topic, named, option if is_power else "")


def _why_unreached(runner: Runner, aim: Aim, maneuver: str) -> str:
    """A game does not ask for the target when there is only one, who may be another than the one named."""
    if aim.topic == DESTINATION.key:
        return ""
    table, fight = runner.table, runner.fight
    actor, target = table.fighters[aim.who], table.fighters[fight.index(aim.option)]
    if not aim.power and (target.side == actor.side or target.status.out):
        return f"is not a foe whom {actor} can attack."
    found = reach.approaches(runner, aim.who, maneuver) if table.mapped else {}
    reason = found.get(target.index)
    others = any(isinstance(each, reach.Approach) for each in found.values())
    return reason if others and isinstance(reason, str) else ""
