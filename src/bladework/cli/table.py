"""`bladework table`: the browser table and its API."""

import webbrowser
from contextlib import suppress
from threading import Thread
from typing import Annotated
from urllib.parse import quote

import typer

from bladework.cli.common import Seed, say
from bladework.cli.play import Source, opened

USUAL_PORT = 8642


def table(
    file: Source = None,
    port: Annotated[int, typer.Option(help="0 takes any free port.", min=0, max=65535)] = USUAL_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Give phones on this network a link to watch.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    new_link: Annotated[
        bool,
        typer.Option("--new-link", help="Give the players a new link, so that the old one stops working."),
    ] = False,
    seed: Seed = None,
) -> None:
    """Run live fights in the browser, with real dice, advice, undo and saves."""
    from bladework.journal.actions import Seating
    from bladework.journal.library import Library
    from bladework.web import server, showing
    from bladework.web.app_state import AppState
    from bladework.web.guards import Network

    # The port comes first, so that a busy one leaves no new save behind.
    with server.listen(port, lan) as listener:
        port = listener.getsockname()[1]
        addresses = server.network_addresses() if lan else []
        app_state = AppState(library := Library())
        if new_link:
            showing.renew_players_key(app_state.home)
        if lan:
            app_state.network = Network(f"http://{addresses[0]}:{port}", showing.players_key(app_state.home))
        if shown := opened(library, file, Seating(seed=seed)).id if file else None:
            app_state.follow(shown)
        address = f"http://127.0.0.1:{port}/{f'fights/{quote(shown)}' if shown else ''}"
        say(f"The table is at {address}", "bold")
        say(f"Fights are saved as they go, in {library.folder}. Ctrl+C stops the table.")
        if app_state.network:
            _show_links(app_state.network.players_link, app_state.network.gm_link)
        if addresses[1:]:
            say(f"If a phone cannot connect, put another address in the link: {', '.join(addresses[1:])}.")
        if not no_browser:
            # A browser that runs in the terminal would otherwise wait for a server that waits for it.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve(app_state, listener)


def _show_links(players: str, gm: str) -> None:
    import segno

    say()
    say(f"Players watch at {players}", "bold")
    segno.make_qr(players).terminal(compact=True)
    say(f"For the GM alone, on another device: {gm}")
    say("The players' link lasts until you renew it with --new-link. The GM's lasts until the table stops.")
