"""Turns that only a map calls for: going somewhere, staying there, and picking a weapon up."""

from typing import Annotated, ClassVar

from msgspec import structs

from bladework.engine import (
    Kind,
    Lying,
    Maneuver,
    Topic,
    Wording,
    about,
    go_to_item,
    items_near,
    move_to,
    pick_destination,
    take_item,
    with_article,
)
from bladework.systems.dinky_dragons import effects, initiative
from bladework.systems.dinky_dragons.fighter import MAIN_ARM, Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Action
from bladework.systems.dinky_dragons.maneuvers.attack import basic_arm
from bladework.systems.dinky_dragons.sheet import Sheet

QUARRY = Topic("target", "Whom does {who} make for?")
ITEM = Topic("weapon", "What does {who} pick up?")

NO_NEARER = Wording("{who} can get no nearer to {foe}.")
STANDS_GROUND = Wording("{who} stays at {square}, on guard.")
FETCHES = Wording("{who} moves {feet:feet}, to {square}.")
PICKS_UP = Wording("{who} picks up {weapon}.")


class Running(Action, frozen=True):
    yields_to_melee: ClassVar[bool] = True
    times_speed: Annotated[int, about("How many times its speed the fighter may cover", low=1, high=10)] = 2

    def feet(self, fighter: Fighter) -> int:
        return fighter.pace * self.times_speed

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        return None if fighter.pace else "cannot move"


class Move(Running, frozen=True):
    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        if move_to(table.grid, fighter, pick_destination(table.grid, fighter), self.feet(fighter)):
            effects.displaced(table, fighter)
        initiative.end_turn(table, fighter)


MOVE = Maneuver(
    "move",
    Move(),
    "Go to a place on the map instead of attacking.",
    Kind.ROUTINE,
    needs_map=True,
    rules="""
    Ruling: It covers up to {times_speed} times the speed, and the place is picked when the turn comes.
    Ruling: One who has declared `move`, `advance` or `stand-ground` chooses afresh if a foe is beside it when
        its turn comes.
    """,
)


class Advance(Running, frozen=True):
    def bar(self, table: Table, fighter: Fighter) -> str | None:
        return super().bar(table, fighter) or (None if self.quarry(table, fighter) else "no foe is far off")

    def quarry(self, table: Table, fighter: Fighter) -> list[Fighter]:
        foes = table.standing_foes(fighter)
        near = fighter.within(basic_arm(fighter).reach, foes)
        return [foe for foe in foes if foe not in near]

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        foe = table.choose(fighter, QUARRY, self.quarry(table, fighter))
        if not effects.walk(table, fighter, foe, self.feet(fighter), basic_arm(fighter).reach):
            table.tell(NO_NEARER(fighter, foe=foe))
        initiative.end_turn(table, fighter)


ADVANCE = Maneuver(
    "advance",
    Advance(),
    "Run toward a foe who is too far off to attack.",
    Kind.ROUTINE,
    needs_map=True,
    rules="Ruling: It covers up to {times_speed} times the speed, and stops where the weapon would reach.",
)


class StandGround(Action, frozen=True):
    yields_to_melee: ClassVar[bool] = True

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        table.tell(STANDS_GROUND(fighter, square=table.ground.where(fighter)))
        initiative.keep_action(table, fighter)


STAND_GROUND = Maneuver(
    "stand-ground",
    StandGround(),
    "Stay where you are, and keep the action for a parry.",
    Kind.ROUTINE,
    needs_map=True,
)


class PickUp(Action, frozen=True):
    def offered(self, sheet: Sheet) -> bool:
        return not sheet.weapons or not all(arm.row.natural for arm in sheet.weapons)

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if fighter.has(MAIN_ARM):
            return "the weapon arm is entangled"
        return None if self.choices(table, fighter) else "no weapon lies within a move"

    def choices(self, table: Table, fighter: Fighter) -> dict[str, Lying]:
        """By name and square, the fighter's own first."""
        found: dict[str, Lying] = {}
        for lying in items_near(table.grid, fighter, fighter.pace):
            # The GM may since have taken the weapon off its owner's sheet.
            arms = table.fighters[lying.owner.index].arms
            if lying.item < len(arms) and (arm := arms[lying.item]).row.least_body <= fighter.sheet.body:
                found.setdefault(f"{arm.name} at {table.grid.board.name(lying.square)}", lying)
        return found

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        choices, status = self.choices(table, fighter), fighter.status
        lying = choices[table.choose(fighter, ITEM, list(choices))]
        if feet := go_to_item(table.grid, fighter, lying, fighter.pace):
            table.tell(FETCHES(fighter, feet=feet, square=table.ground.where(fighter)))
            effects.displaced(table, fighter)
        owner = table.fighters[lying.owner.index]
        arm = owner.arms[lying.item]
        take_item(owner, lying.item)
        if owner is fighter:
            status.thrown, status.in_hand = tuple(at for at in status.thrown if at != lying.item), lying.item
        else:
            # A written Attack Rank has its owner's skill in it.
            status.in_hand = len(fighter.arms)
            status.found += (structs.replace(arm, attack_rank=None),)
        table.tell(PICKS_UP(fighter, weapon=with_article(arm.name)))
        initiative.end_turn(table, fighter)


PICK_UP = Maneuver(
    "pick-up",
    PickUp(),
    "Walk to a weapon that has been thrown, and take it in hand.",
    Kind.ROUTINE,
    needs_map=True,
    rules="""
    Ruling: A thrown weapon falls in its target's square, hit or miss. Anyone with hands and the Body for it
        can spend a turn walking there and taking it up, venom and all. A net or a bola is thrown only once.
    """,
)
