"""Pressure and Overwhelm, which make an active defense dearer."""

from typing import Annotated, ClassVar

from bladework.engine import NONE, SQUARE, Kind, Maneuver, Wording, about, counted, standing
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.maneuvers.action import Deed, Extra, ExtraCost, Move

SKILL_GAP = 3
ODDS = 2

PRESSED = Wording("{who} must pay {surcharge:#more action} to defend actively.", effect="pressed")
PASSIVE = Wording("{who} defends passively, with {actions:#action} left.", public="{who} defends passively.")


class Pressure(Extra, frozen=True):
    judged_once: ClassVar[bool] = True
    actions: ExtraCost = 0
    surcharge: Annotated[int, about("Actions added to the foe's active defense", low=0, high=20)] = 1
    advantage: Annotated[int, about("Points of advantage that it needs", low=0, high=7)] = 1

    def bar_target(self, table: Table, who: Fighter, foe: Fighter) -> str | None:
        if foe.status.out:
            return "an unconscious foe has no defense to press"
        if advantage(table, who, foe) < self.advantage:
            return f"needs {counted(self.advantage, 'point')} of advantage over the foe"
        return None

    def prepare(self, move: Move) -> None:
        move.surcharge += self.surcharge

    def on_defense(self, deed: Deed, option: str | None) -> None:
        foe = deed.foe
        if option in (None, NONE) and not foe.status.hold and not deed.undefended:
            deed.table.tell(
                PASSIVE(foe, actions=foe.status.actions) if option else PRESSED(foe, surcharge=self.surcharge)
            )


def advantage(table: Table, who: Fighter, foe: Fighter) -> int:
    """The points of advantage that one fighter has over another."""
    granted = who.status.circumstances
    if "no-advantage" in granted:
        return 0
    return (
        (who.sheet.skill - foe.sheet.skill >= SKILL_GAP)
        + foe.has("prone")
        + (foe.disarmed and who.weapon is not who.bare_hands)
        + (_from_the_ground(table, who, foe) if table.mapped else _outnumbers(table, who, foe))
        + ("advantage" in granted)
        + 2 * ("great-advantage" in granted)
    )


def _outnumbers(table: Table, who: Fighter, foe: Fighter) -> bool:
    heads = table.scene.headcount
    return heads.get(who.side, 0) >= ODDS * heads.get(foe.side, 0)


def _from_the_ground(table: Table, who: Fighter, foe: Fighter) -> int:
    def against(one: Fighter, other: Fighter) -> int:
        near = standing(one.within(SQUARE, table.foes(one)))
        return 1 + sum(each is not other and each.side == other.side for each in near)

    grid, ours = table.grid, against(foe, who)
    numbers = ours >= ODDS and ours >= ODDS * against(who, foe)
    return numbers + (grid.arc(who, foe) != "front") + (grid.height(who) > grid.height(foe))


PRESSURE = Maneuver(
    "pressure",
    Pressure(),
    "With an advantage, make the foe pay more to defend actively.",
    Kind.EXTRA,
    rules="""
    Game: With a great advantage, the foe's defense costs {surcharge} more action. A foe who cannot pay
        defends passively.
    Ruling: It needs {advantage} point of advantage when declared. Count one each for Skill 3 higher, a prone
        foe, a disarmed foe while you are armed, and a side with twice as many conscious. Circumstances let
        the GM overrule this.
    Ruling: On a map, numbers are local: twice as many of your side next to the foe as of its side next to
        you, counting you both. Its side or rear is one more point, and so is higher ground.
    """,
)

OVERWHELM = Maneuver(
    "overwhelm",
    Pressure(surcharge=2, advantage=2),
    "With a greater advantage, make the foe pay still more to defend actively.",
    Kind.EXTRA,
    rules="""
    Game: As Pressure, but the defense costs {surcharge} more actions.
    Ruling: It needs {advantage} points of advantage. Either surcharge is paid once, and not again on the
        defense's extensions.
    """,
)
