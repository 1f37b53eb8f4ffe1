import subprocess

from predispatch.ground.git import open_repository
from predispatch.ground.ignore import ignored_by
from predispatch.ground.view import open_ground

LINES = ["*.py[cod]", "[Bb]uild/", "/out", "**/logs/*.txt", "!logs/keep.txt", "a\\ b", "\\#notes", "ti?e.dat  ", "\\!x"]
PATHS = [
    *("a.pyc", "a.py", "Build/x", "src/build/x", "out/x", "src/out/x", "logs/a.txt", "x/logs/a.txt", "logs/keep.txt"),
    *("a b", "#notes", "tide.dat", "tid.dat", "!x", "x", "all/any"),
]


def test_a_path_is_ignored_when_git_says_so(repo):
    repo.commit({".gitignore": "\n".join(LINES), "all/.gitignore": "*\n!.gitignore\n"})
    asked = subprocess.run(["git", "check-ignore", *PATHS], cwd=repo.root, capture_output=True, text=True, check=True)
    with open_repository(repo.root) as repository:
        ground = open_ground(repository)
        assert [path for path in PATHS if ignored_by(ground, path)] == asked.stdout.splitlines()


def test_a_pattern_may_spell_its_accents_either_way(repo):
    repo.commit({".gitignore": "mare\u0301es/\n"})
    with open_repository(repo.root) as repository:
        assert ignored_by(open_ground(repository), "marées/high.csv").line == 1
