"""Whether having a power ever makes a `default` side weaker.

One fighter of an even fight is given a random power that takes a turn. Most such powers are poor, so the
tactics must know when to leave them alone. Run it as `python -m benchmarks.powers [GAME...]`.
"""

import sys
from math import sqrt
from random import Random

from bladework import encounter
from bladework.encounter.bestiary import YARDSTICK
from bladework.engine.sampled import SampledTable
from tests.conformance.powered import POWERED, random_rules

POWERS, FIGHTS = 24, 300
SCALES = (1, 3, 6)
"""The random amounts are small, so they are also tried at these multiples."""


def gain(game: str, seed: int, squad: int, numbers: range = range(FIGHTS)) -> tuple[float, float]:
    """What the power adds to its side's chance of winning, and the 95% margin of that."""
    random = Random(f"{game}/{seed}")
    rules, scale = random_rules(game, random, ["action"]), random.choice(SCALES)
    power = rules["powers"]["power-0"]
    power |= {key: "+".join([str(power[key])] * scale) for key in ("harm", "heal") if key in power}

    def wins(powers: list[str]) -> list[bool]:
        sides = [{"name": side, "side": side, "count": squad} for side in ("red", "blue")]
        fighters = [{"creature": YARDSTICK, **each} for each in sides]
        first = ["red" if squad == 1 else "red 1"]
        fight = encounter.build(
            {"system": game, "rules": rules, "fighters": fighters},
            [f"{name}.powers={each}" for name in first for each in powers],
        )
        table, won = SampledTable(fight), []
        for number in numbers:
            table.reseed(number)
            won.append(table.play().winner == "red")
        return won

    changes = [after - before for after, before in zip(wins(["power-0"]), wins([]), strict=True)]
    mean = sum(changes) / len(numbers)
    return mean, 1.96 * sqrt(sum((each - mean) ** 2 for each in changes)) / len(numbers)


def main(games: list[str]) -> None:
    print(f"{POWERS} random powers a game, in a duel and in 3 against 3, each from {FIGHTS} paired fights.")
    for game in games or POWERED:
        gains = {(seed, squad): gain(game, seed, squad) for seed in range(POWERS) for squad in (1, 3)}
        # One in forty looks weaker by luck alone, so those that do are measured again, on other dice.
        suspects = [key for key, (mean, margin) in gains.items() if mean < -margin]
        gains |= {key: gain(game, *key, range(FIGHTS, 6 * FIGHTS)) for key in suspects}
        stronger = sum(mean > margin for mean, margin in gains.values())
        weaker = {key: f"{mean:+.0%}" for key, (mean, margin) in gains.items() if mean < -margin}
        worst, margin = min(gains.values())
        print(
            f"{game}: {stronger} stronger, {len(weaker)} weaker {weaker}; worst {worst:+.1%} +/- {margin:.1%}"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
