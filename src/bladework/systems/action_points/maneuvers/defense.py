"""The choice of a defense, and the roll to hit against an active one."""

from functools import lru_cache, partial
from itertools import product
from typing import Annotated, ClassVar

from bladework.engine import (
    NONE,
    Asks,
    Event,
    Kind,
    Maneuver,
    Throw,
    Topic,
    Wording,
    about,
    counted,
    spoken,
    total,
)
from bladework.systems.action_points import effects, modifiers
from bladework.systems.action_points.maneuvers.action import Action, Cost, Deed, Move, move_of
from bladework.systems.action_points.maneuvers.assurance import Assurance, Caution
from bladework.systems.action_points.rolls import Bid, Roller, Score

DEFENSE = Topic("defense", "How does {who} defend against {against}?", Asks.DEFENSE)

HITS = Wording("{who} hits {foe}.")
TURNED_ASIDE = Wording("{foe} turns {who}'s attack aside.")


class Defended(Event, frozen=True):
    move: Move
    actions: int

    def words(self) -> str:
        names = [spoken(name) for name in (self.move.name, *self.move.names) if name != "active"]
        means = f" with {' + '.join(names)}" if names else ""
        return f"{self.who} defends actively{means} ({self.cost()})."

    def cost(self) -> str:
        return counted(self.actions, "action")


class ActiveDefense(Action, frozen=True):
    rolled: ClassVar[bool] = True
    actions: Cost = 1
    defense: Annotated[int, about("Added to Defense")] = 0


ACTIVE = Maneuver(
    "active",
    ActiveDefense(),
    "Spend actions to roll the defense die.",
    Kind.DEFENSE,
    rules="""
    Ruling: The defender chooses before the roll to hit. An active defense costs {actions} of this round's
        actions; a passive one is free, and its die counts as 1. An attack meets one defense.
    """,
)


def _guard(attack: Deed, option: str) -> Move:
    """The move that an option such as `active+caution` names."""
    name, *extras = option.split("+")
    return move_of(attack.foe, name, extras)


def defense_cost(attack: Deed, option: str) -> int:
    return _guard(attack, option).cost(attack.foe) + attack.move.surcharge


def bar_defense(attack: Deed, option: str) -> str | None:
    if option == NONE:
        return None
    foe = attack.foe
    if foe.ruled_out.intersection(option.split("+")):
        return f"not among {foe}'s maneuvers"
    if foe.status.out:
        return "the unconscious cannot defend"
    if foe.status.hold:
        return "wrestlers defend only passively"
    if foe.status.conditions and foe.idled_by:
        return f"one who is {spoken(foe.idled_by)} defends only passively"
    if reason := _guard(attack, option).clash:
        return reason
    cost, left = defense_cost(attack, option), foe.status.actions
    return f"the defense costs {counted(cost, 'action')}, with {left} left" if cost > left else None


def ask_defense(attack: Deed) -> str:
    for extra in attack.move.added:
        extra.on_defense(attack, None)
    option = (NONE if attack.undefended else attack.defense) or _ask(attack)
    for extra in attack.move.added:
        extra.on_defense(attack, option)
    return option


def _ask(attack: Deed) -> str:
    foe = attack.foe
    options = _options(
        foe.maneuvers_of(ActiveDefense), foe.maneuvers_of(Assurance), foe.maneuvers_of(Caution)
    )

    def label(option: str) -> str:
        return (
            f"{_guard(attack, option).title.capitalize()} ({counted(defense_cost(attack, option), 'action')})"
        )

    def labels() -> dict[str, str]:
        return {option: "Passive (free)" if option == NONE else label(option) for option in options}

    bar = partial(bar_defense, attack)
    return attack.table.choose(foe, DEFENSE, options, bar, against=attack.who, about=attack, labels=labels)


@lru_cache(maxsize=32)
def _options(defenses: tuple[str, ...], assurances: tuple[str, ...], cautions: tuple[str, ...]) -> list[str]:
    """A defense takes only two extensions, so one short question can list every mix."""
    mixes = product(defenses, ("", *assurances), ("", *cautions))
    return [NONE, *("+".join([name, *sorted(filter(None, extras))]) for name, *extras in mixes)]


def beats_active(attack: Deed, wa: dict[str, int], option: str) -> bool:
    table, who, foe = attack.table, attack.who, attack.foe
    move, cost = _guard(attack, option), defense_cost(attack, option)
    effects.spend(table, foe, cost)
    table.tell(Defended(foe, move, cost))
    defense = {**modifiers.defense(foe), **attack.exposed}
    defense[f"{spoken(move.name)} defense"] = table.maneuvers[move.name].figures.defense
    die = Roller(table, foe, who, move.dice, move.rerolls).die(Score, total(defense))
    answer = Throw(foe, "defense", die, {"defense": defense}, who)
    hit = attack.oppose("attack", attack.die(Bid, total(wa)), answer, WA=wa) > 0
    table.tell((HITS if hit else TURNED_ASIDE)(who, foe=foe))
    return hit
