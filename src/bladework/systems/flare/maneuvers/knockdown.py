"""Knockdown and Pushback: slow attacks that cost a second attack, and move the foe."""

from typing import Annotated, ClassVar

from bladework.engine import Maneuver, Notation, Wording, about, counted, dice, resisted, total
from bladework.systems.flare import effects, modifiers
from bladework.systems.flare.fighter import Fighter, Table
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import Aim, Initiative
from bladework.systems.flare.maneuvers.attack import WINDS_UP, Attack, Declares
from bladework.systems.flare.maneuvers.sizes import Against, Sizes, SizeTable
from bladework.systems.flare.rolls import D100, Chance, Damage, Grade, Tally, save
from bladework.systems.flare.sheet import Arm
from bladework.systems.flare.situation import Slot, Turn

# fmt: off
KNOCKDOWN_SIZES = Sizes(
    #              tiny small medium large giant
    tiny   = Against( 0,  -25,  None, None, None),
    small  = Against( 5,    0,   -25, None, None),
    medium = Against( 5,    5,     0,  -25, None),
    large  = Against(10,    5,     5,    0,  -25),
    giant  = Against(10,   10,     5,    5,    0),
)

PUSHBACK_SIZES = Sizes(
    tiny   = Against( 0,  -10,   -25,  -40,  -60),
    small  = Against( 5,    0,   -10,  -25,  -40),
    medium = Against(10,    5,     0,  -10,  -25),
    large  = Against(15,   10,     5,    0, None),  # The game leaves this cell blank; a switch fills it.
    giant  = Against(20,   15,    10,    5,    0),
)
# fmt: on

PENETRATES = Wording("Past {who}'s protection of {protection}, that leaves {damage} to push with.", public="")


class Heave(Attack, frozen=True):
    once_a_round: ClassVar[bool] = True

    initiative: Initiative = -5
    attacks_lost: Annotated[int, about("Other attacks that it costs, if there are any", low=0, high=20)] = 1

    def bar_plan(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        if any(slot.dice > 1 for slot in fighter.plan.slots):
            return "cannot go with a great blow"
        if fighter.plan.spent and len(fighter.strikes_left(weapon)) < self._cost(table):
            return f"needs {self._cost(table)} attacks left"
        return None

    def _cost(self, table: Table) -> int:
        return 1 + (self.attacks_lost if table.rules.maneuver_costs_extra_attack else 0)

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        table, attacker, weapon = blow.table, blow.attacker, blow.weapon
        left = len(attacker.strikes_left(weapon))
        cost = min(left, self._cost(table)) if left > 1 else 1
        attacker.book([Slot(turn, delay=self.initiative, own_die=True)], weapon, cost)
        table.tell(Declares(attacker, turn.maneuver, blow.target, weapon.name))
        table.tell(WINDS_UP(attacker, attacks=counted(cost, "attack"), delay=self.initiative, adds=""))
        return False


class Knockdown(Heave, frozen=True):
    verb: ClassVar[str] = "tries to knock down"
    chance: Annotated[int, about("Chance that a normal hit knocks down", low=0, high=100)] = 25
    per_extra_leg: Annotated[int, about("Added to the strike chance for each leg past two")] = -10
    sizes: SizeTable = KNOCKDOWN_SIZES

    def bar_target(self, table: Table, fighter: Fighter, target: Fighter, aim: Aim) -> str | None:
        if not target.can_fall:
            return "the target does not stand on legs"
        return "the target is already down" if target.prone else self.sizes.bar(fighter, target)

    def resolve(self, blow: Blow, turn: Turn) -> None:
        table, attacker, target = blow.table, blow.attacker, blow.target
        legs = self.per_extra_leg * max(0, target.sheet.legs - 2)
        match blow.roll({"size": self.sizes.modifier(attacker, target) or 0, "legs": legs}):
            case Grade.NORMAL:
                roll = Chance(D100, self.chance, "the target falls", "the target stays up")
                if table.roll(attacker, "knockdown", roll, target):
                    effects.knock_down(table, target)
            case Grade.CRITICAL:
                effects.knock_down(table, target)
                blow.wound(Grade.NORMAL)
            case Grade.GRIEVOUS:
                effects.knock_down(table, target, must_rise=False)
                for item in target.in_hands():
                    effects.drop(table, target, item.number)
                blow.wound(Grade.CRITICAL)


KNOCKDOWN = Maneuver(
    "knockdown",
    Knockdown(),
    "Floor a foe, who loses the rest of this round and half of the next.",
    rules="""
    Game: It comes at {initiative:+} initiative, and has {per_extra_leg:+} to hit for each leg past two.
    Game: A normal hit has a {chance}% chance to floor, and does no damage. A critical always floors, for
        normal damage. A grievous hit does critical damage, and the target drops everything.
    Ruling (maneuver_costs_extra_attack): It is made once a round, and costs {attacks_lost} of the other
        attacks besides its own.
    Ruling: It rolls the largest initiative die, and only it is delayed.
    Ruling: The target is prone until its first initiative of the next round. After a grievous hit it chooses
        when to stand and what to pick up.
    Ruling: The legless, the flying and the prone cannot be knocked down.
    """,
)


class Pushback(Heave, frozen=True):
    verb: ClassVar[str] = "tries to push back"
    chance: Annotated[int, about("Chance that a normal hit pushes, before damage", low=0, high=100)] = 25
    damage_chance: Annotated[int, about("Chance that a normal hit does damage", low=0, high=100)] = 50
    distance: Annotated[Notation, about("Feet pushed by a normal hit")] = "1d6"
    damage_per_foot: Annotated[int, about("Damage for each further foot of a normal hit", low=1)] = 2
    critical_distance: Annotated[Notation, about("Feet pushed by a better hit, before damage")] = "1d10"
    luck_multiplier: Annotated[int, about("Times luck, for a critical to do critical damage", low=0)] = 2
    dexterity_multiplier: Annotated[int, about("Times dexterity, to stay up after a grievous", low=0)] = 2
    sizes: SizeTable = PUSHBACK_SIZES

    def resolve(self, blow: Blow, turn: Turn) -> None:
        table, attacker, target = blow.table, blow.attacker, blow.target
        size = self.sizes.modifier(attacker, target)
        grade = blow.roll({"size": table.rules.pushback_large_on_giant if size is None else size})
        if grade is Grade.MISS:
            return
        # The push depends on the damage even when none is dealt, so damage is rolled first.
        bonus = modifiers.damage_bonus(attacker, blow.weapon)
        force = table.roll(attacker, "damage", Damage(blow.own_dice(), total(bonus)), target, bonus=bonus)
        rolled, protection = {"damage": force}, total(modifiers.protection(target))
        through = resisted(target, max(0, force - protection), blow.weapon.types)
        table.tell(PENETRATES(target, damage=through, protection=protection))
        if grade is Grade.NORMAL:
            self._normal_hit(blow, rolled, through)
            return
        _push(blow, self.critical_distance, through)
        if grade is Grade.CRITICAL:
            luck = attacker.sheet.luck
            lucky = save(table, attacker, "luck", self.luck_multiplier, luck, "deal critical damage")
            blow.deal(Grade.CRITICAL if lucky else Grade.NORMAL, rolled)
            return
        dexterity = target.sheet.dexterity
        if not save(table, target, "dexterity", self.dexterity_multiplier, dexterity, "stay standing"):
            effects.knock_down(table, target)
        blow.deal(Grade.CRITICAL, rolled)

    def _normal_hit(self, blow: Blow, rolled: dict[str, int], through: int) -> None:
        table, attacker, target = blow.table, blow.attacker, blow.target
        chance = {"chance": self.chance, "damage past protection": through}
        push = Chance(D100, total(chance), "the target gives ground", "the target stands firm")
        if table.roll(attacker, "push", push, target, chance=chance):
            _push(blow, self.distance, through // self.damage_per_foot)
        hurts = Chance(D100, self.damage_chance, "it hurts", "no damage")
        if table.roll(attacker, "chance of damage", hurts, target):
            blow.deal(Grade.NORMAL, rolled)


PUSHBACK = Maneuver(
    "pushback",
    Pushback(),
    "Drive a foe back, the farther the more damage gets through.",
    rules="""
    Game: It comes at {initiative:+} initiative. A normal hit has a {chance}% chance to push, by {distance}
        feet and one more for each {damage_per_foot} points past protection, and a separate {damage_chance}%
        chance to do damage.
    Game: A better hit always pushes, by {critical_distance} feet and one more for each point past protection.
        A critical does critical damage on a roll of {luck_multiplier} x luck. A grievous hit always does, and
        floors a target who fails a roll of {dexterity_multiplier} x dexterity.
    Ruling (maneuver_costs_extra_attack): It is made once a round, and costs {attacks_lost} of the other
        attacks besides its own.
    Ruling: Damage is rolled first. What passes protection raises the chance to push, dealt or not.
    Ruling (pushback_large_on_giant): A large attacker has {rules.pushback_large_on_giant:+} against a giant,
        where the game's table is blank.
    Ruling: Nobody follows up. A foe pushed out of reach must close again.
    """,
)


def _push(blow: Blow, distance: str, further: int) -> None:
    roll = Tally(dice(distance), further)
    feet = blow.table.roll(blow.attacker, "distance", roll, blow.target, bonus={"for damage": further})
    effects.push(blow.table, blow.target, blow.attacker, feet)
