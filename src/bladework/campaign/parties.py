"""The kept parties, each with the file of its history."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bladework.campaign.history import NO_HISTORY, Fought, History, Rest
from bladework.campaign.kept import KeptFiles
from bladework.campaign.party import Party
from bladework.encounter.files import contents
from bladework.encounter.wear import wear_of
from bladework.engine import BadInput, Fight, limits
from bladework.engine.errors import within
from bladework.engine.played import PlayedTable
from bladework.journal import folders
from bladework.journal.errors import NotStored, Unavailable, Unreadable
from bladework.journal.library import Library
from bladework.journal.live import now
from bladework.journal.saves.store import PATIENCE

HISTORY = "history"
HISTORY_BYTES = 20 * limits.ENCOUNTER_BYTES


class Parties(KeptFiles):
    def __init__(self, library: Library) -> None:
        super().__init__(library.folder.parent, "party")
        self.library = library
        self._file_lock = FileLock(self.folder / HISTORY / ".lock", timeout=PATIENCE)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Against other threads and other programs, such as a fight in a terminal."""
        with ExitStack() as held:
            try:
                held.enter_context(self._file_lock)
            except Timeout:
                raise Unavailable("another program is busy with the parties. Try again.") from None
            except OSError:
                # Nothing can be written there either, so there is nothing to guard.
                pass
            yield

    def history_path(self, id: str) -> Path:
        return self.folder / HISTORY / f"{id}.json"

    def _history_on_disk(self, id: str) -> History:
        if not (path := folders.named(self.folder / HISTORY, id, ".json")):
            return NO_HISTORY
        try:
            return History.decoded(contents(path, HISTORY_BYTES))
        except BadInput as error:
            raise Unreadable(
                f"{path} cannot be read, and has been left as it is: {error} "
                "Mend it, or move it away to have the party start unhurt."
            ) from None

    def history(self, id: str) -> History:
        """Brought up to date with the saves, and kept so, in case one of them is moved away."""
        if not folders.named(self.folder / HISTORY, id, ".json"):
            return NO_HISTORY
        with self.locked():
            kept = self._history_on_disk(id)
            if (history := kept.caught_up(self.library)) != kept:
                with suppress(NotStored):
                    self._write(id, history)
            return history

    def histories(self) -> dict[str, History]:
        """Of every party whose history can be read."""
        found = {}
        for id in self.ids():
            with suppress(BadInput):
                found[id] = self.history(id)
        return found

    def _write(self, id: str, history: History) -> None:
        folders.write(self.history_path(id), history.encoded(), "the party's history")

    def _change(self, id: str, change: Callable[[History], History]) -> None:
        self.path(id)
        with self.locked():
            self._write(id, change(self.history(id)))

    def party(self, id: str) -> Party:
        keys, history = self.open(id).encounter, self.history(id)
        with within(str(keys.get("title") or id)[: limits.NAME_LENGTH]):
            return Party(id, keys, history)

    def rested(self, id: str, member: str = "", fully: bool = False, wounds: int | None = None) -> Party:
        """As it would be after the rest. Nothing is kept."""
        party = self.party(id)
        if wounds is not None and (fully or not member):
            raise BadInput("`wounds` are set for one `member`, and not along with `fully`.")
        who = member and party.member(member).id
        rest = Rest(number=party.history.next_number, when=now(), member=who, fully=fully, wounds=wounds)
        rested = Party(id, party.keys, party.history.with_rest(rest))
        return party if rested.wear == party.wear else rested

    def rest(self, id: str, member: str = "", fully: bool = False, wounds: int | None = None) -> None:
        self._change(id, lambda _: self.rested(id, member, fully, wounds).history)

    def count(self, id: str, number: int, counts: bool) -> None:
        """Take a fight or a rest back, or count it again."""
        self._change(id, lambda history: history.counting(number, counts))

    def enter(self, id: str, fight_id: str, fight: Fight, places: dict[str, int]) -> None:
        """Call this before the save is made, and stay `locked` until it is. If the program is killed in
        between, the entry is one for a tentative fight that is gone, and is dropped."""
        table = PlayedTable(fight)
        wear = {member: wear_of(table, place) for member, place in places.items()}

        def entered(history: History) -> History:
            number = history.next_number
            entry = Fought(fight_id, places, wear, wear, tentative=True, number=number, when=now())
            return history.with_fight(entry)

        self._change(id, entered)
