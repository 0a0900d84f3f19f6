"""Why one option leads another, as the evaluator sees the end of the round in hand."""

import numpy as np
from msgspec import Struct

from bladework.analysis.learning.comparison import Comparison
from bladework.analysis.learning.evaluator import Goal
from bladework.analysis.learning.experience import Experience
from bladework.analysis.learning.records import Floats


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

    def worths(key: str) -> Floats:
        seen = Experience(judge.view, comparison.examples[key][:count])
        worth, firsts = judge.evaluator.at_cuts(seen), seen.first_cuts
        marks = (judge.evaluator.tilts(seen) * (worth * (1 - worth))[:, None])[firsts].mean(axis=0)
        health = (worth - judge.luck(seen))[firsts].mean() - marks.sum()
        return np.array([health, marks[judge.view.ours].sum() - marks[actor], marks[~judge.view.ours].sum()])

    health, allies, foes = ((worths(best) - worths(rival)) / max(lead, 1e-9)).tolist()
    return Causes(health, 1 - health - allies - foes, allies, foes)
