"""The attack: the roll to hit, the roll to penetrate, and what follows in the next step."""

from typing import Annotated, ClassVar

from bladework.engine import NONE, Assumed, Hit, Maneuver, Sum, Wording, about, spoken, total
from bladework.systems.action_points import injury, modifiers
from bladework.systems.action_points.equipment import FARTHEST
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.ground import NEIGHBOURS, close_in
from bladework.systems.action_points.maneuvers.action import Action, Deed, Move, bar_crowded, move_of
from bladework.systems.action_points.maneuvers.defense import ask_defense, beats_active
from bladework.systems.action_points.maneuvers.openings import note_attack
from bladework.systems.action_points.rolls import Beat, Penetration
from bladework.systems.action_points.sheet import Arm, Parts
from bladework.systems.action_points.situation import Blow

KnockoutLevels = Annotated[int, about("Health levels in one hit that force a knock-out roll", low=1)]

HELPLESS = Wording("{who} is unconscious, and is hit without a roll.")
_MUST_RESIST = "{who} must resist a knock-out."
ROCKED = Wording("The blow deals {levels:#health level}, so " + _MUST_RESIST, public=_MUST_RESIST)
DAZED = Wording("The stunning blow counts as {levels:#health level}, so " + _MUST_RESIST, public=_MUST_RESIST)


class Attack(Action, frozen=True):
    targeted: ClassVar[bool] = True
    rolled: ClassVar[bool] = True
    attacks: ClassVar[bool] = True

    extra_actions: Annotated[int, about("Added to the weapon's cost, to a least of 1", low=-20, high=20)] = 0
    wa: Annotated[int, about("Added to WA")] = 0
    wp: Annotated[int, about("Added to WP")] = 0
    too_close: Annotated[int, about("Added to WA at a distance 2 or more short of the weapon's reach")] = -2
    knockout_levels: KnockoutLevels = 2

    def price(self, who: Fighter, move: Move) -> int:
        actions = move.weapon(who).actions
        if who.routine:
            actions = min(actions, who.shares[who.status.struck % len(who.shares)])
        return max(min(1, actions), actions + self.extra_actions)

    def bar_target(self, who: Fighter, move: Move, foe: Fighter) -> str | None:
        distance, reach = who.distance(foe), move.weapon(who).reach
        if distance <= reach:
            return bar_crowded(who, foe) if foe.status.beset_by else None
        if distance > FARTHEST:
            return "the foe is out of reach"
        return f"the foe is at distance {distance}, beyond a reach of {reach}"

    def assume(self, deed: Deed) -> None:
        table, who, reach = deed.table, deed.who, deed.move.weapon(deed.who).reach
        if who.status.hold or (table.mapped and who.distance(deed.foe) > NEIGHBOURS):
            return
        if close_in(who, deed.foe, FARTHEST, reach):
            table.tell(Assumed(who, f"that {who} has stepped in to distance {reach}"))

    def perform(self, deed: Deed) -> None:
        extras, certain = deed.move.added, False
        deed.table.ground.engage(deed.who, deed.foe)
        note_attack(deed.table, deed.who, deed.foe)
        for extra in extras:
            extra.before_hit(deed)
            certain = certain or extra.needs_no_hit(deed)
        hit = certain or self._hits(deed)
        if deed.table.powered:
            deed.report(hit, deed.weapon)
        if not hit:
            return
        if not certain:
            deed.table.tell(Hit(deed.foe))
        for extra in extras:
            if extra.replaces_wound(deed):
                return
        self.succeed(deed)

    def _hits(self, deed: Deed) -> bool:
        who, foe, weapon = deed.who, deed.foe, deed.weapon
        if foe.status.out:
            deed.table.tell(HELPLESS(foe))
            return True
        attack = _summed(weapon.wa, deed.wa, deed.move, self.wa)
        if who.has("prone"):
            attack["prone"] = modifiers.PRONE
        if weapon.reach - who.distance(foe) >= modifiers.TOO_CLOSE:
            attack["too close"] = self.too_close
        if deed.table.mapped:
            attack |= modifiers.from_the_ground(deed.table.grid, who, foe)
            deed.exposed |= modifiers.for_want_of_room(deed.table.grid, foe)
        if who.changeable:
            who.changed("attack", attack)
        deed.met_with = defense = ask_defense(deed)
        if defense != NONE:
            return beats_active(deed, attack, defense)
        net = modifiers.against_passive(attack, foe, deed.exposed)
        return deed.roll("attack", deed.die(Beat, total(net)), net_bonus=net).value > 0

    def succeed(self, deed: Deed) -> None:
        penetration = _summed(deed.weapon.wp, deed.wp, deed.move, self.wp)
        wound(deed, deed.weapon, penetration, modifiers.armor(deed.foe), self.knockout_levels)


ATTACK = Maneuver(
    "attack",
    Attack(),
    "Roll to hit, then to penetrate. The weapon sets the cost.",
    rules="""
    Game: An attack has two rolls, to hit and to penetrate, and meets a defense that is active or passive.
    Ruling: The die plus WA must beat the die plus Defense. Damage is the die plus WP less armor, never below
        0.
    """,
)


def _summed(armed: Parts, extras: Sum, move: Move, own: int) -> dict[str, int]:
    parts = modifiers.joined(dict(armed), extras) if extras else dict(armed)
    return modifiers.joined(parts, {spoken(move.name): own}) if own else parts


def wound(deed: Deed, weapon: Arm, penetration: Sum, armor: Sum, knockout_levels: int) -> None:
    """Roll a hit's damage, and leave the rest to the next step."""
    parts = {**penetration, **armor}
    if deed.who.changeable:
        deed.who.changed("damage", parts)
    cast = deed.roll(
        "penetration", deed.die(Penetration, total(parts), any_die=deed.move.holds_back), WP=parts
    )
    damage = injury.Damage({"damage": cast.value}, cast.lesser, knockout_levels)
    for extra in deed.move.added:
        extra.change_damage(deed, damage)
    leave_blow(deed, injury.deal(deed.table, deed.foe, damage, weapon.traits.type))


def leave_blow(deed: Deed, levels: int = 0) -> None:
    """Keep only what the next step will read, so that like situations merge."""
    move, blow = deed.move, Blow(deed.foe.index)
    if levels or any(each.follows for each in move.added):
        read = [
            name
            for name, each in sorted(move.extras.items())
            if each.helps_dice or each.follows or (levels and spoken(name) in move.knockout)
        ]
        who = deed.who
        other = deed.weapon is not who.weapon and any(each.follows for each in move.added)
        weapon = who.sheet.weapons.index(deed.weapon) if other else None
        blow = Blow(deed.foe.index, who.index, tuple(read), levels, deed.rerolled, weapon)
    deed.table.scene.blow = blow


def settle(table: Table, blow: Blow) -> None:
    """The step after a hit, which knows whether the target has any health left."""
    table.scene.blow, foe = None, table.fighters[blow.target]
    if foe.band:
        injury.take_stock(table, foe)
    if blow.attacker is None or foe.status.out:
        return
    attacker = table.fighters[blow.attacker]
    deed = Deed(table, attacker, move_of(attacker, ATTACK.name, blow.extras), foe)
    deed.rerolled = blow.rerolled
    deed.weapon = attacker.weapon if blow.weapon is None else attacker.sheet.weapons[blow.weapon]
    if blow.levels:
        table.tell((DAZED if deed.move.holds_back else ROCKED)(foe, levels=blow.levels))
        if injury.knocks_out(deed, {"for health levels": blow.levels, **deed.move.knockout}):
            return
    for extra in deed.move.added:
        extra.follow(deed)
