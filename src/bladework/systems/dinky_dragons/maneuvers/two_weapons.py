"""Fighting with a weapon in each hand."""

from collections.abc import Sequence
from typing import Annotated

from bladework.engine import Maneuver, about
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.attack import Offense, Swing
from bladework.systems.dinky_dragons.sheet import Sheet

MainHand = Annotated[int, about("Added to the main hand's Attack Rank", low=-100, high=100)]
OffHand = Annotated[int, about("Added to the off hand's Attack Rank", low=-100, high=100)]


def bar_two_weapons(fighter: Fighter) -> str | None:
    paired = fighter.off_weapon and (main := fighter.weapon) and main.close
    return None if paired else "needs a one-handed melee weapon in each hand"


class TwoWeapons(Offense, frozen=True):
    keeps_target = False
    main_hand: MainHand = -1
    off_hand: OffHand = -3

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        return bar_two_weapons(fighter)

    def bar_extra(self, attacker: Fighter) -> str | None:
        return None

    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]:
        main, off = attacker.weapons_in_hand
        return [Swing(main, {"two weapons": self.main_hand}, {}), Swing(off, {"off hand": self.off_hand}, {})]


TWO_WEAPON_ATTACK = Maneuver(
    "two-weapon-attack",
    TwoWeapons(),
    "An attack with each hand's weapon, at one foe or at two.",
    rules="""
    Game: With a one-handed weapon in each hand, the main has {main_hand:+} and the off hand {off_hand:+}.
    Ruling: The main hand goes first, and the targets may differ. Alone, it has no penalty.
    """,
)


class OffHandAttack(Offense, frozen=True):
    off_hand: OffHand = -3

    def offered(self, sheet: Sheet) -> bool:
        return len(sheet.weapons) > 1

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        return None if fighter.off_weapon else "needs a weapon in the off hand"

    def bar_extra(self, attacker: Fighter) -> str | None:
        return None if attacker.weapons_in_hand[-1].blunt else "needs a blunt melee weapon in the off hand"

    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]:
        return [Swing(attacker.weapons_in_hand[-1], {"off hand": self.off_hand}, {})]


OFF_HAND_ATTACK = Maneuver(
    "off-hand-attack",
    OffHandAttack(),
    "One attack with the off hand's weapon alone.",
    rules="Ruling: The off hand keeps its {off_hand:+} when it attacks alone.",
)
