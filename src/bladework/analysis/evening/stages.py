"""The fights of an evening, each built once with the party in it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec import Struct, structs

from bladework.analysis.ledger import Ledger, party_of
from bladework.analysis.tactics import without_best
from bladework.encounter import build
from bladework.encounter.borrowing import MARK, bare, unmarked
from bladework.encounter.building import overrides_of
from bladework.encounter.carrying import Member, leaving, sheets_of
from bladework.encounter.next_fight import NextFight
from bladework.encounter.overrides import EVERYONE, Override
from bladework.encounter.wear import Meanwhile
from bladework.encounter.written import Written, tidied, with_fighters
from bladework.engine import BadInput, Fight, limits, listed, slug
from bladework.engine.conditions import StartingCondition
from bladework.engine.errors import within
from bladework.engine.fight import Moment
from bladework.engine.names import listed_briefly
from bladework.engine.sampled import SampledTable


class Begun(Struct, frozen=True):
    """A fight that is under way or over, with which an evening may start."""

    fight: Fight
    written: Written
    moment: Moment
    kept: Mapping[str, int] = {}
    """The place of each member of a kept party."""
    meanwhile: Mapping[int, Meanwhile] = {}
    """By place, those of them who stand otherwise in their party than in this fight."""


Encounter = Mapping[str, Any] | Begun


class Stage(Struct, frozen=True):
    fight: Fight
    """As it would be if the fights before it cost nothing."""
    start: Moment | None
    ledger: Ledger
    who: dict[int, int]
    """For each of the party, its number among all who are ever in the party."""
    way_in: NextFight | None = None
    arriving: Sequence[Member] = ()
    """From the stage before."""
    rested: bool = False
    """The party rests on its way here."""
    meanwhile: Mapping[int, Meanwhile] = {}
    """For the stage before."""


def going_on(
    table: SampledTable, members: Iterable[Member], rest: bool, meanwhile: Mapping[int, Meanwhile]
) -> list[Member]:
    return [
        meanwhile[each.index].carried(table, each, rest) if each.index in meanwhile else each
        for each in members
    ]


def check_length(fights: int) -> None:
    if not fights:
        raise BadInput("an evening needs at least one encounter.")
    if fights > limits.EVENING:
        raise BadInput(f"{fights:,} fights pass the limit of {limits.EVENING} in an evening.")


def stages_of(
    encounters: Sequence[Encounter], names: Sequence[str], sets: Sequence[str], rests: Sequence[bool]
) -> list[Stage]:
    """An override changes every fight that its fighter is in. Where a kept party's members are marked, they
    go on whatever their side, and nobody else does."""
    overrides = [structs.replace(each, optional=True) for each in overrides_of(sets)]
    kept = []
    for name, encounter in zip(names, encounters, strict=True):
        with within(name):
            kept.append(_kept_members(encounter, overrides))
    first, *others = (each if isinstance(each, Begun) else unmarked(dict(each)) for each in encounters)
    with within(names[0]):
        if isinstance(first, Begun):
            fight, written, start, used = first.fight, first.written, first.moment, []
            if (result := start.state.result) and result.winner != party_of(fight):
                raise BadInput("the party did not win it, and an evening ends at such a fight.")
        else:
            fight, written, start, used = build(first, overrides), first, None, overrides
    table, numbers = _table(fight, start), count()

    def party(at: int) -> list[int]:
        there = (each for each in table.fighters if not each.status.removed)
        if any(kept):
            return [each.index for each in there if each.index in kept[at].values()]
        return [each.index for each in there if each.side == party_of(table.fight)]

    stages = [Stage(fight, start, Ledger(table), {index: next(numbers) for index in party(0)})]
    for at, (name, encounter, rest) in enumerate(zip(names[1:], others, rests, strict=True), 1):
        last = stages[-1]
        places = {index: kept[at][id] for id, index in kept[at - 1].items() if id in kept[at]}
        going = [table.fighters[index] for index in last.who if index in places or not any(kept)]
        meanwhile = first.meanwhile if isinstance(first, Begun) and at == 1 else {}
        with within(name):
            if isinstance(encounter, Begun):
                raise BadInput("a saved fight can only be the first of an evening.")
            members = going_on(table, leaving(table, going, written, rest, used), rest, meanwhile)
            way_in = NextFight(
                last.fight, written, _ailing(members, last.fight), encounter, overrides, places
            )
            fight = way_in.entered_by(members)
            fight = fight if any(kept) else _with_party(fight, way_in, members, encounter)
        written, used, table = way_in.written, way_in.sets, _table(fight, None)
        who = {place: last.who[index] for index, place in way_in.places.items()}
        who |= {index: next(numbers) for index in party(at) if index not in who}
        stages.append(Stage(fight, None, Ledger(table), who, way_in, members, rest, meanwhile))
    _check_aims(overrides, stages)
    return stages


def _kept_members(encounter: Encounter, overrides: Sequence[Override]) -> dict[tuple[str, int], int]:
    """The place of each, by its id and its number among any copies that an override makes."""
    if isinstance(encounter, Begun):
        return {(id, 0): place for id, place in encounter.kept.items()}
    written = dict(encounter)
    if unmarked(written) == written:
        return {}
    counts = [each for each in overrides if each.of_rules or each.of_entry]
    marks = (
        (entry.get(MARK), copy)
        for entry in written["fighters"]
        for copy in range(len(sheets_of(with_fighters(written, [bare(entry)]), counts)))
    )
    return {(mark[1], copy): place for place, (mark, copy) in enumerate(marks) if isinstance(mark, tuple)}


def _table(fight: Fight, start: Moment | None) -> SampledTable:
    table = SampledTable(without_best(fight))
    table.take_up(start)
    return table


def _ailing(members: Sequence[Member], fight: Fight) -> list[Member]:
    """With every made-up condition that they could bring from this fight, so that the next has its rule."""
    lasting = tuple(StartingCondition(name) for name, each in fight.house_conditions if each.lasting)
    return [
        structs.replace(
            each, entrant=structs.replace(each.entrant, conditions=each.entrant.conditions + lasting)
        )
        for each in members
    ]


def _with_party(
    fight: Fight, way_in: NextFight, members: Sequence[Member], encounter: Mapping[str, Any]
) -> Fight:
    """Refuses an encounter that seems to be written for some other party."""
    carried = {place: fight.entrants[place] for place in way_in.places.values()}
    if not carried:
        raise BadInput("none of the party is left to come to it.")
    first, *others = carried.values()
    if apart := next((each for each in others if each.side != first.side), None):
        raise BadInput(
            f"the party would be split, with {first.name} on the side {first.side!r} and {apart.name} on "
            f"{apart.side!r}. Give the party's side one name in every file."
        )
    named = "party" in tidied(dict(encounter))
    own = [each for place, each in enumerate(fight.entrants) if place not in carried]
    strangers = [each.name for each in own if each.side == fight.party]
    roll = listed_briefly([each.entrant.name for each in members])
    if named and slug(fight.party) != slug(first.side):
        raise BadInput(
            f"its party is {fight.party!r}, but the one that comes to it ({roll}) is {first.side!r}."
        )
    if len(way_in.unnamed) == len(members) and not named:
        if strangers:
            raise BadInput(
                f"its party ({listed_briefly(strangers)}) has nobody from the fight before ({roll}). "
                f'If they are newcomers who join it, put party = "{first.side}" at the top.'
            )
        if len(sides := list(dict.fromkeys(each.side for each in own))) > 1:
            raise BadInput(
                f"it has sides of its own, {listed(sides)}, and nobody from the party ({roll}). If the party "
                f'is to fight them all, put party = "{first.side}" at the top.'
            )
    return structs.replace(fight, party=first.side)


def _check_aims(overrides: Sequence[Override], stages: Sequence[Stage]) -> None:
    built = (each for stage in stages if not stage.start for each in stage.fight.entrants)
    names = [name for each in built for name in (each.group, each.name) if name]
    for change in overrides:
        with within(f"--set {change.text}"):
            if not change.of_rules and change.aimed(names)[0] == EVERYONE and change.of_entry:
                raise BadInput(
                    "in an evening this would change the party anew for each fight. Name a fighter."
                )
