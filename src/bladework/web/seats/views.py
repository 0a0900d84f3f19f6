"""The seats as a player sees them, and as the GM does. Each is a few look-ups in the one snapshot."""

from collections.abc import Container, Sequence

from msgspec import Struct

from bladework.journal.seats.questions import SeatChoice, SeatRoll
from bladework.journal.seats.snapshot import OwnFighter, Snapshot
from bladework.web.seats.kept import Seat, members


class Played(Struct, frozen=True):
    fighter: str
    player: str | None


class SeatView(Struct, frozen=True):
    """With no seat, it has only `party` and `waiting_for`."""

    party: tuple[Played, ...] = ()
    waiting_for: tuple[Played, ...] = ()
    name: str | None = None
    fighters: tuple[OwnFighter, ...] = ()
    claimed: tuple[str, ...] = ()
    """The fighters on which the GM has yet to answer."""
    declined: bool = False
    questions: tuple[SeatChoice | SeatRoll, ...] = ()
    odds: bool = False
    """Whether the GM allows odds and advice."""
    result: str = ""
    """What came of its fighters' latest rolls."""


class Sitter(Struct, frozen=True):
    id: str
    name: str
    fighters: tuple[str, ...]
    """By the GM's names. Those that are not in the party of the fight that is shown are left out."""
    in_touch: bool
    waited_for: bool


class Claim(Struct, frozen=True):
    id: str
    name: str
    fighters: tuple[Played, ...]
    """Each with its present player, if it has one."""


class SeatsView(Struct, frozen=True):
    fight: str | None
    """The one that is shown."""
    seats: tuple[Sitter, ...]
    claims: tuple[Claim, ...]
    odds: bool


def holders(seats: Sequence[Seat], now: Snapshot | None) -> dict[int, Seat]:
    """By fighter."""
    if not now:
        return {}
    return {each.place.index: seat for seat in seats for each in members(seat.holds, now.party)}


def seat_view(seat: Seat | None, held: dict[int, Seat], now: Snapshot | None, odds: bool) -> SeatView:
    if not now:
        return SeatView(name=seat.name, declined=seat.declined) if seat else SeatView()
    places = {card.name: place for place, card in enumerate(now.view.fighters)}
    seen = sorted((each for each in now.party.members if each.alias), key=lambda each: places[each.alias])
    played = {
        (at := each.place.index): Played(each.alias, held[at].name if at in held else None) for each in seen
    }
    party, waiting = tuple(played.values()), tuple(played[who] for who in now.waiting)
    if not seat:
        return SeatView(party, waiting)
    own = [who for who in played if who in held and held[who].id == seat.id]
    claimed = {each.place.index for each in members(seat.claimed, now.party)}
    results = [now.results[who] for who in own if who in now.results]
    return SeatView(
        party,
        waiting,
        name=seat.name,
        fighters=tuple(now.own[who] for who in own),
        claimed=tuple(each.fighter for who, each in played.items() if who in claimed),
        declined=seat.declined,
        questions=tuple(now.asked[who].shown for who in own if who in now.asked),
        odds=odds and bool(own),
        result=max(results).text if results else "",
    )


def seats_view(
    seats: Sequence[Seat], now: Snapshot | None, in_touch: Container[str], odds: bool
) -> SeatsView:
    held, sitters, claims = holders(seats, now), [], []
    for seat in seats:
        if seat.holds:
            own = members(seat.holds, now.party) if now else []
            waited = bool(now and any(each.place.index in now.waiting for each in own))
            names = tuple(each.name for each in own)
            sitters.append(Sitter(seat.id, seat.name, names, seat.id in in_touch, waited))
        if seat.claimed:
            places = (each.places.get(now.party.fight) if now else None for each in seat.claimed)
            present = (held.get(place.index) if place else None for place in places)
            wanted = zip(seat.claimed, present, strict=True)
            fighters = tuple(Played(hold.names[0], other.name if other else None) for hold, other in wanted)
            claims.append(Claim(seat.claim, seat.name, fighters))
    return SeatsView(now.party.fight if now else None, tuple(sitters), tuple(claims), odds)
