"""How good sampled advice is: `python -m benchmarks.advice [--playouts N] [--keep FOLDER] [NAME ...]`.

Each position is a question in mid-fight. Its truth comes from whole playouts of every option, with no
evaluator and no luck subtracted, or in a duel from the solver. Whole playouts are also the peer: given the
CPU time that the advice took, shared evenly, their error follows from how much they vary. The table's
practice follows the fight up to the question, as it does at a quick table, and never sees the position.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np
from joblib import Memory, Parallel, delayed

from benchmarks.plans import generated
from bladework import encounter, forecast
from bladework.analysis.advice import Advice, Adviser
from bladework.analysis.learning.learner import Lessons
from bladework.analysis.learning.practice import PARTS_KEPT, Practice
from bladework.analysis.sampling.lookahead import Asked, Lookahead
from bladework.analysis.sampling.paired import PairedTable
from bladework.analysis.sampling.playouts import Playouts
from bladework.analysis.tactics import opening
from bladework.engine.fight import Fight, Moment
from bladework.engine.sampled import SampledTable

FEWEST_OPTIONS = 4
OPEN = (0.15, 0.9)
"""A position counts if the side's chance is between these."""
DUEL_PLAYOUTS, TIMED_PLAYOUTS = 300, 20
ADVISE, UNPRACTISED, PRACTISED = "`advise`", "first answer, before practice", "first answer"
SHARPENED, SHARPENINGS = "fourth answer", 3


def names() -> Iterator[str]:
    """For each game: a plain melee, one with powers, one on a map, one against creatures drawn by lot."""
    for game in encounter.game_names():
        mapped = next(name for name in encounter.examples(game) if encounter.load(name).map)
        yield from (f"{game}-skirmish", f"{game}-adventure", mapped, f"{game}-random", f"{game}-duel")


class _Table(SampledTable):
    """Notes each step in which a table would wait for one of the party to choose or to roll."""

    def __init__(self, fight: Fight, seed: str) -> None:
        super().__init__(fight, seed)
        self.waits: list[Moment] = []
        self._waited = False

    def step(self, step=None) -> None:
        before, self._waited = Moment(self.state()), False
        super().step(step)
        self.waits += [before] * self._waited

    def _draw(self, who, label, roll):
        self._waited |= who.side == self.fight.party
        return super()._draw(who, label, roll)

    def _choose(self, choice):
        self._waited |= choice.who.side == self.fight.party
        return super()._choose(choice)


def position(name: str, draw: int) -> tuple[Playouts, list[Moment]]:
    """The first question that will do, for a fighter drawn by lot, from round 2 or 3 on, or else round 1.
    With it come the moments at which the party was waited for, since the round before began."""
    game, _, kind = name.rpartition("-")
    fight = generated(game, 1) if kind == "random" else encounter.load(name, ["*.tactics=default"])
    if kind == "duel":
        fight = fight.with_entrant(1, tactics="plain")
    party = [at for at, each in enumerate(fight.entrants) if each.side == fight.party]
    for attempt in range(200):
        random = Random(seed := f"{name}/{draw}/{attempt}")
        lookahead, table = Lookahead(fight, random.choice(party)), _Table(fight, seed)
        begins = 0 if kind == "duel" else random.choice((2, 3)) if attempt < 100 else 1
        asked = None
        while not (asked or table.result):
            asked = table.round >= begins and lookahead.next_choice(Moment(table.state()), 1)
            if not asked:
                table.step()
        if asked and (kind == "duel" or _is_open(fight, asked)):
            waits = [each for each in table.waits if each.state.round >= asked.moment.state.round - 1]
            return Playouts(lookahead, lookahead.believed(asked.moment), 0, 50_000), waits
    raise AssertionError(f"{name} has no open position")


def _is_open(fight: Fight, asked: Asked) -> bool:
    if len(asked.places) < FEWEST_OPTIONS:
        return False
    chance = forecast(fight, start=asked.moment, method="sampled", fights=30, jobs=1).wins[fight.party]
    return OPEN[0] <= chance <= OPEN[1]


@dataclass
class Truth:
    keys: list[str]
    wins: np.ndarray
    """A row for each option, and a column for each set of dice."""
    solved: np.ndarray | None

    @property
    def chances(self) -> np.ndarray:
        return self.wins.mean(axis=1) if self.solved is None else self.solved


def truth(name: str, draw: int, count: int) -> tuple:
    """The fields of a `Truth`, which can be kept on disk where a class of this script cannot."""
    asked, _ = position(name, draw)
    keys, table, duel = asked.keys(), PairedTable(asked.fight), len(asked.fight.entrants) == 2
    count = min(count, DUEL_PLAYOUTS) if duel else count
    wins = np.zeros((len(keys), count))
    for number in range(count):
        # It would otherwise remember every ending that it has seen.
        table = table if number % 100 else PairedTable(asked.fight)
        table.reseed(f"truth/{number}")
        wins[:, number] = [table.play(asked.moment(key, -number)).winner == asked.side for key in keys]
    solved = [forecast(asked.fight, start=asked.moment(key, 0), method="exact") for key in keys if duel]
    return keys, wins, np.array([each.wins[asked.side] for each in solved]) if duel else None


def practised(asked: Playouts, waits: list[Moment]) -> tuple[Lessons, float]:
    """The table is taken to be so quick that only a few of the waits get their part. Gives the time too."""
    practice, began, parts = Practice(asked.fight, [asked.side]), time.process_time(), 0
    while not practice.is_full:
        at = (2 * min(parts, PARTS_KEPT - 1) + 1) * len(waits) // (2 * PARTS_KEPT)
        practice.play(waits[at] if waits else opening(asked.fight))
        parts += 1
    return practice.lessons()[asked.side], time.process_time() - began


def lessons_at(name: str, draw: int) -> tuple[Lessons, float]:
    return practised(*position(name, draw))


def peer_seconds(asked: Playouts) -> float:
    """To play every option once to the end, with the caches warm."""
    keys, table, times = asked.keys(), PairedTable(asked.fight), []
    for number in range(TIMED_PLAYOUTS + 2):
        table.reseed(f"timed/{number}")
        for key in keys:
            table.play(asked.moment(key, -number))
        times.append(time.process_time())
    return (times[-1] - times[1]) / TIMED_PLAYOUTS


def advised(asked: Playouts, way: str, seed: int, lessons: Lessons) -> tuple[Advice, float]:
    adviser = Adviser(asked.fight, method="sampled", seed=seed)
    if way == UNPRACTISED:
        # The page asks for its chart first.
        adviser.outlook(asked.start)
    began = time.process_time()
    if way == ADVISE:
        advice = adviser.advise(asked.actor, asked.start)
    else:
        answers = adviser.sharpening(asked.actor, asked.start, 1, None if way == UNPRACTISED else lessons)
        *_, advice = islice(answers, 1 + SHARPENINGS * (way == SHARPENED))
    return advice, time.process_time() - began


def tried(
    asked: Playouts, way: str, seeds: int, true: tuple, lessons: Lessons
) -> list[dict[str, np.ndarray]]:
    peer = peer_seconds(asked)
    return [judged(Truth(*true), *advised(asked, way, seed, lessons), peer) for seed in range(seeds)]


def tried_at(name: str, draw: int, *how) -> list[dict[str, np.ndarray]]:
    return tried(position(name, draw)[0], *how)


def judged(true: Truth, advice: Advice, seconds: float, peer: float) -> dict[str, np.ndarray]:
    """Each figure as a list, so that those of many positions can be joined."""
    chances, options = true.chances, [each for each in advice.options if each.fights]
    places = np.array([true.keys.index(each.key) for each in options])
    behind = {key: each.behind for each in options for key in (each.key, *each.same_as)}
    best = max(map(true.keys.index, behind), key=chances.__getitem__)
    others = places != best
    errors = (
        np.array([each.behind for each in options])
        - behind[true.keys[best]]
        - (chances[best] - chances[places])
    )
    paired, rounds = (true.wins[places] - true.wins[best]).var(axis=1), seconds / peer
    leader = places[np.argmin([each.behind for each in options])]
    missed = np.array([each.behind for each in options]) - (chances[leader] - chances[places])
    return {
        "squares": (errors**2 - paired / true.wins.shape[1] * (true.solved is None))[others],
        "same dice": (paired / rounds)[others],
        "own dice": ((true.wins[places].var(axis=1) + true.wins[best].var()) / rounds)[others],
        "loss": np.array([chances.max() - chances[places[0]]]),
        "gaps covered": (abs(missed) <= [each.behind_margin for each in options])[places != leader],
        "chances covered": np.array(
            [abs(each.win - chances[at]) <= each.margin for each, at in zip(options, places, strict=True)]
        ),
        "flattery": np.array([options[0].win - chances[places[0]]]),
        "seconds": np.array([seconds]),
    }


def row(label: str, trials: list[dict[str, np.ndarray]]) -> str:
    mean = {key: np.concatenate([each[key] for each in trials]).mean() for key in trials[0]}
    ours, *peers = (100 * max(mean[key], 1e-12) ** 0.5 for key in ("squares", "same dice", "own dice"))
    cells = [
        *(
            label,
            f"{mean['seconds']:.1f} s",
            f"{ours:.1f}",
            *(f"{peer:.1f} ({ours / peer:.2f})" for peer in peers),
        ),
        *(f"{100 * mean['loss']:.2f}", f"{100 * mean['flattery']:+.1f}"),
        *(f"{mean[key]:.0%}" for key in ("gaps covered", "chances covered")),
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.advice", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--playouts", type=int, default=3_000, help="of each option, for the truth")
    parser.add_argument("--seeds", type=int, default=3, help="how often to ask at each position")
    parser.add_argument("--draw", type=int, default=1, help="which positions; the method was tuned on 0")
    parser.add_argument("--keep", metavar="FOLDER", help="keep the truth and the practice here")
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    chosen, share = options.names or list(names()), Parallel(options.jobs)
    keep = Memory(options.keep, verbose=0).cache
    truths = share(delayed(keep(truth))(name, options.draw, options.playouts) for name in chosen)
    lessons, seconds = zip(
        *share(delayed(keep(lessons_at))(name, options.draw) for name in chosen), strict=True
    )
    print(f"A practice took {min(seconds):.0f} to {max(seconds):.0f} s of CPU.\n")
    print(
        "| Advice | CPU | Error | Same dice | Own dice | Loss | Flattery | Gaps covered | Chances covered |"
    )
    print("|---" * 9 + "|")
    for label in (PRACTISED, SHARPENED, UNPRACTISED, ADVISE):
        cases = zip(chosen, truths, lessons, strict=True)
        found = share(
            delayed(tried_at)(name, options.draw, label, options.seeds, *rest) for name, *rest in cases
        )
        trials = dict(zip(chosen, found, strict=True))
        for name in chosen:
            print(row(f"{label}, {name}", trials[name]))
        for group, duels in {"melees": False, "duels": True}.items():
            if some := [each for name in chosen for each in trials[name] if name.endswith("duel") == duels]:
                print(row(f"**{label}, all {group}**", some), flush=True)


if __name__ == "__main__":
    main()
