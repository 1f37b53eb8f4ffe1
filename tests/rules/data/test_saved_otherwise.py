"""The same data, saved in other ordinary ways, gets the same rulings."""

import gzip
import json
import sqlite3
import unicodedata
import zipfile
from contextlib import closing

import pytest

from predispatch import assess_packets

ROWS = [
    ["district", "sex", "share"],
    ["Dunmère", "female", "0.5"],
    ["Dunmère", "male", "1.25"],
    ["Garth, Upper", "female", "2.5"],
]
PACKET = """\
`{0}` has the columns `district`, `sex` and `share`.
`{0}` has a `male` column.
`{0}` has 3 rows.
`{0}` has one row per district.
`{0}` has one row per district and sex.
`{0}` is a complete grid.
`{0}` has no missing values.
In `{0}`, `district` is `Dunmère` or `Garth, Upper`.
In `{0}`, `share` is an integer.
`{0}` uses a decimal comma.
"""
CLEAN = ["held", "violated", "held", "violated", "held", "violated", "held", "held", "violated", "violated"]


def delimited(separator=",", end="\n", rows=ROWS, quote=False):
    def cell(text):
        return f'"{text}"' if quote or separator.strip() in text else text

    return "".join(separator.join(map(cell, row)) + end for row in rows)


def as_sqlite(file):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("CREATE TABLE counts (district, sex, share REAL)")
        database.executemany("INSERT INTO counts VALUES (?, ?, ?)", ROWS[1:])


def as_parquet(file):
    with pytest.importorskip("duckdb").connect() as database:
        database.execute("CREATE TABLE t (district TEXT, sex TEXT, share DOUBLE)")
        database.executemany("INSERT INTO t VALUES (?, ?, ?)", ROWS[1:])
        database.table("t").write_parquet(str(file))


def as_xlsx(file):
    pytest.importorskip("python_calamine")
    cells = ("".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in row) for row in [["Census"], *ROWS])
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with zipfile.ZipFile(file, "w") as book:
        link = '<Relationships><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'.format
        book.writestr("_rels/.rels", link(kind, "officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link(kind, "worksheet", "worksheets/s.xml"))
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{kind}"><sheets><sheet name="S" r:id="a"/></sheets></workbook>'
        )
        rows = "".join(f"<row>{each}</row>" for each in cells)
        book.writestr("xl/worksheets/s.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")


RECORDS = [dict(zip(ROWS[0], [*row[:2], float(row[2])], strict=True)) for row in ROWS[1:]]
SAVED = {
    "clean.csv": delimited().encode(),
    "semicolons.csv": delimited(";").encode(),
    "tabs.tsv": delimited("\t").encode(),
    "pipes.csv": delimited("|").encode(),
    "spaced.csv": delimited(", ").encode(),
    "quoted.csv": delimited(quote=True).encode(),
    "crlf.csv": delimited(end="\r\n").encode(),
    "cr.csv": delimited(end="\r").encode(),
    "unended.csv": delimited().rstrip().encode(),
    "bom.csv": delimited().encode("utf-8-sig"),
    "utf16.csv": delimited("\t").encode("utf-16"),
    "windows.csv": delimited(";", "\r\n").encode("cp1252"),
    "decomposed.csv": unicodedata.normalize("NFD", delimited()).encode(),
    "hinted.csv": ("sep=;\n" + delimited(";")).encode(),
    "titled.csv": ("Census\n\n" + delimited()).encode(),
    "titled-with-comma.csv": ("Census, 2021\nOffice, north, final\n\n" + delimited()).encode(),
    "padded-title.csv": ("Census;;\n;;\n" + delimited(";")).encode(),
    "commented.csv": ("# exported, by hand\n" + delimited()).encode(),
    "empty-rows.csv": delimited(end="\n\n,,\n").encode(),
    "trailing-separator.csv": delimited(end=",\n").encode(),
    "margin.csv": delimited(rows=[["", *row] for row in ROWS]).encode(),
    "footnote.csv": (delimited() + "\nSource: the census office\n").encode(),
    "packed.csv.gz": gzip.compress(delimited().encode()),
    "records.json": json.dumps({"rows": RECORDS}).encode("utf-8-sig"),
    "records.jsonl": "\r\n\r\n".join(map(json.dumps, RECORDS)).encode(),
    "records.yaml": "".join(f"- {json.dumps(each)}\n" for each in RECORDS).encode(),
    "base.sqlite": as_sqlite,
    "frame.parquet": as_parquet,
    "book.xlsx": as_xlsx,
}


def statuses(repo, name, content):
    if callable(content):
        content(repo.root / name)
    repo.commit({"plan.md": PACKET.format(name)} | ({} if callable(content) else {name: content}))
    [assessment] = assess_packets(repo.root / "plan.md", repo=repo.root).assessments
    return [str(each.status) for each in assessment.rulings if each.rule.startswith("data-")]


@pytest.mark.parametrize("name", SAVED)
def test_the_same_rulings(repo, name):
    assert statuses(repo, name, SAVED[name]) == CLEAN


def test_only_the_ruling_on_what_differs_changes(repo):
    rows = [[cell.replace(".", ",") for cell in row] for row in ROWS]
    assert statuses(repo, "commas.csv", delimited(";", rows=rows).encode()) == [*CLEAN[:-1], "held"]
