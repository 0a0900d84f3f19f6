"""The review of a saved fight."""

from collections.abc import Iterator

from bladework.analysis.review import reviewing as analysis
from bladework.journal.advising.retracing import story_of
from bladework.journal.records import Archive
from bladework.report.estimate import Method
from bladework.report.review import Review


def reviewing(
    archive: Archive, *, method: Method | None = None, seed: int = 0, budget: int = analysis.BUDGET
) -> Iterator[Review]:
    """The review so far, after each piece of work. All but the last are `partial`."""
    yield from analysis.reviewing(story_of(archive), method=method, seed=seed, budget=budget)
