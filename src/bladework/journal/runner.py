"""Takes a fight from one position to the next. Nothing here is stored until `act` is written."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import structs

from bladework.engine import IDLE, Asks, BadInput, Choice, Fight, listed
from bladework.engine.edits import amend, conceal
from bladework.engine.fight import Moment
from bladework.engine.log import Entry
from bladework.engine.played import PlayedTable
from bladework.engine.questions import Answer, ChoiceQuestion, Question
from bladework.engine.table import AnyTable
from bladework.journal import secrecy
from bladework.journal.advising import advisers
from bladework.journal.aliases import Aliases, introduced
from bladework.journal.early import sight
from bladework.journal.early.choices import power_aimed
from bladework.journal.early.kept import Kept
from bladework.journal.editing import status_edits
from bladework.journal.records import Act, Aim, Deed, Given, Handling, Position, StatusEdit, Step
from bladework.journal.replay import Replay, Waiting

MOST_STEPS = 2_000
"""The fight pauses after this much work for one action."""
SOLVED_CHOICE_STEPS = 250
"""What a choice by `best` tactics counts for."""


class Runner:
    def __init__(self, fight: Fight, seed: int, position: Position) -> None:
        self.seats = list(position.seats)
        self.party = position.party
        self.state = position.state
        """As the unfinished step began. The table itself stands where that step has got to."""
        self.paused, self._handed_over = position.paused, position.handed_over
        self.deed, self._deeds = position.deed, position.deeds
        self.question: Question | None = None
        self.in_mid_step = False
        """The table stands at a question, be it a person's or one that has been handed over."""
        self.entries: tuple[Entry, ...] = ()
        """Of the unfinished step."""
        self.pending = position.pending
        self.deferred = position.deferred
        self.lost: list[Given] = []
        """Answers that no longer fit."""
        self._from = position
        self.seed = seed
        self.steps = position.steps
        self.kept = Kept(position)
        self.aliases = position.aliases
        self.playing = dict(position.playing)
        self._finished: list[Step] = []
        self._work = 0
        self.seat(fight)

    def seat(self, fight: Fight) -> None:
        """Lay the table for this fight's fighters."""
        self.fight = fight
        self.table = PlayedTable(fight, self.seed)
        self.table.tactics = [tactic or self._best for tactic in self.table.tactics]
        self.table.restore(self.state)

    @property
    def begun(self) -> bool:
        """False while the GM is still setting up."""
        return bool(self.steps or self.question or self.pending or self._handed_over)

    @property
    def logged(self) -> int:
        """How many entries the log had before this act."""
        return self._from.logged

    def unseen(self) -> set[int]:
        return secrecy.unseen(self.table, self.seats)

    def _seen(self) -> list[int]:
        return sorted(set(range(len(self.seats))) - self.unseen())

    def met(self) -> Aliases:
        return introduced(self.fight, dict(self.aliases), self._seen())

    def in_sight(self) -> Aliases:
        """The players' names for those whom they can see."""
        unseen = self.unseen()
        return {index: alias for index, alias in self.met().items() if index not in unseen}

    def reseat(self, fight: Fight, seats: Sequence[Handling]) -> None:
        """Hide, reveal or add fighters. Once the first round is over the players have come to know each by
        its number, so one who is hidden then leaves a gap, and no other is renumbered."""
        met = self.met()
        if self.table.round <= 1 and any(seats[index].hidden for index in met):
            met = introduced(fight, {}, [index for index in met if not seats[index].hidden])
        changed = [at for at, seat in enumerate(self.seats) if seat.hidden != seats[at].hidden]
        self.seats = list(seats)
        if changed and self.table.mapped:
            self.table.restore(self.state)
            for index in changed:
                conceal(self.table, self.table.fighters[index], seats[index].hidden)
            self.state = self.table.state()
        if fight is not self.fight:
            self.seat(fight)
        self.aliases = tuple(introduced(fight, met, self._seen()).items()) if self.begun else ()

    def _best(self, table: AnyTable, choice: Choice[object]) -> object:
        legal = {str(option): option for option in choice.legal()}
        if len(legal) < 2:
            return None
        self._work += SOLVED_CHOICE_STEPS
        with advisers.borrowed(self.fight, "tactics") as adviser:
            return legal.get(adviser.choose(choice.who.index, self.table.moment()))

    def resume(self) -> None:
        """Run the unfinished step up to its question, and no further."""
        if self.state.result or (self.paused and not self._handed_over):
            return
        pending, self.entries = self.pending, ()
        self.table.restore(self.state)
        if self._try_step(None):
            # An edit, or a change of the rules since the save, has done away with the question.
            self.table.restore(self.state)
            self.paused = True
        if self.paused:
            # No answer is set aside until the fight plays on.
            self.question, self.pending, self.lost = None, pending, []

    def pause_at_question(self) -> None:
        """Hold the step where it stands, though the question is no longer a person's."""
        self.paused = self._handed_over = True

    def run(self, fresh: Answer | None = None, rounds: int = 1) -> None:
        """Play until a person must answer or the fight ends. Pause when a person's "something else" takes
        place and, with no person left in the fight, once so many more rounds have begun."""
        last_round, round_began = self.table.round + rounds, False
        self.paused = self._handed_over = self.in_mid_step = False
        self.deed, self.question, self.entries = None, None, ()
        if self.state.result:
            self._make_deferred()
        self.table.restore(self.state)
        while not self.state.result:
            read_the_log = round_began and self._unattended(self.state.round - last_round)
            if self.deed or read_the_log or self._work >= MOST_STEPS:
                self.paused = True
                break
            step = self._try_step(fresh)
            if self.lost:
                self._cap_health()
            if step is None:
                return
            self._finished.append(step)
            round_began = self.table.round > self.state.round
            self.state, fresh, self.kept.choices.fresh = self.table.state(), None, None
            self.kept.rolls.step_ended(self.table)
            self.steps += 1
            self._work += 1
            self._follow_deeds(step, round_began)
            if (self.table.answers and not self.pending) or self.state.result:
                self._make_deferred()
        self.lost += self.pending
        self.pending = ()

    def carry_on(self) -> None:
        """Take the fight up after a change that is not itself an answer. A pause stays."""
        if self.paused:
            self.resume()
        else:
            self.run()

    def _follow_deeds(self, step: Step, round_began: bool) -> None:
        chosen = (each for each in step.answers if each.by == "person" and each.answer.option == IDLE)
        deeds = [
            *(() if round_began else self._deeds),
            *(
                Deed(each.subject[0], each.answer.note)
                for each in chosen
                if each.subject[0] != self.table.waited
            ),
        ]
        self.deed = next((each for each in deeds if each.who == self.table.stopped_for), None)
        self._deeds = tuple(each for each in deeds if each is not self.deed)

    def fighting(self, index: int) -> bool:
        return self.fight.system.view(self.table, self.table.fighters[index]).fighting

    def _unattended(self, overdue: int) -> bool:
        """Whether to pause. Standing orders may have answered all that a whole round had to ask."""
        people = (index for index, seat in enumerate(self.seats) if "person" in (seat.decides, seat.rolls))
        ordered = overdue > 0 and bool(self.kept.choices.orders)
        return ordered or (overdue >= 0 and not any(map(self.fighting, people)))

    def _try_step(self, fresh: Answer | None) -> Step | None:
        """Run the next step with the answers in hand. Gives None if it stops for a person."""
        table, self.in_mid_step = self.table, False
        if secrecy.absent(table):
            # One who arrives must not renumber those whom the players know.
            self.aliases = tuple(self.met().items())
        table.source = replay = Replay(self.seats, self.pending, fresh, self._handed_over, self._early)
        table.steps, table.log, table.events = self.steps, [], []
        try:
            table.step()
        except Waiting as waiting:
            self.question, self.entries = waiting.question, self._told(table.log)
            self.in_mid_step = True
            self.pending = (*replay.given(table), *self._kept(replay, replay.still_to_come(waiting.question)))
            return None
        except BadInput:
            if replay.replaying is None:
                raise
            # What came after an answer that no longer fits was an answer to something else.
            at = self.pending.index(replay.replaying)
            self.lost += self.pending[at:]
            self.pending = self.pending[:at]
            table.restore(self.state)
            return self._try_step(fresh)
        # A step that asks nothing, such as one that an edit has queued, leaves the answers for the next.
        if table.answers:
            self.pending = self._kept(replay, ())
        return Step(replay.given(table), self._told(table.log))

    def _kept(self, replay: Replay, to_come: Sequence[Given]) -> tuple[Given, ...]:
        """The unused answers that may yet fit; the rest are lost. An edit can put a power or a test of
        morale ahead of the step that they were given for."""
        unused = replay.left_over(self.table)
        waiting = unused if self.table.attending else to_come
        kept = tuple(each for each in waiting if self.fighting(each.subject[0]))
        self.lost += [each for each in unused if each not in kept]
        return kept

    def _cap_health(self) -> None:
        """The GM may have healed a wound that the step, started again, no longer deals."""
        health = list(self.state.health)
        for index, fighter in enumerate(self.table.fighters):
            excess = max(0, self.table.health[index] - fighter.full_health)
            self.table.health[index] -= excess
            health[index] -= excess
        self.state = structs.replace(self.state, health=tuple(health))

    def answer(self, answer: Answer, aim: Aim | None = None) -> None:
        question, choices = self.question, self.kept.choices
        if isinstance(question, ChoiceQuestion):
            if question.asks is Asks.ACTION:
                choices.choose_anew(question.who, aim)
            if answer.option is not None:
                choices.note(self.table, question, answer.option)
        self.run(answer)

    def _early(self, question: Question) -> Answer | None:
        table, seen = self.table, None
        if isinstance(question, ChoiceQuestion) and table.fighters[question.who].side == self.party:
            seen = sight.as_seen(table, self.state, self.seats, self.kept.choices, question)
        return self.kept.take(table, question, seen)

    @property
    def aiming(self) -> str | None:
        """The power whose target is being asked for."""
        return (self.question and power_aimed(self.table)) or None

    @property
    def can_only_wait(self) -> bool:
        return isinstance(self.table.asking, Choice) and self.table.can_only_wait(self.table.asking)

    def moment(self) -> Moment:
        """Where analysis takes the fight up."""
        return self.table.moment() if self.in_mid_step else Moment(self.state)

    def default(self) -> str | None:
        """The option to offer for the waiting choice."""
        asked = self.question
        return self.kept.choices.default(self.table, asked) if isinstance(asked, ChoiceQuestion) else None

    def amend(self, entry: Entry, change: Callable[[], None]) -> None:
        """Make a GM's change as a step of its own, ahead of the unfinished one, and have the game mend
        what it upsets. It takes no step's number, so the program's dice are not disturbed."""

        def alone() -> None:
            # What the table notes ahead of a first step belongs to the real one.
            self.table.log.clear()
            change()

        table = self.table
        table.restore(self.state)
        table.source, table.steps, table.log = lambda question: Answer(), self.steps, []
        met, absent = self.met(), secrecy.absent(table)
        amend(table, alone)
        self.state = table.state()
        if self.begun and secrecy.absent(table) != absent:
            self.aliases = tuple(met.items())
        self.write(entry, *self._told(table.log))

    def edit(self, edit: StatusEdit) -> str:
        """Make an edit ahead of the unfinished step or, if that would overturn it, once it ends."""
        self.deferred = tuple(each for each in self.deferred if each.subject != edit.subject)
        text = f"The GM {status_edits.words(self.table, edit)}"
        if self.in_mid_step and self._overturns(edit):
            self.deferred += (edit,)
            text += ", as soon as this step ends"
            self.write(Entry("edit", f"{text}.", fighters=(edit.who,)))
            return f"{text}."
        before = self.state
        self._make(edit)
        if (
            edit.what == "condition"
            and self.state == before
            and bool(status_edits.shown(self.table, edit)) != edit.on
        ):
            raise BadInput(
                f"as things stand, nothing changes if the GM {status_edits.words(self.table, edit)}."
            )
        return f"{text}."

    def _overturns(self, edit: StatusEdit) -> bool:
        trial = Runner(self.fight, self.seed, self._from)
        if status_edits.shown(trial.table, edit) != status_edits.shown(self.table, edit):
            return True
        if edit.what == "circumstance":
            # A step that uses one up, as an ambush does, has not lost it.
            return False
        trial._make(edit)
        wanted = status_edits.shown(trial.table, edit)
        if edit.what == "square" and wanted != (edit.square, edit.facing):
            # Someone stood there as the step began.
            return True
        if trial.state.result:
            return False
        waits = trial._try_step(None) is None
        # The round that this step opens would count against the time, even if it has no more to ask.
        opens_round = self.table.round > self.state.round
        same_step = opens_round or (waits and trial.table.round == self.table.round)
        return same_step and status_edits.shown(trial.table, edit) != wanted

    def _make(self, edit: StatusEdit) -> None:
        text = f"The GM {status_edits.words(self.table, edit)}."
        # The cards show the players a monster's conditions, with any ruse kept up.
        public = (
            edit.what not in ("condition", "circumstance") or self.table.fighters[edit.who].side == self.party
        )
        self.amend(
            Entry("edit", text, text if public else "", (edit.who,)),
            lambda: status_edits.make(self.table, edit),
        )

    def _make_deferred(self) -> None:
        for edit in self.deferred:
            if not self.seats[edit.who].removed:
                self._make(edit)
        self.deferred = ()

    def reminder(self) -> str:
        """What to tell the GM while edits wait for the step to end."""
        waiting = (
            listed(status_edits.words(self.table, edit) for edit in self.deferred) if self.deferred else ""
        )
        return waiting and f"An edit is waiting. As soon as this step ends, the GM {waiting}."

    def write(self, *entries: Entry) -> None:
        self._finished.append(Step(entries=secrecy.veiled(entries, self.fight, self.unseen())))

    def _told(self, entries: Sequence[Entry]) -> tuple[Entry, ...]:
        return secrecy.veiled(secrecy.of_step(entries, self.table, self.seats), self.fight, self.unseen())

    def notice(self) -> str:
        """What to tell the GM about answers that had to be set aside."""
        lost = [each for each in self.lost if each.by != "rules"]
        if not lost:
            return ""
        count = f"{len(lost)} answers no longer fit" if lost[1:] else "1 answer no longer fits"
        return f"The step was started again, and {count}: {', '.join(self._named(lost[:6]))}."

    def _named(self, answers: Iterable[Given]) -> Iterable[str]:
        for who, what in (given.subject for given in answers):
            yield f"{self.fight.entrants[who].name}'s {what}"

    def act(self, what: str, setup: int) -> Act:
        """All that has happened since the position that this runner started from."""
        notice = self.notice()
        self.kept.tidy(self.table, self.seats, self.fighting)
        steps = (*self._finished, *([Step(entries=(Entry("note", notice),))] if notice else []))
        position = structs.replace(
            self.kept.put_in(self._from),
            state=self.state,
            seats=tuple(self.seats),
            party=self.party,
            setup=setup,
            steps=self.steps,
            logged=self._from.logged + sum(len(step.entries) for step in steps),
            pending=self.pending,
            deferred=self.deferred,
            paused=self.paused and not self.state.result,
            deeds=self._deeds,
            deed=self.deed,
            notice=f"{notice} {self.kept.notice(self.table)}".strip(),
            aliases=self.aliases,
            playing=self.playing,
            handed_over=self._handed_over and not self.state.result,
        )
        return Act(what, position, steps)
