"""Grab, holding on, letting go, and breaking free."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, ClassVar

from bladework.engine import (
    Assumed,
    ConditionRule,
    Kind,
    Maneuver,
    Notation,
    Throw,
    Total,
    Wording,
    about,
    dice,
    total,
)
from bladework.systems.flare import effects, events
from bladework.systems.flare.fighter import USELESS_ARM, Fighter, Table, free_foes
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import Action, Aim, book_strikes
from bladework.systems.flare.maneuvers.attack import Attack
from bladework.systems.flare.maneuvers.sizes import Against, Sizes, SizeTable
from bladework.systems.flare.rolls import D100, Chance, Grade, Tally
from bladework.systems.flare.sheet import REACH, Arm
from bladework.systems.flare.situation import Hold, Seize, Slip, Slot, Turn

# fmt: off
GRAB_SIZES = Sizes(
    #              tiny small medium large giant
    tiny   = Against( 0,  -50,  None, None, None),
    small  = Against( 0,    0,   -50, None, None),
    medium = Against(10,    0,     0,  -50, None),
    large  = Against(20,   10,     0,    0,  -50),
    giant  = Against(30,   20,    10,    0,    0),
)
# fmt: on

FROM_THE_FRONT = Chance(D100, 50, "from the front", "from behind")
ContestDie = Annotated[Notation, about("Added to each side's strength in a struggle")]


WHOLE_ROUND = Wording(cost="the whole round")
SEIZES = Wording("{who} seizes {target}'s weapon arm.")
PINS = Wording("{who} pins both of {target}'s arms, from {side}.")
IS_HELD, IS_PINNED = Wording(effect="held"), Wording(effect="pinned")
HOLDS_ON = Wording("{who} keeps hold of {target}.")
WILL_STRUGGLE = Wording("{who} will try to break {holder}'s hold.", cost="1 attack")
BREAKS_FREE = Wording("{who} breaks free of {holder}.", effect="freed")
STAYS_HELD = Wording("{who} cannot break {holder}'s hold.")


def _breaks(totals: Sequence[int]) -> bool:
    holder, held = totals
    return held >= holder


def struggle(table: Table, held: Fighter, hold: Hold, die: str) -> bool:
    """Strength against strength. The one who is held wins a tie."""
    holder, throws = table.fighters[hold.by], []
    sides = (holder, "grip", "to keep the hold", hold.bonus), (held, "struggle", "to break the hold", 0)
    for fighter, label, purpose, bonus in sides:
        parts = {"strength": fighter.sheet.strength, "pumping up": fighter.status.pumped, "firm hold": bonus}
        roll = Tally(dice(die), total(parts))
        throws.append(Throw(fighter, label, roll, {"strength": parts}, purpose=purpose))
    free = table.together(throws, _breaks)
    table.tell((BREAKS_FREE if free else STAYS_HELD)(held, holder=holder))
    return free


class Grab(Attack, frozen=True):
    verb: ClassVar[str] = "grabs at"
    lacks: ClassVar[str] = "needs a free hand"

    firm_hold: Annotated[Notation, about("Strength that a grievous hit adds to the hold")] = "1d6"
    die: ContestDie = "1d6"
    sizes: SizeTable = GRAB_SIZES

    def weapons(self, fighter: Fighter) -> Sequence[Arm]:
        return [fighter.sheet.fists] if any(fighter.free_hands()) and fighter.status.holding is None else []

    def bar_weapon(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        return "is on the ground" if fighter.prone else None

    def bar_plan(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        return fighter.bar_whole_round()

    def bar_target(self, table: Table, fighter: Fighter, target: Fighter, aim: Aim) -> str | None:
        return self.sizes.bar(fighter, target)

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        super().plan(blow, turn, aim)
        blow.table.tell(WHOLE_ROUND(blow.attacker))
        return True

    def resolve(self, blow: Blow, turn: Turn) -> None:
        table, attacker, target = blow.table, blow.attacker, blow.target
        grade = blow.roll({"size": self.sizes.modifier(attacker, target) or 0})
        if grade is Grade.MISS:
            return
        torso = grade is not Grade.NORMAL
        if table.mapped:
            in_front = table.ground.arc(attacker, target) != "rear"
        else:
            in_front = torso and table.detail(attacker, "side", FROM_THE_FRONT)
        side = "the front" if in_front else "behind"
        firm = grade is Grade.GRIEVOUS
        bonus = table.roll(attacker, "firm hold", Total(dice(self.firm_hold))) if firm else 0
        hold = Hold(attacker.index, torso, bonus)
        table.tell((PINS if torso else SEIZES)(attacker, target=target, side=side))
        if target.strength > attacker.strength + bonus and struggle(table, target, hold, self.die):
            return
        table.scene.changes.append(Seize(target.index, hold))
        table.tell(IS_HELD(target))
        if torso:
            table.tell(IS_PINNED(target))


GRAB = Maneuver(
    "grab",
    Grab(),
    "Spend the round to seize a foe's weapon arm, or to pin both arms.",
    rules="""
    Game: A normal hit holds the weapon arm, and a better one both arms. A grievous hit adds {firm_hold} to
        the holder's strength. A stronger target may struggle at once.
    Ruling: It needs a free hand and does no damage. A gap in the size table bars it.
    Ruling: An arm hold leaves the off hand free. A pin allows no attack, and no shield.
    Ruling: Neither fighter moves. The holder makes no attack, and lets go if floored.
    """,
)


class BreakFree(Action, frozen=True):
    die: ContestDie = "1d6"

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        return fighter.has_begun() if fighter.status.holds else "is not held"

    def assume(self, table: Table, name: str, fighter: Fighter, target: Fighter, aim: Aim) -> None:
        apart = table.mapped and not fighter.within(REACH, (target,))
        if not (fighter.status.holds or apart) and target.status.holding is None:
            if not table.mapped:
                table.ground.join(fighter, target)
            effects.apply(table, Seize(fighter.index, Hold(target.index)))
            table.tell(Assumed(fighter, f"that {target} holds {fighter}'s arm", (target,)))

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        holders = [table.fighters[hold.by] for hold in fighter.status.holds]
        holder = aim.target if aim.target in holders else self.choose_target(table, fighter, holders)
        fighter.book([Slot(Turn(fighter.index, name, holder.index))], fighter.weapon, 1)
        book_strikes(fighter, holder)
        table.tell(WILL_STRUGGLE(fighter, holder=holder))
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        held = table.fighters[turn.who]
        if holds := held.status.holds:
            hold = next((each for each in holds if each.by == turn.target), None) or table.lot(holds)
            if struggle(table, held, hold, self.die):
                table.scene.changes.append(Slip(held.index, hold.by))


BREAK_FREE = Maneuver(
    "break-free",
    BreakFree(),
    "Spend an attack to slip a hold.",
    Kind.ROUTINE,
    rolled=True,
    rules="""
    Game: Each adds {die} to strength, and the one who is held wins a tie.
    Ruling: It takes the round's first attack, and breaks one hold. The struggle that a stronger target makes
        at once costs nothing.
    Ruling: Pumping Up helps either side. Hitting Extra Hard does not.
    """,
)


class HoldOn(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        return "is not holding anyone" if fighter.status.holding is None else None

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        assert fighter.status.holding is not None
        table.tell(HOLDS_ON(fighter, target=table.fighters[fighter.status.holding]))
        return True


class LetGo(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        status = fighter.status
        return "is not holding anyone" if status.holding is None and status.piling is None else None

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        status = fighter.status
        for index, undo in ((status.holding, effects.let_go), (status.piling, effects.leave_pile)):
            if index is not None:
                undo(fighter, table.fighters[index])
                table.tell(events.LETS_GO(fighter, held=table.fighters[index]))
        return False


HOLD = Maneuver("hold", HoldOn(), "Keep a grip on a foe, and make no attack.", Kind.ROUTINE)
LET_GO = Maneuver("let-go", LetGo(), "Release a foe or leave a pile, then declare as usual.", Kind.ROUTINE)


def review_holds(table: Table, held: Fighter) -> None:
    """End the holds that can no longer be kept."""
    for hold in held.status.holds:
        holder = table.fighters[hold.by]
        down = holder.status.out or holder.prone or holder.idled_by
        unable = down or all(map(holder.has, USELESS_ARM.values()))
        if held.status.out or unable or holder.distance(held) > REACH:
            effects.let_go(holder, held)
            if not held.status.out:
                table.tell(events.LETS_GO(holder, held=held))


def _free(table: Table, fighter: Fighter) -> None:
    for hold in fighter.status.holds:
        effects.let_go(table.fighters[hold.by], fighter)


def _seize(torso: bool, table: Table, fighter: Fighter) -> None:
    _free(table, fighter)
    for holder in fighter.nearest(free_foes(table, fighter))[:1]:
        table.ground.approach(holder, fighter, holder.distance(fighter), REACH)
        if not holder.within(REACH, (fighter,)):
            table.ground.join(holder, fighter)
        effects.apply(table, Seize(fighter.index, Hold(holder.index, torso)))


def _hold_rule(name: str, arms: str, torso: bool) -> ConditionRule:
    def present(fighter: Fighter) -> bool:
        return bool(fighter.status.holds) and fighter.pinned == torso

    text = f"The nearest free foe holds {arms}."
    return ConditionRule(name, text, begin=partial(_seize, torso), end=_free, present=present)


HELD, PINNED = _hold_rule("held", "the main arm", torso=False), _hold_rule("pinned", "both arms", torso=True)
