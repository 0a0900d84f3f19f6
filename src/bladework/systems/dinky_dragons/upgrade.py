"""Saves from earlier versions of this game."""

from collections.abc import Sequence
from typing import Any


def upgrade_setup(version: int, sheets: list[Any], rules: Any, figures: Any) -> None:
    if version > 1:
        return
    for sheet in sheets:
        sheet["weapons"] = sheet.pop("arms")
        for arm in sheet["weapons"]:
            arm["row"] = arm.pop("weapon")


def upgrade_situation(version: int, scene: Any, statuses: list[Any], sheets: Sequence[Any]) -> None:
    """Before version 3, a parry was kept with the turn that it met."""
    if version == 1:
        _gather_conditions(scene, statuses)
    if turn := scene.get("turn"):
        parry = {
            "defender": turn["target"],
            "maneuver": turn.pop("parry"),
            "stunned": turn.pop("parries_stunned"),
        }
        statuses[turn["actor"]]["parried_by"] = [parry] if parry["maneuver"] else []


def _gather_conditions(scene: Any, statuses: list[Any]) -> None:
    """In version 1, each condition had a field of its own."""
    scene["phase"] = "acting" if scene["phase"] == "turns" else scene["phase"]
    waiting = scene["phase"] in ("opening", "between-rounds")
    for status in statuses:
        status["in_hand"], status["extra"] = status.pop("main"), status.pop("aim")
        turns = {"stunned": status.pop("stunned"), "pinned": status.pop("held_down")}
        for part, left in status.pop("entangled").items():
            turns["entangled" if part == "body" else f"entangled-{part}"] = left
        rounds = {"dodging": int(status["dodge_bonus"] != 0), "exposed": int(status["exposed"] != 0)}
        if dose := status.pop("poison"):
            rounds[f"{dose['strength']}-poison"] = dose["rounds"]
        if venom := status.pop("paralysis"):
            status["potency"] = venom["peak"] or venom["penalty"]
            rounds["paralyzed"] = 2 * status["potency"] - venom["penalty"] + venom["fresh"]
        conditions = status["conditions"] = {name: {"left": left} for name, left in turns.items() if left}
        conditions |= {name: {"left": left, "waiting": waiting} for name, left in rounds.items() if left}
        if status["pinned_by"] is not None:
            conditions["pinned"] = {}
        if left := status.pop("unconscious"):
            conditions["unconscious"] = {"left": left, "beaten": True}
        status["out"] = "fallen" if status["out"] else "unconscious" if left else ""
