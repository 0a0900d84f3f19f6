"""The log of a fight: entries in words, with the figures behind them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, structs

from bladework.engine.events import Event, Sum, Throw, Worded
from bladework.engine.fight import Result
from bladework.engine.fighter import AnyFighter, Fighter
from bladework.engine.names import spoken


class Working(Struct, frozen=True):
    """A sum and its named parts, the base first."""

    name: str
    parts: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return sum(value for _, value in self.parts)

    def __str__(self) -> str:
        (base_name, base), *rest = self.parts
        start = f"{self.name} {base}" if base_name == self.name else f"{self.name} {base} {base_name}"
        terms = "".join(f" {'-' if value < 0 else '+'} {abs(value)} {name}" for name, value in rest)
        return f"{start}{terms} = {self.total}" if rest else start


def workings(sums: Mapping[str, Sum]) -> tuple[Working, ...]:
    """The sums as the log shows them, without the parts that add nothing."""
    found = []
    for name, parts in sums.items():
        shown = tuple(part for part in parts.items() if part[1] or part[0] == spoken(name))
        if shown:
            found.append(Working(spoken(name), shown))
    return tuple(found)


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of the log."""

    kind: Literal["round", "event", "roll", "harm", "house-rule", "note", "edit", "end"]
    text: str
    """All of it, for the GM."""
    public: str = ""
    """The same without any sheet's figures. Players see nothing of an entry that has none."""
    fighters: tuple[int, ...] = ()
    """Everyone involved."""
    sums: tuple[Working, ...] = ()
    faces: tuple[int, ...] = ()
    formerly: tuple[str, str] | None = None
    """On an edit that changes its fighter's name or side: the two under which earlier lines were written."""


def event_entry(event: Event) -> Entry:
    values = (event.who, *event.blanks.values()) if isinstance(event, Worded) else structs.astuple(event)
    involved = [
        each.index
        for value in values
        for each in (value if isinstance(value, tuple | list) else [value])
        if isinstance(each, Fighter)
    ]
    return Entry("event", event.words(), event.public(), tuple(dict.fromkeys(involved)))


def roll_entry(throw: Throw, faces: Sequence[int], total: int, reading: object) -> Entry:
    """`faces` is empty where a person gave only the total."""
    roll, sums = throw.roll, workings(throw.sums)
    head, outcome = f"{throw.who}'s {throw.label}", roll.words(reading)
    figures = ", ".join(map(str, sums))
    if needs := roll.needs():
        figures = f"{figures} ({needs})" if figures else needs
    if faces:
        shown = f"{roll.thrown()} shows {' '.join(map(str, faces))}"
        evident = [total] == list(faces) or str(total) in outcome.split()
        shown += "" if evident else f", making {total}"
    else:
        shown = f"{roll.thrown()} comes to {total}" if roll.thrown().sides else "no dice"
    ending = "" if shown.endswith(f"s {outcome}") else f": {outcome}"
    text = f"{head}: {figures}{'; ' if figures else ''}{shown}{ending}."
    if account := roll.account(faces, total, throw.sums):
        text = f"{head}: {account}."
    involved = (throw.who.index, *([throw.against.index] if throw.against else []))
    return Entry("roll", text, "" if roll.secret else f"{head}: {outcome}.", involved, sums, tuple(faces))


def harm_entry(target: AnyFighter, amount: int, nonlethal: int, left: str, sums: Mapping[str, Sum]) -> Entry:
    shown = workings(sums)
    said = f"{target} takes {amount or 'no'} {'non-lethal ' if 0 < amount == nonlethal else ''}damage"
    said += f", {nonlethal} of it non-lethal" if 0 < nonlethal < amount else ""
    figures = f" ({', '.join(map(str, shown))})" if shown else ""
    return Entry(
        "harm", f"{said}{figures}{f': {left}' if amount else ''}.", f"{said}.", (target.index,), shown
    )


def healing_entry(target: AnyFighter, amount: int, left: str, sums: Mapping[str, Sum]) -> Entry:
    """Players are not told how much, since a cure that stops short shows a monster's full health."""
    shown = workings(sums)
    figures = f" ({', '.join(map(str, shown))})" if shown else ""
    text = f"{target} regains {amount or 'no'} health{figures}: {left}."
    return Entry("harm", text, f"{target} is healed." if amount else "", (target.index,), shown)


def end_entry(result: Result, rounds: int) -> Entry:
    after = f"after {rounds} round{'' if rounds == 1 else 's'}"
    if result.winner is not None:
        text = f"Victory for {result.winner} {after}."
    else:
        text = f"A stalemate {after}." if result.stalemate else f"A draw {after}: nobody is left fighting."
    return Entry("end", text, text)
