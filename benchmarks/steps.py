"""The GM's answers in round 1 of 4 against 6: one question at a time, against the shortcuts.

The program runs the monsters, and the party rolls real dice. Its players are the same both ways. Each
takes the maneuver that is offered and has a favourite foe. In the usual rows it keeps to its first way of
meeting an attack. In the wary rows the monsters spread out, and it meets every attack that it can, chooses
afresh each time and gives no standing order.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks.measure import Ratio
from bladework import encounter
from bladework.encounter.written import Written
from bladework.encounter.written import fighters as one_by_one
from bladework.engine import NONE, Asks, BadInput
from bladework.engine.questions import Answer, Question, RollQuestion
from bladework.journal.actions import Action, Answers, Choose, Line, Roll, Seating
from bladework.journal.early import foresight
from bladework.journal.early.rehearsal import DECOY, Enough, Rehearsal
from bladework.journal.early.turns import TRIES
from bladework.journal.library import Library
from bladework.journal.views import ChoiceView, RollView

GAMES = ("flare", "storyteller", "dinky-dragons", "trollslayers", "action-points")
EXAMPLES = tuple(f"{game}-{kind}" for game in GAMES for kind in ("duel", "skirmish"))
WARY = ("flare-charge", "storyteller-duel", "storyteller-blademasters", "action-points-skirmish")
SAVES = "dinky-dragons-brawl"
"""A third of its answers are saves against blows. No shortcut spares those, so it has no target."""
SEEDS = range(10)
DICE = {"defense-dice": "3", "attack-dice": "4"}
"""What a Storyteller player puts into a defence and an attack."""
WARY_DICE = {"defense-dice": "1", "attack-dice": "3"}

Rolls = Sequence[tuple[str, tuple[int, ...]]]


def four_against_six(example: str) -> Written:
    """A bundled encounter, toe to toe, with copies added to make up the numbers."""
    written = encounter.read(example)
    fighters = written["fighters"]
    for side, size in zip(dict.fromkeys(each["side"] for each in fighters), (4, 6), strict=True):
        members = [each for each in fighters if each["side"] == side]
        model = max(members, key=lambda each: each.get("count", 1))
        model["count"] = model.get("count", 1) + size - sum(each.get("count", 1) for each in members)
    for each in fighters:
        each.pop("position", None)
    return written


def spread_out(written: Written) -> Written:
    """Each monster goes for the next of the party, so that nobody is spared or soon out of dice."""
    fight = encounter.build(written)
    party = cycle(each.name for each in fight.entrants if each.side == fight.party)
    fighters = [
        each if each["side"] == fight.party else each | {"prefers": next(party)}
        for each in one_by_one(written)
    ]
    return written | {"fighters": fighters}


class OneAtATime:
    def __init__(self, library: Library, example: str, seed: int, wary: bool) -> None:
        self.seed, self.wary, self.dice = seed, wary, WARY_DICE if wary else DICE
        written = four_against_six(example)
        self.live = library.start(spread_out(written) if wary else written, Seating(seed=seed))
        self.view = self.live.view()
        self.habits: dict[tuple[int, str], str] = {}
        self.answers = 0

    def play(self) -> int:
        while (asked := self.view.question) and self.view.round <= 1:
            if isinstance(asked, RollView):
                self.roll(asked)
            else:
                self.choose(asked)
        return self.answers

    def send(self, *actions: Action) -> None:
        """The first of these that is taken. One that is refused counts too."""
        for action in actions:
            self.answers += 1
            try:
                self.view = self.live.act(self.view.version, action)
                return
            except BadInput:
                if action is actions[-1]:
                    raise

    def roll(self, asked: RollView) -> None:
        self.send(Roll(self.faces(asked.who, [(asked.label, asked.sides)])))

    def choose(self, asked: ChoiceView) -> None:
        self.send(Choose(self.wish(asked)))

    # The players

    def faces(self, who: int, rolls: Rolls) -> str:
        """A player's dice depend only on how many rolls of that kind it has made."""
        archive = self.live.archive()
        given = [each for act in archive.acts for step in act.steps for each in step.answers]
        made = Counter(each.subject for each in (*given, *archive.acts[-1].position.pending))
        typed = []
        for label, sides in rolls:
            dice = Random(f"{self.seed}/{who}/{label}/{made[who, f'{label} roll']}")
            made[who, f"{label} roll"] += 1
            typed.append(" ".join(str(dice.randint(1, each)) for each in sides))
        return " / ".join(typed)

    def foes(self, who: int) -> list[str]:
        """Those who still stand, the favourite first."""
        foes = [each for each in self.view.fighters if each.side != self.view.party]
        Random(f"{self.seed}/{who}").shuffle(foes)
        return [each.name for each in foes if each.fighting]

    def wish(self, asked: ChoiceView) -> str | None:
        legal = [each.key for each in asked.options if not each.reason]
        if self.wary and asked.asks in (Asks.DEFENSE, Asks.EXTRA):
            return legal[1] if asked.asks is Asks.DEFENSE else NONE
        if asked.asks in (Asks.DEFENSE, Asks.EXTRA):
            defends = self.view.system == "storyteller" and asked.asks is Asks.DEFENSE
            self.habits.setdefault((asked.who, asked.topic), legal[1] if defends else NONE)
        wanted = [
            self.habits.get((asked.who, asked.topic)),
            self.dice.get(asked.topic),
            *self.foes(asked.who),
        ]
        return next((each for each in wanted if each in legal), asked.default)


class WithShortcuts(OneAtATime):
    """This GM knows what the view shows, and which dice the rules call for. It never sees what is to come."""

    def roll(self, asked: RollView) -> None:
        rolls = [each for each in self.view.questions if isinstance(each, RollView)]
        form = []
        for each in rolls:
            dice = [(roll.label, roll.sides) for roll in (each, *each.then)]  # type: ignore[attr-defined]
            form.append(Roll(self.faces(each.who, dice), fighter=each.who))
        self.send(Answers(tuple(form)), Roll(self.faces(asked.who, [(asked.label, asked.sides)])))

    def choose(self, asked: ChoiceView) -> None:
        option, name = self.wish(asked) or "", self.view.fighters[asked.who].name
        words, rolls = self.turn(asked, option)
        always = not self.wary and option in (
            self.habits.get((asked.who, asked.topic)),
            DICE.get(asked.topic),
        )
        if always and not (rolls and asked.asks is Asks.DEFENSE):
            self.send(Choose(option, always=True))
        else:
            line = [name, *(["always"] if always else []), *words, self.faces(asked.who, rolls)]
            self.send(Line(" ".join(line)), Choose(option))

    def turn(self, asked: ChoiceView, option: str) -> tuple[list[str], Rolls]:
        """The words of a turn or a defence, and the dice that the rules call for. A rehearsal stands in for
        knowing the rules, and it has none of the fight's dice."""
        runner = self.live.standing().runner
        table, words = Rehearsal(runner), list[str]()
        found: list[foresight.Coming] = []
        going_on = False

        def goes_on() -> bool:
            nonlocal going_on
            going_on = asked.asks is Asks.DEFENSE and table.midway()
            return table.round <= 1

        def source(question: Question) -> Answer:
            if asked.asks is Asks.DEFENSE and table.steps > runner.steps and not going_on:
                raise Enough
            if question.who != asked.who:
                return table.quietly(question)
            if not words:
                words.append(option)
                return Answer(option)
            if isinstance(question, RollQuestion):
                if question.label == "initiative":
                    return Answer()
                own = question.label == "attack" or table.steps == runner.steps or going_on
                found.extend([foresight.coming(table, question)] if own else [])
                raise Enough
            if question.asks is not Asks.DETAIL or question.topic not in ("target", *DICE):
                return table.quietly(question)
            wanted = self.dice.get(question.topic) or self.foes(asked.who)[0]
            if wanted in words or wanted not in (each.key for each in question.options if not each.reason):
                raise Enough
            words.extend(["with", wanted] if wanted.isdecimal() else [wanted])
            return Answer(wanted)

        # A roll to resist comes only with a hit. It is thrown beforehand, as the dice for damage are.
        for attempt in range(TRIES if asked.asks is Asks.DEFENSE else 1):
            words.clear()
            going_on = False
            table.play_on(source, goes_on, decoy=DECOY - attempt)
            if found:
                break
        rolls = [found[0].question, *foresight.what_follows(table, found[0])] if found else []
        return words, [(each.label, each.dice.sides) for each in rolls]


def counted(library: Library, example: str, seed: int, wary: bool = False) -> tuple[int, int]:
    """The answers with the shortcuts and without, for the very same round."""
    gms = WithShortcuts(library, example, seed, wary), OneAtATime(library, example, seed, wary)
    counts = gms[0].play(), gms[1].play()
    stories = [[each.text for each in gm.live.whole_log() if each.kind != "note"] for gm in gms]
    # A standing order may have carried the one into round 2.
    ours, theirs = (story[: story.index("Round 2")] if "Round 2" in story else story for story in stories)
    if ours != theirs:
        raise AssertionError(f"the shortcuts changed the fight in {example}, with seed {seed}")
    return counts


def run() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        for example, wary in (
            *((each, False) for each in (*EXAMPLES, SAVES)),
            *((each, True) for each in WARY),
        ):
            counts = [counted(Library(Path(folder)), example, seed, wary) for seed in SEEDS]
            ours, theirs = (sum(each) / len(SEEDS) for each in zip(*counts, strict=True))
            work = f"the GM's answers in round 1 of 4 against 6, from {example}{', wary' * wary}"
            target = None if example == SAVES else 0.5
            yield Ratio(work, "one question at a time", ours, theirs, at_most=target, unit="answers")
