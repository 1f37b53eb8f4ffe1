import codecs

import pytest

from predispatch.assess.assessor import Assessor
from predispatch.core.errors import InputError
from predispatch.core.ruling import Edit
from predispatch.cut.edits import Saved
from predispatch.cut.repair import propose_repair, write_repair

PLAN = "# Plan\n\n## Task 1: Café\n\n- Modify: `tides/load.py`\n- Test: `tests/test_load.py`\n"
MENDED = PLAN.replace("tides/load.py", "tides/io/load.py")


@pytest.fixture
def moved(repo):
    repo.commit({"tides/load.py": "def load(): ...\n", "tests/test_load.py": "", "tides/io/__init__.py": ""})
    repo.git("mv", "tides/load.py", "tides/io/load.py")
    repo.commit({"plan.md": PLAN})
    return repo


def packet(name, body):
    return f'+++\nid = "{name}"\ngoal = "Do it"\n+++\n{body}\n'


def test_it_proposes_a_diff_and_writes_nothing(moved):
    result = moved.run("fix", "plan.md")
    assert result.status == 0
    assert "-- Modify: `tides/load.py`\n+- Modify: `tides/io/load.py`\n" in result.out
    assert moved.git("status", "--porcelain") == ""
    (moved.root / "fix.diff").write_text(result.out)
    moved.git("apply", "fix.diff")
    assert (moved.root / "plan.md").read_text() == MENDED


@pytest.mark.parametrize(
    ("mark", "codec", "end"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\n"),
        (b"", "utf-16-le", "\r\n"),
        (b"", "cp1252", "\r"),
    ],
)
def test_write_keeps_the_way_the_file_was_saved(moved, mark, codec, end):
    moved.write({"plan.md": mark + PLAN.replace("\n", end).encode(codec)})
    assert moved.run("fix", "plan.md", "--write").status == 0
    assert (moved.root / "plan.md").read_bytes() == mark + MENDED.replace("\n", end).encode(codec)
    assert moved.run("fix", "plan.md", "--format", "json").json["repairs"] == []


def test_two_missing_requirements_end_up_in_one_list(repo):
    repo.commit(
        {
            "packets/A.md": packet("A", "## Files you may CREATE\n- `a/one.py`"),
            "packets/B.md": packet("B", "## Files you may CREATE\n- `a/two.py`"),
            "packets/C.md": packet("C", "## Files you may EDIT\n- `a/one.py`\n- `a/two.py`"),
        }
    )
    assert repo.run("fix", "packets", "--write").status == 0
    assert (repo.root / "packets/C.md").read_text().startswith('+++\nid = "C"\nrequires = ["A", "B"]\ngoal')
    assert repo.run("assess", "packets").status == 0


def test_what_has_no_clear_answer_is_shown_and_left(moved):
    moved.write({"plan.md": PLAN + "- Modify: `tides/harmonics.py`\n"})
    result = moved.run("fix", "plan.md", "--write")
    assert result.status == 1
    assert "`tides/harmonics.py` does not exist" in result.err
    assert (moved.root / "plan.md").read_text() == MENDED + "- Modify: `tides/harmonics.py`\n"


def test_a_waived_ruling_is_not_repaired(moved):
    moved.run("waive", "plan.md", "path-exists", "--reason", "It moves back first")
    assert moved.run("fix", "plan.md").out == ""


def test_standard_input_gets_a_diff_but_is_not_written(moved):
    assert "+- Modify: `tides/io/load.py`" in moved.run("fix", "-", stdin=PLAN).out
    assert moved.run("fix", "-", "--write", stdin=PLAN).status == 2


def test_one_ruling_can_be_previewed_and_a_file_that_changed_since_is_left_alone(moved):
    with Assessor.open(moved.root) as assessor:
        (chosen,) = assessor.targets.select(["plan.md"]).chosen
        (ruling,) = (each for each in assessor.assess(chosen).rulings if each.edits)
        repair = propose_repair(chosen.shelf.files, "plan.md", [ruling])
        assert repair.after.decode() == MENDED
        moved.write({"plan.md": PLAN + "More.\n"})
        with pytest.raises(InputError, match="left alone"):
            write_repair(assessor.repository.root, repair)
    assert (moved.root / "plan.md").read_text() == PLAN + "More.\n"


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("`test_a.py`, `b/a.py`, `a.py`.\n", Edit(1, "a.py", "c.py"), "`test_a.py`, `b/a.py`, `c.py`.\n"),
        ("x.datum + x.datums\n", Edit(1, "datum", "level"), "x.level + x.datums\n"),
        ("`cafe\u0301.py`\n", Edit(1, "café.py", "bar.py"), "`bar.py`\n"),
        ("a\r\nb\nc", Edit(3, "c", "d"), "a\r\nb\nd"),
        ("a\r\nb", Edit(3, "", "c\nd"), "a\r\nb\r\nc\r\nd"),
        ("a\x0cb\nc\n", Edit(2, "", "new"), "a\x0cb\nnew\nc\n"),
    ],
)
def test_an_edit_touches_only_what_it_names(before, edit, after):
    assert Saved.of(before.encode(), "plan.md").edited([edit]).decode() == after


def test_a_letter_that_the_encoding_lacks_is_a_clear_error():
    with pytest.raises(InputError, match="cp1252 cannot hold"):
        Saved.of("é a\n".encode("cp1252"), "plan.md").edited([Edit(1, "a", "λ")])


def test_a_drifted_line_and_a_narrow_boundary_are_repaired(repo):
    store = "\n" * 40 + "def save(): ...\n" + "\n" * 5
    body = (
        "## Files you may EDIT\n- `a/one.py`\n## Steps\n1. Read `save` at `a/two.py:3`.\n2. Update `a/two.py` to log."
    )
    repo.commit({"a/one.py": "", "a/two.py": store.encode(), "packets/A.md": packet("A", body)})
    assert repo.run("fix", "packets", "--write").status == 0
    mended = body.replace("two.py:3", "two.py:41").replace("- `a/one.py`", "- `a/two.py`\n- `a/one.py`")
    assert (repo.root / "packets/A.md").read_text() == packet("A", mended)
