"""Who has a seat, and which fighters it holds. It is on disk, so that a restart loses none."""

import hashlib
import hmac
import secrets
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field, structs

from bladework.engine import BadInput
from bladework.journal import folders
from bladework.journal.errors import NotStored
from bladework.journal.seats.party import Member, Party, Place
from bladework.web.showing import new_key

SEATS_FILE = "seats.json"
MOST_SEATS, MOST_CLAIMS = 30, 12
MOST_HELD = 20
"""Fighters, for one seat."""
FIGHTS_REMEMBERED, NAMES_REMEMBERED = 20, 3


class NoSuchSeat(BadInput):
    """The seat or the claim is no longer there."""


class Hold(Struct, frozen=True):
    """One fighter, from fight to fight."""

    names: tuple[str, ...]
    """What it has been called in the party, the latest first. It is known by these in a new fight."""
    places: dict[str, Place]
    """By fight. Within one it is known by this alone."""


class Seat(Struct, frozen=True):
    id: str
    name: str
    digest: str
    """Of its secret, which is kept nowhere."""
    holds: tuple[Hold, ...] = ()
    claimed: tuple[Hold, ...] = ()
    claim: str = ""
    """New for each claim, so that the GM consents only to the one that was shown."""
    declined: bool = False


class _Kept(Struct, frozen=True):
    salt: str = field(default_factory=new_key)
    """Tickets are signed with it."""
    odds: bool = False
    seats: tuple[Seat, ...] = ()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def members(holds: Iterable[Hold], party: Party) -> list[Member]:
    """Those of the fighters who are in this fight's party."""
    places = {each.places.get(party.fight) for each in holds}
    return [each for each in party.members if each.place in places]


class Seats:
    def __init__(self, home: Path) -> None:
        self._path, self._lock = home / SEATS_FILE, threading.RLock()
        self.kept = _Kept()
        """Never altered, only replaced."""
        with suppress(OSError, ValueError):
            self.kept = msgspec.json.decode(self._path.read_bytes(), type=_Kept)

    @property
    def all(self) -> tuple[Seat, ...]:
        return self.kept.seats

    def sign(self, text: str) -> str:
        return hmac.new(self.kept.salt.encode(), text.encode(errors="replace"), "sha256").hexdigest()[:24]

    def opened_by(self, secret: str) -> Seat | None:
        digest = _digest(secret)
        return next((each for each in self.all if hmac.compare_digest(each.digest, digest)), None)

    def get(self, id: str | None) -> Seat | None:
        return next((each for each in self.all if each.id == id), None)

    def _keep(self, kept: _Kept) -> None:
        if kept != self.kept:
            folders.write(self._path, msgspec.json.encode(kept), "the seats", private=True)
            self.kept = kept

    def _keep_seats(self, seats: Iterable[Seat]) -> None:
        self._keep(structs.replace(self.kept, seats=tuple(seats)))

    def claim(
        self, id: str | None, name: str, fight: str, wanted: Sequence[Member]
    ) -> tuple[str, str | None]:
        """Gives the seat's id and, if it is a new one, its secret. A seat's earlier claim is withdrawn."""
        with self._lock:
            seat, secret = self.get(id), None
            others = [each for each in self.all if each is not seat]
            if seat is None:
                seat = Seat(secrets.token_hex(6), name, _digest(secret := secrets.token_urlsafe(24)))
                if len(others) >= MOST_SEATS:
                    others = [each for each in others if each.holds or each.claimed]
            if len(others) >= MOST_SEATS:
                raise BadInput(f"this table has {MOST_SEATS} seats, which is the limit. Ask the GM for one.")
            if sum(bool(each.claimed) for each in others) >= MOST_CLAIMS:
                raise BadInput(f"{MOST_CLAIMS} claims are waiting for the GM, which is the limit. Try later.")
            seat = structs.replace(
                seat,
                # The GM knows a seat by the name that was consented to.
                name=seat.name if seat.holds else name,
                claimed=tuple(Hold((each.name,), {fight: each.place}) for each in wanted),
                claim=secrets.token_hex(6),
                declined=False,
            )
            self._keep_seats([*others, seat])
            return seat.id, secret

    def settle(self, claim: str, consent: bool) -> Seat:
        """A fighter has one seat, so consent takes it from any other. Gives the seat as it was."""
        with self._lock:
            if not (seat := next((each for each in self.all if each.claimed and each.claim == claim), None)):
                raise NoSuchSeat("that claim has been withdrawn, changed or answered.")
            given = seat.claimed if consent else ()
            taken = {each for hold in given for each in hold.places.items()}

            def settled(each: Seat) -> Seat:
                holds = tuple(hold for hold in each.holds if taken.isdisjoint(hold.places.items()))
                if each is not seat:
                    return structs.replace(each, holds=holds)
                holds = (*holds, *given)[-MOST_HELD:]
                return structs.replace(each, holds=holds, claimed=(), claim="", declined=not consent)

            self._keep_seats(map(settled, self.all))
            return seat

    def take_back(self, id: str) -> None:
        with self._lock:
            if not self.get(id):
                raise NoSuchSeat("there is no such seat.")
            self._keep_seats(each for each in self.all if each.id != id)

    def clear(self) -> None:
        with self._lock:
            self._keep_seats(())

    def allow_odds(self, allowed: bool) -> None:
        with self._lock:
            self._keep(structs.replace(self.kept, odds=allowed))

    def follow(self, party: Party) -> None:
        """Find each held or claimed fighter in this fight, and note what it is called now."""
        with self._lock:
            held = _followed([hold for seat in self.all for hold in seat.holds], party)
            seats = tuple(
                structs.replace(
                    seat,
                    holds=tuple(next(held) for _ in seat.holds),
                    claimed=tuple(_followed(seat.claimed, party)),
                )
                for seat in self.all
            )
            # The same is found again after a restart, so a full disk need not stop the fight.
            with suppress(NotStored):
                self._keep_seats(seats)
            if seats != self.all:
                self.kept = structs.replace(self.kept, seats=seats)


def _followed(holds: Sequence[Hold], party: Party) -> Iterator[Hold]:
    found = [place if (place := each.places.get(party.fight)) in party.places else None for each in holds]
    by_name = {each.name: each.place for each in party.members if each.came_with_it}
    for age in range(NAMES_REMEMBERED):
        for at, hold in enumerate(holds):
            place = by_name.get(hold.names[age]) if hold.names[age:] else None
            if found[at] is None and place not in found:
                found[at] = place
    names = {each.place: each.name for each in party.members}
    for hold, place in zip(holds, found, strict=True):
        if place not in names or place is None:
            yield hold
        else:
            called = tuple(dict.fromkeys([names[place], *hold.names]))[:NAMES_REMEMBERED]
            places = list((hold.places | {party.fight: place}).items())[-FIGHTS_REMEMBERED:]
            yield Hold(called, dict(places))
