"""A file that another OpenSpec change creates."""

import subprocess


def test_another_change_excuses_a_file_only_while_the_tree_lacks_that_change(tmp_path):
    def commit(files):
        for path, text in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text)
        for words in ("init -q", "add .", "-c user.name=t -c user.email=t@example.com commit -qm files"):
            subprocess.run(["git", *words.split()], cwd=tmp_path, check=True)

    def assess(at):
        command = ["predispatch", "assess", "--at", at, "--all", "-v", f"HEAD:{plan}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout

    plan, other = "openspec/changes/check/tasks.md", "openspec/changes/archive/save/tasks.md"
    commit({"tides/load.py": "def load(): ...\n"})
    commit({plan: "## 1. Check\n- [ ] 1.1 Run `mypy tides/save.py`\n", other: "- [x] 1.1 Create `tides/save.py`\n"})
    assert other in assess("HEAD~1")
    assert "`tides/save.py` does not exist" in assess("HEAD")
