"""What powers, morale and surprise need of this game. All of it is our ruling."""

from typing import Any

from bladework.engine import SQUARE, Kind, PowerRules, Sum, total
from bladework.systems.action_points import events, modifiers
from bladework.systems.action_points.fighter import Fighter, Table
from bladework.systems.action_points.maneuvers.action import Deed, Extra, Move, move_of
from bladework.systems.action_points.maneuvers.attack import ATTACK, Attack
from bladework.systems.action_points.maneuvers.openings import Outwit
from bladework.systems.action_points.maneuvers.power import POOL_SHARE, UsePower
from bladework.systems.action_points.maneuvers.wrestling import Choke
from bladework.systems.action_points.prospects import would_stun
from bladework.systems.action_points.rolls import Save
from bladework.systems.action_points.switches import HEALTH_LEVELS

USUAL_STAT = 2
"""With this, a fighter makes half of its saves."""
HARM_BESIDE_STUNNING, HARM_BESIDE_PERFECT_STUNNING = 0.45, 0.3
"""Between equals, a power matches Stunning Strikes at about three times a plain attack's harm, or over four
times with the Perfect Attack feat."""


class Powers(PowerRules[Fighter]):
    attributes = ("strength", "agility", "toughness", "skill", "stealth", "perception", "deception")
    units = {
        "attack": "WA",
        "defense": "Defense",
        "damage": "WP",
        "protection": "armor",
        "initiative": "initiative",
        "speed": "feet of speed",
    }
    turn_share = POOL_SHARE

    def action(self, name: str) -> UsePower:
        return UsePower(name)

    def hampered(self, fighter: Fighter, name: str) -> str | None:
        return UsePower(name).bar_held(fighter)

    def harm_counts(self, table: Table, fighter: Fighter, foe: Fighter) -> float:
        """A knock-out takes no account of health, so the more of it the foe has, the less harm counts."""
        if not (fighter.considers("stunning-strike") and would_stun(table, fighter, foe)):
            return 1.0
        perfect = "perfect attack" in fighter.sheet.feats
        share = HARM_BESIDE_PERFECT_STUNNING if perfect else HARM_BESIDE_STUNNING
        return share * min(1.0, HEALTH_LEVELS * foe.sheet.level / foe.full_health)

    def is_attack(self, figures: Any) -> bool:
        return isinstance(figures, Attack | Choke)

    def can_be_free(self, figures: Any) -> bool:
        """An extension stands for an attack that carries it. Outwit would need a second one."""
        return isinstance(figures, Attack | Choke | Extra) and not isinstance(figures, Outwit)

    def bar_attack(self, table: Table, attacker: Fighter, target: Fighter, maneuver: str) -> str | None:
        move, hold = _free_move(attacker, maneuver), attacker.status.hold
        if attacker.idled_by:
            return "can take no action"
        if hold and hold.partner != target.index:
            return "is wrestling someone else"
        return move.bar_doer(table, attacker) or move.bar_target(table, attacker, target)

    def attack(self, table: Table, attacker: Fighter, target: Fighter, maneuver: str) -> None:
        deed = Deed(table, attacker, _free_move(attacker, maneuver), target)
        table.tell(events.FREE_ATTACK(attacker, move=deed.title, foe=target))
        deed.move.action.perform(deed)

    def save(self, table: Table, fighter: Fighter, attribute: str, bonus: Sum) -> bool:
        die = table.rules.die
        net = {attribute: getattr(fighter.sheet, attribute), "difficulty": -(die // 2 + USUAL_STAT)}
        net = modifiers.joined(net, bonus)
        return table.roll(fighter, f"{attribute} save", Save(die, total(net)), net_bonus=net).value > 0

    def armor(self, table: Table, target: Fighter, amount: int, type: str) -> Sum:
        return modifiers.armor(target)

    def stride(self, table: Table, fighter: Fighter) -> int:
        """Any longer walk is a maneuver of its own."""
        return SQUARE if table.mapped and fighter.pace and not fighter.has("prone") else 0

    def can_flee(self, table: Table, fighter: Fighter) -> bool:
        return fighter.pace > 0 and not (fighter.status.hold or fighter.has("prone") or fighter.idled_by)


def _free_move(who: Fighter, name: str) -> Move:
    extends = who.fight.maneuvers[name].kind is Kind.EXTRA
    move = move_of(who, ATTACK.name, [name]) if extends else move_of(who, name)
    return move if move.bare_handed else move.made_with(who.weapon)
