"""How fighters choose when nobody chooses for them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bladework.engine import NONE, Choice, expected_harm, standing, total
from bladework.systems.action_points import modifiers
from bladework.systems.action_points.declaring import MANEUVER, TARGET
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.maneuvers.action import Deed, move_of
from bladework.systems.action_points.maneuvers.defense import DEFENSE, defense_cost
from bladework.systems.action_points.maneuvers.follow_ups import INTERCEPT
from bladework.systems.action_points.maneuvers.pressure import advantage
from bladework.systems.action_points.maneuvers.wrestling import bar_wrestler

WORTH_STUNNING, WORTH_PERFECTING = 0.4, 0.7
"""The share of the damage that forces a knock-out roll, which the mean hit must reach."""


def plain(table: Table, choice: Choice[Any]) -> Any:
    """It also finishes whatever a list of tactics has begun, so it must cope with extensions and holds."""
    who: Fighter = choice.who
    if choice.topic is TARGET:
        return _nearest(table, choice)
    if choice.topic is not MANEUVER:
        return None
    if who.status.hold:
        return choice.first("choke", "escape", "release")
    if recovery := _recovery(choice):
        return recovery
    if table.scene.chosen:
        return choice.first("attack", "step-in")
    if any(_in_reach(table, who)):
        return choice.first("attack", "pass")
    return choice.first("step-in", "pass") if standing(table.foes(who)) else "pass"


def _recovery(choice: Choice[str]) -> str | None:
    who: Fighter = choice.who
    if who.has("prone"):
        return choice.first("stand-up")
    return choice.first("pick-up", "draw") if who.disarmed else None


def _in_reach(table: Table, who: Fighter) -> Iterator[Fighter]:
    reach = who.next_weapon.reach
    return (foe for foe in table.foes(who) if not foe.status.out and who.distance(foe) <= reach)


def _nearest(table: Table, choice: Choice[Fighter]) -> list[Fighter]:
    who: Fighter = choice.who
    if not table.scene.chosen and (awake := standing(choice.options)):
        # Without extensions only distance can bar a target, so one of the nearest answers for them all.
        nearest = who.nearest(awake)
        if not choice.why_not(nearest[0]):
            return nearest
    return who.nearest(_targets(choice))


def _targets(choice: Choice[Fighter]) -> Sequence[Fighter]:
    """The legal targets, leaving the unconscious alone while there are others."""
    legal = choice.legal()
    return standing(legal) or legal


def _least(fighters: Sequence[Fighter], key: Callable[[Fighter], Any]) -> list[Fighter]:
    keys = list(map(key, fighters))
    least = min(keys)
    return [fighter for fighter, each in zip(fighters, keys, strict=True) if each == least]


def default(table: Table, choice: Choice[Any]) -> Any:
    who: Fighter = choice.who
    if choice.topic is MANEUVER:
        return _maneuver(table, choice) or plain(table, choice)
    if choice.topic is TARGET:
        return _target(table, choice)
    if choice.topic is DEFENSE:
        return choice.first("active") if _worth_defending(table, choice.about) else NONE
    if choice.topic is INTERCEPT:
        assert isinstance(choice.against, Fighter)
        return choice.first("push-off") if choice.against.weapon.reach < who.weapon.reach else NONE
    return None


def _target(table: Table, choice: Choice[Fighter]) -> list[Fighter]:
    """Strike the foe who is easiest to hurt, and wrestle the one who is hardest."""
    who: Fighter = choice.who
    if move_of(who, "attack", table.scene.chosen).bare_handed:
        return _least(_targets(choice), lambda foe: (who.distance(foe), -foe.sheet.protection))
    if not choice.about.action.attacks or "push-off" in choice.about.extras:
        return _nearest(table, choice)
    return _least(_targets(choice), lambda foe: (foe.sheet.protection, total(modifiers.defense(foe))))


def _worth_defending(table: Table, attack: Deed) -> bool:
    """Defend with actions that no attack of one's own needs, and at any price against a knock-out blow."""
    who = attack.foe
    if (attack.move.holds_back and not who.routine) or who.index not in table.scene.waiting:
        return True
    return _spare(who) >= defense_cost(attack, "active")


def _spare(who: Fighter) -> int:
    """The actions that this round's attacks leave over."""
    left = who.status.actions
    if not who.routine:
        return left % who.weapon.actions
    for number in range(who.status.struck, len(who.routine)):
        if (cost := min(who.routine_weapon(number).actions, who.shares[number])) > left:
            break
        left -= cost
    return left


def _maneuver(table: Table, choice: Choice[str]) -> str | None:
    who: Fighter = choice.who
    if hold := who.status.hold:
        if hold.active:
            return choice.first("choke", "throw")
        return (
            choice.first("swap-roles") if _would_wrestle(table, who, table.fighters[hold.partner]) else None
        )
    if not table.scene.chosen and (recovery := _recovery(choice)):
        return recovery
    near = list(_in_reach(table, who))
    if not near:
        return None
    cramped = all(who.next_weapon.reach - who.distance(foe) >= modifiers.TOO_CLOSE for foe in near)
    if cramped and not table.scene.chosen and _spare(who):
        return choice.first("step-back")
    for name in _wishes(table, who, near):
        if name not in table.scene.chosen and _fits(table, who, name) and choice.first(name):
            return name
    return None


def _wishes(table: Table, who: Fighter, near: list[Fighter]) -> Iterator[str]:
    """The extensions worth adding to an attack on these foes, the best first."""
    if all(_would_wrestle(table, who, foe) and not bar_wrestler(foe) for foe in near):
        yield "grapple"
    if "grapple" in table.scene.chosen:
        yield from ("deception", "ambush-attack", "assurance")
        return
    yield "ambush-attack"
    if any(foe.status.actions and advantage(table, who, foe) for foe in near):
        yield from ("overwhelm", "pressure")
    softest, level = min(near, key=lambda foe: foe.sheet.protection), who.sheet.level
    if would_stun(table, who, softest):
        yield "stunning-strike"
    if "stunning-strike" in table.scene.chosen:
        yield from ("perfect-attack", "assurance")
        return
    attack = table.maneuvers["attack"].figures
    if _harm(table, who, softest, "attack") >= WORTH_PERFECTING * attack.knockout_levels * level:
        yield "perfect-attack"
    if any(who.distance(foe) <= foe.weapon.reach < who.next_weapon.reach for foe in near):
        yield "push-off"
    if all(not foe.has("prone") and total(who.wrestling) >= total(foe.wrestling) + 2 for foe in near):
        yield "knock-down"


def would_stun(table: Table, who: Fighter, foe: Fighter) -> bool:
    """A large foe shrugs off too many knock-outs to be worth the lesser damage."""
    stun = table.maneuvers["stunning-strike"].figures
    force = _harm(table, who, foe, "attack", "stunning-strike") * stun.damage_divisor
    return foe.bulk <= 0 and bool(force >= WORTH_STUNNING * stun.knockout_levels * who.sheet.level)


def _harm(table: Table, who: Fighter, foe: Fighter, *move: str) -> float:
    """The mean harm of a move that has hit."""
    place = who.sheet.weapons.index(who.next_weapon) if who.routine else who.status.in_hand
    return expected_harm(table, _one_hit, who, foe, place, move)


def _one_hit(table: Table, who: Fighter, foe: Fighter, in_hand: int, names: tuple[str, ...]) -> None:
    who.status.in_hand = in_hand
    deed = Deed(table, who, move_of(who, names[0], names[1:]), foe)
    for extra in deed.move.added:
        extra.before_hit(deed)
    table.maneuvers[names[0]].figures.succeed(deed)


def _would_wrestle(table: Table, who: Fighter, foe: Fighter) -> bool:
    """A choke ignores armor, so it pays where the weapon barely scratches. Beasts do not wrestle."""
    if who.naturals or who.routine:
        return False
    strong = total(who.wrestling) >= total(foe.wrestling)
    return strong and _harm(table, who, foe, "choke") > 2 * _harm(table, who, foe, "attack")


def _fits(table: Table, who: Fighter, name: str) -> bool:
    """Whether an extension leaves the attack in the round where it would fall without it."""
    if who.routine:
        added = move_of(who, "attack", (*table.scene.chosen, name))
        return added.early_cost + added.late_cost <= _spare(who)
    before = move_of(who, "attack", table.scene.chosen).cost(who)
    return not before <= who.status.actions < before + table.maneuvers[name].figures.actions
