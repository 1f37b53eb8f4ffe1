"""A copy of the tree for the sandbox: what a worker's checkout would hold, and nothing else of the user's."""

import os
import posixpath
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from predispatch.core.errors import OutOfReach
from predispatch.ground.contents import files_at
from predispatch.ground.footprint import unrecorded
from predispatch.ground.toolchain.survey import manifests
from predispatch.ground.view import Ground
from predispatch.rules.case import Case
from predispatch.rules.sandboxed.sandbox import Sandbox

TREE_BYTES = 2**30
_INSTALLED = (".venv", "venv", "node_modules")


def left_out(case: Case) -> tuple[str, ...]:
    """Pins and packets. Committing them must not make a command's ruling stale, so the command does not see them."""
    folder = posixpath.dirname(case.packet.source)
    beside = (f"{folder}/*.md", f"{folder}/supplied") if folder else ("supplied",)
    return (".predispatch", case.packet.source, *beside)


@contextmanager
def staged(case: Case, paths: Sequence[str] = ("",), *, placeholders: bool = False) -> Iterator[Sandbox]:
    """The files at `paths`, with the planted ones. With `placeholders`, planned files are there, empty."""
    ground = case.tree
    with tempfile.TemporaryDirectory(prefix="predispatch-") as folder:
        files, checkout = Path(folder), ground.tree.repository.root
        try:
            with unrecorded():
                installed = _installed(ground, checkout) if checkout else ()
                _copy(ground, [each for path in paths for each in files_at(ground, path, left_out(case))], files)
                planned = [each for each in case.after.changed_paths() if placeholders and case.after.is_file(each)]
            for path in installed:
                (files / path).mkdir(parents=True, exist_ok=True)
            for path in planned:
                _place(files, path).touch()
            for path, data in case.packet.supplied.items():
                _place(files, path).write_bytes(data)
        except OSError as error:
            raise OutOfReach(f"the tree could not be copied for the sandbox: {error.strerror}") from None
        yield Sandbox(files, checkout or Path("/checkout"), installed)


def _installed(ground: Ground, checkout: Path) -> tuple[str, ...]:
    folders = dict.fromkeys(("", *(each.folder for each in manifests(ground))))
    paths = (posixpath.join(folder, name) for folder in folders for name in _INSTALLED)
    return tuple(each for each in paths if (checkout / each).is_dir() and not (checkout / each).is_symlink())


def _place(files: Path, path: str) -> Path:
    """Where to write a file. No name and no link may lead a write out of the copy."""
    file = Path(os.path.realpath(files / path))
    if not file.is_relative_to(os.path.realpath(files)):
        raise OutOfReach(f"`{path}` leads out of the repository")
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def _copy(ground: Ground, paths: list[str], files: Path) -> None:
    tree, total = ground.tree, 0
    for path in (each for each in dict.fromkeys(paths) if each not in tree.links):
        if (total := total + tree.size(path)) > TREE_BYTES:
            raise OutOfReach(f"the tree is larger than {TREE_BYTES // 2**30} GiB, too much to copy for the sandbox")
        file = _place(files, path)
        if tree.size(path) < 2**20:
            file.write_bytes(tree.read(path))
        else:
            with tree.open(path) as source, file.open("wb") as copy:
                shutil.copyfileobj(source, copy)
        with file.open("rb") as copy_read:
            file.chmod(0o755 if copy_read.read(2) == b"#!" else 0o644)
    for path in (each for each in paths if each in tree.links):
        with suppress(FileExistsError):
            if (real := tree.follow(path)) is not None:
                _place(files, path).symlink_to(posixpath.relpath(real or ".", posixpath.dirname(path) or "."))
