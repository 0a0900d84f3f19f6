"""Who is watching what. After a change each thing is worked out once, however many watch it."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import anyio
import msgspec
from litestar.response import ServerSentEventMessage

ResultT = TypeVar("ResultT")

LULL = 0.02
"""Seconds from a change to the work on it, in which the answer that made it gets its reply."""
POLL = 0.5
"""Seconds between looks for what another program has done."""

_worked_out: ContextVar[dict[Hashable, Any] | None] = ContextVar("worked out in this look", default=None)


def shared(work: Callable[..., ResultT], *arguments: Hashable) -> ResultT:
    """`work(*arguments)`. While a change is being pushed, all who ask get one result: do not alter it."""
    if (known := _worked_out.get()) is None:
        return work(*arguments)
    if (work, arguments) not in known:
        known[work, arguments] = work(*arguments)
    return cast(ResultT, known[work, arguments])


class Event(ServerSentEventMessage):
    """JSON is one line. Litestar's search of it for line breaks would cost a tenth of a push."""

    data: bytes

    def encode(self) -> bytes:
        return b"data: %b\r\n\r\n" % self.data


@dataclass(eq=False)
class Feed:
    """One thing to watch."""

    topic: Hashable
    see: Callable[[], object]
    stamp: Callable[[], object]
    """Cheap, and different whenever another program may have changed what `see` gives."""
    latest: Event | None = None
    error: Exception | None = None
    _stamped: object = None

    def look(self, notified: bool) -> None:
        try:
            stamp = shared(self.stamp)
            if notified or not self.latest or stamp != self._stamped:
                data, self._stamped = msgspec.json.encode(self.see()), stamp
                if not self.latest or data != self.latest.data:
                    self.latest = Event(data)
        except Exception as error:
            self.error = error


@dataclass(eq=False)
class Watcher:
    """It has no queue: one that falls behind skips to the latest."""

    feed: Feed
    players: bool
    admitted: Callable[[], bool]
    """Whether its key still holds."""
    latest: Event | None = None
    ended: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Changes:
    """`notify` may be called from any thread, and the rest only from the server's loop."""

    def __init__(self) -> None:
        self.watchers: set[Watcher] = set()
        self._notified = self._closed = False
        self._woken = asyncio.Event()
        self._pushing: asyncio.Task[None] | None = None

    def notify(self) -> None:
        """Something may have changed. This returns at once, and costs nothing when nobody is watching."""
        self._notified = True
        if pushing := self._pushing:
            # The loop may have closed by now.
            with suppress(RuntimeError):
                pushing.get_loop().call_soon_threadsafe(self._woken.set)

    def join(self, feed: Feed, players: bool, admitted: Callable[[], bool]) -> Watcher:
        """The watcher is woken when it has something to send, or has ended."""
        feed = next((each.feed for each in self.watchers if each.feed.topic == feed.topic), feed)
        self.watchers.add(watcher := Watcher(feed, players, admitted))
        if self._closed:
            self.end(watcher)
        elif not self._pushing:
            self._woken = asyncio.Event()
            self._pushing = asyncio.create_task(self._push())
        self._woken.set()
        return watcher

    def end(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        watcher.ended = True
        watcher.woken.set()

    def close(self) -> None:
        self._closed = True
        for watcher in list(self.watchers):
            self.end(watcher)

    async def _push(self) -> None:
        try:
            while self.watchers:
                with anyio.move_on_after(POLL):
                    await self._woken.wait()
                if self._notified:
                    await asyncio.sleep(LULL)
                self._woken.clear()
                notified, self._notified = self._notified, False
                watchers = list(self.watchers)
                feeds = {each.feed for each in watchers}
                await anyio.to_thread.run_sync(_look, feeds, notified, abandon_on_cancel=True)
                for watcher in watchers:
                    self._tell(watcher)
        finally:
            self._pushing = None

    def _tell(self, watcher: Watcher) -> None:
        if watcher.feed.error or not watcher.admitted():
            self.end(watcher)
        elif watcher.latest is not watcher.feed.latest:
            watcher.latest = watcher.feed.latest
            watcher.woken.set()


def _look(feeds: set[Feed], notified: bool) -> None:
    # The thread is given a copy of the context, so this lasts for one call.
    _worked_out.set({})
    for feed in feeds:
        feed.look(notified)
