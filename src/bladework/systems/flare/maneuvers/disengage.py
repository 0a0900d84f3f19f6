"""Disengage: a feint that covers a retreat."""

from typing import Annotated, ClassVar

from msgspec import structs

from bladework.engine import Maneuver, Topic, Wording, about, total
from bladework.systems.flare import effects
from bladework.systems.flare.fighter import Fighter, Table, engaged
from bladework.systems.flare.injury import Blow
from bladework.systems.flare.maneuvers.action import Aim, action_of, book_each, parties
from bladework.systems.flare.maneuvers.attack import Attack, free_attack
from bladework.systems.flare.maneuvers.movement import free_attackers
from bladework.systems.flare.rolls import BEST_CHANCE, AttackRoll, Grade, bands, grade, multiple
from bladework.systems.flare.sheet import Arm
from bladework.systems.flare.situation import BASIC_ATTACK, Forfeit, Retreat, Turn

BREAK_OFF = Topic("break-off", "Does {who} disengage with this attack?")

WILL_DISENGAGE = Wording("{who} looks for a chance to disengage from {target}.")
BACKS_OFF = Wording("{failure}{who} backs off {feet:feet}.", cost="the rest of the round")


class FeintRoll(AttackRoll, frozen=True):
    """Works if it would hit but for the foe's guard, and hits if it beats that too."""

    guard: int

    def read(self, total: int) -> Grade:
        if grade(total, self.strike_chance) is Grade.MISS:
            return Grade.MISS
        guarded = grade(total, self.strike_chance - self.guard)
        return Grade.TURNED if guarded is Grade.MISS else guarded

    def needs(self) -> str:
        works = max(0, min(self.strike_chance, BEST_CHANCE))
        return f"gets away on {works}, {bands(self.strike_chance - self.guard)}"


class Disengage(Attack, frozen=True):
    verb: ClassVar[str] = "feints at"
    offered_to: ClassVar[str] = "wary"
    any_target: ClassVar[bool] = True
    can_be_free: ClassVar[bool] = False

    strike_chance: Annotated[int, about("Added to the feint's strike chance")] = -20
    guard_per_rank: Annotated[int, about("The target's defense for each Shield or Defense rank", low=0)] = 3

    def half_move(self, fighter: Fighter) -> int:
        return 0

    def bar_weapon(self, table: Table, fighter: Fighter, weapon: Arm) -> str | None:
        return fighter.rooted() or (
            "is cornered" if fighter.has("cornered") or not table.ground.room(fighter) else None
        )

    def plan(self, blow: Blow, turn: Turn, aim: Aim) -> bool:
        """Every attack that is left may be the feint. The fighter decides as each one comes."""
        attacker = blow.attacker
        book_each(attacker, turn, blow.weapon, attacker.strikes_left(blow.weapon))
        blow.table.tell(WILL_DISENGAGE(attacker, target=blow.target))
        return True

    def perform(self, table: Table, turn: Turn) -> None:
        self.offer(table, turn.maneuver, structs.replace(turn, maneuver=BASIC_ATTACK), ("yes", "no"))

    def offer(self, table: Table, name: str, attack: Turn, answers: tuple[str, str] = ("no", "yes")) -> None:
        """Let the fighter feint in place of an attack."""
        fighter = table.fighters[attack.who]
        weapons = [
            each for each in fighter.ready() if not (each.range or self.bar_weapon(table, fighter, each))
        ]
        if weapons and engaged(table, fighter) and table.choose(fighter, BREAK_OFF, answers) == "yes":
            weapon = next((each for each in weapons if each.number == attack.weapon), weapons[0])
            super().perform(table, Turn(attack.who, name, attack.target, weapon.number))
        else:
            action_of(table, attack.maneuver).perform(table, attack)

    def resolve(self, blow: Blow, turn: Turn) -> None:
        table, attacker, target = blow.table, blow.attacker, blow.target
        shield = target.shield()
        rank, skill = max((target.sheet.defense_rank, "Defense"), (shield.rank if shield else 0, "Shield"))
        guard = multiple(self.guard_per_rank, rank, skill)
        chance = blow.strike_chance({"feint": self.strike_chance})
        grade = blow.roll_as(FeintRoll(total(chance), total(guard)), strike_chance=chance, guard=guard)
        if grade not in (Grade.MISS, Grade.TURNED) and table.rules.disengage_damages:
            blow.wound(grade)
        feet = attacker.tmr // 2
        table.scene.changes += [Retreat(attacker.index, target.index, feet), Forfeit(attacker.index)]
        failure = "The feint fails. " if grade is Grade.MISS else ""
        table.tell(BACKS_OFF(attacker, failure=failure, feet=feet))
        others = [foe for foe in free_attackers(table, attacker) if foe is not target]
        effects.provoke(table, attacker, [target, *others] if grade is Grade.MISS else others)

    def follow_up(self, table: Table, turn: Turn) -> None:
        """Saved fights may hold a free attack under this name."""
        free_attack(table, *parties(table, turn))


DISENGAGE = Maneuver(
    "disengage",
    Disengage(),
    "Turn an attack into a feint, to leave without a free attack.",
    rules="""
    Game: The feint is at {strike_chance:+}, and the target adds {guard_per_rank} to its defense for each
        Shield or Defense rank. It works if it would hit but for that. If it fails, the target gets a free
        attack.
    Ruling (disengage_damages): A feint that beats the added defense too does damage.
    Ruling: The fighter then moves half TMR and loses later attacks, whatever the roll. Other foes keep their
        free attacks.
    Game: Any attack may become the feint, and the fighter need not decide until that attack comes.
    Ruling: To spare everyone a question before every blow, it is offered only to one who has declared
        `disengage` or is `wary`. Neither costs anything, and the GM can set `wary` in mid-round.
    """,
)
