"""A change to a fighter's keys, as values by their paths: `{("weapons", "1", "rank"): 7}`."""

import json
import re
from collections.abc import Mapping
from typing import Any

from msgspec import structs

from bladework.encounter.house_rules import layered
from bladework.encounter.reading import nested
from bladework.engine.shapes import Shape

Path = tuple[str, ...]
Patch = dict[Path, Any]


def as_table(patch: Patch) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for path, value in patch.items():
        table = layered(table, nested(path, value))
    return table


def as_set(name: str, patch: Patch) -> str:
    """The one `--set` that makes the whole change."""
    path, value = [name], as_table(patch)
    while isinstance(value, dict) and len(value) == 1:
        ((key, value),) = value.items()
        path.append(key)
    return f"{'.'.join(path)}={value if isinstance(value, str) else _inline(value)}"


def _inline(value: Any) -> str:
    """As TOML. Single quotes let the whole stand within the double quotes that every shell takes."""
    if isinstance(value, str) and "'" not in value:
        return f"'{value}'"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if not isinstance(value, Mapping):
        return json.dumps(value, ensure_ascii=False)
    keys = (key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _inline(key) for key in value)
    return (
        f"{{{', '.join(f'{key}={_inline(each)}' for key, each in zip(keys, value.values(), strict=True))}}}"
    )


def look_up(keys: Any, shape: Shape, path: Path) -> tuple[Any, Shape]:
    """The value at a path, or None if there is none, and the shape of such a value."""
    for key in path:
        if shape.kind == "list":
            keys, shape = keys[int(key) - 1] if keys and int(key) <= len(keys) else None, shape.items[0]
        else:
            field = next(each for each in shape.fields if each.key == key)
            keys, shape = keys and getattr(keys, field.name), field.shape
    return keys, shape


def without(keys: Any, shape: Shape, path: Path) -> Any:
    """The same keys, with nothing written at this path."""
    if not path or not keys:
        return None if not path else keys
    if shape.kind == "list":
        items = enumerate(keys, start=1)
        return tuple(
            without(each, shape.items[0], path[1:]) if str(at) == path[0] else each for at, each in items
        )
    field = next(each for each in shape.fields if each.key == path[0])
    return structs.replace(keys, **{field.name: without(getattr(keys, field.name), field.shape, path[1:])})
