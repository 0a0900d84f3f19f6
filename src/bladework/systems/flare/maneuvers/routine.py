"""Standing up, taking up a weapon, and binding wounds."""

from msgspec import structs

from bladework.engine import Kind, Maneuver, Topic, Wording
from bladework.systems.flare.events import STOPPED
from bladework.systems.flare.fighter import Fighter, Table, engaged
from bladework.systems.flare.maneuvers.action import Action, Aim
from bladework.systems.flare.maneuvers.attack import named
from bladework.systems.flare.sheet import Arm
from bladework.systems.flare.situation import LAST_SEGMENT, Rise, Slot, Turn

READY = Topic("ready", "What does {who} take in hand?")


WILL_STAND = Wording("{who} will spend half the round getting up.")
STANDS = Wording("{who} gets up.")
TAKES_UP = Wording("{who} spends half the round to {verb} the {item}.")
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
    def at_hand(self, fighter: Fighter) -> list[Arm]:
        return fighter.carried()

    def items(self, fighter: Fighter) -> list[Arm]:
        fitting = [item for item in self.at_hand(fighter) if fighter.hands_with(item)]
        return [item for item in fitting if item.small] if fighter.in_close_quarters else fitting

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if not self.items(fighter):
            return "has nothing to take up"
        return "is holding a foe" if fighter.status.holding is not None else fighter.has_begun()

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        items = named(self.items(fighter))
        item = items[table.choose(fighter, READY, list(items), about=items)]
        verb = "pick up" if item.number in fighter.status.dropped else "ready"
        table.tell(TAKES_UP(fighter, verb=verb, item=item.name))
        fighter.take_up(item)
        return _spend_half(fighter)


class PickUp(Draw, frozen=True):
    def at_hand(self, fighter: Fighter) -> list[Arm]:
        return [] if fighter.entangled() else [fighter.arm(number) for number in fighter.status.dropped]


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
PICK_UP = Maneuver("pick-up", PickUp(), "Spend half a round recovering a dropped item.", Kind.ROUTINE)
DRAW = Maneuver("draw", Draw(), "Spend half a round readying a carried item.", Kind.ROUTINE)
BIND = Maneuver("bind", Bind(), "Spend a round out of melee to stop all bleeding.", Kind.ROUTINE)
