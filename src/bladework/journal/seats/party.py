"""The fighters whom a seat can hold, and what tells each from any other that takes its name or its place."""

from msgspec import Struct

from bladework.journal import store
from bladework.journal.live import Standing
from bladework.journal.records import Act, FightSetup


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


class Party(Struct, frozen=True):
    fight: str
    members: tuple[Member, ...]
    places: frozenset[Place]
    """Of all the fight's fighters, in the party or not."""


def party(id: str, save: store.Save, standing: Standing) -> Party:
    runner, aliases = standing.runner, standing.runner.in_sight()
    arrivals = _arrivals(save, standing)
    places = [Place(index, arrivals.get(index, "")) for index in range(len(runner.seats))]
    members = (
        Member(places[index], each.name, aliases.get(index, ""))
        for index, each in enumerate(runner.fight.entrants)
        if each.side == runner.party and not runner.seats[index].removed
    )
    return Party(id, tuple(members), frozenset(places))


def _arrivals(save: store.Save, standing: Standing) -> dict[int, str]:
    """The names under which fighters were added."""
    number, entrants, found = standing.act.position.setup, standing.fight.entrants, dict[int, str]()
    first = len(save.get(FightSetup, 0).entrants) if number else len(entrants)
    while len(entrants) > first:
        found |= {index: entrants[index].name for index in range(first, len(entrants))}
        number = save.get(Act, number - 1).position.setup
        entrants = save.get(FightSetup, number).entrants
    return found
