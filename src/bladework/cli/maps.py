"""A fight's map, for the terminal and for JSON."""

from typing import Any

from rich.text import Text

from bladework.cli.common import console, say
from bladework.engine.grid.drawing import Picture, picture, tokens
from bladework.engine.names import printable
from bladework.engine.table import AnyTable


def picture_of(table: AnyTable) -> Picture:
    """With those who are in the fight now."""
    pairs = zip(table.fighters, tokens([each.name for each in table.fighters]), strict=True)
    shown = {fighter: token for fighter, token in pairs if not fighter.status.out}
    return picture(table.grid.board, shown, console.width)


def show_map(drawing: Picture) -> None:
    for line in drawing.lines:
        say(line)
    for sentence in drawing.key:
        console.print(Text(printable(sentence), "dim"))


def squares_of(table: AnyTable) -> dict[str, str]:
    return {each.name: table.ground.where(each) for each in table.fighters}


def map_keys(table: AnyTable) -> dict[str, Any]:
    """What a JSON document gains from a map."""
    return {"map": {"rows": table.grid.board.rows}, "squares": squares_of(table)} if table.mapped else {}
