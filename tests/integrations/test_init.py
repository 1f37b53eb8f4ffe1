import json
import os
import pty
import subprocess

import pytest
import yaml

from tests.support.packets import APP, PLAN

CONFIG = ".pre-commit-config.yaml"


def outcomes(repo, *arguments):
    return {each["path"]: each["outcome"] for each in repo.run("init", *arguments, "--format", "json").json["files"]}


def test_it_finds_plans_and_writes_settings_that_find_them_again(repo):
    repo.write({**APP, "docs/plans/a.md": PLAN, "work/rollout-plan.md": PLAN, "docs/plan-notes.md": "Prose.\n"})
    found = repo.run("init", "--format", "json").json
    assert found["plans"] == ["docs/plans/a.md", "work/rollout-plan.md"]
    assert found["offered"] == ["claude-code", "mcp", "pre-commit"] and len(found["files"]) == 1
    sources = {each["packet"]["source"] for each in repo.run("assess", "--format", "json").json["assessments"]}
    assert sorted(sources) == found["plans"]


def test_a_second_run_and_a_dry_run_change_nothing(repo):
    assert set(outcomes(repo, "--yes", "--dry-run").values()) == {"created"} and not repo.git("status", "--porcelain")
    assert len(outcomes(repo, "--yes", "--github", "o/predispatch@v1")) == 5
    repo.commit()
    assert set(outcomes(repo, "--yes", "--github", "o/predispatch@v2").values()) == {"kept"}
    assert not repo.git("status", "--porcelain")


def test_settings_in_pyproject_are_not_hidden(repo):
    repo.write({"pyproject.toml": "[tool.predispatch]\nstrict = true\n"})
    assert outcomes(repo) == {"pyproject.toml": "kept"} and not (repo.root / "predispatch.toml").exists()


def test_json_files_keep_their_content_and_their_form(repo):
    theirs = {"env": {"É": "1"}, "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": []}], "Stop": []}}
    saved = json.dumps(theirs, indent="\t", ensure_ascii=False).replace("\n", "\r\n").encode("utf-8-sig")
    repo.write({".claude/settings.json": saved, ".mcp.json": '{"mcpServers": {"other": {"command": "x"}}}'})
    assert repo.run("init", "--yes", "--no-pre-commit").status == 0
    data = (repo.root / ".claude/settings.json").read_bytes()
    merged = json.loads(data)
    assert merged["hooks"]["PreToolUse"].pop()["matcher"] == "ExitPlanMode" and merged == theirs
    assert data.startswith(saved[:30]) and not (repo.root / CONFIG).exists()
    assert list(json.loads((repo.root / ".mcp.json").read_text())["mcpServers"]) == ["other", "predispatch"]


@pytest.mark.parametrize(
    "text",
    [
        "# mine\n",
        "repos: [] # mine\nfail_fast: true\n",
        "repos:\n# mine\nfail_fast: true\n",
        "repos:\n- repo: meta # mine\n  hooks:\n  - id: identity",
        "repos:\n-   repo: meta\n    hooks: [{id: identity}]\n\n# mine\nci:\n  autofix_prs: false\n",
        "---\nrepos:\n    - repo: meta\n      hooks:\n        - id: identity\n      # mine\nfail_fast: true\n",
    ],
)
def test_the_pre_commit_config_keeps_its_comments(repo, text):
    repo.write({CONFIG: text.encode()})
    assert outcomes(repo, "--pre-commit")[CONFIG] == "updated"
    merged = (repo.root / CONFIG).read_text()
    after, before = yaml.safe_load(merged), yaml.safe_load(text) or {}
    assert "# mine" in merged and after["repos"].pop()["hooks"][0]["id"] == "predispatch"
    assert after == {**before, "repos": before.get("repos") or []}


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        (".claude/settings.json", '{\n// a comment\n"a": 1}', "line 2: invalid JSON"),
        (".claude/settings.json", '{"hooks": []}', "`hooks` should be an object"),
        (".mcp.json", '{"a": 1, "a": 2}', "repeated"),
        (CONFIG, "repos: [{repo: meta, hooks: []}]\n", "under `repos` yourself"),
        (CONFIG, "repos: [\n", "invalid YAML"),
    ],
)
def test_a_file_that_cannot_be_added_to_is_left_alone(repo, path, text, cause):
    repo.write({path: text})
    result = repo.run("init", "--yes")
    assert result.status == 2 and cause in result.err and (repo.root / path).read_text() == text
    assert result.out.count("created") == 3


def test_on_a_terminal_it_asks(repo):
    ours, theirs = pty.openpty()
    os.write(ours, b"y\nn\n\n\n")
    done = subprocess.run(["predispatch", "init"], cwd=repo.root, stdin=theirs, stdout=theirs, timeout=120)
    os.close(theirs)
    os.close(ours)
    written = repo.git("ls-files", "--others").split()
    assert (done.returncode, written) == (0, [".claude/settings.json", CONFIG, "predispatch.toml"])
