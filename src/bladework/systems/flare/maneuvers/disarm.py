"""Disarm: knock away a weapon or a shield."""

from typing import Annotated, ClassVar

from msgspec import structs

from bladework.engine import (
    FACINGS,
    Maneuver,
    Notation,
    Topic,
    Total,
    Wording,
    about,
    dice,
    drop_item,
    lay_item,
    spoken,
    spots_near,
    total,
)
from bladework.systems.flare import effects
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import Aim, StrikeChance
from bladework.systems.flare.maneuvers.attack import Attack
from bladework.systems.flare.rolls import D100, Chance, Grade
from bladework.systems.flare.sheet import Arm
from bladework.systems.flare.situation import Catch, Drop, Turn

ITEM = Topic("item", "What does {who} try to knock from {against}'s grasp?")
CATCH = Topic("catch", "Does {who} end up holding {against}'s weapon?")
WHERE = Topic("toward", "Where does {who} send what {against} has lost?")
BEHIND = "behind"

SNATCHED = Wording("{who} is disarmed: {by} takes the {item}, and now has it in hand.", effect="disarmed")
_LANDS = "{who} is disarmed: the {item} lands "
LANDS_AT = Wording(_LANDS + "at {square}.", effect="disarmed")
DISARMED = {
    Grade.NORMAL: Wording(_LANDS + "{feet:feet} away, in a random direction.", effect="disarmed"),
    Grade.CRITICAL: Wording(
        _LANDS + "{feet:feet} away, in the direction that {by} chooses.", effect="disarmed"
    ),
    Grade.GRIEVOUS: Wording(_LANDS + "wherever {by} likes within {feet:feet}.", effect="disarmed"),
}


class Disarm(Attack, frozen=True):
    verb: ClassVar[str] = "tries to disarm"
    once_a_round: ClassVar[bool] = True

    strike_chance: StrikeChance = 0
    base_chance: Annotated[int, about("Chance that a normal hit disarms", low=0, high=100)] = 25
    per_rank: Annotated[int, about("Added for each rank above the target, and taken for each below")] = 3
    distance: Annotated[Notation, about("Feet that the item flies")] = "1d10"
    placed_within: Annotated[int, about("Feet within which a grievous hit places it", low=0)] = 20

    def bar_target(self, table: Table, fighter: Fighter, target: Fighter, aim: Aim) -> str | None:
        return None if target.status.in_hand or target.status.off_hand else "the target holds nothing"

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        target, items = blow.target, {}
        for item in target.in_hands():
            hand = "off-hand" if item is target.off_weapon else "weapon"
            items["shield" if item is target.sheet.shield else hand] = item

        def labels() -> dict[str, str]:
            return {key: f"{item.name.capitalize()} ({key})" for key, item in items.items()}

        key = blow.table.choose(blow.attacker, ITEM, list(items), against=target, labels=labels)
        return super().plan(blow, structs.replace(turn, option=items[key].number), aim)

    def resolve(self, blow: Blow, turn: Turn) -> None:
        table, attacker, target = blow.table, blow.attacker, blow.target
        held = target.in_hands()
        declared = (each for each in held if (target.index, each.number) == (turn.target, turn.option))
        item = next(declared, held[0])
        grade = blow.roll({spoken(turn.maneuver): self.strike_chance})
        if grade is Grade.MISS or (grade is Grade.NORMAL and not self._loosens(blow, item)):
            return
        caught = grade is Grade.GRIEVOUS and _catches(blow, item)
        table.scene.changes.append(Drop(target.index, item.number, taken=caught))
        if caught:
            table.scene.changes.append(Catch(attacker.index, attacker.number_of(item.number, target)))
            table.tell(SNATCHED(target, by=attacker, item=item.name))
        elif table.mapped:
            square = table.grid.board.name(self._send(blow, item, grade))
            table.tell(LANDS_AT(target, item=item.name, square=square))
        else:
            placed, flight = grade is Grade.GRIEVOUS, Total(dice(self.distance))
            feet = self.placed_within if placed else table.detail(attacker, "distance", flight)
            table.tell(DISARMED[grade](target, item=item.name, feet=feet, by=attacker))
        if grade is Grade.GRIEVOUS:
            blow.wound(Grade.NORMAL)

    def _send(self, blow: Blow, item: Arm, grade: Grade) -> int:
        """Gives the square where the item lands."""
        table, attacker, target, grid = blow.table, blow.attacker, blow.target, blow.table.grid
        placed = grade is Grade.GRIEVOUS
        feet = self.placed_within if placed else table.roll(attacker, "distance", Total(dice(self.distance)))
        if grade is Grade.NORMAL:
            return drop_item(grid, target, item.number, feet)
        spots = spots_near(grid, target, feet) if placed else {}
        options = [BEHIND, *(spots if placed else FACINGS)]
        labels = {BEHIND: f"Behind {attacker}"} | {name: name for name in spots}
        where = table.choose(attacker, WHERE, options, against=target, labels=lambda: labels, weighed=1)
        if where in spots:
            lay_item(target, item.number, spots[where])
            return spots[where]
        back = (attacker.status.facing + len(FACINGS) // 2) % len(FACINGS)
        return drop_item(grid, target, item.number, feet, back if where == BEHIND else FACINGS.index(where))

    def _loosens(self, blow: Blow, item: Arm) -> bool:
        chance = {"chance": self.base_chance, "rank": self.per_rank * (blow.weapon.rank - item.rank)}
        roll = Chance(D100, total(chance), "the grip breaks", "the grip holds")
        return blow.table.roll(blow.attacker, "disarm", roll, blow.target, chance=chance)


DISARM = Maneuver(
    "disarm",
    Disarm(),
    "Knock away a weapon or a shield. Only a grievous hit does damage.",
    rules="""
    Game: It is made once a round, at one weapon or shield. A normal hit has a {base_chance}% chance to
        disarm, with {per_rank} more for each rank above the target's and as much less for each below. A
        critical hit always disarms. The item flies {distance} feet.
    Game: A grievous hit also does normal damage, and puts the item anywhere within {placed_within} feet, or a
        weapon in the attacker's hand.
    Ruling: The target's rank is its rank with the item. A natural weapon cannot be disarmed. Without a map,
        what falls can be picked up in half a round, wherever it fell.
    Ruling: On a map the item stops short of a wall or a drop. Tactics send it behind the attacker.
    Ruling: Taking the weapon needs a free hand. The taker uses it as its own weapon of that name, or else
        with no rank, and can lose it in turn. It keeps its own weapons for `strike`, and can choose this one
        with `single-strike`. One that needs both hands, and has only one on it, must first be readied with
        `draw`.
    """,
)


def _catches(blow: Blow, item: Arm) -> bool:
    table, attacker, target = blow.table, blow.attacker, blow.target
    there = item is not target.sheet.shield and effects.still_holds(table, target, item.number)
    if attacker.beast or not (there and any(attacker.free_hands())):
        return False
    return table.choose(attacker, CATCH, ("yes", "no"), against=target) == "yes"
