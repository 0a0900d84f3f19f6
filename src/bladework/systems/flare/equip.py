"""From a fighter as written to its sheet. Only the figures that the file omits are worked out."""

from msgspec import structs

from bladework.engine import BadInput, Dice, Equipment, dice, given, limits, traits_of
from bladework.systems.flare import equipment as tables
from bladework.systems.flare.equipment import Shield, Weapon, Wounds, at
from bladework.systems.flare.sheet import EMPTY, Arm, Sheet, Size, Written, WrittenShield, WrittenWeapon
from bladework.systems.flare.switches import Switches

DEFENSE_PER_RANK = 2
"""From the Defense skill, and from martial arts."""
MAGIC_SHIELD_DEFENSE = 5


def equip(written: Written, rules: Switches, equipment: Equipment) -> Sheet:
    if len(written.weapons) > limits.WEAPONS:
        raise BadInput(f"weapons: passes the limit of {limits.WEAPONS} on one fighter.")
    kinds: list[Weapon] = [_kind(equipment["weapons"][each.name], each) for each in written.weapons]
    listed = list(zip(written.weapons, kinds, strict=True))
    for_one_hand = sum(kind.grip in ("one-handed", "either") and not each.carried for each, kind in listed)
    hands = 1 if written.shield or for_one_hand > 1 else 2
    weapons = tuple(_weapon(written, *pair, number, hands) for number, pair in enumerate(listed, start=1))
    grips = {kind.grip: weapon.rank for kind, weapon in zip(kinds, weapons, strict=True)}
    martial = grips.get("martial-arts", 0)
    bare = _weapon(written, WrittenWeapon("unarmed"), equipment["weapons"]["unarmed"], len(weapons) + 1, 0)
    fists = next((weapon for weapon in weapons if weapon.unarmed), bare)

    shield, shield_defense = None, 0
    if written.shield:
        kind = equipment["shields"][written.shield.kind]
        shield = _shield(written, written.shield, kind, len(weapons) + 2)
        derived = kind.defense_per_rank * shield.rank + MAGIC_SHIELD_DEFENSE * shield.magic
        shield_defense = given(written.shield.defense, derived)
    skill_defense = DEFENSE_PER_RANK * (written.defense_rank + martial)
    defense = given(
        written.defense, written.dexterity + skill_defense + shield_defense + written.magic_defense
    )
    # A written total is final, so its shares cannot come to more than it does.
    magic_defense = min(written.magic_defense, max(0, defense))
    shield_defense = min(shield_defense, max(0, defense - magic_defense))
    skill_defense = min(skill_defense, max(0, defense - magic_defense - shield_defense))
    armor = equipment["armor"][written.armor].protection if written.armor else 0

    most = max(each.attacks for each in (*weapons, fists, shield) if each)
    if most + written.extra_attacks + written.limb_attacks > limits.ATTACKS:
        field = "extra_attacks" if written.extra_attacks else "limb_attacks"
        raise BadInput(f"{field}: passes the limit of {limits.ATTACKS} attacks a round.")

    return Sheet(
        health=written.health,
        strength=written.strength,
        dexterity=written.dexterity,
        luck=written.luck,
        defense=defense,
        shield_defense=shield_defense,
        skill_defense=skill_defense,
        magic_defense=magic_defense,
        protection=given(written.protection, max(armor, at(tables.MARTIAL_PROTECTION, martial))),
        weapons=weapons,
        fists=fists,
        shield=shield,
        hands=_opening_hands(written, weapons, shield),
        training=written.training,
        size=Size.GIANT if written.size == "huge" else Size[written.size.upper()],
        legs=written.legs,
        tmr=given(written.tmr, at(tables.MARTIAL_TMR, martial)),
        initiative=given(written.initiative, at(tables.MARTIAL_INITIATIVE, martial)),
        brawling=given(written.brawling, grips.get("brawling", 0)),
        defense_rank=written.defense_rank,
        lack_of_weakness=written.lack_of_weakness,
        level=written.level,
        luck_save=written.luck_save,
        racial_strength=written.racial_strength,
        extra_attacks=written.extra_attacks,
        limb_attacks=written.limb_attacks,
        hard_hitter=written.hard_hitter or martial > 0,
        first_strike=written.first_strike,
        flying=written.flying,
        bloodless=written.bloodless,
        death_margin=rules.death_margin,
    )


def totals(sheet: Sheet) -> dict[str, int | Dice]:
    found: dict[str, int | Dice] = {
        key: getattr(sheet, key) for key in ("defense", "protection", "tmr", "initiative", "brawling")
    }
    for weapon in sheet.weapons:
        own = {key: getattr(weapon, key) for key in ("rank", "strike_chance", "attacks")}
        own["damage"] = weapon.damage + weapon.strength_bonus
        found |= {f"weapons.{weapon.number}.{key}": value for key, value in own.items()}
    if shield := sheet.shield:
        found["shield.defense"] = sheet.shield_defense
        found |= {"shield.strike_chance": shield.strike_chance, "shield.attacks": shield.attacks}
    return found


def shortfalls(sheet: Sheet) -> list[str]:
    return [
        f"the {each.name} needs strength {each.row.strength} and dexterity {each.row.dexterity}"
        for each in sheet.weapons
        if each.unwieldy
    ]


def _kind(row: Weapon, written: WrittenWeapon) -> Weapon:
    """The row with what this copy adds. `natural` and the grip of that name say the same thing."""
    traits = traits_of(row, written)
    natural = row.grip == "natural" or (traits.natural and row.grip not in ("brawling", "martial-arts"))
    wounds = Wounds(traits.type) if traits.type in tuple(Wounds) else row.wounds
    changes = structs.asdict(traits) | {"natural": natural, "wounds": wounds}
    return structs.replace(row, grip="natural" if natural else row.grip, **changes)


def _weapon(
    fighter: Written | Sheet, written: WrittenWeapon, kind: Weapon, number: int, spare_hands: int
) -> Arm:
    brawling = kind.grip == "brawling"
    rank = given(written.rank, (fighter.brawling or 0) if brawling else 0)
    strike_chance, damage, attacks = tables.skill(kind, rank, fighter.dexterity)
    hands = _hands(written, kind, spare_hands)
    if kind.grip == "either" and hands == 2:
        damage += 1
    return Arm(
        number=number,
        name=written.name,
        rank=rank,
        strike_chance=given(written.strike_chance, strike_chance),
        damage=dice(written.damage) if written.damage else damage,
        attacks=given(written.attacks, attacks),
        wounds=kind.wounds,
        hands=hands,
        strength_bonus=0 if written.damage or kind.range else tables.strength_bonus(fighter.strength),
        nonlethal=0.5 if brawling else 0,
        range=kind.range,
        small=kind.small,
        pointed=kind.pointed,
        pole_arm=kind.pole_arm,
        unarmed=brawling or kind.grip == "martial-arts",
        unwieldy=fighter.strength < kind.strength or fighter.dexterity < kind.dexterity,
        row=kind,
        traits=traits_of(kind),
    )


def borrowed(sheet: Sheet, weapon: Arm, number: int) -> Arm:
    """Another fighter's weapon in these hands: as the sheet's own of that name, or else with no rank."""
    own = next((each for each in sheet.weapons if each.hands and each.name == weapon.name), None)
    arm = own or _weapon(sheet, WrittenWeapon(weapon.name), weapon.row, 0, 1)
    return structs.replace(arm, number=number, traits=weapon.traits)


def _hands(written: WrittenWeapon, kind: Weapon, spare_hands: int) -> int:
    if kind.grip == "either":
        return written.hands or spare_hands
    hands = {"one-handed": 1, "two-handed": 2}.get(kind.grip, 0)
    if written.hands not in (None, hands):
        raise BadInput(f"weapons: {written.name} is {kind.grip}, so it cannot take hands = {written.hands}.")
    return hands


def _shield(fighter: Written, written: WrittenShield, kind: Shield, number: int) -> Arm:
    return Arm(
        number=number,
        name=written.kind if written.kind.endswith(("buckler", "shield")) else f"{written.kind} shield",
        rank=written.rank,
        strike_chance=given(written.strike_chance, kind.strike_chance + 4 * written.rank + fighter.dexterity),
        damage=dice(kind.damage),
        attacks=given(written.attacks, at(tables.WEAPON_ATTACKS, written.rank)),
        wounds=Wounds.CRUSH,
        hands=1,
        magic=written.magic,
    )


def _opening_hands(written: Written, weapons: tuple[Arm, ...], shield: Arm | None) -> tuple[int, int]:
    """The first weapon is in the main hand, and the second in the off hand if it is free."""
    drawn = [weapon for weapon, each in zip(weapons, written.weapons, strict=True) if not each.carried]
    main = drawn[0].number if drawn and drawn[0].hands else EMPTY
    if drawn and drawn[0].hands == 2:
        if shield:
            raise BadInput(f"shield: no hand is free for it, since the {drawn[0].name} takes two hands.")
        return main, main
    if shield:
        return main, shield.number
    return main, drawn[1].number if drawn[1:] and drawn[1].hands == 1 else EMPTY
