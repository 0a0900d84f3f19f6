"""Where tasks run: here, on every core, or on a Dask cluster. None of them changes an answer."""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, nullcontext
from importlib import import_module
from itertools import takewhile
from math import inf
from threading import Event
from typing import Any, Protocol, TypeVar

from bladework.engine.errors import BadInput

AnswerT = TypeVar("AnswerT", covariant=True)

Done = tuple[Any, float]
"""A task's answer, and the steps of work that it took."""

CONNECT_SECONDS = 5


class Task(Protocol[AnswerT]):
    def run(self) -> tuple[AnswerT, float]: ...


class Pool:
    """Runs tasks one by one in this process, and no more once they have taken `most` steps."""

    def __init__(self, most: float = inf) -> None:
        self.spent = 0.0
        self.interrupted = False
        self._most = most

    def answers(self, tasks: Sequence[Task[AnswerT]]) -> list[AnswerT]:
        """In the tasks' order. After an interrupt the list stops short."""
        answers = []
        for answer, steps in self._run(tasks):
            answers.append(answer)
            self.spent += steps
        return answers

    def _run(self, tasks: Sequence[Task[Any]]) -> Iterable[Done]:
        return (task.run() for task in tasks if self.spent < self._most)


class SharedPool(Pool):
    """Shares tasks out through joblib, reports progress, and outlives an interrupt."""

    def __init__(
        self, jobs: int, on_work: Callable[[float], None], stop: Event | None, earlier: Iterable[Done]
    ) -> None:
        """`earlier` is what an interrupted run of the very same tasks had finished."""
        super().__init__()
        self.finished: list[Done] = []
        self._jobs, self._on_work, self._stop, self._earlier = jobs, on_work, stop or Event(), iter(earlier)

    def _run(self, tasks: Sequence[Task[Any]]) -> list[Done]:
        if self.interrupted:
            return []
        first = len(self.finished)
        try:
            for done in self._results(tasks):
                self.finished.append(done)
                self._on_work(done[1])
        except KeyboardInterrupt:
            self._stop.set()
        self.interrupted = self._stop.is_set()
        return self.finished[first:]

    def _results(self, tasks: Sequence[Task[Any]]) -> Iterator[Done]:
        known = [done for _, done in zip(tasks, self._earlier, strict=False)]
        yield from known
        if tasks[len(known) :] and not self._stop.is_set():
            # A stop lets the tasks in hand finish, since joblib's workers may be serving other threads too.
            rest = takewhile(lambda _: not self._stop.is_set(), tasks[len(known) :])
            yield from share_out(_run_task, ((task,) for task in rest), self._jobs)


def share_out(
    work: Callable[..., AnswerT], calls: Iterable[Sequence[Any]], jobs: int | None
) -> Iterator[AnswerT]:
    """The answer to each call's arguments, in order, from this many of joblib's workers."""
    # Imported here so that work which is not shared never waits for it.
    from joblib import Parallel, delayed

    with Parallel(jobs, return_as="generator", batch_size=1) as parallel:
        with nullcontext() if jobs == 1 else _starting_workers():
            answers = parallel(delayed(work)(*each) for each in calls)
        yield from answers


@contextmanager
def _starting_workers() -> Iterator[None]:
    """Ctrl+C goes to every process in the terminal, and one that is still starting prints a traceback. Those
    that are started within this inherit a mask that holds it back, so it is left to their parent."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    # The first worker would start it, which lifts the mask.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run_task(task: Task[Any]) -> Done:
    return task.run()


@contextmanager
def cluster(address: str | None) -> Iterator[None]:
    """Within this, joblib sends the calling thread's work to the Dask scheduler, if there is one."""
    if address is None:
        yield
        return
    from joblib import parallel_config

    try:
        distributed = import_module("distributed")
    except ImportError:
        raise BadInput('--scheduler needs Dask: pip install "bladework[cluster]".') from None
    if not address.strip():
        raise BadInput("--scheduler needs an address, such as tcp://HOST:8786.")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"no Dask scheduler answers at {address}: {error}.") from None
    try:
        with client, parallel_config(backend="dask", client=client):
            if not client.nthreads():
                raise BadInput(f"the Dask scheduler at {address} has no workers.")
            yield
    except (CancelledError, OSError, ImportError, RuntimeError, distributed.KilledWorker) as error:
        raise BadInput(
            f"the work sent to {address} was lost ({type(error).__name__}). "
            "The cluster must stay up, and each of its machines needs this version of Bladework."
        ) from None
