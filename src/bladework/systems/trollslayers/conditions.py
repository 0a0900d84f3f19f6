"""The conditions, and what each adds to attacks, DEF and initiative."""

from typing import Any

from bladework.engine import ConditionRule, by_name
from bladework.systems.trollslayers import effects
from bladework.systems.trollslayers.circumstances import Flag
from bladework.systems.trollslayers.fighter import FAILING, Fighter

# fmt: off
FLAGS = {
    #                                             to hit         DEF
    #                                         melee missile  melee missile  initiative
    "blind":       Flag("actor",  "",           -4,  -4,       0,   0,       0),
    "reeling":     Flag("actor",  "",           -3,  -3,       0,   0,       0),
    "climbing":    Flag("target", "hindrance",   0,   0,      -2,  -2,      -4),
    "running":     Flag("target", "",            0,   0,       0,  +1,       0),
    "off-balance": Flag("target", "balance",     0,   0,      -1,  -1,       0),
    "stunned":     Flag("target", "balance",     0,   0,      -1,  -1,       0),
    "entangled":   Flag("target", "hold",        0,   0,      -3,  -3,       0),
    "pinned":      Flag("target", "hold",        0,   0,      -3,  -3,       0),
    "unconscious": Flag("target", "",            0,   0,      -4,  -4,       0),
    "crouching":   Flag("target", "posture",    -1,  -1,       0,  +1,      -1),
    "kneeling":    Flag("target", "posture",    -1,  -1,      -1,  +1,      -1),
    "crawling":    Flag("target", "posture",     0,   0,      -2,  +2,       0),
    "prone":       Flag("target", "posture",    -2,   0,      -2,  +2,      -3),
}
# fmt: on


def _rule(name: str, meaning: str, **how: Any) -> ConditionRule:
    return ConditionRule(name, FLAGS[name].described(meaning), on=FLAGS[name].on, **how)


def _until_healed(fighter: Fighter) -> str:
    return "until healed" if fighter.band == FAILING else ""


CONDITIONS = by_name(
    _rule("blind", "Cannot see, aim or feint", lasting=True, begin=effects.lose_aim),
    _rule(
        "stunned",
        "Stunned until the round ends, and reeling in the next",
        rounds=1,
        begin=effects.time_the_stun,
        detail=_until_healed,
    ),
    _rule(
        "reeling",
        "Was stunned in the previous round",
        rounds=1,
        begins="{who} is reeling from the stun this round.",
        ends="",
        detail=_until_healed,
    ),
    _rule("off-balance", "Off balance, until the round ends", rounds=1),
    _rule("running", "Running, until the round ends", rounds=1, ends=""),
    _rule("climbing", "On a wall, so cannot attack, and gets no DEF from a shield or weapon"),
    _rule("entangled", "Cannot move until it escapes"),
    _rule("pinned", "Cannot move or attack until it escapes"),
    _rule(
        "unconscious",
        "Out of the fight, with no DEF from a shield, a weapon or a DEX bonus",
        out=True,
        begins="{who} falls unconscious{length}.",
        ends="{who} wakes.",
    ),
    _rule("crouching", "Moves at half speed; initiative suffers only in melee", group="posture"),
    _rule("kneeling", "Kneels or sits, so cannot move; initiative suffers only in melee", group="posture"),
    _rule("crawling", "On hands and knees", group="posture"),
    _rule("prone", "Cannot move, and can shoot only a crossbow, which counts as braced", group="posture"),
)
