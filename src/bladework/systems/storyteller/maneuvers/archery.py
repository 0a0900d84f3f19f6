"""Shots with a bow, a crossbow or a thrown weapon, and the turns that they call for."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from bladework.engine import (
    OBSTACLE,
    WALL,
    Assumed,
    ConditionRule,
    Kind,
    Maneuver,
    Wording,
    about,
    counted,
    total,
)
from bladework.systems.storyteller import effects, events, modifiers
from bladework.systems.storyteller.equipment import BOW, CROSSBOW
from bladework.systems.storyteller.fighter import STRENGTH, Fighter, Table
from bladework.systems.storyteller.injury import Blow
from bladework.systems.storyteller.maneuvers.action import Action, Difficulty, ExtraDifficulty
from bladework.systems.storyteller.maneuvers.attack import WoundingAttack
from bladework.systems.storyteller.rolls import BOTCH, Pool
from bladework.systems.storyteller.sheet import Arm, Sheet
from bladework.systems.storyteller.situation import Order, Outcome

STAPLE = 3
"""The hold of a staple that the GM sets."""

STAPLED_FAST = Wording("{who} is stapled fast: pulling free takes {needed:#success}.", effect="pinned")
PULLS = Wording("{who} is still stapled, {short:#success} short.")
PULLS_FREE = Wording("{who} pulls free.", effect="freed")


class Shot(WoundingAttack, frozen=True):
    needs: ClassVar[str] = "a missile weapon"

    def takes(self, weapon: Arm) -> bool:
        return not weapon.melee

    def suits(self, sheet: Sheet) -> bool:
        return any(map(self.takes, sheet.weapons))

    def bar_weapon(self, who: Fighter) -> str | None:
        return None if who.weapon and self.takes(who.weapon) else f"needs {self.needs} in hand"


SHOT = Maneuver(
    "shot",
    Shot(),
    "One arrow, bolt or thrown weapon. Spare successes add to a bow's or a crossbow's damage.",
    rules=f"""
    Stand-in: A shot reaches twice the weapon's range, at {modifiers.LONG_RANGE:+} difficulty past the range
        itself.
    Ruling: Thrown weapons use Dexterity + Athletics. Arrows and thrown weapons are not counted.
    Game: A crossbow shoots every other round. A bow has its better Recovery only after a round spent setting
        out arrows.
    """,
)


class TwoArrowShot(Shot, frozen=True):
    needs: ClassVar[str] = "a bow"
    targets: ClassVar[int] = 2
    extra_difficulty: ExtraDifficulty = 2
    spread: Annotated[int, about("On a map, the most degrees between the two targets", low=0, high=180)] = 45

    def takes(self, weapon: Arm) -> bool:
        return weapon.row.kind is BOW

    def stride(self, table: Table, who: Fighter) -> int:
        return 0 if table.mapped else who.stride

    def bar_together(self, table: Table, who: Fighter, targets: Sequence[Fighter]) -> str | None:
        wide = table.mapped and table.grid.angle(who, targets[0], targets[-1]) > self.spread
        return f"the targets are more than {self.spread} degrees apart" if wide else None


TWO_ARROW_SHOT = Maneuver(
    "two-arrow-shot",
    TwoArrowShot(),
    "Two arrows loosed on one roll, at two different targets.",
    rules="""
    Game: It is at {extra_difficulty:+} difficulty.
    Ruling: It is one attack and one roll, with a bow only. Each target defends against all the successes, and
        takes its own damage.
    Ruling: On a map the archer must see both without moving, no more than {spread} degrees apart.
    """,
)


class StaplingShot(Shot, frozen=True):
    needs: ClassVar[str] = "a bow or a crossbow"
    extra_difficulty: ExtraDifficulty = 2

    def takes(self, weapon: Arm) -> bool:
        return weapon.shoots

    def bar_target(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        if target.status.stapled:
            return "the target is stapled already"
        if table.mapped and not target.has("backed"):
            backed = table.ground.behind(target, who) in (WALL, OBSTACLE) and who.within(who.reach, [target])
            return None if backed else "needs a clear shot, with a wall or an obstacle just behind the target"
        return None if target.has("backed") else "needs a large object behind the target (backed)"

    def set_stage(self, table: Table, who: Fighter, target: Fighter, segment: int | None) -> None:
        if not (target.has("backed") or table.mapped):
            target.status.set_circumstance("backed")
            table.tell(Assumed(who, "a large object behind the target"))

    def land(self, blow: Blow) -> None:
        table, dice = blow.table, self.damage(blow)
        if hold := table.roll(blow.attacker, "damage", modifiers.levels(table, dice), blow.target, dice=dice):
            blow.inflict("pinned", hold)
        else:
            blow.resisted()

    def take_effect(self, table: Table, who: Fighter, by: Fighter, outcome: Outcome) -> None:
        _staple(who, max(who.status.stapled, outcome.amount))
        effects.tell_if_up(table, STAPLED_FAST(who, needed=who.status.stapled))


def _staple(who: Fighter, needed: int) -> None:
    who.status.stapled, who.status.pulled = needed, 0


STAPLED = ConditionRule(
    "stapled",
    f"Cannot move or dodge until pulling free. Set by hand, that takes {STAPLE} successes.",
    present=lambda who: who.status.stapled,
    begin=lambda table, who: _staple(who, STAPLE),
    end=lambda table, who: _staple(who, 0),
    detail=lambda who: f"{counted(who.status.stapled - who.status.pulled, 'success')} to go",
)

STAPLING_SHOT = Maneuver(
    "stapling-shot",
    StaplingShot(),
    "Pins the target to an object behind it, unhurt. The damage roll sets how hard it is to pull free.",
    rules="""
    Game: It is at {extra_difficulty:+} difficulty.
    Ruling: It needs a target that is `backed`, and does not wound. The damage roll, unsoaked, is the
        successes needed to pull free. Until then the target cannot move or dodge.
    Ruling: On a map, a wall or a low obstacle backs a target from the next square on the arrow's line.
    """,
)


class PullFree(Action, frozen=True):
    remedy: ClassVar[bool] = True
    difficulty: Difficulty = 6

    def bar(self, who: Fighter) -> str | None:
        if not who.status.stapled:
            return "not stapled"
        return who.occupied or (None if who.pool(STRENGTH) > who.dice_lost else events.NO_DICE)

    def perform(self, table: Table, who: Fighter, order: Order) -> None:
        status, dice = who.status, who.pool_parts(STRENGTH)
        roll = Pool(total(dice), self.difficulty, modifiers.forgiving(table, decisive=True))
        successes = table.roll(who, "pull", roll, difficulty={"difficulty": self.difficulty}, dice=dice)
        status.pulled = 0 if successes == BOTCH else status.pulled + successes
        if status.pulled < status.stapled:
            table.tell(PULLS(who, short=status.stapled - status.pulled))
        else:
            table.clear_condition(who, "stapled")
            table.tell(PULLS_FREE(who))


PULL_FREE = Maneuver(
    "pull-free",
    PullFree(),
    "Roll Strength against a stapling arrow. Successes add up from round to round.",
    Kind.ROUTINE,
    rolled=True,
    rules="""
    Ruling: It takes the turn: Strength at difficulty {difficulty}. A botch loses the successes gathered so
        far.
    """,
)


class Reload(Action, frozen=True):
    def suits(self, sheet: Sheet) -> bool:
        return any(weapon.row.kind is CROSSBOW for weapon in sheet.weapons)

    def bar(self, who: Fighter) -> str | None:
        empty = who.has("unloaded") and who.weapon and who.wielded.row.kind is CROSSBOW
        return who.occupied if empty else "no empty crossbow in hand"

    def perform(self, table: Table, who: Fighter, order: Order) -> None:
        table.lift(who, "unloaded")


UNLOADED = ConditionRule("unloaded", "Must reload before the crossbow can shoot.", ends="{who} reloads.")
RELOAD = Maneuver("reload", Reload(), "Load a crossbow.", Kind.ROUTINE)


class SetOutArrows(Action, frozen=True):
    def suits(self, sheet: Sheet) -> bool:
        return any(weapon.row.kind is BOW for weapon in sheet.weapons)

    def bar(self, who: Fighter) -> str | None:
        return "arrows are set out already" if who.has("arrows-set-out") else who.occupied

    def perform(self, table: Table, who: Fighter, order: Order) -> None:
        table.impose(who, "arrows-set-out")


ARROWS_SET_OUT = ConditionRule(
    "arrows-set-out",
    "Has a bow's better Recovery, until moving.",
    begins="{who} sets out arrows, ready to hand.",
    ends="{who} has no more arrows set out.",
    effect="",
)
SET_OUT_ARROWS = Maneuver(
    "set-out-arrows",
    SetOutArrows(),
    "Lay arrows to hand, for a bow's better Recovery until moving.",
    Kind.ROUTINE,
)
