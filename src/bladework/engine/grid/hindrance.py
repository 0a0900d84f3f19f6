"""Why a fighter on a map cannot get at another, in words for a refusal."""

from bladework.engine.fighter import AnyFighter
from bladework.engine.figures import in_feet
from bladework.engine.grid.board import in_squares
from bladework.engine.grid.grid import Grid
from bladework.engine.grid.walking import LONGEST_REACH
from bladework.engine.ground import NO_WAY


def hindrance(fighter: AnyFighter, target: AnyFighter, most: int, reach: int) -> str:
    """For a target that is not `reachable` with this move and reach, in feet. Empty without a map."""
    grid = fighter.ground
    if not isinstance(grid, Grid):
        return ""
    walking, squares, feet = grid.walking, in_squares(reach) or 1, Grid.distance(grid, fighter, target)
    if not grid.sees(fighter, target) and (squares > LONGEST_REACH or not most):
        return f"{target} is out of sight, behind a wall"
    if in_squares(feet) > in_squares(most) + squares:
        return f"{target} is {in_feet(feet)} away, out of {'range' if squares > LONGEST_REACH else 'reach'}"
    region = grid.board.region(fighter.status.position, fighter.footprint)
    if not (places := walking.striking(fighter, target, squares, region)):
        if grid.sees(fighter, target):
            return f"the ground leaves {fighter} no way to {target}"
        return f"a wall leaves {fighter} no way to {target}"
    if not places & walking.free(fighter):
        return f"there is no room beside {target}"
    if (way := Grid.way(grid, fighter, target, reach)) == NO_WAY:
        return f"foes bar the way to {target}"
    return (
        f"the way to {target} takes {in_feet(way)}, and {fighter} can go only {in_feet(most)} and still act"
    )
