"""What the log says of a changed fighter: each figure that differs, with its old and new values."""

from collections import Counter
from typing import Any

from msgspec import structs

from bladework.engine import Fight, spoken
from bladework.engine.fight import Entrant
from bladework.engine.log import Entry
from bladework.engine.shapes import figures_in, written

Version = tuple[Entrant, Any]
"""A fighter, with all its keys as the game's `fighter_type`."""

_THE_GMS_OWN = ("notes", "prefers", "tactics", "morale", "creature")
_WEAPON = "'s "


def entries(
    index: int, before: Version, after: Version, fight: Fight, health: int, party: str
) -> list[Entry]:
    """Empty if nothing differs. The players read only of a change of side, and of the party's figures."""
    old, new, lines = before[0], after[0], []
    if new.name != old.name:
        lines.append((f"The GM renames {old.name} to {new.name}.", ""))
    if new.side != old.side:
        moves = f"The GM moves {new.name}"
        lines.append((f"{moves} from the side {old.side} to {new.side}.", f"{moves} to the side {new.side}."))
    if changes := _changes(_figures(*before, fight, health), _figures(*after, fight, health, old)):
        public = [words for key, words in changes.items() if not key.startswith(_THE_GMS_OWN)]
        head = f"The GM changes {new.name}: "
        shared = f"{head}{'; '.join(public)}." if public and old.side == new.side == party else ""
        lines.append((f"{head}{'; '.join(changes.values())}.", shared))
    found = [Entry("edit", text, public, (index,)) for text, public in lines]
    if (new.name, new.side) != (old.name, old.side):
        found[0] = structs.replace(found[0], formerly=(old.name, old.side))
    return found


def _changes(before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    """Of a weapon that comes or goes, only the name is told."""
    pairs = {key: (before.get(key), after.get(key)) for key in before | after}
    return {
        key: f"{key} from {old or 'none'} to {new or 'none'}"
        for key, (old, new) in pairs.items()
        if (old or "none") != (new or "none") and (_WEAPON not in key or (old and new))
    }


def _figures(
    entrant: Entrant, keys: Any, fight: Fight, health: int, old: Entrant | None = None
) -> dict[str, str]:
    """By the words for them. Totals are as they are worked out. `health` was what `old` had left."""
    system = fight.system
    found: dict[str, Any] = {key: value for key, value, _ in figures_in(keys) if key not in ("name", "side")}
    found |= system.totals(entrant.sheet)
    found = {key: value for key, value in found.items() if key not in ("health", "weapons")}
    full, counted, weapons = system.health(entrant.sheet), Counter[str](), {}
    for number in range(1, len(getattr(keys, "weapons", ())) + 1):
        name = found.pop(f"weapons.{number}.name", "weapon")
        counted[name] += 1
        weapons[str(number)] = name if counted[name] == 1 else f"{name} {counted[name]}"
    words = {"weapons": ", ".join(weapons.values())}
    for key, value in found.items():
        head, *rest = key.split(".")
        if head == "weapons":
            key = f"{weapons.get(rest[0], 'bare hands')}{_WEAPON}{spoken(' '.join(rest[1:]))}"
        elif head == "used" and rest:
            key, value = f"uses of {spoken(rest[0])} gone", value or None
        else:
            key = spoken(" ".join((head, *rest)))
        words[key] = "none" if value is None else f"“{value}”" if key == "notes" and value else written(value)
    left = health + full - system.health((old or entrant).sheet)
    return words | {"full health": str(full), "health": str(left)}
