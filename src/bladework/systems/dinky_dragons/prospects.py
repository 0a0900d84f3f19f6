"""What maneuvers are worth, for the tactics to choose by. Harm comes from running the real rule."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil

from bladework.engine import (
    Appraisal,
    Under,
    appraise,
    chances,
    expected_harm,
    standing,
    total,
)
from bladework.systems.dinky_dragons import initiative, injury, modifiers
from bladework.systems.dinky_dragons.effects import POISONS
from bladework.systems.dinky_dragons.equipment import Style, unarmed_damage
from bladework.systems.dinky_dragons.fighter import Fighter, Table, still_there
from bladework.systems.dinky_dragons.maneuvers.antidote import Antidote, patients
from bladework.systems.dinky_dragons.maneuvers.attack import Attack, Offense, Swing, basic_arm, strike
from bladework.systems.dinky_dragons.maneuvers.blows import Blow, TwinBlow, blows_left, quick_blows
from bladework.systems.dinky_dragons.maneuvers.entangle import Entangle, snares
from bladework.systems.dinky_dragons.maneuvers.subdue import Knockout
from bladework.systems.dinky_dragons.maneuvers.tackle import Tackle, outmatches, too_large
from bladework.systems.dinky_dragons.maneuvers.two_weapons import OffHandAttack, TwoWeapons
from bladework.systems.dinky_dragons.maneuvers.unarmed import PunchOrKick
from bladework.systems.dinky_dragons.rolls import THREE_DICE, Grade, ToHit
from bladework.systems.dinky_dragons.sheet import Arm
from bladework.systems.dinky_dragons.situation import BARE_HANDS, Phase, Turn

Worth = Iterator[tuple[float, str]]
"""Maneuvers, each with what it should gain this round in points of damage dealt or spared."""

ROUNDS_LEFT = 3
"""The least that the fight is taken to run, after a turn that is spent on changing weapons."""
ROUNDING_ALONE, ROUNDING_WITH_FRIENDS = 0.9, 0.3
"""How far a hit is priced by the number of such hits that fell the target, rather than by its damage. Friends
can finish what it leaves."""
STEEPNESS = 4
"""Of the chance that a foe falls in this round. It is even for one who takes a round's mean harm to fell, and
1 in 6 for one who takes half as much again."""
GOOD_LATER = 0.8
"""The most that a Blow's gain counts for in a later round."""
UNMARKED = 0.5
"""The part of its share of the attacks that one can expect whom the foes have not picked on."""
MARKED_HEALTH = 1.3
"""What a hit counts for on the one whom all the foes go for, since it may also cost that one its own Blow."""
KEPT_FOR_LATER = 0.01
"""A Blow serves once, so it must better a plain attack by this share."""
WITH_BLOWS = 1.35
"""What the Blows make of a fighter's harm, over a fight."""
TURNS_NETTED = 3.0
"""The turns that a net is counted on to take from a foe."""
FIGHT_GOES_ON = 0.7
"""The chance that the foe is still there in the next round."""


def appraisal(table: Table) -> Appraisal:
    return appraise(table, usual_harm)


def victims(
    table: Table, fighter: Fighter, foes: Sequence[Fighter], offense: Offense | None = None
) -> list[Fighter]:
    """Among the conscious, or for a net among the free. A foe counts for more while its guard is down."""
    arm = fighter.held
    foes = [foe for foe in foes if not foe.status.out] or foes
    if isinstance(offense, Entangle) or (arm and arm.row.entangles != "nothing"):
        foes = _worth_snaring(table, fighter, [foe for foe in foes if not harmless(foe)] or foes)
    if not foes[1:]:
        return list(foes)
    if isinstance(extra := fighter.figures.get(fighter.status.extra), Knockout):
        return appraisal(table).victims(fighter, foes, partial(_knocked_out_sooner, table, fighter, extra))

    shoots = table.mapped and not basic_arm(fighter).close
    return appraisal(table).victims(fighter, foes, partial(_ease, table, fighter, shoots=shoots))


def _ease(table: Table, fighter: Fighter, foe: Fighter, shoots: bool = False) -> float:
    """How many times its usual harm the fighter would do, with the foe's guard as it is. For one who `shoots`
    on a map, cover and the like count too."""
    if not (shoots or foe.status.blow or foe.status.lingering or foe.status.conditions):
        return 1
    arm, lowered = basic_arm(fighter), total(modifiers.defense_rank(foe))
    if shoots:
        lowered -= total(modifiers.from_the_ground(fighter, foe, arm))
    if (found := fighter.prospects.get(key := ("ease", foe.index, arm.name, lowered))) is None:
        now = expected_harm(table, _at_defense_rank, fighter, foe, arm, lowered)
        usual = expected_harm(table, _fresh_attack, fighter, foe, arm, 0)
        found = fighter.prospects[key] = now / usual if usual else 1
    return float(found)


def _worth_snaring(table: Table, fighter: Fighter, foes: Sequence[Fighter]) -> Sequence[Fighter]:
    """A snare pays by the attacks that it stops, and the side's victim has few left to make."""
    if not foes[1:] or not (snare := next(iter(snares(fighter).values()), None)):
        return foes
    sized_up = appraisal(table)
    doomed = sized_up.victims(fighter, foes)

    def stopped(foe: Fighter) -> float:
        turns = min(TURNS_NETTED, sized_up.rounds_to_fell(fighter, foe)) if foe in doomed else TURNS_NETTED
        return _caught(table, fighter, foe, snare) * turns * sized_up.threat(foe)

    most = max(worths := list(map(stopped, foes)))
    return [foe for foe, worth in zip(foes, worths, strict=True) if worth == most]


def _knocked_out_sooner(table: Table, fighter: Fighter, knockout: Knockout, foe: Fighter) -> float:
    """Its armor and its Body decide a knockout, and its wounds make no difference."""
    sized_up = appraisal(table)
    chance = _knockout_worth(table, fighter, foe, knockout.attack) / foe.likely_health
    return chance * sized_up.threat(foe) / sized_up.menace(foe)


def prospects(table: Table, fighter: Fighter, foe: Fighter) -> list[tuple[float, str]]:
    """Every maneuver worth weighing, with what it should gain."""
    return [*_attacks(table, fighter, foe), *_blows(table, fighter, foe), *_tricks(table, fighter, foe)]


def _one_attack(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, needed: int, bonus: int) -> None:
    """The real attack, with the target number that the moment gives it and `bonus` on its damage."""
    edge = needed - _needed(table, attacker, foe, arm)
    strike(table, Turn(attacker.index, "attack"), foe, Swing(arm, {"edge": edge}, {"edge": bonus}))


def _fresh_attack(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, edge: int = 0) -> None:
    strike(table, Turn(attacker.index, "attack"), foe, Swing(arm, {"edge": edge}, {}))


def _at_defense_rank(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, rank: int) -> None:
    _fresh_attack(table, attacker, foe, arm, total(modifiers.defense_rank(foe)) - rank)


def usual_harm(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """Of a round with its routine, or else with its best weapon. A knockout counts as health taken."""
    arms = (*fighter.sheet.weapons, fighter.figures["punch"].arm(fighter, "punch"))
    harms = [(arm.name, expected_harm(table, _fresh_attack, fighter, foe, arm)) for arm in arms]
    if arms[0].blunt and not arms[0].row.natural:
        for name in filter(fighter.considers, fighter.maneuvers_of(Knockout)):
            hits = expected_harm(
                table, _fresh_attack, fighter, foe, arms[0], fighter.figures[name].attack, most=1
            )
            harms.append((name, hits * _fails_body_roll(foe) * foe.health_in(0)))
    harm = sum(map(dict(harms).__getitem__, fighter.routine)) or max(harm for _, harm in harms)
    return harm * _with_blows(fighter)


def _needed(table: Table, attacker: Fighter, foe: Fighter, arm: Arm) -> int:
    return total(modifiers.target_number(table, attacker, foe, arm, {}))


def _useful(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, needed: int, bonus: int = 0) -> float:
    """An attack's mean harm, less what would likely go to waste. Against 18 health, a hit of 5 is worth
    little over 4.5, since it takes four of them."""
    if foe.changeable:
        bonus += attacker.change("damage") - foe.change("protection")
    key = foe.index, foe.fine_band, arm.name, arm.row.damage, needed, bonus
    if (harm := attacker.prospects.get(key)) is None:
        hit, health = (
            max(1, injury.amount(foe, arm, {arm.name: arm.row.damage, "edge": bonus})),
            foe.most_health,
        )
        alone = len(table.fighters) - len(table.foes(attacker)) == 1
        rounding = ROUNDING_ALONE if alone else ROUNDING_WITH_FRIENDS
        worth = (1 - rounding) * min(hit, health) + rounding * health / ceil(health / hit)
        mean = expected_harm(table, _one_attack, attacker, foe, arm, needed, bonus)
        harm = attacker.prospects[key] = mean * worth / hit
    return float(harm)


def basic_damage(table: Table, attacker: Fighter, foe: Fighter, arm: Arm | None = None) -> float:
    arm = arm or basic_arm(attacker)
    return _useful(table, attacker, foe, arm, _needed(table, attacker, foe, arm))


def _damage(table: Table, attacker: Fighter, foe: Fighter, name: str, edge: int = 0) -> float:
    harm = 0.0
    for swing in attacker.figures[name].swings(table, attacker, name, ""):
        needed = total(modifiers.target_number(table, attacker, foe, swing.arm, swing.attack))
        harm += _useful(table, attacker, foe, swing.arm, needed + edge, total(swing.damage))
    return harm


def _hit_chance(table: Table, attacker: Fighter, foe: Fighter, arm: Arm, bonus: int = 0) -> float:
    return 1 - dict(chances(ToHit(_needed(table, attacker, foe, arm) + bonus)))[Grade.MISS]


def passes(roll: Under) -> float:
    return dict(chances(roll)).get(True, 0.0)


def _fails_body_roll(fighter: Fighter) -> float:
    return 1 - passes(Under(THREE_DICE, fighter.sheet.body))


def harmless(fighter: Fighter) -> bool:
    return bool(fighter.helpless) or "pinned" in fighter.status.conditions


def rounds_poisoned(fighter: Fighter) -> float:
    return max(time.length for name, time in fighter.status.conditions.items() if name in POISONS.values())


def _attacks(table: Table, fighter: Fighter, foe: Fighter) -> Worth:
    arm = fighter.weapon
    if isinstance(extra := fighter.figures.get(fighter.status.extra), Knockout):
        yield _knockout_worth(table, fighter, foe, extra.attack), "attack"
        return
    # A kick is seldom a match for a weapon, and working that out every turn would slow a simulation.
    armed = arm and (
        arm.venom
        or arm.row.natural
        or fighter.routine
        or arm.row.damage >= unarmed_damage(fighter.sheet.body)
    )
    for kind in (Attack, TwoWeapons) if armed else (Attack, TwoWeapons, OffHandAttack, PunchOrKick):
        for name in fighter.maneuvers_of(kind):
            if not fighter.figures[name].bar(table, fighter):
                harm = _damage(table, fighter, foe, name)
                if opening := _passing_opening(table, foe):
                    late = _damage(table, fighter, foe, name, -opening)
                    harm = late + (harm - late) * _in_time(table, fighter, foe)
                yield harm, name


def _passing_opening(table: Table, foe: Fighter) -> int:
    """What its late Blow of last round adds to attacks on the foe, if its turn may yet end that first."""
    if foe.status.lingering and table.scene.phase is Phase.DECLARING:
        return -int(foe.figures[foe.status.lingering].defense)
    return 0


def _in_time(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """The chance of acting before a foe who has an opening."""
    return _leads(fighter.precedence(), _hurried(table, foe))


def _hurried(table: Table, foe: Fighter) -> tuple[int, ...]:
    """Its place in a race for an opening, which it will join if it has yet to declare."""
    undeclared = table.scene.phase is Phase.DECLARING and foe.index in table.scene.waiting
    return foe.precedence(_haste(foe) if undeclared else 0)


def _haste(fighter: Fighter) -> int:
    """What the quickest Blow that it has left adds to initiative."""
    if (haste := fighter.prospects.get(key := ("haste", fighter.status.blows_spent))) is None:
        gains = (fighter.figures[name].initiative for name in quick_blows(fighter))
        haste = fighter.prospects[key] = max(gains, default=0)
    return int(haste)


def _blows(table: Table, fighter: Fighter, foe: Fighter) -> Worth:
    """Each Blow, and a delay for the sake of one whose opening would then be spared."""
    if not (left := blows_left(fighter)):
        return
    guard, declaring = _Guard(table, fighter, foe), table.scene.phase is Phase.DECLARING
    racing = fighter.status.lingering or foe.status.lingering
    foes_place = _hurried(table, foe) if racing else foe.precedence()
    first = _leads(fighter.precedence(), foes_place)
    caught_next_round = FIGHT_GOES_ON * (1 - _leads_next_round(fighter, foe))
    # Going first also ends the opening that last round's late Blow has left.
    lingering = fighter.status.lingering
    speed = guard.risk(fighter.figures[lingering].defense) if lingering else 0
    if declaring:
        speed += _first_strike(table, fighter, foe)
    waited = speed * (first - _leads((True, *fighter.precedence()[1:]), foes_place))
    yet_to_act = _share_of_foes(
        table, fighter, _delays if declaring else partial(initiative.has_action, table)
    )
    opening = _passing_opening(table, foe)
    harms = _blow_damage(table, fighter, foe, left)
    if_late = _blow_damage(table, fighter, foe, left, -opening) if opening else harms
    plain = _plain_damage(table, fighter, foe, -opening)
    for_a_guard, for_a_blow = _later_use(table, fighter, foe, guard.marked)
    for name, dealt in harms.items():
        blow: Blow = fighter.figures[name]
        late, risked = if_late[name], guard.risk(blow.defense)
        if opening:
            dealt = late + (dealt - late) * _leads(fighter.precedence(blow.initiative), foes_place)
        spent = (for_a_guard if blow.defense > 0 else for_a_blow) * max(0, late - risked - plain)
        dealt = dealt * (1 - KEPT_FOR_LATER) - spent
        exposure = yet_to_act + (caught_next_round if risked > 0 else 0)
        if not declaring:
            yield dealt - risked * exposure, name
            continue
        gain = _leads(fighter.precedence(blow.initiative), foes_place) - first if blow.initiative else 0
        yield dealt - risked + speed * gain, name
        if risked > 0 and blow.initiative >= 0 and yet_to_act < 1:
            yield late - spent - risked * exposure - waited, "delay"


def _delays(fighter: Fighter) -> bool:
    return fighter.status.delayed


def _share_of_foes(table: Table, fighter: Fighter, test: Callable[[Fighter], bool]) -> float:
    """By the harm that they do."""
    foes = standing(table.foes(fighter))
    if not (chosen := list(filter(test, foes))):
        return 0
    threat = appraisal(table).threat
    return sum(map(threat, chosen)) / sum(map(threat, foes))


def _later_use(table: Table, fighter: Fighter, foe: Fighter, marked: bool) -> tuple[float, float]:
    """The share of its usual gain that a Blow would still bring if it were kept: for a guard, and for any
    other. A guard serves from the round's start, but a blow only if its maker lives until its turn."""
    if len(table.fighters) == 2:
        return 0, 0  # No band tells how far a duel has gone.
    sized_up = appraisal(table)
    later = GOOD_LATER * _clamped(sized_up.rounds_left(fighter) - 1)
    if not marked:
        return later, later
    lasts = sized_up.rounds_to_fell(foe, fighter)
    return later * _clamped(lasts - 1), later * _clamped(lasts - 1.5)


def _clamped(chance: float) -> float:
    return min(max(0, chance), 1)


class _Guard:
    """What a change to the fighter's defense would cost, in points of the foe's health."""

    def __init__(self, table: Table, fighter: Fighter, foe: Fighter) -> None:
        self._table, self._fighter, self._foe = table, fighter, foe
        self._sure, self._shelter = (0, 1) if harmless(foe) else _attacks_on(table, fighter, foe)
        self.marked = self._sure == 1 and len(table.fighters) > 2
        self._risks = {0: 0.0}

    def risk(self, defense: int) -> float:
        if defense not in self._risks:
            self._risks[defense] = self._worked_out(defense) if self._sure or self._shelter > 1 else 0
        return self._risks[defense]

    def _worked_out(self, defense: int) -> float:
        table, fighter, foe = self._table, self._fighter, self._foe
        if len(table.fighters) == 2:
            needed = _needed(table, foe, fighter, arm := basic_arm(foe))
            after, before = (_useful(table, foe, fighter, arm, needed - each) for each in (defense, 0))
            # A foe meets an opening with its best Blow, and keeps that from a guard.
            return (after - before) * (_with_blows(foe) if defense < 0 else 1)
        more = 0.0
        for after, before in _blows_taken(table, fighter, defense):
            more += self._sure * (after - before) + (1 - self._sure) * max(0, after - self._shelter * before)
        return more * appraisal(table).price(fighter) * (MARKED_HEALTH if self.marked else 1)


def _blows_taken(table: Table, fighter: Fighter, defense: int) -> Iterator[tuple[float, float]]:
    """Each foe's harm in a round, with its own weapon: after this change to the defense, and before it."""
    known, rank = fighter.prospects, total(modifiers.defense_rank(fighter))
    for foe in table.foes(fighter):
        if not (foe.status.out or (foe.status.conditions and harmless(foe))):
            key = "let in", foe.index, (arm := basic_arm(foe)).name, rank, defense
            if (harms := known.get(key)) is None:
                blows = (len(foe.routine) or 1) * _with_blows(foe)
                harms = known[key] = tuple(
                    blows * expected_harm(table, _at_defense_rank, foe, fighter, arm, each)
                    for each in (rank + defense, rank)
                )
            yield harms


def _with_blows(fighter: Fighter) -> float:
    has_blows = fighter.sheet.has_blows and any(map(fighter.considers, fighter.maneuvers_of(Blow)))
    return WITH_BLOWS if has_blows else 1


def _first_strike(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """What striking before the foe should spare: its attack, if the side fells it in this round."""
    if harmless(foe):
        return 0
    sized_up = appraisal(table)
    if len(table.fighters) > 2:
        rounds, attack = sized_up.rounds_to_fell(fighter, foe), sized_up.threat(foe) * sized_up.price(fighter)
    else:
        # No band tells of wounds in a duel, but the Blows that are spent count the rounds, this one included.
        whole = sized_up.rounds_to_fell(fighter, foe) * foe.most_health / foe.likely_health
        rounds = max(0, whole - len(fighter.status.blows_spent) - 1)
        attack = basic_damage(table, foe, fighter) * _with_blows(foe)
    return attack / (1 + rounds**STEEPNESS)


def _plain_damage(table: Table, fighter: Fighter, foe: Fighter, edge: int) -> float:
    if isinstance(extra := fighter.figures.get(fighter.status.extra), Knockout):
        return _knockout_worth(table, fighter, foe, extra.attack + edge)
    arm = basic_arm(fighter)
    return _useful(table, fighter, foe, arm, _needed(table, fighter, foe, arm) + edge)


def _blow_damage(
    table: Table, fighter: Fighter, foe: Fighter, names: Sequence[str], edge: int = 0
) -> dict[str, float]:
    arm, harms = basic_arm(fighter), {}
    needed, extra = _needed(table, fighter, foe, arm) + edge, fighter.figures.get(fighter.status.extra)
    for name in names:
        blow: Blow = fighter.figures[name]
        if isinstance(extra, Knockout):
            harms[name] = _knockout_worth(
                table, fighter, foe, extra.attack + blow.attack + edge, blow.attacks
            )
        elif not isinstance(blow, TwinBlow):
            harms[name] = each = _useful(table, fighter, foe, arm, needed + blow.attack, blow.damage)
            if blow.attacks > 1:
                # Where one hit is enough, the others only make up for a miss.
                health = foe.most_health
                fells = arm.row.damage + blow.damage >= health
                harms[name] = (
                    health * (1 - (1 - each / health) ** blow.attacks) if fells else each * blow.attacks
                )
        elif not blow.bar(table, fighter):
            harms[name] = _damage(table, fighter, foe, name, edge)
    return harms


def _attacks_on(table: Table, fighter: Fighter, foe: Fighter) -> tuple[float, float]:
    """The share of the foes' attacks that it can expect, and its `Appraisal.shelter` from the rest."""
    active = still_there(table.fighters)
    if len(active) == 2 or (shelter := appraisal(table).shelter(fighter, partial(_ease, table, foe))) == 1:
        return 1, 1
    # Only the ground or a crowd keeps a foe from the one who is marked.
    allies = [each.side for each in active].count(fighter.side)
    return UNMARKED / allies if table.mapped or table.ground.crowded else 0, shelter


def _likely_attackers(table: Table, fighter: Fighter, foe: Fighter) -> float:
    """Each is counted at the price of the side's health."""
    if len(still_there(table.fighters)) == 2:
        return 1
    foes = len(still_there(table.foes(fighter)))
    return foes * _attacks_on(table, fighter, foe)[0] * appraisal(table).price(fighter)


def _leads(ours: tuple[int, ...], theirs: tuple[int, ...]) -> float:
    """The chance of acting first, given the two places in the order."""
    return 0.5 if ours == theirs else float(ours < theirs)


def _leads_next_round(fighter: Fighter, foe: Fighter) -> float:
    """If both use the quickest Blow that they have left."""
    ours, theirs = fighter.sheet, foe.sheet
    return _leads(
        (-ours.initiative - _haste(fighter), -ours.body), (-theirs.initiative - _haste(foe), -theirs.body)
    )


def _tricks(table: Table, fighter: Fighter, foe: Fighter) -> Worth:
    """Maneuvers that do no damage, priced by the damage that they spare or make needless."""
    arm, finish = fighter.weapon, foe.likely_health
    subdues = not (fighter.routine or (arm and arm.row.natural))
    if subdues and arm and arm.blunt:
        for name in fighter.maneuvers_of(Knockout):
            bonus = max((0, *(fighter.figures[each].attack for each in blows_left(fighter))))
            yield _knockout_worth(table, fighter, foe, fighter.figures[name].attack + bonus), name
    if subdues and fighter.sheet.body > foe.sheet.body and not (too_large(fighter, foe) or harmless(foe)):
        for name in fighter.maneuvers_of(Tackle):
            if not fighter.figures[name].bar(table, fighter):
                hits = _hit_chance(table, fighter, foe, fighter.figures[name].arm(fighter, name))
                pin = finish if _pin_wins(table, fighter, foe) else _pin_worth(table, fighter, foe)
                yield min(finish, _damage(table, fighter, foe, name) + hits * pin), name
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


def _knockout_worth(table: Table, fighter: Fighter, foe: Fighter, bonus: int, attacks: int = 1) -> float:
    each = _hit_chance(table, fighter, foe, basic_arm(fighter), bonus) * _fails_body_roll(foe)
    return (1 - (1 - each) ** attacks) * foe.likely_health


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


def weapon_gains(table: Table, fighter: Fighter, foe: Fighter) -> dict[int, float]:
    """What each other weapon would gain in a round, counting any shield that it leaves a hand for."""
    status = fighter.status
    if status.in_hand != BARE_HANDS and (len(fighter.arms) < 2 or fighter.routine):
        return {}
    key = ("weapons", foe.index, status.in_hand, status.thrown, status.circumstances)
    known = {} if status.conditions or status.found else fighter.prospects
    if (changes := known.get(key)) is None:
        changes = known[key] = _changes(table, fighter, foe)
    attackers = _likely_attackers(table, fighter, foe) if any(spared for _, _, spared in changes) else 0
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


def _snare_worth(table: Table, fighter: Fighter, foe: Fighter, snare: Arm) -> float:
    turns_denied = TURNS_NETTED if snare.row.entangles == "body" else 1.0
    turns_spent = 2 if snare.row.needs_preparing and not fighter.status.prepared else 1
    return (
        _caught(table, fighter, foe, snare) * turns_denied * basic_damage(table, foe, fighter) / turns_spent
    )


def _caught(table: Table, fighter: Fighter, foe: Fighter, snare: Arm) -> float:
    return _hit_chance(table, fighter, foe, snare) * (1 if foe.has("surprised") else _fails_body_roll(foe))
