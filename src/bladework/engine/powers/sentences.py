"""A power or a condition in plain sentences, worked out from its keys."""

from collections.abc import Mapping

from msgspec import structs

from bladework.engine.figures import counted, in_feet
from bladework.engine.names import listed, spoken, with_article
from bladework.engine.powers.definitions import Change, HouseCondition, Morale, Power

_WHEN = {
    "action": "As its action",
    "round": "As each round starts",
    "hits": "When it hits",
    "is-hit": "When it is hit",
    "is-missed": "When it is missed",
    "fells": "When its attack fells a foe",
    "falls": "When it falls",
}


def power_sentence(power: Power) -> str:
    """`As its action, it deals 2d6 fire damage to a foe within 60 feet. A luck save halves the damage.`"""
    often = f", {power.chance}% of the time" if power.chance < 100 else ""
    said = [f"{_WHEN[power.when]}{often}, it {listed(_effects(power)) or 'does nothing'}."]
    if power.radius and power.aim != "self":
        said.append("On a map, the area catches both sides.")
    if power.save:
        bonus = f" at {power.save_bonus:+}" if power.save_bonus else ""
        rest = " and avoids the rest" if power.condition or power.push else ""
        gain = f"halves the damage{rest}" if power.saved == "half" else "avoids it"
        said.append(f"{with_article(spoken(power.save)).capitalize()} save{bonus} {gain}.")
    if power.limit:
        back = f", and each round one comes back {power.recharge}% of the time" if power.recharge else ""
        until = "" if back else " in all" if power.consumable else " until a rest"
        said.append(f"It has {counted(power.limit, 'use')}{until}{back}.")
    if power.when not in ("action", "round", "falls"):
        times = "once" if power.per_round == 1 else f"{power.per_round} times"
        said.append(f"It fires at most {times} a round.")
    if power.stopped_by:
        types = listed(map(spoken, power.stopped_by), "or").capitalize()
        said.append(f"{types} damage stops it for the next round.")
    return " ".join(said)


def _effects(power: Power) -> list[str]:
    """The first names the target in full."""
    armor = ", less armor," if power.armor else ""
    length = f" for {counted(power.rounds, 'round')}" if power.rounds else ""
    effects = [
        (power.harm, "deals ", f"{power.harm} {_typed(power.type)}{armor} to ", ""),
        (power.heal, "gives back ", f"{power.heal} health to ", ""),
        (power.cures, "clears ", f"{listed(map(spoken, power.cures))} from ", ""),
        (power.condition, "makes ", "", f" {spoken(power.condition)}{length}"),
        (power.push, "drives ", "", f" back {in_feet(power.push)}"),
        (power.attack, "makes ", f"a free {spoken(power.attack)} on ", ""),
    ]
    again = "itself" if power.aim == "self" else "them" if power.most_targets > 1 else "that fighter"
    done = [each[1:] for each in effects if each[0]]
    return [
        f"{verb}{before}{again if place else _whom(power)}{after}"
        for place, (verb, before, after) in enumerate(done)
    ]


def _whom(power: Power) -> str:
    one, many = ("foe", "foes") if power.hostile else ("ally", "allies")
    within = f" within {in_feet(power.range)}" if power.range else " in reach"
    who = f"up to {power.most} {many}" if (power.most or 0) > 1 else f"every {one}"
    if power.aim == "self":
        return "itself"
    if power.aim == "other":
        felled = "another foe in reach" if power.attack else "that foe"
        other = {"hits": "the target", "fells": felled}.get(power.when, "the attacker")
        return f"{who} within {in_feet(power.radius)} of {other}" if power.radius else other
    if power.radius:
        centre = f"{with_article(one)}{within}" if power.range is not None else "itself"
        return f"{who} within {in_feet(power.radius)} of {centre}"
    if power.most_targets == 1:
        return f"{'a foe' if power.hostile else 'itself or an ally'}{within}"
    return f"{who}{within}{'' if power.hostile else ' (itself included)'}"


def _typed(type: str) -> str:
    return f"{spoken(type)} damage".strip()


def condition_sentence(condition: HouseCondition, units: Mapping[Change, str]) -> str:
    """`units` are the game's words for what each change adds to."""
    changes: dict[str, int] = structs.asdict(condition.changes)
    added = [f"{changes[key]:+} {word}" for key, word in units.items() if changes[key]]
    effects = [
        (added, f"has {listed(added)}"),
        (condition.harm, f"takes {condition.harm} {_typed(condition.type)} each round"),
        (condition.heal, f"regains {condition.heal} health each round"),
        (condition.loses_turn, "takes no action"),
    ]
    done = listed(words for given, words in effects if given)
    return f"The fighter {done}." if done else "It changes no figure."


def morale_sentence(morale: Morale) -> str:
    causes = [
        *([f"{morale.losses:.0%} of its side is beaten"] if morale.losses is not None else []),
        *([f"it is down to {morale.health:.0%} of its health"] if morale.health is not None else []),
        *([f"{morale.leader} is beaten"] if morale.leader else []),
    ]
    firm = f", unless it stands firm ({morale.nerve}%)" if morale.nerve else ""
    return f"It flees or yields when {listed(causes, 'or')}{firm}."
