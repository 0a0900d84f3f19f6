"""A backup holds everything but secrets, and a restore only ever adds."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from bladework.campaign import backup
from bladework.campaign.folder import Campaign
from bladework.journal.library import Library, home
from bladework.web import showing
from bladework.web.app_state import AppState
from bladework.web.seats.kept import SEATS_FILE
from tests.campaign.table import OGRE, RAT, Table
from tests.campaign.test_evenings import start, states
from tests.campaign.test_kept_files import run
from tests.web.serving import client_of

MANIFEST = {backup.MANIFEST: '{"version": 1}'}


@pytest.fixture
def elsewhere(tmp_path):
    with client_of(AppState(Library(tmp_path / "elsewhere" / "fights"))) as client:
        yield Table(client)


def restored(table, data):
    response = table.client.post("/api/restore", content=data)
    assert response.is_success, response.text
    return response.json()


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def half_way(table):
    table.party()
    table.ogre = table.post("/api/monsters", OGRE)
    evening = table.evening([{"from": table.ogre["reference"]}], [RAT])
    table.hurt(fight := start(table, evening), "Mage", 5)
    return evening, fight


def test_everything_comes_back_in_an_empty_folder_and_a_second_restore_adds_nothing(
    table, elsewhere, tmp_path
):
    evening, fight = half_way(table)
    Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "PNG")
    image = table.client.post("/api/images", content=picture.getvalue()).json()["image"]
    table.fight(tentative=True)
    showing.players_key(home())
    (home() / SEATS_FILE).write_text("{}")
    data = table.client.get("/api/backup").content
    folders = {name.rpartition("/")[0] or name for name in zipfile.ZipFile(io.BytesIO(data)).namelist()}
    kept = {"fights", "encounters", "encounters/images", "parties", "parties/history", "monsters", "evenings"}
    assert folders == {backup.MANIFEST, *kept}
    said = restored(elsewhere, data)["message"]
    assert said == "Added 1 evening, 2 encounters, 1 party, 1 monster, 1 fight and 1 image."
    for address in (
        f"{table.address}/standing",
        f"{evening}/fights",
        f"/api/fights/{fight}",
        f"/api/{image}",
    ):
        assert elsewhere.get(address) == table.get(address)
    for each, folder in ((elsewhere, tmp_path), (table, home())):
        before = files(folder)
        assert restored(each, data)["message"].startswith("Nothing was added.")
        assert files(folder) == before


def test_where_things_differ_both_are_kept_and_each_names_its_own(table):
    evening, fight = half_way(table)
    data = table.client.get("/api/backup").content
    table.hurt(fight, "Mage", 10)
    table.win(fight)
    table.edit(f"/api/monsters/{table.ogre['id']}", lambda keys: keys["fighters"][0].update(health=99))
    assert table.health() == [15, 30]
    before, found = files(home()), restored(table, data)
    assert before.items() <= files(home()).items()
    assert "both are kept: 1 evening, 1 encounter, 1 party, 1 monster and 1 fight" in found["message"]
    new = {name.partition("/")[0]: Path(name).stem for name in found["both_kept"].values()}
    old_party = table.get(f"/api/parties/{new['parties']}/standing")
    assert (old_party["title"], old_party["members"][0]["health"]) == ("The Company (restored)", 25)
    assert (states(table, evening)[0], start(table, f"/api/evenings/{new['evenings']}")) == (
        "done",
        new["fights"],
    )
    room = table.get(f"/api/kept-encounters/{new['encounters']}")["contents"]
    assert Campaign().standalone(room)["fighters"][0]["health"] == 40
    table.hurt(new["fights"], "Guard", 1)
    assert table.health() == [15, 30]
    assert restored(table, data)["message"].startswith("Nothing was added.")


def test_a_backup_that_is_made_in_mid_play_agrees_with_itself(table, elsewhere):
    table.party()
    fight = table.fight()
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(lambda: [table.hurt(fight, "Mage", 1) for _ in range(6)])
        backup.back_up(Campaign(), out := io.BytesIO())
        playing.result()
    restored(elsewhere, out.getvalue())
    elsewhere.address = table.address
    assert elsewhere.health()[0] == elsewhere.cards(fight)["Mage"]["health"]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"not a zip", "not a zip file"),
        (zipped({"monsters/a.toml": ""}), "no bladework-backup.json"),
        (zipped({backup.MANIFEST: '{"version": 2}'}), "newer Bladework"),
        (zipped(MANIFEST | {"monsters/a.toml": "", "monsters/../../b.toml": ""}), "outside the folder"),
        (zipped(MANIFEST | {"monsters/a.toml": "", "monsters/b.toml": " " * 15_000_000}), "limit of 14 MB"),
        (
            zipped(MANIFEST | {"monsters/a.toml": "", "monsters/b.toml": "#" * 99}).replace(b"SV", b"XX"),
            "damaged",
        ),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_backup_is_refused_before_anything_is_written(table, data, why):
    assert why in table.client.post("/api/restore", content=data).json()["error"]
    assert not list(home().iterdir())


def test_the_limits_on_the_whole_are_refused_at_once(table, monkeypatch):
    data = zipped(MANIFEST | {f"monsters/{number}.toml": "#" * 99 for number in range(3)})
    for limit in ("FILES", "UNPACKED_BYTES", "ZIP_BYTES"):
        with monkeypatch.context() as patch:
            patch.setattr(backup, limit, 3)
            assert "passes the limit" in table.client.post("/api/restore", content=data).json()["error"]


def test_a_broken_file_is_carried_as_it_is_and_a_stranger_is_left_out(table, elsewhere):
    for name in ("fights/torn.sqlite", "parties/torn.toml"):
        (home() / name).parent.mkdir()
        (home() / name).write_text("torn =")
    original = zipfile.ZipFile(io.BytesIO(table.client.get("/api/backup").content))
    parts = {f"My backup/{name}": original.read(name) for name in original.namelist()}
    found = restored(elsewhere, zipped(parts | {"My backup/players-key.json": "{}"}))
    assert found["damaged"] == found["added"] == ["fights/torn.sqlite", "parties/torn.toml"]
    assert found["left_out"] == ["My backup/players-key.json"]


def test_the_commands_back_up_and_restore(table, tmp_path, monkeypatch):
    table.party()
    assert "Backed up 1 file" in run("backup", tmp_path / "all.zip").stdout
    monkeypatch.setenv("BLADEWORK_HOME", str(tmp_path / "new"))
    assert run("restore", tmp_path / "all.zip").stdout.strip() == "Added 1 party."


def test_a_backup_of_version_1_is_restored(table):
    """It is never remade."""
    found = restored(table, (Path(__file__).parent / "backup-1.zip").read_bytes())
    assert (found["message"], found["damaged"]) == (
        "Added 1 evening, 1 encounter, 1 party and 1 monster.",
        [],
    )
