"""The odds of each option of the waiting question, from where the fight stands."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from bladework.analysis.attempts import Setup
from bladework.analysis.odds import BUDGET, Odds, Refusal, odds, odds_from
from bladework.engine import Asks, BadInput, Choice, Fight, Kind, Throw, chances, counted
from bladework.engine.fight import Moment, State
from bladework.engine.grid.places import DESTINATION
from bladework.engine.played import PlayedTable
from bladework.engine.powers.tactics import Scales
from bladework.engine.powers.using import in_range
from bladework.engine.questions import ChoiceQuestion, Option, RollQuestion, choice_key
from bladework.journal import traits, views
from bladework.journal.answers import last_answers
from bladework.journal.editing import edits
from bladework.journal.live import Standing

MOST_OPTIONS = 40
OPTION_BUDGET = BUDGET // 30
"""Small, since every option's odds wait for the slowest."""
MOST_OVERRUNS = 3
"""Once so many options have had to be sampled, the rest get a quarter of that."""


class Price(Struct, frozen=True):
    """What comes of one option, as done by `actor` to `target`. It has either `odds` or a `reason`."""

    option: str
    actor: int
    target: int
    odds: Odds | None = None
    reason: str = ""

    def beyond_harm(self, names: Sequence[str]) -> list[str]:
        """What a power heals, and what it does to those besides its target. `names` are the fighters'."""
        if not (found := self.odds):
            return []
        others = found.others.values()
        said = [f"heals {names[self.target]} {found.mean(found.mean_healing, 1)}"] if found.healing else []
        if healed := [each.mean_healing for each in others if each.mean_healing]:
            said.append(f"heals {counted(len(healed), 'other')} {found.mean(sum(healed), 1)} in all")
        if harmed := [each.mean_harm for each in others if each.mean_harm]:
            said.append(f"harms {counted(len(harmed), 'other')} {found.mean(sum(harmed), 1)} in all")
        if others and not (healed or harmed) and (touched := sum(bool(each.effects) for each in others)):
            said.append(f"also on {counted(touched, 'other')}")
        return said


class Outcome(Struct, frozen=True):
    words: str
    chance: float


class Prices(Struct, frozen=True):
    """A choice has `options`, without the illegal ones or those that have no odds. A roll has `outcomes`."""

    version: int
    options: tuple[Price, ...] = ()
    outcomes: tuple[Outcome, ...] = ()


def prices(standing: Standing, target: int | str | None = None, only: str | None = None) -> Prices:
    """A maneuver is priced against `target`, or else the fighter's last target or nearest foe. A power for
    allies is priced on the one for whom it does the most. `only` is the one option to price."""
    question, asking = standing.runner.question, standing.runner.table.asking
    version = standing.head.version
    if isinstance(question, ChoiceQuestion):
        return Prices(version, tuple(_options(standing, question, target, only)))
    if isinstance(question, RollQuestion) and question.adjusts and isinstance(asking, Throw):
        return Prices(version, outcomes=_outcomes(asking))
    return Prices(version)


def _outcomes(throw: Throw) -> tuple[Outcome, ...]:
    found: dict[str, float] = {}
    for reading, chance in chances(throw.roll):
        words = throw.roll.words(reading)
        found[words] = found.get(words, 0) + chance
    return tuple(Outcome(*each) for each in found.items())


def _options(
    standing: Standing, question: ChoiceQuestion, target: int | str | None, only: str | None
) -> Iterator[Price]:
    fight = standing.fight
    if question.topic == DESTINATION.key:
        # A move has no odds, and advice weighs where it ends.
        return
    foe = _usual_foe(standing, question) if target is None else edits.index_of(fight, target)
    if foe is not None and fight.entrants[foe].side == fight.entrants[question.who].side:
        raise BadInput(f"{fight.entrants[foe].name} is not a foe of {fight.entrants[question.who].name}.")
    overruns, believed = 0, _believed(standing, question.who)
    state = believed.state()
    legal = [
        each for each in enumerate(question.options) if not each[1].reason and only in (None, each[1].key)
    ]
    for place, option in legal[:MOST_OPTIONS]:
        power = standing.runner.aiming or (option.key if _offers_power(fight, question, option) else None)
        if power:
            actor, maneuver, setup = question.who, power, Setup()
            victim = _aim(believed, actor, power, foe) if option.fighter is None else option.fighter
        elif foe is not None:
            actor, victim, maneuver, setup = _attempt(standing, believed, question, option, foe)
        else:
            continue
        # A power's effects may wait for others' blows, which are no part of its odds.
        alone = power and _is(Kind.POWER, fight, power)
        budget = OPTION_BUDGET if overruns < MOST_OVERRUNS else OPTION_BUDGET // 4
        try:
            at_once = not alone and _under_way(
                standing, state, place, victim if power or foe is None else foe, maneuver, budget
            )
            price = at_once or _alone(fight, state, option.key, (actor, victim), maneuver, setup, budget)
        except BadInput:
            # A routine move, or an option that is no part of an attack.
            continue
        overruns += bool(price.odds and price.odds.attempts)
        yield price


def _offers_power(fight: Fight, question: ChoiceQuestion, option: Option) -> bool:
    return question.asks is Asks.ACTION and _is(Kind.POWER, fight, option.key) and option.key in fight.powers


def _aim(table: PlayedTable, who: int, name: str, foe: int | None) -> int:
    """Whom to price a power on: the foe if it reaches that far, or else where it does the most."""
    user, power = table.fighters[who], table.fight.powers[name]
    reached = in_range(table, user, name)
    if power.hostile and foe is not None and (not reached or table.fighters[foe] in reached):
        return foe
    if patient := traits.neediest(table, name, reached):
        return patient.index
    scales = Scales(table, user)
    return (scales.targets(name) if reached and scales.foes else [*reached, user])[0].index


def _believed(standing: Standing, who: int) -> PlayedTable:
    """The start of the unfinished step, as this fighter takes it to be."""
    table = PlayedTable(standing.fight)
    table.restore(standing.runner.state)
    standing.fight.system.disguise(table, table.fighters[who])
    return table


def _under_way(
    standing: Standing, state: State, place: int, foe: int, maneuver: str, budget: int
) -> Price | None:
    """An option that is carried out at once is followed from here, with all that is chosen and rolled."""
    choice = standing.runner.table.asking
    assert isinstance(choice, Choice)
    key, moment = str(choice.at(place)), Moment(state, (*standing.runner.moment().path, place))
    found = odds_from(standing.fight, moment, maneuver, foe, budget)
    if not found or choice.who.index not in found[:2]:
        return None
    attacker, target, priced = found
    named = priced if attacker == choice.who.index else structs.replace(priced, maneuver=key)
    return Price(key, attacker, target, named)


def _alone(
    fight: Fight, state: State, key: str, pair: tuple[int, int], maneuver: str, setup: Setup, budget: int
) -> Price:
    """An option that is only declared now is priced as a lone attempt."""
    actor, target = (fight.entrants[index].name for index in pair)
    priced = odds(fight, actor, target, maneuver, setup, state, budget)
    if isinstance(priced, Refusal) and setup.attack:
        # The attack that is coming cannot be made from here yet.
        return _alone(fight, state, key, pair, maneuver, structs.replace(setup, attack=None), budget)
    if not isinstance(priced, Refusal):
        return Price(key, *pair, priced)
    if _is(Kind.DEFENSE, fight, maneuver):
        # The foe's "is held" would otherwise read as the defender's.
        blow = odds(fight, target, actor, fight.system.basic_attack, None, state, budget)
        if isinstance(blow, Refusal):
            return Price(key, *pair, reason=f"{target} cannot attack: {blow.reason}")
    return Price(key, *pair, reason=priced.reason)


def _is(kind: Kind, fight: Fight, option: str) -> bool:
    """Whether the option is, or starts with, a maneuver of this kind."""
    maneuver = fight.maneuvers.get(option.split("+")[0])
    return maneuver is not None and maneuver.kind is kind


def _attempt(
    standing: Standing, believed: PlayedTable, question: ChoiceQuestion, option: Option, foe: int
) -> tuple[int, int, str, Setup]:
    """The actor, the target and the maneuver that stand for an option."""
    who, basic = question.who, standing.fight.system.basic_attack
    coming = standing.fight.system.declared(believed, believed.fighters[foe], believed.fighters[who])
    if question.asks is Asks.ACTION:
        defends = _is(Kind.DEFENSE, standing.fight, option.key)
        return who, foe, option.key, Setup(attack=coming if defends else None)
    if question.asks is Asks.DEFENSE:
        return foe, who, coming or basic, Setup(defense=option.key)
    chosen = _chosen_maneuver(standing, believed, who, foe) or basic
    if question.asks is Asks.EXTRA:
        adds = _is(Kind.EXTRA, standing.fight, option.key)
        return who, foe, f"{chosen}+{option.key}" if adds else option.key, Setup()
    if option.fighter is not None:
        return who, option.fighter, _latest_action(standing, who) or chosen, Setup()
    return who, foe, chosen, Setup(choices={question.topic: option.key})


def _chosen_maneuver(standing: Standing, believed: PlayedTable, who: int, foe: int) -> str | None:
    asked = (
        each for each in reversed(standing.runner.pending) if each.question == choice_key(who, "maneuver")
    )
    planned = last_answers.last_answer(standing.act.position.plans, who, "maneuver")
    declared = standing.fight.system.declared(believed, believed.fighters[who], believed.fighters[foe])
    return next((each.answer.option for each in asked), planned) or declared


def _latest_action(standing: Standing, who: int) -> str | None:
    """In a series, this is the one attack and not the whole maneuver."""
    options = (each.answer.option for each in reversed(standing.runner.pending) if each.subject[0] == who)
    return next((each for each in options if each and _is(Kind.ACTION, standing.fight, each)), None)


def _usual_foe(standing: Standing, question: ChoiceQuestion) -> int | None:
    runner = standing.runner
    fighter = runner.table.fighters[question.who]
    foes = [each for each in runner.table.foes(fighter) if views.card(runner, each).fighting]
    last = last_answers.last_answer(standing.act.position.plans, question.who, "target")
    likeliest = [
        *(each for each in foes if each.index == question.against),
        *(each for each in foes if each.name == last),
        *fighter.nearest(foes),
    ]
    return likeliest[0].index if likeliest else None
