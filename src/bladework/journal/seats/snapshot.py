"""All that the players' screens draw on, worked out once for each change to a fight."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec import Struct, structs

from bladework.journal import views
from bladework.journal.live import LiveFight, Standing, players_log, players_view
from bladework.journal.players import PlayersView
from bladework.journal.runner import Runner
from bladework.journal.saves import store
from bladework.journal.seats.party import Party, party
from bladework.journal.seats.questions import Asked, Sign, questions
from bladework.journal.seats.results import Result, last_result
from bladework.journal.secrecy import Censor
from bladework.journal.views import StandingOrder


class OwnFighter(Struct, frozen=True):
    name: str
    played: bool
    """False while the GM has the program choose for it."""
    orders: tuple[StandingOrder, ...]
    answered: tuple[str, ...]
    """What it has answered early and the game has yet to ask, in words."""


class Snapshot(NamedTuple):
    version: int
    view: PlayersView
    image: str
    """The name of the one under the map."""
    party: Party
    waiting: tuple[int, ...]
    """Those of the party who are asked openly. It is worked out only if someone has a seat."""
    asked: dict[int, Asked]
    own: dict[int, OwnFighter]
    results: dict[int, Result]
    """These, `own` and `asked` are for the fighters who have a seat."""


def snapshot(
    live: LiveFight, early: bool, seated: Callable[[Party], Collection[int]], sign: Sign
) -> Snapshot | None:
    """None while the GM is setting up, unless the fight is shown `early`."""
    with store.reading(live.path) as save:
        standing = Standing.read(save)
        if not (early or standing.runner.begun):
            return None
        held = seated(members := party(live.id, save, standing))
        waiting, asked = questions(standing, held, sign) if held else ((), {})
        own = _own(standing.runner, held) if held else {}
        log, round = players_log(save, standing), standing.runner.table.round
        results = {who: result for who in own if (result := last_result(log, who, round))}
        # It comes last, since it leaves the runner as the party believes it to be.
        view = players_view(standing, log)
        return Snapshot(standing.head.version, view, save.image_name(), members, waiting, asked, own, results)


def _own(runner: Runner, held: Collection[int]) -> dict[int, OwnFighter]:
    aliases = runner.in_sight()
    words = Censor(runner.fight, aliases).words
    return {
        who: OwnFighter(
            alias,
            runner.seats[who].decides == "person",
            tuple(
                structs.replace(each, option=words(each.option), text=text)
                for each in views.standing_orders(runner, who)
                if (text := words(each.text)) and words(each.option)
            ),
            tuple(filter(None, map(words, runner.kept.of(who)))),
        )
        for who, alias in aliases.items()
        if who in held
    }
