"""Verdicts, taken on whole intervals so that none rests on noise."""

from msgspec import Struct

from bladework.report.balance import HABIT, NEEDED, Verdict
from bladework.report.estimate import Estimate


class Evidence(Struct, frozen=True):
    """Each question is answered True, False, or None where the interval allows both."""

    lead: Estimate | None
    shortfall: Estimate | None
    loss: Estimate | None
    width: float = 1.0
    """How many margins an interval reaches to either side."""

    @property
    def trails(self) -> bool | None:
        return self._past(self.lead, -HABIT, sign=-1)

    @property
    def leads(self) -> bool | None:
        return self._past(self.lead, HABIT)

    @property
    def spare(self) -> bool | None:
        return self._past(self.loss, NEEDED, sign=-1)

    @property
    def short(self) -> bool | None:
        return self._past(self.shortfall, NEEDED)

    @property
    def trap(self) -> bool | None:
        return _both(self.trails, self.spare)

    @property
    def dominant(self) -> bool | None:
        return _both(self.leads, None if self.short is None else not self.short)

    def verdict(self) -> tuple[Verdict, str]:
        """With the reason in words."""
        if self.trap:
            return Verdict.TRAP, "It trails plain attacks, and best play does not need it."
        if self.dominant:
            return Verdict.DOMINANT, "It beats plain attacks, and is about as good as best play."
        open_questions = {"a trap": self.trap, "dominant": self.dominant}
        if doubts := [words for words, answer in open_questions.items() if answer is None]:
            return Verdict.TOO_CLOSE, f"It may be {' or '.join(doubts)}."
        return Verdict.SITUATIONAL, self._situation()

    def _situation(self) -> str:
        if self.leads:
            return "It beats plain attacks, but best play does better."
        if self.spare is False:
            habit = "A bad habit" if self.trails else "No clear gain as a habit"
            return f"{habit}, but best play needs it at times."
        if self.trails is False and self.leads is False:
            return "It is within 2 points of plain attacks."
        return "It is no trap, but best play does better."

    def _past(self, figure: Estimate | None, limit: float, sign: int = 1) -> bool | None:
        if figure is None:
            return None
        beyond, reach = sign * (figure.value - limit), self.width * figure.margin
        return True if beyond > reach else False if beyond <= -reach else None


def _both(one: bool | None, other: bool | None) -> bool | None:
    return False if False in (one, other) else one and other
