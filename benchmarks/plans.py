"""How far the default tactics fall short of a plan: `python -m benchmarks.plans [--budget N] [NAME ...]`.

A name is a bundled encounter, a game (for all of them), `generated`, or one such as `flare-random-1`.
A generated encounter sets the party of one of a game's examples against creatures drawn from its bestiary.
"""

import argparse
import time
from collections.abc import Iterator
from random import Random

from bladework import encounter, forecast, plan
from bladework.encounter.bestiary import bestiary
from bladework.engine.fight import Fight

BUDGET = 200_000
PARTIES = ("skirmish", "adventure")
"""The examples that lend their parties, one to each generated encounter of a game."""
KINDS, MOST_FOES, TRIAL_FIGHTS = 2, 10, 20
FAIR = (0.2, 0.8)


def generated(game: str, number: int) -> Fight:
    """Creatures are added until the fight is open, and others are drawn if they make it hopeless."""
    random, written = Random(f"{game}/{number}"), encounter.read(f"{game}-{PARTIES[number - 1]}")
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
    for game in encounter.game_names():
        for name in encounter.examples(game):
            if not names or {name, game} & set(names):
                yield name, encounter.load(name)
        for number in range(1, len(PARTIES) + 1):
            if not names or {f"{game}-random-{number}", game, "generated"} & set(names):
                fight = generated(game, number)
                yield f"{game}-random-{number} ({fight.title})", fight


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.plans", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--budget", type=int, default=BUDGET, help="the work for each side")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    print("| Encounter | Side | `default` wins | Gap, points | Health lost | The plan |\n" + "|---" * 6 + "|")
    gaps = []
    for name, fight in fights(options.names):
        for side in fight.sides:
            found = plan(fight, side, seed=options.seed, budget=options.budget, jobs=options.jobs)
            if not (found.wins and found.health_lost):
                parser.error(f"the budget is too small for {name}")
            wins, lost = found.wins, found.health_lost
            gap = (
                f"{100 * wins.change:+.1f} +/- {100 * wins.change_margin:.1f}"
                if found.rules
                else "none found"
            )
            cost = f"{lost.default:.0f} to {lost.plan:.0f}"
            rules = " ".join(rule.text for rule in found.rules)
            print(f"| {name} | {side} | {wins.default:.0%} | {gap} | {cost} | {rules} |", flush=True)
            gaps.append(100 * wins.change)
    if not gaps:
        parser.error("no encounter has such a name")
    wide = sum(gap > 5 for gap in gaps)
    print(f"\nMean gap {sum(gaps) / len(gaps):.1f} points; over 5 points for {wide} of {len(gaps)} sides.")
    print(f"{time.process_time():.0f} s of CPU in this process.")


if __name__ == "__main__":
    main()
