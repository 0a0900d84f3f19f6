"""The real command, on a loopback port."""

import re
import socket
from functools import partial
from pathlib import Path

import ifaddr
import pytest
from typer.testing import CliRunner

from bladework.cli import application
from bladework.engine import BadInput
from bladework.journal.library import Library
from bladework.web import server
from tests.web.serving import real_table


def test_the_worked_example_in_the_docs_runs(capsys):
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    code, printed = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", page, re.DOTALL).groups()
    with real_table() as (_, client):
        exec(code.replace("http://127.0.0.1:8642", str(client.base_url)), {})
    assert capsys.readouterr().out == printed


def test_a_busy_port_gets_a_clear_message_and_leaves_no_save():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(
            application(), ["table", "fisticuffs-duel", "--port", port, "--no-browser"]
        )
    assert result.exit_code == 2
    assert f"port {port} is in use" in result.output
    assert Library().saves() == []


@pytest.mark.skipif(not hasattr(socket, "SO_REUSEPORT"), reason="it stands in for another system's sockets")
def test_a_busy_port_is_refused_even_where_the_system_would_share_it(monkeypatch):
    monkeypatch.setattr(socket, "create_server", partial(socket.create_server, reuse_port=True))
    with server.listen(0, False) as first, pytest.raises(BadInput, match="is in use"):
        server.listen(first.getsockname()[1], False)


def test_a_table_can_restart_on_its_port_at_once():
    with server.listen(0, False) as first, socket.create_connection(first.getsockname()):
        port = first.getsockname()[1]
        # The end that closes first holds the port for a minute.
        first.accept()[0].close()
    with server.listen(port, False) as second:
        assert second.getsockname()[1] == port


def test_by_default_it_listens_on_loopback_and_shows_the_fight(monkeypatch):
    served = []
    monkeypatch.setattr(
        server, "serve", lambda app_state, listener: served.append((app_state, listener.getsockname()))
    )
    output = (
        CliRunner().invoke(application(), ["table", "fisticuffs-duel", "--port", "0", "--no-browser"]).output
    )
    ((app_state, (host, port)),) = served
    assert (host, app_state.network) == ("127.0.0.1", None)
    assert f"http://127.0.0.1:{port}/fights/{Library().saves()[0].id}" in output


def test_lan_prints_the_links_and_a_qr_code(monkeypatch):
    served, listen = [], server.listen
    monkeypatch.setattr(server, "listen", lambda port, lan: listen(port, False))
    monkeypatch.setattr(server, "network_addresses", lambda: ["192.0.2.10", "192.0.2.11"])
    monkeypatch.setattr(server, "serve", lambda app_state, listener: served.append(app_state.network))
    output = CliRunner().invoke(application(), ["table", "--lan", "--port", "0", "--no-browser"]).output
    assert served[0].players_link in output
    assert served[0].gm_link in output
    assert "192.0.2.11" in output
    assert output.count("\u2588") > 100


def test_a_home_networks_address_comes_first(monkeypatch):
    def machine_at(*addresses):
        ips = [ifaddr.IP(each, 24, "eth") for each in addresses]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("eth", "eth", ips)])

    machine_at("127.0.0.1", "169.254.3.4", "172.17.0.1", ("fe80::1", 0, 2), "10.8.0.2", "192.168.1.20")
    assert server.network_addresses() == ["192.168.1.20", "10.8.0.2", "172.17.0.1", "169.254.3.4"]
    machine_at("127.0.0.1")
    with pytest.raises(BadInput, match="needs a network"):
        server.network_addresses()
