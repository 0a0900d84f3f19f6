"""What the players may not read in the log.

A line is judged twice: as it is written, so that what was done in hiding stays secret after a reveal, and as
it is shown, since the GM may have hidden a fighter or corrected the party in between.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import structs

from bladework.engine import IDLE, Fight
from bladework.engine.conditions import ABSENT
from bladework.engine.log import Entry, event_entry
from bladework.engine.played import PlayedTable
from bladework.engine.powers.using import Uses
from bladework.engine.table import AnyTable
from bladework.journal.aliases import Aliases
from bladework.journal.records import Handling

_PLAIN_TO_SEE = ("The GM adds ", "The GM removes ", "The GM reveals ", "The GM moves ")
"""The only edits of a monster that the players read of. A save holds nothing of an edit but its words."""


def absent(table: AnyTable) -> set[int]:
    return {each.index for each in table.fighters if ABSENT.name in each.status.conditions}


def unseen(table: AnyTable, seats: Sequence[Handling]) -> set[int]:
    """Those whom the GM has hidden, and those who have yet to arrive."""
    return absent(table) | {index for index, seat in enumerate(seats) if seat.hidden}


def behind_step(table: PlayedTable) -> set[int]:
    """Whoever's power this step carries out. A save against it names only the one who saves."""
    return {table.attending.who} if table.attending and table.attending.name else set()


def of_step(entries: Sequence[Entry], table: PlayedTable, seats: Sequence[Handling]) -> Iterator[Entry]:
    """A step's entries, each listing also whoever its fighters have dealt with in the step. A wound names
    only its victim, yet it would give away a hidden attacker."""
    entries = _without_unseen_targets(entries, table, seats)
    dealings: dict[int, set[int]] = defaultdict(set)
    for entry in entries:
        # An entry that names many, as an order of initiative does, is no dealing between them.
        for index in entry.fighters if len(entry.fighters) == 2 else ():
            dealings[index].update(entry.fighters)
    shared = [each.note for _, each in table.answers if each.option == IDLE and each.public and each.note]
    for entry in entries:
        if entry.fighters and all(seats[index].removed for index in entry.fighters):
            # The game sees a removed fighter as fallen, and would say so.
            continue
        others = {other for index in entry.fighters for other in (*dealings[index], *behind_step(table))}
        others -= set(entry.fighters)
        public = entry.public
        if entry.kind == "note":
            who = table.fighters[entry.fighters[0]].name
            note = next((each for each in shared if entry.text == f"{who} does something else: {each}"), "")
            public = f"{who}: {note}" if note else _something_else(who)
        if entry.kind == "end":
            public = public_outcome(entry.text, table, seats)
        yield structs.replace(entry, public=public, fighters=(*entry.fighters, *sorted(others)))


def _without_unseen_targets(
    entries: Sequence[Entry], table: PlayedTable, seats: Sequence[Handling]
) -> list[Entry]:
    """An area may catch one who is hidden. Were its line to vanish for that, it would be a sign of it."""
    mended = {}
    for event in table.events:
        if isinstance(event, Uses):
            hidden = unseen(table, seats)
            if seen := tuple(each for each in event.targets if each.index not in hidden):
                told = event_entry(structs.replace(event, targets=seen))
                mended[event.words()] = structs.replace(told, text=event.words())
    return [mended.get(each.text, each) for each in entries]


def _something_else(who: str) -> str:
    return f"{who} does something else."


def public_outcome(outcome: str, table: AnyTable, seats: Sequence[Handling]) -> str:
    """The outcome, unless it names a side that the players have not seen."""
    winner = table.result.winner if table.result else None
    hidden = unseen(table, seats)
    seen = {fighter.side for fighter in table.fighters if fighter.index not in hidden}
    return outcome if winner is None or winner in seen else "The fight is over."


def veiled(entries: Iterable[Entry], fight: Fight, hidden: Collection[int]) -> tuple[Entry, ...]:
    """The entries with nothing public left in those that would give away a fighter who is hidden now."""
    if not hidden:
        return tuple(entries)
    censor = Censor(fight, {at: each.name for at, each in enumerate(fight.entrants) if at not in hidden})
    return tuple(structs.replace(each, public="") if censor.betrays(each) else each for each in entries)


class Censor:
    """Puts the GM's words into the players' names. A fighter with no alias is one that they cannot see."""

    def __init__(self, fight: Fight, aliases: Aliases) -> None:
        self._fight, self._entrants = fight, fight.entrants
        self._aliases = aliases
        self._indexes = {entrant.name: index for index, entrant in enumerate(fight.entrants)}
        self._as_they_are = all(aliases.get(index) == name for name, index in self._indexes.items())
        longest_first = sorted(self._indexes, key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def before(self, entry: Entry) -> "Censor":
        """The one for the lines above this entry, which are read under the names and sides of their time."""
        if not (entry.formerly and entry.fighters):
            return self
        name, side = entry.formerly
        return Censor(self._fight.with_entrant(entry.fighters[0], name=name, side=side), self._aliases)

    def words(self, text: str) -> str:
        """The text in the players' names, or nothing if it names a hidden fighter."""
        if self._as_they_are:
            return text
        if any(self._indexes[name] not in self._aliases for name in self._names.findall(text)):
            return ""
        return self._names.sub(lambda name: self._aliases[self._indexes[name[0]]], text)

    def betrays(self, entry: Entry) -> bool:
        if any(index not in self._aliases for index in entry.fighters):
            return True
        # A game's line may name a fighter in passing, as the reason that an action is lost.
        return entry.kind == "event" and not self.words(entry.public)

    def line(self, entry: Entry, party: str) -> str:
        """What the players read of an entry, if anything."""
        public = entry.public
        if not public or self.betrays(entry):
            return ""
        if not entry.fighters:
            return public
        who, alias = self._entrants[entry.fighters[0]], self._aliases[entry.fighters[0]]
        if entry.kind == "note":
            # A shared note stands as it was typed. Any other is withheld, though format 1 marks it public.
            shared = public.startswith(f"{who.name}: ")
            return alias + public.removeprefix(who.name) if shared else _something_else(alias)
        if who.side != party:
            if entry.kind == "edit" and not public.startswith(_PLAIN_TO_SEE):
                return ""
            # A roll that comes to a number has the roller's figures in it.
            if entry.kind == "roll" and re.search(r"\d", public.removeprefix(who.name)):
                return ""
        return self.words(public)
