"""Standing, rearming and passing."""

from typing import ClassVar

from bladework.engine import Kind, Lying, Maneuver, Topic, Wording, item_route, items_near
from bladework.systems.action_points import effects
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.maneuvers.action import Action, Cost, Deed
from bladework.systems.action_points.maneuvers.movement import walk

WEAPON = Topic("weapon", "Which weapon does {who} use?")

PASSED = Wording("{who} passes, keeping {actions:#action} for defense.", public="{who} passes.")


class StandUp(Action, frozen=True):
    actions: Cost = 2

    def bar(self, table: Table, who: Fighter) -> str | None:
        return None if who.has("prone") else "already standing"

    def perform(self, deed: Deed) -> None:
        deed.table.lift(deed.who, "prone")


class Draw(Action, frozen=True):
    from_ground: ClassVar[bool] = False
    actions: Cost = 2

    def _at_hand(self, who: Fighter) -> dict[str, int]:
        dropped, weapons = who.status.dropped, enumerate(who.sheet.weapons[:-1])
        spare = [(arm.name, place) for place, arm in weapons if place != who.status.in_hand and arm.hands]
        return {name: place for name, place in spare if (place in dropped) is self.from_ground}

    def bar(self, table: Table, who: Fighter) -> str | None:
        return None if self._at_hand(who) else f"no {'dropped' if self.from_ground else 'other'} weapon"

    def perform(self, deed: Deed) -> None:
        places = self._at_hand(deed.who)
        effects.wield(deed.table, deed.who, places[deed.table.choose(deed.who, WEAPON, list(places))])


class PickUp(Draw, frozen=True):
    from_ground: ClassVar[bool] = True

    def bar(self, table: Table, who: Fighter) -> str | None:
        if not table.mapped:
            return super().bar(table, who)
        near = _lying_near(table, who, max(0, who.status.actions - self.actions))
        return None if near else "no dropped weapon that it could wield is near enough"

    def perform(self, deed: Deed) -> None:
        table, who = deed.table, deed.who
        if not table.mapped:
            return super().perform(deed)
        near = _lying_near(table, who, who.status.actions)
        lying = near[table.choose(who, WEAPON, list(near))]
        route = item_route(table.grid, who, lying, who.walks(who.status.actions))
        if not route.feet or walk(table, who, route):
            effects.wield(table, who, lying.item, table.fighters[lying.owner.index])
        return None


def _lying_near(table: Table, who: Fighter, actions: int) -> dict[str, Lying]:
    """By name, the weapons that it could walk to with these actions, and has the hands for."""
    found = {}
    for each in items_near(table.grid, who, who.walks(actions)):
        arm = each.owner.sheet.weapons[each.item]
        if arm.hands + who.sheet.shield <= 2:
            found[arm.name if each.owner is who else f"{each.owner}'s {arm.name}"] = each
    return found


class Pass(Action, frozen=True):
    always_open: ClassVar[bool] = True
    actions: ClassVar[int] = 0

    def perform(self, deed: Deed) -> None:
        effects.end_turns(deed.table, deed.who)
        deed.table.tell(PASSED(deed.who, actions=deed.who.status.actions))


def _routine(name: str, figures: Action, summary: str, ruling: str) -> Maneuver:
    return Maneuver(name, figures, summary, Kind.ROUTINE, rules=f"Ruling: {ruling}")


ROUTINES = (
    _routine("stand-up", StandUp(), "Get up from prone.", "Standing up costs {actions} actions."),
    _routine("pick-up", PickUp(), "Recover a dropped weapon.", "It costs {actions} actions."),
    _routine("draw", Draw(), "Take another of your weapons in hand.", "It costs {actions} actions."),
    _routine("pass", Pass(), "End your turns this round.", "Your actions remain, to defend or meet a step."),
)
