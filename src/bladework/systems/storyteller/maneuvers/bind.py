"""The Bind: a parry that locks two weapons together, and the contests of strength that follow."""

from typing import Annotated

from bladework.engine import NONE, Asks, ConditionRule, Kind, Maneuver, Sum, Topic, Wording, about
from bladework.systems.storyteller import effects, modifiers
from bladework.systems.storyteller.fighter import GRIP, Fighter, Table
from bladework.systems.storyteller.injury import Blow
from bladework.systems.storyteller.maneuvers.attack import Lands
from bladework.systems.storyteller.maneuvers.defending import Commitment, Threat
from bladework.systems.storyteller.maneuvers.defenses import PARRY, Parry, WeaponDefense
from bladework.systems.storyteller.rolls import ENGAGES, Guard, leader
from bladework.systems.storyteller.situation import Binding, Outcome

FORCE_BIND = Topic("bind", "{against} parries. Does {who} try for a bind?", Asks.EXTRA)
BLADES = Topic("blades", "Does {who} hold {against}'s weapon in the bind, or release it?")
HOLD, RELEASE = "hold", "release"

FORCES_BIND = Wording("{who} tries for a bind.")
CAUGHT_IN_BIND = Wording("{winner} holds {who}'s weapon in a bind.", effect="bound")
ALSO_BOUND = Wording(effect="bound")
DEADLOCKED = Wording("Neither {who} nor {foe} gives way, and the bind holds.")
BLADES_PART = Wording("{who}'s weapon and {foe}'s slide apart.")


class Bind(WeaponDefense, frozen=True):
    parrier_difficulty: Annotated[int, about("Difficulty for the one who parried", low=2, high=10)] = 6
    attacker_difficulty: Annotated[int, about("Difficulty for the one who attacked", low=2, high=10)] = 7
    held_difficulty: Annotated[int, about("Difficulty in later rounds", low=2, high=10)] = 6
    loser_difficulty: Annotated[int, about("Added for the last contest's loser", low=-8, high=8)] = 1

    def base_difficulty(self, table: Table, who: Fighter, threat: Threat) -> dict[str, int]:
        parry: Parry = table.maneuvers[PARRY.name].figures
        return parry.base_difficulty(table, who, threat)

    def bar(self, who: Fighter) -> str | None:
        return super().bar(who) or ("held fast" if who.status.clinch else None)

    def bar_threat(self, threat: Threat) -> str | None:
        return None if threat.armed and _can_bind(threat.attacker) else "needs a melee weapon to bind against"

    def can_be_forced(self, table: Table, threat: Threat, commitment: Commitment) -> bool:
        parried = isinstance(table.maneuvers[commitment.maneuver].figures, Parry)
        return parried and not self.bar_threat(threat) and not self.bar(commitment.who)

    def offer(self, table: Table, names: list[str], threat: Threat, commitment: Commitment) -> None:
        name = table.choose(threat.attacker, FORCE_BIND, [NONE, *names], against=commitment.who)
        if name != NONE:
            commitment.forced = name
            table.tell(FORCES_BIND(threat.attacker))

    def guard(self, threat: Threat) -> Guard:
        return ENGAGES

    def stopped(self, blow: Blow, damage: Sum, commitment: Commitment) -> None:
        """The first contest. A tie lets the blades slide."""
        table, parrier, attacker = blow.table, blow.target, blow.attacker
        table.tell(Lands(attacker, parrier, hit=False))
        sides = {parrier: {"parrying": self.parrier_difficulty}}
        sides[attacker] = {"attacking": self.attacker_difficulty}
        result, caller = _contest(table, sides), attacker if commitment.forced else parrier
        if result and _holds(table, *result, called=result[0] is caller):
            (winner, loser), name = result, commitment.forced or commitment.maneuver
            effects.defer(table, Outcome("bound", loser.index, winner.index, name))
        else:
            table.tell(BLADES_PART(parrier, foe=attacker))

    def take_effect(self, table: Table, who: Fighter, by: Fighter, outcome: Outcome) -> None:
        if _can_bind(who) and _can_bind(by) and not effects.got_away(table, who, by):
            _lock(table, by, who, outcome.maneuver)

    def keep_up(self, table: Table, who: Fighter, binding: Binding) -> None:
        """A later contest. A tie holds the bind, with no loser."""
        foe = table.fighters[binding.foe]
        assert isinstance(foe.status.clinch, Binding)
        bindings = {who: binding, foe: foe.status.clinch}
        sides = {
            each: {"bind": self.held_difficulty, "lost the last contest": self.loser_difficulty * its.lost}
            for each, its in bindings.items()
        }
        result = _contest(table, sides)
        for each, its in bindings.items():
            its.lost = result is not None and each is result[1]
        if result is None:
            table.tell(DEADLOCKED(who, foe=foe))
        elif _holds(table, *result, called=False):
            table.tell(CAUGHT_IN_BIND(result[1], winner=result[0]))
        else:
            effects.part(table, result[0])

    def on_parting(self, table: Table, who: Fighter, foe: Fighter) -> None:
        table.tell(BLADES_PART(who, foe=foe))
        who.lose("bound")
        foe.lose("bound")


def _can_bind(who: Fighter) -> bool:
    return who.melee_armed and not (who.status.clinch or who.status.out or who.naturally_armed)


def _contest(table: Table, sides: dict[Fighter, dict[str, int]]) -> tuple[Fighter, Fighter] | None:
    """The winner and the loser, unless they tie."""
    first, second = sides
    throws = [
        modifiers.throw(table, each, "bind", GRIP, sides[each], purpose="to control the blades")
        for each in sides
    ]
    lead = table.together(throws, leader)
    return None if not lead else (first, second) if lead > 0 else (second, first)


def _holds(table: Table, winner: Fighter, loser: Fighter, *, called: bool) -> bool:
    return table.choose(winner, BLADES, (HOLD, RELEASE), against=loser, about=called) == HOLD


def _lock(table: Table, winner: Fighter, loser: Fighter, maneuver: str) -> None:
    winner.status.clinch = Binding(loser.index, maneuver)
    loser.status.clinch = Binding(winner.index, maneuver, lost=True)
    effects.tell_if_up(table, CAUGHT_IN_BIND(loser, winner=winner), winner)
    table.tell(ALSO_BOUND(winner))


def _set_by_hand(table: Table, who: Fighter) -> None:
    if not who.weapon_lock and (foe := effects.partner(table, who, "bound", _can_bind)):
        _lock(table, foe, who, BIND.name)


BOUND = ConditionRule(
    "bound",
    "The weapon is locked with a foe's. Set by hand, that is a foe within reach.",
    present=lambda who: isinstance(who.status.clinch, Binding),
    begin=_set_by_hand,
    end=effects.part,
    detail=lambda who: "lost the last contest" * who.status.clinch.lost,
)

BIND = Maneuver(
    "bind",
    Bind(),
    "A parry, then Strength + Melee against each other. The winner may keep both weapons locked. The "
    "attacker may call for it too.",
    Kind.DEFENSE,
    rules="""
    Game: Either fighter may call for it before the parry. If the parry works, the one who parried rolls at
        difficulty {parrier_difficulty}, and the attacker at {attacker_difficulty}. The winner of each contest
        holds the bind or ends it.
    Ruling: The parry needs a success, and must cancel all the attack's. A tie in the first contest parts the
        blades, and a later one holds them with no loser. Later contests come at the end of each following
        round, at difficulty {held_difficulty} before the loser's {loser_difficulty:+}.
    Ruling: Both fighters are rooted, and their weapons are useless, but they can kick or use an empty hand.
        Dropping the weapon takes the turn and ends the bind.
    Ruling: On a map each keeps its own square. It fails if one moves out of reach in the same segment.
    Ruling: In a lone attempt, `--choose bind=bind` has the attacker call for it, and `--choose
        blades=release` has the winner end it.
    """,
)
