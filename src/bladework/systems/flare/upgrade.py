"""Saves from version 1 of this game."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from bladework.engine import Dice
from bladework.systems.flare.equipment import WEAPONS, Weapon


def upgrade_setup(version: int, sheets: list[Any], rules: Any, figures: Any) -> None:
    """A weapon did not keep its row. For one that a house rule added, it is worked back from the sheet."""
    for sheet in sheets:
        for arm in (each for each in sheet["weapons"] if each["hands"]):
            base = arm["strike_chance"] - 4 * arm["rank"] - sheet["dexterity"]
            damage = str(Dice(tuple(arm["damage"]["sides"]), arm["damage"]["bonus"]))
            added = Weapon(base, damage, grip="two-handed" if arm["hands"] == 2 else "one-handed")
            kept = {key: arm[key] for key in ("wounds", "small", "pointed", "pole_arm", "range")}
            arm["row"] = to_builtins(WEAPONS.get(arm["name"], added)) | kept


def upgrade_situation(version: int, scene: Any, statuses: list[Any], sheets: Sequence[Any]) -> None:
    """Conditions were fields of their own, in which -1 rounds meant for good."""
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
