"""Questions as people and bots see them, and their answers as saves keep them."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from bladework.engine.choices import Asks, Choice
from bladework.engine.dice import Dice
from bladework.engine.fighter import Fighter
from bladework.engine.log import Working
from bladework.engine.names import spoken


class RollQuestion(Struct, frozen=True, tag="roll"):
    who: int
    label: str
    dice: Dice
    sums: tuple[Working, ...] = ()
    needs: str = ""
    against: int | None = None
    adjusts: str = ""
    """What a modifier is added to. Empty when these dice continue a roll: they take only faces."""
    purpose: str = ""
    total_means: str = ""

    @property
    def key(self) -> str:
        return f"roll/{self.who}/{self.label}/{self.dice}"


class Option(Struct, frozen=True):
    key: str
    label: str
    reason: str | None = None
    """Why it is illegal."""
    fighter: int | None = None
    """Set when the option is a fighter."""


class ChoiceQuestion(Struct, frozen=True, tag="choice"):
    who: int
    topic: str
    asks: Asks
    prompt: str
    options: tuple[Option, ...]
    against: int | None = None

    @property
    def key(self) -> str:
        return choice_key(self.who, self.topic)

    def label(self, key: str) -> str:
        """An answer in words, less any remark in brackets."""
        for each in self.options:
            if each.key == key:
                return each.label if each.fighter is not None else each.label.partition(" (")[0]
        return _label(key)


def choice_key(who: int, topic: str) -> str:
    return f"choice/{who}/{topic}"


Question = RollQuestion | ChoiceQuestion


class Answer(Struct, frozen=True, omit_defaults=True):
    """An option for a choice; faces or a total for a roll. What it leaves out, the program supplies."""

    option: str | None = None
    note: str = ""
    faces: tuple[int, ...] | None = None
    total: int | None = None
    modifiers: Mapping[str, int] = {}
    public: bool = False
    """Whether the players may read the note."""


def choice_question(choice: Choice[Any]) -> ChoiceQuestion:
    labels = choice.labels() if choice.labels else {}
    options = tuple(
        Option(str(each), each.name, choice.why_not(each), each.index)
        if isinstance(each, Fighter)
        else Option(str(each), labels.get(each) or _label(each), choice.why_not(each))
        for each in choice.options
    )
    topic, against = choice.topic, choice.against
    prompt = topic.prompt.format(who=choice.who, against=against)
    return ChoiceQuestion(
        choice.who.index, topic.key, topic.asks, prompt, options, against.index if against else None
    )


def _label(option: object) -> str:
    return spoken(option).capitalize() if isinstance(option, str) else str(option)
