"""What the GM sees of a fighter, and mending a round after the GM's edit."""

from bladework.engine import Condition, View, counted, spoken, total
from bladework.systems.action_points import effects, modifiers
from bladework.systems.action_points.declaring import Menu
from bladework.systems.action_points.equipment import FARTHEST
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.maneuvers.action import move_of
from bladework.systems.action_points.maneuvers.openings import anyone_may_lurk
from bladework.systems.action_points.sheet import USUAL_SPEED, Sheet
from bladework.systems.action_points.situation import Phase


def enter(table: Table, fighter: Fighter) -> None:
    """One who joins in mid-round can defend at once, and takes turns from the next round."""
    fighter.status.actions = table.rules.actions_per_round


def view(table: Table, fighter: Fighter) -> View:
    if fighter.band:
        return View(fighting=False)
    weapon, scene, conditions = fighter.next_weapon, table.scene, list(fighter.shown_conditions())
    if plan := fighter.status.plan:
        move = move_of(fighter, plan.action, plan.extras)
        conditions.append(Condition("unfinished", f"{move.title}, {plan.owed + move.late_cost} to pay"))
    if scene.chosen and scene.waiting[0] == fighter.index:
        conditions.append(Condition("adding", " + ".join(map(spoken, scene.chosen))))
    figures = [
        ("Actions", str(fighter.status.actions)),
        ("WA", str(total(dict(weapon.wa)) + fighter.change("attack"))),
        ("WP", str(total(dict(weapon.wp)) + fighter.change("damage"))),
        ("Defense", str(total(modifiers.defense(fighter)))),
        ("Armor", str(-total(modifiers.armor(fighter)))),
        ("Reach", str(weapon.reach)),
    ]
    if fighter.pace != USUAL_SPEED:
        figures.append(("Speed", f"{fighter.pace} feet"))
    if left := fighter.routine[fighter.status.struck :]:
        figures.append(("Attacks left", ", ".join(left)))
    if distances := [fighter.distance(foe) for foe in table.foes(fighter) if foe.fighting]:
        least = min(distances)
        figures.append(("Nearest foe", f"distance {least}" if least <= FARTHEST else "beyond any reach"))
    held = fighter.weapon
    holding = (held.name,) * (held is not fighter.bare_hands) + ("shield",) * fighter.sheet.shield
    return View(fighter.fighting, tuple(conditions), holding, tuple(figures))


def upcoming(table: Table) -> list[Fighter]:
    return [table.fighters[index] for index in dict.fromkeys(table.scene.finishing + table.scene.waiting)]


def wound_words(sheet: Sheet, health: int, nonlethal: int) -> str:
    if health <= 0:
        return "beaten senseless" if health + nonlethal > 0 else "out"
    levels = (sheet.health - health) // sheet.level
    return f"{counted(levels, 'level')} lost" if levels else ""


def repair(table: Table) -> None:
    scene = table.scene
    for fighter in table.fighters:
        table.notice(fighter)
        if fighter.incorporeal:
            effects.end_hold(table, fighter)
    if table.round == 1 and scene.waiting and anyone_may_lurk(table):
        scene.phase = Phase.AMBUSH_ROUND
    effects.count_heads(table)
    table.conclude()
    # Of the extensions picked in this turn, those stay that could still be picked.
    picked, scene.chosen = scene.chosen, ()
    for name in picked:
        menu = Menu(table, table.fighters[scene.waiting[0]])
        if name in menu.options and not menu.bar(name):
            scene.chosen += (name,)
