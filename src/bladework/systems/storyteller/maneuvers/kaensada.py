"""The blows that only a student of Kaensada knows. The Chokehold is with the holds."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from bladework.engine import FACINGS, Assumed, Maneuver, Topic, Wording, about, in_squares, standing
from bladework.systems.storyteller import effects
from bladework.systems.storyteller.fighter import KAENSADA, REACH, Fighter, Skill, Table
from bladework.systems.storyteller.injury import Blow
from bladework.systems.storyteller.maneuvers.action import ExtraDice, Recovery
from bladework.systems.storyteller.maneuvers.brawling import UnarmedAttack, bar_lifting, strength_damage
from bladework.systems.storyteller.maneuvers.melee import ARM, LEG
from bladework.systems.storyteller.sheet import Sheet
from bladework.systems.storyteller.situation import Outcome

DIRECTION = Topic("direction", "Which way does {who} throw {against}?")

THROWN = Wording("{who} is thrown {gone:feet}.", effect="pushed")
COMES_DOWN = Wording("{who} comes down at {square}.")


class KaensadaAttack(UnarmedAttack, frozen=True):
    counts_successes: ClassVar[bool] = True
    extra_dice: ExtraDice = 0

    def suits(self, sheet: Sheet) -> bool:
        return sheet.kaensada > 0

    def bar(self, who: Fighter) -> str | None:
        return super().bar(who) if who.sheet.kaensada else "needs at least 1 in Kaensada"

    def skill(self, who: Fighter) -> Skill:
        return KAENSADA

    def base_damage(self, blow: Blow) -> dict[str, int]:
        return strength_damage(blow, self.extra_dice)


class FlyingKick(KaensadaAttack, frozen=True):
    legs: ClassVar[bool] = True
    lunges: ClassVar[bool] = True
    first_only: ClassVar[bool] = True
    counts_successes: ClassVar[bool] = False
    extra_dice: ExtraDice = 2
    run_up: Annotated[int, about("Feet of running space needed", low=0, high=30)] = 6

    def bar(self, who: Fighter) -> str | None:
        return super().bar(who) or ("cannot run while prone" if who.has("prone") else None)

    def bar_target(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        if who.distance(target) < self.run_up and not _run_assumed(table):
            return f"needs {self.run_up} feet of running space"
        if (
            table.mapped
            and self.run_up
            and (not table.ground.clear_run(who, target) or table.ground.between(who, target))
        ):
            return "needs a clear, straight run"
        return "cannot take a run while engaged" if self._engaged(table, who) else None

    def open_targets(self, table: Table, who: Fighter, among: Iterable[Fighter]) -> list[Fighter]:
        """One who is engaged has none, which spares asking that again for each foe."""
        return [] if self._engaged(table, who) else super().open_targets(table, who, among)

    def has_target(self, table: Table, who: Fighter) -> bool:
        return bool(self.open_targets(table, who, table.foes(who)))

    def close_in(self, table: Table, who: Fighter, target: Fighter) -> None:
        if not table.mapped:
            super().close_in(table, who, target)
        elif gone := table.grid.follow(who, table.grid.route(who, target, who.stride, REACH, straight=True)):
            table.ground.face(who, target)
            effects.has_advanced(table, who, target, gone)

    def _engaged(self, table: Table, who: Fighter) -> bool:
        return bool(self.run_up and not _run_assumed(table) and standing(who.within(REACH, table.foes(who))))

    def set_stage(self, table: Table, who: Fighter, target: Fighter, segment: int | None) -> None:
        if not table.mapped:
            table.tell(Assumed(who, f"a clear run of {self.run_up} feet"))

    def land(self, blow: Blow) -> None:
        strength = blow.target.sheet.strength
        if blow.wound_reaches(self.damage(blow), strength + 1, after_soak=False):
            blow.inflict("prone")
        elif not blow.target.has("prone"):
            blow.falls_short("knock {who} down", f"more damage successes than a Strength of {strength}")


def _run_assumed(table: Table) -> bool:
    return bool(table.scene.trial) and not table.mapped


FLYING_KICK = Maneuver(
    "flying-kick",
    FlyingKick(),
    "A running leap. The foe falls if the damage rolled beats its Strength.",
    rules="""
    Game: The difficulty is {difficulty}, and damage is Strength {extra_dice:+}.
    Ruling: It needs {run_up} feet to the target and no foe within reach, and must be the round's first
        attack.
    Ruling: On a map the run is straight, and crosses no wall, drop, rough ground, obstacle or fighter.
    """,
)


class JointBreak(KaensadaAttack, frozen=True):
    arms: ClassVar[int] = 1
    aims: ClassVar[tuple[str, ...]] = (ARM, LEG, "neck", "back")
    extra_dice: ExtraDice = 2
    successes_needed: Annotated[int, about("Successes that break the limb", low=1, high=20)] = 3

    def bar_aim(self, target: Fighter, aim: str) -> str | None:
        return None if aim in (ARM, LEG) else "cannot break the neck or the back"

    def land(self, blow: Blow) -> None:
        by_damage = blow.table.rules.joint_break_counts == "damage"
        if by_damage:
            broken = blow.wound_reaches(self.damage(blow), self.successes_needed, after_soak=False)
        else:
            blow.wound(self.damage(blow))
            broken = blow.net >= self.successes_needed
        if broken:
            blow.inflict(f"broken-{blow.aim}")
        else:
            needed = f"{self.successes_needed} or more {'damage' if by_damage else 'net'} successes"
            blow.falls_short(f"break {{who}}'s {blow.aim}", needed)


JOINT_BREAK = Maneuver(
    "joint-break",
    JointBreak(),
    "A heavy attack on an arm or a leg, which enough successes break.",
    rules="""
    Game: The difficulty is {difficulty}, and damage is Strength {extra_dice:+}. It takes {successes_needed}
        successes to break the limb, which is never the neck or the back.
    Ruling (joint_break_counts): Those are the successes to hit. Any hit deals the damage.
    """,
)


class Toss(KaensadaAttack, frozen=True):
    """The Throw, under a name that is not taken by a throw of the dice."""

    arms: ClassVar[int] = 2
    lunges: ClassVar[bool] = True
    feet_per_success: Annotated[int, about("Feet thrown for each net success", low=1, high=30)] = 1

    def bar_target(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        return "the target is stapled in place" if target.status.stapled else bar_lifting(who, target)

    def land(self, blow: Blow) -> None:
        table, feet, direction = blow.table, blow.net * self.feet_per_success, None
        if table.mapped and in_squares(feet):
            ways = [FACINGS[each] for each in table.grid.directions(blow.target, blow.attacker)[:-1]]
            direction = FACINGS.index(table.choose(blow.attacker, DIRECTION, ways, against=blow.target))
        blow.wound(self.damage(blow))
        blow.inflict("pushed", feet, direction)

    def take_effect(self, table: Table, who: Fighter, by: Fighter, outcome: Outcome) -> None:
        table.tell(THROWN(who, gone=outcome.amount))
        if outcome.direction is None:
            table.ground.push(who, by, outcome.amount, table.foes(who))
        elif table.grid.shove(who, outcome.direction, outcome.amount):
            table.tell(COMES_DOWN(who, square=table.ground.where(who)))
        effects.part(table, who)
        who.lose("arrows-set-out")
        effects.knock_down(table, who)


THROW = Maneuver(
    "throw",
    Toss(),
    "Hurls the foe away, further for each net success, to land prone.",
    rules="""
    Game: The difficulty is {difficulty}, and damage is Strength {extra_dice:+}. Each success throws the foe
        {feet_per_success} ft.
    Ruling: It needs no grapple first. The target lands prone.
    Ruling: On a map the thrower picks any direction but its own, and 3 feet or more is a square. A wall, a
        drop, a fighter or the edge stops the throw, which harms only by `wall_harm` or `drop_harm`.
    """,
)


class LegSweep(KaensadaAttack, frozen=True):
    legs: ClassVar[bool] = True
    recovery: Recovery = -2

    def land(self, blow: Blow) -> None:
        blow.wound(self.damage(blow))
        dexterity = blow.target.sheet.dexterity
        if blow.net > dexterity:
            blow.inflict("prone")
        elif not blow.target.has("prone"):
            blow.falls_short("knock {who} down", f"more net successes than a Dexterity of {dexterity}")


LEG_SWEEP = Maneuver(
    "leg-sweep",
    LegSweep(),
    "A low kick. The foe falls if the net successes beat its Dexterity.",
    rules="""
    Game: The difficulty is {difficulty}, and damage is Strength {extra_dice:+}.
    Ruling: Any hit deals the damage, and the target has no roll to keep its feet.
    """,
)
