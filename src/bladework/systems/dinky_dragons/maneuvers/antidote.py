"""A vial of antidote."""

from typing import Annotated

from bladework.engine import Attempt, Illegal, Maneuver, Notation, Topic, Under, Wording, about, dice
from bladework.systems.dinky_dragons import effects, initiative
from bladework.systems.dinky_dragons.effects import POISONS, poison_in
from bladework.systems.dinky_dragons.equipment import REACH, Strength
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers.action import Action
from bladework.systems.dinky_dragons.sheet import Sheet

PATIENT = Topic("patient", "Who gets {who}'s antidote?")
Cures = Annotated[int, about("Cures poison of this strength on this or less", low=0, high=1000)]

DRINKS = Wording("{who} drinks an antidote.", cost="a vial")
GIVES_ANTIDOTE = Wording("{who} gives {patient} an antidote.", cost="a vial")
CURED = Wording("{who} is cured of the poison.", effect="cured")


class Antidote(Action, frozen=True):
    die: Annotated[Notation, about("The roll for a cure")] = "1d6"
    weak: Cures = 4
    strong: Cures = 3
    deadly: Cures = 2

    def offered(self, sheet: Sheet) -> bool:
        return sheet.antidotes > 0

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        if fighter.status.vials_used >= fighter.sheet.antidotes:
            return "has no vial of antidote"
        where = "in reach" if table.mapped else "on this side"
        return None if patients(table, fighter) else f"nobody {where} is poisoned"

    def perform(self, table: Table, fighter: Fighter, name: str) -> None:
        self._give(table, fighter, list(patients(table, fighter)))

    def perform_alone(self, table: Table, fighter: Fighter, attempt: Attempt) -> None:
        poisoned = list(patients(table, fighter))
        named = [table.fighters[index] for index in (*attempt.allies, attempt.actor)]
        for each in named:
            if poison_in(each) and not each.gone and each.side == fighter.side and each not in poisoned:
                raise Illegal(f"{each} is out of reach")
        self._give(table, fighter, [each for each in named if each in poisoned][:1] or poisoned)

    def cure(self, strength: Strength) -> Under:
        return Under(dice(self.die), getattr(self, strength))

    def _give(self, table: Table, giver: Fighter, candidates: list[Fighter]) -> None:
        patient = table.choose(giver, PATIENT, candidates)
        strength = patients(table, giver)[patient]
        if table.mapped and patient is not giver:
            effects.walk(table, giver, patient, giver.pace, REACH)
        giver.status.vials_used += 1
        table.tell(DRINKS(giver) if patient is giver else GIVES_ANTIDOTE(giver, patient=patient))
        if table.roll(giver, "antidote", self.cure(strength), patient):
            patient.lose(POISONS[strength])
            table.tell(CURED(patient))
        initiative.end_turn(table, giver)


ANTIDOTE = Maneuver(
    "antidote",
    Antidote(),
    "Use up a vial for a chance to cure your own poison or an ally's.",
    rules="""
    Game: On {die}, a vial cures weak poison on {weak} or less, strong on {strong} or less, and deadly on
        {deadly} or less.
    Ruling: It takes an action, for yourself or an ally (`--ally NAME`). It heals nothing and does not ease
        paralysis. On a map the giver walks to the ally, as for an attack.
    """,
)


def patients(table: Table, giver: Fighter) -> dict[Fighter, Strength]:
    allies = (each for each in table.fighters if each.status.conditions and each.side == giver.side)
    poisoned = {each: strength for each in allies if (strength := poison_in(each)) and not each.gone}
    if table.mapped:
        return {each: poisoned[each] for each in giver.reachable(giver.pace, REACH, poisoned)}
    return poisoned
