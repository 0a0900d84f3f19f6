"""What an attack asks of every defense, and how a round's dice are shared between the two."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar

from msgspec import Struct

from bladework.engine import NONE, Asks, Sum, Throw, Topic, Wording, spoken
from bladework.systems.storyteller import events, modifiers
from bladework.systems.storyteller.fighter import REACH, Fighter, Skill, Table
from bladework.systems.storyteller.injury import Blow
from bladework.systems.storyteller.rolls import DEFLECTS, Guard

DICE = Topic("attack-dice", "How many dice does {who} put into this?")
DEFENSE = Topic("defense", "How does {who} meet {against}'s attack?", Asks.DEFENSE)
DEFENSE_DICE = Topic("defense-dice", "How many dice does {who} defend with?")

BASIC_FORM = "Cutting the Clouds"
SMALLER_POOL = "the round's actions share a smaller pool"

Bar = Callable[[int], str | None]

DEFENDS = Wording(
    "{who} puts {dice:#die} into {maneuver:a}{form}.",
    cost="{dice:#die}",
    public="{who} answers with {maneuver:a}{form}.",
)


class Threat(Struct):
    """An attack as its target sees it."""

    attacker: Fighter
    armed: bool
    missile: bool
    form: bool


class Commitment(Struct):
    """Dice put up against one attack. They are not spent until the attack proves real."""

    who: Fighter
    maneuver: str
    skill: Skill
    dice: int
    forced: str = ""
    """The defense that the attacker has turned this one into."""

    def spend(self) -> None:
        self.who.spend(self.who.pool(self.skill), self.dice)

    def offer_to_force(self, table: Table, threat: Threat) -> None:
        known, maneuvers = threat.attacker.defenses, table.maneuvers
        if names := [name for name in known if maneuvers[name].figures.can_be_forced(table, threat, self)]:
            maneuvers[names[0]].figures.offer(table, names, threat, self)

    def in_force(self, table: Table) -> "Defense":
        defense: Defense = table.maneuvers[self.forced or self.maneuver].figures
        return defense

    def throw(self, table: Table, threat: Threat) -> Throw:
        who, defense = self.who, table.maneuvers[self.maneuver].figures
        difficulty = defense.base_difficulty(table, who, threat) | modifiers.hindrances(who)
        if table.mapped:
            difficulty |= modifiers.dark_between(who, threat.attacker)
        return modifiers.throw(table, who, defense.label, self.skill, difficulty, threat.attacker, self.dice)


class Defense(Struct, frozen=True):
    label: ClassVar[str]
    """What the log calls its roll."""
    form: ClassVar[str] = ""
    """What a blademaster calls it."""

    @abstractmethod
    def skill(self, who: Fighter) -> Skill: ...

    @abstractmethod
    def base_difficulty(self, table: Table, who: Fighter, threat: Threat) -> dict[str, int]: ...

    def bar(self, who: Fighter) -> str | None:
        """Why the fighter cannot use it against anything."""
        return None

    def bar_threat(self, threat: Threat) -> str | None:
        return "no use against missiles" if threat.missile else None

    def barred_after(self, who: Fighter, attack_pool: int) -> bool:
        """Whether attacking with a pool of this size rules the defense out for the round."""
        return who.pool(self.skill(who)) < attack_pool

    def bar_now(self, table: Table, who: Fighter, threat: Threat | None = None) -> str | None:
        """Why the fighter cannot use it now: against this attack, or else against any."""
        if reason := who.occupied or self.bar(who) or (threat and self.bar_threat(threat)):
            return reason
        if who.status.botched and not table.rules.botcher_may_defend:
            return "botched initiative"
        if who.status.conditions and who.idled_by:
            return spoken(who.idled_by)
        if not who.dice_left(self.skill(who)):
            return events.NO_DICE
        barred = self.barred_after(who, who.status.attack_pool)
        return "has already attacked with a larger pool" if barred else None

    def guard(self, threat: Threat) -> Guard:
        return DEFLECTS

    def stopped(self, blow: Blow, damage: Sum, commitment: Commitment) -> None:
        """It has worked, with a guard that does more than deflect. `damage` is the blow's ordinary damage."""

    def can_be_forced(self, table: Table, threat: Threat, commitment: Commitment) -> bool:
        """Whether the attacker may turn the target's defense into this one."""
        return False

    def offer(self, table: Table, names: list[str], threat: Threat, commitment: Commitment) -> None:
        """Ask the attacker whether to force one of these, of which this is the first."""


def commit(table: Table, who: Fighter, threat: Threat) -> Commitment | None:
    """The target's answer to an attack, given before it is rolled."""

    def bar(name: str) -> str | None:
        return None if name == NONE else table.maneuvers[name].figures.bar_now(table, who, threat)

    if (trial := table.scene.trial) and who.side == table.fighters[trial.target].side:
        name = trial.defense if trial.defense and not bar(trial.defense) else NONE
    else:
        name = table.choose(who, DEFENSE, [NONE, *who.defenses], bar, against=threat.attacker, about=threat)
    if name == NONE:
        return None
    defense: Defense = table.maneuvers[name].figures
    skill = defense.skill(who)
    options, bar_dice = _dice_on_offer(who, skill)
    dice = table.choose(who, DEFENSE_DICE, options, bar_dice, against=threat.attacker, about=skill)
    form = f", in the form {defense.form}" if defense.form and who.uses_forms else ""
    table.tell(DEFENDS(who, dice=dice, maneuver=name, form=form))
    return Commitment(who, name, skill, dice)


def _dice_on_offer(who: Fighter, skill: Skill, kept: int = 0, least: int = 1) -> tuple[range, Bar]:
    """The numbers to choose from, and why one cannot be had. The list ignores the round's budget: analysis
    knows an answer by its place, which must be the same in the fight that a deceived foe believes in."""
    whole, left = who.pool(skill) - who.dice_lost - who.status.spent, max(1, who.dice_left(skill) - kept)
    return range(max(1, whole - kept), least - 1, -1), lambda dice: SMALLER_POOL if dice > left else None


def attacks_to_come(table: Table, who: Fighter) -> int:
    """The attacks that the fighter has still to face. A duelist who may yet act counts as one."""
    plans = (table.fighters[index].status.plan for index in who.status.attackers)
    declared = sum(who.index in order.targets for plan in plans for order in plan)
    if not table.scene.duelists:
        return declared
    duelists = [table.fighters[index] for index in table.scene.duelists if index != who.index]
    return declared + len(who.within(REACH, duelists) if table.mapped else duelists)


def actions_to_come(table: Table, who: Fighter) -> int:
    """How many of the fighter's declared actions will still need dice."""
    return sum(
        order.pool is not None and not table.maneuvers[order.maneuver].figures.bar(who)
        for order in who.status.plan
    )


def open_defenses(table: Table, who: Fighter) -> list[Defense]:
    """Those that the fighter considers and could use now."""
    defenses = (table.maneuvers[name].figures for name in who.defenses if who.considers(name))
    return [defense for defense in defenses if not defense.bar_now(table, who)]


def allot(table: Table, who: Fighter, skill: Skill, attack: object = None) -> int:
    """The dice for an action. It takes them all, unless something later has a use for them.

    Each action still declared keeps a die. One who is yet to be attacked may give 0, and drop the action.
    """
    later = actions_to_come(table, who)
    threatened = attacks_to_come(table, who) and open_defenses(table, who)
    if not (later or threatened or who.status.series or table.scene.trial):
        return who.dice_left(skill)
    options, bar = _dice_on_offer(who, skill, later, least=0 if threatened else 1)
    return table.choose(who, DICE, options, bar, about=attack, labels=lambda: {0: "None: drop it, to defend"})
