"""Grab, holding on, letting go, and breaking free."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from bladework.engine import Notation, Throw, Total, about, dice, line, total
from bladework.systems.flare import changes, events
from bladework.systems.flare.blows import Blow
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.maneuvers.action import (
    Action,
    Aim,
    bar_whole_round,
    book,
    book_strikes,
    choose_target,
    has_begun,
)
from bladework.systems.flare.maneuvers.attack import Attack
from bladework.systems.flare.maneuvers.sizes import Against, Sizes, SizeTable
from bladework.systems.flare.rolls import D100, Chance, Grade, Tally
from bladework.systems.flare.sheet import REACH, Weapon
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


def _breaks(totals: Sequence[int]) -> bool:
    holder, held = totals
    return held >= holder


def struggle(table: Table, held: Fighter, hold: Hold, die: str) -> bool:
    """Strength against strength. The one who is held wins a tie."""
    holder, throws = table.fighters[hold.by], []
    sides = (holder, "grip", "to keep the hold", hold.bonus), (held, "struggle", "to break the hold", 0)
    for fighter, label, purpose, bonus in sides:
        parts = {"strength": fighter.sheet.strength, "pumping up": fighter.status.pumped, "firm hold": bonus}
        throws.append(
            Throw(fighter, label, Tally(dice(die), total(parts)), {"strength": parts}, purpose=purpose)
        )
    free = table.together(throws, _breaks)
    table.tell(events.BreaksFree(held, holder) if free else events.StaysHeld(held, holder))
    return free


class Grab(Attack, frozen=True):
    lacks: ClassVar[str] = "needs a free hand"

    firm_hold: Annotated[Notation, about("Strength that a grievous hit adds to the hold")] = "1d6"
    die: ContestDie = "1d6"
    sizes: SizeTable = GRAB_SIZES

    def weapons(self, fighter: Fighter) -> Sequence[Weapon]:
        return [fighter.sheet.fists] if fighter.has_free_hand() and fighter.status.holding is None else []

    def bar_weapon(self, table: Table, fighter: Fighter, weapon: Weapon) -> str | None:
        return bar_whole_round(fighter) or ("is on the ground" if fighter.status.prone else None)

    def bar_target(self, table: Table, fighter: Fighter, target: Fighter, aim: Aim) -> str | None:
        return self.sizes.bar(fighter, target)

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        super().plan(blow, turn, aim)
        blow.table.tell(events.WholeRound(blow.attacker))
        return True

    def resolve(self, blow: Blow, turn: Turn) -> None:
        table, attacker, target = blow.table, blow.attacker, blow.target
        grade = blow.roll({"size": self.sizes.modifier(attacker, target) or 0})
        if grade is Grade.MISS:
            return
        torso = grade is not Grade.NORMAL
        front = torso and table.detail(attacker, "side", FROM_THE_FRONT)
        bonus = (
            table.roll(attacker, "firm hold", Total(dice(self.firm_hold))) if grade is Grade.GRIEVOUS else 0
        )
        hold = Hold(attacker.index, torso, bonus)
        table.tell(events.Grabs(attacker, target, torso, front))
        if target.strength > attacker.strength + bonus and struggle(table, target, hold, self.die):
            return
        table.scene.changes.append(Seize(target.index, hold))
        table.tell(events.Held(target))
        if torso:
            table.tell(events.Pinned(target))


class BreakFree(Action, frozen=True):
    die: ContestDie = "1d6"

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        return has_begun(fighter) if fighter.status.holds else "is not held"

    def assume(self, table: Table, name: str, fighter: Fighter, target: Fighter, aim: Aim) -> None:
        if not fighter.status.holds and target.status.holding is None:
            fighter.status.position = target.status.position
            changes.apply(table, Seize(fighter.index, Hold(target.index)))
            table.tell(events.AssumedAbout.hold(fighter, target))

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        holders = [table.fighters[hold.by] for hold in fighter.status.holds]
        holder = choose_target(
            table, fighter, [each for each in holders if each is aim.target] or holders, self
        )
        book(fighter, [Slot(Turn(fighter.index, name, holder.index))], fighter.armed_with()[0], 1)
        book_strikes(fighter, holder)
        table.tell(events.WillStruggle(fighter, holder))
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        held = table.fighters[turn.who]
        if holds := held.status.holds:
            hold = next((each for each in holds if each.by == turn.target), None) or table.lot(holds)
            if struggle(table, held, hold, self.die):
                table.scene.changes.append(Slip(held.index, hold.by))


class HoldOn(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        return "is not holding anyone" if fighter.status.holding is None else None

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        assert fighter.status.holding is not None
        table.tell(events.HoldsOn(fighter, table.fighters[fighter.status.holding]))
        return True


class LetGo(Action, frozen=True):
    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        status = fighter.status
        return "is not holding anyone" if status.holding is None and status.piling is None else None

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        release(table, fighter)
        return False


def release(table: Table, fighter: Fighter) -> None:
    """Let go of anyone that the fighter holds or has piled on."""
    status = fighter.status
    for index, undo in ((status.holding, changes.let_go), (status.piling, changes.leave_pile)):
        if index is not None:
            undo(fighter, table.fighters[index])
            table.tell(events.LetsGo(fighter, table.fighters[index]))


def review_holds(table: Table, held: Fighter) -> None:
    """End the holds that can no longer be kept."""
    for hold in held.status.holds:
        holder = table.fighters[hold.by]
        maimed = holder.status.main_arm_useless and holder.status.off_arm_useless
        if (
            held.status.out
            or holder.status.out
            or holder.status.prone
            or maimed
            or line.gap(holder, held) > REACH
        ):
            changes.let_go(holder, held)
            if not held.status.out:
                table.tell(events.LetsGo(holder, held))
