"""A real Chromium, and a real table on a loopback port. Any error in a page's console fails its test."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.web.browser.driving import LAPTOP, installed, lacking
from tests.web.serving import real_table

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 90_000
AXE = Path(sys.prefix, "node_modules", "axe-core", "axe.min.js")
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
FAULTS = """async (runOnly) => (await axe.run({ runOnly, resultTypes: ["violations"] })).violations.map(
    ({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html.slice(0, 99)} ${nodes[0].failureSummary}`)"""


@pytest.fixture(scope="module")
def browser():
    path = installed("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        except Error as error:
            if "Executable doesn't exist" not in error.message:
                raise
            lacking("no Chromium: install one, or run `playwright install chromium`")
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def api(browser, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BLADEWORK_HOME", str(tmp_path_factory.mktemp("table")))
        # A report then starts no workers, which would outlive the killed table.
        patch.setenv("LOKY_MAX_CPU_COUNT", "1")
        with real_table() as (_, client):
            yield client


@pytest.fixture
def refusals():
    """The statuses that a test provokes on purpose. Chromium logs each refused request as an error.
    Any test may get a 409, for odds or advice that an answer has overtaken."""
    return {409}


@pytest.fixture
def device():
    return {"viewport": LAPTOP}


@pytest.fixture
def context(browser, api, refusals, device):
    context = browser.new_context(base_url=str(api.base_url), **device)
    context.set_default_timeout(PATIENCE)
    errors = []
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("weberror", lambda failure: errors.append(str(failure.error)))
    yield context
    context.close()
    assert [text for text in errors if not any(f"status of {each}" in text for each in refusals)] == []


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def audit(page, refusals):
    """Checks the page as it stands, and fails the test at its end with all that was found."""
    if not AXE.exists():
        lacking(f"no axe-core: run `npm install --no-save --prefix {sys.prefix} axe-core`")
    refusals.add(409)
    page.add_init_script(path=AXE)
    found = []

    def check(name):
        # Nothing but the colours differs in the dark.
        for scheme, rules in (("light", RULES), ("dark", ["color-contrast", "link-in-text-block"])):
            page.emulate_media(color_scheme=scheme)
            found.extend(f"{name}, {scheme}: {fault}" for fault in page.evaluate(FAULTS, rules))

    yield check
    assert not found, "\n".join(found)
