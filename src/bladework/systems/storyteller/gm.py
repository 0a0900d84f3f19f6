"""What the GM sees of a fighter, and mending a round after the GM's edit."""

from bladework.engine import FALLEN, Condition, View, in_feet, total
from bladework.systems.storyteller import effects, injury, modifiers
from bladework.systems.storyteller.declaring import close_declarations
from bladework.systems.storyteller.fighter import DODGE, REACH, Fighter, Table, wound_track
from bladework.systems.storyteller.round import end_if_over
from bladework.systems.storyteller.sheet import Sheet


def enter(table: Table, fighter: Fighter) -> None:
    if fighter.sheet.arrows_set_out:
        fighter.gain("arrows-set-out")
    if fighter.routine:
        fighter.status.in_hand = fighter.routine_places[0]


def view(table: Table, fighter: Fighter) -> View:
    status = fighter.status
    fighting = not status.out and fighter.felt_band != fighter.incapacitated
    attack = fighter.dice_left(fighter.weapon_skill if fighter.weapon else fighter.brawling)
    figures = {
        "segment": status.segment,
        "attack dice": attack and max(0, attack + fighter.change("attack")),
        "dodge dice": fighter.dice_left(DODGE),
        "actions declared": len(status.plan) or None,
        "wound penalty": -fighter.dice_lost or None,
        "soak": max(0, total(modifiers.soak(fighter))),
        "dice to attack it": _signed(-fighter.change("defense")),
        "damage dice": _signed(fighter.change("damage")),
        "initiative dice": _signed(fighter.change("initiative")),
        "speed": in_feet(fighter.stride) if fighter.change("speed") else None,
    }
    shown = tuple((name, str(figure)) for name, figure in figures.items() if figure is not None)
    doing = [Condition("holding")] * fighter.holding + [Condition("botched", "this round")] * status.botched
    holding = (fighter.weapon.name,) if fighter.weapon else ()
    under = [
        each for each in fighter.shown_conditions() if (each.name, fighter.beaten) != ("unconscious", FALLEN)
    ]
    return View(fighting, (*under, *doing), holding, shown if fighting else ())


def _signed(dice: int) -> str | None:
    return f"{dice:+}" if dice else None


def upcoming(table: Table) -> list[Fighter]:
    scene = table.scene
    declared = [index for _, index in scene.declared]
    acting = [index for segment in (scene.acting, *scene.segments) for index in segment]
    duelists = sorted(scene.duelists, key=lambda index: -(table.fighters[index].status.segment or 0))
    return [table.fighters[index] for index in dict.fromkeys((*scene.waiting, *declared, *acting, *duelists))]


def wound_words(sheet: Sheet, health: int, nonlethal: int) -> str:
    if health < 0:
        return "dead"
    if health >= sheet.health:
        return ""
    bruised, *worse = wound_track(sheet.health)
    return next((level for level in worse if level.health == health), bruised).name


def carry(fighter: Fighter) -> dict[str, None]:
    """Arrows that were set out stay where they were."""
    return {"arrows_set_out": None}


def repair(table: Table) -> None:
    """An edit takes effect at once, and so do the wounds of a segment that it interrupts."""
    scene = table.scene
    scene.runs_on = False
    injury.take_stock(table)
    if not scene.acting:
        effects.apply_outcomes(table)
    if not scene.waiting:
        close_declarations(table)
    for who in table.fighters:
        if (clinch := who.status.clinch) and not who.within(REACH, [table.fighters[clinch.foe]]):
            effects.part(table, who)
    end_if_over(table)
    table.conclude()
