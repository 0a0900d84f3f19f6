"""The `plain` and `default` fighters. Neither looks at what a foe's declared attack really is."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from bladework.engine import (
    FACINGS,
    IDLE,
    NO_WAY,
    NONE,
    Choice,
    Topic,
    chances,
    standing,
    total,
)
from bladework.systems.storyteller.declaring import MANEUVER
from bladework.systems.storyteller.fighter import ATHLETICS, REACH, YARD, Fighter, Skill, Table
from bladework.systems.storyteller.maneuvers import defending
from bladework.systems.storyteller.maneuvers.action import TARGET
from bladework.systems.storyteller.maneuvers.archery import StaplingShot
from bladework.systems.storyteller.maneuvers.attack import AIM, Attack
from bladework.systems.storyteller.maneuvers.bind import BLADES, FORCE_BIND, HOLD, RELEASE, Bind
from bladework.systems.storyteller.maneuvers.defending import (
    Defense,
    Threat,
    actions_to_come,
    attacks_to_come,
)
from bladework.systems.storyteller.maneuvers.hands import WEAPON, weapons_to_take
from bladework.systems.storyteller.maneuvers.holds import Chokehold
from bladework.systems.storyteller.maneuvers.kaensada import DIRECTION
from bladework.systems.storyteller.maneuvers.melee import ARM, HEAD, LEG
from bladework.systems.storyteller.maneuvers.series import ATTACKS, NEXT_ATTACK
from bladework.systems.storyteller.prospects import (
    LEAST_DICE,
    Prospect,
    appraisal,
    enough_dice,
    spare_dice,
    usual_order,
    victims,
    weapon_worth,
)
from bladework.systems.storyteller.rolls import ABSORBS
from bladework.systems.storyteller.situation import FOUND

WORTH_REARMING = 1.5
"""Another weapon must do so many times the harm, to make up for the turn that it takes."""
WORTH_A_PARRY = 1.5
"""What a melee weapon's harm counts for against a missile's, with a foe at hand."""


def plain(table: Table, choice: Choice[Any]) -> Any:
    who, topic = choice.who, choice.topic
    if topic is TARGET:
        return who.nearest(choice.options)
    if topic is NEXT_ATTACK:
        fist = "punch" if not who.melee_armed or who.weapon_lock else NONE
        return choice.first(who.plainest_attack, fist, NONE)
    if topic is not MANEUVER:
        return None
    if who.has("prone") and (stand := choice.first("stand")):
        return stand
    if not who.weapon and who.sheet.weapons and (rearm := choice.first("rearm")):
        return rearm
    if who.plainest_attack in who.ruled_out:
        return choice.first(*usual_order(table, who)) or _get_ready(table, choice)
    return (
        choice.first(who.plainest_attack)
        or (who.naturals and choice.first("strike"))
        or _get_ready(table, choice)
    )


def _get_ready(table: Table, choice: Choice[Any]) -> Any:
    """What one does who has no attack to make."""
    closing = () if _engaged(table, choice.who) else ("close",)
    return choice.first("reload", "break-free", "pull-free", *closing, "wait") or IDLE


def _engaged(table: Table, who: Fighter) -> bool:
    return bool(standing(who.within(REACH, table.foes(who))))


def default(table: Table, choice: Choice[Any]) -> Any:
    answer = _ANSWERS.get(choice.topic)
    return answer(table, choice) if answer else None


# Attacking


def _maneuver(table: Table, choice: Choice[Any]) -> Any:
    if special := _remedy(table, choice) or _restraint(table, choice):
        return special
    who: Fighter = choice.who
    if foe := _victim(table, who):
        if _better_weapon(table, who, foe) and choice.first("rearm"):
            return "rearm"
        if name := choice.first(*Prospect(table, who, foe).maneuvers()):
            return name
    return (table.mapped and _cut_off(table, choice.who) and choice.first("rearm")) or plain(table, choice)


def _victim(table: Table, who: Fighter) -> Fighter | None:
    """The foe whom its next attack is likely to be made on."""
    foes = standing(table.foes(who))
    return _targets(table, who, foes)[0] if foes else None


def _targets(table: Table, who: Fighter, foes: Sequence[Fighter]) -> list[Fighter]:
    return victims(table, who, _at_hand(table, who, foes))


def _at_hand(table: Table, who: Fighter, foes: Sequence[Fighter]) -> Sequence[Fighter]:
    """Those in reach, or else the nearest. A walk before an attack is free, so on a map one who must walk
    anyway picks among all whom it could strike. Without a map, one step more costs nothing."""
    if who.missile_armed:
        near = who.within(who.reach, foes)
    elif table.mapped:
        near = who.within(who.reach, foes) or who.reachable(who.stride, who.reach, foes)
    else:
        near = who.within(who.reach + min(who.stride, YARD), foes)
    return near or who.nearest(foes)


def _better_weapon(table: Table, who: Fighter, foe: Fighter) -> str | None:
    """One of its own for melee, if a foe is near and it is clearly better than what the fighter holds."""
    if len(who.sheet.weapons) < 2 or who.versatile or not who.weapon or who.status.in_hand >= FOUND:
        return None
    if not (spare := {name: place for name, place in who.spare_weapons().items() if who.arm(place).melee}):
        return None
    pressed = standing(who.within(REACH, table.foes(who)))
    foe = victims(table, who, pressed)[0] if pressed and foe not in pressed else foe
    harms = {name: weapon_worth(table, who, foe, place) for name, place in spare.items()}
    best = max(harms, key=harms.__getitem__)
    harm = harms[best] * (WORTH_A_PARRY if pressed and not who.melee_armed else 1)
    # The turn is lost anyway by one who must reload.
    needed = weapon_worth(table, who, foe, who.status.in_hand) * (
        1 if who.has("unloaded") else WORTH_REARMING
    )
    return (
        best
        if harm > needed and (pressed or who.reachable(who.speed, REACH, standing(table.foes(who))))
        else None
    )


def _cut_off(table: Table, who: Fighter) -> bool:
    """Whether it can walk to no foe, but carries something to shoot with."""
    if not who.melee_armed or all(who.arm(place).melee for place in who.spare_weapons().values()):
        return False
    return all(table.ground.way(who, foe, REACH) == NO_WAY for foe in standing(table.foes(who)))


def _remedy(table: Table, choice: Choice[Any]) -> Any:
    """What comes before attacking: holds, footing, and the right weapon."""
    who: Fighter = choice.who
    if (clinch := who.status.clinch) and who.holding:
        held = table.fighters[clinch.foe]
        choking = held.hold and held.hold.rounds
        return "wait" if choking or len(standing(table.foes(held))) > 1 else "let-go"
    if clinch and who.hold and who.hold.rounds and not who.melee_armed:
        return choice.first("break-free")
    if who.has("prone"):
        nimble = who.dice_left(ATHLETICS) >= 2 * LEAST_DICE
        if rise := choice.first("spring-up" if nimble else "stand"):
            return rise
    if not who.weapon:
        return choice.first("rearm") if who.sheet.weapons else None
    if not who.has("unloaded") or _engaged(table, who):
        return None
    foe = _victim(table, who)
    return choice.first(*["rearm"] * bool(foe and _better_weapon(table, who, foe)), "reload")


def _restraint(table: Table, choice: Choice[Any]) -> str | None:
    """A chokehold on a weak, unarmed foe, or a staple through one who has yet to close."""
    who: Fighter = choice.who
    if who.melee_armed or not (who.weapon or who.sheet.kaensada):
        return None
    for name in who.maneuvers_of(StaplingShot) + who.maneuvers_of(Chokehold):
        attack = table.maneuvers[name].figures
        if who.considers(name) and choice.first(name):
            foes = _targets(table, who, attack.open_targets(table, who, table.foes(who)))
            if isinstance(attack, StaplingShot):
                if all(_yet_to_close(table, who, foe) and _worth_a_shot(table, who, foe) for foe in foes):
                    return name
            elif len(who.status.attackers) <= 1 and all(_chokable(table, who, name, foe) for foe in foes):
                return name
    return None


def _yet_to_close(table: Table, who: Fighter, foe: Fighter) -> bool:
    far = foe.melee_armed and not foe.within(foe.stride + REACH, [who])
    return far and not (table.mapped and _engaged(table, foe))


def _worth_a_shot(table: Table, who: Fighter, foe: Fighter) -> bool:
    """A staple does no harm, so it trades the archer's round for the foe's. A lone one needs the time."""
    return len(standing(table.foes(foe))) == 1 or appraisal(table).is_fair_trade(who, foe)


def _chokable(table: Table, who: Fighter, name: str, foe: Fighter) -> bool:
    if foe.melee_armed:
        return False
    attack: Chokehold = table.maneuvers[name].figures
    roll = attack.throw(table, who, name, [foe], who.dice_left(attack.skill(who))).roll
    return sum(chance for net, chance in chances(roll) if attack.takes_hold(net, foe)) > 0.5


def _attacks(table: Table, choice: Choice[Any]) -> Any:
    who: Fighter = choice.who
    series, attacks = table.maneuvers[who.status.series].figures, min(choice.options)
    targets = who.status.plan[-1].targets if who.status.plan else ()
    if not (foe := table.fighters[targets[0]] if targets else _victim(table, who)):
        return attacks
    harm = partial(Prospect(table, who, foe).split, series, choice.about)
    while attacks + 1 in choice.options and harm(attacks + 1) > harm(attacks):
        attacks += 1
    return attacks


def _next_attack(table: Table, choice: Choice[Any]) -> Any:
    who: Fighter = choice.who
    earlier = [table.fighters[index] for order in who.status.plan[-1:] for index in order.targets]
    if not (foe := earlier[0] if earlier else _victim(table, who)):
        return plain(table, choice)
    prospect = Prospect(table, who, foe)
    name = choice.first(*prospect.attacks(2))
    if name and who.status.series and who.status.segment and who.status.attacks_left > 1:
        return choice.first(*prospect.or_quicker(name)) or name
    return name or plain(table, choice)


def _target(table: Table, choice: Choice[Any]) -> Any:
    return _targets(table, choice.who, choice.options)


def _aim(table: Table, choice: Choice[Any]) -> Any:
    foe = choice.against
    arm = isinstance(foe, Fighter) and (foe.weapon or foe.has("broken-leg"))
    return choice.first(HEAD, ARM if arm else LEG)


def _dice(table: Table, choice: Choice[Any]) -> Any:
    """An even share for each action. If a defense will be wanted, no more than is enough."""
    who: Fighter = choice.who
    attack: Attack | None = choice.about
    skill = attack.skill(who) if attack else ATHLETICS
    left, actions = who.dice_left(skill), 1 + actions_to_come(table, who)
    if who.status.series:
        actions += min(who.status.attacks_left, 1)
    share = -(-left // actions)
    if attack is None:
        share = share if table.scene.trial else min(share, LEAST_DICE)
    elif attacks_to_come(table, who) and not attack.counts(who) and _can_defend_after(table, who, skill):
        share = enough_dice(share)
    return max(1, share)


# Defending


def _can_defend_after(table: Table, who: Fighter, skill: Skill) -> bool:
    return any(not each.barred_after(who, who.pool(skill)) for each in defending.open_defenses(table, who))


def _defense(table: Table, choice: Choice[Any]) -> Any:
    who: Fighter = choice.who
    threat: Threat = choice.about
    best, most = NONE, 0.0
    for name in who.defenses:
        defense: Defense = table.maneuvers[name].figures
        if not who.considers(name) or choice.why_not(name) or defense.guard(threat) is ABSORBS:
            continue
        dice = spare_dice(table, who, who.dice_left(defense.skill(who)))
        worth: float = dice * (10 - total(defense.base_difficulty(table, who, threat)))
        if isinstance(defense, Bind) and dice > 0:
            worth += 0.5 if _calls_for_a_bind(table, who, threat.attacker) else -0.5
        if dice > 0 and worth > most:
            best, most = name, worth
    return best


def _defense_dice(table: Table, choice: Choice[Any]) -> Any:
    return max(1, spare_dice(table, choice.who, choice.who.dice_left(choice.about)))


def _outnumbers(who: Fighter, foe: Fighter) -> bool:
    """Whether the foe has others to face and this fighter has not, so that locking both weapons pays."""
    return bool(set(foe.status.attackers) - {who.index}) and set(who.status.attackers) <= {foe.index}


def _calls_for_a_bind(table: Table, who: Fighter, foe: Fighter) -> bool:
    return (_outnumbers(who, foe) and not who.status.plan) or appraisal(table).is_fair_trade(who, foe)


def _force_bind(table: Table, choice: Choice[Any]) -> Any:
    who: Fighter = choice.who
    if not (isinstance(choice.against, Fighter) and _calls_for_a_bind(table, who, choice.against)):
        return NONE
    return choice.first(*filter(who.considers, choice.options))


def _blades(table: Table, choice: Choice[Any]) -> Any:
    who, foe, called = choice.who, choice.against, choice.about
    assert isinstance(foe, Fighter)
    return HOLD if called or _outnumbers(who, foe) or appraisal(table).is_fair_trade(who, foe) else RELEASE


def _spare_weapon(table: Table, who: Fighter, *, melee: bool) -> str | None:
    spare = weapons_to_take(table, who).items()
    return next((name for name, (number, _) in spare if who.arm(number).melee == melee), None)


def _weapon(table: Table, choice: Choice[Any]) -> Any:
    who: Fighter = choice.who
    if table.mapped and _cut_off(table, who):
        return _spare_weapon(table, who, melee=False)
    if (foe := _victim(table, who)) and (better := _better_weapon(table, who, foe)):
        return better
    return _spare_weapon(table, who, melee=True) if who.weapon or _engaged(table, who) else None


def _direction(table: Table, choice: Choice[Any]) -> Any:
    """Against a wall or a drop that harms, or else straight back."""
    foe = choice.against
    assert foe
    return next((way for way in choice.options if table.grid.harms(foe, FACINGS.index(way))), None)


_ANSWERS: dict[Topic, Callable[[Table, Choice[Any]], Any]] = {
    MANEUVER: _maneuver,
    ATTACKS: _attacks,
    NEXT_ATTACK: _next_attack,
    TARGET: _target,
    AIM: _aim,
    defending.DICE: _dice,
    defending.DEFENSE: _defense,
    defending.DEFENSE_DICE: _defense_dice,
    FORCE_BIND: _force_bind,
    BLADES: _blades,
    WEAPON: _weapon,
    DIRECTION: _direction,
}
