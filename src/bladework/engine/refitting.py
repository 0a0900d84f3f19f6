"""A status numbers weapons by their places on the sheet, so it must follow when the GM changes the list."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bladework.engine.fighter import AnyFighter


class Places:
    """Where each weapon of an old list is in the new one. They are known by their names."""

    def __init__(self, before: Sequence[Any], after: Sequence[Any]) -> None:
        names: list[str | None] = [each.name for each in after]
        self.new_first = [each.name for each in before[:1]] != names[:1]
        """Another weapon heads the list, and so belongs in hand."""
        self._places: dict[int, int] = {}
        for place, weapon in enumerate(before):
            if weapon.name in names:
                self._places[place] = names.index(weapon.name)
                names[self._places[place]] = None

    def of(self, place: int | None) -> int | None:
        """None for a weapon that is gone."""
        return None if place is None else self._places.get(place)

    def all_of(self, places: Iterable[int]) -> tuple[int, ...]:
        return renumbered(places, self.of)


def renumbered(items: Iterable[int], number: Callable[[int], int | None]) -> tuple[int, ...]:
    return tuple(sorted(new for new in map(number, items) if new is not None))


def renumber_lying(holder: AnyFighter, number: Callable[[int], int | None]) -> None:
    """The items that it has left on the map."""
    moved = ((number(item), square) for item, square in holder.status.lying)
    holder.status.lying = tuple(sorted((item, square) for item, square in moved if item is not None))
