"""A saved fight played again from its answers, to find the moments between those that the save holds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import structs

from bladework.analysis.review.story import Chosen, Stage, Story
from bladework.engine import IDLE, BadInput, Fight
from bladework.engine.fight import Moment
from bladework.engine.log import Entry
from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer, ChoiceQuestion, Question
from bladework.journal import setups
from bladework.journal.errors import distrusted
from bladework.journal.live import outcome
from bladework.journal.records import Act, Archive, Given, Position, Step
from bladework.journal.replay import Replay, Waiting
from bladework.journal.runner import Runner
from bladework.report.review import Place


def story_of(archive: Archive) -> Story:
    """Acts that have been undone are no part of it, nor is the GM's setting up."""
    head, acts = archive.head, archive.acts[: archive.head.at + 1]
    with distrusted():
        fights = {number: setups.unpacked(each, head.title) for number, each in archive.setups.items()}
        stages: list[Stage] = []
        before = _opening(fights[0], acts[0])
        for number, act in enumerate(acts):
            earlier = _resumed(fights[before.setup], head.seed, before)
            later = _resumed(fights[act.position.setup], head.seed, act.position)
            if not (stages and earlier.begun):
                stages = [_stage(earlier, Place(number))]
            for stage in _retraced(earlier, later, before, act, number):
                if stage.edit and stages[-1].edit:
                    stage = structs.replace(stage, entries=stages.pop().entries + stage.entries)
                stages.append(stage)
            if not later.begun:
                stages = [_stage(later, Place(number + 1))]
            before = act.position
    return Story(head.title, before.party, outcome(later) or None, tuple(stages))


def _opening(fight: Fight, first: Act) -> Position:
    """Where the fight stood before its first act."""
    later = first.position
    return Position(PlayedTable(fight).opening, later.seats, later.party, paused=True, playing=later.playing)


def _resumed(fight: Fight, seed: int, position: Position) -> Runner:
    runner = Runner(fight, seed, position)
    runner.resume()
    return runner


def _stage(runner: Runner, place: Place, entries: Sequence[Entry] = (), edit: bool = False) -> Stage:
    return Stage(runner.fight, runner.moment(), runner.table.round, place, tuple(entries), edit)


def _is_played(step: Step) -> bool:
    """Whether the rules made this step, and not the GM."""
    return bool(step.answers) or not step.entries or step.entries[0].kind not in ("edit", "note")


def _retraced(earlier: Runner, later: Runner, before: Position, act: Act, number: int) -> list[Stage]:
    """The stages that one act led through. Where playing it again does not lead to what was saved, the GM has
    changed something or else the rules have changed since, and the rest of the act is one stage."""
    moved, same_fight = earlier.moment() != later.moment(), earlier.fight is later.fight
    edits = [at for at, step in enumerate(act.steps) if step.entries and step.entries[0].kind == "edit"]
    found: list[tuple[int, Stage]] = []
    with suppress(Waiting, BadInput):
        for each in _replayed(earlier, before, act, number):
            found.append(each)
        if earlier.table.state() == later.table.state():
            end = _stage(later, Place(number + 1))
            stages = [stage for _, stage in found]
            stages += [structs.replace(end, fight=earlier.fight)] if moved else []
            # An act may end with other tactics or other ground in force.
            return stages + (
                [] if same_fight else [structs.replace(end, entries=_logged(act, edits), edit=True)]
            )
    if same_fight and not moved:
        return []
    trusted = edits[0] if edits else 1
    entries = _logged(act, edits or range(len(act.steps)))
    kept = [stage for at, stage in found if at < trusted and (edits or stage.chosen)]
    return [*kept, _stage(later, Place(number + 1), entries, bool(edits))]


def _logged(act: Act, steps: Sequence[int]) -> tuple[Entry, ...]:
    return tuple(entry for at in steps for entry in act.steps[at].entries)


def _replayed(runner: Runner, before: Position, act: Act, number: int) -> Iterator[tuple[int, Stage]]:
    """Each new choice and the end of each step, with that step's place in the act. It leaves the runner's
    table at the question that the act ended on."""
    table, known, played = runner.table, list(before.pending), 0
    table.restore(before.state)
    for at, step in enumerate(act.steps):
        if _is_played(step):
            table.steps = before.steps + played
            place = Place(number, at if played else 0)
            yield from ((at, each) for each in _choices(runner, step.answers, known, place))
            played += 1
            yield at, _between_steps(runner, Place(number, at + 1), step.entries)
    if not (act.position.state.result or (act.position.paused and not act.position.handed_over)):
        table.steps = act.position.steps
        place = Place(number, len(act.steps) if played else 0)
        choices = _choices(runner, act.position.pending, known, place, finished=False)
        yield from ((len(act.steps), each) for each in choices)


def _between_steps(runner: Runner, place: Place, entries: tuple[Entry, ...]) -> Stage:
    return Stage(runner.fight, Moment(runner.table.state()), runner.table.round, place, entries)


def _choices(
    runner: Runner, answers: Sequence[Given], known: list[Given], place: Place, finished: bool = True
) -> list[Stage]:
    """Run one step. Answers that are `known` belong to an earlier act."""
    table, replay, stages = runner.table, Replay(runner.seats, answers, None, paused=True), []

    def source(question: Question) -> Answer:
        answer, given = replay(question), replay.replaying
        if given in known:
            known.remove(given)
        elif given and given.answer.option and isinstance(question, ChoiceQuestion):
            chosen = Chosen(question, given.answer.option, given.by == "person")
            legal = sum(not each.reason for each in question.options)
            if (chosen.by_person and not runner.can_only_wait) if chosen.option == IDLE else legal > 1:
                stages.append(Stage(runner.fight, table.moment(), table.round, place, chosen=chosen))
        return answer

    table.source, table.log, table.events = source, [], []
    with suppress(*(() if finished else (Waiting,))):
        table.step()
    return stages


def cut_at(archive: Archive, place: Place) -> Archive:
    """The save as it would be, had the fight been left at a place that its review names."""
    acts = archive.acts[: place.acts]
    if not 0 <= place.acts <= archive.head.at + 1:
        raise BadInput("the fight has no such moment.")
    if place.steps or not acts:
        acts.append(_part_of_act(archive, place))
    last = len(acts) - 1
    return Archive(
        structs.replace(archive.head, at=last, last=last, version=1, undos=0),
        {number: each for number, each in archive.setups.items() if number <= last},
        acts,
        [each for each in archive.chances if each.act < place.acts],
        archive.image,
    )


def _part_of_act(archive: Archive, place: Place) -> Act:
    """It ends in a pause."""
    stage = next((each for each in story_of(archive).stages if each.place == place), None)
    if stage is None or place.acts > archive.head.at:
        raise BadInput("the fight has no such moment.")
    act = archive.acts[place.acts]
    before = archive.acts[place.acts - 1].position if place.acts else _opening(stage.fight, act)
    steps = act.steps[: place.steps]
    position = Position(
        stage.moment.state,
        act.position.seats,
        act.position.party,
        before.setup,
        before.steps + sum(map(_is_played, steps)),
        before.logged + sum(len(step.entries) for step in steps),
        paused=not stage.moment.state.result,
        plans=before.plans,
        orders=before.orders,
        playing=before.playing,
        aliases=act.position.aliases,
    )
    return Act(act.what, position, steps)
