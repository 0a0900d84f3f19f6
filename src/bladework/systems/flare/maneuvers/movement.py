"""Closing, moving, waiting and fleeing."""

from typing import Annotated

from msgspec import structs

from bladework.engine import (
    SQUARE,
    Kind,
    Maneuver,
    Notation,
    Topic,
    Total,
    Wording,
    about,
    dice,
    in_feet,
    move_to,
    passed,
    pick_destination,
)
from bladework.systems.flare import effects, events
from bladework.systems.flare.fighter import (
    Fighter,
    Table,
    can_retaliate,
    engaged,
    foes_reached,
    foes_within,
    friends,
    held_up,
    standing_foes,
)
from bladework.systems.flare.maneuvers.action import Action, Aim, action_of, book_strikes, parties
from bladework.systems.flare.maneuvers.attack import free_attack
from bladework.systems.flare.maneuvers.walking import BARRED, barrier, walk
from bladework.systems.flare.sheet import REACH
from bladework.systems.flare.situation import BASIC_ATTACK, Retreat, Slot, Turn

PACE = Topic("pace", "At how many times TMR does {who} move?")
PRICES = {1: "full defense", 2: "no shield", 3: "no shield or skill; tiring", 4: "magic only; very tiring"}
FASTEST = max(PRICES)

WILL_CLOSE = Wording("{who} will close on {target}{haste}.")
STAYS_PUT = Wording("{who} need not move: a foe has come within reach.")
NO_NEARER = Wording("{who} can get no nearer to {target}.")
WAITS = Wording("{who} waits for a foe to come within reach.")
WAITS_FOR_ROOM = Wording("{who} finds no place beside a foe, and waits.")
WILL_MOVE = Wording("{who} will move to {square}{then}.")
WILL_FLEE = Wording("{who} will flee{haste}.", cost="the whole round, at {pace} x TMR")
RUNS = Wording("{who} runs {feet:feet}.")


def _haste(pace: int) -> str:
    return f" at {pace} x TMR" if pace > 1 else ""


def free_attackers(table: Table, runner: Fighter) -> list[Fighter]:
    """The foes in reach of one who leaves a melee, if they are at least as many as the runner's side."""
    foes = foes_within(table, runner)
    beside = [each for each in friends(table, runner) if each.within(REACH, foes)]
    able = [foe for foe in foes if can_retaliate(foe)] if len(foes) >= len(beside) else []
    for foe in table.shuffled(able) if table.ground.crowded else ():
        if table.ground.reaches(foe, 0, REACH, runner):
            table.ground.engage(foe, runner)
        else:
            able.remove(foe)
    return able


class Run(Action, frozen=True):
    triple_pace: Annotated[Notation, about("Non-lethal damage for a round at 3 times TMR")] = "1d6"
    quadruple_pace: Annotated[Notation, about("Non-lethal damage for a round at 4 times TMR")] = "2d6"

    def set_off(self, table: Table, turn: Turn, fastest: int) -> int:
        """Choose a pace and book the run. After a half-round action, only a half move is left."""
        fighter = table.fighters[turn.who]
        paces = range(1, 2 if fighter.plan.halves else fastest + 1)
        step = fighter.tmr // 2 if fighter.plan.halves else fighter.tmr

        def labels() -> dict[int, str]:
            return {pace: f"{pace} x TMR, {in_feet(pace * step)} ({PRICES[pace]})" for pace in paces}

        pace = table.choose(fighter, PACE, paces, about=self, labels=labels)
        fighter.status.stride = 0 if fighter.status.fleeing else pace * step
        fighter.status.pace = pace if pace > 1 else 0
        fighter.book([Slot(structs.replace(turn, option=pace * step))])
        return pace

    def tire(self, table: Table, fighter: Fighter) -> None:
        if cost := {3: self.triple_pace, 4: self.quadruple_pace}.get(fighter.status.pace):
            table.wound(fighter, fighter, "exertion", Total(dice(cost)), nonlethal=1)


class Close(Run, frozen=True):
    def _quarry(self, table: Table, fighter: Fighter) -> list[Fighter]:
        """One who is held up in a melee may leave it only to chase a foe who is fleeing it."""
        near = foes_within(table, fighter)
        if not near:
            return standing_foes(table, fighter)
        if all(foe.status.fleeing for foe in near):
            return near
        return (
            []
            if held_up(table, fighter)
            else [foe for foe in standing_foes(table, fighter) if foe not in near]
        )

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if not self._quarry(table, fighter):
            return "a foe is already within reach" if engaged(table, fighter) else "no foe is standing"
        return fighter.rooted() or fighter.has_begun()

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        target = self.choose_target(table, fighter, self._quarry(table, fighter))
        needed = -((REACH - fighter.distance(target)) // fighter.tmr)
        fastest = FASTEST if target.status.fleeing or table.mapped else min(FASTEST, needed)
        pace = self.set_off(table, Turn(fighter.index, name, target.index), fastest)
        table.tell(WILL_CLOSE(fighter, target=target, haste=_haste(pace)))
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        fighter = table.fighters[turn.who]
        if advance(table, turn):
            self.tire(table, fighter)


CLOSE = Maneuver(
    "close",
    Close(),
    "Spend the round moving toward a foe.",
    Kind.ROUTINE,
    rules="""
    Game: TMR is in feet a round. Moving up to half of it and attacking puts -5 on initiative.
    Game: Twice TMR loses the shield's defense. Three times loses the Defense skill too, and costs
        {triple_pace} non-lethal damage. Four times loses all but magic, and costs {quadruple_pace}.
    Ruling: TMR is 60 unless written. Nobody may walk out of a melee, but to chase foes who flee it. A foe
        holds up only two in this way, and any others may walk on.
    Ruling: Two who go for each other on one initiative meet between, each covering ground in proportion to
        how far it could go.
    Ruling: On a map, one whose way would now take it past a nearer foe picks its target again.
    """,
)


def advance(table: Table, turn: Turn) -> bool:
    """Move toward the turn's target by up to its option in feet, and say whether the fighter could."""
    fighter, target = parties(table, turn)
    if reason := fighter.rooted():
        table.tell(events.STOPPED(fighter, reason=reason))
        return False
    yet_to_act = (each.who for group in table.scene.order for each in group)
    if target.status.fleeing and target.index in yet_to_act:
        # A pursuer waits to see where the runner goes.
        table.scene.order.append((turn,))
        return False
    if held_up(table, fighter) or (not target.status.out and fighter.within(REACH, (target,))):
        table.tell(STAYS_PUT(fighter))
        return True
    if target.status.out or (table.mapped and _goes_by_a_foe(table, fighter, target, turn.option)):
        if not (foes := standing_foes(table, fighter)):
            return False
        target = action_of(table, turn.maneuver).choose_target(table, fighter, foes)
    if table.mapped:
        start, reach = table.ground.where(fighter), fighter.weapon.reach
        faced = walk(table, fighter, target, turn.option, reach, running=True)
        if table.ground.where(fighter) == start and not fighter.within(reach, (faced,)):
            table.tell(NO_NEARER(fighter, target=faced))
    else:
        effects.approach(table, fighter, target, turn.option)
    return True


def _goes_by_a_foe(table: Table, fighter: Fighter, target: Fighter, feet: int) -> bool:
    """Whether the way to the target now draws a free attack from a foe who is nearer."""
    foes = table.grid.near(fighter, fighter.distance(target) - SQUARE, standing_foes(table, fighter))
    nearer = [foe for foe in foes if foe is not target and not engaged(table, foe)]
    if not nearer:
        return False
    route = table.grid.route(fighter, target, feet, fighter.weapon.reach)
    return bool(passed(table.grid, fighter, route, nearer))


def move_allowance(fighter: Fighter) -> int:
    return fighter.tmr // 2 if fighter.plan.halves else fighter.tmr


def leaving(table: Table, fighter: Fighter) -> int | None:
    """For the turn of one who declares a move from a melee: a foe that it knows it will leave."""
    near = foes_within(table, fighter)
    return min(near, key=lambda each: each.name).index if near else None


def go(table: Table, turn: Turn, square: int, most: int) -> None:
    """Make for a square, unless a foe has come up since the move was declared."""
    fighter = table.fighters[turn.who]
    if reason := fighter.rooted():
        table.tell(events.STOPPED(fighter, reason=reason))
    elif turn.target is None and held_up(table, fighter):
        table.tell(STAYS_PUT(fighter))
    else:
        route, watching = table.grid.route_to(fighter, square, most), free_attackers(table, fighter)
        if barred := barrier(table, fighter, route):
            table.tell(BARRED(fighter, setter=barred[0]))
            square = barred[1]
            route = table.grid.route_to(fighter, square, most)
        effects.run_past(table, fighter, route)
        move_to(table.grid, fighter, route.end, most)
        effects.provoke(table, fighter, [foe for foe in watching if not foe.within(REACH, (fighter,))])


class Move(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        return fighter.rooted() or fighter.has_begun()

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        square, weapon = pick_destination(table.grid, fighter), fighter.weapon
        turn = Turn(fighter.index, name, leaving(table, fighter), option=square)
        short = table.grid.route_to(fighter, square, move_allowance(fighter)).feet <= fighter.tmr // 2
        strikes = short and not fighter.plan.halves and weapon in fighter.ready()
        if strikes:
            # The move takes the first initiative, and the first attack comes with it.
            fighter.status.plan = structs.replace(fighter.plan, half_move=True)
            fighter.book([Slot(structs.replace(turn, weapon=weapon.number))], weapon, 1)
            book_strikes(fighter)
        else:
            fighter.status.stride = move_allowance(fighter)
            fighter.book([Slot(turn)])
        then = ", and then strike any foe in reach" if strikes else ""
        table.tell(WILL_MOVE(fighter, square=table.grid.board.name(square), then=then))
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        fighter = table.fighters[turn.who]
        most, fighter.status.stride = fighter.status.stride or fighter.tmr // 2, 0
        go(table, turn, turn.option, most)
        if turn.weapon:
            table.scene.acting.insert(0, Turn(turn.who, BASIC_ATTACK, weapon=turn.weapon))


MOVE = Maneuver(
    "move",
    Move(),
    "Go to a place on the map. After no more than half TMR, strike any foe in reach.",
    Kind.ROUTINE,
    needs_map=True,
    rules="""
    Ruling: It covers up to TMR. Foes whose reach it leaves get a free attack, as on one who flees.
    Ruling: One whom a foe comes up to before it has set out stays where it is.
    """,
)


class Wait(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if foes_reached(table, fighter):
            return "a foe is already within reach"
        return None if fighter.ready() else "has nothing to attack with"

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        if engaged(table, fighter):
            table.tell(WAITS_FOR_ROOM(fighter))
        else:
            book_strikes(fighter)
            table.tell(WAITS(fighter))
        return True


WAIT = Maneuver(
    "wait", Wait(), "Stay put, and strike any foe who has come within reach by then.", Kind.ROUTINE
)


class Flee(Run, frozen=True):
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        trapped = fighter.has("cornered") or not table.ground.can_leave(fighter)
        return fighter.rooted() or fighter.has_begun() or ("is cornered" if trapped else None)

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        fighter.status.fleeing = True
        turn = Turn(fighter.index, name, aim.target.index if aim.target else None)
        pace = self.set_off(table, turn, FASTEST)
        table.tell(WILL_FLEE(fighter, pace=pace, haste=_haste(pace)))
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        runner = table.fighters[turn.who]
        if reason := runner.rooted():
            table.tell(events.STOPPED(runner, reason=reason))
            return
        nearest = runner.nearest(standing_foes(table, runner) or table.foes(runner))
        foe = table.lot(nearest) if any(map(nearest[0].distance, nearest)) else nearest[0]
        table.scene.changes.append(Retreat(runner.index, foe.index, turn.option, "fleeing"))
        if not table.mapped:
            table.tell(RUNS(runner, feet=turn.option))
        effects.provoke(table, runner, free_attackers(table, runner))
        self.tire(table, runner)

    def follow_up(self, table: Table, turn: Turn) -> None:
        """Saved fights may hold a free attack under this name."""
        free_attack(table, *parties(table, turn))


FLEE = Maneuver(
    "flee",
    Flee(),
    "Run from the fight. Foes within reach may get a free attack.",
    rules="""
    Game: Foes within reach get a free attack, if they are at least as many as the runner's side.
    Ruling: A runner who ends the round on its feet, and more than a foe's TMR from each foe, has left the
        fight. On a map it makes for the nearest edge that no foe bars, and has left if it ends there.
    """,
)


def get_away(table: Table, runner: Fighter) -> None:
    """The round is over, and one who fled in it may have left the fight."""
    beyond = all(runner.distance(foe) > foe.tmr + REACH for foe in standing_foes(table, runner))
    if (table.ground.at_way_out(runner) if table.mapped else beyond) and not runner.rooted():
        table.impose(runner, "fled")
        table.notice(runner)
