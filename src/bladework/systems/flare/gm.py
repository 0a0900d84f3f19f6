"""What the GM sees of a fighter, and mending a round after the GM's edit."""

from bladework.engine import Condition, View, standing, total
from bladework.systems.flare import round
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.modifiers import defense_changes, protection
from bladework.systems.flare.sheet import Sheet


def enter(table: Table, fighter: Fighter) -> None:
    fighter.status.in_hand, fighter.status.off_hand = fighter.sheet.hands
    for weapon in fighter.routine_arms:
        if weapon in fighter.carried() and weapon.hands <= sum(fighter.free_hands()):
            fighter.catch(weapon.number)


def view(table: Table, fighter: Fighter) -> View:
    figures = [
        ("Defense", str(fighter.sheet.defense + total(defense_changes(table, fighter)))),
        ("Protection", str(total(protection(fighter)))),
    ]
    for weapon in fighter.ready()[:1]:
        figures += [
            ("Strike chance", str(weapon.strike_chance + fighter.change("attack"))),
            ("Damage", str(weapon.damage + weapon.strength_bonus + fighter.change("damage"))),
            ("Attacks", str(fighter.attacks(weapon))),
        ]
        if weapon.unwieldy:
            figures.append(("Below the minimum for", weapon.name))
    if fighter.change("initiative"):
        figures.append(("Initiative", f"{fighter.initiative:+}"))
    if fighter.change("speed"):
        figures.append(("TMR", str(fighter.tmr)))
    natural = dict.fromkeys(each.name for each in fighter.sheet.weapons if each.traits.natural)
    holding = (*(item.name for item in fighter.in_hands()), *natural)
    return View(fighter.fighting, (*fighter.shown_conditions(), *_doing(fighter)), holding, tuple(figures))


def _doing(fighter: Fighter) -> list[Condition]:
    """What the fighter's own maneuvers have left it with."""
    status = fighter.status
    lines = {
        Condition("holding on"): status.holding is not None or status.piling is not None,
        Condition("dodging"): status.stance,
        Condition("fleeing"): status.fleeing,
        Condition("hitting extra hard"): status.effort,
        Condition("pumped up"): status.pumped,
        Condition("exposed", "this round"): status.exposure,
    }
    return [line for line, present in lines.items() if present]


def upcoming(table: Table) -> list[Fighter]:
    scene = table.scene
    turns = (turn.who for group in (scene.acting, scene.following, *scene.order) for turn in group)
    return [table.fighters[index] for index in dict.fromkeys((*scene.waiting, *turns))]


def wound_words(sheet: Sheet, health: int, nonlethal: int) -> str:
    return "" if health > 0 else "unconscious" if health + nonlethal + sheet.death_margin > 0 else "dead"


def repair(table: Table) -> None:
    """Those whom a blow has felled in a tie still strike in it, as long as a foe is left to strike."""
    opposed = len({fighter.side for fighter in standing(table.fighters)}) > 1
    if not (opposed and (table.scene.in_segment or table.scene.changes)):
        round.take_stock(table)
        table.conclude()
