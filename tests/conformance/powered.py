"""Fights with powers, in any game that has them."""

from random import Random

import pytest

from bladework import encounter
from bladework.encounter.powers import free_attacks
from bladework.engine.fight import conditions_of
from bladework.engine.played import PlayedTable

POWERED = [name for name in encounter.game_names() if encounter.game(name).powers]
every_powered_game = pytest.mark.parametrize("game", POWERED)

TYPES = ("fire", "poison", "silver")
STURDY = {"health": 400}
"""For one who must outlast a test."""
PIERCING = ("flare",)
"""Games whose best hits ignore armor, so that one who is `proof` against weapons must not be hit at all."""
NO_KNOCKOUTS = {
    "action-points": {name: {"knockout_levels": 1000} for name in ("attack", "stunning-strike", "choke")}
}
"""Rules that go with that, in a game where a blow can end a fight whatever the health."""


def basic(game):
    return encounter.game(game).basic_attack


def written(game, aldric=(), brenna=(), *others, **rules):
    """The game's bundled duel, with other keys for its two fighters. The others are copies of Brenna."""
    duel = encounter.read(f"{game}-duel")
    first, second = ({**each, "tactics": "plain"} for each in duel["fighters"])
    if game in PIERCING and "proof" in rules.get("conditions", {}):
        rules["conditions"] = rules["conditions"] | {
            "proof": {"changes": {"protection": 500, "defense": 500}}
        }
    fighters = [first | dict(aldric), second | dict(brenna), *(second | each for each in others)]
    if any(isinstance(health := each.get("health"), int) and health >= STURDY["health"] for each in fighters):
        rules = NO_KNOCKOUTS.get(game, {}) | rules
    return duel | {"fighters": fighters, "rules": duel.get("rules", {}) | rules}


def duel(game, *changes, **rules):
    return encounter.build(written(game, *changes, **rules))


def played(fight, rounds=None, seed=0):
    """The table, once the fight or so many rounds are over."""
    table = PlayedTable(fight, seed)
    while table.result is None:
        state, entries = table.state(), len(table.log)
        table.step()
        if rounds is not None and table.round > rounds:
            table.restore(state)
            del table.log[entries:]
            break
    return table


def by_round(table):
    """The log's lines, under the number of their round."""
    rounds = [[]]
    for entry in table.log:
        rounds.append([]) if entry.kind == "round" else rounds[-1].append(entry.text)
    return rounds


def attacks(lines, who):
    return sum(line.startswith(f"{who}'s attack") for line in lines)


def random_rules(game, random, moments=None):
    """Four powers and two conditions, as they stand under `[rules]`."""
    system = encounter.game(game)
    conditions = {name: _random_condition(system, random) for name in ("hexed", "marked")}
    known = [*conditions, *conditions, *random.sample(sorted(set(conditions_of(system)) - {"absent"}), 2)]
    powers = {f"power-{number}": _random_power(system, random, known, moments) for number in range(4)}
    return {"powers": powers, "conditions": conditions}


def _some(random, share, **keys):
    return {key: value for key, value in keys.items() if random.random() < share}


def _amount(random):
    return random.choice([1, 2, "1d2", "1d4", "1d4-1"])


def _random_condition(system, random):
    changes = {key: random.choice([-2, -1, 1, 2]) for key in random.sample(list(system.powers.units), 2)}
    rare = _some(random, 0.25, harm=_amount(random), heal=1, loses_turn=True, type=random.choice(TYPES))
    return {"changes": changes, **_some(random, 0.8, rounds=random.randint(1, 3)), **rare}


def _random_power(system, random, conditions, moments):
    when = random.choice(
        moments or ["action", "action", "round", "hits", "is-hit", "is-missed", "fells", "falls"]
    )
    others = [] if when in ("action", "round", "falls") else ["other"] * 3
    target = random.choice(["self", "ally", "allies", "foe", "foe", "foes", *others])
    effects = {
        "heal": _amount(random),
        "condition": random.choice(conditions),
        "cures": [random.choice(conditions)],
    }
    if target in ("foe", "foes", "other"):
        maneuvers = {each.name: each for each in system.maneuvers}
        effects |= {
            "harm": _amount(random),
            "push": 10,
            "attack": random.choice(free_attacks(system, maneuvers)),
        }
        del effects["heal" if random.random() < 0.9 else "push"]
    power = {
        "when": when,
        "target": target,
        **dict(random.sample(list(effects.items()), random.randint(1, 2))),
    }
    power |= _some(
        random, 0.5, uses=random.randint(1, 2), range=random.choice([10, 60]), type=random.choice(TYPES)
    )
    power |= _some(random, 0.15, radius=10, most=2, per_round=2, recharge=50, chance=50, armor=True)
    power |= _some(random, 0.15, stopped_by=[random.choice(TYPES)])
    if random.random() < 0.4:
        power |= {"save": random.choice(system.powers.attributes), "saved": random.choice(["none", "half"])}
    if when == "falls" and power.pop("attack", None):
        power["harm"] = 1
    if "condition" in power:
        power |= _some(random, 0.5, rounds=random.randint(1, 2))
    return power


def random_traits(random, rules):
    resists = {random.choice(TYPES): random.choice(["half", "immune", "double"])}
    morale = {random.choice(["losses", "health"]): 0.5, "nerve": random.choice([0, 50])}
    rare = _some(random, 0.2, resists=resists, morale=morale, surprised=True, arrives=2)
    return {"powers": random.sample(list(rules["powers"]), random.randint(1, 2)), **rare}


def random_encounter(game, seed, base=None, tactics="random"):
    """A bundled encounter, with random powers handed round."""
    random = Random(f"{game}/{seed}")
    rules = random_rules(game, random)
    base = encounter.read(base or f"{game}-duel")
    fighters = [{**each, "tactics": tactics, **random_traits(random, rules)} for each in base["fighters"]]
    return base | {"fighters": fighters, "rules": base.get("rules", {}) | rules | {"round_limit": 25}}
