"""Every way in which a person answers. Each gives what was done, in a sentence or a few."""

from bladework.engine import BadInput
from bladework.engine.errors import within
from bladework.engine.questions import ChoiceQuestion, RollQuestion
from bladework.journal import actions, views
from bladework.journal.answers import choosing, lines, repeating, rolling, standing_orders
from bladework.journal.editing.edits import index_of
from bladework.journal.runner import Runner


def answer(runner: Runner, action: actions.Answer | actions.Answers) -> str:
    match action:
        case actions.Choose():
            return _choose(runner, action)
        case actions.Roll():
            return _roll(runner, action)
        case actions.Line():
            return lines.obey(runner, action.text)
        case actions.Repeat():
            return repeating.repeat(runner, action)
        case actions.SetOrder():
            return standing_orders.obey(runner, action)
    done = []
    for at, each in enumerate(action.answers):
        who = getattr(each, "fighter", None)
        with within(
            "" if who is None else runner.fight.entrants[index_of(runner.fight, who)].name, "answers", at
        ):
            done.append(answer(runner, each))
    return " ".join(done)


def wanted(runner: Runner) -> str:
    if asked := views.question(runner):
        kind = "roll" if isinstance(asked, views.RollView) else "choice"
        return f"the fight is waiting for a {kind}. {asked.prompt}"
    if runner.deed:
        return "the fight is paused for what comes of something else. Make any edits, then play on."
    return "the fight is paused." if runner.paused else "the fight is over."


def _choose(runner: Runner, action: actions.Choose) -> str:
    question = runner.question
    if not isinstance(question, ChoiceQuestion):
        raise BadInput(f"no choice is needed now: {wanted(runner)}")
    if action.fighter is not None and (who := index_of(runner.fight, action.fighter)) != question.who:
        raise BadInput(f"{runner.fight.entrants[who].name} has no choice to make now.")
    return choosing.choose(runner, question, action)


def _roll(runner: Runner, action: actions.Roll) -> str:
    question = runner.question
    if not isinstance(question, RollQuestion):
        raise BadInput(f"no roll is needed now: {wanted(runner)}")
    who = question.who if action.fighter is None else index_of(runner.fight, action.fighter)
    return rolling.roll(runner, who, action)
