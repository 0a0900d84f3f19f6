"""Attack Rank, Defense Rank and the target numbers, part by part."""

from bladework.engine import Sum, spoken
from bladework.systems.dinky_dragons.circumstances import COVER_DEFENSE
from bladework.systems.dinky_dragons.equipment import Style
from bladework.systems.dinky_dragons.fighter import BODY, Fighter, Table
from bladework.systems.dinky_dragons.sheet import Arm

SHIELD_ATTACK = -1
GROUND_DEFENSE = NETTED_DEFENSE = -2
STUNNED_ATTACK, STUNNED_SKILL, STUNNED_MIND_SAVE = -3, -2, -1
MOUNTED_MELEE = {1: -1, 2: -4}
"""By the hands that the weapon takes."""
MOUNTED_MISSILE = {Style.THROWN: -2, Style.RANGED: -3}
ARC_ATTACK = {"front": 0, "side": 1, "rear": 2}
HIGH_GROUND_ATTACK, DARK_ATTACK, BYSTANDER_ATTACK = 1, -2, -2
CRAMPED_DODGE = -2
ROOM_TO_DODGE = 0.5
"""The share of the squares around a dodger that must be free."""


def attack_rank(fighter: Fighter, arm: Arm) -> dict[str, int]:
    status = fighter.status
    if arm.attack_rank is not None:
        parts = {"attack rank": arm.attack_rank}
    else:
        parts = {arm.name: arm.row.attack_value, "Combat": fighter.sheet.combat}
        if fighter.uses_shield:
            parts["own shield"] = SHIELD_ATTACK
    if "mounted" in status.circumstances:
        parts["mounted"] = MOUNTED_MISSILE.get(arm.row.style) or MOUNTED_MELEE[fighter.hands_for(arm) or 1]
    return (
        fighter.changed("attack", parts | _hindrances(fighter, STUNNED_ATTACK))
        if status.conditions
        else parts
    )


def defense_rank(fighter: Fighter) -> dict[str, int]:
    status, sheet = fighter.status, fighter.sheet
    parts = {sheet.armor_name: sheet.armor} if sheet.armor else {}
    if sheet.shield and fighter.uses_shield:
        parts["shield"] = sheet.shield
    for blow in (status.blow, status.lingering):
        if blow and fighter.figures[blow].defense:
            parts[spoken(blow)] = fighter.figures[blow].defense
    if status.dodge_bonus:
        parts["dodge"] = status.dodge_bonus
    if "cover" in status.circumstances:
        parts["cover"] = COVER_DEFENSE
    if fighter.on_the_ground:
        parts["prone position"] = GROUND_DEFENSE
    if BODY in status.conditions:
        parts["entanglement"] = NETTED_DEFENSE
    return fighter.changed("defense", parts) if fighter.changeable else parts


def target_number(table: Table, attacker: Fighter, target: Fighter, arm: Arm, added: Sum) -> dict[str, int]:
    """`added` is what the maneuver adds to the Attack Rank."""
    parts = {"base": table.rules.hit_base, **attack_rank(attacker, arm)}
    for name, value in added.items():
        if value:
            parts[name] = parts.get(name, 0) + value
    if target.status.exposed:
        parts["reeling foe"] = target.status.exposed
    for name, value in defense_rank(target).items():
        parts[f"foe's {name}"] = -value
    return parts


def from_the_ground(attacker: Fighter, target: Fighter, arm: Arm) -> dict[str, int]:
    """What a map adds to the number to hit. The GM's flag for cover outranks the map's cover."""
    ground = attacker.ground
    arc, rise = ground.arc(attacker, target), ground.height(attacker) - ground.height(target)
    parts = {
        arc: ARC_ATTACK[arc],
        "high ground" if rise > 0 else "foe's high ground": rise * HIGH_GROUND_ATTACK,
        "darkness": DARK_ATTACK if ground.darkness(attacker, target) else 0,
    }
    if not arm.close:
        if not target.has("cover"):
            parts["foe's cover"] = -min(ground.cover(attacker, target), COVER_DEFENSE)
        in_a_pin = target.status.pinning is not None or target.status.pinned_by is not None
        if in_a_pin or ground.between(attacker, target):
            parts["someone in the way"] = BYSTANDER_ATTACK
    return {name: value for name, value in parts.items() if value}


def room_to_dodge(fighter: Fighter) -> dict[str, int]:
    return {"no room": CRAMPED_DODGE} if fighter.ground.room(fighter) < ROOM_TO_DODGE else {}


def skill_penalties(fighter: Fighter) -> dict[str, int]:
    return _hindrances(fighter, STUNNED_SKILL)


def _hindrances(fighter: Fighter, stun: int) -> dict[str, int]:
    parts = {"stunned": stun} if fighter.has("stunned") else {}
    return parts | {"paralyzed": -fighter.paralysis} if fighter.has("paralyzed") else parts


def saving_throw(fighter: Fighter, attribute: str) -> dict[str, int]:
    if attribute == "body":
        return {"Body": fighter.sheet.body}
    return {"Mind": fighter.sheet.mind, "stunned": STUNNED_MIND_SAVE * fighter.has("stunned")}
