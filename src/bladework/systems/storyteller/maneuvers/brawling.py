"""Bare-handed attacks that anyone may make. A student of Kaensada finds them easier."""

from typing import Annotated, ClassVar

from bladework.engine import Throw, about, spoken
from bladework.systems.storyteller import effects, events, pools
from bladework.systems.storyteller.fighter import Fighter, Skill, Table
from bladework.systems.storyteller.maneuvers.base import (
    Blow,
    Difficulty,
    ExtraDice,
    Recovery,
    UnarmedAttack,
    strength_damage,
)
from bladework.systems.storyteller.rolls import AtLeast, margin
from bladework.systems.storyteller.situation import Effect, Hold

KaensadaDifficulty = Annotated[int, about("Added to the difficulty when made with Kaensada", low=-8, high=8)]


class BrawlingAttack(UnarmedAttack, frozen=True):
    kaensada_difficulty: KaensadaDifficulty = -1

    def skill(self, who: Fighter) -> Skill:
        return who.brawling

    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]:
        return {name: self.difficulty, "Kaensada": self.kaensada_difficulty * who.sheet.brawls_with_kaensada}


class BrawlingBlow(BrawlingAttack, frozen=True):
    extra_dice: ExtraDice = 0

    def base_damage(self, who: Fighter, name: str) -> dict[str, int]:
        return strength_damage(who, name, self.extra_dice)


class Punch(BrawlingBlow, frozen=True):
    arms: ClassVar[int] = 1
    difficulty: Difficulty = 6
    recovery: Recovery = -1


class Kick(BrawlingBlow, frozen=True):
    legs: ClassVar[bool] = True
    recovery: Recovery = -2
    extra_dice: ExtraDice = 1


class Slam(BrawlingBlow, frozen=True):
    legs: ClassVar[bool] = True
    lunges: ClassVar[bool] = True
    counts_successes: ClassVar[bool] = True
    dice_above: Annotated[int, about("Each net success above this adds a damage die", low=0, high=20)] = 3

    def land(self, blow: Blow) -> None:
        blow.wound({**self.damage(blow), "momentum": max(0, blow.net - self.dice_above)})


def hold_bar(target: Fighter) -> str | None:
    return "the target is held already" if target.status.hold else None


class Grapple(BrawlingAttack, frozen=True):
    arms: ClassVar[int] = 1
    lunges: ClassVar[bool] = True
    counts_successes: ClassVar[bool] = True
    difficulty: Difficulty = 6
    successes_to_pin: Annotated[int, about("The running total that pins", low=1, high=20)] = 3

    def base_damage(self, who: Fighter, name: str) -> dict[str, int]:
        return {}

    def target_bar(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        return hold_bar(target)

    def land(self, blow: Blow) -> None:
        table = blow.table
        throw = self._wrestling(table, blow.target, blow.maneuver, "to resist the hold")
        throw.goal = AtLeast(blow.net).goal
        resisted = max(0, table.together([throw], max))
        lead = min(blow.net - resisted, self.successes_to_pin)
        if lead <= 0:
            table.tell(events.Resists(blow.target, blow.maneuver))
        else:
            blow.inflict(Effect.PINNED if lead == self.successes_to_pin else Effect.GRAPPLED, lead)

    def keep_hold(self, table: Table, held: Fighter, hold: Hold) -> None:
        """A later round of the contest. A pin lasts until the total is back to nothing."""
        holder = table.fighters[hold.holder]
        throws = [
            self._wrestling(table, holder, hold.maneuver, "to keep the hold"),
            self._wrestling(table, held, hold.maneuver, "to break the hold"),
        ]
        hold.lead = min(hold.lead + table.together(throws, margin), self.successes_to_pin)
        if hold.lead <= 0:
            effects.free(table, held)
        elif hold.lead == self.successes_to_pin and not hold.pinned:
            hold.pinned = True
            table.tell(events.Pinned(held))
        else:
            table.tell(events.Wrestles(held, holder, hold.lead))

    def _wrestling(self, table: Table, who: Fighter, name: str, purpose: str) -> Throw:
        difficulty = self.base_difficulty(who, spoken(name))
        return pools.throw(table, who, "wrestling", who.brawling, difficulty, purpose=purpose)
