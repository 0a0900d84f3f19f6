"""A campaign from the builder to its backup, by the pages alone."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, spills_sideways
from tests.web.serving import act


@pytest.fixture(autouse=True)
def _tidy(api, home):
    """Other tests count what the builder and the home page offer."""
    yield
    empty(home)


def click(page, name):
    page.get_by_role("button", name=name).click()


def empty(home):
    for folder in ("fights", "encounters", "parties", "monsters", "evenings"):
        shutil.rmtree(home / folder, ignore_errors=True)


def test_keep_a_party_play_an_evening_rest_and_restore(page, api, home, audit, tmp_path):
    empty(home)
    page.goto("/build?example=flare-duel")
    click(page, "Keep this party")
    expect(page.locator(".loan")).to_have_count(1)
    page.get_by_role("button", name="Keep", exact=True).click()
    expect(page.locator(".loan")).to_have_count(2)
    expect(page.locator("#kept")).to_contain_text("Saved.")
    page.get_by_role("link", name="One of your monsters").click()
    page.locator('[id="fighters/0/health"]').fill("7")
    expect(page.locator("#kept")).to_contain_text("Saved.")

    page.goto("/")
    click(page, "+ New evening")
    page.get_by_role("dialog").get_by_label("Name").fill("Friday")
    click(page, "Make it")
    for count in (1, 2):
        page.locator("#ready-made").select_option(index=1)
        expect(page.locator(".programme li")).to_have_count(count)
    click(page, "Start fight 1")
    page.wait_for_url("**/fights/*")
    view = api.get(f"/api/fights/{page.url.rpartition('/')[2]}").json()
    assert view["fighters"][1]["health"] == 7
    act(api, act(api, view, "health", fighter=0, to=11).json(), "health", fighter=1, to=0)
    click(page, "Start fight 2")
    expect(page.get_by_role("button", name="Begin the fight")).to_be_visible()

    page.set_viewport_size(PHONE)
    page.goto("/")
    with page.expect_download() as download:
        click(page, "Back up everything")
    download.value.save_as(tmp_path / "all.zip")
    empty(home)
    page.set_input_files("#restore", tmp_path / "all.zip")
    expect(page.locator("#restored")).to_contain_text("Added 1 evening")
    assert not spills_sideways(page)
    page.locator("#parties a", has_text="Aldric 11/").click()
    page.locator("#rest").click()
    page.get_by_role("button", name="Take back: The party rests").click()
    expect(page.get_by_label("Aldric\N{RIGHT SINGLE QUOTATION MARK}s health")).to_have_value("11")
    audit("a party")
