"""Who declares first, and who acts first."""

from bladework.engine import OBSTACLE, ROUGH, Quickest, Throw, Total, total
from bladework.systems.trollslayers import modifiers
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.rolls import D6

STUNNED_INITIATIVE = -1


def slowest_first(fighters: list[Fighter]) -> list[int]:
    return [each.index for each in sorted(fighters, key=lambda each: (each.sheet.dexterity, each.index))]


def roll_initiative(table: Table) -> list[Fighter]:
    """Those who have declared, the quickest first."""
    acting, throws = [], []
    for fighter in table.fighters:
        status = fighter.status
        if status.plan:
            parts = _bonus(table, fighter)
            acting.append(fighter)
            throws.append(Throw(fighter, "initiative", Total(D6, total(parts)), {"bonus": parts}))
        status.slowed, status.recovery = False, 0
    groups = table.together(throws, Quickest(tuple(each.sheet.dexterity for each in acting)))
    return [acting[place] for tied in groups for place in table.shuffled(tied)]


def _bonus(table: Table, fighter: Fighter) -> dict[str, int]:
    status, weapon = fighter.status, fighter.weapon
    parts = {**fighter.sheet.initiative, **modifiers.column(fighter.flags, "initiative")}
    if table.mapped and table.ground.underfoot(fighter) in (ROUGH, OBSTACLE):
        parts["bad footing"] = modifiers.FLAGS["bad-footing"].initiative
    if status.slowed:
        parts["stunned last round"] = STUNNED_INITIATIVE
    if status.recovery:
        slow = weapon if weapon.row.recovery == status.recovery else fighter.off_weapon or weapon
        parts[f"readying the {slow.name}"] = status.recovery
    if weapon.row.range:
        parts.pop("crouching", None)
        parts.pop("kneeling", None)
    plan = status.plan
    if plan and plan.blows:
        if plan.draw:
            parts["unready weapon"] = table.maneuvers[plan.draw].figures.delay(weapon)
        if plan.target is not None and not weapon.row.range:
            parts["higher than the foe"] = int(
                fighter.height(True) > table.fighters[plan.target].height(True)
            )
    return fighter.changed("initiative", parts) if fighter.changeable else parts
