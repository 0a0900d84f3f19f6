"""The one way that rules reach the outside. What answers the table's questions decides the mode."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from typing import Any, Generic, TypeVar

from msgspec import msgpack

from bladework.engine.choices import IDLE, Asks, Choice, OptionT, Topic
from bladework.engine.conditions import ROUND, Duration
from bladework.engine.events import ConditionBegins, ConditionEnds, Event, Sum, Throw, Wording
from bladework.engine.fight import Fight, Maneuver, Result, State
from bladework.engine.fighter import FALLEN, AnyFighter, FighterT
from bladework.engine.rolls import Roll, T, chances
from bladework.engine.system import DEAD, RulesT, SceneT
from bladework.engine.tactics import Tactic, tactic

ItemT = TypeVar("ItemT")

Step = Callable[["AnyTable"], None]

_RISES = Wording("{who} is back in the fight.")

_encode = msgpack.Encoder(order="deterministic").encode


def _decoder(scene: Any, status: Any) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(tuple[scene, list[status]])


class _OutOfRounds(Exception):
    pass


class Table(ABC, Generic[FighterT, SceneT, RulesT]):
    """Holds one fight in progress. It is not to be shared between threads."""

    scene: SceneT

    def __init__(self, fight: Fight) -> None:
        system = fight.system
        self.fight = fight
        self.rules: RulesT = fight.rules
        self.maneuvers: Mapping[str, Maneuver] = fight.maneuvers
        self.conditions = system.conditions
        self.ground = system.ground
        self.fighters: list[FighterT] = [system.fighter_type(fight, at) for at in range(len(fight.entrants))]
        self.tactics: list[Tactic | None] = [tactic(fight, each.tactics) for each in fight.entrants]
        """By fighter. None leaves that fighter's choices open."""
        self.thresholds = [system.thresholds(each.sheet) for each in fight.entrants]
        self._foes = {side: [each for each in self.fighters if each.side != side] for side in fight.sides}
        self._decode = _decoder(system.scene_type, system.status_type).decode
        self._rules_key: tuple[str, bytes] | None = None
        self._harmed: list[AnyFighter] = []
        self.round = 0
        self.steps = 0
        """How many have run to their end."""
        self.result: Result | None = None
        self.scene = system.scene_type()
        self.health = [each.full_health - fight.entrants[each.index].wounds for each in self.fighters]
        self.nonlethal = [each.nonlethal for each in fight.entrants]
        for fighter in self.fighters:
            fighter.band = self.band(fighter.index, self.health[fighter.index])
        self.admit(self.fighters)
        self.opening = self.state()

    # What rules call: dice, health, questions and events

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

    def harm(self, target: AnyFighter, amount: int, nonlethal: float = 0, **sums: Sum) -> None:
        """Take health from a fighter. `nonlethal` is the share, from 0 to 1, that cannot kill."""
        if amount > 0:
            self.health[target.index] -= amount
            self.nonlethal[target.index] += int(amount * nonlethal)
            self._harmed.append(target)

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        """Give back health, up to full. It raises the fallen, but not the dead. As after harm, no choice may
        follow, and the wound band changes when the step ends."""
        index = target.index
        if self.fight.system.wound_words(target.sheet, self.health[index], self.nonlethal[index]) != DEAD:
            self.health[index] = min(self.health[index] + max(0, amount), target.full_health)
            self.nonlethal[index] = min(self.nonlethal[index], target.full_health - self.health[index])
            self._harmed.append(target)

    def choose(
        self,
        who: AnyFighter,
        topic: Topic,
        options: Sequence[OptionT],
        bar: Callable[[OptionT], str | None] | None = None,
        *,
        against: AnyFighter | None = None,
        about: Any = None,
        labels: Callable[[], Mapping[OptionT, str]] | None = None,
    ) -> OptionT:
        """Have a fighter pick an option. `bar` gives the reason that one is illegal. No choice may follow
        harm in the same step. An action question may give `IDLE`; any other needs a legal option."""
        option: OptionT = self._choose(Choice(who, topic, options, bar, against, about, labels))
        return option

    def tell(self, event: Event) -> None:
        """Say what happened."""

    def something_else(self, fighter: AnyFighter) -> None:
        """The fighter, who answered `IDLE`, has reached its place in the order. A live fight stops when this
        step ends, for the GM to say what comes of it."""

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
        return [item for rank in sorted(tied) for item in self.shuffled(tied[rank])]

    def foes(self, fighter: AnyFighter) -> Sequence[FighterT]:
        """Everyone on another side, the fallen too."""
        return self._foes[fighter.side]

    # What rules call: rounds, conditions and falling

    def new_round(self) -> None:
        """Begin a round, and end the conditions whose time is up."""
        if self.round >= self.fight.round_limit:
            raise _OutOfRounds
        self.round += 1
        self._announce_round()
        for fighter in self.fighters:
            if fighter.status.conditions:
                self.count_down(fighter, ROUND)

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
        fighter.status.out = cause
        if cause == FALLEN:
            self.tell(system.falls(fighter))
        if cause:
            system.withdraw(self, fighter)
        elif was == FALLEN:
            self.tell(_RISES(fighter))
        return True

    def conclude(self, standing: Iterable[AnyFighter] | None = None, fled: Iterable[AnyFighter] = ()) -> bool:
        """End the fight if those still in it are all of one side, and say whether it is over. They are those
        who are not out, unless `standing` is given, and any who will come back."""
        left = [each for each in self.fighters if not each.status.out] if standing is None else list(standing)
        sides = {fighter.side for fighter in left}
        if len(sides) < 2:
            left += [each for each in self.fighters if each.status.conditions and each.returning]
            sides = {fighter.side for fighter in left}
        if len(sides) > 1:
            return False
        spared = {*left, *fled, *(each for each in self.fighters if each.status.conditions and each.spared)}
        fallen = tuple(fighter.index for fighter in self.fighters if fighter not in spared)
        self.result = Result(sides.pop() if sides else None, fallen)
        return True

    # What runs the rules calls

    def admit(self, fighters: Sequence[FighterT]) -> None:
        """Give these fighters the status that they enter the fight with."""
        system = self.fight.system
        for fighter in fighters:
            entrant = self.fight.entrants[fighter.index]
            circumstances = tuple(sorted(set(entrant.circumstances) - set(self.conditions)))
            fighter.status = system.status_type(position=entrant.position, circumstances=circumstances)
        for fighter in fighters:
            system.enter(self, fighter)
        for fighter in fighters:
            entrant = self.fight.entrants[fighter.index]
            for name in entrant.circumstances:
                if name in self.conditions:
                    self.set_condition(fighter, name)
            for each in entrant.conditions:
                self.set_condition(fighter, each.name, each.rounds)
            self.notice(fighter)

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

    @property
    def rules_key(self) -> tuple[str, bytes]:
        """Equal for tables that play by the same figures."""
        if self._rules_key is None:
            figures = {name: each.figures for name, each in self.maneuvers.items()}
            self._rules_key = self.fight.system.name, _encode((self.fight.rules, figures))
        return self._rules_key

    def run(self, until: Callable[[], bool] | None = None, most_steps: float = inf) -> Result | None:
        """Step on to the end of the fight. It stops sooner, with no result, if `until` holds between two
        steps or `steps` reaches `most_steps`."""
        while self.result is None and self.steps < most_steps and not (until and until()):
            self.step()
        return self.result

    def step(self, step: Step | None = None) -> None:
        """Run the game's next step, or the one given, and bring the wound bands up to date."""
        try:
            (step or self.fight.system.step)(self)
        except _OutOfRounds:
            view = self.fight.system.view
            fallen = [each.index for each in self.fighters if each.band and not view(self, each).fighting]
            self.result = Result(None, tuple(fallen), stalemate=True)
        while self._harmed:
            fighter = self._harmed.pop()
            fighter.band = self.band(fighter.index, self.health[fighter.index])
        self.steps += 1

    def band(self, index: int, health: int) -> int:
        """The wound band that a fighter is in at this health."""
        band = 0
        for threshold in self.thresholds[index]:
            band += health <= threshold
        return band

    def bands(self, health: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.band(index, left) for index, left in enumerate(health))

    def situation(self) -> bytes:
        return _encode((self.scene, [fighter.status for fighter in self.fighters]))

    def state(self) -> State:
        return State(self.situation(), tuple(self.health), tuple(self.nonlethal), self.round, self.result)

    def restore(self, state: State) -> None:
        """Return to a state. Fighters who have joined since it was taken keep what they have."""
        count = len(state.health)
        self.health[:count], self.nonlethal[:count] = state.health, state.nonlethal
        self.round, self.result = state.round, state.result
        self._harmed.clear()
        self.arrange(state.situation, self.bands(state.health))

    def arrange(self, situation: bytes, bands: Sequence[int]) -> None:
        """Set out all that the rules can see."""
        self.scene, statuses = self._decode(situation)
        for fighter, status, band in zip(self.fighters, statuses, bands, strict=False):
            fighter.status = status
            fighter.band = band

    @abstractmethod
    def _choose(self, choice: Choice[Any]) -> Any: ...

    def _candidates(self, choice: Choice[Any], answer: Any) -> list[Any]:
        """A tactic's answer as the options to draw among."""
        if isinstance(answer, list):
            return answer or self._open(choice)[:1]
        return self._open(choice)[:1] if answer is None else [answer]

    @staticmethod
    def _open(choice: Choice[Any]) -> list[Any]:
        """The answers open to whoever decides."""
        return choice.legal() or ([IDLE] if choice.topic.asks is Asks.ACTION else [])


AnyTable = Table[Any, Any, Any]
