"""Perfect Attack and Stunning Strike, which change a hit's damage and help its knock-out roll."""

from typing import Annotated, ClassVar

from bladework.engine import Kind, Maneuver, Topic, about, total
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.injury import Damage
from bladework.systems.action_points.maneuvers.action import AIM, Deed, Extra, ExtraCost, Move
from bladework.systems.action_points.maneuvers.attack import KnockoutLevels

KEEP = Topic("keep", "Which penetration die does {who} keep?")

KnockoutBonus = Annotated[int, about("Added to the attacker's knock-out roll")]


class PerfectAttack(Extra, frozen=True):
    damage: Annotated[int, about("Added to the damage, after armor", low=0)] = 1
    knockout: KnockoutBonus = 5
    needs_feat: Annotated[bool, about("Only for a fighter with the Perfect Attack feat")] = True

    def bar(self, table: Table, who: Fighter) -> str | None:
        barred = self.needs_feat and "perfect attack" not in who.sheet.feats
        return "needs the Perfect Attack feat" if barred else None

    def prepare(self, move: Move) -> None:
        move.knockout[move.called(self)] = self.knockout

    def change_damage(self, deed: Deed, damage: Damage) -> None:
        damage.parts[deed.move.called(self)] = self.damage


PERFECT_ATTACK = Maneuver(
    "perfect-attack",
    PerfectAttack(),
    "More damage, and a bonus on any knock-out roll. It needs the feat.",
    Kind.EXTRA,
    rules="""
    Game: With the feat, deal {damage} more damage and take {knockout:+} on any knock-out roll.
    Ruling: The damage is in points, is added after armor, and counts towards a knock-out. The bonus adds to a
        Stunning Strike's.
    """,
)


class StunningStrike(Extra, frozen=True):
    sets: ClassVar[frozenset[str]] = frozenset({AIM})
    order: ClassVar[int] = 1
    targeted_attack: ClassVar[bool] = True
    holds_back: ClassVar[bool] = True
    actions: ExtraCost = 0
    wa: Annotated[int, about("Added to WA, unless the foe is outwitted")] = -2
    wp: Annotated[int, about("Added to WP, unless the foe is outwitted")] = -2
    damage_divisor: Annotated[int, about("The damage is divided by this, rounding down", low=1)] = 2
    knockout_levels: KnockoutLevels = 1
    knockout: KnockoutBonus = 5

    def prepare(self, move: Move) -> None:
        move.knockout[move.called(self)] = self.knockout

    def before_hit(self, deed: Deed) -> None:
        if deed.penalized:
            name = deed.move.called(self)
            deed.wa[name], deed.wp[name] = self.wa, self.wp

    def change_damage(self, deed: Deed, damage: Damage) -> None:
        if damage.lesser:
            damage.parts["damage"] = _kept(deed, damage.parts["damage"], damage.lesser)
        whole = total(damage.parts)
        held_back = whole - whole // self.damage_divisor
        damage.parts[f"held back by {deed.move.called(self)}"] = -held_back
        damage.unspent = 0 if deed.table.rules.stun_halving == "before" else held_back
        damage.knockout_levels, damage.nonlethal = self.knockout_levels, True


def _kept(deed: Deed, most: int, lesser: tuple[int, ...]) -> int:
    """One who means to stun may prefer the die that hurts less."""
    amounts = {"highest": most, "middle": lesser[0], "lowest": lesser[-1]}
    if len(lesser) == 1:
        del amounts["middle"]

    def labels() -> dict[str, str]:
        return {die: f"The {die}: {amount} through" for die, amount in amounts.items()}

    return amounts[deed.table.choose(deed.who, KEEP, list(amounts), against=deed.foe, labels=labels)]


STUNNING_STRIKE = Maneuver(
    "stunning-strike",
    StunningStrike(),
    "A targeted attack that does less harm, cannot kill, and knocks out far more often.",
    Kind.EXTRA,
    rules="""
    Game: At {wa:+} WA and {wp:+} WP and for less damage, it forces a knock-out roll from {knockout_levels}
        health level, with {knockout:+}.
    Ruling (stun_halving): Any weapon will do. Test for the knock-out on the full damage, then divide it by
        {damage_divisor}, rounding down. It cannot kill.
    """,
)
