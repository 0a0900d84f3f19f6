"""Each fighter's base segment, and who declares first."""

from bladework.engine import Throw, total
from bladework.systems.storyteller import events, modifiers
from bladework.systems.storyteller.circumstances import LEOPARD
from bladework.systems.storyteller.fighter import INITIATIVE, Fighter, Table
from bladework.systems.storyteller.rolls import BOTCH, Initiative

DIFFICULTY = 4


def roll_initiative(table: Table, fighters: list[Fighter]) -> list[Fighter]:
    """Gives those who have a segment to act in."""
    ready = []
    segments = table.together([_throw(table, each) for each in fighters], tuple)
    for who, segment in zip(fighters, segments, strict=True):
        if segment == BOTCH:
            who.status.botched = True
            table.tell(events.BOTCHED(who))
        elif not (who.hold and who.hold.pinned):
            who.status.segment = segment
            ready.append(who)
    return ready


def _throw(table: Table, who: Fighter) -> Throw:
    stance = who.sheet.blademaster and who.has("leopard-in-the-grass")
    difficulty = {"difficulty": DIFFICULTY, "Leopard in the Grass": LEOPARD * stance}
    dice = who.pool_parts(INITIATIVE)
    if who.changeable:
        who.changed("initiative", dice)
    roll = Initiative(total(dice), total(difficulty), modifiers.forgiving(table, decisive=True))
    return Throw(who, "initiative", roll, {"difficulty": difficulty, "dice": dice})


def slowest_first(table: Table, fighters: list[Fighter]) -> list[int]:
    return [who.index for who in table.ranked(fighters, lambda who: (who.status.segment, who.sheet.wits))]
