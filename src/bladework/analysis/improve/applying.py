"""A change written into the fighter's own keys, as the builder needs it."""

from collections.abc import Mapping
from typing import Any

import msgspec

from bladework.analysis.improve.subject import Subject
from bladework.encounter.creatures import read_fighter
from bladework.encounter.overrides import override
from bladework.encounter.reading import Reader
from bladework.engine.shapes import Shape


def applied(subject: Subject, written: Mapping[str, Any], change: str) -> dict[str, Any]:
    """`written` is the subject's table in the encounter, with its keys in their usual spelling."""
    keys, fighter = subject.changed(override(change).aimed([subject.name])[1]), dict(written)
    for field in subject.shape.fields:
        if (value := getattr(keys, field.name)) is None:
            fighter.pop(field.key, None)
        elif value != getattr(subject.keys, field.name):
            fighter[field.key] = _as_written(value, field.shape)
    # Where a key is left out, the fighter's creature would supply it.
    read = read_fighter(fighter, subject.fight.system, Reader(subject.rules.equipment))
    for field in subject.shape.fields:
        if getattr(keys, field.name) is None and getattr(read, field.name) is not None:
            fighter[field.key] = "none"
    return fighter


def _as_written(value: Any, shape: Shape) -> Any:
    if shape.kind == "list":
        return [_as_written(each, shape.items[0]) for each in value]
    if shape.kind != "struct":
        return msgspec.to_builtins(value)
    parts = ((field, getattr(value, field.name)) for field in shape.fields)
    return {field.key: _as_written(part, field.shape) for field, part in parts if part != field.default}
