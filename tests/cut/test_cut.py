"""The cutter with no model."""

import codecs
import shutil
import tomllib

import pytest

from predispatch.cut.draft import Draft
from tests.support.repo import ROOT

LOAD = "## Load the readings\n\nCreate `tides/load.py`. It must keep every row of `data/readings.csv`.\n"
CHART = "## Draw the chart\n\nCreate `tides/chart.py`, and read `tides/load.py` first.\n"


@pytest.fixture
def cut(project):
    def cut(spec, *more):
        project.commit({"docs/tides.md": spec})
        result = project.run("cut", "docs/tides.md", "--format", "json", *more)
        result.texts = [each["text"] for each in result.json.get("assessments", ())]
        result.fates = [(each["fate"], each["line"]) for each in result.json.get("notes", ())]
        return result

    return cut


def front(text):
    return tomllib.loads(text.split("+++\n")[1])


def test_the_census_spec_gives_true_facts_and_a_report_of_its_errors(repo):
    for name in ("data", "migrations"):
        shutil.copytree(ROOT / "packets/census" / name, repo.root / "packets/census" / name)
    repo.commit({"packets/census/spec.md": (ROOT / "packets/census/spec.md").read_bytes()})
    report = repo.run("cut", "packets/census/spec.md", "--out", "drafts", "--format", "json").json
    assessed = repo.run("assess", "drafts", "--format", "json").json["assessments"]
    assert [each["counts"]["violated"] for each in assessed] == [0] * 6
    assert [each["verdict"] for each in assessed] == ["ready"] * 4 + ["recut", "ready"]
    bodies = [each["text"].rpartition("+++")[2] for each in report["assessments"]]
    true_and_false = [
        ("`packets/census/data/tables/households.csv`", "data/raw"),
        ("a top-level array", "`data` key"),
        ("`mean_size`", "average_size"),
        ("one row per `district` and `sex`", "`district`, `female` and `male`"),
        ("`Lowland`", "keyed by"),
        ("decimal point", "decimal comma"),
    ]
    errors = " ".join(each["quote"] for each in report["notes"] if each["fate"] in ("corrected", "contradicted"))
    for body, (true, false) in zip(bodies, true_and_false, strict=True):
        assert (true in body, false in body, false in errors) == (True, False, True), false


def test_the_boundary_order_invariants_and_checks_are_derived(project, cut):
    result = cut(f"# Tides\n\n{CHART}\n{LOAD}")
    load, chart = result.texts
    assert result.status == 0
    assert (front(load)["goal"], front(chart)["requires"]) == ("Load the readings", ["tides-01"])
    assert front(load)["spec_commit"] == project.git("rev-parse", "HEAD")
    assert front(load)["invariants"][0]["assert"] == "It must keep every row of `data/readings.csv`."
    assert "## Files you may CREATE\n- `tides/load.py`\n- `tests/test_load.py`\n" in load
    assert "```bash\npytest tests/test_load.py\n```" in load
    assert "the columns `station`, `day` and `level` (`data/readings.csv:1`)" in load
    assert "readings.csv" not in chart
    assert project.git("status", "--porcelain", "--ignored") == "?? packets/"
    assert project.run("assess", "packets", "--pin").status == project.run("gate", "packets/tides-01.md").status == 0


def test_signatures_members_and_side_effects_are_measured(cut):
    (text,) = cut("## Report\n\nCreate `tides/report.py`. Call `build_index` with each `Station`.\n").texts
    assert "`tides/store.py:14`: `def build_index(stations, path, *, strict=False) -> int`" in text
    assert (
        "a file write: `build_index` → `_save` → `path.write_text` (`tides/store.py:17`, `tides/store.py:11`)" in text
    )
    assert "Its members are `name`, `datum`." in text


def test_a_wrong_path_with_one_match_is_corrected_and_what_is_said_of_it_is_then_checked(cut):
    result = cut("## Load\n\nCreate `tides/load.py`.\n\nRead `data/reading.csv`. It has 40 rows.\n")
    assert (result.status, result.fates) == (0, [("corrected", 5), ("contradicted", 5)])
    assert "Read `data/readings.csv`." in result.texts[0]
    assert "40" not in result.texts[0].rpartition("+++")[2]


def test_only_the_false_clause_of_an_instruction_goes(cut):
    result = cut("## Load\n\nCreate `tides/load.py`. Read `data/readings.csv` (it has 40 rows) and sum the levels.\n")
    assert result.status == 0
    assert "Read `data/readings.csv` and sum the levels." in result.texts[0]


@pytest.mark.parametrize(
    ("more", "asked"),
    [
        ("Modify `tides/harmonics.py` to call it.\n", "`tides/harmonics.py` does not exist"),
        ("Round levels to [NEEDS CLARIFICATION: how many places].\n", "how many places"),
        ("\n## Open questions\n\n- Do we keep days with no reading?\n", "days with no reading"),
    ],
)
def test_a_draft_that_needs_a_decision_says_so_and_is_not_ready(project, cut, more, asked):
    result = cut(LOAD + more)
    (decision,) = (each for each in front(result.texts[0])["claims"] if each["kind"] == "decision")
    assert (result.status, asked in decision["question"]) == (1, True)
    assert result.json["assessments"][0]["counts"]["violated"] == 0
    assert project.run("assess", "packets").status == 1


def test_a_part_that_names_no_file_needs_a_decision_unless_a_name_says_which(cut):
    result = cut("## Add an export\n\nWrite the levels out.\n\n## Depth\n\nAdd a `depth` field to `Station`.\n")
    assert [each["verdict"] for each in result.json["assessments"]] == ["recut", "ready"]
    assert "## Files you may EDIT\n- `tides/store.py`\n- `tests/test_store.py`\n" in result.texts[1]


def test_what_cannot_be_confirmed_is_not_passed_on_as_fact(cut):
    result = cut(f"## Context\n\nThe gauges currently report in feet.\n\n{LOAD}")
    assert result.fates == [("unconfirmed", 3)]
    assert "in feet. (Not confirmed in the repository.)" in result.texts[0]


def test_requirements_are_parts_and_two_that_edit_one_file_are_ordered(cut):
    spec = "# Tides\n\n## Requirements\n\n- **FR-1**: Update `tides/store.py` to log.\n  - At debug level.\n"
    result = cut(spec + "- **FR-2**: Update `tides/store.py` to count.\n")
    assert [front(each)["goal"] for each in result.texts] == [
        f"Update `tides/store.py` to {x}" for x in ("log", "count")
    ]
    assert front(result.texts[1])["requires"] == ["tides-01"]
    assert ["debug level" in each for each in result.texts] == [True, False]


def test_a_scope_takes_its_parts_and_what_they_need(cut):
    spec = f"{LOAD}\n{CHART}\n## Export\n\nCreate `tides/export.py`.\n"
    assert cut(spec, "--scope", "export").json["written"] == ["packets/tides-03.md"]
    assert cut(spec, "--scope", "chart").json["written"] == ["packets/tides-01.md", "packets/tides-02.md"]
    missed = cut(spec, "--scope", "billing")
    assert (missed.status, "Draw the chart" in missed.err) == (2, True)


def test_nothing_is_overwritten_unasked(project, cut):
    project.write({"packets/tides-02.md": "Mine.\n"})
    assert cut(f"{LOAD}\n{CHART}").status == 2
    assert [each.read_text() for each in (project.root / "packets").iterdir()] == ["Mine.\n"]
    assert len(cut(f"{LOAD}\n{CHART}", "--force").json["written"]) == 2
    project.commit()
    again = project.run("cut", "docs/tides.md", "--format", "json")
    assert (again.status, again.json["written"]) == (0, [])


def test_an_uncommitted_spec_is_cut_with_a_warning(project):
    project.write({"new.md": LOAD})
    result = project.run("cut", "new.md")
    assert (result.status, "no `spec_commit`" in result.err) == (0, True)


@pytest.mark.parametrize(
    ("mark", "codec"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "cp1252")]
)
def test_a_spec_saved_in_another_way_gives_the_same_packets(cut, mark, codec):
    spec = f"# Marées\n\nLes marées d’été.\n\n{LOAD}\n{CHART}"
    clean, other = cut(spec), cut(mark + spec.replace("\n", "\r\n").encode(codec), "--force")
    commits = (clean.json["spec_commit"], other.json["spec_commit"])
    assert [each.replace(*commits) for each in clean.texts] == other.texts


@pytest.mark.parametrize(
    ("target", "words"), [("tides", "not a folder"), ("gone.md", "no such"), ("title.md", "no work")]
)
def test_bad_input(project, target, words):
    project.write({"title.md": "# Only a title\n"})
    result = project.run("cut", target)
    assert (result.status, words in result.err) == (2, True)


def test_any_text_survives_in_the_front_matter():
    goal = 'Say "hi" \\ \x7f\x1b 😀\n+++\n'
    assert front(Draft("a", goal).text)["goal"] == goal


def test_a_design_is_cut_by_the_files_in_its_headings_and_no_section_is_lost_in_silence(cut):
    result = cut(
        "# Depths\n\n## Solution\n\nAdd depths.\n\n## The type (`tides/depth.py`)\n\nA `DepthBand` of two levels.\n\n"
        "## Stations (`tides/store.py`)\n\n```python\nband: DepthBand\n```\n\n## Colours\n\nBlue for deep water.\n"
    )
    assert [front(each).get("requires") for each in result.texts] == [None, ["tides-01"]]
    assert (result.status, result.fates) == (0, [("left-out", 3), ("left-out", 17)])
