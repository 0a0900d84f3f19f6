"""Small files that ask for gigabytes are refused, by a process that could not have them."""

import io
import struct
import subprocess
import sys
import zipfile

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")

CAPPED = """
import resource, sys
from pathlib import Path
from bladework import encounter
from bladework.encounter.roster import read_roster

flare = encounter.game("flare")
held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 150_000_000,) * 2)
for path in map(Path, sys.argv[1:]):
    try:
        data = path.read_bytes()
        found = encounter.parse(data) if path.suffix == ".toml" else read_roster(data, flare, side="red")
        print(path.name, "loads", len(found), flush=True)
    except ValueError as error:
        print(path.name, error, flush=True)
"""


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(rows, strings="", hidden="", counts=""):
    """A roster of one, and more rows. There is a hidden sheet too."""
    lines = [("name", "HP"), ("Orc", "9")]
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    roster = "".join(f"<row>{cell(name)}{cell(health)}</row>" for name, health in lines)
    sheet = "<worksheet><sheetData>{}</sheetData></worksheet>".format
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationship Id="{{}}" Type="{kind}/{{}}" Target="{{}}"/>'.format
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{link('r', 'officeDocument', 'xl/workbook.xml')}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets><sheet name="Orcs" sheetId="1" r:id="a"/>'
            '<sheet name="Old" sheetId="2" state="hidden" r:id="b"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{link('a', 'worksheet', 'worksheets/sheet1.xml')}"
            f"{link('b', 'worksheet', 'worksheets/sheet2.xml')}</Relationships>",
            "xl/sharedStrings.xml": f"<sst {counts}>{strings}</sst>",
            "xl/worksheets/sheet1.xml": sheet(roster + rows),
            "xl/worksheets/sheet2.xml": sheet(hidden),
        }
    )


def ods(text="x", down=1, across=1):
    cell = f'table:number-columns-repeated="{across}" office:value-type="string"><text:p>{text}</text:p>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": '<office:spreadsheet><table:table table:name="Orcs">'
            f'<table:table-row table:number-rows-repeated="{down}"><table:table-cell {cell}'
            "</table:table-cell></table:table-row></table:table></office:spreadsheet>",
        }
    )


def xls(cells, text="x"):
    """One sheet in Excel 97's records, inside a compound file. Each of the cells holds the one text."""

    def record(kind, layout="", *values):
        return struct.pack(f"<HH{layout}", kind, struct.calcsize(f"<{layout}"), *values)

    def book(sheet_at):
        texts = b"".join(struct.pack("<HB", len(each), 0) + each.encode() for each in ("name", text))
        return (
            record(0x809, "HH12x", 0x600, 5)
            + record(0x41E, "HHB7s", 164, 7, 0, b"General")
            + record(0xE0, "HH16x", 0, 164)
            + record(0x85, "IHBB4s", sheet_at, 0, 4, 0, b"Orcs")
            + record(0xFC, f"II{len(texts)}s", 2, 2, texts)
            + record(0xA)
        )

    placed = (record(0xFD, "HHHI", *cell, 0, cell != (0, 0)) for cell in [(0, 0), *cells])
    stream = book(len(book(0))) + record(0x809, "HH12x", 0x600, 16) + b"".join(placed) + record(0xA)
    sectors = max(8, len(stream) // 512 + 1)
    tables, end = sectors // 126 + 1, -2
    chain = [*range(1, sectors), end, end, *[-3] * tables]

    def entry(name, kind, child, start, size):
        named = name.encode("utf-16-le"), 2 * len(name) + 2
        return struct.pack("<64sHBBiii36xiI4x", *named, kind, 1, -1, -1, child, start, size)

    def numbers(values, count):
        return struct.pack(f"<{count}i", *values, *[-1] * (count - len(values)))

    return (
        bytes.fromhex("d0cf11e0a1b11ae1")
        + struct.pack("<16x5H10x3i", 62, 3, 0xFFFE, 9, 6, tables, sectors, 0)
        + struct.pack("<5i", 4096, end, 0, end, 0)
        + numbers(range(sectors + 1, sectors + 1 + tables), 109)
        + stream.ljust(sectors * 512, b"\0")
        + (entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, -1, 0, sectors * 512)).ljust(512, b"\0")
        + numbers(chain, tables * 128)
    )


STRAY = '<row r="5000"><c r="XFD5000"><v>1</v></c></row>'
FILES = {
    "plain.xlsx": (lambda: xlsx(""), "loads 1"),
    "stray.xlsx": (lambda: xlsx(STRAY), "sheet Orcs reaches XFD5000, so the workbook passes the limit"),
    "stray-but-hidden.xlsx": (lambda: xlsx("", hidden=STRAY), "loads 1"),
    "only-coloured.xlsx": (lambda: xlsx('<row r="5000"><c r="XFD5000" s="0"/></row>'), "loads 1"),
    "shared-text.xlsx": (
        lambda: xlsx('<row><c t="s"><v>0</v></c></row>' * 50_000, f"<si><t>{'x' * 32_000}</t></si>"),
        "20,000,000 characters",
    ),
    "false-count.xlsx": (lambda: xlsx("", counts='count="1" uniqueCount="4000000000"'), "loads 1"),
    "repeated.ods": (lambda: ods(down=5000, across=16_384), "sheet Orcs reaches XFD5000"),
    "repeated-text.ods": (lambda: ods("x" * 32_000, down=50_000), "20,000,000 characters"),
    "spaces.ods": (lambda: ods('<text:s text:c="2000000000"/>'), "20,000,000 characters"),
    "plain.xls": (lambda: xls([(0, 1), (1, 0)], "Orc"), "loads 1"),
    "far-column.xls": (lambda: xls((row, 255) for row in range(65_536)), "sheet Orcs reaches IV65536"),
    "shared-text.xls": (
        lambda: xls(((row, 0) for row in range(5000)), "x" * 8000),
        "20,000,000 characters",
    ),
    "wide.csv": (lambda: b"name" + b",hp" * 300_000, "row 1 passes the limit of 16,384 columns"),
    "wider.csv": (lambda: b"name" + b";hp" * 3_000_000, "limit of 2,000,000 cells"),
    "dotted.toml": (lambda: b"a." * 20_000 + b"a = 1", "a dotted key passes the limit"),
    "quoted.toml": (lambda: b'"a" . ' * 20_000 + b"a = 1", "a dotted key passes the limit"),
    "many-dotted.toml": (
        lambda: "".join(f"{at}{'.a' * 19}=1\n" for at in range(20_000)).encode(),
        "100,000 dots",
    ),
    "unclosed.toml": (lambda: b'"\\' * 400_000, "not valid TOML"),
}


def test_each_file_is_loaded_or_refused_within_150_mb(tmp_path):
    for name, (data, _) in FILES.items():
        (tmp_path / name).write_bytes(data())
    paths = [tmp_path / name for name in FILES]
    done = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    said = dict(line.split(" ", 1) for line in done.stdout.splitlines())
    assert {name: said[name] for name, (_, words) in FILES.items() if words not in said[name]} == {}
