"""One maneuver on its own: what `odds` prices and `resolve` settles."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from bladework.engine.choices import NONE, Choice
from bladework.engine.errors import BadInput, Illegal
from bladework.engine.fight import Attempt, Fight, Kind, State
from bladework.engine.names import find, listed, slug, spoken
from bladework.engine.table import AnyTable
from bladework.engine.tactics import obvious


class Setup(Struct, frozen=True):
    """All that can be said of an attempt but who tries what on whom."""

    defense: str | None = None
    """The target's active defence."""
    circumstances: Sequence[str] = ()
    """Or conditions. `rear` goes on whichever of the two it suits; `Brenna.prone` names the fighter."""
    allies: Sequence[str] = ()
    targets: Sequence[str] = ()
    choices: Mapping[str, str] = {}
    """Answers to the maneuver's own questions."""
    attack: str | None = None
    """Where the maneuver is a defence: the foe's attack that it meets, if not the basic one."""


class LoneAttempt:
    """An attempt with its names looked up, ready to run on any kind of table."""

    def __init__(self, fight: Fight, actor: str, target: str, maneuver: str, setup: Setup) -> None:
        self.actor, self.target = fight.index(actor), fight.index(target)
        names = _names(fight, maneuver)
        self.name = "+".join(names)
        self.attempt = self._attempt(fight, names, setup)
        self.fight = _unrestricted(fight, self.attempt)
        self._flags = [_flag(fight, text, self.attempt) for text in setup.circumstances]
        self._choices = {slug(key): value for key, value in setup.choices.items()}
        self.asked: set[str] = set()
        """The keys of the questions that have come up."""

    def _attempt(self, fight: Fight, names: Sequence[str], setup: Setup) -> Attempt:
        allies, targets = tuple(map(fight.index, setup.allies)), tuple(map(fight.index, setup.targets))
        cast = [self.actor, self.target, *allies, *targets]
        for index in cast:
            if cast.count(index) > 1:
                raise BadInput(f"{fight.entrants[index].name} is named twice: a fighter plays one part.")
        side = fight.entrants[self.actor].side
        for index in cast[1:]:
            if (fight.entrants[index].side == side) != (index in allies):
                fault = "is not on" if index in allies else "is on"
                hint = "" if index in allies else " A target is a foe; bring in a friend with --ally."
                raise BadInput(f"{fight.entrants[index].name} {fault} the actor's side, {side}.{hint}")
        main, extras = _parts(fight, names)
        if not fight.maneuvers[main].has_odds:
            raise BadInput(f"{main} is a routine move, with no odds to give and nothing to settle.")
        if fight.maneuvers[main].kind is Kind.DEFENSE:
            attack = _parts(fight, _names(fight, setup.attack) if setup.attack else [])
            return Attempt(self.target, self.actor, *attack, defense="+".join([main, *extras]))
        return Attempt(self.actor, self.target, main, extras, _defense(fight, setup.defense), allies, targets)

    def seat(self, table: AnyTable, state: State | None = None) -> State:
        """Ready the table for the attempt, circumstances and all, and give the state that it starts from."""
        table.tactics = [self._answer] * len(table.fighters)
        if state:
            table.restore(state)
        for index, name in self._flags:
            if name in table.conditions:
                table.set_condition(table.fighters[index], name)
            else:
                table.fighters[index].status.set_circumstance(name)
        for fighter in table.fighters:
            table.notice(fighter)
        return table.state()

    def begin(self, table: AnyTable) -> None:
        """The attempt's first step."""
        self.fight.system.attempt(table, self.attempt)

    def _answer(self, table: AnyTable, choice: Choice[Any]) -> Any:
        key = slug(choice.topic.key)
        self.asked.add(key)
        if key not in self._choices:
            return obvious(table, choice)
        labels = choice.labels() if choice.labels else {}
        options = {label: option for option, label in reversed(list(labels.items()))}
        options |= {str(option): option for option in choice.options}
        option = options[find(self._choices[key], options, key)]
        if reason := choice.why_not(option):
            raise Illegal(f"{key} {option}: {reason}")
        return option


def _names(fight: Fight, joined: str) -> list[str]:
    return [find(part, fight.maneuvers, "maneuver") for part in joined.split("+")]


def _parts(fight: Fight, names: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The main maneuver and its extras. Extras alone go with the basic attack."""
    if len(set(names)) < len(names):
        raise Illegal("each extra can be added only once")
    extras = tuple(name for name in names if fight.maneuvers[name].kind is Kind.EXTRA)
    main, *others = [name for name in names if name not in extras] or [fight.system.basic_attack]
    if others:
        raise Illegal(f"{listed(map(spoken, [main, *others]))} cannot be combined")
    return main, extras


def _defense(fight: Fight, written: str | None) -> str | None:
    if written is None or slug(written) in (NONE, "passive"):
        return None
    main, *extras = written.split("+")
    by_kind = {kind: [name for name, each in fight.maneuvers.items() if each.kind is kind] for kind in Kind}
    found = [
        find(main, by_kind[Kind.DEFENSE], "defense"),
        *(find(each, by_kind[Kind.EXTRA], "extra") for each in extras),
    ]
    return "+".join(found)


def _unrestricted(fight: Fight, attempt: Attempt) -> Fight:
    """The fight with everyone minded to do just what the attempt says, whatever their usual habits."""
    wanted = (attempt.maneuver, *attempt.extras, *([attempt.defense] if attempt.defense else []))
    entrants = tuple(structs.replace(each, maneuvers=None, tactics=wanted) for each in fight.entrants)
    return structs.replace(fight, entrants=entrants)


def _flag(fight: Fight, text: str, attempt: Attempt) -> tuple[int, str]:
    """The fighter and the circumstance or condition that `--with` names."""
    system, (who, _, written) = fight.system, text.rpartition(".")
    sides = {each.name: each.on for each in system.circumstances}
    sides |= {name: rule.on for name, rule in fight.conditions.items()}
    name = find(written, sides, "circumstance")
    return fight.index(who) if who else attempt.actor if sides[name] == "actor" else attempt.target, name
