"""Working out a sheet from what a file says."""

import re
from fractions import Fraction
from math import floor

from msgspec import structs

from bladework.engine import BadInput, Equipment, find, given, limits, slug, spoken, total, traits_of
from bladework.systems.trollslayers.equipment import Armor, Harm, Shield, Weapon, kind_of
from bladework.systems.trollslayers.sheet import ATTRIBUTES, TALENTS, Arm, Sheet, Written, WrittenWeapon
from bladework.systems.trollslayers.switches import Switches

MODIFIERS = {18: +3, 16: +2, 13: +1, 9: 0, 6: -1, 4: -2}
"""By the least score that earns each. Anything lower is -3."""
SIZES = {"tiny": +3, "very-small": +2, "small": +1, "medium": 0, "large": -1, "very-large": -2, "huge": -3}
WARRIOR_MINIMUM = 9
MOST_TALENT = 20


def modifier(score: int) -> int:
    return next((bonus for least, bonus in MODIFIERS.items() if score >= least), -3)


def rounded(figure: Fraction) -> int:
    """Halves round up, and smaller fractions down."""
    return floor(figure + Fraction(1, 2))


def equip(written: Written, rules: Switches, equipment: Equipment) -> Sheet:
    armor: Armor = equipment["armor"][written.armor]
    shield: Shield = equipment["shields"][written.shield]
    _check_hands(written, equipment)
    shortfalls = _shortfalls(written, equipment)
    if shortfalls and rules.minimum_attributes == "refuse":
        raise BadInput(f'{shortfalls[0]}. To allow it, set minimum_attributes = "note" under [rules].')
    dexterity = written.dexterity + armor.dexterity
    scores = {short: getattr(written, name) for name, short in ATTRIBUTES.items()} | {"DEX": dexterity}
    modifiers = {name: modifier(score) for name, score in scores.items()}
    talents = _talents(written, equipment)
    *weapons, fist = (
        _arm(written, each, equipment["weapons"][each.name], modifiers, talents) for each in _carried(written)
    )
    health = written.health or _health(written)
    stat_block = written.defense is not None
    return Sheet(
        health=health,
        endurance=written.endurance,
        serious_wound=_serious_wound(health, written.endurance),
        dexterity=dexterity,
        modifiers=modifiers,
        initiative={"DEX": modifiers["DEX"]} if written.initiative is None else {"base": written.initiative},
        weapons=tuple(weapons),
        fist=fist,
        body_defense=_body_defense(written, armor, modifiers["DEX"]),
        shield=None if written.shield == "none" else 0 if stat_block else shield.defense,
        armor_rating={harm: _armor_rating(written, armor, harm) for harm in Harm},
        ambidextrous=talents.get("ambidexterity", 0) > 0,
        dual_attacks=talents.get("dual attacks", 0),
        horse_riding=talents.get("horse riding", 0),
        mounted=written.mounted,
        elevation=written.elevation,
        move=written.move,
        shortfalls=shortfalls,
        size=written.size,
    )


def totals(sheet: Sheet) -> dict[str, int]:
    first = (*sheet.weapons, sheet.fist)[0]
    found = {
        "health": sheet.health,
        "defense": total(sheet.body_defense) + sheet.modifiers["DEX"] + (sheet.shield or 0) + first.defense,
        "armor_rating": max(sheet.armor_rating.values()),
        "to_hit": total(first.to_hit),
        "damage": first.damage,
        "initiative": total(sheet.initiative),
    }
    for at, each in enumerate(sheet.weapons, start=1):
        found |= {f"weapons.{at}.to_hit": total(each.to_hit), f"weapons.{at}.damage": each.damage}
    return found


def with_health(sheet: Sheet, health: int) -> Sheet:
    return structs.replace(sheet, health=health, serious_wound=_serious_wound(health, sheet.endurance))


def _serious_wound(health: int, endurance: int) -> int:
    return min(rounded(Fraction(health, 2)), rounded(Fraction(2 * endurance, 3)))


def _health(written: Written) -> int:
    extra = {
        "warrior": min(written.level, written.endurance),
        "paragon": min(rounded(Fraction(written.level, 2)), rounded(Fraction(written.endurance, 2))),
    }
    return written.endurance + extra.get(written.class_, 0)


def _body_defense(written: Written, armor: Armor, dexterity: int) -> dict[str, int]:
    if written.defense is not None:
        return {"stat block": written.defense - dexterity}
    return {"armor": armor.defense, "size": SIZES[written.size]}


def _armor_rating(written: Written, armor: Armor, harm: Harm) -> int:
    if written.armor_rating is not None:
        return written.armor_rating
    return armor.rating if harm in armor.full_against else armor.rating // 2


def _talents(written: Written, equipment: Equipment) -> dict[str, int]:
    known = [row.talent or name for name, row in equipment["weapons"].items()]
    known += TALENTS.others
    talents = {}
    for name, level in written.talents.items():
        try:
            talent = spoken(slug(find(name, known, "talent")))
        except BadInput as error:
            raise BadInput(f"talents: {error}") from None
        if talent in talents:
            raise BadInput(f"talents: {talent} is given twice.")
        if not 0 <= level <= MOST_TALENT:
            raise BadInput(f"talents: {talent} must be from 0 to {MOST_TALENT}, not {level}.")
        talents[talent] = level
    return talents


def _carried(written: Written) -> list[WrittenWeapon]:
    """The weapons and then the fist. The fighter's own totals belong to the first."""
    first, *rest = *written.weapons, WrittenWeapon("fist")
    to_hit = given(first.to_hit, written.to_hit)
    damage = given(first.damage, written.damage)
    return [structs.replace(first, to_hit=to_hit, damage=damage), *rest]


def _arm(
    written: Written, weapon: WrittenWeapon, row: Weapon, modifiers: dict[str, int], talents: dict[str, int]
) -> Arm:
    talent = talents.get(spoken(slug(row.talent or weapon.name)), 0)
    if weapon.to_hit is None:
        training = {"talent": talent, written.class_: int(written.class_ in ("warrior", "paragon"))}
        to_hit, to_feint = ({"to hit": 0, name: modifiers[name], **training} for name in ("DEX", "OBS"))
    else:
        to_hit = {"to hit": weapon.to_hit}
        to_feint = {**to_hit, "OBS for DEX": modifiers["OBS"] - modifiers["DEX"]}
    damage = _damage(written, weapon.name, row) if weapon.damage is None else weapon.damage
    defense = row.defense if written.defense is None else 0
    traits = traits_of(row, weapon)
    row = structs.replace(row, kind=kind_of(traits.type, row.kind))
    return Arm(weapon.name, row, damage, talent, to_hit, to_feint, defense, weapon.stowed, traits)


def _damage(written: Written, name: str, row: Weapon) -> int:
    if not re.fullmatch(r"[0-9]{1,2}(/[1-9][0-9]?|\.[0-9]{1,4})?", row.strength_share):
        share = row.strength_share[:20]
        raise BadInput(f"weapons: the {name}'s strength_share is {share!r}. Write it like '2/3' or '1'.")
    return rounded(written.strength * Fraction(row.strength_share)) + row.flat_damage


def _check_hands(written: Written, equipment: Equipment) -> None:
    if len(written.weapons) > limits.WEAPONS:
        raise BadInput(f"weapons: a fighter carries at most {limits.WEAPONS}.")
    hands = {equipment["weapons"][each.name].hands for each in written.weapons}
    if written.shield != "none" and hands == {2}:
        raise BadInput(
            f"shield: the {written.weapons[0].name} needs both hands. "
            "Drop the shield, or add a one-handed weapon to use it with."
        )


def _shortfalls(written: Written, equipment: Equipment) -> tuple[str, ...]:
    """Each minimum of the class or the equipment that the fighter does not meet."""
    shield = equipment["shields"][written.shield]
    needs = [
        (f"{written.armor} armor", "strength", equipment["armor"][written.armor].min_strength),
        (f"a {written.shield} shield", "strength", shield.min_strength),
        (f"a {written.shield} shield", "dexterity", shield.min_dexterity),
    ]
    if written.class_ == "warrior":
        needs += [("a warrior", each, WARRIOR_MINIMUM) for each in ("strength", "dexterity", "endurance")]
    # A stat block that gives a weapon's damage need not give the attributes behind it.
    for name in dict.fromkeys(each.name for each in _carried(written) if each.damage is None):
        row = equipment["weapons"][name]
        needs.append((f"the {name}", "strength", row.min_strength))
        needs.append((f"the {name}", "dexterity", row.min_dexterity))
    return tuple(
        f"{what} needs {attribute} {least}, not {score}"
        for what, attribute, least in needs
        if (score := getattr(written, attribute)) < least
    )
