"""From an encounter's keys and values to a fight. Nothing here touches a file."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from typing import Annotated, Any, NoReturn

from msgspec import Struct, defstruct, structs

from bladework.encounter.games import game, game_names
from bladework.encounter.house_rules import HouseRules, layered
from bladework.encounter.overrides import EVERYONE, Override, override
from bladework.encounter.reading import Reader, keyed, nested, table
from bladework.encounter.sides import doubt, mistaken_for, slips
from bladework.encounter.swaps import without_stale_figures
from bladework.engine import limits, tactics
from bladework.engine.conditions import StartingCondition
from bladework.engine.errors import BadInput, within
from bladework.engine.fight import Entrant, Fight
from bladework.engine.names import find, listed, slug
from bladework.engine.shapes import Shape, shape_of
from bladework.engine.system import AnySystem, about

KEYS = ("system", "title", "notes", "party", "sides", "rules", "fighters", "roster", "house_rules", "$schema")

_TEXT = Shape("text")

_COMMON: list[Any] = [
    ("name", Annotated[str, about("What the fighter is called")]),
    ("side", Annotated[str, about("Fighters on one side are allies")]),
    ("count", Annotated[int, about("That many copies, numbered", low=1, high=limits.FIGHTERS)], 1),
    ("position", Annotated[int, about("Feet along the line")], 0),
    ("wounds", Annotated[int, about("Health already lost", low=0)], 0),
    ("nonlethal", Annotated[int, about("How much of the wounds is non-lethal", low=0)], 0),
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
]
COMMON_KEYS = tuple(field[0] for field in _COMMON)


@cache
def fighter_type(system: AnySystem) -> type[Struct]:
    """All that a file may say of a fighter: the keys common to every game, and the game's own."""
    return defstruct("Fighter", _COMMON, bases=(system.written_type,), kw_only=True)


def system_of(encounter: Mapping[str, Any]) -> AnySystem:
    if "system" not in encounter:
        raise BadInput(f"system is missing. Name one of {listed(game_names(), 'or')}.")
    with within("system"):
        return game(Reader({}).read(encounter["system"], _TEXT))


def build(encounter: Mapping[str, Any], sets: Sequence[str] = ()) -> Fight:
    """The fight that an encounter describes, with any `--set` overrides."""
    encounter = keyed(encounter, KEYS)
    for key in ("roster", "house_rules"):
        if key in encounter:
            raise BadInput(
                f"{key} names another file, which cannot be opened from here. Copy its contents in."
            )
    overrides = []
    for text in sets:
        with within(f"--set {text}"):
            overrides.append(override(text))
    rules = rules_in_force(encounter, [each for each in overrides if each.of_rules])
    fighters = _fighters(
        encounter.get("fighters", []), rules, [each for each in overrides if not each.of_rules]
    )
    sides: dict[str, str] = {}
    entrants = tuple(
        _entrant(each, sides.setdefault(slug(each.keys.side), each.keys.side), rules) for each in fighters
    )
    if len(sides) < 2:
        raise BadInput("a fight needs [[fighters]] on at least two sides.")
    _check_sides(entrants, encounter)
    party, title = party_of(encounter, list(sides.values())), title_of(encounter)
    return Fight(rules.system, entrants, rules.switches, rules.maneuvers, title, rules.round_limit, party)


def title_of(encounter: Mapping[str, Any]) -> str:
    with within("title"):
        return str(Reader({}).read(encounter.get("title", ""), _TEXT))


def party_of(encounter: Mapping[str, Any], sides: Sequence[str]) -> str:
    """The side that people play: the one that the encounter names, or else the first."""
    with within("party"):
        return find(Reader({}).read(keyed(encounter, KEYS).get("party", sides[0]), _TEXT), sides, "side")


def sides_meant(encounter: Mapping[str, Any]) -> tuple[str, ...]:
    """The sides that the encounter vouches for, however like another each may be."""
    encounter = keyed(encounter, KEYS)
    with within("sides"):
        meant = Reader({}).read(encounter.get("sides", ()), Shape("list", items=(_TEXT,)))
    return (*meant, str(encounter.get("party", "")))


def _check_sides(entrants: Sequence[Entrant], encounter: Mapping[str, Any]) -> None:
    # Copies count once, since their side was typed once.
    written = {(each.group or each.name, each.side): None for each in entrants}
    mistyped = slips([side for _, side in written], sides_meant(encounter))
    for name, side in written:
        if like := mistyped.get(slug(side)):
            both = json.dumps([like, side], ensure_ascii=False)
            raise BadInput(
                f"{name}: side: {doubt(side, like)} If both are meant, put sides = {both} at the top."
            )


def rules_in_force(encounter: Mapping[str, Any], overrides: Sequence[Override] = ()) -> HouseRules:
    """The rules as they would be with each override written into the file."""
    rules, changes = HouseRules(system_of(encounter)), encounter.get("rules", {})
    with within("rules"):
        rules.apply(changes)
    for each in overrides:
        with within(f"--set {each.text}"):
            rules.apply(change := nested(each.path[1:], each.value))
        changes = layered(changes, change)
    if overrides:
        rules = HouseRules(rules.system)
        with within("rules"):
            rules.apply(changes)
    return rules


def entrants_of(fighter: Any, rules: HouseRules) -> list[Entrant]:
    """One written fighter, or its copies, ready to join a fight under these rules."""
    return [_entrant(each, each.keys.side, rules) for each in _fighters([fighter], rules, ())]


def check_side(side: str, fight: Fight, encounter: Mapping[str, Any]) -> None:
    """Refuses a side that seems mistyped, for one who joins a fight under way."""
    if like := mistaken_for(side, [*fight.sides, *sides_meant(encounter)]):
        _refuse("side", f"{doubt(side, like)} A new side needs a name that is less like it.")


class _Written(Struct):
    """A fighter on its way from the file to a sheet."""

    keys: Any
    group: str = ""
    patches: list[Any] = []
    """What overrides have made of it."""


def _fighters(raw: Any, rules: HouseRules, overrides: Sequence[Override]) -> list[_Written]:
    if not isinstance(raw, list | tuple):
        raise BadInput("fighters: write each one under its own [[fighters]], with double brackets.")
    _check_count(len(raw))
    shape, reader = shape_of(fighter_type(rules.system)), Reader(rules.equipment)
    fighters = []
    for number, each in enumerate(raw, start=1):
        with within(_called(each, number)):
            fighters.append(_Written(reader.read(table(each), shape)))

    def apply(change: Override) -> None:
        with within(f"--set {change.text}"):
            name, patch = change.aimed(
                name for each in fighters for name in (each.group, each.keys.name) if name
            )
            for fighter in fighters:
                if name == EVERYONE or slug(name) in (slug(fighter.keys.name), slug(fighter.group)):
                    with within(fighter.keys.name):
                        fighter.keys = reader.read(patch, shape, fighter.keys)
                    fighter.patches.append(patch)

    for change in overrides:
        if change.of_count:
            apply(change)
    _check_count(sum(each.keys.count for each in fighters))
    fighters = list(_numbered(fighters))
    unchanged = [each.keys for each in fighters]
    for change in overrides:
        if not change.of_count:
            apply(change)
    # A figure that an override gives is never stale, so all are applied again over the cleared sheet.
    for fighter, keys in zip(fighters, unchanged, strict=True):
        if fighter.patches:
            fighter.keys = without_stale_figures(keys, fighter.keys, shape, rules.system)
        for patch in fighter.patches:
            fighter.keys = reader.read(patch, shape, fighter.keys)
    if len({slug(each.keys.name) for each in fighters}) < len(fighters):
        raise BadInput("--set gives two fighters one name.")
    return fighters


def _called(raw: Any, number: int) -> str:
    keys = raw.items() if isinstance(raw, Mapping) else ()
    name = next((value for key, value in keys if slug(key) == "name"), None)
    return name[:60] if isinstance(name, str) and name.strip() else f"fighter {number}"


def _check_count(fighters: int) -> None:
    if fighters > limits.FIGHTERS:
        raise BadInput(f"{fighters:,} fighters pass the limit of {limits.FIGHTERS}.")


def _numbered(fighters: Sequence[_Written]) -> Iterator[_Written]:
    """Every copy on its own. Those who would share a name get numbers."""
    copies = Counter(slug(each.keys.name) for each in fighters for _ in range(each.keys.count))
    numbers = {name: count(1) for name in copies}
    for fighter in fighters:
        name = fighter.keys.name
        if copies[slug(name)] == 1:
            yield fighter
            continue
        free = (
            f"{name} {number}" for number in numbers[slug(name)] if slug(f"{name} {number}") not in copies
        )
        for _ in range(fighter.keys.count):
            yield _Written(structs.replace(fighter.keys, name=next(free)), name)


def _entrant(fighter: _Written, side: str, rules: HouseRules) -> Entrant:
    system, keys = rules.system, fighter.keys
    with within(keys.name or "a fighter"):
        for key, given in (("name", keys.name), ("side", side)):
            if not given:
                with within("", key):
                    raise BadInput(f"{key} is empty.")
        own = {name: getattr(keys, name) for name in system.written_type.__struct_fields__}
        written = system.written_type(**own)
        sheet = _equipped(written, rules)
        health = system.health(sheet)
        if not 1 <= health <= limits.HEALTH:
            _refuse(
                "health", f"{health:,} is out of range: it runs from 1 to the limit of {limits.HEALTH:,}."
            )
        if health - keys.wounds <= system.thresholds(sheet)[-1]:
            _refuse("wounds", f"{keys.wounds} would leave it out of the fight, with {health} health.")
        if keys.nonlethal > keys.wounds:
            _refuse("nonlethal", f"{keys.nonlethal} is more than its wounds, {keys.wounds}.")
        with within("circumstances", "circumstances"):
            known = [*(each.name for each in system.circumstances), *system.conditions]
            circumstances = tuple(sorted({find(each, known, "circumstance") for each in keys.circumstances}))
        with within("conditions", "conditions"):
            conditions = tuple(_condition(each, system) for each in keys.conditions)
        with within("maneuvers", "maneuvers"):
            maneuvers = keys.maneuvers and tuple(
                part for each in keys.maneuvers for part in _maneuver(each, rules).split("+")
            )
        with within("tactics", "tactics"):
            chosen = _tactics(keys.tactics, rules)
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
        fighter.group,
        notes,
        conditions,
    )


def _refuse(key: str, problem: str) -> NoReturn:
    with within(key, key):
        raise BadInput(problem)


def _equipped(written: Struct, rules: HouseRules) -> Struct:
    try:
        return rules.system.equip(written, rules.switches, rules.equipment)
    except BadInput as error:
        # A game starts its message with the field at fault, or else names it on the way.
        fields = written.__struct_encode_fields__
        key, _, problem = str(error).partition(": ")
        if key in fields:
            _refuse(key, problem)
        with within("", *[word for word in str(error).split() if word in fields][:1]):
            raise


def _condition(written: StartingCondition, system: AnySystem) -> StartingCondition:
    """A cell has no room for a table, so the time may follow the name: `stunned 2`, `stunned (2 rounds)`."""
    timed = re.fullmatch(r"(.+?)(?: for)?[ :(]+([1-9][0-9]?)(?: (?:round|turn)s?)?\)?", written.name.lower())
    name, rounds = (
        (timed[1], int(timed[2])) if timed and not written.rounds else (written.name, written.rounds)
    )
    return StartingCondition(find(name, system.conditions, "condition"), rounds)


def _maneuver(name: str, rules: HouseRules) -> str:
    return "+".join(find(part, rules.maneuvers, "maneuver") for part in name.split("+"))


def _tactics(names: Sequence[str], rules: HouseRules) -> str | tuple[str, ...]:
    if not names:
        raise BadInput(f"it is empty. Give {listed(tactics.NAMES, 'or')}, or a list of maneuvers.")
    if len(names) == 1 and "+" not in names[0]:
        name = find(names[0], [*tactics.NAMES, *rules.maneuvers], "tactics or maneuver")
        if name in tactics.NAMES:
            return name
    return tuple(_maneuver(name, rules) for name in names)


def _picked(value: Any, shape: Shape) -> Iterator[tuple[str, str]]:
    """The equipment that a sheet names, with each piece's category."""
    if value and shape.picks:
        yield shape.picks, value
    for field in shape.fields if value else ():
        yield from _picked(getattr(value, field.name), field.shape)
    for item in value if value and shape.kind == "list" else ():
        yield from _picked(item, shape.items[0])
