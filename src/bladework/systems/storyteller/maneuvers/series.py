"""Multiple Strikes and Multiple Shots: several attacks in one round, which share its dice."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from bladework.engine import (
    IDLE,
    NONE,
    Asks,
    Assumed,
    Maneuver,
    Topic,
    about,
    counted,
    listed,
    refuse,
    spoken,
)
from bladework.systems.storyteller import effects, events, modifiers
from bladework.systems.storyteller.fighter import INITIATIVE, Fighter, Table
from bladework.systems.storyteller.maneuvers.action import Action, SomethingElse
from bladework.systems.storyteller.maneuvers.attack import Attack
from bladework.systems.storyteller.rolls import HIGHEST_SEGMENT
from bladework.systems.storyteller.sheet import Sheet
from bladework.systems.storyteller.situation import Phase

NEXT_ATTACK = Topic("attack", "Which attack does {who} make next?", Asks.ACTION)
ATTACKS = Topic("attacks", "How many attacks does {who} plan, at most?")
SEGMENT = Topic("segment", "What is {who}'s base segment?")

LATER = "later"
"""The answer that puts the next attack off by one segment."""

EachExtra = Annotated[
    int, about("Added to every attack's difficulty for each after the first", low=0, high=8)
]


class Series(Action, frozen=True):
    difficulty_per_extra: EachExtra = 0

    @abstractmethod
    def includes(self, who: Fighter, attack: Attack) -> bool: ...

    @abstractmethod
    def uses_weapon(self, who: Fighter) -> bool:
        """Whether the series opens with the weapon in hand, and keeps to that weapon's limit."""

    def surcharge(self, who: Fighter) -> int:
        return self.difficulty_per_extra

    def most_attacks(self, who: Fighter) -> int:
        dexterity = who.sheet.dexterity
        return min(dexterity, who.wielded.row.attacks) if self.uses_weapon(who) else dexterity

    def bar(self, who: Fighter) -> str | None:
        if who.sheet.dexterity < 2:
            return "needs a Dexterity of 2"
        return f"the {who.wielded.name} allows one attack a round" if self.most_attacks(who) < 2 else None

    def _attacks(self, table: Table, who: Fighter) -> dict[str, Attack]:
        """Those on the fighter's menu that the series can be made of."""
        maneuvers = table.maneuvers
        return {
            name: each for name in who.equipped.attacks if self.includes(who, each := maneuvers[name].figures)
        }

    def _bar_opening(self, table: Table, who: Fighter, name: str) -> str | None:
        attack: Attack = table.maneuvers[name].figures
        if self.uses_weapon(who) and not attack.armed:
            return "the first of the attacks must be with the weapon"
        if reason := attack.bar_declaring(table, who, attacks=2):
            return reason
        recovery = modifiers.recovery(who, attack.base_recovery(who))
        if not recovery:
            return "no attack can follow it"
        too_late = (who.status.segment or 0) + recovery < 0
        return f"a Recovery of {recovery} would pass segment 0" if too_late else None

    def bar_declaring(self, table: Table, who: Fighter) -> str | None:
        if reason := who.occupied or self.bar(who):
            return reason
        reasons, armed = [], self.uses_weapon(who)
        for name, attack in self._attacks(table, who).items():
            if name not in who.ruled_out and attack.armed == armed and not attack.bar(who):
                if not (reason := self._bar_opening(table, who, name)):
                    return None
                reasons.append(reason)
        return reasons[0] if reasons else "none of the attacks that make it up is open"

    def declare(self, table: Table, who: Fighter, name: str, named: Sequence[Fighter] = ()) -> None:
        status, attacks = who.status, self._attacks(table, who)
        status.series, status.attacks_left = name, self.most_attacks(who)
        first = table.choose(who, NEXT_ATTACK, list(attacks), partial(self._bar_opening, table, who))
        _add(table, who, first, named)
        if status.series and table.scene.phase is not Phase.DUELING:
            # No Recovery is better than one segment.
            most = 1 + min(status.attacks_left, 1 + (status.segment or 0))
            status.attacks_left = table.choose(who, ATTACKS, range(most, 1, -1), about=first) - 1

    def declare_next(self, table: Table, who: Fighter, named: Sequence[Fighter] = ()) -> None:
        """A later attack may come as soon as Recovery allows, or wait."""
        segment, attacks = who.status.segment or 0, self._attacks(table, who)

        def bar(name: str) -> str | None:
            if name not in attacks:
                return "no segment comes after 0" if name == LATER and not segment else None
            attack = attacks[name]
            return "only as a first attack" if attack.first_only else attack.bar_declaring(table, who)

        def labels() -> dict[str, str]:
            timed = {name: f"{spoken(name).capitalize()} in segment {segment}" for name in attacks}
            return {**timed, LATER: "Wait one segment", NONE: "No more attacks"}

        if all(name in who.ruled_out or bar(name) for name in attacks):
            effects.stop_planning(table, who)
        elif (name := table.choose(who, NEXT_ATTACK, [*attacks, LATER, NONE], bar, labels=labels)) == LATER:
            who.status.segment = segment - 1
        else:
            who.status.series_difficulty += self.surcharge(who) * (name in attacks)
            _add(table, who, name, named)

    def set_stage(self, table: Table, who: Fighter, target: Fighter, segment: int | None) -> None:
        """Before initiative, the segment is the best that could be rolled, unless the attempt names one."""
        refuse(who.idled_by and f"{who} takes no action: {spoken(who.idled_by)}")
        if segment is None:
            best = max(0, min(who.pool(INITIATIVE) - who.dice_lost, HIGHEST_SEGMENT))
            segment = table.choose(who, SEGMENT, range(best, -1, -1))
            table.tell(Assumed(who, f"a base segment of {segment}"))
        who.status.segment = segment

    def met_as(self, table: Table, who: Fighter, name: str) -> str:
        return who.plainest_attack if self.uses_weapon(who) else "punch"

    def declare_alone(self, table: Table, who: Fighter, name: str, named: Sequence[Fighter]) -> None:
        """The attacks go round the targets. Recovery may leave room for fewer than were asked for."""
        scene, plan = table.scene, who.status.plan
        self.declare(table, who, name, named)
        while who.status.series:
            turn = len(plan) % len(named)
            self.declare_next(table, who, [*named[turn:], *named[:turn]])
        assert scene.trial
        scene.trial.actions = len(plan)
        timed = zip(plan, scene.declared, strict=True)
        attacks = [f"{spoken(order.maneuver)} in segment {segment}" for order, (segment, _) in timed]
        table.tell(Assumed(who, f"{counted(len(attacks), 'attack')}: {listed(attacks)}"))


def _add(table: Table, who: Fighter, name: str, named: Sequence[Fighter]) -> None:
    status = who.status
    if name == IDLE:
        SomethingElse().declare(table, who, name)
    elif name != NONE:
        attack: Attack = table.maneuvers[name].figures
        attack.add_to_plan(table, who, name, named)
        recovery = modifiers.recovery(who, attack.base_recovery(who))
        status.attacks_left -= 1
        if table.mapped and recovery and len(status.plan) == 1 and (why := modifiers.slowed_by(who)):
            table.tell(events.SLOWED(who, why=why))
        status.segment = (status.segment or 0) + recovery
        if recovery and status.attacks_left and status.segment >= 0:
            return
    effects.stop_planning(table, who)


class MultipleStrikes(Series, frozen=True):
    def includes(self, who: Fighter, attack: Attack) -> bool:
        return not attack.armed or who.melee_armed

    def uses_weapon(self, who: Fighter) -> bool:
        return who.melee_armed and not who.weapon_lock


MULTIPLE_STRIKES = Maneuver(
    "multiple-strikes",
    MultipleStrikes(),
    "Several melee or unarmed attacks in one round, sharing one pool. Dexterity, the weapon and its "
    "Recovery limit them.",
    rules="""
    Game: Dexterity and the weapon each limit the number of attacks. Each comes no sooner than the last one's
        segment plus its Recovery, and none after segment 0.
    Ruling: Any melee or unarmed attack can be one of them, and each needs a die. An armed fighter opens with
        the weapon. The first attack cannot wait, but later ones can.
    Ruling: A punch has a Recovery of {punch.recovery}, a kick {kick.recovery} and a leg sweep
        {leg-sweep.recovery}. Nothing can follow an unarmed attack that has no Recovery.
    """,
)


class MultipleShots(Series, frozen=True):
    difficulty_per_extra: EachExtra = 1

    def suits(self, sheet: Sheet) -> bool:
        return any(not weapon.melee for weapon in sheet.weapons)

    def includes(self, who: Fighter, attack: Attack) -> bool:
        return attack.is_missile(who)

    def uses_weapon(self, who: Fighter) -> bool:
        return True

    def surcharge(self, who: Fighter) -> int:
        return self.difficulty_per_extra if who.wielded.shoots else 0

    def bar(self, who: Fighter) -> str | None:
        return super().bar(who) if who.missile_armed else "needs a missile weapon in hand"


MULTIPLE_SHOTS = Maneuver(
    "multiple-shots",
    MultipleShots(),
    "Several shots in one round, sharing one pool. Each further arrow makes all of them harder.",
    rules="""
    Game: For each arrow after the first, every shot of the round is {difficulty_per_extra} harder.
    Ruling: Thrown weapons keep to their own limit of attacks, and grow no harder.
    """,
)
