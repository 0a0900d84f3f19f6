"""The eight Blows of warriors, rangers and rogues."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from bladework.engine import (
    ConditionRule,
    Event,
    Maneuver,
    Sum,
    Wording,
    about,
    limits,
    listed,
    spoken,
    with_article,
)
from bladework.systems.dinky_dragons import initiative
from bladework.systems.dinky_dragons.events import as_attempt
from bladework.systems.dinky_dragons.fighter import Fighter, Table
from bladework.systems.dinky_dragons.maneuvers import two_weapons
from bladework.systems.dinky_dragons.maneuvers.action import AttackBonus, DamageBonus
from bladework.systems.dinky_dragons.maneuvers.attack import Offense, Swing, other_weapons
from bladework.systems.dinky_dragons.maneuvers.unarmed import PunchOrKick
from bladework.systems.dinky_dragons.rolls import saves
from bladework.systems.dinky_dragons.sheet import Arm
from bladework.systems.dinky_dragons.situation import Phase

WITH_WEAPON = "weapon"

REELS = Wording("{who} reels: foes attack at {bonus:+} for the rest of the round.", effect="exposed")

RULES = """
# blows
Game: Warriors, rangers and rogues have the eight Blows. Every other maneuver is open to all.
Ruling (blows_per_scene): Each Blow can be used once in a fight, and only one in a round.
Ruling: A Blow is spent when declared, even if it misses or the turn is lost.
Ruling: A Blow takes the action. It is made with the main hand's weapon, a missile included, or with a punch
    or a kick; never with a tackle, or a net that is not yet prepared.
Ruling: Its changes to initiative and defense last from its declaration to the round's end.
Game: A Blow declared late never moves its user ahead of anyone who has already acted.
Ruling: A late Blow's penalty to defense lasts until its user's turn in the next round, even a delayed one,
    and a late penalty to initiative means waiting for whoever is now quicker.
Ruling: One who has delayed has no initiative left to pay with, and so cannot declare a Blow that costs some.
"""


class DeclaresBlow(Event, frozen=True):
    name: str
    extra: str
    blow: "Blow"
    late: bool

    def _changes(self) -> list[tuple[int, str]]:
        lasts = "until next round's turn" if self.late and self.blow.defense < 0 else "this round"
        changes = [(self.blow.initiative, "initiative"), (self.blow.defense, f"defense {lasts}")]
        return [(value, f"{value:+} {what}") for value, what in changes if value]

    def words(self) -> str:
        changes = listed(text for _, text in self._changes())
        when = " in mid-round" if self.late else ""
        said = f"{self.who} declares {with_article(spoken(self.name))}{when}{as_attempt(self.extra)}"
        return f"{said}: {changes}." if changes else f"{said}."

    def cost(self) -> str:
        return ", ".join([*(text for value, text in self._changes() if value < 0), "once a fight"])


class Blow(Offense, frozen=True):
    leads_routine = True
    initiative: Annotated[int, about("Added to initiative this round", low=-100, high=100)] = 0
    attack: AttackBonus = 0
    defense: Annotated[int, about("Added to the Defense Rank this round", low=-100, high=100)] = 0
    damage: DamageBonus = 0
    attacks: Annotated[int, about("Attacks, all on one target", low=1, high=limits.ATTACKS)] = 1
    exposes: Annotated[
        int, about("Added to foes' attacks on a target that fails to save against stun", low=0, high=100)
    ] = 0

    def bar_declaring(self, table: Table, fighter: Fighter, name: str) -> str | None:
        if not fighter.sheet.has_blows:
            return "only for warriors, rangers and rogues"
        if name in fighter.status.blows_spent:
            return "no use of it is left in this fight"
        if fighter.status.delayed and self.initiative < 0:
            return "it costs initiative, and a delay leaves none to pay with"
        return "only one Blow a round" if fighter.status.blow else None

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        able = _ready_weapon(fighter) or _arms(table, fighter)
        return None if able else "needs a weapon, a punch or a kick"

    def bar_extra(self, attacker: Fighter) -> str | None:
        return "it has a save against stun of its own" if self.exposes else super().bar_extra(attacker)

    def declare(self, table: Table, fighter: Fighter, name: str, early: bool) -> None:
        """A Blow is spent as it is declared, since its initiative and defense apply at once."""
        status = fighter.status
        status.blows_spent = tuple(sorted({*status.blows_spent, *_spent_by(table, fighter, name)}))
        status.plan = status.blow = name
        status.late = not early and self.defense < 0
        table.tell(DeclaresBlow(fighter, name, status.extra, self, not early))
        if not early and self.initiative:
            initiative.requeue(table, fighter)

    def means(self, table: Table, attacker: Fighter) -> str:
        if attacker.status.extra:
            return WITH_WEAPON
        arms = _arms(table, attacker)
        if (held := arms.get(WITH_WEAPON)) and table.scene.phase is not Phase.ATTEMPT:
            # In a fight, nobody is asked about a punch or kick that the weapon betters in every way.
            arms = {
                name: arm
                for name, arm in arms.items()
                if arm is held or arm.row.natural or _rivals(arm, held)
            }
        return self.ask_means(table, attacker, arms) if len(arms) > 1 else min(arms)

    def arms(self, table: Table, attacker: Fighter, name: str) -> Iterable[Arm]:
        held = _ready_weapon(attacker)
        # A punch or a kick reaches no farther than a melee weapon does.
        return (
            [held]
            if held and held.close and not attacker.natural_weapons
            else _arms(table, attacker).values()
        )

    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]:
        arm = _ready_weapon(attacker) if means == WITH_WEAPON else _arms(table, attacker).get(means)
        blow = spoken(name)
        return [Swing(arm, {blow: self.attack}, {blow: self.damage})] * self.attacks if arm else []

    def land(self, table: Table, attacker: Fighter, target: Fighter, arm: Arm, damage: Sum) -> None:
        if self.exposes and not saves(table, target, "stun"):
            target.gain("exposed")
            target.status.exposed = max(target.status.exposed, self.exposes)
            table.tell(REELS(target, bonus=target.status.exposed))
        super().land(table, attacker, target, arm, damage)


class TwinBlow(Blow, frozen=True):
    attacks: Annotated[int, about("Attacks with each hand", low=1, high=limits.ATTACKS // 2)] = 1
    main_hand: two_weapons.MainHand = 1
    off_hand: two_weapons.OffHand = 0

    def bar(self, table: Table, fighter: Fighter) -> str | None:
        return two_weapons.bar_two_weapons(fighter)

    def bar_extra(self, attacker: Fighter) -> str | None:
        return super().bar_extra(attacker) if self.exposes else None

    def means(self, table: Table, attacker: Fighter) -> str:
        return ""

    def arms(self, table: Table, attacker: Fighter, name: str) -> Iterable[Arm]:
        return attacker.weapons_in_hand

    def swings(self, table: Table, attacker: Fighter, name: str, means: str) -> Sequence[Swing]:
        main, off = attacker.weapons_in_hand
        usual: two_weapons.TwoWeapons = attacker.figures["two-weapon-attack"]
        penalty = 0 if table.rules.twin_blows_main_hand else usual.main_hand
        blow, damage = spoken(name), {spoken(name): self.damage}
        return [
            Swing(main, {"two weapons": penalty, blow: self.attack + self.main_hand}, damage),
            Swing(off, {"off hand": self.off_hand, blow: self.attack}, damage),
        ] * self.attacks


# fmt: off
_FIGURES = {
    #                        initiative  attack  defense  damage
    "agile-blow":       Blow(+2,          0,      0,      +1),
    "devastating-blow": Blow( 0,         +2,     -3,      +2),
    "fearless-blow":    Blow( 0,         +2,     -1,       0),
    "rabid-blow":       Blow( 0,         -2,      0,       0, attacks=2),
    "savage-blow":      Blow(-3,         +1,     -1,      +1),
    "stunning-blow":    Blow(+3,          0,      0,       0, exposes=1),
    "twin-blow":    TwinBlow( 0,          0,      0,       0, main_hand=+1, off_hand=0),
    "wary-blow":        Blow( 0,          0,     +2,      -1),
}
# fmt: on

_SUMMARIES = {
    "agile-blow": "A Blow that comes sooner and hurts a little more.",
    "devastating-blow": "A Blow that throws away defense for aim and damage.",
    "fearless-blow": "A Blow that gives up a little defense for better aim.",
    "rabid-blow": "A Blow of hasty attacks, all on one target.",
    "savage-blow": "A slow, heavy Blow that leaves a small opening.",
    "stunning-blow": "A very quick Blow. A target that fails to save is easier to hit until the round ends.",
    "twin-blow": "A Blow with both weapons at one target, free of the off hand's penalty.",
    "wary-blow": "A lighter Blow from behind a better guard.",
}

_RULINGS = {
    "rabid-blow": """
    Ruling: Once the target falls, the rest of its {attacks} attacks are lost. After a throw, the next attack
        is with the weapon that comes to hand.
    """,
    "stunning-blow": """
    Ruling: It must hit, does its damage, and needs no blunt weapon. A failed Body save gives foes their
        {exposes:+}, which does not stack, and does not stun.
    """,
    "twin-blow": """
    Ruling (twin_blows_main_hand): It needs two one-handed melee weapons. Its {main_hand:+} only offsets the
        main hand's two-weapon penalty of {two-weapon-attack.main_hand:+}.
    Ruling: The off hand's attack is lost if the first fells the target. Other Blows use one weapon.
    """,
}

BLOWS = [Maneuver(key, row, _SUMMARIES[key], rules=_RULINGS.get(key, "")) for key, row in _FIGURES.items()]


def _fit_exposure(table: Table, fighter: Fighter) -> None:
    fighter.status.exposed = max(1, fighter.figures["stunning-blow"].exposes) * fighter.has("exposed")


EXPOSED = ConditionRule(
    "exposed", "Foes attack at {stunning-blow.exposes:+}.", 1, ends="", begin=_fit_exposure, end=_fit_exposure
)


def _ready_weapon(fighter: Fighter) -> Arm | None:
    arm = fighter.weapon
    return None if arm and arm.row.needs_preparing and not fighter.status.prepared else arm


def _arms(table: Table, fighter: Fighter) -> dict[str, Arm]:
    """What the fighter could deliver a Blow with."""
    arms = {WITH_WEAPON: main} if (main := _ready_weapon(fighter)) else {}
    if fighter.natural_weapons:
        arms |= other_weapons(fighter)
    for name in fighter.maneuvers_of(PunchOrKick):
        unarmed: PunchOrKick = fighter.figures[name]
        if not unarmed.bar(table, fighter):
            arms[name] = unarmed.arm(fighter, name)
    return arms


def _rivals(unarmed: Arm, held: Arm) -> bool:
    return unarmed.row.damage > held.row.damage or unarmed.row.attack_value > held.row.attack_value


def _spent_by(table: Table, fighter: Fighter, name: str) -> tuple[str, ...]:
    return fighter.maneuvers_of(Blow) if table.rules.blows_per_scene == "one-in-all" else (name,)


def take_back_blow(table: Table, fighter: Fighter) -> None:
    """For a lone attempt: a Blow that is declared and not yet struck is not spent."""
    status = fighter.status
    if status.blow and status.plan == status.blow:
        status.blows_spent = tuple(sorted({*status.blows_spent} - {*_spent_by(table, fighter, status.blow)}))
    status.blow, status.late = "", False


def blows_left(fighter: Fighter) -> list[str]:
    """The Blows that the fighter might still use."""
    if not fighter.sheet.has_blows:
        return []
    spent = fighter.status.blows_spent
    return [name for name in fighter.maneuvers_of(Blow) if name not in spent and fighter.considers(name)]


def quick_blows(fighter: Fighter) -> list[str]:
    return [name for name in blows_left(fighter) if fighter.figures[name].initiative > 0]
