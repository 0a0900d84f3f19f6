"""The Bladework folder as a whole: what is kept in it, and what refers to what."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext, suppress
from typing import Any

from msgspec import structs

from bladework.campaign.history import Fought
from bladework.campaign.kept import KeptFiles, reference, referred
from bladework.campaign.parties import Parties
from bladework.campaign.party import Party
from bladework.encounter import borrowing
from bladework.encounter.building import KEYS, system_of
from bladework.encounter.reading import keyed
from bladework.encounter.written import Written, copies, tidied
from bladework.engine import BadInput, Fight, listed, slug
from bladework.engine.errors import within
from bladework.journal.actions import Seating
from bladework.journal.kept_encounters import Draft, KeptEncounters
from bladework.journal.library import Library
from bladework.journal.live import LiveFight

Places = dict[str, dict[str, int]]
"""For each kept party in a fight: each member's place among the entrants."""


class Campaign:
    def __init__(self, library: Library | None = None) -> None:
        self.library = library or Library()
        self.home = self.library.folder.parent
        self.encounters = KeptEncounters(self.home / "encounters")
        self.parties = Parties(self.library)
        self.monsters = KeptFiles(self.home, "monster")
        self.evenings = KeptFiles(self.home, "evening")

    # Encounters that name kept files

    def opened(self, source: str, worn: bool = True) -> Written:
        """The keys of a kept party or monster. No other file is ever opened for a request."""
        if id := referred(self.parties, source):
            return self.parties.party(id).as_it_stands(worn)
        if id := referred(self.monsters, source):
            return keyed(self.monsters.open(id).encounter, KEYS)
        raise BadInput("this is no kept party or monster, and no other file can be opened from here.")

    def with_rosters_as_entries(self, encounter: Written) -> Written:
        """A kept file may be named under `roster` too, as any file of fighters may."""
        keys = tidied(encounter)
        names = keys.get("roster", [])
        names = names if isinstance(names, list) else [names]
        kept = [each for each in names if referred(self.parties, each) or referred(self.monsters, each)]
        if not kept or not isinstance(fighters := keys.get("fighters", []), list):
            return encounter
        del keys["roster"]
        others, named = [each for each in names if each not in kept], borrowing.sources_of(keys)
        added = [{"from": each} for each in dict.fromkeys(kept) if each not in named]
        return keys | {"fighters": [*fighters, *added]} | ({"roster": others} if others else {})

    def marked(self, encounter: Written, *parties: Party, worn: bool = True) -> Written:
        """With its sheets copied in, and each party's members still marked as such. `parties` stand in for
        those on disk."""
        given = {reference(self.parties, each.id): each for each in parties}

        def opened(source: str) -> Written:
            return given[source].as_it_stands(worn) if source in given else self.opened(source, worn)

        named = self.with_rosters_as_entries(encounter)
        if not borrowing.sources_of(keys := tidied(named)):
            return encounter
        return borrowing.with_loans(keys, opened, lambda _: None)

    def standalone(self, encounter: Written, worn: bool = True) -> Written:
        return borrowing.unmarked(self.marked(encounter, worn=worn))

    def newcomer(self, entry: Written, game: str) -> tuple[Written, Written]:
        """The sheet of one who is taken `from` a kept file, and the rules that it brings."""
        whole = self.standalone({"system": game, "fighters": [entry]})
        if whole["fighters"][1:]:
            raise BadInput("a party comes whole, so it cannot join in mid-fight. Add its members one by one.")
        return whole["fighters"][0], whole.get("rules", {})

    # Fights

    def start(self, encounter: Written, seating: Seating, trial: bool = False) -> LiveFight:
        """The fight counts for each kept party in it, unless it is a `trial`."""
        came_from = self.parties_in(seating.carry_from) if seating.carry_from else {}
        written = self.marked(encounter, worn=not came_from)
        places = _places(written)
        if seating.carry_from and places.keys() - came_from.keys():
            raise BadInput("a kept party brings its own wounds, so none can be carried from another fight.")
        parties = [] if trial else [id for id in places | came_from if id in self.parties]

        def announce(id: str, fight: Fight) -> None:
            for party in parties:
                if came_from and seating.rest:
                    self.parties.rest(party)
                where = self._carried(came_from[party], fight) if came_from else places[party]
                self.parties.enter(party, id, fight, where)

        with self.parties.locked() if parties else nullcontext():
            notes = [] if came_from else [_opening_note(self.parties.party(id)) for id in parties]
            return self.library.start(borrowing.unmarked(written), seating, notes, announce)

    def _carried(self, entry: Fought, fight: Fight) -> dict[str, int]:
        last = self.library.open(entry.fight).standing().fight.entrants
        places = {slug(each.name): place for place, each in enumerate(fight.entrants)}
        members = {id: last[place] for id, place in entry.places.items() if place < len(last)}
        return {
            id: places[slug(known.name)]
            for id, each in members.items()
            for known in (each.formerly, each)
            if known and slug(known.name) in places
        }

    def parties_in(self, fight: str) -> dict[str, Fought]:
        """The kept parties that went into a saved fight, each with its entry for it."""
        histories = self.parties.histories().items()
        return {id: each for id, history in histories for each in history.fights if each.fight == fight}

    def discard_fight(self, id: str) -> None:
        """Its parties first take note of how it stands."""
        self.parties.histories()
        self.library.discard(id)

    # Discarding what may be in use

    def encounters_with(self, kept: KeptFiles, id: str) -> Iterator[Draft]:
        for draft in self.encounters.readable():
            with suppress(BadInput):
                keys = tidied(self.with_rosters_as_entries(draft.encounter))
                if reference(kept, id) in borrowing.sources_of(keys):
                    yield structs.replace(draft, encounter=keys)

    def evenings_with(self, kept: KeptEncounters, id: str) -> list[Draft]:
        return [each for each in self.evenings.readable() if reference(kept, id) in _texts(each.encounter)]

    def discard(self, kept: KeptEncounters, id: str) -> list[str]:
        """Each encounter that uses a party or a monster is given a copy. Gives their titles."""
        kept.path(id)
        if evenings := self.evenings_with(kept, id):
            titles = listed([f"“{self.evenings.line(each.id).title}”" for each in evenings[:5]])
            raise BadInput(f"this {kept.what} is in the evening {titles}. Change or discard that first.")
        users = list(self.encounters_with(kept, id)) if isinstance(kept, KeptFiles) else []
        titles_of_users = [self.encounters.line(each.id).title for each in users]
        with within(f"“{''.join(titles_of_users[:1])}” uses it, and cannot be given a copy"):
            copied = [self._with_copy(each, reference(kept, id)) for each in users]
        for draft in copied:
            self.encounters.keep(draft)
        kept.discard(id)
        return titles_of_users

    def _with_copy(self, draft: Draft, source: str) -> Draft:
        borrowing.check_fighters(keys := self.opened(source), system_of(draft.encounter))
        entries = borrowing.one_each(draft.encounter["fighters"], source, keys, lambda _: None)
        whole = borrowing.copied_in(draft.encounter | {"fighters": entries}, {source: keys})
        return structs.replace(draft, encounter=borrowing.unmarked(whole))


def _opening_note(party: Party) -> str:
    if all(each.state for each in party.members):
        raise BadInput(f"nobody of {party.title} is fit to fight. Rest the party first.")
    return f"{party.account()} The party will remember what this fight does to it."


def _places(written: Written) -> Places:
    """Only a party's own marks are tuples, so no file or request can forge one."""
    places: Places = {}
    fighters, place = written.get("fighters"), 0
    marked = isinstance(fighters, list) and all(isinstance(each, dict) for each in fighters)
    if not (fighters and marked and any(borrowing.MARK in each for each in fighters)):
        return places
    for fighter in fighters:
        if isinstance(mark := fighter.get(borrowing.MARK), tuple):
            places.setdefault(mark[0], {}).setdefault(mark[1], place)
        with within(borrowing.id_of(fighter)[:60]), within("count"):
            place += copies(fighter)
    return places


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value.replace("\\", "/")
    elif isinstance(value, Mapping | list):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(each)
