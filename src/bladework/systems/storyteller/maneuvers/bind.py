"""The Bind: a parry that locks two weapons together, and the contests of strength that follow."""

from typing import Annotated

from bladework.engine import about
from bladework.systems.storyteller import effects, events, pools
from bladework.systems.storyteller.fighter import GRIP, Fighter, Table
from bladework.systems.storyteller.maneuvers.defenses import Parry, Threat, WeaponDefense
from bladework.systems.storyteller.rolls import BINDS, Guard, leader
from bladework.systems.storyteller.situation import Binding, Effect, Outcome
from bladework.systems.storyteller.topics import BLADES, HOLD, RELEASE


class Bind(WeaponDefense, frozen=True):
    parrier_difficulty: Annotated[int, about("Difficulty for the one who parried", low=2, high=10)] = 6
    attacker_difficulty: Annotated[int, about("Difficulty for the one who attacked", low=2, high=10)] = 7
    held_difficulty: Annotated[int, about("Difficulty in later rounds", low=2, high=10)] = 6
    loser_difficulty: Annotated[int, about("Added for the last contest's loser", low=-8, high=8)] = 1

    def base_difficulty(self, table: Table, who: Fighter, threat: Threat) -> dict[str, int]:
        parry: Parry = table.maneuvers["parry"].figures
        return parry.base_difficulty(table, who, threat)

    def bar(self, who: Fighter) -> str | None:
        return super().bar(who) or ("held fast" if who.entangled else None)

    def threat_bar(self, threat: Threat) -> str | None:
        if threat.attack.armed and effects.can_bind(threat.attacker):
            return None
        return "needs a melee weapon to bind against"

    def guard(self, threat: Threat) -> Guard:
        return BINDS

    def force(self, table: Table, name: str, parrier: Fighter, attacker: Fighter, caller: Fighter) -> None:
        """The contest after a parry that worked. A tie lets the blades slide."""
        sides = {
            parrier: {"parrying": self.parrier_difficulty},
            attacker: {"attacking": self.attacker_difficulty},
        }
        result = _contest(table, sides)
        if result and _holds(table, *result, called=result[0] is caller):
            winner, loser = result
            table.scene.outcomes.append(Outcome(Effect.BOUND, loser.index, winner.index, name))
        else:
            table.tell(events.BladesPart(parrier, attacker))

    def strain(self, table: Table, who: Fighter, binding: Binding) -> None:
        """A later round of the bind. A tie holds it, with no loser."""
        foe = table.fighters[binding.foe]
        assert foe.status.binding
        bindings = {who: binding, foe: foe.status.binding}
        sides = {
            each: {"bind": self.held_difficulty, "lost the last contest": self.loser_difficulty * its.lost}
            for each, its in bindings.items()
        }
        result = _contest(table, sides)
        for each, its in bindings.items():
            its.lost = result is not None and each is result[1]
        if result is None:
            table.tell(events.Deadlocked(who, foe))
        elif _holds(table, *result, called=False):
            table.tell(events.Bound(result[1], result[0]))
        else:
            effects.end_bind(table, result[0])


def _contest(table: Table, sides: dict[Fighter, dict[str, int]]) -> tuple[Fighter, Fighter] | None:
    """The winner and the loser, unless they tie."""
    first, second = sides
    throws = [
        pools.throw(table, each, "bind", GRIP, sides[each], purpose="to control the blades") for each in sides
    ]
    lead = table.together(throws, leader)
    return None if not lead else (first, second) if lead > 0 else (second, first)


def _holds(table: Table, winner: Fighter, loser: Fighter, *, called: bool) -> bool:
    return table.choose(winner, BLADES, (HOLD, RELEASE), against=loser, about=called) == HOLD
