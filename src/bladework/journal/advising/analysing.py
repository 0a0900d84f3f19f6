"""The analysis behind live advice, for one thread at a time. It reads no save, so it can run in a worker.

Advice sharpens only while someone is waiting for a surer answer, so there is never any work to call off.
"""

from collections.abc import Iterator
from typing import NamedTuple

from cachetools import LRUCache

from bladework.analysis.advice import Advice, Outlook
from bladework.analysis.learning.learner import Lessons
from bladework.engine import Fight
from bladework.engine.fight import Moment
from bladework.journal.advising import advisers

MOST_OPEN = 4


class Sharpened(NamedTuple):
    advice: Advice
    revision: int
    final: bool


_open = LRUCache[tuple[bytes, int, Moment], tuple[Sharpened, Iterator[Advice]]](MOST_OPEN)
"""The latest few questions, so that a note, a second tab or an undo loses none of the work."""
_outlook = LRUCache[tuple[bytes, Moment], Outlook](1)
"""The latest, which each surer answer to a question wants again."""


def outlook(fight: Fight, moment: Moment) -> Outlook:
    if (key := (advisers.fingerprint(fight), moment)) not in _outlook:
        with advisers.borrowed(fight, "advice") as adviser:
            _outlook[key] = adviser.outlook(moment)
    return _outlook[key]


def warm_up(fight: Fight, who: int, moment: Moment) -> Advice:
    """Advise on the fighter's next choice, for the sake of what is solved or learnt on the way."""
    with advisers.borrowed(fight, "advice") as adviser:
        return next(adviser.sharpening(who, moment, _spare_cores()))


def sharpened(fight: Fight, who: int, moment: Moment, after: int, lessons: Lessons | None) -> Sharpened:
    """The surest advice so far or, if that is of revision `after`, a surer."""
    key = advisers.fingerprint(fight), who, moment
    # It is taken out meanwhile, since a generator that has failed would seem to have finished.
    if kept := _open.pop(key, None):
        latest, answers = kept
        if latest.revision <= after and not latest.final:
            surer = next(answers, None)
            latest = Sharpened(surer or latest.advice, latest.revision + 1, surer is None)
    else:
        with advisers.borrowed(fight, "advice") as adviser:
            answers = adviser.sharpening(who, moment, _spare_cores(), lessons)
        latest = Sharpened(next(answers), 1, False)
    _open[key] = latest, answers
    return latest


def _spare_cores() -> int:
    from joblib import cpu_count

    return max(1, int(cpu_count()) - 1)
