"""A short evening in Firefox as it is shipped, driven by Mozilla's own Marionette."""

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.programs import installed, lacking
from tests.web.browser.driving import LAPTOP
from tests.web.serving import real_table

REDRAWN = (NoSuchElementException, StaleElementException)


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector, words=""):
        """The element, once it is there and holds these words."""

        def found(driver):
            element = driver.find_element(By.CSS_SELECTOR, selector)
            return words in element.get_property("textContent") and element

        wait = Wait(self.driver, timeout=90, ignored_exceptions=REDRAWN)
        return wait.until(found, message=f"{selector}: {words}")

    def type(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()


@pytest.fixture
def firefox(tmp_path):
    path = installed("firefox-esr", "firefox") or lacking("no Firefox: install it")
    log = str(tmp_path / "gecko.log")
    driver = Marionette(app="fxdesktop", bin=path, port=0, headless=True, gecko_log=log, workspace=tmp_path)
    try:
        driver.start_session()
        driver.set_window_rect(**LAPTOP)
        yield Firefox(driver)
    finally:
        driver.instance.close(clean=True)


def test_an_encounter_is_built_played_and_watched(firefox):
    with real_table() as (_, api):
        firefox.driver.navigate(f"{api.base_url}/build?example=flare-duel")
        firefox.find("#forecast", "%")
        firefox.find("#start").click()
        firefox.find(".setup + footer button:focus").click()
        firefox.find(".pick.default", "hits")
        firefox.type(Keys.ENTER)
        firefox.find("#prompt", "for initiative")

        firefox.type("7")
        firefox.find("#note").send_keys("Half a")
        firefox.find("#card-1").click()
        firefox.find("#health input").send_keys("4" + Keys.ENTER)
        firefox.find("#card-1", "26/30")
        firefox.type(Keys.ENTER)
        firefox.find(".last", "Aldric's initiative roll: 7.")
        assert firefox.find("#note").get_property("value") == "Half a"
        firefox.type("u")
        firefox.find("#prompt", "for initiative")

        firefox.driver.navigate(f"{api.base_url}/players")
        firefox.find(".card", "Aldric")
