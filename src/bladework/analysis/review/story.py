"""A played fight as the moments that it passed through, which is all that a review needs of a save."""

from msgspec import Struct

from bladework.engine.choices import IDLE
from bladework.engine.fight import Fight, Moment
from bladework.engine.log import Entry
from bladework.engine.questions import ChoiceQuestion
from bladework.report.review import Place


class Chosen(Struct, frozen=True):
    question: ChoiceQuestion
    option: str
    by_person: bool

    def after(self, moment: Moment) -> Moment:
        keys = [each.key for each in self.question.options]
        return Moment(moment.state, (*moment.path, -1 if self.option == IDLE else keys.index(self.option)))


class Stage(Struct, frozen=True):
    fight: Fight
    """Stages share one until a newcomer or the like changes it."""
    moment: Moment
    round: int
    place: Place
    entries: tuple[Entry, ...] = ()
    """What was logged on the way here."""
    edit: bool = False
    """Whether the GM brought the fight here from the stage before, and not the rules."""
    chosen: Chosen | None = None
    """The choice that was made at this moment."""


class Story(Struct, frozen=True):
    title: str
    party: str
    outcome: str | None
    stages: tuple[Stage, ...]

    @property
    def people(self) -> set[int]:
        """The fighters for whom a person made any choice."""
        return {each.chosen.question.who for each in self.stages if each.chosen and each.chosen.by_person}
