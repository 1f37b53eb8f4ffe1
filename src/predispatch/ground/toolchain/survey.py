"""The repository's manifests, and the commands that run its tests."""

import posixpath
import shlex
from collections.abc import Iterator
from contextlib import suppress

from predispatch.core.errors import OutOfReach
from predispatch.core.records import frozen
from predispatch.ground.toolchain import cargo, go, node, python, runners
from predispatch.ground.toolchain.documents import Entry, document, join, own_files, readable, section
from predispatch.ground.tree import parents
from predispatch.ground.view import Ground

_TOOLS = {
    **dict.fromkeys((python.MANIFEST, "setup.py", "setup.cfg", "requirements.txt", "Pipfile"), "python"),
    node.MANIFEST: "node",
    cargo.MANIFEST: "cargo",
    go.MANIFEST: "go",
    **{name: runner for runner, names in runners.FILES.items() for name in names},
}
_PYTHON_LAUNCHERS = {"uv.lock": "uv run ", "poetry.lock": "poetry run ", "pdm.lock": "pdm run "}


@frozen
class Manifest:
    path: str
    tool: str  # python, node, cargo, go, make, just or task

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)


@frozen
class SuiteCommand:
    command: str  # to be run in `folder`
    folder: str
    path: str  # the manifest that shows it
    line: int

    @property
    def from_root(self) -> str:
        return f"cd {shlex.quote(self.folder)} && {self.command}" if self.folder else self.command


def manifests(ground: Ground) -> list[Manifest]:
    """Shallowest first, without vendored ones and fixtures."""
    found = (Manifest(path, tool) for name, tool in _TOOLS.items() for path in own_files(ground, name))
    return sorted(found, key=lambda each: (each.path.count("/"), each.path))


def suite_commands(ground: Ground) -> list[SuiteCommand]:
    """The commands that run tests, shallowest first. In one folder, a task runner's comes before the bare tool's."""
    found: dict[tuple[str, str], SuiteCommand] = {}
    for manifest in manifests(ground):
        with suppress(OutOfReach):
            for command, entry in _commands(ground, manifest):
                suite = SuiteCommand(command, manifest.folder, entry.path, entry.line)
                found.setdefault((manifest.folder, command), suite)

    def order(each: SuiteCommand) -> tuple[int, str, bool]:
        return len(list(parents(each.folder))), each.folder, each.command.split()[0] not in runners.FILES

    return sorted(found.values(), key=order)


def suite_for(ground: Ground, path: str) -> SuiteCommand | None:
    """The command of the nearest project above a path."""
    suites = ground.memo("suite commands", lambda: suite_commands(ground))
    return next((each for folder in parents(path) for each in suites if each.folder == folder), None)


def _commands(ground: Ground, manifest: Manifest) -> Iterator[tuple[str, Entry]]:
    tool, path = manifest.tool, manifest.path
    if tool in runners.FILES:
        if entry := runners.targets(tool, ground, path).entries.get("test"):
            yield f"{tool} test", entry
    elif tool == "node":
        script = section(document(ground, path), "scripts").get("test")
        if script and "no test specified" not in str(script):
            manager = node.manager(ground, path)
            yield f"{manager} {'run ' * (manager == 'bun')}test", node.scripts(ground, path).entries["test"]
    elif tool == "cargo":
        above = (readable(ground, join(folder, cargo.MANIFEST)) for folder in parents(manifest.folder))
        if "workspace" in document(ground, path):
            yield "cargo test --workspace", Entry(path)
        elif not any("workspace" in each for each in above):
            yield "cargo test", Entry(path)
    elif tool == "go":
        yield "go test ./...", Entry(path)
    else:
        yield from _python(ground, manifest)


def _python(ground: Ground, manifest: Manifest) -> Iterator[tuple[str, Entry]]:
    folder = manifest.folder
    launcher = next((text for lock, text in _PYTHON_LAUNCHERS.items() if ground.is_file(join(folder, lock))), "")
    candidates = (*python.manifests_in(ground, folder), join(folder, "pytest.ini"), join(folder, "tox.ini"))
    for path in filter(ground.origin, candidates):
        if line := next((at for at, text in enumerate(ground.lines(path), 1) if "pytest" in text), None):
            yield f"{launcher}pytest", Entry(path, line)
            return
    tests = [path for path in ground.glob(join(folder, "{test,tests}/**/test*.py"))[:1] if ground.origin(path)]
    for path in tests:
        start = path[len(folder) :].lstrip("/").partition("/")[0]
        runner = f"python -m unittest discover -s {start}" if "unittest" in ground.text(path) else "pytest"
        yield launcher + runner, Entry(path)
