"""Working out a sheet from what a file says."""

from msgspec import structs

from bladework.engine import BadInput, Equipment, total, traits_of
from bladework.systems.storyteller.equipment import BOW, CROSSBOW, Armor, Weapon
from bladework.systems.storyteller.sheet import Arm, Sheet, Traits, Written, WrittenWeapon
from bladework.systems.storyteller.switches import Switches


def equip(written: Written, rules: Switches, equipment: Equipment) -> Sheet:
    armor: Armor = equipment["armor"][written.armor] if written.armor else Armor()
    derived = {"Stamina": written.stamina, written.armor or "armor": armor.soak}
    dexterity_lost = min(armor.dexterity_lost, written.dexterity)
    return Sheet(
        **{trait: getattr(written, trait) for trait in Traits.__struct_fields__},
        weapons=tuple(_arm(each, written.strength, equipment) for each in written.weapons),
        soak=derived if written.soak is None else {"dice": written.soak},
        dexterity_lost=dexterity_lost,
        brawls_with_kaensada=_brawls_with_kaensada(written, written.dexterity - dexterity_lost),
    )


def totals(sheet: Sheet) -> dict[str, int]:
    damage = {f"weapons.{at}.damage": total(each.damage) for at, each in enumerate(sheet.weapons, start=1)}
    return {"soak": total(sheet.soak), **damage}


def _arm(written: WrittenWeapon, strength: int, equipment: Equipment) -> Arm:
    name = written.name
    weapon: Weapon = equipment["weapons"][name]
    if strength < weapon.strength:
        raise BadInput(
            f"weapons: the {name} needs Strength {weapon.strength}, not {strength}. "
            "Raise strength or choose a lighter weapon."
        )
    if written.difficulty is not None:
        weapon = structs.replace(weapon, difficulty=written.difficulty)
    muscle = {} if weapon.kind in (BOW, CROSSBOW) else {"Strength": strength}
    damage = {**muscle, name: weapon.damage} if written.damage is None else {name: written.damage}
    return Arm(name, weapon, damage, traits_of(weapon, written))


def _brawls_with_kaensada(written: Written, dexterity: int) -> bool:
    if written.brawls_with == "kaensada" and not written.kaensada:
        raise BadInput("brawls_with: 'kaensada' needs at least 1 in kaensada.")
    if written.brawls_with != "better":
        return written.brawls_with == "kaensada"
    # Ten dice average five net successes at difficulty 5, and four at difficulty 6.
    return bool(written.kaensada) and 5 * (dexterity + written.kaensada) >= 4 * (dexterity + written.brawl)
