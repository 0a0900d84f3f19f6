"""A turn: one menu, asked again after each extension, then paying for the move in one round or in two."""

from collections.abc import Callable
from functools import partial

from bladework.engine import IDLE, Asks, Kind, Topic, counted, spoken
from bladework.systems.action_points import effects, events
from bladework.systems.action_points.equipment import FARTHEST
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.ground import NEIGHBOURS, reach_in_feet
from bladework.systems.action_points.maneuvers.action import GONE, Action, Deed, Extra, Move, move_of
from bladework.systems.action_points.maneuvers.movement import bar_walk_to_attack, walk_to_attack
from bladework.systems.action_points.maneuvers.routine import WEAPON
from bladework.systems.action_points.situation import Plan

MANEUVER = Topic("maneuver", "What does {who} do?", Asks.ACTION)
TARGET = Topic("target", "Against whom?")


class Menu:
    """What is open to a fighter, given the extensions picked so far. An extension is offered only while
    there is a legal way to finish the maneuver, so nobody can be left without one."""

    def __init__(self, table: Table, who: Fighter) -> None:
        self.table, self.who, self.chosen = table, who, table.scene.chosen
        self.wrestling = wrestling = who.status.hold is not None
        if wrestling not in who.menus:
            turns = [
                each
                for each in map(table.maneuvers.__getitem__, who.offered)
                if each.kind is not Kind.DEFENSE
            ]
            who.menus[wrestling] = [each.name for each in turns if each.figures.offered(wrestling)]
        self.options = who.menus[wrestling]

    def bar(self, name: str) -> str | None:
        if self.table.maneuvers[name].kind is Kind.EXTRA:
            return self._bar_extra(name)
        move = self.move(name)
        return move.bar(self.table, self.who) or self._bar_everyone(move, self.bar_target(move))

    def move(self, name: str) -> Move:
        return move_of(self.who, name, () if self._closes_in(name) else self.chosen)

    def bar_target(self, move: Move) -> Callable[[Fighter], str | None]:
        table, who = self.table, self.who
        if not self._closes_in(move.name):
            return partial(bar_declaring, table, who, move)
        unarmed = move_of(who, "attack", self.chosen)

        def bar(foe: Fighter) -> str | None:
            near = who.distance(foe) <= who.bare_hands.reach
            return "already within arm's reach" if near else unarmed.bar_from_afar(table, who, foe)

        return bar

    def labels(self) -> dict[str, str]:
        return {name: self._label(name) for name in self.options}

    def _label(self, name: str) -> str:
        maneuver = self.table.maneuvers[name]
        if maneuver.kind is Kind.EXTRA:
            text, actions = f"Add {spoken(name)}", maneuver.figures.actions
        else:
            move = self.move(name)
            move = move_of(self.who, name) if move.clash else move
            text, actions = move.title.capitalize(), move.cost(self.who)
            if self.table.mapped and maneuver.figures.by_the_square:
                return f"{text} ({counted(actions, 'action')} or more)"
        return f"{text} ({counted(actions, 'action') if actions else 'free'})"

    def _closes_in(self, name: str) -> bool:
        """A bare-handed attack may be picked from too far away. The turn then goes on a step to the foe."""
        closes = bool(self.chosen) and self.table.maneuvers[name].figures.closes
        return closes and move_of(self.who, "attack", self.chosen).bare_handed

    def _bar_everyone(self, move: Move, bar: Callable[[Fighter], str | None]) -> str | None:
        """The reason that a move has no target. Of several reasons, one that names an obstacle is given."""
        if not move.action.targeted:
            return None
        reasons, foes = set(), self.table.foes(self.who)
        if self.table.mapped and move.action.attacks and not move.bare_handed:
            who, reach = self.who, reach_in_feet(FARTHEST)
            foes = self.table.grid.near(who, who.walks(who.status.actions) + reach, foes) or foes
        for foe in foes:
            if not (reason := bar(foe)):
                return None
            reasons.add(reason)
        return min(reasons - {GONE}, default=GONE)

    def _bar_extra(self, name: str) -> str | None:
        who, reasons = self.who, []
        for base in who.maneuvers_of(Action):
            action: Action = self.table.maneuvers[base].figures
            fits = action.rolled and action.in_hold is self.wrestling and base in self.options
            if fits and base not in who.ruled_out and not action.bar(self.table, who):
                move = move_of(who, base, (*self.chosen, name))
                reason = self._bar_finishing(move, name)
                if not reason or (move.lack and self._can_be_completed(move)):
                    return None
                reasons.append(reason)
        return reasons[0] if reasons else "no maneuver to add it to"

    def _bar_finishing(self, move: Move, added: str) -> str | None:
        table, who = self.table, self.who
        if reason := move.bar(table, who):
            return reason
        if table.maneuvers[added].figures.bare_handed:
            return self._bar_everyone(move, partial(move.bar_from_afar, table, who))
        return self._bar_everyone(move, partial(bar_declaring, table, who, move))

    def _can_be_completed(self, move: Move) -> bool:
        """An extension may be picked before another that it needs."""
        who = self.who
        return any(
            who.considers(name)
            and not self._bar_finishing(move_of(who, move.name, (*move.names, name)), name)
            for name in who.maneuvers_of(Extra)
        )


def bar_declaring(table: Table, who: Fighter, move: Move, foe: Fighter) -> str | None:
    """Why the foe cannot be the move's target. On a map, an attack may walk there first."""
    if not table.mapped or foe.band or (foe.status.out and foe.spared):
        return move.bar_target(table, who, foe)
    # Distance comes first, since it rules out most foes and advantage is dear to work out.
    bar = bar_walk_to_attack if _walks_first(who, move, foe) else move.action.bar_target
    return bar(who, move, foe) or move.bar_from_afar(table, who, foe)


def _walks_first(who: Fighter, move: Move, foe: Fighter) -> bool:
    return move.action.attacks and who.distance(foe) > max(NEIGHBOURS, move.weapon(who).reach)


def on_foot(deed: Deed) -> bool:
    """Whether, on a map, the move is a walk or begins with one."""
    return deed.move.action.is_a_walk(deed.who, deed.foe) or _walks_first(deed.who, deed.move, deed.foe)


def set_out(deed: Deed) -> None:
    """Carry out a move that is `on_foot`. It ends in this round."""
    table, who, move = deed.table, deed.who, deed.move
    if not move.action.attacks:
        move.action.perform(deed)
    elif walk_to_attack(deed):
        if who.naturals and not who.routine:
            deed.move = move = with_weapon(table, who, move, deed.foe)
            deed.weapon = move.weapon(who)
        deed.carry_out(move.cost(who))


def take_turn(table: Table, who: Fighter) -> None:
    scene, menu = table.scene, Menu(table, who)
    name = table.choose(who, MANEUVER, menu.options, menu.bar, labels=menu.labels)
    if name == IDLE and who.idled_by:
        effects.lose_turns(table, who)
    elif name == IDLE:
        _next_turn(table)
        effects.spend(table, who, min(who.status.actions, who.weapon.actions))
        table.something_else(who)
    elif table.maneuvers[name].kind is Kind.EXTRA:
        scene.chosen = tuple(sorted((*scene.chosen, name)))
    else:
        move = menu.move(name)
        foe = _target(menu, move)
        if table.mapped and on_foot(deed := Deed(table, who, move, foe)):
            _next_turn(table)
            set_out(deed)
            return
        if who.naturals and not who.routine:
            move = with_weapon(table, who, move, foe)
        declare(Deed(table, who, move, foe))


def _next_turn(table: Table) -> None:
    table.scene.chosen = ()
    table.scene.waiting.append(table.scene.waiting.pop(0))


def _target(menu: Menu, move: Move) -> Fighter:
    table, who = menu.table, menu.who
    if move.action.targeted:
        foes = [foe for foe in table.foes(who) if not (foe.band or (foe.status.out and foe.spared))]
        return table.choose(who, TARGET, foes, menu.bar_target(move), about=move)
    return table.fighters[who.status.hold.partner] if who.status.hold else who


def with_weapon(table: Table, who: Fighter, move: Move, foe: Fighter) -> Move:
    """A natural weapon is always ready, so an attack that is paid for at once may be made with it."""
    usual = who.next_weapon
    ready = (
        usual,
        *(
            who.sheet.weapons[at]
            for at in (*who.naturals, *who.routine_places)
            if at not in who.status.dropped
        ),
    )
    moves = {arm.name: move if arm is usual else move.made_with(arm) for arm in ready}
    if len(moves) == 1 or move.bare_handed or not move.action.attacks:
        return move

    def bar(name: str) -> str | None:
        if name != usual.name and moves[name].cost(who) > who.status.actions:
            return "too few actions left"
        return moves[name].bar_target(table, who, foe)

    return moves[table.choose(who, WEAPON, list(moves), bar)]


def declare(deed: Deed) -> None:
    """Carry a move out, or start it with the actions that are left. A free one keeps the turn."""
    table, who, move = deed.table, deed.who, deed.move
    if whole := move.cost(who):
        _next_turn(table)
    if whole <= who.status.actions:
        deed.carry_out(whole)
    else:
        _work_on(deed, move.down_payment(who), whole - move.late_cost)
        effects.end_turns(table, who)


def _work_on(deed: Deed, paid: int, owed: int) -> None:
    who, move = deed.who, deed.move
    if move.action.attacks:
        deed.table.ground.engage(who, deed.foe)
    effects.spend(deed.table, who, paid)
    who.status.plan = Plan(move.name, move.names, deed.foe.index, owed - paid)
    later = owed - paid + move.late_cost
    deed.table.tell(events.Declared(who, "works on", move.title, deed.foe, paid, later))


def finish(table: Table, who: Fighter) -> None:
    """Pay the rest of a move begun in an earlier round, and resolve it if it can still be done."""
    plan = who.status.plan
    assert plan
    if who.status.conditions and table.loses_turn(who):
        effects.lose_turns(table, who)
        return
    move, foe = move_of(who, plan.action, plan.extras), table.fighters[plan.target]
    judged = move_of(who, move.name, [name for name, each in move.extras.items() if not each.judged_once])
    reason = judged.bar_doer(table, who) or judged.bar_target(table, who, foe) or ""
    effects.drop_plan(table, who, reason)
    if reason:
        return
    if plan.owed > who.status.actions:
        _work_on(Deed(table, who, move, foe), who.status.actions, plan.owed)
    else:
        move = _affordable(table, who, move, who.status.actions - plan.owed)
        Deed(table, who, move, foe).carry_out(plan.owed + move.late_cost, "finishes")


def _affordable(table: Table, who: Fighter, move: Move, spare: int) -> Move:
    """The move without any extension that is paid as it ends, and that the spare actions cannot pay for."""
    kept = []
    for name, extra in move.extras.items():
        due = extra.actions if extra.helps_dice else 0
        if due > spare:
            table.tell(events.UNPAID(who, name=name))
        else:
            spare -= due
            kept.append(name)
    return move_of(who, move.name, kept)


def declared(table: Table, foe: Fighter, target: Fighter) -> str | None:
    plan = foe.status.plan
    coming = plan and plan.target == target.index and table.maneuvers[plan.action].figures.attacks
    return "+".join([plan.action, *plan.extras]) if plan and coming else None
