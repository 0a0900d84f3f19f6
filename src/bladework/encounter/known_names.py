"""What a text may name, so that a form or an editor can offer it."""

from collections.abc import Iterator

from bladework.encounter.bestiary import bestiary
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.powers import free_attacks
from bladework.engine.conditions import ABSENT
from bladework.engine.fight import conditions_of
from bladework.engine.names import slug
from bladework.engine.powers.definitions import HouseCondition, Power
from bladework.engine.powers.sentences import condition_sentence, power_sentence
from bladework.engine.system import AnySystem


def known_names(what: str, rules: HouseRules) -> list[str]:
    """`what` is a shape's `names`. Fighters and their weapons are not the rules' to know."""
    system, powers, conditions = rules.system, rules.powers.powers, rules.powers.conditions
    match what:
        case "power":
            names = [*powers.defined, *powers.stock]
        case "condition":
            usual = [name for name in conditions_of(system) if name != ABSENT.name]
            names = [*usual, *conditions.defined, *conditions.stock]
        case "creature":
            names = list(bestiary(system).creatures)
        case "attack" if system.powers:
            names = free_attacks(system, rules.maneuvers)
        case "attribute" if system.powers:
            names = list(system.powers.attributes)
        case "type":
            names = sorted({slug(each) for each in _types(rules) if each})
        case _:
            names = []
    return list(dict.fromkeys(names))


def from_bestiary(what: str, rules: HouseRules) -> list[str]:
    """Those of the known names that are of our making, and not the game's."""
    if what == "creature":
        return list(bestiary(rules.system).creatures)
    definitions = rules.definitions.get(f"{what}s")
    return list(definitions.stock) if definitions else []


def summary(what: str, name: str, rules: HouseRules) -> str:
    """The description of a known creature, power or condition, and then its danger or what it does."""
    if what == "creature":
        creature = bestiary(rules.system).creatures.get(name)
        return f"{creature.text} {creature.danger}" if creature else ""
    definitions = rules.definitions.get(f"{what}s")
    if not definitions or not (name in definitions.defined or name in definitions.stock):
        return ""
    found = definitions.known(name)
    return f"{found.text} {sentence_of(found, rules.system)}".strip()


def sentence_of(found: Power | HouseCondition, system: AnySystem) -> str:
    if isinstance(found, Power):
        return power_sentence(found)
    return condition_sentence(found, system.powers.units if system.powers else {})


def _types(rules: HouseRules) -> Iterator[str]:
    for definitions in rules.definitions.values():
        yield from (each.type for each in definitions.defined.values())
        yield from (each.get("type", "") for each in definitions.stock.values())
    yield from (getattr(row, "type", "") for row in rules.equipment.get("weapons", {}).values())
    for creature in bestiary(rules.system).creatures.values():
        yield from creature.keys.get("resists", ())
