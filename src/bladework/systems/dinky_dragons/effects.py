"""What befalls a fighter besides damage: venoms, a fall from the saddle, moving, and leaving the round."""

from functools import partial

from bladework.engine import FALLEN, ConditionRule
from bladework.systems.dinky_dragons import events, initiative
from bladework.systems.dinky_dragons.equipment import POISON_DAMAGE_AFTER_SAVE, USUAL_POTENCY, Strength, Venom
from bladework.systems.dinky_dragons.fighter import TURN, Fighter, Table
from bladework.systems.dinky_dragons.rolls import duration, saves
from bladework.systems.dinky_dragons.situation import Phase

POISON = "poison"
"""Its type of harm."""
POISONS = {strength: f"{strength}-poison" for strength in Strength}

condition_in_turns = partial(ConditionRule, rounds=3, clock=TURN)


def envenom(table: Table, victim: Fighter, venom: Venom) -> None:
    if immune_to_poison(victim):
        return
    if venom.effect == "paralysis":
        if not saves(table, victim, "paralysis", venom.save):
            _paralyze(table, victim, venom.potency or USUAL_POTENCY)
        return
    saved = saves(table, victim, "poison", venom.save, dwarf=victim.sheet.poison_save_bonus)
    if venom.effect == "stun":
        if not saved:
            table.impose(victim, "stunned", duration(table, victim, "time stunned", venom.lasts))
    elif not saved:
        poison(table, victim, venom.strength, duration(table, victim, "time poisoned", venom.lasts))
    elif damage := POISON_DAMAGE_AFTER_SAVE[venom.strength]:
        table.tell(events.RESISTS_POISON(victim, strength=venom.strength, damage=damage))
        poison(table, victim, venom.strength, damage)


def immune_to_poison(fighter: Fighter) -> bool:
    return fighter.resists.get(POISON) == "immune"


def poison_in(fighter: Fighter) -> Strength | None:
    for strength, name in POISONS.items():
        if name in fighter.status.conditions:
            return strength
    return None


def poison(table: Table, victim: Fighter, strength: Strength, rounds: int) -> None:
    if before := poison_in(victim):
        strength = max(strength, before, key=list(Strength).index)
        rounds = victim.gain(POISONS[before], rounds).left
    table.impose(victim, POISONS[strength], rounds, waiting=table.scene.phase is Phase.BETWEEN_ROUNDS)


def _paralyze(table: Table, victim: Fighter, potency: int) -> None:
    """A second dose climbs again from the present penalty."""
    status = victim.status
    climbed = 2 * status.potency - status.conditions["paralyzed"].left if status.potency else 0
    status.potency = max(status.potency, potency)
    victim.gain("paralyzed", 2 * status.potency - climbed)
    table.tell(events.PARALYZED(victim, penalty=victim.paralysis))


def fit_paralysis(table: Table, fighter: Fighter) -> None:
    """Give a paralysis that the GM sets the potency that fills its time, and one that ends none."""
    time = fighter.status.conditions.get("paralyzed")
    fighter.status.potency = (time.left + 1) // 2 if time else 0


def step_paralysis(table: Table, victim: Fighter, before: int) -> None:
    """A round has gone by since the penalty was `before`."""
    if (penalty := victim.paralysis) not in (0, before):
        victim.status.potency = min(victim.status.potency, victim.status.conditions["paralyzed"].left)
        table.tell(
            events.PARALYSIS_STEPS(victim, course="deepens" if penalty > before else "eases", penalty=penalty)
        )


def unhorse(table: Table, rider: Fighter, by: Fighter) -> None:
    rider.status.set_circumstance("mounted", on=False)
    table.tell(events.UNHORSED(rider))
    if table.mapped and rider.footprint > rider.sheet.footprint(riding=False):
        table.grid.shrink(rider, away_from=by)
        table.tell(events.LANDS(rider, square=table.ground.where(rider)))


def fit_to_saddle(table: Table, fighter: Fighter) -> None:
    """The GM may have put the fighter in the saddle, where it needs room for the mount, or out of it."""
    if table.mapped and (
        fighter.has("mounted") or fighter.footprint != fighter.sheet.footprint(riding=False)
    ):
        table.grid.forget()
        table.grid.rejoin(fighter)


def walk(table: Table, fighter: Fighter, other: Fighter, most: int, reach: int) -> int:
    """Move until the other is within reach, and give the feet gone."""
    if fighter.within(reach, (other,)):
        return 0
    if feet := table.ground.approach(fighter, other, most, reach):
        goes = "rides" if fighter.has("mounted") else "runs" if feet > fighter.pace else "moves"
        table.tell(
            events.MOVES(fighter, goes=goes, feet=feet, other=other, square=table.ground.where(fighter))
        )
        displaced(table, fighter)
    return feet


def displaced(table: Table, fighter: Fighter) -> None:
    """A fighter who moves, or is moved, leaves any pin and any cover that the GM gave it."""
    if fighter.status.circumstances:
        fighter.status.set_circumstance("cover", on=False)
    _leave_pin(table, fighter)


def _leave_pin(table: Table, fighter: Fighter) -> None:
    let_go(table, fighter)
    if fighter.status.pinned_by is not None:
        table.lift(fighter, "pinned")


def let_go(table: Table, fighter: Fighter) -> None:
    """End the pin that this fighter holds, if any."""
    if fighter.status.pinning is not None:
        table.lift(table.fighters[fighter.status.pinning], "pinned")


def withdraw(table: Table, fighter: Fighter) -> None:
    """The unconscious keep their places in the order, since their turns are counted."""
    status, scene = fighter.status, table.scene
    _leave_pin(table, fighter)
    table.clear_condition(fighter, "dodging")
    if status.out == FALLEN:
        for name in list(status.conditions):
            table.clear_condition(fighter, name)
    if fighter.gone:
        initiative.leave_order(table, fighter)
        status.plan = status.extra = status.blow = ""
        status.late = status.delayed = status.ready = status.prepared = False
        if scene.turn and scene.turn.actor == fighter.index:
            scene.turn = None
