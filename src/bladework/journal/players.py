"""The players' view: the GM's with the secrets taken out.

It has no ids, counts or version, since a gap or a jump in one would betray a hidden fighter.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import Struct, structs

from bladework.encounter.building import sides_meant
from bladework.encounter.written import Written, tidied
from bladework.engine import Condition, Fight
from bladework.engine.edits import look_away
from bladework.engine.fighter import FALLEN
from bladework.engine.log import Entry
from bladework.engine.powers.definitions import Resistance
from bladework.engine.questions import ChoiceQuestion, Question
from bladework.journal import secrecy, views
from bladework.journal.aliases import Aliases
from bladework.journal.map_view import MapView, drawn
from bladework.journal.runner import Runner
from bladework.journal.secrecy import Censor
from bladework.journal.traits import HeldPower
from bladework.journal.views import Card

RECENT_LINES = 60


class PublicCard(Struct, frozen=True):
    name: str
    """The players' own name for the fighter, which may have another number than the GM's."""
    side: str
    fighting: bool
    wounds: str
    """For a monster, only what anyone could see."""
    conditions: tuple[Condition, ...]
    circumstances: tuple[str, ...]
    holding: tuple[str, ...]
    position: int | None
    health: int | None = None
    """This and the rest are given for the party alone."""
    full_health: int | None = None
    figures: tuple[tuple[str, str], ...] = ()
    powers: tuple[HeldPower, ...] = ()
    resists: dict[str, Resistance] = {}


class Line(Struct, frozen=True):
    kind: str
    text: str
    round: int
    """0 before the first round."""


class Read(NamedTuple):
    """An entry of the GM's log, and what the players read of it."""

    entry: Entry
    line: Line


class PlayersView(Struct, frozen=True, kw_only=True, omit_defaults=True):
    title: str
    game: str
    round: int
    party: str
    order: tuple[str, ...]
    fighters: tuple[PublicCard, ...]
    prompt: str | None
    """What one of the party is being asked."""
    outcome: str | None
    log: tuple[Line, ...]
    map: MapView | None = None
    """Left out of JSON where there is none."""


def recent_log(runner: Runner, outcome: str, backward: Iterable[Entry]) -> list[Read]:
    """`backward` is the log from its end."""
    lines = _lines(backward, Censor(runner.fight, runner.in_sight()), runner, _ending(runner, outcome))
    return list(islice(lines, RECENT_LINES))[::-1]


def _ending(runner: Runner, outcome: str) -> str:
    return outcome and secrecy.public_outcome(outcome, runner.table, runner.seats)


def players_view(runner: Runner, title: str, outcome: str, log: Sequence[Read]) -> PlayersView:
    """The runner is left as the party believes it to be: discard it."""
    table, seats, aliases = runner.table, runner.seats, runner.in_sight()
    censor = Censor(runner.fight, aliases)
    shown = [index for index in aliases if not seats[index].removed]
    ending = _ending(runner, outcome)
    asked = views.question(runner) if is_asked_openly(runner, aliases, runner.question) else None
    order = dict.fromkeys([*([asked.who] if asked else []), *views.order(runner)])
    members = (table.fighters[index] for index in shown if table.fighters[index].side == runner.party)
    party = {each.index: views.card(runner, each) for each in members}
    _make_believe(runner, party)
    seeming = {index: views.card(runner, table.fighters[index]) for index in shown}
    return PlayersView(
        title=title,
        game=runner.fight.system.title,
        round=table.round,
        party=runner.party if runner.party in _sides(runner) else "",
        order=tuple(aliases[index] for index in order if index in shown),
        fighters=tuple(
            _member(party[index], seeming[index], censor)
            if index in party
            else _monster(seeming[index], censor)
            for index in shown
        ),
        prompt=censor.words(asked.prompt) if asked else None,
        outcome=ending or None,
        log=tuple(each.line for each in log),
        map=drawn(table, aliases, shown),
    )


def title(runner: Runner, written: Written, saved: str) -> str:
    """An untitled fight is saved under the names of its sides, hidden ones too."""
    # The encounter's `sides` has any that the GM has since emptied.
    made_up = any(
        f"{side} against "[:100] in saved for side in (*runner.fight.sides, *sides_meant(written)) if side
    )
    if tidied(written).get("title") or not made_up:
        return saved
    return " against ".join(_sides(runner))[:100] or runner.fight.system.title


def rules(runner: Runner) -> Fight:
    """The rules that the players may read: the game's own, the party's powers with their conditions, the
    conditions that it is under, and the house rules of those maneuvers that one of it lists by name."""
    fight, system = runner.fight, runner.fight.system
    members = (runner.table.fighters[index] for index in runner.in_sight())
    party = [each for each in members if each.side == runner.party]
    listed = {name for each in party for name in fight.entrants[each.index].maneuvers or ()}
    theirs = {name: each for name, each in fight.maneuvers.items() if name in listed}
    held = {name for each in (*party, *theirs.values()) for name in each.powers}
    powers = {name: fight.powers[name] for name in sorted(held)}
    known = {power.condition for power in powers.values()}
    known |= {name for each in party for name in each.status.conditions}
    conditions = {name: each for name, each in sorted(fight.house_conditions) if name in known}
    maneuvers = {each.name: each for each in system.maneuvers} | theirs
    return Fight(system, (), system.rules_type(), maneuvers, map=fight.map).with_powers(powers, conditions)


def _sides(runner: Runner) -> list[str]:
    return list(dict.fromkeys(runner.fight.entrants[index].side for index in runner.in_sight()))


def _lines(backward: Iterable[Entry], censor: Censor, runner: Runner, ending: str) -> Iterator[Read]:
    round = runner.table.round
    for entry in backward:
        if entry.kind == "end":
            # Only the ending that stands is told, and as things stand: its victors may be hidden by now.
            text, ending = ending, ""
        else:
            text = censor.line(entry, runner.party)
        if text:
            yield Read(entry, Line(entry.kind, text, round))
        round -= entry.kind == "round"
        censor = censor.before(entry)


def is_asked_openly(runner: Runner, aliases: Aliases, asked: Question | None) -> bool:
    """Whether one of the party is asked something that would be asked with nobody hidden."""
    if not asked or asked.who not in aliases or asked.against not in (None, *aliases):
        return False
    if not secrecy.behind_step(runner.table) <= set(aliases):
        return False
    options = asked.options if isinstance(asked, ChoiceQuestion) else ()
    legal = [each.fighter is None or each.fighter in aliases for each in options if not each.reason]
    return runner.fight.entrants[asked.who].side == runner.party and (all(legal) or sum(legal) > 1)


def _make_believe(runner: Runner, party: Iterable[int]) -> None:
    table = runner.table
    for index in party:
        runner.fight.system.disguise(table, table.fighters[index])
    # A figure such as the distance to the nearest foe would otherwise count a hidden one.
    for index in runner.unseen():
        table.health[index] = table.thresholds[index][-1]
        table.reband(table.fighters[index])
        if table.mapped:
            table.fighters[index].status.out = FALLEN
            table.look_again()
    for fighter in table.fighters:
        if fighter.status.faces_hidden:
            look_away(table, fighter)


def _member(card: Card, seeming: Card, censor: Censor) -> PublicCard:
    return PublicCard(
        censor.words(card.name),
        card.side,
        card.fighting,
        card.wounds,
        tuple(structs.replace(each, detail=censor.words(each.detail)) for each in card.conditions),
        card.circumstances,
        card.holding,
        card.position,
        card.health,
        card.full_health,
        tuple((name, told) for name, value in seeming.figures if (told := censor.words(value))),
        card.powers,
        card.resists,
    )


def _monster(card: Card, censor: Censor) -> PublicCard:
    wounds = (
        "down" if card.health <= 0 and not card.fighting else "hurt" if card.health < card.full_health else ""
    )
    conditions = tuple(Condition(each.name) for each in card.conditions)
    return PublicCard(
        censor.words(card.name), card.side, card.fighting, wounds, conditions, (), card.holding, card.position
    )
