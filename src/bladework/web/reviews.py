"""Reviews that run behind the pages, one at a time, each in a process of its own."""

from contextlib import closing
from threading import Lock, Thread

from litestar.exceptions import NotFoundException
from msgspec import Struct

from bladework.journal.advising.review import reviewing
from bladework.journal.advising.worker import Worker
from bladework.journal.live import LiveFight
from bladework.journal.records import Archive
from bladework.report.review import Review
from bladework.web.errors import explained

MOST_KEPT = 10


class Progress(Struct, frozen=True):
    running: bool
    done: float
    version: int
    """Of the fight, as it was reviewed."""
    undos: int
    review: Review | None
    """As far as it has got."""
    error: str


class Reviewing:
    def __init__(self, live: LiveFight, turn: Lock) -> None:
        archive = live.archive()
        self.head = archive.head
        self.running, self.error = True, ""
        self.review: Review | None = None
        self._worker = Worker()
        Thread(target=self._run, args=(archive, turn), daemon=True).start()

    def progress(self) -> Progress:
        running, review = self.running, self.review
        done = review.done if review else 0.0
        return Progress(running, done, self.head.version, self.head.undos, review, self.error)

    def stop(self) -> None:
        self.running = False
        self._worker.close()

    def _run(self, archive: Archive, turn: Lock) -> None:
        try:
            with turn, closing(self._worker):
                for review in self._worker.each(reviewing, archive):
                    self.review = review
        except Exception as error:
            self.error = explained(error)[1] if self.running else ""
        self.running = False


class Reviews:
    """The latest review of each of a few fights, kept until the table stops."""

    def __init__(self) -> None:
        self._kept: dict[str, Reviewing] = {}
        self._lock, self._turn = Lock(), Lock()

    def start(self, live: LiveFight) -> Reviewing:
        """Unless the fight, as it stands, has a whole review or one under way."""
        version = live.standing().head.version
        with self._lock:
            if kept := self._kept.get(live.id):
                if kept.head.version == version and (
                    kept.running or (kept.review and not kept.review.partial)
                ):
                    return kept
                self._kept.pop(live.id).stop()
            self._kept[live.id] = Reviewing(live, self._turn)
            if len(self._kept) > MOST_KEPT:
                self._kept.pop(next(iter(self._kept))).stop()
            return self._kept[live.id]

    def __contains__(self, id: str) -> bool:
        return id in self._kept

    def find(self, id: str) -> Reviewing:
        if not (kept := self._kept.get(id)):
            raise NotFoundException(
                "that fight has no review: one lasts until the table stops. Start another."
            )
        return kept

    def stop(self) -> None:
        with self._lock:
            for each in self._kept.values():
                each.stop()
