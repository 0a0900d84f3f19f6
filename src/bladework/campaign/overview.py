"""How a party stands and how it came to, for a page or a program."""

from typing import Literal

from msgspec import Struct

from bladework.campaign.folder import Campaign
from bladework.campaign.history import Fought, Rest
from bladework.campaign.party import Member, Party
from bladework.engine import slug


class Happening(Struct, frozen=True):
    number: int
    type: Literal["fight", "rest"]
    when: str
    text: str
    counts: bool
    fight: str = ""
    """The id of its save, unless that has been discarded."""
    outcome: str = ""


class Ally(Struct, frozen=True):
    """One who was on the party's side in its last fight, and is no member."""

    name: str
    fight: str
    fighter: int


class Standing(Struct, frozen=True):
    id: str
    title: str
    system: str
    since: str
    """What last changed it, in words."""
    members: list[Member]
    history: list[Happening]
    """The latest first."""
    allies: list[Ally]
    strangers: list[str]
    """The ids of those whose wounds are remembered, though no sheet has that id or name any more."""


def standing(campaign: Campaign, id: str) -> Standing:
    party = campaign.parties.party(id)
    history, told = [], set[str]()
    for each in party.history.real:
        if isinstance(each, Rest):
            history.append(Happening(each.number, "rest", each.when, _words(each, party), each.counts))
        elif each.fight not in told or each.before != each.after:
            text = f"{each.title}, after the rest" if each.fight in told else each.title
            save = each.fight if each.fight in campaign.library else ""
            last = [one for one in party.history.fights if one.fight == each.fight][-1]
            history.append(Happening(each.number, "fight", each.when, text, each.counts, save, last.outcome))
            told.add(each.fight)
    names = {slug(each.name) for each in party.members}
    fights = [each for each in party.history.real if isinstance(each, Fought)]
    allies = [
        Ally(name, each.fight, place)
        for each in fights[-1:]
        for place, name in each.joined.items()
        if slug(name) not in names and each.fight in campaign.library
    ]
    return Standing(
        id, party.title, party.system.name, party.since, party.members, history[::-1], allies, party.strangers
    )


def _words(rest: Rest, party: Party) -> str:
    who = next((each.name for each in party.members if each.id == rest.member), rest.member) or "The party"
    if rest.wounds is not None:
        return f"{who}'s wounds are set to {rest.wounds}"
    return f"{who} {'recovers fully' if rest.fully else 'rests'}"
