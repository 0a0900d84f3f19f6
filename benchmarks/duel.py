"""The fight that is measured: `flare-duel` at rank 5, so one attack each.

For the peers: initiative is d10, and ties strike together. An attack hits on 61 or less on d100 for 1d8+3
less protection 3; on 9 or less it ignores protection, and on 3 or less it is also doubled.
"""

from bladework.encounter import load
from bladework.engine import Fight

HIT, CRITICAL, GRIEVOUS = 61, 9, 3
PROTECTION = 3


def fight(health: int = 30, red: int = 1, blue: int = 1, red_health: int | None = None) -> Fight:
    counts = [f"Aldric.count={red}", f"Brenna.count={blue}"] if red + blue > 2 else []
    return load(
        "flare-duel",
        ["*.weapons.1.rank=5", f"*.health={health}", f"Aldric.health={red_health or health}", *counts],
    )


def harm(attack: int, damage: int) -> int:
    """What a roll of d100 and a roll of 1d8+3 come to."""
    if attack <= GRIEVOUS:
        return 2 * damage
    if attack <= CRITICAL:
        return damage
    return damage - PROTECTION if attack <= HIT else 0
