"""What a game says about itself. `bladework rules`, the browser and the docs all draw on it.

Any of its text may name a figure in braces, and then shows the one in force: `{bonus:+}` is a figure of the
maneuver that the text is about, `{feint.to_hit}` another maneuver's, and `{rules.hit_base}` a switch.
"""

import re
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from bladework.engine.conditions import Condition


class Origin(StrEnum):
    """Whose rule something is."""

    GAME = "game's rule"
    STAND_IN = "stand-in"
    """Borrowed from a related game, where this one's rule is not known."""
    RULING = "our ruling"


class Rule(Struct, frozen=True):
    """One line of the manual."""

    topic: str
    """A maneuver's name, or a heading such as `initiative`."""
    origin: Origin
    text: str
    switch: str = ""
    """The key under `[rules]` that reads it the other way."""


_ORIGINS = {"Game": Origin.GAME, "Stand-in": Origin.STAND_IN, "Ruling": Origin.RULING}
_START = r"(?m)^\s*(?:# (.+)$|(Game|Stand-in|Ruling)(?: \((\w+)\))?:)"


def rules_in(text: str, topic: str = "") -> tuple[Rule, ...]:
    """Rules as a game's source writes them. Each starts a line with whose it is and, if it has one, its
    switch, and runs on to the next. A heading starts another topic.

        # stun
        Game: A heavy blow stuns.
        Ruling (stuns_stack): Stuns do not add up.
    """
    preamble, *parts = re.split(_START, text)
    if preamble.strip():
        raise ValueError(f"a rule starts with Game:, Stand-in: or Ruling:, not {preamble.strip()[:40]!r}")
    found = []
    for heading, origin, switch, words in zip(*[iter(parts)] * 4, strict=True):
        if heading:
            topic = heading
        else:
            found.append(Rule(topic, _ORIGINS[origin], " ".join(words.split()), switch or ""))
    return tuple(found)


class Circumstance(Struct, frozen=True):
    """A flag that the GM sets on a fighter."""

    name: str
    text: str
    on: Literal["actor", "target"] = "actor"
    """Whom `--with NAME` puts it on."""
    lasting: bool = False
    """It goes with the fighter to the next fight, as a heavy load does. The rest belong to the scene."""


class Manual(Struct, frozen=True):
    credit: str
    """Where the game comes from, and how much of it is ours."""
    play: str
    """How a round goes, in a few Markdown paragraphs."""
    equipment: str
    """Whose figures the equipment tables hold."""
    rules: tuple[Rule, ...]
    """Those that belong to no one maneuver."""
    sources: tuple[str, ...] = ()
    """The web addresses of the game's own rules."""


class View(Struct, frozen=True):
    """One fighter's card at the table."""

    fighting: bool
    conditions: tuple[Condition, ...] = ()
    holding: tuple[str, ...] = ()
    figures: tuple[tuple[str, str], ...] = ()
    """What the GM wants at a glance, such as defense or actions left. Players never see a monster's."""
