"""Dodging: attacks given up for defense."""

from typing import Annotated

from msgspec import structs

from bladework.engine import (
    FACINGS,
    SQUARE,
    Kind,
    Maneuver,
    Notation,
    Topic,
    Total,
    Wording,
    about,
    counted,
    dice,
    in_squares,
)
from bladework.systems.flare.fighter import Fighter, Table, engaged, standing_foes
from bladework.systems.flare.maneuvers.action import Action, Aim, action_of
from bladework.systems.flare.maneuvers.movement import advance
from bladework.systems.flare.situation import Sidestep, Slot, Stance, Turn

GIVE_UP = Topic("attacks", "How many attacks does {who} give up?")
ADVANCE = Topic("advance", "Does {who} advance while dodging?")


WILL_DODGE = Wording(
    "{who} gives up {attacks} to dodge: {melee:+} defense in melee{missiles}.",
    cost="{attacks}",
    public="{who} dodges.",
)
# Players are not told, since some of the attackers may be hidden.
SURROUNDED = Wording("Against {attackers} attackers, {who}'s dodge is worth {bonus}.", public="")
SIDESTEPS = Wording("The dodge has carried {who} {feet:feet} in a random direction; foes keep up.")
DODGES_AWAY = Wording("{who} dodges {feet:feet} to the {direction}, if there is room.")


class Dodge(Action, frozen=True):
    per_attack: Annotated[int, about("Defense in melee for each attack given up")] = 20
    missiles: Annotated[int, about("Defense against missiles, for giving up every attack")] = 20
    limb_attacks: Annotated[int, about("The most attacks from extra limbs that count", low=0)] = 2
    halved_from: Annotated[int, about("Attackers against whom it is worth half", low=1)] = 4
    useless_from: Annotated[int, about("Attackers against whom it is worth nothing", low=1)] = 6
    distance: Annotated[Notation, about("Feet that each dodge moves the fighter")] = "1d4"

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if fighter.status.stance:
            return "is already dodging"
        if not fighter.strikes_left(fighter.weapon):
            return "has no attack left to give up"
        return "has no room" if fighter.has("cramped") or not table.ground.room(fighter) else fighter.rooted()

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        weapon = fighter.weapon
        left, fresh = len(fighter.strikes_left(weapon)), not fighter.plan.spent
        count = table.choose(fighter, GIVE_UP, range(1, left + 1), against=aim.target)
        melee, wholly = self.bonus(fighter, count), fresh and count == left
        stance = fighter.status.stance = Stance(name, melee, self.missiles if wholly else 0)
        fighter.book([], weapon, count)
        missiles = f", {stance.missiles:+} against missiles" if stance.missiles else ""
        table.tell(WILL_DODGE(fighter, attacks=counted(count, "attack"), melee=melee, missiles=missiles))
        free_to_move = wholly and not (aim.target or fighter.plan.halves or engaged(table, fighter))
        foes = fighter.nearest(standing_foes(table, fighter)) if free_to_move else []
        if foes and table.choose(fighter, ADVANCE, ("yes", "no")) == "yes":
            target, fighter.status.stride = self.choose_target(table, fighter, foes), fighter.tmr
            fighter.book([Slot(Turn(fighter.index, name, target.index, option=fighter.tmr))])
        return count == left

    def bonus(self, fighter: Fighter, count: int) -> int:
        """In melee, for giving up so many attacks."""
        counted_at_most = fighter.attacks(fighter.weapon) - fighter.sheet.limb_attacks + self.limb_attacks
        return self.per_attack * min(count, counted_at_most)

    def perform(self, table: Table, turn: Turn) -> None:
        advance(table, turn)

    def size_up(self, table: Table, fighter: Fighter) -> None:
        """Count the foes who have declared melee attacks on the dodger."""
        stance = fighter.status.stance
        attackers = sum(presses(table, foe, fighter) for foe in table.foes(fighter))
        if stance and not table.mapped and attackers >= min(self.halved_from, self.useless_from):
            left = self._left(stance.melee, attackers)
            fighter.status.stance = structs.replace(stance, crowded=left)
            if table.rules.dodge_surrounded == "reduced":
                table.tell(SURROUNDED(fighter, attackers=attackers, bonus=left or "nothing"))

    def _left(self, bonus: int, closed: int) -> int:
        """Its worth in melee, with so many of the eight ways closed."""
        return 0 if closed >= self.useless_from else bonus // (2 if closed >= self.halved_from else 1)

    def hemmed_in(self, table: Table, fighter: Fighter, bonus: int, attackers: int = 0) -> int:
        """What is left of a bonus in melee: among so many attackers, or on a map in the room that it has."""
        room = table.ground.room(fighter) if table.mapped else 1
        if table.rules.dodge_surrounded != "reduced":
            return bonus if room else 0
        return self._left(bonus, int(8 * (1 - room)) if table.mapped else attackers)

    def guard(self, table: Table, fighter: Fighter, missile: bool) -> int:
        """What the dodge adds to defense now."""
        stance = fighter.status.stance
        if not (stance and _has_room(fighter)):
            return 0
        if table.mapped and not missile:
            return self.hemmed_in(table, fighter, stance.melee)
        if not missile and stance.crowded is not None and table.rules.dodge_surrounded == "reduced":
            return stance.crowded
        return stance.missiles if missile else stance.melee

    def after_attack(self, table: Table, fighter: Fighter) -> None:
        """Attackers follow a dodger freely, so without a map the sidestep changes no position."""
        if not _has_room(fighter):
            return
        roll = Total(dice(self.distance))
        if not table.mapped:
            table.tell(SIDESTEPS(fighter, feet=table.detail(fighter, "sidestep", roll)))
        elif steps := in_squares(feet := table.roll(fighter, "sidestep", roll)):
            direction = table.grid.any_direction(fighter)
            table.scene.changes.append(Sidestep(fighter.index, direction, steps * SQUARE))
            table.tell(DODGES_AWAY(fighter, feet=feet, direction=FACINGS[direction]))


DODGE = Maneuver(
    "dodge",
    Dodge(),
    "Give up attacks for defense this round.",
    Kind.DEFENSE,
    rules="""
    Game: Each attack given up adds {per_attack} to defense in melee. Against missiles a dodge adds
        {missiles}, and the dodger may still move a full TMR.
    Ruling: Dodging missiles takes every attack. In melee the bonus holds against all comers.
    Ruling: Of the attacks that come from extra limbs, only {limb_attacks} count.
    Ruling (dodge_surrounded): The bonus is halved against {halved_from} attackers, and gone against
        {useless_from}.
    Ruling: The prone, the held and the cramped cannot dodge. Without a map, a sidestep changes no position.
    Ruling: On a map, each of the eight squares around the dodger that is closed counts as an attacker. A
        sidestep of 3 feet or more is a square, if that is free, and the foes who face the dodger follow.
    """,
)


def _has_room(fighter: Fighter) -> bool:
    return not (fighter.prone or fighter.entangled() or fighter.has("cramped") or fighter.idled_by)


def presses(table: Table, foe: Fighter, fighter: Fighter) -> bool:
    turns = (slot.turn for slot in foe.plan.slots if slot.turn.target == fighter.index)
    return any(action_of(table, turn.maneuver).in_melee(foe, turn) for turn in turns)
