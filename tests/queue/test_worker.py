import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.queues import enqueue, listed, packet, states
from tests.support.repo import Repo

BRANCH = "predispatch/integration"
# Writes the file that `packet` promises by default.
WORK = 'echo "$PREDISPATCH_PACKET_ID" > "src/$(echo "$PREDISPATCH_PACKET_ID" | tr A-Z a-z).txt"'


def run(repo, script, *options):
    result = repo.run("run", "--format", "json", *options, "--", "sh", "-c", script)
    return result.status, result.json


def landed(repo, branch=BRANCH):
    return repo.git("log", "--reverse", "--format=%(trailers:key=Predispatch-Id,valueonly)", branch).split()


def verify(command):
    return f"## Verify\n```bash\n{command}\n```\n"


def settings(**worker):
    return {"predispatch.toml": "[worker]\n" + "".join(f"{key} = {json.dumps(worker[key])}\n" for key in worker)}


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_work_lands_in_order_and_the_users_checkout_is_untouched(repo, db, tmp_path):
    enqueue(
        repo,
        packet("A", requires=["B"], front='tier = "basic"', body=verify("test -f src/a.txt && test -f src/b.txt")),
        packet("B"),
        packet("C"),
    )
    before = repo.git("status", "--porcelain"), repo.git("rev-parse", "HEAD")
    seen = f"{tmp_path}/$PREDISPATCH_PACKET_ID"
    status, summary = run(repo, f"cat > {seen}.in; env > {seen}.env; {WORK}", "--jobs", 3)
    assert (status, sorted(summary["done"]), sorted(summary["unverified"])) == (0, ["A", "B", "C"], ["B", "C"])
    assert sorted(landed(repo)) == ["A", "B", "C"]
    assert landed(repo).index("B") < landed(repo).index("A")
    assert (tmp_path / "A.in").read_bytes() == (repo.root / "packets/A.md").read_bytes()
    environment = (tmp_path / "A.env").read_text()
    assert {"PREDISPATCH_TIER=basic", "PREDISPATCH_ATTEMPT=1"} <= set(environment.split("\n"))
    assert "PREDISPATCH_DB" not in environment
    assert listed(repo)["A"]["sha256"] in repo.git("show", "-s", listed(repo)["A"]["commit"])
    assert (repo.git("status", "--porcelain"), repo.git("rev-parse", "HEAD")) == before
    assert repo.git("branch", "--format=%(refname:short)").split() == ["main", BRANCH]
    assert len(repo.git("worktree", "list").split("\n")) == 1


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("echo x > src/extra.txt", "src/extra.txt, which is outside"),
        ("git mv src/tides.txt src/a.txt -f && git -c user.name=a -c user.email=a@b commit -qm x", "src/tides.txt"),
        ("git update-index --assume-unchanged check.sh; echo true > check.sh", "check.sh, a planted file"),
        ("mkdir -p .predispatch; echo {} > .predispatch/x.json", "pins and waivers"),
        ("echo 'strict = false' > predispatch.toml", "settings in predispatch.toml"),
        ("printf '[tool.predispatch]\\nstrict = false' > pyproject.toml", "settings in pyproject.toml"),
        ("echo 'Anything goes.' >> packets/A.md", "packets/A.md, which is outside"),
        ("rm src/a.txt; echo All done.", "changed nothing"),
        ("echo 'API Error: 429 rate_limit_error' > src/a.txt", "The check `sh check.sh` ended with status 1"),
    ],
)
def test_the_agent_is_not_believed(repo, script, said):
    planted = {"packets/supplied/A/check.sh": "cat src/a.txt; grep -qx A src/a.txt\n"}
    enqueue(repo, packet("A", body=verify("sh check.sh")), planted)
    status, summary = run(repo, f"{WORK}; {script}")
    entry = listed(repo)["A"]
    assert (status, summary["sent_back"], summary["attempts"], landed(repo)) == (1, ["A"], 2, [])
    assert (entry["state"], [each["class"] for each in entry["failures"]]) == ("recut", ["unknown", "unknown"])
    assert said in entry["reason"]


def test_marks_lock_files_and_what_the_setup_made_are_no_trespass(repo):
    enqueue(repo, packet("A", body="- [ ] Write it\n"), settings(setup="echo x > made.txt; echo x >> src/tides.txt"))
    tick = "sed 's/\\[ \\]/[x]/' packets/A.md > t && mv t packets/A.md"
    assert run(repo, f"test -f made.txt && {WORK} && {tick} && echo x > uv.lock")[0] == 0
    assert repo.git("diff", "--name-only", "main", BRANCH).split() == ["packets/A.md", "src/a.txt", "uv.lock"]


def test_an_open_boundary_does_not_block_but_a_forbidden_path_does(repo):
    front = '+++\nid = "{0}"\ngoal = "Do it"\nforbidden_paths = ["{1}"]\n+++\nCreate `src/{2}.txt`.\n'
    enqueue(repo, {"packets/A.md": front.format("A", "docs", "a"), "packets/B.md": front.format("B", "*.log", "b")})
    run(repo, f"{WORK}; echo x > $PREDISPATCH_PACKET_ID.log")
    assert states(repo) == {"A": "done", "B": "recut"}


def test_planted_files_land_and_inputs_do_not(repo):
    enqueue(repo, packet("A"), {"packets/supplied/A/tests/a.sh": "true\n", "predispatch.toml": 'inputs = ["data/"]'})
    repo.write({"data/gauge.csv": "1,2\n"})
    assert run(repo, f"test -f tests/a.sh && test -f data/gauge.csv && {WORK}")[0] == 0
    assert repo.git("diff", "--name-only", "main", BRANCH).split() == ["src/a.txt", "tests/a.sh"]


def test_only_checks_that_should_pass_at_the_end_are_run(repo, tmp_path):
    steps = (
        "# Plan\n\n### Task 1: Add a\n\n- Create: `src/a.txt`\n\n"
        "Verify: `grep -q missing src/tides.txt`\nExpected: FAIL\n\n"
        "Verify: `test -f src/a.txt`\nExpected: PASS\n\n```bash\ngit commit -m 'Add a'\n```\n"
    )
    enqueue(repo, {"plan.md": steps}, settings(verify="false"), target="plan.md")
    status, summary = run(repo, "echo a > src/a.txt")
    assert (status, summary["done"], summary["unverified"]) == (0, ["plan.md#1"], [])


def test_the_verify_setting_serves_a_packet_with_no_check(repo):
    enqueue(repo, packet("A"), packet("B"), settings(verify="test ! -f src/b.txt"))
    summary = run(repo, WORK)[1]
    assert (summary["done"], summary["unverified"], summary["sent_back"]) == (["A"], [], ["B"])
    assert repo.git("show", f"{summary['outcomes'][-1]['branch']}:src/b.txt") == "B"


def test_a_failing_setup_is_the_environments_fault(repo):
    enqueue(repo, packet("A"), settings(setup="echo 'AssertionError: no compiler'; exit 1"))
    status, summary = run(repo, WORK)
    entry = listed(repo)["A"]
    assert (status, summary["ended"], entry["state"], entry["attempts"]) == (3, "paused", "waiting", 0)
    assert {each["class"] for each in entry["failures"]} == {"environment"}


def test_a_review_gets_the_diff_and_the_invariants_and_can_veto(repo, tmp_path):
    invariant = '[[invariants]]\nid = "tidy"\nassert = "It stays tidy"'
    enqueue(repo, packet("A", front=invariant))
    review = f'cat > {tmp_path}/given; test "$PREDISPATCH_ATTEMPT" = 2'
    status, summary = run(repo, WORK, "--review", review)
    assert (status, [each["result"] for each in summary["outcomes"]]) == (0, ["retry", "done"])
    assert {"- tidy: It stays tidy", "+++ b/src/a.txt", "+A"} <= set((tmp_path / "given").read_text().split("\n"))


def overlapping(tmp_path, script):
    """Neither agent ends before both have started from the same commit."""
    wait = f"touch {tmp_path}/$PREDISPATCH_PACKET_ID; until [ -e {tmp_path}/A -a -e {tmp_path}/B ]; do sleep 0.05; done"
    return f"{wait}; {script}"


@pytest.mark.parametrize(("limit", "results"), [(5, ["conflict", "done", "done"]), (1, ["block", "done"])])
def test_a_conflict_is_retried_on_the_new_tip_up_to_a_limit(repo, db, tmp_path, limit, results):
    enqueue(repo, packet("A"), packet("B"), {"predispatch.toml": f"[queue]\nmax_conflicts = {limit}\n"})
    summary = run(repo, overlapping(tmp_path, f"{WORK}; echo $PREDISPATCH_PACKET_ID >> uv.lock"), "--jobs", 2)[1]
    assert sorted(each["result"] for each in summary["outcomes"]) == results
    assert repo.git("show", f"{BRANCH}:uv.lock").split() == landed(repo)
    assert summary["attempts"] == results.count("done")


def test_work_is_verified_on_top_of_what_landed_before_it(repo, tmp_path):
    enqueue(repo, packet("A"), packet("B"), settings(verify="test ! -f src/a.txt -o ! -f src/b.txt"))
    run(repo, overlapping(tmp_path, WORK), "--jobs", 2)
    assert (len(landed(repo)), sorted(states(repo).values())) == (1, ["done", "recut"])


def test_workers_in_other_clones_share_the_branch_through_a_remote(repo, db, tmp_path):
    enqueue(repo, packet("A"), packet("B", requires=["A"], edit="src/a.txt", front='gate = "human"'))
    repo.git("clone", "-q", "--bare", ".", tmp_path / "hub")
    repo.git("clone", "-q", tmp_path / "hub", tmp_path / "other")
    repo.git("remote", "add", "origin", tmp_path / "hub")
    assert run(repo, WORK, "--remote", "origin")[1]["done"] == ["A"]
    repo.run("queue", "approve", "B")
    assert run(Repo(tmp_path / "other"), "echo B >> src/a.txt", "--remote", "origin")[0] == 0
    assert Repo(tmp_path / "hub").git("show", f"{BRANCH}:src/a.txt") == "A\nB"


def test_work_never_lands_on_a_branch_that_is_checked_out(repo):
    enqueue(repo, packet("A"))
    result = repo.run("run", "--branch", "main", "--", "true")
    assert (result.status, "main is checked out" in result.err, states(repo)) == (2, True, {"A": "waiting"})


def test_a_missing_agent_costs_nothing(repo):
    enqueue(repo, packet("A"))
    result = repo.run("run", "--", "no-such-agent")
    assert (result.status, "cannot run `no-such-agent`" in result.err, states(repo)) == (3, True, {"A": "waiting"})


def test_the_cap_on_cost_stops_new_attempts(repo):
    enqueue(repo, packet("A"), packet("B"), packet("C"))
    said = json.dumps({"type": "result", "subtype": "success", "result": "Done.", "total_cost_usd": 0.75})
    result = repo.run("run", "--max-cost", 1, "--", "sh", "-c", f"{WORK}; echo '{said}'")
    assert (result.status, states(repo)) == (1, {"A": "done", "B": "done", "C": "waiting"})
    assert result.out.endswith(f"2 done (2 unverified) on {BRANCH}, 0 sent back. Spent 2 attempts and $1.50.\n")


def test_a_quota_is_slept_through_though_the_agent_exits_with_zero(repo, tmp_path):
    enqueue(repo, packet("A"), {"predispatch.toml": "[queue]\nquota_pause = 0.3\n"})
    said = json.dumps({"type": "result", "is_error": True, "result": "Credit balance is too low"})
    status, summary = run(repo, f"if mkdir {tmp_path}/once; then echo '{said}'; else {WORK}; fi")
    assert (status, [each["result"] for each in summary["outcomes"]], summary["attempts"]) == (0, ["pause", "done"], 1)


def test_a_time_limit_ends_the_whole_group_and_is_unknown(repo, tmp_path):
    enqueue(repo, packet("A", front="max_attempts = 1"))
    run(repo, f"echo 'API Error: 529 Overloaded'; sleep 60 & echo $! > {tmp_path}/pid; wait", "--timeout", 1)
    assert [each["class"] for each in listed(repo)["A"]["failures"]] == ["unknown"]
    until(lambda: not is_alive(int((tmp_path / "pid").read_text())))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL, "cancel"])
def test_nothing_outlives_a_worker_or_its_lease(repo, tmp_path, ending):
    enqueue(repo, packet("A"))
    script = f"sleep 60 & echo $! > {tmp_path}/new; mv {tmp_path}/new {tmp_path}/pid; wait"
    command = [sys.executable, "-m", "predispatch", "run", "--lease", "1", "--", "sh", "-c", script]
    with subprocess.Popen(command, cwd=repo.root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as worker:
        until((tmp_path / "pid").exists)
        repo.run("queue", "cancel", "A") if ending == "cancel" else worker.send_signal(ending)
    until(lambda: not is_alive(int((tmp_path / "pid").read_text())))
    assert worker.returncode == {signal.SIGKILL: -9, "cancel": 0}.get(ending, 130)
    repo.run("queue", "retry", "A") if ending == "cancel" else None
    assert (run(repo, WORK)[0], listed(repo)["A"]["attempts"]) == (0, 1)
    assert list(Path(os.environ["HOME"]).glob(".cache/predispatch-worktrees/*/*")) == []
