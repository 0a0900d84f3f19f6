"""What one server shares between its requests."""

from collections.abc import Callable, Collection
from typing import TypeVar
from urllib.parse import quote

import anyio
from litestar.di import NamedDependency
from litestar.exceptions import TooManyRequestsException
from msgspec import structs

from bladework.campaign.folder import Campaign
from bladework.encounter.borrowing import source_of
from bladework.encounter.house_rules import layered
from bladework.encounter.written import Written
from bladework.engine import BadInput, Fight
from bladework.journal import players
from bladework.journal.actions import Action, Add, Answer, Answers, Proceed, Seating
from bladework.journal.advising import live_advice
from bladework.journal.advising.live_advice import Call, LiveAdvice
from bladework.journal.advising.practising import Practising
from bladework.journal.advising.worker import Worker
from bladework.journal.library import Library
from bladework.journal.live import LiveFight, Standing
from bladework.journal.players import PlayersView
from bladework.journal.views import GMView
from bladework.web import showing
from bladework.web.changes import Changes
from bladework.web.guards import Network
from bladework.web.improving import Searches
from bladework.web.reviews import Reviews
from bladework.web.seats.phones import Phones
from bladework.web.showing import Shown
from bladework.web.studies import Studies

ResultT = TypeVar("ResultT")

MOST_WAITING = 8


class Lane:
    """A thread for analysis with a short queue, apart from the threads that take answers."""

    def __init__(self) -> None:
        self._limiter = anyio.CapacityLimiter(1)
        self._jobs = 0

    async def run(self, job: Callable[[], ResultT]) -> ResultT:
        if self._jobs > MOST_WAITING:
            raise TooManyRequestsException("too much analysis is waiting. Ask again in a moment.")
        self._jobs += 1
        try:
            return await anyio.to_thread.run_sync(job, limiter=self._limiter)
        finally:
            self._jobs -= 1


class AppState:
    def __init__(
        self, library: Library, network: Network | None = None, allowed_origins: Collection[str] = ()
    ) -> None:
        self.library = library
        self.home = library.folder.parent
        self.campaign = Campaign(library)
        self.encounters = self.campaign.encounters
        self.network = network
        self.allowed_origins = allowed_origins
        """The other sites whose scripts may call the API."""
        self.changes = Changes()
        self._shown = showing.last_shown(self.home)
        """The fight that the players see: the one last started, played or shown."""
        self.phones = Phones(library, self.changes, lambda: self._shown)
        self.odds_lane, self.forecast_lane, self.advice_lane = Lane(), Lane(), Lane()
        self.seat_odds_lane, self.seat_advice_lane = Lane(), Lane()
        """The players' own, so that they cannot fill the GM's."""
        self.live_lane = Lane()
        """For the advice and forecasts of live fights, which share what is learnt of each."""
        self._worker = Worker()
        self.analyse: Call = self._worker.call
        self.practising = Practising()
        self._planner, self.plan_lane = Worker(), Lane()
        self.plan: Call = self._planner.call
        self.studies, self.reviews = Studies(), Reviews()
        self.searches, self.improve_lane = Searches(), Lane()

    def close(self) -> None:
        """Stop all that runs behind the pages."""
        self.studies.stop()
        self.searches.stop()
        self.reviews.stop()
        self._worker.close()
        self.practising.close()
        self._planner.close()

    def warm_up(self, id: str) -> None:
        live_advice.warm_up(self.library.open(id).standing(), self.analyse, self.practising)

    def advice(self, standing: Standing, after: int) -> LiveAdvice:
        return live_advice.advice(standing, after, self.analyse, self.practising)

    def start(self, encounter: Written, seating: Seating, trial: bool = False) -> GMView:
        return self.started(self.campaign.start(encounter, seating, trial), seating)

    def started(self, live: LiveFight, seating: Seating) -> GMView:
        # A fight that starts paused is still being prepared.
        if not seating.paused:
            self.follow(live.id)
        return live.view()

    def act(self, id: str, version: int, action: Action, since: int | None = None) -> GMView:
        if isinstance(action, Add) and action.fighter and source_of(action.fighter):
            fighter, rules = self.campaign.newcomer(action.fighter, self.library.head(id).system)
            action = structs.replace(action, fighter=fighter, rules=layered(rules, action.rules))
        view = self.library.open(id).act(version, action, since)
        # A note, an edit or an undo may be the GM preparing another fight.
        if isinstance(action, Answer | Answers | Proceed):
            self.follow(id)
        self.changes.notify()
        return view

    def follow(self, id: str) -> None:
        """Have the players see this fight whenever it is under way."""
        self._put_up(Shown(id))

    def show(self, id: str) -> None:
        """Have the players see this fight now, even if it is still being set up."""
        self._put_up(Shown(id, early=not self.library.open(id).standing().runner.begun))

    def _put_up(self, shown: Shown) -> None:
        if shown != self._shown:
            self.phones.leave_fight()
            self._shown = shown
            showing.remember(self.home, shown)
            self.changes.notify()

    def stamp(self, id: str) -> object:
        """Cheap to read, and different after any change to a save, such as a forecast for its chart."""
        live = self.library.open(id)
        return live.head(), live.path.stat().st_mtime_ns

    def shown_stamp(self) -> object:
        """The same for the fight that is shown, but for its forecasts."""
        try:
            return self._shown and self.library.open(self._shown.fight).head()
        except BadInput:
            return None

    def is_showing(self, id: str) -> bool:
        return bool(self._shown and self._shown.fight == id and self.players_view())

    def players_view(self) -> PlayersView | None:
        """None until there is something to watch. The players are told nothing of why."""
        return now.view if (now := self.phones.now()) else None

    def watched(self) -> LiveFight | None:
        """The fight that the players can see now."""
        shown = self._shown
        return self.library.open(shown.fight) if shown and self.is_showing(shown.fight) else None

    def image_address(self, id: str) -> str:
        """Where the GM's page finds the image under a fight's map, if it has one."""
        name = self.library.open(id).image_name()
        return name and f"/api/fights/{quote(id, safe='')}/images/{quote(name, safe='')}"

    def players_image_address(self) -> str:
        """It names no fight, since an id holds the GM's title."""
        name = now.image if (now := self.phones.now()) else ""
        return name and f"/api/players/images/{quote(name, safe='')}"

    def players_rules(self) -> Fight | None:
        """The rules of the fight that the players are watching, as they may read them."""
        return players.rules(live.standing().runner) if (live := self.watched()) else None

    def renew_players_link(self) -> str:
        if not self.network:
            raise BadInput(
                "there is no players' link: start the table with --lan or --public-url to have one."
            )
        self.phones.seats.clear()
        self.network.players_key = showing.renew_players_key(self.home)
        self.changes.notify()
        return self.network.players_link


WithAppState = NamedDependency[AppState]
"""A handler gets it through a parameter `app_state: WithAppState`."""
