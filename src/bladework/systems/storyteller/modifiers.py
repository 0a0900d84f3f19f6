"""Difficulties and dice, part by part, and the rolls that are made up of them."""

from collections.abc import Sequence

from bladework.engine import OBSTACLE, ROUGH, Sum, Throw, total
from bladework.systems.storyteller.circumstances import COVER, DARKNESS
from bladework.systems.storyteller.fighter import YARD, Fighter, Skill, Table
from bladework.systems.storyteller.rolls import AtLeast, Levels, Pool

PRONE, LONG_RANGE = +2, +2

# What a map adds to a difficulty
ARCS = {"front": 0, "side": -1, "rear": -2}
HIGH_GROUND, LINE_OF_FIRE = -1, +1
COVER_BY_QUARTERS = (0, COVER, COVER, COVER + 1, COVER + 1)
LITTLE_ROOM = 0.5
"""A fighter is hemmed in when less than this share of the squares around it is free."""


def hindrances(who: Fighter) -> dict[str, int]:
    """What makes all of a fighter's attacks and defenses harder."""
    return {"prone": PRONE * who.has("prone"), "darkness": DARKNESS * who.has("darkness")}


def dark_between(who: Fighter, other: Fighter) -> dict[str, int]:
    """It has the name of the GM's flag, so the two never add up."""
    return {"darkness": DARKNESS} if who.ground.darkness(who, other) else {}


def from_the_ground(who: Fighter, targets: Sequence[Fighter], missile: bool) -> dict[str, int]:
    """What a map adds to an attack. With two targets on one roll, the harder sets each figure."""
    ground = who.ground
    arc = max((ground.arc(who, target) for target in targets), key=ARCS.__getitem__)
    parts = {arc: ARCS[arc]} if ARCS[arc] else {}
    if ground.height(who) and not any(map(ground.height, targets)):
        parts["high ground"] = HIGH_GROUND
    for target in targets:
        parts |= dark_between(who, target)
    if missile:
        parts["cover"] = max(
            COVER if target.has("cover") else COVER_BY_QUARTERS[ground.cover(who, target)]
            for target in targets
        )
        screened = any(each.holding or each.hold or ground.between(who, each) for each in targets)
        parts["someone in the line of fire"] = LINE_OF_FIRE * screened
    return parts


def hemmed_in(who: Fighter) -> bool:
    return who.ground.room(who) < LITTLE_ROOM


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


def slowed_by(who: Fighter) -> str:
    """What it is on a map that hampers Recovery. Either of the GM's flags outranks it."""
    if who.has("hampered") or who.has("quickened"):
        return ""
    if who.ground.underfoot(who) in (ROUGH, OBSTACLE):
        return "bad footing"
    return "no room to swing" if who.melee_armed and who.wielded.row.hands > 1 and hemmed_in(who) else ""


def recovery(who: Fighter, base: int) -> int:
    """A Recovery of 0, which lets no attack follow, stays as it is."""
    hampered = who.has("hampered") or bool(who.fight.map and slowed_by(who))
    return base and min(-1, base - hampered + who.has("quickened"))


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
