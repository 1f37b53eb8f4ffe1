import subprocess

import pytest

from predispatch.ground import search
from predispatch.ground.git import open_repository
from predispatch.ground.view import open_ground

FILES = {
    "README.md": "tide\n",
    "tides/load.py": "tide = 1\r\nneap_tide, tides\r\n\r\nneap_tide + tide",
    "tides/deep/more.py": "x\n" * 300 + "(tide)\n",
    "tides/empty.py": "",
    "tides/a.py": "ends in ti",
    "tides/b.py": "de begins\n",
    "tidesman/Makefile": "tide:\n",
    "app/[id]/page.ts": "const tide = 'é'\n",
    "data/large.csv": "ebb,flow\n" * 1_000 + "\0\n" + "ebb,flow\n" * 40_000 + "tide,0\n",
    "data/chart.bin": "\0tide\n",
    **{f"many/{number}.txt": f"tide {number}\n" if number % 50 == 0 else "ebb\n" for number in range(300)},
}
SEARCHES = [
    ("tide",),
    ("é",),
    ("tide", "*.py"),
    ("tide", "tides"),
    ("tide", "tides/*.py", "data/large.csv"),
    ("tide", ".", ":!*.md", ":(exclude)many"),
    ("tide", ":!*.txt"),
    ("tide", ":(literal)app/[id]/page.ts"),
    ("(tide", "*more.py"),
    ("ide 25",),
    ("neap_tide + ti",),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("search")
    for path, text in FILES.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(text.encode())
    (root / "link.py").symlink_to("tides/load.py")
    for command in ("init -q", "add -A", "-c user.name=T -c user.email=t@example.invalid commit -qm Start"):
        subprocess.run(["git", *command.split()], cwd=root, check=True)
    return root


def by_git(folder, text, pathspecs, word):
    command = ["git", "grep", "-nzIF", *["-w"] * word, "-e", text, "--", *pathspecs]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    assert done.returncode == 0 or (word and done.returncode == 1)  # a piece of a word is found only without -w
    rows = done.stdout.decode().split("\n")[:-1]
    return [(path, int(line), excerpt.strip()) for path, line, excerpt in (row.split("\0") for row in rows)]


@pytest.mark.parametrize("at", [None, "HEAD"])
@pytest.mark.parametrize("room", [None, 600, 0])
def test_a_search_finds_what_git_finds(folder, at, room, monkeypatch):
    if room is not None:  # only words are kept, or nothing, and the large file is streamed
        monkeypatch.setattr(search, "SEARCH_MEMORY_BYTES", room)
        monkeypatch.setattr(search, "FILE_BYTES", 1000)
    with open_repository(folder) as repository:
        ground = open_ground(repository, at)
        for text, *pathspecs in SEARCHES:
            for word in (False, True):
                found = [(hit.path, hit.line, hit.excerpt) for hit in ground.search(text, *pathspecs, word=word)]
                assert found == by_git(folder, text, pathspecs, word), (text, pathspecs, word)
            assert ground.has_word(text, *pathspecs) is bool(found)


def test_files_that_there_is_no_room_for_are_read_again_only_if_their_words_fit(folder, monkeypatch):
    monkeypatch.setattr(search, "SEARCH_MEMORY_BYTES", 200)
    with open_repository(folder) as repository:
        ground, read = open_ground(repository), []
        for text in ("neap", "spring"):
            ground.search(text, "many")
        read_small = ground.tree.read_small
        monkeypatch.setattr(
            ground.tree, "read_small", lambda paths, most: read.extend(paths) or read_small(paths, most)
        )
        assert ground.search("flood", "many") == read == []
        assert [hit.path for hit in ground.search("tide 250", "many")] == ["many/250.txt"]
        assert 0 < len(read) < 300


@pytest.mark.parametrize(
    "data",
    [
        *("ebb = 0\nmarée = 1\n".encode(codec) for codec in ("utf-16", "utf-16-le", "utf-32", "cp1252")),
        "ebb = 0\nmare\u0301e = 1\n".encode(),
        "ebb = 0\rmarée = 1\r".encode(),
    ],
)
def test_a_file_is_searched_however_it_was_saved(tmp_path, data):
    (tmp_path / "load.py").write_bytes(data)
    for command in ("init -q", "add -A"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
    with open_repository(tmp_path) as repository:
        assert [(hit.line, hit.excerpt) for hit in open_ground(repository).search("marée")] == [(2, "marée = 1")]
