"""Aiming, popping up from cover, shooting on the move, and reloading."""

from typing import Annotated, ClassVar

from bladework.engine import Assumed, Event, Kind, Maneuver, Topic, Wording, about, counted, spoken
from bladework.systems.trollslayers import events, modifiers
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import STRIDE, Action, advances, ask_feet, walk
from bladework.systems.trollslayers.maneuvers.attack import SHOWS_SELF, Offense, ToHit, needs_missile
from bladework.systems.trollslayers.situation import Aim, Plan

ROUNDS = Topic("rounds", "For how many rounds does {who} aim?")

FORGOES_ATTACKS = Wording(cost="no attack for {rounds:#round}")
AIMS = Wording("{who} aims at {target}: {bonus:+} to hit so far.")


class Reloads(Event, frozen=True):
    left: int

    def words(self) -> str:
        to_go = f", with {counted(self.left, 'round')} to go" if self.left else ""
        return f"{self.who} reloads{to_go}."


class TakeAim(Action, frozen=True):
    targeted: ClassVar[bool] = True
    per_round: Annotated[int, about("Added to hit for each round of aiming", low=1, high=20)] = 1
    most_over_talent: Annotated[
        int, about("How far the bonus may pass the weapon talent", low=1, high=20)
    ] = 1

    def bar(self, fighter: Fighter) -> str | None:
        if fighter.has("blind"):
            return "cannot aim while blind"
        if fighter.status.aim and fighter.status.aim.bonus >= self.most(fighter):
            return "cannot aim any better"
        return needs_missile(fighter)

    def span(self, fighter: Fighter) -> tuple[int, int]:
        return 0, fighter.reach

    def most(self, fighter: Fighter) -> int:
        return fighter.weapon.talent + self.most_over_talent

    def assume_rounds(self, table: Table, fighter: Fighter) -> int:
        """In a lone attempt, aiming is priced by the shot that it leads to."""
        rounds = table.choose(fighter, ROUNDS, range(1, self.most(fighter) + 1))
        table.tell(Assumed(fighter, f"that {fighter} aims undisturbed, and shoots in the round after"))
        table.tell(events.FORGOES_ATTACK(fighter) if rounds == 1 else FORGOES_ATTACKS(fighter, rounds=rounds))
        return rounds

    def perform(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        if plan.target is None:
            table.tell(events.FOILED(fighter, reason="the target has fallen"))
            return
        status = fighter.status
        so_far = status.aim.bonus if status.aim else 0
        bonus = min(so_far + self.per_round, self.most(fighter))
        status.aim = Aim(plan.target, bonus)
        table.tell(AIMS(fighter, target=table.fighters[plan.target], bonus=bonus))


AIM = Maneuver(
    "aim",
    TakeAim(),
    "Spend the round to improve your next shot. Rounds of aiming add up.",
    rules="""
    Game: Each round of aiming gives {per_round:+} to hit, up to the weapon talent plus {most_over_talent}.
    Ruling: Aiming is for missiles, and takes the whole action. Shooting, moving, taking damage, changing
        target or weapon, or doing anything else ends it. A full aim cannot be held for another round.
    """,
)


class PopUpAttack(Offense, frozen=True):
    to_hit: ToHit = -2
    cover_lost: Annotated[int, about("Taken from the DEF that cover gives", low=0, high=20)] = 1
    most_cover: Annotated[int, about("The most DEF that cover then gives", low=0, high=20)] = 2

    def bar(self, fighter: Fighter) -> str | None:
        covered = fighter.cover or fighter.fight.map
        return needs_missile(fighter) or (None if covered else "needs cover of its own")

    def bar_target(self, fighter: Fighter, target: Fighter) -> str | None:
        covered = fighter.cover or fighter.ground.cover(target, fighter)
        return super().bar_target(fighter, target) or (None if covered else f"has no cover from {target}")

    def targets(self, table: Table, fighter: Fighter) -> list[Fighter]:
        return [foe for foe in super().targets(table, fighter) if not self.bar_target(fighter, foe)]

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        super().declare(table, fighter, plan)
        fighter.status.stance = plan.action
        assert plan.target is not None
        cover = fighter.cover or modifiers.quarters_hidden(table.fighters[plan.target], fighter)
        table.tell(SHOWS_SELF(fighter, cover=self.cover_left(cover)))

    def cover_left(self, cover: int) -> int:
        return min(max(0, cover - self.cover_lost), self.most_cover)

    def own_modifiers(self, fighter: Fighter, target: Fighter, plan: Plan) -> dict[str, int]:
        return {spoken(plan.action): self.to_hit}


POP_UP_ATTACK = Maneuver(
    "pop-up-attack",
    PopUpAttack(),
    "Bob up from cover for a hurried shot, and keep some of the cover.",
    rules="""
    Game: A pop-up attack has {to_hit:+} to hit. The attacker's cover is worth {cover_lost} less, and
        {most_cover:+} at most.
    Ruling: It needs cover and a missile, lasts the round, and allows no aim or bracing. The cover is lowered
        before it is capped.
    Ruling (shooting_keeps_cover): The game gives no price for an ordinary shot from cover, so it keeps all
        its cover, and popping up never pays. With the switch off, it loses the cover for the round.
    """,
)


class MovingShot(Offense, frozen=True):
    penalty: Annotated[int, about("Added to hit for each full stretch moved", low=-20, high=0)] = -1
    stretch: Annotated[int, about("Feet in a stretch", low=1, high=200)] = 5

    def bar(self, fighter: Fighter) -> str | None:
        return needs_missile(fighter) or (None if fighter.pace else "cannot move")

    def span(self, fighter: Fighter) -> tuple[int, int]:
        return fighter.pace, fighter.reach

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        super().declare(table, fighter, plan)
        assert plan.target is not None
        target = table.fighters[plan.target]
        retreats = [*range(-STRIDE, -fighter.pace, -STRIDE), -fighter.pace]
        options = sorted([*retreats, *advances(fighter, target)], key=abs)
        in_range = [feet for feet in options if fighter.distance(target) - feet <= fighter.reach]
        if table.ground.sees(fighter, target):
            plan.feet = ask_feet(table, fighter, target, in_range or options)
        else:
            plan.feet = fighter.pace

    def move(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        """One who cannot see its target goes only as far as the first place from which it can."""
        if plan.target is not None and not table.ground.sees(fighter, target := table.fighters[plan.target]):
            plan.feet = walk(table, fighter, target, fighter.pace, reach=fighter.reach)
        else:
            super().move(table, fighter, plan)

    def own_modifiers(self, fighter: Fighter, target: Fighter, plan: Plan) -> dict[str, int]:
        # The penalty for shooting from horseback covers the horse's movement.
        feet = 0 if fighter.has("mounted") else abs(plan.feet)
        return {f"moved {feet} ft": self.penalty * (feet // self.stretch)}


MOVING_SHOT = Maneuver(
    "moving-shot",
    MovingShot(),
    "Advance or give ground, then shoot. Distance spoils the shot.",
    rules="""
    Game: A shot has {penalty:+} to hit for each {stretch} feet moved.
    Ruling: Only full stretches in this round count, and there is no cap.
    """,
)


class Reload(Action, frozen=True):
    def bar(self, fighter: Fighter) -> str | None:
        if not fighter.unloaded:
            return "has nothing to reload"
        return f"cannot reload while {fighter.hampered}" if fighter.hampered else None

    def perform(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        status = fighter.status
        unloaded = list(status.unloaded)
        unloaded.remove(status.in_hand)
        status.unloaded = tuple(unloaded)
        table.tell(Reloads(fighter, unloaded.count(status.in_hand)))


RELOAD = Maneuver("reload", Reload(), "Spend the round loading a crossbow.", Kind.ROUTINE)
