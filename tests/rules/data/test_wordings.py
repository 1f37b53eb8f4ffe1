"""Each kind of claim, in many wordings, true and false."""

import json
from pathlib import Path

import pytest

from predispatch.assess.assessor import Assessor
from predispatch.rules import all_rules, data, sql
from tests.support.repo import Repo

DISTRICTS = [
    {"code": f"D0{n}", "name": name, "region": "north", "centre": {"x": n, "y": 2}} for n, name in enumerate("ÅBC", 1)
]
FILES = {
    "data/population.csv": "district,sex,persons\n"
    + "".join(f"D0{n},female,{n}10\nD0{n},male,{n}07\n" for n in (1, 2, 3)),
    "data/area.csv": "district;area_km2;share\nD01;531.9;0.05\nD02;18.25;..\nD03;7.5;0.4\n",
    "data/prices.csv": "Preise 2021\n\ndistrict;Preis €\nD01;1.204,50\nD02;3,5\n".encode("cp1252"),
    "data/visits.csv": "district,year,visits\nD01,2019,4\nD01,2020,9\nD02,2019,3\nD02,2020,5\nD03,2020,8\n",
    "data/by_year.csv": "district,2019,2020\nD01,4,9\nD02,3,5\n",
    "data/ethnicity.csv": "category,persons\nLowland,5\nHighland,6\nMixed,7\nTraveller,1\n",
    "data/language.csv": "category,persons\nLowland,4\nHighland,8\nMixed,2\nSign,3\n",
    "data/tenure.csv": "category,persons\nOwned,4\nRented,8\n",
    "data/districts.json": json.dumps(DISTRICTS, indent=1, ensure_ascii=False),
    "data/survey.json": '{"meta": {"year": 2021}, "data": {"records": [{"id": 1, "answer": "yes"}]}}',
    "data/events.jsonl": '{"id": 1, "at": "2021-03-01"}\n{"id": 2, "at": "2021-03-02"}\n',
    "data/settings.yaml": "store:\n  path: here\n",
    "data/waves/2011.csv": "a,b\n1,2\n",
    "data/waves/2021.csv": "a,b\n1,2\n",
    "migrations/001.sql": "CREATE TABLE districts (code TEXT PRIMARY KEY, name TEXT NOT NULL, area REAL);",
    "migrations/002.sql": """
        ALTER TABLE districts RENAME COLUMN area TO area_km2;
        CREATE TABLE totals (topic TEXT, category TEXT, persons INTEGER, PRIMARY KEY (topic, category));
        CREATE TABLE labels (label TEXT PRIMARY KEY, persons INTEGER);
    """,
}
OURS = {rule.id for rule in (*data.RULES, *sql.RULES)}


def wordings():
    for line in Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("== "):
            expected = line[3:]
        elif line and not line.startswith("# "):
            yield pytest.param(expected, line, id=f"{expected}: {line[:70]}")


@pytest.fixture(scope="module")
def assessor(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("wordings") / "project")
    others = [rule.id for rule in all_rules() if rule.id not in (*OURS, "path-exists")]
    repo.commit({**FILES, "predispatch.toml": f"disable = {json.dumps(others)}"})
    with Assessor.open(repo.root) as opened:
        yield opened


@pytest.mark.parametrize(("expected", "wording"), list(wordings()))
def test_wording(assessor, tmp_path, expected, wording):
    outcome, _, rule = expected.partition(" ")
    text = wording.removeprefix("native: ").replace("⏎", "\n") + "\n"
    forms = {"native": f'+++\nid = "A"\ngoal = "Load"\n+++\n{text}', "plain": text}
    for form in ["native"] if wording.startswith("native: ") else forms:
        file = tmp_path / form / "task.md"
        file.parent.mkdir()
        file.write_text(forms[form], encoding="utf-8")
        rulings = assessor.assess(assessor.targets.select([str(file)], None).chosen[0]).rulings
        told = "\n".join(
            [
                f"{form}: {wording}",
                *(
                    f"{each.status} {each.rule}: {each.reason}"
                    for each in rulings
                    if each.rule != "path-exists" or each.blocking
                ),
            ]
        )
        ours = [each for each in rulings if each.rule == rule or (rule == "any" and each.rule != "nothing-checked")]
        if outcome == "blocks":
            assert any(each.blocking and each.status == "violated" for each in ours), told
        else:
            assert not any(each.status == "violated" for each in rulings if each.rule in OURS), told
            assert outcome == "quiet" or any(each.status == "held" for each in ours), told
