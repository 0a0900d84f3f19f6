"""Fisticuffs: the smallest complete game. Boxers take turns in an order drawn by lot."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Struct

from bladework import engine
from bladework.engine import IDLE, Asks, Attempt, Choice, Event, Maneuver, Origin, Rule, Topic, about, dice


class Gloves(Struct, frozen=True):
    damage: engine.Notation = "1d4"


class Written(Struct, frozen=True):
    health: Annotated[int, about("Health", low=1, short="HP")] = 8
    skill: Annotated[int, about("A punch lands on this or less", low=1, high=6)] = 3
    gloves: Annotated[str, about("Gloves", picks="gloves")] = "light"


class Sheet(Struct, frozen=True):
    health: int
    skill: int
    damage: engine.Dice


class Status(engine.Status):
    winded: bool = False


class Scene(Struct, omit_defaults=True):
    waiting: list[int] = []


class Rules(Struct, frozen=True):
    winded_bonus: Annotated[int, about("Added to a punch at a winded boxer")] = 1


class Punch(Struct, frozen=True):
    extra_damage: Annotated[int, about("Added to the damage")] = 0
    winds: Annotated[bool, about("Leaves the boxer winded until its next turn")] = False


Boxer = engine.Fighter[Sheet, Status]
Table = engine.Table[Boxer, Scene, Rules]

PUNCH = Topic("maneuver", "What does {who} throw?", Asks.ACTION)
TARGET = Topic("target", "At whom?")


class Winded(Event, frozen=True):
    effect: ClassVar[str] = "winded"

    def words(self) -> str:
        return f"{self.who} is winded."


def punch(table: Table, name: str, boxer: Boxer, foe: Boxer) -> None:
    figures: Punch = table.maneuvers[name].figures
    skill = {"skill": boxer.sheet.skill, "winded foe": table.rules.winded_bonus if foe.status.winded else 0}
    if table.roll(boxer, "attack", engine.Under(dice("1d6"), engine.total(skill)), foe, skill=skill):
        table.tell(engine.Hit(foe))
        damage = engine.Total(boxer.sheet.damage, figures.extra_damage)
        table.wound(foe, boxer, "damage", damage, bonus={name: figures.extra_damage})
    if figures.winds:
        boxer.status.winded = True
        table.tell(Winded(boxer))


def standing(boxers: Sequence[Boxer]) -> list[Boxer]:
    return [boxer for boxer in boxers if not boxer.band]


class Fisticuffs(engine.System[Boxer, Scene, Rules]):
    name, title, basic_attack, uses_positions = "fisticuffs", "Fisticuffs", "jab", False
    written_type, sheet_type, status_type = Written, Sheet, Status
    scene_type, rules_type, fighter_type = Scene, Rules, Boxer
    maneuvers = (
        Maneuver("jab", Punch(), "A quick punch."),
        Maneuver("haymaker", Punch(extra_damage=2, winds=True), "More damage, but it leaves you winded."),
    )
    equipment = {"gloves": {"light": Gloves(), "loaded": Gloves("1d6")}}
    manual = engine.Manual(
        credit="Fisticuffs was made up to show how a game is added.",
        play="Each round, every boxer throws one punch, in an order drawn by lot.",
        equipment="The gloves are the game's own.",
        rules=(Rule("haymaker", Origin.GAME, "A winded boxer is easier to hit.", "winded_bonus"),),
    )

    def equip(self, written: Written, rules: Rules, equipment: engine.Equipment) -> Sheet:
        return Sheet(written.health, written.skill, dice(equipment["gloves"][written.gloves].damage))

    def health(self, sheet: Sheet) -> int:
        return sheet.health

    def step(self, table: Table) -> None:
        if table.conclude(standing(table.fighters)):
            return
        if not table.scene.waiting:
            table.new_round()
            table.scene.waiting = table.shuffled(boxer.index for boxer in standing(table.fighters))
            return
        boxer = table.fighters[table.scene.waiting.pop(0)]
        boxer.status.winded = False
        if boxer.band:
            return
        if (name := table.choose(boxer, PUNCH, list(table.maneuvers))) == IDLE:
            table.something_else(boxer)
        else:
            punch(table, name, boxer, table.choose(boxer, TARGET, standing(table.foes(boxer))))

    def attempt(self, table: Table, attempt: Attempt) -> None:
        punch(table, attempt.maneuver, table.fighters[attempt.actor], table.fighters[attempt.target])

    def unsettled(self, table: Table) -> bool:
        return False

    def plain(self, table: Table, choice: Choice[Any]) -> Any:
        return choice.first("jab") if choice.topic is PUNCH else choice.legal()

    def default(self, table: Table, choice: Choice[Any]) -> Any:
        return choice.first("haymaker", "jab") if choice.topic is PUNCH else choice.legal()

    def view(self, table: Table, fighter: Boxer) -> engine.View:
        return engine.View(not fighter.band, (engine.Condition("winded"),) if fighter.status.winded else ())

    def upcoming(self, table: Table) -> list[Boxer]:
        return standing([table.fighters[index] for index in table.scene.waiting])

    def repair(self, table: Table) -> None:
        table.conclude(standing(table.fighters))


SYSTEM = Fisticuffs()
