"""Hitting Extra Hard and Pumping Up: damage and strength bought with non-lethal damage."""

from typing import Annotated

from msgspec import Struct

from bladework.engine import Dice, Kind, Maneuver, Notation, Topic, Total, Wording, about, dice
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.maneuvers.action import Aim, Extra
from bladework.systems.flare.situation import Effort

EFFORT = Topic("effort", "How hard does {who} hit?")
POINTS = Topic("points", "By how many points does {who} pump up?")

Cap = Annotated[int, about("The most that all exertion may cost in a round", low=0, high=100)]
PAST_THE_CAP = "would pass the round's limit on exertion"


HITS_HARD = Wording("{who} will hit extra hard: {price}.", cost="{price}")
SPENT = Wording("{who} can hit extra hard no more this round.")
PUMPS_UP = Wording("{who} pumps up this round: {price}.", cost="{price}")
STRAINS = Wording("{who} pays for pumping up.")


def highest(thrown: Dice) -> int:
    return sum(thrown.sides) + thrown.bonus


class Step(Struct, frozen=True):
    cost: Annotated[Notation, about("Non-lethal damage for each attack")]
    damage: Annotated[int, about("Added to the damage")]
    hard_hitter_damage: Annotated[int, about("The same for a hard hitter")]


class HitExtraHard(Extra, frozen=True):
    first: Annotated[Step, about("The first step")] = Step("1d2", 1, 1)
    second: Annotated[Step, about("The second step")] = Step("2d2", 2, 2)
    third: Annotated[Step, about("The third step")] = Step("3d2", 3, 4)
    cap: Cap = 10

    def _steps(self, fighter: Fighter) -> dict[int, tuple[Dice, int]]:
        """The cost and the damage of each step that the fighter can afford."""
        hard = fighter.sheet.hard_hitter
        return {
            number: (dice(step.cost), step.hard_hitter_damage if hard else step.damage)
            for number, step in enumerate((self.first, self.second, self.third), start=1)
            if fighter.status.exerted + highest(dice(step.cost)) <= self.cap
        }

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if fighter.status.effort:
            return "is already hitting extra hard"
        if all(weapon.range for weapon in fighter.ready()):
            return "needs a melee weapon"
        return None if self._steps(fighter) else PAST_THE_CAP

    def take(self, table: Table, name: str, fighter: Fighter) -> None:
        steps = self._steps(fighter)
        labels = {
            number: f"{bonus:+} damage for {cost} non-lethal" for number, (cost, bonus) in steps.items()
        }
        cost, bonus = steps[table.choose(fighter, EFFORT, list(steps), labels=lambda: labels)]
        fighter.status.effort = Effort(name, cost, bonus, self.cap)
        table.tell(HITS_HARD(fighter, price=f"{cost} non-lethal damage an attack for {bonus:+} damage"))

    def after_attack(self, table: Table, fighter: Fighter) -> None:
        """It goes on until it could pass the round's cap."""
        status, effort = fighter.status, fighter.status.effort
        assert effort
        cost = max(0, table.roll(fighter, "exertion", Total(effort.cost)))
        table.harm(fighter, cost, nonlethal=1)
        status.exerted += cost
        if status.exerted + highest(effort.cost) > effort.cap:
            status.effort = None
            table.tell(SPENT(fighter))


HIT_EXTRA_HARD = Maneuver(
    "hit-extra-hard",
    HitExtraHard(),
    "Take non-lethal damage to deal more damage.",
    Kind.EXTRA,
    rules="""
    Game: It is paid for on each attack, hit or miss. With Pumping Up, it may cost {cap} a round.
    Ruling: It is declared for the round, and stops once its worst roll could pass that limit.
    """,
)


class PumpUp(Extra, frozen=True):
    cost: Annotated[int, about("Non-lethal damage for each point of strength", low=0)] = 2
    cost_past_maximum: Annotated[int, about("The same above the racial maximum", low=0)] = 4
    most: Annotated[int, about("The most points", low=1, high=20)] = 5
    cap: Cap = 10

    def _prices(self, fighter: Fighter) -> dict[int, int]:
        sheet, status = fighter.sheet, fighter.status
        room = self.cap - status.exerted - (highest(status.effort.cost) if status.effort else 0)
        prices, price = {}, 0
        for points in range(1, self.most + 1):
            price += self.cost_past_maximum if sheet.strength + points > sheet.racial_strength else self.cost
            if price <= room:
                prices[points] = price
        return prices

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if fighter.status.pumped:
            return "is already pumped up"
        return None if self._prices(fighter) else PAST_THE_CAP

    def take(self, table: Table, name: str, fighter: Fighter) -> None:
        prices = self._prices(fighter)
        labels = {points: f"{points:+} strength for {price} non-lethal" for points, price in prices.items()}
        points = fighter.status.pumped = table.choose(fighter, POINTS, list(prices), labels=lambda: labels)
        fighter.status.exerted += prices[points]
        fighter.status.pumping = name
        table.tell(PUMPS_UP(fighter, price=f"{prices[points]} non-lethal damage for {points:+} strength"))


PUMP_UP = Maneuver(
    "pump-up",
    PumpUp(),
    "Take non-lethal damage to be stronger for a round.",
    Kind.EXTRA,
    rules="""
    Game: Each point, up to {most}, costs {cost}, or {cost_past_maximum} above the racial maximum. The
        strength lasts a round, and counts in a struggle over a hold.
    Ruling: It counts for melee damage and against an Overwhelm too.
    """,
)


def pay_for_pumping(table: Table, fighter: Fighter) -> None:
    """Paid once every choice is made, since no choice may follow harm."""
    table.tell(STRAINS(fighter))
    table.harm(fighter, fighter.status.exerted, nonlethal=1)
