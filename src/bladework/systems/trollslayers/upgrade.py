"""Saves from version 1 of this game."""

from collections.abc import Sequence
from typing import Any

_FOR_A_ROUND = ("running", "off-balance", "stunned", "reeling")
_UNTIL_CLEARED = (
    *("blind", "climbing", "entangled", "pinned", "unconscious"),
    *("crouching", "kneeling", "crawling", "prone"),
)


def upgrade_situation(version: int, scene: Any, statuses: list[Any], sheets: Sequence[Any]) -> None:
    """Conditions were among the circumstances, with their times apart."""
    opening = scene["phase"] == "before"
    scene["phase"] = "opening" if opening else scene["phase"]
    for status in statuses:
        band, timers, flags = status.pop("noticed_band"), status.pop("timers"), status["circumstances"]
        status["circumstances"] = [name for name in flags if name not in (*_FOR_A_ROUND, *_UNTIL_CLEARED)]
        status["conditions"] = {}
        for name in set(flags) - set(status["circumstances"]):
            until_healed = band == 1 and name in ("stunned", "reeling")
            left = 0 if until_healed else timers.get(name, int(name in _FOR_A_ROUND))
            status["conditions"][name] = {"left": left, "waiting": opening and left > 0}
        status["out"] = "fallen" if band == 2 else "unconscious" if "unconscious" in flags else ""
        status["in_hand"] = status.pop("weapon")
        if status["aim"]:
            del status["aim"]["position"]
