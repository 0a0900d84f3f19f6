"""The form for one fighter's sheet."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, takewhile

from msgspec import Struct, structs

from bladework import encounter
from bladework.encounter.bestiary import bestiary
from bladework.encounter.columns import item_shape, weapon_traits
from bladework.encounter.creatures import read_fighter
from bladework.encounter.entrants import CREATURE_KEYS
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.known_names import summary
from bladework.encounter.mistakes import sift
from bladework.encounter.reading import Reader
from bladework.encounter.swaps import totals
from bladework.encounter.written import Written
from bladework.engine import BadInput, slug, tactics
from bladework.engine.conditions import COMMON
from bladework.engine.errors import Path
from bladework.engine.fight import Kind
from bladework.engine.powers.definitions import Morale
from bladework.engine.powers.sentences import morale_sentence
from bladework.engine.shapes import Field, Shape, shape_of
from bladework.web.pages.builder.controls import (
    Control,
    Offer,
    fields,
    is_set,
    key_of,
    offers_of,
    picking,
    walk,
)
from bladework.web.pages.builder.drafts import creature_of, known
from bladework.web.pages.rendering import titled

TACTICS = {"default": "Sensible", "plain": "Plain attacks only", "random": "At random", "best": "Best play"}
_MORALES = {
    "When half its side is beaten": {"losses": 0.5},
    "When it is down to a quarter of its health": {"health": 0.25},
    "When its leader is beaten": {"leader": ""},
}


class Sheet(Struct, frozen=True):
    path: Path
    head: list[Control]
    main: list[Control]
    rest: list[Control]
    traits: list[Control]
    """The powers, morale and so on that it might be given."""
    creature: str
    """What the bestiary says of the creature that it starts from."""

    @property
    def controls(self) -> list[Control]:
        return [*self.head, *self.main, *self.rest, *self.traits]


def sheet(
    fighter: Written, path: Path, rules: HouseRules, mapped: bool = False, kept: Written | None = None
) -> Sheet:
    """The main fields are a game's own, as far as its equipment, and any others that have been given.
    With a `kept` sheet, the fighter holds only what differs from that."""
    system, base = rules.system, creature_of(fighter, rules)
    if kept is not None:
        base = sift(
            kept, lambda rest: read_fighter({"side": ""} | rest, system, Reader(rules.equipment))
        ).rest
    of_bestiary = base and kept is None
    shape, own = shape_of(encounter.fighter_type(system)), shape_of(system.written_type).fields
    controls = {key_of(each): each for each in fields(shape, fighter, base, path, rules)}
    _offer_names(controls, "maneuvers" in fighter or (base is not None and base.maneuvers is not None), rules)
    for key in (each.key for each in shape.fields if _picks(each.shape) or totals(system, each.key)):
        controls[key] = _carried(controls[key], tuple((*path, total) for total in totals(system, key)))
    places = ("at", "facing") if mapped else ("position",) if system.uses_positions else ()
    for key in {"position", "at", "facing"} - {*places, *fighter, *(each.key for each in own)}:
        del controls[key]
    if "facing" in places and controls["facing"].usual == "none":
        controls["facing"] = structs.replace(controls["facing"], usual="nearest foe")
    given = set(fighter) | set(bestiary(system).fighter(fighter["creature"]) if of_bestiary else kept or ())
    creature = summary("creature", fighter["creature"], rules) if of_bestiary else ""
    optional = [key for key in CREATURE_KEYS if key not in given and key not in (each.key for each in own)]
    if system.powers:
        controls["morale"] = _morale(controls["morale"], base.morale if base else None)
    traits = [controls.pop(key) for key in list(controls) if key in optional]
    traits = [each for each in traits if _is_offered(each, rules)]
    for field in own:
        if keys := weapon_traits(item_shape(field)):
            controls[field.key], spare = _without_traits(controls[field.key], keys)
            traits += spare
    head = [controls.pop(key) for key in ("name", "side", "count")]
    upfront = {*_leading([each for each in own if not each.shape.rare]), *places} | (given - {"tactics"})
    upfront |= {"tactics"} if controls["tactics"].parts else set()
    main = [each for key, each in controls.items() if key in upfront]
    rest = [each for key, each in controls.items() if key not in upfront]
    main, rest, traits = (sorted(each, key=_place) for each in (main, rest, traits))
    return Sheet(path, head, main, rest, traits, creature)


def _offer_names(controls: dict[str, Control], limited: bool, rules: HouseRules) -> None:
    listing = [each for each in walk(controls.values()) if key_of(each) == "powers"]
    held = list(dict.fromkeys(slug(str(part.value)) for each in listing for part in each.parts))
    powers = rules.powers.powers
    held = [name for name in held if name in powers.defined or name in powers.stock]
    actions = [name for name in held if powers.known(name).when == "action"]
    circumstances = [each.name for each in rules.system.circumstances]
    controls["circumstances"] = _offering(controls["circumstances"], circumstances)
    controls["maneuvers"] = _only_these(_offering(controls["maneuvers"], rules.maneuvers), limited, rules)
    controls["conditions"] = _conditions(controls["conditions"], rules)
    controls["tactics"] = _tactics(controls["tactics"], [*actions, *rules.maneuvers])
    if rules.system.powers:
        controls["routine"] = _routine(controls["routine"], controls["weapons"])
        controls["used"] = _used(controls["used"], [name for name in held if powers.known(name).limit])


def _is_offered(trait: Control, rules: HouseRules) -> bool:
    if key_of(trait) == "used":
        return bool(trait.offers)
    if key_of(trait) == "fallen":
        return False
    return bool(rules.system.powers) or key_of(trait) in ("prefers", "hidden", "notes")


def _place(control: Control) -> int:
    return {"flag": 1, "names": 2, "pairs": 2, "rows": 3, "group": 3, "long": 4, "stray": 5}.get(
        control.kind, 0
    )


def _picks(shape: Shape) -> bool:
    return bool(shape.picks) or any(map(_picks, (*shape.items, *(each.shape for each in shape.fields))))


def _leading(own: Sequence[Field]) -> Iterator[str]:
    yield from (each.key for each in takewhile(lambda each: not _picks(each.shape), own))
    equipment = dropwhile(lambda each: not _picks(each.shape), own)
    yield from (each.key for each in takewhile(lambda each: _picks(each.shape), equipment))


def _offering(control: Control, names: Iterable[str]) -> Control:
    if control.kind != "names":
        return control
    path = (*control.path, len(control.parts))
    offers = (Offer(titled(name), path, name) for name in names if not known(name, map(str, control.value)))
    return structs.replace(control, offers=tuple(offers))


def _conditions(control: Control, rules: HouseRules) -> Control:
    if control.kind != "rows":
        return control

    def picked(row: Control) -> Control:
        name = [picking(each, "condition", rules) for each in row.parts[:1]]
        says = summary("condition", slug(str(name[0].value)), rules) if name else None
        return structs.replace(row, parts=(*name, *row.parts[1:]), says=says)

    offers = tuple(
        structs.replace(each, value={"name": each.value})
        for each in offers_of("condition", (*control.path, len(control.parts)), rules)
        if each.value in rules.system.conditions or each.value not in COMMON
    )
    return structs.replace(control, parts=tuple(map(picked, control.parts)), offers=offers)


def _routine(control: Control, weapons: Control) -> Control:
    names = dict.fromkeys(str((row.parts[0] if row.parts else row).value) for row in weapons.parts)
    offers = tuple(Offer(titled(name), (*control.path, len(control.parts)), name) for name in names)
    return structs.replace(control, offers=offers) if control.kind == "names" else control


def _used(control: Control, powers: Iterable[str]) -> Control:
    unused = (name for name in powers if not known(name, map(key_of, control.parts)))
    return structs.replace(
        control, offers=tuple(Offer(titled(name), (*control.path, name), 1) for name in unused)
    )


def _morale(control: Control, base: Morale | None) -> Control:
    if control.kind != "rows":
        return control
    if not control.parts:
        offers = tuple(Offer(label, control.path, keys) for label, keys in _MORALES.items())
        return structs.replace(control, offers=offers)
    (group,) = control.parts
    says = ""
    with suppress(BadInput):
        morale = Reader({}).read(control.value or {}, shape_of(Morale), base)
        says = morale_sentence(morale) if morale != Morale(nerve=morale.nerve) else ""
    parts = tuple(structs.replace(each, usual="") if each.usual == "auto" else each for each in group.parts)
    parts = tuple(
        structs.replace(each, label="Health left") if key_of(each) == "health" else each for each in parts
    )
    return structs.replace(control, parts=(structs.replace(group, parts=parts, says=says),))


def _without_traits(weapons: Control, keys: tuple[str, ...]) -> tuple[Control, list[Control]]:
    """Each weapon keeps the traits that it is given. The rest wait among the fighter's."""
    rows, spare = [], []
    for number, row in enumerate(weapons.parts, start=1):
        unset = tuple(each for each in row.parts if key_of(each) in keys and not is_set(each))
        rows.append(structs.replace(row, parts=tuple(each for each in row.parts if each not in unset)))
        if unset:
            parts = tuple(sorted(unset, key=_place))
            spare.append(Control("group", f"Weapon {number}", (*row.path, "traits"), parts=parts))
    if rows and all(len(row.parts) == 1 for row in rows):
        names = (structs.replace(row, value=row.parts[0].value, parts=()) for row in rows)
        return structs.replace(weapons, kind="names", parts=tuple(names)), spare
    return structs.replace(weapons, parts=tuple(rows)), spare


def _only_these(control: Control, given: bool, rules: HouseRules) -> Control:
    new = [each for each in rules.maneuvers.values() if each.based_on and each.kind is not Kind.ROUTINE]
    missing = tuple(offer for offer in control.offers if given and offer.value in (each.name for each in new))
    return structs.replace(control, usual="none" if given else "any", missing=missing)


def _carried(control: Control, totals: tuple[Path, ...]) -> Control:
    """The sheet's totals go with the first piece that a control holds, be it changed or removed."""
    first = tuple(_carried(each, totals) for each in control.parts[:1])
    return structs.replace(control, clears=control.clears + totals, parts=first + control.parts[1:])


def _tactics(control: Control, maneuvers: Iterable[str]) -> Control:
    """One of the named tactics, or else maneuvers in order of preference."""
    if control.kind != "names":
        return control
    named = known(control.value[0], tactics.NAMES) if len(control.value) == 1 else None
    parts = () if named else control.parts
    offers = [Offer(TACTICS[name], control.path, [name]) for name in tactics.NAMES]
    offers += [Offer(f"Prefer: {titled(name)}", (*control.path, len(parts)), name) for name in maneuvers]
    hint = "How the program plays this fighter: a style, or maneuvers in order of preference"
    usual = TACTICS[named or "default"]
    return structs.replace(control, parts=parts, offers=tuple(offers), usual=usual, hint=hint)
