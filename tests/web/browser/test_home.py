"""The home page's list of saves."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bladework.journal.library import Library
from tests.journal.test_library import ODD_NAMES
from tests.web.browser.driving import PHONE, click, press, spills_sideways
from tests.web.serving import started


@pytest.fixture(autouse=True)
def library(api, home):
    """Emptied for each test, since each counts the saves."""
    for folder in ("fights", "encounters"):
        shutil.rmtree(home / folder, ignore_errors=True)
    return Library(home / "fights")


def test_play_then_back_lists_nothing_until_the_fight_is_begun(page, api):
    page.goto("/")
    page.locator("[data-example=flare-duel]").click()
    page.wait_for_url("**/fights/*")
    page.go_back()
    expect(page.get_by_role("heading", name="Run the fight.")).to_be_visible()
    assert api.get("/api/fights").json() == []
    page.go_forward()
    click(page, "Begin the fight")
    page.go_back()
    expect(page.locator("#saves li")).to_have_count(1)


def test_a_long_list_folds_and_each_run_can_be_told_apart_and_renamed(page, api):
    for _ in range(12):
        started(api, example="flare-duel")
        api.post("/build/drafts", json={"encounter": {"system": "flare", "title": "Draft"}})
    page.goto("/")
    expect(page.locator("[data-example]").first).to_be_in_viewport(ratio=1)
    page.set_viewport_size(PHONE)
    page.locator("#saves").get_by_text("9 more").click()
    assert len(set(page.locator("#saves strong").all_inner_texts())) == 12
    assert not spills_sideways(page)
    page.once("dialog", lambda dialog: dialog.accept("<b>Friday</b>"))
    page.locator("#saves li", has_text="(run 1)").get_by_role("button", name="Rename").click()
    page.get_by_role("link", name="<b>Friday</b>").click()
    expect(page.get_by_role("heading", name="<b>Friday</b>")).to_be_visible()


def test_a_save_with_an_odd_name_plays_and_exports(page, api, library):
    original = Path(library.open(started(api, example="flare-duel")["id"]).path)
    for name in ODD_NAMES:
        shutil.copy(original, original.with_name(f"{name}.sqlite"))
    page.goto("/")
    links = page.locator("#saves a.grow").evaluate_all("all => all.map(each => each.href)")
    assert len(links) == len(ODD_NAMES) + 1
    for link in links:
        assert api.get(f"{link.replace('/fights/', '/api/fights/')}/export.json").status_code == 200, link
        assert page.goto(link).ok, link
        press(page, "Enter")
