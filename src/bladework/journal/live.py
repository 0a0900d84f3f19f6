"""A saved fight, open. It is read afresh for each request, so that tabs and terminals can share it."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from msgspec import structs

from bladework.encounter.images import Image
from bladework.encounter.written import Written
from bladework.engine import BadInput, Fight, limits
from bladework.engine.log import Entry, end_entry
from bladework.engine.names import printable
from bladework.journal import actions, carrying, manners, players, setups, undoing, views
from bladework.journal.answers import answering
from bladework.journal.editing import arrivals, edits, health_edits, map_edits, new_conditions, sheet_edits
from bladework.journal.errors import Stale, distrusted
from bladework.journal.map_view import map_view
from bladework.journal.players import PlayersView
from bladework.journal.records import Act, Archive, Chance, FightSetup, Head, Told
from bladework.journal.runner import Runner
from bladework.journal.saves import store
from bladework.journal.seats import tickets
from bladework.journal.views import GMView, Log

RECENT_ENTRIES = 60
MOST_ENTRIES = 2_000
RECENT_CHANCES = 100


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def outcome(runner: Runner) -> str:
    return end_entry(runner.state.result, runner.state.round).text if runner.state.result else ""


def summed_up(head: Head, runner: Runner) -> Head:
    """With what the list of saves shows of where the fight stands."""
    health: dict[str, tuple[int, int]] = {}
    for fighter, seat, left in zip(runner.table.fighters, runner.seats, runner.table.health, strict=True):
        if not seat.removed:
            others, full = health.get(fighter.side, (0, 0))
            health[fighter.side] = others + max(0, left), full + fighter.full_health
    return structs.replace(head, round=runner.table.round, outcome=outcome(runner), health=health)


class Standing:
    """A fight as it stood at one version, run up to its question."""

    def __init__(self, head: Head, act: Act, setup: FightSetup) -> None:
        self.head, self.act, self.written = head, act, setup.encounter
        with distrusted():
            self.fight: Fight = setups.unpacked(setup, head.title)
            self.runner = Runner(self.fight, head.seed, act.position)
            self.runner.resume()

    @property
    def players_title(self) -> str:
        return players.title(self.runner, self.written, self.head.title)

    @classmethod
    def read(cls, save: store.Save) -> "Standing":
        head = save.head()
        act = save.get(Act, head.at)
        return cls(head, act, save.get(FightSetup, act.position.setup))


class LiveFight:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.id = path.stem

    def standing(self, version: int | None = None) -> Standing:
        """Where the fight stands. It is `Stale` if a version is given and the fight is at another."""
        with store.reading(self.path) as save:
            if version not in (None, save.head().version):
                raise Stale
            return Standing.read(save)

    # Looking

    def head(self) -> Head:
        with store.reading(self.path) as save:
            return save.head()

    def view(self, since: int | None = None) -> GMView:
        """With the log from entry `since` on, or else its latest entries."""
        with store.reading(self.path) as save:
            return self._view(save, Standing.read(save), since)

    def _view(self, save: store.Save, standing: Standing, since: int | None) -> GMView:
        head, runner, fight = standing.head, standing.runner, standing.fight
        settled = standing.act.position.logged
        length = settled + len(runner.entries)
        wanted = RECENT_ENTRIES if since is None else max(0, min(length - since, MOST_ENTRIES))
        entries = tuple(islice(_backward(save, standing), wanted))[::-1]
        questions = views.questions(runner)
        return GMView(
            id=self.id,
            version=head.version,
            title=head.title,
            system=fight.system.name,
            game=fight.system.title,
            round=runner.table.round,
            sides=fight.sides,
            party=runner.party,
            order=views.order(runner),
            fighters=views.cards(runner),
            question=next(iter(questions), None),
            questions=questions,
            paused=runner.paused,
            deed=None if runner.state.result else runner.deed,
            begun=runner.begun,
            outcome=outcome(runner) or None,
            winner=runner.state.result.winner if runner.state.result else None,
            notice=f"{runner.notice() or standing.act.position.notice} {runner.reminder()}".strip(),
            undo=standing.act.what if head.at else None,
            redo=save.get(Told, head.at + 1).what if head.at < head.last else None,
            log=Log(length - len(entries), entries, settled, head.undos),
            chances=tuple(islice(save.backward(Chance, head.at), RECENT_CHANCES))[::-1],
            map=map_view(runner),
            tactics=manners.shown(runner),
        )

    def players_view(self) -> PlayersView:
        with store.reading(self.path) as save:
            standing = Standing.read(save)
            return players_view(standing, players_log(save, standing))

    def whole_log(self) -> list[Entry]:
        with store.reading(self.path) as save:
            return list(_backward(save, Standing.read(save)))[::-1]

    def chances(self, most: int | None = None) -> list[Chance]:
        """Every forecast made so far, or the latest so many, oldest first."""
        with store.reading(self.path) as save:
            return list(islice(save.backward(Chance, save.head().at), most))[::-1]

    def archive(self) -> Archive:
        with store.reading(self.path) as save:
            return save.archive()

    def image(self) -> Image | None:
        with store.reading(self.path) as save:
            return save.image()

    def image_name(self) -> str:
        with store.reading(self.path) as save:
            return save.image_name()

    def next_encounter(self, rest: bool = False) -> Written:
        standing = self.standing()
        title = f"After: {standing.players_title}"[: limits.NAME_LENGTH]
        return carrying.next_encounter(standing.runner, standing.written, title, rest)

    # Changing

    def act(self, version: int, action: actions.Action, since: int | None = None) -> GMView:
        """Carry out an action on the fight as it was at `version`. It is on disk before this returns."""
        if isinstance(action, actions.Undo | actions.Redo):
            self._travel(version, -1 if isinstance(action, actions.Undo) else 1)
        else:
            standing = self.standing(version)
            # A plan is taken up after an answer, so that a review judges it by the tactics then in force.
            planned = isinstance(action, actions.Proceed) and _take_up_plans(standing.runner)
            what, recast = _perform(standing, action)
            planned |= _take_up_plans(standing.runner)
            self._append(standing, what, recast or (standing.written if planned else None))
        return self.view(since)

    def answer(self, standing: Standing, give: Callable[[Runner], str]) -> None:
        """The same for a player, who needs no GM's view. `give` answers, and says what was done."""
        what = give(standing.runner)
        self._append(standing, what, standing.written if _take_up_plans(standing.runner) else None)

    def _append(self, standing: Standing, what: str, recast: Written | None) -> None:
        head, runner = standing.head, standing.runner
        number = head.at + 1
        act = runner.act(what, number if recast else standing.act.position.setup)
        with store.writing(self.path, head.version) as save:
            save.forget_after(head.at)
            if recast:
                save.put(number, setups.packed(runner.fight, recast))
            save.put(number, act)
            head = tickets.counted_on(structs.replace(save.head(), last=number), standing.act.position, act)
            save.put(0, _moved(head, number, runner))

    def _travel(self, version: int, by: int) -> None:
        with store.reading(self.path) as save:
            head = save.head()
            if head.version != version:
                raise Stale
            if not 0 <= head.at + by <= head.last:
                raise BadInput(f"there is nothing to {'undo' if by < 0 else 'redo'}.")
            act = save.get(Act, head.at + by)
            there, kept = Standing(head, act, save.get(FightSetup, act.position.setup)), act
            here = save.get(Act, head.at)
            if by < 0 and head.at < head.last:
                undone, later = (save.get(Act, number).position for number in (head.at, head.at + 1))
                kept = structs.replace(
                    act, position=undoing.with_secrets_kept(there.runner, act.position, undone, later)
                )
        with store.writing(self.path, version) as save:
            if kept != act:
                save.put(head.at + by, kept)
            head = structs.replace(save.head(), undos=head.undos + (by < 0))
            earlier, crossed = (act, here) if by < 0 else (here, act)
            head = tickets.counted_on(head, earlier.position, crossed)
            save.put(0, _moved(head, head.at + by, there.runner))

    def rename(self, title: str) -> None:
        """The version stays, so that an answer on its way from another tab is still taken."""
        title = printable(" ".join(title.split()))
        if not 0 < len(title) <= limits.NAME_LENGTH:
            raise BadInput(f"a title needs 1 to {limits.NAME_LENGTH} characters.")
        with store.writing(self.path) as save:
            save.put(0, structs.replace(save.head(), title=title, tentative=False))

    def record(self, standing: Standing, chance: Chance) -> None:
        """Keep a forecast for the chart. It is no change to the fight, so the version stays."""
        with store.writing(self.path, upgrade=False) as save:
            # After an undo, another act may have taken that one's number.
            if save.head().undos == standing.head.undos and not save.outdated():
                save.put(chance.act, chance)


def _moved(head: Head, at: int, runner: Runner) -> Head:
    head = structs.replace(head, at=at, version=head.version + 1, changed=now(), tentative=False)
    return summed_up(head, runner)


def players_log(save: store.Save, standing: Standing) -> list[players.Read]:
    return players.recent_log(standing.runner, outcome(standing.runner), _backward(save, standing))


def players_view(standing: Standing, log: list[players.Read]) -> PlayersView:
    return players.players_view(standing.runner, standing.players_title, outcome(standing.runner), log)


def _backward(save: store.Save, standing: Standing) -> Iterator[Entry]:
    """The log from its last entry to its first."""
    yield from reversed(standing.runner.entries)
    for act in save.backward(Told, standing.head.at):
        for step in reversed(act.steps):
            yield from reversed(step.entries)


def _take_up_plans(runner: Runner) -> bool:
    if planned := manners.take_up_plans(runner):
        runner.resume()
    return planned


def _perform(
    standing: Standing, action: actions.Answer | actions.Answers | actions.Proceed | actions.Edit
) -> tuple[str, Written | None]:
    """Gives what was done, and the encounter if the fight needs a new setup."""
    runner, recast = standing.runner, None
    if isinstance(action, actions.Answer | actions.Answers):
        return answering.answer(runner, action), None
    match action:
        case actions.Proceed():
            if not runner.paused:
                raise BadInput(f"there is no pause to play on from: {answering.wanted(runner)}")
            runner.run(rounds=action.rounds)
            return "Playing on.", None
        case actions.Add():
            what, recast = arrivals.add(runner, standing.written, action)
            manners.welcome(runner, len(standing.fight.entrants))
        case actions.EditFighter():
            what, recast = sheet_edits.edit(runner, standing.written, action)
        case actions.SetHealth():
            what = health_edits.set_health(runner, action)
        case actions.SetTactics():
            what, recast = manners.set_manner(runner, action.side, action.plays), standing.written
            manners.take_up_plans(runner, action.wait)
        case actions.SetCondition():
            recast = new_conditions.define(runner, standing.written, action)
            what = edits.apply(runner, action)
        case actions.SetTerrain():
            what, recast = map_edits.set_terrain(runner, action), standing.written
        case actions.SetParty():
            what = edits.set_party(runner, action.side)
        case _:
            what = edits.apply(runner, action)
    runner.carry_on()
    return what, recast
