"""The work of a review: a first look at every decision, then a close one, on fresh dice, at the suspects."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import ceil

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
from bladework.report.review import Account, Decision, Point, Review, Swing

BUDGET = 8_000
"""In steps of the rules, for the first look at one decision."""
CLOSER = 8
"""A close look has this many budgets."""
MOST_SUSPECTS = 12
MOST_POINTS = 80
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
        self._account: Account | None = None

    def run(self) -> Iterator[Review]:
        edits = {number for number, stage in enumerate(self._stages) if stage.edit}
        counted = {0, len(self._stages) - 1, *edits, *(number - 1 for number in edits)}
        judged = {number for number, stage in enumerate(self._stages) if self._is_judged(stage)}
        charted = counted | self._eventful()
        work = sorted(charted | judged)
        for done, number in enumerate(work):
            yield self._review(FIRST_LOOKS * done / len(work))
            if number in charted:
                self._chart(number, closely=number in counted)
            if number in judged:
                self._judge(number, 0)
        self._account = self._settle(edits)
        suspects = self._suspects()
        for done, number in enumerate(suspects):
            yield self._review(FIRST_LOOKS + (1 - FIRST_LOOKS) * done / len(suspects))
            if self._method == "sampled":
                self._judge(number, len(suspects))
            if self._decisions[number].slip and number not in self._chances:
                self._chart(number, closely=True)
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
        return every if len(every) <= MOST_POINTS else set(changed[:: ceil(len(changed) / MOST_POINTS) or 1])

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

    def _chance(self, stage: Stage, moment: Moment, side: str, closely: bool) -> Estimate:
        outlook = self._adviser(stage, closely).outlook(moment)
        return Estimate(min(1.0, max(0.0, outlook.wins.get(side, 0.0))), outlook.margin, outlook.method)

    def _chart(self, number: int, closely: bool) -> None:
        stage = self._stages[number]
        self._chances[number] = self._chance(stage, stage.moment, self._story.party, closely)

    def _judge(self, number: int, suspects: int) -> None:
        stage, closely = self._stages[number], bool(suspects)
        chosen = stage.chosen
        assert chosen
        chooser = stage.fight.entrants[chosen.question.who]
        decision = Decision(
            *(number, stage.round, stage.place, chooser.name, chooser.side, chosen.question.prompt),
            *(chosen.question.label(chosen.option), chosen.by_person, "unrated", None, ""),
        )
        gain = None
        if chosen.option != IDLE:
            advice = self._adviser(stage, closely).advise(chosen.question.who, stage.moment)
            best, options = judging.best_of(advice), judging.taken(advice, chosen)
            if options:
                cost = advice.gap(options[0])
            else:
                # Advice weighs a few squares of a map, and a person may pick any.
                own = self._chance(stage, chosen.after(stage.moment), chooser.side, closely)
                cost = difference(advice.estimate(best), own)
                cost = structs.replace(cost, value=max(0.0, cost.value))
            grade = judging.grade(cost, suspects)
            better = "" if grade == "best" else best.words(chosen.question.label(best.maneuver))
            decision = structs.replace(decision, grade=grade, cost=cost, better=better)
            decision = structs.replace(decision, why=advice.why) if decision.slip else decision
            gain = judging.gain(advice, options)
        self._decisions[number] = decision
        # Suspects are those whose first look was unkind. Putting only them right would flatter the total.
        if not closely:
            self._gains[number] = self._gain_to_party(stage, chooser.side, gain)

    def _gain_to_party(self, stage: Stage, side: str, own: Estimate | None) -> Estimate:
        """`own` is to the chooser's side. It compares options on the same dice, so it is the surer figure."""
        party = self._story.party
        if own and self._method == "sampled":
            if side == party or not (own.value or own.margin):
                return own
            if set(stage.fight.sides) == {side, party}:
                return negated(own)
        assert stage.chosen
        moments = stage.chosen.after(stage.moment), stage.moment
        return difference(*(self._chance(stage, each, party, closely=False) for each in moments))

    def _suspects(self) -> list[int]:
        costs = {
            number: each.cost
            for number, each in self._decisions.items()
            if each.cost and each.cost.value >= max(LEAST_SLIP, each.cost.margin / 2)
        }
        worst = sorted(costs, key=lambda number: costs[number].margin / 2 - costs[number].value)
        return sorted(worst[: MOST_SUSPECTS if self._method == "sampled" else None])

    def _settle(self, edits: set[int]) -> Account:
        """Luck is all that the rest leaves unexplained."""
        chances = self._chances
        start, result = chances[0], chances[len(self._stages) - 1]
        outside = {number for number, each in self._decisions.items() if each.grade == "unrated"}
        decisions = total(gain for number, gain in self._gains.items() if number not in outside)
        edited = total(
            [
                *(difference(chances[number], chances[number - 1]) for number in edits),
                *(self._gains[number] for number in outside),
            ]
        )
        luck = difference(result, total([start, decisions, edited]))
        return Account(start, decisions, luck if self._stages[1:] else total([]), edited, result)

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
            between = filter(None, map(self._gains.get, range(earlier.number, later.number)))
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
