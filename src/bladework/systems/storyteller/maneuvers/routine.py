"""Turns spent on something other than an attack. All but springing up leave every die for defense."""

from abc import abstractmethod
from typing import ClassVar

from bladework.engine import line, total
from bladework.systems.storyteller import effects, events, pools, routine_events
from bladework.systems.storyteller.equipment import BOW, CROSSBOW
from bladework.systems.storyteller.fighter import ATHLETICS, REACH, STRENGTH, YARD, Fighter, Table, standing
from bladework.systems.storyteller.maneuvers.base import Action, Difficulty
from bladework.systems.storyteller.rolls import BOTCH, Pool
from bladework.systems.storyteller.sheet import Sheet
from bladework.systems.storyteller.topics import TARGET, WEAPON


class Routine(Action, frozen=True):
    @abstractmethod
    def perform(self, table: Table, who: Fighter) -> None: ...


class Wait(Action, frozen=True):
    """Takes no place in the order of the round."""


class Close(Routine, frozen=True):
    def bar(self, who: Fighter) -> str | None:
        return None if who.speed else "cannot move"

    def perform(self, table: Table, who: Fighter) -> None:
        target = table.choose(who, TARGET, standing(table.foes(who)))
        reach = max(REACH, YARD * who.wielded.figures.range) if who.missile_armed else REACH
        if line.gap(who, target) <= reach:
            table.tell(events.Moves(who, target, 0))
        effects.advance(table, who, target, who.speed, reach)


def _standing_bar(who: Fighter) -> str | None:
    if not who.status.prone:
        return "not prone"
    return "a leg is broken" if who.status.broken_leg else who.occupied


class Stand(Routine, frozen=True):
    remedy: ClassVar[bool] = True

    def bar(self, who: Fighter) -> str | None:
        return _standing_bar(who)

    def perform(self, table: Table, who: Fighter) -> None:
        who.status.prone = False
        table.tell(routine_events.Stands(who))


class SpringUp(Action, frozen=True):
    """Standing as a split action, with an attack to follow."""

    remedy: ClassVar[bool] = True
    difficulty: Difficulty = 4

    def bar(self, who: Fighter) -> str | None:
        return _standing_bar(who) or (None if pools.dice_left(who, ATHLETICS) else "no dice left")

    def spring(self, table: Table, who: Fighter, dice: int) -> None:
        roll = pools.throw(table, who, "spring", ATHLETICS, {"difficulty": self.difficulty}, dice=dice)
        pools.spend(who, who.pool(ATHLETICS), dice)
        table.tell(events.Spends(who, dice))
        if pools.reaches(table, roll, 1):
            Stand().perform(table, who)
        else:
            table.tell(routine_events.StaysDown(who))


def spare_weapons(who: Fighter) -> dict[str, int]:
    """The weapons, carried or dropped, that the fighter could take up in place of what is in hand."""
    in_hand = who.weapon
    spare: dict[str, int] = {}
    for index, weapon in enumerate(who.sheet.weapons):
        if weapon != in_hand and weapon.figures.hands <= 2 - who.status.broken_arms:
            spare[f"{weapon.name} {index + 1}" if weapon.name in spare else weapon.name] = index
    return spare


class Rearm(Routine, frozen=True):
    def suits(self, sheet: Sheet) -> bool:
        return bool(sheet.weapons)

    def bar(self, who: Fighter) -> str | None:
        if who.status.binding:
            return "the weapon is caught in a bind"
        return who.occupied or (None if spare_weapons(who) else "no other weapon to take up")

    def perform(self, table: Table, who: Fighter) -> None:
        spare = spare_weapons(who)
        who.status.in_hand = spare[table.choose(who, WEAPON, list(spare))]
        table.tell(routine_events.TakesUp(who, who.wielded.name))


class Reload(Routine, frozen=True):
    def suits(self, sheet: Sheet) -> bool:
        return any(weapon.figures.kind is CROSSBOW for weapon in sheet.weapons)

    def bar(self, who: Fighter) -> str | None:
        empty = who.status.unloaded and who.weapon and who.wielded.figures.kind is CROSSBOW
        return who.occupied if empty else "no empty crossbow in hand"

    def perform(self, table: Table, who: Fighter) -> None:
        who.status.unloaded = False
        table.tell(routine_events.Reloads(who))


class SetOutArrows(Routine, frozen=True):
    def suits(self, sheet: Sheet) -> bool:
        return any(weapon.figures.kind is BOW for weapon in sheet.weapons)

    def bar(self, who: Fighter) -> str | None:
        return "arrows are set out already" if who.status.arrows_set_out else who.occupied

    def perform(self, table: Table, who: Fighter) -> None:
        who.status.arrows_set_out = True
        table.tell(routine_events.SetsOutArrows(who))


class PullFree(Routine, frozen=True):
    remedy: ClassVar[bool] = True
    difficulty: Difficulty = 6

    def bar(self, who: Fighter) -> str | None:
        if not who.status.stapled:
            return "not stapled"
        return who.occupied or (None if who.pool(STRENGTH) > who.dice_lost else "no dice left")

    def perform(self, table: Table, who: Fighter) -> None:
        status, dice = who.status, who.pool_parts(STRENGTH)
        roll = Pool(total(dice), self.difficulty, pools.forgiving(table, decisive=True))
        successes = table.roll(who, "pull", roll, difficulty={"difficulty": self.difficulty}, dice=dice)
        status.pulled = 0 if successes == BOTCH else status.pulled + successes
        if status.pulled < status.stapled:
            table.tell(routine_events.Pulls(who, status.stapled - status.pulled))
        else:
            status.stapled = status.pulled = 0
            table.tell(routine_events.PullsFree(who))


class BreakFree(Routine, frozen=True):
    remedy: ClassVar[bool] = True

    def bar(self, who: Fighter) -> str | None:
        return None if who.status.hold and who.status.hold.rounds else "not in a chokehold"

    def perform(self, table: Table, who: Fighter) -> None:
        hold = who.status.hold
        assert hold
        table.maneuvers[hold.maneuver].figures.struggle(table, who, hold)


class LetGo(Routine, frozen=True):
    """Of a foe in a hold, or of one's own weapon in a bind."""

    remedy: ClassVar[bool] = True

    def bar(self, who: Fighter) -> str | None:
        return None if who.status.binding or who.status.holding is not None else "in no hold or bind"

    def perform(self, table: Table, who: Fighter) -> None:
        if who.status.binding:
            effects.disarm(table, who)
        effects.let_go(table, who)
