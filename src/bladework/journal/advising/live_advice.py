"""The chance of winning from where a live fight stands, and what would raise it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from bladework.analysis.advice import Advice, Outlook
from bladework.analysis.moves import moves_of, parts_of
from bladework.analysis.ranking import Ranked
from bladework.engine import BadInput, Fight
from bladework.engine.questions import ChoiceQuestion
from bladework.journal.advising import analysing
from bladework.journal.advising.practising import Practising
from bladework.journal.live import LiveFight, Standing
from bladework.journal.records import Chance
from bladework.report.estimate import UNSEEN, Estimate

Call = Callable[..., Any]
"""Calls a function of `analysing` with the arguments given, in this process or in a worker."""


def here(function: Callable[..., Any], *args: Any) -> Any:
    return function(*args)


class LiveAdvice(Struct, frozen=True):
    version: int
    who: int
    advice: Advice
    revision: int
    """Counts the answers to this question. Each is surer than the last."""
    final: bool
    """Whether more work would change nothing."""


class Headline(Struct, frozen=True):
    """The figure over the chart. It supposes what the advice supposes, so that the two agree."""

    chance: Chance
    best_player: str = ""
    """In a solved duel, the fighter who is taken to play as well as possible."""
    usual: tuple[str, ...] = ()
    """In sampled advice, the options of which the chooser is taken to pick one."""


def forecast(live: LiveFight, version: int | None = None, call: Call = here) -> Chance:
    """Each side's chance, with everyone following their tactics from here. It is kept for the chart."""
    standing = live.standing(version)
    chance = _chance(standing, call(analysing.outlook, standing.fight, standing.runner.moment()))
    live.record(standing, chance)
    return chance


def advice(
    standing: Standing, after: int = 0, call: Call = here, practising: Practising | None = None
) -> LiveAdvice:
    """The options of the waiting choice, ranked by the chance that the chooser's side wins. If the surest
    answer so far is revision `after`, a stage of work goes on a surer one."""
    question = standing.runner.question
    if not isinstance(question, ChoiceQuestion):
        raise BadInput("advice is given on a choice, and none is waiting.")
    fight, moment = _as_advised(standing), standing.runner.moment()
    lessons = practising and practising.lessons(fight, fight.entrants[question.who].side)
    found = call(analysing.sharpened, fight, question.who, moment, after, lessons)
    # One who asks only for a first answer is not worth a practice.
    if practising and after:
        _practise(standing, found.advice, practising)
    return LiveAdvice(standing.head.version, question.who, *found)


def by_answer(standing: Standing, advised: Advice) -> dict[str, Ranked]:
    """The figure for each answer. A move has that of the best place that it could go to, and an answer
    that comes to the same as another has that one's."""
    moves, found = moves_of(standing.fight), dict[str, Ranked]()
    for option in advised.options:
        for key in (option.maneuver, *option.same_as):
            found.setdefault(parts_of(key, moves)[0], option)
    return found


def gap(advised: Advice, option: Ranked) -> Estimate | None:
    """How far the option trails the best, if by enough to show."""
    return advised.gap(option) if option.behind >= UNSEEN else None


def warm_up(standing: Standing, call: Call, practising: Practising) -> None:
    """Learn the encounter ahead of its first question."""
    if (people := _people(standing)) and not standing.runner.state.result:
        advised = call(analysing.warm_up, _as_advised(standing), people[0], standing.runner.moment())
        _practise(standing, advised, practising)


def _practise(standing: Standing, advised: Advice, practising: Practising) -> None:
    if advised.method == "sampled":
        sides = frozenset(standing.fight.entrants[index].side for index in _people(standing))
        practising.begin(_as_advised(standing), sides, standing.runner.moment())


def headline(standing: Standing, call: Call = here, practising: Practising | None = None) -> Headline:
    """For a moment that has no advice."""
    fight, moment = _as_advised(standing), standing.runner.moment()
    outlook = call(analysing.outlook, fight, moment)
    if practising and not moment.state.result:
        practising.follow(fight, moment)
    duelist = _lone_duelist(standing)
    solved = duelist is not None and outlook.method == "exact"
    return Headline(_chance(standing, outlook), standing.fight.entrants[duelist or 0].name if solved else "")


def headline_of(standing: Standing, given: LiveAdvice, call: Call = here) -> Headline:
    """From the same sample or solution as the options. So that the party's first answer need not wait for
    the other sides' chances, it comes without them."""
    advised, chooser = given.advice, standing.fight.entrants[given.who]
    best = min(advised.options, key=lambda each: each.behind)
    usual = [each for each in advised.options if each.usual] if advised.method == "sampled" else []
    own = advised.estimate(usual[0] if usual else best)
    if given.revision == 1 and chooser.side == standing.runner.party:
        outlook = Outlook(own.method, own.margin, {chooser.side: own.value})
    else:
        outlook = call(analysing.outlook, _as_advised(standing), standing.runner.moment())
        outlook = outlook.agreeing(chooser.side, own)
    chance = _chance(standing, outlook)
    best_player = chooser.name if advised.method == "exact" else ""
    return Headline(chance, best_player, tuple(dict.fromkeys(each.maneuver for each in usual or [best])))


def _people(standing: Standing) -> list[int]:
    return [index for index, seat in enumerate(standing.runner.seats) if seat.decides == "person"]


def _lone_duelist(standing: Standing) -> int | None:
    """The one whom a person runs, in a duel against the program."""
    people = _people(standing)
    return people[0] if len(people) == 1 and len(standing.fight.entrants) == 2 else None


def _as_advised(standing: Standing) -> Fight:
    duelist = _lone_duelist(standing)
    return standing.fight if duelist is None else standing.fight.with_entrant(duelist, tactics="best")


def _chance(standing: Standing, outlook: Outlook) -> Chance:
    wins = {side: min(1.0, max(0.0, chance)) for side, chance in outlook.wins.items()}
    return Chance(
        standing.head.at, standing.runner.table.round, wins, min(1.0, outlook.margin), outlook.method
    )
