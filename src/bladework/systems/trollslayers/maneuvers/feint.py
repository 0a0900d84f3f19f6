"""The feint: a contest of wits in place of one attack, which makes the next one easier."""

from typing import Annotated

from msgspec import structs

from bladework.engine import Maneuver, Throw, Wording, about, standing, total
from bladework.systems.trollslayers import events, modifiers
from bladework.systems.trollslayers.circumstances import SURPRISES
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.maneuvers.attack import Attacks, Offense, ToHit, needs_melee
from bladework.systems.trollslayers.rolls import OpenEnded
from bladework.systems.trollslayers.sheet import Arm
from bladework.systems.trollslayers.situation import Blow, Opening, Plan

FAILED = -1
"""The reading of a feint that fools nobody. Any other is the bonus won."""

FEINTED = Wording("{who} falls for it: {by}'s next attack on {who} has +{bonus} to hit.", effect="feinted")
BARELY_FEINTED = Wording("{who} barely falls for it, and {by} gains nothing.", effect="feinted")
OPENING_PASSES = Wording("The opening from {who}'s feint goes unused.")


class FeintRoll(OpenEnded, frozen=True):
    margin_per_point: int = 2

    def read(self, total: int) -> int:
        margin = self.margin(total)
        return FAILED if margin < 0 else -(-margin // self.margin_per_point)

    def words(self, reading: int) -> str:
        return "seen through" if reading == FAILED else f"a success, worth +{reading}"


class Feint(Offense, frozen=True):
    to_hit: ToHit = 0
    margin_per_point: Annotated[int, about("The margin that wins each +1, rounding up", low=1, high=20)] = 2

    def bar(self, fighter: Fighter) -> str | None:
        if fighter.has("blind"):
            return "cannot feint while blind"
        if fighter.which(SURPRISES):
            return "a foe who is unaware cannot be feinted"
        return needs_melee(fighter)

    def bar_target(self, fighter: Fighter, target: Fighter) -> str | None:
        if not target.fighting:
            return "an unconscious foe cannot be feinted"
        return super().bar_target(fighter, target)

    def targets(self, table: Table, fighter: Fighter) -> list[Fighter]:
        return standing(super().targets(table, fighter))

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        plan.blows = [Blow(feint=plan.action)]

    def throw(
        self, table: Table, fighter: Fighter, target: Fighter, weapon: Arm, situation: dict[str, int]
    ) -> Throw:
        to_hit = {**weapon.to_feint, **situation, "feint": self.to_hit}
        needed = modifiers.target_number(defense_against_feint(table, target))
        roll = FeintRoll(total(to_hit), total(needed), self.margin_per_point)
        return Throw(fighter, "attack", roll, {"to_hit": to_hit, "target_number": needed}, target)

    def roll(
        self, table: Table, fighter: Fighter, target: Fighter, weapon: Arm, situation: dict[str, int]
    ) -> None:
        if reason := self.bar(fighter):
            table.tell(events.FOILED(fighter, reason=reason))
            return
        table.tell(Attacks(fighter, target, weapon.name, feint=True))
        throw = self.throw(table, fighter, target, weapon, situation)
        bonus = table.roll(fighter, throw.label, throw.roll, target, **throw.sums)
        if bonus != FAILED:
            fighter.status.opening = Opening(target.index, bonus) if bonus else None
            table.tell((FEINTED if bonus else BARELY_FEINTED)(target, by=fighter, bonus=bonus))


FEINT = Maneuver(
    "feint",
    Feint(),
    "Roll with OBS against a DEF with no armor or shield in it, for a bonus to your next attack.",
    rules="""
    Game: Roll to hit with OBS in place of DEX. The foe's DEF has both its OBS and DEX modifiers, but no armor
        or shield. The margin, divided by {margin_per_point} and rounded up, is added to the next attack.
    Ruling: A feint replaces one melee attack and takes its other modifiers; the foe keeps its weapon's DEF
        and its situation. Nobody unconscious or unaware can be feinted.
    Ruling: The bonus has no cap, and raises damage through the margin. It is for the feinter's next attack on
        that foe, before next round ends. A new feint replaces it, and gains nothing from it.
    """,
)


def defense_against_feint(table: Table, target: Fighter) -> dict[str, int]:
    """Wits count, and armor and shields do not."""
    sheet = target.sheet
    return {
        "foe's OBS": sheet.modifiers["OBS"],
        "foe's DEX": sheet.modifiers["DEX"],
        "size": sheet.body_defense.get("size", 0),
        **({} if target.has("climbing") else modifiers.parrying(target)),
        **modifiers.target_situation(table, target, missile=False, blind_attacker=False),
    }


def age_opening(table: Table, fighter: Fighter) -> None:
    """A round has begun."""
    if opening := fighter.status.opening:
        forgo_opening(table, fighter)
        if not opening.last_round:
            fighter.status.opening = structs.replace(opening, last_round=True)


def forgo_opening(table: Table, fighter: Fighter) -> None:
    """The fighter will make no more attacks in this round."""
    if fighter.status.opening and fighter.status.opening.last_round:
        fighter.status.opening = None
        table.tell(OPENING_PASSES(fighter))
