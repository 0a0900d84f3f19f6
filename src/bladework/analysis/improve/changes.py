"""The changes to try, found from the annotations of the game's sheet."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from bladework.analysis.improve.patches import Patch, Path, as_set
from bladework.analysis.improve.subject import Subject, plus
from bladework.encounter.columns import item_shape
from bladework.encounter.swaps import TRAINING
from bladework.engine.errors import BadInput
from bladework.engine.fight import Fight
from bladework.engine.names import listed, slug, spoken
from bladework.engine.shapes import Field, Shape, shape_of

Kind = Literal["point", "weapon", "armor", "shield"]
GEAR: dict[str, Kind] = {"weapons": "weapon", "armor": "armor", "shields": "shield"}
"""By the category of equipment."""
NOTHING = "none"


class Change(Struct, frozen=True):
    kind: Kind
    words: str
    patch: Patch
    set: str
    fight: Fight
    supposes: tuple[str, ...]
    scale: float
    """The side's full health now, over that after the change. Health lost is counted in this proportion, or
    else having more of it to lose would look like a cost."""


class LeftOut(Struct, frozen=True):
    kind: Kind
    words: str
    reason: str


def changes_of(subject: Subject) -> tuple[list[Change], list[LeftOut]]:
    """Those that the fighter could make, and those that the rules forbid it."""
    tried = [_tried(subject, "point", words, patch) for words, patch in _points(subject)]
    for field, kind in _gear(subject):
        tried += [_tried_gear(subject, field, kind, name) for name in _others(subject, field, kind)]
    changes = [each for each in tried if isinstance(each, Change)]
    return changes, [each for each in tried if isinstance(each, LeftOut)]


def _tried(subject: Subject, kind: Kind, words: str, patch: Patch, *supposes: str) -> Change | LeftOut:
    text = ""
    try:
        moved = subject.moved_totals(patch)
        text = as_set(subject.name, _shortest(subject, patch | moved))
        fight = subject.fight_with(text)
    except BadInput as error:
        reason = str(error).removeprefix(f"--set {text}").rpartition(": ")[2].partition(". ")[0]
        return LeftOut(kind, words, reason.rstrip("."))
    if kind != "point" and (shortfalls := subject.new_shortfalls(fight)):
        return LeftOut(kind, words, shortfalls[0])
    before, after = (_side_health(each, subject.entrant.side) for each in (subject.fight, fight))
    totals = [f"{spoken(path[-1])} {value}" for path, value in moved.items() if value != subject.figure(path)]
    return Change(kind, words, patch | moved, text, fight, (*supposes, *totals), before / after)


def _side_health(fight: Fight, side: str) -> int:
    return sum(fight.system.health(each.sheet) for each in fight.entrants if each.side == side)


def _shortest(subject: Subject, patch: Patch) -> Patch:
    """`weapons.1=mace` says as much as `weapons.1.name=mace`."""
    (path, value), *more = patch.items()
    piece = subject.look_up(path[:-1])[1].shorthand if path[1:] and not more else None
    return {path[:-1]: value} if piece and piece.key == path[-1] else patch


# Points


def _points(subject: Subject) -> Iterator[tuple[str, Patch]]:
    for field in _fields(subject):
        if field.shape.grows and field.shape.kind == "table":
            for skill, level in _skills(subject, field).items():
                yield f"{skill} {field.key.removesuffix('s')} {level + 1}", {(field.key, skill): level + 1}
        elif field.shape.grows:
            yield from _next_point(subject, (field.key,), "")
        for path, name in _pieces(subject, field):
            for part in item_shape(field).fields:
                if part.shape.grows:
                    yield from _next_point(subject, (*path, part.key), f"{name} ")


def _next_point(subject: Subject, path: Path, whose: str) -> Iterator[tuple[str, Patch]]:
    now, shape = subject.figure(path), subject.look_up(path)[1]
    assert shape.grows
    if now not in (shape.high, shape.grows.top or None):
        yield f"{whose}{spoken(path[-1])} {plus(now, 1)}", {path: plus(now, 1)}


def _skills(subject: Subject, field: Field) -> dict[str, int]:
    """The level of each that it has, that its weapons call for, or that calls for no weapon."""
    assert field.shape.grows
    carried = [
        name for each, kind in _gear(subject) if kind == "weapon" for _, name in _pieces(subject, each)
    ]
    levels = {spoken(slug(name)): level for name, level in getattr(subject.keys, field.name).items()}
    wanted = [*(_skill_for(subject, field, name) for name in carried), *field.shape.grows.others]
    return dict.fromkeys(wanted, 0) | levels


def _skill_for(subject: Subject, field: Field, weapon: str) -> str:
    assert field.shape.grows
    return spoken(
        slug(getattr(subject.rules.equipment["weapons"][weapon], field.shape.grows.by_weapon) or weapon)
    )


# Equipment


def _fields(subject: Subject) -> tuple[Field, ...]:
    return shape_of(subject.fight.system.written_type).fields


def _name_shape(field: Field) -> Shape:
    piece = item_shape(field)
    return piece.shorthand.shape if piece.shorthand else piece


def _pieces(subject: Subject, field: Field) -> list[tuple[Path, str]]:
    """Where each piece of equipment under this key is written, and its name."""
    held, piece = getattr(subject.keys, field.name), item_shape(field)
    if not (held and _name_shape(field).picks):
        return []
    paths = (
        [(field.key, str(at + 1)) for at in range(len(held))] if piece is not field.shape else [(field.key,)]
    )
    named = (piece.shorthand.key,) if piece.shorthand else ()
    return [(path, subject.look_up((*path, *named))[0]) for path in paths]


def _gear(subject: Subject) -> list[tuple[Field, Kind]]:
    """The keys that name equipment. Where a game has only one shield, its key is a flag."""
    flags: dict[str, Kind] = {kind: kind for kind in GEAR.values()}
    return [
        (field, kind)
        for field in _fields(subject)
        if (
            kind := flags.get(field.key) if field.shape.kind == "flag" else GEAR.get(_name_shape(field).picks)
        )
    ]


def _in_use(subject: Subject, field: Field) -> Any:
    if field.shape.kind == "flag":
        return getattr(subject.keys, field.name)
    return next((name for _, name in _pieces(subject, field)), NOTHING)


def _is_of_the_body(subject: Subject, field: Field, name: str) -> bool:
    shape = _name_shape(field)
    return name in shape.bare or getattr(subject.rules.equipment[shape.picks][name], "natural", False)


def _others(subject: Subject, field: Field, kind: Kind) -> list[Any]:
    """A beast has no use for equipment, and a skill with bare hands is no skill with a weapon."""
    weapons, now = getattr(subject.entrant.sheet, "weapons", ()), _in_use(subject, field)
    natural = [each.traits.natural for each in weapons] if subject.fight.system.powers else []
    armed = any(kind == "weapon" and _pieces(subject, each) for each, kind in _gear(subject))
    if armed and natural and all(natural):
        return []
    if field.shape.kind == "flag":
        return [not now]
    rows = [name for name in subject.rules.equipment[_name_shape(field).picks] if name != now]
    if kind != "weapon":
        return [*rows, *[NOTHING] * (now != NOTHING and NOTHING not in rows and field.shape.optional)]
    if now != NOTHING and (_is_of_the_body(subject, field, now) or any(natural[:1])):
        return []
    return [name for name in rows if not _is_of_the_body(subject, field, name)]


def _tried_gear(subject: Subject, field: Field, kind: Kind, name: Any) -> Change | LeftOut:
    if name in (NOTHING, True, False):
        return _tried(subject, kind, f"{'a' if name is True else 'no'} {kind}", {(field.key,): name})
    words = name if kind == "weapon" or kind in name else f"{name} {kind}"
    patch, supposes = _swap(subject, field, name)
    found = _tried(subject, kind, words, patch, *supposes)
    for other, its_kind in _gear(subject) if kind == "weapon" and isinstance(found, LeftOut) else ():
        if its_kind == "shield" and (held := _in_use(subject, other)) not in (NOTHING, False):
            freed = patch | {(other.key,): False if held is True else NOTHING}
            return _tried(subject, kind, f"{words}, no shield", freed, *supposes)
    return found


def _swap(subject: Subject, field: Field, name: str) -> tuple[Patch, list[str]]:
    """An ordinary piece in place of the first, with the same training. Also what that supposes, in words."""
    piece, old = item_shape(field), _in_use(subject, field)
    path = (field.key,) if piece is field.shape else (field.key, "1")
    if not piece.shorthand:
        return {path: name}, []
    patch: Patch = {(*path, piece.shorthand.key): name}
    if old == NOTHING:
        return patch, []
    # What may be left unwritten goes with the old piece by itself. Its magic and its powers would not.
    special = [
        part
        for part in piece.fields[1:]
        if not (part.shape.optional or part.key in TRAINING)
        and subject.look_up((*path, part.key))[0] != part.default
    ]
    patch |= {(*path, part.key): part.default for part in special}
    supposes = [f"without the {old}'s {listed(spoken(part.key) for part in special)}"] if special else []
    if _name_shape(field).picks != "weapons":
        return patch, supposes
    for table in (each for each in _fields(subject) if each.shape.grows and each.shape.grows.by_weapon):
        levels, skill = _skills(subject, table), _skill_for(subject, table, name)
        if (level := levels[_skill_for(subject, table, old)]) > levels.get(skill, 0):
            patch[table.key, skill] = level
            supposes.append(f"{skill} {table.key.removesuffix('s')} {level}")
    if old in subject.entrant.routine:
        patch["routine",] = [name if each == old else each for each in subject.entrant.routine]
    return patch, supposes
