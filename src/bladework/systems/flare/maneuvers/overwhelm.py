"""Overwhelm: a mob piles on one foe."""

from functools import partial
from typing import Annotated, ClassVar, Literal

from msgspec import Struct, structs

from bladework.engine import (
    NO_WAY,
    Assumed,
    ConditionRule,
    Dice,
    Hit,
    Maneuver,
    Notation,
    Roll,
    Total,
    Wording,
    about,
    deal_roll,
    dice,
    hindrance,
    standing,
    total,
)
from bladework.systems.flare import effects, events
from bladework.systems.flare.equipment import Wounds
from bladework.systems.flare.fighter import Fighter, Table, foes_within, free_foes, standing_foes
from bladework.systems.flare.injury import injure
from bladework.systems.flare.maneuvers.action import ANYONE, Action, Aim, action_of, parties
from bladework.systems.flare.maneuvers.walking import walk
from bladework.systems.flare.modifiers import protection
from bladework.systems.flare.rolls import D100, UNPROTECTED, Damage, multiple, resist
from bladework.systems.flare.sheet import REACH
from bladework.systems.flare.situation import FIRST_SEGMENT, Bury, Pile, Slot, Turn

Outcome = Literal["weapon", "shield", "fall", "damage", "non-lethal", "grievous"]

MAULINGS = {
    "weapon": "they go for the main hand",
    "shield": "they go for the off hand",
    "fall": "they bear the target to the ground",
    "damage": "a beating",
    "non-lethal": "a bruising",
    "grievous": "a grievous crush",
}

WILL_DIVE = Wording("{who} will try to overwhelm {target}, on initiative {segment}.", cost="the whole round")
HOLDS_ON = Wording("{who} keeps hold of {target}.", cost="the whole round")
BURIED = Wording("{who} is overwhelmed, and in close quarters.", effect="overwhelmed")
EMPTY_HANDED = Wording("{who} holds nothing in that hand.")
THROWS_OFF = Wording("{who} throws off the mob.")
SPRAWLS = Wording("{who} is off balance: {price}.", effect="off-balance", cost="{price}")
# Players get no count of the divers, since some may be hidden.
DIVES = Wording("{who} dives on {target}{pile}.", public="{who} dives on {target}.")
TOO_FEW = Wording("Too few have dived on {who}.", public="")


class Row(Struct, frozen=True):
    up_to: Annotated[int, about("The highest roll that gives it", low=1, high=100)]
    outcome: Annotated[Outcome, about("What happens")]
    damage: Annotated[Notation, about("Damage, with no protection")] = "0"


# fmt: off
EFFECTS = (
    Row( 20, "weapon"),
    Row( 40, "shield"),
    Row( 60, "fall",       "1d3"),
    Row( 70, "damage",     "1d6"),
    Row( 80, "non-lethal", "1d8"),
    Row( 90, "damage",     "2d6"),
    Row( 95, "damage",     "3d6"),
    Row(100, "grievous",   "3d6"),
)
# fmt: on


class EffectRoll(Roll[Row | None], frozen=True):
    rows: tuple[Row, ...]
    bonus: int = 0

    def thrown(self) -> Dice:
        return D100

    def read(self, total: int) -> Row | None:
        return next((row for row in self.rows if min(100, total + self.bonus) <= row.up_to), None)

    def words(self, reading: Row | None) -> str:
        return MAULINGS[reading.outcome] if reading else "nothing"


def holders(table: Table, target: Fighter) -> list[Fighter]:
    """Those in the pile who hold on, rather than attack."""
    members = (table.fighters[each] for each in target.status.pile.members) if target.status.pile else ()
    return [member for member in members if not member.status.scuffling]


def _dash(fighter: Fighter, target: Fighter) -> int:
    """The feet to cover before the dive, or `NO_WAY`."""
    return fighter.ground.way_onto(fighter, target, fighter.tmr)


class Overwhelm(Action, frozen=True):
    holds_on: ClassVar[bool] = True
    allies_join: ClassVar[bool] = True

    mob: Annotated[int, about("Attackers needed to force a resistance roll", low=1, high=100)] = 4
    resistance: Annotated[int, about("Times strength and Brawling rank, to resist", low=0)] = 3
    per_attacker: Annotated[int, about("Added to that for each further attacker")] = -10
    defense: Annotated[int, about("Added to the defense of too few attackers")] = -20
    rounds: Annotated[int, about("Rounds that this lasts, counting the present one", low=0, high=100)] = 2
    later_effects: Annotated[int, about("Faces of the die for effects in later rounds", low=1, high=6)] = 3
    already_down: Annotated[Notation, about("Non-lethal damage of a fall, to one who is down")] = "1d4"
    effects: Annotated[tuple[Row, ...], about("What a success does")] = EFFECTS

    def _targets(self, table: Table, fighter: Fighter, aim: Aim) -> list[Fighter]:
        if fighter.status.piling is not None:
            foes = [table.fighters[fighter.status.piling]]
        else:
            foes = foes_within(table, fighter) or [
                foe for foe in standing_foes(table, fighter) if _dash(fighter, foe) != NO_WAY
            ]
        return [foe for foe in foes if foe is aim.target] if aim.target else foes

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        reason = fighter.bar_whole_round() or (fighter.rooted() if fighter.status.piling is None else None)
        if reason or self._targets(table, fighter, aim):
            return reason
        if table.mapped and aim.target and _dash(fighter, aim.target) == NO_WAY:
            return hindrance(fighter, aim.target, fighter.tmr, REACH)
        return "out of reach"

    def assume(self, table: Table, name: str, fighter: Fighter, target: Fighter, aim: Aim) -> None:
        divers = 1 + len(aim.allies)
        if not target.status.pile and divers < self.mob:
            few = f"{divers} attacker{'s' * (divers > 1)} of the {self.mob} needed"
            table.tell(Assumed(fighter, f"only {few}: name allies to join in"))

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        target = self.choose_target(table, fighter, self._targets(table, fighter, aim))
        feet = _dash(fighter, target)
        # Crossing a whole TMR takes ten segments.
        segment = FIRST_SEGMENT + (-10 * feet // fighter.tmr if feet else 0)
        fighter.book([Slot(Turn(fighter.index, name, target.index), segment=segment)])
        fighter.status.stride = fighter.tmr if feet else 0
        if table.mapped:
            table.ground.face(fighter, target)
        wording = WILL_DIVE if fighter.status.piling is None else HOLDS_ON
        table.tell(wording(fighter, target=target, segment=segment))
        return True

    def in_melee(self, fighter: Fighter, turn: Turn) -> bool:
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        attacker, target = parties(table, turn)
        pile = target.status.pile
        if pile and attacker.index in pile.members:
            self._bear_down(table, turn, target, pile)
        elif reason := attacker.rooted():
            table.tell(events.STOPPED(attacker, reason=reason))
        elif not target.status.out and _dash(attacker, target) != NO_WAY:
            self._dive(table, turn.maneuver, attacker, target)
        elif foes := self._targets(table, attacker, ANYONE):
            self._dive(table, turn.maneuver, attacker, self.choose_target(table, attacker, foes))
        else:
            table.tell(events.NO_TARGET(attacker))

    def _dive(self, table: Table, name: str, attacker: Fighter, target: Fighter) -> None:
        pile = target.status.pile or Pile(name, (), mauled=True)
        if not table.mapped:
            effects.approach(table, attacker, target, attacker.tmr)
        elif walk(table, attacker, target, attacker.tmr) is not target:
            return
        elif not attacker.within(REACH, (target,)):
            table.ground.join(attacker, target)
        target.status.pile = structs.replace(pile, members=tuple(sorted((*pile.members, attacker.index))))
        count = len(holders(table, target))
        table.tell(DIVES(attacker, target=target, pile=f", making a pile of {count}" if count > 1 else ""))
        beaten = count >= self.mob and not self._resists(table, target, count)
        if (beaten or pile.closed) and Bury(target.index) not in table.scene.changes:
            table.scene.changes.append(Bury(target.index))
            if not pile.closed:
                table.tell(BURIED(target))
        if beaten:
            self._maul(table, attacker, target)

    def chance_to_resist(self, target: Fighter, attackers: int) -> dict[str, int]:
        return {
            **multiple(self.resistance, target.strength, "strength"),
            **multiple(self.resistance, target.sheet.brawling, "Brawling"),
            "numbers": self.per_attacker * (attackers - self.mob),
        }

    def _resists(self, table: Table, target: Fighter, attackers: int) -> bool:
        chance = self.chance_to_resist(target, attackers)
        return resist(table, target, "resistance", chance, "avoid being overwhelmed")

    def _bear_down(self, table: Table, turn: Turn, target: Fighter, pile: Pile) -> None:
        """In each later round, the pile as a whole rolls for a few effects."""
        if not pile.mauled:
            target.status.pile = structs.replace(pile, mauled=True)
            roll = Total(Dice((self.later_effects,)))
            count = table.roll(table.fighters[turn.who], "number of effects", roll, target)
            table.scene.acting[:0] = [structs.replace(turn, follows=True)] * count

    def follow_up(self, table: Table, turn: Turn) -> None:
        self._maul(table, *parties(table, turn))

    def _maul(self, table: Table, attacker: Fighter, target: Fighter) -> None:
        table.tell(Hit(target))
        row = table.roll(attacker, "overwhelm", EffectRoll(self.effects), target)
        if row is None:
            return
        damage = dice(row.damage)
        if row.outcome in ("weapon", "shield"):
            item = target.status.in_hand if row.outcome == "weapon" else target.status.off_hand
            if not effects.still_holds(table, target, item):
                table.tell(EMPTY_HANDED(target))
            effects.drop(table, target, item)
        elif row.outcome == "fall" and effects.is_down(table, target):
            damage = dice(self.already_down)
        elif row.outcome == "fall":
            effects.floor(table, target)
        if damage != Dice():
            nonlethal = row.outcome in ("fall", "non-lethal")
            doubled = row.outcome == "grievous" and table.rules.overwhelm_crush_doubled
            roll = Damage(
                (("", damage),), 0, doubled, remark=UNPROTECTED if total(protection(target)) else ""
            )
            deal_roll(
                table, target, attacker, "damage", roll, (Wounds.CRUSH.value,), nonlethal=float(nonlethal)
            )
        if row.outcome == "grievous":
            injure(table, attacker, target, Wounds.CRUSH, certain=True)

    def review(self, table: Table, target: Fighter, pile: Pile) -> None:
        """Break up a pile that has failed, or that nobody holds together."""
        members = [table.fighters[each] for each in pile.members]
        if target.status.out:
            effects.disperse(table, target)
        elif pile.closed:
            near = standing(target.within(REACH, members))
            for member in set(members).difference(near):
                effects.leave_pile(member, target)
            if all(member.status.scuffling for member in near):
                table.lift(target, OVERWHELMED.name)
        elif not _more_will_dive(table, target):
            effects.disperse(table, target)
            table.tell(TOO_FEW(target) if len(members) < self.mob else THROWS_OFF(target))
            if len(members) < self.mob:
                self._sprawl(table, standing(members))

    def _sprawl(self, table: Table, attackers: list[Fighter]) -> None:
        time = {1: "this round", 2: "this round and next"}.get(self.rounds, f"for {self.rounds} rounds")
        for attacker in attackers if self.rounds else ():
            attacker.gain(OFF_BALANCE.name, self.rounds)
            attacker.status.off_balance = self.defense
            table.tell(SPRAWLS(attacker, price=f"{self.defense:+} defense {time}"))


OVERWHELM = Maneuver(
    "overwhelm",
    Overwhelm(),
    "Dive on a foe as one of a mob, or keep holding one down.",
    rules="""
    Game: It needs no attack roll. With {mob} attackers the target must resist, at {resistance} x (strength +
        Brawling rank). Each further attacker forces another roll, and adds {per_attacker:+} to the chance.
        Each failure is a roll for an effect.
    Game: Fewer attackers are at {defense:+} defense for {rounds} rounds, counting this one.
    Ruling: Attackers arrive on initiative ten, less 1 for each tenth of their TMR. Only arrivals count.
    Ruling: A mob that is big enough but is resisted suffers nothing, and starts again.
    Ruling: In later rounds the pile as a whole has 1d{later_effects} effects, on initiative ten.
    Ruling (overwhelm_crush_doubled): The grievous crush is the damage in the table and a crush injury. Unlike
        a grievous hit, it is not doubled.
    Ruling: Close quarters allow only small and natural weapons, and no shield, dodge or move. DragonQuest has
        a like rule.
    Ruling: Any number can join a pile. On a map it shares its victim's space, and when it breaks up each
        member steps to the nearest free square.
    """,
)


def _more_will_dive(table: Table, target: Fighter) -> bool:
    coming = (turn for group in table.scene.order for turn in group if turn.target == target.index)
    return any(isinstance(action_of(table, turn.maneuver), Overwhelm) for turn in coming)


def bury(table: Table, target: Fighter, mob: list[Fighter]) -> None:
    """Put a fighter under a pile without a roll, as the GM or a lone attempt may."""
    if members := [each for each in mob if each.status.piling is None]:
        for member in members:
            table.ground.join(member, target)
        effects.disperse(table, target)
        target.status.pile = Pile(OVERWHELM.name, tuple(sorted(each.index for each in members)))
        effects.apply(table, Bury(target.index))


def _pile_on(table: Table, fighter: Fighter) -> None:
    free = free_foes(table, fighter)
    bury(table, fighter, fighter.within(REACH, free) or fighter.nearest(free))


def _balance(lost: bool, table: Table, fighter: Fighter) -> None:
    fighter.status.off_balance = table.maneuvers[OVERWHELM.name].figures.defense if lost else 0


OVERWHELMED = ConditionRule(
    "overwhelmed",
    "Under a pile of the free foes within reach, or else the nearest.",
    ends="{who} is no longer held down.",
    begin=_pile_on,
    end=effects.disperse,
    present=lambda fighter: fighter.status.pile and fighter.status.pile.closed,
)
OFF_BALANCE = ConditionRule(
    "off-balance",
    "Is at {overwhelm.defense:+} defense, as after a failed Overwhelm.",
    rounds=Overwhelm().rounds,
    begin=partial(_balance, True),
    end=partial(_balance, False),
)
