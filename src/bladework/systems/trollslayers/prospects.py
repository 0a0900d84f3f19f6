"""What blows are worth, for the tactics to choose by. Each figure comes from running the real rule."""

from collections.abc import Sequence

from bladework.engine import Appraisal, appraise, chances, expected_harm, total
from bladework.systems.trollslayers import modifiers
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.maneuvers.attack import strike
from bladework.systems.trollslayers.maneuvers.feint import Feint
from bladework.systems.trollslayers.maneuvers.hands import TwoWeapons
from bladework.systems.trollslayers.situation import Blow

RARE = 0.001
"""A feint's bonus that is less likely than this is not worth pricing."""
IN_MELEE = 1.5
"""A melee weapon is worth so many of its blows, since it can go all out and it parries."""


def appraisal(table: Table) -> Appraisal:
    return appraise(table, _best_harm)


def _best_harm(table: Table, fighter: Fighter, foe: Fighter) -> float:
    harm = usual_harm(table, fighter, foe)
    if fighter.sheet.weapons[1:] and fighter.considers("two-weapons"):
        return max(harm, expected_harm(table, _both_hands, fighter, foe))
    return harm


def _both_hands(table: Table, fighter: Fighter, foe: Fighter) -> None:
    grip: TwoWeapons = table.maneuvers["two-weapons"].figures
    if off_weapon := fighter.off_weapon:
        for arm, off_hand in ((fighter.weapon, False), (off_weapon, True)):
            strike(
                table, fighter, foe, arm, grip.penalties(table, fighter, Blow(off_hand=off_hand)), off_hand
            )


def usual_harm(table: Table, fighter: Fighter, foe: Fighter, edge: int = 0) -> float:
    """Of a round with its routine or its first weapon, with `edge` added to each roll."""
    return sum(_a_round(table, fighter, foe, place, edge) for place in fighter.routine_places or (0,))


def _a_round(table: Table, fighter: Fighter, foe: Fighter, place: int, edge: int = 0) -> float:
    key = foe.index, place, edge
    if (harm := fighter.prospects.get(key)) is None:
        row = (*fighter.sheet.weapons, fighter.sheet.fist)[place].row
        harm = expected_harm(table, _fresh_blow, fighter, foe, place, edge) / (1 + row.reload)
        fighter.prospects[key] = harm
    return float(harm)


def weapon_worth(table: Table, fighter: Fighter, foe: Fighter, place: int) -> float:
    return _a_round(table, fighter, foe, place) * (1 if fighter.sheet.weapons[place].row.range else IN_MELEE)


def harm_let_in(table: Table, fighter: Fighter, blows: Sequence[tuple[Fighter, Blow]], defense: int) -> float:
    """What these blows of its foes would gain, if this were added to the fighter's DEF."""
    harm = 0.0
    for foe, blow in blows:
        place = blow.weapon or 0
        harm += _a_round(table, foe, fighter, place, blow.bonus - defense)
        harm -= _a_round(table, foe, fighter, place, blow.bonus)
    return harm


def opening(table: Table, foe: Fighter, missile: bool) -> int:
    """What its stance, conditions and cover take from its DEF."""
    return -total(modifiers.target_situation(table, foe, missile, blind_attacker=False))


def victims(table: Table, fighter: Fighter, foes: Sequence[Fighter]) -> list[Fighter]:
    """A foe counts for more while it is easy to hit, and for less while it is in cover or on its guard."""
    missile = bool(fighter.weapon.row.range)

    def ease(foe: Fighter) -> float:
        status = foe.status
        if not (status.stance or status.conditions or status.circumstances):
            return 1
        key = (foe.index, missile, status.stance, *foe.flags)
        if (found := fighter.prospects.get(key)) is None:
            usual, edge = usual_harm(table, fighter, foe), opening(table, foe, missile)
            found = fighter.prospects[key] = usual_harm(table, fighter, foe, edge) / usual if usual else 1
        return float(found)

    return appraisal(table).victims(fighter, foes, ease)


def _fresh_blow(table: Table, fighter: Fighter, foe: Fighter, weapon: int, edge: int) -> None:
    arm = (*fighter.sheet.weapons, fighter.sheet.fist)[weapon]
    strike(table, fighter, foe, arm, {"edge": edge}, off_hand=False)


def _one_blow(table: Table, fighter: Fighter, foe: Fighter, weapon: int, edge: int) -> None:
    """`edge` is all that the moment adds to the roll, less all of the foe's DEF."""
    arm = (*fighter.sheet.weapons, fighter.sheet.fist)[weapon]
    fresh = total(modifiers.defense(table, foe, bool(arm.row.range)))
    strike(table, fighter, foe, arm, {"edge": edge + fresh}, off_hand=False)


class Prospect:
    """The mean harm of one fighter's blows or shots at one foe, as things stand."""

    def __init__(self, table: Table, fighter: Fighter, foe: Fighter) -> None:
        self.table, self.fighter, self.foe = table, fighter, foe
        missile = bool(fighter.weapon.row.range)
        self.situation = modifiers.attacker_situation(fighter, foe, missile)
        self.edge = total(self.situation) - total(modifiers.defense(table, foe, missile))
        self.weapon = fighter.status.in_hand if fighter.armed else len(fighter.sheet.weapons)

    def blow(self, bonus: int = 0, weapon: int | None = None) -> float:
        place = self.weapon if weapon is None else weapon
        return expected_harm(self.table, _one_blow, self.fighter, self.foe, place, self.edge + bonus)

    def after_feint(self) -> float:
        feint: Feint = self.table.maneuvers["feint"].figures
        roll = feint.throw(self.table, self.fighter, self.foe, self.fighter.weapon, self.situation).roll
        known, key = self.fighter.prospects, (self.foe.index, self.weapon, self.edge, roll)
        if key not in known:
            likely = [(bonus, chance) for bonus, chance in chances(roll) if chance > RARE]
            known[key] = sum(chance * self.blow(max(0, bonus)) for bonus, chance in likely)
        return float(known[key])

    def feint_pays(self) -> bool:
        return self.after_feint() > 2 * self.blow()

    def two_weapons_pay(self, main_blows: int) -> bool:
        grip: TwoWeapons = self.table.maneuvers["two-weapons"].figures
        main, off = (
            total(grip.penalties(self.table, self.fighter, Blow(off_hand=hand))) for hand in (False, True)
        )
        added = self.blow(off, self.fighter.sheet.weapons.index(self.fighter.off_weapon))
        return added > main_blows * (self.blow() - self.blow(main))
