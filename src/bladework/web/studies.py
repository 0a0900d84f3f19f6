"""Balance reports that run behind the pages, one at a time."""

from __future__ import annotations

import secrets
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Annotated, Any

from litestar.exceptions import NotFoundException
from msgspec import Meta, Struct

from bladework import encounter
from bladework.analysis.difficulty import Difficulty
from bladework.engine import BadInput
from bladework.journal.actions import Name, Text
from bladework.web.errors import explained

if TYPE_CHECKING:
    from bladework.analysis.balance import Report

MOST_KEPT = 10


class Wanted(Struct, frozen=True, forbid_unknown_fields=True):
    encounter: dict[str, Any]
    actor: Name | None = None
    vary: Annotated[tuple[Text, ...], Meta(max_length=2)] = ()
    effort: Annotated[float, Meta(ge=0.01, le=4)] = 1
    """Times the usual budget."""
    difficulty: Difficulty | None = None


class Study:
    """It is `running`, or else it has a `report` or an `error`."""

    def __init__(self, wanted: Wanted) -> None:
        self.id = secrets.token_hex(4)
        self.title = encounter.build(wanted.encounter).title
        self.done = 0.0
        self.report: Report | None = None
        self.error = ""
        self.stop = Event()
        Thread(target=self._run, args=(wanted,), daemon=True).start()

    @property
    def running(self) -> bool:
        return not (self.report or self.error)

    def _progress(self, done: float, total: float) -> None:
        self.done = done / max(total, 1)

    def _run(self, wanted: Wanted) -> None:
        try:
            # Imported here, since its charts would slow the table's start.
            from bladework.analysis.balance import BUDGET, balance

            self.report = balance(
                wanted.encounter,
                actor=wanted.actor,
                vary=wanted.vary,
                difficulty=wanted.difficulty,
                budget=round(BUDGET * wanted.effort),
                progress=self._progress,
                stop=self.stop,
            )
        except Exception as error:
            self.error = explained(error)[1]


class Studies:
    """The latest reports, kept until the table stops."""

    def __init__(self) -> None:
        self._kept: list[Study] = []
        self._lock = Lock()

    def start(self, wanted: Wanted) -> Study:
        with self._lock:
            if self.running():
                raise BadInput("another balance report is running. Wait for it, or stop it on the home page.")
            self._kept = [Study(wanted), *self._kept][:MOST_KEPT]
            return self._kept[0]

    def running(self) -> bool:
        return any(each.running for each in self._kept)

    def stop(self) -> None:
        for each in self._kept:
            each.stop.set()

    def latest(self) -> list[Study]:
        return self._kept

    def find(self, id: str) -> Study:
        for each in self._kept:
            if each.id == id:
                return each
        raise NotFoundException("that report is gone: one lasts until the table stops. Run it again.")
