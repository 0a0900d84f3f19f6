"""Whom to attack."""

from collections.abc import Sequence
from functools import partial

from bladework.engine import (
    expected_harm,
    total,
)
from bladework.systems.dinky_dragons import modifiers
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.attack import Offense, basic_arm
from bladework.systems.dinky_dragons.maneuvers.entangle import Entangle, snares
from bladework.systems.dinky_dragons.maneuvers.subdue import Knockout
from bladework.systems.dinky_dragons.prospects.harm import (
    TURNS_NETTED,
    appraisal,
    at_defense_rank,
    fresh_attack,
    harmless,
    knockout_worth,
    snare_chance,
)


def victims(
    table: Table, fighter: Fighter, foes: Sequence[Fighter], offense: Offense | None = None
) -> list[Fighter]:
    """Among the conscious, or for a net among the free. A foe counts for more while its guard is down."""
    arm = fighter.held
    foes = [foe for foe in foes if not foe.status.out] or foes
    if isinstance(offense, Entangle) or (arm and arm.row.entangles != "nothing"):
        foes = _worth_snaring(table, fighter, [foe for foe in foes if not harmless(foe)] or foes)
    if not foes[1:]:
        return list(foes)
    if isinstance(extra := fighter.figures.get(fighter.status.extra), Knockout):
        return appraisal(table).victims(fighter, foes, partial(_knocked_out_sooner, table, fighter, extra))

    shoots = table.mapped and not basic_arm(fighter).close
    return appraisal(table).victims(fighter, foes, partial(ease, table, fighter, shoots=shoots))


def ease(table: Table, fighter: Fighter, foe: Fighter, shoots: bool = False) -> float:
    """How many times its usual harm the fighter would do, with the foe's guard as it is. For one who `shoots`
    on a map, cover and the like count too."""
    if not (shoots or foe.status.blow or foe.status.lingering or foe.status.conditions):
        return 1
    arm, lowered = basic_arm(fighter), total(modifiers.defense_rank(foe))
    if shoots:
        lowered -= total(modifiers.from_the_ground(fighter, foe, arm))
    if (found := fighter.prospects.get(key := ("ease", foe.index, arm.name, lowered))) is None:
        now = expected_harm(table, at_defense_rank, fighter, foe, arm, lowered)
        usual = expected_harm(table, fresh_attack, fighter, foe, arm, 0)
        found = fighter.prospects[key] = now / usual if usual else 1
    return float(found)


def _worth_snaring(table: Table, fighter: Fighter, foes: Sequence[Fighter]) -> Sequence[Fighter]:
    """A snare pays by the attacks that it stops, and the side's victim has few left to make."""
    if not foes[1:] or not (snare := next(iter(snares(fighter).values()), None)):
        return foes
    sized_up = appraisal(table)
    doomed = sized_up.victims(fighter, foes)

    def stopped(foe: Fighter) -> float:
        turns = min(TURNS_NETTED, sized_up.rounds_to_fell(fighter, foe)) if foe in doomed else TURNS_NETTED
        return snare_chance(table, fighter, foe, snare) * turns * sized_up.threat(foe)

    most = max(worths := list(map(stopped, foes)))
    return [foe for foe, worth in zip(foes, worths, strict=True) if worth == most]


def _knocked_out_sooner(table: Table, fighter: Fighter, knockout: Knockout, foe: Fighter) -> float:
    """Its armor and its Body decide a knockout, and its wounds make no difference."""
    sized_up = appraisal(table)
    chance = knockout_worth(table, fighter, foe, knockout.attack) / foe.likely_health
    return chance * sized_up.threat(foe) / sized_up.menace(foe)
