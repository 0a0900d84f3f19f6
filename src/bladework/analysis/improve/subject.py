"""The fighter who is to be improved, and what a change makes of its sheet.

A total that a file writes is final, so it would hide a new point and be lost with an old weapon. Here it
moves by as much as the figure that the rules would work out, which keeps whatever else went into it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from bladework.analysis.improve.patches import Patch, Path, as_table, look_up, without
from bladework.encounter.building import KEYS, build, keys_of, overrides_of, rules_in_force
from bladework.encounter.entrants import entrant, fighter_type
from bladework.encounter.reading import Reader, keyed
from bladework.encounter.swaps import without_stale_figures
from bladework.engine.dice import Dice, dice
from bladework.engine.fight import Fight
from bladework.engine.names import slug
from bladework.engine.shapes import Shape, shape_of


class Subject:
    def __init__(self, encounter: Mapping[str, Any], actor: str, sets: Sequence[str] = ()) -> None:
        """`actor` is a fighter, or else the name that several like copies share."""
        self.encounter, self.sets = keyed(encounter, KEYS), tuple(sets)
        self.fight, overrides = build(encounter, sets), overrides_of(sets)
        self.rules = rules_in_force(self.encounter, [each for each in overrides if each.of_rules])
        self.name, self.index = _named(self.fight, actor)
        self.entrant = self.fight.entrants[self.index]
        own = [each for each in overrides if not each.of_rules]
        self.keys = keys_of(self.encounter["fighters"], self.rules, own)[self.index]
        self.shape = shape_of(fighter_type(self.fight.system))
        self._reader = Reader(self.rules.equipment)
        figures = self._totals(self.entrant.sheet)
        self._written = {
            path: value
            for path in figures
            for value, shape in [self.look_up(path)]
            if value is not None and not shape.grows
        }
        self._usual = self._worked_out(self.keys) if self._written else figures

    def look_up(self, path: Path) -> tuple[Any, Shape]:
        return look_up(self.keys, self.shape, path)

    def figure(self, path: Path) -> Any:
        """As it is written, or else worked out."""
        value = self.look_up(path)[0]
        return self._usual.get(path, 0) if value is None else value

    @property
    def has_totals(self) -> bool:
        return bool(self._written)

    def changed(self, table: Mapping[str, Any]) -> Any:
        """Its keys once this table of changes is given as a `--set`."""
        system = self.fight.system
        keys = self._reader.read(table, self.shape, self.keys)
        return self._reader.read(
            table, self.shape, without_stale_figures(self.keys, keys, self.shape, system)
        )

    def moved_totals(self, patch: Patch) -> Patch:
        """What must be written besides, for the totals to follow the change."""
        if not self._written:
            return {}
        keys = self.changed(as_table(patch))
        after, moved = self._worked_out(keys), {}
        for path in (each for each in self._written if each in after):
            left, shape = look_up(keys, self.shape, path)
            # Protection with no armor named is taken for some armor, which the new one replaces.
            if left is None and not _as_dice(self._usual[path]).mean and (shape.includes[:1] in patch):
                continue
            wanted = _moved(self._written[path], self._usual[path], after[path], shape)
            if _as_dice(wanted) != _as_dice(after[path] if left is None else left):
                moved[path] = wanted
        return moved

    def _worked_out(self, keys: Any) -> dict[Path, int | Dice]:
        for path in self._written:
            keys = without(keys, self.shape, path)
        # Wounds that a written health can bear may be too many for the usual one.
        keys = self._reader.read({"wounds": 0, "nonlethal": 0}, self.shape, keys)
        return self._totals(entrant(keys, self.entrant.side, "", self.rules).sheet)

    def _totals(self, sheet: Any) -> dict[Path, int | Dice]:
        return {tuple(key.split(".")): value for key, value in self.fight.system.totals(sheet).items()}

    def fight_with(self, change: str) -> Fight:
        """Raises `BadInput` if the rules forbid it."""
        return build(self.encounter, [*self.sets, change])

    def new_shortfalls(self, fight: Fight) -> list[str]:
        before = fight.system.shortfalls(self.entrant.sheet)
        return [
            each for each in fight.system.shortfalls(fight.entrants[self.index].sheet) if each not in before
        ]


def _named(fight: Fight, actor: str) -> tuple[str, int]:
    copies = [at for at, each in enumerate(fight.entrants) if each.group and slug(each.group) == slug(actor)]
    alone = slug(actor) in (slug(each.name) for each in fight.entrants)
    if copies and not alone:
        first, *rest = (fight.entrants[at] for at in copies)
        if all((each.sheet, each.side) == (first.sheet, first.side) for each in rest):
            return first.group, copies[0]
    index = fight.index(actor)
    return fight.entrants[index].name, index


def _as_dice(figure: int | str | Dice) -> Dice:
    return (
        figure if isinstance(figure, Dice) else dice(figure) if isinstance(figure, str) else Dice((), figure)
    )


def plus(figure: int | str, more: int) -> int | str:
    return figure + more if isinstance(figure, int) else str(dice(figure) + more)


def _moved(written: int | str, before: int | Dice, after: int | Dice, shape: Shape) -> int | str:
    old, new = _as_dice(before), _as_dice(after)
    if old.sides != new.sides:
        return str(new + round(_as_dice(written).mean - old.mean))
    moved = plus(written, new.bonus - old.bonus)
    return max(moved, int(shape.low)) if isinstance(moved, int) and shape.low is not None else moved
