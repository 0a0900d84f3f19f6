import io

import openpyxl
import pytest
from odf import opendocument, table, text

from bladework import encounter
from bladework.encounter.roster import read_roster
from bladework.engine import BadInput

HEADER = ["name", "side", "health", "strength", "defense", "protection", "weapon", "rank", "strike_chance"]
ROWS = [["Zoë", "red", 30, 15, 20, 3, "broadsword", 6, 81], ["Orc", "blue", 12, 17, 5, 0, "mace", 2, 100]]


def fighter(name, side, health, strength, defense, protection, weapon, rank, strike_chance):
    figures = {"health": health, "strength": strength, "defense": defense, "protection": protection}
    return {
        "name": name,
        "side": side,
        **figures,
        "weapons": [{"name": weapon, "rank": rank, "strike_chance": strike_chance}],
    }


def entrants(data):
    rows = read_roster(data, encounter.game("flare"))
    return encounter.build({"system": "flare", "fighters": rows}).entrants


def csv(rows=(HEADER, *ROWS), separator=",", ending="\n"):
    return "".join(separator.join(map(str, row)) + ending for row in rows)


def xlsx(rows, finish=lambda book: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    finish(book)
    book.save(data)
    return data.getvalue()


def ods(rows):
    book, sheet, data = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Orcs"), io.BytesIO()
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value in row:
            kind = (
                {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            )
            line.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.write(data)
    return data.getvalue()


SHORT = ["NAME", "Side", "HP", "STR", "DEF", "PROT", "Weapon", "Weapon Rank", "SC"]
TITLED = [["Monsters of the pass"], [], HEADER, ROWS[0], [""] * 9, ROWS[1], []]


def hide_a_copy(book):
    book.copy_worksheet(book.active).sheet_state = "hidden"


SAVED = {
    "units and other names": csv(
        [
            [
                "Name",
                "Side",
                "Hit Points (max)",
                "Strength (STR)",
                "Defence",
                "Prot.",
                "Weapon 1",
                "Rank (weapon)",
                "Weapon SC %",
            ],
            *ROWS,
        ]
    ).encode(),
    "a second header in another order": csv([HEADER, ROWS[0], [], HEADER[::-1], ROWS[1][::-1]]).encode(),
    "no shield": csv([[*HEADER, "shield", "shield rank"], [*ROWS[0], "none", 0], [*ROWS[1], "No"]]).encode(),
    "unticked boxes below": csv([[*HEADER, "flying"], *ROWS, [""] * 9 + ["FALSE"]]).encode(),
    "a hidden sheet": xlsx(TITLED, hide_a_copy),
    "clean": csv().encode(),
    "mark and semicolons": csv(separator=";", ending="\r\n").encode("utf-8-sig"),
    "windows encoding": csv(separator=";").encode("cp1252"),
    "tabs in utf-16": csv(separator="\t").encode("utf-16"),
    "spaces after commas": csv(separator=", ").encode(),
    "abbreviations": csv([SHORT, *ROWS]).encode(),
    "title and empty rows": csv(TITLED).encode(),
    "decimals and percents": csv().replace("30", "30.0").replace("81", "81%").encode(),
    "comments": csv([[*HEADER, "Comments"], [*ROWS[0], "limps"], ROWS[1]]).encode(),
    "xlsx": xlsx(TITLED),
    "xlsx percent cell": xlsx([HEADER, [*ROWS[0][:-1], 0.81], ROWS[1]]),
    "ods": ods(TITLED),
}


@pytest.mark.filterwarnings("ignore:.*read as Western European. Zoë")
@pytest.mark.parametrize("form", SAVED)
def test_a_roster_as_people_save_it_gives_the_clean_result(form):
    expected = encounter.build({"system": "flare", "fighters": [fighter(*row) for row in ROWS]})
    assert entrants(SAVED[form]) == expected.entrants


REFUSED = {
    "row 2: .* stray quotation mark": csv([[*HEADER, "notes"], [*ROWS[0], '"big'], ROWS[1]]).encode(),
    "row 2, column health: .* not '#REF!'": xlsx([HEADER, ["Zoë", "red", "#REF!"]]),
    "row 2, column strike_chance: 2 could be 2 or 200%": xlsx([HEADER, [*ROWS[0][:-1], 2]]),
    "row 2, column strike_chance: .* not '70.5'": xlsx([HEADER, [*ROWS[0][:-1], 70.5]]),
    "unknown column 'rank .off hand.'": csv().replace("rank", "rank (off hand)").encode(),
    "row 3: weapons: .* does not name": csv().replace("mace", "").encode(),
    "row 2: weapons: two columns give number 2": b'name,side,weapons,weapon 2\nA,red,"mace, sap",dagger',
    "limit of 2,000,000 cells": csv().encode() + b"," * 2_000_000,
    "row 1: unknown column 'PORT'. Did you mean 'PROT'": csv().replace("protection", "PORT").encode(),
    "row 2, column health: '1.000' could be thousands": csv().replace("30", "1.000").encode(),
    "row 3, column weapon: unknown weapon 'mase'": csv().replace("mace", "mase").encode(),
    "row 2, column 10: .* no name": csv([HEADER, [*ROWS[0], 7]]).encode(),
    "'health' and 'HP' give the same": csv([[*HEADER, "HP"], *ROWS]).encode(),
    "row 2: side is missing": csv().replace("red", "").encode(),
    "row 2, column strike_chance: 1 could be 1 or 100%": xlsx([HEADER, [*ROWS[0][:-1], 1]]),
    "header row with a `name` column": csv(ROWS).encode(),
    "not a readable workbook": xlsx(TITLED)[:900],
    "limit of 500 fighters": csv([HEADER, *ROWS * 300]).encode(),
    "limit of 10 MB": b"x" * 10_000_001,
}


@pytest.mark.parametrize("words", REFUSED)
def test_anything_doubtful_names_its_row_and_column(words):
    with pytest.raises(BadInput, match=words):
        entrants(REFUSED[words])


def test_an_encounter_adds_the_fighters_of_its_roster(tmp_path):
    (tmp_path / "orcs.csv").write_text(csv([HEADER, ROWS[1]]))
    written = {"system": "flare", "roster": "orcs.csv", "fighters": [fighter(*ROWS[0])]}
    (tmp_path / "fight.toml").write_text(encounter.to_toml(written), encoding="utf-8")
    assert [each.name for each in encounter.load(tmp_path / "fight.toml").entrants] == ["Zoë", "Orc"]


ARMED = {
    "weapons": [{"name": "mace", "rank": 4}, {"name": "dagger", "rank": 2}],
    "shield": {"kind": "kite", "rank": 7},
}


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("weapon,rank,weapon 2,rank,shield,rank", "mace,4,dagger,2,kite,7"),
        ("rank,weapons,rank (weapon 2),shield,rank (shield)", '4,"mace, dagger",2,kite,7'),
        ("shield rank,shield,weapon2,weapon2 rank,weapon1,weapon1 rank", "7,kite,dagger,2,mace,4"),
    ],
)
def test_each_rank_goes_to_its_own_weapon_or_shield(header, cells):
    rows = read_roster(f"name,side,{header}\nA,red,{cells}".encode(), encounter.game("flare"))
    assert rows == [{"name": "A", "side": "red", **ARMED}]


def test_weapons_that_are_only_names_can_have_a_column_each():
    rows = read_roster(b"name,side,weapon,weapon 2\nA,red,sword,dagger", encounter.game("action-points"))
    assert rows[0]["weapons"] == [{"name": "sword"}, {"name": "dagger"}]


def test_a_merged_cell_counts_for_each_of_its_rows():
    rows = [["name", "side", "HP"], ["A", "red", 9], ["B"], [], ["C", "blue", 5]]
    book = xlsx(rows, lambda book: [book.active.merge_cells(span) for span in ("B2:B4", "C2:C3")])
    read = [tuple(row.values()) for row in read_roster(book, encounter.game("flare"))]
    assert read == [("A", "red", 9), ("B", "red", 9), ("C", "blue", 5)]


def test_utf_8_is_never_taken_for_the_windows_encoding():
    text = "Name,Side,Count,Weapon,Position\nZoë,red,1,broadsword,\u221210\nOrc chief,blue,2,mace,30\n"
    first = entrants(text.encode())[0]
    assert (first.name, first.position) == ("Zoë", -10)
