"""How the default tactics size up a melee: whom to fell first, and what a side's own health is worth."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter, mul
from typing import Any

from bladework.engine.conditions import ABSENT
from bladework.engine.dice import dice
from bladework.engine.fighter import AnyFighter, FighterT, standing
from bladework.engine.powers.measures import effect_of
from bladework.engine.table import AnyTable

Harm = Callable[[Any, Any, Any], float]
"""A game's measure, `harm(table, attacker, target)`: of a round of the attacker's usual attacks, when both
are fresh."""

KINDS = 4
"""A fighter is measured against so many kinds of foe at most: those that have the most health in all."""
SLIGHT = 0.05
"""Mean harm that stands in for none, in a ratio."""
LAST_BLOW = 0.5
"""The rounds that go to waste on any foe, since the blow that fells it is more than enough."""
HOPELESS = 0.4
"""A fighter who would do less than this share of its usual part against its side's victim picks another."""
ROUNDS_AHEAD = 4
"""A power with few uses counts for as many of these rounds as it can fill."""
AREA = 3
"""The foes that a power with many targets is taken to catch."""
DEAREST_HEALTH = 4.0


def appraise(table: AnyTable, harm: Harm) -> "Appraisal":
    """It is made once for a table, and kept with its first fighter."""
    first = table.fighters[0]
    if first.appraisal is None:
        first.appraisal = Appraisal(table, harm)
    found: Appraisal = first.appraisal
    return found


class Appraisal:
    """Every fighter goes by the same figures, so that allies agree on a victim without a word."""

    def __init__(self, table: AnyTable, harm: Harm) -> None:
        self._table, self._harm = table, harm
        self._known: dict[tuple[int, int], float] = {}
        firsts: dict[Hashable, AnyFighter] = {}
        self._alike = [firsts.setdefault(_kind(each), each) for each in table.fighters]
        usual = {each.side: each for each in table.fighters}
        samples = {side: self._sample(table.foes(each)) for side, each in usual.items()}
        self._blows: list[float] = []
        self._taken: list[float] = []
        """The harm that each does to a foe in a round, and that a foe does to it."""
        self._frailty: list[list[float]] = []
        """By fighter and fine band: the share of its felling that one foe does in a round."""
        self._powers: list[list[tuple[str, float]]] = []
        for fighter in table.fighters:
            foes = samples[fighter.side]
            blows = SLIGHT + sum(share * self.harm(fighter, foe) for foe, share in foes)
            taken = SLIGHT + sum(share * self.harm(foe, fighter) for foe, share in foes)
            bands = range(len(fighter.fine_thresholds) + 1)
            self._blows.append(blows)
            self._taken.append(taken)
            self._frailty.append([1 / (fighter.health_in(band) / taken + LAST_BLOW) for band in bands])
            self._powers.append(self._better_powers(fighter, foes[0][0], blows) if foes else [])
        self._menaces = [
            None if powers else [blows * each for each in frailty]
            for blows, frailty, powers in zip(self._blows, self._frailty, self._powers, strict=True)
        ]
        """By fine band, for those whose menace does not change as powers are spent."""
        self._sides = {side: [each for each in table.fighters if each.side == side] for side in usual}
        self._latecomers = [each for each in table.fighters if table.fight.entrants[each.index].arrives > 1]
        self._able: dict[tuple[int, int], bool] = {}
        self._knack = [
            sum(share * self._part(each, foe) for foe, share in samples[each.side]) for each in table.fighters
        ]

    def _part(self, attacker: AnyFighter, target: AnyFighter) -> float:
        """Its harm, as a share of what the target's foes usually do to it."""
        return self.harm(attacker, target) / self._taken[target.index]

    def _sample(self, foes: Sequence[AnyFighter]) -> list[tuple[AnyFighter, float]]:
        """One of each of the chief kinds, with its share of them."""
        counts = Counter(self._alike[each.index] for each in foes)
        health = self._table.fight.system.health
        kinds = sorted(counts, key=lambda each: (-counts[each] * health(each.usual_sheet), _kind(each)))[
            :KINDS
        ]
        whole = sum(counts[each] for each in kinds)
        return [(each, counts[each] / whole) for each in kinds]

    def _better_powers(self, fighter: AnyFighter, foe: AnyFighter, blows: float) -> list[tuple[str, float]]:
        """Those that harm or heal more in a turn than its blows do, the strongest first."""
        found = []
        for name in filter(fighter.considers, fighter.powers_at.get("action", ())):
            power = fighter.powers[name]
            if power.hostile:
                caught = min(AREA, power.most_targets, len(self._table.foes(fighter)))
                found.append((name, effect_of(self._table, fighter, name, foe).harm * caught - blows))
            elif power.heal and power.aim != "self":
                found.append((name, dice(power.heal).mean - blows))
        return sorted((each for each in found if each[1] > 0), key=lambda each: -each[1])

    def harm(self, attacker: AnyFighter, target: AnyFighter) -> float:
        """The game's measure."""
        attacker, target = self._alike[attacker.index], self._alike[target.index]
        if (found := self._known.get(key := (attacker.index, target.index))) is None:
            found = self._known[key] = self._harm(self._table, attacker, target)
        return found

    def threat(self, fighter: AnyFighter) -> float:
        """The harm that it does in a round, with the powers that it has left."""
        threat, rounds = self._blows[fighter.index], ROUNDS_AHEAD
        for name, gain in self._powers[fighter.index]:
            left = fighter.uses_left(name)
            uses = rounds if left is None else min(left, rounds)
            threat, rounds = threat + gain * uses / ROUNDS_AHEAD, rounds - uses
        return threat

    def menace(self, fighter: AnyFighter) -> float:
        """The harm that is stopped for the work of felling it. Wounds make that work less."""
        if fixed := self._menaces[fighter.index]:
            return fixed[fighter.fine_band]
        return self.threat(fighter) * self._frailty[fighter.index][fighter.fine_band]

    def victims(
        self, fighter: AnyFighter, foes: Sequence[FighterT], weight: Callable[[FighterT], float] | None = None
    ) -> list[FighterT]:
        """Whom to attack: a side does best to fell its foes one at a time, the worst menace first. `weight`
        is a game's say in that, such as for a foe who is easier to hit just now."""
        if len(foes) < 2:
            return list(foes)
        fixed = self._menaces
        menaces = [row[foe.fine_band] if (row := fixed[foe.index]) else self.menace(foe) for foe in foes]
        if weight:
            menaces = list(map(mul, menaces, map(weight, foes)))
        found = _foremost(foes, menaces)
        if self._can_hurt(fighter, found[0]):
            return found
        able = [at for at, foe in enumerate(foes) if self._can_hurt(fighter, foe)]
        return _foremost([foes[at] for at in able], [menaces[at] for at in able]) if able else found

    def _can_hurt(self, fighter: AnyFighter, foe: AnyFighter) -> bool:
        if (able := self._able.get(key := (fighter.index, foe.index))) is None:
            able = self._able[key] = self._part(fighter, foe) >= HOPELESS * self._knack[fighter.index]
        return able

    def _friends(self, fighter: AnyFighter) -> list[AnyFighter]:
        """Those of its side who are standing, itself included."""
        return standing(self._sides[fighter.side])

    def is_marked(self, fighter: AnyFighter) -> bool:
        """Whether it is the one of its side whom sensible foes go for."""
        side = self._friends(fighter) or [fighter]
        return fighter in _foremost(side, list(map(self.menace, side)))

    def shelter(self, fighter: FighterT, ease: Callable[[FighterT], float] | None = None) -> float:
        """How many times easier to hurt it would have to be, for sensible foes to turn to it. `ease` is a
        game's weight for a friend whose guard is up or down."""
        side: list[Any] = self._friends(fighter)
        menaces = (self.menace(each) * (ease(each) if ease and each is not fighter else 1) for each in side)
        return max(1, max(menaces, default=0) / self.menace(fighter))

    def likely_attackers(self, fighter: FighterT, foes: list[FighterT], reach: int) -> list[FighterT]:
        """Of these foes beside it, who are yet to declare: all if it is marked, or else those who have nobody
        else within reach."""
        if not foes or self.is_marked(fighter):
            return foes
        side = self._friends(fighter)
        return [foe for foe in foes if len(foe.within(reach, side)) < 2]

    def price(self, fighter: AnyFighter) -> float:
        """What a point of its side's health is worth, in points of the foe's. To lose one takes the foe so
        long, and in that time the side does this much harm."""
        ours = theirs = SLIGHT
        for each, blows in zip(self._table.fighters, self._blows, strict=True):
            if each.status.out:
                continue
            if each.side == fighter.side:
                ours += blows
            else:
                theirs += blows
        return min(ours / theirs, DEAREST_HEALTH)

    def is_fair_trade(self, fighter: AnyFighter, foe: AnyFighter) -> bool:
        """Whether its side gains if the two keep each other out of the fight: the foe does the larger share
        of its own side's harm, and friends are left to fight on."""
        if len(self._friends(fighter)) < 2:
            return False
        return self.price(fighter) * self._blows[foe.index] > self._blows[fighter.index]

    def awaits_help(self, fighter: AnyFighter) -> bool:
        """Whether its side is outmatched, and those who join it next round will at least double its harm."""
        coming = 0.0
        for each in self._latecomers:
            time = each.status.conditions.get(ABSENT.name)
            if time and time.left == 1 and each.side == fighter.side:
                coming += self._blows[each.index]
        if not coming or self.price(fighter) >= 1:
            return False
        return coming >= sum(self._blows[each.index] for each in self._friends(fighter))

    def rounds_left(self, fighter: AnyFighter) -> float:
        """Until its side has felled every foe, or has been felled."""
        health, blows = [0.0, 0.0], [SLIGHT, SLIGHT]
        for each in standing(self._table.fighters):
            health[ours := each.side == fighter.side] += each.likely_health
            blows[ours] += self._blows[each.index]
        return min(health[True] / blows[False], health[False] / blows[True])

    def rounds_to_fell(self, fighter: AnyFighter, foe: AnyFighter) -> float:
        """If the fighter's whole side goes for the foe."""
        side = self._friends(fighter)
        return foe.likely_health / (SLIGHT + sum(self.harm(each, foe) for each in side))


def _kind(fighter: AnyFighter) -> tuple[object, ...]:
    """All that a game's measure of harm may turn on."""
    return fighter.sheet_key, fighter.routine, tuple(filter(fighter.considers, fighter.offered))


def _foremost(foes: Sequence[FighterT], menaces: list[float]) -> list[FighterT]:
    """The worst menace, or one from each side that ties for it. Within a side the name settles a tie, so
    that allies agree whatever the roster's order."""
    if menaces.count(worst := max(menaces)) == 1:
        return [foes[menaces.index(worst)]]
    tied = [foe for foe, each in zip(foes, menaces, strict=True) if each == worst]
    tied.sort(key=attrgetter("name"), reverse=True)
    return list({foe.side: foe for foe in tied}.values())
