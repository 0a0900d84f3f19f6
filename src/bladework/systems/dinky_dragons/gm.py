"""What the GM sees of a fighter, what it carries on, and mending a round after the GM's edit."""

from bladework.engine import Condition, View, spoken, total
from bladework.systems.dinky_dragons import effects, modifiers
from bladework.systems.dinky_dragons.fighter import Fighter, Table, still_there
from bladework.systems.dinky_dragons.maneuvers.blows import Blow
from bladework.systems.dinky_dragons.maneuvers.tackle import cannot_escape
from bladework.systems.dinky_dragons.round import conclude
from bladework.systems.dinky_dragons.sheet import USUAL_SPEED
from bladework.systems.dinky_dragons.situation import Phase


def enter(table: Table, fighter: Fighter) -> None:
    if fighter.sheet.mounted:
        fighter.status.set_circumstance("mounted")
    effects.fit_to_saddle(table, fighter)
    if fighter.routine:
        fighter.status.in_hand = [arm.name for arm in fighter.sheet.weapons].index(fighter.routine[0])
    if fighter.sheet.poisoned:
        table.set_condition(fighter, effects.POISONS[fighter.sheet.poisoned])


def view(table: Table, fighter: Fighter) -> View:
    held = [arm.name for arm in (fighter.held, fighter.off_weapon) if arm]
    holding = (*held, *(["shield"] if fighter.uses_shield else []))
    fighting = fighter.fighting and not cannot_escape(table, fighter)
    return View(fighting, (*fighter.shown_conditions(), *_doing(fighter)), holding, _figures(fighter))


def _doing(fighter: Fighter) -> list[Condition]:
    """What the fighter's own maneuvers have left it with."""
    status, found = fighter.status, []
    if status.pinning is not None:
        found.append(Condition("holding-a-pin"))
    if status.blow:
        found.append(Condition(status.blow, "until next turn" if status.late else "this round"))
    if status.lingering:
        found.append(Condition(status.lingering, "until next turn"))
    if status.ready:
        found.append(Condition("ready-to-parry", "this round"))
    return found


def _figures(fighter: Fighter) -> tuple[tuple[str, str], ...]:
    sheet, status, arm = fighter.sheet, fighter.status, fighter.weapon
    figures = {
        "initiative": fighter.initiative,
        "attack rank": total(modifiers.attack_rank(fighter, arm)) if arm else None,
        "defense rank": total(modifiers.defense_rank(fighter)),
        "damage": max(0, arm.row.damage + added) if arm and (added := fighter.change("damage")) else None,
        "protection": fighter.change("protection") or None,
        "speed": fighter.speed if fighter.speed != USUAL_SPEED else None,
        "Body save": total(modifiers.saving_throw(fighter, "body")),
        "Mind save": total(modifiers.saving_throw(fighter, "mind")),
        "Blows left": len(fighter.maneuvers_of(Blow)) - len(status.blows_spent) if sheet.has_blows else None,
        "antidotes": sheet.antidotes - status.vials_used if sheet.antidotes else None,
        "net": "prepared" if status.prepared else None,
        "plan": spoken(status.plan) or None,
    }
    return tuple((name, str(value)) for name, value in figures.items() if value is not None)


def upcoming(table: Table) -> list[Fighter]:
    scene = table.scene
    if scene.phase is Phase.DECLARING and table.pending:
        # The round's opening powers come before any declaration, so every turn is still to come.
        return sorted(still_there(table.fighters), key=Fighter.precedence)
    indexes = [scene.turn.actor, *scene.waiting] if scene.turn else scene.waiting
    return [table.fighters[index] for index in indexes if not table.fighters[index].band]


def carry(fighter: Fighter) -> dict[str, int | None]:
    """A poison that the fighter came with is a condition by now, or over."""
    return {"antidotes": fighter.sheet.antidotes - fighter.status.vials_used, "poisoned": None}


def repair(table: Table) -> None:
    scene = table.scene
    scene.struck = []
    for fighter in table.fighters:
        effects.fit_to_saddle(table, fighter)
        if not table.notice(fighter) and fighter.band:
            effects.withdraw(table, fighter)  # The fallen take on no conditions.
    if scene.phase is Phase.ACTING:
        scene.waiting.sort(key=lambda index: table.fighters[index].precedence())
    conclude(table)
