"""The fights that the conformance suite puts each installed game through."""

from functools import cache
from pathlib import Path

import pytest
from msgspec import structs

from bladework import encounter
from bladework.engine.choices import Asks
from bladework.engine.played import PlayedTable

every_game = pytest.mark.parametrize("game", encounter.game_names())

FEW = 4
MOST_STEPS_A_ROUND = 400
"""For each fighter. A round that takes more has stuck."""


@cache
def encounters(game):
    """The game's examples, its starter, and any files among its tests that set up rarer maneuvers."""
    rare = sorted((Path(__file__).parent.parent / "systems" / game.replace("-", "_")).glob("*.toml"))
    found = [encounter.read(file) for file in [*encounter.examples(game).values(), *rare]]
    return [*found, encounter.parse(encounter.starter(game).encode())]


@cache
def built(game):
    return [encounter.build(each) for each in encounters(game)]


def fights(game, tactics):
    """Each of those with every maneuver open to everyone, under one tactic."""
    return [under(each, tactics) for each in built(game)]


def under(fight, tactics):
    entrants = tuple(structs.replace(each, tactics=tactics, maneuvers=None) for each in fight.entrants)
    return structs.replace(fight, entrants=entrants)


def duel(game):
    return encounter.load(f"{game}-duel")


def priced_maneuvers(fight):
    return [name for name, each in fight.maneuvers.items() if each.has_odds]


class Observed(PlayedTable):
    """Checks the conventions that analysis relies on, and keeps what a fight rolled and chose."""

    def __init__(self, fight, seed):
        super().__init__(fight, seed)
        self.rolls, self.used, self.states = set(), set(), []
        self.hurt = False

    def play(self, rounds=None):
        steps, last = 0, self.round
        while self.result is None and (rounds is None or self.round <= rounds):
            self.states.append(self.state())
            self.hurt = False
            self.step()
            steps, last = (steps + 1 if self.round == last else 0), self.round
            assert steps < MOST_STEPS_A_ROUND * len(self.fighters), f"stuck in round {last}, seed {self.seed}"
        return self

    def _throw(self, throw):
        self.rolls.add(throw.roll)
        return super()._throw(throw)

    def harm(self, target, amount, nonlethal=0, **sums):
        self.hurt = self.hurt or amount > 0
        super().harm(target, amount, nonlethal, **sums)

    def _choose(self, choice):
        assert not self.hurt, f"{choice.topic.key} is asked after harm in the same step"
        assert choice.legal() or choice.topic.asks is Asks.ACTION, f"{choice.topic.key} has no legal answer"
        option = super()._choose(choice)
        if choice.topic.asks is not Asks.DETAIL:
            self.used.add(option)
        return option


@cache
def random_play(game):
    """Whole fights of random legal play, shared by the tests that look them over."""
    return [Observed(fight, seed).play() for fight in fights(game, "random") for seed in seeds(fight, 4)]


def seeds(fight, most):
    """A melee has many times the steps of a duel, so one or two of it are as much of a trial."""
    return range(most if len(fight.entrants) <= FEW else 2 if len(fight.entrants) <= 2 * FEW else 1)


def one_of_each(game):
    """Of `random_play`, one for each encounter."""
    return [table for table in random_play(game) if table.seed == 0]


def some(items, count):
    """Evenly spread picks."""
    return items[:: max(1, len(items) // count)][:count]
