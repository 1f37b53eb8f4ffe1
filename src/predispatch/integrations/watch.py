"""Assessing again when a plan, or something that its rulings rest on, is saved."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from predispatch.assess.api import Report
from predispatch.assess.stored import FOLDER
from predispatch.core.settings import SETTINGS_FILE
from predispatch.core.text import words
from predispatch.ground.git import open_repository
from predispatch.packet.places import FOLDERS

_POLL_SECONDS = 0.25
_ABOUT_A_PATH = words("kind files children size read blob")

Stamps = dict[Path, tuple[int, int] | None]


def watch(run: Callable[[], Report | None], targets: Sequence[str], repo: str) -> NoReturn:
    """Call `run` now and after each save, until interrupted. It gives None for a run that failed."""
    with open_repository(repo) as repository:
        own = Path(os.fsdecode(repository.git("rev-parse", "--absolute-git-dir")).strip())
    root = repository.folder
    cited: set[Path] = set()
    while True:
        started, places = time.time_ns(), _places(root, own, targets)
        before = _stamps(places | cited)
        if report := run():
            cited = {root / each for each in _rested_on(report)}
        paths = places | cited
        stamps = _stamps(paths)
        # A save in the middle of a run must not be missed, in a file that the run came to know of either.
        missed = any(
            before[path] != stamp if path in before else stamp and started < stamp[0] < time.time_ns()
            for path, stamp in stamps.items()
            if path != root  # a first pin makes a folder in it
        )
        while not missed and _stamps(paths) == stamps:
            time.sleep(_POLL_SECONDS)
        time.sleep(_POLL_SECONDS / 2)  # an editor saves in several steps


def _places(root: Path, git_dir: Path, targets: Sequence[str]) -> set[Path]:
    """A folder's time changes when a file comes or goes in it, and the index's when git tracks other files."""
    named = [
        base / name for each in targets for name in (each, each.rpartition("#")[0] or each) for base in (Path(), root)
    ]
    places = named or [root / each for each in FOLDERS]
    below = (Path(folder, name) for each in places for folder, name in _walk(each))
    settings = (SETTINGS_FILE, "pyproject.toml", f"{FOLDER}/waivers")
    return {*places, *below, *(root / each for each in settings), git_dir / "index", git_dir / "logs/HEAD"}


def _walk(top: Path) -> Iterable[tuple[str, str]]:
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if name not in (".git", "node_modules", ".venv", FOLDER)]
        yield from ((folder, name) for name in folders)
        yield from ((folder, name) for name in names if name.endswith((".md", ".markdown", ".json", ".jsonl")))


def _rested_on(report: Report) -> set[str]:
    sources = {each.packet.source for each in report.assessments} | {each.source for each in report.errors}
    asked = {question for each in report.assessments for ruling in each.rulings for question in ruling.footprint}
    return {*filter(None, sources), *(path for kind, path in asked if kind in _ABOUT_A_PATH and path)}


def _stamps(paths: Iterable[Path]) -> Stamps:
    return {path: _stamp(path) for path in paths}


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
