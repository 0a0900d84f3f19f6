"""A fighter's keys, and the entrant that they make."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct, structs

from bladework.encounter.house_rules import HouseRules
from bladework.encounter.powers import power_rules
from bladework.encounter.reading import refuse_key
from bladework.engine import limits, tactics
from bladework.engine.conditions import StartingCondition
from bladework.engine.dice import dice
from bladework.engine.errors import BadInput, within
from bladework.engine.fight import Entrant, conditions_of
from bladework.engine.grid.bearings import FACINGS
from bladework.engine.names import find, listed, slug
from bladework.engine.powers.definitions import Morale, PowerNames, Resistance
from bladework.engine.shapes import Shape, about, shape_of
from bladework.engine.system import AnySystem

Facing = Literal["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]

_COMMON: list[Any] = [
    ("name", Annotated[str, about("What the fighter is called")]),
    ("side", Annotated[str, about("Fighters on one side are allies")]),
    ("count", Annotated[int, about("That many copies, numbered", low=1, high=limits.FIGHTERS)], 1),
    ("position", Annotated[int, about("Feet along the line")], 0),
    ("at", Annotated[str, about("Its square on the map, such as C4", names="square")], ""),
    ("facing", Annotated[Facing, about("On a map; toward the nearest foe by default")] | None, None),
    ("wounds", Annotated[int, about("Health already lost", low=0)], 0),
    ("nonlethal", Annotated[int, about("How much of the wounds is non-lethal", low=0)], 0),
    ("fallen", Annotated[bool, about("Its wounds may leave it out of the fight from the start")], False),
    ("circumstances", Annotated[tuple[str, ...], about("Flags that the GM has set")], ()),
    ("conditions", Annotated[tuple[StartingCondition, ...], about("What it is under as it enters")], ()),
    ("maneuvers", Annotated[tuple[str, ...], about("The only ones that it considers")] | None, None),
    (
        "tactics",
        Annotated[
            tuple[str, ...], about("default, plain, random, best, or maneuvers in order of preference")
        ],
        ("default",),
    ),
    ("creature", Annotated[str, about("A creature of the bestiary to start from", names="creature")], ""),
    ("powers", PowerNames, ()),
    (
        "used",
        Annotated[
            dict[str, Annotated[int, Meta(ge=0)]], about("Uses of each power that are gone", names="power")
        ],
        {},
    ),
    (
        "resists",
        Annotated[dict[str, Resistance], about("Types of harm: half, immune or double", names="type")],
        {},
    ),
    ("routine", Annotated[tuple[str, ...], about("Its attacks in a round, by weapon", names="weapon")], ()),
    ("morale", Annotated[Morale, about("When it may flee or yield")] | None, None),
    ("prefers", Annotated[str, about("The foe that its tactics go for", names="fighter")], ""),
    ("surprised", Annotated[bool, about("It is caught unready in its first round")], False),
    ("arrives", Annotated[int, about("The round in which it joins", low=1, high=limits.CONDITION_ROUNDS)], 1),
    ("hidden", Annotated[bool, about("The players do not see it")], False),
    ("notes", Annotated[str, about("The GM's own words", long=True)], ""),
]
_NEED_POWER_RULES = ("powers", "resists", "routine", "morale", "surprised", "arrives")
_TRAITS = (*_NEED_POWER_RULES, "prefers", "hidden", "notes")
COMMON_KEYS = tuple(field[0] for field in _COMMON)
CREATURE_KEYS = (*_TRAITS, "creature", "used", "fallen")
"""Those that a plain fighter does without, so that a form or a template leaves them out until asked."""


@cache
def fighter_type(system: AnySystem) -> type[Struct]:
    """All that a file may say of a fighter: the keys common to every game, and the game's own."""
    health = [
        (field.name, Annotated[field.type, Meta(extra={"rolled": True})], field.default)
        for field in structs.fields(system.written_type)
        if field.name == "health"
    ]
    # A game from elsewhere may have a meaning of its own for one of these.
    common = [field for field in _COMMON if field[0] not in system.written_type.__struct_fields__]
    return defstruct("Fighter", [*health, *common], bases=(system.written_type,), kw_only=True)


def entrant(keys: Any, side: str, group: str, rules: HouseRules) -> Entrant:
    """`keys` are of the game's `fighter_type`."""
    system = rules.system
    with within(keys.name or "a fighter"):
        for key, given in (("name", keys.name), ("side", side)):
            if not given:
                with within("", key):
                    raise BadInput(f"{key} is empty.")
        own = {name: getattr(keys, name) for name in system.written_type.__struct_fields__}
        health_dice = own["health"] if isinstance(own.get("health"), str) else ""
        if health_dice:
            own["health"] = _mean_health(health_dice)
        written = _with_powers_spelled(system.written_type(**own), rules)
        sheet = _equipped(written, rules)
        health = system.health(sheet)
        if not 1 <= health <= limits.HEALTH:
            refuse_key(
                "health", f"{health:,} is out of range: it runs from 1 to the limit of {limits.HEALTH:,}."
            )
        if not keys.fallen and is_down(system, sheet, keys.wounds):
            refuse_key("wounds", f"{keys.wounds} would leave it out of the fight, with {health} health.")
        if keys.nonlethal > keys.wounds:
            refuse_key("nonlethal", f"{keys.nonlethal} is more than its wounds, {keys.wounds}.")
        with within("circumstances", "circumstances"):
            known = [*(each.name for each in system.circumstances), *conditions_of(system)]
            known += rules.powers.conditions.defined
            circumstances = tuple(sorted({find(each, known, "circumstance") for each in keys.circumstances}))
        with within("conditions", "conditions"):
            conditions = tuple(_condition(each, rules) for each in keys.conditions)
        traits = _traits(keys, sheet, rules)
        held = _held(traits.get("powers", ()), sheet) if system.powers else []
        actions = [name for name in held if rules.powers.powers.defined[name].when == "action"]
        with within("maneuvers", "maneuvers"):
            parts = [
                part
                for each in keys.maneuvers or ()
                for part in _maneuver(each, [*rules.maneuvers, *actions]).split("+")
            ]
            maneuvers = (
                None if keys.maneuvers is None else (*parts, *(each for each in actions if each not in parts))
            )
        with within("tactics", "tactics"):
            chosen = _tactics(keys.tactics, [*rules.maneuvers, *actions])
    picked = _picked(written, shape_of(system.written_type))
    notes = tuple(dict.fromkeys(note for pick in picked if (note := rules.equipment_note(*pick))))
    return Entrant(
        keys.name,
        side,
        sheet,
        chosen,
        maneuvers,
        keys.position,
        circumstances,
        keys.wounds,
        keys.nonlethal,
        group,
        notes,
        conditions,
        facing=FACINGS.index(keys.facing) if keys.facing else None,
        health_dice=health_dice,
        **traits,
    )


def is_down(system: AnySystem, sheet: Any, wounds: int) -> bool:
    return system.health(sheet) - wounds <= system.thresholds(sheet)[-1]


def _mean_health(notation: str) -> int:
    thrown = dice(notation)
    if not 1 <= thrown.mean <= sum(thrown.sides) + thrown.bonus <= limits.HEALTH:
        refuse_key(
            "health", f"{notation} is out of range: health runs from 1 to the limit of {limits.HEALTH:,}."
        )
    return int(thrown.mean)


def _with_powers_spelled(written: Any, rules: HouseRules) -> Any:
    """The same keys, once the powers that are written beside its weapons have been looked up."""
    weapons = list(getattr(written, "weapons", ())) if rules.system.powers else []
    for place, weapon in enumerate(weapons):
        with within("weapons", "weapons", place), within("powers", "powers"):
            if riders := tuple(map(rules.powers.power, getattr(weapon, "powers", ()))):
                weapons[place] = structs.replace(weapon, powers=riders)
                written = structs.replace(written, weapons=tuple(weapons))
    return written


def _held(powers: Sequence[str], sheet: Any) -> list[str]:
    return list(
        dict.fromkeys((*powers, *(name for weapon in sheet.weapons for name in weapon.traits.powers)))
    )


def _traits(keys: Any, sheet: Any, rules: HouseRules) -> dict[str, Any]:
    """The entrant's fields that make a creature of it."""
    system = rules.system
    given = {
        key: getattr(keys, key)
        for key, _, default in (field for field in _COMMON if field[0] in _TRAITS)
        if key not in system.written_type.__struct_fields__ and getattr(keys, key) != default
    }
    for key in given.keys() & _NEED_POWER_RULES:
        with within(key, key):
            power_rules(system)
    if not system.powers:
        return given
    with within("powers", "powers"):
        powers = given["powers"] = tuple(map(rules.powers.power, keys.powers))
        if len(held := _held(powers, sheet)) > limits.POWERS_HELD:
            raise BadInput(f"{len(held)} powers pass the limit of {limits.POWERS_HELD} on one fighter.")
    with within("used", "used"):
        given["used"] = dict(_used(name, count, powers, held, rules) for name, count in keys.used.items())
    with within("routine", "routine"):
        if len(keys.routine) > limits.ATTACKS:
            raise BadInput(f"it passes the limit of {limits.ATTACKS} attacks in a round.")
        weapons = [each.name for each in sheet.weapons]
        given["routine"] = tuple(find(name, weapons, "weapon") for name in keys.routine)
    if keys.morale and keys.morale == Morale(nerve=keys.morale.nerve):
        refuse_key("morale", "it is never tested. Give `losses`, `health` or `leader`.")
    return given | {"resists": {slug(type): how for type, how in keys.resists.items()}}


def _used(
    written: str, count: int, powers: Sequence[str], held: Sequence[str], rules: HouseRules
) -> tuple[str, int]:
    name = find(written, held, "power")
    return name, min(count, rules.powers.powers.defined[name].limit * max(1, powers.count(name)))


def _equipped(written: Struct, rules: HouseRules) -> Struct:
    try:
        return rules.system.equip(written, rules.switches, rules.equipment)
    except BadInput as error:
        # A game starts its message with the field at fault, or else names it on the way.
        fields = written.__struct_encode_fields__
        key, _, problem = str(error).partition(": ")
        if key in fields:
            refuse_key(key, problem)
        with within("", *[word for word in str(error).split() if word in fields][:1]):
            raise


def _condition(written: StartingCondition, rules: HouseRules) -> StartingCondition:
    """A cell has no room for a table, so the time may follow the name: `stunned 2`, `stunned (2 rounds)`."""
    timed = re.fullmatch(r"(.+?)(?: for)?[ :(]+([1-9][0-9]?)(?: (?:round|turn)s?)?\)?", written.name.lower())
    name, rounds = (
        (timed[1], int(timed[2])) if timed and not written.rounds else (written.name, written.rounds)
    )
    return StartingCondition(rules.powers.condition(name), rounds)


def _maneuver(name: str, known: Sequence[str]) -> str:
    return "+".join(find(part, known, "maneuver") for part in name.split("+"))


def _tactics(names: Sequence[str], known: Sequence[str]) -> str | tuple[str, ...]:
    if not names:
        raise BadInput(f"it is empty. Give {listed(tactics.NAMES, 'or')}, or a list of maneuvers.")
    if len(names) == 1 and "+" not in names[0]:
        name = find(names[0], [*tactics.NAMES, *known], "tactics or maneuver")
        if name in tactics.NAMES:
            return name
    return tuple(_maneuver(name, known) for name in names)


def _picked(value: Any, shape: Shape) -> Iterator[tuple[str, str]]:
    """The equipment that a sheet names, with each piece's category."""
    if value and shape.picks:
        yield shape.picks, value
    for field in shape.fields if value else ():
        yield from _picked(getattr(value, field.name), field.shape)
    for item in value if value and shape.kind == "list" else ():
        yield from _picked(item, shape.items[0])
