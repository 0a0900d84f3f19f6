"""One maneuver, settled with the dice on the table."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from bladework.analysis.attempts import LoneAttempt, Setup
from bladework.analysis.odds import odds
from bladework.engine.errors import TooMuchWork
from bladework.engine.events import HIT
from bladework.engine.fight import Fight
from bladework.engine.log import Entry
from bladework.engine.played import PlayedTable
from bladework.engine.script import Script


class Suffered(Struct, frozen=True):
    hit: bool
    harm: int
    effects: list[str]


class Resolution(Suffered, frozen=True):
    """`hit`, `harm` and `effects` are the target's."""

    cost: Suffered
    spends: list[str]
    entries: list[Entry]
    unused_dice: list[str]
    rolled: int
    """How many rolls the program made, for want of faces."""

    @property
    def log(self) -> list[str]:
        return [entry.text for entry in self.entries]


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
        with suppress(TooMuchWork):
            odds(fight, actor, target, maneuver, setup)
    table = PlayedTable(lone.fight, seed, script)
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
    table.run(until=lambda: not table.unsettled())

    def suffered(index: int) -> tuple[bool, int, list[str]]:
        effects = dict.fromkeys(
            each.effect for each in table.events if each.who.index == index and each.effect
        )
        harm = table.opening.health[index] - table.health[index]
        return HIT in effects, harm, [effect for effect in effects if effect != HIT]

    spends = [each.cost() for each in table.events if each.who.index == lone.actor and each.cost()]
    entries = [entry for entry in table.log if entry.kind != "end"]
    cost = Suffered(*suffered(lone.actor))
    return Resolution(*suffered(lone.target), cost, spends, entries, list(script.faces), script.rolled)
