"""Overwhelm: a mob piles on one foe, and the foe tries to break out."""

from typing import Annotated, Literal

from msgspec import Struct, structs

from bladework.engine import Dice, Hit, Notation, Roll, Total, about, dice, line
from bladework.systems.flare import changes, events
from bladework.systems.flare.blows import multiple, resist
from bladework.systems.flare.equipment import Wounds
from bladework.systems.flare.fighter import Fighter, Table, engaged, foes_within
from bladework.systems.flare.injuries import injure
from bladework.systems.flare.maneuvers.action import (
    ANYONE,
    Action,
    Aim,
    bar_whole_round,
    book,
    choose_target,
    figures,
)
from bladework.systems.flare.rolls import D100, UNPROTECTED, Damage
from bladework.systems.flare.sheet import REACH
from bladework.systems.flare.situation import FIRST_SEGMENT, Bury, Pile, Slot, Surface, Turn

Outcome = Literal["weapon", "shield", "fall", "damage", "non-lethal", "grievous"]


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
        return events.MAULINGS[reading.outcome] if reading else "nothing"


def holders(table: Table, target: Fighter) -> list[Fighter]:
    """Those in the pile who hold on, rather than attack."""
    members = (table.fighters[each] for each in target.status.pile.members) if target.status.pile else ()
    return [member for member in members if not member.status.scuffling]


class Overwhelm(Action, frozen=True):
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
            feet = 0 if engaged(table, fighter) else fighter.sheet.tmr
            foes = list(foes_within(table, fighter, REACH + feet))
        return [foe for foe in foes if aim.target in (None, foe)]

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        rooted = None if fighter.status.piling is not None else fighter.rooted()
        return (
            bar_whole_round(fighter)
            or rooted
            or (None if self._targets(table, fighter, aim) else "out of reach")
        )

    def assume(self, table: Table, name: str, fighter: Fighter, target: Fighter, aim: Aim) -> None:
        divers = 1 + len(aim.allies)
        if not target.status.pile and divers < self.mob:
            table.tell(events.AssumedAbout.too_few(fighter, divers, self.mob))

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        target = choose_target(table, fighter, self._targets(table, fighter, aim), self)
        feet = max(0, line.gap(fighter, target) - REACH)
        # Crossing a whole TMR takes ten segments.
        segment = FIRST_SEGMENT + (-10 * feet // fighter.sheet.tmr if feet else 0)
        book(fighter, [Slot(Turn(fighter.index, name, target.index), segment=segment)])
        piling = fighter.status.piling is not None
        table.tell(events.HoldsOn(fighter, target) if piling else events.WillDive(fighter, target, segment))
        table.tell(events.WholeRound(fighter))
        return True

    def in_melee(self, fighter: Fighter, turn: Turn) -> bool:
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        assert turn.target is not None
        attacker, target = table.fighters[turn.who], table.fighters[turn.target]
        pile = target.status.pile
        if pile and attacker.index in pile.members:
            self._bear_down(table, turn, target, pile)
        elif reason := attacker.rooted():
            table.tell(events.Stopped(attacker, reason))
        elif not target.status.out and line.gap(attacker, target) <= REACH + attacker.sheet.tmr:
            self._dive(table, turn.maneuver, attacker, target)
        elif foes := self._targets(table, attacker, ANYONE):
            self._dive(table, turn.maneuver, attacker, choose_target(table, attacker, foes, self))
        else:
            table.tell(events.Wasted(attacker, armed=True))

    def _dive(self, table: Table, name: str, attacker: Fighter, target: Fighter) -> None:
        pile = target.status.pile or Pile(name, (), mauled=True)
        changes.approach(table, attacker, target, attacker.sheet.tmr)
        target.status.pile = structs.replace(pile, members=tuple(sorted((*pile.members, attacker.index))))
        count = len(holders(table, target))
        table.tell(events.Dives(attacker, target, count))
        beaten = count >= self.mob and not self._resists(table, target, count)
        if (beaten or pile.closed) and Bury(target.index) not in table.scene.changes:
            table.scene.changes.append(Bury(target.index))
            if not pile.closed:
                table.tell(events.Overwhelmed(target))
        if beaten:
            self._maul(table, attacker, target)

    def _resists(self, table: Table, target: Fighter, attackers: int) -> bool:
        chance = {
            **multiple(self.resistance, target.strength, "strength"),
            **multiple(self.resistance, target.sheet.brawling, "Brawling"),
            "numbers": self.per_attacker * (attackers - self.mob),
        }
        return resist(table, target, "resistance", chance, "avoid being overwhelmed")

    def _bear_down(self, table: Table, turn: Turn, target: Fighter, pile: Pile) -> None:
        """In each later round, the pile as a whole rolls for a few effects."""
        if not pile.mauled:
            target.status.pile = structs.replace(pile, mauled=True)
            roll = Total(Dice((self.later_effects,)))
            count = table.roll(table.fighters[turn.who], "number of effects", roll, target)
            table.scene.acting[:0] = [structs.replace(turn, follows=True)] * count

    def follow_up(self, table: Table, turn: Turn) -> None:
        assert turn.target is not None
        self._maul(table, table.fighters[turn.who], table.fighters[turn.target])

    def _maul(self, table: Table, attacker: Fighter, target: Fighter) -> None:
        table.tell(Hit(target))
        row = table.roll(attacker, "overwhelm", EffectRoll(self.effects), target)
        if row is None:
            return
        damage = dice(row.damage)
        if row.outcome in ("weapon", "shield"):
            item = target.status.main if row.outcome == "weapon" else target.status.off
            if not changes.still_holds(table, target, item):
                table.tell(events.EmptyHanded(target))
            changes.drop(table, target, item)
        elif row.outcome == "fall" and changes.is_down(table, target):
            damage = dice(self.already_down)
        elif row.outcome == "fall":
            changes.floor(table, target)
        if damage != Dice():
            nonlethal = row.outcome in ("fall", "non-lethal")
            roll = Damage((("", damage),), remark=UNPROTECTED if target.sheet.protection else "")
            table.wound(target, attacker, "damage", roll, nonlethal=float(nonlethal))
        if row.outcome == "grievous":
            injure(table, attacker, target, Wounds.CRUSH, certain=True)

    def review(self, table: Table, target: Fighter, pile: Pile) -> None:
        """Break up a pile that has failed, or that nobody holds together."""
        members = [table.fighters[each] for each in pile.members]
        if target.status.out:
            changes.disperse(table, target)
        elif pile.closed:
            for member in members:
                if member.status.out or line.gap(member, target) > REACH:
                    changes.leave_pile(member, target)
            if not holders(table, target):
                changes.disperse(table, target)
                table.tell(events.Ends(target, "overwhelmed"))
        elif not _more_will_dive(table, target):
            changes.disperse(table, target)
            table.tell(events.ShrugsOff(target, too_few=len(members) < self.mob))
            if len(members) < self.mob:
                self._sprawl(table, [member for member in members if not member.status.out])

    def _sprawl(self, table: Table, attackers: list[Fighter]) -> None:
        for attacker in attackers if self.rounds else ():
            attacker.status.off_balance, attacker.status.off_balance_defense = self.rounds, self.defense
            table.tell(events.OffBalance(attacker, self.defense, self.rounds))


def _more_will_dive(table: Table, target: Fighter) -> bool:
    coming = (turn for group in (table.scene.acting, *table.scene.order) for turn in group)
    return any(
        each.target == target.index and isinstance(figures(table, each.maneuver), Overwhelm)
        for each in coming
    )


def review_pile(table: Table, target: Fighter) -> None:
    if pile := target.status.pile:
        overwhelm: Overwhelm = table.maneuvers[pile.maneuver].figures
        overwhelm.review(table, target, pile)


def bury(table: Table, target: Fighter, mob: list[Fighter]) -> None:
    """Put a fighter under a pile without a roll, as the GM or a lone attempt may."""
    if members := sorted(each.index for each in mob if each.status.piling is None):
        for member in members:
            table.fighters[member].status.position = target.status.position
        changes.disperse(table, target)
        target.status.pile = Pile("overwhelm", tuple(members))
        changes.apply(table, Bury(target.index))


class BreakOut(Action, frozen=True):
    multiplier: Annotated[int, about("Times strength and dexterity, to break out", low=0)] = 2
    per_attacker: Annotated[int, about("Added to that for each attacker who holds on")] = -5

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        pile = fighter.status.pile
        return bar_whole_round(fighter) if pile and pile.closed else "is not overwhelmed"

    def assume(self, table: Table, name: str, fighter: Fighter, target: Fighter, aim: Aim) -> None:
        mob = [target, *aim.other_foes]
        if not fighter.status.pile and len(mob) > 1:
            bury(table, fighter, mob)
            table.tell(events.AssumedAbout.pile(fighter, mob))

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        book(fighter, [Slot(Turn(fighter.index, name))])
        table.tell(events.WillBreakOut(fighter))
        table.tell(events.WholeRound(fighter))
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        fighter = table.fighters[turn.who]
        if not fighter.status.pile:
            return
        chance = {
            **multiple(self.multiplier, fighter.strength, "strength"),
            **multiple(self.multiplier, fighter.sheet.dexterity, "dexterity"),
            "attackers": self.per_attacker * len(holders(table, fighter)),
        }
        if resist(table, fighter, "break-out", chance, "get out of the pile"):
            table.scene.changes.append(Surface(fighter.index))
            table.tell(events.BreaksOut(fighter))
