"""The builder's search for what would improve a fighter. One runs at a time, behind the page."""

import secrets
from threading import Event, Thread
from typing import Annotated, Any

from litestar.exceptions import NotFoundException
from msgspec import Meta, Struct

from bladework import encounter
from bladework.analysis.improve import BUDGET, Improvements, improve
from bladework.analysis.improve.applying import applied
from bladework.analysis.improve.subject import Subject
from bladework.encounter.building import keys_of, rules_in_force
from bladework.engine import BadInput, slug
from bladework.web.errors import explained

MOST_EFFORT = 8


class Wanted(Struct, frozen=True, forbid_unknown_fields=True):
    encounter: dict[str, Any]
    fighter: Annotated[int, Meta(ge=0)]
    """Its place among the encounter's `fighters`."""
    effort: Annotated[float, Meta(ge=0.001, le=MOST_EFFORT)] = 0.5
    """Times the usual budget."""

    def actor(self) -> str:
        """The name that stands for this entry's fighters, and for no others."""
        fight, written = encounter.build(self.encounter), self.encounter["fighters"]
        if self.fighter >= len(written):
            raise BadInput("that fighter is no longer in the encounter.")
        rules = rules_in_force(self.encounter)
        *before, count = (len(keys_of([each], rules)) for each in written[: self.fighter + 1])
        first = fight.entrants[sum(before)]
        if count > 1 and count != sum(slug(each.group) == slug(first.group) for each in fight.entrants):
            raise BadInput(f"two sheets are called {first.group}. Give this one a name of its own first.")
        return first.group if count > 1 else first.name


class Search:
    """It is `running`, or else it has `found` something or has an `error`."""

    def __init__(self, wanted: Wanted) -> None:
        self.id, self.wanted, self.actor = secrets.token_hex(4), wanted, wanted.actor()
        self.running, self.done, self.error = True, 0.0, ""
        self.found: Improvements | None = None
        self.fighters: dict[str, dict[str, Any]] = {}
        """By each change's `set`: the fighter's table with that change made."""
        self.stop = Event()
        Thread(target=self._run, daemon=True).start()

    def _progress(self, done: float, total: float) -> None:
        self.done = done / total

    def _run(self) -> None:
        written, budget = self.wanted.encounter, round(BUDGET * self.wanted.effort)
        try:
            found = improve(written, self.actor, budget=budget, progress=self._progress, stop=self.stop)
            subject, own = Subject(written, self.actor), written["fighters"][self.wanted.fighter]
            self.fighters = {each.set: applied(subject, own, each.set) for each in found.changes}
            self.found = found
        except KeyboardInterrupt:
            self.error = "it was stopped before it had found anything."
        except Exception as error:
            self.error = explained(error)[1]
        finally:
            self.running = False


class Searches:
    """Only the latest is kept."""

    def __init__(self) -> None:
        self._latest: Search | None = None

    def start(self, wanted: Wanted) -> Search:
        earlier, self._latest = self._latest, Search(wanted)
        if earlier:
            earlier.stop.set()
        return self._latest

    def stop(self) -> None:
        if self._latest:
            self._latest.stop.set()

    def find(self, id: str) -> Search:
        if not (self._latest and self._latest.id == id):
            raise NotFoundException("another fighter is being improved, perhaps in another tab. Try again.")
        return self._latest
