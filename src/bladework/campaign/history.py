"""What has befallen a party, in order. How it stands is worked out from this, afresh each time.

A fight's entry holds each member as it entered and as the save has it now. Only the difference counts.
So an undo, a crash or two open fights need no care of their own.
"""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, structs

from bladework.encounter.building import VERSION, check_version
from bladework.encounter.carried_rules import with_rules_of
from bladework.encounter.carrying import member
from bladework.encounter.documents import document
from bladework.encounter.text import decoded
from bladework.encounter.wear import Wear, wear_of
from bladework.encounter.written import rules_under
from bladework.engine import BadInput, limits, slug
from bladework.engine.table import AnyTable
from bladework.journal.library import Library
from bladework.journal.live import LiveFight, Standing
from bladework.journal.records import Act, FightSetup
from bladework.journal.saves import store
from bladework.journal.validation import plainly

FOLLOWED = 40
"""A party follows the saves of so many of its latest fights. Earlier ones count as they last stood."""


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    number: int
    when: str
    counts: bool = True


class Fought(Event, frozen=True, tag="fight"):
    fight: str
    places: dict[str, int]
    """Each member's, among the fight's entrants. A new name or side leaves it as it is."""
    before: dict[str, Wear]
    after: dict[str, Wear]
    title: str = ""
    version: int = 0
    """Of the save, when it was last read."""
    outcome: str = ""
    tentative: bool = False
    closed: bool = False
    """A rest came in mid-fight, and a later entry has what followed."""
    conditions: dict[str, Any] = {}
    """The rules of any made-up ones that the members have."""
    joined: dict[int, str] = {}
    """The others who are on the party's side, by their places."""

    def applied(self, id: str, wear: Wear) -> Wear:
        return wear.after(self.before[id], self.after[id]) if id in self.before and id in self.after else wear


class Rest(Event, frozen=True, tag="rest"):
    member: str = ""
    """Without one, it is for everyone."""
    fully: bool = False
    """Nothing is left: no injury, no used potion, and no death."""
    wounds: Annotated[int, Meta(ge=0, le=limits.FIGURE)] | None = None
    """In place of a rest, the GM sets these."""

    def applied(self, id: str, wear: Wear) -> Wear:
        if slug(self.member) not in ("", id):
            return wear
        if self.wounds is not None:
            return wear.wounded(self.wounds)
        return Wear() if self.fully else wear.rested()


class History(Struct, frozen=True, forbid_unknown_fields=True):
    version: int
    events: tuple[Fought | Rest, ...]

    @classmethod
    def decoded(cls, data: bytes) -> "History":
        try:
            keys = document(decoded(data, lambda _: None))
            check_version(keys)
            return msgspec.convert(keys, cls, str_keys=True)
        except msgspec.ValidationError as error:
            raise BadInput(plainly(error)) from None

    def encoded(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self))

    @property
    def fights(self) -> list[Fought]:
        return [each for each in self.events if isinstance(each, Fought)]

    @property
    def next_number(self) -> int:
        return 1 + max((each.number for each in self.events), default=0)

    @property
    def real(self) -> list[Fought | Rest]:
        """Without the fights that were only looked at."""
        return [each for each in self.events if not (isinstance(each, Fought) and each.tentative)]

    def wear(self, id: str, first: Wear) -> Wear:
        for each in self.events:
            first = each.applied(id, first) if each.counts else first
        return first

    def with_fight(self, fight: Fought) -> "History":
        return History(VERSION, (*self.events, fight))

    def with_rest(self, rest: Rest) -> "History":
        """What an unfinished fight does from now on comes after the rest."""
        going = [
            each for each in self.fights[-FOLLOWED:] if each.places and not (each.closed or each.outcome)
        ]
        earlier = (structs.replace(each, closed=True) if each in going else each for each in self.events)
        later = (
            structs.replace(each, number=number, before=each.after)
            for number, each in enumerate(going, rest.number + 1)
        )
        return History(VERSION, (*earlier, rest, *later))

    def counting(self, number: int, counts: bool) -> "History":
        """Both halves of a fight that a rest has split count, or neither."""
        if not (chosen := next((each for each in self.events if each.number == number), None)):
            raise BadInput(f"nothing in the party's history has the number {number}.")
        same = [each for each in self.fights if isinstance(chosen, Fought) and each.fight == chosen.fight]
        return History(
            VERSION,
            tuple(
                structs.replace(each, counts=counts) if each in (chosen, *same) else each
                for each in self.events
            ),
        )

    def caught_up(self, library: Library) -> "History":
        return History(VERSION, tuple(self._caught_up(library)))

    def _caught_up(self, library: Library) -> Iterator[Fought | Rest]:
        followed = {each.number for each in self.fights[-FOLLOWED:] if each.places and not each.closed}
        for each in self.events:
            if isinstance(each, Rest):
                yield each
            elif each.fight in library:
                yield _read(each, library) if each.number in followed else each
            elif not each.tentative:
                # What a discarded fight did stays done.
                yield each


NO_HISTORY = History(VERSION, ())


def _read(entry: Fought, library: Library) -> Fought:
    """A damaged save counts as it last stood. A locked one is read the next time."""
    with suppress(BadInput):
        head = library.head(entry.fight)
        if head.version != entry.version:
            entry = _as_it_stands(entry, library.open(entry.fight))
        entry = structs.replace(entry, title=head.title, tentative=head.tentative)
    return entry


def _as_it_stands(entry: Fought, live: LiveFight) -> Fought:
    with store.reading(live.path) as save:
        standing = Standing.read(save)
        runner = standing.runner
        places = {id: place for id, place in entry.places.items() if 0 <= place < len(runner.seats)}
        tables = {id: _last_seen(save, standing, place) for id, place in places.items()}
    members = [member(tables[id], tables[id].fighters[place], {}, False) for id, place in places.items()]
    ailing = [structs.replace(each.entrant, powers=()) for each in members if each.entrant.conditions]
    others = (each for each in runner.table.fighters if each.index not in places.values())
    return structs.replace(
        entry,
        after={id: wear_of(tables[id], place) for id, place in places.items()},
        version=standing.head.version,
        outcome=standing.head.outcome,
        conditions=rules_under(with_rules_of(ailing, standing.fight, standing.written, {}), "conditions"),
        joined={
            each.index: each.name
            for each in others
            if each.side == runner.party and not runner.seats[each.index].removed
        },
    )


def _last_seen(save: store.Save, standing: Standing, place: int) -> AnyTable:
    """The rules see one who is removed as beaten, so it is taken as it was just before."""
    if not standing.runner.seats[place].removed:
        return standing.runner.table
    acts = range(1, standing.head.at + 1)
    act = save.get(
        Act, bisect_left(acts, True, key=lambda at: save.get(Act, at).position.seats[place].removed)
    )
    return Standing(standing.head, act, save.get(FightSetup, act.position.setup)).runner.table
