"""Reasons why a path that is not in the tree may still be no mistake."""

import posixpath
import re

from predispatch.claims.file_names import is_source
from predispatch.claims.hints import may_make_file, scaffolder
from predispatch.core.change import Action
from predispatch.ground.tree import parents
from predispatch.rules.case import Case
from predispatch.rules.paths.elsewhere import cites_other_code, other_repository
from predispatch.rules.paths.mentioned import who
from predispatch.rules.paths.presumption import anchored

_VENDORED = ("vendor", "third_party", "node_modules")


def doubt_about(case: Case, path: str, written: str) -> str | None:
    if ".local" in posixpath.basename(path):
        return "a `.local` file is kept on each machine"
    if not case.packet.native and _travels_with_plan(case, path, written):
        return "it is with the plan. Commit them together, or a worker's checkout will lack it"
    for folder in parents(path):
        made = [each for each in case.after.changes(folder) if each.folder and each.action is not Action.EDIT]
        # `mkdir` leaves a folder empty, and no tool writes the file that keeps an empty one in git.
        made = [each for each in made if not (path.endswith(("/.gitkeep", "/.keep")) and "mkdir" in each.quote)]
        if folder and made and not case.tree.exists(folder):
            return f"{who(case, made[0])} makes `{folder}/` without saying what goes in it"
    if not case.packet.native and (hint := _made_in_passing(case, path)):
        return hint
    homeless = "/" not in path or not case.before.is_folder(posixpath.dirname(path))
    if homeless and (other := other_repository(case)):
        return f"the task also works in `{other}`, which is outside this repository"
    if homeless and not anchored(case, path) and cites_other_code(case):
        return "the plan also speaks of another repository's files"
    if homeless and not case.packet.native and (library := _library(case, written)):
        return f"it may be a file of the library `{library}`"
    return None


def _made_in_passing(case: Case, path: str) -> str | None:
    earlier = [each for each in case.neighbours.earlier() if each.packet.source == case.packet.source]
    if maker := next((each for each in earlier if not case.reading.shared and may_make_file(each, path)), None):
        return f"task {maker.packet.id} may make it without saying so"
    if case.tree.is_folder(posixpath.dirname(path)) and "/" in path:
        return None
    command = next(filter(None, map(scaffolder, (*earlier, case.reading))), None)
    return command and f"`{command}` may make it"


def _travels_with_plan(case: Case, path: str, written: str) -> bool:
    beside = posixpath.join(posixpath.dirname(case.packet.source), written)
    return (path.endswith(".md") and case.neighbours.travels_with(path)) or (
        not is_source(path) and case.neighbours.travels_with(beside)
    )


def _library(case: Case, written: str) -> str | None:
    """One that is vendored but not committed, or that the code imports and the repository has no package for."""
    top, *rest = written.split("/")
    if top in _VENDORED and len(rest) > 1:
        return None if case.tree.is_folder(f"{top}/{rest[0]}") else rest[0]
    if not rest or not written.endswith(".py") or case.after.is_folder(top) or case.after.named(f"{top}/__init__.py"):
        return None
    manifests = case.tree.search(top, "*pyproject.toml", "*requirements*.txt", word=True)
    required = (hit.excerpt.lstrip(" \"'") for hit in manifests)
    return top if any(re.match(rf"{re.escape(top)} ?[<>=~\[]", line) for line in required) else None
