"""On a map, the option to move is one option for each intent, such as holding the doorway."""

from bladework.engine.fight import Fight
from bladework.engine.grid.places import INTENTS


def moves_of(fight: Fight) -> frozenset[str]:
    """The game's `move`, and any house rule's variant of it."""
    rules = fight.system.map_rules
    if not (fight.map and rules):
        return frozenset()
    return frozenset(name for name, each in fight.maneuvers.items() if rules.move in (name, each.based_on))


def move_key(maneuver: str, intent: str) -> str:
    return f"{maneuver}:{intent}"


def parts_of(key: str, moves: frozenset[str]) -> tuple[str, str]:
    """The answer to the question in hand, and the intent that follows it, if there is one."""
    maneuver, _, intent = key.rpartition(":")
    return (maneuver, intent) if maneuver in moves else (key, "")


def key_in_words(key: str) -> str:
    """`move:doorway` is `move: hold the doorway`. Any other key stays as it is."""
    maneuver, _, intent = key.rpartition(":")
    return f"{maneuver}: {INTENTS[intent].lower()}" if maneuver and intent in INTENTS else key
