"""Working out a sheet from what a file says."""

from bladework.engine import BadInput, Equipment, given, total, traits_of
from bladework.systems.action_points.equipment import Weapon
from bladework.systems.action_points.sheet import Arm, Parts, Sheet, Written, WrittenWeapon
from bladework.systems.action_points.switches import HEALTH_LEVELS, Switches

AMBUSH_BONUS = 2


def equip(written: Written, rules: Switches, equipment: Equipment) -> Sheet:
    ambush_bonus = AMBUSH_BONUS + sum(equipment["feats"][feat].ambush_bonus for feat in written.feats)
    return Sheet(
        strength=written.strength,
        agility=written.agility,
        toughness=written.toughness,
        skill=written.skill,
        stealth=written.stealth,
        perception=written.perception,
        deception=written.deception,
        ambush_bonus=given(written.ambush_bonus, ambush_bonus),
        feats=written.feats,
        weapons=_arms(written, equipment),
        shield=written.shield,
        protection=given(written.protection, equipment["armor"][written.armor].protection),
        health=given(written.health, HEALTH_LEVELS * rules.points_per_health_level),
        level=rules.points_per_health_level,
        incorporeal=written.incorporeal,
        size=written.size,
        speed=written.speed,
    )


def totals(sheet: Sheet) -> dict[str, int]:
    found = {key: total(dict(getattr(sheet.weapons[0], key))) for key in ("wa", "wp", "defense")}
    for at, each in enumerate(sheet.weapons, start=1):
        found |= {f"weapons.{at}.wa": total(dict(each.wa)), f"weapons.{at}.wp": total(dict(each.wp))}
    return found | {"protection": sheet.protection}


def _arms(written: Written, equipment: Equipment) -> tuple[Arm, ...]:
    carried = list(written.weapons)
    names = [each.name for each in carried]
    if "unarmed" in names[:-1]:
        raise BadInput("weapons: everyone can fight unarmed, so list it last or leave it out.")
    if "unarmed" not in names:
        carried.append(WrittenWeapon("unarmed"))
    return tuple(_arm(written, equipment, carried, place) for place in range(len(carried)))


def _arm(written: Written, equipment: Equipment, carried: list[WrittenWeapon], place: int) -> Arm:
    own, names = carried[place], [each.name for each in carried]
    name, first = own.name, place == 0
    weapon: Weapon = equipment["weapons"][name]
    traits = traits_of(weapon, own)
    natural = traits.natural or name == "unarmed" or (first and written.natural_weapon)
    hands = 0 if natural else 1 + weapon.two_handed
    if hands + written.shield > 2:
        raise BadInput(f"shield: the {name} needs both hands. Leave out one or the other.")
    wa: Parts = (("skill", written.skill), (name, weapon.wa))
    wp: Parts = (("strength", written.strength), (name, weapon.wp))
    shield = equipment["shields"]["shield"].defense if written.shield else 0
    defense: Parts = (("agility", written.agility), ("parry", weapon.parry), ("shield", shield))
    if (total_wa := given(own.wa, written.wa if first else None)) is not None:
        wa = (("WA", total_wa),)
    if (total_wp := given(own.wp, written.wp if first else None)) is not None:
        wp = (("WP", total_wp),)
    if written.defense is not None:
        usual_parry = equipment["weapons"][names[0]].parry
        defense = (("defense", written.defense), ("change of weapon", weapon.parry - usual_parry))
    copies = names[:place].count(name)
    actions, reach = given(own.cost, weapon.actions), given(own.reach, weapon.reach)
    return Arm(f"{name} {copies + 1}" if copies else name, actions, reach, hands, wa, wp, defense, traits)
