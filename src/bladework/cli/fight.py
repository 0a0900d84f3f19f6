"""`bladework fight`."""

from bladework.analysis.play import install_best
from bladework.cli.common import File, Json, Seed, Sets, emit, load_to_play, say, seed_or_fresh, tell
from bladework.cli.maps import map_keys, picture_of, show_map, squares_of
from bladework.engine.fight import Fight
from bladework.engine.grid.drawing import Picture
from bladework.engine.names import listed
from bladework.engine.played import PlayedTable


class _Sketched(PlayedTable):
    """Draws the map as a round begins, if anyone has moved or come in since it was last drawn."""

    def __init__(self, fight: Fight, seed: int) -> None:
        super().__init__(fight, seed)
        self.squares_by_round: list[dict[str, str]] = []
        self.pictures: dict[int, Picture] = {}
        """By the number of log entries that come before each."""
        self._drawn: set[tuple[int, int]] = set()

    def _announce_round(self) -> None:
        super()._announce_round()
        if self.mapped:
            self.squares_by_round.append(squares_of(self))
            places = {(each.index, each.status.position) for each in self.fighters if not each.status.out}
            if not places <= self._drawn:
                self.pictures[len(self.log)], self._drawn = picture_of(self), places


def fight(file: File, seed: Seed = None, sets: Sets = None, json: Json = False) -> None:
    """Let the fighters' tactics settle a fight, and narrate it."""
    ready, seed = load_to_play(file, sets), seed_or_fresh(seed)
    table = _Sketched(ready.with_rolled_health(seed), seed)
    install_best(table)
    result = table.play()
    if json:
        health = {each.name: left for each, left in zip(ready.entrants, table.health, strict=True)}
        outcome = {"winner": result.winner, "stalemate": result.stalemate, "rounds": table.round}
        places = map_keys(table) | ({"squares_by_round": table.squares_by_round} if table.mapped else {})
        emit({**outcome, "seed": seed, "health": health, **places, "log": [each.text for each in table.log]})
        return
    say(f"{ready.title or file} ({ready.system.title})", "bold")
    for side in ready.sides:
        say(f"{side}: {listed(each.name for each in ready.entrants if each.side == side)}")
    if table.mapped and not table.round:
        show_map(picture_of(table))
    for count, entry in enumerate(table.log, start=1):
        tell([entry])
        if count in table.pictures:
            show_map(table.pictures[count])
    say(f"Add --seed {seed} to see this fight again.", "dim")
