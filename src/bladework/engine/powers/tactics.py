"""When the default tactics use a power, and on whom. Everything is weighed as health taken from the foe."""

from collections.abc import Sequence
from math import inf
from typing import Any

from bladework.engine.bands import ABOUT_TO_FALL, HURT
from bladework.engine.choices import Choice
from bladework.engine.conditions import ABSENT
from bladework.engine.dice import dice
from bladework.engine.fighter import AnyFighter
from bladework.engine.powers.definitions import Power
from bladework.engine.powers.measures import effect_of, harm_a_round
from bladework.engine.powers.using import caught, in_range, is_aimed_area, spreads_from_user
from bladework.engine.table import AnyTable

CAUTION = 1.3
"""A power must beat plain attacks by this much, since good maneuvers beat them too."""
LEAST_HARM = 0.2
"""No side is taken to do less in a round."""
DEAREST_HEALTH = 4.0
FIGHT_LEFT = 0.6
"""Health is known only by its band, so this share of the fight's likely length is counted on."""
GROUP = 3
"""An area with few uses is kept for so many foes, or for half of those who are left."""
TIME_TO_TAKE_TURNS = 2
"""The rounds that the foes must outlast, for a power to be kept for the next."""
MOST_CENTRES = 12


def best_power(table: AnyTable, choice: Choice[Any]) -> str | None:
    """The power that is worth the fighter's turn, if there is one."""
    fighter: AnyFighter = choice.who
    ready = [name for name in fighter.powers_at.get("action", ()) if choice.first(name)]
    if not ready or not (scales := Scales(table, fighter)).foes:
        return None
    worths = {}
    for name in ready:
        power, targets = fighter.powers[name], scales.targets(name)
        worth = sum(scales.worth(name, each) for each in targets) * power.chance / 100
        if worth > scales.usual_turn and not scales.keeps(name, targets):
            urgent = power.heal and any(each.down_to(each.full_health // ABOUT_TO_FALL) for each in targets)
            worths[name] = (bool(urgent), worth, name)
    return max(worths, key=worths.__getitem__, default=None)


def best_targets(table: AnyTable, choice: Choice[Any]) -> list[AnyFighter]:
    """Those on whom the power would do the most. Of the hurt, the worst comes first. Harm to one foe counts
    by that foe's threat, and by the share of its health that it would take."""
    name: str = choice.about
    scales, legal = Scales(table, choice.who), choice.legal()
    if len(legal) < 2 or not scales.foes:
        return legal
    power = table.fight.powers[name]
    heals = power.heal
    finishes = power.when == "action" and power.hostile and power.harm and power.most_targets == 1
    worths = {}
    for each in scales.centres(name, legal):
        worth = sum(scales.worth(name, one) for one in scales.reached(name, each))
        if finishes:
            worth *= (LEAST_HARM + harm_a_round(table, each, choice.who)) / each.likely_health
        worths[each] = (round(worth, 9), -each.most_health / each.full_health if heals else 0)
    best = max(worths.values())
    return [each for each in worths if worths[each] == best]


class Scales:
    """How the fight stands for one fighter's side."""

    def __init__(self, table: AnyTable, fighter: AnyFighter) -> None:
        self.table, self.fighter = table, fighter
        self.foes = [each for each in table.foes(fighter) if each.fighting or each.beaten == ABSENT.name]
        if not self.foes:
            return
        present = [each for each in self.foes if each.fighting]
        allies = [each for each in table.fighters if each.side == fighter.side and each.fighting] or [fighter]
        self.chief = max(
            fighter.nearest(present or self.foes), key=lambda each: (each.full_health, each.name)
        )
        """The foe against whom blows are measured."""
        ours = max(LEAST_HARM, sum(harm_a_round(table, each, self.chief) for each in allies))
        theirs = max(LEAST_HARM, sum(harm_a_round(table, each, fighter) for each in present or self.foes))
        self.price = min(ours / theirs, DEAREST_HEALTH)
        """What a point of the side's own health is worth: the harm that it buys the time to do."""
        self.foes_each = len(present or self.foes) / len(allies)
        self.wait = 0 if present else min(each.status.conditions[ABSENT.name].length for each in self.foes)
        """Rounds until there is a foe to fight, the present one included."""
        self.rounds_to_clear = _health(present) / ours
        length = min(_health(self.foes) / ours, _health(allies) / theirs)
        self.rounds_left = max(0.0, FIGHT_LEFT * length - 0.5)
        usual = harm_a_round(table, fighter, self.chief) * table.power_rules.turn_share if present else 0
        cut_off = table.mapped and not table.grid.could_strike(fighter, present)
        self.usual_turn = 0 if cut_off else CAUTION * min(usual, _health(present))

    def centres(self, name: str, candidates: list[AnyFighter]) -> list[AnyFighter]:
        """The candidates that are worth weighing. In a crowd an area is tried only on the nearest."""
        if not is_aimed_area(self.table.fight.powers[name]):
            return candidates
        return sorted(candidates, key=lambda each: (self.fighter.distance(each), each.name))[:MOST_CENTRES]

    def reached(self, name: str, target: AnyFighter) -> list[AnyFighter]:
        power = self.table.fight.powers[name]
        return caught(self.table, self.fighter, power, target) if is_aimed_area(power) else [target]

    def targets(self, name: str) -> list[AnyFighter]:
        """Whom the power would reach, if it were aimed well."""
        power, candidates = self.fighter.powers[name], in_range(self.table, self.fighter, name)
        if spreads_from_user(self.table, power):
            return caught(self.table, self.fighter, power, self.fighter)
        if is_aimed_area(power):
            areas = [self.reached(name, each) for each in self.centres(name, candidates)]
            return max(areas, key=lambda area: sum(self.worth(name, each) for each in area))
        return sorted(candidates, key=lambda each: -self.worth(name, each))[: power.most_targets]

    def keeps(self, name: str, targets: Sequence[AnyFighter]) -> bool:
        """Whether the power is better kept for a group, for the main fight, or for a round of its own."""
        power = self.fighter.powers[name]
        if not power.limit or power.recharge:
            return False
        if not power.hostile:
            return self._times_out(power) and self._worse_to_come()
        foes = sum(each.side != self.fighter.side for each in targets)
        if foes < min(GROUP, power.most_targets, len(self.foes) / 2):
            return True
        return len(targets) == 1 and self._left_to_a_friend(name, targets[0])

    def _left_to_a_friend(self, name: str, foe: AnyFighter) -> bool:
        """Whether it would stop the foe's healing, a friend has more uses of the like, and there is time to
        take turns. Twice in a round stops no more than once."""
        kind, left = self.fighter.powers[name].type, self.fighter.uses_left(name) or 0
        stops = any(each.heal and kind in each.stopped_by for each in foe.powers.values())
        if not stops or self.rounds_to_clear <= TIME_TO_TAKE_TURNS:
            return False
        friends = (each for each in self.table.fighters if each.side == self.fighter.side and each.fighting)
        return any(_most_uses(each, kind) > left for each in friends if each is not self.fighter)

    def _times_out(self, power: Power) -> bool:
        """Whether all that it does is to give a condition for a time."""
        timed = power.condition and (power.rounds or self.table.conditions[power.condition].rounds)
        return bool(timed) and not (power.heal or power.cures)

    def _worse_to_come(self) -> bool:
        """Whether most of the foe's strength comes after the next round, and before the rest can fall."""
        waits = {each: each.status.conditions[ABSENT.name].length for each in self.foes if not each.fighting}
        if not (coming := [each for each, wait in waits.items() if 1 < wait < self.rounds_to_clear]):
            return False
        harms = {each: harm_a_round(self.table, each, self.fighter) for each in self.foes}
        return 2 * sum(map(harms.__getitem__, coming)) >= sum(harms.values())

    def worth(self, name: str, target: AnyFighter) -> float:
        """Of the power's reaching this target, to the user's side."""
        power = self.table.fight.powers[name]
        gain = self._healing(power, target) * self._price(target)
        if not target.fighting:
            cured = target.beaten in power.cures
            return gain + cured * self.rounds_left * harm_a_round(self.table, target, self.chief)
        effect = effect_of(self.table, self.fighter, name, target)
        if effect.harm:
            price = self._price(target) if effect.harm >= target.most_health else self._harm_price(target)
            gain -= (min(effect.harm, max(1, target.most_health)) + _stopped(power, target)) * price
        if effect.condition and not (target.is_under(power.condition) or self._too_soon(power)):
            gain += effect.condition * self._condition(target, power.condition, power.rounds)
        for cured_name in filter(target.is_under, power.cures):
            time = target.status.conditions.get(cured_name)
            gain -= self._condition(target, cured_name, time.left if time else None)
        return gain if target.side == self.fighter.side else -gain

    def _too_soon(self, power: Power) -> bool:
        """Whether its condition would spend most of its time while there is no foe."""
        rounds = power.rounds or self.table.conditions[power.condition].rounds
        return bool(rounds) and 2 * self.wait > rounds

    def _price(self, target: AnyFighter) -> float:
        return self.price if target.side == self.fighter.side else 1.0

    def _harm_price(self, target: AnyFighter) -> float:
        friend = target.side == self.fighter.side
        return self.price if friend else self.table.power_rules.harm_counts(self.table, self.fighter, target)

    def _healing(self, power: Power, target: AnyFighter) -> float:
        if not power.heal:
            return 0.0
        mean = max(0.0, dice(power.heal).mean)
        if power.hostile:
            return mean
        if not target.fighting:
            needed = self.table.to_raise(target)
            return max(0.0, mean - needed + 1) if needed else 0.0
        hurt = target.down_to(target.full_health // HURT)
        return min(mean, target.full_health - target.most_health) if hurt else 0.0

    def _condition(self, target: AnyFighter, name: str, rounds: int | None) -> float:
        """What the condition is worth to the target's own side."""
        table, rule, friend = self.table, self.table.conditions[name], target.side == self.fighter.side
        opponent = self.chief if friend else self.fighter
        rounds = rounds or rule.rounds
        if rule.out and not rounds:
            return -target.most_health * self._price(target)
        dealt, health = -harm_a_round(table, target, opponent), 0.0
        if not rule.out:
            dealt += harm_a_round(table, target, opponent, on_attacker=name)
            spared = harm_a_round(table, opponent, target) - harm_a_round(table, opponent, target, "", name)
            health = spared * (self.foes_each if friend else 1 / max(self.foes_each, 1 / GROUP))
        # One of the game's own that has no time, such as prone, is soon shaken off.
        lasts = rounds or (1 if name in table.fight.system.conditions else self.rounds_left)
        each_round = dealt * self._price(opponent) + health * self._price(target)
        return each_round * min(lasts, self.rounds_left) + self._trickle(target, name, lasts)

    def _trickle(self, target: AnyFighter, name: str, lasts: float) -> float:
        """The same for what the condition heals and harms each round."""
        power = self.table.conditions[name].each_round
        if not power:
            return 0.0
        harm = dice(power.harm).mean if power.harm and target.resists.get(power.type) != "immune" else 0.0
        health = (self._healing(power, target) - harm) * min(lasts, self.rounds_left)
        return max(health, -target.most_health) * self._harm_price(target)


def _health(fighters: Sequence[AnyFighter]) -> int:
    return sum(max(1, each.most_health) for each in fighters)


def _most_uses(fighter: AnyFighter, kind: str) -> float:
    """That it has left of any power which harms one foe, with this type of harm."""
    most = 0.0
    for name in filter(fighter.considers, fighter.powers_at.get("action", ())):
        power, left = fighter.powers[name], fighter.uses_left(name)
        if power.hostile and power.type == kind and power.most_targets == 1:
            most = max(most, inf if left is None else left)
    return most


def _stopped(power: Power, target: AnyFighter) -> float:
    """The healing that the target would go without, for harm of this type."""
    return sum(
        dice(other.heal).mean
        for name, other in target.powers.items()
        if other.heal and power.type in other.stopped_by and name not in target.status.powers_stopping
    )
