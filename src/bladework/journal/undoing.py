"""On its way back to an earlier answer, undo must not show the players what the GM has hidden since."""

from msgspec import structs

from bladework.engine import listed
from bladework.journal.records import Position
from bladework.journal.runner import Runner


def with_secrets_kept(runner: Runner, earlier: Position, undone: Position, later: Position) -> Position:
    """The position to return to. `runner` stands at `earlier`, and `later` has been taken back already.

    Hiding a fighter or naming the party is undone only if the GM did nothing else after it.
    """
    count = len(earlier.seats)
    if (undone.party, _hidden(undone, count)) != (later.party, _hidden(later, count)):
        return earlier
    notices = [earlier.notice]
    if hidden := _hidden(undone, count) - _hidden(earlier, count):
        seats = [
            structs.replace(seat, hidden=True) if at in hidden else seat
            for at, seat in enumerate(earlier.seats)
        ]
        runner.reseat(runner.fight, seats)
        names = listed(runner.fight.entrants[index].name for index in sorted(hidden))
        notices.append(f"Undo leaves {names} hidden from the players.")
    if undone.party != earlier.party and undone.party in runner.fight.sides:
        runner.party = undone.party
        notices.append(f"Undo leaves {undone.party} as the party.")
    notice = " ".join(filter(None, notices))
    return structs.replace(
        earlier,
        state=runner.state,
        seats=tuple(runner.seats),
        party=runner.party,
        aliases=runner.aliases,
        notice=notice,
    )


def _hidden(position: Position, count: int) -> set[int]:
    return {index for index, seat in enumerate(position.seats[:count]) if seat.hidden}
