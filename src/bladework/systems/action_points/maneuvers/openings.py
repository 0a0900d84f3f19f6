"""Ambush Attack, Deception and Outwit: the contests that come before the roll to hit."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from bladework.engine import SURPRISED, Kind, Maneuver, Wording, about
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.ground import NEIGHBOURS
from bladework.systems.action_points.maneuvers.action import Deed, Extra, ExtraCost
from bladework.systems.action_points.situation import Phase

HIDING_COVER = 2
"""In quarters."""

UNAWARES = Wording("{who} is taken unawares, and can defend only passively.", effect="ambushed")
SEES_LATE = Wording("{who} sees the attack late: the attacker gains the ambush bonus.", effect="ambushed")
DECEIVED = Wording("{who} is deceived, and leaves an opening.", effect="deceived")
OUTWITTED = Wording("{who} is outwitted: the targeted attack takes no penalty.", effect="outwitted")


class Ambush(Extra, frozen=True):
    order: ClassVar[int] = -3
    spans_rounds: ClassVar[bool] = False
    actions: ExtraCost = 0
    dim: Annotated[int, about("Added to the foe's Perception in dim light")] = -2
    dark: Annotated[int, about("Added to the foe's Perception in the dark")] = -5
    extra_bonus: Annotated[int, about("Added to the attacker's own Ambush Attack bonus")] = 0

    def bar(self, table: Table, who: Fighter) -> str | None:
        if not (who.has("lurking") or table.mapped):
            return "an ambush needs the lurking circumstance"
        if table.scene.phase is Phase.LATER:
            return "an ambush is only for the first round"
        return "an ambush is only for a first attack" if who.status.revealed else None

    def bar_target(self, table: Table, who: Fighter, foe: Fighter) -> str | None:
        if table.mapped and not (who.has("lurking") or _hidden(table, who, foe)):
            return "an ambush needs a hiding place, or the lurking circumstance"
        return "the foe has already attacked the lurker" if foe.index in who.status.attacked_by else None

    def before_hit(self, deed: Deed) -> None:
        who, foe, name = deed.who, deed.foe, deed.move.called(self)
        perception = {"perception": foe.sheet.perception}
        if who.has("dark") or foe.has("dark"):
            perception["dark"] = self.dark
        elif who.has("dim") or foe.has("dim"):
            perception["dim"] = self.dim
        elif deed.from_the_dark or deed.table.ground.darkness(foe, who):
            perception["dark"] = self.dark
        if foe.has(SURPRISED.name) or deed.contest(name, {"stealth": who.sheet.stealth}, perception):
            deed.wa[name] = deed.wp[name] = who.sheet.ambush_bonus + self.extra_bonus
            deed.undefended = deed.table.rules.ambushed_defense == "passive"
            deed.table.tell((UNAWARES if deed.undefended else SEES_LATE)(foe))


AMBUSH_ATTACK = Maneuver(
    "ambush-attack",
    Ambush(),
    "A lurker's opening attack. Stealth against Perception wins a bonus to hit and to penetrate.",
    Kind.EXTRA,
    rules="""
    Game: In the first round only, roll Stealth against Perception, which poor visibility lowers. A win adds
        your Ambush Attack bonus to hit and to penetrate; a loss leaves a normal attack.
    Ruling: You must be lurking. It must be your first attack, end in round 1, and be on a foe who has not
        attacked you. Perception is {dim:+} for dim and {dark:+} for dark, set on either fighter.
    Ruling: On a map you also lurk if, as you declare, you are out of the foe's sight, in or beyond darkness,
        or behind half cover and not next to it. Darkness counts as dark.
    Ruling (ambushed_defense): The chapter gives a win only the bonus, so the foe may still defend actively.
    """,
)


def _hidden(table: Table, who: Fighter, foe: Fighter) -> bool:
    """One who is out of sight has full cover."""
    grid = table.grid
    return bool(grid.darkness(foe, who)) or (
        who.distance(foe) > NEIGHBOURS and grid.cover(foe, who) >= HIDING_COVER
    )


def anyone_may_lurk(table: Table) -> bool:
    return table.mapped or any(each.has("lurking") for each in table.fighters)


def note_attack(table: Table, attacker: Fighter, foe: Fighter) -> None:
    """An attack by a lurker, or on one, spoils a later ambush."""
    if table.scene.phase is Phase.AMBUSH_ROUND:
        if table.mapped or attacker.has("lurking"):
            attacker.status.revealed, attacker.status.attacked_by = True, ()
        if (table.mapped or foe.has("lurking")) and not foe.status.revealed:
            foe.status.attacked_by = tuple(sorted({*foe.status.attacked_by, attacker.index}))


class Deception(Extra, frozen=True):
    order: ClassVar[int] = -2
    defense: Annotated[int, about("Added to a deceived foe's Defense against this attack")] = -5

    def before_hit(self, deed: Deed) -> None:
        deception, perception = deed.who.sheet.deception, deed.foe.sheet.perception
        if deed.contest(deed.move.called(self), {"deception": deception}, {"perception": perception}):
            deed.table.tell(DECEIVED(deed.foe))
            deed.exposed["deceived"] = self.defense


DECEPTION = Maneuver(
    "deception",
    Deception(),
    "Deception against Perception first: a deceived foe defends worse.",
    Kind.EXTRA,
    rules="""
    Game: It is settled before the roll to hit. A deceived foe has {defense:+} Defense against you.
    Ruling: Roll Deception against Perception. The penalty is for this attack's hit only, on either kind of
        defense. A failure leaves a normal attack.
    """,
)


class Outwit(Extra, frozen=True):
    order: ClassVar[int] = -1
    bonus: Annotated[int, about("Added to the attacker's side of the contest")] = 0

    def lacks(self, extras: Iterable[Extra]) -> str | None:
        targeted = any(each.targeted_attack for each in extras)
        return None if targeted else "outwit needs a targeted attack: a stunning strike or a disarm"

    def before_hit(self, deed: Deed) -> None:
        name = deed.move.called(self)
        if deed.contest(
            name, {"skill": deed.who.sheet.skill, name: self.bonus}, {"skill": deed.foe.sheet.skill}
        ):
            deed.table.tell(OUTWITTED(deed.foe))
            deed.penalized = False


OUTWIT = Maneuver(
    "outwit",
    Outwit(),
    "Skill against Skill first: a win lifts the penalty of a targeted attack.",
    Kind.EXTRA,
    rules="""
    Game: It goes only with a targeted attack, whose penalty it lifts if you succeed.
    Ruling: Roll Skill against Skill. It lifts a Stunning Strike's or a Disarm's penalties, but neither the
        lesser damage nor a Grapple's penalty.
    """,
)
