"""The harm of a blow, for tactics to choose by. It comes from the real rule, and is remembered."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from math import inf

from msgspec import structs

from bladework.engine.branching import Branch, BranchingTable
from bladework.engine.fight import Entrant
from bladework.engine.fighter import AnyFighter
from bladework.engine.table import AnyTable

MOST_KEPT = 50_000
MOST_DUELS = 200
MOST_COUNTED = 200
"""Health beyond this is taken to go at a blow's mean."""

_means: dict[Hashable, float] = {}
_spreads: dict[Hashable, dict[int, float]] = {}
_duels: dict[Hashable, BranchingTable] = {}


def expected_harm(
    table: AnyTable,
    rule: Callable[..., object],
    attacker: AnyFighter,
    target: AnyFighter,
    *details: Hashable,
    most: float = inf,
) -> float:
    """What the target loses, on average, to `rule(table, attacker, target, *details)`.

    The rule is run between two fresh fighters with these sheets, toe to toe, with `plain` answers to its
    choices. Whatever else should count, such as the weapon in hand or a bonus, must be among the `details`.
    Harm past `most` is counted as wasted, so `most=1` gives the chance of doing any.
    """
    key = (table.rules_key, attacker.sheet_key, target.sheet_key, rule, details, most)
    if (harm := _means.get(key)) is None:
        spread = _spread(table, rule, attacker, target, details)
        harm = _means[key] = sum(min(amount, most) * chance for amount, chance in spread.items())
    return harm


def useful_harm(
    table: AnyTable,
    rule: Callable[..., object],
    attacker: AnyFighter,
    target: AnyFighter,
    *details: Hashable,
    health: int,
) -> float:
    """So much health, over the mean count of such blows that it takes. That is the `expected_harm`, less a
    share of what the last blow wastes, which is the more for a heavy one."""
    key = (table.rules_key, attacker.sheet_key, target.sheet_key, rule, details, "to fell", health)
    if (harm := _means.get(key)) is None:
        spread = _spread(table, rule, attacker, target, details)
        harm = _means[key] = health / _blows_to_fell(spread, health)
    return harm


def _blows_to_fell(spread: dict[int, float], health: int) -> float:
    wounds = {amount: chance for amount, chance in spread.items() if amount > 0 and chance}
    if not wounds:
        return inf
    counts, lands = [0.0], sum(wounds.values())
    for left in range(1, min(health, MOST_COUNTED) + 1):
        later = sum(chance * counts[left - amount] for amount, chance in wounds.items() if amount < left)
        counts.append((1 + later) / lands)
    beyond = max(0, health - MOST_COUNTED)
    return counts[-1] + beyond / sum(amount * chance for amount, chance in wounds.items())


def _spread(
    table: AnyTable,
    rule: Callable[..., object],
    attacker: AnyFighter,
    target: AnyFighter,
    details: tuple[Hashable, ...],
) -> dict[int, float]:
    if len(_means) >= MOST_KEPT:
        _means.clear()
        _spreads.clear()
    key = (table.rules_key, attacker.sheet_key, target.sheet_key, rule, details)
    if (spread := _spreads.get(key)) is None:
        spread = _spreads[key] = _worked_out(table, rule, attacker, target, details)
    return spread


def _worked_out(
    table: AnyTable,
    rule: Callable[..., object],
    attacker: AnyFighter,
    target: AnyFighter,
    details: tuple[Hashable, ...],
) -> dict[int, float]:
    """The chance of each amount."""
    key = (table.rules_key, attacker.sheet_key, target.sheet_key)
    # It is taken out while in use, so that no other thread shares it.
    if (duel := _duels.pop(key, None)) is None:
        pair = (
            Entrant("a", "a", attacker.usual_sheet, "plain"),
            Entrant("b", "b", target.usual_sheet, "plain", resists=target.resists),
        )
        duel = BranchingTable(structs.replace(table.fight, entrants=pair, map=None))

    def step(_: AnyTable) -> None:
        rule(duel, *duel.fighters, *details)

    spread: dict[int, float] = defaultdict(float)
    for branch in duel.branches(duel.opening.situation, duel.bands(duel.opening.health), step=step):
        for amount, chance in _lost(branch).items():
            spread[amount] += chance
    if len(_duels) >= MOST_DUELS:
        _duels.clear()
    _duels[key] = duel
    return spread


def _lost(branch: Branch) -> dict[int, float]:
    totals = {0: branch.chance}
    for victim, amounts in branch.harm:
        if victim == 1:
            before, totals = totals, defaultdict(float)
            for so_far, chance in before.items():
                for amount, odds in amounts:
                    totals[so_far + amount] += chance * odds
    return totals
