"""Why one option leads another, as the evaluator sees the end of the round in hand."""

from msgspec import Struct

from bladework.analysis.learning.comparison import Comparison
from bladework.analysis.learning.evaluator import Goal
from bladework.analysis.learning.experience import Experience


class Causes(Struct, frozen=True):
    """Each as a share of the lead."""

    health: float
    own: float
    """What the actor is left with, such as its weapon or its place, and whatever shows only later."""
    allies: float
    foes: float


def causes(comparison: Comparison, actor: int, best: str, rival: str, lead: float) -> Causes:
    judge = comparison.learner.judge(comparison.side, Goal.WINNING)
    count = min(len(comparison.examples[key]) for key in (best, rival))
    seen = Experience(
        judge.view, [each for key in (best, rival) for each in comparison.examples[key][:count]]
    )
    worth, firsts = judge.worths(seen), seen.first_cuts.reshape(2, count)
    # Marks that go because a fighter falls are a matter of health.
    stands = (seen.left[seen.cut_rows[firsts]] > 0).all(axis=0)
    ours, theirs = (
        judge.evaluator.tilts(seen)[firsts] * stands * (worth * (1 - worth))[firsts].mean(axis=0)[:, None]
    )
    marks, fair = (ours - theirs).mean(axis=0), (worth - judge.luck(seen))[firsts].mean(axis=1)
    parts = (
        fair[0] - fair[1] - marks.sum(),
        marks[judge.view.ours].sum() - marks[actor],
        marks[~judge.view.ours].sum(),
    )
    health, allies, foes = (float(each) / max(lead, 1e-9) for each in parts)
    return Causes(health, 1 - health - allies - foes, allies, foes)
