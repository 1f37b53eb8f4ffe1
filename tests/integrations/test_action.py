import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.packets import APP, native
from tests.support.repo import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEP = ACTION["runs"]["steps"][-1]


def run_step(folder, tmp_path, **inputs):
    """The action's last step as the runner starts it, with this environment standing in for the one it installs."""
    if not (tmp_path / "predispatch").exists():
        (tmp_path / "predispatch").symlink_to(Path(sys.executable).parents[1])
    given = {name: each["default"] for name, each in ACTION["inputs"].items()} | inputs
    variables = {name: given[value.split()[1].removeprefix("inputs.")] for name, value in STEP["env"].items()}
    environment = {**os.environ, **variables, "RUNNER_TEMP": str(tmp_path)}
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEP["run"]]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_a_pull_request_that_breaks_a_packet_fails_in_a_shallow_checkout(repo, tmp_path):
    base = repo.commit({**APP, "packets/A01.md": native(), "packets/A02.md": native("A02", "Update `lib/old.rb`.")})
    repo.commit({"src/app.py": None, "src/main.py": "LIMIT = 3\n"})
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), tmp_path / "checkout")
    done = run_step(tmp_path / "checkout", tmp_path, changed=base, **{"sarif-file": "out.sarif"})
    assert done.returncode == 1 and done.stdout.startswith("::error file=packets/A01.md,line=5,"), done.stderr
    assert "A02" not in done.stdout
    assert len(json.loads((tmp_path / "checkout/out.sarif").read_text())["runs"][0]["results"]) == 1


def test_targets_are_names_and_never_shell(repo, tmp_path):
    repo.commit({**APP, "my $(plans)/a.md": "Update `src/app.py`."})
    done = run_step(repo.root, tmp_path, changed="0" * 40, targets="  my $(plans)\n")
    assert (done.returncode, done.stdout) == (0, "predispatch: 1 packet, 1 ready.\n")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_action_and_the_workflows_that_use_it(repo):
    repo.write({"vendor/predispatch/action.yml": (ROOT / "action.yml").read_bytes()})
    repo.run("init", "--github", "./vendor/predispatch")
    # It reads an action's inputs but not its steps, so those are checked as a reusable workflow's.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    documented = (
        (ROOT / "docs/integrations.md").read_text().partition("```yaml\nname: predispatch")[2].partition("```")[0]
    )
    repo.write(
        {
            ".github/workflows/steps.yml": yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}}),
            ".github/workflows/docs.yml": "name: x"
            + documented.replace("OWNER/predispatch@REF", "./vendor/predispatch"),
        }
    )
    done = subprocess.run(["actionlint"], cwd=repo.root, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
