"""What befalls a fighter besides damage: a fall, a lost weapon, a broken limb, a clinch, withdrawal."""

from collections.abc import Callable

from bladework.engine import ConditionBegins, Event, Wording, standing
from bladework.systems.storyteller import events
from bladework.systems.storyteller.fighter import REACH, Fighter, Table
from bladework.systems.storyteller.situation import EMPTY_HANDED, Outcome


def tell_if_up(table: Table, event: Event, *others: Fighter) -> None:
    """Tell what would make no sense of one who has just been cut down. Only the words hang on that."""
    down = any(table.health[each.index] <= 0 for each in (event.who, *others))
    table.tell(Wording(effect=event.effect)(event.who) if down else event)


def defer(table: Table, outcome: Outcome) -> None:
    table.scene.outcomes.append(outcome)
    if table.scene.acting:
        # An attack's odds stop short of the blows that share its segment.
        table.tell(Wording(effect=outcome.effect)(table.fighters[outcome.who]))


def apply_outcomes(table: Table) -> None:
    """Let a segment's effects take hold, now that all its blows are struck."""
    outcomes, table.scene.outcomes = table.scene.outcomes, []
    for each in outcomes:
        who, by = table.fighters[each.who], table.fighters[each.by]
        table.maneuvers[each.maneuver].figures.take_effect(table, who, by, each)


def knock_down(table: Table, who: Fighter) -> None:
    if not who.has("prone"):
        tell_if_up(table, ConditionBegins(who, table.conditions["prone"]))
    who.gain("prone")


def disarm(table: Table, who: Fighter) -> None:
    if who.can_be_disarmed:
        table.tell(events.DISARMED(who, weapon=who.wielded.name))
        if who.weapon_lock:
            part(table, who)
        who.status.in_hand = EMPTY_HANDED


def take_up_any(table: Table, who: Fighter) -> None:
    who.status.in_hand = next(iter((*who.spare_weapons().values(), *who.naturals)), EMPTY_HANDED)


def suffer(table: Table, who: Fighter, condition: str) -> None:
    """The outcomes that several maneuvers have: prone, disarmed, or a broken limb."""
    if condition == "broken-arm" and who.sound_arms < 2:
        who.lose(condition)
        condition = "both-arms-broken"
    if condition == "prone":
        knock_down(table, who)
    else:
        table.impose(who, condition)


def advance(table: Table, who: Fighter, target: Fighter, feet: int, reach: int) -> None:
    if gone := table.ground.approach(who, target, feet, reach):
        who.status.moved += gone
        who.lose("arrows-set-out")
        table.tell(events.MOVES(who, target=target, gone=gone))


def displaced(table: Table, fighter: Fighter) -> None:
    """One who is moved leaves behind a staple, and any arrows that were set out."""
    table.lift(fighter, "stapled")
    fighter.lose("arrows-set-out")


def part(table: Table, who: Fighter) -> None:
    """End any clinch that the fighter is in."""
    if clinch := who.status.clinch:
        foe, scene = table.fighters[clinch.foe], table.scene
        table.maneuvers[clinch.maneuver].figures.on_parting(table, who, foe)
        who.status.clinch = foe.status.clinch = None
        scene.upkeep = [index for index in scene.upkeep if index not in (who.index, foe.index)]


def partner(table: Table, who: Fighter, condition: str, fits: Callable[[Fighter], bool]) -> Fighter | None:
    """The foe at the other end of a clinch that the GM sets."""
    foes = [foe for foe in standing(who.within(REACH, table.foes(who))) if fits(foe)]
    if foes and fits(who) and not who.status.out:
        return min(who.nearest(foes), key=str)
    table.tell(events.NO_PARTNER(who, condition=condition))
    return None


def stop_planning(table: Table, who: Fighter) -> None:
    status, scene = who.status, table.scene
    status.segment, status.series, status.attacks_left = None, "", 0
    for queue in (scene.waiting, scene.duelists):
        if who.index in queue:
            queue.remove(who.index)


def withdraw(table: Table, fighter: Fighter) -> None:
    part(table, fighter)
    drop_plan(table, fighter)


def drop_plan(table: Table, fighter: Fighter) -> None:
    """Strike the fighter from the order of the round."""
    stop_planning(table, fighter)
    scene, fighter.status.plan = table.scene, []
    scene.declared = [action for action in scene.declared if action[1] != fighter.index]
    scene.acting = [index for index in scene.acting if index != fighter.index]
    segments = ([index for index in segment if index != fighter.index] for segment in scene.segments)
    scene.segments = [segment for segment in segments if segment]
