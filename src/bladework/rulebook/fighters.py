"""A fighter's figures, traits and powers in words, for `check` and the bestiary."""

from msgspec import structs

from bladework.engine.fight import Entrant
from bladework.engine.fighter import AnyFighter
from bladework.engine.figures import counted
from bladework.engine.names import listed, spoken
from bladework.engine.powers.definitions import HouseCondition
from bladework.engine.powers.sentences import morale_sentence, power_sentence
from bladework.engine.table import AnyTable

_RESISTANCES = {"half": "half", "immune": "no", "double": "double"}


def figures_of(table: AnyTable, fighter: AnyFighter) -> dict[str, str]:
    """Health, and what the game puts on a card."""
    health = str(table.health[fighter.index])
    return {"Health": health, **dict(table.fight.system.view(table, fighter).figures)}


def traits_of(entrant: Entrant) -> list[str]:
    """A sentence for each thing that a plain fighter lacks."""
    resisted: dict[str, list[str]] = {}
    for type, how in entrant.resists.items():
        resisted.setdefault(_RESISTANCES[how], []).append(spoken(type))
    resists = "; ".join(f"{how} damage from {listed(types, 'or')}" for how, types in resisted.items())
    traits = [
        entrant.health_dice and f"Its health is rolled as {entrant.health_dice}; the mean is shown.",
        entrant.routine and f"Each round it attacks with {listed(entrant.routine)}.",
        resists and f"It takes {resists}.",
        entrant.morale and morale_sentence(entrant.morale),
        entrant.prefers and f"It goes for {entrant.prefers} when it can.",
        entrant.arrives > 1 and f"It arrives in round {entrant.arrives}.",
        entrant.surprised and "It starts surprised.",
        entrant.hidden and "The players do not see it.",
    ]
    return [each for each in traits if each and isinstance(each, str)]


def powers_of(fighter: AnyFighter) -> dict[str, str]:
    """What each does. One that a weapon gives has that weapon after its name."""
    found = {}
    for name, power in fighter.powers.items():
        uses, left = fighter.uses(name), fighter.uses_left(name)
        sentence = power_sentence(structs.replace(power, uses=uses or None))
        sentence += "" if left in (None, uses) else f" It has {left} left."
        weapons = [each.name for each in fighter.sheet.weapons if name in each.traits.powers]
        own = name in fighter.fight.entrants[fighter.index].powers
        found[name if own else f"{name} ({listed(dict.fromkeys(weapons))})"] = sentence
    return found


def length_of(condition: HouseCondition) -> str:
    """A sentence to follow what it does, if it has a usual length."""
    return f" It lasts {counted(condition.rounds, 'round')}." if condition.rounds else ""
