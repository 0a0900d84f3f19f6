"""The attacks that a fighter can expect, and what a higher or lower guard does to them."""

from collections.abc import Iterator
from functools import partial

from bladework.engine import (
    expected_harm,
    total,
)
from bladework.systems.dinky_dragons import modifiers
from bladework.systems.dinky_dragons.fighter import Fighter, Table, still_there
from bladework.systems.dinky_dragons.maneuvers.attack import basic_arm
from bladework.systems.dinky_dragons.prospects.harm import (
    appraisal,
    at_defense_rank,
    harmless,
    to_hit,
    useful_damage,
    with_blows,
)
from bladework.systems.dinky_dragons.prospects.targets import ease

UNMARKED = 0.5
"""The part of its share of the attacks that one can expect whom the foes have not picked on."""
MARKED_HEALTH = 1.3
"""What a hit counts for on the one whom all the foes go for, since it may also cost that one its own Blow."""


class Guard:
    """What a change to the fighter's defense would cost, in points of the foe's health."""

    def __init__(self, table: Table, fighter: Fighter, foe: Fighter) -> None:
        self._table, self._fighter, self._foe = table, fighter, foe
        expected: tuple[float, float] = (0, 1) if harmless(foe) else _attacks_on(table, fighter, foe)
        self._sure, self._shelter = expected
        self.marked = self._sure == 1 and len(table.fighters) > 2
        self._risks = {0: 0.0}

    def risk(self, defense: int) -> float:
        if defense not in self._risks:
            self._risks[defense] = self._worked_out(defense) if self._sure or self._shelter > 1 else 0
        return self._risks[defense]

    def _worked_out(self, defense: int) -> float:
        table, fighter, foe = self._table, self._fighter, self._foe
        if len(table.fighters) == 2:
            needed = to_hit(table, foe, fighter, arm := basic_arm(foe))
            after, before = (useful_damage(table, foe, fighter, arm, needed - each) for each in (defense, 0))
            # A foe meets an opening with its best Blow, and keeps that from a guard.
            return (after - before) * (with_blows(foe) if defense < 0 else 1)
        more = 0.0
        for after, before in _blows_taken(table, fighter, defense):
            more += self._sure * (after - before) + (1 - self._sure) * max(0, after - self._shelter * before)
        return more * appraisal(table).price(fighter) * (MARKED_HEALTH if self.marked else 1)


def _blows_taken(table: Table, fighter: Fighter, defense: int) -> Iterator[tuple[float, float]]:
    """Each foe's harm in a round, with its own weapon: after this change to the defense, and before it."""
    known, rank = fighter.prospects, total(modifiers.defense_rank(fighter))
    for foe in table.foes(fighter):
        if not (foe.status.out or (foe.status.conditions and harmless(foe))):
            key = "let in", foe.index, (arm := basic_arm(foe)).name, rank, defense
            if (harms := known.get(key)) is None:
                blows = (len(foe.routine) or 1) * with_blows(foe)
                harms = known[key] = tuple(
                    blows * expected_harm(table, at_defense_rank, foe, fighter, arm, each)
                    for each in (rank + defense, rank)
                )
            yield harms


def _attacks_on(table: Table, fighter: Fighter, foe: Fighter) -> tuple[float, float]:
    """The share of the foes' attacks that it can expect, and its `Appraisal.shelter` from the rest."""
    active = still_there(table.fighters)
    if len(active) == 2 or (shelter := appraisal(table).shelter(fighter, partial(ease, table, foe))) == 1:
        return 1, 1
    # Only the ground or a crowd keeps a foe from the one who is marked.
    allies = [each.side for each in active].count(fighter.side)
    return UNMARKED / allies if table.mapped or table.ground.crowded else 0, shelter


def likely_attackers(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """Each is counted at the price of the side's health."""
    if len(still_there(table.fighters)) == 2:
        return 1
    foes = len(still_there(table.foes(fighter)))
    return foes * _attacks_on(table, fighter, foe)[0] * appraisal(table).price(fighter)
