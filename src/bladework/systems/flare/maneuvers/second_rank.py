"""A pole arm from the second rank: strikes past an ally, who may be hit instead."""

from typing import Annotated, ClassVar

from msgspec import Struct, structs

from bladework.engine import Hit, Maneuver, Topic, Wording, about, counted, total
from bladework.systems.flare.fighter import Fighter, Table, friends
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import ANYONE, Aim
from bladework.systems.flare.maneuvers.attack import Attack
from bladework.systems.flare.rolls import BEST_CHANCE, AttackRoll, Grade, bands
from bladework.systems.flare.sheet import REACH, Arm
from bladework.systems.flare.situation import Slot, Turn

ALLY = Topic("ally", "Past whom does {who} strike?")


REACHES_PAST = Wording("{who} declares {strikes} past {ally} against {target} ({weapon}).")
EXTRAPOLATED = Wording("The second-rank table has no row for these sizes, so the nearest stands in.")
HITS_ALLY = Wording("{who} hits {ally} by mistake.", effect="hits-ally")


class Row(Struct, frozen=True):
    ally: Annotated[int, about("The ally's size, less the attacker's", low=-4, high=4)]
    target: Annotated[int, about("The target's size, less the attacker's", low=-4, high=4)]
    strike_chance: Annotated[int, about("Added to the strike chance")]
    misses_from: Annotated[int, about("A roll from this always misses", low=1, high=101)]
    hits_ally_from: Annotated[int, about("A roll from this hits the ally", low=1, high=101)]


# fmt: off
ROWS = (
    Row( 0,  0, -20, 91,  96),  # medium, medium, medium
    Row( 0, -1, -30, 86,  94),  # medium, medium, small
    Row(-1, -1, -15, 93,  98),  # large,  medium, medium
    Row(-1, -2, -30, 88,  96),  # large,  medium, small
    Row(-2, -1, -10, 94,  99),  # large,  small,  medium
    Row(-1,  0, -10, 95, 100),  # large,  medium, large
    Row( 0,  1, -15, 93,  98),  # medium, medium, large
)
# fmt: on


class SecondRankRoll(AttackRoll, frozen=True):
    misses_from: int
    hits_ally_from: int

    def read(self, total: int) -> Grade:
        if total >= self.hits_ally_from:
            return Grade.ALLY
        return Grade.MISS if total >= self.misses_from else super().read(total)

    def needs(self) -> str:
        highest = min(self.misses_from, self.hits_ally_from, BEST_CHANCE + 1) - 1
        return f"{bands(self.strike_chance, highest)}, the ally from {self.hits_ally_from}"


def _first_rank(table: Table, fighter: Fighter, target: Fighter, aim: Aim) -> list[Fighter]:
    """The allies in melee with the target. On a map they must stand between."""
    allies = target.within(REACH, aim.allies or friends(table, fighter))
    if table.mapped and allies:
        between = table.ground.between(fighter, target)
        return [each for each in allies if each in between]
    return [each for each in allies if each is not fighter]


def _fits(fighter: Fighter, ally: Fighter) -> bool:
    return ally.sheet.size <= fighter.sheet.size


class SecondRank(Attack, frozen=True):
    verb: ClassVar[str] = "strikes from the second rank at"
    feet: Annotated[int, about("A pole arm's reach", low=REACH)] = 10
    rows: Annotated[tuple[Row, ...], about("By the sizes of the three fighters")] = ROWS

    def reach(self, weapon: Arm) -> int:
        return self.feet

    def half_move(self, fighter: Fighter) -> int:
        return 0 if fighter.fight.map else super().half_move(fighter)

    def bar_weapon(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        if not self.rows:
            return "its table has no rows"
        return None if weapon.pole_arm else "needs a pole arm"

    def bar_plan(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        return fighter.has_begun()

    def bar_target(self, table: Table, fighter: Fighter, target: Fighter, aim: Aim) -> str | None:
        allies = _first_rank(table, fighter, target, aim)
        if not allies:
            return f"needs an ally {'between it and' if table.mapped else 'in melee with'} the target"
        return None if any(_fits(fighter, ally) for ally in allies) else "cannot reach past a larger ally"

    def _choose_ally(self, blow: Blow, aim: Aim, declared: int | None = None) -> Fighter:
        allies = _first_rank(blow.table, blow.attacker, blow.target, aim)
        allies = [ally for ally in allies if _fits(blow.attacker, ally)]
        allies = [ally for ally in allies if ally.index == declared] or allies
        return blow.table.choose(blow.attacker, ALLY, allies, against=blow.target)

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        table, attacker, weapon = blow.table, blow.attacker, blow.weapon
        ally = self._choose_ally(blow, aim)
        count = 1 if aim.target else attacker.attacks_left(weapon)
        attacker.book([Slot(structs.replace(turn, option=ally.index))] * count, weapon, count)
        strikes = "a strike" if count == 1 else counted(count, "strike")
        table.tell(REACHES_PAST(attacker, strikes=strikes, ally=ally, target=blow.target, weapon=weapon.name))
        return True

    def resolve(self, blow: Blow, turn: Turn) -> None:
        table, attacker = blow.table, blow.attacker
        ally = self._choose_ally(blow, ANYONE, turn.option)
        sizes = ally.sheet.size - attacker.sheet.size, blow.target.sheet.size - attacker.sheet.size
        row = self._nearest_row(*sizes)
        if (row.ally, row.target) != sizes:
            table.tell(EXTRAPOLATED(attacker))
        chance = blow.strike_chance({"second rank": row.strike_chance})
        roll = SecondRankRoll(total(chance), row.misses_from, row.hits_ally_from)
        grade = blow.roll_as(roll, strike_chance=chance)
        if grade is Grade.ALLY:
            table.tell(Hit(ally))
            table.tell(HITS_ALLY(attacker, ally=ally))
            Blow(table, attacker, ally, blow.weapon, turn.maneuver).wound(Grade.NORMAL)
        else:
            blow.wound(grade)

    def _nearest_row(self, ally: int, target: int) -> Row:
        """Of two rows as near as each other, the harsher."""
        harshest_first = sorted(self.rows, key=lambda row: (row.strike_chance, row.misses_from))
        return min(harshest_first, key=lambda row: abs(row.ally - ally) + abs(row.target - target))


SECOND_RANK = Maneuver(
    "second-rank",
    SecondRank(),
    "Strike with a pole arm past an ally, who may be hit instead.",
    rules="""
    Game: The three sizes set the penalty, the rolls that miss, and those that hit the ally.
    Ruling: It makes plain strikes only, up to {feet} feet, past an ally no larger than the attacker.
    Ruling: On a map the attacker must already stand in the second rank, with the ally in between.
    Ruling: Sizes that the table lacks use the nearest row, the harsher on a tie.
    Ruling: An ally who is hit takes a normal hit, less protection.
    """,
)
