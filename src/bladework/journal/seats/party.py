"""The fighters whom a seat can hold, and what tells each from any other that takes its name or its place."""

from collections.abc import Sequence

from msgspec import Struct

from bladework.engine.fight import Entrant
from bladework.journal.live import Standing
from bladework.journal.records import Act, FightSetup
from bladework.journal.saves import store


class Place(Struct, frozen=True):
    """One fighter of one fight, whatever it is called now."""

    index: int
    arrived_as: str = ""
    """For one added in mid-fight, since undo frees its index for another."""


class Member(Struct, frozen=True):
    place: Place
    name: str
    alias: str
    """The players' name for it. Empty while they cannot see it."""
    came_with_it: bool
    """False for one who has changed sides to join the party."""


class Party(Struct, frozen=True):
    fight: str
    members: tuple[Member, ...]
    places: frozenset[Place]
    """Of all the fight's fighters, in the party or not."""


def party(id: str, save: store.Save, standing: Standing) -> Party:
    runner, aliases = standing.runner, standing.runner.in_sight()
    first, added = _as_they_came(save, standing)
    places = [Place(index, added[index].name if index in added else "") for index in range(len(runner.seats))]
    came = dict(enumerate(first)) | added
    members = (
        Member(places[index], each.name, aliases.get(index, ""), came[index].side == runner.party)
        for index, each in enumerate(runner.fight.entrants)
        if each.side == runner.party and not runner.seats[index].removed
    )
    return Party(id, tuple(members), frozenset(places))


def _as_they_came(save: store.Save, standing: Standing) -> tuple[Sequence[Entrant], dict[int, Entrant]]:
    """Those who began the fight, and those who were added, each as it was then."""
    number, entrants, added = standing.act.position.setup, standing.fight.entrants, dict[int, Entrant]()
    first = save.get(FightSetup, 0).entrants if number else entrants
    while len(entrants) > len(first):
        added |= {index: entrants[index] for index in range(len(first), len(entrants))}
        number = save.get(Act, number - 1).position.setup
        entrants = save.get(FightSetup, number).entrants
    return first, added
