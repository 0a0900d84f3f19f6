"""A kept evening: encounters in order, a party, and rests."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct, structs

from bladework.analysis.evening import Begun, Evening, forecast_evening
from bladework.analysis.evening.stages import Encounter, check_length
from bladework.campaign.folder import Campaign
from bladework.campaign.keeping import own_party, with_party
from bladework.campaign.kept import referred
from bladework.campaign.party import Party
from bladework.encounter import borrowing, build
from bladework.encounter.party_squares import with_party_placed
from bladework.encounter.reading import Reader, keyed
from bladework.encounter.wear import Meanwhile
from bladework.encounter.written import Written, tidied
from bladework.engine import BadInput, limits
from bladework.engine.errors import within
from bladework.engine.shapes import Shape
from bladework.journal.actions import Seating
from bladework.journal.kept_encounters import Draft
from bladework.journal.live import LiveFight


class Planned(Struct, frozen=True):
    """One fight of the evening."""

    encounter: str
    """A kept one's id."""
    title: str
    rest: bool
    """The party rests before it."""
    save: str
    state: Literal["waiting", "begun", "done"]
    outcome: str = ""


class Programme(Struct, frozen=True):
    id: str
    title: str
    party: str
    fights: tuple[Planned, ...]
    next: int | None
    """The place of the first fight that is not done."""


def programme(campaign: Campaign, draft: Draft) -> Programme:
    keys = keyed(draft.encounter, ("version", "title", "notes", "party", "fights"))
    with within("title"):
        title = Reader({}).read(keys.get("title", ""), Shape("text")) or "Untitled evening"
    if not (party := referred(campaign.parties, keys.get("party"))):
        raise BadInput('party: name a kept party, as in party = "../parties/NAME.toml".')
    if not isinstance(written := keys.get("fights", []), list):
        raise BadInput("fights: write each one under its own [[fights]], with double brackets.")
    check_length(len(written) or 1)
    ended = {each.fight: each.outcome for each in campaign.parties.history(party).fights if each.counts}
    fights = []
    for number, each in enumerate(written, 1):
        with within(f"fight {number}"):
            fights.append(_planned(campaign, keyed(each, ("encounter", "rest", "save")), ended))
    place = next((at for at, each in enumerate(fights) if each.state != "done"), None)
    return Programme(draft.id, title, party, tuple(fights), place)


def _planned(campaign: Campaign, keys: Written, ended: dict[str, str]) -> Planned:
    if not (id := referred(campaign.encounters, keys.get("encounter"))):
        raise BadInput('encounter: name a kept one, as in encounter = "../encounters/NAME.json".')
    with within("rest"):
        rest = Reader({}).read(keys.get("rest", False), Shape("flag"))
    save, title = str(keys.get("save", "")), campaign.encounters.line(id).title
    if save not in campaign.library:
        # A finished fight that has been discarded is still done, as long as its wounds count.
        return Planned(id, title, rest, "", "done" if ended.get(save) else "waiting", ended.get(save, ""))
    with within(f"its save {save}"):
        head = campaign.library.head(save)
    if head.outcome:
        return Planned(id, title, rest, save, "done", head.outcome)
    return Planned(id, title, rest, save, "waiting" if head.tentative else "begun")


def staged(campaign: Campaign, planned: Planned, party: Party, worn: bool = True) -> Written:
    """The encounter with the evening's party in it."""
    with within(planned.title):
        keys = with_party(campaign, campaign.encounters.open(planned.encounter).encounter, party.id)
        written = campaign.marked(keys, party, worn=worn)
        if "map" in written:
            # The marks are no part of a sheet.
            placed = with_party_placed(borrowing.unmarked(written), written["party"])["fighters"]
            written["fighters"] = [old | new for old, new in zip(written["fighters"], placed, strict=True)]
        build(borrowing.unmarked(written))
        return written


def replaced(campaign: Campaign, planned: Planned, party: str) -> list[str]:
    """The names of those whose place the evening's party takes."""
    keys = tidied(campaign.with_rosters_as_entries(campaign.encounters.open(planned.encounter).encounter))
    own = [tidied(keys["fighters"][at]) for at in own_party(campaign, keys)]
    if any(referred(campaign.parties, borrowing.source_of(each)) == party for each in own):
        return []
    return [str(each.get("name", each.get("member", each.get("creature", "")))) for each in own]


def start_next(campaign: Campaign, id: str, seating: Seating) -> LiveFight:
    """Start the first fight that is not done, after any rest, or else go back to it if it has begun."""
    with campaign.parties.locked():
        draft = campaign.evenings.open(id)
        plan = programme(campaign, draft)
        if plan.next is None:
            raise _nothing_left(plan)
        planned = plan.fights[plan.next]
        if planned.state == "begun":
            return campaign.library.open(planned.save)
        party = _arriving(campaign, plan.party, planned)
        written = staged(campaign, planned, party)
        if planned.rest:
            campaign.parties.rest(plan.party)
        live = campaign.start(written, seating)
        fights = [tidied(each) for each in draft.encounter["fights"]]
        fights[plan.next]["save"] = live.id
        campaign.evenings.keep(structs.replace(draft, encounter=draft.encounter | {"fights": fights}))
        if planned.save:
            # It was only looked at, and the party or the encounter may have changed since.
            with suppress(BadInput):
                campaign.discard_fight(planned.save)
        return live


def _nothing_left(plan: Programme) -> BadInput:
    return BadInput(
        "every fight of this evening is done." if plan.fights else "this evening has no fights yet."
    )


def _arriving(campaign: Campaign, party: str, planned: Planned) -> Party:
    return campaign.parties.rested(party) if planned.rest else campaign.parties.party(party)


class Ahead(Struct, frozen=True):
    """The fights that are still to come, as `forecast_evening` takes them."""

    encounters: list[Encounter]
    names: list[str]
    rests: list[bool]
    party: Party

    def forecast(self, budget: int) -> Evening:
        return forecast_evening(self.encounters, rest=self.rests, names=self.names, jobs=1, budget=budget)


def ahead(campaign: Campaign, plan: Programme) -> Ahead:
    if not (left := [each for each in plan.fights if each.state != "done"]):
        raise _nothing_left(plan)
    first, *later = left
    if first.state == "begun":
        party, saved = campaign.parties.party(plan.party), campaign.library.open(first.save).standing()
        entry, runner = campaign.parties_in(first.save).get(party.id), saved.runner
        places = entry.places if entry and entry.counts else {}
        there = {id: place for id, place in places.items() if not runner.seats[place].removed}
        fight = structs.replace(saved.fight, party=runner.party)
        meanwhile = {
            there[id]: Meanwhile(wear, party.entering(id))
            for id, wear in (entry.after.items() if entry else ())
            if id in there and id in party.wear and wear != party.entering(id)
        }
        encounters: list[Encounter] = [Begun(fight, saved.written, runner.moment(), there, meanwhile)]
        come = set(there)
    else:
        party, later, encounters, come = _arriving(campaign, plan.party, first), left, [], set()
    for planned in later:
        arriving = _arriving(campaign, plan.party, planned) if encounters else party
        encounters.append(_staged_after(campaign, planned, arriving, come))
        come = {each.id for each in party.members}
    names = [each.title[: limits.NAME_LENGTH] for each in left]
    return Ahead(encounters, names, [each.rest for each in left[1:]], party)


def _staged_after(campaign: Campaign, planned: Planned, party: Party, come: Collection[str]) -> Written:
    """With only this party's members marked. Those who `come` from the fight before are written unhurt, since
    the forecast itself carries their wounds."""
    worn, unhurt = (staged(campaign, planned, party, worn) for worn in (True, False))

    def entry(as_worn: Written, as_unhurt: Written) -> Written:
        mark = as_worn.get(borrowing.MARK)
        if not (isinstance(mark, tuple) and mark[0] == party.id):
            return borrowing.bare(as_worn)
        return as_unhurt if mark[1] in come else as_worn

    return worn | {"fighters": list(map(entry, worn["fighters"], unhurt["fighters"]))}


def with_fight(campaign: Campaign, fight: str) -> Sequence[Programme]:
    """The evenings in which a saved fight was played."""
    found = []
    for draft in campaign.evenings.readable():
        with suppress(BadInput):
            plan = programme(campaign, draft)
            found += [plan] if any(each.save == fight for each in plan.fights) else []
    return found
