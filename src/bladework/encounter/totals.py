"""The rows of a roster that sum up the fighters above them."""

import re

from bladework.encounter.cells import Filled, is_words, leading_figure, text_of
from bladework.encounter.headings import Header, Headings
from bladework.engine import limits
from bladework.engine.notation import plain

_TOTAL = r"(grand |sub-? ?)?totals?"
_SUMMARY = (
    "sum|averages?|avg|mean|median|minimum|maximum|"
    "summe|gesamt|durchschnitt|mittelwert|moyenne|totale|totaal|summa|promedio|razem|celkem|"
    "итого|всего|сумма|среднее|合計|合计|平均"
)


class Totals:
    """Follows the rows below one header."""

    def __init__(self, header: Header, headings: Headings) -> None:
        self.header, self.headings = header, headings
        self.above: list[Filled] = []
        """The fighters' rows since the last total."""
        self.any_met = False

    def takes(self, row: Filled) -> bool:
        """Whether the row is a total, an average or the like."""
        name = text_of(row.get(self.header.place("name"), ""))
        worded = {column.field.key for at, column in self.header.columns.items() if is_words(row.get(at, ""))}
        label = plain((name or text_of(row[min(row)]))[: limits.NAME_LENGTH]).strip(":.=*- ")
        if not name:
            found = self._is_label(label) or (not worded and self._adds_up(row))
        elif re.fullmatch(_TOTAL, label):
            found = worded <= {"name", "side"}
        else:
            # A fighter may be called Sum or Total Recall, and then has a side or a weapon.
            found = worded <= {"name"} and self._is_label(label)
        if found:
            self.above, self.any_met = [], True
        return found

    def _is_label(self, label: str) -> bool:
        if found := re.fullmatch(rf"(?:{_SUMMARY})(?: (.*))?", label):
            return not found[1] or self.headings.knows(found[1])
        # Min and Max are also names, so they count only just below another total.
        if label in ("min", "max"):
            return self.any_met and not self.above
        return bool(re.fullmatch(rf"{_TOTAL}\b.*|.* {_TOTAL}", label))

    def _adds_up(self, row: Filled) -> bool:
        """Whether some cell is the sum of those above it."""
        return len(self.above) > 1 and any(
            0 < leading_figure(cell) == sum(leading_figure(each.get(at, "")) for each in self.above)
            for at, cell in row.items()
            if at in self.header.columns
        )
