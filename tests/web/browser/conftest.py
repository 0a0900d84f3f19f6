"""A real Chromium, and a real table on a loopback port. Any error in a page's console fails its test.

Advice and forecasts arrive only in a test that is marked `analysed`.
"""

import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.programs import installed, lacking
from tests.web.browser.driving import LAPTOP, PATIENCE
from tests.web.serving import real_table

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
AXE = Path(sys.prefix, "node_modules", "axe-core", "axe.min.js")
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
SETTLED = "Promise.allSettled(document.getAnimations().map((each) => each.finished)).then(() => {})"
FAULTS = """async (runOnly) => (await axe.run({ runOnly, resultTypes: ["violations"] })).violations.map(
    ({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html.slice(0, 99)} ${nodes[0].failureSummary}`)"""

NEVER_ANSWERED = """{
    const real = fetch;
    window.fetch = (url, ...rest) => /%s/.test(url) ? new Promise(() => {}) : real(url, ...rest);
}"""
ANALYSIS, SHARPER_ADVICE = r"\/(advice|forecast|warm-up)\b", r"\/advice\?.*after="


# Not for the session: while Playwright runs, its thread can start no other event loop.
@pytest.fixture(scope="package")
def browser():
    # The shell is Chromium without the toolbar, which costs a second for each window.
    path = installed("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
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


@pytest.fixture(scope="package")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("table")


@pytest.fixture(scope="package")
def api(browser, home):
    with pytest.MonkeyPatch.context() as patch, ExitStack() as running:
        patch.setenv("BLADEWORK_HOME", str(home))
        # A report then starts no workers, which would outlive the killed table.
        patch.setenv("LOKY_MAX_CPU_COUNT", "1")
        _, client = running.enter_context(real_table())
        patch.undo()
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
def held_back(request):
    """A pattern for the requests that seem to the page to take for ever."""
    return SHARPER_ADVICE if request.node.get_closest_marker("analysed") else ANALYSIS


@pytest.fixture
def context(browser, api, refusals, device, held_back):
    context = browser.new_context(base_url=str(api.base_url), **device)
    context.add_init_script(NEVER_ANSWERED % held_back)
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
        page.wait_for_load_state()
        # Text that is still fading in has too little contrast.
        page.evaluate(SETTLED)
        # Nothing but the colours differs in the dark.
        for scheme, rules in (("light", RULES), ("dark", ["color-contrast", "link-in-text-block"])):
            page.emulate_media(color_scheme=scheme)
            found.extend(f"{name}, {scheme}: {fault}" for fault in page.evaluate(FAULTS, rules))

    yield check
    assert not found, "\n".join(found)
