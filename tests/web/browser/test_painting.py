from playwright.sync_api import expect

from tests.web.browser.driving import PHONE, building, fighter_form, reshaping, spills_sideways
from tests.web.browser.test_builder import downloaded
from tests.web.test_images import picture

CENTRE = """([x, y]) => {
  const map = document.getElementById("plan");
  map.scrollIntoView({ block: "nearest" });
  const point = new DOMPoint(40 * x + 20, 40 * y + 20).matrixTransform(map.getScreenCTM());
  return [point.x, point.y];
}"""


def drag(page, start, end):
    page.mouse.move(*page.evaluate(CENTRE, start))
    page.mouse.down()
    page.mouse.move(*page.evaluate(CENTRE, end))
    page.mouse.up()


def test_a_map_is_picked_painted_and_taken_away(page, audit):
    building(page, "example=trollslayers-duel")
    before = downloaded(page)
    page.get_by_role("button", name="A map").click()
    with reshaping(page):
        page.get_by_role("button", name="Blank").click()
    page.get_by_label("Rows", exact=True).fill("7")
    page.get_by_role("button", name="Wall").click()
    expect(page.locator("#plan")).to_have_attribute("data-height", "7")
    drag(page, (8, 0), (8, 3))
    drag(page, (0, 6), (5, 6))
    with reshaping(page):
        page.locator("#map-undo").click()
    page.get_by_role("button", name="Wall").click()
    drag(page, (4, 5), (8, 2))
    expect(fighter_form(page, 1)).to_contain_text("I3 is a wall")
    expect(page.locator("#plan .fault")).to_have_count(1)
    audit("a map with a mistake")
    for key in ("ArrowLeft", "Enter", "ArrowUp", "^"):
        page.locator("#canvas").press(key)
    page.get_by_role("button", name="Aldric H3").click()
    page.get_by_role("button", name="Turn").click()
    with reshaping(page):
        page.get_by_label("Lay an image").set_input_files(
            {"name": "cave.png", "mimeType": "image/png", "buffer": picture()}
        )
    file = downloaded(page)
    assert [row[6:10] for row in file["map"]["rows"].split()] == [
        "..#.",
        ".^#.",
        "..#.",
        "..#.",
        *["...."] * 3,
    ]
    assert file["map"]["rows"].count("#") == 4
    assert file["map"]["image"].startswith("data:image/png")
    # Brenna is at N6, to the south-east.
    assert (file["fighters"][0]["at"], file["fighters"][0]["facing"]) == ("H3", "south")
    page.set_viewport_size(PHONE)
    expect(page.locator("#kept")).to_contain_text("Saved")
    page.reload()
    expect(page.locator("#plan image")).to_be_visible()
    assert not spills_sideways(page)
    with reshaping(page):
        page.get_by_role("button", name="Remove the map").click()
    assert downloaded(page) == before
