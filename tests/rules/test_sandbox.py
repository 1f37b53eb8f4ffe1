"""`--run`, with the real bubblewrap and the real ruff."""

import json
import shutil
import socket

import pytest

from predispatch.rules.sandboxed import sandbox

pytestmark = pytest.mark.skipif(shutil.which("bwrap") is None, reason="needs bubblewrap")


def packet(command=None, **more):
    claim = {"kind": "command", "subject": command, **more}
    table = "[[claims]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in claim.items())
    return {"packets/A.md": f'+++\nid = "A"\ngoal = "Load"\n{table if command else ""}+++\n'}


def ruling(repo, rule, *options):
    result = repo.run("assess", "packets/A.md", "--format", "json", *options)
    return next(each for each in result.json["assessments"][0]["rulings"] if each["rule"] == rule)


def ran(repo, command, **more):
    repo.commit({"data/a.csv": "a\n" * 112, **packet(command, **more)})
    return ruling(repo, "command-output", "--run")


def test_the_output_is_the_evidence(repo):
    found = ran(repo, "wc -l < data/a.csv", output="112")
    assert (found["status"], found["evidence"]) == ("held", [{"command": "wc -l < data/a.csv", "output": "112"}])


@pytest.mark.parametrize("stated", [{"output": "12"}, {"status": 1}])
def test_another_answer_blocks(repo, stated):
    found = ran(repo, "wc -l < data/a.csv", **stated)
    assert (found["status"], found["blocking"]) == ("violated", True)


def test_nothing_runs_without_the_flag(repo, monkeypatch):
    repo.commit(packet("true"))
    monkeypatch.setattr(sandbox.Sandbox, "run", lambda *_: pytest.fail("a command was run"))
    assert ruling(repo, "command-output")["status"] == "unverifiable"


def test_the_tree_is_read_only(repo):
    assert "Read-only" in ran(repo, "echo b > data/a.csv")["evidence"][0]["output"]
    assert repo.git("status", "--porcelain") == ""


def test_a_server_on_this_machine_is_out_of_reach(repo):
    with socket.create_server(("127.0.0.1", 0)) as server:
        found = ran(repo, f"echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]}")
    assert "refused" in found["evidence"][0]["output"]


def test_it_sees_only_what_a_worker_would(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("TIDE_NOTE", "high")
    (tmp_path / "beside.txt").write_text("a")
    repo.write({".gitignore": "notes.txt", "notes.txt": "a"})
    assert ran(repo, 'test -z "$TIDE_NOTE" -a ! -e notes.txt -a ! -e ../beside.txt -a -e data')["status"] == "held"


@pytest.mark.parametrize(
    ("command", "reason"),
    [("sleep 30", "more than 0.5 seconds"), ("yes", "more than 64 KiB"), ("nonesuch", "not installed")],
)
def test_a_command_that_cannot_finish_is_unverifiable(repo, monkeypatch, command, reason):
    monkeypatch.setattr(sandbox, "SECONDS", 0.5 if "sleep" in command else 30)
    found = ran(repo, command)
    assert found["status"] == "unverifiable"
    assert reason in found["reason"]


@pytest.mark.parametrize(("mebibytes", "status"), [(8, "held"), (256, "unverifiable")])
def test_memory_is_limited(repo, monkeypatch, mebibytes, status):
    monkeypatch.setattr(sandbox, "MEMORY_BYTES", 128 * 2**20)
    found = ran(repo, f"python -c 'bytearray({mebibytes} * 2**20)' > /dev/null")
    assert found["status"] == status
    assert ("out of memory" in found["reason"]) is (status == "unverifiable")


def test_only_scratch_folders_take_files(repo):
    assert ran(repo, "touch /tmp/a /dev/shm/a && ! touch /dev/a")["status"] == "held"


@pytest.mark.parametrize(("program", "reason"), [(None, "install bubblewrap"), ("/bin/false", "cannot start")])
def test_with_no_sandbox_nothing_is_run(repo, monkeypatch, program, reason):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name, **more: program if name == "bwrap" else which(name, **more))
    found = ran(repo, "false", status=1)
    assert found["status"] == "unverifiable"
    assert reason in found["reason"]


def test_a_commit_is_run_as_it_was(repo):
    first = repo.commit({"a.txt": "old", "show.sh": "#!/bin/sh\ncat a.txt", **packet("./show.sh", output="old")})
    repo.commit({"a.txt": "new"})
    assert ruling(repo, "command-output", "--run", "--at", first)["status"] == "held"


@pytest.mark.parametrize(("reads", "after_unrelated"), [([], 1), (["data"], 0)])
def test_a_pin_stands_until_what_the_command_read_changes(repo, reads, after_unrelated):
    repo.commit({"data/a.csv": "a\n"})
    repo.write(packet("cat data/a.csv", output="a", reads=reads))
    assert repo.run("assess", "packets/A.md", "--run", "--pin").status == 0
    repo.commit()
    assert repo.run("gate", "packets/A.md").status == 0
    repo.commit({"other.txt": "a"})
    assert repo.run("gate", "packets/A.md").status == after_unrelated
    repo.commit({"data/a.csv": "b\n"})
    refused = repo.run("gate", "packets/A.md")
    assert refused.status == 1
    assert "--run" in refused.err


RUFF = '[lint]\nselect = ["S101", "I"]\n[lint.per-file-ignores]\n"tests/*" = ["S101"]\n'


@pytest.mark.parametrize(("path", "status"), [("tests/test_a.py", "held"), ("checks/test_a.py", "violated")])
def test_a_planted_file_is_linted_where_it_will_land(repo, path, status):
    repo.commit({"ruff.toml": RUFF, f"packets/supplied/A/{path}": "assert 1\n", **packet()})
    found = ruling(repo, "planted-lint", "--run")
    assert found["status"] == status
    assert ("S101" in found["evidence"][0]["output"]) is (status == "violated")


def test_the_gate_admits_a_packet_of_which_only_a_command_checked_anything(repo):
    repo.commit({"ruff.toml": RUFF, "packets/supplied/A/tests/test_a.py": "assert 1\n", **packet()})
    assert repo.run("assess", "packets/A.md").status == 1
    assert repo.run("assess", "packets/A.md", "--run", "--pin").status == 0
    assert repo.run("gate", "packets/A.md").status == 0


def test_imports_are_sorted_as_they_will_be_once_the_module_exists(repo):
    files = packet()
    files["packets/A.md"] += "Create `tides/load.py`.\n"
    repo.commit({"ruff.toml": RUFF, "packets/supplied/A/tests/a.py": "import yaml\n\nimport tides.load\n", **files})
    assert ruling(repo, "planted-lint", "--run")["status"] == "held"


def test_a_lint_ruling_goes_stale_with_the_configuration_alone(repo):
    files = {"packets/A.md": packet()["packets/A.md"] + "Create `tides/load.py`.\n"}
    repo.commit({"ruff.toml": RUFF, "packets/supplied/A/tests/test_a.py": "assert 1\n", **files})
    assert repo.run("assess", "packets/A.md", "--run", "--pin").status == 0
    repo.commit({"other.py": ""})
    assert repo.run("gate", "packets/A.md").status == 0
    repo.commit({"tests/ruff.toml": '[lint]\nselect = ["S101"]\n'})
    assert repo.run("gate", "packets/A.md").status == 1
