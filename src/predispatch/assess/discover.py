"""Finding a repository's plans, and those of them that are being worked on."""

import os
from collections.abc import Iterable, Sequence

from predispatch.assess.files import DiskFiles
from predispatch.core.text import composed, encoding_of, spellings
from predispatch.ground.git import Repository
from predispatch.ground.globs import covers, literal_folder
from predispatch.ground.tree import Tree
from predispatch.packet.places import FOLDERS, in_usual_place
from predispatch.packet.readers import may_be_plan

_MAIN_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master", "@{upstream}")


def find_plans(repository: Repository, more: Sequence[str] = ()) -> list[str]:
    """The plans in the usual places and in `more`, as `Settings.plans` gives it. A bare repository's are HEAD's."""
    if repository.root is None:
        return plans_among(Tree(repository, repository.commit("HEAD")).paths, more)
    listed = os.fsdecode(repository.git("ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0")
    disk, named = DiskFiles(repository.root), [_clean(one) for each in more for one in spellings(each)]
    inside = [each for each in named if not os.path.isabs(each) and ".." not in each.split("/")]
    folders = filter(None, (*FOLDERS, *(literal_folder(f"{each}/") for each in inside)))
    paths = {*listed, *inside, *(path for folder in folders for path in disk.under(folder))}
    return [path for path in plans_among(paths, more) if os.path.isfile(repository.root / path)]


def plans_among(paths: Iterable[str], more: Sequence[str] = ()) -> list[str]:
    return sorted(path for path in paths if is_plan(path, more))


def is_plan(path: str, more: Sequence[str] = ()) -> bool:
    path, named = composed(path), (composed(_clean(each)) for each in more)
    return in_usual_place(path) or any(path == each or (may_be_plan(path) and covers(each, path)) for each in named)


def changed_plans(repository: Repository, plans: Sequence[str]) -> list[str]:
    """Those that are uncommitted, or changed on this branch. Comparing their text ourselves runs no git filter."""
    head = repository.find_commit("HEAD")
    if head is None:
        return list(plans)
    base = _branch_point(repository, head)

    def is_changed(path: str) -> bool:
        versions = {_text(repository.blob(f"{commit}:{path}")) for commit in {head, base}}
        if repository.root and not (repository.root / path).is_symlink():
            versions.add(_text(DiskFiles(repository.root).read(path)))
        return len(versions) > 1 or None in versions

    return [path for path in plans if is_changed(path)]


def _branch_point(repository: Repository, head: str) -> str:
    """Where this branch left the main one, here or on the remote, whichever is later."""
    current = repository.git("symbolic-ref", "--quiet", "--short", "HEAD", check=False).decode(errors="replace").strip()
    names = [name for name in _MAIN_BRANCHES[:-1] if name != current]
    if current in _MAIN_BRANCHES:
        names = [_MAIN_BRANCHES[-1], f"origin/{current}"]
    tips = [tip for name in names if (tip := repository.find_commit(name))]
    return (repository.git("merge-base", head, *tips, check=False).decode().strip() if tips else "") or head


def _text(data: bytes | None) -> str | None:
    return data if data is None else data.decode(encoding_of(data) or "latin-1", "replace").replace("\r\n", "\n")


def _clean(pattern: str) -> str:
    return pattern.replace("\\", "/").removeprefix("./").rstrip("/")
