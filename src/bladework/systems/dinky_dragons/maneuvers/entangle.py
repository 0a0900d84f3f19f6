"""Nets and bolas."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from bladework.engine import Dice, Maneuver, Notation, Roll, Sum, Wording, about, dice, spoken
from bladework.systems.dinky_dragons.effects import condition_in_turns, let_go
from bladework.systems.dinky_dragons.fighter import BODY, LEG, MAIN_ARM, OFF_ARM, Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import AttackBonus
from bladework.systems.dinky_dragons.maneuvers.attack import Offense, Swing
from bladework.systems.dinky_dragons.modifiers import NETTED_DEFENSE
from bladework.systems.dinky_dragons.rolls import check, duration
from bladework.systems.dinky_dragons.sheet import Arm, Sheet

Face = Annotated[int, about("The highest face of a d6 that catches it", low=0, high=6)]

SLIPS_CLEAR = Wording("{who} slips clear of the {weapon}.")

PARTS = {
    BODY: ("body", f"Takes no action, and has {NETTED_DEFENSE} Defense Rank."),
    MAIN_ARM: ("main arm", "Cannot use the main hand's weapon."),
    OFF_ARM: ("off arm", "Cannot use a shield, an off-hand weapon or a two-handed one."),
    LEG: ("leg", "Cannot dodge, kick or tackle."),
}

ENTANGLED = [
    condition_in_turns(
        name,
        text,
        begins=f"{{who}}'s {part} is entangled{{length}}.",
        ends=f"{{who}}'s {part} is free again.",
        effect="entangled",
        begin=None if name == LEG else let_go,
    )
    for name, (part, text) in PARTS.items()
]


class Limb(Roll[str], frozen=True):
    main_arm: int
    off_arm: int
    bonus: int = 0

    def thrown(self) -> Dice:
        return dice("1d6")

    def read(self, total: int) -> str:
        face = total + self.bonus
        return MAIN_ARM if face <= self.main_arm else OFF_ARM if face <= self.off_arm else LEG

    def words(self, reading: str) -> str:
        return PARTS[reading][0]


class Entangle(Offense, frozen=True):
    attack: AttackBonus = 0
    duration: Annotated[Notation, about("Turns that the target stays entangled")] = "1d6"
    main_arm: Face = 2
    off_arm: Face = 3

    def offered(self, sheet: Sheet) -> bool:
        return any(arm.row.entangles != "nothing" for arm in sheet.weapons)

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if not snares(fighter):
            return "needs a net or a bola"
        return None if snares(fighter, usable=True) else "the weapon arm is entangled"

    def bar_extra(self, attacker: Fighter) -> str | None:
        return "needs a blunt melee weapon"

    def means(self, table: Table, attacker: Fighter) -> str:
        return self.ask_means(table, attacker, snares(attacker, usable=True))

    def arms(self, table: Table, attacker: Fighter, name: str) -> Iterable[Arm]:
        return snares(attacker, usable=True).values()

    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]:
        return [Swing(snares(attacker)[means], {spoken(name): self.attack}, {})]

    def land(self, table: Table, attacker: Fighter, target: Fighter, arm: Arm, damage: Sum) -> None:
        if _sees_it_coming(attacker, target) and check(
            table, target, "check to avoid entanglement", {"Body": target.sheet.body}
        ):
            table.tell(SLIPS_CLEAR(target, weapon=arm.name))
            return
        part = BODY
        if arm.row.entangles == "limb":
            part = table.roll(attacker, "roll for the limb", Limb(self.main_arm, self.off_arm), target)
        table.impose(target, part, duration(table, target, "time entangled", self.duration))


ENTANGLE = Maneuver(
    "entangle",
    Entangle(),
    "Throw a bola to disable a limb, or a net to disable the whole body. "
    "If the net is not yet prepared, the turn goes to preparing it.",
    rules="""
    Game: A limb or the body is disabled for {duration} rounds. One who sees it coming has a Body check.
    Game: A large net takes a round to prepare.
    Ruling: It must hit, does no damage, and cannot be escaped early. The surprised and the unconscious do not
        see it coming. A net or bola can be thrown from anywhere in the list of weapons, once.
    Ruling: On a map, nobody sees it coming from the rear, or out of darkness.
    Ruling: A net leaves no actions, and lowers Defense Rank. A bola takes the main arm on a d6 of up to
        {main_arm}, the off arm on up to {off_arm}, or else a leg. An arm's item is useless, and a leg
        prevents dodges, kicks and tackles.
    """,
)


def _sees_it_coming(thrower: Fighter, target: Fighter) -> bool:
    if target.has("unconscious") or target.has("surprised"):
        return False
    return target.ground.arc(thrower, target) != "rear" and not target.ground.darkness(target, thrower)


def snares(fighter: Fighter, usable: bool = False) -> dict[str, Arm]:
    """The entangling weapons that the fighter still carries, by name, or only those that it can use now."""
    carried = [fighter.arms[index] for index in fighter.carried()]
    if usable and fighter.has(MAIN_ARM):
        carried = list(fighter.natural_weapons)
    return {arm.name: arm for arm in carried if arm.row.entangles != "nothing"}
