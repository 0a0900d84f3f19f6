"""The one way that rules reach the outside. What answers the table's questions decides the mode."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from typing import Any, Generic, TypeVar

from bladework.engine.choices import IDLE, Asks, Choice, OptionT, Topic
from bladework.engine.conditions import ABSENT, ROUND, Duration
from bladework.engine.events import ConditionBegins, ConditionEnds, Event, Sum, Throw, Wording
from bladework.engine.fight import Fight, Maneuver, Result
from bladework.engine.fighter import FALLEN, AnyFighter, FighterT
from bladework.engine.ground import Ground
from bladework.engine.powers import moments
from bladework.engine.powers.definitions import WeaponTraits
from bladework.engine.powers.game import PowerRules
from bladework.engine.powers.pending import Pending, Task
from bladework.engine.rolls import Roll, T, chances
from bladework.engine.system import RulesT, SceneT
from bladework.engine.table_state import TableState
from bladework.engine.tactics import Tactic, tactic

ItemT = TypeVar("ItemT")

Step = Callable[["AnyTable"], None]

_RISES = Wording("{who} is back in the fight.")
_IMPASSE = Wording("The sides have no way to reach one another.")
_IDLED = Wording("{who} takes no action: {condition:spoken}.")


class _OutOfRounds(Exception):
    pass


class Table(TableState[FighterT, SceneT], ABC, Generic[FighterT, SceneT, RulesT]):
    """Holds one fight in progress. It is not to be shared between threads."""

    # For speed, as in `Fighter`.
    __slots__ = (
        "conditions", "ground", "has_morale", "listening", "maneuvers", "next_step", "opening", "powered",
        "rules", "steps", "tactics",
    )  # fmt: skip

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        system = fight.system
        self.rules: RulesT = fight.rules
        self.maneuvers: Mapping[str, Maneuver] = fight.maneuvers
        self.conditions = fight.conditions
        self.tactics: list[Tactic | None] = [tactic(fight, each) for each in fight.entrants]
        """By fighter. None leaves that fighter's choices open."""
        self.powered = bool(fight.powers)
        """Whether `attacked` can fire anything, so that a hot path may skip the call."""
        self.listening = type(self).tell is not Table.tell
        """Whether `tell` does anything, so that a hot path may skip making the event."""
        acting = any(rule.each_round for rule in self.conditions.values())
        acting |= bool(fight.map and (fight.map.wall_harm or fight.map.drop_harm))
        self.has_morale = any(each.morale for each in fight.entrants)
        eventful = self.powered or acting or self.has_morale
        self.next_step: Step = moments.step if eventful else system.step
        if fight.map and system.map_rules:
            self.grid = system.map_rules.grid(self)
        self.ground: Ground = self.grid if self.mapped else system.ground.laid_for(self)
        for fighter in self.fighters:
            fighter.ground = self.ground
        self.steps = 0
        """How many have run to their end."""
        self.admit(self.fighters)
        self.opening = self.state()

    # What rules call: dice, questions and events

    @abstractmethod
    def roll(
        self, who: AnyFighter, label: str, roll: Roll[T], against: AnyFighter | None = None, **sums: Sum
    ) -> T:
        """Make a roll and read it. `sums` explain its figures; the first is the one that a GM may adjust."""

    def detail(self, who: AnyFighter, label: str, roll: Roll[T]) -> T:
        """A roll that only colours the story. Nothing but an event may depend on it."""
        reading: T = chances(roll)[0][0]
        return reading

    @abstractmethod
    def together(self, throws: Sequence[Throw], merge: Callable[[Sequence[Any]], T]) -> T:
        """Several rolls of which the rules need only what `merge` makes: an order, or a contest's margin.

        `merge` is pure and hashable by value (a function, or a frozen struct that can be called), since
        analysis tabulates it once.
        """

    @abstractmethod
    def lot(self, items: Sequence[ItemT]) -> ItemT:
        """One of these, drawn evenly by the program."""

    @abstractmethod
    def wound(
        self,
        target: AnyFighter,
        who: AnyFighter,
        label: str,
        roll: Roll[int],
        soak: Throw | None = None,
        nonlethal: float = 0,
        **sums: Sum,
    ) -> None:
        """Roll harm, less any soak roll, where the rules need not know how much. Analysis does not branch."""

    def choose(
        self,
        who: AnyFighter,
        topic: Topic,
        options: Sequence[OptionT],
        bar: Callable[[OptionT], str | None] | None = None,
        against: AnyFighter | None = None,
        about: Any = None,
        labels: Callable[[], Mapping[OptionT, str]] | None = None,
        weighed: int | None = None,
    ) -> OptionT:
        """Have a fighter pick an option. `bar` gives the reason that one is illegal. No choice may follow
        harm in the same step. An action question may give `IDLE`; any other needs a legal option."""
        if who.status.conditions and topic.asks is Asks.ACTION and self.loses_turn(who):
            return IDLE  # type: ignore[return-value]
        option: OptionT = self._choose(Choice(who, topic, options, bar, against, about, labels, weighed))
        return option

    def tell(self, event: Event) -> None:
        """Say what happened."""

    def something_else(self, fighter: AnyFighter) -> None:
        """The fighter, who answered `IDLE`, has reached its place in the order. A live fight stops when this
        step ends, for the GM to say what comes of it."""

    def attend_to(self, pending: Pending) -> None:
        """This step is for a power or for morale, and is none of the game's own."""

    def shuffled(self, items: Iterable[ItemT]) -> list[ItemT]:
        """The items in an order drawn by lot."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            drawn = self.lot(range(last + 1))
            order[last], order[drawn] = order[drawn], order[last]
        return order

    def ranked(self, items: Iterable[ItemT], key: Callable[[ItemT], Any]) -> list[ItemT]:
        """The items from the lowest key to the highest, with ties drawn by lot."""
        tied: dict[Any, list[ItemT]] = {}
        for item in items:
            tied.setdefault(key(item), []).append(item)
        order: list[ItemT] = []
        for rank in sorted(tied):
            order += self.shuffled(tied[rank]) if len(tied[rank]) > 1 else tied[rank]
        return order

    # What rules call: powers

    @property
    def power_rules(self) -> PowerRules[FighterT]:
        rules = self.fight.system.powers
        assert rules
        return rules

    def attacked(
        self,
        attacker: AnyFighter,
        target: AnyFighter,
        hit: bool,
        weapon: WeaponTraits | None = None,
        maneuvers: Iterable[str] = (),
        defenses: Iterable[str] = (),
    ) -> None:
        """An attack has hit or missed. It was made with these maneuvers, and met with these. The powers that
        this fires wait until the game is no longer `busy`."""
        if self.powered:
            moments.attacked(self, attacker, target, hit, weapon, maneuvers, defenses)

    def loses_turn(self, fighter: AnyFighter) -> bool:
        """Whether a condition keeps the fighter from acting. If one does, the log says so."""
        if condition := fighter.idled_by:
            self.tell(_IDLED(fighter, condition=condition))
        return bool(condition)

    # What rules call: rounds, conditions and falling

    def new_round(self) -> None:
        """Begin a round, and end the conditions whose time is up."""
        if self.round >= self.fight.round_limit:
            raise _OutOfRounds
        if self.mapped and self.grid.at_impasse():
            self.tell(_IMPASSE(self.fighters[0]))
            raise _OutOfRounds
        self.ground.round_begins()
        self.round += 1
        self._announce_round()
        for fighter in self.fighters:
            if conditions := fighter.status.conditions:
                for name in sorted(conditions):
                    if self.conditions[name].each_round and not conditions[name].left:
                        moments.condition_works(self, fighter, name)
                self.count_down(fighter, ROUND)
            if self.powered:
                moments.round_begins(self, fighter)

    def end_round(self) -> None:
        """For a game that may stop between two rounds, as for a roll or because poison has ended the fight:
        count this round off now, so that the times left are right there. `new_round` then does not."""
        for fighter in self.fighters:
            if conditions := fighter.status.conditions:
                self.count_down(fighter, ROUND)
                for name, duration in conditions.items():
                    if duration.left and self.conditions[name].clock == ROUND:
                        conditions[name] = Duration(duration.left, True, duration.beaten)

    def _announce_round(self) -> None:
        pass

    def impose(
        self,
        fighter: AnyFighter,
        name: str,
        rounds: int | None = None,
        *,
        waiting: bool = False,
        beaten: bool = False,
    ) -> None:
        """Put on a condition, for its usual length unless `rounds` is given, and say so. One that is there
        already keeps the longer time. The keywords are those of `Duration`."""
        rule = self.conditions[name]
        duration = fighter.gain(name, rounds, waiting=waiting, beaten=beaten)
        self.tell(ConditionBegins(fighter, rule, duration.left))
        if rule.begin:
            rule.begin(self, fighter)

    def lift(self, fighter: AnyFighter, name: str) -> None:
        """End a condition, if the fighter is under it, and say so."""
        if fighter.is_under(name):
            self.tell(ConditionEnds(fighter, self.conditions[name]))
        self.clear_condition(fighter, name)

    def count_down(self, fighter: FighterT, clock: str) -> None:
        """A round, or one of the fighter's turns, has gone by."""
        conditions = fighter.status.conditions
        for name in sorted(conditions):
            rule, duration = self.conditions[name], conditions.get(name)
            if not (duration and duration.left and rule.clock == clock):
                continue
            if rule.each_round and not duration.waiting:
                moments.condition_works(self, fighter, name)
            if duration.length > 1 and fighter.is_under(name):
                conditions[name] = Duration(duration.left - (not duration.waiting), False, duration.beaten)
            elif fighter.beaten == FALLEN:
                self.clear_condition(fighter, name)
            else:
                self.lift(fighter, name)
                if rule.out:
                    self.notice(fighter)

    def notice(self, fighter: FighterT) -> bool:
        """Take a beaten fighter out of the fight, or bring back one who is beaten no longer, and say whether
        anything changed. A game calls this after harm, once any simultaneous blows have been struck."""
        was, cause, system = fighter.status.out, fighter.beaten, self.fight.system
        if cause == was:
            return False
        fighter.status.out, self.stirred = cause, True
        self.look_again()
        if self.mapped:
            self.grid.rejoin(fighter)
        if self.powered and cause and not (was or fighter.spared or fighter.returning):
            moments.falls(self, fighter)
        if cause == FALLEN:
            self.tell(system.falls(fighter))
        if cause:
            system.withdraw(self, fighter)
        elif was == FALLEN:
            self.tell(_RISES(fighter))
        return True

    def conclude(self, standing: Iterable[AnyFighter] | None = None, fled: Iterable[AnyFighter] = ()) -> bool:
        """End the fight if those still in it are all of one side, and say whether it is over. They are those
        who are not out, unless `standing` is given, and any who will come back. While a power is pending
        there is no result yet, and the game's `repair` is called when it is done."""
        left = [each for each in self.fighters if not each.status.out] if standing is None else list(standing)
        sides = {fighter.side for fighter in left}
        if len(sides) < 2:
            left += [each for each in self.fighters if each.status.conditions and each.returning]
            sides = {fighter.side for fighter in left}
        if len(sides) > 1:
            return False
        if self.pending:
            if self.pending[-1].task is not Task.CONCLUDE:
                self.pending.append(Pending(Task.CONCLUDE, 0))
            return True
        spared = {*left, *fled, *(each for each in self.fighters if each.status.conditions and each.spared)}
        fallen = tuple(fighter.index for fighter in self.fighters if fighter not in spared)
        self.result = Result(sides.pop() if sides else None, fallen, fled=self._fled())
        return True

    def _fled(self) -> tuple[int, ...]:
        spared = (each for each in self.fighters if each.status.conditions and each.spared)
        return tuple(each.index for each in spared if each.beaten != ABSENT.name)

    # What runs the rules calls

    def admit(self, fighters: Sequence[FighterT]) -> None:
        """Give these fighters the status that they enter the fight with."""
        system = self.fight.system
        for fighter in fighters:
            entrant = self.fight.entrants[fighter.index]
            circumstances = tuple(sorted(set(entrant.circumstances) - set(self.conditions)))
            fighter.status = system.status_type(position=entrant.position, circumstances=circumstances)
            fighter.status.hidden = self.mapped and entrant.hidden
            if entrant.used:
                gone = (name for name, count in entrant.used.items() for _ in range(count))
                fighter.status.powers_used = tuple(sorted(gone))
        self.look_again()
        for fighter in fighters:
            system.enter(self, fighter)
        for fighter in fighters:
            entrant = self.fight.entrants[fighter.index]
            for name in entrant.circumstances:
                if name in self.conditions:
                    self.set_condition(fighter, name)
            for each in entrant.conditions:
                self.set_condition(fighter, each.name, each.rounds)
            wait = entrant.arrives - max(1, self.round)
            if wait > 0:
                self.set_condition(fighter, ABSENT.name, wait)
            if entrant.surprised:
                self.power_rules.surprise(self, fighter, max(0, wait) + 1)
            self.notice(fighter)
            self.forget(fighter)
        if self.mapped:
            self.grid.admit(fighters)

    def forget(self, fighter: AnyFighter) -> None:
        """Drop the fighter's powers that are yet to fire, as when it enters already fallen."""
        self.pending = [each for each in self.pending if (each.who, each.task) != (fighter.index, Task.FIRE)]

    def midway(self) -> bool:
        """`System.midway`, or a power has steps to run."""
        return bool(self.pending) or self.fight.system.midway(self)

    def unsettled(self) -> bool:
        """`System.unsettled`, or the same."""
        return bool(self.pending) or self.fight.system.unsettled(self)

    def set_condition(self, fighter: AnyFighter, name: str, rounds: int | None = None) -> None:
        """Put on a condition from outside the rules, in place of any time that it had left."""
        rule = self.conditions[name]
        fighter.lose(name)
        duration = fighter.gain(name, rounds, waiting=not self.round and rule.clock == ROUND)
        if rule.out and fighter.beaten != FALLEN:
            self.tell(ConditionBegins(fighter, rule, duration.left))
        if rule.begin:
            rule.begin(self, fighter)
        if not fighter.is_under(name):
            fighter.lose(name)

    def clear_condition(self, fighter: AnyFighter, name: str) -> None:
        rule, was_under = self.conditions[name], fighter.is_under(name)
        fighter.lose(name)
        if was_under and rule.end:
            rule.end(self, fighter)

    def run(self, until: Callable[[], bool] | None = None, most_steps: float = inf) -> Result | None:
        """Step on to the end of the fight. It stops sooner, with no result, if `until` holds between two
        steps or `steps` reaches `most_steps`."""
        while self.result is None and self.steps < most_steps and not (until and until()):
            self.step()
        return self.result

    def step(self, step: Step | None = None) -> None:
        """Run the game's next step, or the one given, and bring the wound bands up to date."""
        try:
            (step or self.next_step)(self)
        except _OutOfRounds:
            self.result = self._stalemate()
        if self.mapped:
            self.grid.settle()
        while self._harmed:
            self.reband(self._harmed.pop())
        self.steps += 1

    def _stalemate(self) -> Result:
        view = self.fight.system.view
        fallen = [each.index for each in self.fighters if each.band and not view(self, each).fighting]
        return Result(None, tuple(fallen), stalemate=True, fled=self._fled())

    @abstractmethod
    def _choose(self, choice: Choice[Any]) -> Any: ...

    def _candidates(self, choice: Choice[Any], answer: Any) -> list[Any]:
        """A tactic's answer as the options to draw among."""
        if answer is not None and answer != []:
            return answer if isinstance(answer, list) else [answer]
        for option in choice.options if choice.weighed is None else choice.options[: choice.weighed]:
            if not choice.why_not(option):
                return [option]
        return self._open(choice)

    @staticmethod
    def _open(choice: Choice[Any]) -> list[Any]:
        """The answers open to whoever decides."""
        return choice.legal() or ([IDLE] if choice.topic.asks is Asks.ACTION else [])


AnyTable = Table[Any, Any, Any]
