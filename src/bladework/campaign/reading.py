"""Reading a file that may name a kept party, which then comes as it stands."""

import os
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bladework.encounter import borrowing, build, files
from bladework.encounter.text import Warn
from bladework.encounter.written import Written
from bladework.engine import Fight
from bladework.engine.errors import within


def read(source: str | Path, *, warn: Warn = warnings.warn) -> Written:
    """An encounter's keys and values, with all that it names copied in.

    `warn` is told how a kept party stands if it is not fresh, of the columns and rows of a roster that were
    left out, of names given twice, and of words whose alphabet had to be assumed.
    """
    return borrowing.unmarked(read_marked(source, warn))


def load(source: str | Path, sets: Sequence[str] = (), *, warn: Warn = warnings.warn) -> Fight:
    """The fight in a file or a bundled example. `sets` are overrides, such as `*.protection=0`."""
    encounter = read(source, warn=warn)
    with within(str(source)):
        return build(encounter, sets)


def read_marked(source: str | Path, warn: Warn, worn: bool = True) -> Written:
    """For `Campaign.start`, which must know the members of a kept party. They are not `worn` where their
    wounds are carried in from another fight."""
    return files.read_with(source, warn, partial(as_it_stands, warn=warn, worn=worn))


def as_it_stands(path: Path, keys: Written, warn: Warn, worn: bool = True) -> Written:
    """The keys of a file of fighters, with a kept party's wounds laid over them."""
    path = Path(os.path.realpath(path))
    if path.parent.name != "parties" or path.suffix != ".toml":
        return keys
    # Imported here so that no other file waits for the journal.
    from bladework.campaign.parties import Parties
    from bladework.journal.library import Library, home

    parties = Parties(Library(path.parent.parent / "fights"))
    at_home = os.path.realpath(home() / "parties") == str(path.parent)
    if not (at_home or parties.history_path(path.stem).exists()):
        return keys
    party = parties.party(path.stem)
    if worn and any(each.worn or each.state for each in party.members):
        warn(party.account())
    standing = party.as_it_stands(worn)
    if not at_home:
        # A fight is saved in this Bladework folder, so it cannot count for a party in another.
        standing["fighters"] = [each | {borrowing.MARK: ""} for each in standing["fighters"]]
    return standing
