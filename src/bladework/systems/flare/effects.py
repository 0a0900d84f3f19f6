"""What befalls a fighter besides damage. Each effect is told at once, and holds when its segment closes."""

from collections.abc import Iterable

from msgspec import structs

from bladework.engine import NO_WAY, UNTIL_CLEARED, Route, counted, drop_item, in_feet, passed, straight_route
from bladework.systems.flare import events, situation
from bladework.systems.flare.fighter import (
    USELESS_ARM,
    Fighter,
    Table,
    can_retaliate,
    engaged,
    foes_within,
    standing_foes,
)
from bladework.systems.flare.sheet import EMPTY, REACH
from bladework.systems.flare.situation import (
    BASIC_ATTACK,
    Approach,
    Bury,
    Drop,
    Fall,
    Forfeit,
    Maim,
    Retreat,
    Sidestep,
    Turn,
)

_MOVES = (Bury, Sidestep, Retreat)


def approach(table: Table, fighter: Fighter, target: Fighter, feet: int, reach: int = REACH) -> None:
    """Without a map. If the target is on the move too, or a foe stands between, how far the fighter goes is
    known only when the segment closes."""
    if (gone := min(feet, fighter.distance(target) - reach)) > 0:
        still, clear = _move_of(table, target) is None, table.ground.way(fighter, target, reach) != NO_WAY
        table.scene.changes.append(Approach(fighter.index, target.index, feet, reach, still and clear))
        if clear:
            table.tell((events.MOVES if still else events.MAKES_FOR)(fighter, target=target, feet=gone))


def provoke(table: Table, runner: Fighter, foes: Iterable[Fighter]) -> None:
    """Each has a free attack when the segment closes."""
    table.scene.following += [Turn(foe.index, BASIC_ATTACK, runner.index, follows=True) for foe in foes]


def run_past(table: Table, runner: Fighter, route: Route) -> None:
    """On a map, a run draws a free attack from each foe that it goes by who is not in a melee."""
    free = (foe for foe in standing_foes(table, runner) if not engaged(table, foe))
    provoke(table, runner, filter(can_retaliate, passed(table.grid, runner, route, free)))


def _move_of(table: Table, fighter: Fighter) -> tuple[int | None, int] | None:
    """Toward whom the fighter moves in this segment, and by how many feet at most."""
    for change in table.scene.changes:
        if isinstance(change, Approach) and change.who == fighter.index:
            return change.target, change.feet
    if fighter.status.stride and not fighter.rooted():
        for turn in table.scene.acting:
            if turn.who == fighter.index:
                return turn.target, fighter.status.stride
    return None


def share_of_gap(table: Table, fighter: Fighter, target: Fighter, feet: int, reach: int) -> int | None:
    """Two who go for each other in one segment share the ground between them, by how far each could go.
    Gives the fighter's share, or None if the target is not coming to meet it."""
    toward, theirs = _move_of(table, target) or (None, 0)
    if toward != fighter.index:
        return None
    whole, part = divmod(max(0, fighter.distance(target) - reach) * feet, feet + theirs)
    # An odd foot goes by side, so that the roster's order counts for nothing.
    return min(feet, whole + (part > 0 and fighter.side < target.side))


def push(table: Table, target: Fighter, attacker: Fighter, feet: int) -> None:
    if target.has("cornered"):
        table.tell(events.CORNERED(target))
    elif feet > 0:
        table.scene.changes.append(Retreat(target.index, attacker.index, feet, "pushed"))
        table.tell(events.PUSHED(target, feet=feet))


def drop(table: Table, fighter: Fighter, item: int, feet: int = 0) -> None:
    if still_holds(table, fighter, item):
        table.scene.changes.append(Drop(fighter.index, item))
        away = f" {in_feet(feet)} away" if feet else ""
        if table.mapped:
            away += f", at {table.grid.board.name(drop_item(table.grid, fighter, item, feet))}"
        table.tell(events.DROPS(fighter, item=fighter.arm(item).name, away=away))


def still_holds(table: Table, fighter: Fighter, item: int) -> bool:
    """Whether a hand's item has outlasted this segment's blows so far."""
    lost = (each.item for each in table.scene.changes if isinstance(each, Drop) and each.who == fighter.index)
    return item != EMPTY and item not in lost


def floor(table: Table, fighter: Fighter, *, must_rise: bool = False, crippled: bool = False) -> None:
    if fighter.can_fall or crippled:
        table.scene.changes.append(Fall(fighter.index, must_rise, crippled))
        table.tell(events.CRIPPLED(fighter) if crippled else events.FLOORED(fighter))


def knock_down(table: Table, fighter: Fighter, *, must_rise: bool = True) -> None:
    """Floor a fighter, at the cost of the rest of its round."""
    if fighter.can_fall:
        table.scene.changes += [Fall(fighter.index, must_rise), Forfeit(fighter.index)]
        table.tell(events.KNOCKED_DOWN(fighter))


def is_down(table: Table, fighter: Fighter) -> bool:
    falls = (each.who for each in table.scene.changes if isinstance(each, Fall))
    return fighter.prone or fighter.index in falls


def bleed(table: Table, fighter: Fighter, rate: int) -> None:
    """Bleeding hinders no blow, so it need not wait for the segment to close."""
    status = fighter.status
    if rate and not fighter.sheet.bloodless:
        stacks = not status.bleeding or table.rules.bleeding_stacks
        status.bleeding = status.bleeding + rate if stacks else max(status.bleeding, rate)
        # Any time that the GM gave was for an earlier wound.
        fighter.lose("bleeding")
        table.tell(events.WILL_BLEED(fighter, rate=counted(status.bleeding, "point")))


def maim(table: Table, fighter: Fighter, main: bool, rounds: int) -> None:
    time = f" for {counted(rounds, 'round')}" if rounds else ""
    table.tell(events.MAIMED(fighter, arm="main" if main else "off", time=time))
    # The rest of this round does not count against the time.
    table.scene.changes.append(Maim(fighter.index, main, rounds + 1 if rounds else UNTIL_CLEARED))
    drop(table, fighter, fighter.status.in_hand if main else fighter.status.off_hand)


def end_step(table: Table) -> None:
    scene = table.scene
    if not (scene.changes or scene.following):
        return
    if not scene.in_segment:
        settle(table)
    elif len(scene.changes) > 1:
        # The same changes make the same situation, in whatever order they came.
        scene.changes = sorted(set(scene.changes), key=repr)


def settle(table: Table) -> None:
    """Close the open segment."""
    scene = table.scene
    if changes := scene.changes:
        # Where simultaneous moves end depends on their order, so that is drawn by lot.
        kinds = set(map(type, changes))
        if Approach in kinds:
            _close_in(table, table.shuffled(each for each in changes if isinstance(each, Approach)))
        if not kinds.isdisjoint(_MOVES):
            for kind in _MOVES:
                for move in table.shuffled([each for each in changes if type(each) is kind]):
                    apply(table, move)
        # Escapes come last, since a grab and a break from it may be simultaneous.
        for change in sorted(changes, key=lambda each: isinstance(each, (situation.Slip, situation.Surface))):
            if not isinstance(change, (Approach, *_MOVES)):
                apply(table, change)
        scene.changes = []
    if scene.following:
        scene.order.insert(0, tuple(scene.following))
        scene.following = []


def _close_in(table: Table, moves: list[Approach]) -> None:
    """Those who go for each other meet first, and then the rest come up."""
    runs = [(table.fighters[each.who], table.fighters[each.target], each) for each in moves]
    shares = [share_of_gap(table, one, other, move.feet, move.reach) or 0 for one, other, move in runs]
    for at, (fighter, target, move) in enumerate(runs):
        shares[at] = shares[at] and table.ground.approach(fighter, target, shares[at], move.reach)
    for (fighter, target, move), share in zip(runs, shares, strict=True):
        gone = share + table.ground.approach(fighter, target, move.feet - share, move.reach)
        fighter.status.stride = max(0, fighter.status.stride - gone)
        if gone and not move.told:
            table.tell(events.HAS_MOVED(fighter, feet=gone, target=target))


def apply(table: Table, change: situation.AnyChange) -> None:
    fighter = table.fighters[change.who]
    status = fighter.status
    match change:
        case Retreat():
            _give_ground(table, fighter, change)
        case Sidestep():
            _sidestep(table, fighter, change)
        case Drop(_, item, taken):
            fighter.let_fall(item)
            if taken:
                fighter.give_up(item)
        case situation.Catch(_, item):
            fighter.catch(item)
        case Fall(crippled=True):
            fighter.gain("crippled")
            end_prone(table, fighter)
        case Fall(_, must_rise) if not fighter.has("crippled"):
            fighter.gain("prone")
            status.must_rise |= must_rise
        case situation.Rise():
            end_prone(table, fighter)
        case Forfeit():
            forfeit(table, fighter)
        case Maim(_, main, rounds):
            fighter.gain(USELESS_ARM[main], rounds)
        case situation.Seize(_, hold):
            status.holds = tuple(sorted((*status.holds, hold)))
            table.fighters[hold.by].status.holding = fighter.index
        case situation.Slip(_, holder):
            let_go(table.fighters[holder], fighter)
        case Bury() if status.pile:
            status.pile = structs.replace(status.pile, closed=True)
            for member in map(table.fighters.__getitem__, status.pile.members):
                member.status.piling = fighter.index
                # A target who advances as the mob dives on it does not step out from under.
                if table.mapped:
                    table.ground.join(member, fighter)
                elif (gap := member.distance(fighter)) > REACH:
                    table.ground.approach(member, fighter, gap, REACH)
        case situation.Surface():
            disperse(table, fighter)


def _give_ground(table: Table, fighter: Fighter, move: Retreat) -> None:
    ground, fleeing = table.ground, move.how == "fleeing"
    if table.mapped and fleeing and (way_out := table.grid.way_out(fighter)) is not None:
        run_past(table, fighter, table.grid.route_to(fighter, way_out, move.feet))
    go = ground.flee if fleeing else ground.push if move.how == "pushed" else ground.retreat
    gone = go(fighter, table.fighters[move.foe], move.feet, standing_foes(table, fighter))
    if table.mapped and gone:
        table.tell(
            (events.RUNS_TO if fleeing else events.ENDS_UP)(fighter, feet=gone, square=ground.where(fighter))
        )


def _sidestep(table: Table, dodger: Fighter, move: Sidestep) -> None:
    """The foes who face it follow at no cost."""
    grid = table.grid
    pressing = [foe for foe in foes_within(table, dodger) if grid.arc(dodger, foe) == "front"]
    if gone := grid.shove(dodger, move.direction, move.feet, collides=False):
        table.tell(events.ENDS_UP(dodger, feet=gone, square=grid.where(dodger)))
        for foe in sorted(pressing, key=lambda each: each.name):
            if not foe.rooted() and grid.follow(foe, straight_route(grid, foe, dodger, gone + REACH)):
                table.tell(events.KEEPS_UP(foe, square=grid.where(foe)))
            grid.face(foe, dodger)
        for foe in sorted(dodger.within(REACH, pressing), key=lambda each: each.name)[:1]:
            grid.face(dodger, foe)


def end_prone(table: Table, fighter: Fighter) -> None:
    fighter.lose("prone")
    fighter.status.must_rise = False


def forfeit(table: Table, fighter: Fighter) -> None:
    """Strike out the fighter's turns in the segments to come."""
    who = fighter.index
    groups = (tuple([turn for turn in group if turn.who != who]) for group in table.scene.order)
    table.scene.order = [group for group in groups if group]


def let_go(holder: Fighter, held: Fighter) -> None:
    held.status.holds = tuple(hold for hold in held.status.holds if hold.by != holder.index)
    holder.status.holding = None


def leave_pile(member: Fighter, target: Fighter) -> None:
    if pile := target.status.pile:
        members = tuple(each for each in pile.members if each != member.index)
        target.status.pile = structs.replace(pile, members=members)
    if member.status.piling == target.index:
        member.status.piling, member.status.scuffling = None, False


def disperse(table: Table, target: Fighter) -> None:
    for member in target.status.pile.members if target.status.pile else ():
        leave_pile(table.fighters[member], target)
    target.status.pile = None


def refresh(fighter: Fighter) -> None:
    """End all that lasts a round."""
    status = fighter.status
    # Most fighters have little to clear, and reading a field costs far less than setting it.
    status.plan = status.stance = None
    if status.exposure:
        status.exposure = {}
    if status.stride or status.pace or status.fleeing or status.scuffling:
        status.stride, status.pace, status.fleeing, status.scuffling = 0, 0, False, False
    if status.effort or status.exerted or status.pumped or status.pumping:
        status.effort, status.exerted, status.pumped, status.pumping = None, 0, 0, ""
    if status.charging or status.run_up or status.braced:
        status.charging, status.run_up, status.braced = 0, 0, ""
    if status.pile:
        status.pile = structs.replace(status.pile, mauled=False)


def withdraw(table: Table, fighter: Fighter) -> None:
    refresh(fighter)
    forfeit(table, fighter)
    scene, status, who = table.scene, fighter.status, fighter.index
    if who in scene.waiting:
        scene.waiting.remove(who)
    if scene.in_segment:
        _leave_segment(table, who)
    for hold in status.holds:
        let_go(table.fighters[hold.by], fighter)
    if status.holding is not None:
        let_go(fighter, held := table.fighters[status.holding])
        if held.fighting:
            table.tell(events.LETS_GO(fighter, held=held))
    if status.piling is not None:
        leave_pile(fighter, table.fighters[status.piling])
    disperse(table, fighter)


def _leave_segment(table: Table, who: int) -> None:
    """Only the GM takes a fighter out in the middle of a tie."""
    scene = table.scene
    for turns in (scene.acting, scene.following):
        turns[:] = [turn for turn in turns if turn.who != who and not (turn.follows and turn.target == who)]
    if (hit := scene.grievous) and who in (hit.attacker, hit.target):
        # The blow has landed, so if its maker is gone the victim rolls for the injury.
        scene.grievous = None if hit.target == who else structs.replace(hit, attacker=hit.target)
