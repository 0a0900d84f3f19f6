"""How fighters choose when nobody chooses for them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bladework.engine import NONE, SQUARE, Choice, standing, total
from bladework.systems.action_points import modifiers
from bladework.systems.action_points.declaring import MANEUVER, TARGET
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.ground import reach_in_feet
from bladework.systems.action_points.maneuvers.action import Deed, bar_crowded, move_of
from bladework.systems.action_points.maneuvers.defense import DEFENSE, defense_cost
from bladework.systems.action_points.maneuvers.follow_ups import INTERCEPT
from bladework.systems.action_points.maneuvers.movement import bar_walk_to_attack
from bladework.systems.action_points.maneuvers.pressure import advantage
from bladework.systems.action_points.maneuvers.wrestling import bar_wrestler
from bladework.systems.action_points.prospects import (
    appraisal,
    harm_of_a_hit,
    harm_spared,
    victims,
    would_stun,
    would_wrestle,
)

WORTH_PERFECTING = 0.7
"""The share of the damage that forces a knock-out roll, which the mean hit must reach."""
WORTH_DEFENDING = 0.7
"""The share of what its actions would do in attack that a defense must spare. It spares knock-outs too."""
FRAIL = 2
"""Against a foe whom so many plain hits would fell, more attacks do better than dearer ones."""
LONG_ODDS = 3
"""A contest is not worth an action against a foe who is better at it by so much."""


def plain(table: Table, choice: Choice[Any]) -> Any:
    """It also finishes whatever a list of tactics has begun, so it must cope with extensions and holds."""
    who: Fighter = choice.who
    if choice.topic is TARGET:
        return _nearest(table, choice)
    if choice.topic is not MANEUVER:
        return None
    if who.status.hold:
        return choice.first("choke", "escape", "release")
    if urgent := recovery(choice):
        return urgent
    if table.scene.chosen:
        return choice.first("attack", "step-in")
    if any(_in_reach(table, who)) or (table.mapped and _a_walk_away(table, who)):
        return choice.first("attack", "pass")
    return choice.first("step-in", "pass") if standing(table.foes(who)) else "pass"


def recovery(choice: Choice[str]) -> str | None:
    who: Fighter = choice.who
    if who.has("prone"):
        return choice.first("stand-up")
    return choice.first("pick-up", "draw") if who.disarmed else None


def _in_reach(table: Table, who: Fighter) -> Iterator[Fighter]:
    reach = who.next_weapon.reach
    foes = who.within(reach_in_feet(reach), table.foes(who)) if table.mapped else table.foes(who)
    return (
        foe
        for foe in foes
        if not foe.status.out
        and who.distance(foe) <= reach
        and not (foe.status.beset_by and bar_crowded(who, foe))
    )


def _a_walk_away(table: Table, who: Fighter) -> list[Fighter]:
    """Those whom an attack could walk to. With a foe next to it, a fighter does not walk off."""
    move, foes = move_of(who, "attack"), standing(table.foes(who))
    if (spare := who.status.actions - move.cost(who)) <= 0 or who.within(SQUARE, foes):
        return []
    near = who.reachable(who.walks(spare), reach_in_feet(who.next_weapon.reach), foes)
    return [foe for foe in near if not bar_walk_to_attack(who, move, foe)]


def _nearest(table: Table, choice: Choice[Fighter]) -> list[Fighter]:
    who: Fighter = choice.who
    if not (table.scene.chosen or table.mapped) and (awake := standing(choice.options)):
        # Here only distance or a crowd bars a target, so one of the nearest mostly answers for them all.
        nearest = who.nearest(awake)
        if not (choice.why_not(nearest[0]) or (nearest[1:] and any(foe.status.beset_by for foe in nearest))):
            return nearest
    return who.nearest(_targets(table, choice))


def _targets(table: Table, choice: Choice[Fighter]) -> Sequence[Fighter]:
    """The legal targets, leaving the unconscious alone while there are others."""
    if table.mapped and (at_hand := _at_hand(table, choice)):
        return at_hand
    legal = choice.legal()
    return standing(legal) or legal


def _at_hand(table: Table, choice: Choice[Fighter]) -> list[Fighter]:
    """On a map: the legal targets that need no walk, or else those that this round's walk could reach."""
    who: Fighter = choice.who
    foes, reach = standing(choice.options), reach_in_feet(who.next_weapon.reach)
    for most in (0, who.walks(who.status.actions)):
        if found := [foe for foe in who.reachable(most, reach, foes) if not choice.why_not(foe)]:
            return found
    return []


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
        if choice.about.move.holds_back and not who.routine:
            # One such hit may well end its fight.
            return choice.first("active+assurance", "active") or NONE
        return choice.first("active") if _worth_defending(table, choice.about) else NONE
    if choice.topic is INTERCEPT:
        assert isinstance(choice.against, Fighter)
        keeps_off = choice.against.weapon.reach < who.weapon.reach and not _is_frail(
            table, who, choice.against
        )
        return choice.first("push-off") if keeps_off and _can_keep_off(table, who) else NONE
    return None


def _target(table: Table, choice: Choice[Fighter]) -> list[Fighter]:
    """Strike the side's victim, and wrestle the foe who is hardest to hurt."""
    who: Fighter = choice.who
    if move_of(who, "attack", table.scene.chosen).bare_handed:
        return _least(_targets(table, choice), lambda foe: (who.distance(foe), -foe.sheet.protection))
    if not choice.about.action.attacks or "push-off" in choice.about.extras:
        return _nearest(table, choice)
    return victims(table, who, _targets(table, choice))


def _worth_defending(table: Table, attack: Deed) -> bool:
    """Defend with spare actions, and where they spare more than they would do."""
    who = attack.foe
    if who.index not in table.scene.waiting:
        return True
    if _spare(who) >= (cost := defense_cost(attack, "active")):
        return True
    # One action less costs a routine a whole attack, and in a duel there is no friend to buy time for.
    if who.routine or len(table.fighters) == 2:
        return False
    sized_up = appraisal(table)
    spared = harm_spared(table, attack.who, who) * sized_up.price(who)
    return spared > WORTH_DEFENDING * cost * sized_up.threat(who) / table.rules.actions_per_round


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
        return choice.first("swap-roles") if would_wrestle(table, who, table.fighters[hold.partner]) else None
    if not table.scene.chosen and (urgent := recovery(choice)):
        return urgent
    near = list(_in_reach(table, who))
    if not near:
        return _for_a_walk(table, choice) if table.mapped else None
    cramped = all(who.next_weapon.reach - who.distance(foe) >= modifiers.TOO_CLOSE for foe in near)
    if cramped and not table.scene.chosen and _spare(who):
        return choice.first("step-back")
    for name in _wishes(table, who, near):
        if name not in table.scene.chosen and _fits(table, who, name) and choice.first(name):
            return name
    return None


def _for_a_walk(table: Table, choice: Choice[str]) -> str | None:
    """An attack that walks takes only free extensions, since its spare actions may buy a flank."""
    who: Fighter = choice.who
    near = _a_walk_away(table, who)
    for name in _wishes(table, who, near) if near else ():
        extra = table.maneuvers[name].figures
        if not (name in table.scene.chosen or extra.actions or extra.bare_handed) and choice.first(name):
            return name
    return None


def _wishes(table: Table, who: Fighter, near: list[Fighter]) -> Iterator[str]:
    """The extensions worth adding to an attack on these foes, the best first."""
    if all(would_wrestle(table, who, foe) and not bar_wrestler(foe) for foe in near):
        yield "grapple"
    if "grapple" in table.scene.chosen:
        yield from ("deception", "ambush-attack", "assurance")
        return
    yield "ambush-attack"
    if any(foe.status.actions and advantage(table, who, foe) for foe in near):
        yield from ("overwhelm", "pressure")
    victim, level = victims(table, who, near)[0], who.sheet.level
    if "stunning-strike" not in table.scene.chosen and _is_frail(table, who, victim):
        return
    if would_stun(table, who, victim):
        yield "stunning-strike"
    if "stunning-strike" in table.scene.chosen:
        yield from _for_a_knockout(who, victim)
        return
    attack = table.maneuvers["attack"].figures
    if harm_of_a_hit(table, who, victim, "attack") >= WORTH_PERFECTING * attack.knockout_levels * level:
        yield "perfect-attack"
    too_near = any(who.distance(foe) <= foe.weapon.reach < who.next_weapon.reach for foe in near)
    if too_near and _can_keep_off(table, who):
        yield "push-off"
    if _spare(who) and all(
        not foe.has("prone") and total(who.wrestling) >= total(foe.wrestling) + 2 for foe in near
    ):
        yield "knock-down"


def _can_keep_off(table: Table, who: Fighter) -> bool:
    """Without a map, a foe who is pushed off may as well turn on a friend."""
    return table.mapped or all(each is who or each.side != who.side for each in standing(table.fighters))


def _for_a_knockout(who: Fighter, foe: Fighter) -> Iterator[str]:
    """One good blow is worth more than two poor ones, so it gets every help that is likely enough to work."""
    yield from ("perfect-attack", "assurance")
    if foe.sheet.perception - who.sheet.deception < LONG_ODDS:
        yield "deception"
    if foe.sheet.skill - who.sheet.skill < LONG_ODDS:
        yield "outwit"


def _is_frail(table: Table, who: Fighter, foe: Fighter) -> bool:
    return foe.most_health <= FRAIL * harm_of_a_hit(table, who, foe, "attack")


def _fits(table: Table, who: Fighter, name: str) -> bool:
    """Whether an extension leaves the attack in the round where it would fall without it. A stunning strike
    waits a round for Perfect Attack, which does the most for its knock-out roll."""
    if who.routine:
        added = move_of(who, "attack", (*table.scene.chosen, name))
        return added.early_cost + added.late_cost <= _spare(who)
    before, left = move_of(who, "attack", table.scene.chosen).cost(who), who.status.actions
    if before > left or (name == "perfect-attack" and "stunning-strike" in table.scene.chosen):
        left += table.rules.actions_per_round
    elif before < left and "stunning-strike" in table.scene.chosen and _races_a_stunner(table, who):
        left -= 1
    return before > left or before + table.maneuvers[name].figures.actions <= left


def _races_a_stunner(table: Table, who: Fighter) -> bool:
    """Whether a foe is likely to defend, and then begin a stunning strike that waits for Perfect Attack. That
    falls as the next round opens, and only a blow that was begun with a spare action can come before it."""
    perfect = table.maneuvers["perfect-attack"].figures
    return appraisal(table).is_marked(who) and any(
        foe.status.actions >= foe.weapon.actions
        and table.fight.entrants[foe.index].tactics != "plain"
        and all(map(foe.considers, ("active", "stunning-strike", "perfect-attack")))
        and not (foe.routine or perfect.bar(table, foe))
        and foe.distance(who) <= foe.weapon.reach
        and would_stun(table, foe, who)
        for foe in table.standing_foes(who)
    )
