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


def last_answer(plans: Mapping[str, LastAnswers], who: int, topic: str) -> str | None:
    plan = plans.get(choice_key(who, topic))
    return plan.latest[-1] if plan and plan.latest else None
