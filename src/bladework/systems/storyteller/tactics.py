"""The `plain` and `default` fighters. Neither looks at what a foe's declared attack really is."""

from collections.abc import Callable
from typing import Any

from bladework.engine import (
    FACINGS,
    IDLE,
    NO_WAY,
    NONE,
    Choice,
    Topic,
    chances,
    expected_harm,
    standing,
    total,
)
from bladework.systems.storyteller.declaring import MANEUVER
from bladework.systems.storyteller.fighter import ATHLETICS, REACH, Fighter, Skill, Table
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
from bladework.systems.storyteller.maneuvers.series import ATTACKS, NEXT_ATTACK, Series
from bladework.systems.storyteller.rolls import ABSORBS
from bladework.systems.storyteller.situation import FOUND, LoneAttempt, Order

LEAST_DICE = 2
"""What each declared action keeps, when the fighter defends."""
ENOUGH_DICE = 3
"""Past this, a die does more in a defense than in an attack that needs one success."""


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
        return choice.first(*_preferences(table, who)) or _get_ready(table, choice)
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


# What attacks are worth


def _preferences(table: Table, who: Fighter) -> list[str]:
    """The wounding attacks that the fighter considers with this weapon in hand, the most harmful first."""
    in_hand = who.status.in_hand
    if in_hand not in who.preferences:
        worth = {}
        for name in filter(who.considers, who.equipped.usual_menu):
            attack = table.maneuvers[name].figures
            if isinstance(attack, Attack) and not attack.bar_weapon(who):
                worth[name] = _worth(table, who, name, dice=(who.pool(attack.skill(who)) + 1) // 2)
        if who.naturally_armed:
            # A beast neither punches nor kicks, unless it is left nothing else.
            worth = {
                name: harm for name, harm in worth.items() if table.maneuvers[name].figures.armed
            } or worth
        who.preferences[in_hand] = sorted(filter(worth.get, worth), key=lambda name: -round(worth[name], 12))
    return who.preferences[in_hand]


def _splitting_pays(table: Table, who: Fighter, series: Series, name: str, attacks: int) -> bool:
    """Whether so many of this attack do more harm than one fewer."""
    left = who.dice_left(table.maneuvers[name].figures.skill(who))

    def harm(count: int) -> float:
        share, odd = divmod(left, count)
        harder = series.surcharge(who) * (count - 1)
        smaller, larger = (_worth(table, who, name, dice, harder) for dice in (share, share + 1))
        return (count - odd) * smaller + odd * larger

    return harm(attacks) > harm(attacks - 1)


def _worth(table: Table, who: Fighter, name: str, dice: int, harder: int = 0) -> float:
    """Against a foe of middling soak. Only sheets and the weapon in hand count, so that it can be kept."""
    if not who.usual_foe:
        foes = sorted(table.foes(who), key=lambda foe: (total(foe.sheet.soak), foe.name))
        who.usual_foe = foes[len(foes) // 2]
    held = who.status.in_hand if who.status.in_hand < FOUND else len(who.sheet.weapons)
    harm = expected_harm(table, _one_blow, who.equipped, who.usual_foe, held, name, dice, harder)
    attack: Attack = table.maneuvers[name].figures
    return attack.targets * harm


def _one_blow(table: Table, who: Fighter, foe: Fighter, held: int, name: str, dice: int, harder: int) -> None:
    attack: Attack = table.maneuvers[name].figures
    who.status.in_hand, who.status.series_difficulty, table.scene.trial = (
        held,
        harder,
        LoneAttempt(foe.index, None),
    )
    order, throw = Order(name, aim=next(iter(attack.aims), "")), attack.throw(table, who, name, [foe], dice)
    if not attack.bar_target(table, who, foe):
        attack.resolve(table, order, attack.threat(table, who), throw, {foe: None})


# Attacking


def _maneuver(table: Table, choice: Choice[Any]) -> Any:
    if special := _remedy(table, choice) or _restraint(table, choice):
        return special
    best = choice.first(*_preferences(table, choice.who))
    if best:
        return _series(table, choice, best) or best
    return (table.mapped and _cut_off(table, choice.who) and choice.first("rearm")) or plain(table, choice)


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
    if not who.melee_armed and who.sheet.melee >= who.sheet.archery and _engaged(table, who):
        return choice.first("rearm") if _spare_weapon(table, who, melee=True) else None
    return choice.first("reload") if who.has("unloaded") and not _engaged(table, who) else None


def _restraint(table: Table, choice: Choice[Any]) -> str | None:
    """A chokehold on a weak, unarmed foe, or a staple through one who has yet to close."""
    who: Fighter = choice.who
    if who.melee_armed or not (who.weapon or who.sheet.kaensada):
        return None
    for name in who.maneuvers_of(StaplingShot) + who.maneuvers_of(Chokehold):
        attack = table.maneuvers[name].figures
        if who.considers(name) and choice.first(name):
            foes = who.nearest(attack.open_targets(table, who, table.foes(who)))
            if isinstance(attack, StaplingShot):
                if all(_yet_to_close(table, who, foe) for foe in foes):
                    return name
            elif len(who.status.attackers) <= 1 and all(_chokable(table, who, name, foe) for foe in foes):
                return name
    return None


def _yet_to_close(table: Table, who: Fighter, foe: Fighter) -> bool:
    far = foe.melee_armed and not foe.within(foe.stride + REACH, [who])
    return far and not (table.mapped and _engaged(table, foe))


def _chokable(table: Table, who: Fighter, name: str, foe: Fighter) -> bool:
    if foe.melee_armed:
        return False
    attack: Chokehold = table.maneuvers[name].figures
    roll = attack.throw(table, who, name, [foe], who.dice_left(attack.skill(who))).roll
    return sum(chance for net, chance in chances(roll) if attack.takes_hold(net, foe)) > 0.5


def _series(table: Table, choice: Choice[Any], best: str) -> str | None:
    who: Fighter = choice.who
    attack: Attack = table.maneuvers[best].figures
    if not attack.base_recovery(who) or who.status.in_hand in who.routine_places:
        return None
    for name in who.maneuvers_of(Series):
        series = table.maneuvers[name].figures
        fits = who.considers(name) and series.includes(who, attack)
        if fits and choice.first(name) and _splitting_pays(table, who, series, best, attacks=2):
            return name
    return None


def _attacks(table: Table, choice: Choice[Any]) -> Any:
    who: Fighter = choice.who
    series, attacks = table.maneuvers[who.status.series].figures, min(choice.options)
    while attacks + 1 in choice.options and _splitting_pays(table, who, series, choice.about, attacks + 1):
        attacks += 1
    return attacks


def _next_attack(table: Table, choice: Choice[Any]) -> Any:
    return choice.first(*_preferences(table, choice.who)) or plain(table, choice)


def _target(table: Table, choice: Choice[Any]) -> Any:
    """Of the nearest, the worst hurt. On a map, a shooter prefers those whom it sees without moving."""
    who: Fighter = choice.who
    in_sight = who.within(who.reach, choice.options) if table.mapped and who.missile_armed else None
    nearest = who.nearest(in_sight or choice.options)
    worst = max(foe.felt_band for foe in nearest)
    return [foe for foe in nearest if foe.felt_band == worst]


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
        share = min(share, max(ENOUGH_DICE, share // 2))
    return max(1, share)


# Defending


def _can_defend_after(table: Table, who: Fighter, skill: Skill) -> bool:
    return any(not each.barred_after(who, who.pool(skill)) for each in defending.open_defenses(table, who))


def _spare_dice(table: Table, who: Fighter, left: int) -> int:
    """What one defense can have, once the fighter's own attacks and its other defenses are provided for."""
    actions = actions_to_come(table, who) + (who.index in table.scene.duelists)
    kept = max(ENOUGH_DICE, LEAST_DICE * actions) if actions else 0
    return -(-(left - kept) // (1 + attacks_to_come(table, who)))


def _defense(table: Table, choice: Choice[Any]) -> Any:
    who: Fighter = choice.who
    threat: Threat = choice.about
    best, most = NONE, 0.0
    for name in who.defenses:
        defense: Defense = table.maneuvers[name].figures
        if not who.considers(name) or choice.why_not(name) or defense.guard(threat) is ABSORBS:
            continue
        dice = _spare_dice(table, who, who.dice_left(defense.skill(who)))
        worth: float = dice * (10 - total(defense.base_difficulty(table, who, threat)))
        if isinstance(defense, Bind) and dice > 0:
            worth += 0.5 if _outnumbers(who, threat.attacker) and not who.status.plan else -0.5
        if dice > 0 and worth > most:
            best, most = name, worth
    return best


def _defense_dice(table: Table, choice: Choice[Any]) -> Any:
    return max(1, _spare_dice(table, choice.who, choice.who.dice_left(choice.about)))


def _outnumbers(who: Fighter, foe: Fighter) -> bool:
    """Whether the foe has others to face and this fighter has not, so that locking both weapons pays."""
    return bool(set(foe.status.attackers) - {who.index}) and set(who.status.attackers) <= {foe.index}


def _force_bind(table: Table, choice: Choice[Any]) -> Any:
    who: Fighter = choice.who
    if who.status.plan or not isinstance(choice.against, Fighter) or not _outnumbers(who, choice.against):
        return NONE
    return choice.first(*filter(who.considers, choice.options))


def _blades(table: Table, choice: Choice[Any]) -> Any:
    who, foe, called = choice.who, choice.against, choice.about
    return HOLD if called or (isinstance(foe, Fighter) and _outnumbers(who, foe)) else RELEASE


def _spare_weapon(table: Table, who: Fighter, *, melee: bool) -> str | None:
    spare = weapons_to_take(table, who).items()
    return next((name for name, (number, _) in spare if who.arm(number).melee == melee), None)


def _weapon(table: Table, choice: Choice[Any]) -> Any:
    who: Fighter = choice.who
    if table.mapped and _cut_off(table, who):
        return _spare_weapon(table, who, melee=False)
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
