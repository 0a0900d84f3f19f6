"""Saves from version 1 of this game. Version 2 lacks only fields that have defaults."""

from collections.abc import Sequence
from typing import Any

_FLAGS = ("prone", "broken_leg", "unconscious", "unloaded", "arrows_set_out")
_EFFECTS = {"thrown": "pushed", "stapled": "pinned", "grappled": "held", "choked": "held"}


def upgrade_setup(version: int, sheets: list[Any], rules: Any, figures: Any) -> None:
    if version > 1:
        return
    for sheet in sheets:
        for weapon in sheet["weapons"]:
            weapon["row"] = weapon.pop("figures")


def upgrade_situation(version: int, scene: Any, statuses: list[Any], sheets: Sequence[Any]) -> None:
    """Conditions were fields of the status, with times that ran down as a round ended."""
    if version > 1:
        return
    scene["duelists"], scene["waiting"] = scene["waiting"], scene.pop("declaring")
    under_way = any(scene[key] for key in ("waiting", "acting", "segments", "duelists", "upkeep"))
    phase = "dueling" if scene.pop("duel") else "declaring" if scene["waiting"] else "acting"
    scene["phase"] = phase if under_way else "initiative"
    scene["runs_on"] = under_way and bool(scene["struck"]) and not scene["acting"]
    # A fight that was over left its fallen in the order.
    segments = ([index for index in each if not statuses[index]["out"]] for each in scene["segments"])
    scene["segments"] = [each for each in segments if each]
    for outcome in scene["outcomes"]:
        outcome["effect"] = _EFFECTS.get(outcome["effect"], outcome["effect"])
    for status in statuses:
        status["plan"] = status.pop("orders")
        status["out"] = ("unconscious" if status["unconscious"] else "fallen") if status["out"] else ""
        status["conditions"] = _conditions(status, waiting=not under_way)
    clinches = [_clinch(status, statuses) for status in statuses]
    for status, clinch in zip(statuses, clinches, strict=True):
        status["clinch"] = clinch
        del status["hold"], status["holding"], status["binding"]


def _conditions(status: Any, waiting: bool) -> dict[str, Any]:
    timers, arms, hold = status.pop("timers"), status.pop("broken_arms"), status["hold"]
    timers["both-arms-broken"] = timers.get("broken-arm", 0)
    stored = {key.replace("_", "-"): status.pop(key) for key in _FLAGS}
    stored |= {"broken-arm": arms == 1, "both-arms-broken": arms == 2}
    in_fields = {"disarmed": status["in_hand"] < 0, "stapled": status["stapled"], "bound": status["binding"]}
    in_fields |= {"held": hold, "pinned": hold and hold["pinned"], "choked": hold and hold["rounds"]}
    names = [name for name, on in (stored | in_fields).items() if on and (name in stored or name in timers)]
    return {name: {"left": (left := timers.get(name, 0)), "waiting": waiting and left > 0} for name in names}


def _clinch(status: Any, statuses: list[Any]) -> dict[str, Any] | None:
    if hold := status["hold"]:
        return {"type": "held", "foe": hold.pop("holder"), **hold}
    if (held := status["holding"]) is not None:
        return {"type": "holding", "foe": held, "maneuver": statuses[held]["hold"]["maneuver"]}
    return {"type": "binding", **status["binding"]} if status["binding"] else None
