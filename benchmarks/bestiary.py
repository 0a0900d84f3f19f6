"""How dangerous each creature of the bestiary is, and what each spell or potion is worth.

Run it as `python -m benchmarks.bestiary [GAME...]`.
"""

import sys

from bladework import encounter, forecast
from bladework.encounter.bestiary import YARDSTICK, bestiary

FIGHTS = 600
SQUAD = 3


def creature_against_soldiers(game: str, name: str, fights: int = FIGHTS) -> float:
    """Its chance of winning, at the numbers that its description calls a match."""
    copies, soldiers = bestiary(encounter.game(game)).creatures[name].match
    return _chance(game, [{"creature": name, "count": copies}], soldiers, fights)


def squad_with(game: str, powers: list[str], fights: int = FIGHTS) -> float:
    """The chance of three soldiers, one of whom has these powers, against three more."""
    squad = [{"creature": YARDSTICK, "powers": powers}, {"creature": YARDSTICK, "count": SQUAD - 1}]
    return _chance(game, squad, SQUAD, fights)


def spells(game: str) -> list[str]:
    """The powers that take a turn."""
    powers = bestiary(encounter.game(game)).powers
    return [name for name, keys in powers.items() if keys.get("when", "action") == "action"]


def _chance(game: str, tried: list[dict[str, object]], soldiers: int, fights: int) -> float:
    foes = {"creature": YARDSTICK, "name": "Foe", "side": "foes", "count": soldiers}
    fight = encounter.build(
        {"system": game, "fighters": [*({**each, "side": "tried"} for each in tried), foes]}
    )
    return forecast(fight, method="sampled", fights=fights, jobs=1).wins["tried"]


def main(games: list[str]) -> None:
    print(f"Chances of winning, each from {FIGHTS} fights: within 4 points, 19 times in 20.")
    for game in games or [each for each in encounter.game_names() if encounter.game(each).powers]:
        print(f"\n{game}")
        for name, creature in bestiary(encounter.game(game)).creatures.items():
            print(f"  {name:18}{creature_against_soldiers(game, name):5.0%}  {creature.danger}")
        for name in ["", *spells(game)]:
            print(f"  {name or 'no power':18}{squad_with(game, [name] if name else []):5.0%}")


if __name__ == "__main__":
    main(sys.argv[1:])
