"""Bare-handed blows that anyone may deal. A student of Kaensada finds them easier."""

from typing import Annotated, ClassVar

from bladework.engine import Maneuver, about, spoken
from bladework.systems.storyteller.fighter import Fighter, Skill
from bladework.systems.storyteller.injury import Blow
from bladework.systems.storyteller.maneuvers.action import Difficulty, ExtraDice, KaensadaDifficulty, Recovery
from bladework.systems.storyteller.maneuvers.attack import Attack

_AS_A_BLOW = """
    Game: The difficulty is {difficulty}, with {kaensada_difficulty:+} for Kaensada. Damage is Strength
        {extra_dice:+}.
    """


class UnarmedAttack(Attack, frozen=True):
    arms: ClassVar[int] = 0
    """How many it needs."""
    legs: ClassVar[bool] = False
    lunges: ClassVar[bool] = False
    """Whether it takes the whole body, which a rooted fighter cannot give."""

    difficulty: Difficulty = 7
    recovery: Recovery = 0

    def bar(self, who: Fighter) -> str | None:
        if self.arms and who.free_arms < self.arms:
            return "needs a free hand" if self.arms == 1 else "needs both arms"
        if self.legs and who.has("broken-leg"):
            return "a leg is broken"
        return "cannot move" if self.lunges and who.rooted else None

    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]:
        return {name: self.difficulty}

    def base_recovery(self, who: Fighter) -> int:
        return self.recovery


def bar_lifting(who: Fighter, target: Fighter) -> str | None:
    """For a hold or a throw."""
    return "the target is too large" if target.size - who.size > 1 else None


def strength_damage(blow: Blow, extra_dice: int) -> dict[str, int]:
    return {"Strength": blow.attacker.sheet.strength, spoken(blow.maneuver): extra_dice}


class BrawlingAttack(UnarmedAttack, frozen=True):
    kaensada_difficulty: KaensadaDifficulty = -1

    def skill(self, who: Fighter) -> Skill:
        return who.brawling

    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]:
        return {name: self.difficulty, "Kaensada": self.kaensada_difficulty * who.sheet.brawls_with_kaensada}


class BrawlingBlow(BrawlingAttack, frozen=True):
    extra_dice: ExtraDice = 0

    def base_damage(self, blow: Blow) -> dict[str, int]:
        return strength_damage(blow, self.extra_dice)


class Punch(BrawlingBlow, frozen=True):
    arms: ClassVar[int] = 1
    difficulty: Difficulty = 6
    recovery: Recovery = -1


PUNCH = Maneuver("punch", Punch(), "A blow of the fist: Dexterity + Brawl.", rules=_AS_A_BLOW)


class Kick(BrawlingBlow, frozen=True):
    legs: ClassVar[bool] = True
    recovery: Recovery = -2
    extra_dice: ExtraDice = 1


KICK = Maneuver("kick", Kick(), "Harder to land than a punch, and heavier.", rules=_AS_A_BLOW)


class Slam(BrawlingBlow, frozen=True):
    legs: ClassVar[bool] = True
    lunges: ClassVar[bool] = True
    counts_successes: ClassVar[bool] = True
    dice_above: Annotated[int, about("Each net success above this adds a damage die", low=0, high=20)] = 3

    def land(self, blow: Blow) -> None:
        blow.wound({**self.damage(blow), "momentum": max(0, blow.net - self.dice_above)})


SLAM = Maneuver(
    "slam",
    Slam(),
    "The whole body thrown at the foe. A very good roll adds damage.",
    rules=_AS_A_BLOW
    + """Each success above {dice_above} adds a die.
    Ruling: It knocks nobody down, and does the attacker no harm.
    """,
)
