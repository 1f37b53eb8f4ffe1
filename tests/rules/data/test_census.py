"""The worked example: each defect is `recut`, in three wordings, and `ready` once it is repaired."""

import re

import pytest

from predispatch import assess_packets
from tests.support.repo import ROOT, Repo

CENSUS = ROOT / "packets/census"
# For each packet: the rule that must block it, what the ruling must say, and two more wordings of its defect.
DEFECTS = {
    "C01": (
        ("path-exists", "data-input", "folder-holds"),
        "households.csv",
        "Write a catalogue of the tables. `T/` holds `population.csv` and `household.csv`.",
        "Write a reader for `packets/census/data/raw/households.csv` that counts its rows.",
    ),
    "C02": (
        ("data-keys", "data-sample"),
        "a bare array of 8 objects",
        '`packets/census/data/districts.json` looks like this:\n\n```json\n{"data": [{"code": "D01"}, ...]}\n```',
        "## `packets/census/data/districts.json`\n\nThe file is an object, and the districts are in its `data` array.",
    ),
    "C03": (
        ("data-columns",),
        "`mean_size`",
        "The input is `T/households.csv`.\n\n| Column | Type |\n|---|---|\n| `average_size` | float |",
        "Read T/households.csv. Each row gives the fields district_code, households and average_size.",
    ),
    "C04": (
        ("data-columns", "data-layout"),
        "pivot is missing",
        "Open `T/population.csv`. The table is wide, with one column for each sex.",
        "Divide the `male` column of `T/population.csv` by its `female` column.",
    ),
    "C05": (
        ("data-collision",),
        "share 5 of 6",
        "Read `T/ethnicity.csv` and `T/language.csv`. Put both in one dictionary, with the category label as the key.",
        "Upsert `T/ethnicity.csv` into `counts` on `category`.\n\nThen load `T/language.csv` into the same table.",
    ),
    "C06": (
        ("data-decimal",),
        "no comma in 15 numeric values",
        "## `T/area.csv`\n\n- Separator: semicolon\n- Decimal separator: comma",
        "Parse `T/area.csv`. Areas are written with a comma instead of a decimal point, so convert them first.",
    ),
}


@pytest.fixture(scope="module")
def census(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("census") / "project")
    repo.commit({str(file.relative_to(ROOT)): file.read_bytes() for file in CENSUS.rglob("*") if file.is_file()})
    return repo.root


@pytest.mark.parametrize("wording", range(3))
@pytest.mark.parametrize("name", DEFECTS)
def test_each_defect_blocks_in_three_wordings(census, tmp_path, name, wording):
    rules, said, *others = DEFECTS[name]
    text = (CENSUS / f"false/{name}.md").read_text(encoding="utf-8")
    if wording:
        body = others[wording - 1].replace("T/", "packets/census/data/tables/")
        text = re.sub(r"(?s)(?<=\n\+\+\+\n).*(?=\n## Files you may)", lambda _: body + "\n", text)
        assert body in text
    (tmp_path / "packet.md").write_text(text, encoding="utf-8")
    [assessment] = assess_packets(tmp_path / "packet.md", repo=census).assessments
    blocking = [each for each in assessment.rulings if each.blocking]
    assert assessment.verdict == "recut"
    assert {each.rule for each in blocking} <= set(rules)
    assert any(said in each.reason for each in blocking), blocking


def test_every_repaired_packet_is_ready(census):
    report = assess_packets(census / "packets/census/repaired", repo=census)
    assert {each.packet.id: each.verdict for each in report.assessments} == dict.fromkeys(DEFECTS, "ready")
    assert all(ruling.status == "held" for each in report.assessments for ruling in each.rulings)
