"""The Grapple extension, and the moves of the hold that it starts."""

from abc import abstractmethod
from functools import partial
from operator import attrgetter
from typing import Annotated, ClassVar

from bladework.engine import (
    SQUARE,
    Assumed,
    ConditionRule,
    Hit,
    Illegal,
    Kind,
    Maneuver,
    Wording,
    about,
    refuse,
    spoken,
)
from bladework.systems.action_points import effects
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.ground import set_distance
from bladework.systems.action_points.maneuvers.action import AIM, Action, Cost, Deed, Extra, ExtraCost
from bladework.systems.action_points.maneuvers.attack import KnockoutLevels, wound
from bladework.systems.action_points.maneuvers.follow_ups import FOLLOW_UP
from bladework.systems.action_points.situation import Hold

TAKEN_HOLD_OF = Wording("{holder} holds {who}, and has the active role in the wrestling.", effect="held")
UNHELD = Wording("No hold begins: it needs {who} and a foe, both conscious, corporeal and free.")
ESCAPED = Wording(effect="freed")


def bar_wrestler(foe: Fighter) -> str | None:
    """Why a fighter cannot be drawn into a hold."""
    if foe.incorporeal:
        return "an incorporeal foe cannot be wrestled"
    if not foe.fighting:
        return "an unconscious foe cannot be wrestled"
    return "the foe is already wrestling" if foe.status.hold else None


def _lock(table: Table, holder: Fighter, held: Fighter) -> None:
    holder.status.hold, held.status.hold = Hold(held.index, active=True), Hold(holder.index, active=False)
    holder.lose("held")
    held.lose("holding")
    if table.mapped and table.grid.feet(holder, held):
        table.grid.join(*sorted((holder, held), key=attrgetter("footprint")))
    set_distance(holder, held, 0)


def _take_hold(table: Table, holder: Fighter, held: Fighter) -> None:
    _lock(table, holder, held)
    table.tell(TAKEN_HOLD_OF(held, holder=holder))
    for fighter in (holder, held):
        effects.drop_plan(table, fighter, "a new hold has begun")


def _set_role(active: bool, table: Table, fighter: Fighter) -> None:
    if hold := fighter.status.hold:
        partners = [table.fighters[hold.partner]]
    else:
        partners = [foe for foe in table.foes(fighter) if not bar_wrestler(foe) and not bar_wrestler(fighter)]
    if not partners:
        table.tell(UNHELD(fighter))
        return
    # No lots can be drawn while the fight is being set up.
    order = (
        table.ranked(partners, fighter.distance) if table.round else sorted(partners, key=attrgetter("name"))
    )
    partner = fighter.nearest(order)[0]
    _take_hold(table, *((fighter, partner) if active else (partner, fighter)))


def _in_role(active: bool, fighter: Fighter) -> bool:
    return fighter.status.hold is not None and fighter.status.hold.active is active


def _role(name: str, active: bool, text: str) -> ConditionRule:
    present, begin = partial(_in_role, active), partial(_set_role, active)
    return ConditionRule(name, text, ends="", present=present, begin=begin, end=effects.end_hold)


HELD = _role(
    "held", False, "In the passive role of a hold. Setting it makes the nearest free foe the holder."
)
HOLDING = _role(
    "holding", True, "In the active role of a hold. Setting it takes hold of the nearest free foe."
)


class Grapple(Extra, frozen=True):
    sets: ClassVar[frozenset[str]] = frozenset({AIM, FOLLOW_UP})
    bare_handed: ClassVar[bool] = True
    actions: ExtraCost = 0
    wa: Annotated[int, about("Added to WA")] = -5

    def bar(self, table: Table, who: Fighter) -> str | None:
        if who.incorporeal:
            return "the incorporeal cannot wrestle"
        return "a grapple needs a free hand" if who.weapon.hands + who.sheet.shield > 1 else None

    def bar_target(self, table: Table, who: Fighter, foe: Fighter) -> str | None:
        return bar_wrestler(foe)

    def before_hit(self, deed: Deed) -> None:
        deed.wa[deed.move.called(self)] = self.wa

    def needs_no_hit(self, deed: Deed) -> bool:
        return "deceived" in deed.exposed

    def replaces_wound(self, deed: Deed) -> bool:
        _take_hold(deed.table, deed.who, deed.foe)
        return True


GRAPPLE = Maneuver(
    "grapple",
    Grapple(),
    "An unarmed attack that starts a hold instead of wounding.",
    Kind.EXTRA,
    rules="""
    Game: An unarmed attack at {wa:+} WA. A hit gives you the active role in a hold, and a deceived foe is
        held without one. The incorporeal cannot be wrestled.
    Ruling: It needs a free hand, uses the unarmed cost, WA and reach, and deals no damage. The foe must be
        deceived in this same maneuver. The incorporeal cannot start a hold.
    Ruling: Picked from too far away, it leaves you a step towards the foe as your maneuver.
    """,
)


class HoldMove(Action, frozen=True):
    in_hold: ClassVar[bool] = True
    active: ClassVar[bool] = True
    """The role that it belongs to."""

    @property
    def role(self) -> str:
        return "active" if self.active else "passive"

    def bar(self, table: Table, who: Fighter) -> str | None:
        return None if _in_role(self.active, who) else f"needs the {self.role} role in a hold"

    def assume(self, deed: Deed) -> None:
        who, foe = deed.who, deed.foe
        if not who.status.hold:
            refuse("the incorporeal cannot wrestle" if who.incorporeal else bar_wrestler(foe))
            if deed.table.mapped and not who.within(SQUARE, [foe]):
                raise Illegal("the foe is out of reach")
            _lock(deed.table, *((who, foe) if self.active else (foe, who)))
            deed.table.tell(Assumed(who, f"that {who} is in a hold, in the {self.role} role"))
        elif who.status.hold.partner != foe.index:
            raise Illegal(f"{who} is wrestling someone else")


class Release(HoldMove, frozen=True):
    actions: Annotated[int, about("Actions that it costs", low=0, high=20)] = 0

    def perform(self, deed: Deed) -> None:
        effects.end_hold(deed.table, deed.who)


class Struggle(HoldMove, frozen=True):
    """A move that needs a won contest of Strength and Skill."""

    rolled: ClassVar[bool] = True
    actions: Cost = 3
    bonus: Annotated[int, about("Added to the wrestler's side of the contest")] = 0

    def perform(self, deed: Deed) -> None:
        name = spoken(deed.move.name)
        if deed.contest(name, {**deed.who.wrestling, name: self.bonus}, deed.foe.wrestling):
            self.succeed(deed)
        else:
            self.fail(deed)

    def fail(self, deed: Deed) -> None: ...

    @abstractmethod
    def succeed(self, deed: Deed) -> None: ...


class Choke(Struggle, frozen=True):
    wp: Annotated[int, about("Added to the unarmed WP")] = 0
    knockout_levels: KnockoutLevels = 2

    def succeed(self, deed: Deed) -> None:
        hands = deed.who.bare_hands
        deed.report(True, hands)
        deed.table.tell(Hit(deed.foe))
        wound(deed, hands, {**dict(hands.wp), spoken(deed.move.name): self.wp}, {}, self.knockout_levels)

    def fail(self, deed: Deed) -> None:
        deed.report(False, deed.who.bare_hands)


class ThrowDown(Struggle, frozen=True):
    def succeed(self, deed: Deed) -> None:
        if not deed.foe.has("prone"):
            deed.table.impose(deed.foe, "prone")
        effects.end_hold(deed.table, deed.who)


class Escape(Struggle, frozen=True):
    active: ClassVar[bool] = False

    def succeed(self, deed: Deed) -> None:
        deed.table.tell(ESCAPED(deed.who))
        effects.end_hold(deed.table, deed.who)


class SwapRoles(Struggle, frozen=True):
    active: ClassVar[bool] = False

    def succeed(self, deed: Deed) -> None:
        _take_hold(deed.table, deed.who, deed.foe)


RELEASE = Maneuver(
    "release",
    Release(),
    "In the active role: let go, and keep your turn.",
    Kind.ROUTINE,
    rules="Ruling: The holder may let go on any turn, for {actions} actions.",
)
CHOKE = Maneuver(
    "choke",
    Choke(),
    "In the active role: a won contest deals unarmed damage, ignoring armor.",
    rules="Ruling: The chapter names no wrestling moves. For {actions} actions, the holder may choke.",
)
THROW = Maneuver(
    "throw",
    ThrowDown(),
    "In the active role: a won contest leaves the foe prone and ends the hold.",
    rules="Ruling: For {actions} actions, the holder may throw the foe down.",
)
ESCAPE = Maneuver(
    "escape",
    Escape(),
    "In the passive role: a won contest ends the hold.",
    Kind.ROUTINE,
    rolled=True,
    rules="Ruling: For {actions} actions, the one held may try to break free.",
)
SWAP = Maneuver(
    "swap-roles",
    SwapRoles(),
    "In the passive role: a won contest takes the active one.",
    rules="Ruling: For {actions} actions, the one held may try to become the holder.",
)
