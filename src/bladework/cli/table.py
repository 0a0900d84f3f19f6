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
    lan: Annotated[bool, typer.Option("--lan", help="Give phones on this network a link to join.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Serve behind a tunnel or proxy at this address. Every request needs a key."
        ),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Let this site's pages call the API. Repeat it for several sites."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    new_link: Annotated[
        bool,
        typer.Option("--new-link", help="Give the players a new link, so that the old one stops working."),
    ] = False,
    seed: Seed = None,
) -> None:
    """Run live fights in the browser, with real dice, advice, players' phones and a campaign."""
    from bladework.journal.actions import Seating
    from bladework.journal.library import Library
    from bladework.web import server, showing
    from bladework.web.app_state import AppState
    from bladework.web.guards import Network
    from bladework.web.origins import origin_of

    public = None if public_url is None else origin_of(public_url, "--public-url")
    allowed = sorted({origin_of(each, "--allow-origin") for each in allow_origin or ()})
    # The port comes first, so that a busy one leaves no new save behind.
    with server.listen(port, lan) as listener:
        port = listener.getsockname()[1]
        addresses = server.network_addresses() if lan else []
        app_state = AppState(library := Library(), allowed_origins=allowed)
        if new_link:
            app_state.phones.seats.clear()
            showing.renew_players_key(app_state.home)
        direct = f"http://{addresses[0] if lan else '127.0.0.1'}:{port}"
        if public or lan:
            key = showing.players_key(app_state.home)
            app_state.network = Network(public or direct, key, public=bool(public))
        network = app_state.network
        if shown := opened(library, file, Seating(seed=seed)).id if file else None:
            app_state.follow(shown)
        path = f"/fights/{quote(shown)}" if shown else "/"
        address = (
            f"{public}{path}?key={network.gm_key}" if network and public else f"http://127.0.0.1:{port}{path}"
        )
        say(f"The table is at {address}", "bold")
        if network and public:
            say(f"That link is for the GM alone. Have the tunnel or proxy pass requests on to {direct}")
            if not network.secure:
                say("It is not https, so anyone on the way can read the keys.")
        if allowed:
            how = "with a key" if public else "as the GM, from a browser on this machine"
            say(f"Pages at {', '.join(allowed)} may call the API, {how}.")
        say(f"Fights are saved as they go, in {library.folder}. Ctrl+C stops the table.")
        if network:
            _show_links(network.players_link, network.gm_link)
        if addresses[1:] and not public:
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
