"""What the GM sees of a fighter, and mending a round after the GM's edit."""

from bladework.engine import FALLEN, Condition, View, spoken, total
from bladework.systems.trollslayers import effects, modifiers
from bladework.systems.trollslayers.fighter import FAILING, Fighter, Table
from bladework.systems.trollslayers.sheet import Sheet


def enter(table: Table, fighter: Fighter) -> None:
    if fighter.sheet.mounted:
        fighter.status.set_circumstance("mounted")
    if fighter.routine:
        fighter.status.in_hand = fighter.routine_places[0]
    if fighter.band == FAILING:
        effects.stagger(fighter)


def view(table: Table, fighter: Fighter) -> View:
    held = [arm.name for arm in (fighter.weapon, fighter.off_weapon) if arm and fighter.armed]
    holding = (*held, *([] if fighter.shield is None else ["shield"]))
    if fighter.beaten == FALLEN:
        others = [each for each in fighter.shown_conditions() if each.name != "unconscious"]
        return View(False, (Condition("dead"), *others), holding)
    weapon = fighter.weapon
    figures = (
        ("To hit", f"{total(weapon.to_hit) + fighter.change('attack'):+}"),
        ("Damage", str(weapon.damage + fighter.change("damage"))),
        ("DEF", f"{total(modifiers.defense(table, fighter, missile=False)):+}"),
        ("Missile DEF", f"{total(modifiers.defense(table, fighter, missile=True)):+}"),
        ("Stunned by", f"{fighter.sheet.serious_wound} damage"),
        *([("Below a minimum", "; ".join(fighter.sheet.shortfalls))] if fighter.sheet.shortfalls else []),
    )
    return View(fighter.fighting, (*fighter.shown_conditions(), *_doing(fighter)), holding, figures)


def _doing(fighter: Fighter) -> list[Condition]:
    """What the fighter's own maneuvers have left it with."""
    status, found = fighter.status, []
    if status.stance:
        found.append(Condition(status.stance, "this round"))
    if status.aim:
        found.append(Condition("aiming", f"{status.aim.bonus:+} to hit"))
    if status.opening:
        until = "this round" if status.opening.last_round else "until next round ends"
        found.append(Condition("feint", f"{status.opening.bonus:+} to hit, {until}"))
    if fighter.unloaded:
        found.append(Condition("unloaded", spoken(fighter.weapon.name)))
    return found


def upcoming(table: Table) -> list[Fighter]:
    scene = table.scene
    order = scene.waiting if scene.declarer is None else [scene.declarer, *scene.waiting]
    return [table.fighters[index] for index in dict.fromkeys(order)]


def wound_words(sheet: Sheet, health: int, nonlethal: int) -> str:
    return "dead" if health <= -sheet.endurance else "out of Health" if health <= 0 else ""


def carry(fighter: Fighter) -> dict[str, None]:
    """Whether it rides is a circumstance by now, and the next scene has its own heights."""
    return {"mounted": None, "elevation": None}


def repair(table: Table) -> None:
    for fighter in table.fighters:
        status, plan = fighter.status, fighter.status.plan
        if fighter.armed:
            status.thrown = tuple(place for place in status.thrown if place != status.in_hand)
        else:
            effects.lose_aim(table, fighter)
        if plan and not plan.action and (not fighter.off_weapon or fighter.hampered):
            plan.grip = ""
    table.conclude()
