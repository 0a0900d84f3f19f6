"""Charging, and setting a weapon against a charge."""

from itertools import takewhile
from typing import Annotated, ClassVar

from msgspec import structs

from bladework.engine import (
    Assumed,
    BadInput,
    Maneuver,
    Notation,
    Topic,
    Wording,
    about,
    dice,
    limits,
    run_up,
    spoken,
    straight_route,
)
from bladework.systems.flare import effects
from bladework.systems.flare.fighter import Fighter, Table, engaged, standing_foes
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import Action, Aim, action_of, book_strikes, expose, parties
from bladework.systems.flare.maneuvers.attack import Attack, Declares
from bladework.systems.flare.maneuvers.strike import STRIKE
from bladework.systems.flare.maneuvers.walking import walk
from bladework.systems.flare.sheet import REACH, Arm
from bladework.systems.flare.situation import HALF_ROUND_DELAY, LAST_SEGMENT, Slot, Turn

DICE = Topic("dice", "How many dice of damage does {who} charge for?")
NEEDS_A_POINT = "needs a pointed weapon in two hands"
MOST_STEPS = 10

GATHERS_SPEED = Wording("Speed adds {damage} damage{when}.", cost="the whole round")
CUT_SHORT = Wording("{who}'s run is cut short, so speed adds {damage}.")
SETS = Wording("{who} sets the {weapon} against a charge.")
BRACES = Wording("{who} braces for {charger}'s charge.")
MEETS = Wording("{who}'s set {weapon} meets {charger}'s charge as it comes in.")


def _check_dice(damage: str) -> None:
    if len(dice(damage).sides) * MOST_STEPS > limits.DICE:
        raise BadInput(f"damage: {MOST_STEPS} steps of speed would pass the limit of {limits.DICE} dice.")


def pointed_weapon(fighter: Fighter) -> Arm | None:
    return next((each for each in fighter.ready() if each.pointed and each.hands != 1), None)


def strike_at_speed(
    blow: Blow, figures: "Charge | SetAgainstCharge", name: str, steps: int, source: str = "charge"
) -> None:
    """A charge, or the point that meets one. The log puts the added damage down to `source`."""
    grade = blow.roll({spoken(name): figures.strike_chance * steps})
    blow.wound(grade, dice(figures.damage) * steps, source)


class Charge(Attack, frozen=True):
    verb: ClassVar[str] = "charges"
    can_be_free: ClassVar[bool] = False

    damage: Annotated[Notation, about("Damage for each step of speed")] = "1d6"
    feet_per_die: Annotated[int, about("TMR, and run-up, that each step takes", low=1)] = 25
    most_dice: Annotated[int, about("The most steps", low=1, high=MOST_STEPS)] = 4
    strike_chance: Annotated[int, about("Added to the strike chance for each step")] = -10
    defense: Annotated[int, about("Added to defense for the round, for each step")] = -10
    farthest: Annotated[int, about("Times TMR that a charge can cover", low=1, high=10)] = 2

    def __post_init__(self) -> None:
        _check_dice(self.damage)

    def top_dice(self, fighter: Fighter, run_up: int) -> int:
        return min(self.most_dice, min(fighter.tmr, run_up) // self.feet_per_die)

    def dice_run(self, table: Table, charger: Fighter, target: Fighter, declared: int) -> int:
        """The dice that the charge has earned as it lands. Ground that the target covers does not count."""
        if table.mapped:
            run = charger.status.run_up
        else:
            share = effects.share_of_gap(table, charger, target, self.half_move(charger), REACH)
            run = charger.distance(target) - REACH if share is None else share
        return min(declared, self.top_dice(charger, run + REACH)) if run > 0 else 0

    def course(self, table: Table, charger: Fighter, target: Fighter) -> tuple[int, int]:
        """The feet that it would cover from here, and its run-up, which is counted up to the target."""
        if not table.mapped:
            return charger.distance(target) - REACH, charger.distance(target)
        route = straight_route(table.grid, charger, target, self.half_move(charger))
        return route.feet, run_up(table.grid, charger, route, target) + REACH

    def half_move(self, fighter: Fighter) -> int:
        return self.farthest * fighter.tmr

    def bar_weapon(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        if weapon is not pointed_weapon(fighter):
            return NEEDS_A_POINT
        if fighter.tmr < self.feet_per_die:
            return f"needs a TMR of {self.feet_per_die}"
        in_melee = "is already in melee" if engaged(table, fighter) else None
        return fighter.bar_whole_round() or fighter.rooted() or in_melee

    def bar_target(self, table: Table, fighter: Fighter, target: Fighter, aim: Aim) -> str | None:
        # Once the charge is under way, a foe who comes to meet it takes only its dice.
        if fighter.status.stride or fighter.status.charging:
            return None
        if not self.top_dice(fighter, fighter.distance(target)):
            return f"needs a run-up of {self.feet_per_die} feet"
        clear = self.top_dice(fighter, self.course(table, fighter, target)[1])
        return None if clear else f"needs a clear run-up of {self.feet_per_die} feet"

    def assume(self, table: Table, name: str, fighter: Fighter, target: Fighter, aim: Aim) -> None:
        if table.mapped:
            # The attempt is declared afresh, so one under way does not excuse it from a run-up.
            fighter.status.stride = fighter.status.charging = 0
        feet = self.feet_per_die * self.top_dice(fighter, fighter.tmr)
        if feet and not table.mapped and pointed_weapon(fighter) and self.bar(table, fighter, Aim(target)):
            table.ground.join(fighter, target)
            table.ground.retreat(fighter, target, feet, table.foes(fighter))
            table.tell(Assumed(fighter, f"a run-up of {feet} feet"))

    def set_out(self, blow: Blow) -> None:
        blow.attacker.status.stride = self.half_move(blow.attacker)

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        table, attacker, weapon = blow.table, blow.attacker, blow.weapon
        feet, gap = self.course(table, attacker, blow.target)
        counts = range(self.top_dice(attacker, gap), 0, -1)
        count = table.choose(attacker, DICE, counts, against=blow.target, about=aim)
        turn = structs.replace(turn, option=count)
        attacker.status.charging = count if table.mapped else 0
        if feet <= attacker.tmr // 2:
            slot = Slot(turn, delay=HALF_ROUND_DELAY, own_die=True, first_strike=True)
        else:
            slot = Slot(turn, segment=LAST_SEGMENT, first_strike=True)
        attacker.book([slot], weapon, attacker.attacks(weapon))
        table.tell(Declares(attacker, turn.maneuver, blow.target, weapon.name))
        when = "" if slot.own_die else ", and it lands at the end of the round"
        table.tell(GATHERS_SPEED(attacker, damage=dice(self.damage) * count, when=when))
        expose(table, attacker, turn.maneuver, self.defense * count)
        return True

    def find_target(self, table: Table, attacker: Fighter, weapon: Arm, turn: Turn) -> Fighter | None:
        return None if attacker.rooted() else super().find_target(table, attacker, weapon, turn)

    def move_and_make(
        self, table: Table, attacker: Fighter, target: Fighter, weapon: Arm, turn: Turn
    ) -> None:
        if not table.mapped:
            super().move_and_make(table, attacker, target, weapon, turn)
            return
        target = walk(table, attacker, target, attacker.status.stride)
        attacker.status.stride = 0
        # The blow is a turn of its own, after those of any set weapons that the run has met.
        acting = table.scene.acting
        met = len(list(takewhile(lambda each: each.follows, acting)))
        acting.insert(met, structs.replace(turn, target=target.index, follows=True))

    def follow_up(self, table: Table, turn: Turn) -> None:
        self.perform(table, turn)

    def resolve(self, blow: Blow, turn: Turn) -> None:
        count = self.dice_run(blow.table, blow.attacker, blow.target, turn.option)
        damage = dice(self.damage) * count
        if count < turn.option:
            blow.table.tell(CUT_SHORT(blow.attacker, damage=f"only {damage}" if count else "nothing"))
        strike_at_speed(blow, self, turn.maneuver, count, turn.maneuver)


CHARGE = Maneuver(
    "charge",
    Charge(),
    "Run at a foe with a pointed weapon in both hands, for more damage.",
    rules="""
    Game: Each {feet_per_die} of TMR is a step of speed, up to {most_dice}. Each step adds {damage} damage,
        {strike_chance:+} strike chance and {defense:+} defense.
    Game: It is a First Strike, and covers up to {farthest} times TMR.
    Ruling: It is the round's only attack, and starts out of melee. Each step needs a run-up of {feet_per_die}
        feet, counted up to the target. Covering more than TMR adds none.
    Ruling: The run-up is measured again as the blow lands. A target who has come to meet the charge takes
        away the steps that were never run, with their damage and strike chance.
    Ruling: On a map it takes the shortest way. Its run-up is the last stretch of that way with no wall, drop,
        rough ground or other foe in it. Friends make room.
    Ruling: Defense is lowered for the whole round, by the steps declared.
    Ruling: Within half TMR it rolls initiative at -5. From farther, it lands on -5.
    Ruling: A spear, a pike or a halberd can charge, in two hands. So can horns.
    """,
)


class SetAgainstCharge(Action, frozen=True):
    damage: Annotated[Notation, about("Damage for each of the charger's steps of speed")] = "1d6"
    strike_chance: Annotated[int, about("Added to the strike chance for each step")] = 0
    defense: Annotated[int, about("Added to defense for the round, for each step")] = -10
    feet: Annotated[int, about("On a map, the reach of a set pole arm", low=REACH, high=15)] = 10

    def __post_init__(self) -> None:
        _check_dice(self.damage)

    def point(self, setter: Fighter) -> int:
        """How far its set weapon reaches, or 0 if it can keep it set no longer."""
        weapon = pointed_weapon(setter)
        if not weapon or setter.prone or setter.idled_by:
            return 0
        return self.feet if weapon.pole_arm else REACH

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if not pointed_weapon(fighter):
            return NEEDS_A_POINT
        return "is on the ground" if fighter.prone else fighter.has_begun()

    def assume(self, table: Table, name: str, fighter: Fighter, target: Fighter, aim: Aim) -> None:
        charge = action_of(table, CHARGE.name)
        if not pointed_weapon(fighter):
            return
        charge.assume(table, CHARGE.name, target, fighter, aim)
        if reason := charge.bar(table, target, Aim(fighter)):
            plainly = f"a plain strike, since {target} cannot charge ({reason})"
            table.tell(Assumed(fighter, plainly, (target,)))
        else:
            table.tell(Assumed(fighter, f"that {target} charges", (target,)))
            charge.declare(table, CHARGE.name, target, Aim(fighter))

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        weapon = pointed_weapon(fighter)
        assert weapon
        turn = Turn(fighter.index, name, aim.target.index if aim.target else None, weapon.number)
        fighter.book([Slot(turn)], weapon, 1)
        book_strikes(fighter)
        table.tell(SETS(fighter, weapon=weapon.name))
        if table.mapped:
            fighter.status.braced = name
            foes = [aim.target] if aim.target else standing_foes(table, fighter)
            foes = fighter.nearest([foe for foe in foes if foe.status.charging] or foes)
            for foe in sorted(foes, key=lambda each: each.name)[:1]:
                table.ground.face(fighter, foe)
        return True

    def muster(self, table: Table, turn: Turn) -> None:
        """Move the set weapon to the moment of the first charge at its wielder."""
        if table.mapped:
            _await_charges(table, turn)
            return
        order = table.scene.order
        for at, group in enumerate(order):
            coming = [each for each in group if each.target == turn.who]
            if charges := [each for each in coming if isinstance(action_of(table, each.maneuver), Charge)]:
                met = charges[0] if len(charges) == 1 else table.lot(charges)
                order[at] = (structs.replace(turn, target=met.who, option=met.option), *group)
                table.scene.order = [tuple(each for each in group if each != turn) for group in order]
                table.tell(BRACES(table.fighters[turn.who], charger=table.fighters[met.who]))
                expose(table, table.fighters[turn.who], turn.maneuver, self.defense * met.option)
                return

    def perform(self, table: Table, turn: Turn) -> None:
        setter = table.fighters[turn.who]
        charger, count = (None, 0) if table.mapped else _charging(table, setter, turn)
        if charger and pointed_weapon(setter):
            self._meet(table, turn, charger, count)
        else:
            strike = Turn(turn.who, STRIKE.name, turn.target, turn.weapon)
            action_of(table, STRIKE.name).perform(table, strike)

    def follow_up(self, table: Table, turn: Turn) -> None:
        """On a map, a charge has come before the point."""
        setter, charger = parties(table, turn)
        for each in table.scene.acting:
            if each.who == charger.index and isinstance(charge := action_of(table, each.maneuver), Charge):
                count = charge.dice_run(table, charger, setter, each.option)
                expose(table, setter, turn.maneuver, self.defense * count)
                self._meet(table, turn, charger, count)
                return

    def _meet(self, table: Table, turn: Turn, charger: Fighter, count: int) -> None:
        setter = table.fighters[turn.who]
        weapon = pointed_weapon(setter) or setter.arm(turn.weapon)
        table.tell(MEETS(setter, charger=charger, weapon=weapon.name))
        blow = Blow(table, setter, charger, weapon, turn.maneuver)
        strike_at_speed(blow, self, turn.maneuver, count)
        blow.finish()


SET_AGAINST_CHARGE = Maneuver(
    "set-against-charge",
    SetAgainstCharge(),
    "Meet a charge with a point, and use its speed.",
    rules="""
    Game: For each of the charger's steps of speed it has {damage} damage, {strike_chance:+} strike chance and
        {defense:+} defense.
    Ruling: It takes the first attack, and lands together with the charge. If nobody charges its wielder, it
        is a plain strike.
    Ruling: On a map it points at the nearest foe who has declared a charge, or else the nearest of all. It
        meets the first charge that comes within {feet} feet of its front, at whomever that is aimed, unless
        one at its wielder is still to come. Horns reach only the next square.
    Ruling: For the whole round nobody can go past that point: one who tries must go for its wielder instead.
    """,
)


def _await_charges(table: Table, turn: Turn) -> None:
    """On a map any charge may come by, so the set weapon's own turn comes just after the last of them."""
    order, chargers = table.scene.order, table.foes(table.fighters[turn.who])
    coming = {each.index for each in chargers if each.status.charging}
    if times := [at for at, group in enumerate(order) if any(each.who in coming for each in group)]:
        order[:] = [tuple(each for each in group if each != turn) for group in order]
        order[times[-1]] += (turn,)


def _charging(table: Table, setter: Fighter, turn: Turn) -> tuple[Fighter | None, int]:
    """The charger that the weapon was set for, if it still comes on, and the dice that it has earned."""
    for each in table.scene.acting:
        if each.who == turn.target and isinstance(charge := action_of(table, each.maneuver), Charge):
            charger = table.fighters[each.who]
            if pointed_weapon(charger) and not charger.rooted():
                return charger, charge.dice_run(table, charger, setter, turn.option)
    return None, 0
