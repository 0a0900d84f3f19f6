"""One fight and its judged fighters, with a cell for each way of playing it."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct, structs

from bladework.analysis.balance.cells import WATCHED_FIGHTS, Bench, Cell
from bladework.analysis.tactics import without_best
from bladework.analysis.tasks import Play, Survey, Team
from bladework.engine.fight import Entrant, Fight, Kind
from bladework.engine.names import find, slug


class Plan(Struct, frozen=True):
    """How some fighters play."""

    tactics: str | tuple[str, ...]
    banned: frozenset[str] = frozenset()


DEFAULT = Plan("default")


def named(fight: Fight, name: str, what: str) -> Team:
    """The fighter of this name, or else its numbered copies, or else the side."""
    entrants = fight.entrants
    known = [label for each in entrants for label in (each.side, each.group, each.name) if label]
    wanted = slug(find(name, known, what))
    matches = (
        [index for index, each in enumerate(entrants) if slug(getattr(each, field)) == wanted]
        for field in ("name", "group", "side")
    )
    found = next(filter(None, matches))
    return tuple(index for index in found if entrants[index].side == entrants[found[0]].side)


class Arena:
    def __init__(self, fight: Fight, actor: str | None) -> None:
        """With no actor, the first side is judged."""
        self.fight, self.basic = without_best(fight), fight.system.basic_attack
        self.maneuvers = [name for name, each in fight.maneuvers.items() if each.kind is not Kind.ROUTINE]
        everyone = range(len(fight.entrants))
        first_side = tuple(index for index in everyone if fight.entrants[index].side == fight.sides[0])
        self.team = first_side if actor is None else named(fight, actor, "fighter or side")
        self.side = fight.entrants[self.team[0]].side
        self.foes = tuple(index for index in everyone if fight.entrants[index].side != self.side)
        # The `plain` tactics pick their targets otherwise than a list does, and a maneuver must not get
        # the credit for that.
        self.plain = self.always(self.basic)
        self.plans: dict[Cell, Plan] = {}
        self._cells: dict[tuple[object, ...], Cell] = {}

    def always(self, maneuver: str) -> Plan:
        """The maneuver whenever it is legal, and plain attacks otherwise."""
        return Plan((maneuver,))

    def best_among(self, maneuvers: Collection[str]) -> Plan:
        return Plan("best", frozenset(self.maneuvers).difference(maneuvers))

    def allowed(self, team: Team) -> list[str]:
        """What the `maneuvers` list of any of these fighters lets it use."""
        usable = {name for index in team for name in self._allowed(self.fight.entrants[index])}
        return [name for name in self.maneuvers if name in usable]

    def cell(self, plan: Plan, foes: Plan | None = None) -> Cell:
        """Everyone without a plan keeps the tactics in the file."""
        fight = self._planned(self.fight, self.team, plan)
        fight = self._planned(fight, self.foes, foes) if foes else fight
        everything = tuple(self.maneuvers)
        key = tuple(
            (each.tactics, everything if each.maneuvers is None else each.maneuvers)
            for each in fight.entrants
        )
        cell = self._cells.setdefault(key, Cell(fight, self.team))
        self.plans[cell] = plan
        return cell

    def survey(self, bench: Bench, team: Team, share: float) -> tuple[list[str], dict[str, str]]:
        """The allowed maneuvers that are ever legal in trial fights, and why each of the rest is not."""
        plans = (self.plain, DEFAULT, Plan("random"))
        fights, steps = range(WATCHED_FIGHTS), share * bench.budget / len(plans)
        # The seed is fixed, so that which maneuvers are judged does not hang on it.
        tasks = [
            Survey(Play(self._planned(self.fight, team, plan), team, 0, fights, steps)) for plan in plans
        ]
        seen = bench.pool.answers(tasks)
        if len(seen) < len(tasks):
            return self.allowed(team), {}
        legal = {self.basic}.union(*(each.legal for each in seen))
        barred = {
            name: _commonest(each.barred.get(name, Counter()) for each in seen)
            for name in self.allowed(team)
            if name not in legal
        }
        return [name for name in self.allowed(team) if name in legal], barred

    def _allowed(self, entrant: Entrant) -> list[str]:
        """The basic attack is the yardstick, so no list rules it out."""
        listed = self.maneuvers if entrant.maneuvers is None else entrant.maneuvers
        return [name for name in self.maneuvers if name in listed or name == self.basic]

    def _planned(self, fight: Fight, team: Team, plan: Plan) -> Fight:
        entrants = list(fight.entrants)
        for index in team:
            kept = tuple(name for name in self._allowed(entrants[index]) if name not in plan.banned)
            entrants[index] = structs.replace(entrants[index], tactics=plan.tactics, maneuvers=kept)
        return structs.replace(fight, entrants=tuple(entrants))


def _commonest(reasons: Iterable[Counter[str]]) -> str:
    counts = sum(reasons, Counter())
    return counts.most_common(1)[0][0] if counts else "never offered"
