"""A second process, at low priority. In a thread, analysis would hold the interpreter and slow every answer.

It is not one of `multiprocessing`'s, since those either cannot share their own work among cores, or outlive
a parent that is killed. This one ends as soon as it finds its pipe closed.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Lock
from typing import Any, NoReturn, ParamSpec, TypeVar
from weakref import finalize

from bladework.engine import BadInput
from bladework.journal.errors import Unavailable

Arguments = ParamSpec("Arguments")
ResultT = TypeVar("ResultT")

LOW, LOWEST = (10, "BELOW_NORMAL_PRIORITY_CLASS"), (19, "IDLE_PRIORITY_CLASS")
"""Each priority as a niceness, and as Windows names it."""


class Worker:
    """It starts with the first call, and again after a crash. Calls take turns."""

    def __init__(self, priority: tuple[int, str] = LOW) -> None:
        self._niceness, self._priority_class = priority
        self._process: subprocess.Popen[bytes] | None = None
        self._turn, self._starting = Lock(), Lock()
        self._closed = False

    def call(
        self, function: Callable[Arguments, ResultT], *args: Arguments.args, **options: Arguments.kwargs
    ) -> ResultT:
        """What the function keeps in its module is there for the next call."""
        with self._turn:
            process = self._started()
            assert process.stdin
            assert process.stdout
            try:
                process.stdin.write(pickle.dumps((function, args, options)))
                process.stdin.flush()
                result: ResultT
                result, error = pickle.load(process.stdout)
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                _end(process)
                raise Unavailable("the analysis was cut short. Ask again.") from None
        if error:
            raise error
        return result

    def each(self, generator: Callable[..., Iterator[ResultT]], *args: Any) -> Iterator[ResultT]:
        """Work on an item starts only when it is asked for. One generator runs at a time."""
        self.call(_begin, generator, *args)
        while (item := self.call(_next)) is not None:
            yield item

    def close(self) -> None:
        """For good, even in the middle of a call."""
        with self._starting:
            self._closed = True
        if self._process:
            _end(self._process)

    def _started(self) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._closed:
                raise Unavailable("the analysis has been stopped.")
            if not self._process or self._process.poll() is not None:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__, str(self._niceness)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                    # Ctrl+C is for the parent.
                    process_group=0,
                    creationflags=getattr(subprocess, self._priority_class, 0),
                )
                finalize(self, _end, self._process)
            return self._process


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.terminate()
        process.wait()


_running: list[Iterator[Any]] = []


def _begin(generator: Callable[..., Iterator[Any]], *args: Any) -> None:
    _running[:] = [generator(*args)]


def _next() -> Any:
    return next(_running[0], None)


def _leave(*_: object) -> NoReturn:
    """An orderly end takes with it any processes that shared the work, so nothing may cut it short."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit()


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    signal.signal(signal.SIGTERM, _leave)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError), replies:
        while True:
            function, args, options = pickle.load(sys.stdin.buffer)
            reply: tuple[Any, Exception | None]
            try:
                reply = function(*args, **options), None
            except BadInput as error:
                reply = None, error
            except Exception:
                reply = None, RuntimeError(traceback.format_exc())
            pickle.dump(reply, replies)
            replies.flush()
    _leave()


if __name__ == "__main__":
    _serve()
