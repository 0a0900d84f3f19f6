"""Typed values as plain data and back. Plain data has every field and names every enum's member, so its
meaning does not depend on today's defaults or on the order of an enum."""

import dataclasses
from collections.abc import Callable, Mapping
from enum import Enum, Flag
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect, structs

from bladework.journal.errors import damaged

T = TypeVar("T")

_SCALARS = frozenset({bool, int, float, str, type(None)})
_NO_DEFAULT = object()


def plain(value: Any) -> Any:
    """Dicts with text for keys, lists, text, numbers, booleans and None."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, tuple | list):
        return [each if type(each) in _SCALARS else plain(each) for each in value]
    if isinstance(value, Struct):
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        data = tag | {
            name: each if type(each) in _SCALARS else plain(each)
            for name, each in zip(value.__struct_encode_fields__, structs.astuple(value), strict=True)
        }
        return list(data.values()) if config.array_like else data
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(each) for key, each in value.items()}
    if isinstance(value, Enum) and not isinstance(value, Flag):
        return value.value if isinstance(value.value, str) else value.name.lower().replace("_", "-")
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=str)
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return msgspec.to_builtins(value)


def typed(data: Any, kind: type[T]) -> T:
    """A field that the data lacks takes its default. One that the type lacks is a `ValidationError`."""
    return msgspec.convert(rewritten(data, layout(kind), _known_fields, _number), kind, str_keys=True)


class Layout(Struct, omit_defaults=True):
    """Where a type's data holds structs and numbered enums. A union fills in the parts of each member."""

    fields: frozenset[str] | None = None
    defaults: dict[str, Any] = {}
    """Of a struct that omits them when it is encoded."""
    inner: dict[str, "Layout"] = {}
    """Of those fields that have a layout."""
    tag_field: str = ""
    tagged: dict[str, "Layout"] = {}
    keys: "Layout | None" = None
    values: "Layout | None" = None
    items: "Layout | None" = None
    places: list["Layout"] = []
    """Of a tuple with a type for each place."""
    numbers: dict[str, Any] = {}
    """An enum's, by the names of its members."""


_BARE = Layout()


def rewritten(
    data: Any,
    layout: Layout,
    struct: Callable[[dict[str, Any], Layout], dict[str, Any]],
    member: Callable[[Any, Layout], Any],
) -> Any:
    """The data with each struct in it put through `struct`, and each numbered enum through `member`."""

    def walk(data: Any, layout: Layout) -> Any:
        if isinstance(data, dict):
            if layout.tagged:
                layout = layout.tagged.get(str(data.get(layout.tag_field)), _BARE)
            if layout.fields is not None or layout.defaults or layout.inner:
                data = struct(data, layout)
                for name in layout.inner.keys() & data.keys():
                    data[name] = walk(data[name], layout.inner[name])
            elif layout.keys or layout.values:
                keys, values = layout.keys or _BARE, layout.values or _BARE
                return {walk(key, keys): walk(each, values) for key, each in data.items()}
            return data
        if isinstance(data, list | tuple):
            if layout.places:
                return [*map(walk, data, layout.places), *data[len(layout.places) :]]
            return [walk(each, layout.items) for each in data] if layout.items else data
        return member(data, layout) if layout.numbers else data

    return walk(data, layout)


def _known_fields(data: dict[str, Any], layout: Layout) -> dict[str, Any]:
    if unknown := data.keys() - (layout.fields or ()):
        raise damaged(f"it holds `{min(unknown)}`, which this release does not know")
    # msgspec omits only the default object itself, and equal situations must have equal bytes.
    default = layout.defaults.get
    return {name: each for name, each in data.items() if each != default(name, _NO_DEFAULT)}


def _number(data: Any, layout: Layout) -> Any:
    if not isinstance(data, Enum) and str(data).lstrip("-").isdecimal():
        raise msgspec.ValidationError(f"it holds {data} in place of a name such as `{min(layout.numbers)}`")
    return layout.numbers.get(data, data)


def _layout(kind: Any) -> Layout:
    return _laid_out(inspect.type_info(kind), {})


layout: Callable[[Any], Layout] = cache(_layout)


def _laid_out(info: inspect.Type, begun: dict[Any, Layout]) -> Layout:
    """`begun` holds the structs met so far, since one may hold its own kind."""
    match info:
        case inspect.Metadata():
            return _laid_out(info.type, begun)
        case inspect.UnionType():
            return _either(info.types, begun)
        case inspect.EnumType() if not issubclass(info.cls, Flag):
            numbers = {plain(each): each.value for each in info.cls if not isinstance(each.value, str)}
            return Layout(numbers=numbers) if numbers else _BARE
        case (
            inspect.StructType()
            | inspect.DataclassType()
            | inspect.TypedDictType()
            | inspect.NamedTupleType()
        ):
            return begun.get(info.cls) or _of_fields(info, begun)
        case inspect.TupleType():
            places = [_laid_out(each, begun) for each in info.item_types]
            return Layout(places=places) if any(each is not _BARE for each in places) else _BARE
        case inspect.CollectionType():
            items = _laid_out(info.item_type, begun)
            return _BARE if items is _BARE else Layout(items=items)
        case inspect.DictType():
            keys, values = _laid_out(info.key_type, begun), _laid_out(info.value_type, begun)
            return _BARE if keys is values is _BARE else Layout(keys=keys, values=values)
    return _BARE


def _of_fields(
    info: inspect.StructType | inspect.DataclassType | inspect.TypedDictType | inspect.NamedTupleType,
    begun: dict[Any, Layout],
) -> Layout:
    begun[info.cls] = found = Layout()
    tag = [info.tag_field] if isinstance(info, inspect.StructType) and info.tag_field else []
    inner = {field.encode_name: _laid_out(field.type, begun) for field in info.fields}
    if getattr(info, "array_like", isinstance(info, inspect.NamedTupleType)):
        found.places = [_BARE] * len(tag) + list(inner.values())
        return found
    found.fields = frozenset([*tag, *inner])
    found.inner = {name: each for name, each in inner.items() if each is not _BARE}
    omits = isinstance(info, inspect.StructType) and info.cls.__struct_config__.omit_defaults
    for field in info.fields if omits else ():
        if field.default is not msgspec.NODEFAULT:
            found.defaults[field.encode_name] = plain(field.default)
        elif field.default_factory is not msgspec.NODEFAULT:
            found.defaults[field.encode_name] = plain(field.default_factory())
    return found


def _either(members: tuple[inspect.Type, ...], begun: dict[Any, Layout]) -> Layout:
    """msgspec allows a union one member for each kind of data, besides structs that have tags."""
    laid = [(each, found) for each in members if (found := _laid_out(each, begun)) is not _BARE]
    if len(laid) < 2:
        return laid[0][1] if laid else _BARE
    union = Layout()
    for member, found in laid:
        if isinstance(member, inspect.StructType) and member.tag_field:
            union.tag_field, union.tagged[str(member.tag)] = member.tag_field, found
        else:
            union = structs.replace(
                union, **{key: part for key, part in structs.asdict(found).items() if part}
            )
    return union
