"""Sheets as game masters keep them, with more in them than fighters."""

import pytest

from bladework import encounter
from bladework.encounter.roster import read_roster
from bladework.engine import BadInput

ORC = {"name": "Orc", "side": "foes", "count": 4, "health": 13}
GHOUL = {"name": "Ghoul", "side": "foes", "count": 1, "health": 21}


def read(text, game="flare", side="foes"):
    """Rows are parted by ` / `. Gives the fighters, and the warnings as one text."""
    warnings = []
    data = text.replace(" / ", "\n").encode()
    return read_roster(data, encounter.game(game), side=side, warn=warnings.append), " ".join(warnings)


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        ("Monster,Qty,HP / Orc,4,13 (2d8+4) / Ghoul,1,21", ""),
        ("Creature name,Quantity,Max HP / Orc,x4,13 / Ghoul,1,21", ""),
        ("Name:,Team,No. appearing,Hit Points / Orc,foes,4,13 / Ghoul,foes,1,21", ""),
        ("Name,HP / Orc x4,13 / Ghoul (\xd71),21", ""),
        ("Name,Qty,HP,DEF,PROT,Armor / Orc,4,13,N/A,--,n/a / Ghoul,1,21,\u2014,NA,None", ""),
        ("Name,Qty,HP,GM notes / Orc,4,13,big / Ghoul,1,21", ""),
        ("| Monster | Qty | HP | / |:---|--:|---| / | Orc | 4 | 13 | / | Ghoul | 1 | 21 |", ""),
        ("Monster,Qty,HP / Orc,4,13 /  / Monster,HP,Qty / Ghoul,21,1", ""),
        ("Name,Stats, / Name,Qty,HP / Orc,4,13 / Ghoul,1,21", ""),
        ("Name,Side,Qty,HP / Orc,foes,4,13 / Ghoul,foes,1,21 / Total,,5,73", "Total (row 4)"),
        ("Name,Side,Qty,HP / Orc,foes,4,13 / Ghoul,foes,1,21 / ,TOTAL:,5,73", "TOTAL: (row 4)"),
        (
            "Name,Qty,HP / Orc,4,13 / Orc Total,4,52 / Ghoul,1,21 / Grand total,5,73",
            "Orc Total (row 3) and Grand",
        ),
        ("Name,Qty,HP / Orc,4,13 / Ghoul,1,21 / Average HP,2.5,17 / Max,4,21", "Average HP (row 4) and Max"),
        ("Name,Qty,HP / Orc,4,13 / Ghoul,1,21 / Итого,5,73", "Итого (row 4)"),
        ("Name,Qty,HP / Orc,4,13 / Ghoul,1,21 / ,5,73", "5 (row 4)"),
        ("Name,Qty,HP / Humanoids / Orc,4,13 / Undead, / Ghoul,1,21", "Humanoids (row 2) and Undead (row 4)"),
        ("Qty,Name,HP / 4,Orc,13 / Undead,, / 1,Ghoul,21", "Undead (row 3)"),
        ("Name,Qty,HP / Orc,4,13 / Lich,0,90 / Ghoul,1,21", "Lich (row 3)"),
        ("Name,Qty,HP / Orc,4,13 / Ghoul,1,21 /  / Name,Value / Ruby,50", "Ruby (row 6)"),
        ("#,Name,Qty,HP / 7,Orc,4,13 / 9,Ghoul,1,21", "columns: #."),
        (",Name,Qty,HP / 0,Orc,4,13 / 1,Ghoul,1,21", "columns: column 1."),
        (
            "Name,Monster,Qty,HP,Total HP / Orc,yes,4,13,52 / Ghoul,yes,1,21,21",
            "columns: Monster and Total HP.",
        ),
    ],
)
def test_the_fighters_are_found_and_the_rest_is_told(sheet, told):
    fighters, warnings = read(sheet)
    assert fighters == [ORC, GHOUL]
    assert told in warnings if told else not warnings


FOREIGN = (
    "Sex,Ref,Prof,Text,Leader,Uses,Features,Special powers,Hidden treasure,Creature type,Fly speed,"
    "Type,CR,XP,Source,Page,AC,Armor Class,Hit Dice,Alignment,CON,INT,WIS,CHA,Skills,Senses,Languages,"
    "Challenge Rating,Environment,Treasure,Damage Immunities,Passive Perception,Legendary Actions,Tags,Role"
)


@pytest.mark.parametrize("game", encounter.game_names())
def test_another_games_columns_are_listed_once(game):
    header, rest = f"Monster,Qty,HP,{FOREIGN}", ",Monster" + ",1/4" * FOREIGN.count(",")
    fighters, warnings = read(f"{header} / Orc,4,13{rest} / {header} / Ghoul,1,21{rest}", game)
    assert fighters == [ORC, GHOUL]
    assert warnings.partition(": ")[2] == FOREIGN.replace(",", ", ").replace(", Role", " and Role.")


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        ("PORT", "PROT"),
        ("Helth", "health"),
        ("PH", "HP"),
        ("Strenght", "strength"),
        ("protectoin", "protection"),
        ("Pos", "position"),
        ("Current HP", "HP"),
        ("Defense bonus", "defense"),
        ("wepon 2", "weapon 2"),
    ],
)
def test_a_near_miss_is_an_error_until_it_is_marked_as_notes(heading, meant):
    with pytest.raises(BadInput, match=f"row 1: unknown column '{heading}'. Did you mean '{meant}'"):
        read(f"Name,Qty,{heading} / Orc,4,3")
    assert read(f"Name,Qty,{heading} notes / Orc,4,3") == ([{"name": "Orc", "side": "foes", "count": 4}], "")


@pytest.mark.parametrize(
    ("sheet", "names"),
    [
        ("Name,HP / Min,9 / Max,12 / Average Joe,10", ["Min", "Max", "Average Joe"]),
        ("Name,Side / Sum,red / Total Recall,red", ["Sum", "Total Recall"]),
        ("Name,Notes / Ann, / Bo,late", ["Ann", "Bo"]),
        ("Name,Side,Tactics / Ann,monster,damage / Bo,enemy,", ["Ann", "Bo"]),
        (
            "Name,HP / O\u2019Mara,9 / Zoë d'Arc,9 / Иван,9 / Unit X4,9",
            ["O\u2019Mara", "Zoë d'Arc", "Иван", "Unit X4"],
        ),
    ],
)
def test_a_fighter_is_not_taken_for_something_else(sheet, names):
    assert [each["name"] for each in read(sheet)[0]] == names


def test_a_stat_block_s_cells_are_tidied():
    sheet = "Name,Position,Weapon,Damage,Flying / Orc,30 ft.,Battleaxe,7 (1W8 + 3) slashing,\u2713"
    weapon = {"name": "battle axe", "damage": "1d8+3"}
    assert read(sheet)[0] == [
        {"name": "Orc", "side": "foes", "position": 30, "weapons": [weapon], "flying": True}
    ]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Name,Orc,Ghoul / HP,13,21 / STR,15,12", "row 2: 'HP' is a heading.* Transpose"),
        ("Name,#,HP / Orc,4,13", "row 2: the column '#' could say how many"),
        ("Name,HP / Orc,13 / Ghoul,21 / ,7", "row 4: name is missing"),
        ("Name,STR / Orc,2d8+4", "row 2, column STR: '2d8.4' is a roll"),
        ("Name,HP / Orc,#N/A", "row 2, column HP: .*#N/A"),
        ("Name,Qty / Orc,2026-01-04", "row 2, column Qty: .* a date"),
        ("Name,Qty / Orc,0", "count of 0"),
        ("Name,HP" + " / Undead" * 5000, "limit of 5,000 rows"),
        ("Name," + ",".join(f"c{at}" for at in range(500)) + " / Orc", "limit of 500 headings"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_ambiguous_names_its_cause(sheet, words):
    with pytest.raises(BadInput, match=words):
        read(sheet)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Ян", "cp1251"),
        ("Ёж", "cp1251"),
        ("Orc Б", "cp1251"),
        ("דן", "cp1255"),
        ("Dvořák", "cp1250"),
        ("Michał", "cp1250"),
        ("Ayşe", "cp1254"),
        *((name, "cp1252") for name in ("Zoë", "Þórður", "Größe", "Häävi", "Šárka")),
    ],
)
def test_a_windows_file_is_read_as_western_and_the_user_is_told_how(name, encoding):
    said, misread = [], name.encode(encoding).decode("cp1252")
    data = f"name;side\n{name};red\nBob;red".encode(encoding)
    assert read_roster(data, encounter.game("flare"), warn=said.append)[0]["name"] == misread
    assert len(said) == 1
    assert f"Western European: {misread.split()[-1]}. " in said[0]
    assert "CSV UTF-8" in said[0]


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "cp1251"), ("Ζευς", "cp1253"), ("דוד", "cp1255")])
def test_a_windows_file_in_another_alphabet_is_refused_with_how_to_save_it(name, encoding):
    with pytest.raises(BadInput, match="CSV UTF-8"):
        read_roster(f"name;side\n{name};red".encode(encoding), encounter.game("flare"))


@pytest.mark.parametrize(("name", "encoding"), [("al\u2019Thor", "cp1252"), ("Dvořák", "utf-8")])
def test_nothing_is_said_of_a_file_that_can_be_read_only_one_way(name, encoding):
    said = []
    read_roster(f"name;side\n{name};red".encode(encoding), encounter.game("flare"), warn=said.append)
    assert said == []


def test_a_name_in_two_rosters_is_warned_of(tmp_path):
    (tmp_path / "cave.csv").write_text("name,side,HP\nOrc,foes,13\nOrc,foes,9\nAnn,party,20")
    (tmp_path / "camp.csv").write_text("name,side,HP\norc,foes,15")
    (tmp_path / "fight.toml").write_text('system = "flare"\nroster = ["cave.csv", "camp.csv"]')
    with pytest.warns(UserWarning, match=r"given twice.*: orc \(in cave.csv and in camp.csv\)\.$"):
        fight = encounter.load(tmp_path / "fight.toml")
    assert [each.name for each in fight.entrants] == ["Orc 1", "Orc 2", "Ann", "orc 3"]
