import subprocess

import yaml

from tests.support.packets import APP, FALSE_BODY, PLAN, native
from tests.support.repo import ROOT


def pre_commit(folder, *arguments):
    return subprocess.run(["pre-commit", *arguments], cwd=folder, capture_output=True, text=True)


def test_the_real_pre_commit_stops_a_false_plan_and_lets_a_mended_one_through(repo):
    repo.run("init", "--pre-commit")
    repo.commit(APP)
    assert pre_commit(repo.root, "install").returncode == 0
    repo.write({"packets/A01.md": native(body=FALSE_BODY), "README.md": "Update `lib/gone.rb`.\n"})
    try:
        repo.commit()
    except subprocess.CalledProcessError as refused:
        assert "packets/A01.md:5" in refused.stderr and "README.md" not in refused.stderr
    assert repo.git("rev-list", "--count", "HEAD") == "1"
    repo.commit({"packets/A01.md": native()})
    assert repo.git("rev-list", "--count", "HEAD") == "2"


def test_the_published_hook_is_valid_and_is_the_one_that_init_writes(repo):
    assert pre_commit(ROOT, "validate-manifest", ".pre-commit-hooks.yaml").returncode == 0
    repo.run("init", "--pre-commit")
    (local,) = yaml.safe_load((repo.root / ".pre-commit-config.yaml").read_text())["repos"][0]["hooks"]
    (published,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert {**local, "language": "python"}.items() <= published.items()


def test_with_no_files_it_takes_the_staged_plans(repo):
    repo.write({**APP, "packets/A01.md": native(body=FALSE_BODY)})
    assert (repo.run("hook", "pre-commit").status, repo.run("hook", "pre-commit").out) == (0, "")
    repo.git("add", ".")
    assert repo.run("hook", "pre-commit").status == 1


def test_a_plan_may_be_committed_with_its_work_but_not_after_it(repo):
    repo.commit(APP)
    repo.write({"docs/plans/p.md": PLAN, "src/limits.py": "TOP = 9\n"})
    repo.git("add", ".")
    result = repo.run("hook", "pre-commit", "--format", "json")
    assert (result.status, result.json["finished"]) == (0, 1)
    repo.commit()
    assert repo.run("hook", "pre-commit", "docs/plans/p.md").status == 1
