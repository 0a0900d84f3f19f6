"""Watching a few fights, to learn which rules could be kept and where each would change a choice."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec import Struct

from bladework.analysis.plans.orders import Orders, kinds
from bladework.analysis.plans.trials import Trials, TrialTable
from bladework.engine.choices import DETAIL, Asks, Choice
from bladework.engine.fight import Kind
from bladework.engine.following import HOLDS, aims_at_a_foe, answer_by
from bladework.engine.grid.places import DESTINATION, INTENTS, STAY
from bladework.engine.names import slug
from bladework.engine.plan_rules import HALF, LEAST, MOST, NEAREST, WEAKEST, PlanRule, When

MOST_FIGHTS = 40
MOST_KINDS = 8
"""Of a side with more kinds of fighter, the rest get no rules of their own, and are no one's first target."""
CHOICE_STEPS = 4
"""What it costs to try every rule on one choice."""
CURIOSITY = 0.3
"""How often a routine move that has yet to be seen is tried, in case it takes up a weapon."""


class Seen(Struct):
    """Sets of the choices that were watched. Each is a whole number, with a bit for each choice."""

    applies: int = 0
    changes: int = 0
    """Those that the rule would have answered otherwise."""


class Survey(TrialTable):
    def __init__(self, trials: Trials, orders: Orders) -> None:
        """Choices that these orders answer already are passed over."""
        super().__init__(trials.fight, trials.team, trials.start)
        fight = trials.fight
        self.seen: dict[PlanRule, Seen] = defaultdict(Seen)
        self.by_fighter: dict[int, int] = dict.fromkeys(self.team, 0)
        self.by_condition: dict[When, int] = dict.fromkeys(HOLDS, 0)
        self.turns = 0
        """How many of the choices were of an action."""
        self.fight_steps = 0.0
        """The mean work of one fight."""
        self.prompts: dict[str, str] = {}
        self.used: dict[int, Counter[str]] = {index: Counter() for index in self.team}
        self._orders, self._choices, self._random = orders, 0, Random(0)
        self._foes_by_name = list(kinds(fight, self._theirs))[:MOST_KINDS] if len(self._theirs) > 1 else []
        self._kind = {index: name for name, each in kinds(fight, self.team).items() for index in each}
        self._tried: set[tuple[str, str]] = set()
        self._last_action: dict[int, str] = {}
        self._weapons: dict[str, dict[PlanRule, None]] = defaultdict(dict)

    def watch(self, trials: Trials, steps: float) -> None:
        """Its dice are fixed, so that which rules are tried does not hang on the seed."""
        until, lengths = trials.spent + steps, list[int]()
        while len(lengths) < MOST_FIGHTS and (trials.spent < until or not lengths):
            before = self._choices
            lengths.append(self.trial(self._orders, f"survey/{len(lengths)}", trials.left / 4).steps)
            trials.spend(lengths[-1] + CHOICE_STEPS * (self._choices - before))
        self.fight_steps = sum(lengths) / len(lengths)

    def _choose(self, choice: Choice[Any]) -> Any:
        answer, index = super()._choose(choice), choice.who.index
        if index not in self.by_fighter:
            return answer
        if choice.topic.asks is DETAIL:
            self._note_weapons(choice)
        legal = choice.legal()
        if len(legal) > 1 and not self._is_planned(choice):
            self._note(choice, legal, answer)
        if choice.topic.asks is not DETAIL:
            self.used[index].update(part for part in answer.split("+") if part in self.maneuvers)
        if choice.topic.asks is Asks.ACTION:
            answer = self._last_action[index] = self._untried(index, legal) or answer
        return answer

    def _is_planned(self, choice: Choice[Any]) -> bool:
        rules = (order.rule for order in self._orders if choice.who.index in order.who)
        holding = (rule for rule in rules if HOLDS[rule.when](self, choice.who))
        return any(answer_by(rule, self, choice) is not None for rule in holding)

    def _untried(self, index: int, legal: list[str]) -> str | None:
        if len(self._weapons_of(index)) < 2 or self._random.random() > CURIOSITY:
            return None
        for name in filter(self._is_routine, legal):
            if (self._kind[index], name) not in self._tried:
                self._tried.add((self._kind[index], name))
                return name
        return None

    def _weapons_of(self, index: int) -> list[str]:
        """Only a game that has powers promises a list of them."""
        return [each.name for each in self.fighters[index].sheet.weapons] if self.fight.system.powers else []

    def _is_routine(self, name: str) -> bool:
        return name in self.maneuvers and self.maneuvers[name].kind is Kind.ROUTINE

    def _note_weapons(self, choice: Choice[Any]) -> None:
        """A routine move that asks which of the fighter's weapons is one that takes it up."""
        if self._is_routine(action := self._last_action.get(choice.who.index, "")):
            offered = {slug(each) for each in choice.options if isinstance(each, str)}
            for weapon in self._weapons_of(choice.who.index):
                if slug(weapon) in offered:
                    self._weapons[self._kind[choice.who.index]][PlanRule("wield", action, weapon)] = None

    def _note(self, choice: Choice[Any], legal: list[Any], usual: Any) -> None:
        bit, self._choices = 1 << self._choices, self._choices + 1
        self.by_fighter[choice.who.index] |= bit
        self.turns += choice.topic.asks is Asks.ACTION
        for when, holds in HOLDS.items():
            self.by_condition[when] |= bit * holds(self, choice.who)
        details = choice.topic.asks is DETAIL
        for rule in self._for_detail(choice, legal) if details else self._for_maneuver(choice, legal):
            answer = rule.what if rule.does == "use" else answer_by(rule, self, choice)
            if answer is not None:
                self.seen[rule].applies |= bit
                self.seen[rule].changes |= bit * (answer not in (usual, [usual]))
        for part in () if details else usual.split("+"):
            if part in self.maneuvers and part != self.fight.system.basic_attack:
                seen = self.seen[PlanRule("avoid", part)]
                seen.applies = seen.changes = seen.applies | bit

    def _for_maneuver(self, choice: Choice[Any], legal: list[str]) -> Iterator[PlanRule]:
        weapons = self._weapons[self._kind[choice.who.index]]
        yield from weapons
        for name in legal:
            if self.mapped and name == self.grid.rules.move:
                yield from (PlanRule("go", name, intent) for intent in INTENTS if intent != STAY)
            elif all(part in self.maneuvers for part in name.split("+")):
                yield PlanRule("use", name)

    def _for_detail(self, choice: Choice[Any], legal: list[Any]) -> Iterator[PlanRule]:
        if aims_at_a_foe(self, choice):
            yield from (PlanRule("target", "", which) for which in (NEAREST, WEAKEST))
            yield from (PlanRule("target", name) for name in self._foes_by_name if self._foes_by_name[1:])
        elif choice.topic is not DESTINATION:
            self.prompts.setdefault(choice.topic.key, choice.topic.prompt)
            words = (LEAST, HALF, MOST) if isinstance(legal[0], int) else legal
            yield from (PlanRule("pick", choice.topic.key, each) for each in words if isinstance(each, str))
