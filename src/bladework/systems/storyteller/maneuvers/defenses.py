"""Parry, Dodge and Block. Dice may go to them at any time in the round."""

from typing import Annotated, ClassVar

from bladework.engine import Hit, Kind, Maneuver, Sum, Wording, about, standing
from bladework.systems.storyteller import fighter, modifiers
from bladework.systems.storyteller.circumstances import CRAMPED
from bladework.systems.storyteller.fighter import MELEE, Fighter, Skill, Table
from bladework.systems.storyteller.injury import Blow
from bladework.systems.storyteller.maneuvers.action import Difficulty, ExtraDifficulty, KaensadaDifficulty
from bladework.systems.storyteller.maneuvers.attack import Lands
from bladework.systems.storyteller.maneuvers.defending import BASIC_FORM, Commitment, Defense, Threat
from bladework.systems.storyteller.rolls import ABSORBS, DEFLECTS, Guard

BLOCKS_WEAPON = Wording("{who}'s block spoils the attack, but a weapon still bites.")


class WeaponDefense(Defense, frozen=True):
    label: ClassVar[str] = "parry"
    form: ClassVar[str] = BASIC_FORM

    def skill(self, who: Fighter) -> Skill:
        return MELEE

    def bar(self, who: Fighter) -> str | None:
        if who.naturals and who.naturally_armed:
            return "not with a natural weapon"
        return who.weapon_lock if who.melee_armed else "needs a melee weapon in hand"

    def barred_after(self, who: Fighter, attack_pool: int) -> bool:
        return who.pool(MELEE) < who.budget(attack_pool)


class Parry(WeaponDefense, frozen=True):
    extra_difficulty: ExtraDifficulty = 0
    form_against_basic: Annotated[
        int, about("Added when a Sword Form parries a basic attack", low=-8, high=8)
    ] = -2
    basic_against_form: Annotated[
        int, about("Added when a basic parry meets a Sword Form", low=-8, high=8)
    ] = 2

    def base_difficulty(self, table: Table, who: Fighter, threat: Threat) -> dict[str, int]:
        parts = {who.wielded.name: who.wielded.row.difficulty, "parry": self.extra_difficulty}
        if who.uses_forms and not threat.form:
            parts["Sword Form"] = self.form_against_basic
        elif threat.form and not who.uses_forms:
            parts["against a Sword Form"] = self.basic_against_form
        return parts


PARRY = Maneuver(
    "parry",
    Parry(),
    "Dexterity + Melee at the weapon's difficulty. Each success cancels one of the attack's.",
    Kind.DEFENSE,
    rules="""
    Ruling: One defense meets each attack, chosen before the roll, and a tie stops the attack. Fists can be
        parried, and missiles cannot.
    """,
)


class Dodge(Defense, frozen=True):
    label: ClassVar[str] = "dodge"
    form: ClassVar[str] = "Cat Dances on Hot Sand"
    difficulty: Difficulty = 6
    per_opponent: Annotated[int, about("Added for each attacker after the first", low=0, high=8)] = 1

    def skill(self, who: Fighter) -> Skill:
        return fighter.DODGE

    def base_difficulty(self, table: Table, who: Fighter, threat: Threat) -> dict[str, int]:
        opponents = standing([table.fighters[index] for index in who.status.attackers])
        cramped = who.has("cramped")
        if table.mapped:
            opponents = [each for each in opponents if each.within(each.reach, [who])]
            cramped = cramped or modifiers.hemmed_in(who)
        return {
            "dodge": self.difficulty,
            "outnumbered": self.per_opponent * max(0, len(opponents) - 1),
            "cramped": CRAMPED * cramped,
        }

    def bar(self, who: Fighter) -> str | None:
        if "broken-leg" in who.status.conditions:
            return "a leg is broken"
        return "held fast" if who.status.stapled or who.hold else None

    def bar_threat(self, threat: Threat) -> str | None:
        return None


DODGE = Maneuver(
    "dodge",
    Dodge(),
    "Dexterity + Dodge cancels successes, even a missile's. A crowd of attackers makes it harder.",
    Kind.DEFENSE,
    rules="""
    Game: The difficulty is {difficulty}, and each opponent after the first adds {per_opponent}.
    Ruling: The opponents that count are those standing who declared an attack on the dodger this round.
    Ruling: On a map, only those count who have the dodger within reach or in their sights. A dodger is
        `cramped` when more than half the squares around it are closed.
    """,
)


class Block(Defense, frozen=True):
    label: ClassVar[str] = "block"
    difficulty: Difficulty = 6
    kaensada_difficulty: KaensadaDifficulty = -1

    def skill(self, who: Fighter) -> Skill:
        return who.brawling

    def base_difficulty(self, table: Table, who: Fighter, threat: Threat) -> dict[str, int]:
        return {
            "block": self.difficulty,
            "Kaensada": self.kaensada_difficulty * who.sheet.brawls_with_kaensada,
        }

    def guard(self, threat: Threat) -> Guard:
        return ABSORBS if threat.armed else DEFLECTS

    def stopped(self, blow: Blow, damage: Sum, commitment: Commitment) -> None:
        if damage:
            blow.table.tell(BLOCKS_WEAPON(blow.target))
            blow.table.tell(Hit(blow.target))
            blow.wound(damage)
        else:
            blow.table.tell(Lands(blow.attacker, blow.target, hit=False))


BLOCK = Maneuver(
    "block",
    Block(),
    "Dexterity + Brawl stops a bare-handed attack. A blocked weapon still deals its damage.",
    Kind.DEFENSE,
    rules="""
    Game: The difficulty is {difficulty}, with {kaensada_difficulty:+} for Kaensada.
    Ruling: It can be made at any time, as a parry can, but not against missiles. A blocked weapon deals its
        ordinary damage and nothing more.
    """,
)
