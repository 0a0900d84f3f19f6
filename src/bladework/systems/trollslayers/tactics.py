"""How fighters choose when nobody chooses for them."""

from typing import Any

from bladework.engine import IDLE, NO_WAY, Choice, standing
from bladework.systems.trollslayers.declaring import MANEUVER
from bladework.systems.trollslayers.equipment import REACH
from bladework.systems.trollslayers.fighter import POSTURES, Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import FEET, TARGET, action_of
from bladework.systems.trollslayers.maneuvers.all_out import BONUS, OPTION, TWO_ATTACKS, AllOutAttack
from bladework.systems.trollslayers.maneuvers.attack import Offense
from bladework.systems.trollslayers.maneuvers.hands import WEAPON
from bladework.systems.trollslayers.maneuvers.missiles import TakeAim
from bladework.systems.trollslayers.maneuvers.routine import Run
from bladework.systems.trollslayers.prospects import (
    Prospect,
    appraisal,
    harm_let_in,
    opening,
    usual_harm,
    victims,
    weapon_worth,
)
from bladework.systems.trollslayers.situation import Blow

WORTH_DRAWING = 1.25
"""Another weapon must do so many times the harm, to make up for the round of the draw."""
LATE_BLOW = 0.7
"""What an extra attack counts for. It comes after everyone's first, when its maker may be stunned or down."""
ROUNDS_TO_AIM = 3
"""Nobody aims at a foe whom its friends should fell sooner."""


def plain(table: Table, choice: Choice[Any]) -> Any:
    fighter: Fighter = choice.who
    if choice.topic is TARGET:
        return fighter.nearest(standing(choice.options))
    if choice.topic is not MANEUVER:
        return None
    rearm = None if fighter.armed else choice.first("rearm")
    return rearm or choice.first("attack", "escape", "reload", "stand", "run") or IDLE


def default(table: Table, choice: Choice[Any]) -> Any:
    fighter: Fighter = choice.who
    if choice.topic is MANEUVER:
        answer = _maneuver(table, fighter, choice) or _any_offense(table, choice) or plain(table, choice)
        if answer == IDLE or (answer == "run" and _walk_will_do(table, fighter)):
            return choice.first("all-out-defense") or answer
        return answer
    if choice.topic is TARGET:
        return _targets(table, fighter, standing(choice.options), choice.about)
    if choice.topic is OPTION:
        return _all_out_option(table, fighter, choice)
    if choice.topic is WEAPON:
        place = _best_weapon(table, fighter, list(choice.about.values()))
        return next(name for name, each in choice.about.items() if each == place)
    if choice.topic is FEET and 0 in choice.options:
        return 0 if _fights_from_afar(fighter, choice.against) else max(choice.options)
    return None


def _walk_will_do(table: Table, fighter: Fighter) -> bool:
    """Whether a walk behind its guard would bring its first blow as soon as a run. On a map that
    holds only against one who runs at it, since the last to come may find every place taken."""
    if fighter.weapon.row.range or not fighter.considers("all-out-defense"):
        return False

    def comes(foe: Fighter) -> int:
        plan = foe.status.plan
        if not (plan and plan.target is not None and isinstance(run := action_of(table, plan), Run)):
            return 0
        if plan.target == fighter.index:
            return run.times_move * foe.pace
        # The one whom the foes want most counts on a run at a friend too, and lets that friend meet it.
        if table.mapped or not appraisal(table).is_marked(fighter):
            return 0
        return min(run.times_move * foe.pace, foe.distance(table.fighters[plan.target]) - REACH)

    foes = [foe for foe in table.standing_foes(fighter) if not table.mapped or comes(foe)]
    return any(table.ground.reaches(fighter, 2 * fighter.pace + comes(foe), REACH, foe) for foe in foes)


def _fights_from_afar(fighter: Fighter, foe: Any) -> bool:
    """With a missile, or with a spell that it has left and that reaches the foe already."""
    spells = (
        fighter.powers[name] for name in fighter.powers_at.get("action", ()) if fighter.uses_left(name) != 0
    )
    feet = fighter.distance(foe)
    return bool(fighter.weapon.row.range) or any(
        each.hostile and (each.range or 0) >= feet for each in spells
    )


def _targets(table: Table, fighter: Fighter, foes: list[Fighter], action: object = None) -> list[Fighter]:
    """The foe that an aim or a feint has prepared, or else the side's victim among those at hand."""
    prepared = fighter.status.aim or fighter.status.opening
    if prepared and (marked := [foe for foe in foes if foe.index == prepared.target]):
        return marked
    if len(foes) < 2:
        return foes
    if isinstance(action, TakeAim):
        foes = [foe for foe in foes if _will_last(table, fighter, foe)] or _passed_over(table, fighter, foes)
    elif fighter.weapon.row.range:
        foes = fighter.within(fighter.reach, foes) or fighter.nearest(foes)
    elif table.mapped and isinstance(action, Run):
        foes = _worth_a_run(table, fighter, foes, action)
    elif table.mapped or not isinstance(action, Offense):
        # On a map, those who all walk to one foe find the places beside it taken.
        foes = fighter.within(REACH, foes) or fighter.nearest(foes)
    else:
        foes = _not_past_a_foe(fighter, foes)
    return victims(table, fighter, foes)


def _not_past_a_foe(fighter: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """A foe at hand bars the way again as soon as a friend falls, and blows begun beyond it go to waste."""
    at_hand = fighter.within(REACH, foes)
    if len(at_hand) == len(foes):
        return foes
    return [
        foe
        for foe in foes
        if foe in at_hand or all(foe.distance(each) > foe.distance(fighter) for each in at_hand)
    ]


def _worth_a_run(table: Table, fighter: Fighter, foes: list[Fighter], run: Run) -> list[Fighter]:
    """Those who are at most a run beyond the nearest. To stop at the first foe would block the way for the
    friends behind."""
    nearest = fighter.nearest(foes)
    if (way := table.ground.way(fighter, nearest[0], REACH)) == NO_WAY:
        return nearest
    return fighter.reachable(way + run.times_move * fighter.pace, REACH, foes) or nearest


def _will_last(table: Table, fighter: Fighter, foe: Fighter) -> bool:
    return appraisal(table).rounds_to_fell(fighter, foe) > ROUNDS_TO_AIM


def _passed_over(table: Table, fighter: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Those whom the side will come to last."""
    menaces = list(map(appraisal(table).menace, foes))
    return [foe for foe, menace in zip(foes, menaces, strict=True) if menace == min(menaces)]


def _maneuver(table: Table, fighter: Fighter, choice: Choice[Any]) -> str | None:
    foes = standing(table.foes(fighter))
    if not foes:
        return None
    if not fighter.armed and (draw := choice.first("draw-weapon")):
        return str(draw)
    near = fighter.within(REACH, foes) or fighter.nearest(foes)
    if fighter.sheet.weapons[1:] and _has_better_weapon(table, fighter, near) and choice.first("draw-weapon"):
        return "draw-weapon"
    if fighter.weapon.row.range:
        return _shoot(table, fighter, foes, choice)
    if fighter.which(POSTURES) in ("prone", "crawling") and choice.first("stand"):
        return "stand"
    return _melee(table, fighter, near, choice) if fighter.distance(near[0]) <= REACH + fighter.pace else None


def _any_offense(table: Table, choice: Choice[Any]) -> str | None:
    """For a fighter whose list of maneuvers leaves out the basic attack."""
    if choice.who.considers("attack"):
        return None
    return choice.first(*choice.who.maneuvers_of(Offense))


def _has_better_weapon(table: Table, fighter: Fighter, near: list[Fighter]) -> bool:
    status = fighter.status
    if status.plan or status.aim or fighter.routine or not (spare := fighter.spare_weapons()):
        return False
    if fighter.weapon.row.range and fighter.distance(near[0]) > REACH:
        return False
    return _best_weapon(table, fighter, [status.in_hand, *spare], near) != status.in_hand


def _best_weapon(table: Table, fighter: Fighter, places: list[int], near: list[Fighter] | None = None) -> int:
    """Of those that could be used on the nearest foe now, the one that would do the most."""
    if not (near := near or fighter.nearest(standing(table.foes(fighter)))):
        return places[0]
    foe, held = appraisal(table).victims(fighter, near)[0], fighter.status.in_hand if fighter.armed else None
    feet = fighter.distance(foe)

    def worth(place: int) -> tuple[bool, float]:
        shoots = fighter.sheet.weapons[place].row.range
        # An archer waits for the foe to come, and a swordsman does not stop short of one whom it can run to.
        feet_in_melee = REACH + (0 if fighter.weapon.row.range else 3 * fighter.pace)
        harm = weapon_worth(table, fighter, foe, place) * (WORTH_DRAWING if place == held else 1)
        return feet <= (shoots or feet_in_melee), harm

    return max(places, key=worth)


def _shoot(table: Table, fighter: Fighter, foes: list[Fighter], choice: Choice[Any]) -> str | None:
    reloads = fighter.weapon.row.reload
    if fighter.has("reeling") and not fighter.band and reloads:
        return choice.first("aim")
    if not fighter.unloaded and fighter.considers("aim") and _aim_pays(table, fighter, foes):
        return choice.first("aim", "attack")
    return choice.first("attack") or choice.first("moving-shot")


def _aim_pays(table: Table, fighter: Fighter, foes: list[Fighter]) -> bool:
    """Whether one more round of it adds more than a round of shooting and reloading would do."""
    # Without a reload to save, a second shot always does about as much as a point of aim, or more.
    worth_a_thought = fighter.weapon.row.reload or table.maneuvers["aim"].figures.per_round > 1
    if not (worth_a_thought and (foes := fighter.within(fighter.reach, foes))):
        return False
    foe, aim = _targets(table, fighter, foes)[0], fighter.status.aim
    prospect, so_far = Prospect(table, fighter, foe), aim.bonus if aim else 0
    added = prospect.blow(so_far + table.maneuvers["aim"].figures.per_round) - prospect.blow(so_far)
    pays = added * (1 + fighter.weapon.row.reload) > prospect.blow()
    return pays and _will_last(table, fighter, foe) and not appraisal(table).is_marked(fighter)


def _melee(table: Table, fighter: Fighter, near: list[Fighter], choice: Choice[Any]) -> str | None:
    """Weigh a second blow against what a low guard lets in. Use two weapons or a feint where they pay."""
    foe, sized_up = _targets(table, fighter, near)[0], appraisal(table)
    blow = usual_harm(table, fighter, foe, opening(table, foe, missile=False)) / (len(fighter.routine) or 1)
    figures: AllOutAttack = table.maneuvers["all-out-attack"].figures
    risk = harm_let_in(table, fighter, coming := _blows_at(table, fighter), figures.defense)
    # Blows that fall on a sturdy fighter are spared a friend whom the side would miss more.
    risk = risk and risk * sized_up.price(fighter) / sized_up.shelter(fighter)
    # A lone foe is as likely to be stopped before its blow as the fighter is. Several are not.
    gain = blow * figures.extra_attacks * (LATE_BLOW if len({foe for foe, _ in coming}) > 1 else 1)
    all_out = choice.first("all-out-attack") if gain >= risk else None
    pairs = fighter.off_weapon and choice.first("two-weapons")
    feints = not all_out and not fighter.status.opening and fighter.considers("feint")
    if not (pairs or feints):
        return all_out
    prospect = Prospect(table, fighter, foe)
    if pairs and prospect.two_weapons_pay(main_blows=2 if all_out else 1):
        return "two-weapons"
    return choice.first("feint") if feints and prospect.feint_pays() else all_out


def _blows_at(table: Table, fighter: Fighter) -> list[tuple[Fighter, Blow]]:
    """Those that foes have declared on the fighter, and those that are likely to come its way. An extra
    attack picks its target late, and so turns to a low guard."""
    declared, free, undecided = [], [], []
    for foe in table.foes(fighter):
        if plan := foe.status.plan:
            if plan.target == fighter.index:
                declared += [(foe, blow) for blow in plan.blows]
            elif plan.blows[1:] and fighter.distance(foe) <= REACH + foe.pace:
                free += [(foe, blow) for blow in plan.blows if blow.extra]
        elif not foe.status.out:
            undecided.append(foe)
    sized_up = appraisal(table)
    likely = sized_up.likely_attackers(fighter, fighter.within(REACH, undecided), REACH)
    declared += [(foe, Blow(weapon=place)) for foe in likely for place in foe.routine_places or (0,)]
    return declared + free if free and sized_up.is_marked(fighter) else declared


def _all_out_option(table: Table, fighter: Fighter, choice: Choice[Any]) -> str:
    assert isinstance(choice.against, Fighter)
    figures: AllOutAttack = choice.about
    prospect = Prospect(table, fighter, choice.against)
    harm = {
        TWO_ATTACKS: prospect.blow() * (1 + LATE_BLOW * figures.extra_attacks),
        BONUS: prospect.blow(figures.bonus),
    }
    if fighter.considers("feint") and choice.first("feint"):
        harm["feint"] = LATE_BLOW * (prospect.after_feint() + prospect.blow() * (figures.extra_attacks - 1))
    return max(harm, key=harm.__getitem__)
