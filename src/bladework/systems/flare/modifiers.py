"""Strike chance, defense and the bonus to damage, part by part."""

from bladework.engine import Sum, spoken, total
from bladework.systems.flare.circumstances import ENCUMBRANCE
from bladework.systems.flare.equipment import strength_bonus
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.sheet import Arm

PRONE_IN_MELEE = 20
PRONE_AT_RANGE = -10
ARCS = {"side": 10, "rear": 20}
HIGH_GROUND = 10
QUARTER_COVER = -10
IN_THE_WAY = -20
DARK_SQUARE, DARKEST = -10, -30
INTO_A_PILE = -20
LONGEST_MELEE = 10


def encumbrance(fighter: Fighter) -> int:
    return min(ENCUMBRANCE.get(name, 0) for name in fighter.status.circumstances)


def defense_changes(table: Table, fighter: Fighter, missile: bool = False) -> dict[str, int]:
    """All that now adds to or takes from the defense on the sheet."""
    sheet, status = fighter.sheet, fighter.status
    parts = {spoken(name): value for name, value in status.exposure.items()} if status.exposure else {}
    if status.pace >= 4:
        parts["running"] = min(0, sheet.magic_defense - sheet.defense)
    elif status.pace >= 2:
        parts["running"] = -sheet.shield_defense - (sheet.skill_defense if status.pace == 3 else 0)
    elif sheet.shield_defense and not fighter.shield():
        parts["lost shield"] = -sheet.shield_defense
    if status.circumstances:
        parts["encumbrance"] = encumbrance(fighter)
    if status.off_balance:
        parts["lost balance"] = status.off_balance
    if stance := status.stance:
        action = table.maneuvers[stance.maneuver].figures
        parts[spoken(stance.maneuver)] = action.guard(table, fighter, missile)
    if fighter.changeable:
        fighter.changed("defense", parts)
    defense = sheet.defense + total(parts) if parts else sheet.defense
    if defense < 0 and table.rules.defense_floor:
        parts["defense floor"] = -defense
    return parts


def strike_chance(table: Table, attacker: Fighter, target: Fighter, weapon: Arm, own: Sum) -> Sum:
    missile = weapon.range > 0
    parts = {"strike chance": weapon.strike_chance, "defense": -target.sheet.defense}
    if changes := defense_changes(table, target, missile):
        for name, value in changes.items():
            parts[f"target's {name}"] = -value
    if target.changeable:
        for name in target.changed("defense", {}):
            parts[f"{name} target"] = parts.pop(f"target's {name}")
        attacker.changed("attack", parts)
    if target.status.conditions and target.prone:
        parts["prone target"] = PRONE_AT_RANGE if missile else PRONE_IN_MELEE
    if attacker.status.circumstances:
        parts["encumbrance"] = encumbrance(attacker)
    if table.mapped:
        parts |= from_the_ground(table, attacker, target, missile)
    for name in own:
        parts[name] = parts.get(name, 0) + own[name]
    return parts


def from_the_ground(table: Table, attacker: Fighter, target: Fighter, missile: bool) -> dict[str, int]:
    """What a map adds to the strike chance."""
    ground, parts = table.ground, {}
    if attacker.status.piling == target.index or target.status.piling == attacker.index:
        return {}
    if (arc := ground.arc(attacker, target)) in ARCS:
        parts[arc] = ARCS[arc]
    if not (missile or ground.reaches(attacker, 0, LONGEST_MELEE, target)):
        # A free attack is rolled when the runner has gone, but was made as it left.
        return parts
    if table.grid.board.high and (lead := ground.height(attacker) - ground.height(target)):
        parts["high ground" if lead > 0 else "low ground"] = HIGH_GROUND * lead
    if dark := ground.darkness(attacker, target):
        parts["darkness"] = max(DARKEST, DARK_SQUARE * dark)
    if target.in_close_quarters and not attacker.in_close_quarters:
        parts["into a pile"] = INTO_A_PILE
    if missile and (quarters := ground.cover(attacker, target)):
        parts["cover"] = QUARTER_COVER * quarters
    if missile and (between := ground.between(attacker, target)):
        friendly = any(each.side == attacker.side for each in between)
        parts[f"{'friend' if friendly else 'foe'} in the line of fire"] = IN_THE_WAY
    return parts


def damage_bonus(attacker: Fighter, weapon: Arm) -> dict[str, int]:
    status, parts = attacker.status, {"strength": weapon.strength_bonus}
    if status.pumped and not weapon.range:
        parts["pumping up"] = strength_bonus(attacker.strength) - strength_bonus(attacker.sheet.strength)
    if status.effort and not weapon.range:
        parts["hitting extra hard"] = status.effort.bonus
    return attacker.changed("damage", parts) if attacker.changeable else parts


def protection(fighter: Fighter) -> dict[str, int]:
    parts = {"protection": fighter.sheet.protection} if fighter.sheet.protection else {}
    if fighter.changeable and (left := total(fighter.changed("protection", parts))) < 0:
        parts["protection floor"] = -left
    return parts
