"""A whole evening in each game: the GM's page, two phones, and a table that is killed in mid-fight."""

import re
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from bladework import encounter
from tests.web.browser.conftest import ANALYSIS, NEVER_ANSWERED
from tests.web.browser.driving import LAPTOP, PATIENCE, PHONE, follow, one_action, spills_sideways
from tests.web.browser.phones import claim, tap_keys
from tests.web.game_night import GAMES, PLAYERS, TableProcess, faces_logged, health_of, keep_evening

HEALTH = 40
MOST_QUESTIONS = 40
SKIP_PAUSES = """{
    const [later, now] = [setTimeout, performance.now.bind(performance)];
    window.setTimeout = (work, wait) => later(work, wait === 450 ? 0 : wait);
    performance.now = () => now() * 1000;
}"""
"""The pages ignore a tap for a moment after a question changes, since no person could have meant it."""


@pytest.fixture(scope="module")
def table(browser, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BLADEWORK_HOME", str(tmp_path_factory.mktemp("evenings")))
        with closing(TableProcess()) as table:
            yield table


@pytest.fixture
def new_device(browser, table):
    """Requests fail while the table is down, so only a script's own error fails the test."""
    errors = []

    def new_device(**more):
        context = devices.enter_context(browser.new_context(base_url=str(table.api.base_url), **more))
        context.set_default_timeout(PATIENCE)
        context.add_init_script(NEVER_ANSWERED % ANALYSIS + SKIP_PAUSES)
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        return context.new_page()

    with ExitStack() as devices:
        yield new_device
    for seat in table.get("seats")["seats"]:
        table.api.delete(f"/api/seats/{seat['id']}")
    assert errors == []


def good_faces(game, sides):
    """A hit, but no critical one."""
    if game == "dinky-dragons":
        return [2 + at % 2 for at, _ in enumerate(sides)]
    return [38 if each == 100 else each - 1 - at % 2 for at, each in enumerate(sides)]


def keys_for(faces):
    return "".join(map(str, faces))


class Group:
    """Sam types Marda's real dice, and Kit has Osric's rolled."""

    def __init__(self, table, game, new_device):
        self.table, self.game = table, game
        self.gm = new_device(viewport=LAPTOP)
        self.phones = {fighter: new_device(viewport=PHONE, has_touch=True) for fighter in PLAYERS}
        self.typed = []
        self.asked_at_once = False

    @property
    def fight(self):
        return f"fights/{self.gm.url.rpartition('/')[2]}"

    @property
    def view(self):
        return self.table.get(self.fight)

    def start(self, words):
        """With a seed, so that the program's dice are the same each time."""
        seeded = {"paused": True, "tentative": True, "seed": 1}
        self.gm.route("**/next", lambda route: route.continue_(post_data=seeded), times=1)
        follow(self.gm, self.gm.get_by_role("button", name=words))
        self.typed = []

    def press(self, name):
        with one_action(self.gm):
            self.gm.get_by_role("button", name=name).click()

    def asked(self, question):
        """The phone, once it shows the question and says whose turn it is."""
        phone = self.phones[list(PLAYERS)[question["who"]]]
        phone.locator('.question[aria-busy="false"] h2', has_text=question["prompt"]).wait_for()
        expect(phone.locator("#turn")).to_have_text("Your turn")
        return phone

    def send(self, phone, button):
        ticket = phone.locator(".question").get_attribute("data-ticket")
        phone.locator(button).tap()
        phone.locator(f'[data-ticket="{ticket}"]').wait_for(state="detached")

    def answer(self, question, meanwhile=lambda: None):
        phone = self.asked(question)
        if question["type"] == "choice":
            self.choose(phone, question)
        elif phone is self.phones["Osric"]:
            self.send(phone, "[data-roll]")
        else:
            self.typed += (faces := good_faces(self.game, question["sides"]))
            tap_keys(phone, keys_for(faces)[:1])
            meanwhile()
            tap_keys(phone, keys_for(faces)[1:])
            self.send(phone, '[data-key="Enter"]')

    def choose(self, phone, question):
        legal = [each["key"] for each in question["options"] if not each["reason"]]
        if (foe := phone.locator(".token.target")).count():
            foe.tap()
            assert not spills_sideways(phone)
            self.send(phone, "[data-confirm]")
        else:
            attack = encounter.game(self.game).basic_attack
            self.send(phone, f'[data-option="{attack if attack in legal else question["default"]}"]')

    def play(self, until=lambda question: False):
        """Gives the first question that is wanted, or else None at the end of the fight."""
        for _ in range(MOST_QUESTIONS):
            if not (questions := self.view["questions"]):
                return None
            if until(questions[0]):
                return questions[0]
            if questions[1:]:
                # Both are asked at once, and the second in line does not wait for the first.
                self.asked(questions[0])
                expect(self.gm.locator(".sitter.waited")).to_have_count(2)
                self.asked_at_once = True
            self.answer(questions[-1])
        raise AssertionError("the fight goes on too long")

    def finish(self):
        """Gives the party's health at the end."""
        self.play()
        view = self.view
        assert view["winner"] == "party"
        assert faces_logged(self.table.get(f"{self.fight}/log"), "Marda") == self.typed
        expect(self.gm.locator("#prompt")).to_have_text(view["outcome"])
        for phone in self.phones.values():
            expect(phone.locator("#turn")).to_have_text(view["outcome"])
        return health_of(view["fighters"])

    def restart(self):
        pages = [self.gm, *self.phones.values()]
        self.table.kill()
        for page in pages:
            expect(page.locator("#offline")).to_contain_text("Out of touch")
        self.table.start_again()
        for page in pages:
            expect(page.locator("#offline")).to_be_hidden()


@pytest.fixture(autouse=True)
def _own_home():
    """The table is started again in the home that it had."""


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_evening(game, table, new_device):
    keep_evening(table, game, HEALTH, ghouls_health=1)
    group = Group(table, game, new_device)
    gm = group.gm
    gm.goto("/")
    group.start("Start fight 1")
    gm.get_by_role("button", name="Players\N{RIGHT SINGLE QUOTATION MARK} view").click()
    gm.get_by_role("button", name="Show this fight now").click()
    expect(gm.get_by_text("It is showing this fight.")).to_be_visible()
    for fighter, phone in group.phones.items():
        phone.goto("/players")
        claim(phone, PLAYERS[fighter], fighter)
        gm.get_by_role("dialog").get_by_role("button", name="Allow").click()
        expect(phone.locator(".own")).to_have_text(f"{fighter} {HEALTH}/{HEALTH}")
    gm.keyboard.press("Escape")
    group.press("Begin the fight")

    # The GM answers for a player, whose phone moves on by itself.
    question = group.play(until=lambda each: each["type"] == "choice")
    fighter, other = sorted(PLAYERS, key=lambda each: each not in question["prompt"])
    ticket = group.asked(question).locator(".question").get_attribute("data-ticket")
    expect(gm.locator(".sitter.waited")).to_have_text(f"Waiting for {PLAYERS[fighter]}")
    expect(group.phones[other].locator("#turn")).to_have_text(f"Waiting for {fighter} ({PLAYERS[fighter]})")
    expect(gm.locator("#prompt")).to_have_text(question["prompt"])
    with one_action(gm):
        gm.locator(".pick.default").click()
    expect(group.phones[fighter].locator(f'[data-ticket="{ticket}"]')).to_have_count(0)

    # The table is killed with Sam's dice half typed.
    attack = group.play(until=lambda each: (each["who"], each.get("label")) == (0, "attack"))
    group.answer(attack, meanwhile=group.restart)
    left = group.finish()
    assert group.asked_at_once == (game != "dinky-dragons"), "only Dinky Dragons has no roll for initiative"
    assert all(0 < each < HEALTH for each in left.values())

    group.start("Start fight 2")
    assert health_of(group.view["fighters"]) == left
    group.press("Begin the fight")
    for fighter, phone in group.phones.items():
        expect(phone.locator("h1")).to_have_text("The crypt")
        expect(phone.locator(".own")).to_contain_text(fighter)

    at_last = group.finish()
    assert all(at_last[each] < left[each] for each in PLAYERS)
    expect(gm.get_by_text(f"Every fight of A night of {game} is done.")).to_be_visible()

    follow(gm, gm.get_by_role("link", name=f"The {game} company"))
    boxes = {each: gm.get_by_label(re.compile(f"{each}.s health")) for each in PLAYERS}
    for fighter, box in boxes.items():
        expect(box).to_have_value(str(at_last[fighter]))
    gm.locator("#rest").click()
    for box in boxes.values():
        expect(box).to_have_value(str(HEALTH))
