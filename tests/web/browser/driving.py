"""What a GM does at the table, for the browser tests."""

import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.web.serving import started

PATIENCE = 90_000
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
FORM = "#form:not([inert]):not(:empty)"


def flare(*fighters):
    hero = {"name": "Aldric", "side": "party", "health": 40, "weapons": [{"name": "broadsword", "rank": 6}]}
    return {"system": "flare", "fighters": [hero, *({"side": "foes", **each} for each in fighters)]}


def opened(page, api, **body):
    """Start a fight, and give its address in the API."""
    id = started(api, **body)["id"]
    page.goto(f"/fights/{id}")
    return f"/api/fights/{id}"


def building(page, query):
    """Open the builder, and wait for its form."""
    page.goto(f"/build?{query}")
    page.wait_for_selector(FORM)


def follow(page, link):
    """A page is seen before its scripts have run, so this waits until it has loaded."""
    with page.expect_navigation():
        link.click()


def wait_until(page, reached):
    """For what one of the test's own handlers notes."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not reached():
        assert time.monotonic() < deadline, "it never happened"
        page.wait_for_timeout(20)


def state(page):
    return page.locator("#board").get_attribute("data-state")


@contextmanager
def one_action(page):
    """Waits until what is done inside has moved the fight on by exactly one version."""
    page.wait_for_load_state()
    version = int(page.locator("#board").get_attribute("data-version"))
    yield
    page.wait_for_selector(f'#screen[aria-busy="false"] > [data-version="{version + 1}"]')


def press(page, key):
    """Among several rolls, Enter is pressed down to the last."""
    with one_action(page):
        while key == "Enter" and page.locator(".roller:focus-within ~ .roller:not([data-seated])").count():
            page.keyboard.press(key)
        page.keyboard.press(key)


def reach(page, words):
    """Take the defaults until the prompt holds these words."""
    while words not in page.locator("#prompt").inner_text():
        press(page, "Enter")


def click(page, name, within=None):
    """A panel that stays open is drawn again after the board, and would lose a click made meanwhile."""
    button = (within or page).get_by_role("button", name=name, exact=True)
    staying = button.evaluate_handle("button => button.closest('#panel [data-stay]')")
    with one_action(page):
        button.click()
    page.wait_for_function("part => !part?.isConnected", arg=staying)


def type_faces(page, faces):
    expect(page.get_by_label("Faces")).to_be_focused()
    page.keyboard.type(" ".join(map(str, faces)))
    press(page, "Enter")


def card(page, name):
    return page.locator(".card").filter(has=page.locator(".name").and_(page.get_by_text(name, exact=True)))


def panel_of(page, name):
    card(page, name).click()
    expect(page.get_by_label("Points of health")).to_be_focused()
    return page.get_by_role("dialog")


def fighter_form(page, number):
    return page.get_by_role("region", name=f"Fighter {number}", exact=True)


@contextmanager
def reshaping(page):
    """Waits for the builder to draw the form that what is done inside calls for."""
    page.wait_for_selector(FORM)
    with page.expect_response("**/build/form"):
        yield
    page.wait_for_selector(FORM)


def upload(page, label, name, text):
    page.wait_for_load_state()
    page.get_by_label(label).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def spills_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
