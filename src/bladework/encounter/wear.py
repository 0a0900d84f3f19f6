"""What fights have left on one member of a party."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, structs

from bladework.encounter.carrying import Member, member
from bladework.engine.conditions import StartingCondition
from bladework.engine.table import AnyTable


class Wear(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    wounds: int = 0
    nonlethal: int = 0
    dead: bool = False
    conditions: dict[str, int] = {}
    """With the rounds that each has left, or 0 if it is not timed."""
    circumstances: tuple[str, ...] = ()
    used: dict[str, int] = {}
    """The uses of each power that are gone."""
    consumed: dict[str, int] = {}
    """Those of them that no rest brings back."""
    supplies: dict[str, int] = {}
    """In a fight, what is left of each of the game's own. Between fights, what is gone."""

    def after(self, before: "Wear", now: "Wear") -> "Wear":
        """With all that one fight has changed, and no more, so that what it began with never counts twice."""
        wounds = max(0, self.wounds + now.wounds - before.wounds)
        lifted = {*before.conditions, *before.circumstances} - {*now.conditions, *now.circumstances}
        conditions = {name: left for name, left in self.conditions.items() if name not in lifted}
        conditions |= dict(each for each in now.conditions.items() if each not in before.conditions.items())
        gained = set(now.circumstances) - set(before.circumstances)
        return Wear(
            wounds,
            min(wounds, max(0, self.nonlethal + now.nonlethal - before.nonlethal)),
            self.dead if now.dead == before.dead else now.dead,
            conditions,
            tuple(sorted((set(self.circumstances) - lifted) | gained)),
            _moved(self.used, before.used, now.used),
            _moved(self.consumed, before.consumed, now.consumed),
            _moved(self.supplies, now.supplies, before.supplies),
        )

    def rested(self) -> "Wear":
        return self if self.dead else structs.replace(self, wounds=0, nonlethal=0, used=self.consumed)

    def wounded(self, wounds: int) -> "Wear":
        return structs.replace(self, wounds=wounds, nonlethal=min(wounds, self.nonlethal))


def _moved(counts: Mapping[str, int], start: Mapping[str, int], end: Mapping[str, int]) -> dict[str, int]:
    return dict(Counter(counts) + Counter(end) - Counter(start))


def wear_of(table: AnyTable, index: int) -> Wear:
    """What this fighter would take away if the fight stopped now."""
    fighter = table.fighters[index]
    leaving, rested = (member(table, fighter, {}, rest) for rest in (False, True))
    entrant, supplies = leaving.entrant, dict[str, Any](table.fight.system.carry(fighter))
    return Wear(
        entrant.wounds,
        entrant.nonlethal,
        leaving.dead,
        {each.name: each.rounds or 0 for each in entrant.conditions},
        entrant.circumstances,
        entrant.used,
        {name: gone for name, gone in rested.entrant.used.items() if fighter.powers[name].consumable},
        {key: left for key, left in supplies.items() if type(left) is int},
    )


class Meanwhile(Struct, frozen=True):
    """A member of a kept party, in a fight that is under way. A rest, the GM or a second fight may have made
    something else of it in the party, and then only what this fight does from now on counts."""

    in_fight: Wear
    in_party: Wear
    """With what is left of its supplies, as in a fight."""

    def carried(self, table: AnyTable, leaving: Member, rest: bool) -> Member:
        """The member as it goes on, given how it would leave this table if nothing else had befallen it."""
        now = wear_of(table, leaving.index)
        if (wear := self.in_party.after(self.in_fight, now)).dead:
            return leaving
        wear = wear.rested() if rest else wear
        left = _moved(self.in_party.supplies, self.in_fight.supplies, now.supplies)
        supplies = {key: left.get(key, 0) for key in now.supplies if key in left or key in leaving.supplies}
        entrant = structs.replace(
            leaving.entrant,
            wounds=wear.wounds,
            nonlethal=wear.nonlethal,
            conditions=tuple(StartingCondition(name, each or None) for name, each in wear.conditions.items()),
            circumstances=wear.circumstances,
            used=wear.used,
        )
        return structs.replace(leaving, entrant=entrant, supplies=leaving.supplies | supplies, dead=False)
