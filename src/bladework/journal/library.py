"""The folder of saved fights."""

import os
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
import platformdirs
from msgspec import Struct, structs

from bladework import encounter
from bladework.encounter.files import contents
from bladework.encounter.images import with_image
from bladework.encounter.written import Written
from bladework.engine import BadInput, Fight, find, limits
from bladework.engine.log import Entry
from bladework.engine.names import printable
from bladework.engine.played import PlayedTable
from bladework.journal import carrying, folders, manners, setups
from bladework.journal.actions import Seating
from bladework.journal.advising.retracing import cut_at
from bladework.journal.editing import edits, map_edits
from bladework.journal.errors import NoSuchFight, Stale, Unreadable
from bladework.journal.kept_images import PREFIX, KeptImages
from bladework.journal.live import LiveFight, Standing, now, summed_up
from bladework.journal.records import Archive, Handling, Head, Position
from bladework.journal.runner import Runner
from bladework.journal.saves import documents, store
from bladework.journal.saves.checks import check_save
from bladework.report.review import Place

ARCHIVE_BYTES = 50_000_000
SUFFIX = ".sqlite"
COPY = " (copy)"
TENTATIVE_LIFE = timedelta(days=7)
"""After this, a fight in which nothing was ever done is discarded."""
LISTING_PATIENCE = 0.5
"""Seconds, so that one locked save does not hold up the list."""


class Saved(Struct, frozen=True):
    """A line in the list of saves. One that cannot be read has only its id and its `problem`."""

    id: str
    title: str = ""
    system: str = ""
    round: int = 0
    outcome: str = ""
    changed: str = ""
    problem: str = ""
    started: str = ""
    run: int = 0
    """Among saves that share a title, 1 for the first to be started. 0 if no other shares it."""
    health: dict[str, tuple[int, int]] = {}
    """What each side has left, and of how much."""


def home() -> Path:
    return Path(
        os.environ.get("BLADEWORK_HOME") or platformdirs.user_data_dir("bladework", False)
    ).expanduser()


def exported(file: str) -> bytes | None:
    """The file's contents, if it is an exported fight and not an encounter."""
    if not (file.lower().endswith(".json") and os.path.isfile(file)):
        return None
    document = contents(Path(file), ARCHIVE_BYTES)
    try:
        msgspec.json.decode(document, type=documents.Formatted)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return document


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "fights"
        self.images = KeptImages(self.folder.parent / "encounters")
        self._checked: set[Path] = set()

    def saves(self) -> list[Saved]:
        """The latest first."""
        found = [each for path in folders.every(self.folder, SUFFIX) if (each := _listed(path))]
        found.sort(key=lambda each: (each.started, each.id))
        titles, runs = Counter(each.title for each in found), Counter[str]()
        for at, each in enumerate(found):
            if titles[each.title] > 1 and not each.problem:
                runs[each.title] += 1
                found[at] = structs.replace(each, run=runs[each.title])
        return sorted(found, key=lambda each: each.changed, reverse=True)

    def __contains__(self, id: str) -> bool:
        return bool(folders.named(self.folder, id, SUFFIX))

    def _path(self, id: str) -> Path:
        if not (path := folders.named(self.folder, id, SUFFIX)):
            raise NoSuchFight(f"there is no saved fight {id[:60]!r}.")
        return path

    def open(self, id: str) -> LiveFight:
        """The whole save is checked the first time, so that nothing is ever written to a damaged one."""
        live = LiveFight(self._path(id))
        if live.path not in self._checked:
            check_save(live.archive())
            self._checked.add(live.path)
        return live

    def start(
        self,
        written: Written,
        seating: Seating | None = None,
        notes: Sequence[str] = (),
        announce: Callable[[str, Fight], None] | None = None,
    ) -> LiveFight:
        """Begin a fight from an encounter as `encounter.read` gives it. `notes` open the GM's log.
        `announce` is given the id and the fight before there is any save."""
        seating = seating or Seating()
        if image := self.images.of(written):
            written = with_image(written, PREFIX + image.name)
        if seating.carry_from:
            last = self.open(seating.carry_from).standing()
            fight, written, side, accounts = carrying.carried(
                last.runner, last.written, written, seating.rest
            )
        elif seating.rest:
            raise BadInput("a rest is for a party that is carried from a saved fight. Name that fight too.")
        else:
            fight, side, accounts = encounter.build(written), "", []
        party = find(seating.party or side or fight.party, fight.sides, "side")
        hidden = {edits.index_of(fight, who) for who in seating.hidden}
        hidden |= {index for index, entrant in enumerate(fight.entrants) if entrant.hidden}
        if fight.map and seating.hidden:
            fight = map_edits.placed_with_hidden(fight, written, hidden)
        seats = tuple(
            Handling(seating.decides, seating.rolls, index in hidden)
            if entrant.side == party
            else Handling(hidden=index in hidden)
            for index, entrant in enumerate(fight.entrants)
        )
        seed = secrets.randbits(48) if seating.seed is None else seating.seed
        fight = fight.with_rolled_health(seed)
        runner = Runner(fight, seed, Position(PlayedTable(fight).opening, seats, party, paused=True))
        if notes:
            runner.write(*(Entry("note", each) for each in notes))
        if seating.carry_from:
            how = "has rested since" if seating.rest else "carries its wounds from"
            text = f"The party {how} the last fight."
            runner.write(*(Entry("note", each) for each in accounts))
            runner.amend(Entry("edit", text, text), lambda: None)
        if seating.monsters:
            for monsters in (each for each in fight.sides if each != party):
                manners.set_manner(runner, monsters, seating.monsters)
            manners.take_up_plans(runner)
        if not seating.paused:
            runner.run()
        title = fight.title or " against ".join(fight.sides)[:100]
        head = Head(title, fight.system.name, seed, now(), started=now(), tentative=seating.tentative)
        head = summed_up(head, runner)
        if seating.tentative:
            self._discard_abandoned()
        archive = Archive(head, {0: setups.packed(runner.fight, written)}, [runner.act("", 0)], image=image)
        id = folders.new_stem(title, "fight")
        if announce:
            announce(id, fight)
        return self._keep(archive, id)

    def head(self, id: str) -> Head:
        """Without checking the rest of the save."""
        return _head(self._path(id))

    def reopened(self, id: str) -> LiveFight:
        """A fight whose encounter is to be used again, and so needs its image among the builder's."""
        live = self.open(id)
        if image := live.image():
            self.images.keep(image)
        return live

    def take_in(self, document: bytes) -> LiveFight:
        """Import an exported fight as a new save."""
        if len(document) > ARCHIVE_BYTES:
            raise BadInput(f"that passes the limit of {ARCHIVE_BYTES // 10**6} MB on a fight.")
        archive = documents.imported(document)
        check_save(archive)
        return self._keep_anew(archive, printable(archive.head.title), tentative=False)

    def copy(self, id: str, place: Place, undos: int | None = None) -> LiveFight:
        """A new save, taken up at a place that the fight's review names. It is not listed until something is
        done in it. An undo can give that place to another moment, so it is `Stale` after other `undos`."""
        archive = self.open(id).archive()
        if undos not in (None, archive.head.undos):
            raise Stale("part of the fight has been undone since that review. Review it again.")
        title = archive.head.title
        # Shortened, a title made of the sides' names would no longer be known for one, and kept from players.
        if len(title + COPY) <= limits.NAME_LENGTH:
            title = title.removesuffix(COPY) + COPY
        self._discard_abandoned()
        return self._keep_anew(cut_at(archive, place), title, tentative=True)

    def _keep_anew(self, archive: Archive, title: str, tentative: bool) -> LiveFight:
        head = structs.replace(archive.head, title=title, tentative=tentative)
        act = archive.acts[head.at]
        runner = Standing(head, act, archive.setups[act.position.setup]).runner
        head = summed_up(structs.replace(head, started=now(), changed=now()), runner)
        return self._keep(structs.replace(archive, head=head))

    def _keep(self, archive: Archive, id: str = "") -> LiveFight:
        path = self.folder / f"{id or folders.new_stem(archive.head.title, 'fight')}{SUFFIX}"
        store.create(path, archive)
        self._checked.add(path)
        return LiveFight(path)

    def discard(self, id: str) -> None:
        path = self._path(id)
        folders.set_aside(path)
        self._checked.discard(path)

    def _discard_abandoned(self) -> None:
        """Not at once, since a tab may still be open on one."""
        long_ago = (datetime.now(UTC) - TENTATIVE_LIFE).isoformat()
        for path in folders.every(self.folder, SUFFIX):
            with suppress(BadInput):
                if (head := _head(path)).tentative and head.started < long_ago:
                    self.discard(path.stem)


def _head(path: Path) -> Head:
    with store.reading(path, LISTING_PATIENCE) as save:
        return save.head()


def _listed(path: Path) -> Saved | None:
    try:
        head = _head(path)
    except Unreadable as error:
        return Saved(path.stem, problem=str(error))
    standing = (head.title, head.system, head.round, head.outcome, head.changed)
    return None if head.tentative else Saved(path.stem, *standing, started=head.started, health=head.health)
