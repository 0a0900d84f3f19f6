"""One maneuver, settled with the dice on the table."""

from collections.abc import Iterable

from msgspec import Struct, structs

from bladework.analysis.attempts import MEAN_HEALTH, LoneAttempt, Setup, health_matters
from bladework.analysis.odds import odds
from bladework.engine.events import HIT, Assumed, Sum
from bladework.engine.fight import Fight
from bladework.engine.fighter import AnyFighter
from bladework.engine.log import Entry
from bladework.engine.played import PlayedTable
from bladework.engine.script import Script


class Suffered(Struct, frozen=True, omit_defaults=True):
    hit: bool
    harm: int
    effects: list[str]
    healing: int = 0


class Resolution(Suffered, frozen=True, kw_only=True):
    """`hit`, `harm`, `effects` and `healing` are the target's."""

    cost: Suffered
    spends: list[str]
    entries: list[Entry]
    unused_dice: list[str]
    rolled: int
    """How many rolls the program made, for want of faces."""
    others: dict[str, Suffered] = {}
    """Anyone else who was touched, by name."""

    @property
    def log(self) -> list[str]:
        return [entry.text for entry in self.entries]


class _HealingCounted(PlayedTable):
    def __init__(self, fight: Fight, seed: int, script: Script) -> None:
        super().__init__(fight, seed, script)
        self.healed = [0] * len(self.fighters)

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        before = self.health[target.index]
        super().heal(target, amount, **sums)
        self.healed[target.index] += self.health[target.index] - before


def resolve(
    fight: Fight,
    actor: str,
    target: str,
    maneuver: str,
    setup: Setup | None = None,
    dice: Iterable[int | str] = (),
    seed: int = 0,
) -> Resolution:
    """Use the faces in the order asked, and roll the rest. Raises `Illegal` if the rules forbid it."""
    lone, script = LoneAttempt(fight, actor, target, maneuver, setup or Setup()), Script(dice)
    if setup and setup.choices:
        # These dice may never reach the question, so a misspelt one is looked for along every branch.
        odds(fight, actor, target, maneuver, setup)
    table = _HealingCounted(lone.fight, seed, script)
    lone.seat(table)
    # A condition that the attempt starts with is no effect of it.
    table.events.clear()
    table.log.clear()
    attempt = lone.attempt
    for name in (attempt.maneuver, *attempt.extras):
        table.note_house_rule(table.fighters[attempt.actor], name)
    for name in (attempt.defense or "").split("+"):
        table.note_house_rule(table.fighters[attempt.target], name)
    table.step(lone.begin)
    table.run(until=lambda: not lone.goes_on(table))

    def suffered(index: int) -> Suffered:
        effects = dict.fromkeys(
            each.effect for each in table.events if each.who.index == index and each.effect
        )
        harm = table.opening.health[index] - table.health[index] + table.healed[index]
        return Suffered(HIT in effects, harm, [each for each in effects if each != HIT], table.healed[index])

    everyone = [suffered(each.index) for each in table.fighters]
    if any(health_matters(fight, index, each.harm) for index, each in enumerate(everyone)):
        table.tell(Assumed(table.fighters[lone.actor], MEAN_HEALTH))
    return Resolution(
        *structs.astuple(everyone[lone.target]),
        cost=everyone[lone.actor],
        spends=[each.cost() for each in table.events if each.who.index == lone.actor and each.cost()],
        entries=[entry for entry in table.log if entry.kind != "end"],
        unused_dice=list(script.faces),
        rolled=script.rolled,
        others={
            fighter.name: each
            for fighter, each in zip(table.fighters, everyone, strict=True)
            if fighter.index not in (lone.actor, lone.target) and any(structs.astuple(each))
        },
    )
