"""What the round asks of every maneuver and extension, and the move that they make together."""

from collections.abc import Iterable, Mapping
from copy import copy
from itertools import combinations
from typing import Annotated, Any, ClassVar

from msgspec import Struct

from bladework.engine import NONE, Maneuver, about, spoken
from bladework.systems.action_points import effects, events
from bladework.systems.action_points.equipment import FARTHEST
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.injury import Damage
from bladework.systems.action_points.rolls import Roller
from bladework.systems.action_points.sheet import Arm

Cost = Annotated[int, about("Actions that it costs", low=1, high=20)]
ExtraCost = Annotated[int, about("Actions that it adds", low=0, high=20)]

GONE = "the foe is out of the fight"
AIM = "aim"
"""The set of extensions that turn an attack to something other than wounding."""


def bar_crowded(who: Fighter, foe: Fighter) -> str | None:
    """Without a map, only so many have a place beside one foe."""
    return (
        "no place is free beside the foe"
        if foe.status.beset_by and not who.reachable(0, FARTHEST, [foe])
        else None
    )


class Action(Struct, frozen=True):
    """A maneuver that extensions may be added to. Its figures and its behaviour are one class."""

    targeted: ClassVar[bool] = False
    rolled: ClassVar[bool] = False
    attacks: ClassVar[bool] = False
    in_hold: ClassVar[bool] = False
    always_open: ClassVar[bool] = False
    """It may be done both in a hold and out of one."""
    closes: ClassVar[bool] = False
    """It brings the fighter nearer to its target."""
    by_the_square: ClassVar[bool] = False
    """On a map its price is only the least that it can cost."""

    def offered(self, wrestling: bool) -> bool:
        return self.in_hold is wrestling or self.attacks or self.always_open

    def price(self: Any, who: Fighter, move: "Move") -> int:
        """Without its extensions. Unless this is overridden, it is the figure `actions`."""
        return int(self.actions)

    def bar(self, table: Table, who: Fighter) -> str | None:
        """Why the fighter cannot do it at all."""
        return None

    def bar_held(self, who: Fighter) -> str | None:
        barred = who.status.hold and not (self.in_hold or self.always_open)
        return "a wrestler can only wrestle" if barred else None

    def bar_target(self, who: Fighter, move: "Move", foe: Fighter) -> str | None:
        return None

    def is_a_walk(self, who: Fighter, foe: Fighter) -> bool:
        """Whether, on a map, it is paid for by the square as it is performed."""
        return False

    def assume(self, deed: "Deed") -> None:
        """Bring about what a lone attempt takes for granted."""

    def perform(self, deed: "Deed") -> None:
        raise TypeError(f"{type(self).__name__} is never performed as a move")


class Extra(Struct, frozen=True):
    """An extension. An attack calls its hooks from `before_hit` on, in the order in which they stand."""

    helps_dice: ClassVar[bool] = False
    """It goes with any maneuver that has dice, and is paid as that ends."""
    sets: ClassVar[frozenset[str]] = frozenset()
    """Two extensions that share a set cannot be combined."""
    order: ClassVar[int] = 0
    """The lower has each hook called first."""
    targeted_attack: ClassVar[bool] = False
    bare_handed: ClassVar[bool] = False
    holds_back: ClassVar[bool] = False
    """It is meant to do less harm, so any penetration die may be kept."""
    follows: ClassVar[bool] = False
    spans_rounds: ClassVar[bool] = True
    judged_once: ClassVar[bool] = False
    """What allows it need hold only when it is declared."""

    actions: ExtraCost = 1

    def offered(self, wrestling: bool) -> bool:
        return self.helps_dice or not wrestling

    def lacks(self, extras: Iterable["Extra"]) -> str | None:
        """What it needs among the move's other extensions, and does not find."""
        return None

    def bar(self, table: Table, who: Fighter) -> str | None:
        return None

    def bar_target(self, table: Table, who: Fighter, foe: Fighter) -> str | None:
        return None

    def prepare(self, move: "Move") -> None:
        """Add to the move's fixed figures."""

    def before_hit(self, deed: "Deed") -> None: ...

    def needs_no_hit(self, deed: "Deed") -> bool:
        return False

    def on_defense(self, deed: "Deed", option: str | None) -> None:
        """Called before the foe picks a defense, with None, and again with the one picked."""

    def replaces_wound(self, deed: "Deed") -> bool:
        """Do what it does in place of damage, if anything."""
        return False

    def change_damage(self, deed: "Deed", damage: Damage) -> None: ...

    def follow(self, deed: "Deed") -> None: ...


class Move:
    """A maneuver and its extensions, with all that follows from their figures alone."""

    def __init__(self, maneuvers: Mapping[str, Maneuver], name: str, names: tuple[str, ...]) -> None:
        self.name, self.names, self.title = name, names, " + ".join(map(spoken, (name, *names)))
        self.action: Action = maneuvers[name].figures
        named = [(each, maneuvers[each].figures) for each in names]
        self.extras: dict[str, Extra] = dict(sorted(named, key=lambda pair: pair[1].order))
        self.added = added = list(self.extras.values())
        self.early_cost = sum(each.actions for _, each in named if not each.helps_dice)
        self.late_cost = sum(each.actions for _, each in named if each.helps_dice)
        self.bare_handed = any(each.bare_handed for each in added)
        self.holds_back = any(each.holds_back for each in added)
        self.clash = self._clash(named)
        self.lack = next(filter(None, (each.lacks(added) for each in added)), None)
        self.arm: Arm | None = None
        """The weapon, where one has been picked."""
        self.dice, self.rerolls, self.surcharge = 1, 0, 0
        self.knockout: dict[str, int] = {}
        """What is added to the knock-out roll, under the name of the extension."""
        for each in added:
            each.prepare(self)

    def called(self, extra: Extra) -> str:
        """The name that an extension has here, which a house rule may have given it."""
        return spoken(list(self.extras)[self.added.index(extra)])

    def weapon(self, who: Fighter) -> Arm:
        return who.bare_hands if self.bare_handed else self.arm or who.next_weapon

    def made_with(self, weapon: Arm) -> "Move":
        move = copy(self)
        move.arm = weapon
        return move

    def cost(self, who: Fighter) -> int:
        return self.action.price(who, self) + self.early_cost + self.late_cost

    def down_payment(self, who: Fighter) -> int:
        """What is paid now for a move too dear for this round. Its last action, at least, waits for the next
        round, since the extensions that help its dice must be paid beside that action."""
        return min(who.status.actions, self.cost(who) - self.late_cost - 1)

    def bar(self, table: Table, who: Fighter) -> str | None:
        """Why it cannot be declared, whoever its target."""
        return self.clash or self.lack or self.bar_doer(table, who) or self._bar_cost(table, who)

    def bar_target(self, table: Table, who: Fighter, foe: Fighter) -> str | None:
        return self.bar_from_afar(table, who, foe) or self.action.bar_target(who, self, foe)

    def bar_from_afar(self, table: Table, who: Fighter, foe: Fighter) -> str | None:
        """Why it cannot be declared against this foe, leaving distance aside."""
        if foe.band or (foe.status.out and foe.spared):
            return GONE
        for extra in self.added:
            if reason := extra.bar_target(table, who, foe):
                return reason
        return None

    def bar_doer(self, table: Table, who: Fighter) -> str | None:
        if who.status.hold and (reason := self.action.bar_held(who)):
            return reason
        for extra in self.added:
            if reason := extra.bar(table, who):
                return reason
        return self.action.bar(table, who)

    def _bar_cost(self, table: Table, who: Fighter) -> str | None:
        if who.routine and self.action.attacks:
            if who.status.struck == len(who.routine):
                return "the routine has no attack left in this round"
            if (whole := self.cost(who)) > who.status.actions:
                return f"a routine's attack must be finished in this round, and this costs {whole} actions"
        if not self.added or (whole := self.cost(who)) <= who.status.actions:
            return None
        for name, extra in self.extras.items():
            if not extra.spans_rounds:
                return f"{spoken(name)} must be finished in this round, and this costs {whole} actions"
        if (
            self.early_cost + self.late_cost
            and whole - self.down_payment(who) > table.rules.actions_per_round
        ):
            return f"{whole} actions cannot be paid by the end of the next round"
        return None

    def _clash(self, named: list[tuple[str, Extra]]) -> str | None:
        """Why these do not go together."""
        for name, each in named:
            if not (self.action.rolled if each.helps_dice else self.action.attacks):
                fits = "a maneuver with a roll" if each.helps_dice else "an attack"
                return f"{spoken(name)} extends only {fits}"
        for (first, one), (second, other) in combinations(named, 2):
            if first == second:
                return f"{spoken(first)} is already added"
            if type(one) is type(other) or one.sets & other.sets:
                return f"{spoken(first)} and {spoken(second)} cannot be combined"
        return None


def move_of(who: Fighter, name: str, extras: Iterable[str] = ()) -> Move:
    key = (name, *extras)
    move: Move | None = who.moves.get(key)
    if move is None:
        move = who.moves[key] = Move(who.fight.maneuvers, name, tuple(sorted(key[1:])))
    return move


class Deed(Roller):
    """A move being carried out. `foe` is the doer itself if it concerns nobody else."""

    defense: str | None = None
    """The foe's answer to an attack, where it is given beforehand."""
    met_with = NONE
    """The defense that the attack has met."""
    undefended = False
    """Whether the foe is given no choice of defense."""
    from_the_dark = False
    """Whether the doer walked out of darkness to make it."""
    walked = 0
    """The actions that its walk took."""
    penalized = True
    """Whether a targeted attack takes its penalty."""

    def __init__(self, table: Table, who: Fighter, move: Move, foe: Fighter) -> None:
        super().__init__(table, who, foe, move.dice, move.rerolls)
        self.move, self.weapon = move, move.weapon(who)
        self.wa: dict[str, int] = {}
        self.wp: dict[str, int] = {}
        self.exposed: dict[str, int] = {}
        """What extensions add to WA, to WP and to the foe's Defense."""

    @property
    def title(self) -> str:
        """It names the weapon where that is not simply the one in hand."""
        named = (
            (self.who.routine or self.who.naturals) and self.move.action.attacks and not self.move.bare_handed
        )
        return f"{self.move.title} with the {self.weapon.name}" if named else self.move.title

    def carry_out(self, actions: int, verb: str = "declares") -> None:
        who, action = self.who, self.move.action
        effects.spend(self.table, who, actions)
        if actions or action.attacks:
            self.table.tell(events.Declared(who, verb, self.title, self.foe, actions, walked=self.walked))
        if who.routine and action.attacks:
            who.status.struck += 1
        action.perform(self)

    def report(self, hit: bool, weapon: Arm) -> None:
        """For the powers that an attack fires."""
        maneuvers, defenses = (self.move.name, *self.move.names), self.met_with.split("+")
        self.table.attacked(self.who, self.foe, hit, weapon.traits, maneuvers, defenses)
