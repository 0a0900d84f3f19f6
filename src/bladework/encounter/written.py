"""Looking into an encounter as it is written, and changing it, before it is built."""

from typing import Any

from bladework.encounter.building import KEYS, entrants_of, rules_in_force
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.reading import Reader, keyed, table
from bladework.engine import slug
from bladework.engine.shapes import Shape

Written = dict[str, Any]


def tidied(written: Written) -> Written:
    """The same, with its own keys in one spelling."""
    return {slug(key).replace("-", "_"): value for key, value in written.items()}


def with_fighters(written: Written, fighters: list[Written]) -> Written:
    return {**tidied(written), "fighters": fighters}


def house_rules(written: Written) -> HouseRules:
    """The switches, maneuvers and equipment that an encounter puts in force."""
    return rules_in_force(keyed(written, KEYS))


def rules_under(written: Written, key: str) -> Written:
    """One table of an encounter's house rules, such as `powers`, or with no key all of them, by slug."""
    rules = {slug(name): each for name, each in table(tidied(written).get("rules", {})).items()}
    return {slug(name): each for name, each in table(rules.get(key, {})).items()} if key else rules


def with_rule(written: Written, key: str, name: str, definition: Any) -> Written:
    """The encounter with one more entry in that table."""
    entries = {**rules_under(written, key), name: definition}
    return {**tidied(written), "rules": {**rules_under(written, ""), key: entries} if key else entries}


def health_dice(fighter: Written, written: Written) -> str:
    """Those that a fighter's health was rolled on, if any."""
    if not (fighter.get("creature") or isinstance(fighter.get("health"), str)):
        return ""
    return entrants_of(fighter, house_rules(written))[0].health_dice


def copies(fighter: Written) -> int:
    count: int = Reader({}).read(tidied(fighter).get("count", 1), Shape("whole", low=1))
    return count


def fighters(written: Written) -> list[Written]:
    """An encounter's fighters one by one, in the order of the fight's entrants."""
    found: list[Written] = []
    for fighter in map(tidied, tidied(written).get("fighters", ())):
        count = copies(fighter)
        fighter.pop("count", None)
        found += [fighter] * count
    return found
