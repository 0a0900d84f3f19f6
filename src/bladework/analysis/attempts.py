"""One maneuver or power on its own: what `odds` prices and `resolve` settles."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from bladework.analysis import lone_powers
from bladework.engine.choices import NONE, Choice
from bladework.engine.conditions import ABSENT, SURPRISED
from bladework.engine.dice import dice
from bladework.engine.errors import BadInput, Illegal
from bladework.engine.events import Assumed
from bladework.engine.fight import Attempt, Entrant, Fight, Kind, State
from bladework.engine.names import find, listed, slug, spoken
from bladework.engine.powers.using import POWER_TARGET
from bladework.engine.table import AnyTable
from bladework.engine.tactics import obvious

MEAN_HEALTH = "that health which is written as dice is at its mean"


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
        self._is_power = _is_power(fight, self.attempt.maneuver)
        alert = {self.actor, self.attempt.actor}
        self.fight = _unrestricted(fight, self.attempt, alert)
        self._alerted = [index for index in sorted(alert) if _is_surprised(fight.entrants[index])]
        self._late = {index for index, entrant in enumerate(fight.entrants) if _is_late(entrant)}
        self._flags = [_flag(fight, text, self.attempt) for text in setup.circumstances]
        self._choices = {slug(key): value for key, value in setup.choices.items()}
        self.asked: set[str] = set()
        """The keys of the questions that have come up."""

    def _attempt(self, fight: Fight, names: Sequence[str], setup: Setup) -> Attempt:
        allies, targets = tuple(map(fight.index, setup.allies)), tuple(map(fight.index, setup.targets))
        helps = any(_is_power(fight, name) and not fight.powers[name].hostile for name in names)
        cast = [*([] if helps else [self.actor]), self.target, *allies, *targets]
        for index in cast:
            if cast.count(index) > 1:
                raise BadInput(f"{fight.entrants[index].name} is named twice: a fighter plays one part.")
        side = fight.entrants[self.actor].side
        for index in [] if helps else cast[1:]:
            if (fight.entrants[index].side == side) != (index in allies):
                fault = "is not on" if index in allies else "is on"
                hint = "" if index in allies else " A target is a foe; bring in a friend with --ally."
                raise BadInput(f"{fight.entrants[index].name} {fault} the actor's side, {side}.{hint}")
        main, extras = _parts(fight, names)
        if not fight.map and (barred := [name for name in names if fight.maneuvers[name].needs_map]):
            raise BadInput(f"{barred[0]} needs a map, and the encounter has none.")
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
            self._alerted, self._late = [], set()
        for index, name in self._flags:
            if name in table.conditions:
                table.set_condition(table.fighters[index], name)
            else:
                table.fighters[index].status.set_circumstance(name)
        for fighter in table.fighters:
            table.notice(fighter)
        if table.mapped:
            # One who is yet to arrive may have the square of another.
            for index in sorted(self._late):
                table.grid.rejoin(table.fighters[index])
            table.grid.settle()
        ignore_morale(table)
        # What was set going before the attempt is no part of it.
        table.pending = []
        return table.state()

    def begin(self, table: AnyTable) -> None:
        """The attempt's first step."""
        attempt = self.attempt
        actor, named = (
            table.fighters[attempt.actor],
            {attempt.target, *attempt.allies, *attempt.other_targets},
        )
        if actor.idled_by:
            raise Illegal(f"{actor} is {spoken(actor.idled_by)}")
        if self._is_power:
            lone_powers.start(table, attempt)
            named = {index for each in table.pending for index in each.targets}
        else:
            for index in (actor.index, *sorted(named)):
                if table.fighters[index].status.conditions and table.fighters[index].spared:
                    raise Illegal(f"{table.fighters[index]} is out of the fight")
            self.fight.system.attempt(table, attempt)
        for index in self._alerted:
            table.tell(Assumed(table.fighters[index], f"that {table.fighters[index]} is not surprised"))
        if self._late and self._late & {actor.index, *named}:
            table.tell(Assumed(actor, "that those yet to arrive are present"))

    def goes_on(self, table: AnyTable) -> bool:
        """Whether the attempt has steps left."""
        return table.midway() if self._is_power else table.unsettled()

    def _answer(self, table: AnyTable, choice: Choice[Any]) -> Any:
        key = slug(choice.topic.key)
        self.asked.add(key)
        if key not in self._choices:
            return settled(table, choice)
        labels = choice.labels() if choice.labels else {}
        options = {label: option for option, label in reversed(list(labels.items()))}
        options |= {str(option): option for option in choice.options}
        option = options[find(self._choices[key], options, key)]
        if reason := choice.why_not(option):
            raise Illegal(f"{key} {option}: {reason}")
        return option


def settled(table: AnyTable, choice: Choice[Any]) -> Any:
    """The obvious answer. Of a power's equally good targets it takes the first, so the odds name one."""
    answer = obvious(table, choice)
    return answer[:1] if choice.topic is POWER_TARGET and isinstance(answer, list) else answer


def ignore_morale(table: AnyTable) -> None:
    """Who runs afterwards is no part of one attempt."""
    for fighter in table.fighters:
        fighter.morale = None


def attempts_open(fight: Fight, actor: str, target: str) -> list[str]:
    """What a list of all odds holds."""
    user, other = fight.entrants[fight.index(actor)], fight.entrants[fight.index(target)]
    own = fight.powers_of(user)
    names = [name for name in fight.offered_to(own) if fight.maneuvers[name].has_odds]
    helpful = [name for name in names if _is_power(fight, name) and not own[name].hostile]
    # With nothing to use on an ally, the first maneuver says what is wrong with naming one.
    return helpful if helpful and user.side == other.side else names


def health_matters(fight: Fight, index: int, harm: int) -> bool:
    """Whether so much harm could come out otherwise, once this fighter's health is rolled."""
    entrant, system = fight.entrants[index], fight.system
    if not (entrant.health_dice and harm):
        return False
    thrown = dice(entrant.health_dice)
    least = max(len(thrown.sides) + thrown.bonus, entrant.wounds + 1)
    return least - entrant.wounds - harm <= system.thresholds(system.with_health(entrant.sheet, least))[0]


def _is_power(fight: Fight, name: str) -> bool:
    return fight.maneuvers[name].kind is Kind.POWER


def _names(fight: Fight, joined: str) -> list[str]:
    for name in map(slug, joined.split("+")):
        if name in fight.powers and name not in fight.maneuvers:
            raise BadInput(lone_powers.fires_by_itself(fight, name))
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


def _unrestricted(fight: Fight, attempt: Attempt, alert: set[int]) -> Fight:
    """The fight once all whom the attempt names have arrived, with each minded to do just what it says."""
    cast = (attempt.actor, attempt.target, *attempt.allies, *attempt.other_targets)
    now = max(fight.entrants[index].arrives for index in cast)
    wanted = (attempt.maneuver, *attempt.extras, *([attempt.defense] if attempt.defense else []))

    def readied(index: int, entrant: Entrant) -> Entrant:
        lifted = (*[ABSENT.name] * (index in cast), *[SURPRISED.name] * (index in alert))
        return structs.replace(
            entrant,
            maneuvers=None,
            tactics=wanted,
            arrives=1 if entrant.arrives <= now else entrant.arrives,
            surprised=entrant.surprised and index not in alert,
            conditions=tuple(each for each in entrant.conditions if each.name not in lifted),
        )

    return structs.replace(fight, entrants=tuple(readied(*each) for each in enumerate(fight.entrants)))


def _starts(entrant: Entrant, condition: str) -> bool:
    return any(each.name == condition for each in entrant.conditions)


def _is_surprised(entrant: Entrant) -> bool:
    return entrant.surprised or _starts(entrant, SURPRISED.name)


def _is_late(entrant: Entrant) -> bool:
    return entrant.arrives > 1 or _starts(entrant, ABSENT.name)


def _flag(fight: Fight, text: str, attempt: Attempt) -> tuple[int, str]:
    """The fighter and the circumstance or condition that `--with` names."""
    system, (who, _, written) = fight.system, text.rpartition(".")
    sides = {each.name: each.on for each in system.circumstances}
    sides |= {name: rule.on for name, rule in fight.conditions.items()}
    name = find(written, sides, "circumstance")
    return fight.index(who) if who else attempt.actor if sides[name] == "actor" else attempt.target, name
