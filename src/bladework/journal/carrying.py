"""Taking a live fight's party to its next fight."""

from typing import NamedTuple

from bladework.encounter.carrying import Member, account, leaving
from bladework.encounter.next_fight import NextFight
from bladework.encounter.written import Written, tidied, with_fighters
from bladework.engine import Fight
from bladework.journal import setups
from bladework.journal.runner import Runner


class Carried(NamedTuple):
    fight: Fight
    written: Written
    side: str
    """The party's, if any of it has come."""
    accounts: list[str]
    """For the GM: what each member has brought."""


def party(runner: Runner, written: Written, rest: bool = False) -> list[Member]:
    present = (each for each in runner.table.fighters if not runner.seats[each.index].removed)
    return leaving(runner.table, (each for each in present if each.side == runner.party), written, rest)


def next_encounter(runner: Runner, written: Written, title: str, rest: bool = False) -> Written:
    """An encounter with this one's house rules and its party, waiting for foes. Its notes say what lasts."""
    members = party(runner, written, rest)
    shared = {key: value for key, value in tidied(written).items() if key not in ("party", "map")}
    own = {"title": title, "notes": "\n".join(account(runner.table, each) for each in members)}
    return with_fighters(shared | own, [each.written() for each in members])


def carried(last: Runner, last_written: Written, written: Written, rest: bool = False) -> Carried:
    """The next fight with the party in it."""
    members = party(last, last_written, rest)
    onward = NextFight(last.fight, last_written, members, written)
    fight = setups.within_limits(onward.entered_by(members))
    side = next((fight.entrants[place].side for place in onward.places.values()), "")
    accounts = [account(last.table, each) for each in members if each.index in onward.places]
    return Carried(fight, onward.as_written(members), side, accounts)
