"""Difficulties and dice, part by part, and the rolls that are made up of them."""

from collections.abc import Sequence

from bladework.engine import Sum, Throw, total
from bladework.systems.storyteller.circumstances import COVER, DARKNESS
from bladework.systems.storyteller.fighter import YARD, Fighter, Skill, Table
from bladework.systems.storyteller.rolls import AtLeast, Levels, Pool

PRONE, LONG_RANGE = +2, +2


def hindrances(who: Fighter) -> dict[str, int]:
    """What makes all of a fighter's attacks and defenses harder."""
    return {"prone": PRONE * who.has("prone"), "darkness": DARKNESS * who.has("darkness")}


def shooting(who: Fighter, targets: Sequence[Fighter]) -> dict[str, int]:
    """With two targets on one roll, the harder sets each figure."""
    short_range = YARD * who.wielded.row.range
    return {
        "long range": LONG_RANGE * any(who.distance(target) > short_range for target in targets),
        "cover": COVER * any(target.has("cover") for target in targets),
        "size": -min([target.size for target in targets]),
    }


def attack_changes(who: Fighter, targets: Sequence[Fighter]) -> dict[str, int]:
    """The dice that conditions add to an attack. Of two targets, the better defended counts."""
    guard = max((target.changed("defense", {}) for target in targets), key=total)
    return who.changed("attack", {}) | {f"{name} target": -dice for name, dice in guard.items()}


def recovery(who: Fighter, base: int) -> int:
    """A Recovery of 0, which lets no attack follow, stays as it is."""
    return base and min(-1, base - who.has("hampered") + who.has("quickened"))


def forgiving(table: Table, decisive: bool = False) -> bool:
    """Whether any success averts a botch. The log notes the house rule only where a botch has an effect."""
    rules = table.rules if decisive else table.fight.rules
    return bool(rules.botch == "no-success-and-a-one")


def throw(
    table: Table,
    who: Fighter,
    label: str,
    skill: Skill,
    difficulty: Sum,
    against: Fighter | None = None,
    dice: int | None = None,
    purpose: str = "",
    added: Sum | None = None,
) -> Throw:
    """A roll of so many dice from a pool, or else of all of it, as in resisting. `added` dice are no part
    of the pool."""
    parts = who.pool_parts(skill)
    if dice is not None:
        parts["for other actions"] = dice - total(parts)
    if added:
        parts |= {name: parts.get(name, 0) + more for name, more in added.items()}
    roll = Pool(total(parts), total(difficulty), forgiving(table))
    return Throw(who, label, roll, {"difficulty": difficulty, "dice": parts}, against, purpose)


def reaches(table: Table, throw: Throw, successes: int) -> bool:
    """Make a lone roll that needs so many successes."""
    enough = AtLeast(successes)
    throw.goal = enough.goal
    return table.together([throw], enough)


def soak(who: Fighter) -> Sum:
    return who.changed("protection", dict(who.sheet.soak)) if who.changeable else who.sheet.soak


def levels(table: Table, dice: Sum) -> Levels:
    """A damage or soak roll, which wounds do not weaken."""
    return Levels(total(dice), ones_cancel=table.rules.ones_cancel_damage)
