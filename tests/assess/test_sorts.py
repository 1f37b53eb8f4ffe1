"""What blocks in each sort of document, and what is looked up before nothing is said to be checked."""

import pytest

from predispatch import Options, assess_packets

CODE = {
    "tides/load.py": 'KEY = setting("GAUGE_KEY")\n\n\nclass GaugeFeed:\n    def poll(self):\n        pass\n',
    "tides/theme.css": ":root { --tide-blue: #036; }\n",
    "guide/datums.md": "# Datums\n\n- TIDE-04: heights are in metres\n",
}
PROSE = "The sea rises twice a day. " * 40
RUN = "```bash\npytest tides/test_gone.py\n```"
ORDER = "Update `tides/gone.py` so that it rounds down."
TASKS = "- [ ] T001 Tidy `tides/load.py`\n"


def ruled(repo, path, text, files=CODE, **options):
    repo.commit({name: each.encode() for name, each in {**files, path: text}.items()})
    report = assess_packets(repo.root / path, repo=repo.root, options=Options(**options))
    assert not report.errors
    return [ruling for each in report.assessments for ruling in each.rulings]


def outcomes(rulings, rule):
    return ["blocks" if each.blocking else str(each.status) for each in rulings if each.rule == rule]


@pytest.mark.parametrize(
    ("path", "title", "why"),
    [
        (".planning/phases/02-feed/02-RESEARCH.md", "Phase 2: Feed", "background"),
        ("specs/004-feed/quickstart.md", "Feed", "background"),
        ("specs/004-feed/data-model.md", "Feed", "background"),
        ("docs/sessions/feed.md", "Feed", "background"),
        ("docs/storage.md", "Storage Architecture", "background"),
        ("docs/plans/feed-review.md", "Plan Review: Feed", "background"),
        ("docs/plans/feed-design.md", "Feed", "a design"),
        ("docs/rfcs/feed.md", "Feed", "a design"),
        ("specs/004-feed/plan.md", "Implementation Plan: Feed", "a design"),
    ],
)
def test_a_finding_only_warns_in_what_is_no_plan(repo, path, title, why):
    [found] = (each for each in ruled(repo, path, f"# {title}\n\n{PROSE}\n\n{RUN}") if each.rule == "command-file")
    assert (found.status, found.blocking) == ("violated", False)
    assert why in found.reason


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("docs/plans/code-review.md", "Code Review"),
        ("docs/research/feed-plan.md", "Feed Hardening Plan"),
        ("research-agent.md", "Research Agent"),
        ("plan.md", "Session Validation"),
        ("weekly.md", "Add a weekly report"),
        ("docs/feed-design.md", "Feed\n\n## Step 1\n\nLook.\n\n## Step 2"),
        ("docs/code-review.md", "Code Review\n\n## Acceptance criteria"),
        ("docs/research.md", "Research\n\n## Task 1: Check"),
        ("AGENTS.md", "Working here"),
    ],
)
def test_it_blocks_in_a_plan_whatever_its_feature_is_called(repo, path, title):
    assert outcomes(ruled(repo, path, f"# {title}\n\n{PROSE}\n\n{RUN}"), "command-file") == ["blocks"]


def test_strict_still_blocks(repo):
    assert outcomes(ruled(repo, "RESEARCH.md", f"{PROSE}\n\n{RUN}", strict=True), "command-file") == ["blocks"]


@pytest.mark.parametrize("path", ["spec.md", "design.md", "RESEARCH.md", "docs/guide.md", "note.md"])
@pytest.mark.parametrize("prose", ["", PROSE], ids=["short", "long"])
def test_an_order_to_edit_a_missing_file_blocks_under_any_name(repo, path, prose):
    assert outcomes(ruled(repo, path, f"{prose}\n\n{ORDER}"), "path-exists") == ["blocks"]


def test_a_design_may_speak_of_another_project(repo):
    text = f"{PROSE}\n\nThe retry loop is defined in `harbour/retry.py:12`."
    assert "blocks" not in outcomes(ruled(repo, "design.md", text), "path-exists")


@pytest.mark.parametrize(
    ("tasks", "expected"), [(TASKS, "blocks"), ("- [ ] T001 Create `tides/gone.py`\n", "unverifiable")]
)
def test_the_tasks_beside_a_companion_may_supply_a_file(repo, tasks, expected):
    rulings = ruled(repo, "work/feed/design.md", ORDER, {**CODE, "work/feed/tasks.md": tasks})
    assert outcomes(rulings, "path-exists") == [expected]


def test_instructions_do_not_block_before_there_is_code(repo):
    assert outcomes(ruled(repo, "CLAUDE.md", RUN, {"tides/README.md": "Soon."}), "command-file") == ["violated"]


@pytest.mark.parametrize(
    "listing",
    [
        "### Wave 0 Gaps\n- [ ] `tides/test_gone.py` covers the feed",
        "| Test | Exists |\n|---|---|\n| test_gone.py | No |",
        "```\ntides/\n  test_gone.py  # NEW\n```",
    ],
)
def test_a_test_that_is_listed_as_unwritten_is_not_missed(repo, listing):
    rulings = ruled(repo, "02-RESEARCH.md", f"{PROSE}\n\n{RUN}\n\n{listing}")
    assert not [each for each in rulings if each.status == "violated"]


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("---\nfiles:\n  - tides/load.py\n---\nIt is slow.", "tides/load.py"),
        ("Always look at `@/guide/datums.md`.", "guide/datums.md"),
        ("It is like [the other page](/guide/datums).", "guide/datums.md"),
        ("It is slow unless GAUGE_KEY is set.", "GAUGE_KEY"),
        ("```css\na { color: var(--tide-blue); }\n```", "--tide-blue"),
        ("更新GaugeFeed以支持中文", "GaugeFeed"),
        ("It must meet TIDE-04.", "TIDE-04"),
        ("```\n├── harbour/berths.py\n```", "harbour/berths.py"),
    ],
)
def test_anything_that_can_be_looked_up_is(repo, text, subject):
    rulings = ruled(repo, "note.md", text)
    assert subject in [each.subject for each in rulings if each.status == "held"]
    assert not outcomes(rulings, "nothing-checked")


@pytest.mark.parametrize(
    "text",
    ["Make it quicker and/or nicer, as on GitHub.", "It must meet TIDE-99 and PORT_KEY.", "```setting\nquicker\n```"],
)
def test_words_that_the_tree_cannot_answer_for_are_not_enough(repo, text):
    assert outcomes(ruled(repo, "work/note.md", text), "nothing-checked") == ["blocks"]


@pytest.mark.parametrize(("other", "blocks"), [("poll", False), ("poll_twice", True)])
def test_one_of_two_names_is_enough(repo, other, blocks):
    text = f"Fix the rounding in `{other}()` or `read_gauge()` in `tides/load.py`."
    assert ("blocks" in outcomes(ruled(repo, "plan.md", text), "name-exists")) is blocks


@pytest.mark.parametrize(("action", "expected"), [("create (or modify if exists)", False), ("create", True)])
def test_a_file_to_create_or_modify_may_be_there(repo, action, expected):
    text = f"| File | Action |\n|---|---|\n| `tides/load.py` | {action} |"
    assert any(each.status == "violated" for each in ruled(repo, "plan.md", text)) is expected


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        ("The file `tools/config.toml` looks like this:", True),
        ("Suggested shape of `tools/config.toml`:", False),
        ("The user's `config.toml` looks like this:", False),
    ],
)
def test_a_sample_must_be_of_this_file_as_it_is(repo, lead, expected):
    rulings = ruled(
        repo, "plan.md", f"{lead}\n```toml\n[gauge]\nport = 1\n```", {"tools/config.toml": "[lint]\nx = 1\n"}
    )
    assert bool(outcomes(rulings, "data-sample")) is expected


@pytest.mark.parametrize(("between", "expected"), [("", True), ("## Storage\n\n", False)])
def test_fields_in_another_section_are_not_those_of_a_file_named_later(repo, between, expected):
    table = "| Field | Type |\n|---|---|\n| `pending` | int |"
    text = f"# Feed\n\n## Models\n\n### Totals\n\n{table}\n\n{between}Jobs are kept in `data/jobs.jsonl`."
    rulings = ruled(repo, "plan.md", text, {"data/jobs.jsonl": '{"id": 1}\n{"id": 2}\n'})
    assert bool(outcomes(rulings, "data-keys")) is expected


@pytest.mark.parametrize(
    ("names", "expected"), [("`build_table`", True), ("tools (build_table, trim_it, pad_it)", False)]
)
def test_a_name_in_a_list_of_things_is_no_call(repo, names, expected):
    code = {"tides/table.py": 'def build_table():\n    open("t.txt", "w").write("x")\n'}
    text = f"In `tides/table.py`:\n\n1. Build the list with {names}.\n2. Validate it.\n3. Save it to disk."
    assert bool(outcomes(ruled(repo, "plan.md", text, code), "write-order")) is expected
