"""Declaring a round's actions, from the lowest segment up. Dice are allotted later, as each is rolled."""

from functools import partial
from itertools import groupby
from operator import itemgetter

from bladework.engine import Asks, Topic
from bladework.systems.storyteller import events, initiative
from bladework.systems.storyteller.fighter import MELEE, REACH, Fighter, Table
from bladework.systems.storyteller.maneuvers import natural
from bladework.systems.storyteller.maneuvers.action import action_of
from bladework.systems.storyteller.situation import Phase

MANEUVER = Topic("maneuver", "What does {who} do this round?", Asks.ACTION)


def next_declaration(table: Table) -> None:
    """A step: one action of the next fighter to declare."""
    scene = table.scene
    who = table.fighters[scene.waiting[0]]
    if who.status.series:
        table.maneuvers[who.status.series].figures.declare_next(table, who)
    else:
        equipped = who.equipped
        menu = equipped.full_menu if who.rooted or who.has("prone") else equipped.usual_menu
        if who.versatile:
            natural.declare(table, who, table.choose(who, MANEUVER, menu, partial(natural.bar, table, who)))
        else:
            name = table.choose(
                who, MANEUVER, menu, lambda key: action_of(table, key).bar_declaring(table, who)
            )
            action_of(table, name).declare(table, who, name)
    if scene.phase is Phase.DUELING and who.status.series:
        scene.duelists = sorted((*scene.duelists, scene.waiting.pop(0)))
    if scene.duelists and not scene.waiting and scene.phase is Phase.DECLARING:
        _break_up_duels(table)
    if not scene.waiting:
        close_declarations(table)


def _break_up_duels(table: Table) -> None:
    """A pair who stood apart must declare after all, if another has declared an attack on either."""
    scene = table.scene
    duelists = [table.fighters[index] for index in scene.duelists]
    called = [who for who in duelists if any(each.status.attackers for each in who.within(REACH, duelists))]
    scene.duelists = [who.index for who in duelists if who not in called]
    scene.waiting = initiative.slowest_first(table, called)
    for who in called:
        if who.status.attackers:
            table.tell(events.DUEL_BROKEN(who))


def close_declarations(table: Table) -> None:
    scene = table.scene
    scene.segments += [[index for _, index in tied] for _, tied in groupby(scene.declared, itemgetter(0))]
    scene.declared = []
    if scene.phase is Phase.DECLARING:
        scene.phase = Phase.ACTING


def declared(table: Table, foe: Fighter, target: Fighter) -> str | None:
    names = (order.maneuver for order in foe.status.plan if target.index in order.targets)
    return next((action_of(table, name).seems(table, name) for name in names), None)


def disguise(table: Table, viewer: Fighter) -> bool:
    """Every ruse of a foe's, whether still to come or dropped, becomes the Strike that it seemed."""
    deceived = False
    for foe in table.foes(viewer):
        for order in foe.status.plan:
            seen = action_of(table, order.maneuver).seems(table, order.maneuver)
            if seen != order.maneuver:
                order.maneuver, order.pool, deceived = seen, foe.pool(MELEE), True
        if foe.status.secret_pool:
            foe.status.secret_pool, deceived = 0, True
            foe.spend(foe.pool(MELEE), 0)
    return deceived
