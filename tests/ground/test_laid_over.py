"""Listings take short cuts through the real tree. They must agree with the plain list of files."""

import random

from predispatch.core.change import Action, Change
from predispatch.ground.git import open_repository
from predispatch.ground.view import open_ground

PATHS = [f"{folder}{name}" for folder in ("", "a/", "a/b/", "ab/") for name in ("x.py", "y.py", "z.txt")]


def test_files_children_and_globs_agree_after_any_changes(repo):
    repo.commit(dict.fromkeys(PATHS[::2], "1\n"))
    chance = random.Random(0)
    with open_repository(repo.root) as repository:
        base = open_ground(repository)
        for _ in range(200):
            actions = chance.choices((Action.CREATE, Action.DELETE, Action.MOVE), k=chance.randrange(6))
            ground = base.with_changes(
                Change(action, chance.choice(PATHS), "A", "plan.md", 1, origin=chance.choice(PATHS))
                for action in actions
            )
            files = sorted(filter(ground.is_file, PATHS))
            inside = {path[2:].replace("/", "/\0").partition("\0")[0] for path in files if path.startswith("a/")}
            assert ground.files() == files
            assert ground.children("a") == sorted(inside)
            assert ground.glob("**/*.py") == [path for path in files if path.endswith(".py")]
