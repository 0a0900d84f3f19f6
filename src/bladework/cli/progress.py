"""A progress bar for long work. It is drawn only on a terminal, and leaves nothing behind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from bladework.cli.common import errors


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float, float], None]]:
    """Gives a function to tell how much is done, and of how much. Until it is told, the bar only pulses."""
    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
