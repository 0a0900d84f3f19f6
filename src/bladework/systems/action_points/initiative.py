"""Who takes the first turn."""

from bladework.engine import Quickest, Throw, Total, dice
from bladework.systems.action_points import events
from bladework.systems.action_points.fighter import Fighter, Table


def roll_initiative(table: Table, fighters: list[Fighter]) -> list[Fighter]:
    """The quickest first. A tie that Agility leaves would be rerolled at even odds, so lots are drawn."""
    die, agilities = dice(f"1d{table.rules.die}"), tuple(each.sheet.agility for each in fighters)
    throws = []
    for fighter, agility in zip(fighters, agilities, strict=True):
        parts = fighter.changed("initiative", {"agility": agility})
        name = "bonus" if len(parts) > 1 else "agility"
        throws.append(Throw(fighter, "initiative", Total(die, sum(parts.values())), {name: parts}))
    groups = table.together(throws, Quickest(agilities))
    order = [fighters[place] for tied in groups for place in table.shuffled(tied)]
    if order:
        table.tell(events.Order(order[0], tuple(order[1:])))
    return order
