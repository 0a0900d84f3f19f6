"""What attacks have in common: a weapon, a target within reach, and a share of the round."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from msgspec import structs

from bladework.engine import Event, Maneuver, Topic, Wording, counted, hindrance, spoken, with_article
from bladework.systems.flare import effects, events
from bladework.systems.flare.fighter import (
    Fighter,
    Table,
    can_retaliate,
    foes_reached,
    hold_up,
    standing_foes,
)
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import ANYONE, Action, Aim, action_of
from bladework.systems.flare.maneuvers.walking import stride_left, walk
from bladework.systems.flare.sheet import REACH, Arm
from bladework.systems.flare.situation import BASIC_ATTACK, Slot, Turn

WEAPON = Topic("weapon", "With which weapon does {who} attack?")
NEEDS_MELEE = "needs a melee weapon"

WINDS_UP = Wording(
    "It takes {attacks} at {delay:+} initiative{adds}.", cost="{attacks} at {delay:+} initiative", public=""
)
THWARTED = Wording("{who} can no longer make the {maneuver} as declared ({weapon}).")
UNARMED = Wording("{who} has no way to attack.")
FREE_ATTACK = Wording("{who} takes a free attack on {target} ({weapon}).")
PROVOKES = Wording(effect="free-attack")


class Declares(Event, frozen=True):
    maneuver: str
    target: Fighter
    weapon: str
    attacks: int = 1
    note: str = ""

    def words(self) -> str:
        name = spoken(self.maneuver)
        what = with_article(name) if self.attacks == 1 else counted(self.attacks, name)
        return f"{self.who} declares {what} against {self.target} ({self.weapon}){self.note}."


class Attacks(Event, frozen=True):
    maneuver: Maneuver
    target: Fighter
    weapon: str

    def words(self) -> str:
        verb = "" if self.maneuver.based_on else self.maneuver.figures.verb
        verb = verb or f"tries {with_article(spoken(self.maneuver.name))} on"
        return f"{self.who} {verb} {self.target} ({self.weapon})."


class Attack(Action, frozen=True):
    verb: ClassVar[str] = ""
    once_a_round: ClassVar[bool] = False
    melee_only: ClassVar[bool] = True
    lacks: ClassVar[str] = "has nothing to attack with"
    any_target: ClassVar[bool] = False
    """`bar_target` never bars, so a crowd need not be checked one by one."""
    can_be_free: ClassVar[bool] = True
    """A power may make it. Those that move the attacker cannot be."""

    # What each attack says for itself

    def weapons(self, fighter: Fighter) -> Sequence[Arm]:
        return fighter.ready()

    def bar_weapon(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        return None

    def bar_plan(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        """Why it does not fit into the fighter's round."""
        return None

    def bar_target(self, table: Table, fighter: Fighter, target: Fighter, aim: Aim) -> str | None:
        return None

    def reach(self, weapon: Arm) -> int:
        return weapon.range or REACH

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        """Book the attack, and say whether it ends the declaration."""
        blow.attacker.book([Slot(turn)], blow.weapon, 1)
        blow.table.tell(Declares(blow.attacker, turn.maneuver, blow.target, blow.weapon.name))
        return False

    @abstractmethod
    def resolve(self, blow: Blow, turn: Turn) -> None: ...

    def hurt(self, blow: Blow, turn: Turn) -> object:
        """As much of `resolve` as deals the damage."""
        return self.resolve(blow, turn)

    # Declaring

    def half_move(self, fighter: Fighter) -> int:
        """The feet that a fighter who is not in a melee could move and still make this attack."""
        return 0 if fighter.plan.halves or fighter.rooted() else fighter.tmr // 2

    def in_range(self, table: Table, fighter: Fighter, weapon: Arm, aim: Aim) -> list[Fighter]:
        everyone = table.standing_foes(fighter)
        foes = table.ground.reachable(fighter, 0, REACH, everyone)
        if len(foes) < len(everyone):
            reach = self.reach(weapon)
            most = 0 if foes and hold_up(table, fighter, foes) else self.half_move(fighter)
            foes = table.ground.reachable(fighter, most, reach, everyone) if most or reach != REACH else foes
        if aim.target:
            return [aim.target] if aim.target in foes else []
        return foes

    def bar(self, table: Table, fighter: Fighter, aim: Aim) -> str | None:
        if fighter.status.plan and self.once_a_round and self._is_declared(table, fighter):
            return "only once a round"
        first = None
        for weapon in self.weapons(fighter):
            if not (reason := self._bar_with(table, fighter, weapon, aim)):
                return None
            first = first or reason
        return first or fighter.entangled() or self.lacks

    def _is_declared(self, table: Table, fighter: Fighter) -> bool:
        return any(isinstance(action_of(table, s.turn.maneuver), type(self)) for s in fighter.plan.slots)

    def _bar_with(self, table: Table, fighter: Fighter, weapon: Arm, aim: Aim) -> str | None:
        if weapon.range and self.melee_only:
            return NEEDS_MELEE
        if reason := self.bar_weapon(table, fighter, weapon) or self.bar_plan(table, fighter, weapon):
            return reason
        if fighter.attacks_left(weapon) < 1:
            return "no attack is left for it"
        if self.any_target and not aim.target:
            for foe in table.standing_foes(fighter):
                if table.ground.reaches(fighter, 0, REACH, foe):
                    return None
        first = None
        for foe in self.in_range(table, fighter, weapon, aim):
            if not (reason := self.bar_target(table, fighter, foe, aim)):
                return None
            first = first or reason
        return first or self._why_unreached(table, fighter, weapon, aim)

    def _why_unreached(self, table: Table, fighter: Fighter, weapon: Arm, aim: Aim) -> str:
        if aim.target and table.mapped:
            most, reach = self.half_move(fighter), self.reach(weapon)
            held = fighter.reachable(most, reach, (aim.target,))
            return "is held up in a melee" if held else hindrance(fighter, aim.target, most, reach)
        foes = [aim.target] if aim.target else standing_foes(table, fighter)
        return "no place is left beside the foe" if fighter.within(REACH, foes) else "out of reach"

    def choose_weapon(self, table: Table, fighter: Fighter, weapons: Sequence[Arm], aim: Aim) -> Arm:
        suited = named([each for each in weapons if not self._bar_with(table, fighter, each, aim)])
        return suited[self.ask_weapon(table, fighter, suited)]

    def ask_weapon(self, table: Table, fighter: Fighter, suited: dict[str, Arm]) -> str:
        return table.choose(fighter, WEAPON, list(suited), about=suited)

    def declare(self, table: Table, name: str, fighter: Fighter, aim: Aim) -> bool:
        weapons = self.weapons(fighter)
        weapon = weapons[0] if len(weapons) == 1 else self.choose_weapon(table, fighter, weapons, aim)
        foes = self.in_range(table, fighter, weapon, aim)
        if not self.any_target:
            foes = self._open_targets(table, fighter, foes, aim)
        target = self.choose_target(table, fighter, foes)
        blow = Blow(table, fighter, target, weapon, name)
        if not table.ground.reaches(fighter, 0, self.reach(weapon), target):
            self.set_out(blow)
        if weapon.range:
            table.ground.face(fighter, target)
        else:
            table.ground.engage(fighter, target)
        return self.plan(blow, Turn(fighter.index, name, target.index, weapon.number), aim)

    def set_out(self, blow: Blow) -> None:
        """Allow for the move to a target beyond reach."""
        fighter = blow.attacker
        fighter.status.plan = structs.replace(fighter.plan, half_move=True)
        fighter.status.stride = self.half_move(fighter)

    def _open_targets(self, table: Table, fighter: Fighter, foes: list[Fighter], aim: Aim) -> list[Fighter]:
        return [foe for foe in foes if not self.bar_target(table, fighter, foe, aim)]

    # Attacking

    def in_melee(self, fighter: Fighter, turn: Turn) -> bool:
        return not fighter.arm(turn.weapon).range

    def perform(self, table: Table, turn: Turn) -> None:
        attacker = table.fighters[turn.who]
        weapon = attacker.arm(turn.weapon)
        target = self.find_target(table, attacker, weapon, turn) if weapon in self.weapons(attacker) else None
        if target is None:
            self.fall_back(table, attacker, turn)
        elif attacker.status.stride:
            self.move_and_make(table, attacker, target, weapon, turn)
        else:
            self.make(table, attacker, target, weapon, turn)

    def move_and_make(
        self, table: Table, attacker: Fighter, target: Fighter, weapon: Arm, turn: Turn
    ) -> None:
        reach = self.reach(weapon)
        if not table.mapped:
            effects.approach(table, attacker, target, attacker.status.stride, reach)
            self.make(table, attacker, target, weapon, turn)
        elif walk(table, attacker, target, attacker.status.stride, reach) is target and attacker.within(
            reach, (target,)
        ):
            self.make(table, attacker, target, weapon, turn)
        else:
            attacker.status.stride = 0
            Attack.perform(self, table, turn)

    def make(self, table: Table, attacker: Fighter, target: Fighter, weapon: Arm, turn: Turn) -> None:
        if weapon.range:
            table.ground.face(attacker, target)
        else:
            table.ground.engage(attacker, target)
        if table.listening:
            table.tell(Attacks(attacker, table.maneuvers[turn.maneuver], target, weapon.name))
        blow = Blow(table, attacker, target, weapon, turn.maneuver)
        self.resolve(blow, turn)
        blow.finish()

    def bar_free(self, table: Table, attacker: Fighter, target: Fighter, weapon: Arm) -> str | None:
        """Why a power cannot make this attack at once, from where the two stand."""
        if weapon.range and self.melee_only:
            return NEEDS_MELEE
        if not table.ground.reaches(attacker, 0, self.reach(weapon), target):
            return "out of reach"
        return self.bar_weapon(table, attacker, weapon) or self.bar_target(table, attacker, target, ANYONE)

    def find_target(self, table: Table, attacker: Fighter, weapon: Arm, turn: Turn) -> Fighter | None:
        """The declared target, or another if that one is down or gone."""
        most, reach = attacker.status.stride and stride_left(table, attacker), self.reach(weapon)
        if turn.target is not None:
            target = table.fighters[turn.target]
            there = not target.status.out and table.ground.reaches(attacker, most, reach, target)
            if there and (self.any_target or not self.bar_target(table, attacker, target, ANYONE)):
                return target
        foes = foes_reached(table, attacker, most, reach)
        if not self.any_target:
            foes = self._open_targets(table, attacker, foes, ANYONE)
        return self.choose_target(table, attacker, foes) if foes else None

    def fall_back(self, table: Table, attacker: Fighter, turn: Turn) -> None:
        """An attack that can no longer be made as declared is a plain strike with what is at hand."""
        ready, declared = attacker.ready(), attacker.arm(turn.weapon)
        if table.mapped and turn.target is None and turn.maneuver == BASIC_ATTACK and declared in ready:
            _hold_back(table, turn)
            return
        if (
            table.mapped
            and (most := stride_left(table, attacker))
            and not foes_reached(table, attacker, most, declared.reach)
        ):
            _come_up(table, attacker, turn, most)
            return
        if declared in ready and declared in attacker.routine_arms:
            ready = [declared]
        plain = Turn(turn.who, BASIC_ATTACK, turn.target, ready[0].number) if ready else turn
        if plain != turn:
            table.tell(THWARTED(attacker, maneuver=spoken(turn.maneuver), weapon=declared.name))
            action_of(table, BASIC_ATTACK).perform(table, plain)
        else:
            table.tell(events.NO_TARGET(attacker) if ready else UNARMED(attacker))


def _come_up(table: Table, fighter: Fighter, turn: Turn, most: int) -> None:
    """On a map, one who can get to nobody after all still goes as far as it can."""
    foes = standing_foes(table, fighter)
    foes = [each for each in foes if each.index == turn.target] or fighter.nearest(foes)
    fighter.status.charging = 0
    if foes:
        walk(table, fighter, min(foes, key=lambda each: each.name), most, fighter.arm(turn.weapon).reach)
    fighter.status.stride = 0
    table.tell(events.NO_TARGET(fighter))


def _hold_back(table: Table, turn: Turn) -> None:
    """On a map, a strike at whoever comes has one more chance, when all have moved."""
    if not turn.option:
        order, held = table.scene.order, structs.replace(turn, option=1)
        joins = order and all(each.maneuver == held.maneuver and each.option for each in order[-1])
        order.append((*(order.pop() if joins else ()), held))


def named(items: Sequence[Arm]) -> dict[str, Arm]:
    """The items as options. Of two that are alike in all but number, only the first is offered."""
    options: dict[str, Arm] = {}
    for item in items:
        twin = options.get(item.name)
        if twin is None:
            options[item.name] = item
        elif structs.replace(twin, number=item.number) != item:
            options[f"{item.name} {item.number}"] = item
    return options


def free_attack(table: Table, attacker: Fighter, target: Fighter) -> None:
    """One plain strike, outside the round's allowance."""
    weapon = attacker.melee_weapon()
    if weapon and can_retaliate(attacker) and not target.status.out:
        table.tell(FREE_ATTACK(attacker, target=target, weapon=weapon.name))
        table.tell(PROVOKES(target))
        table.ground.face(attacker, target)
        blow = Blow(table, attacker, target, weapon, BASIC_ATTACK)
        blow.wound(blow.roll({}))
        blow.finish()
