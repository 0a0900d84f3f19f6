"""What a player does on a phone, for the browser tests."""

from playwright.sync_api import expect


def claim(page, name, *fighters, before=lambda: None):
    page.get_by_role("button", name="Play a fighter").tap()
    page.get_by_label("Your name").fill(name)
    for fighter in fighters:
        page.get_by_role("checkbox", name=fighter).check()
    before()
    page.get_by_role("button", name="Ask the GM").tap()
    expect(page.locator("#turn")).to_contain_text("Waiting for the GM to let you play")


def asked(page, words=""):
    """Waits until a question with these words is ready for a tap."""
    question = page.locator('.question[aria-busy="false"]').filter(has_text=words)
    question.wait_for()
    return question


def tap_keys(page, keys):
    """A key that the die cannot show is tapped too, and does nothing."""
    for key in keys:
        page.locator(f'[data-key="{key}"]').tap(force=True)
