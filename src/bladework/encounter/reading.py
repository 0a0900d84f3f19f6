"""Values as people write them, checked against a shape and made into a game's structs."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

from bladework.encounter.numbers import as_number, as_roll
from bladework.engine import limits
from bladework.engine.dice import dice
from bladework.engine.errors import BadInput, within
from bladework.engine.names import find, printable, slug
from bladework.engine.notation import DAMAGE_TYPES, plain
from bladework.engine.powers.definitions import WeaponTraits
from bladework.engine.shapes import Shape
from bladework.engine.system import Equipment

_FLAGS = dict.fromkeys(["true", "yes", "y", "on", "x", "1"], True)
_FLAGS |= dict.fromkeys(["false", "no", "n", "off", "0"], False)
_LONGEST_LIST = 200


def keyed(raw: Any, known: Iterable[str], what: str = "key") -> dict[str, Any]:
    """A table under the known spellings of its keys."""
    known = list(known)
    keys = [_key(written, known, what) for written in table(raw)]
    _check_distinct(keys)
    return dict(zip(keys, raw.values(), strict=True))


def _key(written: str, known: Iterable[str], what: str = "key") -> str:
    with within("", written):
        return find(written, known, what)


def refuse_key(key: str, problem: str) -> NoReturn:
    with within(key, key):
        raise BadInput(problem)


def table(raw: Any) -> Mapping[str, Any]:
    if not isinstance(raw, Mapping):
        raise _wrong("a table of keys and values", raw)
    _check_distinct(raw)
    return raw


def _check_distinct(keys: Iterable[str]) -> None:
    seen = set()
    for key in keys:
        if slug(key) in seen:
            with within("", key):
                raise BadInput(f"{slug(key)[:60]} is given twice.")
        seen.add(slug(key))


def items_in(text: str) -> list[str]:
    """The items of a list that is written as text: `great-blow, strike`."""
    return (
        [] if slug(text) == "none" else [item for part in re.split("[,;\n]", text) if (item := part.strip())]
    )


def nested(path: Iterable[str], value: Any) -> Any:
    """`a.b` and 1 as `{"a": {"b": 1}}`."""
    for key in reversed(list(path)):
        value = {key: value}
    return value


class Reader:
    """Reads against the equipment in force."""

    def __init__(self, equipment: Equipment) -> None:
        self.equipment = equipment

    def read(self, raw: Any, shape: Shape, base: Any = None) -> Any:
        """With a `base`, a table in `raw` changes only the parts that it names."""
        if shape.optional and (raw is None or _says_none(raw, shape, self.equipment)):
            return None
        match shape.kind:
            case "whole" | "number":
                return (shape.rolled and as_roll(raw)) or _number(raw, shape)
            case "flag":
                return _flag(raw)
            case "text":
                return self._text(raw, shape)
            case "dice":
                return str(dice(str(raw) if type(raw) is int else _text(raw)))
            case "word":
                return shape.words[find(str(raw) if type(raw) is int else _text(raw), shape.words, "value")]
            case "list":
                return self._list(raw, shape, base)
            case "table":
                return self._table(raw, shape, base or {})
            case "struct":
                return self._struct(raw, shape, base)
            case "either":
                return self._either(raw, shape, base)

    def _text(self, raw: Any, shape: Shape) -> str:
        if not shape.picks:
            return _text(raw, limits.TEXT_LENGTH if shape.long else limits.NAME_LENGTH)
        return find(_text(raw), self.equipment[shape.picks], shape.picks.removesuffix("s"))

    def _list(self, raw: Any, shape: Shape, base: tuple[Any, ...] | None) -> tuple[Any, ...]:
        if isinstance(raw, str):
            raw = items_in(raw)
        if numbered := isinstance(raw, Mapping) and any(key.isdecimal() for key in raw):
            items, changes = list(base or ()), raw
        else:
            items, changes = [], {str(at): each for at, each in enumerate(_as_list(raw), start=1)}
        for key, change in changes.items():
            if not re.fullmatch("[0-9]{1,4}", key) or not 1 <= int(key) <= len(items) + 1:
                raise BadInput(f"there is no item {key[:20]!r}: the list has {len(items)}, counted from 1.")
            at = int(key) - 1
            with within(f"item {key}" if len(changes) > 1 else "", key if numbered else at):
                items[at : at + 1] = [self.read(change, shape.items[0], items[at] if items[at:] else None)]
        if shape.length not in (None, len(items)):
            raise BadInput(f"expected {shape.length} items, not {len(items)}.")
        return tuple(items)

    def _table(self, raw: Any, shape: Shape, base: Mapping[str, Any]) -> dict[str, Any]:
        if isinstance(raw, str):
            raw, base = pairs_in(raw), {}
        found = dict(base)
        spelling = {slug(key): key for key in base}
        for written, value in table(raw).items():
            key = spelling.get(slug(written), _text(written))
            if shape.names and isinstance(value, str) and slug(value) == "none":
                # So that a fighter can do without one of its creature's resistances.
                found.pop(key, None)
                continue
            with within(key, written):
                found[key] = self.read(value, shape.items[0], found.get(key))
        return found

    def _struct(self, raw: Any, shape: Shape, base: Any) -> Any:
        if isinstance(raw, str) and shape.shorthand:
            raw = {shape.shorthand.key: raw}
        fields = {field.key: field for field in shape.fields}
        long = {slug(field.shape.short): field.key for field in shape.fields if field.shape.short}
        spelling: dict[str, str] = {}
        for written in table(raw):
            key = long.get(slug(written)) or _key(written, fields)
            if spelling.setdefault(key, written) != written:
                with within("", spelling[key] if written == key else written):
                    raise BadInput(f"{key} is given twice, in full and by its abbreviation.")
        values = {} if base is None else {field.name: getattr(base, field.name) for field in shape.fields}
        for key, written in spelling.items():
            field, value = fields[key], raw[written]
            with within("" if field is shape.shorthand and field.shape.picks else key, written):
                values[field.name] = self.read(value, field.shape, values.get(field.name, field.default))
        if issubclass(shape.struct, WeaponTraits) and "damage" in spelling and "type" not in spelling:
            values["type"] = _type_in(raw[spelling["damage"]]) or values.get("type", "")
        for field in shape.fields:
            if field.required and field.name not in values:
                meaning = f" ({field.shape.description.rstrip('.')})" if field.shape.description else ""
                with within("", field.key):
                    raise BadInput(f"{field.key} is missing{meaning}.")
        return shape.struct(**values)

    def _either(self, raw: Any, shape: Shape, base: Any) -> Any:
        *others, last = shape.items
        for other in others:
            try:
                return self.read(raw, other)
            except BadInput:
                continue
        return self.read(raw, last, base if last.struct and isinstance(base, last.struct) else None)


def _type_in(damage: Any) -> str:
    """`1d8 fire` gives a weapon its type too, if it names only one."""
    types = types_in(damage) if isinstance(damage, str) else []
    return types[0] if len(types) == 1 else ""


def types_in(damage: str) -> list[str]:
    return sorted(set(re.findall(rf"\b({DAMAGE_TYPES})\b", plain(damage))))


def _says_none(raw: Any, shape: Shape, equipment: Equipment) -> bool:
    names = [*shape.words, *equipment.get(shape.picks, ())]
    return isinstance(raw, str) and slug(raw) in ("", "none") and slug(raw) not in names


def _wrong(expected: str, raw: Any) -> BadInput:
    kinds = {dict: "a table", list: "a list", type(None): "nothing", bool: str(raw is True).lower()}
    return BadInput(f"expected {expected}, not {kinds.get(type(raw)) or repr(raw)[:40]}.")


def _as_list(raw: Any) -> list[Any]:
    if not isinstance(raw, list | tuple | Mapping):
        raise _wrong("a list", raw)
    if len(raw) > _LONGEST_LIST:
        raise BadInput(f"the list passes the limit of {_LONGEST_LIST} items.")
    return [raw] if isinstance(raw, Mapping) else list(raw)


def pairs_in(text: str) -> dict[str, str]:
    """`hand axe 1, riding = 2` as a table."""
    pairs = [re.fullmatch(r"(.+?)[\s=:]+([^\s=:]+)", _text(item)) for item in _as_list(items_in(text))]
    if not all(pairs):
        raise _wrong("names with values, such as 'riding 2, hand axe 1'", text)
    _check_distinct(pair[1] for pair in pairs if pair)
    return {pair[1]: pair[2] for pair in pairs if pair}


def _text(raw: Any, limit: int = limits.NAME_LENGTH) -> str:
    if not isinstance(raw, str):
        raise _wrong("text in quotes", raw)
    if len(raw) > limit:
        raise BadInput(f"the text passes the limit of {limit:,} characters.")
    return printable(" ".join(unicodedata.normalize("NFC", raw).split()))


def _flag(raw: Any) -> bool:
    if not isinstance(raw, bool | str) or slug(str(raw)) not in _FLAGS:
        raise _wrong("true or false", raw)
    return _FLAGS[slug(str(raw))]


def _number(raw: Any, shape: Shape) -> float:
    if (number := as_number(raw, shape)) is None:
        raise _wrong("a whole number" if shape.kind == "whole" else "a number", raw)
    return number
