"""Bringing a party into its next encounter, as it left the last."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs

from bladework.encounter.building import KEYS, build, entrants_of, rules_in_force, system_of
from bladework.encounter.carried_rules import with_rules_of
from bladework.encounter.carrying import Member, sheets_of
from bladework.encounter.overrides import EVERYONE, Override
from bladework.encounter.party_squares import with_party_placed
from bladework.encounter.reading import keyed
from bladework.encounter.written import Written, tidied, with_fighters
from bladework.engine import BadInput, Fight, slug
from bladework.engine.errors import within
from bladework.engine.fight import Entrant, Former


class NextFight:
    """Built once, and then entered by the same party in any state. A member whom the encounter names has the
    sheet given there. The others bring their own."""

    def __init__(
        self,
        last: Fight,
        last_written: Written,
        members: Sequence[Member],
        written: Written,
        sets: Sequence[Override] = (),
        places: Mapping[int, int] | None = None,
    ) -> None:
        """It gets the rules for the conditions that `members` have, so they must have any that may come.
        An encounter that a kept party has been written into gives their `places`, and names do not matter."""
        if system_of(tidied(written)) is not last.system:
            raise BadInput(f"that party plays {last.system.title}, so its next encounter must too.")
        listed: Any = tidied(written).get("fighters", [])
        if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
            raise BadInput("fighters: expected a list of tables.")
        party = members[0].entrant.side if members else ""
        called = {} if places else _called(members, [tidied(each) for each in listed], party)
        absent = [] if places else [each for each in members if each.index not in called]
        written = with_fighters(written, [*(each.sheet for each in absent), *listed])
        with within("rules"):
            written = with_rules_of((each.entrant for each in members), last, last_written, written)
        self.written = with_party_placed(written, party)
        own = (Override("", (each.entrant.name,), patch) for each in absent for patch in each.patches)
        self.sets = [*own, *sets]
        fight = build(self.written, self.sets)
        named = {slug(entrant.name): place for place, entrant in enumerate(fight.entrants)}
        # One who shares a name with some of the new foes has been given a number.
        found = {each.index: place for place, each in enumerate(absent)}
        found |= {index: named[name] for index, name in called.items() if name in named} | dict(places or {})
        self.places = {each.index: found[each.index] for each in members if each.index in found}
        """From the last fight to this one. A copy for whom the encounter has no place stays behind."""
        self.unnamed = frozenset(each.index for each in absent)
        self._health = {each.index: last.system.health(each.entrant.sheet) for each in absent}
        self._rules = rules_in_force(keyed(self.written, KEYS), [each for each in sets if each.of_rules])
        for condition in (
            each for one in members if one.index in self.places for each in one.entrant.conditions
        ):
            self._rules.powers.condition(condition.name)
        self._fight, self._sheets = self._rules.added_to(fight), sheets_of(self.written, self.sets)
        self._supplied: dict[tuple[int, str], Any] = {}

    def entered_by(self, members: Sequence[Member]) -> Fight:
        entrants = list(self._fight.entrants)
        for member in members:
            if (place := self.places.get(member.index)) is not None:
                entrants[place] = self._entering(member, place)
        return structs.replace(self._fight, entrants=tuple(entrants))

    def as_written(self, members: Sequence[Member]) -> Written:
        """With their supplies and rolled health, for the fight after it to take its sheets from."""
        sheets = [sheet for sheet, _ in self._sheets]
        for member in members:
            if (place := self.places.get(member.index)) is not None:
                sheets[place] = sheets[place] | member.supplies | self._rolled(member, place)
        changed = sheets != [sheet for sheet, _ in self._sheets]
        return with_fighters(self.written, sheets) if changed else self.written

    def _rolled(self, member: Member, place: int) -> Written:
        """Health that is written as dice is rolled only for the first fight."""
        health = self._fight.system.health(member.entrant.sheet)
        rolled = self._fight.entrants[place].health_dice or self._health.get(member.index, health) != health
        return {"health": health} if rolled else {}

    def _entering(self, member: Member, place: int) -> Entrant:
        there, brought = self._fight.entrants[place], member.entrant
        sheet = self._with_supplies(place, member.supplies) if member.supplies else there.sheet
        if rolled := self._rolled(member, place):
            sheet = self._fight.system.with_health(sheet, rolled["health"])
        held = self._fight.powers_of(there)
        return structs.replace(
            there,
            sheet=sheet,
            health_dice="",
            formerly=brought.formerly if member.index in self.unnamed else None,
            wounds=brought.wounds,
            nonlethal=brought.nonlethal,
            conditions=there.conditions + brought.conditions,
            circumstances=tuple(sorted({*there.circumstances, *brought.circumstances})),
            used=there.used | {name: gone for name, gone in brought.used.items() if name in held},
        )

    def _with_supplies(self, place: int, supplies: Written) -> Any:
        if (key := (place, repr(supplies))) not in self._supplied:
            sheet, patches = self._sheets[place]
            changes = [Override("", (EVERYONE,), patch) for patch in patches]
            changes += [Override("", (EVERYONE,), supplies)] if changes else []
            self._supplied[key] = entrants_of(sheet | supplies, self._rules, changes)[0].sheet
        return self._supplied[key]


def _called(members: Sequence[Member], listed: Sequence[Written], party: str) -> dict[int, str]:
    """The name under which the encounter lists each member that it does list. That may be the one that the
    member had before the GM changed it. But an orc who has joined the party is none of the next orcs."""
    sides = {_name(each, party): slug(str(each.get("side"))) for each in listed}
    turned = {
        each.index for each in members if (was := each.entrant.formerly) and slug(was.side) != slug(party)
    }
    own = {slug(name) for each in members if each.index not in turned for name in _names(each.entrant)}
    friendly = {slug(party), *(side for name, side in sides.items() if name in own)}
    taken, called = {slug(each.entrant.name): each.index for each in members}, {}
    for each in members:
        former = each.entrant.formerly
        among = {name for name, side in sides.items() if side in friendly or each.index not in turned}
        if among.intersection(map(slug, _names(each.entrant))):
            called[each.index] = slug(each.entrant.name)
        elif former and among.intersection(map(slug, _names(former))):
            name = slug(former.name)
            called |= {each.index: name} if taken.get(name, each.index) == each.index else {}
    return called


def _names(fighter: Entrant | Former) -> tuple[str, str]:
    return fighter.name, fighter.group


def _name(fighter: Written, party: str) -> str:
    """A creature with no name of its own is one of the party only if it is on the party's side."""
    with_them = slug(str(fighter.get("side"))) == slug(party)
    return slug(str(fighter.get("name", fighter.get("creature") if with_them else None)))
