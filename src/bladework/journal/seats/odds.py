"""Odds and advice for a player, where the GM allows them. They are those of the fight without its unseen
fighters, and come as bare figures, since an explanation could name one."""

from msgspec import Struct

from bladework.analysis.advice import Advice, advise
from bladework.analysis.odds import Odds
from bladework.engine import Fight, spoken
from bladework.engine.fight import Moment
from bladework.engine.questions import RollQuestion
from bladework.journal.advising import live_advice
from bladework.journal.advising.prices import Outcome, prices
from bladework.journal.live import Standing
from bladework.journal.seats.belief import believed, lurking
from bladework.journal.seats.questions import Asked, SeatChoice
from bladework.journal.secrecy import Censor
from bladework.report.estimate import Estimate

ADVICE_BUDGET = 15_000
"""In steps of the rules: a second or two."""
RARE = 0.02
"""An effect that is less likely is left out of the words."""


class OptionOdds(Struct, frozen=True):
    option: str
    actor: str
    target: str
    hit: float
    mean_harm: float
    effects: dict[str, float]
    method: str
    text: str
    """The same in a few words."""


class SeatOdds(Struct, frozen=True):
    """A choice has `options`. A roll has what it `needs`, and `outcomes`."""

    options: tuple[OptionOdds, ...] = ()
    needs: str = ""
    outcomes: tuple[Outcome, ...] = ()


class OptionAdvice(Struct, frozen=True):
    option: str
    win: Estimate
    level: bool
    """Whether it may be the best."""
    text: str


def odds(standing: Standing, asked: Asked) -> SeatOdds:
    if not (seeming := _in_the_open(standing, asked)):
        return SeatOdds()
    aliases, question = standing.runner.in_sight(), seeming.runner.question
    if isinstance(question, RollQuestion):
        needs = Censor(standing.fight, aliases).words(question.needs)
        return SeatOdds(needs=needs, outcomes=prices(seeming).outcomes)
    keys, found = {key: own for own, key in asked.keys.items()}, []
    for price in prices(seeming).options:
        if (each := price.odds) and price.option in keys and {price.actor, price.target} <= aliases.keys():
            actor, target = aliases[price.actor], aliases[price.target]
            figures = each.hit, each.mean_harm, each.effects, each.method
            found.append(
                OptionOdds(keys[price.option], actor, target, *figures, _said(each, price.actor == asked.who))
            )
    return SeatOdds(tuple(found))


def _said(odds: Odds, own: bool) -> str:
    likeliest = sorted(odds.effects.items(), key=lambda effect: -effect[1])[:1]
    said = (
        odds.hit and f"{'hits' if own else 'is hit'} {odds.chance(odds.hit)}",
        odds.mean_harm and f"{odds.mean(odds.mean_harm, 1)} harm",
        odds.mean_healing and f"heals {odds.mean(odds.mean_healing, 1)}",
        *(chance >= RARE and f"{spoken(name)} {odds.chance(chance)}" for name, chance in likeliest),
    )
    return " · ".join(str(each) for each in said if each)


def advice(standing: Standing, asked: Asked, call: live_advice.Call) -> list[OptionAdvice]:
    """Best first."""
    if not (isinstance(asked.shown, SeatChoice) and (seeming := _in_the_open(standing, asked))):
        return []
    given: Advice = call(sampled, seeming.fight, asked.who, seeming.runner.moment())
    offered = {each.key for each in asked.shown.options if not each.reason}
    # An intent may have been pinned to its square, and is still advised on under its own name.
    keys = {key: key for key in offered} | {key: own for own, key in asked.keys.items()}
    found = []
    for key, option in live_advice.by_answer(seeming, given).items():
        if keys.get(key) in offered and option.fights != 0:
            win = given.estimate(option)
            text = f"wins {given.shown(option, 0).brief()} {win.plus_minus(0)}"
            found.append(OptionAdvice(keys[key], win, option.level, text))
    return found


def sampled(fight: Fight, who: int, moment: Moment) -> Advice:
    """Even in a duel: to solve one only when nobody is hidden would show that someone is."""
    return advise(fight, who, moment=moment, method="sampled", budget=ADVICE_BUDGET)


def _in_the_open(standing: Standing, asked: Asked) -> Standing | None:
    """None for a roll that several make at once, of which it would show who is first in line."""
    question = standing.runner.question
    if (
        not question
        or question.who != asked.who
        or (isinstance(question, RollQuestion) and question.against is None)
    ):
        return None
    seeming = believed(standing)
    return None if lurking(seeming.runner) else seeming
