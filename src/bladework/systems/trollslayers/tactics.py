"""How fighters choose when nobody chooses for them."""

from typing import Any

from bladework.engine import IDLE, Choice, chances, expected_harm, standing, total
from bladework.systems.trollslayers import modifiers
from bladework.systems.trollslayers.declaring import MANEUVER
from bladework.systems.trollslayers.equipment import REACH
from bladework.systems.trollslayers.fighter import POSTURES, Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import FEET, TARGET
from bladework.systems.trollslayers.maneuvers.all_out import BONUS, OPTION, TWO_ATTACKS, AllOutAttack
from bladework.systems.trollslayers.maneuvers.attack import Offense, strike
from bladework.systems.trollslayers.maneuvers.feint import Feint
from bladework.systems.trollslayers.maneuvers.hands import WEAPON, TwoWeapons
from bladework.systems.trollslayers.situation import Blow

RARE = 0.001
"""A feint's bonus that is less likely than this is not worth pricing."""


def plain(table: Table, choice: Choice[Any]) -> Any:
    fighter: Fighter = choice.who
    if choice.topic is TARGET:
        return fighter.nearest(standing(choice.options))
    if choice.topic is not MANEUVER:
        return None
    rearm = None if fighter.armed else choice.first("rearm")
    return rearm or choice.first("attack", "escape", "reload", "stand", "run") or IDLE


def default(table: Table, choice: Choice[Any]) -> Any:
    fighter: Fighter = choice.who
    if choice.topic is MANEUVER:
        answer = _maneuver(table, fighter, choice) or _any_offense(table, choice) or plain(table, choice)
        return (choice.first("all-out-defense") or IDLE) if answer == IDLE else answer
    if choice.topic is TARGET:
        return _targets(fighter, standing(choice.options))
    if choice.topic is OPTION:
        return _all_out_option(table, fighter, choice)
    if choice.topic is WEAPON:
        return _weapon(table, fighter, choice.about)
    if choice.topic is FEET and 0 in choice.options:
        return 0 if fighter.weapon.row.range else max(choice.options)
    return None


def _targets(fighter: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """The foe that an aim or a feint has prepared, or else the nearest."""
    prepared = fighter.status.aim or fighter.status.opening
    marked = [foe for foe in foes if foe.index == prepared.target] if prepared else []
    return marked or fighter.nearest(foes)


def _maneuver(table: Table, fighter: Fighter, choice: Choice[Any]) -> str | None:
    nearest = fighter.nearest(standing(table.foes(fighter)))
    if not nearest:
        return None
    if not fighter.armed and (draw := choice.first("draw-weapon")):
        return str(draw)
    if fighter.weapon.row.range:
        return _shoot(fighter, nearest[0], choice)
    if fighter.which(POSTURES) in ("prone", "crawling") and choice.first("stand"):
        return "stand"
    return _melee(table, fighter, nearest, choice)


def _any_offense(table: Table, choice: Choice[Any]) -> str | None:
    """For a fighter whose list of maneuvers leaves out the basic attack."""
    if choice.who.considers("attack"):
        return None
    return choice.first(*choice.who.maneuvers_of(Offense))


def _shoot(fighter: Fighter, foe: Fighter, choice: Choice[Any]) -> str | None:
    pressed = fighter.distance(foe) <= REACH
    if pressed and any(not fighter.sheet.weapons[place].row.range for place in fighter.spare_weapons()):
        return choice.first("draw-weapon")
    if fighter.has("reeling") and not fighter.band and fighter.weapon.row.reload:
        return choice.first("aim")
    return choice.first("attack") or choice.first("moving-shot")


def _melee(table: Table, fighter: Fighter, nearest: list[Fighter], choice: Choice[Any]) -> str | None:
    """Go all out unless outnumbered, and use two weapons or a feint where that does more harm."""
    if fighter.distance(nearest[0]) > REACH + fighter.pace:
        return None
    all_out = None if _outnumbered(table, fighter, nearest) else choice.first("all-out-attack")
    pairs = fighter.off_weapon and choice.first("two-weapons")
    feints = not all_out and not fighter.status.opening and choice.first("feint")
    if not (pairs or feints):
        return all_out
    # Any of the nearest may be the target, so the estimate is for the hardest to hit.
    prospect = Prospect(table, fighter, max(nearest, key=lambda each: each.toughness))
    if pairs and prospect.two_weapons_pay(main_blows=2 if all_out else 1):
        return "two-weapons"
    return "feint" if feints and prospect.feint_pays() else all_out


def _outnumbered(table: Table, fighter: Fighter, nearest: list[Fighter]) -> bool:
    if len(nearest) == 1:
        return False
    at_hand = standing(fighter.within(REACH + fighter.pace, table.fighters))
    return len(nearest) > [each.side for each in at_hand].count(fighter.side)


def _all_out_option(table: Table, fighter: Fighter, choice: Choice[Any]) -> str:
    assert isinstance(choice.against, Fighter)
    figures: AllOutAttack = choice.about
    prospect = Prospect(table, fighter, choice.against)
    harm = {
        TWO_ATTACKS: prospect.blow() * (1 + figures.extra_attacks),
        BONUS: prospect.blow(figures.bonus),
    }
    if fighter.considers("feint") and choice.first("feint"):
        harm["feint"] = prospect.after_feint() + prospect.blow() * (figures.extra_attacks - 1)
    return max(harm, key=harm.__getitem__)


def _weapon(table: Table, fighter: Fighter, places: dict[str, int]) -> str:
    """The hardest hitter, and one for melee if a foe is at hand."""
    pressed = bool(standing(fighter.within(REACH, table.foes(fighter))))
    arms = {name: fighter.sheet.weapons[place] for name, place in places.items()}
    return max(arms, key=lambda name: (bool(arms[name].row.range) != pressed, arms[name].damage))


def _one_blow(table: Table, fighter: Fighter, foe: Fighter, weapon: int, edge: int) -> None:
    """`edge` is all that the moment adds to the roll, less all of the foe's DEF."""
    arm = (*fighter.sheet.weapons, fighter.sheet.fist)[weapon]
    fresh = total(modifiers.defense(table, foe, bool(arm.row.range)))
    strike(table, fighter, foe, arm, {"edge": edge + fresh}, off_hand=False)


class Prospect:
    """The mean harm of one fighter's melee blows at one foe, as things stand."""

    def __init__(self, table: Table, fighter: Fighter, foe: Fighter) -> None:
        self.table, self.fighter, self.foe = table, fighter, foe
        self.situation = modifiers.attacker_situation(fighter, foe, missile=False)
        self.edge = total(self.situation) - total(modifiers.defense(table, foe, missile=False))
        self.weapon = fighter.status.in_hand if fighter.armed else len(fighter.sheet.weapons)

    def blow(self, bonus: int = 0, weapon: int | None = None) -> float:
        place = self.weapon if weapon is None else weapon
        return expected_harm(self.table, _one_blow, self.fighter, self.foe, place, self.edge + bonus)

    def after_feint(self) -> float:
        feint: Feint = self.table.maneuvers["feint"].figures
        roll = feint.throw(self.table, self.fighter, self.foe, self.fighter.weapon, self.situation).roll
        known, key = self.fighter.harm_after_feints, (self.foe.index, self.weapon, self.edge, roll)
        if key not in known:
            likely = [(bonus, chance) for bonus, chance in chances(roll) if chance > RARE]
            known[key] = sum(chance * self.blow(max(0, bonus)) for bonus, chance in likely)
        return known[key]

    def feint_pays(self) -> bool:
        return self.after_feint() > 2 * self.blow()

    def two_weapons_pay(self, main_blows: int) -> bool:
        grip: TwoWeapons = self.table.maneuvers["two-weapons"].figures
        main, off = (
            total(grip.penalties(self.table, self.fighter, Blow(off_hand=hand))) for hand in (False, True)
        )
        added = self.blow(off, self.fighter.sheet.weapons.index(self.fighter.off_weapon))
        return added > main_blows * (self.blow() - self.blow(main))
