"""A name for each open question, which lasts for as long as it is open, whatever others answer meanwhile.

By these the GM's page knows whether an answer, or half-typed dice, still has its question.
"""

from hashlib import sha256
from itertools import takewhile

from bladework.journal.views import ChoiceView, GMView, RollView


def question_ids(view: GMView) -> dict[int, str]:
    """By the fighter who is asked, in the order of the view's `questions`."""
    return {
        each.who: sha256(repr(_particulars(view, each)).encode()).hexdigest()[:12] for each in view.questions
    }


def _particulars(view: GMView, asked: ChoiceView | RollView) -> object:
    this_round = takewhile(lambda entry: entry.kind != "round", reversed(view.log.entries))
    # What the fighter has done so far tells its second attack from its first.
    done = [entry.kind for entry in this_round if entry.fighters[:1] == (asked.who,)]
    common = view.round, asked.who, asked.against, asked.prompt, done.count("roll")
    if isinstance(asked, RollView):
        return common
    return common, done.count("event"), asked.numbered(), asked.default
