"""A fight's map, laid out for `templates/map/battle.html`. It is made from a view and the rules, so
the players' holds nothing that they may not read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count

from msgspec import Struct

from bladework.encounter.bestiary import bestiary
from bladework.engine import Fight, spoken
from bladework.engine.conditions import FLED
from bladework.engine.grid.bearings import FACINGS
from bladework.engine.grid.board import MARKS, Board, board_of
from bladework.journal.map_view import Item, MapView, Token
from bladework.journal.players import PublicCard
from bladework.journal.views import Card
from bladework.web.pages.terrain import Cell

PILE_SHIFT = 7
"""Each further fighter on a square is drawn this far aside, so that all can be seen and picked."""


class Piece(Struct, frozen=True):
    card: Card | PublicCard
    token: Token
    cell: Cell
    side: int
    facing: int
    health: float | None
    fallen: bool
    words: str
    shift: int
    tags: tuple[str, ...]
    """One for each of its conditions."""


class Dropped(Struct, frozen=True):
    square: str
    cell: Cell
    words: str


class Battle(Struct, frozen=True):
    rows: tuple[str, ...]
    image: str
    pieces: list[Piece]
    """The fallen come first, and so lie under the rest."""
    dropped: list[Dropped]
    stops: set[Cell]
    """The squares that the actor could cover after a move."""
    marks: dict[str, str]
    facings: Sequence[str]


def battle(
    ground: MapView, cards: Sequence[Card | PublicCard], party: str, image: str, rules: Fight
) -> Battle:
    board, sides = board_of(ground.rows), list(dict.fromkeys([party, *(each.side for each in cards)]))
    pieces, piled = [], Counter[str]()
    tags = _tags(rules, cards)
    manned = {each.square for each in ground.tokens if cards[each.fighter].fighting}
    for token in sorted(ground.tokens, key=lambda each: (cards[each.fighter].fighting, -each.footprint)):
        card = cards[token.fighter]
        if any(each.name == FLED.name for each in card.conditions):
            continue
        fallen = not (card.fighting or (isinstance(card, Card) and card.arrives))
        pieces.append(
            Piece(
                card=card,
                token=token,
                cell=cell_of(board, token.square),
                side=sides.index(card.side),
                facing=FACINGS.index(token.facing),
                health=card.health / card.full_health
                if card.health is not None and card.full_health
                else None,
                fallen=fallen,
                words=_words(card, token, fallen),
                shift=PILE_SHIFT * (min(piled[token.square], 2) if card.fighting else token.square in manned),
                tags=tuple(tags[each.name] for each in card.conditions if card.fighting),
            )
        )
        piled[token.square] += card.fighting
    dropped = [
        Dropped(each.square, cell_of(board, each.square), _owned(each, cards)) for each in ground.items
    ]
    stops: set[Cell] = set()
    if reach := ground.reach:
        size = next((each.footprint for each in ground.tokens if each.fighter == reach.who), 1)
        stops = _covered((cell_of(board, each) for each in reach.squares), size)
    return Battle(ground.rows, image, pieces, dropped, stops, MARKS, FACINGS)


def _tags(rules: Fight, cards: Sequence[Card | PublicCard]) -> dict[str, str]:
    """A short form of each condition's name, and no two alike. Those that come with the game choose first,
    so that each has the same one in every fight."""
    system, tags = rules.system, dict[str, str]()
    shown = sorted(each.name for card in cards for each in card.conditions)
    for name in dict.fromkeys([*system.conditions, *bestiary(system).conditions, *rules.conditions, *shown]):
        first, *rest = [each for each in name if each.isalnum()] or ["x"]
        choices = (f"{first}{each}".capitalize() for each in chain(rest or [""], count(2)))
        tags[name] = next(each for each in choices if each not in tags.values())
    return tags


def cell_of(board: Board, name: str) -> Cell:
    square = board.square(name)
    return board.x[square], board.y[square]


def _owned(item: Item, cards: Sequence[Card | PublicCard]) -> str:
    owner = "Someone" if item.owner is None else cards[item.owner].name
    return f"{owner}'s {spoken(item.name)}"


def _covered(corners: Iterable[Cell], size: int) -> set[Cell]:
    return {(x + across, y + down) for x, y in corners for across in range(size) for down in range(size)}


def _words(card: Card | PublicCard, token: Token, fallen: bool) -> str:
    said = [card.name]
    if card.health is not None:
        said.append(f"{card.health} of {card.full_health}")
    said += [spoken(each).lower() for each in (card.wounds, *(each.name for each in card.conditions)) if each]
    said.append("out of the fight" if fallen else f"facing {token.facing}")
    if isinstance(card, Card) and card.hidden:
        said.append("hidden from the players")
    return f"{', '.join(said)}."
