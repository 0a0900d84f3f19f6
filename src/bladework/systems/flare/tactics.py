"""How fighters choose when nobody chooses for them."""

from collections.abc import Sequence
from typing import Any

from bladework.engine import IDLE, NO_WAY, Asks, Choice, in_single_file, standing, straight_route, total
from bladework.systems.flare.equipment import strength_bonus
from bladework.systems.flare.fighter import Fighter, Table, engaged, foes_within, friends, standing_foes
from bladework.systems.flare.maneuvers.action import TARGET, Aim, action_of
from bladework.systems.flare.maneuvers.attack import WEAPON, Attack
from bladework.systems.flare.maneuvers.break_out import BreakOut
from bladework.systems.flare.maneuvers.charge import DICE, Charge
from bladework.systems.flare.maneuvers.disengage import Disengage
from bladework.systems.flare.maneuvers.dodge import GIVE_UP, presses
from bladework.systems.flare.maneuvers.exertion import POINTS
from bladework.systems.flare.maneuvers.movement import PACE, Flee
from bladework.systems.flare.maneuvers.overwhelm import Overwhelm
from bladework.systems.flare.maneuvers.routine import Draw, lying_near
from bladework.systems.flare.maneuvers.second_rank import ALLY
from bladework.systems.flare.maneuvers.walking import crossed, set_points
from bladework.systems.flare.prospects import (
    appraisal,
    attacks_to_give_up,
    better_than_striking,
    charge_gains,
    charged_for,
    full_pile,
    gain_of_a_dodge,
    set_blow_spared,
    under_threat,
    usual_harm,
    victims,
    worth,
    worth_burying,
    worth_of_a_dive,
)
from bladework.systems.flare.sheet import REACH, Arm

WORTH_A_WALK = 2
"""A foe must be so many times the menace of those at hand, since a half move makes a blow late."""
HOPELESS = 2
"""A holder's lead in strength past which a free hand does more than a struggle."""

ACTION = Asks.ACTION
"""Python 3.11 is slow to look up an enum's member."""
FALLBACKS = ("close", "hold", "break-free", "break-out", "wait")


def plain(table: Table, choice: Choice[Any]) -> Any:
    fighter: Fighter = choice.who
    if choice.topic is TARGET:
        return fighter.nearest(choice.options)
    if choice.topic is ALLY:
        return list(choice.options)
    if choice.topic.asks is not ACTION:
        return None
    return _recovery(table, choice) or choice.first("strike") or choice.first(*FALLBACKS) or IDLE


def _recovery(table: Table, choice: Choice[Any]) -> Any:
    """Get up, and get a weapon if there is none in hand."""
    fighter: Fighter = choice.who
    if fighter.status.conditions and fighter.prone and choice.first("stand"):
        return "stand"
    if fighter.armed_with()[0] is fighter.sheet.fists and fighter.sheet.fists not in fighter.sheet.weapons:
        spare_first = table.mapped and not lying_near(table, fighter) and engaged(table, fighter)
        for name in ("draw", "pick-up") if spare_first else ("pick-up", "draw"):
            rearm: Draw = table.maneuvers[name].figures
            if choice.first(name) and rearm.items(table, fighter)[0] is not fighter.sheet.shield:
                return name
    return None


def default(table: Table, choice: Choice[Any]) -> Any:
    fighter: Fighter = choice.who
    if choice.topic.asks is Asks.ACTION:
        if answer := _trouble(table, choice):
            return answer
        near = foes_within(table, fighter)
        foes = near or fighter.nearest(standing_foes(table, fighter))
        answer = foes and ((not near and _opening(table, choice, foes)) or _melee(table, choice, foes))
        answer = answer or plain(table, choice)
        return _way_in(table, choice, foes) if answer == "close" and not near else answer
    if choice.topic is TARGET:
        if isinstance(choice.about, Overwhelm):
            return _biggest_pile(table, fighter, choice.about, choice.options)
        foes = list(choice.options)
        if isinstance(choice.about, Charge):
            foes = _unguarded(table, fighter, foes) or foes
            foes = [foe for foe in foes if not _charged_enough(table, fighter, foe)] or foes
        elif table.mapped and fighter.weapon.range:
            foes = fighter.within(fighter.weapon.range, foes) or foes
        if fighter.weapon.range and isinstance(choice.about, Attack):
            return victims(table, fighter, foes)
        near = fighter.within(REACH, foes) or fighter.nearest(foes)
        if table.mapped and isinstance(choice.about, Attack) and not isinstance(choice.about, Charge):
            near = _or_worth_a_walk(table, near, foes)
        return victims(table, fighter, near)
    if choice.topic is WEAPON:
        return _best_weapon(table, fighter, choice.about)
    if choice.topic is DICE and not _told_to(fighter, choice.about):
        assert isinstance(choice.against, Fighter)
        gains = charge_gains(table, fighter, choice.against, choice.options)
        return max(gains, key=gains.__getitem__)
    if choice.topic is PACE:
        hurries = isinstance(choice.about, Flee) or not (fighter.shield() or _a_move_away(table, fighter))
        return choice.first(2) if hurries else None
    if choice.topic is GIVE_UP:
        # Only a whole round's dodge helps against missiles.
        foe = choice.against
        if isinstance(foe, Fighter):
            return choice.options[-1] if foe.weapon.range else None
        if not engaged(table, fighter):
            return choice.options[-1]
        return attacks_to_give_up(table, fighter, choice.options)
    if choice.topic is POINTS:
        return choice.options[-1] if fighter.entangled() else _enough_points(fighter, choice.options)
    return plain(table, choice)


def _or_worth_a_walk(table: Table, near: list[Fighter], foes: list[Fighter]) -> list[Fighter]:
    """Those at hand, and any other that it could strike and that is a far worse menace."""
    menace = appraisal(table).menace
    enough = WORTH_A_WALK * max(map(menace, near))
    return [foe for foe in foes if foe in near or menace(foe) > enough]


def _charged_enough(table: Table, fighter: Fighter, foe: Fighter) -> bool:
    """On a map one charger is enough, since a second would have to go round it."""
    harm = charged_for(table, fighter, foe)
    return harm > 0 if table.mapped else harm >= foe.likely_health


def _told_to(fighter: Fighter, aim: Aim) -> bool:
    """A charge that a lone attempt or a list of tactics calls for is made at full speed."""
    return bool(aim.target) or not isinstance(fighter.fight.entrants[fighter.index].tactics, str)


def _a_move_away(table: Table, fighter: Fighter) -> bool:
    """On a map every pace is offered, whether or not it is needed."""
    return table.mapped and bool(foes_within(table, fighter, fighter.tmr + REACH))


def before_post(table: Table, choice: Choice[Any]) -> Any:
    """What comes before going to a place on the map, or waiting there."""
    fighter: Fighter = choice.who
    foes = fighter.nearest(standing_foes(table, fighter))
    return _trouble(table, choice) or _from_behind_a_point(table, choice, foes)


def _enough_points(fighter: Fighter, offered: Sequence[int]) -> int:
    """The fewest points of strength that add to damage."""
    usual = strength_bonus(fighter.strength)
    return next((each for each in offered if strength_bonus(fighter.strength + each) > usual), offered[0])


def _best_weapon(table: Table, fighter: Fighter, weapons: dict[str, Arm]) -> str | None:
    if len(weapons) == 1:
        return None
    foe = victims(table, fighter, fighter.nearest(standing_foes(table, fighter)))[0]
    return max(weapons, key=lambda name: worth(table, fighter, foe, weapons[name]))


def _divers(table: Table, fighter: Fighter) -> list[int | None]:
    """The target of each Overwhelm that the fighter's side has declared."""
    plans = [each.status.plan for each in table.fighters if each.side == fighter.side]
    turns = [slot.turn for plan in plans if plan for slot in plan.slots]
    return [turn.target for turn in turns if isinstance(action_of(table, turn.maneuver), Overwhelm)]


def _biggest_pile(
    table: Table, fighter: Fighter, overwhelm: Overwhelm, foes: Sequence[Fighter]
) -> list[Fighter]:
    """Join those who have declared already, since too few achieve nothing."""
    divers = _divers(table, fighter)
    open_to = [
        foe for foe in foes if foe.index not in divers or divers.count(foe.index) < full_pile(overwhelm, foe)
    ] or foes
    piles = {foe: divers.count(foe.index) + bool(foe.status.pile) for foe in open_to}
    most = max(piles.values())
    near = fighter.nearest([foe for foe in open_to if piles[foe] == most])
    if len(near) == 1:
        return near
    # One who comes out ahead of its friends can be had alone.
    near = [foe for foe in near if _will_meet(table, foe, fighter)] or near
    best = max(worths := [worth_burying(table, overwhelm, foe) for foe in near])
    return [foe for foe, each in zip(near, worths, strict=True) if each == best]


def _wanted(choice: Choice[Any], name: str) -> Any:
    return choice.first(name) if choice.who.considers(name) else None


def _trouble(table: Table, choice: Choice[Any]) -> Any:
    """Get out of a hold, off the ground, and back to a weapon."""
    fighter: Fighter = choice.who
    status = fighter.status
    if status.pile and not status.holds and choice.first("strike") and _fights_on(table, fighter):
        return None
    if status.holds or status.pile:
        outmatched = any(
            table.fighters[hold.by].strength > fighter.strength + HOPELESS for hold in status.holds
        )
        return choice.first("strike" if outmatched else "break-free", "break-free", "break-out")
    if status.piling is not None:
        return _wanted(choice, "overwhelm")
    return _recovery(table, choice) or (
        status.dropped and _worth_stooping(table, fighter) and choice.first("pick-up")
    )


def _fights_on(table: Table, fighter: Fighter) -> bool:
    """Under a pile, whether what it can strike with now does more than its usual blows would, for the chance
    of getting out to make them."""
    weapon, foes = fighter.melee_weapon(), foes_within(table, fighter)
    if not (weapon and foes):
        return False
    break_out: BreakOut = table.maneuvers["break-out"].figures
    foe, chance = victims(table, fighter, foes)[0], total(break_out.chance(table, fighter)) / 100
    harm = worth(table, fighter, foe, weapon) * fighter.attacks(weapon)
    return harm > min(1, chance) * usual_harm(table, fighter, foe)


def _worth_stooping(table: Table, fighter: Fighter) -> bool:
    """For one who has a weapon still. It will not leave a melee for what it has dropped."""
    if not table.mapped:
        return True
    pick_up: Draw = table.maneuvers["pick-up"].figures
    first = next((each.number for each in pick_up.items(table, fighter)), None)
    return first in fighter.status.dropped and (
        first in lying_near(table, fighter) or not engaged(table, fighter)
    )


def _opening(table: Table, choice: Choice[Any], foes: list[Fighter]) -> Any:
    """Use a long weapon while the nearest foes are still out of reach."""
    fighter: Fighter = choice.who
    if not any(each.pointed or each.pole_arm for each in fighter.ready()):
        return None
    if answer := _from_behind_a_point(table, choice, foes):
        return answer
    if table.mapped and _lets_a_friend_lead(table, fighter, foes[0]):
        return choice.first("wait")
    if not _wanted(choice, "charge") or any(_will_meet(table, foe, fighter) for foe in foes):
        return None
    if table.mapped and set_points(table, fighter):
        bar = action_of(table, "charge").bar
        foes = [foe for foe in standing_foes(table, fighter) if not bar(table, fighter, Aim(foe))]
    if not (foes := _unguarded(table, fighter, foes)) or not choice.first("charge"):
        return None
    foe = victims(table, fighter, fighter.nearest(foes))[0]
    steps = range(1, table.maneuvers["charge"].figures.top_dice(fighter, fighter.distance(foe)) + 1)
    # Plain strikes are given up only if it could walk up and make them.
    if table.ground.reaches(fighter, fighter.tmr // 2, REACH, foe):
        forgone = usual_harm(table, fighter, foe)
    elif (forgone := set_blow_spared(table, fighter, foe)) and not _would_dodge_up(table, choice, [foe]):
        forgone = 0
    return "charge" if max(charge_gains(table, fighter, foe, steps).values(), default=0) > forgone else None


def _lets_a_friend_lead(table: Table, fighter: Fighter, foe: Fighter) -> bool:
    """Where they must go in single file, a pole arm can strike past a friend, and a sword cannot."""
    if not (fighter.weapon.pole_arm and fighter.considers("second-rank")):
        return False
    if foe.within(REACH, side := friends(table, fighter)) or not in_single_file(table.grid, fighter, foe):
        return False

    def leads(friend: Fighter) -> bool:
        weapon, slots = friend.weapon, friend.plan.slots
        if weapon.pole_arm or weapon.range or friend.sheet.size > fighter.sheet.size or friend.idled_by:
            return False
        goes = friend.index in table.scene.waiting or any(each.turn.target == foe.index for each in slots)
        return goes and table.ground.reaches(friend, friend.tmr // 2, REACH, foe)

    return any(map(leads, side))


def _way_in(table: Table, choice: Choice[Any], foes: list[Fighter]) -> Any:
    """For one who is too far off to strike. If foes are coming for it, it lets them do the walking."""
    fighter: Fighter = choice.who
    if _would_dodge_up(table, choice, foes):
        return "dodge"
    sought = not table.mapped and any(presses(table, foe, fighter) for foe in table.standing_foes(fighter))
    return choice.first(*["wait"] * sought, "close")


def _would_dodge_up(table: Table, choice: Choice[Any], foes: list[Fighter]) -> bool:
    """A dodger moves as far as a walker, so it loses nothing unless a run would bring its blows sooner."""
    fighter: Fighter = choice.who
    if foes[0].status.fleeing or not under_threat(table, fighter):
        return False
    # One who has a shield would not run, since that lowers it.
    in_time = fighter.shield() or fighter.reachable(fighter.tmr + fighter.tmr // 2, REACH, foes)
    return bool(in_time and _wanted(choice, "dodge"))


def _from_behind_a_point(table: Table, choice: Choice[Any], foes: list[Fighter]) -> Any:
    fighter: Fighter = choice.who
    if _wanted(choice, "set-against-charge") and any(_will_charge(table, foe, fighter) for foe in foes):
        return "set-against-charge"
    return _wanted(choice, "second-rank") if fighter.distance(foes[0]) <= 2 * REACH else None


def _unguarded(table: Table, fighter: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Those whom a charge would reach without coming before a weapon that is set on a map."""
    if not (table.mapped and set_points(table, fighter)):
        return foes
    most = table.maneuvers["charge"].figures.half_move(fighter)
    return [
        foe for foe in foes if not crossed(table, fighter, straight_route(table.grid, fighter, foe, most))
    ]


def _will_meet(table: Table, foe: Fighter, fighter: Fighter) -> bool:
    """Whether the foe could step up and attack, which leaves a charger with no run and a low guard."""
    near = table.ground.reaches(foe, foe.tmr // 2, REACH, fighter)
    return near and not (foe.weapon.range or foe.rooted() or engaged(table, foe))


def _will_charge(table: Table, foe: Fighter, fighter: Fighter) -> bool:
    """A foe who is yet to declare is expected to, if it can and is the faster of the two. Only on a map does
    a set weapon meet a charge at someone else."""
    if foe.index not in table.scene.waiting:
        turns = (slot.turn for slot in foe.plan.slots if table.mapped or slot.turn.target == fighter.index)
        return any(isinstance(action_of(table, turn.maneuver), Charge) for turn in turns)
    keen = foe.tmr > fighter.tmr and foe.considers("charge")
    return keen and not action_of(table, "charge").bar(table, foe, Aim(fighter))


def _melee(table: Table, choice: Choice[Any], foes: list[Fighter]) -> Any:
    """Weigh the harm that a maneuver adds against the harm that it lets in."""
    fighter: Fighter = choice.who
    status, sized_up = fighter.status, appraisal(table)
    if sized_up.awaits_help(fighter) and _can_slip_away(table, fighter, foes) and choice.first("disengage"):
        return "disengage"
    if fighter.routine or not (weapon := fighter.melee_weapon()):
        return choice.first("dodge") if gain_of_a_dodge(table, fighter) > 0 else None
    if fighter.considers("overwhelm") and (hands := _spare_hands(table, fighter)):
        foe = sized_up.victims(fighter, foes)[0]
        dive = worth_of_a_dive(table, fighter, table.maneuvers["overwhelm"].figures, foe, hands)
        feeble = worth(table, fighter, foe, weapon) * weapon.attacks < dive
        if feeble and choice.first("overwhelm") and _would_be_a_mob(table, fighter, foe, dive):
            return "overwhelm"
    if status.plan and status.plan.spent and not fighter.shield():
        return None
    better = better_than_striking(table, fighter, weapon, foes)
    if "great-blow" in better and _will_slip_away(table, victims(table, fighter, foes)[0]):
        better.remove("great-blow")
    return choice.first(*better)


def _will_slip_away(table: Table, foe: Fighter) -> bool:
    """Such a foe would be gone before a late blow fell."""
    if foe.index not in table.scene.waiting:
        return any(isinstance(action_of(table, slot.turn.maneuver), Disengage) for slot in foe.plan.slots)
    near = appraisal(table).awaits_help(foe) and foes_within(table, foe)
    return bool(near and _can_slip_away(table, foe, near))


def _can_slip_away(table: Table, fighter: Fighter, foes: list[Fighter]) -> bool:
    """One who is as fast would follow and strike. The feint holds off one foe and the others get a free
    attack, so it must escape more harm than those would do."""
    if not fighter.considers("disengage") or any(foe.tmr >= fighter.tmr for foe in foes):
        return False
    held_off = victims(table, fighter, foes)[0]
    free = sum(
        worth(table, foe, fighter, weapon)
        for foe in foes
        if foe is not held_off and (weapon := foe.melee_weapon())
    )
    return not free or sum(usual_harm(table, foe, fighter) for foe in foes) - free > free


def _spare_hands(table: Table, fighter: Fighter) -> int:
    """How many the side could put on one foe and still face the others, if that is more than a bare mob."""
    overwhelm: Overwhelm = table.maneuvers["overwhelm"].figures
    if len(table.fighters) - len(table.foes(fighter)) <= overwhelm.mob:
        return 0
    lead = sum([1 if each.side == fighter.side else -1 for each in standing(table.fighters)])
    return lead + 1 if lead >= overwhelm.mob else 0


def _would_be_a_mob(table: Table, fighter: Fighter, foe: Fighter, dive: float) -> bool:
    """Whether enough of the side have as little use for their weapons, and could get to the foe."""
    needed = table.maneuvers["overwhelm"].figures.mob
    for each in standing(table.fighters):
        if each.side == fighter.side and (
            each.status.piling == foe.index or _would_dive(table, each, foe, dive)
        ):
            needed -= 1
            if not needed:
                return True
    return False


def _would_dive(table: Table, fighter: Fighter, foe: Fighter, dive: float) -> bool:
    if fighter.routine or not (weapon := fighter.melee_weapon()) or not fighter.considers("overwhelm"):
        return False
    feeble = worth(table, fighter, foe, weapon) * weapon.attacks < dive
    return feeble and table.ground.way_onto(fighter, foe, fighter.tmr) != NO_WAY
