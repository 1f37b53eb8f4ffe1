import hashlib
import os
import subprocess
import sys

import jsonschema
import pytest

import predispatch
from tests.support.packets import APP, FALSE_BODY, PLAN, native
from tests.support.repo import Repo, run


def test_the_report_reads_like_a_compilers(repo):
    repo.commit({**APP, "packets/A01.md": native(body=f"See `src/app.py:1`.\n\n{FALSE_BODY}")})
    result = repo.run("assess", "packets")
    assert result.status == 1
    assert result.out.splitlines()[:5] == [
        "error[path-exists]: `src/ap.py` does not exist. The nearest is `src/app.py`.",
        " --> packets/A01.md:7",
        "7 | Update `src/ap.py`.",
        "  |         ^^^^^^^^^",
        "  = evidence: src/app.py:1: LIMIT = 3",
    ]
    assert "2 held, 1 violated, 0 unverifiable. No model read the prose." in result.out
    assert "held[" not in result.out
    assert "packets/A01.md:5: held[citation-lines]" in repo.run("assess", "packets", "--verbose").out


def test_json_and_packets_fit_the_published_schemas(repo):
    claim = '[[claims]]\nkind = "citation"\nsubject = "src/app.py"\nfirst = 1\n'
    repo.commit({**APP, "packets/A01.md": native(body=FALSE_BODY, header=claim), "packets/bad.md": "+++\nid = \n+++"})
    report = repo.run("assess", "packets", "--format", "json").json
    schemas = repo.run("schema").json
    jsonschema.validate(report, schemas["assessment"], jsonschema.Draft202012Validator)
    packet = report["assessments"][0]["packet"]
    assert packet["sha256"] == hashlib.sha256((repo.root / "packets/A01.md").read_bytes()).hexdigest()
    assert (packet["id"], packet["source"]) == ("A01", "packets/A01.md")
    validator = jsonschema.Draft202012Validator(repo.run("schema", "packet").json)
    assert validator.is_valid({"id": "A01", "goal": "x", "claims": [{"kind": "citation", "subject": "a", "first": 1}]})
    assert not validator.is_valid({"id": "A01", "goal": "x", "claims": [{"kind": "citation", "subject": "a"}]})
    assert not validator.is_valid({"id": "A01"})


def test_assess_leaves_the_work_tree_the_index_and_the_refs_as_they_were(repo):
    repo.commit({**APP, "old.py": "pass\n", "plan.md": PLAN + "\nUpdate `old.py` and `src/gone.py`.\n"})
    repo.write({"staged.py": "pass\n", "untracked.py": "pass\n", "old.py": None})
    repo.git("add", "staged.py")
    os.utime(repo.root / "src/app.py", (1, 1))  # so that anything which refreshes the index would rewrite it

    def snapshot():
        return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in repo.root.rglob("*")}

    before = snapshot()
    for options in ((), ("--at", "HEAD"), ("--strict", "--all")):
        assert repo.run("assess", "plan.md", *options).status == 1
    assert snapshot() == before


def test_a_repositorys_own_config_runs_nothing(repo, tmp_path):
    repo.commit({**APP, ".gitattributes": "* filter=spy diff=spy\n", "plan.md": PLAN + "\nUpdate `src/gone.py`.\n"})
    for key in ("core.fsmonitor", "filter.spy.clean", "filter.spy.smudge", "diff.spy.textconv", "core.pager"):
        repo.git("config", key, f"touch {tmp_path}/ran; cat")
    repo.write({"src/app.py": "LIMIT = 4\n"})
    assert repo.run("assess", "plan.md").status == repo.run("assess", "HEAD:plan.md", "--at", "HEAD").status == 1
    assert not (tmp_path / "ran").exists()


def test_every_kind_of_target(repo, tmp_path):
    first = repo.commit({**APP, "docs/plan.md": PLAN})
    repo.commit({"src/app.py": None})
    repo.git("clone", "--bare", ".", tmp_path / "bare.git")

    def verdicts(result):
        return [(each["packet"]["key"], each["verdict"]) for each in result.json["assessments"]]

    json, second = ("--format", "json"), "docs/plan.md#2"
    assert verdicts(repo.run("assess", "docs", *json)) == [("docs/plan.md#1", "ready"), (second, "recut")]
    assert verdicts(run(repo.root / "docs", "assess", "plan.md#2", "--at", first, *json)) == [(second, "ready")]
    assert verdicts(run(tmp_path, "assess", f"HEAD:{second}", "--repo", "bare.git", "--at", first, *json)) == [
        (second, "ready")
    ]
    assert verdicts(repo.run("assess", "-", "--at", first, *json, stdin="Update `src/app.py`.")) == [
        ("<stdin>", "ready")
    ]


def test_other_markdown_beside_packets_is_skipped_and_a_bad_packet_hides_nothing(repo):
    repo.commit(
        {**APP, "packets/A01.md": native(), "packets/README.md": "# About", "packets/A02.md": "+++\nid = 'A02'\n+++\n"}
    )
    result = repo.run("assess", "packets")
    assert result.status == 2
    assert "packets/A02.md:1: `goal` is missing" in result.err
    assert "ready   A01" in result.out
    assert "Skipped 1 file with no task: packets/README.md" in result.out


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ('+++\nid = "A01"\ngoal = \n+++\n', (), "task.md:3: invalid TOML"),
        ('+++\nid = "A01"\n', (), "task.md:1: the front matter has no closing"),
        (
            native(header='[[claims]]\nkind = "paht"\n'),
            (),
            "task.md:4: unknown kind of claim `paht`. Did you mean `path`?",
        ),
        (native(header='[[claims]]\nkind = "path"\n'), (), "task.md:4: `subject` is missing"),
        (b"\x89PNG\0\0", (), "task.md:1: this is a binary file"),
        (b" \n", (), "task.md:1: the file is empty"),
        (native(), ("--at", "nowhere"), "unknown revision `nowhere`"),
        (native(), ("--at", "--output=x"), "unknown revision"),
        (native(), ("--repo", "absent"), "absent: no such folder"),
        (native(), ("absent.md",), "absent.md: no such file"),
    ],
)
def test_bad_input_gets_one_clear_message(repo, content, arguments, message):
    repo.commit({**APP, "task.md": content})
    result = repo.run("assess", "task.md", *arguments)
    assert result.status == 2
    assert message in result.err
    assert result.err.count("\n") == 1


def test_outside_a_repository(tmp_path):
    (tmp_path / "task.md").write_text(native())
    result = run(tmp_path, "assess", "task.md", "--format", "json")
    assert result.status == 2
    assert "not a git repository" in result.json["error"]


def test_a_path_in_an_absent_submodule_is_unverifiable(repo, tmp_path):
    library = Repo.create(tmp_path / "library")
    repo.commit({**APP, "plan.md": "Update `src/app.py`. Read `vendor/lib/core.py`."})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{library.commit()},vendor/lib")
    result = repo.run("assess", "plan.md")
    assert result.status == 0
    assert "unverifiable[path-exists]: `vendor/lib/core.py` is inside the submodule `vendor/lib`" in result.out
    assert repo.run("assess", "plan.md", "--strict").status == 1


def test_a_cited_commit_that_exists_holds(repo):
    commit = repo.commit(APP, "Set the limit")
    ruling = repo.run("assess", "-", "--format", "json", stdin=f"Revert commit {commit[:9]}.").json["assessments"][0][
        "rulings"
    ][0]
    assert (ruling["rule"], ruling["status"]) == ("commit-exists", "held")
    assert "Set the limit" in ruling["evidence"][0]["output"]


@pytest.mark.parametrize("colour", ["", "1"])
def test_a_packets_text_stays_text(repo, colour):
    repo.commit({**APP, "plan.md": "Update `src/ap.py` \x1b[2J\x1b]0;x\x07 [bold red]now[/bold red] [/oops]."})
    environment = {**os.environ, "FORCE_COLOR": colour, "NO_COLOR": "", "TERM": "xterm"}
    command = [sys.executable, "-m", "predispatch", "assess", "plan.md"]
    out = subprocess.run(command, cwd=repo.root, env=environment, capture_output=True, text=True).stdout
    assert "\\x1b[2J\\x1b]0;x\\x07 [bold red]now[/bold red] [/oops]" in out
    assert ("\x1b[" in out) == bool(colour)


def test_a_rule_can_be_switched_off(repo):
    repo.commit({**APP, "plan.md": "Update `src/app.py:900`.", "predispatch.toml": 'disable = ["citation-lines"]'})
    assert repo.run("assess", "plan.md").status == 0
    repo.write({"predispatch.toml": 'disable = ["citation-line"]'})
    assert "predispatch.toml:1: unknown rule `citation-line`" in repo.run("assess", "plan.md").err


def test_every_public_name_resolves(repo):
    assert all(getattr(predispatch, name) is not None for name in predispatch.__all__)
    repo.commit({**APP, "task.md": native()})
    report = predispatch.assess_packets(repo.root / "task.md", repo=repo.root, options=predispatch.Options(at="HEAD"))
    assert report.ready
    assert report.assessments[0].counts[predispatch.Status.HELD] == 1


def test_a_bug_is_not_taken_for_a_verdict(repo, monkeypatch):
    repo.commit({**APP, "task.md": native()})
    monkeypatch.delenv("PREDISPATCH_DEBUG")
    monkeypatch.setattr("predispatch.assess.pipeline.Pipeline.rule_on", lambda *_: [][0])
    result = repo.run("assess", "task.md")
    assert result.status == 3
    assert "IndexError: list index out of range. This is a bug" in result.err
    assert repo.run("assess", "--nonsense").status == 2
