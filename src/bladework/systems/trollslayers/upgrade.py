"""Saves from earlier versions of this game."""

from collections.abc import Sequence
from typing import Any

_FOR_A_ROUND = ("running", "off-balance", "stunned", "reeling")
_UNTIL_CLEARED = (
    *("blind", "climbing", "entangled", "pinned", "unconscious"),
    *("crouching", "kneeling", "crawling", "prone"),
)


def upgrade_setup(version: int, sheets: list[Any], rules: Any, figures: Any) -> None:
    """Before version 3 a weapon's `kind` was its `type`, and no rule read KNO or PRE."""
    for sheet in sheets:
        sheet["modifiers"] |= {"KNO": 0, "PRE": 0}
        for arm in (*sheet["weapons"], sheet["fist"]):
            arm["row"]["kind"] = arm["row"].pop("type")


def upgrade_situation(version: int, scene: Any, statuses: list[Any], sheets: Sequence[Any]) -> None:
    """In version 1, conditions were among the circumstances, with their times apart."""
    if version > 1:
        return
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
