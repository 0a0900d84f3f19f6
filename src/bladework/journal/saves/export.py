"""A fight as Markdown to read, or as JSON to import again."""

import re

from bladework.engine import spoken
from bladework.engine.names import printable
from bladework.journal.live import LiveFight
from bladework.journal.saves import documents
from bladework.journal.views import Card


def as_json(live: LiveFight) -> bytes:
    return documents.exported(live.archive())


def _text(words: object) -> str:
    """The words with nothing left in them that Markdown would take for markup, HTML or a link."""
    marked = re.sub(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(str(words)).strip())
    return re.sub(r"^(\d*)([-+]|(?<=\d)[.)])", r"\1\\\2", marked)


def _row(card: Card) -> str:
    conditions = [
        spoken(each.name) + (f" ({each.detail})" if each.detail else "") for each in card.conditions
    ]
    uses = [f"{spoken(each.name)} ({each.detail})" for each in card.powers if each.uses]
    state = ["removed"] if card.removed else filter(None, [card.wounds, *conditions, *uses])
    cells = (card.name, card.side, f"{card.health} of {card.full_health}", ", ".join(state))
    return f"| {' | '.join(map(_text, cells))} |"


def as_markdown(live: LiveFight) -> str:
    """The GM's record, secrets included."""
    view = live.view()
    standing = view.outcome or f"In round {view.round}."
    lines = [f"# {_text(view.title)}", "", f"{_text(view.game)}. {_text(standing)}", ""]
    lines += ["| Fighter | Side | Health | State |", "|---|---|---|---|", *map(_row, view.fighters), ""]
    for entry in live.whole_log():
        lines += ["", f"## {_text(entry.text)}", ""] if entry.kind == "round" else [f"- {_text(entry.text)}"]
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n"
