"""The house rules that a party's powers and lasting conditions need in its next fight."""

from collections.abc import Iterable, Iterator

from bladework.encounter.bases import base_of
from bladework.encounter.building import system_of
from bladework.encounter.written import Written, rules_under, tidied, with_rule
from bladework.engine import Fight, slug
from bladework.engine.fight import Entrant

Rule = tuple[str, str]
"""A table under `[rules]`, or nothing for a maneuver, and a name in it."""


def with_rules_of(party: Iterable[Entrant], last: Fight, last_written: Written, written: Written) -> Written:
    """The next encounter, with each that the last one defined and it does not."""
    wanted, seen = [rule for member in party for rule in _held(member, last)], set[Rule]()
    while wanted:
        key, name = rule = wanted.pop()
        definition = rules_under(last_written, key).get(name)
        if rule in seen or name in rules_under(written, key) or _is_the_games(rule, last):
            continue
        seen.add(rule)
        wanted += _named_by(rule, last)
        if definition is not None:
            written = with_rule(written, key, name, definition)
            wanted += [(key, slug(str(base)))] if (base := base_of(definition)) else []
    return written


def with_inventions(written: Written, rules: Written) -> Written:
    """The encounter, with each power, condition, piece of equipment and new maneuver of these rules that
    it lacks."""
    system = system_of(tidied(written))
    equipment, known = (
        system.equipment,
        {*rules_under(written, ""), *(each.name for each in system.maneuvers)},
    )
    for name, definition in rules_under({"rules": rules}, "").items():
        if base_of(definition) and name not in known:
            written = with_rule(written, "", name, definition)
    for key in ("powers", "conditions", *equipment):
        taken = {*rules_under(written, key), *map(slug, equipment.get(key, ()))}
        for name, definition in rules_under({"rules": rules}, key).items():
            written = written if name in taken else with_rule(written, key, name, definition)
    return written


def _held(member: Entrant, fight: Fight) -> Iterator[Rule]:
    yield from (("conditions", each.name) for each in member.conditions)
    yield from (("powers", name) for name in fight.powers_of(member))
    wanted = (*(member.maneuvers or ()), *(() if isinstance(member.tactics, str) else member.tactics))
    yield from (("", name) for each in wanted for name in each.split("+"))
    for weapon in member.sheet.weapons if fight.powers else ():
        if weapon.traits.powers:
            yield "weapons", slug(weapon.name)


def _is_the_games(rule: Rule, fight: Fight) -> bool:
    """A change to the game's own maneuver or weapon belongs to the encounter that makes it."""
    key, name = rule
    own = fight.system.equipment.get(key, ()) if key else (each.name for each in fight.system.maneuvers)
    return name in map(slug, own)


def _named_by(rule: Rule, fight: Fight) -> Iterator[Rule]:
    key, name = rule
    if key == "powers" and (power := fight.powers.get(name)):
        yield from (("conditions", each) for each in (power.condition, *power.cures) if each)
        yield from [("", power.attack)] if power.attack else []
    elif not key and (maneuver := fight.maneuvers.get(name)):
        yield from (("powers", each) for each in maneuver.powers)
