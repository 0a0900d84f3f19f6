"""Great Blow: two attacks made into one."""

from typing import Annotated

from msgspec import Struct

from bladework.engine import Maneuver, Notation, about, counted, dice, spoken
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import Aim, Defense, Initiative, StrikeChance, expose
from bladework.systems.flare.maneuvers.attack import WINDS_UP, Attack, Declares
from bladework.systems.flare.sheet import Arm
from bladework.systems.flare.situation import Slot, Turn


class Cell(Struct, frozen=True):
    strike_chance: StrikeChance
    damage: Annotated[Notation, about("Added to the damage")]
    defense: Defense


class Row(Struct, frozen=True):
    single_class: Annotated[Cell, about("A single-class fighter type")]
    dual_class: Annotated[Cell, about("A dual-class fighter type")]
    other: Annotated[Cell, about("Anyone else")]


# fmt: off
#                single-class           dual-class             other
SMALL      = Row(Cell( 5, "2d6", -25),  Cell( 0, "2d4", -25),  Cell(0, "1d6", -30))
ONE_HANDED = Row(Cell(10, "2d8", -25),  Cell( 5, "2d6", -25),  Cell(0, "2d4", -30))
TWO_HANDED = Row(Cell(20, "4d6", -25),  Cell(10, "3d6", -25),  Cell(5, "2d6", -30))
# fmt: on


class GreatBlow(Attack, frozen=True):
    attacks: Annotated[int, about("Attacks from rank that it takes", low=1, high=20)] = 2
    initiative: Initiative = -3
    small: Annotated[Row, about("With a small weapon")] = SMALL
    one_handed: Annotated[Row, about("With another weapon in one hand")] = ONE_HANDED
    two_handed: Annotated[Row, about("With a weapon in two hands")] = TWO_HANDED

    def cell(self, fighter: Fighter, weapon: Arm) -> Cell:
        row = self.two_handed if weapon.hands == 2 else self.small if weapon.small else self.one_handed
        columns = {"single-class": row.single_class, "dual-class": row.dual_class, "other": row.other}
        return columns[fighter.sheet.training]

    def half_move(self, fighter: Fighter) -> int:
        return 0

    def bar_weapon(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        if not weapon.hands:
            return "needs a weapon in hand"
        if weapon.attacks < self.attacks:
            return f"needs {self.attacks} attacks a round from rank"
        return None

    def bar_plan(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        plan = fighter.plan
        if plan.halves or plan.half_move or any(slot.own_die for slot in plan.slots):
            return "cannot go with anything else that lowers initiative"
        from_rank = weapon.attacks - sum(slot.dice for slot in plan.slots if slot.dice > 1)
        if min(from_rank, fighter.attacks_left(weapon)) < self.attacks:
            return f"needs {self.attacks} attacks left"
        return None

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        table, attacker, weapon = blow.table, blow.attacker, blow.weapon
        cell = self.cell(attacker, weapon)
        attacker.book([Slot(turn, self.attacks, self.initiative)], weapon, self.attacks)
        table.tell(Declares(attacker, turn.maneuver, blow.target, weapon.name))
        attacks, adds = counted(self.attacks, "attack"), f", and adds {cell.damage} damage"
        table.tell(WINDS_UP(attacker, attacks=attacks, delay=self.initiative, adds=adds))
        expose(table, attacker, turn.maneuver, cell.defense)
        return False

    def resolve(self, blow: Blow, turn: Turn) -> None:
        cell = self.cell(blow.attacker, blow.weapon)
        grade = blow.roll({spoken(turn.maneuver): cell.strike_chance})
        blow.wound(grade, dice(cell.damage), turn.maneuver)


GREAT_BLOW = Maneuver(
    "great-blow",
    GreatBlow(),
    "Join attacks into one late, heavy blow, and defend poorly.",
    rules="""
    Game: It takes {attacks} attacks from rank, so haste does not count, and comes at {initiative:+}
        initiative. Twice as many attacks allow a second blow.
    Game: It cannot go with anything else that lowers initiative, such as a half move.
    Ruling: That includes standing up, a Knockdown and a Pushback.
    Ruling: It takes the earliest initiatives, and comes on the last of them. An odd attack is left for
        something else.
    Ruling: A second blow does not lower defense again. Fists, shields and bows cannot make one.
    """,
)
