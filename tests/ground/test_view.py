import os
import unicodedata

import pytest

from predispatch.core.change import Action, Change
from predispatch.core.errors import InputError, OutOfReach
from predispatch.ground.answers import answer_digest
from predispatch.ground.footprint import recording
from predispatch.ground.git import open_repository
from predispatch.ground.history import removal
from predispatch.ground.ignore import ignored_by
from predispatch.ground.tree import Kind
from predispatch.ground.view import open_ground
from tests.support.repo import Repo

FILES = {"src/app.py": "import os\nLIMIT = 3\n", "src/lib/util.py": "pass\n", "README.md": "Tides\n"}


@pytest.fixture
def ground_of():
    opened = []

    def build(folder, at=None, inputs=()):
        opened.append(open_repository(folder))
        return open_ground(opened[-1], at, inputs)

    yield build
    for repository in opened:
        repository.close()


def change(action, path, origin=None):
    return Change(action, path, "A01", "packets/A01.md", 1, origin=origin)


@pytest.fixture(params=["work tree", "commit", "bare", "sha256", "linked", "shallow", "sparse"])
def ground(request, tmp_path, ground_of):
    repo = Repo.create(tmp_path / "origin", *(["--object-format=sha256"] if request.param == "sha256" else []))
    repo.commit(FILES)
    copy = tmp_path / "a copy"
    making = {
        "bare": ("clone", "--bare", ".", copy),
        "linked": ("worktree", "add", "--detach", copy),
        "shallow": ("clone", "--depth=1", repo.root.as_uri(), copy),
        "sparse": ("clone", "--sparse", ".", copy),
    }
    if request.param in making:
        repo.git(*making[request.param])
        return ground_of(copy)
    return ground_of(repo.root / "src", "HEAD" if request.param == "commit" else None)


def test_every_kind_of_repository_gives_the_same_answers(ground):
    assert [ground.kind(path) for path in ("src", "src/app.py", "sr", "../x")] == [
        "folder",
        "file",
        "missing",
        "outside",
    ]
    assert ground.lines("src/app.py") == ["import os", "LIMIT = 3"]
    assert ground.children("src") == ["app.py", "lib/"]
    assert ground.named("lib/util.py") == ground.glob("**/u*.py") == ["src/lib/util.py"]
    assert ground.blob_id("src/app.py") == ground.tree.repository.git("rev-parse", "HEAD:src/app.py").decode().strip()
    assert [(hit.path, hit.line) for hit in ground.search("Tides", word=True)] == [("README.md", 1)]
    with ground.open("src/app.py") as stream:
        assert stream.read(6) == b"import"


def test_a_commit_ignores_the_work_tree(repo, ground_of):
    repo.commit(FILES)
    repo.write({"src/app.py": "changed\n", "README.md": None, "new.py": ""})
    now, then = ground_of(repo.root), ground_of(repo.root, "HEAD")
    assert (now.text("src/app.py"), now.kind("README.md"), now.kind("new.py")) == ("changed\n", "missing", "untracked")
    assert (then.lines("src/app.py")[0], then.kind("README.md"), then.kind("new.py")) == (
        "import os",
        "file",
        "missing",
    )


def test_planned_changes_are_laid_over_a_copy(repo, ground_of):
    repo.commit(FILES)
    tree = ground_of(repo.root)
    planned = tree.with_changes(
        [change(Action.MOVE, "pkg", "src"), change(Action.CREATE, "docs/a.md"), change(Action.DELETE, "README.md")]
    )
    assert planned.files() == ["docs/a.md", "pkg/app.py", "pkg/lib/util.py"]
    assert (planned.kind("src"), planned.kind("docs"), planned.lines("pkg/app.py")[1]) == (
        "missing",
        "folder",
        "LIMIT = 3",
    )
    with pytest.raises(OutOfReach, match="only planned"):
        planned.read("docs/a.md")
    assert tree.files() == sorted(FILES)


def test_reads_and_empty_look_ups_are_recorded_even_from_a_cache(repo, ground_of):
    repo.commit(FILES)
    ground = ground_of(repo.root)
    ground.lines("src/app.py")
    with recording() as asked:
        ground.lines("src/app.py")
        ground.exists("gone.py")
        ground.search("nowhere")
    assert {("read", "src/app.py"), ("kind", "gone.py"), ("search", "nowhere")} <= asked

    def changed(files):
        later = ground_of(repo.root, repo.commit(files))
        return {each for each in asked if answer_digest(later, each) != before[each]}

    before = {each: answer_digest(ground, each) for each in asked}
    assert changed({"other.py": "x"}) == set()
    assert changed({"gone.py": "nowhere"}) == {("kind", "gone.py"), ("search", "nowhere")}


@pytest.mark.parametrize("at", [None, "HEAD"])
def test_links_are_followed_only_inside_the_repository(repo, tmp_path, ground_of, at):
    (tmp_path / "private.txt").write_text("secret")
    repo.write(FILES)
    os.symlink("src/lib", repo.root / "lib")
    os.symlink("../private.txt", repo.root / "out.txt")
    os.symlink("loop", repo.root / "loop")
    repo.commit()
    ground = ground_of(repo.root, at)
    assert ground.text("lib/util.py") == "pass\n"
    assert ground.kind("out.txt") is ground.kind("loop") is Kind.OUTSIDE
    with pytest.raises(OutOfReach):
        ground.read("out.txt")


def test_a_tracked_file_swapped_for_a_link_is_not_read(repo, tmp_path, ground_of):
    repo.commit(FILES)
    (tmp_path / "private.txt").write_text("secret")
    (repo.root / "README.md").unlink()
    os.symlink(tmp_path / "private.txt", repo.root / "README.md")
    with pytest.raises(OutOfReach, match="leads out"):
        ground_of(repo.root).read("README.md")


def test_either_form_of_an_accent_names_the_file(repo, ground_of):
    repo.commit({unicodedata.normalize("NFD", "données/marée.txt"): "3.1"})
    assert (
        ground_of(repo.root).text("données/marée.txt")
        == ground_of(repo.root, "HEAD").text("données/marée.txt")
        == "3.1"
    )


def test_content_that_is_out_of_reach_says_why(repo, ground_of):
    repo.commit(
        {
            "big.csv": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n",
            "a.bin": b"\0\1\2\0",
            "lost.txt": "lost",
        }
    )
    blob = repo.git("rev-parse", "HEAD:lost.txt")
    (repo.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    ground = ground_of(repo.root, "HEAD")
    for path, reason in (("big.csv", "LFS"), ("a.bin", "binary"), ("lost.txt", "lacks the content")):
        with pytest.raises(OutOfReach, match=reason):
            ground.text(path)


def test_a_submodule_is_read_only_where_it_is_checked_out(repo, tmp_path, ground_of):
    library = Repo.create(tmp_path / "library")
    library.commit({"core.py": "pass\n"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "vendor/library")
    repo.commit()
    assert ground_of(repo.root).text("vendor/library/core.py") == "pass\n"
    assert ground_of(repo.root, "HEAD").kind("vendor/library/core.py") is Kind.SUBMODULE
    repo.git("clone", ".", tmp_path / "clone")
    assert ground_of(tmp_path / "clone").kind("vendor/library/core.py") is Kind.SUBMODULE


def test_ignore_files_are_read_from_the_commit(repo, ground_of):
    repo.commit({".gitignore": "# built\n*.log\n!keep.log\n", "web/.gitignore": "dist/\n"})
    ground = ground_of(repo.root, "HEAD")
    assert ignored_by(ground, "a/b.log").line == 2
    assert ignored_by(ground, "web/dist/app.js").path == "web/.gitignore"
    assert ignored_by(ground, "keep.log") is ignored_by(ground, "dist/app.js") is None


def test_renames_are_followed_with_no_hindsight(repo, ground_of):
    first = repo.commit(FILES)
    for old, new in (("src/app.py", "src/main.py"), ("src/main.py", "cli.py")):
        repo.git("mv", old, new)
        repo.commit()
    assert removal(ground_of(repo.root), "src/app.py").now == "cli.py"
    assert removal(ground_of(repo.root, first), "src/main.py") is None


def test_a_repository_with_no_commit_has_a_work_tree_but_no_head(repo, ground_of):
    repo.write(FILES)
    repo.git("add", "src")
    assert ground_of(repo.root).is_file("src/app.py")
    with pytest.raises(InputError, match="no commit yet"):
        ground_of(repo.root, "HEAD")
