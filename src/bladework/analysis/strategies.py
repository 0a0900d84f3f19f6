"""The ways in which some fighters could play a fight, each a contender to be solved or sampled."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct, structs

from bladework.analysis.race import Contender, Race
from bladework.analysis.tactics import Team
from bladework.analysis.tasks import Play, Solve, Survey
from bladework.engine.fight import Fight, Kind

FIRST_FIGHTS = 1_000
WATCHED_FIGHTS = 300
"""To learn which maneuvers come up. One that is never seen comes up in under 1% of fights."""


class Strategy(Struct, frozen=True):
    tactics: str | tuple[str, ...]
    banned: frozenset[str] = frozenset()
    in_part: bool = False
    """Whether `best` is solved only around the default tactics."""


DEFAULT = Strategy("default")


class Candidate(Contender):
    """A fight in which a team follows one strategy."""

    def __init__(self, play: Play, strategy: Strategy = DEFAULT) -> None:
        super().__init__()
        self.play, self.fight, self.strategy = play, play.fight, strategy

    def playing(self, numbers: range, most_steps: float) -> Play:
        return structs.replace(self.play, numbers=numbers, most_steps=most_steps)


def solve(race: Race, candidates: Iterable[Candidate], steps: float) -> None:
    """Solve those that are duels and take no more than this many steps each."""
    duels = [
        each for each in dict.fromkeys(candidates) if len(each.fight.entrants) == 2 and not each.estimate
    ]
    tasks = [Solve(each.play, int(steps) + 1, each.strategy.in_part) for each in duels]
    for each, solved in zip(duels, race.pool.answers(tasks), strict=False):
        if solved:
            each.exact, each.score.used = solved.win, solved.used


def measure(race: Race, candidates: Iterable[Candidate], share: float, *, watch: bool = False) -> None:
    """A first figure for each, solved or else sampled, out of this share of the race's budget. `watch` learns
    what the solved ones use, too."""
    fresh = [each for each in dict.fromkeys(candidates) if not each.estimate]
    steps = share * race.budget / max(1, len(fresh))
    # Most duels are solved, or given up, in far fewer steps than they are allowed.
    solve(race, fresh, min(1.5 * steps, race.left / max(1, len(fresh))))
    race.start([each for each in fresh if not each.exact], FIRST_FIGHTS, steps)
    race.start(fresh if watch else (), WATCHED_FIGHTS, steps)


class Strategies:
    """One fight and one team in it, with a candidate for each strategy that is asked about."""

    def __init__(self, fight: Fight, team: Team, seed: int) -> None:
        self.fight, self.team, self.seed = fight, team, seed
        self.basic = fight.system.basic_attack
        self.maneuvers = self._offered(team)
        self.side = fight.entrants[team[0]].side
        self.foes = tuple(index for index, each in enumerate(fight.entrants) if each.side != self.side)
        # The `plain` tactics pick their targets otherwise than a list does, and a maneuver must not get
        # the credit for that.
        self.plain = self.always(self.basic)
        self._candidates: dict[tuple[object, ...], Candidate] = {}

    def always(self, maneuver: str) -> Strategy:
        """The maneuver whenever it is legal, and plain attacks otherwise."""
        return Strategy((maneuver,))

    def best_among(self, maneuvers: Collection[str], *, in_part: bool = False) -> Strategy:
        return Strategy("best", frozenset(self.maneuvers).difference(maneuvers), in_part)

    def allowed(self, team: Team) -> list[str]:
        """What the `maneuvers` list of any of these fighters lets it use."""
        lists = [self.fight.entrants[index].maneuvers for index in team]
        return [name for name in self._offered(team) if any(each is None or name in each for each in lists)]

    def _offered(self, team: Team) -> list[str]:
        """The game's maneuvers but for routine moves, and these fighters' own powers that take a turn."""
        own = {name for index in team for name in self.fight.powers_of(self.fight.entrants[index])}
        return [
            name
            for name, each in self.fight.maneuvers.items()
            if (name in own if each.kind is Kind.POWER else each.kind is not Kind.ROUTINE)
            and (self.fight.map or not each.needs_map)
        ]

    def candidate(self, strategy: Strategy, foes: Strategy | None = None) -> Candidate:
        """Everyone without a strategy keeps the tactics in the file."""
        fight = self._following(self.fight, self.team, strategy)
        fight = self._following(fight, self.foes, foes) if foes else fight
        key = (strategy.in_part, *((each.tactics, each.maneuvers) for each in fight.entrants))
        return self._candidates.setdefault(key, Candidate(Play(fight, self.team, self.seed), strategy))

    def survey(self, race: Race, team: Team, share: float) -> tuple[list[str], dict[str, str]]:
        """The allowed maneuvers that are ever legal in trial fights, and why each of the rest is not."""
        tried = (self.plain, DEFAULT, Strategy("random"))
        numbers, steps = range(WATCHED_FIGHTS), share * race.budget / len(tried)
        # The seed is fixed, so that which maneuvers are judged does not hang on it.
        tasks = [
            Survey(Play(self._following(self.fight, team, each), team, 0, numbers, steps)) for each in tried
        ]
        seen = race.pool.answers(tasks)
        if len(seen) < len(tasks):
            return self.allowed(team), {}
        legal = {self.basic}.union(*(names for names, _ in seen))
        barred = {
            name: _commonest(reasons.get(name, Counter()) for _, reasons in seen)
            for name in self.allowed(team)
            if name not in legal
        }
        return [name for name in self.allowed(team) if name in legal], barred

    def _following(self, fight: Fight, team: Team, strategy: Strategy) -> Fight:
        entrants = list(fight.entrants)
        for index in team:
            allowed, kept = self.allowed((index,)), entrants[index].maneuvers
            if strategy.banned.intersection(allowed):
                kept = tuple(name for name in allowed if name not in strategy.banned)
            entrants[index] = structs.replace(entrants[index], tactics=strategy.tactics, maneuvers=kept)
        return structs.replace(fight, entrants=tuple(entrants))


def _commonest(reasons: Iterable[Counter[str]]) -> str:
    counts = sum(reasons, Counter())
    return counts.most_common(1)[0][0] if counts else "never offered"
