"""A game's manual, laid out for the terminal, the browser and the docs."""

from bladework.rulebook.figures import Figures
from bladework.rulebook.sections import (
    KEY,
    Grid,
    Section,
    contents,
    credit,
    rulebook,
    rulebook_of,
    sections_for,
    sections_on,
)
from bladework.rulebook.text import markdown

__all__ = [
    "KEY",
    "Figures",
    "Grid",
    "Section",
    "contents",
    "credit",
    "markdown",
    "rulebook",
    "rulebook_of",
    "sections_for",
    "sections_on",
]
