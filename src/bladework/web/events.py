"""Turns a function that gives what a watcher may see into a stream of server-sent events.

An event has no id, and is sent only when its data differs from the last, so it betrays no secret change.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from functools import partial
from typing import Any

import anyio
from litestar import Request
from litestar.exceptions import ServiceUnavailableException, TooManyRequestsException
from litestar.response import ServerSentEvent, ServerSentEventMessage

from bladework.web.app_state import AppState
from bladework.web.changes import Feed, Watcher
from bladework.web.guards import is_for_players, still_admitted

Asker = Request[Any, Any, Any]
"""A handler gets it through a parameter `request: Asker`."""

MOST_STREAMS = 100
"""For the players, and as many again for the GM."""
KEEP_ALIVE = 15.0
"""Seconds. Proxies drop a silent connection, and `following.js` takes a longer silence for a lost one."""

_NOTHING = ServerSentEventMessage(data=None, comment="")


async def stream(
    request: Asker,
    app_state: AppState,
    topic: Hashable,
    see: Callable[[], object],
    fight: str | None = None,
    stamp: Callable[[], object] | None = None,
) -> ServerSentEvent:
    """What `see` gives, as JSON: now, and whenever it has changed.

    Streams with an equal `topic` share one `see`, so the topic must say all that it depends on. It is called
    in a thread, after `changes.notify()` or a change to the save of `fight`, by default the one shown, or
    else to what `stamp` gives.
    What it raises at first is the reply. What it raises later ends the stream.
    """
    changes, players = app_state.changes, is_for_players(request.scope["path"])
    if sum(each.players == players for each in changes.watchers) >= MOST_STREAMS:
        whose = "the players'" if players else "the GM's"
        raise TooManyRequestsException(
            f"{MOST_STREAMS} of {whose} pages are following this table, which is the limit. Close one."
        )
    stamp = stamp or (partial(app_state.stamp, fight) if fight else app_state.shown_stamp)
    admitted = partial(still_admitted, request.scope, app_state.network)
    watcher = changes.join(Feed(topic, see, stamp), players, admitted)
    # The request's task ends however the connection does, even if the events were never started.
    if task := asyncio.current_task():
        task.add_done_callback(lambda _: changes.end(watcher))
    await watcher.woken.wait()
    if not watcher.latest:
        raise watcher.feed.error or ServiceUnavailableException("the table closed this stream. Ask again.")
    return ServerSentEvent(
        _events(watcher, once=request.query_params.get("once") == "true"),
        headers={"Cache-Control": "no-store, no-transform"},
    )


async def _events(watcher: Watcher, once: bool) -> AsyncIterator[ServerSentEventMessage]:
    while not watcher.ended:
        news = watcher.woken.is_set() and watcher.latest
        watcher.woken.clear()
        yield news or _NOTHING
        if once:
            return
        with anyio.move_on_after(KEEP_ALIVE):
            await watcher.woken.wait()
