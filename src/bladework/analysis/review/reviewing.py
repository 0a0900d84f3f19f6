"""The work of a review: a first look at every decision, then a close one, on fresh dice, at the suspects."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from msgspec import structs

from bladework.analysis.advice import Adviser
from bladework.analysis.budget import check_request
from bladework.analysis.review import judging
from bladework.analysis.review.judging import LEAST_SLIP, difference, negated, total
from bladework.analysis.review.story import Stage, Story
from bladework.engine.choices import IDLE
from bladework.engine.errors import TooMuchWork
from bladework.engine.fight import Fight, Moment
from bladework.report.estimate import Estimate, Method
from bladework.report.review import SLIPS, Account, Decision, Point, Review, Swing

BUDGET = 8_000
"""In steps of the rules, for the first look at one decision."""
CLOSER = 8
"""A close look has this many budgets."""
MOST_SUSPECTS = 12
MOST_POINTS = {"exact": 120, "sampled": 30}
"""Of the chart, besides those that an edit or a slip adds."""
MOST_SWINGS = 4
LEAST_SWING = 0.05
LINES_TOLD = 4
FIRST_LOOKS = 0.7
"""About this share of the work."""


def reviewing(
    story: Story, *, method: Method | None = None, seed: int = 0, budget: int = BUDGET
) -> Iterator[Review]:
    """The review so far, after each piece of work. All but the last are `partial`."""
    check_request(method, budget)
    if method != "sampled" and all(len(each.fight.entrants) == 2 for each in story.stages):
        with suppress(TooMuchWork):
            yield from _Reviewer(story, "exact", seed, budget).run()
            return
    yield from _Reviewer(story, "sampled", seed, budget).run()


class _Reviewer:
    """Stages go by their number in the story."""

    def __init__(self, story: Story, method: Method, seed: int, budget: int) -> None:
        self._story, self._stages, self._people = story, story.stages, story.people
        self._method, self._seed, self._budget = method, seed, budget
        self._best_play = method == "exact" and len(self._people) == 1
        self._advisers: dict[bool, tuple[Fight, Adviser]] = {}
        self._chances: dict[int, Estimate] = {}
        self._decisions: dict[int, Decision] = {}
        self._gains: dict[int, Estimate] = {}
        """What each decision did for the party."""
        self._edits: dict[int, Estimate] = {}
        """The same for each edit, and each turn spent outside the rules."""
        self._account: Account | None = None

    def run(self) -> Iterator[Review]:
        edits = {number for number, stage in enumerate(self._stages) if stage.edit}
        judged = {number for number, stage in enumerate(self._stages) if self._is_judged(stage)}
        charted = {0, len(self._stages) - 1, *edits, *(number - 1 for number in edits), *self._eventful()}
        work = sorted(charted | judged)
        for done, number in enumerate(work):
            yield self._review(FIRST_LOOKS * done / len(work))
            if number in charted:
                self._chart(number)
            if number in edits:
                self._edits[number] = self._edited(number)
            if number in judged:
                self._judge(number)
        self._account = self._settle()
        suspects = self._suspects()
        for done, number in enumerate(suspects):
            yield self._review(FIRST_LOOKS + (1 - FIRST_LOOKS) * done / len(suspects))
            if self._method == "sampled":
                self._judge(number, len(suspects))
            if self._decisions[number].slip and number not in self._chances:
                self._chart(number)
        yield self._review(1.0)

    def _is_judged(self, stage: Stage) -> bool:
        """A choice that was left to the very tactics which the chances suppose changes nothing."""
        if not (stage.chosen and (who := stage.chosen.question.who) in self._people):
            return False
        return stage.chosen.by_person or self._best_play or stage.fight.entrants[who].tactics != "default"

    def _eventful(self) -> set[int]:
        """The stages at which a round has begun or health has changed and, if the chart has room, those at
        which anything was rolled."""
        marks = [(each.round, each.moment.state.health) for each in self._stages]
        changed = [number for number in range(1, len(marks)) if marks[number] != marks[number - 1]]
        kinds = enumerate({entry.kind for entry in each.entries} for each in self._stages)
        every = {*changed, *(number for number, own in kinds if "roll" in own)}
        most = MOST_POINTS[self._method]
        if len(every) <= most:
            return every
        return {changed[at * len(changed) // most] for at in range(most) if changed}

    def _adviser(self, stage: Stage, closely: bool) -> Adviser:
        """The close look has dice of its own, and so shares none of the first look's errors."""
        closely = closely or self._method == "exact"
        if closely not in self._advisers or self._advisers[closely][0] is not stage.fight:
            fight = stage.fight
            for who in self._people.intersection(range(len(fight.entrants))):
                fight = fight.with_entrant(who, tactics="best" if self._best_play else "default")
            seed, budget = 2 * self._seed + closely, self._budget * (CLOSER if closely else 1)
            self._advisers[closely] = (
                stage.fight,
                Adviser(fight, method=self._method, seed=seed, budget=budget),
            )
        return self._advisers[closely][1]

    def _chance(self, stage: Stage, moment: Moment, side: str) -> Estimate:
        outlook = self._adviser(stage, closely=True).outlook(moment)
        return Estimate(min(1.0, max(0.0, outlook.wins.get(side, 0.0))), outlook.margin, outlook.method)

    def _chart(self, number: int) -> None:
        stage = self._stages[number]
        self._chances[number] = self._chance(stage, stage.moment, self._story.party)

    def _change(self, number: int, after: Moment) -> Estimate:
        """In the party's chance, from this stage to another moment of its fight. Each change has dice of its
        own, so that their errors cancel in a sum."""
        stage, party = self._stages[number], self._story.party
        over = after.state.result or stage.moment.state.result
        if self._method == "exact" or over or party not in stage.fight.sides:
            return difference(self._chance(stage, after, party), self._chance(stage, stage.moment, party))
        seed = -(self._seed * len(self._stages) + number + 1)
        return self._adviser(stage, closely=True).change(stage.moment, after, party, seed)

    def _edited(self, number: int) -> Estimate:
        earlier, later = self._stages[number - 1 : number + 1]
        if earlier.fight is later.fight:
            return self._change(number - 1, later.moment)
        return difference(self._chances[number], self._chances[number - 1])

    def _judge(self, number: int, suspects: int = 0) -> None:
        stage = self._stages[number]
        chosen = stage.chosen
        assert chosen
        question, after = chosen.question, chosen.after(stage.moment)
        chooser = stage.fight.entrants[question.who]
        decision = Decision(
            *(number, stage.round, stage.place, chooser.name, chooser.side, question.prompt),
            *(question.label(chosen.option), chosen.by_person, "unrated", None, ""),
        )
        usual = False
        if chosen.option != IDLE:
            adviser = self._adviser(stage, closely=bool(suspects))
            advice = adviser.advise(question.who, stage.moment, against=chosen.option)
            if advice.interrupted:
                raise KeyboardInterrupt
            best, options = judging.best_of(advice), judging.taken(advice, chosen)
            if options:
                cost = advice.gap(options[0])
            else:
                # Advice weighs a few squares of a map, and a person may pick any.
                cost = difference(advice.estimate(best), self._chance(stage, after, chooser.side))
                cost = structs.replace(cost, value=max(0.0, cost.value))
            grade = judging.grade(cost, suspects)
            # Of options that win about equally, `why` speaks of the cheapest.
            best = advice.options[0] if grade in SLIPS else best
            better = "" if grade == "best" else best.words(question.label(best.maneuver))
            decision = structs.replace(decision, grade=grade, cost=cost, better=better)
            decision = structs.replace(decision, why=advice.why) if decision.slip else decision
            usual = self._method == "sampled" and judging.is_usual(advice, options)
        self._decisions[number] = decision
        if not (usual or suspects):
            (self._edits if chosen.option == IDLE else self._gains)[number] = self._change(number, after)

    def _suspects(self) -> list[int]:
        doubts: dict[int, float] = {}
        for number, decision in self._decisions.items():
            for cost in self._seeming_costs(decision):
                if cost.value >= max(LEAST_SLIP / 2, cost.margin / 3):
                    doubts[number] = max(doubts.get(number, 0), cost.value - cost.margin / 3)
        worst = sorted(doubts, key=lambda number: -doubts[number])
        return sorted(worst[: MOST_SUSPECTS if self._method == "sampled" else None])

    def _seeming_costs(self, decision: Decision) -> Iterator[Estimate]:
        """A quick look among a dozen options can miss a loss that is plain against the tactics' answer."""
        if decision.cost:
            yield decision.cost
        if self._method == "sampled" and (gain := self._gains.get(decision.number)):
            loss = negated(gain) if decision.side == self._story.party else gain
            if loss.low > 0:
                yield loss

    def _settle(self) -> Account:
        """Luck is all that the rest leaves unexplained."""
        start, result = self._chances[0], self._chances[len(self._stages) - 1]
        decisions, edits = total(self._gains.values()), total(self._edits.values())
        luck = difference(result, total([start, decisions, edits])) if self._stages[1:] else total([])
        return Account(start, decisions, luck, edits, result)

    def _points(self) -> list[Point]:
        points = []
        for earlier, number in pairwise([-1, *sorted(self._chances)]):
            stage = self._stages[number]
            told = _told(self._stages[earlier + 1 : number + 1])
            points.append(Point(number, stage.round, stage.place, self._chances[number], stage.edit, told))
        return points

    def _swings(self, points: list[Point]) -> tuple[Swing, ...]:
        swings = []
        for earlier, later in pairwise(points):
            numbers = range(earlier.number + earlier.edit, later.number)
            between = filter(None, map((self._gains | self._edits).get, numbers))
            change = difference(later.chance, total([earlier.chance, *between]))
            if later.told and not later.edit and abs(change.value) > max(LEAST_SWING, change.margin):
                swings.append(Swing(later.round, earlier.place, change, later.told))
        largest = sorted(swings, key=lambda each: -abs(each.change.value))[:MOST_SWINGS]
        return tuple(each for each in swings if each in largest)

    def _review(self, done: float) -> Review:
        story, fight, points = self._story, self._stages[0].fight, self._points()
        if self._best_play:
            name = fight.entrants[min(self._people)].name
            basis = f"{name} plays as well as possible, and the foe follows its tactics."
        elif self._people:
            basis = "People's fighters play by the default tactics, and the others by their own."
        else:
            basis = "Everyone follows their tactics."
        return Review(
            title=story.title,
            game=fight.system.title,
            party=story.party,
            outcome=story.outcome,
            method=self._method,
            basis=basis,
            best_play=self._best_play,
            done=done,
            partial=done < 1,
            account=self._account,
            chart=tuple(points),
            decisions=tuple(self._decisions.values()),
            swings=self._swings(points),
        )


def _told(stages: Sequence[Stage]) -> tuple[str, ...]:
    """What happened on the way through these stages: the blows that landed or, if none did, the last step."""
    if stages[-1].edit:
        return tuple(entry.text for entry in stages[-1].entries if entry.kind == "edit")[-LINES_TOLD:]
    steps = [each.entries for each in stages if each.entries]
    lines = []
    for step in [each for each in steps if any(entry.kind == "harm" for entry in each)] or steps[-1:]:
        harms = any(entry.kind == "harm" for entry in step)
        # A roll's public line is its outcome, without the sums.
        lines += [
            entry.public if entry.kind == "roll" else entry.text
            for entry in step
            if entry.kind in ("event", "harm" if harms else "roll")
        ]
    return tuple(filter(None, lines))[-LINES_TOLD:]
