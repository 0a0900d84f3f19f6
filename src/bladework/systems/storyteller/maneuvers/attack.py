"""An attack from its declaration to its damage, and the Strike, which adds nothing to that."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from bladework.engine import Event, Hit, Maneuver, Throw, Topic, counted, hindrance, spoken, standing
from bladework.systems.storyteller import effects, events, injury, modifiers
from bladework.systems.storyteller.equipment import BOW, CROSSBOW
from bladework.systems.storyteller.fighter import REACH, Fighter, Skill, Table
from bladework.systems.storyteller.injury import Blow
from bladework.systems.storyteller.maneuvers import action, defending
from bladework.systems.storyteller.maneuvers.action import TARGET, Action, ExtraDice, ExtraDifficulty
from bladework.systems.storyteller.maneuvers.defending import BASIC_FORM, Commitment, Threat
from bladework.systems.storyteller.rolls import ABSORBS, STOPPED, Guard, NetSuccesses
from bladework.systems.storyteller.sheet import Sheet
from bladework.systems.storyteller.situation import Order, Outcome

AIM = Topic("aim", "Where does {who} aim?")

Defenses = dict[Fighter, Commitment | None]
"""Each target's answer."""


class Attacks(events.Announced, frozen=True):
    form: str

    def sentence(self, maneuver: str) -> str:
        return f"{self.who} tries {self.described(maneuver)}{self.form}."


class Lands(Event, frozen=True):
    target: Fighter
    hit: bool
    net: int = 0
    """The successes that a defense has left, where their number matters."""

    def words(self) -> str:
        left = f", with {counted(self.net, 'success')} left" if self.net > 0 else ""
        return f"{self.who} {'hits' if self.hit else 'fails to hit'} {self.target}{left}."


class Attack(Action, frozen=True):
    counts_successes: ClassVar[bool] = False
    """Whether the number of net successes matters, beyond hit or miss."""
    targets: ClassVar[int] = 1
    aims: ClassVar[tuple[str, ...]] = ()
    basic_form: ClassVar[bool] = False
    """Whether it is a Sword Form in any blademaster's hands, whatever the switch."""
    first_only: ClassVar[bool] = False
    """Whether it can only be the round's first attack."""

    # What each attack says of itself

    @abstractmethod
    def skill(self, who: Fighter) -> Skill: ...

    @abstractmethod
    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]: ...

    @abstractmethod
    def base_recovery(self, who: Fighter) -> int: ...

    def base_damage(self, blow: Blow) -> dict[str, int]:
        """The dice that any hit deals; none if it does not wound."""
        return {}

    def is_missile(self, who: Fighter) -> bool:
        return self.armed and who.missile_armed

    def counts(self, who: Fighter, aim: str = "") -> bool:
        """Whether more successes do more, as the game is written."""
        return self.counts_successes or (self.armed and who.wielded.shoots)

    def reach(self, who: Fighter) -> int:
        return who.reach if self.armed and who.missile_armed else REACH

    def stride(self, table: Table, who: Fighter) -> int:
        """How far the fighter may move first."""
        return who.stride

    def close_in(self, table: Table, who: Fighter, target: Fighter) -> None:
        effects.advance(table, who, target, who.stride, self.reach(who))

    def bar_weapon(self, who: Fighter) -> str | None:
        return None

    def bar_target(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        return None

    def bar_together(self, table: Table, who: Fighter, targets: Sequence[Fighter]) -> str | None:
        """Why it cannot be made on all of these at once."""
        return None

    def bar_aim(self, target: Fighter, aim: str) -> str | None:
        return None

    def damage(self, blow: Blow) -> dict[str, int]:
        dice, arrow = self.base_damage(blow), self.armed and blow.attacker.wielded.shoots
        if blow.net > 1 and (arrow or blow.table.rules.spare_successes_add_damage == "all"):
            dice["spare successes"] = blow.net - 1
        return dice

    def land(self, blow: Blow) -> None:
        blow.wound(self.damage(blow))

    def take_effect(self, table: Table, who: Fighter, by: Fighter, outcome: Outcome) -> None:
        effects.suffer(table, who, outcome.effect)

    # Declaring

    def bar_attacking(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        if target.status.out:
            return "the target is not in the fight" if target.spared else "the target has fallen"
        stride, reach = self.stride(table, who), self.reach(who)
        if who.reachable(stride, reach, (target,)):
            return self.bar_target(table, who, target)
        if who.distance(target) > reach + stride:
            return "too far away"
        return hindrance(who, target, stride, reach) or "no way to a place beside the target"

    def open_targets(self, table: Table, who: Fighter, among: Iterable[Fighter]) -> list[Fighter]:
        """Those against whom `bar_attacking` has no objection."""
        near = table.ground.reachable(who, self.stride(table, who), self.reach(who), standing(among))
        return [foe for foe in near if not self.bar_target(table, who, foe)]

    def has_target(self, table: Table, who: Fighter) -> bool:
        """A foe already in reach spares working out where the fighter could walk."""
        foes = table.foes(who)
        for foe in table.ground.reachable(who, 0, self.reach(who), foes):
            if not foe.status.out and not self.bar_target(table, who, foe):
                return True
        return bool(self.open_targets(table, who, foes))

    def bar_declaring(self, table: Table, who: Fighter, attacks: int = 1) -> str | None:
        """`attacks` counts this one and those that must follow it, each of which needs a die."""
        if reason := who.occupied or self.bar(who):
            return reason
        skill, status, trial = self.skill(who), who.status, table.scene.trial
        if who.dice_left(skill) < attacks + len(status.plan):
            return "too few dice left"
        if status.attack_pool and who.pool(skill) < who.budget(status.attack_pool):
            return "has already attacked with a larger pool"
        if trial and (reason := self.bar_attacking(table, who, table.fighters[trial.target])):
            return reason
        if self.has_target(table, who):
            return None if self.targets == 1 or self.options(table, who, [])[1:] else "needs a second target"
        nearest = who.nearest(table.standing_foes(who))
        return self.bar_attacking(table, who, nearest[0]) if nearest else "no foe is left"

    def declare(self, table: Table, who: Fighter, name: str, named: Sequence[Fighter] = ()) -> None:
        self.add_to_plan(table, who, name, named)
        effects.stop_planning(table, who)

    def add_to_plan(self, table: Table, who: Fighter, name: str, named: Sequence[Fighter]) -> None:
        action.schedule(table, who, self.order(table, who, name, named, who.pool(self.skill(who))))

    def order(
        self, table: Table, who: Fighter, name: str, named: Sequence[Fighter], pool: int | None
    ) -> Order:
        """Ask for the targets and the aim."""
        targets = self._pick_targets(table, who, list(named[: self.targets]))
        order = Order(name, pool, tuple([each.index for each in targets]))
        if table.mapped and not self.is_missile(who):
            order.stays = bool(who.within(REACH, targets))
        if self.aims:
            foe = targets[0]
            order.aim = table.choose(who, AIM, self.aims, partial(self.bar_aim, foe), against=foe)
        return order

    def options(self, table: Table, who: Fighter, picked: list[Fighter]) -> list[Fighter]:
        """Those who could be the next target."""
        foes = self.open_targets(table, who, table.foes(who))
        if self.targets == 1:
            return foes
        foes = [foe for foe in foes if foe not in picked]
        if not table.mapped:
            return foes
        partners = picked or foes
        return [
            foe
            for foe in foes
            if any(each is not foe and not self.bar_together(table, who, (each, foe)) for each in partners)
        ]

    def _pick_targets(
        self, table: Table, who: Fighter, picked: list[Fighter], stays: bool = False
    ) -> list[Fighter]:
        """Add to those picked until the attack has all it needs, or no foe is left for it."""
        while len(picked) < self.targets:
            options = self.options(table, who, picked)
            if not (options := who.within(self.reach(who), options) if stays else options):
                break
            picked.append(table.choose(who, TARGET, options))
        take_on = table.ground.face if self.is_missile(who) else table.ground.engage
        for target in picked:
            take_on(who, target)
            if who.index not in target.status.attackers:
                target.status.attackers = tuple(sorted((*target.status.attackers, who.index)))
        return picked

    def met_as(self, table: Table, who: Fighter, name: str) -> str:
        return self.seems(table, name)

    # Acting

    def threat(self, table: Table, who: Fighter) -> Threat:
        form = self.armed and who.uses_forms and (self.basic_form or table.rules.sword_forms == "all")
        return Threat(who, self.armed, self.is_missile(who), form)

    def perform(self, table: Table, who: Fighter, order: Order) -> str | None:
        skill, shared = self.skill(who), order.pool is not None
        has_dice = who.dice_left(skill) if shared else who.pool(skill) > who.dice_lost
        if reason := who.occupied or (None if has_dice else events.NO_DICE):
            return reason
        declared = [table.fighters[index] for index in order.targets]
        targets = self.open_targets(table, who, [each for each in declared if each.side != who.side])
        if targets[1:] and self.bar_together(table, who, targets):
            del targets[1:]
        if not table.scene.trial:
            targets = self._pick_targets(table, who, targets, order.stays)
        if not targets:
            return self._come_to_nothing(table, who, order, declared[0])
        if order.aim and (reason := self.bar_aim(targets[0], order.aim)):
            return reason
        for target in targets:
            injury.note_if_felled(table, target)
            self.close_in(table, who, target)

        # The defense is chosen before anything that could tell a ruse from a real blow.
        name, seen, _, mark = action.announced(table, who, order)
        threat = self.threat(table, who)
        form = (f", in the form {BASIC_FORM}" if self.basic_form else ", as a Sword Form") * threat.form
        table.tell(Attacks(who, name, seen, tuple(targets), mark, form))
        defenses = {target: defending.commit(table, target, threat) for target in targets}
        dice = defending.allot(table, who, skill, self) if shared else None
        if dice == 0:
            return events.DROPPED
        throw = self.throw(table, who, name, targets, dice)
        self._pay(table, who, dice)
        self.resolve(table, order, threat, throw, defenses)
        return None

    def _come_to_nothing(self, table: Table, who: Fighter, order: Order, target: Fighter) -> str | None:
        """On a map, one who set out for a foe and finds no place beside it still goes as near as it can."""
        if target.side == who.side:
            return f"{target} is now an ally"
        reason, stride = self.bar_attacking(table, who, target), self.stride(table, who)
        shut_out = table.mapped and not who.reachable(stride, self.reach(who), (target,))
        if shut_out and not (order.stays or target.status.out):
            effects.advance(table, who, target, stride, self.reach(who))
        return reason

    def throw(
        self, table: Table, who: Fighter, name: str, targets: Sequence[Fighter], dice: int | None
    ) -> Throw:
        """With so many of the round's dice, or else with a whole pool of its own."""
        difficulty = self.base_difficulty(who, spoken(name)) | modifiers.hindrances(who)
        difficulty["several attacks"] = 0 if dice is None else who.status.series_difficulty
        if self.is_missile(who):
            difficulty |= modifiers.shooting(who, targets)
        if table.mapped:
            difficulty |= modifiers.from_the_ground(who, targets, self.is_missile(who))
        added = modifiers.attack_changes(who, targets) if who.changeable else None
        return modifiers.throw(table, who, "attack", self.skill(who), difficulty, targets[0], dice, "", added)

    def _pay(self, table: Table, who: Fighter, dice: int | None) -> None:
        if dice:
            status, pool, trial = who.status, who.pool(self.skill(who)), table.scene.trial
            status.attack_pool = max(status.attack_pool, pool)
            who.spend(pool, dice)
            which = f" for attack {trial.actions - len(status.plan)}" if trial and trial.actions > 1 else ""
            table.tell(events.SPENDS(who, dice=dice, which=which))
        if self.armed and who.wielded.row.kind is CROSSBOW:
            who.gain("unloaded")
            table.tell(events.PAYS(who, price="a turn to reload"))

    def resolve(self, table: Table, order: Order, threat: Threat, throw: Throw, defenses: Defenses) -> None:
        """Roll the attack and the defenses, and see what comes of them."""
        who, throws = threat.attacker, [throw]
        guards: list[Guard | None] = []
        for commitment in defenses.values():
            if commitment:
                commitment.offer_to_force(table, threat)
                throws.append(commitment.throw(table, threat))
                commitment.spend()
            guards.append(commitment.in_force(table).guard(threat) if commitment else None)
        counts = self.counts(who, order.aim) or table.fight.rules.spare_successes_add_damage == "all"
        nets = table.together(throws, NetSuccesses(tuple(guards), counts))
        type = who.wielded.traits.type if self.armed else ""
        for (target, commitment), net in zip(defenses.items(), nets, strict=True):
            blow = Blow(table, order.maneuver, who, target, net, order.aim, type)
            if table.powered:
                self._fire_powers(blow, threat, commitment)
            if commitment and net == STOPPED:
                commitment.in_force(table).stopped(blow, self.base_damage(blow), commitment)
                continue
            table.tell(Lands(who, target, net > 0, net if counts and commitment else 0))
            if net > 0:
                table.tell(Hit(target))
                self.land(blow)

    def _fire_powers(self, blow: Blow, threat: Threat, commitment: Commitment | None) -> None:
        """A blocked weapon hits, but the maneuver is spoiled. A weapon's powers need a blow at the body."""
        table, who, wounds = blow.table, blow.attacker, bool(self.base_damage(blow))
        blocked = commitment and blow.net == STOPPED and commitment.in_force(table).guard(threat) is ABSORBS
        hit = blow.net > 0 or bool(blocked and wounds)
        weapon = who.wielded.traits if self.armed and wounds else None
        defenses = [commitment.maneuver] if commitment else []
        table.attacked(who, blow.target, hit, weapon, [] if blocked else [blow.maneuver], defenses)


class ArmedAttack(Attack, frozen=True):
    """Made with the weapon in hand."""

    armed: ClassVar[bool] = True
    fencing: ClassVar[bool] = False
    """Whether it takes a weapon that is held, rather than a natural one."""

    def suits(self, sheet: Sheet) -> bool:
        return any(each.melee and not (self.fencing and each.traits.natural) for each in sheet.weapons)

    def bar_weapon(self, who: Fighter) -> str | None:
        if self.fencing and who.naturally_armed:
            return "not with a natural weapon"
        return None if who.melee_armed else "needs a melee weapon in hand"

    def bar(self, who: Fighter) -> str | None:
        if reason := self.bar_weapon(who):
            return reason
        empty = "unloaded" in who.status.conditions and who.wielded.row.kind is CROSSBOW
        return "the crossbow is not loaded" if empty else who.weapon_lock

    def base_recovery(self, who: Fighter) -> int:
        row = who.wielded.row
        return (row.kind is BOW and who.has("arrows-set-out") and row.ready_recovery) or row.recovery


class WeaponAttack(ArmedAttack, frozen=True):
    """Rolled at the weapon's difficulty."""

    extra_difficulty: ExtraDifficulty = 0

    def skill(self, who: Fighter) -> Skill:
        return who.weapon_skill

    def base_difficulty(self, who: Fighter, name: str) -> dict[str, int]:
        weapon = who.wielded
        return {weapon.name: weapon.row.difficulty, name: self.extra_difficulty}


class WoundingAttack(WeaponAttack, frozen=True):
    extra_dice: ExtraDice = 0

    def base_damage(self, blow: Blow) -> dict[str, int]:
        return {**blow.attacker.wielded.damage, spoken(blow.maneuver): self.extra_dice}


class Strike(WoundingAttack, frozen=True):
    basic_form: ClassVar[bool] = True


STRIKE = Maneuver("strike", Strike(), "A plain melee blow: Dexterity + Melee at the weapon's difficulty.")
