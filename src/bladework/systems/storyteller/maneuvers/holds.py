"""The Grapple and the Chokehold, and breaking free of them."""

from typing import Annotated, ClassVar

from bladework.engine import (
    ConditionBegins,
    ConditionRule,
    Kind,
    Maneuver,
    Throw,
    Wording,
    about,
    counted,
    spoken,
)
from bladework.systems.storyteller import effects, events, modifiers
from bladework.systems.storyteller.fighter import Fighter, Skill, Table
from bladework.systems.storyteller.injury import Blow
from bladework.systems.storyteller.maneuvers.action import Action, Difficulty
from bladework.systems.storyteller.maneuvers.brawling import BrawlingAttack, bar_lifting
from bladework.systems.storyteller.maneuvers.kaensada import KaensadaAttack
from bladework.systems.storyteller.rolls import AtLeast, leader, margin
from bladework.systems.storyteller.situation import Held, Holding, Order, Outcome

SEIZED = Wording("{holder} has {who} {how}.", effect="held")
HOLD_SLIPS = Wording("{holder}'s hold on {who} does not take: one of them was caught first.")
GOT_AWAY = Wording("{who} has moved off before {holder}'s hold can take.")
WRESTLES = Wording("{holder} leads {who} by {lead:#success}.")
SQUEEZED = Wording("{holder} chokes {who} as the round ends.")
STILL_HELD = Wording("{who} cannot break the hold.")
FREED = Wording("{who} is free of {holder}'s hold.", effect="freed")


class Hold:
    """What the two holds share."""

    __slots__ = ()

    def bar_target(self, table: Table, who: Fighter, target: Fighter) -> str | None:
        return "the target is held already" if target.hold else bar_lifting(who, target)

    def on_parting(self, table: Table, who: Fighter, foe: Fighter) -> None:
        held, holder = (who, foe) if who.hold else (foe, who)
        held.lose("held", "pinned", *["choked"] * _choked(held))
        if not held.status.out:
            effects.tell_if_up(table, FREED(held, holder=holder))


def _choked(who: Fighter) -> bool:
    return bool(who.hold and who.hold.rounds)


def _seize(table: Table, who: Fighter, hold: Held) -> None:
    """Of two holds gained in one segment that cannot both stand, the first does."""
    holder = table.fighters[hold.foe]
    if who.status.out or holder.status.out:
        return
    if who.hold or holder.status.clinch:
        effects.tell_if_up(table, HOLD_SLIPS(who, holder=holder), holder)
        return
    if effects.got_away(table, who, holder):
        effects.tell_if_up(table, GOT_AWAY(who, holder=holder), holder)
        return
    effects.part(table, who)
    who.status.clinch, holder.status.clinch = hold, Holding(who.index, hold.maneuver)
    if table.mapped:
        table.ground.join(holder, who)
    effects.tell_if_up(
        table, SEIZED(who, holder=holder, how="by the throat" if hold.rounds > 0 else "in a hold"), holder
    )
    table.tell(events.PAYS(holder, price="no attack or defense while holding on"))
    if hold.pinned:
        effects.tell_if_up(table, ConditionBegins(who, PINNED), holder)


class Grapple(Hold, BrawlingAttack, frozen=True):
    arms: ClassVar[int] = 1
    lunges: ClassVar[bool] = True
    counts_successes: ClassVar[bool] = True
    difficulty: Difficulty = 6
    successes_to_pin: Annotated[int, about("The running total that pins", low=1, high=20)] = 3

    def land(self, blow: Blow) -> None:
        throw = self._wrestling(blow.table, blow.target, blow.maneuver, "to resist the hold")
        throw.goal = AtLeast(blow.net).goal
        lead = min(blow.net - max(0, blow.table.together([throw], max)), self.successes_to_pin)
        if lead <= 0:
            blow.resisted()
        else:
            blow.inflict("pinned" if lead == self.successes_to_pin else "held", lead)

    def take_effect(self, table: Table, who: Fighter, by: Fighter, outcome: Outcome) -> None:
        _seize(table, who, Held(by.index, outcome.maneuver, outcome.amount, outcome.effect == "pinned"))

    def keep_up(self, table: Table, held: Fighter, hold: Held) -> None:
        """A later round of the contest. A pin lasts until the total is back to nothing."""
        holder = table.fighters[hold.foe]
        throws = [
            self._wrestling(table, holder, hold.maneuver, "to keep the hold"),
            self._wrestling(table, held, hold.maneuver, "to break the hold"),
        ]
        hold.lead = min(hold.lead + table.together(throws, margin), self.successes_to_pin)
        if hold.lead <= 0:
            effects.part(table, held)
        elif hold.lead == self.successes_to_pin and not hold.pinned:
            hold.pinned = True
            table.tell(ConditionBegins(held, PINNED))
        else:
            table.tell(WRESTLES(held, holder=holder, lead=hold.lead))

    def _wrestling(self, table: Table, who: Fighter, name: str, purpose: str) -> Throw:
        difficulty = self.base_difficulty(who, spoken(name))
        return modifiers.throw(table, who, "wrestling", who.brawling, difficulty, purpose=purpose)


GRAPPLE = Maneuver(
    "grapple",
    Grapple(),
    "A wrestling contest that runs from round to round, until the foe is pinned or free.",
    rules="""
    Game: The difficulty is {difficulty}, with {kaensada_difficulty:+} for Kaensada. A running total of
        {successes_to_pin} net successes pins.
    Ruling: Both wrestle when it lands, and again at the end of each later round. The total goes no higher
        than a pin, and at 0 the hold ends. If two holds clash in one segment, the one rolled first stands.
    Ruling: It deals no damage. A held fighter can attack and parry, but not move or dodge. A pinned one, like
        the holder, does nothing but wrestle.
    """,
)


class Chokehold(Hold, KaensadaAttack, frozen=True):
    arms: ClassVar[int] = 2
    lunges: ClassVar[bool] = True
    escape_difficulty: Annotated[
        int, about("Difficulty for both when the victim struggles", low=2, high=10)
    ] = 6

    def takes_hold(self, net: int, target: Fighter) -> bool:
        return net > target.sheet.strength

    def land(self, blow: Blow) -> None:
        sheet = blow.target.sheet
        if self.takes_hold(blow.net, blow.target):
            blow.inflict("held", sheet.stamina)
        else:
            blow.falls_short("choke {who}", f"more net successes than a Strength of {sheet.strength}")

    def take_effect(self, table: Table, who: Fighter, by: Fighter, outcome: Outcome) -> None:
        if outcome.effect == "held":
            _seize(table, who, Held(by.index, outcome.maneuver, rounds=outcome.amount))
            if who.hold and who.hold.foe == by.index:
                table.scene.upkeep.append(who.index)
        elif who.band != who.incapacitated:
            table.impose(who, "unconscious")
            table.notice(who)

    def keep_up(self, table: Table, held: Fighter, hold: Held) -> None:
        """Armor is no help. Passing out waits until it is known whether the wound has done worse."""
        squeeze = Blow(table, hold.maneuver, table.fighters[hold.foe], held, net=1)
        table.tell(SQUEEZED(held, holder=squeeze.attacker))
        squeeze.wound(self.damage(squeeze), soak={"Stamina": held.sheet.stamina})
        if hold.rounds > 1:
            hold.rounds -= 1
        else:
            squeeze.inflict("unconscious")


CHOKEHOLD = Maneuver(
    "chokehold",
    Chokehold(),
    "Takes hold if the net successes beat the foe's Strength, then wounds until the foe passes out.",
    rules="""
    Game: The difficulty is {difficulty}. After as many rounds as its Stamina, the victim passes out.
    Ruling: The holder's Strength is rolled as damage at the end of each round, this one included, and armor
        does not soak it. A victim who passes out is out of the fight.
    Ruling: The holder does nothing else. The victim is held, and may spend its turn to `break-free` by
        winning Strength + Brawl or Kaensada, at difficulty {escape_difficulty}.
    """,
)


class BreakFree(Action, frozen=True):
    remedy: ClassVar[bool] = True

    def bar(self, who: Fighter) -> str | None:
        return None if _choked(who) else "not in a chokehold"

    def perform(self, table: Table, who: Fighter, order: Order) -> None:
        hold = who.hold
        assert hold
        difficulty = {spoken(hold.maneuver): table.maneuvers[hold.maneuver].figures.escape_difficulty}
        throws = [
            modifiers.throw(table, each, "struggle", _muscle(each), difficulty, purpose=f"to {aim} the hold")
            for each, aim in ((who, "break"), (table.fighters[hold.foe], "keep"))
        ]
        if table.together(throws, leader) > 0:
            effects.part(table, who)
        else:
            table.tell(STILL_HELD(who))


def _muscle(who: Fighter) -> Skill:
    return Skill("strength", "kaensada" if who.sheet.kaensada > who.sheet.brawl else "brawl")


BREAK_FREE = Maneuver("break-free", BreakFree(), "Struggle against a chokehold.", Kind.ROUTINE, rolled=True)


def _set_by_hand(table: Table, who: Fighter, name: str = "held") -> None:
    if name == "choked" and who.hold and not _choked(who):
        effects.part(table, who)
    if who.hold:
        return
    if foe := effects.partner(table, who, name, lambda each: each is who or not each.status.clinch):
        chokehold = Held(foe.index, CHOKEHOLD.name, rounds=who.sheet.stamina)
        _seize(table, who, chokehold if name == "choked" else Held(foe.index, GRAPPLE.name, lead=1))


def _pin(table: Table, who: Fighter) -> None:
    _set_by_hand(table, who, "pinned")
    if hold := who.hold:
        hold.pinned = True
        if not hold.rounds:
            hold.lead = table.maneuvers[hold.maneuver].figures.successes_to_pin


HELD = ConditionRule(
    "held",
    "Grappled or choked: cannot move or dodge. Set by hand, it is a grapple by a foe within reach.",
    present=lambda who: who.hold,
    begin=_set_by_hand,
    end=effects.part,
    detail=lambda who: "" if _choked(who) else f"behind by {who.hold.lead}",
)
PINNED = ConditionRule(
    "pinned",
    "Held, and able only to wrestle.",
    present=lambda who: who.hold and who.hold.pinned,
    begin=_pin,
    end=effects.part,
)
CHOKED = ConditionRule(
    "choked",
    "Held, wounded each round, and soon unconscious. Set by hand, it begins with the next round.",
    present=_choked,
    begin=lambda table, who: _set_by_hand(table, who, "choked"),
    end=effects.part,
    detail=lambda who: f"passes out in {counted(who.hold.rounds, 'round')}",
)
