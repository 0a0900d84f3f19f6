"""A fighter that starts from a creature of the bestiary."""

from collections.abc import Mapping
from typing import Any

from bladework.encounter.bestiary import bestiary
from bladework.encounter.entrants import fighter_type
from bladework.encounter.reading import Reader
from bladework.encounter.swaps import without_stale_figures
from bladework.engine.errors import within
from bladework.engine.names import slug
from bladework.engine.shapes import Shape, shape_of
from bladework.engine.system import AnySystem


def creature_under(written: Mapping[str, Any], system: AnySystem, reader: Reader) -> Any:
    """What holds where a fighter says nothing: its creature's keys, or None if it names no creature."""
    creature = next((value for key, value in written.items() if slug(key) == "creature"), None)
    if not creature or "creature" in system.written_type.__struct_fields__:
        return None
    shape = shape_of(fighter_type(system))
    with within("creature", "creature"):
        keys = bestiary(system).fighter(reader.read(creature, Shape("text")))
        base = reader.read({**keys, "side": ""}, shape)
    return without_stale_figures(base, reader.read(written, shape, base), shape, system)


def read_fighter(written: Mapping[str, Any], system: AnySystem, reader: Reader) -> Any:
    """A fighter's keys, as the game's `fighter_type`."""
    return reader.read(written, shape_of(fighter_type(system)), creature_under(written, system, reader))
