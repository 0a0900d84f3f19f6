"""Who will act first, and what that is worth."""

from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.blows import quick_blows
from bladework.systems.dinky_dragons.prospects.harm import appraisal, basic_damage, harmless, with_blows
from bladework.systems.dinky_dragons.situation import Phase

STEEPNESS = 4
"""Of the chance that a foe falls in this round. It is even for one who takes a round's mean harm to fell, and
1 in 6 for one who takes half as much again."""


def first_strike(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """What striking before the foe should spare: its attack, if the side fells it in this round."""
    if harmless(foe):
        return 0
    sized_up = appraisal(table)
    if len(table.fighters) > 2:
        rounds, attack = sized_up.rounds_to_fell(fighter, foe), sized_up.threat(foe) * sized_up.price(fighter)
        # Its haste brings only its own part of the side's harm forward.
        attack *= min(1, sized_up.harm(fighter, foe) * rounds / foe.likely_health)
    else:
        # No band tells of wounds in a duel, but the Blows that are spent count the rounds, this one included.
        whole = sized_up.rounds_to_fell(fighter, foe) * foe.most_health / foe.likely_health
        rounds = max(0, whole - len(fighter.status.blows_spent) - 1)
        attack = basic_damage(table, foe, fighter) * with_blows(foe)
    return attack / (1 + rounds**STEEPNESS)


def passing_opening(table: Table, foe: Fighter) -> int:
    """What its late Blow of last round adds to attacks on the foe, if its turn may yet end that first."""
    if foe.status.lingering and table.scene.phase is Phase.DECLARING:
        return -int(foe.figures[foe.status.lingering].defense)
    return 0


def in_time(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """The chance of acting before a foe who has an opening."""
    return leads(fighter.precedence(), hurried(table, foe))


def hurried(table: Table, foe: Fighter) -> tuple[int, ...]:
    """Its place in a race for an opening, which it will join if it has yet to declare."""
    undeclared = table.scene.phase is Phase.DECLARING and foe.index in table.scene.waiting
    return foe.precedence(_haste(foe) if undeclared else 0)


def _haste(fighter: Fighter) -> int:
    """What the quickest Blow that it has left adds to initiative."""
    if (haste := fighter.prospects.get(key := ("haste", fighter.status.blows_spent))) is None:
        gains = (fighter.figures[name].initiative for name in quick_blows(fighter))
        haste = fighter.prospects[key] = max(gains, default=0)
    return int(haste)


def leads(ours: tuple[int, ...], theirs: tuple[int, ...]) -> float:
    """The chance of acting first, given the two places in the order."""
    return 0.5 if ours == theirs else float(ours < theirs)


def leads_next_round(fighter: Fighter, foe: Fighter) -> float:
    """If both use the quickest Blow that they have left."""
    ours, theirs = fighter.sheet, foe.sheet
    return leads(
        (-ours.initiative - _haste(fighter), -ours.body), (-theirs.initiative - _haste(foe), -theirs.body)
    )
