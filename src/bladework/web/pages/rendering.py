"""Templates, and the filters that put figures and keys into words."""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from litestar import MediaType, Response
from markdown_it import MarkdownIt
from markupsafe import Markup

from bladework.engine import spoken
from bladework.engine.figures import counted, percent
from bladework.journal import folding
from bladework.journal.aliases import stem_and_label
from bladework.report.estimate import how_solved
from bladework.rulebook import contents
from bladework.web.pages.terrain import outline, terrain

Html = Response[str]

# No links, images or raw HTML: a house rule's own words pass through here.
_MARKDOWN = MarkdownIt("zero").enable(["list", "table", "heading", "emphasis", "backticks", "escape"])


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def titled(key: str) -> str:
    """`great-blow` is `Great blow`, and `DEF` stays as it is."""
    return sentence(spoken(str(key)))


def chance(value: float) -> str:
    """An exact one. An `Estimate` prints itself."""
    return percent(round(value, 12))


def _when(stamp: str) -> str:
    try:
        moment = datetime.fromisoformat(stamp).astimezone()
    except (ValueError, OverflowError, OSError):
        return ""
    return f"{moment.day} {moment:%b %Y, %H:%M}"


@lru_cache(maxsize=512)
def _drawing(macro: Callable[..., Markup], arguments: bytes) -> list[Markup]:
    """Room for one, to be filled by whoever finds it empty."""
    return []


def _remembered(macro: Callable[..., Markup], *arguments: object) -> Markup:
    """For a costly part of a page that is the same from one answer to the next."""
    if not (drawing := _drawing(macro, msgspec.msgpack.encode(arguments))):
        drawing.append(macro(*arguments))
    return drawing[0]


_templates = Environment(
    loader=PackageLoader("bladework.web"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "sentence": sentence,
    "titled": titled,
    "spoken": spoken,
    "chance": chance,
    "how_solved": how_solved,
    "counted": counted,
    "contents": contents,
    "copies": folding.copies,
    "folds": folding.folds,
    "folded": folding.folded,
    "usual_copy": folding.usual_copy,
    "shared_tags": folding.shared_tags,
    "plural": folding.plural,
    "stem_and_label": stem_and_label,
    "when": _when,
    "terrain": lambda rows: terrain(tuple(rows)),
    "outline": outline,
    "remembered": _remembered,
    "json": lambda value: msgspec.json.encode(value).decode(),
    "markdown": lambda text: Markup(_MARKDOWN.render(text)),
    "inline": lambda text: Markup(_MARKDOWN.renderInline(text)),
}


def drawn(template: str, **context: Any) -> str:
    return _templates.get_template(f"{template}.html").render(context)


def page(template: str, status: int = 200, **context: Any) -> Html:
    return Response(drawn(template, **context), status_code=status, media_type=MediaType.HTML)
