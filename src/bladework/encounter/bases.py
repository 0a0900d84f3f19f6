"""`based_on`, and the names of what a house rule adds."""

import re
from collections.abc import Mapping
from typing import Any

from bladework.encounter.reading import table
from bladework.engine.errors import BadInput
from bladework.engine.names import slug

_LONGEST_LINE = 20
"""Of things based on one another. Past it, as in a circle, they are taken in the order written."""


def bases_first(changes: Any) -> list[tuple[str, Any]]:
    """So that what is new starts from its base as changed, wherever in the table that change stands."""
    bases = {slug(name): base_of(change) for name, change in table(changes).items()}

    def depth(name: str) -> int:
        line = [slug(name)]
        while (base := bases.get(line[-1])) is not None and len(line) <= _LONGEST_LINE:
            if slug(str(base)) == line[-1]:
                break
            line.append(slug(str(base)))
        return len(line)

    return sorted(changes.items(), key=lambda pair: depth(pair[0]))


def new_name(name: str) -> str:
    if not re.fullmatch(r"[^\W_][\w'-]{0,39}", slug(name)):
        raise BadInput("a new name has up to 40 letters, digits, spaces and hyphens.")
    return slug(name)


def base_of(change: Any) -> Any:
    keys = change.items() if isinstance(change, Mapping) else ()
    return next((value for key, value in keys if slug(key) == "based-on"), None)


def without_base(change: Any) -> dict[str, Any]:
    return {key: value for key, value in table(change).items() if slug(key) != "based-on"}
