"""Damage, soak and falling. A wound counts only from the close of its segment."""

from msgspec import Struct

from bladework.engine import Sum, Throw, deal, deal_roll
from bladework.systems.storyteller import effects, events, modifiers
from bladework.systems.storyteller.fighter import Fighter, Table
from bladework.systems.storyteller.rolls import HarmReaching
from bladework.systems.storyteller.situation import Outcome


class Blow(Struct):
    """An attack that has reached its target."""

    table: Table
    maneuver: str
    attacker: Fighter
    target: Fighter
    net: int
    """Its successes, less the defense's."""
    aim: str = ""
    type: str = ""
    """Of harm, if the weapon has one."""

    def inflict(self, effect: str, amount: int = 0, direction: int | None = None) -> None:
        """The maneuver's `take_effect` is called when the segment closes."""
        outcome = Outcome(effect, self.target.index, self.attacker.index, self.maneuver, amount, direction)
        effects.defer(self.table, outcome)

    def falls_short(self, feat: str, needed: str) -> None:
        effects.tell_if_up(self.table, events.TooLittle(self.target, feat, needed))

    def resisted(self) -> None:
        effects.tell_if_up(self.table, events.RESISTS(self.target, what=self.maneuver))

    def wound(self, dice: Sum, soak: Sum | None = None) -> None:
        dice = self._damage(dice)
        table, roll = self.table, modifiers.levels(self.table, dice)
        self._mark_struck()
        deal_roll(
            table, self.target, self.attacker, "damage", roll, (self.type,), self._soak(soak), 0, dice=dice
        )

    def wound_reaches(self, dice: Sum, needed: int, *, after_soak: bool) -> bool:
        """Wound the target, and say whether the damage came to `needed`."""
        table, dice = self.table, self._damage(dice)
        damage = Throw(self.attacker, "damage", modifiers.levels(table, dice), {"dice": dice}, self.target)
        # Asking for no figure before soak spares analysis a branch.
        levels, reached = table.together([damage, self._soak()], HarmReaching(0 if after_soak else needed))
        self._mark_struck()
        taken = deal(table, self.target, levels, (self.type,))
        return taken >= needed if after_soak else reached

    def _damage(self, dice: Sum) -> Sum:
        return self.attacker.changed("damage", dict(dice)) if self.attacker.changeable else dice

    def _soak(self, dice: Sum | None = None) -> Throw:
        dice = dice or modifiers.soak(self.target)
        roll = modifiers.levels(self.table, dice)
        return Throw(self.target, "soak", roll, {"dice": dice}, purpose="against the damage")

    def _mark_struck(self) -> None:
        scene, who = self.table.scene, self.target
        if who.index not in scene.struck:
            scene.struck = sorted((*scene.struck, who.index))
            if scene.acting:
                who.status.felt = who.band


def note_if_felled(table: Table, who: Fighter) -> None:
    """Account for one who takes part in a blow though another of this segment has felled it."""
    if who.band == who.incapacitated:
        table.tell(events.NOT_YET_DOWN(who))


def take_stock(table: Table) -> None:
    """Let the wounds dealt so far count."""
    struck, table.scene.struck = table.scene.struck, []
    for index in struck:
        table.fighters[index].status.felt = None
        table.notice(table.fighters[index])
