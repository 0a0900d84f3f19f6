"""Saves from earlier versions of this game. What version 3 added to version 2 takes its default."""

from collections.abc import Sequence
from typing import Any


def upgrade_setup(version: int, sheets: list[Any], rules: Any, figures: Any) -> None:
    if version > 1:
        return
    for sheet in sheets:
        sheet["weapons"] = sheet.pop("arms")


def upgrade_situation(version: int, scene: Any, statuses: list[Any], sheets: Sequence[Any]) -> None:
    """In version 1, conditions were fields of the status, and a knock-out counted the rounds yet to begin."""
    if version > 1:
        return
    scene["phase"], scene["waiting"] = scene.pop("stage"), scene.pop("turns")
    for status in statuses:
        status["in_hand"], status["plan"] = status.pop("arm"), status.pop("begun")
        if plan := status["plan"]:
            plan["action"], plan["target"] = plan.pop("name"), plan.pop("foe")
        status["conditions"] = {"prone": {}} if status.pop("prone") else {}
        if rounds := status.pop("wakes_in"):
            time = {"left": max(1, rounds - 1), "waiting": rounds > 1, "beaten": True}
            status["conditions"]["unconscious"] = time
        status["out"] = "fallen" if status.pop("fallen") else "unconscious" if rounds else ""
    blow = scene["blow"]
    if blow and (statuses[blow["attacker"]]["out"] or not (blow["levels"] or blow["extras"])):
        scene["blow"] = {"target": blow["target"]}
