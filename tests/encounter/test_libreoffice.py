"""One monster sheet, as LibreOffice Calc saves it in each of its formats."""

import subprocess

import openpyxl
import pytest

from bladework import encounter
from bladework.encounter.roster import read_roster
from bladework.engine import BadInput
from tests.programs import installed, lacking

pytestmark = pytest.mark.slow

SAVED_AS = {
    "sheet.xlsx": ("Calc MS Excel 2007 XML", ""),
    "sheet.xls": ("MS Excel 97", ""),
    "sheet.ods": ("calc8", ""),
    # A CSV's options are the separator, the quote and the encoding, each by its number.
    "sheet.csv": ("Text - txt - csv (StarCalc)", "59,34,76"),
    "cyrillic.csv": ("Text - txt - csv (StarCalc)", "59,34,34"),
}

# `--convert-to` writes one format for each start of the program. A macro writes them all.
MACRO = """
Sub Main
  Dim hidden(0) As New com.sun.star.beans.PropertyValue
  Dim format(1) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  format(0).Name = "FilterName" : format(1).Name = "FilterOptions"
  book = StarDesktop.loadComponentFromURL("{folder}/source.xlsx", "_blank", 0, hidden())
  {saves}
  book.close(True)
End Sub
"""
SAVE = 'format(0).Value = "{}" : format(1).Value = "{}" : book.storeToURL("{}", format())'
PROFILE = {
    "registrymodifications.xcu": '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
    '<item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted">'
    "<value>true</value></prop></item></oor:items>",
    "basic/script.xlc": '<l:libraries xmlns:l="http://openoffice.org/2000/library">'
    '<l:library l:name="Standard" l:link="false"/></l:libraries>',
    "basic/Standard/script.xlb": '<l:library xmlns:l="http://openoffice.org/2000/library" l:name="Standard">'
    '<l:element l:name="Save"/></l:library>',
    "basic/Standard/Save.xba": '<s:module xmlns:s="http://openoffice.org/2000/script" s:name="Save" '
    's:language="StarBasic">{macro}</s:module>',
}

ROWS = [
    ["The barrow"],
    [],
    ["Monster", "Side", "Qty", "HP", "PROT", "Weapon", "SC", "Damage", "Flying", "CR", "Notes"],
    ["Иван", "party", 1, "=3*10", 3, "Broadsword", 0.81, "1к8+3", False, None, 'says "no";\ntwice'],
    ["Undead"],
    ["Ghoul", "foes", 3, "13 (2d8+4)", 2, "claws", 0.6, "1d6 + 1 slashing", False, 0.25],
    ["Barrow  wight", "foes", 1, 22, None, "N/A", None, None, True, 3],
    ["Total", None, "=SUM(C4:C7)", "=SUM(D4:D7)"],
]
FIGHTERS = [
    {"name": "Иван", "side": "party", "health": 30, "protection": 3, "notes": 'says "no"; twice'}
    | {"weapons": [{"name": "broadsword", "strike_chance": 81, "damage": "1d8+3"}]},
    {"name": "Ghoul", "side": "foes", "count": 3, "health": 13, "protection": 2}
    | {"weapons": [{"name": "claws", "strike_chance": 60, "damage": "1d6+1"}]},
    {"name": "Barrow wight", "side": "foes", "health": 22, "protection": 2, "flying": True},
]


def write_source(path):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in ROWS:
        sheet.append(row)
    for span in ("A1:K1", "A5:K5", "E6:E7"):
        sheet.merge_cells(span)
    sheet["G4"].number_format = sheet["G6"].number_format = "0%"
    sheet["A4"].comment = openpyxl.comments.Comment("Played by Ann", "GM")
    sheet.column_dimensions["M"].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
    book.copy_worksheet(sheet).sheet_state = "hidden"
    book.save(path)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    if not installed("soffice"):
        lacking("no LibreOffice Calc: install it, so that `soffice` is on the path")
    folder = tmp_path_factory.mktemp("calc")
    write_source(folder / "source.xlsx")
    saves = "\n".join(SAVE.format(*how, (folder / name).as_uri()) for name, how in SAVED_AS.items())
    for name, text in PROFILE.items():
        (path := folder / "profile" / "user" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.format(macro=MACRO.format(folder=folder.as_uri(), saves=saves)))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "macro:///Standard.Save.Main"], check=True, timeout=180)
    return {name: (folder / name).read_bytes() for name in SAVED_AS}


def entrants(fighters):
    return encounter.build({"system": "flare", "fighters": fighters}).entrants


# One test, so that parallel workers do not each start the program.
def test_each_format_gives_the_same_fighters(saved):
    flare = encounter.game("flare")
    # A CSV cannot say that a cell was merged.
    unmerged = [*FIGHTERS[:2], {**FIGHTERS[2], "protection": None}]
    for name in ("sheet.xlsx", "sheet.xls", "sheet.ods", "sheet.csv"):
        warnings = []
        fighters = read_roster(saved[name], flare, warn=warnings.append)
        assert entrants(fighters) == entrants(unmerged if name == "sheet.csv" else FIGHTERS), name
        assert [each.partition(": ")[2] for each in warnings] == ["CR.", "Undead (row 5) and Total (row 8)."]
    with pytest.raises(BadInput, match="'Èâàí' is no Western European word"):
        read_roster(saved["cyrillic.csv"], flare, warn=warnings.append)
