"""The GM's view of a live fight, which the pages, the API and the terminal all draw."""

from collections.abc import Sequence

from msgspec import Struct, structs

from bladework.engine import IDLE, Asks, Condition, Dice, spoken
from bladework.engine.fighter import AnyFighter
from bladework.engine.grid.places import DESTINATION
from bladework.engine.log import Entry, Working
from bladework.engine.powers.definitions import Resistance
from bladework.engine.questions import Option, RollQuestion
from bladework.journal import traits
from bladework.journal.early import foresight, orders
from bladework.journal.early.rehearsal import Rehearsal
from bladework.journal.manners import SideTactics
from bladework.journal.map_view import MapView
from bladework.journal.records import Chance, Deed, Hand
from bladework.journal.runner import Runner
from bladework.journal.traits import HeldPower


class StandingOrder(Struct, frozen=True):
    """To lift it, send its `topic` and `option` in the action `order`, with `on` false."""

    topic: str
    option: str
    never: bool
    number: int | None
    text: str


class Card(Struct, frozen=True):
    """One fighter. Its `id` is its place in the view's `fighters`, and never changes."""

    id: int
    name: str
    side: str
    health: int
    full_health: int
    nonlethal: int
    wounds: str
    """The game's word for this much health, if it has one that is not among the conditions."""
    fighting: bool
    conditions: tuple[Condition, ...]
    circumstances: tuple[str, ...]
    holding: tuple[str, ...]
    figures: tuple[tuple[str, str], ...]
    position: int | None
    """In feet, where the game uses positions and there is no map."""
    decides: Hand
    rolls: Hand
    hidden: bool
    removed: bool
    players_name: str | None = None
    """What the players' view calls the fighter, where that differs: it numbers only those in sight."""
    powers: tuple[HeldPower, ...] = ()
    resists: dict[str, Resistance] = {}
    routine: tuple[str, ...] = ()
    morale: str = ""
    """When it may run, in a sentence."""
    notes: str = ""
    arrives: int | None = None
    """The round in which it joins, while that is still to come."""
    answered: tuple[str, ...] = ()
    """What it has answered early and the game has yet to ask, in words."""
    orders: tuple[StandingOrder, ...] = ()


class ChoiceView(Struct, frozen=True, tag="choice"):
    """Answered by the action `choose`."""

    who: int
    against: int | None
    prompt: str
    topic: str
    asks: Asks
    options: tuple[Option, ...]
    """The illegal ones too, each with its reason. An action question ends with `something-else`."""
    default: str | None
    power: str | None = None
    """The one whose target is asked for. It is among the fighter's `powers`, unless a maneuver carries it."""

    def listed(self) -> tuple[Option, ...]:
        """The options to list. Of where to go, those are the intents, and not the hundreds of squares."""
        if self.topic != DESTINATION.key:
            return self.options
        return tuple(each for each in self.options if each.key != each.label)

    def numeric(self) -> bool:
        return any(each.key.lstrip("-").isdecimal() for each in self.options if not each.reason)

    def numbered(self) -> dict[str, str]:
        """Each legal option, under what to type for it. Options that are numbers stand for themselves."""
        legal = [option.key for option in self.listed() if not option.reason]
        typed = legal if self.numeric() else map(str, range(1, len(legal) + 1))
        return dict(zip(typed, legal, strict=True))


class NextRoll(Struct, frozen=True):
    label: str
    dice: str
    sides: tuple[int, ...]
    or_more: bool = False
    """A better roll before it adds dice to these."""


class RollView(Struct, frozen=True, tag="roll"):
    """Answered by the action `roll`."""

    who: int
    against: int | None
    prompt: str
    label: str
    dice: str
    sides: tuple[int, ...]
    needs: str
    sums: tuple[Working, ...]
    adjusts: str
    """What a modifier is added to. Empty when these dice continue a roll: they take only faces."""
    total_means: str
    """What to count for a `total`, which is not always a sum. Empty where no total is taken."""
    then: tuple[NextRoll, ...] = ()
    """The fighter's rolls that are likely to follow, whose faces may be given along with these."""


class Log(Struct, frozen=True):
    """The end of the log. To follow it, ask next for the entries `since` this one's `settled`, and start
    afresh if `undos` has changed."""

    start: int
    """The number of the first entry here, counting from 0."""
    entries: tuple[Entry, ...]
    settled: int
    """Entries from this number on belong to the unfinished step, and may yet be rewritten."""
    undos: int


class GMView(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A fight is over if it has an `outcome`. Otherwise it either has a `question` or is `paused`."""

    id: str
    version: int
    """An action must quote this."""
    title: str
    system: str
    game: str
    round: int
    sides: tuple[str, ...]
    party: str
    order: tuple[int, ...]
    """Who is still to declare or act in this round, as far as is known."""
    fighters: tuple[Card, ...]
    question: ChoiceView | RollView | None
    questions: tuple[ChoiceView | RollView, ...]
    """All that people can answer now, at most one for each fighter. `question` is the first."""
    paused: bool
    deed: Deed | None
    """The "something else" whose place in the order the pause is for."""
    begun: bool
    """False while the GM is still setting up."""
    outcome: str | None
    winner: str | None
    notice: str
    """Set when a step had to be started again, or an edit waits for it to end."""
    undo: str | None
    """What undo would take back."""
    redo: str | None
    log: Log
    chances: tuple[Chance, ...]
    """The latest forecasts, oldest first."""
    tactics: dict[str, SideTactics]
    map: MapView | None = None
    """Left out of JSON where there is none."""

    def powers_offered(self) -> dict[str, HeldPower]:
        """Those that the waiting choice may offer, or is aiming, by name."""
        asked = self.question
        if not (isinstance(asked, ChoiceView) and (asked.power or asked.asks is Asks.ACTION)):
            return {}
        return {
            each.name: each
            for each in self.fighters[asked.who].powers
            if each.when == "action" or asked.power
        }


def cards(runner: Runner) -> tuple[Card, ...]:
    renamed = _renamed(runner)
    return tuple(card(runner, fighter, renamed.get(fighter.index)) for fighter in runner.table.fighters)


def _renamed(runner: Runner) -> dict[int | None, str]:
    entrants = runner.fight.entrants
    return {index: alias for index, alias in runner.in_sight().items() if alias != entrants[index].name}


def card(runner: Runner, fighter: AnyFighter, players_name: str | None = None) -> Card:
    system, table, index = runner.fight.system, runner.table, fighter.index
    view, seat = system.view(table, fighter), runner.seats[index]
    wounds = system.wound_words(fighter.sheet, table.health[index], table.nonlethal[index])
    return Card(
        id=index,
        name=fighter.name,
        side=fighter.side,
        health=table.health[index],
        full_health=fighter.full_health,
        nonlethal=table.nonlethal[index],
        wounds="" if any(each.name == wounds for each in view.conditions) else wounds,
        fighting=view.fighting and not seat.removed,
        conditions=traits.conditions(fighter, view.conditions, table.round),
        circumstances=fighter.status.circumstances,
        holding=view.holding,
        figures=view.figures,
        position=fighter.status.position if system.uses_positions and not table.mapped else None,
        players_name=players_name,
        powers=traits.powers(fighter),
        resists=fighter.resists,
        routine=fighter.routine,
        morale=traits.morale(fighter),
        notes=runner.fight.entrants[index].notes,
        arrives=traits.arrival(fighter, table.round),
        answered=runner.kept.of(index),
        orders=standing_orders(runner, index),
        **structs.asdict(seat),
    )


def standing_orders(runner: Runner, who: int) -> tuple[StandingOrder, ...]:
    own = (each for each in runner.kept.choices.orders if each.who == who)
    return tuple(
        StandingOrder(each.topic, each.option, each.never, each.number, orders.words(each)) for each in own
    )


def order(runner: Runner) -> tuple[int, ...]:
    upcoming = () if runner.state.result else runner.fight.system.upcoming(runner.table)
    return tuple(each.index for each in upcoming if not runner.seats[each.index].removed)


def questions(runner: Runner) -> tuple[ChoiceView | RollView, ...]:
    """Every open question, each roll with what is likely to follow it."""
    if not isinstance(runner.question, RollQuestion):
        return tuple(filter(None, [question(runner)]))
    table, found = Rehearsal(runner), []
    for roll in foresight.open_rolls(runner, table):
        then = foresight.what_follows(table, roll) if foresight.may_lead_on(roll) else ()
        found.append(roll_view(runner, roll.question, then))
    return tuple(found)


def roll_view(runner: Runner, asked: RollQuestion, then: Sequence[foresight.Following] = ()) -> RollView:
    who, dice = runner.fight.entrants[asked.who].name, Dice(asked.dice.sides)
    what = f"{asked.label} {asked.purpose}".strip()
    prompt = f"{who} rolls {dice}{'' if asked.adjusts else ' more'} for {what}."
    figures = (asked.label, str(asked.dice), dice.sides, asked.needs, asked.sums, asked.adjusts)
    following = tuple(NextRoll(each.label, str(each.dice), each.dice.sides, each.grows) for each in then)
    return RollView(asked.who, asked.against, prompt, *figures, asked.total_means, following)


def question(runner: Runner) -> ChoiceView | RollView | None:
    asked = runner.question
    if asked is None:
        return None
    if isinstance(asked, RollQuestion):
        return roll_view(runner, asked)
    # A game's menu may need a removed fighter's place, but the GM has no use for it.
    renamed = _renamed(runner)
    options = tuple(
        structs.replace(each, label=f"{each.label} (players: {renamed[each.fighter]})")
        if each.fighter in renamed
        else each
        for each in asked.options
        if not (each.reason and each.fighter is not None and runner.seats[each.fighter].removed)
    )
    never = orders.forbidden(runner.kept.choices.orders, asked)
    options = tuple(
        structs.replace(each, reason="a standing order says never") if each.key in never else each
        for each in options
    )
    if asked.asks is Asks.ACTION:
        options += (Option(IDLE, "Wait, or something else" if runner.can_only_wait else "Something else"),)
    power = runner.aiming
    prompt = f"{spoken(power)} on".join(asked.prompt.rsplit("the power on", 1)) if power else asked.prompt
    return ChoiceView(
        asked.who, asked.against, prompt, asked.topic, asked.asks, options, runner.default(), power
    )
