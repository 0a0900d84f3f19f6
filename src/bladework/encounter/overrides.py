"""`--set NAME.FIELD=VALUE`, `--set NAME={FIELD=VALUE, ...}` and `--set rules.KEY=VALUE`."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from bladework.encounter.documents import check_characters, toml
from bladework.encounter.reading import nested
from bladework.engine.errors import BadInput
from bladework.engine.names import find, slug

EVERYONE = "*"


class Override(Struct, frozen=True):
    text: str
    path: tuple[str, ...]
    value: Any
    optional: bool = False
    """It is passed over in an encounter that lacks its fighter."""

    @property
    def of_rules(self) -> bool:
        return slug(self.path[0]) == "rules"

    @property
    def of_entry(self) -> bool:
        """Whether it is for a fighter as the file lists it, before that becomes its copies."""
        keys = [self.path[-1], *(self.value if isinstance(self.value, dict) else ())]
        return any(slug(key) in ("count", "creature") for key in keys)

    def aimed(self, names: Iterable[str]) -> tuple[str, Any]:
        """Which of the names it is for, and the change. A name may have dots in it."""
        known = {slug(name): name for name in [*names, EVERYONE]}
        cuts = range(len(self.path) - (not isinstance(self.value, dict)), 1, -1)
        cut = next((cut for cut in cuts if slug(".".join(self.path[:cut])) in known), 1)
        return find(".".join(self.path[:cut]), known.values(), "fighter"), nested(self.path[cut:], self.value)


def override(text: str) -> Override:
    check_characters(text)
    path, equals, value = text.partition("=")
    found = Override(text, tuple(path.strip().split(".")), _value(value.strip()))
    if not equals or (len(found.path) < 2 and (found.of_rules or not isinstance(found.value, dict))):
        raise BadInput('write it as NAME.FIELD=VALUE or rules.KEY=VALUE, such as "*.protection=0".')
    return found


def _value(text: str) -> Any:
    """Plain values stay text, for the field's own shape to read. Lists and tables are TOML."""
    if not text.startswith(("[", "{", '"', "'")):
        return text
    try:
        return toml(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        # A shell strips the quotes from ["great-blow", "strike"].
        return text[1:-1] if text.startswith("[") and text.endswith("]") else text
