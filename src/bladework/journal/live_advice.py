"""The chance of winning from where a live fight stands, and what would raise it."""

from msgspec import Struct

from bladework.analysis.advice import Advice
from bladework.engine import BadInput
from bladework.engine.questions import ChoiceQuestion
from bladework.journal import advisers
from bladework.journal.live import LiveFight, Standing
from bladework.journal.records import Chance


class LiveAdvice(Struct, frozen=True):
    version: int
    who: int
    advice: Advice


def forecast(live: LiveFight, version: int | None = None) -> Chance:
    """Each side's chance, with everyone following their tactics from here. It is kept for the chart."""
    standing = live.standing(version)
    with advisers.borrowed(standing.fight, "forecast") as adviser:
        outlook = adviser.outlook(standing.runner.moment())
    wins = {side: min(1.0, max(0.0, chance)) for side, chance in outlook.wins.items()}
    chance = Chance(standing.head.at, standing.runner.table.round, wins, outlook.margin, outlook.method)
    live.record(standing, chance)
    return chance


def advice(standing: Standing) -> LiveAdvice:
    """The options of the waiting choice, ranked by the chance that the chooser's side wins."""
    question = standing.runner.question
    if not isinstance(question, ChoiceQuestion):
        raise BadInput("advice is given on a choice, and none is waiting.")
    with advisers.borrowed(standing.fight, "advice") as adviser:
        ranked = adviser.advise(question.who, standing.runner.moment())
    return LiveAdvice(standing.head.version, question.who, ranked)
