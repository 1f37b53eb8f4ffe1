"""Which packets a command line means."""

import pytest

from predispatch.packet.places import in_usual_place
from tests.support.packets import APP, PLAN, native
from tests.support.plans import SAMPLES

TICKED = PLAN.replace("[ ] Create", "[x] Create")


def assessed(repo, *arguments):
    report = repo.run("assess", *arguments, "--format", "json").json
    return [each["packet"]["key"] for each in report["assessments"]], report


def test_with_no_target_it_takes_what_this_branch_changed_and_counts_the_rest(repo):
    plans = {f"docs/plans/{name}.md": "Read `src/app.py`.\n" for name in ("old", "edited", "saved-again")}
    repo.commit({**APP, **plans, ".gitignore": ".claude/\n"})
    repo.git("switch", "-qc", "feature")
    repo.commit({"packets/A01.md": native(), "packets/README.md": "Ours.\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"docs/plans/old.md": "Changed on main.\n"})
    repo.git("switch", "-q", "feature")
    repo.write({"docs/plans/edited.md": "Edit `src/app.py`.\n", "docs/plans/saved-again.md": b"Read `src/app.py`.\r\n"})
    repo.write({".claude/plans/ignored.md": "Read `src/app.py`.\n", "notes.md": "Not a plan.\n"})
    keys, report = assessed(repo)
    assert (keys, report["others"]) == ([".claude/plans/ignored.md", "docs/plans/edited.md", "A01"], 2)
    assert "Left out 2 other plans" in repo.run("assess").out


def test_on_the_main_branch_committed_plans_are_left_out(repo):
    repo.commit({**APP, "docs/plans/a.md": PLAN})
    result = repo.run("assess")
    assert (result.status, "Left out 1 other plan " in result.out) == (0, True)


def test_the_setting_adds_places_and_no_commit_is_needed(repo):
    repo.write({**APP, "work/a.md": PLAN, "TODO.txt": "Read `src/app.py`.\n"})
    assert "no plans in the usual places" in repo.run("assess").err
    repo.write({"predispatch.toml": 'plans = ["work/", "TODO.txt"]\n'})
    assert assessed(repo)[0] == ["TODO.txt", "work/a.md#1", "work/a.md#2"]


def test_finding_changes_runs_no_filter(repo, tmp_path):
    repo.commit({**APP, "docs/plans/a.md": PLAN, ".gitattributes": "* filter=mark\n"})
    repo.git("config", "filter.mark.clean", f"touch {tmp_path}/ran; cat")
    repo.write({"docs/plans/a.md": PLAN.replace("Limits", "Bounds")})
    assert (len(assessed(repo)[0]), (tmp_path / "ran").exists()) == (2, False)


@pytest.mark.parametrize(
    ("path", "usual"),
    [
        ("apps/web/docs/plans/a.md", True),
        ("tasks/B01-report.md", True),
        ("_bmad-output/implementation-artifacts/1-2-login.md", True),
        ("backlog/tasks/task-3 - Add-a-report.md", True),
        ("_bmad-output/planning-artifacts/prd.md", False),
        ("docs/plans/2026-01-05-a-design.md", False),
        ("docs/plans/completed/a.md", False),
        ("openspec/changes/archive/2026-01-05-a/tasks.md", False),
        ("packets/supplied/A01/notes.md", False),
        (".planning/phases/01-a/01-01-SUMMARY.md", False),
    ],
)
def test_usual_places(path, usual):
    assert in_usual_place(path) is usual


def test_finished_tasks_are_skipped_counted_and_not_laid_over(repo):
    repo.commit({**APP, "plan.md": TICKED})
    keys, report = assessed(repo, "plan.md")
    assert (keys, report["finished"], report["assessments"][0]["verdict"]) == (["plan.md#2"], 1, "recut")
    assert assessed(repo, "plan.md", "--all")[0] == ["plan.md#1", "plan.md#2"]
    assert assessed(repo, "plan.md#1")[0] == ["plan.md#1"]


def test_at_a_commit_a_task_is_finished_only_if_it_was_so_then(repo):
    start = repo.commit({**APP, "plan.md": PLAN})
    repo.commit({"plan.md": TICKED, "src/limits.py": ""})
    assert assessed(repo, "plan.md", "--at", start)[0] == ["plan.md#1", "plan.md#2"]
    assert assessed(repo, "plan.md", "--at", "HEAD")[0] == ["plan.md#2"]


def test_a_gsd_plan_is_finished_only_if_its_summary_was_there(repo):
    start = repo.commit({**APP, **SAMPLES["gsd"]})
    repo.commit({".planning/phases/01-limits/01-01-SUMMARY.md": "Done.\n", "src/limits.py": ""})
    assert [assessed(repo, ".planning", *more)[1]["finished"] for more in ((), ("--at", start))] == [1, 0]


def test_a_tools_papers_beside_its_tasks_are_skipped_unless_named(repo):
    repo.commit({**APP, **SAMPLES["spec-kit"], "specs/001-limits/spec.md": "See `src/app.py`.\n"})
    assert assessed(repo, "specs")[1]["skipped"] == ["specs/001-limits/spec.md"]
    assert assessed(repo, "specs/001-limits/spec.md")[0] == ["specs/001-limits/spec.md"]


def test_ids_may_name_a_parent_or_a_section(repo):
    repo.commit({**APP, **SAMPLES["kiro"], **SAMPLES["spec-kit"]})
    kiro, spec_kit = *SAMPLES["kiro"], *SAMPLES["spec-kit"]
    assert assessed(repo, f"{kiro}#1")[0] == [f"{kiro}#1.1", f"{kiro}#1.2"]
    assert assessed(repo, f"{spec_kit}#t002")[0] == [f"{spec_kit}#T002"]
    section = [f"{spec_kit}#T001..T002"]
    assert assessed(repo, *section)[0] == assessed(repo, spec_kit, "--unit", "section")[0] == section
    assert "The tasks are T001, T002" in repo.run("assess", f"{spec_kit}#T9").err
