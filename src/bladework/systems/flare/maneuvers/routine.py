"""Standing up, taking up a weapon, and binding wounds."""

from typing import ClassVar

from msgspec import structs

from bladework.engine import Kind, Lying, Maneuver, Topic, Wording, item_route, items_near
from bladework.systems.flare.events import STOPPED
from bladework.systems.flare.fighter import FOREIGN, Fighter, Table, engaged
from bladework.systems.flare.maneuvers.action import Action, Aim
from bladework.systems.flare.maneuvers.attack import named
from bladework.systems.flare.maneuvers.movement import go, leaving, move_allowance
from bladework.systems.flare.sheet import Arm
from bladework.systems.flare.situation import LAST_SEGMENT, Rise, Slot, Turn

READY = Topic("ready", "What does {who} take in hand?")


WILL_STAND = Wording("{who} will spend half the round getting up.")
STANDS = Wording("{who} gets up.")
TAKES_UP = Wording("{who} spends half the round to {verb} the {item}.")
WILL_FETCH = Wording("{who} will go for the {item} at {square}.", cost="the rest of the round")
FETCHES = Wording("{who} picks up the {item}.")
WILL_BIND = Wording("{who} will spend the round binding wounds.")


def _spend_half(fighter: Fighter) -> bool:
    """Two half-round actions fill the round."""
    fighter.status.plan = structs.replace(fighter.plan, halves=fighter.plan.halves + 1)
    return fighter.plan.halves == 2


class Stand(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if not fighter.prone or fighter.plan.rising:
            return "is not on the ground"
        return "cannot rise" if fighter.has("crippled") else fighter.entangled() or fighter.has_begun()

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        fighter.status.plan = structs.replace(fighter.plan, rising=Turn(fighter.index, name))
        table.tell(WILL_STAND(fighter))
        return _spend_half(fighter)

    def perform(self, table: Table, turn: Turn) -> None:
        fighter = table.fighters[turn.who]
        if reason := "cannot rise" if fighter.has("crippled") else fighter.entangled():
            table.tell(STOPPED(fighter, reason=reason))
        elif fighter.prone:
            table.scene.changes.append(Rise(turn.who))
            table.tell(STANDS(fighter))


class Draw(Action, frozen=True):
    verb: ClassVar[str] = "ready"

    def at_hand(self, table: Table, fighter: Fighter) -> list[Arm]:
        return fighter.carried()

    def items(self, table: Table, fighter: Fighter) -> list[Arm]:
        fitting = [item for item in self.at_hand(table, fighter) if fighter.hands_with(item)]
        return [item for item in fitting if item.small] if fighter.in_close_quarters else fitting

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if not self.items(table, fighter):
            return "has nothing to take up"
        return "is holding a foe" if fighter.status.holding is not None else fighter.has_begun()

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        items = named(self.items(table, fighter))
        return self.take(table, name, fighter, items[table.choose(fighter, READY, list(items), about=items)])

    def take(self, table: Table, name: str, fighter: Fighter, item: Arm) -> bool:
        table.tell(TAKES_UP(fighter, verb=self.verb, item=item.name))
        fighter.take_up(item)
        return _spend_half(fighter)


def lying_near(table: Table, fighter: Fighter, most: int = 0) -> dict[int, Lying]:
    """On a map, what it could wield after walking so far, by its own number for each, and its own first."""
    near = {}
    for each in items_near(table.grid, fighter, most):
        owner = table.fighters[each.owner.index]
        number = fighter.number_of(each.item, owner)
        if number < FOREIGN or not (fighter.beast or owner.arm(each.item) is owner.sheet.shield):
            near[number] = each
    return dict(sorted(near.items(), key=lambda pair: pair[0] > FOREIGN))


def _claim(table: Table, fighter: Fighter, number: int, lying: Lying) -> None:
    table.fighters[lying.owner.index].give_up(lying.item)
    fighter.claim(number)


class PickUp(Draw, frozen=True):
    verb: ClassVar[str] = "pick up"

    def at_hand(self, table: Table, fighter: Fighter) -> list[Arm]:
        if fighter.entangled():
            return []
        if not table.mapped:
            return [fighter.arm(number) for number in fighter.status.dropped]
        most = 0 if fighter.rooted() else move_allowance(fighter)
        return [fighter.arm(number) for number in lying_near(table, fighter, most)]

    def take(self, table: Table, name: str, fighter: Fighter, item: Arm) -> bool:
        if table.mapped:
            if not (lying := lying_near(table, fighter).get(item.number)):
                fighter.status.stride = move_allowance(fighter)
                fighter.book([Slot(Turn(fighter.index, name, leaving(table, fighter), option=item.number))])
                square = lying_near(table, fighter, fighter.status.stride)[item.number].square
                table.tell(WILL_FETCH(fighter, item=item.name, square=table.grid.board.name(square)))
                return True
            _claim(table, fighter, item.number, lying)
        return super().take(table, name, fighter, item)

    def perform(self, table: Table, turn: Turn) -> None:
        fighter = table.fighters[turn.who]
        item, most, fighter.status.stride = fighter.arm(turn.option), fighter.status.stride, 0
        if not (lying := lying_near(table, fighter, most).get(item.number)):
            table.tell(STOPPED(fighter, reason=f"can no longer get to the {item.name}"))
            return
        go(table, turn, item_route(table.grid, fighter, lying, most).end, most)
        if item.number in lying_near(table, fighter) and item in self.items(table, fighter):
            _claim(table, fighter, item.number, lying)
            fighter.take_up(item)
            table.tell(FETCHES(fighter, item=item.name))


class Bind(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if not fighter.status.bleeding:
            return "is not bleeding"
        return "is in melee" if engaged(table, fighter) else fighter.bar_whole_round()

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        fighter.book([Slot(Turn(fighter.index, name), segment=LAST_SEGMENT - 1)])
        table.tell(WILL_BIND(fighter))
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        fighter = table.fighters[turn.who]
        if engaged(table, fighter):
            table.tell(STOPPED(fighter, reason="is in melee"))
        else:
            table.lift(fighter, "bleeding")


STAND = Maneuver("stand", Stand(), "Spend half a round getting up.", Kind.ROUTINE)
PICK_UP = Maneuver(
    "pick-up",
    PickUp(),
    "Spend half a round recovering a dropped item.",
    Kind.ROUTINE,
    rules="""
    Ruling: On a map anyone may pick up a weapon from the next square, but only its owner a shield. One that
        lies farther off, up to TMR, takes the rest of the round, and the way there is a `move`.
    """,
)
DRAW = Maneuver("draw", Draw(), "Spend half a round readying a carried item.", Kind.ROUTINE)
BIND = Maneuver("bind", Bind(), "Spend a round out of melee to stop all bleeding.", Kind.ROUTINE)
