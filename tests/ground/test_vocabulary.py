import errno
import os
import time

import pytest

from predispatch.ground import vocabulary
from predispatch.ground.git import open_repository
from predispatch.ground.view import open_ground

FILES = {f"app/unit_{number:03}.py": f"size_{number} = {number}\n" for number in range(600)}


@pytest.fixture
def project(repo, monkeypatch):
    monkeypatch.setattr(vocabulary, "_MANY_FILES", 100)
    repo.commit(FILES)
    settle()
    return repo


def settle():
    time.sleep(0.05)  # a file that was changed a moment ago has no stamp


def run(project, text, at=None):
    """The files that one run finds the text in, and those that it read."""
    with open_repository(project.root) as repository:
        ground, read = open_ground(repository, at), []
        read_small = ground.tree.read_small
        ground.tree.read_small = lambda paths, most: read.extend(paths) or read_small(paths, most)
        return [hit.path for hit in ground.search(text)], read


@pytest.mark.parametrize("at", [None, "HEAD"])
def test_from_the_third_run_only_files_that_may_hold_the_text_are_read(project, at):
    assert [len(run(project, "flood", at)[1]) for _ in range(3)] == [600, 600, 0]
    found, read = run(project, "ze_417 = 4", at)
    assert found == ["app/unit_417.py"] and len(read) <= 128


def test_a_small_tree_keeps_nothing(project, monkeypatch):
    monkeypatch.setattr(vocabulary, "_MANY_FILES", 601)
    assert [len(run(project, "flood")[1]) for _ in range(3)] == [600, 600, 600]


@pytest.mark.parametrize("wait", [settle, list])
def test_an_edit_is_seen_even_if_it_keeps_the_size_and_the_time(project, wait):
    for _ in range(2):
        run(project, "flood")
    file = project.root / "app/unit_300.py"
    before = file.stat()
    file.write_text("flood_30 = 300\n")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    wait()
    assert run(project, "flood")[0] == ["app/unit_300.py"]


def test_a_new_file_leaves_the_words_of_most_others_good(project):
    for _ in range(2):
        run(project, "flood", "HEAD")
    project.commit({"app/a.py": "flood = 1\n"})
    found, read = run(project, "flood", "HEAD")
    assert found == ["app/a.py"] and len(read) < 400


def test_a_blob_that_was_lacking_is_searched_once_it_is_there(project):
    with open_repository(project.root) as repository:
        blob = open_ground(repository, "HEAD").blob_id("app/unit_417.py")
    file, aside = project.root / ".git/objects" / blob[:2] / blob[2:], project.root / "aside"
    file.rename(aside)
    assert [run(project, "size_417", "HEAD")[0] for _ in range(3)] == [[], [], []]
    aside.rename(file)
    assert run(project, "size_417", "HEAD")[0] == ["app/unit_417.py"]


def test_a_word_that_is_there_is_found_without_reading_the_rest(project):
    with open_repository(project.root) as repository:
        ground, read = open_ground(repository), []
        read_small = ground.tree.read_small
        ground.tree.read_small = lambda paths, most: read.extend(paths) or read_small(paths, most)
        assert ground.has_word("size_1") and len(read) <= 128
        assert not ground.has_word("size_") and len(read) == 600


def test_a_file_that_failed_to_open_once_is_searched_the_next_time(project, monkeypatch):
    def failing(file, *arguments, opened=os.open):
        if str(file).endswith("unit_417.py"):
            raise OSError(errno.EMFILE, "Too many open files")
        return opened(file, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", failing)
        assert [run(project, "size_417")[0] for _ in range(2)] == [[], []]
    assert run(project, "size_417")[0] == ["app/unit_417.py"]


def test_a_blob_that_was_cut_short_is_searched_once_it_is_whole(project):
    project.commit({"last.txt": "".join(f"gauge_{number**3}\n" for number in range(9_000)) + "flood\n"})
    blob = project.git("rev-parse", "HEAD:last.txt")
    file = project.root / ".git/objects" / blob[:2] / blob[2:]
    whole = file.read_bytes()
    file.chmod(0o644)
    file.write_bytes(whole[: len(whole) // 2])
    assert [run(project, "flood", "HEAD")[0] for _ in range(2)] == [[], []]
    file.write_bytes(whole)
    assert run(project, "flood", "HEAD")[0] == ["last.txt"]
