"""A rulebook as Markdown."""

from collections.abc import Sequence

from bladework.engine.manual import Rule
from bladework.engine.system import AnySystem
from bladework.rulebook.sections import KEY, Grid, Section, credit, rulebook


def markdown(system: AnySystem, sections: Sequence[Section] | None = None) -> str:
    """The whole manual as a page, or some of its sections."""
    blocks = [] if sections else [f"# {system.title}", credit(system), KEY]
    among_maneuvers = False
    for section in sections or rulebook(system):
        if section.maneuver and not among_maneuvers and not sections:
            blocks += ["## Maneuvers", "A house rule can change any figure in these tables."]
        among_maneuvers = section.maneuver
        blocks += [f"{'###' if section.maneuver else '##'} {section.title}", section.text]
        blocks += ["\n".join(map(_rule_line, section.rules)), *map(_grid_text, section.grids)]
    return "\n\n".join(block.strip() for block in blocks if block) + "\n"


def _rule_line(rule: Rule) -> str:
    switch = f" Switch: `{rule.switch}`." if rule.switch else ""
    return f"- **{rule.origin.capitalize()}.** {rule.text}{switch}"


def _grid_text(grid: Grid) -> str:
    rows = [grid.columns, ("---",) * len(grid.columns), *grid.rows]
    return "\n".join(f"| {' | '.join(cell.replace('|', '/') for cell in row)} |" for row in rows)
