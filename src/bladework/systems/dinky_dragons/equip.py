"""Working out a sheet from what a file says."""

import difflib
from collections.abc import Sequence

from msgspec import structs

from bladework.engine import BadInput, Equipment, given, limits, slug, traits_of
from bladework.systems.dinky_dragons.equipment import Armor, Style, Weapon, unarmed_damage
from bladework.systems.dinky_dragons.modifiers import SHIELD_ATTACK
from bladework.systems.dinky_dragons.sheet import SIZES, Arm, Sheet, Written
from bladework.systems.dinky_dragons.switches import Switches

CLASSES_WITH_BLOWS = ("warrior", "ranger", "rogue")
ORC_HEALTH = 2
DWARF_POISON_SAVE = 1
NATURAL_ATTACK_VALUE = 2
WEAPON_GROWTH = 2
"""Added to the size of a weapon for each size that its owner is above medium."""


def equip(written: Written, rules: Switches, equipment: Equipment) -> Sheet:
    arms = _arms(written, equipment)
    armor: Armor = equipment["armor"][written.armor]
    shield: Armor = equipment["shields"][written.shield or "none"]
    has_shield = written.shield not in (None, "", "none")
    _check_body("armor", written.armor, armor, written.body)
    _check_body("shield", f"{written.shield} shield", shield, written.body)
    if has_shield and arms and arms[0].row.hands == 2 and not (arms[0].row.lance or arms[0].row.natural):
        raise BadInput(f"shield: the {arms[0].name} needs both hands. Leave out the shield.")
    race = _word("race", written.race, ("orc", "dwarf"))
    health = written.health or rules.health_per_body * written.body + (ORC_HEALTH if race == "orc" else 0)
    if health < 1:
        raise BadInput("body: a Body of 0 gives no health. Raise it, or write the health.")
    derived = written.defense_rank is None
    return Sheet(
        body=written.body,
        mind=written.mind,
        combat=written.combat,
        perception=written.perception,
        health=health,
        initiative=given(written.initiative, written.body + written.mind),
        has_blows=_word("class", written.calling, CLASSES_WITH_BLOWS) in CLASSES_WITH_BLOWS,
        poison_save_bonus=DWARF_POISON_SAVE if race == "dwarf" else 0,
        weapons=arms,
        armor_name=written.armor if derived else "defense rank",
        armor=given(written.defense_rank, armor.defense_value),
        has_shield=has_shield,
        shield=shield.defense_value if derived else 0,
        mounted=written.mounted,
        antidotes=written.antidotes,
        poisoned=written.poisoned,
        size=written.size,
        speed=written.speed,
    )


def totals(sheet: Sheet) -> dict[str, int]:
    first = (
        sheet.weapons[0].row if sheet.weapons else Weapon(NATURAL_ATTACK_VALUE, unarmed_damage(sheet.body))
    )
    return {
        "health": sheet.health,
        "initiative": sheet.initiative,
        "attack_rank": first.attack_value + sheet.combat + SHIELD_ATTACK * sheet.has_shield,
        "defense_rank": sheet.armor + sheet.shield,
        "damage": first.damage,
    }


def _word(key: str, text: str, special: Sequence[str]) -> str:
    """Any class or race will do, but a slip in spelling one that has a rule would quietly lose the rule."""
    word = slug(text)
    if word not in special and (near := difflib.get_close_matches(word[:40], special, n=1, cutoff=0.8)):
        raise BadInput(f"{key}: {text[:40]!r} is not one that has a rule. Did you mean {near[0]!r}?")
    return word


def _check_body(key: str, name: str, gear: Weapon | Armor, body: int) -> None:
    if body < gear.least_body:
        raise BadInput(f"{key}: the {name} needs a Body of {gear.least_body}, and this one is {body}.")


def _arms(written: Written, equipment: Equipment) -> tuple[Arm, ...]:
    if len(written.weapons) > limits.WEAPONS:
        raise BadInput(f"weapons: a fighter carries at most {limits.WEAPONS}.")
    arms = []
    growth = WEAPON_GROWTH * max(0, SIZES.index(written.size) - SIZES.index("medium"))
    for each in written.weapons:
        row: Weapon = equipment["weapons"][each.name]
        traits = structs.asdict(traits_of(row, each))
        arm = Arm(each.name, structs.replace(row, size=row.size + growth, **traits))
        _check_body("weapons", each.name, arm.row, written.body)
        arms.append(_varied(arm, each.attack_value, each.damage, each.venom, equipment))
    if (written.attack_rank, written.damage, written.venom) == (None, None, None):
        return tuple(arms)
    natural = Weapon(NATURAL_ATTACK_VALUE, unarmed_damage(written.body), 1 + growth, style=Style.UNARMED)
    first, *rest = arms or [Arm("natural weapon", natural)]
    first = _varied(first, None, written.damage, written.venom, equipment)
    return (structs.replace(first, attack_rank=written.attack_rank), *rest)


def _varied(
    arm: Arm, attack_value: int | None, damage: int | None, venom: str | None, equipment: Equipment
) -> Arm:
    weapon = structs.replace(
        arm.row,
        attack_value=given(attack_value, arm.row.attack_value),
        damage=given(damage, arm.row.damage),
    )
    return Arm(arm.name, weapon, equipment["venoms"][venom] if venom else arm.venom)
