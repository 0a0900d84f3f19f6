"""What attacks are worth, for the tactics to choose by. Each figure comes from running the real rule."""

from collections.abc import Iterator, Sequence

from bladework.engine import Appraisal, appraise, chances, expected_harm, total
from bladework.systems.storyteller import modifiers
from bladework.systems.storyteller.equipment import CROSSBOW
from bladework.systems.storyteller.fighter import INITIATIVE, MELEE, REACH, Fighter, Table
from bladework.systems.storyteller.initiative import DIFFICULTY
from bladework.systems.storyteller.maneuvers.attack import Attack
from bladework.systems.storyteller.maneuvers.defending import (
    Commitment,
    Threat,
    actions_to_come,
    attacks_to_come,
)
from bladework.systems.storyteller.maneuvers.series import Series
from bladework.systems.storyteller.rolls import DEFLECTS, Initiative
from bladework.systems.storyteller.situation import FOUND, LoneAttempt, Order

ENOUGH_DICE = 3
"""Past this, a die does more in a defense than in an attack that needs one success."""
LEAST_DICE = 2
"""What each declared action keeps, when the fighter defends."""
SHORTLIST = 3
"""Only so many of a fighter's attacks are weighed afresh, as wounds and the ground change their dice."""
LAST_DIE = 0.15
"""The share of its menace that a foe keeps, however few dice its wounds have left it."""


def appraisal(table: Table) -> Appraisal:
    return appraise(table, usual_harm)


def usual_harm(table: Table, who: Fighter, foe: Fighter) -> float:
    """Of a round with its routine, or else with its best weapon."""
    if not who.routine:
        return max(weapon_worth(table, who, foe, place) for place in range(len(who.sheet.weapons)) or (-1,))
    harm = 0.0
    for place in who.routine_places:
        with who.using(place):
            harm += _worth(table, who, foe, who.plainest_attack, who.pool(who.weapon_skill))
    return harm


def victims(table: Table, who: Fighter, foes: Sequence[Fighter]) -> list[Fighter]:
    """Wounds cost dice here, so they make a foe less of a menace as well as easier to fell."""
    return appraisal(table).victims(who, foes, _vigor) if foes[1:] else list(foes)


def _vigor(foe: Fighter) -> float:
    if not (lost := foe.dice_lost):
        return 1
    return max(LAST_DIE, 1 - lost / max(1, foe.pool(foe.weapon_skill if foe.weapon else foe.brawling)))


def weapon_worth(table: Table, who: Fighter, foe: Fighter, place: int) -> float:
    """The mean harm of a fresh fighter's round with this weapon. A crossbow shoots in every other."""
    if (harm := who.prospects.get(key := ("weapon", foe.index, place))) is None:
        with who.using(place):
            best = Prospect(table, who, foe, fresh=True).a_round()
            slow = who.weapon is not None and who.wielded.row.kind is CROSSBOW
        harm = who.prospects[key] = best / (1 + slow)
    return float(harm)


def usual_order(table: Table, who: Fighter) -> list[str]:
    """Its wounding attacks, the most harmful first, against a foe of middling soak."""
    foes = sorted(table.foes(who), key=lambda foe: (total(foe.sheet.soak), foe.name))
    return _ranking(table, who, foes[len(foes) // 2])


def spare_dice(table: Table, who: Fighter, left: int, undeclared: int = 0) -> int:
    """What one defense can have, once the fighter's own attacks and its other defenses are provided for."""
    actions = actions_to_come(table, who) + (who.index in table.scene.duelists)
    kept = max(ENOUGH_DICE, LEAST_DICE * actions) if actions else 0
    return -(-(left - kept) // (1 + undeclared + attacks_to_come(table, who)))


def enough_dice(share: int) -> int:
    """Of its share, what goes to an attack that needs one success, when a defense will be wanted."""
    return min(share, max(ENOUGH_DICE, share // 2))


class Prospect:
    """One fighter's attacks on one foe, with the weapon in hand and as things stand."""

    def __init__(self, table: Table, who: Fighter, foe: Fighter, fresh: bool = False) -> None:
        self.table, self.who, self.foe = table, who, foe
        self.dice_lost = 0 if fresh else who.dice_lost + who.status.spent
        self.harder = 0 if fresh else _harder(table, who, foe)
        self.threatened = not fresh and bool(who.status.attackers or table.scene.duelists)
        self.guard = LEAST_DICE if fresh and foe.sheet.blademaster else 0
        """The dice that a blademaster is taken to defend with, since a Sword Form makes so much of them."""
        self.key = (foe.index, who.status.in_hand, self.dice_lost, self.harder, self.threatened, self.guard)

    def maneuvers(self) -> tuple[str, ...]:
        """Each series that beats a lone attack, and then the lone attacks, the better first."""
        if (found := self.who.prospects.get(self.key)) is None:
            alone = self.alone()
            found = tuple(name for name, harm in self.series().items() if harm > alone)
            self.who.prospects[self.key] = found
        return (*found, *self.attacks(1))

    def attacks(self, count: int) -> tuple[str, ...]:
        """Every wounding attack that it considers, the better first, for one of so many."""
        who, foe = self.who, self.foe
        # Without a Sword Form on either hand, a defense spoils one attack much as it does another.
        forms = who.sheet.blademaster or foe.sheet.blademaster
        guard = max(0, spare_dice(self.table, foe, foe.dice_left(MELEE), undeclared=1)) if forms else 0
        found: tuple[str, ...] | None = who.prospects.get(key := (self.key, count, guard))
        if found is None:
            best = sorted(self._shortlist(), key=lambda name: -round(self._one_of(count, name, guard), 12))
            found = who.prospects[key] = tuple(dict.fromkeys((*best, *_ranking(self.table, who, foe))))
        return found

    def alone(self) -> float:
        """The harm of its best lone attack."""
        return max((self._one_of(1, name) for name in self._shortlist()), default=0.0)

    def series(self) -> dict[str, float]:
        """The harm of two attacks, in each series that it considers."""
        found = dict[str, float]()
        for each, series, name in self._repeatable():
            found[each] = max(found.get(each, 0), self.split(series, name, 2))
        return found

    def a_round(self) -> float:
        """The mean harm of as many attacks as its initiative, and their Recovery, leave time for."""
        who, alone, ways = self.who, self.alone(), list(self._repeatable())

        def best(segment: int) -> float:
            harm = alone
            for _, series, name in ways:
                recovery = self.table.maneuvers[name].figures.base_recovery(who)
                for attacks in range(2, min(series.most_attacks(who), 1 + segment // -recovery) + 1):
                    harm = max(harm, self.split(series, name, attacks))
            return harm

        roll = Initiative(who.pool(INITIATIVE), DIFFICULTY, modifiers.forgiving(self.table))
        return sum(chance * best(segment) for segment, chance in chances(roll))

    def or_quicker(self, name: str) -> tuple[str, ...]:
        """Any like attacks that would make more of the series under way than this one, by leaving time for
        more to follow. The best comes first."""
        table, who, status = self.table, self.who, self.who.status
        series: Series = table.maneuvers[status.series].figures
        earlier, segment = tuple(order.maneuver for order in status.plan), status.segment or 0
        key = self.key, status.series, name, earlier, segment, status.attacks_left
        found: tuple[str, ...] | None = who.prospects.get(key)
        if found is None:
            attacks = {each: table.maneuvers[each].figures for each in _ranking(table, who, self.foe)}

            def fit(each: str) -> int:
                recovery = attacks[each].base_recovery(who)
                return min(status.attacks_left, 1 + segment // -recovery) if recovery else 1

            def harm(each: str) -> float:
                known = [one for one in earlier if one in attacks]
                wholes = ([*known, *[each] * more] for more in range(1, fit(each) + 1))
                return max(
                    sum(self.split(series, one, len(whole)) for one in whole) / len(whole) for whole in wholes
                )

            like = [
                each for each in attacks if name in attacks and attacks[each].armed == attacks[name].armed
            ]
            better = [each for each in like if fit(each) > fit(name) and harm(each) > harm(name)]
            found = who.prospects[key] = tuple(sorted(better, key=harm, reverse=True))
        return found

    def _repeatable(self) -> Iterator[tuple[str, Series, str]]:
        """Each series that it considers, by name, with each attack that it could be made of."""
        table, who = self.table, self.who
        for name in () if who.status.in_hand in who.routine_places else self._shortlist():
            attack: Attack = table.maneuvers[name].figures
            if attack.base_recovery(who) and attack.armed == bool(who.weapon):
                for each in filter(who.considers, who.equipped.maneuvers_of(Series)):
                    if (series := table.maneuvers[each].figures).includes(who, attack):
                        yield each, series, name

    def split(self, series: Series, name: str, attacks: int) -> float:
        """The harm of so many of this attack, which share the dice."""
        surcharge = series.surcharge(self.who) * (attacks - 1)
        if (harm := self.who.prospects.get(key := (self.key, name, attacks, surcharge))) is None:
            share, odd = divmod(self._dice(name), attacks)
            harm = (attacks - odd) * self._worth(name, share, surcharge)
            harm = self.who.prospects[key] = harm + (odd and odd * self._worth(name, share + 1, surcharge))
        return float(harm)

    def _one_of(self, attacks: int, name: str, guard: int = 0) -> float:
        share = -(-self._dice(name) // attacks)
        keeps_some = self.threatened and not self.table.maneuvers[name].figures.counts(self.who)
        return self._worth(name, enough_dice(share) if keeps_some else share, guard=guard)

    def _worth(self, name: str, dice: int, harder: int = 0, guard: int = 0) -> float:
        return _worth(self.table, self.who, self.foe, name, dice, self.harder + harder, guard or self.guard)

    def _dice(self, name: str) -> int:
        return max(0, self.who.pool(self.table.maneuvers[name].figures.skill(self.who)) - self.dice_lost)

    def _shortlist(self) -> list[str]:
        ranking, plainest = _ranking(self.table, self.who, self.foe), self.who.plainest_attack
        return [name for at, name in enumerate(ranking) if at < SHORTLIST or name == plainest]


def _harder(table: Table, who: Fighter, foe: Fighter) -> int:
    """What the moment adds to the difficulty. A foe's size is in the measure already."""
    parts = modifiers.hindrances(who) if who.status.conditions or who.status.circumstances else {}
    if who.missile_armed:
        parts |= modifiers.shooting(who, [foe]) | {"size": 0}
    if table.mapped and (who.missile_armed or who.within(REACH, [foe])):
        parts |= modifiers.from_the_ground(who, [foe], who.missile_armed)
    return total(parts)


def _ranking(table: Table, who: Fighter, foe: Fighter) -> list[str]:
    """The wounding attacks that it considers with this weapon in hand, by their harm with half a pool."""
    if (found := who.prospects.get(key := (foe.index, who.status.in_hand))) is None:
        worth = {}
        for name in filter(who.considers, who.equipped.usual_menu):
            attack = table.maneuvers[name].figures
            if isinstance(attack, Attack) and not attack.bar_weapon(who):
                dice = (who.pool(attack.skill(who)) + 1) // 2
                worth[name] = _worth(table, who, foe, name, dice)
        if who.naturally_armed:
            # A beast neither punches nor kicks, unless it is left nothing else.
            worth = {
                name: harm for name, harm in worth.items() if table.maneuvers[name].figures.armed
            } or worth
        found = who.prospects[key] = sorted(
            filter(worth.get, worth), key=lambda name: -round(worth[name], 12)
        )
    return list(found)


def _worth(
    table: Table, who: Fighter, foe: Fighter, name: str, dice: int, harder: int = 0, guard: int = 0
) -> float:
    if not dice:
        return 0.0
    held = who.status.in_hand if who.status.in_hand < FOUND else len(who.sheet.weapons)
    harm = expected_harm(table, _one_blow, who.equipped, foe, held, name, dice, harder, guard)
    attack: Attack = table.maneuvers[name].figures
    return attack.targets * harm


def _one_blow(
    table: Table, who: Fighter, foe: Fighter, held: int, name: str, dice: int, harder: int, guard: int
) -> None:
    attack: Attack = table.maneuvers[name].figures
    who.status.in_hand, who.status.series_difficulty, table.scene.trial = (
        held,
        harder,
        LoneAttempt(foe.index, None),
    )
    order, throw = Order(name, aim=next(iter(attack.aims), "")), attack.throw(table, who, name, [foe], dice)
    if not attack.bar_target(table, who, foe):
        threat = attack.threat(table, who)
        attack.resolve(table, order, threat, throw, {foe: _usual_guard(table, foe, threat, guard)})


def _usual_guard(table: Table, foe: Fighter, threat: Threat, dice: int) -> Commitment | None:
    """So many dice in its easiest defense. This is where a Sword Form tells."""
    if not dice:
        return None
    defenses = {name: table.maneuvers[name].figures for name in foe.defenses}
    difficulties = {
        name: total(each.base_difficulty(table, foe, threat))
        for name, each in defenses.items()
        if not each.bar_now(table, foe, threat)
        and each.guard(threat) is DEFLECTS
        and foe.pool(each.skill(foe)) >= dice
    }
    name = min(difficulties, key=difficulties.__getitem__, default=None)
    return Commitment(foe, name, defenses[name].skill(foe), dice) if name else None
