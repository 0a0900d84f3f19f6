"""Saves from earlier versions of this game."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from bladework.engine import Dice
from bladework.systems.flare.equipment import WEAPONS, Weapon


def upgrade_setup(version: int, sheets: list[Any], rules: Any, figures: Any) -> None:
    """Before version 3 a natural weapon was known only by needing no hands."""
    for sheet in sheets:
        for arm in sheet["weapons"]:
            if not (arm.get("hands") or arm.get("unarmed")):
                arm["traits"] = {"natural": True}
            elif version == 1 and arm["hands"]:
                arm["row"] = _row(arm, sheet)


def _row(arm: Any, sheet: Any) -> Any:
    """Version 1 kept no row. For a weapon that a house rule added, it is worked back from the sheet."""
    base = arm["strike_chance"] - 4 * arm["rank"] - sheet["dexterity"]
    damage = str(Dice(tuple(arm["damage"]["sides"]), arm["damage"]["bonus"]))
    added = Weapon(base, damage, grip="two-handed" if arm["hands"] == 2 else "one-handed")
    kept = {key: arm[key] for key in ("wounds", "small", "pointed", "pole_arm", "range")}
    return to_builtins(WEAPONS.get(arm["name"], added)) | kept | {"powers": []}


def upgrade_situation(version: int, scene: Any, statuses: list[Any], sheets: Sequence[Any]) -> None:
    """In version 1, conditions were fields of their own, in which -1 rounds meant for good."""
    if version > 1:
        return
    scene["phase"], scene["waiting"] = scene.pop("stage"), scene.pop("declaring")
    for change in scene["changes"]:
        if change["type"] == "Maim":
            change["rounds"] = max(0, change["rounds"])
    for status in statuses:
        timed = ("off-balance", "main-arm-useless", "off-arm-useless")
        rounds = {name: status.pop(name.replace("-", "_")) for name in timed}
        fate, prone, crippled = status.pop("fate"), status.pop("prone"), status.pop("crippled")
        rounds |= dict.fromkeys(filter(None, [fate, "crippled" if crippled else prone and "prone"]), -1)
        status["conditions"] = {name: {"left": max(0, left)} for name, left in rounds.items() if left}
        status["out"] = (fate or "fallen") if status["out"] else ""
        status["in_hand"], status["off_hand"] = status.pop("main"), status.pop("off")
        status["stance"], status["off_balance"] = status.pop("dodging"), status.pop("off_balance_defense")
        if status["effort"]:
            status["effort"]["maneuver"] = "hit-extra-hard"
