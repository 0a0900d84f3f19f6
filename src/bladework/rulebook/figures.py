"""Puts the figures in force into a manual's text, where it names them in braces."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self

from bladework.engine.fight import Fight, Kind, Maneuver, conditions_of
from bladework.engine.manual import Origin
from bladework.engine.powers.definitions import Power
from bladework.engine.shapes import figures_in, written
from bladework.engine.system import AnySystem

PLACEHOLDER = re.compile(r"\{([a-z][\w.-]*)(:\+)?\}")


class Figures:
    """The maneuvers and switches of one fight, or else the game's own."""

    def __init__(self, system: AnySystem, maneuvers: Iterable[Maneuver] = (), switches: Any = None) -> None:
        self.system = system
        self.maneuvers = [each for each in maneuvers if each.kind is not Kind.POWER] or list(system.maneuvers)
        self._switches = switches or system.rules_type()
        self.powers: Mapping[str, Power] = {}
        self.condition_rules = conditions_of(system)
        self.mapped = bool(system.map_rules)
        """Whether what needs a map belongs in the book."""

    @classmethod
    def of(cls, fight: Fight, *, powers: bool = True) -> Self:
        """With the fight's powers and its own conditions, unless they are to be kept from the players."""
        figures = cls(fight.system, fight.maneuvers.values(), fight.rules)
        figures.mapped = bool(fight.map)
        if powers:
            figures.powers, figures.condition_rules = fight.powers, fight.conditions
        return figures

    @cached_property
    def _in_force(self) -> dict[str, Any]:
        return _by_key(self.maneuvers, self._switches)

    @cached_property
    def _as_written(self) -> dict[str, Any]:
        return _by_key(self.system.maneuvers, self.system.rules_type())

    def fill(self, text: str, about: Maneuver | None = None) -> str:
        """A figure that a house rule has changed says so, lest it pass for the game's."""

        def figure(match: re.Match[str]) -> str:
            keys = [(match[1], match[1])]
            if about:
                keys.insert(0, (f"{about.name}.{match[1]}", f"{about.based_on or about.name}.{match[1]}"))
            for key, own_key in keys:
                if key in self._in_force and own_key in self._as_written:
                    now, own = (
                        f"{value:+}" if match[2] else written(value)
                        for value in (self._in_force[key], self._as_written[own_key])
                    )
                    return now if now == own else f"{now} (a house rule, in place of {own})"
            return match[0]

        return PLACEHOLDER.sub(figure, text)

    def conditions(self) -> dict[str, str]:
        """What each condition does. One that is not the game's says whose it is."""
        own, common = self.system.conditions, conditions_of(self.system)
        return {
            name: self.fill(rule.text)
            if name in own
            else f"{Origin.RULING.capitalize() if name in common else 'House rule'}: {rule.text}"
            for name, rule in self.condition_rules.items()
        }

    def circumstances(self) -> dict[str, str]:
        return {each.name: self.fill(each.text) for each in self.system.circumstances}


def _by_key(maneuvers: Iterable[Maneuver], switches: Any) -> dict[str, Any]:
    found = {key: value for key, value, _ in figures_in(switches, "rules.")}
    for each in maneuvers:
        found |= {key: value for key, value, _ in figures_in(each.figures, f"{each.name}.")}
    return found
