import random

import pytest
from playwright.sync_api import expect

from tests.journal.adventuring import GUARD, MAGE, ORCS, written
from tests.web.browser.driving import (
    PHONE,
    card,
    click,
    flare,
    follow,
    one_action,
    opened,
    panel_of,
    press,
    reach,
    reshaping,
    spills_sideways,
    state,
    type_faces,
    wait_until,
)
from tests.web.serving import act

GAMES = ["action-points", "dinky-dragons", "flare", "storyteller", "trollslayers"]
HOSTILE = "<img src=x onerror=alert(1)>\"'{{7*7}}"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.analysed
def test_a_duel_is_played_to_its_end_from_the_keyboard_with_typed_dice(page, api, game):
    fight, dice, typed = opened(page, api, example=f"{game}-duel"), random.Random(1), []
    while state(page) != "over":
        if state(page) == "roll":
            typed.append([dice.randint(1, sides) for sides in api.get(fight).json()["question"]["sides"]])
            type_faces(page, typed[-1])
        else:
            press(page, "Enter")
    outcome = api.get(fight).json()["outcome"]
    expect(page.locator("#prompt")).to_have_text(outcome)
    logged = [face for entry in api.get(f"{fight}/log").json() for face in entry.get("faces", [])]
    remaining = iter(logged)
    assert typed
    assert all(face in remaining for faces in typed for face in faces)

    press(page, "u")
    question = page.locator("#prompt").inner_text()
    assert question != outcome
    page.goto("/")
    follow(page, page.get_by_role("link", name="Resume").first)
    expect(page.locator("#prompt")).to_have_text(question)
    page.reload()
    press(page, "r")
    expect(page.locator("#prompt")).to_have_text(outcome)


@pytest.mark.analysed
def test_an_option_shows_its_odds_its_advice_and_its_rule(page, api):
    opened(page, api, example="flare-disarm")
    disarm = page.locator(".pick", has=page.get_by_text("Disarm", exact=True))
    # Strike chance 81 against defense 20.
    expect(disarm).to_contain_text("61.0%")
    expect(disarm).to_contain_text("disarmed")
    expect(disarm.locator(".win")).to_contain_text("%")
    expect(page.locator(".chart")).to_contain_text("to win for")
    expect(page.locator(".barred li", has_text="Stand")).to_contain_text("not on the ground")
    page.get_by_label("The rule for Disarm").click()
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text("Disarm")
    page.keyboard.press("Escape")
    expect(page.locator(".pick.default")).to_be_focused()
    press(page, disarm.get_attribute("data-key"))
    expect(page.locator(".last")).to_have_text("Last: Baelic's maneuver: disarm.")


def test_a_roll_refuses_an_impossible_face_and_takes_a_modifier_or_a_total(page, api, refusals):
    refusals.add(400)
    opened(page, api, encounter=flare({"name": "Orc", "health": 90, "protection": 0}))
    reach(page, "for attack")
    page.get_by_label("Add to the").fill("7")
    page.get_by_label("Because of").fill("high ground")
    page.get_by_label("Faces").fill("101")
    page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("101")
    type_faces(page, [50, 0])
    entry = page.locator("#log details", has_text="Aldric's attack").last
    entry.locator("summary").click()
    expect(entry.get_by_role("row", name="high ground")).to_contain_text("+7")
    page.get_by_label("Or just the total").fill("9")
    press(page, "Enter")
    expect(card(page, "Orc")).to_contain_text("81/90")


def test_the_gm_edits_fighters_and_undoes_it(page, api):
    fight = opened(page, api, encounter=flare({"name": "Orc", "health": 20}))
    panel_of(page, "Orc")
    page.keyboard.type("7")
    press(page, "Enter")
    expect(card(page, "Orc")).to_contain_text("13/20")
    panel = panel_of(page, "Orc")
    click(page, "Prone", panel)
    expect(panel.get_by_role("button", name="Prone")).to_have_attribute("aria-pressed", "true")
    prone = panel.get_by_role("button", name="Prone")
    prone.hover()
    expect(prone).to_have_css("background-color", panel.evaluate("panel => getComputedStyle(panel).color"))
    click(page, "Cornered", panel)
    expect(panel.get_by_role("button", name="Cornered")).to_have_attribute("aria-pressed", "true")
    panel.get_by_label("Position in feet").fill("15")
    click(page, "Move", panel)
    for words in ("Prone", "Cornered", "15\xa0ft"):
        expect(card(page, "Orc")).to_contain_text(words)
    click(page, "Add a copy", panel_of(page, "Orc"))
    click(page, "Remove from the fight", panel_of(page, "Orc"))
    expect(page.locator(".card .name")).to_have_text(["Aldric", "Orc 2"])
    press(page, "u")
    expect(card(page, "Orc")).to_contain_text("13/20")

    page.get_by_role("button", name="Add a fighter").click()
    panel.get_by_label("Name", exact=True).fill("Wolf")
    panel.get_by_label("Health", exact=True).fill("11")
    click(page, "Add to the fight")
    expect(card(page, "Wolf")).to_contain_text("11/11")

    page.get_by_role("button", name="Who plays").click()
    click(page, "Person", panel.get_by_role("group", name="Who rolls for Wolf"))
    assert [each["rolls"] for each in api.get(fight).json()["fighters"][1:]] == ["program"] * 2 + ["person"]

    click(page, "Plainly", panel)
    expect(panel.get_by_role("button", name="Plainly")).to_have_attribute("aria-pressed", "true")


def test_something_else_and_notes_reach_the_log(page, api):
    opened(page, api, encounter=flare({"name": "Orc"}))
    page.get_by_label("Note").fill("The torch gutters, 1 round left")
    press(page, "Enter")
    page.get_by_label("What the fighter does instead").fill("casts a ward")
    press(page, "Enter")
    expect(page.locator("#log .note")).to_contain_text(["The torch gutters, 1 round left", "casts a ward"])


def test_a_double_click_or_a_stale_tab_answers_once(page, api):
    page.route("**/events", lambda route: None)
    fight = opened(page, api, encounter=flare({"name": "Orc", "count": 2}))
    with one_action(page):
        page.locator(".pick.default").dblclick(delay=150)
    view = api.get(fight).json()
    assert view["question"]["topic"] == "target"
    version = act(api, view, "choose", option="Orc 2").json()["version"]
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("moved on")
    expect(page.locator("#log")).to_contain_text("against Orc 2")
    assert api.get(fight).json()["version"] == version


def test_a_click_counts_though_the_odds_arrive_in_the_middle_of_it(page, api):
    held = []
    page.set_viewport_size(PHONE)
    page.route("**/odds?*", lambda route: held.append(route), times=1)
    opened(page, api, encounter=flare({"name": "Orc"}))
    wait_until(page, lambda: held)
    odds = page.locator(".pick.default .odds")

    odds.scroll_into_view_if_needed()
    box = odds.bounding_box()
    with one_action(page):
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        held[0].continue_()
        expect(odds).to_contain_text("%")
        page.mouse.up()


@pytest.mark.analysed
def test_twenty_orcs_and_the_question_fit_a_laptop_and_nothing_spills_on_a_phone(page, api):
    opened(page, api, encounter=flare({"name": "Orc", "count": 20, "weapons": ["spear"]}))
    expect(page.locator(".pick.default .odds")).to_contain_text("%")
    for each in (card(page, "Orc 20"), page.locator("button.pick").last, page.get_by_text("Something else")):
        expect(each).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    page.set_viewport_size(PHONE)
    assert not spills_sideways(page)


def test_the_players_follow_and_see_no_trace_of_a_hidden_fighter(page, context, api):
    lurker = {"name": "Lurker", "weapons": ["halberd"], "position": 500}
    encounter = {**flare({"name": "Orc", "health": 173}, lurker), "title": "The crypt"}
    opened(page, api, encounter=encounter, paused=True)
    click(page, "Hide Lurker from the players")
    phone = context.new_page()
    phone.set_viewport_size(PHONE)
    phone.goto("/players")
    expect(phone.locator("h1")).not_to_have_text("The crypt")
    page.bring_to_front()
    click(page, "Begin the fight")
    expect(phone.locator(".call")).to_have_text("What does Aldric declare?")
    while "Round 2" not in page.locator("#round").inner_text():
        press(page, "Enter")
    expect(phone.locator("header")).to_contain_text("Round 2")
    expect(page.locator("#log")).to_contain_text("Lurker")
    assert not any(secret in phone.content() for secret in ("Lurker", "alberd", "173"))
    assert not spills_sideways(phone)
    click(page, "Hidden from the players: Lurker", panel_of(page, "Lurker"))
    expect(card(phone, "Lurker")).to_be_visible()


@pytest.mark.analysed
def test_a_hostile_name_stays_text(page, api):
    encounter = flare({"name": HOSTILE, "side": HOSTILE}, {"name": "Orc"})
    fight = opened(page, api, encounter={**encounter, "title": HOSTILE})

    def only_text(where):
        expect(where).to_contain_text(HOSTILE)
        assert page.locator("img[onerror]").count() == 0

    only_text(page.locator("#target"))
    only_text(page.locator(".roster"))
    press(page, "Enter")
    press(page, "1")
    only_text(page.locator("#log"))
    only_text(panel_of(page, HOSTILE))
    page.goto(fight.replace("/api/fights/", "/build?again="))
    only_text(page.locator("#forecast"))
    page.get_by_label("Copies").first.fill("2")
    expect(page.locator("#kept")).to_contain_text("Saved")
    page.goto("/")
    only_text(page.locator("#drafts"))
    page.goto("/players")
    only_text(page.locator("h1"))


@pytest.mark.analysed
def test_the_party_carries_its_wounds_to_the_next_fight(page, api):
    opened(page, api, encounter=flare({"name": "Orc", "health": 20}))
    for name, points in (("Aldric", "12"), ("Orc", "60")):
        panel_of(page, name)
        page.keyboard.type(points)
        press(page, "Enter")
    while state(page) != "over":
        press(page, "Enter")
    follow(page, page.get_by_role("main").get_by_role("link", name="Next fight, with these wounds"))
    with reshaping(page):
        page.get_by_label("A creature or example").select_option(label="Ogre")
    expect(page.locator("#forecast")).to_contain_text("foes")
    page.get_by_role("button", name="Start the fight").click()
    expect(card(page, "Aldric")).to_contain_text("28/40")
    expect(card(page, "Ogre")).to_be_visible()


def test_a_fight_is_exported_discarded_and_imported(page, api, tmp_path):
    opened(page, api, encounter={**flare({"name": "Orc"}), "title": "There and back"})
    press(page, "Enter")
    question = page.locator("#prompt").inner_text()
    page.goto("/")
    row = page.get_by_role("listitem").filter(has_text="There and back")
    with page.expect_download() as download:
        row.get_by_role("link", name="Export").click()
    download.value.save_as(tmp_path / "fight.json")
    page.on("dialog", lambda dialog: dialog.accept())
    row.get_by_role("button", name="Discard").click()
    expect(row).to_have_count(0)
    page.get_by_label("Open a file").set_input_files(tmp_path / "fight.json")
    expect(page.locator("#prompt")).to_have_text(question)


def test_nothing_is_played_while_fighters_change_hands(page, api):
    fight = opened(page, api, encounter=flare({"name": "Orc", "health": 90}))
    reach(page, "for attack")
    question, panel = page.locator("#prompt").inner_text(), page.get_by_role("dialog")

    def played():
        return [entry for entry in api.get(f"{fight}/log").json() if entry["kind"] == "roll"]

    def hand(to, *jobs):
        page.get_by_role("button", name="Who plays").click()
        for job in jobs:
            click(page, to, panel.get_by_role("group", name=f"Who {job} for Aldric"))

    before = played()
    hand("Program", "decides", "rolls")
    page.keyboard.press("Escape")
    expect(page.locator("#prompt")).to_have_text("The program is running everyone")
    assert played() == before
    hand("Person", "decides", "rolls")
    expect(page.locator("#prompt")).to_have_text("The fight is paused")
    press(page, "Escape")
    expect(page.locator("#prompt")).to_have_text(question)
    assert played() == before


def test_a_gm_on_a_phone_heals_makes_up_a_condition_and_rests_the_party(page, api, refusals):
    refusals.add(400)
    page.set_viewport_size(PHONE)
    opened(
        page, api, encounter=written(MAGE, GUARD | {"wounds": 9}, ORCS | {"count": 1, "conditions": ["held"]})
    )
    reach(page, "Mage declare")
    mend = page.locator("button.pick", has_text="Mend")
    expect(mend).to_contain_text("heals Guard 3.5")
    assert not spills_sideways(page)
    with one_action(page):
        mend.click()
    reach(page, "mend healing")
    type_faces(page, [5])
    expect(card(page, "Guard")).to_contain_text("26/30")
    expect(card(page, "Mage")).to_contain_text("Mend 1 of 2 left")

    panel = panel_of(page, "Guard")
    panel.get_by_text("Another condition").click()
    panel.get_by_placeholder("make one up").fill("Drone")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Did you mean 'prone'?")).to_be_visible()
    panel.get_by_text("How long it lasts").click()
    panel.get_by_label("Damage").fill("-2")
    panel.get_by_label("Outlasts the fight").check()
    panel.get_by_label("New, though").check()
    click(page, "Set it")
    expect(card(page, "Guard")).to_contain_text("Drone")

    page.get_by_role("button", name="More").click()
    page.get_by_role("link", name="Next fight, after a rest").click()
    expect(page.get_by_label("Notes").first).to_have_value(
        "Mage keeps: 30 of 30 health.\nGuard keeps: 30 of 30 health, drone."
    )
