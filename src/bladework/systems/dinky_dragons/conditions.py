"""The conditions. Those that one maneuver brings about are in its module."""

from bladework.engine import ConditionRule, by_name
from bladework.systems.dinky_dragons import effects
from bladework.systems.dinky_dragons.equipment import POISON_ROUNDS, USUAL_POTENCY
from bladework.systems.dinky_dragons.fighter import Fighter
from bladework.systems.dinky_dragons.injury import POISON_DAMAGE
from bladework.systems.dinky_dragons.maneuvers.blows import EXPOSED
from bladework.systems.dinky_dragons.maneuvers.dodge import DODGING
from bladework.systems.dinky_dragons.maneuvers.entangle import ENTANGLED
from bladework.systems.dinky_dragons.maneuvers.tackle import PINNED
from bladework.systems.dinky_dragons.modifiers import STUNNED_ATTACK, STUNNED_MIND_SAVE, STUNNED_SKILL


def _course(victim: Fighter) -> str:
    potency = victim.status.potency
    return f"-{victim.paralysis}, {f'rising to -{potency}' if potency > victim.paralysis else 'fading'}"


CONDITIONS = by_name(
    effects.condition_in_turns(
        "stunned",
        f"{STUNNED_ATTACK} on attacks, {STUNNED_SKILL} on skill checks, {STUNNED_MIND_SAVE} on Mind saves.",
        begins="{who} is stunned{length}.",
        begin=effects.let_go,
    ),
    effects.condition_in_turns(
        "unconscious",
        "Takes no action, and melee attacks cannot miss.",
        out=True,
        begins="{who} is knocked unconscious{length}.",
    ),
    *(
        ConditionRule(
            name,
            f"Loses {POISON_DAMAGE} health as each round closes.",
            POISON_ROUNDS[strength],
            group="poison",
            lasting=True,
            begins=f"{{who}} is poisoned ({strength}){{length}}.",
            ends="{who} is no longer poisoned.",
            effect="poisoned",
        )
        for strength, name in effects.POISONS.items()
    ),
    ConditionRule(
        "paralyzed",
        "A penalty on attacks and skill rolls that grows for half of the time, then fades.",
        2 * USUAL_POTENCY,
        begin=effects.fit_paralysis,
        end=effects.fit_paralysis,
        detail=_course,
    ),
    *(*ENTANGLED, PINNED, DODGING, EXPOSED),
)
