"""Last round's answers, offered again as this round's defaults."""

from collections.abc import Mapping

from bladework.engine import IDLE, limits, slug
from bladework.engine.questions import ChoiceQuestion, choice_key
from bladework.journal.records import LastAnswers


def _in_round(plans: Mapping[str, LastAnswers], question: ChoiceQuestion, round: int) -> LastAnswers:
    plan = plans.get(question.key, LastAnswers(round, ()))
    return plan if plan.round == round else LastAnswers(round, (), plan.latest)


def noted(
    plans: Mapping[str, LastAnswers], question: ChoiceQuestion, round: int, option: str
) -> dict[str, LastAnswers]:
    plan = _in_round(plans, question, round)
    spelled = next((each.key for each in question.options if slug(each.key) == slug(option)), IDLE)
    latest = (*plan.latest, spelled)[-limits.ATTACKS :]
    return {**plans, question.key: LastAnswers(round, latest, plan.earlier)}


def planned(plans: Mapping[str, LastAnswers], question: ChoiceQuestion, round: int) -> str | None:
    """What was answered at this point of the last round, or failing that most lately, if still legal."""
    plan = _in_round(plans, question, round)
    legal = {option.key for option in question.options if not option.reason}
    same_point = plan.earlier[len(plan.latest) :][:1]
    wanted = (*same_point, *reversed(plan.latest), *reversed(plan.earlier))
    return next((option for option in wanted if option in legal), None)


def as_before(
    plans: Mapping[str, LastAnswers], question: ChoiceQuestion, round: int, again: bool
) -> list[str]:
    """The answers that would repeat last round's, the better first. With none from this point of that round
    it is the latest, unless the question has come `again`."""
    plan = _in_round(plans, question, round)
    same_point = plan.earlier[len(plan.latest) :][:1]
    if not same_point:
        return [] if again else list((plan.latest or plan.earlier)[-1:])
    # One who turned to another foe when the first fell stays with that one.
    fighters = any(each.fighter is not None for each in question.options)
    return [*same_point, *(plan.earlier[-1:] if fighters else ())]


def last_answer(plans: Mapping[str, LastAnswers], who: int, topic: str) -> str | None:
    plan = plans.get(choice_key(who, topic))
    return plan.latest[-1] if plan and plan.latest else None
