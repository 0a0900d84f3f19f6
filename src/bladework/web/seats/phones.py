"""What the seats do in the fight that is shown."""

import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from bladework.engine import BadInput, find
from bladework.engine.names import printable
from bladework.journal.actions import Control
from bladework.journal.errors import Stale
from bladework.journal.library import Library
from bladework.journal.live import LiveFight, Standing
from bladework.journal.seats import answers
from bladework.journal.seats.own_actions import OwnAction
from bladework.journal.seats.party import Party
from bladework.journal.seats.questions import Asked
from bladework.journal.seats.snapshot import Snapshot, snapshot
from bladework.web.changes import Changes, shared
from bladework.web.seats import views
from bladework.web.seats.kept import Seat, Seats, members
from bladework.web.seats.views import SeatsView, SeatView
from bladework.web.showing import Shown

GRACE = 5.0
"""Seconds after its last request for which a seat with no open stream still counts as in touch."""
TRIES = 5
"""Of a change, when the GM's come between reading the fight and writing it."""


class SeatTopic(NamedTuple):
    """Of a seat's stream. The GM sees by these whose phone is in touch."""

    seat: str | None
    kind: str


class _Known(NamedTuple):
    key: object
    snapshot: Snapshot | None = None
    seats: tuple[Seat, ...] = ()
    held: dict[int, Seat] = {}


class Phones:
    def __init__(self, library: Library, changes: Changes, shown: Callable[[], Shown | None]) -> None:
        self.seats = Seats(library.folder.parent)
        self._library, self._changes, self._shown = library, changes, shown
        self._known = _Known(None)
        self._looking, self._acting = threading.Lock(), threading.Lock()
        self._heard: dict[str, float] = {}

    # Looking

    def now(self) -> Snapshot | None:
        """None until there is something to watch."""
        return shared(self._look).snapshot

    def _look(self) -> _Known:
        with self._looking:
            shown = self._shown()
            try:
                live = self._library.open(shown.fight) if shown else None
                head = live and live.head()
                if (shown, head, self.seats.all) != self._known.key:
                    self._known = self._looked_at(live, shown, head)
            except BadInput:
                return _Known(None, None, self.seats.all)
            return self._known

    def _looked_at(self, live: LiveFight | None, shown: Shown | None, head: object) -> _Known:
        seats = self.seats.all

        def seated(party: Party) -> Collection[int]:
            nonlocal seats
            self.seats.follow(party)
            seats = self.seats.all
            return {each.place.index for seat in seats for each in members(seat.holds, party)}

        def sign(question: str) -> str:
            return self.seats.sign(f"{live and live.id}/{question}")

        now = snapshot(live, shown.early, seated, sign) if live and shown else None
        return _Known((shown, head, seats), now, seats, views.holders(seats, now))

    def leave_fight(self) -> None:
        """Before another is shown, note what the seats' fighters have come to be called in this one."""
        if self.seats.all:
            self._look()

    def view(self, id: str | None) -> SeatView:
        known = shared(self._look)
        seat = next((each for each in known.seats if each.id == id), None)
        return views.seat_view(seat, known.held, known.snapshot, self.seats.kept.odds)

    def gms_view(self) -> SeatsView:
        known = shared(self._look)
        return views.seats_view(known.seats, known.snapshot, self.in_touch(), self.seats.kept.odds)

    def seat_of(self, secret: str) -> str | None:
        """Its id."""
        if not (seat := self.seats.opened_by(secret)):
            return None
        self._heard = {each.id: self._heard[each.id] for each in self.seats.all if each.id in self._heard}
        self._heard[seat.id] = time.monotonic()
        return seat.id

    def in_touch(self) -> frozenset[str]:
        topics = [each.feed.topic for each in list(self._changes.watchers)]
        streaming = (each.seat for each in topics if isinstance(each, SeatTopic) and each.seat)
        lately = (id for id, when in list(self._heard.items()) if time.monotonic() < when + GRACE)
        return frozenset([*streaming, *lately])

    def question(self, id: str, ticket: str) -> tuple[Standing, Asked]:
        """The seat's open question that has this ticket, and the fight as it stands."""
        for _ in range(TRIES):
            if (found := self._open(id, ticket)) is None:
                break
            with suppress(Stale):
                return self._library.open(found[0].party.fight).standing(found[0].version), found[1]
        raise Stale("that question is no longer open.")

    def _open(self, id: str, ticket: str) -> tuple[Snapshot, Asked] | None:
        known = self._look()
        now, own = known.snapshot, (who for who, seat in known.held.items() if seat.id == id)
        asked = (now.asked[who] for who in own if who in now.asked) if now else ()
        return next(((now, each) for each in asked if now and each.shown.ticket == ticket), None)

    # The players' changes

    def claim(self, id: str | None, name: str, fighters: Sequence[str]) -> tuple[str, str | None]:
        if not (name := printable(" ".join(name.split()))):
            raise BadInput("give your name, so that the GM knows who is asking.")
        if not (now := self.now()):
            raise BadInput("there is no fight yet. Claim a fighter once the GM shows one.")
        party = {each.alias: each for each in now.party.members if each.alias}
        listed = [card.name for card in now.view.fighters if card.name in party]
        wanted = [party[each] for each in dict.fromkeys(find(each, listed, "fighter") for each in fighters)]
        claimed = self.seats.claim(id, name, now.party.fight, wanted)
        self._changes.notify()
        return claimed

    def answer(self, id: str, ticket: str, action: OwnAction) -> bool:
        """Whether it was taken. It is not if the ticket's question is no longer open."""

        def change() -> bool:
            if not (found := self._open(id, ticket)):
                return False
            now, asked = found
            answers.answer(self._library.open(now.party.fight), now.version, asked, action, now.own)
            return True

        return self._made(change)

    def lift(self, id: str, fighter: str, text: str) -> bool:
        """Whether the seat's fighter had that standing order."""

        def change() -> bool:
            known = self._look()
            for who, own in known.snapshot.own.items() if known.snapshot else ():
                order = next((each for each in own.orders if each.text == text), None)
                if known.snapshot and order and own.name == fighter and known.held[who].id == id:
                    live = self._library.open(known.snapshot.party.fight)
                    answers.lift(live, known.snapshot.version, who, order)
                    return True
            return False

        return self._made(change)

    def _made(self, change: Callable[[], bool]) -> bool:
        with self._acting:
            for _ in range(TRIES):
                with suppress(Stale):
                    if made := change():
                        self._changes.notify()
                    return made
        raise Stale("the table is busy. Send that again.")

    # The GM's

    def settle(self, claim: str, consent: bool) -> None:
        """With consent, a fighter that the program was running passes to a person."""
        self.now()
        seat = self.seats.settle(claim, consent)
        self._changes.notify()

        def hand_over() -> bool:
            now = self._look().snapshot
            given = (each.place.index for each in members(seat.claimed, now.party)) if now else ()
            run = tuple(who for who in given if now and who in now.own and not now.own[who].played)
            if now and run:
                self._library.open(now.party.fight).act(now.version, Control(run, "person", "person"))
            return bool(run)

        if consent:
            self._made(hand_over)

    def take_back(self, id: str) -> None:
        self.seats.take_back(id)
        self._changes.notify()

    def allow_odds(self, allowed: bool) -> None:
        self.seats.allow_odds(allowed)
        self._changes.notify()
