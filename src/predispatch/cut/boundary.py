"""A draft's boundary, the tests that go with it, and the commands that check it."""

import posixpath
import shlex
from collections.abc import Iterable

from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.reading import Reading
from predispatch.core.change import Action
from predispatch.cut.draft import Draft
from predispatch.cut.outline import titled_files
from predispatch.ground.ignore import ignored_by
from predispatch.ground.toolchain.survey import suite_for
from predispatch.ground.tree import parents
from predispatch.ground.view import Ground

# How tests are named, by the extension of the file under test.
_TEST_NAMES = {
    ".py": ("test_{}.py", "{}_test.py"),
    ".go": ("{}_test.go",),
    **{each: (f"{{}}.test{each}", f"{{}}.spec{each}") for each in (".ts", ".tsx", ".js", ".jsx", ".mjs")},
}


def allow(draft: Draft, before: Ground, path: str) -> None:
    if path not in draft.files:
        (draft.edit if before.exists(path.rstrip("/")) else draft.create).append(path)


def add_changes(draft: Draft, reading: Reading) -> None:
    before = reading.ground
    for change in reading.changes:
        if gone := change.origin or (change.path if change.action is Action.DELETE else None):
            draft.delete += [gone] * (gone not in draft.delete)
        # What is ignored is something that the finished program writes.
        elif not before.exists(change.path) and ignored_by(before, change.path + "/" * change.folder):
            continue
        inside = change.folder and any(each.path.startswith(f"{change.path}/") for each in reading.changes)
        if change.path and change.action is not Action.DELETE and not inside:
            allow(draft, before, change.path + "/" * change.folder)
    for mention in titled_files(reading):
        allow(draft, before, mention.path)
    draft.forbidden += [each for each in reading.boundary.forbidden if each not in draft.files]


def add_tests(draft: Draft, before: Ground) -> list[str]:
    """A closed boundary with no test in it would forbid testing the work. Gives the files that were added."""
    if any(map(is_test, draft.files)):
        return []
    found = (_test_for(before, path) for path in (*draft.create, *draft.edit))
    tests = list(dict.fromkeys(filter(None, found)))
    for path in tests:
        allow(draft, before, path)
    return tests


def _test_for(ground: Ground, path: str) -> str | None:
    """The file's own test, or where one would go by the example of the nearest others."""
    stem, extension = posixpath.splitext(posixpath.basename(path))
    patterns = () if stem.startswith("__") else _TEST_NAMES.get(extension, ())
    home = posixpath.dirname(path)

    def likeness(other: str) -> tuple[int, int]:
        return len(set(other.split("/")) & set(path.split("/"))), -other.count("/")

    if extension == ".go":
        return posixpath.join(home, patterns[0].format(stem))
    own = [each for pattern in patterns for each in ground.named(pattern.format(stem))]
    if own and ground.exists(path):
        return max(own, key=likeness)
    beside = (f"{home}/", f"{home}/__tests__/")
    for place in (*beside, *(f"{each}/{name}/**/" for each in parents(path) for name in ("tests", "test"))):
        for pattern in patterns:
            if others := ground.glob(place.lstrip("/") + pattern.format("*")):
                folder = max(map(posixpath.dirname, others), key=likeness)
                folder = (
                    folder
                    if likeness(folder)[0] > likeness(place.removesuffix("**/"))[0]
                    else place.removesuffix("**/").lstrip("/")
                )
                return None if ground.exists(new := posixpath.join(folder, pattern.format(stem))) else new
    return None


def suite_checks(ground: Ground, paths: Iterable[str]) -> list[str]:
    """The test command of each project that the paths lie in. pytest is narrowed to their tests."""
    tests: dict[str, list[str]] = {}
    for path in filter(is_source, paths):
        if suite := suite_for(ground, path):
            narrow = suite.command.endswith("pytest") and is_test(path) and path.endswith(".py")
            tests.setdefault(suite.from_root, []).extend([path[len(suite.folder) :].lstrip("/")] * narrow)
    commands = (" ".join((command, *map(shlex.quote, files))) for command, files in tests.items())
    return [f"({each})" if each.startswith("cd ") and len(tests) > 1 else each for each in commands]
