"""A game's manual, laid out for the terminal, the browser and the docs."""

from bladework.rulebook.sections import KEY, Grid, Section, contents, rulebook, sections_on
from bladework.rulebook.text import markdown

__all__ = ["KEY", "Grid", "Section", "contents", "markdown", "rulebook", "sections_on"]
