"""What a round of blows or a power comes to on average, for tactics to choose by.

Each is measured by running the real rules between two fresh fighters, and is remembered.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from heapq import nlargest
from typing import Any

from msgspec import Struct, structs

from bladework.engine.branching import BranchingTable
from bladework.engine.choices import IDLE, Asks, Choice
from bladework.engine.conditions import StartingCondition
from bladework.engine.errors import TooMuchWork
from bladework.engine.expected import MOST_KEPT
from bladework.engine.fight import Entrant
from bladework.engine.fighter import AnyFighter
from bladework.engine.powers.using import set_going
from bladework.engine.table import AnyTable, Step

LIKELIEST = 6
"""Only so many situations are followed from each step, and they stand for the rest."""
MOST_STEPS = 150
BOWSHOT = 30
"""Where one who can do nothing toe to toe is measured."""


class Effect(Struct, frozen=True):
    harm: float = 0.0
    condition: float = 0.0
    """The chance that it takes hold."""


_known: dict[Hashable, Effect] = {}


def harm_a_round(
    table: AnyTable, attacker: AnyFighter, target: AnyFighter, on_attacker: str = "", on_target: str = ""
) -> float:
    """Of plain attacks at a target that only defends itself. Each may be under one condition."""

    def measure() -> Effect:
        duels = (_duel(table, attacker, target, on_attacker, on_target, feet) for feet in (0, BOWSHOT))
        effects = (_follow(duel, None, lambda: True) for duel in duels)
        return next((each for each in effects if each.harm), Effect())

    return _remembered((table.rules_key, attacker.kind, target.kind, on_attacker, on_target), measure).harm


def effect_of(table: AnyTable, user: AnyFighter, name: str, target: AnyFighter) -> Effect:
    """Of one use of a power, on one target."""

    def measure() -> Effect:
        duel = _duel(table, user, target)

        def use(_: AnyTable) -> None:
            set_going(duel, duel.fighters[0], name, duel.fighters[1:])

        return _follow(duel, use, duel.midway, table.fight.powers[name].condition)

    return _remembered((table.rules_key, user.kind, target.kind, name), measure)


def _remembered(key: Hashable, measure: Callable[[], Effect]) -> Effect:
    if key not in _known:
        if len(_known) >= MOST_KEPT:
            _known.clear()
        _known[key] = measure()
    return _known[key]


def _duel(
    table: AnyTable,
    first: AnyFighter,
    second: AnyFighter,
    on_first: str = "",
    on_second: str = "",
    feet: int = 0,
) -> BranchingTable:
    def fresh(fighter: AnyFighter, name: str, condition: str, position: int) -> Entrant:
        conditions = (StartingCondition(condition),) if condition else ()
        return structs.replace(fighter.specimen(name), conditions=conditions, position=position)

    pair = (fresh(first, "a", on_first, 0), fresh(second, "b", on_second, feet))
    duel = BranchingTable(structs.replace(table.fight, entrants=pair, map=None))
    plain = duel.tactics[1]
    assert plain

    def stand_by(table: AnyTable, choice: Choice[Any]) -> Any:
        return IDLE if choice.topic.asks is Asks.ACTION else plain(table, choice)

    duel.tactics[1] = stand_by
    return duel


def _follow(
    duel: BranchingTable, step: Step | None, goes_on: Callable[[], bool], condition: str = ""
) -> Effect:
    """What befalls the second fighter before a second round begins, with nobody's wounds telling."""
    bands, harm, afflicted = duel.bands(duel.opening.health), 0.0, 0.0
    front = {(duel.opening.situation, 0): 1.0}
    # A step that can go too many ways ends the measure, which then falls short.
    with suppress(TooMuchWork):
        for _ in range(MOST_STEPS):
            ahead: dict[tuple[bytes, int], float] = defaultdict(float)
            for (situation, rounds), so_far in front.items():
                for branch in duel.branches(situation, bands, step=step):
                    if rounds + branch.rounds > 1:
                        continue
                    chance = so_far * branch.chance
                    lost = (pair for victim, amounts in branch.harm if victim == 1 for pair in amounts)
                    harm += chance * sum(max(0, amount) * odds for amount, odds in lost)
                    duel.arrange(branch.situation, bands)
                    if not branch.result and goes_on():
                        ahead[branch.situation, rounds + branch.rounds] += chance
                    elif condition and duel.fighters[1].is_under(condition):
                        afflicted += chance
            if not ahead:
                break
            kept = nlargest(LIKELIEST, ahead, key=ahead.__getitem__)
            scale = sum(ahead.values()) / sum(ahead[key] for key in kept)
            front, step = {key: ahead[key] * scale for key in kept}, None
    return Effect(harm, afflicted)
