import pytest

from tests.support.packets import APP, PLAN, native

FILES = {
    **APP,
    "src/other.py": "OTHER = 1\n",
    "README.md": "Hello\n",
    "packets/A01.md": native("A01"),
    "packets/A02.md": native("A02", "Update `src/other.py`."),
}


def changed(repo, *arguments, base="main"):
    result = repo.run("assess", "--changed", base, *arguments, "--format", "json")
    return {each["packet"]["id"]: each["verdict"] for each in result.json["assessments"]}


@pytest.fixture
def branch(repo):
    repo.commit(FILES)
    repo.git("switch", "-qc", "work")
    return repo


@pytest.mark.parametrize(
    ("diff", "touched", "new"),
    [
        ({"README.md": "Hi\n"}, {}, {}),
        ({"src/unrelated.py": "X = 1\n"}, {}, {}),
        ({"src/app.py": "LIMIT = 4\n"}, {"A01": "ready"}, {}),
        ({"src/other.py": None}, {"A02": "recut"}, {"A02": "recut"}),
        ({"packets/A01.md": native("A01", "Edit `src/app.py`.")}, {"A01": "ready"}, {"A01": "ready"}),
        ({"packets/A03.md": native("A03", "Update `src/ap.py`.")}, {"A03": "recut"}, {"A03": "recut"}),
        ({"packets/A01.md": native("A01").replace("\n", "\r\n").encode()}, {}, {}),
    ],
)
def test_what_a_diff_selects(branch, diff, touched, new):
    branch.commit(diff)
    assert changed(branch) == changed(branch, "packets", "--at", "HEAD") == touched
    assert changed(branch, "--only-new") == new


def test_uncommitted_edits_count_and_the_other_branch_s_do_not(branch):
    branch.git("switch", "-q", "main")
    branch.commit({"src/other.py": "OTHER = 2\n"})
    branch.git("switch", "-q", "work")
    branch.write({"src/app.py": None})
    assert changed(branch) == {"A01": "recut"}
    result = branch.run("assess", "--changed", "main")
    assert result.status == 1 and "Left out 1 other packet" in result.out


def test_a_new_neighbour_in_a_listed_folder_is_no_touch(repo):
    body = "Create `src/fetch.py`:\n\n```python\nimport requests\n```"
    manifest = '[project]\nname = "app"\ndependencies = ["requests"]\n'
    repo.commit({**APP, "pyproject.toml": manifest, "packets/A01.md": native(body=body)})
    repo.commit({"src/unrelated.py": "", "notes.txt": ""})
    assert changed(repo, base="HEAD~1") == {}


def test_an_edit_to_one_task_that_breaks_the_next(repo):
    repo.commit({**APP, "docs/plans/p.md": PLAN + "\n## Task 3: Tidy\n- [ ] Update `src/app.py`\n"})
    repo.write(
        {
            "docs/plans/p.md": (repo.root / "docs/plans/p.md")
            .read_text()
            .replace("Create `src/limits", "Create `src/caps")
        }
    )
    assert changed(repo) == changed(repo, "--only-new") == {"1": "ready", "2": "recut"}


def test_only_new_leaves_out_old_defects_and_work_that_is_carried_out(repo):
    repo.commit({**APP, "docs/plans/p.md": PLAN, "packets/A01.md": native(body="Update `src/app.py` and `lib/x.rb`.")})
    repo.git("switch", "-qc", "work")
    repo.commit({"src/app.py": "LIMIT = 4\n", "src/limits.py": "TOP = 9\n"})
    touched = changed(repo)
    assert touched["A01"] == "recut" and touched["1"] != "ready"
    assert changed(repo, "--only-new") == {}


def test_a_withdrawn_waiver_and_a_broken_file_are_edits(repo):
    repo.commit({**APP, "packets/A01.md": native(body="Update `lib/x.rb`."), "packets/old.md": "+++\nid = \n+++\n"})
    repo.run("waive", "packets/A01.md", "path-exists", "--reason", "soon")
    repo.commit()
    assert repo.run("assess", "--changed", "HEAD").status == 0
    repo.write({".predispatch/waivers/A01.json": None})
    assert changed(repo, "--only-new") == {"A01": "recut"}
    repo.write({"packets/old.md": "+++\ngoal = \n+++\n"})
    assert repo.run("assess", "--changed", "HEAD").status == 2


def test_bad_usage(branch):
    assert "unknown revision `nope`" in branch.run("assess", "--changed", "nope").err
    assert "needs --changed" in branch.run("assess", "--only-new").err
