"""All-out attack and all-out defense."""

from typing import Annotated, ClassVar

from bladework.engine import Event, Kind, Maneuver, Topic, about, counted, limits, spoken
from bladework.systems.trollslayers import events
from bladework.systems.trollslayers.fighter import Fighter, Table
from bladework.systems.trollslayers.maneuvers.action import TARGET, Action, advances, ask_feet
from bladework.systems.trollslayers.maneuvers.attack import FIRST_BLOW, Offense, needs_melee
from bladework.systems.trollslayers.maneuvers.feint import Feint
from bladework.systems.trollslayers.situation import Blow, Plan

OPTION = Topic("option", "Which all-out attack does {who} make?")
TWO_ATTACKS, BONUS = "two-attacks", "bonus"


class TakesStance(Event, frozen=True):
    """A stance that changes DEF for the round."""

    defense: int

    def words(self) -> str:
        return f"{self.who} has {self.defense:+} DEF for the round."

    def cost(self) -> str:
        return f"{self.defense:+} DEF this round" if self.defense < 0 else ""


class GoesAllOut(TakesStance, frozen=True):
    extra_attacks: int
    bonus: int
    feint: bool

    def words(self) -> str:
        gain = counted(self.extra_attacks, "extra attack") if self.extra_attacks else f"{self.bonus:+} to hit"
        price = f" at {self.defense:+} DEF" if self.defense else ""
        return f"{self.who} takes {gain}{price}{', and opens with a feint' if self.feint else ''}."


class AllOutAttack(Offense, frozen=True):
    # The first attack and an off hand's make up the rest of the limit.
    extra_attacks: Annotated[
        int, about("Attacks added by the first option", low=1, high=limits.ATTACKS - 2)
    ] = 1
    bonus: Annotated[int, about("Added to hit by the second option", low=-20, high=20)] = 2
    defense: Annotated[int, about("Added to DEF for the round", low=-20, high=0)] = -2

    def bar(self, fighter: Fighter) -> str | None:
        return needs_melee(fighter)

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        option = self._option(table, fighter, plan)
        if option == BONUS:
            plan.blows = [Blow(bonus=self.bonus)]
        else:
            first = FIRST_BLOW if option == TWO_ATTACKS else Blow(feint=option)
            plan.blows = [first, *[Blow(extra=True)] * self.extra_attacks]
        exposed = option == BONUS or table.rules.all_out_penalty == "both-options"
        if exposed:
            fighter.status.stance = plan.action
        defense, feint = self.defense if exposed else 0, bool(plan.blows[0].feint)
        table.tell(GoesAllOut(fighter, defense, len(plan.blows) - 1, self.bonus, feint))

    def guard(self) -> int:
        return self.defense

    def _option(self, table: Table, fighter: Fighter, plan: Plan) -> str:
        """More attacks, the bonus, or the name of a feint to make in place of the first of more attacks."""
        assert plan.target is not None
        target = table.fighters[plan.target]
        names = (name for name in fighter.maneuvers_of(Feint) if name not in fighter.ruled_out)
        feints = {name: table.maneuvers[name].figures for name in names}

        def bar(option: str) -> str | None:
            feint = feints.get(option)
            return (feint.bar(fighter) or feint.bar_target(fighter, target)) if feint else None

        def labels() -> dict[str, str]:
            return {
                TWO_ATTACKS: "Attack twice"
                if self.extra_attacks == 1
                else f"{self.extra_attacks + 1} attacks",
                BONUS: f"{self.bonus:+} to hit",
                **{name: f"{spoken(name).capitalize()}, then attack" for name in feints},
            }

        options = [TWO_ATTACKS, BONUS, *feints]
        return table.choose(fighter, OPTION, options, bar, against=target, about=self, labels=labels)


ALL_OUT_ATTACK = Maneuver(
    "all-out-attack",
    AllOutAttack(),
    "Lower your guard for an extra melee attack, which may follow a feint, or for a bonus to hit.",
    rules="""
    Game: Make one attack and {extra_attacks} more, or one with {bonus:+} to hit, and take {defense:+} DEF.
    Ruling (all_out_penalty): Both options lower DEF, for the whole round.
    Ruling: It is for melee only. The added attack comes with the extra attacks, at any foe in reach. With two
        weapons it adds to both hands' attacks, or gives the bonus to the first.
    """,
)


class AllOutDefense(Action, frozen=True):
    takes_turn: ClassVar[bool] = False
    defense: Annotated[int, about("Added to DEF for the round", low=0, high=20)] = 2

    def declare(self, table: Table, fighter: Fighter, plan: Plan) -> None:
        """One who is not yet in melee may advance behind the guard."""
        self.adopt(table, fighter, plan.action)
        foes = fighter.nearest(table.standing_foes(fighter))
        if foes and (options := advances(fighter, foes[0])):
            plan.feet = ask_feet(table, fighter, foes[0], [0, *options])
            plan.target = table.choose(fighter, TARGET, foes).index if plan.feet else None

    def adopt(self, table: Table, fighter: Fighter, name: str) -> None:
        fighter.status.stance = name
        table.tell(TakesStance(fighter, self.defense))
        table.tell(events.FORGOES_ATTACK(fighter))

    def guard(self) -> int:
        return self.defense


ALL_OUT_DEFENSE = Maneuver(
    "all-out-defense",
    AllOutDefense(),
    "Give up attacking to be harder to hit.",
    Kind.DEFENSE,
    rules="""
    Game: Make no attack, and gain {defense:+} DEF.
    Ruling: It lasts the whole round, against every attack and feint. A fighter who is not yet in melee may
        advance meanwhile.
    """,
)
