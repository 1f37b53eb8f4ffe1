"""Past a limit the refusal is clear, and no input ends in a traceback."""

import pytest

from predispatch.core import limits
from tests.support.shop import FILES, HEADER, SOUND

TASK = "# Plan\n### Task 1: Read\n"
MERGES = "a0: &a0 {id: x}\n" + "".join(f"a{at + 1}: &a{at + 1} {{<<: [*a{at}, *a{at}]}}\n" for at in range(60))
DEEP = "a: " + "[" * 200_000
REFUSED = {
    "bytes": ("x" * (limits.PLAN_BYTES + 1), "larger than 16 MiB"),
    "lines": ("x\n" * (limits.PLAN_LINES + 1), "more than 100,000 lines"),
    "task lines": (TASK + "```\n" + "x\n" * (limits.TASK_LINES + 1), "limit for one task"),
    "task characters": (TASK + "```\n" + "x" * (limits.TASK_CHARACTERS + 1), "limit for one task"),
    "spans": (TASK + "- `a` `b`\n" * limits.TASK_SPANS, "limit for one task"),
    "preamble": (
        "- `a` `b`\n" * limits.TASK_SPANS + "\n### Task 1: Read\nx\n### Task 2: Write\nx\n",
        "limit for one task",
    ),
    "front matter": (HEADER.replace("id =", "#\n" * limits.FRONT_MATTER_LINES + "id ="), "more than 2,000 lines"),
    "dotted key": (HEADER.replace("id =", "a." * 50_000 + "a = 1\nid ="), "100 levels"),
    "number": (HEADER.replace("id =", f"a = {'9' * 5000}\nid ="), "invalid TOML"),
    "aliases": (f"---\nid: A\ngoal: b\n{MERGES}---\n", "aliases expand"),
    "own alias": ("---\nid: A\ngoal: b\nclaims: &a [*a]\n---\n", "aliases expand"),
    "nesting": (f"---\nid: A\ngoal: b\n{DEEP}\n---\n", "100 levels"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_plan_past_a_limit_is_refused(repo, name):
    text, cause = REFUSED[name]
    repo.commit({"plan.md": text.encode()})
    for target in ("plan.md", "HEAD:plan.md"):
        result = repo.run("assess", target)
        assert result.status == 2 and cause in result.err, result.err


@pytest.mark.parametrize("text", [MERGES, DEEP], ids=["aliases", "nesting"])
def test_yaml_past_a_limit_proves_nothing(repo, text):
    plan = "Read `package.json`. `rows.yaml` has the key `size`.\n\nRun: `pnpm --filter web build`\n"
    repo.commit({"plan.md": plan, "package.json": "{}", "rows.yaml": text, "pnpm-workspace.yaml": text})
    (assessment,) = repo.run("assess", "plan.md", "--format", "json").json["assessments"]
    assert [each["status"] for each in assessment["rulings"] if "is not valid YAML" in each["reason"]] == [
        "unverifiable"
    ]


def test_a_pin_with_an_endless_number_is_a_damaged_one(repo):
    pin = f'{{"schema": {"9" * 5000}}}'
    repo.commit({**FILES, "packets/A1.md": HEADER + SOUND, ".predispatch/assessments/A1.json": pin})
    result = repo.run("gate", "packets/A1.md")
    assert result.status in (1, 2) and "invalid JSON" in result.out + result.err


def test_a_parameter_that_lost_its_name(repo):
    code = "def read_gauge(path,path,, *, strict=False): ...\n"
    repo.commit({"load.py": code, "plan.md": "Call the existing `read_gauge(path, strict=True)` in `load.py`."})
    assert repo.run("assess", "plan.md").status in (0, 1)


def test_a_manifest_past_the_limit_is_refused(repo):
    with (repo.root / "plans.jsonl").open("wb") as file:
        file.truncate(limits.MANIFEST_BYTES + 1)
    result = repo.run("backtest", "--manifest", "plans.jsonl", "--repos", ".")
    assert result.status == 2 and "larger than 64 MiB" in result.err
