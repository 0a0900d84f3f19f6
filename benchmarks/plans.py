"""How far the default tactics fall short of a plan: `python -m benchmarks.plans [--budget N] [NAME ...]`.

A name is an encounter, such as `flare-duel` or `flare-random-1`, or a game, for all of its encounters.
`bundled` or `generated` keeps to that kind. A generated encounter sets the party of one of a game's examples
against creatures drawn from its bestiary.

`plan` measures a gain to within 4 to 6 points, so among many sides luck alone would put some over the target.
Where that margin includes the target, the same plan is measured on other dice, and only that figure is given.
"""

import argparse
import time
from collections.abc import Iterator
from math import inf
from random import Random

from bladework import encounter, forecast
from bladework.analysis.plans.finding import BUDGET, LONGEST, Comparison, compare_wins, plan_for
from bladework.analysis.plans.orders import Orders, with_plan
from bladework.analysis.plans.trials import Outcome, Trials
from bladework.analysis.tactics import Team, without_best
from bladework.encounter.bestiary import bestiary
from bladework.engine.fight import Fight

PARTIES = ("skirmish", "adventure")
"""The examples that lend their parties, in turn, to the generated encounters of a game."""
DRAWN = 6
"""The generated encounters of each game."""
KINDS, MOST_FOES, TRIAL_FIGHTS = 2, 10, 20
FAIR = (0.2, 0.8)
TARGET, SHARP = 0.05, 0.02
"""The widest gap allowed, and the margin at which a second measurement ends."""
PAIRS_A_LOOK, PAIRS_A_HEAT = 500, 25


def generated(game: str, number: int) -> Fight:
    """Creatures are added until the fight is open, and others are drawn if they make it hopeless."""
    random = Random(f"{game}/{number}")
    written = encounter.read(f"{game}-{PARTIES[(number - 1) % len(PARTIES)]}")
    side = encounter.build(written).party
    party = [{**each, "tactics": "default"} for each in written["fighters"] if each.get("side") == side]
    party = [{key: value for key, value in each.items() if key != "prefers"} for each in party]
    front = max(each.position for each in encounter.build(written).entrants if each.side != side)
    place = {"position": front} if encounter.game(game).uses_positions else {}
    while True:
        kinds = random.sample(sorted(bestiary(encounter.game(game)).creatures), KINDS)
        for count in range(KINDS, MOST_FOES + 1):
            foes = [
                {"creature": name, "side": "monsters", "count": len(range(at, count, KINDS)), **place}
                for at, name in enumerate(kinds)
            ]
            title = " and ".join(f"{each['count']} {each['creature']}" for each in foes)
            fight = encounter.build({**written, "title": title, "fighters": party + foes})
            wins = forecast(fight, method="sampled", fights=TRIAL_FIGHTS, jobs=1).wins[side]
            if wins < FAIR[0]:
                break
            if wins <= FAIR[1]:
                return fight


def fights(names: list[str]) -> Iterator[tuple[str, Fight]]:
    kinds = {"bundled", "generated"} & set(names) or {"bundled", "generated"}
    named = set(names) - kinds
    for game in encounter.game_names():
        for name in encounter.examples(game) if "bundled" in kinds else ():
            if not named or {name, game} & named:
                yield name, encounter.load(name)
        for number in range(1, DRAWN + 1) if "generated" in kinds else ():
            if not named or {f"{game}-random-{number}", game} & named:
                fight = generated(game, number)
                yield f"{game}-random-{number} ({fight.title})", fight


def in_doubt(wins: Comparison) -> bool:
    return wins.change_margin > SHARP and abs(wins.change - TARGET) <= wins.change_margin


def measured_again(fight: Fight, team: Team, orders: Orders, seed: int, jobs: int) -> tuple[Comparison, int]:
    """On dice that `plan` never saw, until the gap is no longer in doubt. Also gives the count of fights."""
    trials = Trials(with_plan(without_best(fight), team), team, None, inf, jobs)
    (pilot,) = trials.play([[((), f"{seed}/length/{number}") for number in range(TRIAL_FIGHTS)]], inf)
    longest, outcomes = LONGEST * trials.spent / len(pilot), list[Outcome]()
    while True:
        done = len(outcomes) // 2
        heats = [
            [(each, f"{seed}/again/{at + number}") for number in range(PAIRS_A_HEAT) for each in ((), orders)]
            for at in range(done, done + PAIRS_A_LOOK, PAIRS_A_HEAT)
        ]
        outcomes += [each for heat in trials.play(heats, longest) for each in heat]
        if not in_doubt(wins := compare_wins(outcomes[::2], outcomes[1::2])):
            return wins, len(outcomes) // 2


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.plans", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--budget", type=int, default=BUDGET, help="the work for each side")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    print("| Encounter | Side | `default` wins | Gap, points | Fights | Health lost | CPU, s | The plan |")
    print("|---" * 8 + "|")
    gaps = []
    for name, fight in fights(options.names):
        for side in fight.sides:
            begun = time.process_time()
            team = tuple(index for index, each in enumerate(fight.entrants) if each.side == side)
            found, orders = plan_for(fight, team, None, options.seed, options.budget, options.jobs)
            if not (found.wins and found.health_lost):
                parser.error(f"the budget is too small for {name}")
            wins, lost, pairs = found.wins, found.health_lost, str(found.fights)
            if in_doubt(wins):
                wins, count = measured_again(fight, team, orders, options.seed, options.jobs)
                pairs = f"{count} again"
            gap = f"{100 * wins.change:+.1f} +/- {100 * wins.change_margin:.1f}" if orders else "none found"
            cost, cpu = f"{lost.default:.0f} to {lost.plan:.0f}", f"{time.process_time() - begun:.0f}"
            rules = " ".join(rule.text for rule in found.rules)
            cells = name, side, f"{wins.default:.0%}", gap, pairs, cost, cpu, rules
            print(f"| {' | '.join(cells)} |", flush=True)
            gaps.append(100 * wins.change)
    if not gaps:
        parser.error("no encounter has such a name")
    wide = sum(gap > 100 * TARGET for gap in gaps)
    print(f"\nMean gap {sum(gaps) / len(gaps):.1f} points; over 5 points for {wide} of {len(gaps)} sides.")
    print(f"{time.process_time():.0f} s of CPU in this process.")


if __name__ == "__main__":
    main()
