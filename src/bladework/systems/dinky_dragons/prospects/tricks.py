"""What knockouts, pins, nets, antidotes and changes of weapon are worth."""

from bladework.engine import (
    chances,
    expected_harm,
    total,
)
from bladework.systems.dinky_dragons import modifiers
from bladework.systems.dinky_dragons.equipment import Style
from bladework.systems.dinky_dragons.fighter import Fighter, Table, still_there
from bladework.systems.dinky_dragons.maneuvers.antidote import Antidote, patients
from bladework.systems.dinky_dragons.maneuvers.attack import Swing, basic_arm, strike
from bladework.systems.dinky_dragons.maneuvers.blows import blows_left
from bladework.systems.dinky_dragons.maneuvers.entangle import snares
from bladework.systems.dinky_dragons.maneuvers.subdue import Knockout
from bladework.systems.dinky_dragons.maneuvers.tackle import Tackle, outmatches, too_large
from bladework.systems.dinky_dragons.prospects.guard import likely_attackers
from bladework.systems.dinky_dragons.prospects.harm import (
    TURNS_NETTED,
    Worth,
    appraisal,
    basic_damage,
    harmless,
    hit_chance,
    knockout_worth,
    maneuver_damage,
    passes,
    rounds_poisoned,
    snare_chance,
)
from bladework.systems.dinky_dragons.sheet import Arm
from bladework.systems.dinky_dragons.situation import BARE_HANDS, Turn

ROUNDS_LEFT = 3
"""The least that the fight is taken to run, after a turn that is spent on changing weapons."""


def trick_prospects(table: Table, fighter: Fighter, foe: Fighter) -> Worth:
    """Maneuvers that do no damage, priced by the damage that they spare or make needless."""
    arm, finish = fighter.weapon, foe.likely_health
    subdues = not (fighter.routine or (arm and arm.row.natural))
    if subdues and arm and arm.blunt:
        for name in fighter.maneuvers_of(Knockout):
            bonus = max((0, *(fighter.figures[each].attack for each in blows_left(fighter))))
            yield knockout_worth(table, fighter, foe, fighter.figures[name].attack + bonus), name
    if subdues and fighter.sheet.body > foe.sheet.body and not (too_large(fighter, foe) or harmless(foe)):
        for name in fighter.maneuvers_of(Tackle):
            if not fighter.figures[name].bar(table, fighter):
                hits = hit_chance(table, fighter, foe, fighter.figures[name].arm(fighter, name))
                pin = finish if _pin_wins(table, fighter, foe) else _pin_worth(table, fighter, foe)
                yield min(finish, maneuver_damage(table, fighter, foe, name) + hits * pin), name
    if "entangle" in fighter.menu and not (fighter.routine or harmless(foe)):
        for snare in snares(fighter).values():
            yield _snare_worth(table, fighter, foe, snare), "entangle"
    if (gain := max(weapon_gains(table, fighter, foe).values(), default=0)) > 0:
        yield gain * max(ROUNDS_LEFT, appraisal(table).rounds_left(fighter) - 1), "change-weapon"
    if fighter.status.vials_used < fighter.sheet.antidotes:
        for patient, strength in patients(table, fighter).items():
            for name in fighter.maneuvers_of(Antidote):
                # The fight may well be over before a long poison has run its course.
                yield passes(fighter.figures[name].cure(strength)) * min(rounds_poisoned(patient), 5), name


def _pin_wins(table: Table, fighter: Fighter, foe: Fighter) -> bool:
    """While other foes fight on, even a pin that cannot be broken takes the pinner out of the fight too."""
    others = (each for each in still_there(table.foes(fighter)) if each is not foe)
    return outmatches(fighter, foe) and all(map(harmless, others))


def _pin_worth(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """The attacks that the foe would lose, less those that the pinner gives up to keep it down."""
    ours, theirs = (chances(fighter.figures["hold-pin"].throw(each, "", "").roll) for each in (fighter, foe))
    holds = sum(chance * odds for own, chance in ours for other, odds in theirs if own > other)
    rounds = sum(holds**later for later in range(ROUNDS_LEFT))
    sized_up = appraisal(table)
    return float(rounds * (sized_up.price(fighter) * sized_up.threat(foe) - holds * sized_up.threat(fighter)))


def _snare_worth(table: Table, fighter: Fighter, foe: Fighter, snare: Arm) -> float:
    turns_denied = TURNS_NETTED if snare.row.entangles == "body" else 1.0
    turns_spent = 2 if snare.row.needs_preparing and not fighter.status.prepared else 1
    return (
        snare_chance(table, fighter, foe, snare)
        * turns_denied
        * basic_damage(table, foe, fighter)
        / turns_spent
    )


def weapon_gains(table: Table, fighter: Fighter, foe: Fighter) -> dict[int, float]:
    """What each other weapon would gain in a round, counting any shield that it leaves a hand for."""
    status = fighter.status
    if status.in_hand != BARE_HANDS and (len(fighter.arms) < 2 or fighter.routine):
        return {}
    key = ("weapons", foe.index, status.in_hand, status.thrown, status.circumstances)
    known = {} if status.conditions or status.found else fighter.prospects
    if (changes := known.get(key)) is None:
        changes = known[key] = _changes(table, fighter, foe)
    attackers = likely_attackers(table, fighter, foe) if any(spared for _, _, spared in changes) else 0
    return {index: dealt + attackers * spared for index, dealt, spared in changes}


def _changes(table: Table, fighter: Fighter, foe: Fighter) -> list[tuple[int, float, float]]:
    """Each weapon that is better in some way, with the harm that it adds and that it spares from one foe."""
    status, arms, held, worths = fighter.status, fighter.arms, fighter.status.in_hand, {}
    kept = [at for at in fighter.carried() if at != held and not arms[at].row.natural]
    kept = [at for at in kept if held == BARE_HANDS or arms[at].row.style is not Style.THROWN]
    for index in (*kept, held):
        status.in_hand = index
        arm = basic_arm(fighter)
        rank, shield = total(modifiers.attack_rank(fighter, arm)), fighter.sheet.shield * fighter.uses_shield
        status.in_hand = held
        dealt = expected_harm(table, _ranked_attack, fighter, foe, arm, rank)
        worths[index] = dealt, expected_harm(table, _past_a_shield, foe, fighter, shield)
    changes = ((at, worths[at][0] - worths[held][0], worths[held][1] - worths[at][1]) for at in kept)
    return [each for each in changes if max(each[1:]) > 0]


def _ranked_attack(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, rank: int) -> None:
    edge = rank - total(modifiers.attack_rank(attacker, arm))
    strike(table, Turn(attacker.index, "attack"), foe, Swing(arm, {"edge": edge}, {}))


def _past_a_shield(table: Table, attacker: Fighter, foe: Fighter, shield: int) -> None:
    edge = foe.sheet.shield * foe.uses_shield - shield
    strike(table, Turn(attacker.index, "attack"), foe, Swing(basic_arm(attacker), {"edge": edge}, {}))
