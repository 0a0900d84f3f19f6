"""The bonus to hit and DEF, part by part."""

from functools import lru_cache

from bladework.engine import Sum, spoken, standing, total
from bladework.systems.trollslayers import circumstances, conditions
from bladework.systems.trollslayers.circumstances import BYSTANDERS, COVERS, FACINGS, OBSCURED, SURPRISES
from bladework.systems.trollslayers.equipment import REACH, Harm
from bladework.systems.trollslayers.fighter import POSTURES, Fighter, Table
from bladework.systems.trollslayers.rolls import TARGET_NUMBER
from bladework.systems.trollslayers.sheet import Arm

FLAGS = circumstances.FLAGS | conditions.FLAGS


@lru_cache(maxsize=1024)
def column(flags: tuple[str, ...], heading: str) -> Sum:
    """What the flags that no other one replaces add to one figure, each under its spoken name."""
    by_group = {flag.group or name: name for name, flag in FLAGS.items() if name in flags}
    replaced = ("balance", "hold") if "unconscious" in flags else ()
    in_force = (name for group, name in by_group.items() if group not in replaced)
    return {spoken(name): value for name in in_force if (value := getattr(FLAGS[name], heading))}


def target_number(defense: dict[str, int]) -> dict[str, int]:
    return {"target number": TARGET_NUMBER, **defense}


def attacker_situation(attacker: Fighter, target: Fighter, missile: bool) -> dict[str, int]:
    """What the attacker's circumstances add to an attack or a feint."""
    parts = dict(column(attacker.flags, "missile_hit" if missile else "melee_hit"))
    if "unusual" in parts and target.index in attacker.status.tricked:
        del parts["unusual"]
    if "off hand" in parts:
        parts.update(off_hand(attacker, parts["off hand"]))
    if "mounted" in parts:
        parts["horse riding"] = min(attacker.sheet.horse_riding, -parts["mounted"])
    if (
        attacker.fight.map
        and (arc := attacker.ground.arc(attacker, target)) != "front"
        and not attacker.which(FACINGS)
    ):
        parts[arc] = FLAGS[arc].melee_hit
    if lead := attacker.height(not missile) - target.height(not missile):
        parts.update({"from above": +1} if lead > 0 else {"from below": -1})
    if "surprised" in target.status.conditions and not attacker.which(SURPRISES):
        parts["surprise"] = FLAGS["surprise"].melee_hit
    return attacker.changed("attack", parts) if attacker.changeable else parts


def off_hand(attacker: Fighter, penalty: int) -> dict[str, int]:
    return {"off hand": penalty, "ambidexterity": -penalty if attacker.sheet.ambidextrous else 0}


def defense(table: Table, target: Fighter, missile: bool, blind_attacker: bool = False) -> dict[str, int]:
    parts = {"foe's DEX": target.sheet.modifiers["DEX"], **target.sheet.body_defense}
    if target.has("unconscious"):
        parts["foe's DEX"] = min(0, parts["foe's DEX"])
    elif not target.has("climbing"):
        parts.update(_guard(table, target, missile))
    parts.update(target_situation(table, target, missile, blind_attacker))
    return parts


def parrying(target: Fighter) -> dict[str, int]:
    main, off = target.weapon, target.off_weapon
    best: Arm = off if off and off.defense > main.defense else main
    return {best.name: best.defense}


def _guard(table: Table, target: Fighter, missile: bool) -> dict[str, int]:
    """DEF from what the target holds. A weapon turns no missiles."""
    weapon, shield = {} if missile else parrying(target), target.shield
    if not shield:
        return weapon
    parry = sum(weapon.values())
    if parry and table.rules.weapon_and_shield_defense == "both":
        return {**weapon, "shield": shield}
    return weapon if parry > shield else {"shield": shield}


def target_situation(table: Table, target: Fighter, missile: bool, blind_attacker: bool) -> dict[str, int]:
    status = target.status
    parts = dict(column(target.flags, "missile_defense" if missile else "melee_defense"))
    if blind_attacker:
        # Blindness costs as much as the deepest darkness, and only the worse of the two counts.
        parts.pop(spoken(target.which(OBSCURED)), None)
    if status.stance:
        stance = table.maneuvers[status.stance].figures
        parts[spoken(status.stance)] = stance.guard()
        if missile and (cover := target.cover):
            parts[spoken(target.which(COVERS))] = stance.cover_left(cover)
    return target.changed("defense", parts) if target.changeable else parts


def quarters_hidden(attacker: Fighter, target: Fighter) -> int:
    """The target's cover on a map. Getting down behind it hides one quarter more."""
    quarters = attacker.ground.cover(attacker, target)
    return min(len(COVERS), quarters + bool(quarters and target.which(POSTURES)))


def in_the_way(table: Table, attacker: Fighter, target: Fighter, missile: bool) -> dict[str, int]:
    """What a map adds to the target's DEF. Any flag that the GM has set outranks the map's of that kind."""
    ground, found = table.ground, []
    if (dark := ground.darkness(attacker, target)) and not (target.which(OBSCURED) or attacker.has("blind")):
        found.append(OBSCURED[min(dark, 3) - 1])
    if missile and not target.which(BYSTANDERS):
        others = (
            each for each in standing(table.fighters) if each.side != target.side and each is not attacker
        )
        beside = ["bystander-beside"] if target.within(REACH, others) else []
        found += ["bystander-in-front"] if ground.between(attacker, target) else beside
    parts = {spoken(name): FLAGS[name].missile_defense for name in found}
    if missile and not target.which(COVERS) and (quarters := quarters_hidden(attacker, target)):
        cover, stance = FLAGS[COVERS[quarters - 1]].missile_defense, target.status.stance
        parts[spoken(COVERS[quarters - 1])] = (
            table.maneuvers[stance].figures.cover_left(cover) if stance else cover
        )
    return parts


def armor(target: Fighter, kind: Harm) -> dict[str, int]:
    """As parts of a sum of damage. No condition takes AR below nothing."""
    parts = {"armor": -target.sheet.armor_rating[kind]}
    weakened = target.changeable and total(target.changed("protection", parts, -1)) > 0
    return {} if weakened else parts
