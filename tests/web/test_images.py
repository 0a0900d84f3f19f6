import random
import sqlite3
import struct
import tomllib
import zlib
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from bladework import encounter
from bladework.engine import BadInput
from bladework.journal.library import Library
from bladework.web.app_state import AppState
from bladework.web.guards import Network
from tests.web.serving import act, client_of, started
from tests.web.test_builder_maps import ROWS, duel


def picture(kind="PNG", side=8):
    """Noise, which does not shrink."""
    file = BytesIO()
    Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side * side)).save(file, kind)
    return file.getvalue()


def claiming(side):
    header = b"IHDR" + struct.pack(">II", side, side) + picture()[24:29]
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


def pictured(client, data):
    return duel(map={"rows": ROWS, "image": client.post("/api/images", content=data).json()["image"]})


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_an_image_is_served_as_what_it_is(client, kind):
    served = client.get(f"/api/{pictured(client, picture(kind))['map']['image']}")
    assert (served.content, served.headers["content-type"]) == (picture(kind), f"image/{kind.lower()}")
    assert served.headers["x-content-type-options"] == "nosniff"
    assert "immutable" in served.headers["cache-control"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        pytest.param(b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a PNG", id="svg"),
        pytest.param(picture("GIF"), "not a PNG", id="gif"),
        pytest.param(picture()[:-30], "damaged", id="cut short"),
        pytest.param(claiming(6_001), "36 million pixels", id="many pixels"),
        pytest.param(claiming(100_000), "36 million pixels", id="very many pixels"),
        pytest.param(picture().ljust(10_000_001), "too large", id="many bytes"),
    ],
)
def test_anything_else_is_refused(client, data, words):
    assert words in client.post("/api/images", content=data).json()["error"]
    assert not Library().images.folder.exists()


def test_an_image_goes_with_a_file_a_save_and_an_export(client, tmp_path):
    data = picture(side=640)
    assert len(data) > 1_000_000
    draft = pictured(client, data)
    file = client.post("/api/encounters/toml", json=draft).content
    assert f'"""\n{ROWS}"""' in file.decode()
    kept = client.post("/build/drafts", json={"encounter": draft}).json()["id"]
    embedded = encounter.read(Library().images.folder.parent / f"{kept}.json")["map"]["image"]
    assert file.decode().endswith(f'image = "{embedded}"\n')
    export = client.get(f"/api/fights/{started(client, encounter=draft)['id']}/export.json").content
    for way in ("file", "export"):
        app_state = AppState(Library(tmp_path / way / "fights"))
        with client_of(app_state) as elsewhere:
            if way == "file":
                assert elsewhere.post("/api/encounters/parse", content=file).json() == draft
            else:
                id = elsewhere.post("/api/imports", content=export).json()["id"]
                assert elsewhere.get(app_state.image_address(id)).content == data
                assert elsewhere.get(f"/api/fights/{id}/encounter").json() == draft
            assert elsewhere.get(f"/api/{draft['map']['image']}").content == data


def test_a_save_holds_its_image_once_and_opens_if_that_is_damaged(client):
    data = picture(side=300)
    view = started(client, encounter=pictured(client, data), paused=True)
    for _ in range(3):
        view = act(client, view, "add", copy=1).json()
    path = Library().open(view["id"]).path
    assert len(data) < path.stat().st_size < 1.5 * len(data)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE image SET data = 7")
    assert Library().open(view["id"]).image() is None


def test_players_get_only_the_image_of_the_fight_that_is_shown():
    app_state = AppState(Library(), Network("http://192.168.1.20:8642"))
    with client_of(app_state) as gm, client_of(app_state, app_state.network.origin, "192.168.1.30") as player:
        player.headers["authorization"] = f"Bearer {app_state.network.players_key}"
        draft = pictured(gm, picture())
        id, name = started(gm, encounter=draft, paused=True)["id"], draft["map"]["image"]
        addresses = (f"/api/players/{name}", f"/api/{name}", app_state.image_address(id))
        assert [player.get(each).status_code for each in addresses] == [404, 403, 403]
        gm.post(f"/api/fights/{id}/show")
        assert player.get(app_state.players_image_address()).content == picture()
        started(gm, encounter=pictured(gm, picture("JPEG")))
        assert player.get(addresses[0]).status_code == 404


def test_a_file_names_an_image_beside_it_and_a_request_cannot(client, tmp_path):
    (tmp_path / "cave.png").write_bytes(picture("JPEG"))
    draft, path = duel(map={"rows": ROWS, "Image": "cave.png"}), tmp_path / "cave.toml"
    path.write_text(encounter.to_toml(draft))
    assert tomllib.loads(path.read_text()) == draft
    assert Library().start(encounter.read(path)).image().data == picture("JPEG")
    for name in ("cave.png", str(tmp_path / "cave.png")):
        draft["map"]["Image"] = name
        assert "cannot be opened" in client.post("/api/fights", json={"encounter": draft}).json()["error"]
        assert "cannot be opened" in client.post("/build/check", json=draft).text
    (tmp_path / "cave.png").write_text("a note")
    with pytest.raises(BadInput, match=r"map: image: cave\.png: this is not a PNG"):
        encounter.read(path)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[map]\nimage = "data:image/png;base64,{}"', "image passes the limit of 10 MB"),
        ('notes = "data:image/png;base64,{:.2000000}"', "limit of 1 MB"),
        ('[map]\nimage = "data:image/png;base64,AAAA"\n# {:.2000000}', "limit of 1 MB"),
    ],
)
def test_an_image_makes_no_room_for_anything_else(text, words):
    with pytest.raises(BadInput, match=words):
        encounter.parse(text.format("A" * 14_000_000).encode())
