"""The pre-commit hook: the plans among the files of a commit."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from predispatch.assess.api import Report, assess_selection
from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.changed import Diff, select_paths
from predispatch.assess.discover import is_plan
from predispatch.assess.targets import Chosen
from predispatch.core.errors import InputError


def assess_commit(files: Sequence[str], repo: str = ".", options: Options | None = None) -> Report:
    """With no files, the staged ones. A task whose work is in the same commit counts as finished."""
    with Assessor.open(repo, options) as assessor:
        paths = [_from_root(each, assessor.repository.folder) for each in files] or _staged(assessor)
        selection = select_paths(assessor, [path for path in paths if is_plan(path, assessor.settings.plans)])
        diff = Diff(assessor, "HEAD") if assessor.ground.commit and selection.chosen else None
        left = [each for each in selection.chosen if not (diff and assessor.is_wanted(each) and _is_done(diff, each))]
        report = assess_selection(assessor, replace(selection, chosen=left))
        report.finished += len(selection.chosen) - len(left)
        return report


def _is_done(diff: Diff, chosen: Chosen) -> bool:
    with suppress(InputError):  # assessing it reports the error
        return diff.carries_out(chosen)
    return False


def _from_root(name: str, root: Path) -> str:
    file = Path(name).absolute() if os.path.lexists(name) else root / name
    file = file.parent.resolve() / file.name
    return (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()


def _staged(assessor: Assessor) -> list[str]:
    git, head = assessor.repository.git, assessor.ground.commit
    listed = (
        git("diff-index", "--cached", "--name-only", "-z", "--diff-filter=d", head) if head else git("ls-files", "-z")
    )
    return os.fsdecode(listed).split("\0")[:-1]
