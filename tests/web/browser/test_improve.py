from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, building, fighter_form, reshaping, spills_sideways


def test_a_change_is_taken_with_a_click_and_undone(page, audit):
    building(page, "example=flare-duel")
    aldric, dialog = fighter_form(page, 1), page.get_by_role("dialog", name="What would help Aldric most")
    page.set_viewport_size(PHONE)
    aldric.get_by_role("button", name="Improve").click()
    expect(dialog).to_contain_text("Every figure is exact")
    assert not spills_sideways(page)
    audit("improve")
    with reshaping(page):
        dialog.get_by_role("button", name="Take broadsword rank 7").click()
    expect(aldric.get_by_label("Rank", exact=True)).to_have_value("7")
    expect(aldric.get_by_label("Strike chance")).to_have_value("85")
    with reshaping(page):
        page.get_by_role("button", name="Undo").click()
    expect(aldric.get_by_label("Strike chance")).to_have_value("81")
