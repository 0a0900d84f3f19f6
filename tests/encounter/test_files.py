import json
import tomllib
import unicodedata
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bladework import encounter
from bladework.encounter.reading import Reader
from bladework.engine import BadInput
from bladework.engine.shapes import Shape

DUEL = encounter.examples()["flare-duel"].read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    def load(text, *sets, encoding="utf-8"):
        (tmp_path / "fight.toml").write_bytes(text.encode(encoding))
        return encounter.load(tmp_path / "fight.toml", sets)

    return load


def named(*names):
    fighters = [{"name": name, "side": "ab"[at % 2]} for at, name in enumerate(names)]
    return encounter.build({"system": "fisticuffs", "fighters": fighters})


@pytest.mark.filterwarnings("ignore:.*read as Western European. Zoë")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_loads(load, encoding):
    text = DUEL.replace("Brenna", "Zoë")
    fight = load(text.replace("\n", "\r\n"), encoding=encoding)
    assert fight == load(text)
    assert fight.entrants[1].name == "Zoë"


def test_json_of_the_same_shape_loads(load):
    assert load(json.dumps(tomllib.loads(DUEL))) == load(DUEL)


def test_keys_and_names_match_in_any_spelling(load):
    respelt = DUEL.replace("strike_chance", "Strike-Chance").replace("great-blow", "Great Blow")
    respelt = (
        respelt.replace('"broadsword"', '"BROADSWORD"')
        .replace("fighters", "Fighters")
        .replace("protection", "PROT")
    )
    assert load(respelt) == load(DUEL)


def test_a_downloaded_encounter_loads_again(load):
    assert load(encounter.to_toml(encounter.read("flare-duel"))) == load(DUEL)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("health = 30", 'health = "lots"', ["Aldric", "health", "whole number"]),
        ("health = 30", "health = 30.5", ["Aldric", "health", "whole number"]),
        ("health = 30", "health = true", ["Aldric", "health", "whole number"]),
        ("health = 30", "health = inf", ["Aldric", "health"]),
        ("health = 30", "health = 10001", ["Aldric", "health", "10,000"]),
        ("health = 30", "helth = 30", ["Aldric", "'helth'", "'health'"]),
        ("health = 30", "health = 30\nHP = 3", ["Aldric", "twice"]),
        ("health = 30", "health = 30\ncount = 500", ["501 fighters", "500"]),
        ("health = 30", "health = 30\nwounds = 30", ["Aldric", "wounds"]),
        ('"broadsword"', '"braodsword"', ["Aldric", "weapons", "'broadsword'"]),
        ('"great-blow"]', '"grate-blow"]', ["Aldric", "maneuvers", "'great-blow'"]),
        ('"plain"', '"plane"', ["Aldric", "tactics", "'plain'"]),
        ('"1d8+3"', '"999999999d6"', ["Aldric", "damage", "100 dice"]),
        ('"flare"', '"flair"', ["system", "'flare'"]),
        ('name = "Aldric"', "", ["fighter 1", "name is missing"]),
        ('"blue"', '"RED"', ["two sides"]),
        ("grievous_injuries", "grevious_injuries", ["rules", "'grievous_injuries'"]),
        ("title =", "titel =", ["'titel'", "'title'"]),
        ("health = 30", "health = ", ["not valid TOML", "line"]),
        ("health = 30", "#" * 1_000_000, ["1 MB"]),
        ("health = 30", "health = " + "[" * 5000, ["not valid TOML"]),
        ("health = 30", "health = 30\nhard_hitter = true\nhardhitter = false", ["Aldric", "twice"]),
        ("health = 30", "health = 0x" + "f" * 9000, ["limit of 100,000"]),
        ("health = 30", "a." * 20 + "a = 1", ["dotted key", "20 parts"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_names_the_file_the_fighter_and_the_field(load, old, new, words):
    with pytest.raises(BadInput) as error:
        load(DUEL.replace(old, new, 1))
    assert all(word in str(error.value) for word in ["fight.toml", *words]), error.value


def test_a_missing_file_offers_the_nearest_example():
    with pytest.raises(BadInput, match="Did you mean 'flare-duel'"):
        encounter.load("flare-dual")


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "1", "rank", ""]), inner)
    ),
    max_leaves=4,
)


@pytest.mark.slow
@pytest.mark.parametrize("game", encounter.game_names())
@given(data=st.data())
def test_any_value_under_any_key_loads_or_is_refused(game, data):
    written = encounter.read(f"{game}-duel")
    keys = encounter.fighter_type(encounter.game(game)).__struct_encode_fields__
    holder, key = data.draw(
        st.sampled_from(
            [*((written["fighters"][0], key) for key in keys), (written, "rules"), (written, "fighters")]
        )
    )
    holder[key] = data.draw(anything)
    try:
        outcome = encounter.build(written).entrants
    except BadInput as error:
        outcome = str(error)
    assert outcome


def test_fighters_with_like_names_stay_apart():
    fight = named("Daniel", "Dan", "Orc", "Orc")
    assert [each.name for each in fight.entrants] == ["Daniel", "Dan", "Orc 1", "Orc 2"]
    assert (fight.index("dan"), fight.index("orc-2")) == (1, 3)
    with pytest.raises(BadInput, match="Orc 1 or Orc 2"):
        fight.index("Orc")


def test_numbering_skips_a_name_that_is_taken():
    assert [each.name for each in named("Orc", "Orc 1", "orc").entrants] == ["Orc 2", "Orc 1", "orc 3"]


def test_set_reaches_one_fighter_every_fighter_and_the_rules(load):
    fight = load(DUEL, "*.protection=0", "aldric.weapons.1.rank=5", "rules.critical-damage=doubled")
    edited = DUEL.replace("protection = 3", "protection = 0").replace("rank = 6", "rank = 5", 1)
    assert fight == load(edited.replace("[rules]", '[rules]\ncritical_damage = "doubled"'))


@pytest.mark.parametrize("value", ['["great-blow", "strike"]', "[great-blow, strike]", "great-blow,strike"])
def test_set_takes_a_list_however_the_shell_leaves_it(load, value):
    assert load(DUEL, f"Aldric.tactics={value}").entrants[0].tactics == ("great-blow", "strike")


def test_set_reaches_all_copies_or_one(load):
    fight = load(DUEL, "Brenna.health=9", "Brenna 2.health=5", "Brenna.count=3")
    assert [fight.system.health(each.sheet) for each in fight.entrants] == [30, 9, 5, 9]


def test_set_reaches_a_name_with_a_dot(load):
    fight = load(DUEL.replace("Aldric", "St. Aldric"), "St. Aldric.wounds=4")
    assert fight.entrants[0].wounds == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("health=3", "NAME.FIELD=VALUE"),
        ("Aldric.tactics=", "tactics: it is empty"),
        ("Aldrik.health=3", "'Aldric'"),
        ("Aldric.weapons.3.rank=1", "no item '3'"),
    ],
)
def test_a_bad_set_is_refused(load, text, words):
    with pytest.raises(BadInput, match=words):
        load(DUEL, text)


def test_keys_that_arrive_without_a_file_cannot_name_one():
    with pytest.raises(BadInput, match="another file"):
        encounter.build({**encounter.read("flare-duel"), "roster": "orcs.csv"})


def test_no_break_spaces_from_a_web_page_are_spaces(load):
    assert load(DUEL.replace(" = ", "\xa0=\xa0")) == load(DUEL)


@pytest.mark.parametrize(
    ("name", "words"),
    [("mine.toml", "mine.toml: cannot be read"), ("maps", "maps: cannot be read"), ("orcs.csv", "roster = ")],
)
def test_what_is_no_encounter_file_is_named_as_such(tmp_path, monkeypatch, name, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maps").mkdir()
    with pytest.raises(BadInput, match=words):
        encounter.load(name)


def test_talents_in_one_line():
    def with_talents(text):
        return encounter.load("trollslayers-duel", [f"Aldric.talents={text}"])

    assert with_talents("hand axe +2; horse riding 1;") == with_talents("{hand_axe = 2, horse_riding = 1}")
    assert with_talents("none") == with_talents("hand axe 0")
    with pytest.raises(BadInput, match="twice"):
        with_talents("club 2, club 1")


@pytest.mark.parametrize(("text", "number"), [("0.125", 0.125), (".5", 0.5), ("1,5", 1.5)])
def test_a_fraction_that_cannot_be_thousands_is_read(text, number):
    assert Reader({}).read(text, Shape("number")) == number


def test_dots_in_text_and_comments_are_no_dotted_key(load):
    dots = "a." * 30
    for quote in ['"', "'", '"""', "'''"]:
        assert load(f"# {dots}\n" + DUEL.replace('"Brenna"', quote + dots + quote)).entrants[1].name == dots


@pytest.mark.parametrize("place", [r'"title": "a\ud800"', r'"$schema": {"\udfff": 1}'])
def test_half_a_character_is_refused_since_no_save_could_hold_it(load, place):
    rest = {key: value for key, value in tomllib.loads(DUEL).items() if key != "title"}
    with pytest.raises(BadInput, match="half of a character"):
        load(f"{{{place}, {json.dumps(rest)[1:]}")
    assert load(json.dumps({**rest, "title": "\U0001f5e1"})).title == "\U0001f5e1"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r"),
        "```toml\n{}\n```\n".format,
        partial(unicodedata.normalize, "NFD"),
    ],
    ids=["old line endings", "pasted from a chat", "accents apart from their letters"],
)
def test_a_file_as_it_was_pasted_or_saved_loads(load, saved):
    text = DUEL.replace("Brenna", "Zoë")
    assert load(saved(text)) == load(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('// mine\n{"title": ""}', "cannot hold comments"),
        ('{"title": "",\n}', "comma after the last|trailing comma"),
    ],
)
def test_json_with_a_common_slip_is_told_which(load, text, words):
    with pytest.raises(BadInput, match=words):
        load(text)


def test_an_empty_file_of_house_rules_is_warned_of(load, tmp_path):
    (tmp_path / "ours.toml").touch()
    with pytest.warns(UserWarning, match="ours.toml: the file holds no house rules"):
        load('house_rules = "ours.toml"\n' + DUEL)
