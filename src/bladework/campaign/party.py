"""A kept party as it stands: its file's sheets, with its history laid over them."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct, structs

from bladework.campaign.history import Fought, History
from bladework.encounter import borrowing
from bladework.encounter.building import KEYS, all_entrants, rules_in_force, system_of
from bladework.encounter.carrying import STATE
from bladework.encounter.entrants import is_down
from bladework.encounter.house_rules import layered
from bladework.encounter.reading import keyed
from bladework.encounter.wear import Wear, wear_of
from bladework.encounter.written import Written, copies, rules_under, tidied
from bladework.engine import BadInput, counted, slug, spoken
from bladework.engine.errors import within
from bladework.engine.fight import Entrant
from bladework.engine.played import PlayedTable

SIDE = "party"


class Member(Struct, frozen=True):
    id: str
    name: str
    health: int
    full_health: int
    state: str
    """`dead`, `down`, `away`, or nothing for one who is ready to fight."""
    marks: tuple[str, ...]
    """Its lasting conditions, and what it has left of whatever it has used."""

    @property
    def worn(self) -> bool:
        return bool(self.health < self.full_health or self.marks or self.state == "dead")

    def __str__(self) -> str:
        more = ", ".join(filter(None, (self.state, *self.marks)))
        return f"{self.name} {self.health}/{self.full_health}{f' ({more})' if more else ''}"


class Party:
    def __init__(self, id: str, keys: Written, history: History) -> None:
        self.id, self.keys, self.history = id, keyed(keys, KEYS), history
        self.title = str(self.keys.get("title") or "Untitled party")
        self.system = system_of(self.keys)
        borrowing.check_fighters(self.keys, self.system)
        self._sheets = dict(self._one_by_one())
        learnt = {name: rule for each in history.fights for name, rule in each.conditions.items()}
        own = rules_under(self.keys, "conditions")
        self._learnt = {name: rule for name, rule in learnt.items() if name not in own}
        self._rules = rules_in_force(self.keys | {"rules": self._with_conditions(self._learnt)})
        entrants = all_entrants(list(map(borrowing.bare, self._sheets.values())), self._rules)
        self._entrants = dict(zip(self._sheets, entrants, strict=True))
        self._table = PlayedTable(self._rules.fight([structs.replace(e, side=SIDE) for e in entrants]))
        self._fresh = {id: wear_of(self._table, place) for place, id in enumerate(self._sheets)}
        self.wear = {id: history.wear(id, self._as_written(id)) for id in self._sheets}

    def _one_by_one(self) -> Iterator[tuple[str, Written]]:
        seen = set()
        for sheet in map(tidied, borrowing.sheets_in(self.keys)):
            id = borrowing.id_of(sheet)
            if id in seen:
                raise BadInput(f"two members go by {id[:60]!r}. Give each a name or an `id` of its own.")
            seen.add(id)
            with within(id[:60]), within("count"):
                count = min(copies(sheet), 1000)
            sheet.pop("count", None)
            yield id, {"side": SIDE} | sheet
            yield from ((f"{id}-{number}", {"side": SIDE} | sheet) for number in range(2, count + 1))

    def _with_conditions(self, conditions: Written) -> Written:
        rules: Written = self.keys.get("rules", {})
        return layered(rules, {"conditions": conditions}) if conditions else rules

    def _as_written(self, id: str) -> Wear:
        """A sheet's own wounds are those with which the member joined."""
        fresh, entrant = self._fresh[id], self._entrants[id]
        written = {each.name: each.rounds or 0 for each in entrant.conditions}
        lasting = {name: left for name, left in fresh.conditions.items() if name in written}
        flags = tuple(each for each in fresh.circumstances if each in entrant.circumstances)
        return structs.replace(fresh, conditions=lasting, circumstances=flags, supplies={})

    @cached_property
    def members(self) -> list[Member]:
        return [self._member(place, id) for place, id in enumerate(self._sheets)]

    def _member(self, place: int, id: str) -> Member:
        fighter, wear = self._table.fighters[place], self.wear[id]
        marks = [
            spoken(name) + (f" for {counted(left, 'round')}" if left else "")
            for name, left in wear.conditions.items()
            if name != "dead"
        ]
        marks += [spoken(each) for each in wear.circumstances if each not in self._fresh[id].circumstances]
        left = {name: max(0, fighter.uses(name) - gone) for name, gone in self._used(id).items()}
        marks += [f"{spoken(name)}: {count} left" for name, count in (left | self._supplies(id)).items()]
        down = is_down(self.system, fighter.sheet, wear.wounds)
        state = "dead" if wear.dead else "away" if borrowing.is_away(self._sheets[id]) else "down" * down
        full = fighter.full_health
        return Member(id, fighter.name, full - wear.wounds, full, state, tuple(marks))

    def _used(self, id: str) -> dict[str, int]:
        held = self._table.fight.powers_of(self._entrants[id])
        return {name: gone for name, gone in self.wear[id].used.items() if name in held}

    def _supplies(self, id: str) -> dict[str, int]:
        had, gone = self._fresh[id].supplies, self.wear[id].supplies
        return {key: max(0, had[key] - gone[key]) for key in had if key in gone}

    def entering(self, id: str) -> Wear:
        """Its wear as a fight would have it."""
        return structs.replace(self.wear[id], supplies=self._fresh[id].supplies | self._supplies(id))

    @property
    def strangers(self) -> list[str]:
        """Those whose wounds are remembered, though no sheet goes by their id any more."""
        known = dict.fromkeys(id for each in self.history.fights for id in each.places)
        return [id for id in known if id not in self.wear and self.history.wear(id, Wear()) != Wear()]

    @property
    def needs_rest(self) -> bool:
        return any(each.rested() != each for each in self.wear.values())

    @property
    def since(self) -> str:
        """What last changed it."""
        for each in reversed(self.history.real):
            if each.counts and isinstance(each, Fought) and each.before != each.after:
                return f"{'after' if each.outcome else 'in the unfinished fight'} “{each.title}”"
            if each.counts and not isinstance(each, Fought):
                return "after a rest" if each.wounds is None and not each.member else "as the GM has set it"
        return ""

    def account(self) -> str:
        return f"{self.title}{self.since and f', {self.since}'}: {', '.join(map(str, self.members))}."

    def as_it_stands(self, worn: bool = True) -> Written:
        """As a file of fighters. The dead do not come. Unless `worn`, the others come as if unhurt."""
        coming = [each for each in self.members if each.state in ("", "down")]
        if not coming:
            raise BadInput(f"nobody of {self.title} is left to fight: all are dead or away.")
        sheets = [self._sheet(each, worn) for each in coming]
        under = {name for each in coming for name in self.wear[each.id].conditions}
        rules = self._with_conditions(self._learnt if under & set(self._learnt) else {})
        side = self.keys.get("party", sheets[0]["side"])
        return self.keys | {"party": side, "fighters": sheets} | ({"rules": rules} if rules else {})

    def _sheet(self, member: Member, worn: bool) -> Written:
        id, entrant = member.id, self._entrants[member.id]
        sheet = {key: value for key, value in self._sheets[id].items() if key not in STATE}
        sheet |= {"id": id, borrowing.MARK: (self.id, id)}
        # Health that was rolled anew for each fight would undo the wounds.
        sheet |= {"health": member.full_health} if entrant.health_dice else {}
        wear, first = self.wear[id] if worn else Wear(), self._as_written(id)
        conditions = _passing(entrant, first) | wear.conditions
        state: Written = {
            "wounds": wear.wounds,
            "nonlethal": wear.nonlethal,
            "fallen": worn and member.state == "down",
            "conditions": [
                {"name": name, "rounds": left} if left else name for name, left in conditions.items()
            ],
            "circumstances": sorted(
                {*entrant.circumstances} - {*first.circumstances} | {*wear.circumstances}
            ),
            "used": self._used(id) if worn else {},
        }
        # An empty list is written too where it replaces one that the sheet or its creature gives.
        given = {key: value for key, value in state.items() if value or getattr(entrant, key, None)}
        return sheet | given | (self._supplies(id) if worn else {})

    def member(self, id_or_name: str) -> Member:
        for each in self.members:
            if slug(id_or_name) in (each.id, slug(each.name)):
                return each
        raise BadInput(f"{self.title} has no member {id_or_name[:60]!r}.")


def _passing(entrant: Entrant, lasting: Wear) -> dict[str, int]:
    """The conditions under which its sheet has it start every fight."""
    return {each.name: each.rounds or 0 for each in entrant.conditions if each.name not in lasting.conditions}
