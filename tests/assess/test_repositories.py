"""Every kind of repository works through the commands, or says what it lacks."""

import pytest

from tests.support.repo import Repo
from tests.support.shop import FILES, HEADER, SOUND, outcomes

PROJECT = {**FILES, "packets/A1.md": HEADER + SOUND}


def clone(repo, *options):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", *options, repo.root.as_uri(), repo.root.with_name("the copy"))
    return Repo(repo.root.with_name("the copy"))


def sparse(repo, *options):
    copy = clone(repo, "--sparse", *options)
    copy.git("sparse-checkout", "set", "--sparse-index", "packets", ".predispatch")
    return copy


def sha256(repo):
    other = Repo.create(repo.root.with_name("long ids"), "--object-format=sha256")
    other.commit(PROJECT)
    return other


def linked(repo):
    repo.git("worktree", "add", "-q", repo.root.with_name("linked"))
    return Repo(repo.root.with_name("linked"))


def submodule(repo):
    outer = Repo.create(repo.root.with_name("outer"))
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", repo.root, "lib")
    outer.commit()
    return Repo(outer.root / "lib")


def assess(repo, *options):
    return outcomes(repo.run("assess", "packets", "--format", "json", *options))


KINDS = {
    "shallow": lambda repo: clone(repo, "--depth=1"),
    "partial": lambda repo: clone(repo, "--filter=blob:none"),
    **{each.__name__: each for each in (sparse, sha256, linked, submodule)},
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_same_rulings_and_a_place_in_the_queue(repo, kind):
    repo.commit({"old.txt": "gone"})
    repo.commit({**PROJECT, "old.txt": None})
    other = KINDS[kind](repo)
    assert assess(other, "--pin") == assess(repo)
    for command in ("ground", "ground rate_for", "gate packets/A1.md", "queue add packets"):
        result = other.run(*command.split())
        assert result.status == 0, (command, result)


@pytest.mark.parametrize("options", [(), ("--at", "HEAD")])
def test_content_that_was_never_fetched_proves_nothing(repo, options):
    repo.commit(PROJECT)
    copy = sparse(repo, "--filter=blob:none")
    result = copy.run("assess", "packets", "--format", "json", *options)
    assert "violated" not in {status for _, _, status, _ in outcomes(result)}, result.out
    assert "lacks the content" in result.out
    assert copy.run("ground").status == 0
    assert "lacks the content" in copy.run("ground", "shop/tax.py").out


@pytest.mark.parametrize("options", [(), ("--at", "HEAD")])
def test_a_name_that_a_submodule_defines_is_not_called_missing(repo, options):
    repo.commit(FILES)
    outer = Repo(submodule(repo).root.parent)
    outer.commit({"app.py": "x = 1\n", "plan.md": "# Plan\nIn `app.py`, call the existing `rate_for()`.\n"})
    assert outer.run("assess", "plan.md", *options).status == 0


def test_with_no_commit_the_work_tree_is_assessed_and_the_gate_says_what_it_needs(repo):
    repo.write(PROJECT)
    repo.git("add", "-A")
    assert {status for _, _, status, _ in assess(repo, "--pin")} == {"held"}
    assert repo.run("ground").status == 0
    for command in ("gate packets/A1.md", "queue add packets", "assess --changed HEAD"):
        result = repo.run(*command.split())
        assert result.status == 2 and "no commit yet" in result.err, (command, result)


@pytest.mark.parametrize("home", [clone, linked])
def test_packets_pins_and_waivers_that_a_sparse_checkout_leaves_out_still_count(repo, home):
    repo.commit({**FILES, "packets/A1.md": HEADER + SOUND + "\nRead `shop/gone.py`.\n"})
    assert repo.run("waive", "packets/A1.md", "shop/gone.py", "--reason", "It is generated").status == 0
    assert repo.run("assess", "packets", "--pin").status == 0
    repo.commit()
    copy = home(repo)
    copy.git("sparse-checkout", "set", "shop")
    assert not (copy.root / ".predispatch").exists()
    assert assess(copy) == assess(repo)
    for command in ("assess packets/A1.md", "gate packets/A1.md"):
        result = copy.run(*command.split())
        assert result.status == 0, (command, result)
    assert "no such file" in copy.run("assess", "packets/A2.md").err


def test_a_backtest_leaves_out_the_plans_that_a_shallow_clone_starts_with(repo):
    repo.commit({"old.py": "x = 1\n", "docs/plans/a.md": "# Plan\n\nModify `old.py`.\n"})
    repo.commit({"old.py": None, "new.py": "y = 2\n"})
    for each in (repo, clone(repo, "--depth=1")):
        result = each.run("backtest", "--format", "json").json
        assert result["sent_back"] == []
    assert "shallow" in result["warnings"][0]
