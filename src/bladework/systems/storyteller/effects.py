"""What befalls a fighter besides damage: a fall, a lost weapon, a broken limb, a clinch, withdrawal."""

from collections.abc import Callable

from bladework.engine import ConditionBegins, Event, Wording, drop_item, standing, take_item
from bladework.systems.storyteller import events
from bladework.systems.storyteller.fighter import REACH, Fighter, Table
from bladework.systems.storyteller.situation import EMPTY_HANDED, FOUND, Outcome

KNOCKED_AWAY = 10
"""Feet that a weapon flies on a map, when it is struck from the hand."""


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


def disarm(table: Table, who: Fighter, feet: int = 0) -> None:
    if who.can_be_disarmed:
        let_fall(table, who, feet)
        if who.weapon_lock:
            part(table, who)
        who.status.in_hand = EMPTY_HANDED


def let_fall(table: Table, who: Fighter, feet: int = 0) -> None:
    """On a map, the weapon in hand comes to lie on a square."""
    status, at = who.status, ""
    if table.mapped:
        at = f" at {table.grid.board.name(drop_item(table.grid, who, status.in_hand, feet))}"
        if status.in_hand < FOUND:
            status.lost = tuple(sorted({*status.lost, status.in_hand}))
    table.tell(events.DISARMED(who, weapon=who.wielded.name, at=at))


def take_up(who: Fighter, number: int) -> None:
    who.status.in_hand = number
    who.status.lost = tuple(each for each in who.status.lost if each != number)


def take_up_any(table: Table, who: Fighter) -> None:
    """This is the GM's doing, so a weapon that the fighter dropped on a map comes back without a walk."""
    dropped = [number for number, _ in who.status.lying if who.arm(number).row.hands <= who.sound_arms]
    number = next(iter((*dropped, *who.spare_weapons().values(), *who.naturals)), EMPTY_HANDED)
    take_item(who, number)
    take_up(who, number)


def suffer(table: Table, who: Fighter, condition: str) -> None:
    """The outcomes that several maneuvers have: prone, disarmed, or a broken limb."""
    if condition == "broken-arm" and who.sound_arms < 2:
        who.lose(condition)
        condition = "both-arms-broken"
    if condition == "prone":
        knock_down(table, who)
    elif condition == "disarmed":
        disarm(table, who, KNOCKED_AWAY)
    else:
        table.impose(who, condition)


def advance(table: Table, who: Fighter, target: Fighter, feet: int, reach: int) -> None:
    if gone := table.ground.approach(who, target, feet, reach):
        has_advanced(table, who, target, gone)


def has_advanced(table: Table, who: Fighter, target: Fighter, gone: int) -> None:
    has_walked(who, gone)
    square = table.ground.where(who)
    table.tell(events.MOVES(who, target=target, gone=gone, to=square and f", to {square}"))


def has_walked(who: Fighter, feet: int) -> None:
    if feet:
        who.status.moved += feet
        who.lose("arrows-set-out")


def got_away(table: Table, who: Fighter, by: Fighter) -> bool:
    """On a map, no clinch takes on one who has moved off in the same segment."""
    return table.mapped and not by.within(REACH, [who])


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
