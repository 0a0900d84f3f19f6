"""What a table holds: its fighters, their health and the situation. `Table` adds all that runs the rules."""

from collections.abc import Sequence
from typing import Any, Generic

from msgspec import msgpack

from bladework.engine.bands import fine_thresholds
from bladework.engine.events import Sum
from bladework.engine.fight import Fight, Result, State
from bladework.engine.fighter import AnyFighter, FighterT, standing
from bladework.engine.grid.grid import Grid
from bladework.engine.names import slug
from bladework.engine.powers.pending import Pending
from bladework.engine.system import DEAD, SceneT

_encode = msgpack.Encoder(order="deterministic").encode


def _decoder(scene: Any, status: Any) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(tuple[scene, list[status], list[Pending]])


class TableState(Generic[FighterT, SceneT]):
    # For speed, as in `Fighter`.
    __slots__ = (
        "_called", "_decode", "_foes", "_game_bands", "_harmed", "_rules_key", "_standing", "fight",
        "fighters", "grid", "health", "mapped", "nonlethal", "pending", "result", "round", "scene", "stirred",
        "thresholds",
    )  # fmt: skip

    scene: SceneT
    grid: Grid
    """The same as the table's `ground`, but only if the fight is `mapped`."""

    def __init__(self, fight: Fight) -> None:
        system = fight.system
        self.fight, self.mapped = fight, fight.map is not None
        self.fighters: list[FighterT] = [system.fighter_type(fight, at) for at in range(len(fight.entrants))]
        self.thresholds = fine_thresholds(fight)
        """By fighter: the game's, and any that morale or a healer reads."""
        self._game_bands: list[list[int]] = []
        for fighter, levels in zip(self.fighters, self.thresholds, strict=True):
            fighter.fine_thresholds, own = levels, system.thresholds(fighter.sheet)
            self._game_bands.append([0, *(sum(level <= each for each in own) for level in levels)])
        self.pending: list[Pending] = []
        self.stirred = True
        """Health or who is out has changed since morale was last looked at."""
        self._called: dict[str, list[FighterT]] = {}
        self._foes = {side: [each for each in self.fighters if each.side != side] for side in fight.sides}
        self._standing: dict[str, list[FighterT]] = {}
        self._decode = _decoder(system.scene_type, system.status_type).decode
        self._rules_key: tuple[str, bytes] | None = None
        self._harmed: list[AnyFighter] = []
        self.round = 0
        self.result: Result | None = None
        self.scene = system.scene_type()
        self.health = [each.full_health - fight.entrants[each.index].wounds for each in self.fighters]
        self.nonlethal = [each.nonlethal for each in fight.entrants]
        for fighter in self.fighters:
            self.reband(fighter)

    # Health

    def harm(self, target: AnyFighter, amount: int, nonlethal: float = 0, **sums: Sum) -> None:
        """Take health from a fighter. `nonlethal` is the share, from 0 to 1, that cannot kill."""
        if amount > 0:
            self.health[target.index] -= amount
            if nonlethal:
                self.nonlethal[target.index] += int(amount * nonlethal)
            self._harmed.append(target)

    def heal(self, target: AnyFighter, amount: int, **sums: Sum) -> None:
        """Give back health, up to full. It raises the fallen, but not the dead. As after harm, no choice may
        follow, and the wound band changes when the step ends."""
        index = target.index
        if self.to_raise(target) is not None:
            self.health[index] = min(self.health[index] + max(0, amount), target.full_health)
            self.nonlethal[index] = min(self.nonlethal[index], target.full_health - self.health[index])
            self._harmed.append(target)

    def to_raise(self, fighter: AnyFighter) -> int | None:
        """The healing that would bring a fallen fighter above no health, or None if it is dead. This is all
        that is ever read of exact health, and a duel never asks."""
        health, nonlethal = self.health[fighter.index], self.nonlethal[fighter.index]
        dead = self.fight.system.wound_words(fighter.sheet, health, nonlethal) == DEAD
        return None if dead or fighter.has(DEAD) else max(0, 1 - health)

    def reband(self, fighter: AnyFighter) -> None:
        index = fighter.index
        fighter.fine_band = band = self.band(index, self.health[index])
        fighter.band, self.stirred = self._game_bands[index][band], True

    def band(self, index: int, health: int) -> int:
        """The band among `thresholds` that a fighter is in at this health."""
        band = 0
        for threshold in self.thresholds[index]:
            band += health <= threshold
        return band

    def bands(self, health: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.band(index, left) for index, left in enumerate(health))

    # Who is there

    def foes(self, fighter: AnyFighter) -> Sequence[FighterT]:
        """Everyone on another side, the fallen too."""
        return self._foes[fighter.side]

    def standing_foes(self, fighter: AnyFighter) -> list[FighterT]:
        """Those of them who are not out. The list is shared, so it must not be changed."""
        try:
            return self._standing[fighter.side]
        except KeyError:
            return self._standing.setdefault(fighter.side, standing(self._foes[fighter.side]))

    def called(self, name: str) -> Sequence[FighterT]:
        """The fighter of this name, or every copy of it."""
        if name not in self._called:
            pairs = zip(self.fighters, self.fight.entrants, strict=True)
            self._called[name] = [
                one for one, each in pairs if slug(name) in map(slug, (each.name, each.group))
            ]
        return self._called[name]

    def look_again(self) -> None:
        """Drop what is remembered of who is standing, and where."""
        self._standing.clear()
        if self.mapped:
            self.grid.forget()

    # The situation

    def situation(self) -> bytes:
        return _encode((self.scene, [fighter.status for fighter in self.fighters], self.pending))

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
        self.scene, statuses, self.pending = self._decode(situation)
        self.stirred = True
        for fighter, status, band, coarse in zip(
            self.fighters, statuses, bands, self._game_bands, strict=False
        ):
            fighter.status = status
            fighter.fine_band = band
            fighter.band = coarse[band]
        self.look_again()

    @property
    def rules_key(self) -> tuple[str, bytes]:
        """Equal for tables that play by the same figures."""
        if self._rules_key is None:
            fight, figures = (
                self.fight,
                {name: (each.figures, each.powers) for name, each in self.fight.maneuvers.items()},
            )
            self._rules_key = (
                fight.system.name,
                _encode((fight.rules, figures, fight.powers, fight.house_conditions)),
            )
        return self._rules_key
