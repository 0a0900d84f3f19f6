"""The mean harm of a blow, for tactics to choose by. It comes from the real rule, and is remembered."""

from collections.abc import Callable, Hashable

from msgspec import structs

from bladework.engine.branching import BranchingTable
from bladework.engine.fight import Entrant
from bladework.engine.fighter import AnyFighter
from bladework.engine.table import AnyTable

MOST_KEPT = 50_000

_known: dict[Hashable, float] = {}


def expected_harm(
    table: AnyTable, rule: Callable[..., object], attacker: AnyFighter, target: AnyFighter, *details: Hashable
) -> float:
    """What the target loses, on average, to `rule(table, attacker, target, *details)`.

    The rule is run between two fresh fighters with these sheets, toe to toe, with `plain` answers to its
    choices. Whatever else should count, such as the weapon in hand or a bonus, must be among the `details`.
    """
    key = (table.rules_key, attacker.sheet_key, target.sheet_key, rule, details)
    if (harm := _known.get(key)) is None:
        if len(_known) >= MOST_KEPT:
            _known.clear()
        harm = _known[key] = _worked_out(table, rule, attacker, target, details)
    return harm


def _worked_out(
    table: AnyTable,
    rule: Callable[..., object],
    attacker: AnyFighter,
    target: AnyFighter,
    details: tuple[Hashable, ...],
) -> float:
    pair = (
        Entrant("a", "a", attacker.usual_sheet, "plain"),
        Entrant("b", "b", target.usual_sheet, "plain", resists=target.resists),
    )
    duel = BranchingTable(structs.replace(table.fight, entrants=pair, map=None))

    def step(_: AnyTable) -> None:
        rule(duel, *duel.fighters, *details)

    return sum(
        branch.chance * amount * chance
        for branch in duel.branches(duel.opening.situation, duel.bands(duel.opening.health), step=step)
        for victim, amounts in branch.harm
        if victim == 1
        for amount, chance in amounts
    )
